-- The same solid, made in two ways, gives the same answers: seams do not show, and each fast path
-- agrees with the general one.
local check = require "spec.support.check"
local masks = require "spec.support.masks"
local random = require "spec.support.random"
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

local function grid(cols, rows, id)
  local ids = {}
  for row = 1, rows do
    ids[row] = {}
    for col = 1, cols do ids[row][col] = id(col - 1, row - 1) end
  end
  return ids
end

local function fullMap(cols, rows, w, h, tile)
  local map = sc.tileMap(grid(cols, rows, function() return 1 end), w, h)
  if tile then map:define(1, tile) end
  return map
end

local function rectPolygon(w, h)
  return sc.polygon({ 0, 0, w, 0, w, h, 0, h })
end

local function twoTriangles(w, h)
  return sc.group({ sc.polygon({ 0, 0, w, 0, w, h }), sc.polygon({ 0, 0, w, h, 0, h }) })
end

local function mapOfPixels(ids)
  return sc.tileMap(ids, 1, 1)
end

local function groupOfRects(ids)
  local rects = { sc.rect(0, 0, 0, 0) }
  for row, line in ipairs(ids) do
    for col, id in ipairs(line) do rects[#rects + 1] = sc.rect(col - 1, row - 1, id, id) end
  end
  return sc.group(rects)
end

-- Twins of a rect of cols x rows cells, each w x h.
local function ofRect(make)
  return function(rng)
    local cols, rows, w, h = rng:int(1, 3), rng:int(1, 3), rng:int(1, 3), rng:int(1, 3)
    return sc.rect(0, 0, cols * w, rows * h), make(cols, rows, w, h),
      "cols, rows, w, h = " .. shapes.show({ cols, rows, w, h })
  end
end

-- Twins of a random mask, given as a grid of 0 and 1.
local function ofMask(make)
  return function(rng)
    local mask, source = sc.mask(rng:int(1, 6), rng:int(1, 6)), ""
    local w, h = mask:getSize()
    local ids = grid(w, h, function(x, y)
      mask:set(x, y, rng:chance(0.6))
      source = source .. (x == 0 and " " or "") .. (mask:get(x, y) and "#" or ".")
      return mask:get(x, y) and 1 or 0
    end)
    return mask, make(ids), "mask" .. source
  end
end

-- `convex` twins have the same contacts too.
local TWINS = {
  { "a rect and a polygon", convex = true, ofRect(function(cols, rows, w, h)
    return rectPolygon(cols * w, rows * h)
  end) },
  { "a rect and its pixels", ofRect(function(cols, rows, w, h)
    return masks.full(cols * w, rows * h)
  end) },
  { "a rect and its tiles", ofRect(fullMap) },
  { "a rect and its mask tiles", ofRect(function(cols, rows, w, h)
    return fullMap(cols, rows, w, h, masks.full(w, h))
  end) },
  { "a rect and its polygon tiles", ofRect(function(cols, rows, w, h)
    return fullMap(cols, rows, w, h, rectPolygon(w, h))
  end) },
  { "a rect and its triangles", ofRect(function(cols, rows, w, h)
    return fullMap(cols, rows, w, h, twoTriangles(w, h))
  end) },
  { "a mask and a tile map", ofMask(mapOfPixels) },
  { "a mask and a group of rects", ofMask(groupOfRects) },
  { "a circle and a round ellipse", convex = true, function(rng)
    local r = rng:int(1, 5)
    return sc.circle(0, 0, r), sc.ellipse(0, 0, r, 2 * r):transformed(0, 1, 0.5), "r = " .. r
  end },
}

-- All that is compared, as numbers by name.
local function answers(convex, a, ax, ay, dx, dy, b, bx, by)
  local found = {
    overlaps = a:overlaps(ax, ay, b, bx, by) and 1 or 0,
    touches = a:touches(ax, ay, b, bx, by) and 1 or 0,
  }
  if found.overlaps == 0 then
    found.t, found.nx, found.ny = a:sweep(ax, ay, dx, dy, b, bx, by)
  elseif convex then
    found.nx, found.ny, found.depth = a:contact(ax, ay, b, bx, by)
  end
  return found
end

local function difference(expected, actual)
  for _, name in ipairs({ "overlaps", "touches", "t", "depth", "nx", "ny" }) do
    local one, other = expected[name], actual[name]
    if one ~= other and not (one and other and math.abs(one - other) <= 1e-6) then
      return ("%s is %s, not %s"):format(name, tostring(other), tostring(one))
    end
  end
end

-- Each way round. Returns what differs, and whether a sweep hit.
local function mismatch(convex, plain, twin, bx, by, other, ax, ay, dx, dy)
  local found = answers(convex, other, ax, ay, dx, dy, twin, bx, by)
  local reversed = difference(answers(convex, plain, bx, by, -dx, -dy, other, ax, ay),
    answers(convex, twin, bx, by, -dx, -dy, other, ax, ay))
  return difference(answers(convex, other, ax, ay, dx, dy, plain, bx, by), found)
    or reversed and "in reverse, " .. reversed, found.t ~= nil
end

local function boundsOf(shape)
  local x, y, w, h = shape:getBounds()
  return { bounds = { left = x, top = y, right = x + w, bottom = y + h } }
end

-- Returns what went wrong, and whether a sweep hit.
local function compare(twins, rng, kind, style)
  local plain, twin, source = twins[2](rng)
  local other, figure = shapes.random(rng, kind, style)
  local ax, ay, bx, by = shapes.place(rng, figure, boundsOf(plain), style)
  local way, convex = rng:int(1, 4), twins.convex and #figure == 1
  local dx = way == 1 and 0 or shapes.number(rng, style, -8, 8)
  local dy = way == 2 and 0 or shapes.number(rng, style, -8, 8)
  if rng:chance(0.7) then ax, ay, dx, dy = ax - dx, ay - dy, 2 * dx, 2 * dy end

  local problem, hit = mismatch(convex, plain, twin, bx, by, other, ax, ay, dx, dy)
  return problem and ("%s\n  %s, at %s\n  %s, at and by %s"):format(problem, source,
    shapes.show({ bx, by }), figure.source, shapes.show({ ax, ay, dx, dy })), hit
end

for seed, twins in ipairs(TWINS) do
  describe(twins[1] .. " #stress", function()
    for _, style in ipairs(shapes.styles) do
      it(("answer alike on %s input"):format(style), function()
        local rng, failures, total, hits = random.new(seed), {}, 0, 0
        for _ = 1, (style == "whole" and 60 or 15) * shapes.effort do
          for _, kind in ipairs(shapes.kinds) do
            local problem, hit = compare(twins, rng, kind, style)
            failures[#failures + 1] = problem
            total, hits = total + 1, hits + (hit and 1 or 0)
          end
        end
        if #failures > 0 then
          table.sort(failures, function(one, other) return #one < #other end)
          error(("%d of %d cases failed, such as:\n%s"):format(#failures, total,
            table.concat(failures, "\n", 1, math.min(#failures, 4))), 0)
        end
        assert.is_true(hits > total / 10)
      end)
    end
  end)
end

describe("a sweep that meets a seam and a corner at one moment", function()
  local function cutRect(cols, rows, w, h, tile)
    return { sc.rect(0, 0, cols * w, rows * h), fullMap(cols, rows, w, h, tile(w, h)) }
  end
  local function cutMask(make, rows)
    local mask = sc.mask(rows)
    local ids = grid(#rows[1], #rows, function(x, y) return mask:get(x, y) and 1 or 0 end)
    return { mask, make(ids) }
  end
  local slopes = sc.tileMap({ { 2 }, { 2 } }, 2, 4)
  slopes:define(2, sc.polygon({ 0, 4, 2, 0, 2, 4 }))

  -- The twins and their place, then what is swept, from where and by how much, and the normal.
  for name, case in pairs({
    ["two chains under polygon tiles"] = { cutRect(2, 1, 1, 2, rectPolygon), 10, 7,
      sc.group({ sc.chain({ -4, 3, 2, 9, -3, 7, 1, 7 }), sc.chain({ -2, 3, -2, -2, -6, 1 }) })
        :transformed(1.5 * math.pi, 1, 1, 2, 0), 4, 13, 0, -12, normal = { 0, 1 } },
    ["a tip under triangles"] = { cutRect(2, 2, 2, 1, twoTriangles), -14, -1,
      sc.segment(0, -3, -4, -7), -8, 8, -1, -1, normal = { 0, 1 } },
    ["a tip beside triangles"] = { cutRect(3, 2, 1, 3, twoTriangles), 3, -13,
      sc.segment(1, -3, -2, -7), -1, -11, 12, 16, normal = { -1, 0 } },
    ["a tip along the seam of triangles"] = { cutRect(2, 3, 2, 1, twoTriangles), -8, -2,
      sc.segment(-2, 1, -6, -1), -6, -3, 8, 4, normal = { 0, -1 } },
    ["slopes beside triangles"] = { cutRect(1, 3, 1, 2, twoTriangles), 1, -3,
      slopes, 6, -11, -8, 12, normal = { 1, 0 } },
    ["segments on tiles"] = { cutMask(mapOfPixels, { "#..", "...", ".#.", "###", "###" }), 7, -2,
      sc.group({ sc.chain({ 6, -2, 6, -3, 12, -5 }), sc.segment(3, -5, 3, -2),
        sc.segment(6, -4, 7, -5) }), 2, -1, 0, 14, normal = { 0, -1 } },
    ["a chain under rects"] = { cutMask(groupOfRects, { "####", ".#.#", "#..#", "#.##" }), 13, -11,
      sc.chain({ 1, 3, -1, 1, 2, 1 }):transformed(1.5 * math.pi, 2, 2, -1, -2), 8, -4, 0, -2,
      normal = { 0, 1 } },
    ["a chain on rects"] = { cutMask(groupOfRects, { "###.#", "..###", ".....", "..##." }), -3, -6,
      sc.chain({ -1, 2, -4, 3, -4, 4, -4, 1 }):transformed(math.pi, -1, -1, -1, 1), 4, -8, 0, 4,
      normal = { 0, -1 } },
  }) do
    it("gives the whole solid's normal for " .. name, function()
      local twins, bx, by, other, ax, ay, dx, dy = unpack(case)
      assert.is_nil((mismatch(false, twins[1], twins[2], bx, by, other, ax, ay, dx, dy)))
      local _, nx, ny = other:sweep(ax, ay, dx, dy, twins[2], bx, by)
      check.near(case.normal, { nx, ny })
    end)
  end
end)
