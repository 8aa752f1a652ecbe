-- An oracle for the normal that a world gives at a body's corner, where another body may cover the
-- face that the shape alone would give. It feels for faces with short casts.
local sc = require "sdlcollide"

-- How far from the corner a face is tried, and how far above it.
local ALONG, ABOVE = 1e-3, 1e-5
local DOT = sc.circle(0, 0, 1e-8)

-- In all of these, an item has a `shape`, `x` and `y`, and without a probe it is a point or a ray.
local function cast(probe, item, x, y, dx, dy)
  if probe then return probe:sweep(x, y, dx, dy, item.shape, item.x, item.y) end
  return item.shape:raycast(x - item.x, y - item.y, x + dx - item.x, y + dy - item.y)
end

local function hasFaceAt(probe, item, x, y, nx, ny)
  local t, mx, my =
    cast(probe, item, x + ABOVE * nx, y + ABOVE * ny, -2 * ABOVE * nx, -2 * ABOVE * ny)
  return t and t > 0.4 and mx * nx + my * ny > 1 - 1e-9 or false
end

-- The short ways from x, y along which an item has a face with this normal: none, one or two.
local function waysAlong(probe, item, x, y, nx, ny)
  local ways = {}
  for side = -ALONG, ALONG, 2 * ALONG do
    local ax, ay = -side * ny, side * nx
    if hasFaceAt(probe, item, x + ax, y + ay, nx, ny) then ways[#ways + 1] = { ax, ay } end
  end
  return ways
end

local function isCovered(probe, items, x, y, nx, ny, way)
  x, y = x + ABOVE * nx + way[1], y + ABOVE * ny + way[2]
  for _, item in ipairs(items) do
    if probe and probe:overlaps(x, y, item.shape, item.x, item.y)
      or not probe and item.shape:containsPoint(x - item.x, y - item.y) then
      return true
    end
  end
  return false
end

-- Whether a path that passes just clear of a face's end meets an open face of an outer corner.
local function hasOpenFace(probe, item, near, x, y, dx, dy, nx, ny, way)
  local scale = 10 * ALONG / math.sqrt(dx * dx + dy * dy)
  local aside = dx * way[2] - dy * way[1] > 0 and -0.01 or 0.01
  dx, dy = dx * scale, dy * scale
  local t, mx, my = cast(probe, item, x - dx - aside * dy, y - dy + aside * dx, 2 * dx, 2 * dy)
  local ways = t and t > 0 and waysAlong(probe, item, x, y, mx, my) or {}
  return #ways == 1 and ways[1][1] * nx + ways[1][2] * ny < -ABOVE / 10
    and not isCovered(probe, near, x, y, mx, my, ways[1])
end

-- The probe has come to x, y along dx, dy, and has hit the item, whose shape gives the normal
-- nx, ny. Says whether a world of these `items` may give mx, my.
return function(probe, item, items, x, y, dx, dy, nx, ny, mx, my)
  local isOwn, near = math.abs(nx - mx) < 1e-8 and math.abs(ny - my) < 1e-8, {}
  for _, other in ipairs(items) do
    if other ~= item and (probe or DOT):touches(x, y, other.shape, other.x, other.y) then
      near[#near + 1] = other
    end
  end
  if #near == 0 or nx == 0 and ny == 0
    or probe and probe:overlaps(x, y, item.shape, item.x, item.y) then
    return isOwn
  end
  local ways = waysAlong(probe, item, x, y, nx, ny)
  if #ways ~= 1 or not isCovered(probe, near, x, y, nx, ny, ways[1]) then return isOwn end
  if isOwn then return not hasOpenFace(probe, item, near, x, y, dx, dy, nx, ny, ways[1]) end
  return mx * dx + my * dy < 0 and #waysAlong(probe, item, x, y, mx, my) > 0
end
