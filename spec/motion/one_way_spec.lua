-- A one-way face blocks a mover that heads into it and is not already through it.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local frames = require "spec.support.frames"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"

local R, HERO, BOX, gives = sc.rect, characters.HERO, characters.BOX, characters.gives
local TALL = R(-6, -24, 12, 24)
local SIDES = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }
local ORDER = { "up", "down", "left", "right" }

describe("a one-way side", function()
  local world, add
  before_each(function() world, add = moves.newWorld() end)

  it("of a mask holds the edge of a body that reaches into the mask above", function()
    for _, y in ipairs { 64, 80 } do add(masks.full(16, 16), { x = 160, y = y, oneWay = true }) end
    local body = add(R(-8, -16, 16, 16), { x = 183.6, y = 80, slideOnWalls = true })
    gives({ 181.9, 80 }, characters.stroll(body, 1, -1.7))
  end)

  it("keeps its corner beside a body that blocks from another side", function()
    add(R(0, 0, 40, 8), { oneWay = true })
    add(R(40, 0, 40, 8), { oneWay = "down" })
    gives({ 43, 8 - math.sqrt(55), 1 }, add(sc.circle(0, -8, 8), { x = 43, y = -10 }):walk(0, 30))
  end)

  it("makes a gate that dropThrough does not open", function()
    add(R(50, 0, 4, 100), { oneWay = "left" })
    gives({ 40, 20, 1 }, add(BOX, { y = 20 }):move(100, 0))
    gives({ 40, 40, 1 }, add(BOX, { y = 40, dropThrough = true }):move(100, 0))
    gives({ 0, 60, 0 }, add(BOX, { x = 100, y = 60 }):move(-100, 0))
  end)

  it("is read back by name", function()
    local gate = add(BOX)
    for _, case in ipairs { { "left", "left" }, { true, "up" }, { "down", "down" },
      { "right", "right" }, { "up", "up" }, { false, false } } do
      gate:setOneWay(case[1])
      gives({ case[2], case[2] ~= false }, gate:getOneWay(), gate:isOneWay())
      assert.equal(case[2], add(BOX, { oneWay = case[1] }):getOneWay())
    end
    assert.equal(0, check.garbage(function()
      gate:setOneWay("left")
      gate:getOneWay()
    end))
  end)

  it("refuses any other value, and changes nothing", function()
    local gate, map = add(BOX, { oneWay = "left", y = 50 }), sc.tileMap({ { 1 } }, 10, 10)
    for _, bad in ipairs { "top", "", "Left", 1, {} } do
      check.raises(function() gate:setOneWay(bad) end, "setOneWay")
      check.raises(function() add(BOX, { oneWay = bad }) end, "oneWay")
      check.raises(function() map:define(1, R(0, 0, 1, 1), { oneWay = bad }) end, "oneWay")
    end
    gives({ "left", 1, true }, gate:getOneWay(), world:count(), map:containsPoint(5, 5))
  end)

  it("is in the world's frame, however the body is turned", function()
    local gate = add(R(-20, -20, 40, 40), { oneWay = "left" })
    for _, frame in ipairs { frames.mirrored, frames.clockwise, frames.halfTurn } do
      gate:setTransform(0, 0, frame.angle, frame.sx, frame.sy)
      local body = add(BOX, { x = -60 })
      gives({ -30, 0, 1 }, body:move(120, 0))
      body:setPosition(60, 0)
      gives({ -60, 0, 0 }, body:move(-120, 0))
      body:remove()
    end
  end)

  -- Each adds the square (0, 0, 32, 32). A map has one cell, since inner tiles' faces count too.
  local squares = {}
  for _, name in ipairs { "rect", "polygon", "group", "mask", "tile map" } do
    local shape = name == "tile map" and moves.fullMap(1, 1, 32) or moves.squares[name]()
    squares[#squares + 1] = { name, function(side) add(shape, { oneWay = side }) end }
  end
  for _, name in ipairs { "rect", "mask" } do
    squares[#squares + 1] = { name .. " tile", function(side)
      local map = sc.tileMap({ { 1 } }, 32, 32)
      map:define(1, moves.squares[name](), { oneWay = side })
      add(map)
    end }
  end

  -- Calls test(side, the side come from, the way out of that side) in a new world each time.
  local function fromEverySide(addSquare, test)
    for _, side in ipairs(ORDER) do
      for _, from in ipairs(ORDER) do
        world, add = moves.newWorld()
        addSquare(side)
        test(side, from, SIDES[from][1], SIDES[from][2])
      end
    end
  end

  for _, square in ipairs(squares) do
    it("of a " .. square[1] .. " blocks every kind of mover from there alone", function()
      fromEverySide(square[2], function(side, from, nx, ny)
        for _, kind in ipairs(characters.kinds) do
          for _, method in ipairs { "move", "walk" } do
            local body = characters.add(world, kind, frames.plain, 16 + 50 * nx, 16 + 50 * ny)
            local _, _, w, h = body:getBounds()
            body[method](body, -100 * nx, -100 * ny)
            local out = side == from and 16 + (nx ~= 0 and w or h) / 2 or -50
            local x, y = characters.centre(body)
            assert(math.abs(16 + out * nx - x) + math.abs(16 + out * ny - y) < 1e-5,
              ("%s, %s of a %s from %s: at %g, %g"):format(side, method, kind, from, x, y))
            body:remove()
          end
        end
      end)
    end)

    it("of a " .. square[1] .. " bounces a ball from there alone", function()
      fromEverySide(square[2], function(side, from, nx, ny)
        local ball = add(sc.circle(0, 0, 4),
          { x = 16 + 50 * nx, y = 16 + 50 * ny, vx = -100 * nx, vy = -100 * ny, mass = 1 })
        world:step(1)
        local speed, out = side == from and 100 or -100, side == from and 90 or -50
        gives({ speed * nx, speed * ny }, ball:getVelocity())
        gives({ 16 + out * nx, 16 + out * ny }, ball:getPosition())
      end)
    end)

    it("of a " .. square[1] .. " yields to dropThrough only if it faces the mover's up", function()
      fromEverySide(square[2], function(side, up, upX, upY)
        local nx, ny = SIDES[side][1], SIDES[side][2]
        local body = add(sc.circle(0, 0, 4),
          { x = 16 + 50 * nx, y = 16 + 50 * ny, upX = upX, upY = upY, dropThrough = true })
        local out = side == up and -50 or 20
        body:move(-100 * nx, -100 * ny)
        gives({ 16 + out * nx, 16 + out * ny }, body:getPosition())
      end)
    end)
  end
end)

describe("a one-way face", function()
  local world, add
  before_each(function() world, add = moves.newWorld() end)
  local function oneWay(shape) return add(shape, { oneWay = true, static = true }) end

  it("blocks a rising mover when it is a floor", function()
    oneWay(sc.segment(0, 100, 200, 0))
    gives({ 90, 55, 1 }, add(R(-10, -10, 10, 10), { x = 40, y = 60 }):move(100, -10, "stop"))
  end)

  it("lets a rising mover through when it is steeper than maxSlope", function()
    oneWay(sc.polygon { 40, 0, 44, 0, 44, 100, 30, 100 })
    gives({ 100, 40, 0 }, add(BOX, { y = 50 }):move(100, -10))
  end)

  it("is no floor for a jump that ends level with it", function()
    oneWay(R(0, 100, 100, 4))
    local body = add(HERO, { x = 50, y = 110 })
    body:walk(0, -10)
    gives({ false, 50, 100 }, body:isOnFloor(), body:getPosition())
    body:walk(0, 1)
    gives({ true, 50, 100 }, body:isOnFloor(), body:getPosition())
  end)

  it("counts under another one-way tile", function()
    oneWay(sc.tileMap({ { 1 }, { 1 } }, 16, 16))
    gives({ 2, 8, 1 }, add(R(0, 0, 8, 8), { x = 2, y = 1 }):move(0, 50))
  end)

  it("holds a walker whose head brushes another ledge of the same body", function()
    oneWay(sc.group { R(0, 100, 200, 4), R(80, 84, 60, 4) })
    local body = add(TALL, { x = 20, y = 100 })
    for _ = 1, 80 do body:walk(2, 1) end
    gives({ 180, 100 }, body:getPosition())
  end)

  it("of a segment holds a mover of several pieces by its feet, and not by a seam", function()
    add(sc.segment(-50, 0, 50, 0), { oneWay = true })
    local stacked = sc.group { R(-5, -14, 10, 7), R(-3, -7, 6, 7) }
    for _, shape in ipairs { characters.shapes.mask, stacked } do
      local body = add(shape, { y = -0.5 })
      gives({ 0, 0, 1 }, body:move(0, 30))
      body:setPosition(0, 0.5)
      gives({ 0, 30.5, 0 }, body:move(0, 30))
      body:remove()
    end
  end)

  it("holds a walker wherever it stops on a pixel ramp", function()
    local ground = sc.mask(200, 120)
    ground:fill(sc.polygon { 0, 100, 40, 100, 80, 84, 200, 84, 200, 120, 0, 120 })
    oneWay(ground)
    for strides = 13, 32 do
      local body = add(TALL, { x = 10, y = 100 })
      for _ = 1, strides do body:walk(2, 0.25) end
      local x, y = body:getPosition()
      for _ = 1, 60 do body:walk(0, 1) end
      gives({ true, x, y }, body:isOnFloor(), body:getPosition())
      body:remove()
    end
  end)

  it("is not found in an upright wall of pixels by a round mover, at any height", function()
    local wall = sc.mask(10, 30)
    wall:invert()
    add(wall, { oneWay = true })
    local ball = add(sc.circle(0, 0, 5))
    for y = 14, 15, 1 / 64 do
      ball:setPosition(-8, y)
      gives({ 22, y + 1e-3, 0 }, ball:move(30, 1e-3))
    end
  end)

  it("holds a ball that rolls up a ramp", function()
    oneWay(sc.segment(0, 500, 2000, 0))
    local ball = add(sc.circle(0, 0, 8),
      { x = 100, y = 466, vx = 400, mass = 1, restitution = 0.5 })
    for frame = 1, 60 do
      local vx, vy = ball:getVelocity()
      ball:setVelocity(vx, vy + 15)
      world:step(1 / 60)
      local x, y = ball:getPosition()
      assert(y <= 500 - x / 4 - 8, "in the ramp at frame " .. frame)
    end
  end)

  it("catches a runner who jumps up a ramp, at any speed", function()
    oneWay(sc.segment(0, 1000, 1000, 0))
    for run = 100, 400, 10 do
      local body = add(R(-8, -24, 16, 24), { x = 50, y = 900 })
      body:walk(0, 100)
      local update = characters.loop(body)
      for frame = 1, 120 do update(run, frame == 10) end
      gives({ true, 50 + 2 * run, 942 - 2 * run }, body:isOnFloor(), body:getPosition())
      body:remove()
    end
  end)

  for _, kind in ipairs { "chain", "polygon" } do
    it("holds a ball in a sharp valley of a " .. kind, function()
      for _, width in ipairs { 60, 40, 25 } do
        local points = { -width, 40, 0, 100, width, 40 }
        if kind == "polygon" then points = { -width, 40, 0, 100, width, 40, 90, 120, -90, 120 } end
        world:clear()
        oneWay(sc[kind](points))
        local ball = add(sc.circle(0, 0, 8), { x = -width / 3 })
        for _ = 1, 100 do ball:move(0, 4) end
        gives({ 0, 100 - 8 * math.sqrt(width ^ 2 + 60 ^ 2) / width }, ball:getPosition())
      end
    end)
  end
end)
