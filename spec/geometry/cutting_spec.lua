-- Parts and copies of terrain, and keeping a picture in step with it.
local sc = require "sdlcollide"
local check = require "spec.support.check"
local masks = require "spec.support.masks"
local outlines = require "spec.support.outlines"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local EFFORT, expect = shapes.effort, outlines.expect

local function eachPixel(w, h, fn)
  for y = 0, h - 1 do
    for x = 0, w - 1 do fn(x, y) end
  end
end

local function noise(rng, w, h)
  local mask = sc.mask(w, h)
  eachPixel(w, h, function(x, y) mask:set(x, y, rng:chance(0.7)) end)
  return mask
end

local function speckled(rng, w, h)
  local surface = sc.newSurface(w, h)
  eachPixel(w, h, function(x, y)
    surface:setPixel(x, y, rng:int(0, 3), rng:int(100, 103), rng:int(252, 255), rng:int(100, 255))
  end)
  return surface
end

describe("a blast beside steel", function()
  it("takes the soil from the mask and the picture", function()
    local art = sc.newSurface(20, 20)
    art:fillRect(0, 0, 10, 20, 90, 60, 30)
    art:fillRect(10, 0, 10, 20, 200, 200, 200)
    local ground, steel = art:toMask(), art:colorMask(198, 200, 202, 2)
    assert.same({ 200, 0 }, { steel:count(), art:colorMask(198, 200, 202, 1):count() })
    local blast = steel:clone(7, 7, 6, 6)
    assert.same({ 7, 7, 6, 6 }, { blast:getBounds() })
    blast:invert()
    assert.equal(18, blast:count())
    assert.equal(2, blast:intersect(sc.circle(10, 10, 3)))
    assert.same({ 16, 384 }, { ground:erase(blast), ground:count() })
    art:fill(blast, 0, 0, 0, 0, 0, 0)
    assert.equal(36 - 16, sc.newSurface(6, 6, art:getPixels(7, 7, 6, 6)):toMask():count())
    assert.equal(4, sc.newSurface(4, 4, art:getPixels(-2, -2, 4, 4)):toMask():count())
    assert.equal(4, steel:clone(18, 18, 4, 4):count())
  end)
end)

describe("intersect and a surface's fill go by the pixels whose centres are in #stress", function()
  for k, kind in ipairs(outlines.KINDS) do
    it("a " .. kind, function()
      local rng, inside = random.new(k), 0
      for _ = 1, 12 * EFFORT do
        local how = rng:pick(outlines.STYLES)
        local model, before = outlines.random(rng, kind, how), noise(rng, 11, 11)
        local x, y = how.number(rng, -8, 8) / 2, how.number(rng, -8, 8) / 2
        local mask, surface = before:clone(), before:toSurface()
        local changed = mask:intersect(model.shape, x - model.far, y - model.far)
        surface:fill(model.shape, x - model.far, y - model.far, 1, 2, 3, 4)
        eachPixel(11, 11, function(px, py)
          local isIn = outlines.contains(model, px + 0.5 - x, py + 0.5 - y) and true or false
          local r, g, b, a = surface:getPixel(px, py)
          local was = before:get(px, py)
          expect(mask:get(px, py) == (was and isIn), "mask", px, py, x, y, model)
          expect((r == 1 and g == 2 and b == 3 and a == 4) == isIn, "colour", px, py, x, y, model)
          expect(surface:isTransparent(px, py) == (isIn or not was), "solid", px, py, x, y, model)
          if isIn then inside = inside + 1 end
        end)
        expect(changed == before:count() - mask:count(), "counted", changed, model)
      end
      assert.equal(kind == "segment" or kind == "chain", inside == 0)
    end)
  end
end)

describe("intersect", function()
  it("keeps just what erase would take, on a large mask with an origin #stress", function()
    local rng = random.new(20)
    for _ = 1, 30 * EFFORT do
      local model = outlines.random(rng, rng:pick(outlines.FIGURES), outlines.FRACTIONAL)
      local brush = model.shape:transformed(rng:real(0, 7), rng:real(1, 150), rng:real(1, 40), 5, 5)
      local whole = masks.full(1100, 150):clone(-3, -3, 1110, 160)
      if rng:chance(0.3) then brush = whole:clone(0, 0, 600, 70) end
      local x, y = rng:real(300, 700), rng:real(0, 150)
      local kept, rest = whole:clone(), whole:clone()
      local cleared, taken = kept:intersect(brush, x, y), rest:erase(brush, x, y)
      assert.same({ taken, rest:count(), 0 },
        { kept:count(), cleared, kept:overlapArea(0, 0, rest, 0, 0) })
    end
  end)

  it("takes the mask itself as it was before", function()
    local mask = masks.full(600, 70)
    assert.equal(0, mask:intersect(mask))
    mask:intersect(mask, 100, 10)
    assert.same({ 100, 10, 500, 60 }, { mask:getSolidBounds() })
    mask:intersect(mask, 100, 10)
    assert.same({ 200, 20, 400, 50 }, { mask:getSolidBounds() })
  end)

  it("is seen at once by a body, also a turned one", function()
    local mask, world = masks.full(100, 100), sc.newWorld()
    world:add({}, mask):setTransform(0, 0, math.pi)
    assert.equal(1, #world:queryPoint(-90, -90))
    mask:intersect(sc.rect(0, 0, 50, 50))
    assert.same({ 0, 1 }, { #world:queryPoint(-90, -90), #world:queryPoint(-40, -40) })
  end)

  it("leaves no garbage, nor do getCentroid and a surface's fill", function()
    local mask, surface, ball = masks.full(90, 90), sc.newSurface(90, 90), sc.circle(0, 0, 30)
    assert.equal(0, check.garbage(function()
      mask:intersect(ball, 40, 40)
      surface:fill(mask, 1, 1, 9, 9, 9)
      mask:getCentroid()
    end))
  end)
end)

describe("a part", function()
  local function randomPart(rng)
    return rng:real(-80, 140), rng:real(-6, 8), rng:real(0, 140), rng:real(0, 9)
  end

  it("of a mask is floored, padded, and keeps its place #stress", function()
    local rng = random.new(21)
    for _ = 1, 40 * EFFORT do
      local mask = noise(rng, 130, 5):transformed(0, 1, 1, rng:int(-9, 9), rng:int(-3, 3))
      local x, y, w, h = randomPart(rng)
      local part = mask:clone(x, y, w, h)
      x, y, w, h = math.floor(x), math.floor(y), math.floor(w), math.floor(h)
      assert.same({ x, y, w, h }, { part:getBounds() })
      local count = 0
      eachPixel(w, h, function(px, py)
        local solid = mask:containsPoint(x + px + 0.5, y + py + 0.5)
        expect(part:get(px, py) == solid, px, py)
        if solid then count = count + 1 end
      end)
      assert.equal(count, part:count())
    end
  end)

  it("of a surface is floored, and padded with transparent black #stress", function()
    local rng = random.new(22)
    local surface = speckled(rng, 70, 5)
    for _ = 1, 40 * EFFORT do
      local x, y, w, h = randomPart(rng)
      local bytes = {}
      eachPixel(math.floor(w), math.floor(h), function(px, py)
        px, py = px + math.floor(x), py + math.floor(y)
        local isIn = px >= 0 and px < 70 and py >= 0 and py < 5
        bytes[#bytes + 1] = isIn and string.char(surface:getPixel(px, py)) or "\0\0\0\0"
      end)
      assert.equal(table.concat(bytes), surface:getPixels(x, y, w, h))
    end
  end)

  it("is the whole when it has fewer than four numbers", function()
    assert.same({ 0, 0, 3, 2 }, { sc.mask(3, 2):clone(1, "x", {}):getBounds() })
    assert.equal(24, #sc.newSurface(3, 2):getPixels(1, "x", {}))
  end)

  it("is refused when it is negative, too large or too far", function()
    local mask, surface = sc.mask(3, 2), sc.newSurface(3, 2)
    check.raises(function() mask:clone(0, 0, -1, 1) end, "#3 to 'clone'")
    check.raises(function() mask:clone(0, 0, 1e8, 1e8) end, "limit of 1073741824 pixels")
    check.raises(function() mask:clone(1e8, 0, 5, 5) end, "'clone'")
    check.raises(function() surface:getPixels(0, 0, 1, -1) end, "#4 to 'getPixels'")
    check.raises(function() surface:getPixels(0, 0, 1e8, 1e8) end, "limit of 67108864 pixels")
  end)
end)

describe("colorMask", function()
  it("has the solid pixels that are near the colour in every channel #stress", function()
    local rng = random.new(23)
    for _ = 1, 20 * EFFORT do
      local w, tolerance = rng:pick { 1, 63, 64, 65, 130 }, rng:pick { false, 0, 1, 2, 255 }
      local surface, r, g, b = speckled(rng, w, 4), rng:int(0, 3), 101, rng:int(252, 255)
      if rng:chance(0.5) then surface:setColorKey(1, 101, 254) end
      local mask, count = surface:colorMask(r, g, b, tolerance or nil), 0
      eachPixel(w, 4, function(x, y)
        local r2, g2, b2 = surface:getPixel(x, y)
        local gap = math.max(math.abs(r - r2), math.abs(g - g2), math.abs(b - b2))
        local wanted = gap <= (tolerance or 0) and not surface:isTransparent(x, y)
        expect(mask:containsPoint(x + 0.5, y + 0.5) == wanted, x, y)
        if wanted then count = count + 1 end
      end)
      assert.equal(count, mask:count())
    end
  end)
end)

describe("a tile map's clone", function()
  it("has its own cells and definitions", function()
    local map = sc.tileMap({ { 1, 2 } }, 8, 4)
    local copy = map:clone()
    copy:define(1, false)
    map:set(2, 1, 0)
    assert.same({ true, false }, { map:containsPoint(4, 2), copy:containsPoint(4, 2) })
    assert.same({ 2, 0, 0, 16, 4 }, { copy:get(2, 1), copy:getBounds() })
  end)

  it("shares the tiles' shapes, and keeps them alive", function()
    local map, mound = sc.tileMap({ { 1, 40, 41 } }, 8, 8), sc.mask(8, 8)
    local alive = setmetatable({}, { __mode = "k" })
    map:define(1, mound)
    for id = 2, 40 do
      local shape = sc.rect(0, 4, 8, 4)
      map:define(id, shape)
      alive[shape] = true
    end
    map:define(41, false)
    local copy = map:clone():clone()
    for id = 2, 41 do map:define(id, sc.rect(0, 0, 8, 8)) end
    collectgarbage()
    collectgarbage()
    mound:invert()
    assert.is_not_nil(next(alive))
    assert.same({ true, false, true, false }, { copy:containsPoint(4, 4),
      copy:containsPoint(12, 2), copy:containsPoint(12, 6), copy:containsPoint(20, 6) })
  end)

  it("keeps its one-way tiles", function()
    local map, world = sc.tileMap({ { 1 } }, 8, 8), sc.newWorld()
    map:define(1, sc.rect(0, 0, 8, 8), { oneWay = true })
    world:add({}, map:clone())
    local body = world:add({}, sc.rect(0, 0, 2, 2), { x = 2, y = 20 })
    assert.same({ 2, -20, 0 }, { body:move(0, -40) })
    assert.same({ 2, -2, 1 }, { body:move(0, 40) })
  end)
end)
