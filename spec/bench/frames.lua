-- Whole frames of a game in Lua, on the uniform scene: frames.lua WORKLOAD COUNT
local harness = require("spec.bench.harness")
local sc = require("sdlcollide")
local scene = require("spec.bench.scene")
local sprites = require("spec.bench.sprites")

local calls = 0
local Entity = {}
Entity.__index = Entity

local function countCall()
  calls = calls + 1
end
Entity.HandleCollision = countCall

-- Both sides of a pair are told.
local function takePairCount()
  local pairCount = math.floor(calls / 2)
  calls = 0
  return pairCount
end

local function makeEntities(count)
  local entities, side, draw = scene.uniform(count)
  for _, entity in ipairs(entities) do setmetatable(entity, Entity) end
  return entities, side, draw
end

local function playFrame(world, entities, direction)
  for i = 1, #entities do
    local entity = entities[i]
    local x, y = entity.x + direction * entity.vx, entity.y + direction * entity.vy
    entity.x, entity.y = x, y
    entity.body:setPosition(x, y)
  end
  world:testCollisions()
  return takePairCount()
end

local function timePlay(entities)
  local world = scene.populate(sc, entities)
  return scene.time(function(direction) return playFrame(world, entities, direction) end)
end

local workloads = {}

-- The game's own loop, with no library.
function workloads.bare(count)
  local entities = makeEntities(count)
  return scene.time(function(direction)
    for i = 1, #entities do
      local entity = entities[i]
      local x, y = entity.x + direction * entity.vx, entity.y + direction * entity.vy
      entity.x, entity.y = x, y
    end
    return 0
  end)
end

function workloads.positions(count)
  return timePlay((makeEntities(count)))
end

function workloads.velocities(count)
  local entities = makeEntities(count)
  local world, heading = scene.populate(sc, entities), 0
  local function frame(direction)
    if direction ~= heading then
      heading = direction
      for _, entity in ipairs(entities) do
        entity.body:setVelocity(direction * entity.vx, direction * entity.vy)
      end
    end
    world:step(1)
    return takePairCount()
  end

  -- A step also tells of pairs that met on the way, which the peer does not see. So an untimed
  -- cycle gives the checksum, from the pairs that still overlap.
  function Entity.HandleCollision(_, _, body, otherBody)
    if body:collidesWith(otherBody) then countCall() end
  end
  local checksum = ("%d/%d"):format(frame(1), scene.cycle(frame, 1))
  Entity.HandleCollision = countCall
  return harness.timeEach(64, function() return scene.cycle(frame, 1) end), checksum
end

function workloads.masks(count)
  local entities, masks = makeEntities(count), sprites.shapes(32, harness.generator(2))
  for i, entity in ipairs(entities) do entity.shape = masks[i % #masks + 1] end
  return timePlay(entities)
end

-- Every body jumps to a new place, and then come 100 queries.
function workloads.teleports(count)
  local entities, side, draw = makeEntities(count)
  local world, found = scene.populate(sc, entities), {}
  return scene.time(function()
    for i = 1, count do entities[i].body:setPosition(draw(side), draw(side)) end
    local total = 0
    for _ = 1, 100 do
      total = total + #world:queryRect(draw(side), draw(side), 64, 64, nil, found)
    end
    return total
  end)
end

-- The frame of `positions`, in which 1,000 bodies also go and 1,000 come.
function workloads.spawns(count)
  local entities, side, draw = makeEntities(count)
  local world = scene.populate(sc, entities)
  return scene.time(function(direction)
    for _ = 1, 1000 do
      local entity = entities[draw(count) + 1]
      entity.body:remove()
      entity.x, entity.y = draw(side), draw(side)
      entity.body = world:add(entity, entity.body:getShape(), { x = entity.x, y = entity.y })
    end
    return playFrame(world, entities, direction)
  end)
end

-- 1,000 lines of sight, up to 300 long on each axis.
function workloads.rays(count)
  local entities, side, draw = makeEntities(count)
  local world = scene.populate(sc, entities)
  return scene.time(function()
    local hits = 0
    for _ = 1, 1000 do
      local x, y = draw(side), draw(side)
      if world:raycast(x, y, x + draw(601) - 300, y + draw(601) - 300) then hits = hits + 1 end
    end
    return hits
  end)
end

harness.main(workloads, arg)
