local sc = require "sdlcollide"
local check = require "spec.support.check"
local grounds = require "spec.support.grounds"
local random = require "spec.support.random"

local GROUNDS, pixelGround = grounds.builders, grounds.pixels
local CLOSE = 1e-5
local SEEDS = 10 * (tonumber(os.getenv("SDLCOLLIDE_EFFORT")) or 1)

local function ellipseMask(w, h)
  local mask = sc.mask(w, h)
  mask:fill(sc.ellipse(w / 2, h / 2, w / 2, h / 2))
  return mask:transformed(0, 1, 1, w / 2, h)
end

-- Each walker is 10 wide, with its feet at its position.
local BOX = sc.rect(-5, -20, 10, 20)
local WALKERS = {
  { "box", BOX },
  { "circle", sc.circle(0, -5, 5) },
  { "capsule", sc.capsule(0, -15, 0, -5, 5) },
  { "mask", ellipseMask(10, 20) },
}

local function forEachWalker(title, test)
  for _, walker in ipairs(WALKERS) do
    it(title .. " (" .. walker[1] .. ")", function() test(walker[2]) end)
  end
end

local function worldOf(shapes, options)
  local world = sc.newWorld()
  for _, shape in ipairs(shapes) do world:add({}, shape, options) end
  return world
end

-- How low a shape gets when it is let down from far above.
local function restingY(world, shape, x)
  local _, t = world:sweep(shape, x, -200, 0, 600, "default")
  return -200 + 600 * t
end

local function place(world, shape, x, y, options)
  local body = world:add({}, shape, options)
  body:setLayer("walker")
  body:setPosition(x, y or restingY(world, shape, x))
  return body
end

local function walk(body, times, dx, dy)
  for _ = 1, times do body:walk(dx, dy) end
  return { body:getPosition() }
end

local function support(body)
  return (body:isOnFloor() and "floor " or "") .. (body:isOnWall() and "wall " or "")
    .. (body:isOnCeiling() and "ceiling " or "")
end

local FLOOR = sc.rect(-500, 100, 1000, 50)

-- Level, half and full slopes, with a sharp crest and a sharp valley.
local HILLS = { 8, 8, 8, 6, 4, 2, 4, 6, 4, 3, 2, 2, 3, 4, 6, 8, 8, 8 }

-- Walks from one x to another and back. Each stride must be whole, and end on the ground.
local function crossBothWays(world, body, from, to, stride, dy, hasRisers)
  local shape = body:getShape()
  body:setPosition(from, restingY(world, shape, from))
  for _, dx in ipairs { stride, -stride } do
    for _ = 1, math.floor((to - from) / stride) do
      local wanted = body:getPosition() + dx
      local x, y, hits = body:walk(dx, dy)
      local ground = restingY(world, shape, wanted)
      if math.abs(x - wanted) > CLOSE or math.abs(y - ground) > CLOSE or hits == 0
        or not body:isOnFloor() or body:isOnWall() and not hasRisers then
        error(("walk(%g, %g) should end at %.9g, %.9g, not at %.9g, %.9g with %d hits on %s")
          :format(dx, dy, wanted, ground, x, y, hits, support(body)), 2)
      end
    end
  end
end

describe("walk", function()
  describe("on slopes", function()
    it("stays where it stands on a slope of 45 degrees", function()
      local world = worldOf { sc.polygon { 0, 100, 100, 0, 100, 100 } }
      local body = place(world, sc.rect(34, 34, 16, 16), 0, 0)
      assert.same({ 0, 0 }, walk(body, 10, 0, 2))
      assert.equal("floor ", support(body))
    end)

    for _, ground in ipairs { "chain", "polygon", "bodies", "tiles" } do
      forEachWalker("covers dx in full over hills of " .. ground, function(shape)
        for _, case in ipairs { { 16, 3, 0 }, { 16, 8, 2 }, { 33.3, 7.7, 30 }, { 16, 70, 1 } } do
          local size, world = case[1], worldOf(GROUNDS[ground](HILLS, case[1]))
          crossBothWays(world, place(world, shape, 16), 16, 16 * size, case[2], case[3])
        end
      end)

      forEachWalker("does not creep on " .. ground, function(shape)
        local world = worldOf(GROUNDS[ground](HILLS, 16))
        for x = 16, 256, 8 do
          local body = place(world, shape, x)
          local start = walk(body, 1, 0, 3)
          assert.equal(x, start[1])
          assert.same(start, walk(body, 3, 0, 3))
          body:remove()
        end
      end)
    end

    forEachWalker("covers dx in full over random hills #stress", function(shape)
      for seed = 1, SEEDS do
        local rng, heights = random.new(seed), { 8 }
        for i = 2, 14 do
          local rise = rng:pick { -2, 2, 0, rng:real(-2, 2) }
          heights[i] = math.max(1, math.min(15, heights[i - 1] + rise))
        end
        local size = rng:real(3, 20)
        local world = worldOf(GROUNDS[rng:pick { "chain", "polygon", "bodies" }](heights, size))
        local body = place(world, shape, 6, nil, { stepHeight = rng:pick { 0, 4 } })
        crossBothWays(world, body, 6, 13 * size - 6, rng:real(0.5, 25), rng:pick { 0, 0.3, 9 })
      end
    end)

    forEachWalker("takes maxSlope as inclusive", function(shape)
      for _, angle in ipairs { 0.1, math.pi / 6, math.pi / 3, 1.4 } do
        local run = 20 / math.tan(angle)
        local world = worldOf { FLOOR, sc.polygon { 20, 100, 20 + run, 80, 400, 80, 400, 100 } }
        local body = place(world, shape, 0, 100, { maxSlope = angle })
        crossBothWays(world, body, 0, run + 40, 2.5, 1)
        body:setMaxSlope(angle - 0.01)
        assert.is_true(walk(body, 30, 2.5, 1)[2] > 100 - CLOSE)
      end
    end)

    forEachWalker("does not climb a steeper slope, not even by steps", function(shape)
      for _, stepHeight in ipairs { 0, 4, 12 } do
        for _, dy in ipairs { 0, 2 } do
          local world = worldOf { FLOOR, sc.polygon { 20, 100, 80, 0, 80, 100 } }
          local body = place(world, shape, 0, 100, { stepHeight = stepHeight })
          local foot = walk(body, 20, 3, dy)
          check.near(100, foot[2], CLOSE)
          check.near(foot, walk(body, 3, 40, dy), CLOSE)
          assert.equal("floor wall ", support(body))
        end
      end
    end)

    forEachWalker("finds no floor on a steeper slope, and no lift", function(shape)
      local world = worldOf { sc.polygon { 20, 100, 80, 0, 80, 100 } }
      local body = place(world, shape, 50)
      local start = { body:getPosition() }
      check.near(start, walk(body, 3, 0, 2), CLOSE)
      assert.equal("wall ", support(body))
      check.near(start, walk(body, 3, 3, 0), CLOSE)
      assert.is_true(walk(body, 1, -1, 5)[2] > start[2] + 1)
    end)

    forEachWalker("is not launched over a wall by a ramp", function(shape)
      local world = worldOf { FLOOR, sc.polygon { 20, 100, 30, 90, 200, 90, 200, 100 },
        sc.rect(60, 80, 4, 10) }
      check.near({ 55, 90 }, walk(place(world, shape, 0), 1, 100, 1), CLOSE)
    end)

    forEachWalker("covers dx in full in a low tunnel, up and down", function(shape)
      local _, top = shape:getBounds()
      local world = worldOf { sc.segment(0, 100, 200, 0) }
      world:add({}, sc.segment(0, 94 + top, 200, top - 6), { layer = "roof" })
      crossBothWays(world, place(world, shape, 20), 20, 180, 13, 0)
    end)

    forEachWalker("lands on a slope without losing dx", function(shape)
      local world = worldOf { sc.polygon { 0, 100, 100, 0, 100, 100 } }
      for _, dx in ipairs { -9, 0, 9 } do
        local body = place(world, shape, 50, 30)
        check.near({ 50 + dx, restingY(world, shape, 50 + dx) }, walk(body, 1, dx, 40), CLOSE)
        body:remove()
      end
    end)
  end)

  describe("at steps", function()
    local function atStep(shape, height, stepHeight, ...)
      local world = worldOf { FLOOR, sc.rect(20, 100 - height, 200, height), ... }
      return place(world, shape, 0, 100, { stepHeight = stepHeight })
    end

    forEachWalker("climbs one of stepHeight, at any pace", function(shape)
      for _, height in ipairs { 0.3, 2, 4, 8, 30 } do
        for _, stride in ipairs { 0.2, 3, 45 } do
          local body = atStep(shape, height, height)
          check.near({ 45, 100 - height }, walk(body, 45 / stride, stride, 1), CLOSE)
          check.near({ 0, 100 }, walk(body, 45 / stride, -stride, 0), CLOSE)
        end
      end
    end)

    forEachWalker("stops at a higher one", function(shape)
      for _, height in ipairs { 3, 4, 8, 30 } do
        local body = atStep(shape, height + 0.01, height)
        local at = walk(body, 20, 3, 1)
        assert.is_true(at[1] < 20)
        check.near(100, at[2], CLOSE)
        assert.equal("floor wall ", support(body))
      end
    end)

    forEachWalker("goes up and down stairs", function(shape)
      local stairs = { FLOOR }
      for i = 1, 8 do stairs[i + 1] = sc.rect(14 + 6 * i, 100 - 4 * i, 200, 4) end
      local world = worldOf(stairs)
      local body = place(world, shape, 0, 100, { stepHeight = 4 })
      for _, stride in ipairs { 1, 2.3, 5 } do
        crossBothWays(world, body, 0, 90, stride, 1, true)
      end
      body:setPosition(0, 100)
      check.near({ 90, 68 }, walk(body, 1, 90, 0), CLOSE)
    end)

    it("needs room for the step only, not for all of stepHeight", function()
      check.near({ 60, 97 }, walk(atStep(BOX, 3, 8, sc.rect(-50, 0, 300, 77)), 20, 3, 1))
      check.near({ 15, 100 }, walk(atStep(BOX, 3, 8, sc.rect(-50, 0, 300, 77.1)), 20, 3, 1))
    end)

    it("climbs onto a ledge that is narrower than its stride", function()
      check.near({ 15.1, 97 }, walk(atStep(BOX, 3, 8, sc.rect(20.1, 0, 9, 97)), 9, 3, 1))
    end)

    it("measures a step from the ground, also when it comes downhill", function()
      local world = worldOf { FLOOR, sc.polygon { -50, 50, 0, 100, -50, 100 },
        sc.rect(12, 94, 50, 6) }
      check.near({ 7, 100 }, walk(place(world, BOX, 2, 97, { stepHeight = 4 }), 1, 30, 0))
    end)

    it("takes no step in the air", function()
      local body = atStep(BOX, 30, 8)
      body:setPosition(14, 72)
      check.near({ 15, 73 }, walk(body, 1, 3, 1))
    end)
  end)

  describe("at a drop", function()
    local function atDrop(depth, options)
      local world = worldOf { sc.rect(-50, 100, 50, 50), sc.rect(0, 100 + depth, 200, 50) }
      return place(world, BOX, 4, 100, options)
    end

    it("follows the ground down by abs(dx) * tan(maxSlope) + stepHeight, and no more", function()
      local cases = { { 3, math.pi / 4, 0 }, { 3, 0.5, 4 }, { 20, 1.2, 1.5 }, { 2, 0, 5 } }
      for _, case in ipairs(cases) do
        local dx, options = case[1], { maxSlope = case[2], stepHeight = case[3] }
        local reach = dx * math.tan(case[2]) + case[3]
        local body = atDrop(reach, options)
        check.near({ 4 + dx, 100 + reach }, walk(body, 1, dx, 0))
        assert.equal("floor ", support(body))
        body = atDrop(reach + 0.001, options)
        check.near({ 4 + dx, 100 }, walk(body, 1, dx, 0))
        assert.equal("", support(body))
      end
    end)

    it("does not follow it on the way up, or from the air", function()
      local body = atDrop(1, { stepHeight = 8 })
      check.near({ 7, 99.9 }, walk(body, 1, 3, -0.1))
      check.near({ 10, 99.9 }, walk(body, 1, 3, 0))
    end)
  end)

  describe("in the air", function()
    forEachWalker("jumps freely from level ground and from slopes", function(shape)
      local world = worldOf(GROUNDS.tiles(HILLS, 16))
      for x = 16, 250, 13 do
        local body = place(world, shape, x)
        local _, y = body:getPosition()
        check.near({ x + 2, y - 6, 0 }, { body:walk(2, -6) })
        assert.equal("", support(body))
        body:remove()
      end
    end)

    forEachWalker("keeps dx when it jumps into a rising slope", function(shape)
      local world = worldOf { sc.polygon { 0, 100, 100, 0, 100, 100 } }
      check.near({ 56, restingY(world, shape, 56) }, walk(place(world, shape, 50), 1, 6, -1), CLOSE)
    end)

    forEachWalker("slides up and down a wall of many pieces", function(shape)
      local wall = {}
      for i = 0, 12 do wall[i + 1] = sc.rect(20, 7.7 * i, 9, 7.7) end
      local body = place(worldOf(wall), shape, 14, 90, { stepHeight = 4 })
      check.near({ 15, 40 }, walk(body, 10, 3, -5), CLOSE)
      check.near({ 15, 90 }, walk(body, 10, 3, 5), CLOSE)
      assert.equal("wall ", support(body))
    end)

    forEachWalker("slides along a ceiling", function(shape)
      local body = place(worldOf { sc.rect(-50, 0, 200, 10) }, shape, 0, 40)
      local _, top = shape:getBounds()
      check.near({ 30, 10 - top }, walk(body, 10, 3, -5), CLOSE)
      assert.equal("ceiling ", support(body))
      check.near({ 0, 1 }, { select(2, body:getHit(1)), (select(3, body:getHit(1))) })
    end)

    it("is wedged by a ceiling that comes down to a floor or a slope", function()
      local body = place(worldOf { FLOOR, sc.polygon { 0, 60, 80, 100, 80, 60 } }, BOX, 0, 100)
      check.near({ 35, 100 }, walk(body, 20, 3, 1), CLOSE)
      local world = worldOf { sc.polygon { 0, 100, 100, 0, 100, 100 }, sc.rect(0, 0, 100, 20) }
      check.near({ 55, 40 }, walk(place(world, BOX, 20, 75), 20, 3, 1), CLOSE)
    end)
  end)

  describe("hits", function()
    it("hold the floor that it ends on, even when it did not press on it", function()
      local world = worldOf { sc.rect(0, 100, 20, 9), sc.rect(20, 100, 40, 9) }
      local body = place(world, BOX, 6, 100)
      assert.same({ 40, 100, 1 }, { body:walk(34, 0) })
      local other, nx, ny, _, py = body:getHit(1)
      assert.equal(world:getBodies()[2], other)
      assert.same({ 0, -1, 100 }, { nx, ny, py })
      assert.same({ 40, 100, 1 }, { body:walk(0, 0) })
    end)

    it("name each tile once", function()
      local body = place(worldOf { sc.tileMap({ { 0, 0, 1 }, { 1, 1, 1 } }, 32, 32) }, BOX, 32, 32)
      local function cells(dx)
        local found = {}
        for i = 1, select(3, body:walk(dx, 1)) do
          found[i] = table.concat({ select(6, body:getHit(i)) }, ",")
        end
        return found
      end
      assert.same({ "1,2", "2,2" }, cells(0))
      body:setPosition(50, 32)
      assert.same({ "2,2", "3,1" }, cells(20))
    end)

    it("reach the hooks, as do sensors on the way", function()
      local world, told = sc.newWorld(), {}
      world:add({ name = "floor" }, FLOOR)
      world:add({ name = "coin" }, sc.circle(30, 90, 2), { sensor = true })
      world:add({ name = "door" }, sc.rect(60, 0, 5, 100))
      local hero = { HandleCollision = function(_, other) table.insert(told, other.name) end }
      world:add(hero, BOX, { y = 100 }):walk(90, 1)
      world:testCollisions()
      assert.same({ "floor", "coin", "door" }, told)
    end)
  end)

  describe("on one-way surfaces", function()
    local function withOneWay(shape)
      local world = worldOf { FLOOR }
      world:add({}, shape, { oneWay = true })
      return world
    end

    forEachWalker("jumps through a ledge, stands on it and drops through", function(shape)
      local body = place(withOneWay(sc.rect(-50, 70, 100, 4)), shape, 0, 100, { stepHeight = 6 })
      check.near({ 0, 60 }, walk(body, 8, 0, -5))
      check.near({ 16, 70 }, walk(body, 8, 2, 5), CLOSE)
      check.near({ 0, 70 }, walk(body, 8, -2, 0), CLOSE)
      assert.equal("floor ", support(body))
      body:setDropThrough(true)
      check.near({ 0, 71 }, walk(body, 1, 0, 1), CLOSE)
      body:setDropThrough(false)
      check.near({ 0, 100 }, walk(body, 40, 0, 1), CLOSE)
    end)

    forEachWalker("passes the side of a ledge", function(shape)
      local body = place(withOneWay(sc.rect(20, 92, 20, 4)), shape, 0, 100)
      check.near({ 60, 100 }, walk(body, 20, 3, 1), CLOSE)
    end)

    forEachWalker("climbs a ramp from its foot, and passes it from behind", function(shape)
      local ramps = { sc.segment(20, 100, 80, 60), sc.polygon { 20, 100, 80, 60, 80, 100 } }
      for _, ramp in ipairs(ramps) do
        local world = withOneWay(ramp)
        local body = place(world, shape, 0, 100)
        for dy = 0, 1 do crossBothWays(world, body, 0, 70, 3, dy) end
        body:setPosition(99, 100)
        check.near({ 0, 100 }, walk(body, 33, -3, 1), CLOSE)
        body:setDropThrough(true)
        check.near({ 99, 100 }, walk(body, 33, 3, 1), CLOSE)
      end
    end)

    forEachWalker("crosses a row of one-way tiles", function(shape)
      local map = sc.tileMap({ { 1, 2, 2, 2, 1 } }, 16, 16)
      map:define(2, sc.rect(0, 0, 16, 4), { oneWay = true })
      local world = worldOf { map }
      local body = place(world, shape, 8, 0)
      for dy = 0, 1 do crossBothWays(world, body, 8, 72, 2, dy) end
    end)
  end)

  describe("on pixels", function()
    local hills = {
      rolling = pixelGround(200, 90, function(x) return 50 + 18 * math.cos(x / 20) end),
      pointed = pixelGround(200, 90, function(x) return 20 + math.abs(x % 80 - 40) end),
    }
    for _, name in ipairs { "rolling", "pointed" } do
      forEachWalker("crosses " .. name .. " hills whatever its stepHeight", function(shape)
        local world = worldOf { hills[name] }
        local body = place(world, shape, 10)
        for _, case in ipairs { { 0, 0.7, 1 }, { 0, 3, 0 }, { 0.5, 11.3, 4 }, { 6, 2, 1 } } do
          body:setStepHeight(case[1])
          crossBothWays(world, body, 10, 150, case[2], case[3])
        end
      end)
    end

    forEachWalker("crosses random hills #stress", function(shape)
      for seed = 1, SEEDS / 2 do
        local rng = random.new(seed)
        local length, slope, phase = rng:real(6, 25), rng:real(0.1, 1), rng:real(0, 7)
        local world = worldOf { pixelGround(100, 70, function(x)
          return 35 + slope * length * math.sin(x / length + phase)
        end) }
        local body = place(world, shape, 10, nil, { stepHeight = rng:pick { 0, 0, 4 } })
        local stride = rng:pick { 1, 2, rng:real(0.3, 15) }
        crossBothWays(world, body, 10, 90, stride, rng:pick { 0, 0.3, 9 })
      end
    end)

    forEachWalker("does not creep", function(shape)
      local world = worldOf { hills.rolling }
      local body = place(world, shape, 10)
      for x = 10, 150, 3.7 do
        body:setPosition(x, 0)
        local start = walk(body, 1, 0, 90)
        assert.equal(x, start[1])
        assert.same(start, walk(body, 2, 0, 3))
        assert.equal("floor ", support(body))
      end
    end)

    forEachWalker("reports the smoothed slope", function(shape)
      local body = place(worldOf { hills.pointed }, shape, 20.5)
      body:walk(0, 1)
      local _, nx, ny = body:getHit(1)
      check.near({ -math.sqrt(0.5), -math.sqrt(0.5) }, { nx, ny }, 0.1)
    end)

    forEachWalker("stops at a cliff", function(shape)
      for _, steepness in ipairs { 2, 3, 100 } do
        local cliff = pixelGround(90, 90, function(x)
          return math.max(10, math.min(80, 80 - (x - 40) * steepness))
        end)
        for _, stepHeight in ipairs { 0, 3 } do
          local body = place(worldOf { cliff }, shape, 10, 80, { stepHeight = stepHeight })
          local at = walk(body, 60, 1.3, 1)
          assert.is_true(at[1] < 42 and at[2] >= 76 - stepHeight, table.concat(at, ", "))
          assert.equal("floor wall ", support(body))
        end
      end
    end)

    it("climbs a pixel step by stepHeight, and a steep hill by maxSlope", function()
      local step = pixelGround(90, 90, function(x) return x < 40 and 80 or 74 end)
      for stepHeight, x in pairs { [0] = 35, [5] = 35, [6] = 70 } do
        local body = place(worldOf { step }, BOX, 10, 80, { stepHeight = stepHeight })
        check.near(x, walk(body, 30, 2, 1)[1])
      end
      local world = worldOf { pixelGround(90, 90, function(x)
        return 20 + math.min(2 * math.abs(x - 45), 50)
      end) }
      crossBothWays(world, place(world, BOX, 10, 0, { maxSlope = math.atan(2) }), 10, 80, 1.5, 1)
    end)
  end)

  local function clutter(rng)
    local world = worldOf(GROUNDS[rng:pick { "chain", "bodies", "tiles" }](HILLS, 16))
    for _, wall in ipairs { { -9, -90, 9, 300 }, { 272, -90, 9, 300 }, { 0, -90, 272, 9 } } do
      world:add({}, sc.rect(wall[1], wall[2], wall[3], wall[4]))
    end
    for _ = 1, 14 do
      local w, h = rng:int(2, 30), rng:int(2, 30)
      local shape = rng:pick { sc.rect(0, 0, w, h), sc.circle(0, 0, w / 2), ellipseMask(w, h),
        sc.polygon { 0, 0, w, -h, 30, 0 }, sc.segment(0, 0, w, h - 15) }
      world:add({}, shape,
        { x = rng:real(0, 272), y = rng:real(-20, 70), oneWay = rng:chance(0.2) })
    end
    return world
  end

  forEachWalker("never ends in a solid, or farther sideways than asked #stress", function(shape)
    for seed = 1, SEEDS do
      local rng = random.new(seed)
      local body = place(clutter(rng), shape, rng:real(9, 260), -55,
        { stepHeight = rng:pick { 0, 3, 9 } })
      body:setMaxSlope(rng:pick { 0, 0.5, math.pi / 4, 1.3, math.pi / 2 })
      for i = 1, 150 do
        local pace, from = rng:pick { 0.001, 3, 3, 20, 200 }, body:getPosition()
        local dx = rng:chance(0.1) and 0 or rng:real(-pace, pace)
        local x, y, hits = body:walk(dx, rng:chance(0.2) and 0 or rng:real(-pace / 2, pace))
        if not body:fitsAt(x, y) or math.abs(x - from) > math.abs(dx) + 1e-9 or y > 70 or y < -81
          or x < 0 or x > 272 or body:isOnFloor() and hits == 0 then
          error(("seed %d, walk %d: by %g from %g to %g, %g"):format(seed, i, dx, from, x, y))
        end
      end
    end
  end)

  it("walks out of a solid that it starts in, and is not thrown out", function()
    local body = place(worldOf { FLOOR }, BOX, 0, 103, { stepHeight = 6 })
    assert.same({ 6, 103 }, walk(body, 2, 3, 1))
    assert.same({ 6, 99 }, walk(body, 2, 0, -2))
  end)

  it("raises on bad input, and changes nothing", function()
    local body = place(worldOf { FLOOR }, BOX, 0, 100)
    check.raises(function() body:walk(0 / 0, 0) end, "walk", "dx")
    check.raises(function() body:walk(1) end, "walk", "dy")
    body:setPosition(9e7, 0)
    check.raises(function() body:walk(9e7, 0) end, "walk")
    body:remove()
    check.raises(function() body:walk(1, 0) end, "walk", "removed")
    assert.same({ 9e7, 0 }, { body:getPosition() })
  end)

  it("makes no garbage", function()
    local body = place(clutter(random.new(1)), BOX, 100, -55, { stepHeight = 4 })
    assert.equal(0, check.garbage(function()
      body:setPosition(100, -55)
      for i = 1, 100 do body:walk(i < 40 and 3 or -3, 4) end
    end))
  end)
end)
