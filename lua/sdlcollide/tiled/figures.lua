-- Private. Turns what is drawn in Tiled, on an object layer or on a tile, into shapes.
local ROOT = (...):match("^(.*)%.tiled%.figures$")
local sc = require(ROOT) ---@module "sdlcollide"
local fields = require(ROOT .. ".tiled.fields") ---@module "sdlcollide.tiled.fields"

local min, max = math.min, math.max

local figures = {}

---The shape of whatever has no size. It collides with nothing.
figures.EMPTY = sc.rect(0, 0, 0, 0)

---@param shapes sdlcollide.Shape[]
---@param where string
function figures.union(shapes, where)
  if #shapes <= 1 then return shapes[1] or figures.EMPTY end
  local ok, group = pcall(sc.group, shapes)
  if not ok then fields.fail(where, "it has too many points; in Tiled, split or simplify it") end
  return group
end

---`shape:transformed`, with an error that names what was being placed.
---@param where string
function figures.transformed(shape, where, ...)
  if shape == figures.EMPTY then return shape end
  local ok, result = pcall(shape.transformed, shape, ...)
  if not ok then fields.tooFar(where) end
  return result
end

---@param where string
function figures.shifted(shape, x, y, where)
  if x == 0 and y == 0 then return shape end
  return figures.transformed(shape, where, 0, 1, 1, -x, -y)
end

---Turns a shape about the origin by an object's rotation.
---@param object table
---@param where string
function figures.turned(shape, object, where)
  local degrees = fields.number(object, "rotation", where, 0)
  return degrees == 0 and shape or figures.transformed(shape, where, math.rad(degrees))
end

-- Outlines that `sc.polygon` refuses are cut into trapezoids by level lines.

local function xAt(edge, y)
  local top, bottom = edge.top, edge.bottom
  if y == bottom.y then return bottom.x end
  return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y)
end

local function slopingEdges(points)
  local edges = {}
  for i, top in ipairs(points) do
    local bottom = points[i % #points + 1]
    if bottom.y < top.y then top, bottom = bottom, top end
    if top.y < bottom.y then edges[#edges + 1] = { top = top, bottom = bottom, place = i } end
  end
  table.sort(edges, function(a, b)
    if a.top.y ~= b.top.y then return a.top.y < b.top.y end
    return a.place < b.place
  end)
  return edges
end

-- Every y at which an edge starts, ends or crosses another, in order.
local function levelsOf(edges, where)
  local levels = {}
  for i, edge in ipairs(edges) do
    levels[#levels + 1], levels[#levels + 2] = edge.top.y, edge.bottom.y
    for j = i + 1, #edges do
      local other = edges[j]
      local from, to = other.top.y, min(edge.bottom.y, other.bottom.y)
      if from >= edge.bottom.y then break end
      local before, after = xAt(edge, from) - xAt(other, from), xAt(edge, to) - xAt(other, to)
      if before * after < 0 then
        levels[#levels + 1] = from + (to - from) * before / (before - after)
      end
    end
    if #levels > sc.limits.groupPoints then
      fields.fail(where, "it has too many points or crossings; in Tiled, split or simplify it")
    end
  end
  table.sort(levels)
  return levels
end

-- The edges between two neighbouring levels, from left to right.
local function edgesAcross(edges, from, to)
  local across = {}
  for _, edge in ipairs(edges) do
    if edge.top.y > from then break end
    if edge.bottom.y >= to then
      edge.order = xAt(edge, from) + xAt(edge, to)
      across[#across + 1] = edge
    end
  end
  table.sort(across, function(a, b)
    if a.order ~= b.order then return a.order < b.order end
    return a.place < b.place
  end)
  return across
end

local function trapezoid(band)
  local from, to = band.from, band.to
  local topLeft, bottomLeft = xAt(band.left, from), xAt(band.left, to)
  -- Where the sides meet, rounding can put them the wrong way round.
  local topRight = max(topLeft, xAt(band.right, from))
  local bottomRight = max(bottomLeft, xAt(band.right, to))
  return sc.polygon { topLeft, from, topRight, from, bottomRight, to, bottomLeft, to }
end

-- Fills by the even-odd rule, as Tiled does. A band grows down while it has the same two sides.
local function evenOddFill(points, where)
  local edges = slopingEdges(points)
  local levels, bands = levelsOf(edges, where), {}
  for i = 2, #levels do
    local from, to = levels[i - 1], levels[i]
    local across = from < to and edgesAcross(edges, from, to) or {}
    for j = 2, #across, 2 do
      local left, right = across[j - 1], across[j]
      local band = left.band
      if not (band and band.right == right and band.to == from) then
        band = { left = left, right = right, from = from }
        left.band, bands[#bands + 1] = band, band
      end
      band.to = to
    end
  end
  local pieces = {}
  for i, band in ipairs(bands) do pieces[i] = trapezoid(band) end
  return figures.union(pieces, where)
end

local function flatten(points, from, to)
  local numbers = {}
  for i = from, to do numbers[#numbers + 1], numbers[#numbers + 2] = points[i].x, points[i].y end
  return numbers
end

local function chain(points, where)
  local parts, stride = {}, sc.limits.points - 1
  for from = 1, #points - 1, stride do
    parts[#parts + 1] = sc.chain(flatten(points, from, min(from + stride, #points)))
  end
  return figures.union(parts, where)
end

local function areInLine(points)
  local dx, dy = 0, 0
  for _, point in ipairs(points) do
    local x, y = point.x - points[1].x, point.y - points[1].y
    if x * dy ~= y * dx then return false end
    if dx == 0 and dy == 0 then dx, dy = x, y end
  end
  return true
end

local function polygon(points, where)
  if areInLine(points) then return chain(points, where) end
  local ok, shape = pcall(sc.polygon, flatten(points, 1, #points))
  return ok and shape or evenOddFill(points, where)
end

local function readPoints(object, key, where)
  fields.get(object, key, "table", where)
  local points = {}
  for i, point in ipairs(fields.list(object, key, where)) do
    -- As floats, so that every Lua computes the same.
    local x, y = fields.number(point, "x", where), fields.number(point, "y", where)
    points[i] = { x = x + 0.0, y = y + 0.0 }
  end
  return points
end

local function boxed(make)
  return function(object, where)
    local w, h = fields.number(object, "width", where, 0), fields.number(object, "height", where, 0)
    if w == 0 or h == 0 then return figures.EMPTY end
    return make(min(w, 0), min(h, 0), math.abs(w), math.abs(h))
  end
end

local MAKERS = {
  rectangle = boxed(sc.rect),
  text = boxed(sc.rect),
  ellipse = boxed(function(x, y, w, h)
    if w == h then return sc.circle(x + w / 2, y + h / 2, w / 2) end
    return sc.ellipse(x + w / 2, y + h / 2, w / 2, h / 2)
  end),
  capsule = boxed(function(x, y, w, h)
    local r = min(w, h) / 2
    return sc.capsule(x + r, y + r, x + w - r, y + h - r, r)
  end),
  point = function() return figures.EMPTY end,
  polygon = function(object, where) return polygon(readPoints(object, "polygon", where), where) end,
  polyline = function(object, where)
    local points = readPoints(object, "polyline", where)
    local first, last = points[1], points[#points]
    local isClosed = first and first.x == last.x and first.y == last.y
    return (isClosed and polygon or chain)(points, where)
  end,
}

---The shape of an object that is not a tile, turned, with the object's `x, y` as its origin.
---@param object table
---@param where string
function figures.ofObject(object, where)
  local kind = fields.get(object, "shape", "string", where, "rectangle")
  if not MAKERS[kind] then
    fields.fail(where, "the shape '%s' is not supported; in Tiled, draw it as a polygon", kind)
  end
  return figures.turned(MAKERS[kind](object, where), object, where)
end

return figures
