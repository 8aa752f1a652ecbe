-- For the pinned hash: what the random courses hardly ever hold. Each scene gives `start` a mover,
-- its options and the solids, and gets a course and the mover's body.
local painted = require("spec.support.masks").painted
local random = require("spec.support.random")
local sc = require("sdlcollide")

local scenes = {}

function scenes.seamBetweenBodies(start)
  for i, y in ipairs({ -2, -2, 4e-6, 12 }) do
    local side = i % 2
    local course, body = start(sc.segment(0, 0, 0, -8), { x = 8, y = y },
      sc.tileMap({ { side, 1 - side } }, 8, 20), sc.rect(8 * side, 0, 8, 20))
    course:go(body, "move", 0, 3, function(entity, _, col, row)
      course.add(entity.id, col, row)
      return "slide"
    end)
    course.add(body:unstick(30), body:getPosition())
  end
end

function scenes.hillOfSeveralMasks(start)
  local hill = painted(24, 12, { sc.polygon({ 0, 12, 24, 3, 24, 12 }) }, 1)
  local course, body = start(sc.circle(0, -2, 2), { x = 2, y = 10 },
    hill:clone(0, 0, 8, 12), hill:clone(8, 0, 8, 12), hill:clone(16, 0, 8, 12))
  for _ = 1, 20 do course:go(body, "walk", 1, 2) end
end

function scenes.pitOfPixels(start)
  local pit = sc.mask({ "#............#", "###........###", "#####....#####", "######..######" })
  for width = 3, 7 do
    local course, body = start(sc.rect(0, -4, width, 4),
      { x = 3, y = 2, slideOnWalls = true, maxSlope = 0.1 }, pit)
    for _ = 1, 3 do course:go(body, "walk", 0, 1) end
  end
end

function scenes.shelfOfPixels(start)
  local course, body = start(sc.rect(0, -4, 4, 4), { x = 2.2, maxSlope = 0 },
    sc.mask({ "##.", "#..", "###" }))
  course:go(body, "move", 0, 5)
end

function scenes.sunkInSliver(start)
  local sliver = painted(24, 24, { sc.polygon({ 0, 10, 24, 7, 24, 9, 0, 17 }) }, 1)
  local course, body = start(sc.rect(-3, -8, 6, 8),
    { x = 12, y = 15, upX = 1, upY = -2, slideOnWalls = true }, sliver)
  course:go(body, "walk", -1, 2)
end

function scenes.sideOfOneWayMask(start)
  local course, body = start(sc.circle(0, 0, 5), { x = -8, y = 4.98 },
    painted(9, 12, { sc.rect(0, 0, 9, 12) }, 1))
  course.world:getBodies()[1]:setOneWay(true)
  course:go(body, "move", 20, 1e-3)
end

function scenes.stepBetweenOneWayTiles(start)
  local slope = painted(16, 16, { sc.polygon({ 0, 0, 16, 0, 0, 16 }) }, 1)
  local map = sc.tileMap({ { 1 }, { 2 } }, 16, 8)
  for id = 1, 2 do
    local top = 8 * id - 8
    map:define(id, slope:clone(0, top, 16, 8):transformed(0, 1, 1, 0, top), { oneWay = "right" })
  end
  local course, body = start(sc.rect(0, 0, 10, 4), { x = 2, y = 10 }, map)
  course:go(body, "move", 0, -5)
end

function scenes.jumpBetweenRoofAndRamp(start)
  local course, body = start(sc.rect(0, 0, 4, 4), { x = 4, y = 8 },
    sc.rect(0, 0, 20, 8), sc.segment(0, 16, 16, 8))
  course.world:getBodies()[2]:setOneWay(true)
  course:go(body, "walk", 4, -0.5)
end

function scenes.rampBesidePixels(start)
  local course, body = start(sc.segment(0, 0, 0, -4), { x = 8.2, y = 6 },
    painted(8, 12, { sc.polygon({ 0, 12, 8, 8, 8, 12 }) }, 1),
    sc.polygon({ 8, 8.3, 30, 0, 30, 12, 8, 12 }))
  for tenths = 81, 99 do
    body:setPosition(tenths / 10, 6)
    course:go(body, "move", 0, 3, "stop")
  end
end

local function stroll(course, body, strides, dx)
  for _ = 1, strides do course:go(body, "walk", dx, 0.25) end
end

local function makeOneWay(course, ...)
  for _, id in ipairs({ ... }) do course.world:getBodies()[id]:setOneWay(true) end
end

function scenes.tipOfRamp(start)
  local ramp = painted(20, 10, { sc.polygon({ 0, 10, 20, 0, 20, 10 }) }, 1)
  for _, y in ipairs({ 9.6, 10, 10.7, 12 }) do
    local course, body = start(sc.rect(-4, -6, 4, 6), { x = -2, y = y }, ramp,
      sc.segment(-9, y, 20, y))
    stroll(course, body, 4, 1.5)
  end
end

function scenes.tipOfLedge(start)
  local course, body = start(sc.rect(-9, -9, 9, 9), { x = 2, y = 3 }, sc.mask({
    "......#####", ".....######", "...########", "###########", "###########", ".##########",
    "..#########", "...########", "...########", "....#######",
  }))
  stroll(course, body, 4, 1)
end

function scenes.rampsThatCross(start)
  local ramp = sc.polygon({ 0, 12, 36, 0, 36, 4, 0, 16 })
  local course, body = start(sc.circle(0, -5, 5), { x = 3, y = 10 }, painted(36, 16, { ramp }, 1),
    painted(36, 16, { ramp:transformed(0, -1, 1, 36, 0) }, 1))
  makeOneWay(course, 1, 2)
  stroll(course, body, 40, 0.7)
end

function scenes.jumpThroughCutRamp(start)
  local ramp = painted(40, 20, { sc.polygon({ 0, 17, 40, 3, 40, 7, 0, 21 }) }, 1)
  local course, body = start(sc.rect(-6, -16, 12, 16), {},
    ramp:clone(0, 0, 40, 10), ramp:clone(0, 10, 40, 10))
  makeOneWay(course, 1, 2)
  for x = 10, 18 do
    body:setPosition(x + 0.5, 22)
    course:go(body, "walk", 1, -7)
  end
end

function scenes.crateOnCoarseMask(start)
  for height = 4, 7 do
    local course, body = start(sc.rect(0, -4, 4, 4), {},
      painted(8, 2, { sc.rect(0, 0, 8, 2) }, 1):transformed(0, 4), sc.rect(6, -height, 9, height))
    course.world:getBodies()[2]:setPushable(height == 4)
    stroll(course, body, 3, 2)
  end
end

function scenes.bluntCorner(start)
  for _, right in ipairs({ 26, 40 }) do
    local room = painted(40, 20, { sc.rect(0, 0, 40, 20) }, 1)
    room:erase(sc.polygon({ 15, 18, 3, 0, right, 0 }))
    local course, body = start(sc.rect(-4, -4, 8, 8), { x = 17, y = 2 }, room)
    for _ = 1, 24 do course:go(body, "move", 0.1, 1) end
  end
end

function scenes.lowDoorwayAndGate(start)
  for _, side in ipairs({ false, "left" }) do
    local course, body = start(sc.rect(-4, -8, 4, 8), { stepHeight = 6 },
      sc.rect(2, -3, 9, 3), sc.rect(-9, 0, 20, 4), sc.rect(2, -20, 9, 9))
    course.world:getBodies()[1]:setOneWay(side)
    stroll(course, body, 3, 2)
  end
end

function scenes.noseThroughCorner(start)
  local course, body = start(sc.rect(-16, -4, 32, 8), {},
    sc.segment(0, 0, 0, 40), sc.segment(0, 0, 40, 0))
  for tenths = -3, 9 do
    body:setTransform(5.5, 5 + tenths / 2, tenths / 10)
    course:go(body, "move", -3, -1)
  end
end

function scenes.segmentIntoSeamOfMover(start)
  local course, body = start(sc.mask({ "###", "###", "###" }), { y = -1 }, sc.segment(5, 0, 15, 0))
  course:go(body, "move", 6, 0)
end

-- The ram reaches into the wall, and must not hide it from the body that it has crushed.
function scenes.crushedAtWall(start)
  local course, body = start(sc.rect(0, 0, 4, 4), { x = 5, y = 3 },
    sc.rect(-16, 0, 20, 10), sc.rect(10, -20, 10, 50), sc.rect(-20, 12, 40, 5))
  local bodies = course.world:getBodies()
  bodies[2]:setStatic(true)
  course.add(bodies[1]:shove(12, 0))
  for _, way in ipairs({ { 5, 0 }, { 3, 2 }, { -3, 2 }, { 3, -20 } }) do
    for _, response in ipairs({ "stop", "slide", "bounce" }) do
      course:go(body, "move", way[1], way[2], response)
    end
  end
end

-- More faces touch it than the mover keeps cones for.
function scenes.ringOfPegs(start)
    local course, body = start(sc.circle(0, 0, 10), {})
  for id = 1, 40 do
    course.world:add({ id = id }, sc.circle(0, 11, 1):transformed(id < 40 and 2 + id / 50 or 4.5))
  end
course:go(body, "move", 5, 1)
end

function scenes.hairOfSideways(start)
  for _, up in ipairs({ { 0, -1 }, { -1, 0 } }) do
    local course, body = start(sc.rect(0, 0, 4, 4), { upX = up[1], upY = up[2] })
    course:go(body, "walk", 1e-13 - 5 * up[1], 1e-13 - 5 * up[2])
  end
end

function scenes.ballOnSeams(start)
  for _, shape in ipairs({ sc.rect(-2, -4, 4, 4), sc.segment(0, 0, 0, -4) }) do
    for _, drift in ipairs({ 0, 1e-9 }) do
      local course, body = start(shape, { x = 8, y = -3, vy = 60, mass = 1 },
        sc.rect(0, 0, 8, 8), sc.rect(8, 0, 8, 8))
      course.world:getBodies()[2]:setVelocity(0, drift)
      course.add(course.world:step(0.1), body:getVelocity())
    end
  end
end

function scenes.rubble(start, shapes)
  local rng = random.new(3)
  for i = 1, 150 do
    local mask = sc.mask(12, 12)
    for _ = 1, 9 do mask:fill(sc.circle(rng:real(0, 12), rng:real(4, 12), rng:real(0.7, 3))) end
    local course, body = start(shapes[i % #shapes + 1], {
      x = rng:int(0, 12), y = rng:int(0, 18), upX = rng:int(-2, 2), upY = -2, slideOnWalls = true,
      maxSlope = rng:pick({ 0, 0.8 }),
    }, mask)
    course.world:getBodies()[1]:setOneWay(rng:pick({ false, false, "up", "left" }))
    local upX, upY = body:getUpDirection()
    for _, height in ipairs({ -6, 3 }) do course:go(body, "walk", height * upX, height * upY) end
    course:go(body, "move", rng:real(-6, 6), rng:real(-6, 6))
  end
end

return scenes
