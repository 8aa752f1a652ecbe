local sc = require "sdlcollide"
local check = require "spec.support.check"
local outlines = require "spec.support.outlines"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local EFFORT, expect = shapes.effort, outlines.expect

local function noise(rng, w, h)
  local mask = sc.mask(w, h)
  for i = 0, w * h - 1 do mask:set(i % w, math.floor(i / w), rng:chance(0.5)) end
  return mask
end

-- Fills or erases, and checks every pixel against `covers`, which takes a pixel's centre.
local function checkPaint(rng, mask, brush, x, y, covers, ...)
  local before, solid = mask:clone(), rng:chance(0.5)
  local changed, count = mask[solid and "fill" or "erase"](mask, brush, x, y), 0
  local left, top, w, h = mask:getBounds()
  for py = 0, h - 1 do
    for px = 0, w - 1 do
      local was, is = before:get(px, py), mask:get(px, py)
      local wanted = was
      if covers(left + px + 0.5, top + py + 0.5) then wanted = solid end
      expect(is == wanted, "pixel", px, py, "brush at", x, y, ...)
      if is ~= was then count = count + 1 end
    end
  end
  expect(changed == count, "counted", changed, "of", count)
  return count
end

describe("fill and erase change the pixels whose centres are in", function()
  for k, kind in ipairs(outlines.KINDS) do
    it("a " .. kind, function()
      local rng, changed = random.new(k), 0
      for _ = 1, 24 * EFFORT do
        local how = rng:pick(outlines.STYLES)
        local model, mask = outlines.random(rng, kind, how), noise(rng, 11, 11)
        local x, y = how.number(rng, -8, 8) / 2, how.number(rng, -8, 8) / 2
        changed = changed + checkPaint(rng, mask, model.shape, x - model.far, y - model.far,
          function(px, py) return outlines.contains(model, px - x, py - y) end, model)
      end
      assert.equal(kind == "segment" or kind == "chain", changed == 0)
    end)
  end

  it("a large turned shape, on a mask that has an origin", function()
    local rng = random.new(20)
    for _ = 1, 25 * EFFORT do
      local model = outlines.random(rng, rng:pick(outlines.FIGURES), outlines.FRACTIONAL)
      local brush = model.shape:transformed(rng:real(0, 7), rng:real(1, 20), rng:real(0.1, 6), 5, 5)
      local mask = noise(rng, 140, 20):transformed(0, 1, 1, 70, 10)
      checkPaint(rng, mask, brush, nil, nil, function(x, y) return brush:containsPoint(x, y) end)
    end
  end)

  it("the mask itself, as it was before", function()
    local rng = random.new(21)
    for _ = 1, 20 * EFFORT do
      local mask, x, y = noise(rng, 70, 6), rng:int(-8, 8) / 2, rng:int(-8, 8) / 2
      local before, map = mask:clone(), sc.tileMap({ { 1 } }, 70, 6)
      map:define(1, mask)
      checkPaint(rng, mask, rng:chance(0.5) and mask or map, x, y, function(px, py)
        return before:containsPoint(px - x, py - y)
      end)
    end
  end)
end)

describe("a mask as terrain", function()
  it("lets rays, shapes and bodies into a new hole at once", function()
    local ground, world = sc.mask(200, 100), sc.newWorld()
    assert.equal(10000, ground:fill(sc.rect(0, 50, 200, 99)))
    world:add({}, ground, { static = true })
    assert.equal(0.5, select(2, world:raycast(100, 0, 100, 100)))
    ground:erase(sc.circle(0, 0, 20), 100, 50)
    assert.equal(0.7, select(2, world:raycast(100, 0, 100, 100)))
    assert.same({}, world:queryCircle(100, 55, 10))
  end)

  it("is painted by a brush as large as the world", function()
    local mask = sc.mask(9, 9)
    assert.equal(81, mask:fill(sc.circle(0, 0, 1e8)))
    assert.equal(0, mask:erase(sc.rect(1e8, 1e8, 1e8, 1e8), 1e8, 1e8))
    assert.equal(0, sc.mask(0, 0):fill(mask))
  end)

  it("leaves no garbage when painted", function()
    local mask, brush = sc.mask(99, 99), sc.polygon({ 0, 0, 30, 0, 9, 9, 0, 30 })
    assert.equal(0, check.garbage(function()
      mask:fill(brush, 50, 50)
      mask:normalAt(50, 55)
      mask:erase(brush, 50.5, 50)
    end))
  end)

  it("has the normal of a slope, to within one step of its staircase", function()
    local rng = random.new(22)
    for _ = 1, 100 * EFFORT do
      local angle, mask = rng:real(0, 7), sc.mask(40, 40):transformed(0, 1, 1, 20, 20)
      local x, y = rng:real(-2, 2), rng:real(-2, 2)
      mask:fill(sc.rect(-99, 0, 198, 99):transformed(angle), x, y)
      local nx, ny = mask:normalAt(x, y, 8)
      expect(math.abs(nx * nx + ny * ny - 1) < 1e-12, "length", nx, ny)
      expect(nx * math.sin(angle) - ny * math.cos(angle) > math.cos(1 / 8), angle, nx, ny)
    end
  end)

  it("has an upright normal on a flat floor, and none in the open or deep inside", function()
    local mask = sc.mask(40, 40)
    mask:fill(sc.rect(0, 20, 40, 20))
    assert.same({ 0, -1 }, { mask:normalAt(20, 20) })
    assert.same({ 0, -1 }, { mask:normalAt(20.5, 20) })
    assert.same({ 0, -1 }, { mask:normalAt(20.3, 20) })
    assert.is_nil(mask:normalAt(20, 5))
    assert.is_nil(mask:normalAt(20, 30))
    assert.is_nil(mask:normalAt(20.3, 30.1))
    assert.is_nil(mask:normalAt(-1e8, 1e8))
  end)

  it("refuses bad arguments and stays as it was", function()
    local mask, brush = sc.mask(4, 4), sc.rect(0, 0, 4, 4)
    check.raises(function() mask:fill({}) end, "fill", "shape")
    check.raises(function() mask:fill(brush, 1) end, "fill", "y ")
    check.raises(function() mask:erase(brush, 0 / 0, 1) end, "erase", "NaN")
    check.raises(function() mask:normalAt(0, 0, -1) end, "normalAt", "radius")
    check.raises(function() mask.fill(brush, brush) end, "mask")
    assert.equal(0, mask:count())
  end)
end)
