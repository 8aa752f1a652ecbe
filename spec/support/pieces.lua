-- A slow oracle for rects, circles and masks. A figure holds a real shape beside the same shape as
-- a plain list of pieces, each a box grown by a radius; a mask has one piece for each solid pixel.
local sc = require "sdlcollide"

local EPSILON = 1e-6

local pieces = {}

local function piece(x, y, w, h, radius)
  return { left = x, top = y, right = x + w, bottom = y + h, radius = radius }
end

function pieces.rect(x, y, w, h)
  local figure = { shape = sc.rect(x, y, w, h), bounds = piece(x, y, w, h, 0) }
  if w > 0 and h > 0 then figure[1] = figure.bounds end
  return figure
end

function pieces.circle(x, y, r)
  local figure = { shape = sc.circle(x, y, r), bounds = piece(x - r, y - r, 2 * r, 2 * r, 0) }
  if r > 0 then figure[1] = piece(x, y, 0, 0, r) end
  return figure
end

function pieces.mask(w, h, isSolid)
  local figure = { shape = sc.mask(w, h), bounds = piece(0, 0, w, h, 0) }
  for y = 0, h - 1 do
    for x = 0, w - 1 do
      if isSolid(x, y) then
        figure.shape:set(x, y, true)
        figure[#figure + 1] = piece(x, y, 1, 1, 0)
      end
    end
  end
  return figure
end

-- The gap between two pieces when b is shifted by (dx, dy); minus the depth when they overlap.
local function gap(a, b, dx, dy)
  local x = math.max(a.left - b.right - dx, b.left + dx - a.right)
  local y = math.max(a.top - b.bottom - dy, b.top + dy - a.bottom)
  local between = (x > 0 and y > 0) and math.sqrt(x * x + y * y) or math.max(x, y)
  return between - a.radius - b.radius
end

local function smallestGap(a, b, dx, dy)
  local smallest = math.huge
  for _, ofA in ipairs(a) do
    for _, ofB in ipairs(b) do smallest = math.min(smallest, gap(ofA, ofB, dx, dy)) end
  end
  return smallest
end

function pieces.overlaps(a, ax, ay, b, bx, by)
  local dx, dy = bx - ax, by - ay
  return gap(a.bounds, b.bounds, dx, dy) < 0 and smallestGap(a, b, dx, dy) < -EPSILON
end

function pieces.touches(a, ax, ay, b, bx, by)
  return smallestGap(a, b, bx - ax, by - ay) <= EPSILON
end

function pieces.containsPoint(figure, x, y)
  for _, p in ipairs(figure) do
    if p.radius > 0 then
      if (x - p.left) ^ 2 + (y - p.top) ^ 2 < p.radius ^ 2 then return true end
    elseif x >= p.left and x < p.right and y >= p.top and y < p.bottom then
      return true
    end
  end
  return false
end

return pieces
