local sc = require "sdlcollide"
local check = require "spec.support.check"
local masks = require "spec.support.masks"
local outlines = require "spec.support.outlines"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local EFFORT, expect = shapes.effort, outlines.expect
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

-- { angle, sx, sy, ox, oy }. Whole ones put pixel centres on edges, and edges on each other.
local function randomTransform(rng, whole, far)
  local function scale()
    return rng:pick({ -1, 1 }) * (whole and rng:pick({ 0.5, 1, 1, 2, 4 }) or rng:real(0.3, 3))
  end
  local sx = scale()
  local function origin() return far + (whole and rng:int(0, 16) / 2 or rng:real(0, 8)) end
  return { whole and rng:int(-5, 5) * math.pi / 2 or rng:real(-9, 9), sx,
    rng:chance(0.5) and sx or scale(), origin(), origin() }
end

-- Where a point was before the transform, near the model.
local function undo(transform, x, y, far)
  local cos, sin = math.cos(transform[1]), math.sin(transform[1])
  return (x * cos + y * sin) / transform[2] + (transform[4] - far),
    (y * cos - x * sin) / transform[3] + (transform[5] - far)
end

describe("a transformed figure has the points and rays of its source", function()
  for k, kind in ipairs(outlines.FIGURES) do
    it("for a " .. kind, function()
      local rng, hits = random.new(k), 0
      for _ = 1, 60 * EFFORT do
        local model = outlines.random(rng, kind, rng:pick(outlines.STYLES))
        local transform = randomTransform(rng, rng:chance(0.3), model.far)
        local shape, again = model.shape:transformed(unpack(transform)), nil
        if rng:chance(0.3) then
          again = randomTransform(rng, false, 0)
          shape = shape:transformed(unpack(again))
        end
        local function source(x, y)
          if again then x, y = undo(again, x, y, 0) end
          return undo(transform, x, y, model.far)
        end
        local left, top, w, h = shape:getBounds()
        for _ = 1, 10 do
          local x, y = rng:real(left - 3, left + w + 3), rng:real(top - 3, top + h + 3)
          local x2, y2 = rng:real(left - 3, left + w + 3), rng:real(top - 3, top + h + 3)
          local sx, sy = source(x, y)
          local sx2, sy2 = source(x2, y2)
          local inside = outlines.contains(model, sx, sy)
          expect(shape:containsPoint(x, y) == inside, "point", x, y, transform, again, model)
          expect(not inside or (x >= left and x <= left + w and y >= top and y <= top + h),
            "bounds", transform, again, model)
          local t = shape:raycast(x, y, x2, y2)
          local expected = outlines.raycast(model, sx, sy, sx2 - sx, sy2 - sy)
          expect(math.abs((t or 9) - (expected or 9)) < 1e-6, "ray", { x, y, x2, y2 }, t, expected,
            transform, again, model)
          hits = hits + (t and 1 or 0)
        end
      end
      assert.is_true(hits > 50)
    end)
  end
end)

describe("transformed", function()
  it("takes away the origin, scales, then turns clockwise", function()
    local box = sc.rect(0, 0, 4, 2)
    assert.same({ -3, -2, 6, 8 }, { box:transformed(math.pi / 2, 2, 3, 1, 1):getBounds() })
    assert.same({ 0, 0, 8, 4 }, { box:transformed(0, 2):getBounds() })
    assert.same({ 0, 0, 4, 2 }, { box:getBounds() })
  end)

  it("gives the type of what comes out", function()
    assert.equal("rect", sc.rect(0, 0, 1, 2):transformed(math.pi + 9e-10):getType())
    assert.equal("polygon", sc.rect(0, 0, 1, 2):transformed(1):getType())
    assert.equal("circle", sc.circle(0, 0, 1):transformed(1, -2, 2):getType())
    assert.equal("ellipse", sc.circle(0, 0, 1):transformed(0, 1, 2):getType())
  end)

  it("has a sine and cosine as good as the C library's, and exact at quarter turns", function()
    local rng, hand = random.new(1), sc.segment(0, 0, 1, 0)
    local function direction(angle)
      local x, y, w, h = hand:transformed(angle):getBounds()
      return x < 0 and x or w, y < 0 and y or h
    end
    for _ = 1, 2000 * EFFORT do
      local angle = rng:real(-1, 1) * rng:pick({ 1, 7, 1e3, 1e8 })
      local cos, sin = direction(angle)
      expect(math.abs(cos - math.cos(angle)) < 4e-16 and math.abs(sin - math.sin(angle)) < 4e-16,
        angle, cos, sin)
    end
    local quarters = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
    for n = -40, 40 do
      assert.same(quarters[n % 4 + 1], { direction(n * math.pi / 2 + rng:real(-9e-10, 9e-10)) })
    end
  end)

  it("makes an empty shape at a scale of zero", function()
    local all, rng = sc.rect(-99, -99, 198, 198), random.new(2)
    for _, kind in ipairs({ "mask", unpack(outlines.FIGURES) }) do
      local shape = outlines.random(rng, kind, outlines.FRACTIONAL).shape
      assert.is_false(shape:transformed(1, 0, 1):touches(all))
      assert.is_false(shape:transformed(0, 0):touches(all))
      assert.is_false(shape:transformed(0, 1e-60):transformed(1, 1e-60):containsPoint(1, 1))
    end
  end)

  it("refuses bad arguments, tile maps and results past a limit", function()
    local box = sc.rect(0, 0, 10, 10)
    check.raises(function() box:transformed() end, "transformed", "angle")
    check.raises(function() box:transformed(0, 1, 0 / 0) end, "sy", "NaN")
    check.raises(function() box:transformed(0, 1e8) end, "transformed", "limit")
    check.raises(function() sc.mask(9, 9):transformed(0, 1e4) end, "limit", "pixels")
    check.raises(function() sc.tileMap(1, 1, 1, 1):transformed(0) end, "tile map")
  end)
end)

describe("a transformed mask", function()
  it("mirrors within its box", function()
    local mirrored = sc.mask({ "#..." }):transformed(0, -1, 1, 4, 0)
    assert.same({ 0, 0, 4, 1 }, { mirrored:getBounds() })
    assert.is_true(mirrored:overlaps(sc.rect(3, 0, 1, 1)))
    assert.is_false(mirrored:overlaps(sc.rect(0, 0, 1, 1)))
  end)

  it("keeps every pixel through quarter turns and flips about its centre", function()
    local full = sc.mask(15, 16)
    full:invert()
    for n = 0, 7 do
      assert.equal(240, full:transformed(n * math.pi / 2, n < 4 and 1 or -1, 1, 7.5, 8):count())
    end
  end)

  it("counts get and set from its origin, and is independent", function()
    local source = sc.mask({ "##.", "..#" })
    local turned = source:transformed(math.pi / 2)
    source:invert()
    assert.same({ -2, 0, 2, 3 }, { turned:getBounds() })
    assert.same({ ".#", ".#", "#." }, masks.rows(turned))
    turned:set(0, 0, true)
    assert.is_true(turned:containsPoint(-1.5, 0.5))
    assert.same({ -2, 0, 2, 3 }, { turned:clone():getBounds() })
  end)

  it("has the pixels whose centres come from solid ones", function()
    local rng = random.new(3)
    for _ = 1, 80 * EFFORT do
      local model = outlines.random(rng, "mask", rng:pick(outlines.STYLES))
      local transform = randomTransform(rng, rng:chance(0.5), model.far)
      local mask = model.shape:transformed(unpack(transform))
      local left, top, w, h = mask:getBounds()
      for y = -1, h do
        for x = -1, w do
          local sx, sy = undo(transform, left + x + 0.5 + 1e-8, top + y + 0.5 + 1e-11, model.far)
          local solid = model.shape:get(math.floor(sx), math.floor(sy))
          expect(mask:get(x, y) == solid, "pixel", x, y, transform, model)
        end
      end
    end
  end)
end)

describe("body:setTransform", function()
  local function checkPlaced(world, body, expected, rng)
    local x, y = body:getPosition()
    local left, top, w, h = expected:getBounds()
    check.near({ left + x, top + y, w, h }, { body:getBounds() })
    for _ = 1, 30 do
      local px, py = rng:real(left, left + w), rng:real(top, top + h)
      local found = world:queryPoint(px + x, py + y)[1] == body
      expect(found == expected:containsPoint(px, py), "point", px, py, tostring(expected))
    end
  end

  it("replaces the last transform, and survives setShape", function()
    local rng, world = random.new(4), sc.newWorld()
    local source, transform = sc.rect(0, 0, 4, 4), { 0 }
    local body = world:add({}, source)
    for _ = 1, 300 * EFFORT do
      if rng:chance(0.4) then
        local kind = rng:chance(0.4) and "mask" or rng:pick(outlines.FIGURES)
        source = outlines.random(rng, kind, outlines.FRACTIONAL).shape
        body:setShape(source)
      else
        transform = rng:chance(0.1) and { 0 } or randomTransform(rng, rng:chance(0.3), 0)
        body:setTransform(rng:real(-99, 99), rng:real(-99, 99), unpack(transform))
      end
      if rng:chance(0.003) then collectgarbage() end
      assert(body:getShape() == source)
      checkPlaced(world, body, source:transformed(unpack(transform)), rng)
    end
  end)

  it("follows few or many edits to a mask", function()
    local rng, world, mask = random.new(5), sc.newWorld(), sc.mask(70, 20)
    local body = world:add({}, mask)
    for _ = 1, 10 * EFFORT do
      local transform = randomTransform(rng, rng:chance(0.6), 0)
      body:setTransform(0, 0, unpack(transform))
      for _ = 1, 3 do
        for _ = 1, rng:pick({ 1, 2, 5, 40 }) do
          local x, y = rng:int(0, 69), rng:int(0, 19)
          mask:set(x, y, not mask:get(x, y))
          if rng:chance(0.2) then mask[rng:pick({ "fill", "erase" })](mask, sc.circle(x, y, 4)) end
          if rng:chance(0.02) then mask:invert() end
        end
        local solid = mask:transformed(unpack(transform))
        local left, top, w, h = solid:getBounds()
        local list = {}
        for y = top + 0.5, top + h do
          for x = left + 0.5, left + w do
            local found = #world:queryPoint(x, y, nil, list) == 1
            expect(found == solid:containsPoint(x, y), "pixel", x, y, transform)
          end
        end
      end
    end
  end)

  it("gives the contact of whole masks, though their overlap needs only a part", function()
    local rng, world, contacts = random.new(6), sc.newWorld(), 0
    local mask, dot = sc.mask(40, 30), sc.rect(0, 0, 2, 2)
    mask:fill(sc.ellipse(20, 15, 20, 15))
    local body, other = world:add({}, mask), world:add({}, dot)
    for _ = 1, 40 * EFFORT do
      local angle, x, y = rng:real(0, 7), rng:real(-20, 20), rng:real(-20, 20)
      body:setTransform(0, 0, angle, 1, 1, 20, 15)
      other:setPosition(x, y)
      local expected = { mask:transformed(angle, 1, 1, 20, 15):contact(0, 0, dot, x, y) }
      assert.same(expected, { body:contact(other) })
      if expected[1] then contacts = contacts + 1 end
    end
    assert(contacts > 10)
  end)

  it("leaves no garbage when a body turns each frame", function()
    local rng, sources = random.new(6), { sc.mask(40, 9), sc.mask(300, 2) }
    for _, kind in ipairs(outlines.FIGURES) do
      table.insert(sources, outlines.random(rng, kind, outlines.WHOLE).shape)
    end
    for _, source in ipairs(sources) do
      local body, angle = sc.newWorld():add({}, source), 0
      assert.equal(0, check.garbage(function()
        angle = angle + 0.19
        body:setTransform(1, 2, angle, -1, 1, 3, 3)
      end), tostring(source))
    end
  end)

  it("leaves no garbage once a very long mask has had its widest angle", function()
    local body = sc.newWorld():add({}, sc.mask(1100, 2))
    assert.equal(0, check.garbage(function()
      for step = 0, 2 do body:setTransform(0, 0, step / 50) end
    end))
  end)

  it("changes nothing when it refuses", function()
    local body = sc.newWorld():add({}, sc.rect(0, 0, 4, 2))
    body:setTransform(1, 1, 0, 2)
    check.raises(function() body:setTransform(5, 5, 0, 1e8) end, "setTransform", "limit")
    check.raises(function() body:setTransform(5, 5, 0 / 0) end, "angle")
    check.raises(function() body:setShape(sc.tileMap(1, 1, 1, 1)) end, "tile map")
    assert.same({ 1, 1, 8, 4 }, { body:getBounds() })
  end)

  it("only moves a tile map", function()
    local body = sc.newWorld():add({}, sc.tileMap(2, 2, 8, 8))
    body:setTransform(3, 4)
    check.raises(function() body:setTransform(0, 0, 1) end, "tile map")
    assert.same({ 3, 4, 16, 16 }, { body:getBounds() })
  end)
end)
