-- Operations whose cost should not grow with the world: cliffs.lua WORKLOAD SIZE
-- The size is the number of bodies, at the uniform scene's density, unless a comment differs.
local harness = require("spec.bench.harness")
local probe = require("probe")
local sc = require("sdlcollide")
local scene = require("spec.bench.scene")
local sprites = require("spec.bench.sprites")

local floor = math.floor

-- Times one `operation`. The checksum adds up the first `count` results after the very first,
-- which is untimed because it builds the world's index.
local function timeOperation(count, operation)
  operation()
  return harness.timeEach(count, function()
    local total = 0
    for _ = 1, count do total = total + operation() end
    return total
  end)
end

local workloads = {}

-- All that the allocator gives out for a body. `fill` makes a world, and gives it and a checksum.
local function weigh(count, fill)
  local entities, shape = scene.uniform(count), sc.rect(0, 0, 20, 20)
  for _, entity in ipairs(entities) do entity.shape, entity.w, entity.h = shape, 20, 20 end
  collectgarbage()
  local before, start = probe.allocatedBytes(), os.clock()
  local kept = { fill(entities) }
  local nanoseconds = (os.clock() - start) * 1e9 / count
  collectgarbage()
  return nanoseconds, kept[2], (probe.allocatedBytes() - before) / #entities
end

-- Once pairs and a query have been asked for.
function workloads.memory(count)
  return weigh(count, function(entities)
    local world = scene.populate(sc, entities)
    world:testCollisions()
    return world, #world:queryRect(0, 0, 500, 500)
  end)
end

workloads["memory-bump"] = function(count)
  require("bump")
  return weigh(count, function(entities)
    local world = scene.populateBump(entities)
    return world, #world:queryRect(0, 0, 500, 500)
  end)
end

-- One body goes, one comes, and a query follows. A pass is long enough for the world to compact.
function workloads.spawn(count)
  local entities, side, draw = scene.uniform(count)
  local world, found = scene.populate(sc, entities), {}
  return timeOperation(2 * count, function()
    local entity, x, y = entities[draw(count) + 1], draw(side), draw(side)
    entity.body:remove()
    entity.body = world:add(entity, entity.body:getShape(), { x = x, y = y })
    return #world:queryPoint(x, y, nil, found)
  end)
end

-- One body jumps, and a query follows.
function workloads.teleport(count)
  local entities, side, draw = scene.uniform(count)
  local world, found = scene.populate(sc, entities), {}
  return timeOperation(count, function()
    entities[draw(count) + 1].body:setPosition(draw(side), draw(side))
    return #world:queryRect(draw(side), draw(side), 64, 64, nil, found)
  end)
end

-- A ray right across the world. What it hits first is near its start.
workloads["long-ray"] = function(count)
  local entities, side, draw = scene.uniform(count)
  local world = scene.populate(sc, entities)
  return timeOperation(1000, function()
    local y = draw(side)
    local body = world:raycast(-40, y, side + 40, side - y)
    return body and body:getEntity().w or 0
  end)
end

-- The same for a box, which slides along what it meets.
workloads["long-move"] = function(count)
  local entities, side, draw = scene.uniform(count)
  local world = scene.populate(sc, entities)
  local mover = world:add({}, sc.rect(0, 0, 20, 20))
  return timeOperation(200, function()
    local y = draw(side)
    mover:setPosition(-40, y)
    return (select(3, mover:move(side, 2 * y < side and side or -side)))
  end)
end

-- A move along the clear diagonal of a tile map. The size is its side, and the time is a column's.
workloads["tile-diagonal"] = function(side)
  local map, world = sc.tileMap(side, side, 32, 32), sc.newWorld()
  for i = 1, side - 3 do
    map:set(i + 3, i, 1)
    map:set(i, i + 3, 1)
  end
  map:set(side, side, 1)
  world:add({}, map, { static = true })
  local mover = world:add({}, sc.rect(0, 0, 20, 20))
  local nanoseconds, checksum = timeOperation(10, function()
    mover:setPosition(6, 6)
    return floor((mover:move(32 * side, 32 * side)))
  end)
  return nanoseconds / side, checksum
end

-- A frame that digs one crater, fills another and tests 100 sprites against the ground. The size
-- is the terrain's width, which is twice its height.
function workloads.carve(width)
  local draw, height, world = harness.generator(3), floor(width / 2), sc.newWorld()
  local ground, ball = sprites.terrain(width, height, draw), sprites.disc(32)
  local crater = sc.circle(0, 0, 24)
  world:add({}, ground, { static = true, layer = "ground" })
  for _ = 1, 100 do
    world:add({}, ball, { x = draw(width - 32), y = draw(height - 32), against = { "ground" } })
  end
  return timeOperation(200, function()
    ground:erase(crater, draw(width), draw(height))
    ground:fill(crater, draw(width), draw(height))
    return world:testCollisions()
  end)
end

harness.main(workloads, arg)
