local sc = require "sdlcollide"
local check = require "spec.support.check"
local masks = require "spec.support.masks"
local pieces = require "spec.support.pieces"
local random = require "spec.support.random"

local NAN, INFINITY = 0 / 0, math.huge
local KINDS = { "rect", "circle", "mask" }

-- Each fills the box from (0, 0) to (10, 10), and reaches the middle of all four sides.
local function samples()
  return { rect = sc.rect(0, 0, 10, 10), circle = sc.circle(5, 5, 5), mask = masks.full(10, 10) }
end

-- Halves make exact touches common; other numbers make fractional overlaps.
local function number(rng, lo, hi)
  return rng:chance(0.7) and rng:int(2 * lo, 2 * hi) / 2 or rng:real(lo, hi)
end

local function randomFigure(rng, kind)
  local x, y = number(rng, -2, 2), number(rng, -2, 2)
  if kind == "rect" then return pieces.rect(x, y, number(rng, 0, 8), number(rng, 0, 8)) end
  if kind == "circle" then return pieces.circle(x + 3, y + 3, number(rng, 0, 5)) end
  local density = rng:pick({ 0.15, 0.5, 0.9 })
  return pieces.mask(rng:int(1, 7), rng:int(1, 7), function() return rng:chance(density) end)
end

describe("rects, circles and masks", function()
  it("give their bounds", function()
    assert.same({ -1.5, 2, 3, 4.25 }, { sc.rect(-1.5, 2, 3, 4.25):getBounds() })
    assert.same({ 7.5, -22.5, 5, 5 }, { sc.circle(10, -20, 2.5):getBounds() })
    assert.same({ 0, 0, 70, 3 }, { sc.mask(70, 3):getBounds() })
    assert.same({ 0, 0, 3, 2 }, { sc.mask({ "...", ".#." }):getBounds() })
    assert.same({ 4, 5, 0, 0 }, { sc.rect(4, 5, 0, 0):getBounds() })
  end)

  it("name their type", function()
    for kind, shape in pairs(samples()) do
      assert.equal("userdata", type(shape))
      assert.equal(kind, shape:getType())
      assert.matches(kind, tostring(shape), 1, true)
    end
  end)

  it("overlap by a tenth on either side of the origin", function()
    assert.is_true(sc.rect(0.1, 0, 10, 10):overlaps(sc.rect(10, 0, 10, 10)))
    assert.is_true(sc.rect(-9.9, -10, 10, 10):overlaps(sc.rect(0, -10, 10, 10)))
  end)

  it("overlap as a cross, with no corner inside", function()
    assert.is_true(sc.rect(0, 4, 10, 2):overlaps(sc.rect(4, 0, 2, 10)))
  end)

  it("overlap when one lies within the other", function()
    for _, outer in pairs(samples()) do
      local inners = { sc.rect(0, 0, 0.5, 0.5), sc.circle(0, 0, 0.25), masks.full(1, 1) }
      for _, inner in ipairs(inners) do
        assert.is_true(outer:overlaps(0, 0, inner, 4.25, 4.25))
        assert.is_true(inner:overlaps(4.25, 4.25, outer, 0, 0))
      end
    end
  end)

  it("miss where only their boxes overlap", function()
    local circle = sc.circle(0, 0, 5)
    assert.is_false(circle:touches(sc.rect(4, 4, 5, 5)))
    assert.is_false(circle:touches(sc.circle(8, 8, 5)))
    local ring = sc.mask({ "#####", "#...#", "#...#", "#...#", "#####" })
    assert.is_false(ring:touches(sc.circle(2.5, 2.5, 1.4)))
    assert.is_true(ring:touches(sc.rect(1, 1, 3, 3)))
    assert.is_false(ring:overlaps(sc.rect(1, 1, 3, 3)))
  end)

  it("touch corner to corner", function()
    local shapes = samples()
    for _, a in ipairs({ shapes.rect, shapes.mask }) do
      for _, b in ipairs({ shapes.rect, shapes.mask }) do
        assert.is_true(a:touches(0, 0, b, 10, 10))
        assert.is_false(a:overlaps(0, 0, b, 10, 10))
        assert.is_true(a:touches(0, 0, b, 10 + 6e-7, 10 + 6e-7))
        -- Each axis is within EPSILON here, but the gap is not.
        assert.is_false(a:touches(0, 0, b, 10 + 9e-7, 10 + 9e-7))
      end
      assert.is_true(a:touches(sc.circle(13, 14, 5)))
      assert.is_false(a:overlaps(sc.circle(13, 14, 5)))
    end
  end)

  it("meet nothing when empty", function()
    local empties = { sc.rect(5, 2, 0, 6), sc.rect(2, 5, 6, 0), sc.circle(5, 5, 0), sc.mask(9, 9) }
    for _, empty in ipairs(empties) do
      assert.is_false(empty:containsPoint(5, 5))
      assert.is_false(empty:touches(empty))
      for _, shape in pairs(samples()) do
        assert.same({ false, false }, { empty:overlaps(shape), shape:overlaps(empty) })
        assert.same({ false, false }, { empty:touches(shape), shape:touches(empty) })
      end
    end
  end)

  it("leave no garbage", function()
    local shapes = samples()
    assert.equal(0, check.garbage(function()
      for _, a in pairs(shapes) do
        for _, b in pairs(shapes) do
          a:overlaps(b)
          a:touches(0.5, 0, b, 9, 3.25)
        end
        a:containsPoint(1, 2)
        a:getBounds()
        a:getType()
      end
    end))
  end)
end)

for i, kindA in ipairs(KINDS) do
  for j, kindB in ipairs(KINDS) do
    describe("a " .. kindA .. " and a " .. kindB, function()
      it("tell touching from overlapping by EPSILON, on every side", function()
        assert.equal(1e-6, sc.EPSILON)
        local a, b = samples()[kindA], samples()[kindB]
        local cases = {
          { gap = -2e-6, overlaps = true, touches = true },
          { gap = -5e-7, overlaps = false, touches = true },
          { gap = 0, overlaps = false, touches = true },
          { gap = 5e-7, overlaps = false, touches = true },
          { gap = 2e-6, overlaps = false, touches = false },
        }
        for _, origin in ipairs({ 0, -0.3, 999900.7 }) do
          for _, side in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
            for _, case in ipairs(cases) do
              local x, y = origin + side[1] * (10 + case.gap), origin + side[2] * (10 + case.gap)
              assert.same(case, {
                gap = case.gap,
                overlaps = a:overlaps(origin, origin, b, x, y),
                touches = a:touches(origin, origin, b, x, y),
              })
            end
          end
        end
      end)

      it("agree with a test of every two pieces", function()
        local rng = random.new(10 * i + j)
        local overlapping, touching, apart = 0, 0, 0
        for trial = 1, 120 do
          local a, b = randomFigure(rng, kindA), randomFigure(rng, kindB)
          assert.equal(pieces.overlaps(a, 0, 0, b, 0, 0), a.shape:overlaps(b.shape))
          assert.equal(pieces.touches(a, 0, 0, b, 0, 0), a.shape:touches(b.shape))
          for _ = 1, 25 do
            local ax, ay = number(rng, -100, 100), number(rng, -100, 100)
            local bx, by = ax + number(rng, -6, 6), ay + number(rng, -6, 6)
            local overlaps = pieces.overlaps(a, ax, ay, b, bx, by)
            local touches = pieces.touches(a, ax, ay, b, bx, by)
            if overlaps ~= a.shape:overlaps(ax, ay, b.shape, bx, by)
              or touches ~= a.shape:touches(ax, ay, b.shape, bx, by) then
              error(("trial %d: %s at %.17g, %.17g and %s at %.17g, %.17g"):format(
                trial, tostring(a.shape), ax, ay, tostring(b.shape), bx, by))
            end
            if overlaps then
              overlapping = overlapping + 1
            elseif touches then
              touching = touching + 1
            else
              apart = apart + 1
            end
          end
        end
        assert.is_true(overlapping > 200 and apart > 200 and touching > 0)
      end)
    end)
  end
end

describe("containsPoint", function()
  it("includes the left and top edges only, with no tolerance", function()
    for _, shape in ipairs({ sc.rect(0, 0, 4, 3), masks.full(4, 3) }) do
      for _, point in ipairs({ { 0, 0 }, { 0, 1 }, { 2, 0 }, { 2, 2 }, { 4 - 1e-9, 3 - 1e-9 } }) do
        assert.is_true(shape:containsPoint(point[1], point[2]))
      end
      for _, point in ipairs({ { 4, 0 }, { 0, 3 }, { 4, 3 }, { -1e-12, 1 }, { 1, -1e-12 } }) do
        assert.is_false(shape:containsPoint(point[1], point[2]))
      end
    end
  end)

  it("follows a circle's outline, with no tolerance", function()
    local circle = sc.circle(1, 2, 5)
    assert.is_true(circle:containsPoint(4, 6 - 1e-9))
    assert.is_false(circle:containsPoint(4, 6 + 1e-9))
  end)

  for seed, kind in ipairs(KINDS) do
    it("agrees with the pieces of a " .. kind, function()
      local rng, inside = random.new(seed), 0
      for trial = 1, 100 do
        local figure = randomFigure(rng, kind)
        for _ = 1, 30 do
          -- Points right on an outline are defined for straight edges only.
          local x = kind == "circle" and rng:real(-2, 8) or number(rng, -2, 8)
          local y = number(rng, -2, 8)
          local expected = pieces.containsPoint(figure, x, y)
          if expected ~= figure.shape:containsPoint(x, y) then
            error(("trial %d: %.17g, %.17g in %s"):format(trial, x, y, tostring(figure.shape)))
          end
          if expected then inside = inside + 1 end
        end
      end
      assert.is_true(inside > 100)
    end)
  end
end)

describe("bad arguments to shapes", function()
  local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
  local BAD_NUMBERS = {
    { NAN, "NaN" }, { INFINITY, "finite" }, { -INFINITY, "finite" }, { 2e8, "limit" },
    { "1", "string" }, { {}, "table" }, { true, "boolean" }, { nil, "nil" },
  }

  -- Spoils each named number among the arguments in turn.
  local function refusesBadNumbers(name, call, arguments, names)
    for position, argumentName in pairs(names) do
      for _, bad in ipairs(BAD_NUMBERS) do
        local spoiled = { unpack(arguments) }
        spoiled[position] = bad[1]
        check.raises(function() call(unpack(spoiled, 1, #arguments)) end,
          ("#%d to '%s' (%s "):format(position, name, argumentName), bad[2])
      end
    end
  end

  it("are named by the constructors", function()
    refusesBadNumbers("rect", sc.rect, { 0, 0, 1, 1 }, { "x", "y", "w", "h" })
    refusesBadNumbers("circle", sc.circle, { 0, 0, 1 }, { "cx", "cy", "r" })
  end)

  it("include negative sizes", function()
    check.raises(function() sc.rect(0, 0, -1, 1) end,
      "bad argument #3 to 'rect' (w must not be negative, got -1)")
    check.raises(function() sc.rect(0, 0, 1, -0.5) end, "#4 to 'rect'", "h must not be negative")
    check.raises(function() sc.circle(0, 0, -1) end, "#3 to 'circle'", "r must not be negative")
  end)

  for _, kind in ipairs(KINDS) do
    it("are named by a " .. kind .. "'s methods", function()
      local shape = samples()[kind]
      for _, method in ipairs({ "overlaps", "touches" }) do
        refusesBadNumbers(method, function(...) shape[method](shape, ...) end,
          { 0, 0, shape, 0, 0 }, { [2] = "ay", [4] = "bx", [5] = "by" })
        check.raises(function() shape[method](shape, NAN, 0, shape, 0, 0) end, "#1", "ax", "NaN")
        check.raises(function() shape[method](shape) end, "#1", method)
        check.raises(function() shape[method](shape, {}) end, "#1", method, "table")
        check.raises(function() shape[method](shape, io.stdout) end, "#1", method)
        check.raises(function() shape[method](shape, 0, 0, sc.newWorld(), 0, 0) end, "#3", "shape")
      end
      refusesBadNumbers("containsPoint", function(...) shape:containsPoint(...) end,
        { 0, 0 }, { "x", "y" })
    end)
  end

  it("include a method called without its shape", function()
    local rect = sc.rect(0, 0, 1, 1)
    for _, method in ipairs({ "overlaps", "touches", "containsPoint", "getBounds", "getType" }) do
      check.raises(function() rect[method]() end, method, "self")
      check.raises(function() rect[method](io.stdout, rect) end, method, "self")
    end
  end)
end)
