-- What the narrow phase costs in a world, beside its cheapest case: narrow.lua WORKLOAD COUNT
local harness = require("spec.bench.harness")
local sc = require("sdlcollide")
local sprites = require("spec.bench.sprites")

local floor = math.floor
local workloads = {}

-- A frame of sprites of 32 pixels that drift about 2,000 by 2,000. `pose` gives the angle and the
-- horizontal scale of sprite i in a frame. The checksum is the number of pairs.
local function drift(count, pose)
  local FRAMES, draw, world, bodies = 16, harness.generator(8), sc.newWorld(), {}
  local masks = sprites.shapes(32, draw)
  local xs, ys = {}, {}
  for i = 1, count do
    xs[i], ys[i] = draw(2000), draw(2000)
    bodies[i] = world:add({}, masks[draw(8) + 1])
  end
  local function pass()
    local pairCount = 0
    for frame = 1, FRAMES do
      for i = 1, count do
        local angle, scale = pose(i, frame)
        bodies[i]:setTransform(xs[i] + frame * (i % 5 - 2), ys[i], angle, scale, 1, 16, 16)
      end
      pairCount = pairCount + world:testCollisions()
    end
    return pairCount
  end
  pass()
  return harness.timeEach(FRAMES, pass)
end

function workloads.still(count)
  return drift(count, function(i) return i, 1 end)
end

function workloads.turning(count)
  return drift(count, function(i, frame) return i + frame / 20, 1 end)
end

function workloads.mirroring(count)
  return drift(count, function(_, frame) return 0, frame % 2 * 2 - 1 end)
end

-- Walks to and fro over rolling hills of pixels. The checksum is the number that end on the floor.
local function stroll(count, shape)
  local WIDTH, FRAMES, world, bodies = 2048, 64, sc.newWorld(), {}
  local ground, column = sc.mask(WIDTH, 256), sc.rect(0, 0, 1, 256)
  for x = 0, WIDTH - 1 do
    ground:fill(column, x, floor(150 + 30 * math.sin(x / 70) + 8 * math.sin(x / 23)))
  end
  world:add({}, ground, { static = true, layer = "ground" })
  for i = 1, count do
    bodies[i] = world:add({}, shape, { x = 200.3 + i * 1600 / count, against = { "ground" } })
    bodies[i]:walk(0, 256)
  end
  return harness.timeEach(2 * FRAMES * count, function()
    local grounded = 0
    for _, body in ipairs(bodies) do
      for frame = 1, 2 * FRAMES do
        body:walk(frame <= FRAMES and 1.7 or -1.7, 0.5)
        if body:isOnFloor() then grounded = grounded + 1 end
      end
    end
    return grounded
  end)
end

workloads["walk-box"] = function(count) return stroll(count, sc.rect(-8, -16, 16, 32)) end
workloads["walk-capsule"] = function(count) return stroll(count, sc.capsule(0, -8, 0, 8, 8)) end
workloads["walk-ellipse"] = function(count) return stroll(count, sc.ellipse(0, 0, 8, 16)) end

harness.main(workloads, arg)
