local sc = require "sdlcollide"
local check = require "spec.support.check"
local masks = require "spec.support.masks"
local outlines = require "spec.support.outlines"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local EFFORT, expect = shapes.effort, outlines.expect
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

local function checkRay(model, x, y, x2, y2)
  local far, dx, dy = model.far, x2 - x, y2 - y
  local t, nx, ny, px, py = model.shape:raycast(x + far, y + far, x2 + far, y2 + far)
  local expected, inside = outlines.raycast(model, x, y, dx, dy)
  local function demand(holds, what)
    expect(holds, what, "ray", { x, y, x2, y2 }, "gave", { t, nx, ny, px, py }, "not", expected,
      inside, "at", model)
  end
  demand((t == nil) == (expected == nil), "wrong answer:")
  if not t then return false end
  demand(t >= 0 and t <= 1 and math.abs(t - expected) < 1e-7, "wrong time:")
  local hx, hy = x + expected * dx, y + expected * dy
  demand(math.abs(px - far - hx) + math.abs(py - far - hy) < 1e-6, "wrong point:")
  local tOut = model.world:raycastAll(x + far, y + far, x2 + far, y2 + far)[1].tOut
  local exit = outlines.exit(model, x, y, dx, dy, expected)
  demand(tOut >= t and math.abs(tOut - exit) < 1e-7, ("leaves at %g, not %g:"):format(tOut, exit))
  if inside then
    demand(nx == 0 and ny == 0, "normal from inside:")
  else
    demand(math.abs(nx * nx + ny * ny - 1) < 1e-12, "normal's length:")
    demand(nx * dx + ny * dy < 1e-9 and outlines.hasFace(model, px - far, py - far, nx, ny),
      "wrong normal:")
  end
  return true
end

describe("points and rays agree with the outline", function()
  for k, kind in ipairs(outlines.KINDS) do
    for s, how in ipairs(outlines.STYLES) do
      it(("of a %s, on %s numbers"):format(kind, how.name), function()
        local rng, hits = random.new(100 * k + s), 0
        local function number() return how.number(rng, -1, 11) end
        for _ = 1, 20 * EFFORT do
          local model = outlines.random(rng, kind, how)
          model.world = sc.newWorld()
          model.world:add({}, model.shape)
          for _ = 1, 20 do
            local x, y = number(), number()
            local inside = model.shape:containsPoint(x + model.far, y + model.far)
            expect(inside == outlines.contains(model, x, y), "point", x, y, inside, model)
            local x2, y2 = rng:chance(0.15) and x or number(), rng:chance(0.15) and y or number()
            if checkRay(model, x, y, x2, y2) then hits = hits + 1 end
          end
        end
        assert.is_true(hits > 20)
      end)
    end
  end
end)

describe("a turned polygon", function()
  -- The corners of the stem's piece lie on an edge of the bar's.
  it("has no crack between its pieces", function()
    local tee = sc.polygon({ 0, 0, 30, 0, 30, 10, 20, 10, 20, 30, 10, 30, 10, 10, 0, 10 })
    for step = 1, 700 do
      local angle = step / 100
      local cos, sin, turned = math.cos(angle), math.sin(angle), tee:transformed(angle)
      for along = 11, 19, 2 do
        local x, y = along * cos - 10 * sin, along * sin + 10 * cos
        assert(turned:containsPoint(x, y))
        check.near({ 0, 0, 0, x, y }, { turned:raycast(x, y, x + 3, y + 1) }, 0)
        check.near({ 0, 0, 0, x, y }, { turned:raycast(x, y, x + cos, y + sin) }, 0)
      end
    end
  end)
end)

describe("a ray", function()
  it("along the line of a turned edge hits nowhere but on that edge", function()
    local rng = random.new(9)
    for _ = 1, 2000 do
      local angle, x, y = rng:real(0, 7), rng:real(-9, 9), rng:real(-9, 9)
      local dx, dy = math.cos(angle), math.sin(angle)
      local wedge = sc.polygon({ x, y, x + dx, y + dy, x + 3 * dx - dy, y + 3 * dy + dx })
      local t = wedge:raycast(x - 5 * dx, y - 5 * dy, x + 5 * dx, y + 5 * dy)
      if t then check.near(0.55, t, 0.05 + 1e-9) end
    end
  end)

  local box = sc.rect(0, 0, 10, 10)

  it("that ends on an edge, heading in, hits at 1", function()
    assert.same({ 1, -1, 0, -2, 2 }, { sc.rect(-2, -1, 5, 5):raycast(-4, 2, -2, 2) })
    assert.same({ 1, 1, 0, 10, 2 }, { box:raycast(14, 2, 10, 2) })
    assert.same({ 1, 0.6, 0.8, 3, 4 }, { sc.circle(0, 0, 5):raycast(7, 5, 3, 4) })
  end)

  it("that starts on an edge hits when it enters, and misses when it leaves", function()
    assert.same({ 0, 1, 0, 10, 5 }, { box:raycast(10, 5, 8, 5) })
    assert.is_nil(box:raycast(0, 5, -1, 5))
  end)

  it("from inside has no normal", function()
    assert.same({ 0, 0, 0, 5, 5 }, { box:raycast(5, 5, 50, 5) })
    assert.same({ 0, 0, 0, 5, 5 }, { box:raycast(5, 5, 5, 5) })
  end)

  it("runs along a top or left edge, but not a bottom or right one", function()
    assert.same({ 0.5, -1, 0, 0, 0 }, { box:raycast(-5, 0, 5, 0) })
    assert.is_nil(box:raycast(-5, 10, 5, 10))
    assert.is_nil(box:raycast(10, -5, 10, 5))
  end)

  it("hits a segment from either side, but not from on it or along it", function()
    local wall = sc.segment(0, -5, 0, 5)
    assert.same({ 0.5, -1, 0, 0, 0 }, { wall:raycast(-1, 0, 1, 0) })
    assert.same({ 0.5, 1, 0, 0, 0 }, { wall:raycast(1, 0, -1, 0) })
    assert.is_nil(wall:raycast(0, 0, 1, 0))
    assert.is_nil(wall:raycast(0, -9, 0, 9))
  end)

  it("that only grazes a circle hits its left half", function()
    assert.is_nil(sc.circle(4, 4, 1):raycast(3, 1, 6, 5))
    check.near({ 0.4, -0.8, 0.6, 3.2, 4.6 }, { sc.circle(4, 4, 1):raycast(2, 3, 5, 7) })
  end)

  it("gets the normal of a true face where pieces meet", function()
    local map = sc.tileMap({ { 1, 2 } }, 4, 3)
    map:define(2, sc.polygon({ 0, 0, 4, 3, 0, 3 }))
    check.near({ 0.5, 0.6, -0.8, 4, 0 }, { map:raycast(8, 0, 0, 0) })
    local notched = sc.polygon({ 0, 0, 4, 3, 8, 0, 8, 9, 0, 9 })
    local _, nx, ny = notched:raycast(4, 0, 4, 6)
    check.near({ 0.6, -0.8 }, { math.abs(nx), ny })
    local dented = sc.polygon({ 4, 5, 8, 8, 10, 9, 8, 7, 9, 3, 8, 3, 5, 2, 4, 3 })
    check.near({ 0.2, 0.5 ^ 0.5, -0.5 ^ 0.5, 8, 7 }, { dented:raycast(10, 7, 0, 7) })
  end)

  it("leaves from the tip of a narrow notch", function()
    local notched = sc.polygon({ 7, 6, 1, 10, 2, 8, 1, 8, 1, 3, 2, 2, 5, 1, 7, 0, 9, 0 })
    assert.is_nil(notched:transformed(0, 1, 1, 999000, 999000):raycast(-998998, -998992, -998999,
      -998991))
  end)

  it("hits a small circle from the far end of the world", function()
    local t, nx, ny, px, py = sc.circle(0, 0, 0.5):raycast(-1e8, 0.3, 1e8, 0.3)
    check.near({ 0.5, -0.8, 0.6, -0.4, 0.3 }, { t, nx, ny, px, py }, 1e-6)
  end)

  it("never slips out through a corner of a closed chain or between a polygon's pieces", function()
    local rng = random.new(1)
    for _ = 1, 100 * EFFORT do
      local model = outlines.random(rng, "polygon", outlines.FRACTIONAL)
      local loop, closed = model.loops[1], {}
      for i = 1, #loop + 2 do closed[i] = loop[(i - 1) % #loop + 1] end
      local chain = sc.chain(closed)
      for i = 1, #loop, 2 do
        local x, y = 5 + (loop[i] - 5) * 9, 5 + (loop[i + 1] - 5) * 9
        expect(chain:raycast(5, 5, x, y), "escaped at point", i, loop)
        local t = model.shape:raycast(x, y, 5, 5)
        expect(t and math.abs(t - 8 / 9) < 1e-9, "went in at point", i, t, loop)
      end
    end
  end)

  it("gives sane answers at the limits of size and precision", function()
    assert.is_false(sc.ellipse(0, 0, 1, 1e-200):containsPoint(-5, 0))
    local rng = random.new(3)
    local EXTREMES = { 0, 5e-324, 1e-200, 1e-90, 1e-30, 1e-9, 0.1, 1, 3, 1e3, 1e6, 1e8 }
    local function number() return rng:pick(EXTREMES) * rng:pick({ -1, 1 }) end
    for _ = 1, 300 * EFFORT do
      local model = outlines.random(rng, rng:pick(outlines.FIGURES), outlines.WHOLE)
      local shape, steps = model.shape, {}
      for i = 1, rng:int(0, 3) do
        local step = { rng:pick({ 0, 1, number() }), number(), number(), number(), number() }
        local ok, result = pcall(shape.transformed, shape, unpack(step))
        expect(ok or result:find("limit"), result)
        shape, steps[i] = ok and result or shape, ok and step
      end
      local left, top, w, h = shape:getBounds()
      local function isNearBounds(x, y)
        return math.max(left - x, x - left - w, top - y, y - top - h) < 1e-3 and x + y == x + y
      end
      for _ = 1, 20 do
        local ray = { number(), number(), number(), number() }
        expect(not shape:containsPoint(ray[1], ray[2]) or isNearBounds(ray[1], ray[2]), "point",
          ray, steps, model)
        local t, nx, ny, px, py = shape:raycast(unpack(ray))
        local length = t and nx * nx + ny * ny
        expect(not t or (t >= 0 and t <= 1 and isNearBounds(px, py)
          and (math.abs(length - 1) < 1e-9 or length + t == 0)), ray, { t, nx, ny, px, py }, steps,
          model)
      end
    end
  end)

  it("leaves no garbage, nor does a point", function()
    for _, kind in ipairs(outlines.KINDS) do
      local shape = outlines.random(random.new(2), kind, outlines.WHOLE).shape
      assert.equal(0, check.garbage(function()
        for y = 0, 10 do shape:raycast(-1, 5, 11, y) shape:containsPoint(5, y) end
      end))
    end
  end)

  it("names its bad arguments", function()
    check.raises(function() box:raycast(0, 0, 0 / 0, 1) end, "raycast", "x2")
    check.raises(function() box:raycast(0, 0, 1) end, "raycast", "y2")
    check.raises(function() box:raycast(2e8, 0, 1, 1) end, "raycast", "x1")
  end)
end)

describe("a ray through the corner of two diagonal cells or pixels", function()
  local function grids(rows)
    local ids, texts = {}, {}
    for i, row in ipairs(rows) do
      ids[i], texts[i] = row, table.concat(row):gsub("0", "."):gsub("1", "#")
    end
    local shaped = sc.tileMap(ids, 1, 1)
    shaped:define(1, sc.polygon({ 0, 0, 1, 0, 1, 1, 0, 1 }))
    return { sc.tileMap(ids, 1, 1), sc.mask(texts), shaped }
  end

  it("hits there with the vertical normal, from every side and at every slope", function()
    local rng = random.new(5)
    for _, way in ipairs({ { 1, 1 }, { -1, -1 }, { 1, -1 }, { -1, 1 } }) do
      local rows = way[1] == way[2] and { { 0, 1 }, { 1, 0 } } or { { 1, 0 }, { 0, 1 } }
      for _, grid in ipairs(grids(rows)) do
        for i = 1, 40 do
          local dx = way[1] * (i == 1 and 0.5 or rng:real(0.1, 9))
          local dy = way[2] * (i == 1 and 0.5 or rng:real(0.1, 9))
          check.near({ 0.5, 0, -way[2], 1, 1 }, { grid:raycast(1 - dx, 1 - dy, 1 + dx, 1 + dy) })
          check.near({ 1, 0, -way[2], 1, 1 }, { grid:raycast(1 - way[1], 1 - way[2], 1, 1) })
          assert.is_nil(grid:raycast(1, 1, 1 + dx, 1 + dy))
        end
      end
    end
  end)

  it("passes one such corner alone, or a row of them on one side", function()
    for _, grid in ipairs(grids({ { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 } })) do
      assert.is_nil(grid:raycast(0.5, 0.5, 2.5, 2.5))
    end
  end)

  it("is stopped there also after running along a slope", function()
    local map = sc.tileMap({ { 2, 1 } }, 3, 2)
    map:define(2, sc.polygon({ 0, 0, 3, 2, 0, 2 }))
    assert.equal(0.5, (map:raycast(0, 0, 6, 4)))
  end)

  it("gives the cell whose level face it sees", function()
    local world = sc.newWorld()
    local body = world:add({}, sc.tileMap({ { 0, 1 }, { 1, 0 } }, 10, 10))
    assert.same({ body, 0.5, 0, -1, 10, 10, 1, 2 }, { world:raycast(5, 5, 15, 15) })
    assert.same({ body, 0.5, 0, 1, 10, 10, 2, 1 }, { world:raycast(15, 15, 5, 5) })
  end)
end)

describe("a ricochet", function()
  it("does not hit the circle that it starts on", function()
    local ball = sc.circle(0, 0, 50)
    for i = 1, 1000 do
      local x, y = 200 * math.cos(i), 200 * math.sin(i)
      local _, _, _, px, py = ball:raycast(x, y, 1, 2)
      assert(not ball:raycast(px, py, x, y))
    end
  end)

  it("does not hit its own start on any kind, near or far #stress", function()
    local rng, bounces = random.new(6), 0
    for _ = 1, 1500 * EFFORT do
      local shape, figure = shapes.random(rng, rng:pick(shapes.kinds), rng:pick(shapes.styles))
      local world, bounds = sc.newWorld(), figure.bounds
      local atX, atY = rng:real(-99, 99), rng:real(-99, 99)
      world:add({}, shape, { x = atX, y = atY })
      local x = atX + rng:real(bounds.left, bounds.right)
      local y = atY + rng:real(bounds.top, bounds.bottom)
      local angle = rng:real(0, 7)
      local dx, dy = 40 * math.cos(angle), 40 * math.sin(angle)
      local hit, _, nx, ny, px, py = world:raycast(x - dx, y - dy, x + dx, y + dy)
      if hit then
        local into = 2 * (dx * nx + dy * ny)
        local _, t = world:raycast(px, py, px + dx - into * nx, py + dy - into * ny)
        expect(not t or t > 1e-8, figure.source, { atX, atY }, { x, y, dx, dy }, t)
        bounces = bounces + 1
      end
    end
    assert.is_true(bounces > 1000)
  end)

  it("is not let off by a segment that it starts in line with, past the end", function()
    local wall = sc.segment(0, 0, 10, 0)
    assert.is_nil(wall:raycast(1e-8, -5e-10, 10, 0.1))
    check.near({ 5e-9, 0, -1, 4e-8, 0 }, { wall:raycast(-1e-8, -5e-10, 10, 0.1) }, 1e-12)
    assert.is_nil(wall:raycast(-1, -5e-10, 10, 5e-10))
  end)

  it("is let off only within 1e-9, and not at a seam", function()
    local box, pair = sc.rect(0, 0, 10, 10), sc.tileMap({ { 1, 1, 0, 1 } }, 10, 10)
    assert.is_nil(box:raycast(0.9e-9, 5, -1, 9))
    assert.same({ 0, 0, 0, 2e-9, 5 }, { box:raycast(2e-9, 5, -1, 9) })
    assert.same({ 0, 0, 0, 10 - 1e-10, 5 }, { pair:raycast(10 - 1e-10, 5, 50, 5) })
    check.near({ 0.5, -1, 0, 30, 5 }, { pair:raycast(20 - 1e-10, 5, 40, 5) })
  end)
end)

describe("tOut", function()
  it("is where a ray first leaves a body, or 1", function()
    local world = sc.newWorld()
    world:add({}, sc.tileMap({ { 1, 1, 0, 1 } }, 10, 10))
    local through, into = world:raycastAll(-10, 5, 90, 5)[1], world:raycastAll(-10, 5, 15, 5)[1]
    check.near({ 0.1, 0.3, 0.4, 1 }, { through.t, through.tOut, into.t, into.tOut })
  end)

  it("follows a ray through a thick mask, each way", function()
    local world, mask = sc.newWorld(), masks.full(1000, 700)
    mask:erase(sc.rect(900, 0, 10, 700))
    world:add({}, mask)
    check.near(0.95, world:raycastAll(-50, 3, 950, 690)[1].tOut)
    check.near(0.9, world:raycastAll(900, 690, -100, 3, type)[1].tOut)
  end)
end)

describe("a full grid answers points and rays as its rect does", function()
  -- Rays start and end on seams and corners, or anywhere.
  local function compare(seed, sizes, makeGrid)
    local rng = random.new(seed)
    for _ = 1, 30 * EFFORT do
      local cols, rows, w, h = rng:int(1, 70), rng:int(1, 20), rng:pick(sizes), rng:pick(sizes)
      local grid, rect = makeGrid(cols, rows, w, h), sc.rect(0, 0, cols * w, rows * h)
      local world = sc.newWorld()
      for _, shape in ipairs({ grid, rect }) do world:add({}, shape) end
      local function place(count, size)
        return (rng:chance(0.8) and rng:int(-2, count + 2) or rng:real(-2, count + 2)) * size
      end
      for _ = 1, 60 do
        local x, y = place(cols, w), place(rows, h)
        local x2 = rng:chance(0.2) and x or place(cols, w)
        local y2 = rng:chance(0.2) and y or place(rows, h)
        local a, b = { rect:raycast(x, y, x2, y2) }, { grid:raycast(x, y, x2, y2) }
        local same = #a == #b and rect:containsPoint(x, y) == grid:containsPoint(x, y)
        for i = 1, #a do same = same and math.abs(a[i] - b[i]) < 1e-9 end
        local exit = #a > 0 and world:raycastAll(x, y, x2, y2)
        same = same and (not exit or math.abs(exit[1].tOut - exit[2].tOut) < 1e-9)
        expect(same, { cols, rows, w, h }, "ray", { x, y, x2, y2 }, "rect", a, "grid", b)
      end
    end
  end

  local function fullMap(cols, rows, w, h, tile)
    local map = sc.tileMap(cols, rows, w, h)
    for i = 0, cols * rows - 1 do map:set(i % cols + 1, math.floor(i / cols) + 1, 1) end
    if tile then map:define(1, tile) end
    return map
  end

  local SIZES = { 1, 16, 0.1, 1 / 3, 7.3, 12345.678 }

  it("for a mask", function() compare(1, { 1 }, masks.full) end)
  it("for a tile map", function() compare(2, SIZES, fullMap) end)

  it("for tiles that are masks", function()
    compare(3, { 1, 3, 16 }, function(cols, rows, w, h)
      return fullMap(cols, rows, w, h, masks.full(w, h))
    end)
  end)

  it("for tiles that are rects", function()
    compare(4, SIZES, function(cols, rows, w, h)
      return fullMap(cols, rows, w, h, sc.rect(0, 0, w, h))
    end)
  end)

  it("for tiles of two triangles", function()
    compare(5, { 1, 16, 2.5 }, function(cols, rows, w, h)
      local halves = { sc.polygon({ 0, 0, w, 0, 0, h }), sc.polygon({ w, 0, w, h, 0, h }) }
      return fullMap(cols, rows, w, h, sc.group(halves))
    end)
  end)
end)
