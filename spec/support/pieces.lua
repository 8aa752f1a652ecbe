-- A slow oracle for every kind of shape. A figure holds a real shape beside the same shape as a
-- plain list of convex pieces; spec.support.shapes describes them, and makes random ones.
--
-- It shares no method with the module: it projects two pieces onto directions, and their depth is
-- the least that the projections overlap. A negative depth is a gap.
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"

local EPSILON = 1e-6
-- Gaps wider than this are not measured exactly.
local NEAR = 0.01

local pieces = {}

local function box(x, y, w, h)
  return { x, y, x + w, y, x + w, y + h, x, y + h, radius = 0 }
end

function pieces.rect(x, y, w, h)
  return shapes.measure({ w > 0 and h > 0 and box(x, y, w, h) or nil, shape = sc.rect(x, y, w, h) })
end

function pieces.circle(x, y, r)
  return shapes.measure({ r > 0 and { x, y, radius = r } or nil, shape = sc.circle(x, y, r) })
end

function pieces.mask(w, h, isSolid)
  local figure = { shape = sc.mask(w, h) }
  for y = 0, h - 1 do
    for x = 0, w - 1 do
      if isSolid(x, y) then
        figure.shape:set(x, y, true)
        figure[#figure + 1] = box(x, y, 1, 1)
      end
    end
  end
  return shapes.measure(figure)
end

-- A figure without a shape, for asking how far a point is from another.
function pieces.point(x, y)
  return shapes.measure({ { x, y, radius = 0 } })
end

-- All that a figure covers on a move by (dx, dy). The hulls are not in order, but every edge of
-- theirs is parallel to a step from one point to the next.
function pieces.swept(figure, dx, dy)
  local swept = {}
  for n, piece in ipairs(figure) do
    local hull = { radius = piece.radius, axes = piece.axes }
    for i = 0, #piece, 2 do
      local x, y = piece[i % #piece + 1], piece[i % #piece + 2]
      local back = 2 * #piece + 2 - i
      hull[i + 1], hull[i + 2], hull[back + 1], hull[back + 2] = x, y, x + dx, y + dy
    end
    swept[n] = hull
  end
  return shapes.measure(swept)
end

local function discReach(piece, nx, ny)
  local axes = piece.axes
  if not axes then return piece.radius end
  return math.sqrt((axes[1] * nx + axes[2] * ny) ^ 2 + (axes[3] * nx + axes[4] * ny) ^ 2)
end

local function reach(piece, nx, ny)
  local farthest = -math.huge
  for i = 1, #piece, 2 do
    local along = piece[i] * nx + piece[i + 1] * ny
    if along > farthest then farthest = along end
  end
  return farthest + discReach(piece, nx, ny)
end

-- How far piece a must go along a unit direction to be wholly past b, shifted by (dx, dy).
function pieces.depthAlong(a, b, dx, dy, nx, ny)
  return reach(b, nx, ny) + reach(a, -nx, -ny) + dx * nx + dy * ny
end

-- Calls visit(nx, ny, x1, y1, x2, y2) with both unit normals of each edge.
local function eachFace(piece, visit)
  for i = 1, #piece, 2 do
    local j = (i + 1) % #piece + 1
    local x1, y1, x2, y2 = piece[i], piece[i + 1], piece[j], piece[j + 1]
    local length = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
    if length > 0 then
      visit((y2 - y1) / length, (x1 - x2) / length, x1, y1, x2, y2)
      visit((y1 - y2) / length, (x2 - x1) / length, x1, y1, x2, y2)
    end
  end
end

-- The least value of f(angle): a scan, and a golden-section search around each dip in it.
local function leastOverAngles(f)
  local count, golden = 90, (math.sqrt(5) - 1) / 2
  local step, values, least = 2 * math.pi / count, {}, math.huge
  for i = 0, count - 1 do
    values[i] = f(i * step)
    if values[i] < -NEAR then return values[i] end
  end
  for i = 0, count - 1 do
    if values[i] < values[(i - 1) % count] and values[i] <= values[(i + 1) % count] then
      local low, high = (i - 1) * step, (i + 1) * step
      for _ = 1, 32 do
        local left, right = high - golden * (high - low), low + golden * (high - low)
        if f(left) < f(right) then high = right else low = left end
      end
      least = math.min(least, f((low + high) / 2))
    end
  end
  return least
end

local function boundsGap(a, b, dx, dy)
  a, b = a.bounds, b.bounds
  return math.max(a.left - b.right - dx, b.left + dx - a.right, a.top - b.bottom - dy,
    b.top + dy - a.bottom)
end

-- The depth of two pieces, when b is shifted by (dx, dy).
function pieces.pairDepth(a, b, dx, dy)
  local least = -boundsGap(a, b, dx, dy)
  if least < -NEAR then return least end
  local function try(nx, ny)
    local depth = pieces.depthAlong(a, b, dx, dy, nx, ny)
    if depth < least then least = depth end
    return depth
  end
  eachFace(a, try)
  eachFace(b, try)
  for i = 1, #a, 2 do
    for j = 1, #b, 2 do
      if least < -NEAR then return least end
      local x, y = a[i] - b[j] - dx, a[i + 1] - b[j + 1] - dy
      local length = math.sqrt(x * x + y * y)
      if length > 0 then try(x / length, y / length) end
    end
  end
  if a.axes or b.axes then
    leastOverAngles(function(angle) return try(math.cos(angle), math.sin(angle)) end)
  end
  return least
end

-- The depth of the deepest two pieces, or of the first two that are deeper than `enough`.
function pieces.depth(a, ax, ay, b, bx, by, enough)
  local dx, dy, deepest = bx - ax, by - ay, -math.huge
  if boundsGap(a, b, dx, dy) > NEAR then return -boundsGap(a, b, dx, dy) end
  for _, ofA in ipairs(a) do
    if boundsGap(ofA, b, dx, dy) <= NEAR then
      for _, ofB in ipairs(b) do
        deepest = math.max(deepest, pieces.pairDepth(ofA, ofB, dx, dy))
        if enough and deepest > enough then return deepest end
      end
    end
  end
  return deepest
end

function pieces.isSegment(piece)
  return #piece == 4 and piece.radius == 0 and not piece.axes
end

-- The stretches of a segment on which straight faces of a figure rest, from the side (nx, ny).
local function restingFaces(segment, figure, dx, dy, nx, ny)
  local stretches = {}
  local function along(x, y) return (y - segment[2]) * nx - (x - segment[1]) * ny end
  for _, piece in ipairs(figure) do
    if not pieces.isSegment(piece) and boundsGap(segment, piece, dx, dy) <= NEAR
      and math.abs(pieces.depthAlong(segment, piece, dx, dy, -nx, -ny)) <= EPSILON then
      local nearest, from, to = reach(piece, -nx, -ny) - discReach(piece, nx, ny), math.huge, -1e9
      for i = 1, #piece, 2 do
        if piece[i] * nx + piece[i + 1] * ny + nearest <= EPSILON then
          local at = along(piece[i] + dx, piece[i + 1] + dy)
          from, to = math.min(from, at), math.max(to, at)
        end
      end
      local tip = along(segment[3], segment[4])
      stretches[#stretches + 1] = {
        math.max(from, math.min(tip, 0)), math.min(to, math.max(tip, 0)),
      }
    end
  end
  return stretches
end

local function hasSegmentInSeam(a, b, dx, dy)
  for _, piece in ipairs(a) do
    if #b > 1 and pieces.isSegment(piece) then
      local nx, ny = piece[4] - piece[2], piece[1] - piece[3]
      local length = math.sqrt(nx * nx + ny * ny)
      for _, one in ipairs(restingFaces(piece, b, dx, dy, nx / length, ny / length)) do
        for _, other in ipairs(restingFaces(piece, b, dx, dy, -nx / length, -ny / length)) do
          if math.min(one[2], -other[1]) - math.max(one[1], -other[2]) > EPSILON then
            return true
          end
        end
      end
    end
  end
  return false
end

-- Whether a segment of one figure lies between two pieces of the other.
function pieces.inSeam(a, ax, ay, b, bx, by)
  return hasSegmentInSeam(a, b, bx - ax, by - ay) or hasSegmentInSeam(b, a, ax - bx, ay - by)
end

function pieces.overlaps(a, ax, ay, b, bx, by)
  local depth = pieces.depth(a, ax, ay, b, bx, by, EPSILON)
  return depth > EPSILON or depth >= -EPSILON and pieces.inSeam(a, ax, ay, b, bx, by)
end

function pieces.touches(a, ax, ay, b, bx, by)
  return pieces.depth(a, ax, ay, b, bx, by, -EPSILON) >= -EPSILON
end

-- For figures of upright boxes and circles.
function pieces.containsPoint(figure, x, y)
  for _, piece in ipairs(figure) do
    local bounds = piece.bounds
    if piece.radius > 0 then
      if (x - piece[1]) ^ 2 + (y - piece[2]) ^ 2 < piece.radius ^ 2 then return true end
    elseif x >= bounds.left and x < bounds.right and y >= bounds.top and y < bounds.bottom then
      return true
    end
  end
  return false
end

return pieces
