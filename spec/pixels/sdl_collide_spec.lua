local sc = require("sdlcollide")
local check = require("spec.support.check")
local random = require("spec.support.random")

local floor, unpack = math.floor, table.unpack or unpack

local function full(w, h)
  return sc.newSurface(w, h, ("\255"):rep(4 * w * h))
end

describe("isTransparent", function()
  it("floors the position, and is true outside", function()
    local surface = full(2, 2)
    assert.is_false(surface:isTransparent(0, 0))
    assert.is_false(surface:isTransparent(1.99, 1.99))
    for _, at in ipairs({ { -0.01, 0 }, { 0, -1 }, { 2, 0 }, { 0, 2 }, { 1e8, -1e8 } }) do
      assert.is_true(surface:isTransparent(at[1], at[2]))
    end
  end)
end)

describe("collidePixel", function()
  local function randomSprite(rng)
    local w = rng:pick({ 1, 7, 31, 32, 33, 63, 64, 65, 127, 128, 129, 200 })
    local h = rng:pick({ 1, 15, 16, 17, 32, 33, 64, 65, 90 })
    local density, solid, bytes = rng:pick({ 0.005, 0.03, 0.1, 0.6 }), {}, {}
    for at = 1, w * h do
      solid[at] = rng:chance(density)
      bytes[at] = solid[at] and "rgb\128" or "rgb\127"
    end
    return { w = w, h = h, solid = solid, surface = sc.newSurface(w, h, table.concat(bytes)) }
  end

  local function oracle(a, ax, ay, b, bx, by, skip)
    ax, ay, bx, by = floor(ax), floor(ay), floor(bx), floor(by)
    for y = math.max(ay, by), math.min(ay + a.h, by + b.h) - 1, skip do
      for x = math.max(ax, bx), math.min(ax + a.w, bx + b.w) - 1, skip do
        if a.solid[(y - ay) * a.w + x - ax + 1] and b.solid[(y - by) * b.w + x - bx + 1] then
          return true
        end
      end
    end
    return false
  end

  it("agrees with a test of each pixel, across word edges, offsets and skips", function()
    local rng, sprites, answers = random.new(2), {}, { [true] = 0, [false] = 0 }
    for i = 1, 50 do sprites[i] = randomSprite(rng) end
    for case = 1, 8000 do
      local a, b = rng:pick(sprites), rng:pick(sprites)
      local ax, ay = rng:real(-300, 300), rng:real(-300, 300)
      local bx, by = ax + rng:real(-b.w - 1, a.w + 1), ay + rng:real(-b.h - 1, a.h + 1)
      local skip = rng:chance(0.5) and rng:pick({ 1, 2, 3, 4, 5, 7, 63, 64, 65 }) or nil
      local expected = oracle(a, ax, ay, b, bx, by, skip or 1)
      if a.surface:collidePixel(ax, ay, b.surface, bx, by, skip) ~= expected
        or b.surface:collidePixel(bx, by, a.surface, ax, ay, skip) ~= expected then
        error(("case %d should be %s"):format(case, tostring(expected)))
      end
      answers[expected] = answers[expected] + 1
    end
    assert.is_true(answers[true] > 1000 and answers[false] > 1000)
  end)

  it("needs a shared pixel, not a shared edge", function()
    for _, w in ipairs({ 63, 64, 65 }) do
      local surface = full(w, 3)
      assert.is_true(surface:collidePixel(0, 0, surface, w - 0.01, 2))
      assert.is_false(surface:collidePixel(0, 0, surface, w, 0))
      assert.is_false(surface:collidePixel(-0.01, 0, surface, w - 1, 0))
    end
  end)

  it("finds by default a thin overlap that a skip of 4 misses", function()
    local wire = sc.newSurface(8, 8)
    wire:fillRect(1, 0, 1, 8, 0, 0, 0)
    assert.is_true(wire:collidePixel(0, 0, full(8, 8), 0, 0))
    assert.is_false(wire:collidePixel(0, 0, full(8, 8), 0, 0, 4))
    assert.is_true(wire:collidePixel(0, 0, full(8, 8), 1, 0, 4))
  end)

  it("works at the limits", function()
    local surface = full(2, 2)
    assert.is_true(surface:collidePixel(1e8, -1e8, surface, 1e8 - 1, -1e8, 1e8))
    assert.is_false(surface:collidePixel(1e8, 1e8, surface, -1e8, -1e8))
    assert.is_false(surface:collidePixel(-1e8, -1e8, surface, 1e8, 1e8, 3))
  end)
end)

describe("collideBox", function()
  it("counts a touch, where rectsOverlap does not", function()
    local a, b = sc.newSurface(4, 3), sc.newSurface(2, 5)
    for x = -4, 6 do
      for y = -7, 5 do
        local touches = x >= -2 and x <= 4 and y >= -5 and y <= 3
        assert.equal(touches, sc.collideBox(0, 0, 4, 3, x, y, 2, 5))
        assert.equal(touches, a:collideBox(-9.1, 0.9, b, x - 9.9, y + 0.1))
        assert.equal(x > -2 and x < 4 and y > -5 and y < 3, sc.rectsOverlap(0, 0, 4, 3, x, y, 2, 5))
      end
    end
  end)

  it("keeps the fractions of plain numbers", function()
    assert.is_false(sc.collideBox(0, 0, 1, 1, 1.25, 0, 1, 1))
    assert.is_true(sc.collideBox(0.25, 0, 1, 1, 1.25, 0, 1, 1))
  end)
end)

describe("collideCircle", function()
  it("follows its formula, for numbers and for surfaces", function()
    local rng, hits = random.new(4), 0
    for _ = 1, 2000 do
      local aw, ah, bw, bh = rng:int(0, 9), rng:int(0, 9), rng:int(0, 9), rng:int(0, 9)
      local ax, ay, bx, by = rng:real(-6, 6), rng:real(-6, 6), rng:real(-6, 6), rng:real(-6, 6)
      local x1, y1 = floor(ax) + floor(aw / 2), floor(ay) + floor(ah / 2)
      local x2, y2 = floor(bx) + floor(bw / 2), floor(by) + floor(bh / 2)
      local r1, r2 = floor((aw + ah) / 4), floor((bw + bh) / 4)
      local offset = rng:chance(0.5) and rng:int(-5, 5) or nil
      local expected = (x2 - x1) ^ 2 + (y2 - y1) ^ 2 - (r1 + r2) ^ 2 <= (offset or 0) ^ 2
      local a, b = sc.newSurface(aw, ah), sc.newSurface(bw, bh)
      assert(a:collideCircle(ax, ay, b, bx, by, offset) == expected)
      assert(sc.collideCircle(x1, y1, r1, x2, y2, r2, offset) == expected)
      hits = hits + (expected and 1 or 0)
    end
    assert.is_true(hits > 300 and hits < 1700)
  end)

  it("keeps the fractions of plain numbers", function()
    assert.is_true(sc.collideCircle(0, 0, 1.25, 1.5, -2, 1.25))
    assert.is_false(sc.collideCircle(0, 0, 1.25, 1.5, -2.01, 1.25))
    assert.is_true(sc.collideCircle(0, 0, 1, 2.5, 0, 1, 1.5))
  end)

  it("neither overflows nor rounds whole numbers", function()
    assert.is_false(sc.collideCircle(0, 0, 10, 65536, 0, 10))
    assert.is_false(full(20, 20):collideCircle(0, 0, full(20, 20), 65536, 0))
    assert.is_true(sc.collideCircle(-1e8, 0, 1e8, 1e8, 0, 1e8))
    assert.is_false(sc.collideCircle(-1e8, 0, 1e8, 1e8, 1, 1e8))
  end)
end)

describe("rectsOverlap and circlesOverlap", function()
  it("find slight overlaps and crosses", function()
    assert.is_true(sc.rectsOverlap(0.1, 0, 10, 10, 10, 0, 10, 10))
    assert.is_true(sc.rectsOverlap(-9.9, -10, 10, 10, 0, -10, 10, 10))
    assert.is_true(sc.rectsOverlap(0, 4, 10, 2, 4, 0, 2, 10))
  end)

  it("need more depth than EPSILON", function()
    for depth, expected in pairs({ [0] = false, [0.9e-6] = false, [1.1e-6] = true }) do
      assert.equal(expected, sc.rectsOverlap(0, 0, 1, 1, 1 - depth, 0, 1, 1))
      assert.equal(expected, sc.circlesOverlap(0, 0, 2 + depth, 3, 4, 3))
    end
  end)

  it("let an empty shape meet nothing", function()
    assert.is_false(sc.rectsOverlap(0, 0, 9, 9, 4, 4, 0, 1))
    assert.is_false(sc.rectsOverlap(4, 4, 1, 0, 0, 0, 9, 9))
    assert.is_false(sc.circlesOverlap(0, 0, 9, 1, 1, 0))
    assert.is_false(sc.circlesOverlap(1, 1, 0, 0, 0, 9))
  end)

  it("agree with the shapes' own test", function()
    local rng = random.new(6)
    local function number() return rng:int(0, 4) + rng:pick({ 0, 0, 0.1, 0.4e-6, 1.7e-6 }) end
    for _ = 1, 3000 do
      local x1, y1, w1, h1 = number(), number(), number(), number()
      local x2, y2, w2, h2 = number(), number(), number(), number()
      assert(sc.rectsOverlap(x1, y1, w1, h1, x2, y2, w2, h2)
        == sc.rect(x1, y1, w1, h1):overlaps(sc.rect(x2, y2, w2, h2)))
      assert(sc.circlesOverlap(x1, y1, w1, x2, y2, w2)
        == sc.circle(x1, y1, w1):overlaps(sc.circle(x2, y2, w2)))
    end
  end)
end)

describe("each test", function()
  local surface = full(2, 2)
  local calls = {
    { surface, "isTransparent", "x y" },
    { surface, "collidePixel", "ax ay b bx by skip" },
    { surface, "collideBox", "ax ay b bx by" },
    { surface, "collideCircle", "ax ay b bx by offset" },
    { sc, "collideBox", "x1 y1 w1 h1 x2 y2 w2 h2" },
    { sc, "collideCircle", "x1 y1 r1 x2 y2 r2 offset" },
    { sc, "rectsOverlap", "x1 y1 w1 h1 x2 y2 w2 h2" },
    { sc, "circlesOverlap", "x1 y1 r1 x2 y2 r2" },
  }
  for _, call in ipairs(calls) do
    local owner, name, names, arguments = call[1], call[2], {}, {}
    for word in call[3]:gmatch("%S+") do
      names[#names + 1], arguments[#names + 1] = word, word == "b" and surface or 2
    end
    local function run()
      if owner == sc then return sc[name](unpack(arguments)) end
      return owner[name](owner, unpack(arguments))
    end
    local title = (owner == sc and "sc." or "surface:") .. name

    it(title .. " leaves no garbage", function()
      assert.equal(0, check.garbage(run))
    end)

    it(title .. " names a bad argument", function()
      for i, argument in ipairs(names) do
        local good, bad = arguments[i], { "1", {}, false, 0 / 0, math.huge, -2e8 }
        if argument:match("^[whr]") then bad[#bad + 1] = -1 end
        if argument == "skip" then bad[#bad + 1], bad[#bad + 2] = 0, 1.5 end
        if argument == "b" then bad[#bad + 1] = surface:toMask() end
        for _, value in ipairs(bad) do
          arguments[i] = value
          check.raises(run, ("#%d to '%s' (%s "):format(i, name, argument))
        end
        arguments[i] = good
      end
    end)
  end
end)
