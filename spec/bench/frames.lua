-- Whole frames of a game in Lua, on the uniform scene: frames.lua WORKLOAD COUNT
local harness = require("spec.bench.harness")
local sc = require("sdlcollide")
local scene = require("spec.bench.scene")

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

-- A slow peer cannot afford the usual cycle in a large scene.
local function cycleFor(count)
  return count < 10000 and 64 or 8
end

local workloads = {}

function workloads.positions(count)
  local entities = makeEntities(count)
  local world = scene.populate(sc, entities)
  return scene.time(function(direction) return playFrame(world, entities, direction) end,
    cycleFor(count))
end

function workloads.bump(count)
  local entities = makeEntities(count)
  local world = scene.populateBump(entities)
  return scene.time(function(direction)
    for i = 1, #entities do
      local entity = entities[i]
      local x, y = entity.x + direction * entity.vx, entity.y + direction * entity.vy
      entity.x, entity.y = x, y
      world:update(entity, x, y)
    end
    for i = 1, #entities do
      local entity = entities[i]
      local others, length = world:queryRect(entity.x, entity.y, entity.w, entity.h)
      for j = 1, length do
        if others[j] ~= entity then entity:HandleCollision(others[j]) end
      end
    end
    return takePairCount()
  end, cycleFor(count))
end

-- In love.physics. Bodies go by their velocities, which is the quickest way to move them there.
function workloads.sensors(count)
  local entities, pairCount, heading = makeEntities(count), 0, 0
  -- Box2D gives polygons a skin. Half a pixel less on each side, and boxes that only touch stay
  -- apart, while those that share a pixel still meet.
  local world = scene.populatePhysics(entities, "dynamic", 0.5)
  for _, entity in ipairs(entities) do entity.fixture:setSensor(true) end
  world:setCallbacks(
    function() pairCount = pairCount + 1 end,
    function() pairCount = pairCount - 1 end)

  -- An update finds its contacts before it moves the bodies, so the count is a frame late.
  return scene.time(function(direction)
    if direction ~= heading then
      heading = direction
      for _, entity in ipairs(entities) do
        entity.body:setLinearVelocity(direction * entity.vx, direction * entity.vy)
      end
    end
    world:update(1, 1, 1)
    return pairCount
  end, cycleFor(count), 1)
end

-- 100 movers among `count` static bodies, of which `changing` move too in each frame. They take
-- turns, so that none is always the one.
local function amongStatics(count, changing)
  local entities, _, draw = makeEntities(count + 100)
  local movers = {}
  for i = 1, 100 do movers[i], entities[i].isMover = entities[i], true end
  local world = scene.populate(sc, entities, function(entity)
    return { static = not entity.isMover }
  end)
  return scene.time(function(direction)
    for _ = 1, changing do
      local entity = entities[101 + draw(count)]
      entity.x, entity.y = entity.x + entity.vx, entity.y + entity.vy
      entity.body:setPosition(entity.x, entity.y)
    end
    return playFrame(world, movers, direction)
  end)
end

workloads["one-static"] = function(count) return amongStatics(count, 1) end
workloads["no-static"] = function(count) return amongStatics(count, 0) end

harness.main(workloads, arg)
