local sc = require "sdlcollide"
local check = require "spec.support.check"
local masks = require "spec.support.masks"
local random = require "spec.support.random"

-- Sizes on both sides of the 16-row blocks and the 32- and 64-pixel words.
local SIZES = { 1, 2, 15, 16, 17, 31, 32, 33, 47, 63, 64, 65, 100, 127, 128, 129, 193, 260 }

-- A mask beside the set of its solid pixels, which is the oracle.
local Twin = {}
Twin.__index = Twin

local function newTwin(w, h)
  return setmetatable({ w = w, h = h, mask = sc.mask(w, h), solid = {} }, Twin)
end

function Twin:set(x, y, solid)
  if x < 0 or y < 0 or x >= self.w or y >= self.h then return end
  self.mask:set(x, y, solid)
  self.solid[y * self.w + x] = solid or nil
end

function Twin:get(x, y)
  return x >= 0 and y >= 0 and x < self.w and y < self.h and self.solid[y * self.w + x] == true
end

function Twin:invert()
  self.mask:invert()
  for at = 0, self.w * self.h - 1 do self.solid[at] = not self.solid[at] or nil end
end

function Twin:paint(left, top, w, h, solid)
  for y = top, top + h - 1 do
    for x = left, left + w - 1 do self:set(x, y, solid) end
  end
end

-- The solid pixels as { x, y }, in reading order.
function Twin:pixels()
  local places = {}
  for at in pairs(self.solid) do places[#places + 1] = at end
  table.sort(places)
  for i, at in ipairs(places) do places[i] = { at % self.w, math.floor(at / self.w) } end
  return places
end

function Twin:assertSummaries()
  local count, left, top, right, bottom = 0, math.huge, math.huge, -1, -1
  for at in pairs(self.solid) do
    local x, y = at % self.w, math.floor(at / self.w)
    count, left, top = count + 1, math.min(left, x), math.min(top, y)
    right, bottom = math.max(right, x), math.max(bottom, y)
  end
  assert.equal(count, self.mask:count())
  if count > 0 then
    assert.same({ left, top, right - left + 1, bottom - top + 1 }, { self.mask:getSolidBounds() })
  end
end

local function scatter(rng, twin, count)
  for _ = 1, count do twin:set(rng:int(0, twin.w - 1), rng:int(0, twin.h - 1), true) end
end

local PATTERNS = {
  function(rng, twin) scatter(rng, twin, rng:int(1, 4)) end,
  function(rng, twin) scatter(rng, twin, math.ceil(twin.w * twin.h / 60)) end,
  function(rng, twin) scatter(rng, twin, math.min(twin.w * twin.h, 3000)) end,
  function(rng, twin)
    for _ = 1, 3 do
      local x, y = rng:int(0, twin.w - 1), rng:int(0, twin.h - 1)
      twin:paint(x, y, rng:int(1, 20), rng:int(1, 20), true)
    end
  end,
  function(_, twin) -- a diamond's outline: hollow, and clear of the corners
    for step = 0, 400 do
      local t = step / 100 % 2 - 1
      local side = step < 200 and 1 or -1
      twin:set(math.floor((1 + t) / 2 * twin.w),
        math.floor((1 + side * (1 - math.abs(t))) / 2 * twin.h), true)
    end
  end,
}

local function randomTwin(rng, w, h)
  local twin = newTwin(w or rng:pick(SIZES), h or rng:pick(SIZES))
  rng:pick(PATTERNS)(rng, twin)
  return twin
end

-- How many of `pixels`, shifted by whole (dx, dy), land on solid pixels of the twin.
local function shared(twin, pixels, dx, dy)
  local count, w, h, solid = 0, twin.w, twin.h, twin.solid
  for i = 1, #pixels do
    local x, y = pixels[i][1] + dx, pixels[i][2] + dy
    if x >= 0 and y >= 0 and x < w and y < h and solid[y * w + x] then count = count + 1 end
  end
  return count
end

local function sharesAny(twin, pixels, fromX, toX, fromY, toY)
  for dy = fromY, toY do
    for dx = fromX, toX do
      if shared(twin, pixels, dx, dy) > 0 then return true end
    end
  end
  return false
end

local function expect(expected, actual, what, a, b, dx, dy)
  if expected == actual then return end
  error(("%s of %dx%d and %dx%d at %g, %g: expected %s, got %s"):format(
    what, a.w, a.h, b.w, b.h, dx, dy, tostring(expected), tostring(actual)), 2)
end

-- Half of the offsets put a pixel of b on or beside one of a, where a single bit decides.
local function randomOffset(rng, a, pixelsA, b, pixelsB)
  if #pixelsA == 0 or #pixelsB == 0 or rng:chance(0.5) then
    return rng:int(-b.w - 1, a.w + 1), rng:int(-b.h - 1, a.h + 1)
  end
  local ofA, ofB = rng:pick(pixelsA), rng:pick(pixelsB)
  return ofA[1] - ofB[1] + rng:int(-1, 1), ofA[2] - ofB[2] + rng:int(-1, 1)
end

-- Compares the pixel test with the oracle at random whole offsets; returns how many were hits.
local function compare(rng, a, b, tries)
  local pixelsA, pixelsB, hits = a:pixels(), b:pixels(), 0
  for _ = 1, tries do
    local dx, dy = randomOffset(rng, a, pixelsA, b, pixelsB)
    local x, y = rng:int(-500, 500), rng:int(-500, 500)
    local area = #pixelsB < #pixelsA and shared(a, pixelsB, dx, dy) or shared(b, pixelsA, -dx, -dy)
    expect(area, a.mask:overlapArea(x, y, b.mask, x + dx, y + dy), "area", a, b, dx, dy)
    expect(area > 0, a.mask:overlaps(x, y, b.mask, x + dx, y + dy), "overlap", a, b, dx, dy)
    expect(area > 0, b.mask:overlaps(x + dx, y + dy, a.mask, x, y), "overlap", b, a, -dx, -dy)
    if area > 0 then hits = hits + 1 end
  end
  return hits
end

describe("a mask #simd", function()
  it("starts blank", function()
    local mask = sc.mask(3, 2)
    assert.same({ 3, 2 }, { mask:getSize() })
    assert.same({ "...", "..." }, masks.rows(mask))
    assert.equal(0, mask:count())
  end)

  it("is read from rows in which dots and spaces are empty", function()
    local mask = sc.mask({ ".# x", "O..0" })
    assert.same({ ".#.#", "#..#" }, masks.rows(mask))
    assert.equal(4, mask:count())
    local wide = { ("#.."):rep(50), (".##"):rep(50) }
    assert.same(wide, masks.rows(sc.mask(wide)))
  end)

  it("may have no pixels at all", function()
    for _, mask in ipairs({ sc.mask(0, 0), sc.mask(0, 5), sc.mask(5, 0) }) do
      mask:invert()
      assert.equal(0, mask:clone():count())
      assert.is_false(mask:touches(sc.mask({ "#" })))
      assert.equal(0, mask:overlapArea(0, 0, mask, 0, 0))
    end
  end)

  it("counts a pixel once, however often it is set", function()
    local mask = sc.mask(4, 4)
    mask:set(1, 2, true)
    mask:set(1, 2, true)
    mask:set(3, 3, false)
    assert.same({ true, false, 1 }, { mask:get(1, 2), mask:get(2, 1), mask:count() })
    mask:set(1, 2, false)
    assert.same({ false, 0 }, { mask:get(1, 2), mask:count() })
  end)

  it("is empty outside, and ignores edits there", function()
    local mask = sc.mask({ "##", "##" })
    for _, at in ipairs({ { -1, 0 }, { 0, -1 }, { 2, 0 }, { 0, 2 }, { 64, 0 }, { 1e7, -1e7 } }) do
      mask:set(at[1], at[2], true)
      assert.is_false(mask:get(at[1], at[2]))
      assert.is_false(mask:overlaps(0, 0, sc.mask({ "#" }), at[1], at[2]))
    end
    assert.equal(4, mask:count())
  end)

  it("inverts its own pixels and none beyond", function()
    local dot = sc.mask({ "#" })
    for _, size in ipairs(SIZES) do
      local mask = sc.mask(size, size)
      mask:set(0, 0, true)
      mask:invert()
      assert.same({ size * size - 1, false }, { mask:count(), mask:get(0, 0) })
      assert.is_false(mask:overlaps(0, 0, dot, size, size - 1))
      assert.is_false(mask:overlaps(0, 0, dot, size - 1, size))
      mask:invert()
      assert.same({ 0, 0, 1, 1 }, { mask:getSolidBounds() })
    end
  end)

  it("clones into an independent mask", function()
    local mask = sc.mask({ "#..", ".#." })
    local clone = mask:clone()
    clone:set(2, 0, true)
    mask:set(0, 0, false)
    assert.same({ "...", ".#." }, masks.rows(mask))
    assert.same({ "#.#", ".#." }, masks.rows(clone))
    assert.same({ 0, 0, 3, 2 }, { clone:getSolidBounds() })
  end)

  it("has solid bounds that grow and shrink with edits", function()
    local mask = sc.mask(200, 50)
    mask:set(70, 20, true)
    assert.same({ 70, 20, 1, 1 }, { mask:getSolidBounds() })
    mask:set(199, 3, true)
    assert.same({ 70, 3, 130, 18 }, { mask:getSolidBounds() })
    mask:set(70, 20, false)
    assert.same({ 199, 3, 1, 1 }, { mask:getSolidBounds() })
    assert.same({ 0, 0, 200, 50 }, { mask:getBounds() })
    mask:set(199, 3, false)
    assert.same({ 0, 0 }, { select(3, mask:getSolidBounds()) })
  end)

  it("becomes a surface that is opaque where it is solid", function()
    local mask = randomTwin(random.new(1), 70, 18).mask
    local surface = mask:toSurface()
    assert.same({ 70, 18 }, { surface:getSize() })
    assert.is_true(mask:count() > 0)
    for y = 0, 17 do
      for x = 0, 69 do
        assert(select(4, surface:getPixel(x, y)) == (mask:get(x, y) and 255 or 0))
      end
    end
    assert.same(masks.rows(mask), masks.rows(surface:toMask()))
  end)

  it("floors positions in overlapArea", function()
    local block = sc.mask({ "###", "###" })
    assert.equal(6, block:overlapArea(0.9, 0.9, block, 0.1, 0))
    assert.equal(4, block:overlapArea(0.9, 0, block, 1.1, 0))
    assert.equal(2, block:overlapArea(-0.1, -0.1, block, 0, 0))
    assert.equal(0, block:overlapArea(-1e8, 0, block, 1e8, 0))
  end)

  it("leaves no garbage when tested and edited", function()
    local rng = random.new(2)
    local a, b = randomTwin(rng, 130, 70).mask, randomTwin(rng, 65, 33).mask
    assert.equal(0, check.garbage(function()
      a:set(3, 4, not a:get(3, 4))
      a:invert()
      a:overlaps(0, 0, b, 20.5, -3)
      a:overlapArea(0, 0, b, 20, -3)
      a:getSolidBounds()
      a:count()
    end))
  end)

  it("refuses bad sizes and rows", function()
    check.raises(function() sc.mask(-1, 1) end, "#1 to 'mask'", "w must not be negative")
    check.raises(function() sc.mask(1, 1.5) end, "#2 to 'mask'", "h must be a whole number")
    check.raises(function() sc.mask(0 / 0, 1) end, "#1 to 'mask'", "NaN")
    check.raises(function() sc.mask("4", 4) end, "#1 to 'mask'", "string")
    check.raises(function() sc.mask(4) end, "#2 to 'mask'")
    check.raises(function() sc.mask(65536, 65536) end, "'mask'", "limit")
    check.raises(function() sc.mask({ "##", 11 }) end, "#1 to 'mask'", "row")
  end)

  it("refuses bad arguments and stays as it was", function()
    local mask, rect = sc.mask({ "#." }), sc.rect(0, 0, 1, 1)
    check.raises(function() mask:get("0", 0) end, "#1 to 'get'", "x", "string")
    check.raises(function() mask:get(0, 0 / 0) end, "#2 to 'get'", "y", "NaN")
    check.raises(function() mask:set(math.huge, 0, true) end, "#1 to 'set'", "finite")
    check.raises(function() mask:set(0, 0) end, "#3 to 'set'", "solid")
    check.raises(function() mask:set(1, 0, 1) end, "#3 to 'set'", "boolean")
    check.raises(function() mask:overlapArea(0, 0, rect, 0, 0) end, "#3 to 'overlapArea'", "mask")
    check.raises(function() mask:overlapArea(0, 0, mask, 0) end, "#5 to 'overlapArea'", "by")
    for _, method in ipairs({ "get", "set", "count", "invert", "clone", "getSize", "toSurface" }) do
      check.raises(function() mask[method](rect, 0, 0, true) end, method, "self")
    end
    assert.same({ "#." }, masks.rows(mask))
  end)
end)

describe("the pixel test #simd", function()
  it("counts the shared pixels of full masks around a word's width", function()
    for _, w in ipairs({ 63, 64, 65 }) do
      local mask = sc.mask(w, 3)
      mask:invert()
      assert.equal(3 * (w - 1), mask:overlapArea(0, 0, mask, 1, 0))
      assert.equal(3 * (w - 1), mask:overlapArea(0, 0, mask, -1, 0))
    end
  end)

  it("finds one shared corner pixel, and misses one pixel further", function()
    for _, sizeA in ipairs(SIZES) do
      for _, sizeB in ipairs(SIZES) do
        local a, b = newTwin(sizeA, sizeB), newTwin(sizeB, sizeA)
        a.mask:invert()
        b.mask:invert()
        for dx, outX in pairs({ [a.w - 1] = 1, [1 - b.w] = -1 }) do
          for dy, outY in pairs({ [a.h - 1] = 1, [1 - b.h] = -1 }) do
            expect(1, a.mask:overlapArea(0, 0, b.mask, dx, dy), "area", a, b, dx, dy)
            expect(true, a.mask:overlaps(0, 0, b.mask, dx, dy), "overlap", a, b, dx, dy)
            expect(false, a.mask:overlaps(0, 0, b.mask, dx + outX, dy), "beside", a, b, dx, dy)
            expect(false, a.mask:overlaps(0, 0, b.mask, dx, dy + outY), "below", a, b, dx, dy)
          end
        end
      end
    end
  end)

  it("finds a single pixel anywhere in a dense mask that otherwise fits its inverse", function()
    local rng = random.new(3)
    for _, size in ipairs({ { 32, 32 }, { 33, 17 }, { 64, 64 }, { 65, 49 }, { 200, 70 } }) do
      local a = newTwin(size[1], size[2])
      scatter(rng, a, a.w * a.h)
      for _, shift in ipairs({ 0, 1, 31, 63 }) do
        local b = newTwin(a.w + shift, a.h + shift % 17)
        local dx, dy = a.w - b.w, a.h - b.h
        local pixels = a:pixels()
        b.mask:invert()
        for _, p in ipairs(pixels) do b.mask:set(p[1] - dx, p[2] - dy, false) end
        for _ = 1, 150 do
          local p = rng:pick(pixels)
          expect(false, a.mask:overlaps(0, 0, b.mask, dx, dy), "inverse", a, b, dx, dy)
          b.mask:set(p[1] - dx, p[2] - dy, true)
          expect(true, a.mask:overlaps(0, 0, b.mask, dx, dy), "one pixel", a, b, dx, dy)
          expect(true, b.mask:overlaps(dx, dy, a.mask, 0, 0), "one pixel", b, a, -dx, -dy)
          b.mask:set(p[1] - dx, p[2] - dy, false)
        end
      end
    end
  end)

  it("agrees with the oracle for every two widths", function()
    local rng, hits, tries = random.new(4), 0, 0
    for _, widthA in ipairs(SIZES) do
      local a = randomTwin(rng, widthA)
      a:assertSummaries()
      for _, widthB in ipairs(SIZES) do
        hits, tries = hits + compare(rng, a, randomTwin(rng, widthB), 20), tries + 20
      end
    end
    assert.is_true(hits > tries / 5 and hits < tries * 4 / 5)
  end)

  it("agrees with the oracle at fractional offsets, and about touching", function()
    local rng, hits = random.new(5), 0
    for _ = 1, 100 do
      local a, b = randomTwin(rng), newTwin(rng:pick(SIZES), rng:pick(SIZES))
      scatter(rng, b, rng:int(1, 30))
      local pixelsA, pixelsB = a:pixels(), b:pixels()
      for _ = 1, 30 do
        local dx, dy = randomOffset(rng, a, pixelsA, b, pixelsB)
        dx, dy = dx + rng:pick({ 0, 0.25, 0.999 }), dy + rng:pick({ 0, 0.001, 0.5 })
        -- Unit squares overlap when less than 1 apart on both axes, and touch when at most 1.
        local overlaps =
          sharesAny(a, pixelsB, math.floor(dx), math.ceil(dx), math.floor(dy), math.ceil(dy))
        local touches = sharesAny(a, pixelsB,
          math.ceil(dx - 1), math.floor(dx + 1), math.ceil(dy - 1), math.floor(dy + 1))
        local x, y = rng:real(-50, 50), rng:real(-50, 50)
        expect(overlaps, a.mask:overlaps(x, y, b.mask, x + dx, y + dy), "overlap", a, b, dx, dy)
        expect(touches, a.mask:touches(x, y, b.mask, x + dx, y + dy), "touch", a, b, dx, dy)
        if overlaps then hits = hits + 1 end
      end
    end
    assert.is_true(hits > 500 and hits < 2500)
  end)

  it("agrees with the oracle for rects and circles across words and blocks", function()
    local rng, hits = random.new(6), 0
    for _ = 1, 40 do
      local a = newTwin(rng:pick(SIZES), rng:pick(SIZES))
      scatter(rng, a, rng:int(1, 25))
      local pixels = a:pixels()
      for _ = 1, 50 do
        local x, y = rng:int(-40, 2 * a.w) / 2, rng:int(-40, 2 * a.h) / 2
        local w, h, r = rng:int(1, 280) / 2, rng:int(1, 80) / 2, rng:real(0.1, 40)
        local inRect, inCircle = false, false
        for _, p in ipairs(pixels) do
          inRect = inRect or (p[1] + 1 > x and p[1] < x + w and p[2] + 1 > y and p[2] < y + h)
          local dx, dy = math.max(p[1] - x, x - p[1] - 1, 0), math.max(p[2] - y, y - p[2] - 1, 0)
          inCircle = inCircle or math.sqrt(dx * dx + dy * dy) < r - sc.EPSILON
        end
        expect(inRect, a.mask:overlaps(sc.rect(x, y, w, h)), "rect", a, a, x, y)
        expect(inCircle, a.mask:overlaps(sc.circle(x, y, r)), "circle", a, a, x, y)
        if inRect then hits = hits + 1 end
      end
    end
    assert.is_true(hits > 400 and hits < 1600)
  end)

  it("agrees with the oracle after each of many edits", function()
    local rng, hits = random.new(7), 0
    for _, size in ipairs({ { 20, 30 }, { 64, 40 }, { 65, 17 }, { 130, 35 } }) do
      local a, probe = newTwin(size[1], size[2]), newTwin(70, 20)
      scatter(rng, probe, 5)
      for step = 1, 40 do
        local x, y = rng:int(-5, a.w - 1), rng:int(-5, a.h - 1)
        if step % 16 == 10 or step % 16 == 13 then
          a:invert()
        elseif step % 7 == 0 then
          a.mask = a.mask:clone()
        elseif rng:chance(0.6) then
          a:paint(x, y, rng:int(1, 9), rng:int(1, 9), true)
        else
          a:paint(x - 30, y - 10, 70, 25, false)
        end
        -- Asking for a summary may refresh it, so half of the tests come before that.
        hits = hits + compare(rng, a, probe, 10)
        if step % 2 == 0 then a:assertSummaries() end
      end
    end
    assert.is_true(hits > 150)
  end)
end)
