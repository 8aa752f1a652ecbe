-- Small calls, and the same in bump.lua: calls.lua WORKLOAD COUNT
local harness = require("spec.bench.harness")
local sc = require("sdlcollide")
local scene = require("spec.bench.scene")

local REPEATS = 50

-- The time of one of `count` calls that `loop(direction)` makes. It gives a sum.
local function timeLoop(count, loop)
  return harness.timeEach(REPEATS * count, function()
    local total = 0
    for i = 1, REPEATS do total = total + loop(i % 2 * 2 - 1) end
    return ("%.1f"):format(total)
  end)
end

local function ours(count)
  local entities, side, draw = scene.uniform(count)
  return scene.populate(sc, entities), entities, side, draw
end

local function bumps(count)
  local entities, side, draw = scene.uniform(count)
  return scene.populateBump(entities), entities, side, draw
end

local workloads = {}

function workloads.get(count)
  local _, entities = ours(count)
  return timeLoop(count, function()
    local total = 0
    for i = 1, count do
      local x, y = entities[i].body:getPosition()
      total = total + x + y
    end
    return total
  end)
end

workloads["get-bump"] = function(count)
  local world, entities = bumps(count)
  return timeLoop(count, function()
    local total = 0
    for i = 1, count do
      local x, y = world:getRect(entities[i])
      total = total + x + y
    end
    return total
  end)
end

-- Within a pixel, which is the best case for bump.lua: no body changes cells.
function workloads.set(count)
  local _, entities = ours(count)
  return timeLoop(count, function(direction)
    for i = 1, count do
      local entity = entities[i]
      entity.body:setPosition(entity.x + 0.5 + direction / 4, entity.y + 0.5)
    end
    return (entities[count].body:getPosition())
  end)
end

workloads["set-bump"] = function(count)
  local world, entities = bumps(count)
  return timeLoop(count, function(direction)
    for i = 1, count do
      local entity = entities[i]
      world:update(entity, entity.x + 0.5 + direction / 4, entity.y + 0.5)
    end
    return (world:getRect(entities[count]))
  end)
end

-- About one pair in six overlaps.
local function timeOverlaps(count, overlaps)
  local entities = scene.uniform(count + 1)
  for _, entity in ipairs(entities) do entity.x, entity.y = entity.x % 90, entity.y % 90 end
  return timeLoop(count, function()
    local hits = 0
    for i = 1, count do
      local a, b = entities[i], entities[i + 1]
      if overlaps(a.x, a.y, a.w, a.h, b.x, b.y, b.w, b.h) then hits = hits + 1 end
    end
    return hits
  end)
end

function workloads.overlap(count)
  return timeOverlaps(count, sc.rectsOverlap)
end

workloads["overlap-bump"] = function(count)
  return timeOverlaps(count, require("bump").rect.isIntersecting)
end

-- Each body in turn goes, and comes back somewhere else.
function workloads.respawn(count)
  local world, entities, side, draw = ours(count)
  for _, entity in ipairs(entities) do entity.shape = entity.body:getShape() end
  return timeLoop(count, function()
    for i = 1, count do
      local entity = entities[i]
      entity.body:remove()
      entity.body = world:add(entity, entity.shape, { x = draw(side), y = draw(side) })
    end
    return (entities[count].body:getPosition())
  end)
end

workloads["respawn-bump"] = function(count)
  local world, entities, side, draw = bumps(count)
  return timeLoop(count, function()
    for i = 1, count do
      local entity = entities[i]
      world:remove(entity)
      world:add(entity, draw(side), draw(side), entity.w, entity.h)
    end
    return (world:getRect(entities[count]))
  end)
end

harness.main(workloads, arg)
