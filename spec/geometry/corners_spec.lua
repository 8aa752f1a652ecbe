-- `contact` where several faces must be cleared at once.
local check = require "spec.support.check"
local random = require "spec.support.random"
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"

local function wayOut(a, ax, ay, b, bx, by)
  local nx, ny, depth = a:contact(ax, ay, b, bx or 0, by or 0)
  return { nx * depth, ny * depth }
end

local function painted(shape, w, h)
  local mask = sc.mask(w, h)
  mask:fill(shape)
  return mask
end

local function tilesOf(shape, cols, rows, size)
  local map = sc.tileMap(cols, rows, size, size)
  for col = 1, cols do
    for row = 1, rows do
      if sc.rect(1, 1, size - 2, size - 2):overlaps((col - 1) * size, (row - 1) * size, shape, 0, 0)
      then
        map:set(col, row, 1)
      end
    end
  end
  return map
end

describe("contact in an inner corner", function()
  local ell = sc.polygon { 0, 100, 200, 100, 200, 0, 240, 0, 240, 140, 0, 140 }
  local corners = {
    polygon = ell,
    chain = sc.chain { 0, 100, 200, 100, 200, 0 },
    group = sc.group { sc.rect(0, 100, 240, 40), sc.rect(200, 0, 40, 100) },
    tiles = tilesOf(ell, 12, 7, 20),
    mask = painted(ell, 240, 140),
  }
  local box = sc.rect(-10, -10, 20, 20)
  local intruders = {
    box, sc.circle(0, 0, 10), sc.ellipse(0, 3, 10, 7), sc.capsule(-4, 4, 4, 4, 6),
    sc.polygon { -10, 0, 0, -10, 10, 0, 0, 10 }, sc.segment(-10, 10, 10, -10),
    sc.group { sc.circle(0, 5, 5), sc.rect(0, -5, 10, 5) },
    painted(sc.circle(10, 10, 10), 20, 20):transformed(0, 1, 1, 10, 10),
  }

  for name, corner in pairs(corners) do
    it("clears both faces of a " .. name, function()
      for _, intruder in ipairs(intruders) do
        for _, sunk in ipairs { { 2, 2 }, { 0.01, 0.01 }, { 4, 0.5 }, { 1e-4, 3 } } do
          check.near({ -sunk[1], -sunk[2] },
            wayOut(intruder, 190 + sunk[1], 90 + sunk[2], corner), 1e-6)
          check.near(sunk, wayOut(corner, 0, 0, intruder, 190 + sunk[1], 90 + sunk[2]), 1e-6)
        end
      end
    end)
  end

  it("is exact for sharp shapes", function()
    local nx, ny, depth = box:contact(192, 92, ell, 0, 0)
    check.near({ -math.sqrt(0.5), -math.sqrt(0.5), math.sqrt(8) }, { nx, ny, depth }, 1e-14)
  end)

  it("finds a gap that fits exactly", function()
    local shaft = sc.tileMap({ { 1, 0, 1 }, { 1, 0, 1 }, { 1, 1, 1 } }, 20, 20)
    for _, walls in ipairs { shaft, painted(shaft, 60, 60) } do
      for _, intruder in ipairs { box, intruders[2], intruders[8] } do
        check.near({ -1.5, -3 }, wayOut(intruder, 31.5, 33, walls), 1e-6)
      end
    end
  end)

  it("backs a ball out of a wedge of any angle", function()
    for _, degrees in ipairs { 2, 10, 45, 90, 135, 170 } do
      local sin, cos = math.sin(math.rad(degrees / 2)), math.cos(math.rad(degrees / 2))
      local x, y = 900 * sin, -900 * cos
      local wedge = sc.polygon { 0, 0, x, y, 999, y, 999, 99, -999, 99, -999, y, -x, y }
      for _, turn in ipairs { 0, 0.3, 2 } do
        local function turned(u, v)
          return u * math.cos(turn) - v * math.sin(turn), u * math.sin(turn) + v * math.cos(turn)
        end
        local ax, ay = turned(0.1, 3 - 5 / sin)
        check.near({ turned(-0.1, -3) },
          wayOut(sc.circle(0, 0, 5), ax, ay, wedge:transformed(turn)), 1e-6 / sin)
      end
    end
  end)

  it("prefers up, then left, among equal ways", function()
    local cross = sc.group { sc.rect(-99, -1, 198, 2), sc.rect(-1, -99, 2, 198) }
    check.near({ -11, -11 }, wayOut(box, 0, 0, cross))
    check.near({ 10, -11 }, wayOut(box, 1, 0, cross))
  end)
end)

-- Tries moves on rings inside the contact's depth. `overlaps` has its own oracle, and shares no
-- method with `contact`.
local function expectShortest(rng, a, ax, ay, b, bx, by)
  local nx, ny, depth = a.shape:contact(ax, ay, b.shape, bx, by)
  if not nx then return false end
  local function fail(problem, dx, dy)
    error(("%s %s\n  %s\n  %s\n  at %s, the contact is %s"):format(problem, shapes.show { dx, dy },
      a.source, b.source, shapes.show { ax, ay, bx, by }, shapes.show { nx, ny, depth }), 0)
  end
  if a.shape:overlaps(ax + nx * depth, ay + ny * depth, b.shape, bx, by) then
    fail("they still overlap after", nx * depth, ny * depth)
  end
  for _, part in ipairs { 0.999, 0.97, 0.9, 0.75, 0.5, 0.25 } do
    local radius, phase = depth * part - 1e-4, rng:real(0, 1)
    for i = 1, radius > 0 and 90 or 0 do
      local angle = (i + phase) * math.pi / 45
      local dx, dy = radius * math.cos(angle), radius * math.sin(angle)
      if not a.shape:overlaps(ax + dx, ay + dy, b.shape, bx, by) then
        fail("a shorter way out is", dx, dy)
      end
    end
  end
  return true
end

local function described(source)
  return { source = source, shape = assert((rawget(_G, "loadstring") or load)(
    "local sc, painted = ... return " .. source))(sc, painted) }
end

-- A corner at (60, 60), open between two directions, in walls too thick to be the way out.
local function randomCorner(rng, kind)
  local from, opening = rng:real(0, 7), math.rad(rng:pick { 90, rng:real(15, 175) })
  local points = { 60, 60 }
  for i = 0, 5 do
    local angle = from + opening + (2 * math.pi - opening) * i / 5
    points[2 * i + 3], points[2 * i + 4] = 60 + 58 * math.cos(angle), 60 + 58 * math.sin(angle)
  end
  local solid = ("sc.polygon{%s}"):format(shapes.show(points))
  local function wall(i) return shapes.show { points[i], points[i + 1], 60, 60 } end
  return described(({
    polygon = solid,
    chain = ("sc.chain{%s, %s}"):format(wall(3), shapes.show { points[13], points[14] }),
    group = ("sc.group{sc.capsule(%s, 6), sc.capsule(%s, 9)}"):format(wall(3), wall(13)),
    mask = ("painted(%s, 120, 120)"):format(solid),
    tileMap = ([[(function(map, solid)
      for i = 0, 899 do
        local col, row = i %% 30, math.floor(i / 30)
        if sc.rect(0, 0, 1, 1):overlaps(4 * col, 4 * row, solid, 0, 0) then
          map:set(col + 1, row + 1, 1)
        end
      end
      return map
    end)(sc.tileMap(30, 30, 4, 4), %s)]]):format(solid),
  })[kind]), math.cos(from + opening / 2), math.sin(from + opening / 2)
end

describe("contact gives the shortest way out #stress", function()
  for seed, ground in ipairs { "polygon", "chain", "group", "mask", "tileMap" } do
    it("of the corners of a " .. ground, function()
      local rng, total, sunk = random.new(seed), 0, 0
      for _ = 1, 2 * shapes.effort do
        local corner, ux, uy = randomCorner(rng, ground)
        for _, kind in ipairs(shapes.kinds) do
          local shape, figure = shapes.random(rng, kind, "fractional")
          local x, y = 60 + 45 * ux - figure.bounds.left, 60 + 45 * uy - figure.bounds.top
          local along = 45 * (shape:sweep(x, y, -45 * ux, -45 * uy, corner.shape, 0, 0) or 1)
            + rng:real(0, 4)
          x, y = x - along * ux + rng:real(-2, 2), y - along * uy + rng:real(-2, 2)
          total = total + 1
          if expectShortest(rng, figure, x, y, corner, 0, 0) then sunk = sunk + 1 end
        end
      end
      assert.is_true(sunk > total / 2)
    end)
  end

  for seed, style in ipairs(shapes.styles) do
    it(("for every pair of kinds, on %s input"):format(style), function()
      local rng, total, sunk = random.new(seed), 0, 0
      for _ = 1, 2 * shapes.effort do
        for _, aKind in ipairs(shapes.kinds) do
          for last = 0, 4 do
            local _, a = shapes.random(rng, aKind, style)
            local _, b = shapes.random(rng, shapes.kinds[#shapes.kinds - last], style)
            local ax, ay, bx, by = shapes.place(rng, a, b, style, -1)
            total = total + 1
            if expectShortest(rng, a, ax, ay, b, bx, by) then sunk = sunk + 1 end
          end
        end
      end
      assert.is_true(sunk > total / 4)
    end)
  end
end)
