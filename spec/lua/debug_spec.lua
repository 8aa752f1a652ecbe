local sc = require "sdlcollide"
local debugDraw = require "sdlcollide.debug"
local check = require "spec.support.check"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local GREEN, BLUE, YELLOW, VIOLET = "80 255 120", "110 170 255", "255 220 70", "220 130 255"
local RED, ORANGE = "255 70 70", "255 160 50"
local PINK, WHITE, CYAN = "255 190 240", "255 255 255", "70 230 240"

-- A painter that lists its lines as { x1, y1, x2, y2, color = "r g b" }.
local Recorder = {}
Recorder.__index = Recorder
function Recorder.getSize() return 400, 300 end
function Recorder:setColor(r, g, b) self.color = ("%d %d %d"):format(r, g, b) end
function Recorder:line(...) self[#self + 1] = { color = self.color, ... } end

local function drawn(world, options)
  local lines = setmetatable({}, Recorder)
  debugDraw.draw(world, lines, options)
  return lines
end

local function outlineOf(shape, x, y, options)
  local lines = setmetatable({}, Recorder)
  debugDraw.drawShape(shape, x, y, lines, options)
  return lines
end

local function only(color, lines)
  local kept = {}
  for _, line in ipairs(lines) do
    if line.color == color then kept[#kept + 1] = line end
  end
  return kept
end

local function lengthOf(lines)
  local sum = 0
  for _, l in ipairs(lines) do sum = sum + math.sqrt((l[3] - l[1]) ^ 2 + (l[4] - l[2]) ^ 2) end
  return sum
end

local function distance(lines, x, y)
  local nearest = math.huge
  for _, l in ipairs(lines) do
    local dx, dy, px, py = l[3] - l[1], l[4] - l[2], x - l[1], y - l[2]
    local t = math.max(0, math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)))
    nearest = math.min(nearest, math.sqrt((px - t * dx) ^ 2 + (py - t * dy) ^ 2))
  end
  return nearest
end

-- A point of the edge between a point that `holds` accepts and one that it does not.
local function edgeBetween(holds, inX, inY, outX, outY)
  for _ = 1, 24 do
    local x, y = (inX + outX) / 2, (inY + outY) / 2
    if holds(x, y) then inX, inY = x, y else outX, outY = x, y end
  end
  return inX, inY
end

local function hasSegments(figure)
  for _, piece in ipairs(figure) do
    if #piece == 4 and piece.radius == 0 and not piece.axes then return true end
  end
  return false
end

describe("an outline", function()
  local SCALE, STRAY = 8, 0.05
  local reach = sc.circle(0, 0, STRAY / SCALE)

  for _, kind in ipairs { "rect", "circle", "ellipse", "capsule", "polygon", "group", "mask",
    "tileMap" } do
    it("is all of the edge of any " .. kind .. ", and nothing else", function()
      local rng, inside = random.new(#kind), 0
      for case = 1, 30 * shapes.effort do
        local shape, figure
        repeat
          shape, figure = shapes.random(rng, kind, shapes.styles[case % 3 + 1])
        until not hasSegments(figure)
        local left, top, w, h = shape:getBounds()
        local lines = outlineOf(shape, 0, 0,
          { x = left - 1, y = top - 1, scale = SCALE, width = 2000, height = 2000 })
        local function holds(x, y)
          return shape:containsPoint(left - 1 + x / SCALE, top - 1 + y / SCALE)
        end
        local outX, outY = 0, 0
        for _ = 1, 25 do
          local x, y = rng:real(0, w + 2) * SCALE, rng:real(0, h + 2) * SCALE
          if holds(x, y) then
            assert(distance(lines, edgeBetween(holds, x, y, outX, outY)) <= STRAY, figure.source)
            inside = inside + 1
          else
            outX, outY = x, y
          end
        end
        for _, l in ipairs(lines) do
          local x, y, out = (l[1] + l[3]) / 2, (l[2] + l[4]) / 2, 1e-4 / lengthOf { l }
          assert(shape:touches(0, 0, reach, left - 1 + x / SCALE, top - 1 + y / SCALE)
            and not holds(x + (l[4] - l[2]) * out, y - (l[3] - l[1]) * out), figure.source)
        end
      end
      assert.is_true(inside > 50)
    end)
  end

  it("has each segment once", function()
    check.near({ { 11, 22, 13, 24 } }, outlineOf(sc.segment(1, 2, 3, 4), 10, 20))
    check.near(90, lengthOf(outlineOf(sc.chain { 0, 0, 30, 40, 30, 80 }, 5, 5)))
  end)

  it("is the same for a rect however it is cut up", function()
    local mask, brick = sc.mask(140, 20), sc.mask(20, 10)
    mask:invert()
    brick:invert()
    local map = sc.tileMap({ { 1, 2, 3, 1, 2, 2, 3 }, { 3, 2, 1, 1, 3, 2, 1 } }, 20, 10)
    map:define(2, brick)
    local upper, lower = sc.polygon { 0, 0, 20, 0, 0, 10 }, sc.polygon { 20, 0, 20, 10, 0, 10 }
    map:define(3, sc.group { upper, lower })
    local halves = sc.group { sc.rect(0, 0, 90, 20), sc.rect(90, 0, 50, 20) }
    for _, shape in ipairs { mask, map, halves } do
      check.near(320, lengthOf(outlineOf(shape, 7.25, 9.5)), 1e-3)
    end
    assert.equal(4, #outlineOf(mask, 7.25, 9.5))
  end)

  it("keeps a curve that a group holds twice", function()
    local ball = sc.circle(50, 50, 20)
    assert.is_true(distance(outlineOf(sc.group { ball, ball }, 0, 0), 62, 66) < 0.06)
  end)

  it("is nothing for an empty shape", function()
    for _, shape in ipairs { sc.rect(5, 5, 0, 9), sc.circle(5, 5, 0), sc.mask(9, 9), sc.mask(0, 0),
      sc.group {}, sc.tileMap(3, 3, 8, 8), sc.tileMap({ { 1 } }, 0, 8) } do
      assert.equal(0, #outlineOf(shape, 1, 1))
    end
  end)

  it("is only what is in view of a huge shape", function()
    local mask, map = sc.mask(8192, 2048), sc.tileMap(100000, 2, 10, 1000)
    mask:fill(sc.rect(0, 1000, 8192, 1048))
    for col = 1, 100000 do map:set(col, 2, 1) end
    for _, shape in ipairs { mask, map, sc.circle(4200, 5e7 + 1000, 5e7) } do
      local lines = outlineOf(shape, 0, 0, { x = 4000, y = 900 })
      check.near(400, lengthOf(lines), 1e-3)
      assert.is_true(#lines <= 41)
      for _, l in ipairs(lines) do check.near({ 100, 100 }, { l[2], l[4] }, 0.06) end
    end
  end)
end)

describe("debug.draw", function()
  local world, square
  before_each(function() world, square = sc.newWorld(), sc.rect(0, 0, 10, 10) end)

  it("draws a body as it is placed, transformed and edited", function()
    local mask = sc.mask { "###", "#.." }
    world:add({}, mask):setTransform(100, 50, 0.7, -9, 6, 1, 1)
    for _ = 1, 2 do
      assert.same(outlineOf(mask:transformed(0.7, -9, 6, 1, 1), 100, 50), drawn(world))
      mask:set(2, 1, true)
    end
  end)

  it("shifts and scales by the view, and reaches the ends of the world", function()
    local far = sc.limits.coordinate
    for _, at in ipairs { 1000, -far + 5, far - 10 } do
      world:clear()
      world:add({}, sc.segment(0, 0, 10, 0), { x = at, y = at })
      check.near({ { 15, 6, 45, 6 } }, drawn(world, { x = at - 5, y = at - 2, scale = 3 }))
    end
  end)

  it("colours bodies by what they are, and leaves out inactive and filtered ones", function()
    local map = sc.tileMap({ { 1, 2 } }, 5, 5)
    map:define(2, sc.rect(0, 0, 5, 1), { oneWay = true })
    world:add({}, square, { x = 10, y = 10, layer = "hero" })
    world:add({}, map, { x = 30, y = 10, static = true })
    world:add({}, square, { x = 50, y = 10, sensor = true })
    world:add({}, square, { x = 70, y = 10, oneWay = true })
    world:add({}, square, { x = 90, y = 10, active = false })
    for color, length in pairs { [GREEN] = 40, [BLUE] = 20, [YELLOW] = 40, [VIOLET] = 52 } do
      check.near(length, lengthOf(only(color, drawn(world))))
    end
    check.near(40, lengthOf(drawn(world, { filter = "hero" })))
    check.near(152, lengthOf(only("1 2 3", drawn(world, { color = { 1, 2, 3 } }))))
  end)

  -- The lower square is the older, and the two overlap by 2.
  local function arrowBetween(lowerOptions, upperOptions)
    world:clear()
    world:add({}, square, lowerOptions):setPosition(50, 58)
    world:add({}, square, upperOptions):setPosition(50, 50)
    local lines = only(RED, drawn(world))
    if #lines == 0 then return "none" end
    assert.equal(7, #lines)
    assert.is_true(lines[1][1] >= 50 and lines[1][1] <= 60 and math.abs(lines[1][2] - 59) <= 1)
    check.near(16, lengthOf { lines[1] })
    return lines[1][4] < lines[1][2] and "up" or "down"
  end

  it("draws one contact for each pair that the hooks would be told about", function()
    assert.equal("up", arrowBetween({}, {}))
    assert.equal(0, #only(RED, drawn(world, { contacts = false })))
    assert.equal("down", arrowBetween({}, { static = true }))
    assert.equal("down", arrowBetween({}, { against = {} }))
    assert.equal("up", arrowBetween({ against = {} }, { static = true }))
    assert.equal("none", arrowBetween({ against = {} }, { against = {} }))
    assert.equal("none", arrowBetween({ static = true }, { static = true }))
    assert.equal("none", arrowBetween({ z = 1 }, {}))
  end)

  it("draws the hits of the last move", function()
    world:add({}, sc.rect(0, 100, 200, 10))
    world:add({}, sc.circle(0, 0, 5), { x = 50, y = 50 }):move(0, 90)
    check.near({ 50, 100, 50, 84 }, only(ORANGE, drawn(world))[1])
  end)

  it("puts ticks on the one-way faces that block, toward their side", function()
    local ramp = sc.polygon { 0, 12, 12, 0, 12, 12 }
    local pixels = sc.mask(12, 12)
    pixels:fill(sc.rect(0, 0, 12, 12))
    local function ticks(shape, side, options)
      world:clear()
      world:add({}, shape, { x = 50, y = 50, oneWay = side })
      local lines = only(PINK, drawn(world, options))
      table.sort(lines, function(a, b) return a[1] + 99 * a[2] < b[1] + 99 * b[2] end)
      return lines
    end
    local up, right = { { 53, 50, 53, 46 }, { 59, 50, 59, 46 } },
      { { 62, 53, 66, 53 }, { 62, 59, 66, 59 } }
    for _, shape in ipairs { sc.rect(0, 0, 12, 12), pixels, sc.tileMap({ { 1, 1 } }, 6, 12) } do
      check.near(up, ticks(shape, true))
      check.near(right, ticks(shape, "right"))
      check.near({ { 53, 62, 53, 66 }, { 59, 62, 59, 66 } }, ticks(shape, "down"))
      check.near({ { 50, 53, 46, 53 }, { 50, 59, 46, 59 } }, ticks(shape, "left"))
      check.near({}, ticks(shape, false))
    end
    check.near(up, ticks(sc.segment(0, 0, 12, 0), true))
    check.near(up, ticks(sc.segment(12, 0, 0, 0), true))
    check.near({ { 59, 53, 59, 49 }, { 53, 59, 53, 55 } }, ticks(ramp, true))
    check.near(16, lengthOf(ticks(ramp, true, { scale = 2 })))
    local map = sc.tileMap({ { 1, 0, 2 } }, 12, 12)
    map:define(1, sc.rect(0, 0, 12, 12), { oneWay = "right" })
    check.near(right, ticks(map, false))
    assert.equal(4, #ticks(map, "up"))
  end)

  it("draws a rider's floor where it now is", function()
    local lift = world:add({}, sc.rect(0, 100, 200, 10))
    local rider = world:add({}, square, { x = 45, y = 50 })
    assert.same({}, only(WHITE, drawn(world)))
    rider:walk(0, 90)
    lift:shove(20, -30)
    check.near({ { 62, 70, 78, 70 }, { 62, 71, 78, 71 } }, only(WHITE, drawn(world)))
    assert.same({}, only(WHITE, drawn(world, { contacts = false })))
  end)

  it("joins a child to its parent, as far as the view goes", function()
    local parent, child = world:add({}, square, { x = 10, y = 10 }), world:add({}, square)
    child:attach(parent, 40, 30)
    check.near({ 50, 40, 15, 15 }, only(CYAN, drawn(world))[1])
    parent:setPosition(9e7, 35)
    child:attach(parent, 50 - 9e7, 5)
    check.near({ 50, 40, 400, 40 }, only(CYAN, drawn(world))[1], 1e-6)
    child:detach()
    assert.same({}, only(CYAN, drawn(world)))
  end)

  it("leaves swept hits, Begin and End to the hooks, and works inside one", function()
    local function story(draw)
      local told, shot = {}, {}
      for _, hook in ipairs { "Begin", "Handle", "End" } do
        shot[hook .. "Collision"] = function()
          draw(world)
          told[#told + 1] = hook
        end
      end
      world:clear()
      world:add({}, square, { x = 100, y = 10 })
      world:add(shot, square, { y = 10, vx = 200 })
      for _ = 1, 2 do
        world:advance(1)
        draw(world)
        world:testCollisions()
      end
      return table.concat(told, " ")
    end
    assert.equal("Begin Handle End", story(function() end))
    assert.equal("Begin Handle End", story(drawn))
  end)

  it("survives a painter that draws, clears the world or raises", function()
    world:add({}, square, { x = 10, y = 10 })
    local expected, meddler = drawn(world), setmetatable({}, Recorder)
    function meddler:line(...)
      outlineOf(sc.circle(0, 0, 30), 99, 99)
      world:clear()
      Recorder.line(self, ...)
    end
    debugDraw.draw(world, meddler)
    check.near(expected, meddler)
    world:add({}, square, { x = 10, y = 10 })
    function meddler.line() error("out of ink") end
    check.raises(function() debugDraw.draw(world, meddler) end, "out of ink")
    assert.same(expected, drawn(world))
  end)

  it("leaves no garbage, and keeps neither world nor target alive", function()
    local surface, options = sc.newSurface(64, 64), { x = 1, filter = "default" }
    world:add({}, sc.tileMap({ { 1, 1, 1 } }, 16, 16), { y = 30 })
    world:add({}, sc.circle(20, 26, 8))
    world:add({}, square, { x = 35, oneWay = true }):move(0, 30)
    world:add({}, square):attach(world:getBodies()[3], 5, -9)
    assert.equal(0, check.garbage(function() debugDraw.draw(world, surface, options) end))
    local weak = setmetatable({ world, surface }, { __mode = "v" })
    world, surface = nil, nil
    for _ = 1, 3 do collectgarbage() end
    assert.same({}, weak)
  end)

  it("draws on the shape's outermost pixels, in a surface and in a window", function()
    world:add({}, sc.rect(0, 0, 6, 4), { x = 102, y = 1 })
    world:add({}, sc.mask { "###", "###", "###" }, { x = 109, y = 3 })
    local surface = sc.newSurface(12, 6)
    local window = assert(require("sdlcollide.window").open(12, 6, { offscreen = true }))
    debugDraw.draw(world, surface, { x = 100 })
    debugDraw.draw(world, window, { x = 100 })
    for _, picture in ipairs { surface, window:toSurface() } do
      local rows = {}
      for y = 0, 5 do
        rows[y + 1] = ""
        for x = 0, 11 do
          rows[y + 1] = rows[y + 1] .. (select(2, picture:getPixel(x, y)) == 255 and "#" or ".")
        end
      end
      assert.same({
        "............",
        "..######....",
        "..#....#....",
        "..#....#.###",
        "..######.#.#",
        ".........###",
      }, rows)
    end
    window:close()
  end)

  it("calls love.graphics in its own way, and restores its colour", function()
    local color, lines = { 0.1, 0.2, 0.3, 0.4 }, {}
    local graphics = {
      newSpriteBatch = error,
      getCanvas = function() end,
      getDimensions = function() return 20, 20 end,
      getColor = function() return color[1], color[2], color[3], color[4] end,
      setColor = function(...) color = { ... } end,
      line = function(...) lines[#lines + 1] = { color = color, ... } end,
    }
    world:add({}, sc.segment(5, 5, 50, 5))
    debugDraw.draw(world, graphics)
    check.near({ { 5, 5, 20, 5 } }, lines)
    check.near({ 80 / 255, 1, 120 / 255, 1 }, lines[1].color)
    assert.same({ 0.1, 0.2, 0.3, 0.4 }, color)
  end)

  it("refuses bad arguments at the caller's line, and draws nothing", function()
    local lines = setmetatable({}, Recorder)
    world:add({}, square, { x = 5, y = 5 })
    local function refuses(message, call, a, b, c, d, e)
      check.raises(function() debugDraw[call](a, b, c, d, e) end, "debug_spec.lua",
        "to '" .. call .. "'", message)
    end
    refuses("#1 to 'draw' (world must be a world, got shape)", "draw", square, lines)
    for _, target in ipairs { {}, "screen", square, io.stdout } do
      refuses("#2 to 'draw' (target must be", "draw", world, target)
    end
    refuses("width and height are needed", "draw", world, { line = error, setColor = error })
    for message, options in pairs {
      ["#3 to 'draw' (options must be a table"] = false,
      ["unknown option 'zoom'"] = { zoom = 2 },
      ["got NaN"] = { x = 0 / 0 },
      ["y must be a number"] = { y = "1" },
      ["scale must be from"] = { scale = 0 },
      ["width must be from 0"] = { width = -1 },
      ["channel of color must be a number"] = { color = { 1, 2 } },
      ["channel of color must be whole"] = { color = { 0.5, 1, 1 } },
      ["filter must be"] = { filter = 3 },
      ["contacts must be a boolean"] = { contacts = 1 },
    } do
      refuses(message, "draw", world, lines, options)
    end
    refuses("shape must be a shape, got world", "drawShape", world, 0, 0, lines)
    refuses("#3 to 'drawShape' (y must be", "drawShape", square, 0, math.huge, lines)
    refuses("unknown option 'filter'", "drawShape", square, 0, 0, lines, { filter = "a" })
    assert.equal(0, #lines)
  end)
end)
