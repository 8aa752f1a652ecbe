local sc = require "sdlcollide"
local check = require "spec.support.check"
local gaps = require "spec.support.gaps"
local masks = require "spec.support.masks"
local pieces = require "spec.support.pieces"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local expect = require("spec.support.outlines").expect
local BOX = sc.rect(0, 0, 10, 10)

local function checkPair(a, ax, ay, b, bx, by)
  local d, nx, ny, px, py = a.shape:distance(ax, ay, b.shape, bx, by)
  local function demand(holds, what)
    expect(holds, what, a.source, { ax, ay }, b.source, { bx, by }, "gave", { d, nx, ny, px, py })
  end
  demand(math.abs(d - gaps.between(a, ax, ay, b, bx, by)) < 1e-7, "wrong distance:")
  demand(math.abs(d - b.shape:distance(bx, by, a.shape, ax, ay)) < 1e-7, "not symmetric:")
  demand(gaps.fromPoint(px, py, b, bx, by) < 2e-6, "the point is not on b:")
  demand(gaps.fromPoint(px + d * nx, py + d * ny, a, ax, ay) < 2e-6, "the way does not end on a:")
  if pieces.overlaps(a, ax, ay, b, bx, by) then
    demand(d == 0 and nx == 0 and ny == 0, "an overlap:")
    return false
  end
  demand(math.abs(nx * nx + ny * ny - 1) < 1e-12, "the normal's length:")
  return true
end

describe("distance agrees with projections #stress", function()
  for i, kind in ipairs(shapes.kinds) do
    it(("from a %s to every kind"):format(kind), function()
      local rng, apart, cases = random.new(i), 0, 0
      for _, other in ipairs(shapes.kinds) do
        for _, style in ipairs(shapes.styles) do
          for _ = 1, 3 * shapes.effort do
            local _, a = shapes.random(rng, kind, style)
            local _, b = shapes.random(rng, other, style)
            local ax, ay, bx, by = shapes.place(rng, a, b, style, rng:pick({ 0, 3, 40 }))
            apart, cases = apart + (checkPair(a, ax, ay, b, bx, by) and 1 or 0), cases + 1
          end
        end
      end
      assert.is_true(apart > cases / 3 and apart < cases)
    end)
  end

  it("for masks that span many words", function()
    local rng = random.new(11)
    local function specks()
      local figure = { shape = sc.mask(rng:int(60, 700), rng:int(60, 700)), source = "specks" }
      local w, h = figure.shape:getSize()
      for i = 1, rng:int(1, 12) do
        local x, y = rng:int(0, w - 1), rng:int(0, h - 1)
        local speck =
          pieces.rect(x, y, rng:int(1, math.min(w - x, 80)), rng:int(1, math.min(h - y, 5)))
        figure[i] = speck[1]
        figure.shape:fill(speck.shape)
      end
      return shapes.measure(figure)
    end
    for _ = 1, 60 * shapes.effort do
      local a = rng:chance(0.5) and specks()
        or select(2, shapes.random(rng, rng:pick(shapes.kinds), "fractional"))
      checkPair(a, rng:real(-300, 900), rng:real(-300, 900), specks(), 0, 0)
    end
  end)
end)

describe("distance", function()
  it("gives the gap, the normal out of b, and b's nearest point", function()
    check.near({ 45, -0.6, -0.8, 30, 40 }, { sc.circle(0, 0, 5):distance(sc.rect(30, 40, 10, 10)) })
    check.near({ 5, -1, 0, 115, 105 }, { BOX:distance(100, 100, BOX, 115, 100) })
  end)

  it("is 0 with no normal in an overlap", function()
    check.near({ 0, 0, 0, 7.5, 5 }, { BOX:distance(5, 0, BOX, 0, 0) })
  end)

  it("is 0 with the true face's normal in a touch, also at a seam", function()
    local block = sc.tileMap({ { 1, 1, 1 }, { 1, 1, 1 }, { 1, 1, 1 } }, 10, 10)
    for _, solid in ipairs({ block, masks.full(30, 30) }) do
      for _, way in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
        local d, nx, ny = BOX:distance(10 + 20 * way[1], 10 + 20 * way[2], solid, 0, 0)
        assert.same({ 0, way[1], way[2] }, { d, nx, ny })
      end
    end
  end)

  it("is nil for an empty shape", function()
    local hollow = sc.tileMap({ { 1 } }, 4, 4)
    hollow:define(1, false)
    for _, empty in ipairs({ sc.mask(4, 4), sc.mask(3000, 3000), sc.mask(0, 0), sc.circle(0, 0, 0),
      sc.tileMap(90, 90, 4, 4), sc.tileMap({ { 1 } }, 0, 4), hollow, sc.group({}) }) do
      assert.is_nil(BOX:distance(empty))
      assert.is_nil(empty:distance(BOX))
    end
  end)

  it("leaves no garbage, and names its bad arguments", function()
    local mask = masks.full(90, 9)
    assert.equal(0, check.garbage(function() BOX:distance(0, 50, mask, 0, 0) end))
    check.raises(function() BOX:distance(1) end, "distance", "b must be a shape")
    check.raises(function() BOX:distance(0, 0, BOX, 0 / 0, 0) end, "distance", "bx")
  end)
end)
