-- Saving and restoring bodies on a terrain of 4,096 x 2,048: states.lua WORKLOAD COUNT
-- The checksum is the number of pairs in the saved state.
local harness = require("spec.bench.harness")
local sc = require("sdlcollide")
local scene = require("spec.bench.scene")
local sprites = require("spec.bench.sprites")

local WIDTH, HEIGHT, REPEATS = 4096, 2048, 20

-- Gives the world, a function that plays a frame, and one that digs a crater or fills it again.
local function newGame(count)
  local entities, _, draw = scene.uniform(count)
  for i, entity in ipairs(entities) do
    entity.name, entity.x, entity.y = i, draw(WIDTH), draw(HEIGHT)
  end
  local world, ground = scene.populate(sc, entities), sprites.terrain(WIDTH, HEIGHT, draw)
  world:add({ name = "ground" }, ground, { static = true })
  local function frame(direction)
    for i = 1, count do
      local entity = entities[i]
      entity.body:setPosition(entity.x + direction * entity.vx, entity.y + direction * entity.vy)
    end
    return world:testCollisions()
  end
  local crater = sc.circle(0, 0, 24)
  local function blast()
    if ground:erase(crater, 2000, 1200) == 0 then ground:fill(crater, 2000, 1200) end
  end
  frame(0)
  return world, frame, blast
end

-- The time of `operation` alone, each time after an untimed `prepare`.
local function timeAfter(prepare, operation)
  local spent, times = 0, 0
  harness.time(function()
    for _ = 1, REPEATS do
      prepare()
      local start = os.clock()
      operation()
      spent, times = spent + os.clock() - start, times + 1
    end
  end)
  return spent * 1e9 / times
end

local workloads = {}

function workloads.frame(count)
  local _, frame = newGame(count)
  local direction = 1
  local nanoseconds = timeAfter(function() direction = -direction end,
    function() frame(direction) end)
  return nanoseconds, frame(0)
end

for suffix, blasts in pairs({ [""] = false, ["-blast"] = true }) do
  workloads["save" .. suffix] = function(count)
    local world, frame, blast = newGame(count)
    local pairCount, state = frame(0), world:save()
    return timeAfter(function()
      frame(1)
      if blasts then blast() end
    end, function() state = world:save(state) end), pairCount
  end

  workloads["restore" .. suffix] = function(count)
    local world, frame, blast = newGame(count)
    local state = world:save()
    local nanoseconds = timeAfter(function()
      frame(1)
      if blasts then blast() end
    end, function() world:restore(state) end)
    return nanoseconds, world:testCollisions()
  end
end

function workloads.encode(count)
  local world, frame = newGame(count)
  local nanoseconds, bytes = harness.time(function()
    return #world:encode(function(entity) return entity.name end)
  end)
  return nanoseconds, frame(0), bytes
end

harness.main(workloads, arg)
