-- A long way over a mask: walks.lua strides COUNT
local harness = require("spec.bench.harness")
local sc = require("sdlcollide")

local WIDTH, HEIGHT = 2000, 600
local workloads = {}

-- A ball walks 1,900 up a slope, in that many equal strides. The checksum is where it ends.
function workloads.strides(count)
  local ground, world = sc.mask(WIDTH, HEIGHT), sc.newWorld()
  ground:fill(sc.polygon({ 0, 550, WIDTH, 50, WIDTH, HEIGHT, 0, HEIGHT }))
  world:add({}, ground, { static = true })
  local ball = world:add({}, sc.circle(0, 0, 8))
  return harness.time(function()
    ball:setPosition(20, 500)
    ball:walk(0, 100)
    for _ = 1, count do ball:walk(1900 / count, 1) end
    return ("%.0f,%.0f"):format(ball:getPosition())
  end)
end

harness.main(workloads, arg)
