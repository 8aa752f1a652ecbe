local sc = require "sdlcollide"
local check = require "spec.support.check"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"

local near, raises = check.near, check.raises
local fullMap, squares = moves.fullMap, moves.squares
local normal, support = moves.normal, moves.support
local RESPONSES = { "slide", "stop", "bounce", "cross" }

local world, add, box
before_each(function() world, add, box = moves.newWorld() end)

describe("body:move", function()
  it("goes all the way when nothing is there", function()
    for _, response in ipairs(RESPONSES) do
      local body = box(1, 2, 8, 8)
      assert.same({ 4, -2, 0 }, { body:move(3, -4, response) })
      assert.same({ 4, -2 }, { body:getPosition() })
      assert.same({ 4, -2, 0 }, { body:move(0, 0, response) })
      body:remove()
    end
  end)

  for response, expected in pairs({
    slide = { 12, 20, 1 }, stop = { 12, 6, 1 }, bounce = { -16, 20, 1 }, cross = { 40, 20, 1 },
  }) do
    it("answers a wall with " .. response, function()
      local wall, body = box(20, -100, 1, 200), box(0, 0, 8, 8)
      near(expected, { body:move(40, 20, response) })
      near({ wall, -1, 0, 20, 10 }, { body:getHit(1) })
    end)
  end

  it("slides over the seam of two bodies at sizes that binary cannot hold", function()
    box(0, 3, 1, 1)
    box(1, 3, 1, 1)
    local body = box(0.65, 2.7, 0.3, 0.3)
    local x, y, count = body:move(0.1, 0.1)
    near({ 0.75, 2.7, 1 }, { x, y, count })
    near({ 0, -1 }, normal(body, 1))
    assert.equal("floor", support(body))
  end)

  it("finds no floor in the seam of a wall", function()
    box(16, 0, 16, 16)
    box(16, 16, 16, 16)
    local body = box(0, 0, 16, 16)
    local x, y, count = body:move(2, 2)
    assert.same({ 0, 2 }, { x, y })
    for i = 1, count do near({ -1, 0 }, normal(body, i)) end
    assert.equal("wall", support(body))
  end)

  it("lands when corner meets corner", function()
    box(20, 20, 16, 16)
    assert.same({ 8, 4, 1 }, { box(0, 0, 16, 16):move(8, 8) })
  end)

  it("bounces to and fro in a narrow gap", function()
    box(-5, -50, 5, 100)
    box(10, -50, 5, 100)
    local body = box(1, 0, 8, 8)
    near(2, (body:move(9, 0, "bounce")))
    near(1, (body:move(-4001, 0, "bounce")), 1e-6)
  end)

  it("bounces straight back out of a corner", function()
    box(20, -50, 5, 100)
    box(-50, 20, 100, 5)
    near({ -5, -5, 2 }, { add(sc.circle(0, 0, 10)):move(25, 25, "bounce") })
  end)

  it("glances off a pixel slope by its smoothed normal", function()
    local hill = sc.mask(100, 100)
    hill:fill(sc.polygon({ 0, 100, 100, 0, 100, 100 }))
    add(hill)
    local x, y = add(sc.circle(0, 0, 3), { x = 50, y = 20 }):move(0, 55, "bounce")
    near({ 20, 45 }, { x, y }, 4)
  end)

  it("comes to rest in a wedge", function()
    add(sc.chain({ -50, 0, 0, 100, 50, 0 }))
    local body = add(sc.circle(0, 0, 5), { x = 20 })
    for _ = 1, 3 do
      local x, y = body:move(0, 500)
      near({ 0, 100 - 5 * math.sqrt(5) }, { x, y })
    end
  end)

  it("passes through a gap of exactly its size", function()
    box(10, -10, 33.3, 10.3)
    box(10, 0.6, 33.3, 10)
    near({ 100, 0.3, 0 }, { box(0, 0.3, 0.3, 0.3):move(100, 0) })
  end)

  it("keeps a pointed body on a wall that it meets at a seam", function()
    box(0, -16, 16, 16)
    box(0, 0, 16, 160)
    local body = add(sc.polygon({ -4, 0, -2, -4, 2, -4, 4, 0, 2, 4, -2, 4 }), { x = -4 })
    local x, y = body:move(1, 30)
    near({ -4, 30 }, { x, y })
  end)

  it("is not turned aside by the corners of the tiles under a slope", function()
    local map = sc.tileMap(12, 12, 16, 16)
    map:define(2, sc.polygon({ 0, 16, 16, 0, 16, 16 }))
    for col = 1, 12 do map:set(col, 13 - col, 2) end
    for col = 2, 12 do map:set(col, 14 - col, 1) end
    add(map)
    local x, y = box(160, 0, 16, 16):move(-150 + 1e-6, 150 + 1e-6)
    near({ 10, 150 }, { x, y }, 2e-6)
  end)

  it("slides over joints that rounding has bent, far from the origin", function()
    local x0, y0 = 990000.1, -654321.7
    for i = 0, 23 do
      add(sc.segment(x0 + i * 33.3, y0 + i * 11.1, x0 + (i + 1) * 33.3, y0 + (i + 1) * 11.1))
    end
    for i = 2, 20 do
      local body = box(x0 + i * 33.3, y0 + i * 11.1 - 8, 8, 8)
      local x, y = body:move(-30 - 1, -10 + 3)
      near({ x0 + i * 33.3 - 30, y0 + i * 11.1 - 18 }, { x, y }, 1e-6)
      body:remove()
    end
  end)

  it("is blocked only by its blockedBy layers, at its z, and not by its own entity", function()
    local entity = {}
    local body = world:add(entity, sc.rect(0, 0, 8, 8), { blockedBy = { "default" } })
    world:add(entity, sc.rect(10, 0, 8, 8))
    box(20, 0, 8, 8, { layer = "water" })
    box(30, 0, 8, 8, { z = 1 })
    box(40, 0, 8, 8, { active = false })
    box(50, 0, 8, 8, { sensor = true })
    add(sc.rect(60, 0, 0, 8))
    box(70, 0, 8, 8)
    assert.same({ 62, 0, 1 }, { body:move(100, 0) })
  end)

  it("does not block a sensor, an inactive body or an empty one", function()
    box(20, -50, 8, 100)
    for _, body in ipairs({
      box(0, 0, 8, 8, { sensor = true }), box(0, 0, 8, 8, { active = false }), box(0, 20, 0, 8),
    }) do
      local x, _, count = body:move(100, 0)
      assert.same({ 100, 0 }, { x, count })
    end
  end)

  for kind, square in pairs(squares) do
    it("does not tunnel through a " .. kind .. " at any speed", function()
      add(square())
      for _, mover in pairs(squares) do
        local body = add(mover(), { x = -1e6, y = 0.5 })
        local x, y = body:move(2e6, 0)
        near({ -32, 0.5 }, { x, y })
        body:remove()
      end
    end)

    it("never adds tiny moves up to an overlap with a " .. kind, function()
      local solid = add(square())
      for _, shape in ipairs({ sc.rect(-2, -2, 4, 4), sc.circle(0, 0, 2), masks.full(2, 2) }) do
        for _, dx in ipairs({ 0, 0.05 }) do
          local body = add(shape, { x = 3, y = -2 })
          for _ = 1, 300 do body:move(dx, 3e-8) end
          assert.is_false(body:collidesWith(solid))
          near({ 3 + 300 * dx, -2 }, { body:getPosition() }, sc.EPSILON)
          body:remove()
        end
      end
    end)
  end

  it("raises past the limit, when removed and for bad arguments, and changes nothing", function()
    local floor, body = box(0, 10, 50, 5), box(0, 0, 8, 8)
    body:move(5, 5)
    raises(function() body:move(1e8, 0) end, "move", "limit")
    raises(function() body:move(0 / 0, 0) end, "move", "dx")
    raises(function() body:move(0, math.huge) end, "move", "dy")
    raises(function() body:move(1) end, "move", "dy")
    raises(function() body:move(1, 1, "stick") end, "move", "response", "stick")
    body:remove()
    raises(function() body:move(1, 1) end, "move", "removed")
    raises(function() body:fitsAt(1, 1) end, "fitsAt", "removed")
    raises(function() body:unstick() end, "unstick", "removed")
    assert.same({ 5, 2 }, { body:getPosition() })
    assert.equal(floor, (body:getHit(1)))
    assert.equal("floor", support(body))
  end)

  it("raises when a bounce would carry it past the limit", function()
    box(1e8 - 50, 0, 8, 8)
    local body = box(1e8 - 20, 0, 8, 8)
    raises(function() body:move(-500, 0, "bounce") end, "move", "limit")
    assert.same({ 1e8 - 20, 0 }, { body:getPosition() })
    assert.equal(0, world:testCollisions())
  end)

  it("makes no garbage", function()
    add(fullMap(8, 1, 8), { y = 20 })
    add(masks.full(8, 40), { x = 40 })
    box(10, 0, 2, 20, { sensor = true })
    local body, trial = add(sc.circle(0, 0, 4)), sc.rect(0, 0, 4, 9)
    body:setTransform(0, 0, 1)
    assert.equal(0, check.garbage(function()
      for _, response in ipairs(RESPONSES) do
        body:setPosition(0, 0)
        body:move(50, 40, response)
        body:getHit(1)
        body:isOnFloor()
        body:fitsAt(0, 20, trial)
        body:setPosition(20, 22)
        body:unstick()
      end
      world:testCollisions()
    end))
  end)
end)

describe("a moving segment", function()
  for kind, square in pairs(squares) do
    it("does not enter the seams of a " .. kind .. ", and slides along its outside", function()
      add(square())
      local body = add(sc.segment(0, 0, 0, 5), { x = 16, y = -20 })
      local x, y = body:move(0, 100)
      near({ 16, -5 }, { x, y })
      near({ 0, -1 }, normal(body, 1))
      body:setPosition(0, -20)
      near({ 0, 80, 0 }, { body:move(0, 100) })
    end)
  end

  it("does not enter the seam between two bodies", function()
    local older = box(0, 0, 16, 16)
    box(16, 0, 16, 16)
    for response, expected in pairs({ slide = -5, stop = -5, bounce = -90, cross = 80 }) do
      local body = add(sc.segment(0, 0, 0, 5), { x = 16, y = -20 })
      near({ 16, expected, 1 }, { body:move(0, 100, response) })
      near({ older, 0, -1, 16, 0 }, { body:getHit(1) })
      body:remove()
    end
  end)

  it("can leave a seam between bodies that it starts in", function()
    box(0, 0, 16, 16)
    box(16, 0, 16, 16)
    near({ 16, -19, 0 }, { add(sc.segment(0, 0, 0, 5), { x = 16, y = 1 }):move(0, -20) })
  end)

  it("stays in a room of segments, along a wall or through a corner", function()
    add(sc.chain({ 0, 0, 40, 0, 40, 40, 0, 40, 0, 0 }))
    for _, tip in ipairs({ { 5, 0 }, { 0, 5 }, { 3, 3 }, { 1, 4 }, { 0.275, 5 } }) do
      local body = add(sc.segment(-tip[1], -tip[2], 0, 0), { x = 20, y = 25 })
      for _, path in ipairs({ { 300, 400 }, tip, { 1e-6, 1e-6 }, { 3e-7, 3e-7 }, { 9, 9 } }) do
        body:move(path[1], path[2])
        near({ 40, 40 }, { body:getPosition() }, 2e-6)
      end
      body:remove()
    end
  end)

  it("does not slip between a thin wall and a slope that starts at it", function()
    add(sc.segment(0, 0, 0, 100))
    for _, drop in ipairs({ 5, 10, 40 }) do
      local slope = add(sc.polygon({ 0, 50, 10, 50 + drop, 0, 50 + drop }))
      local body = add(sc.segment(0, -5, 0, 0), { x = 1, y = 10 })
      body:move(-5, 0)
      local x, y = body:move(0, 80, "stop")
      near({ 0, 50 }, { x, y }, 1e-4)
      body:remove()
      slope:remove()
    end
  end)

  it("does not creep through a parallel segment", function()
    add(sc.segment(-50, 0, 50, 0))
    local body = add(sc.segment(0, 0, 5, 0), { y = -2e-6 })
    for _ = 1, 100 do body:move(0, 9.7e-7) end
    assert.is_true(select(2, body:move(0, 5)) < 0)
  end)

  it("is not inside a wedge whose bottom it reaches", function()
    local map = sc.tileMap({ { 1, 2 }, { 1, 1 } }, 6, 6)
    map:define(2, sc.polygon({ 0, 6, 6, 0, 6, 6 }))
    local ground, body = add(map), add(sc.segment(0, -3, 0, 0), { x = 9, y = -1 })
    local x, y = body:move(0, 50)
    near({ 6, 6 }, { x, y })
    assert.is_false(body:collidesWith(ground))
  end)
end)

describe("a body that starts inside", function()
  for kind, square in pairs(squares) do
    it("a " .. kind .. " moves out or along, and neither jumps nor sinks", function()
      add(square())
      for _, case in ipairs({
        { 0, 0, 10, 4 }, { -1, 0, 9, 4 }, { 0, -1, 10, 3 }, { 0, 5, 10, 4 }, { 3, 5, 13, 4 },
        { 0, -50, 10, -46 }, { 100, 0, 110, 4 },
      }) do
        local body = box(10, 4, 8, 8)
        local x, y = body:move(case[1], case[2])
        near({ case[3], case[4] }, { x, y })
        body:remove()
      end
      local x, y = box(10, 10, 8, 8):move(-1, 0)
      near({ 9, 10 }, { x, y })
    end)

    it("a " .. kind .. " is still stopped by other solids", function()
      local solid, wall = add(square()), box(25, -50, 1, 100)
      local body = box(10, 4, 8, 8)
      near({ 17, 4, 2 }, { body:move(100, 1) })
      assert.equal(solid, (body:getHit(1)))
      assert.equal(wall, (body:getHit(2)))
    end)
  end

  it("a round or slanted solid slides along the contact's face", function()
    for _, shape in ipairs({
      sc.circle(0, 0, 20), sc.ellipse(0, 0, 30, 20), sc.capsule(-9, -9, 9, 9, 15),
      sc.segment(0, -30, 20, 10), sc.chain({ 0, -30, 20, 10, 40, 10 }),
      sc.polygon({ -20, -30, 30, 0, 0, 0, 0, 30 }),
    }) do
      local solid, body = add(shape), add(sc.circle(0, 0, 3), { x = 9, y = -11 })
      local nx, ny = body:contact(solid)
      local x, y = body:move(-5 * nx - ny, -5 * ny + nx)
      near({ 9 - ny, -11 + nx }, { x, y }, 1e-6)
      world:clear()
    end
  end)

  it("the floor of a tile map or mask is still stopped by its walls", function()
    local map = sc.tileMap({ { 0, 0, 0, 1 }, { 0, 0, 0, 1 }, { 1, 1, 1, 1 } }, 16, 16)
    local mask = sc.mask(64, 48)
    mask:fill(map)
    for _, shape in ipairs({ map, mask }) do
      add(shape)
      for _, dy in ipairs({ 0, 3, -0.5 }) do
        local body = box(4, 26, 8, 8)
        near(40, (body:move(500, dy)))
        near(40, (body:move(500, dy)))
        body:remove()
      end
      world:clear()
    end
  end)
end)

describe("a one-way", function()
  -- Each lays the ledge (20, 10, 32, 8).
  local ledges = {
    body = function() return box(20, 10, 32, 8, { oneWay = true }) end,
    mask = function() return add(masks.full(32, 8), { x = 20, y = 10, oneWay = true }) end,
    ["tile map"] = function() return add(fullMap(4, 1, 8), { x = 20, y = 10, oneWay = true }) end,
    ["row of tiles"] = function()
      local map = fullMap(4, 1, 8)
      map:define(1, sc.rect(0, 0, 8, 8), { oneWay = true })
      return add(map, { x = 20, y = 10 })
    end,
  }

  for kind, ledge in pairs(ledges) do
    it(kind .. " stops only what comes down on its top", function()
      ledge()
      for _, case in ipairs({
        { 24, 0, 0, 20, 24, 2 }, { 0, 6, 10, 1, 10, 7 }, { 24, 30, 0, -50, 24, -20 },
        { 24, 3, 0, 20, 24, 23 }, { 0, 6, 70, 1, 70, 7 }, { 10, 2, 30, 5, 40, 2 },
        { 70, 9, -70, 2, 0, 11 }, { 4, 6, 20, 20, 24, 26 },
      }) do
        local body = box(case[1], case[2], 16, 8)
        local x, y = body:move(case[3], case[4])
        near({ case[5], case[6] }, { x, y })
        assert.equal(y == 2 and "floor" or "", support(body))
        body:remove()
      end
    end)

    it(kind .. " carries a round body along without a bump", function()
      ledge()
      local body = add(sc.circle(0, 0, 3), { x = 21, y = 0 })
      for _ = 1, 30 do body:move(1, 9) end
      near({ 51, 7 }, { body:getPosition() })
    end)

    it(kind .. " is ignored by dropThrough, fitsAt and unstick, but seen by hooks", function()
      ledge()
      local body = box(24, 2, 16, 8, { dropThrough = true })
      body:move(0, 0)
      assert.equal("", support(body))
      assert.same({ 24, 6, 0 }, { body:move(0, 4) })
      body:setDropThrough(false)
      assert.is_true(body:fitsAt(24, 6))
      assert.is_true(body:unstick())
      assert.same({ 24, 6 }, { body:getPosition() })
      assert.equal(1, world:testCollisions())
    end)

    it(kind .. " bounces what falls on it, and is listed when crossed downward", function()
      ledge()
      local body = box(30, 0, 4, 8)
      near({ 30, -6, 1 }, { body:move(0, 10, "bounce") })
      near({ 30, 44, 1 }, { body:move(0, 50, "cross") })
      near({ 30, -6, 0 }, { body:move(0, -50, "cross") })
    end)
  end

  it("tile catches a body that is still in the one above it", function()
    local map = sc.tileMap({ { 1 }, { 1 } }, 16, 16)
    map:define(1, sc.rect(0, 0, 16, 4), { oneWay = true })
    add(map)
    near({ 2, 8, 1 }, { box(2, 1, 8, 8):move(0, 50) })
  end)

  it("slope is passed from below and landed on from above", function()
    add(sc.segment(0, 100, 100, 0), { oneWay = true })
    local body = add(sc.circle(0, 0, 5), { x = 50, y = 90 })
    near({ 50, 0, 0 }, { body:move(0, -90) })
    near({ 50, 50 - 5 * math.sqrt(2), 1 }, { body:move(0, 90, "stop") })
  end)
end)

describe("body:fitsAt", function()
  it("tries a place or another shape, and changes nothing", function()
    box(0, -10, 50, 10)
    box(0, 30, 50, 10)
    local body = box(0, 10, 10, 20)
    assert.is_true(body:fitsAt(0, 10))
    assert.is_false(body:fitsAt(0, 10.001))
    assert.is_false(body:fitsAt(0, 10, sc.rect(0, -20, 10, 40)))
    assert.is_true(body:fitsAt(0, 10, sc.rect(0, -10, 10, 30)))
    assert.same({ 0, 10, 10, 20 }, { body:getBounds() })
  end)

  it("gives the other shape the body's transform", function()
    box(15, -50, 5, 100)
    local body = box(0, 0, 4, 4)
    body:setTransform(0, 0, 0, 2)
    assert.is_true(body:fitsAt(0, 0, sc.rect(0, 0, 7, 7)))
    assert.is_false(body:fitsAt(0, 0, masks.full(8, 8)))
  end)

  it("sees only what blocks the body", function()
    box(0, 0, 8, 8, { sensor = true })
    box(0, 0, 8, 8, { z = 3 })
    box(0, 0, 8, 8, { layer = "water" })
    assert.is_true(box(0, 0, 8, 8, { blockedBy = { "default" } }):fitsAt(1, 1))
  end)

  it("is false for a segment in the seam between two bodies", function()
    box(0, 0, 16, 16)
    box(16, 0, 16, 16)
    local body = add(sc.segment(0, 0, 0, 5), { x = 16, y = 1 })
    assert.is_false(body:fitsAt(16, 1))
    assert.is_true(body:fitsAt(0, 1))
    assert.is_true(body:fitsAt(16, -5))
    assert.is_true(body:unstick())
    near({ 16, -5 }, { body:getPosition() }, 1e-4)
  end)
end)

describe("body:unstick", function()
  for kind, square in pairs(squares) do
    it("takes the shortest way out of a " .. kind .. ", unless that is too far", function()
      add(square())
      local body = box(21, 12, 8, 8)
      assert.is_false(body:unstick(10.9))
      assert.same({ 21, 12 }, { body:getPosition() })
      assert.is_true(body:unstick(11))
      near({ 32, 12 }, { body:getPosition() })
      assert.is_true(body:unstick(0))
    end)
  end

  it("leaves a corner past both its walls, of bodies or of tiles", function()
    local map = sc.tileMap({ { 1, 0, 0 }, { 1, 0, 0 }, { 1, 1, 1 } }, 50, 50)
    for _, shapes in ipairs({ { sc.rect(0, 0, 50, 150), sc.rect(0, 100, 150, 50) }, { map } }) do
      for _, shape in ipairs(shapes) do add(shape) end
      local body = box(49, 95, 8, 8)
      assert.is_true(body:unstick())
      near({ 50, 92 }, { body:getPosition() })
      world:clear()
    end
  end)

  it("does not push it from one solid into the next", function()
    box(0, 0, 16, 100)
    box(20, 0, 16, 100)
    local body = box(13, 5, 8, 8)
    assert.is_true(body:unstick())
    near({ 13, -8 }, { body:getPosition() })
  end)

  it("raises for a negative distance", function()
    raises(function() box(0, 0, 1, 1):unstick(-1) end, "unstick", "maxDistance")
  end)
end)
