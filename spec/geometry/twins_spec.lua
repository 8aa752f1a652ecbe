-- The same solid, made in two ways, gives the same answers: seams do not show, and each fast path
-- agrees with the general one.
local masks = require "spec.support.masks"
local random = require "spec.support.random"
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"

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

-- `convex` twins have the same contacts too. Where a sweep meets two faces at once, twins marked
-- `eitherFace` may each name another.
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
  { "a rect and its triangles", eitherFace = true, ofRect(function(cols, rows, w, h)
    return fullMap(cols, rows, w, h, twoTriangles(w, h))
  end) },
  { "a mask and a tile map", ofMask(function(ids) return sc.tileMap(ids, 1, 1) end) },
  { "a mask and a group of rects", eitherFace = true, ofMask(function(ids)
    local rects = { sc.rect(0, 0, 0, 0) }
    for row, line in ipairs(ids) do
      for col, id in ipairs(line) do rects[#rects + 1] = sc.rect(col - 1, row - 1, id, id) end
    end
    return sc.group(rects)
  end) },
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

-- Whether a sweep from a hair to one side gives the normal that was found.
local function isFaceBeside(found, a, ax, ay, dx, dy, b, bx, by)
  for side = -1e-5, 1e-5, 2e-5 do
    local _, nx, ny = a:sweep(ax + side * dy, ay - side * dx, dx, dy, b, bx, by)
    if nx and math.abs(nx - found.nx) + math.abs(ny - found.ny) < 1e-3 then return true end
  end
  return false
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

  local function differs(actual, ...)
    local expected = answers(convex, ...)
    if twins.eitherFace and expected.t and actual.t and isFaceBeside(actual, ...) then
      expected.nx, expected.ny = actual.nx, actual.ny
    end
    return difference(expected, actual)
  end
  local found = answers(convex, other, ax, ay, dx, dy, twin, bx, by)
  local reversed = differs(answers(convex, twin, bx, by, -dx, -dy, other, ax, ay),
    plain, bx, by, -dx, -dy, other, ax, ay)
  local problem = differs(found, other, ax, ay, dx, dy, plain, bx, by)
    or reversed and "in reverse, " .. reversed
  return problem and ("%s\n  %s, at %s\n  %s, at and by %s"):format(problem, source,
    shapes.show({ bx, by }), figure.source, shapes.show({ ax, ay, dx, dy })), found.t ~= nil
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
