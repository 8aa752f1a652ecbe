-- Pairs of shapes whose right answers are known, most of them easy to get wrong.
local check = require "spec.support.check"
local random = require "spec.support.random"
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"

-- The normal and depth of a contact.
local function wayOut(a, b)
  local nx, ny, depth = a:contact(b)
  return { nx, ny, depth }
end

local function sweep(a, dx, dy, b)
  return { a:sweep(0, 0, dx, dy, b, 0, 0) }
end

local function tiles(size, ...)
  return sc.tileMap({ ... }, size, size)
end

describe("a contact", function()
  it("is a tenth deep on either side of the origin", function()
    check.near({ -1, 0, 0.1 }, wayOut(sc.rect(0.1, 0, 10, 10), sc.rect(10, 0, 10, 10)))
    check.near({ -1, 0, 0.1 }, wayOut(sc.rect(-9.9, -10, 10, 10), sc.rect(0, -10, 10, 10)))
  end)

  it("parts a cross", function()
    check.near({ 0, -1, 6, 5, 5 }, { sc.rect(0, 4, 10, 2):contact(sc.rect(4, 0, 2, 10)) })
  end)

  it("takes a circle out of a rect by the nearest side", function()
    check.near({ 0, -1, 13 }, wayOut(sc.circle(70, 8, 5), sc.rect(0, 0, 100, 20)))
  end)

  it("prefers up, left, right and down when they tie", function()
    local squares = {
      sc.rect(0, 0, 2, 2), sc.polygon({ 0, 0, 2, 0, 2, 2, 0, 2 }), sc.mask({ "##", "##" }),
      tiles(1, { 1, 1 }, { 1, 1 }),
    }
    local ties = { { 0, 0, 0, -1 }, { 1, -1, 0, -1 }, { -1, 1, -1, 0 }, { 1, 1, 1, 0 } }
    for _, a in ipairs(squares) do
      for _, b in ipairs(squares) do
        for _, tie in ipairs(ties) do
          local nx, ny = a:contact(tie[1], tie[2], b, 0, 0)
          check.near({ tie[3], tie[4] }, { nx, ny })
        end
      end
    end
  end)

  it("prefers the same ways between round shapes with one centre", function()
    check.near({ 0, -1, 5 }, wayOut(sc.circle(0, 0, 2), sc.circle(0, 0, 3)))
    check.near({ 0, -1, 6 }, wayOut(sc.ellipse(0, 0, 4, 2), sc.ellipse(0, 0, 2, 4)
      :transformed(0, 3, 1)))
    check.near({ -1, 0, 3 }, wayOut(sc.ellipse(0, 0, 1, 5), sc.circle(0, 0, 2)))
    check.near({ 0, -1, 2 }, wayOut(sc.circle(0, 0, 1), sc.capsule(0, 0, 0, 5, 1)))
  end)

  it("draws a segment back out of the seam that it pokes into", function()
    local floor = tiles(16, { 0, 0, 0, 0 }, { 1, 1, 1, 1 }, { 1, 1, 1, 1 })
    check.near({ 0, -1, 0.5 }, wayOut(sc.segment(32, 10, 32, 16.5), floor))
    check.near({ 0, 1, 0.5 }, wayOut(floor, sc.segment(32, 10, 32, 16.5)))
    for _, x in ipairs({ 2, 2 + 5e-7, 2 - 1e-6 }) do
      check.near({ 0, -1, 0.5 }, wayOut(sc.segment(x, -3, x, 0.5), sc.mask({ "####", "####" })))
    end
  end)
end)

describe("an ellipse", function()
  it("is not its box, nor a circle", function()
    assert.is_false(sc.ellipse(0, 0, 10, 1):touches(sc.circle(0, 5, 1)))
    assert.is_true(sc.ellipse(0, 0, 10, 1):overlaps(sc.circle(6, 2, 1.5)))
  end)

  it("is hit where its outline is, however flat", function()
    for _, rx in ipairs({ 10, 1e3, 1e6 }) do
      for _, ry in ipairs({ 1, 1e-3, 1e-7 }) do
        local top = -0.8 * ry
        local t, _, _, px, py = sc.circle(0.6 * rx, -5, 1e-5)
          :sweep(0, 0, 1, 10, sc.ellipse(0.5, 0, rx, ry), 0, 0)
        check.near({ (5 + top - 1e-5) / 10, 0.6 * rx + t, top }, { t, px, py }, 1e-2 * ry + 1e-6)
      end
    end
  end)
end)

describe("a sweep", function()
  it("that grazes a long face stops where the shapes touch", function()
    local wedge = sc.polygon({
      -999.299998, -1000.699998, 23000.7, -6000.6999989999995, 0.7000004999999999,
      -0.7000010099999999, 0.7, -0.7,
    })
    local t = wedge:sweep(0, 0, 94000, 94000, wedge, 94000, 94000)
    assert.is_true(wedge:touches(t * 94000, t * 94000, wedge, 94000, 94000))
  end)

  local block = sc.rect(0, 0, 100, 100)

  it("gives the point at which a circle meets a rect", function()
    check.near({ 0.99, 0, 1, 50, 100 }, sweep(sc.circle(50, 200, 1), 0, -100, block))
  end)

  it("lets a resting circle roll or leave, but not sink", function()
    local ball = sc.circle(50, -5, 5)
    for _, path in ipairs({ { 10, 0 }, { -100, 0 }, { 0, -10 }, { 3, -1 }, { 0, 0 } }) do
      assert.same({}, sweep(ball, path[1], path[2], block))
    end
    check.near({ 0, 0, -1, 50, 0 }, sweep(ball, 10, 1, block))
  end)

  it("hits at t = 1 when it ends flush", function()
    check.near({ 1, -1, 0, 0, 5 }, sweep(sc.rect(-14, 0, 10, 10), 4, 0, block))
    check.near({ 1, -1, 0, 0, 5 }, sweep(sc.circle(-14, 5, 10), 4, 0, block))
  end)

  it("takes the vertical normal corner on corner", function()
    for _, b in ipairs({ block, sc.mask({ "##", "##" }), sc.polygon({ 0, 0, 5, 0, 0, 5 }) }) do
      check.near({ 0.5, 0, -1, 0, 0 }, sweep(sc.rect(-6, -6, 2, 2), 8, 8, b))
    end
  end)

  it("finds one pixel with another, from far away", function()
    local pixel = sc.mask({ "#" })
    check.near({ 0.5, -1, 0, 0, 0.5 }, { pixel:sweep(-1 - 5e5, 0, 1e6, 0, pixel, 0, 0) })
  end)

  it("shows the face of a tiled wall, though a chain touches it twice", function()
    local chain = sc.chain({ 6, 7, 4, 1, 5, 1, 5, 0, 1, 0 })
    check.near({ 0.5, 1, 0, 3, 1 }, sweep(chain, -2, 0, sc.tileMap({ { 1 }, { 1 }, { 1 } }, 3, 1)))
  end)
end)

describe("a segment", function()
  it("overlaps along a seam, but not along an outline", function()
    local map = tiles(4, { 1, 1 }, { 1, 0 })
    assert.is_true(sc.segment(4, 1, 4, 2):overlaps(map))
    assert.is_false(sc.segment(4, 4, 4, 9):overlaps(map))
    assert.is_true(sc.segment(4, 3.99, 4, 9):overlaps(map))
  end)

  it("only touches what pinches it at a point", function()
    local segment = sc.segment(-5, 0, 5, 0)
    for _, pinch in ipairs({
      sc.group({ sc.circle(0, -1, 1), sc.circle(0, 1, 1) }),
      sc.group({ sc.rect(-2, 0, 4, 4), sc.polygon({ 0, 0, -3, -1, 3, -1 }) }),
      sc.group({ sc.rect(-2, 0, 2, 2), sc.rect(0, -2, 2, 2) }),
    }) do
      assert.is_true(segment:touches(pinch))
      assert.is_false(segment:overlaps(pinch))
    end
  end)

  it("meets the outline at a seam, and not a face that ends there", function()
    local halves = sc.group({ sc.polygon({ 0, 0, 1, 0, 1, 2 }), sc.polygon({ 0, 0, 1, 2, 0, 2 }) })
    local wall = sc.tileMap({ { 1 }, { 1 } }, 1, 2)
    wall:define(1, halves)
    check.near({ 0.5, -1, 0, 0, 2 }, sweep(sc.segment(-9, 2, -5, 2), 10, 0, wall))
  end)

  it("stays stopped at a chain's joint", function()
    for _, side in ipairs({ -1, 1 }) do
      local chain = sc.chain({ 3 * side, -1, 0, 0, 4 * side, 2 })
      check.near(0.5, sweep(sc.segment(-9, 0, -5, 0), 10, 0, chain)[1])
      for _, rounding in ipairs({ -1e-9, 0, 1e-9 }) do
        check.near(0, sweep(sc.segment(-4, 0, rounding, 0), 10, 0, chain)[1])
      end
    end
  end)

  it("stays stopped at another, however nearly parallel", function()
    local wall = sc.segment(-5, 0, 5, 0)
    for tilt = 0, 40 do
      for _, y in ipairs({ -0.3, -1.1, -2.7 }) do
        local segment, at = sc.segment(-1, 0, 1, tilt * 1e-7), y
        for _ = 1, 3 do at = at + 7 * assert(segment:sweep(0, at, 0, 7, wall, 0, 0)) end
        check.near(-tilt * 1e-7, at, 1e-6)
      end
    end
  end)
end)

describe("rounding #stress", function()
  it("does not stall the way out of a polygon that is scaled flat", function()
    local flat = sc.polygon({ -7, 3, -2, -1, -1, -3, -5, -5, -5, -2 }):transformed(0, 1e-90, 1e5)
    local needle = sc.circle(2, -2, 2):transformed(4.4090988279362673, 0.001, 1000)
    local x, y = -1908.7186244135546, -124192.26901367147
    local nx, ny, depth = flat:contact(x, y, needle, 0, 0)
    assert.is_false(flat:overlaps(x + nx * depth, y + ny * depth, needle, 0, 0))
  end)

  it("does not join capsules that lie apart on one line", function()
    local rng = random.new(1)
    for _ = 1, 2000 * shapes.effort do
      local x, y, angle = rng:real(-1e6, 1e6), rng:real(-1e6, 1e6), rng:real(0, 7)
      local ux, uy, gap = math.cos(angle), math.sin(angle), rng:real(0.01, 0.5)
      local a = sc.capsule(x - 9 * ux, y - 9 * uy, x - ux, y - uy, 1)
      local b = sc.capsule(ux, uy, 7 * ux, 7 * uy, 1)
      assert(not a:touches(0, 0, b, x + gap * ux, y + gap * uy))
    end
  end)

  -- Turning and shifting the polygon bends its all but straight side, and may reverse a tiny edge.
  for name, side in pairs({
    ["points all but in line"] = { 2, -1e-12, 5, -2e-12, 8, -1e-12 },
    ["points all but repeated"] = { 1e-11, -1e-12, 10 - 1e-11, -1e-12 },
  }) do
    it("does not dent a polygon with " .. name, function()
      local rng, points = random.new(2), { 10, 0, 10, 10, 0, 10, 0, 0 }
      for i, number in ipairs(side) do points[8 + i] = number end
      local probe = sc.polygon({ 0, -3, 3, 0, 1, 3, -3, 1 })
      for _ = 1, 200 * shapes.effort do
        local angle, ox, oy = rng:real(0, 7), rng:real(-1e5, 1e5), rng:real(-1e5, 1e5)
        local function thereAndBack(shape)
          return shape:transformed(angle, 1, 1, ox, oy):transformed(-angle)
        end
        local x, y = rng:real(0, 10) - ox, rng:real(0, 10) - oy
        local _, _, expected = probe:contact(x, y, thereAndBack(sc.rect(0, 0, 10, 10)), 0, 0)
        local _, _, depth = probe:contact(x, y, thereAndBack(sc.polygon(points)), 0, 0)
        check.near(expected, depth, 1e-7)
      end
    end)
  end
end)

describe("the contact of two large grids", function()
  it("is that of their rects, though they share thousands of tiles", function()
    local map, whole = sc.tileMap(90, 90, 4, 4), sc.rect(0, 0, 360, 360)
    for row = 1, 90 do
      for col = 1, 90 do map:set(col, row, 1) end
    end
    local nx, ny, depth = whole:contact(13, -22.5, whole, 0, 0)
    local mapX, mapY, mapDepth = map:contact(13, -22.5, map, 0, 0)
    check.near({ nx, ny, depth }, { mapX, mapY, mapDepth })
  end)
end)
