-- A slow oracle for distances between the figures of spec.support.shapes. The gap between two
-- convex pieces is the widest that their projections show, in any direction.
local pieces = require "spec.support.pieces"

local gaps = {}

local function pieceGap(a, b, dx, dy)
  local widest, bestX, bestY = -math.huge, 1, 0
  local function try(x, y)
    local length = math.sqrt(x * x + y * y)
    if length == 0 then return -math.huge end
    local gap = -pieces.depthAlong(a, b, dx, dy, x / length, y / length)
    if gap > widest then widest, bestX, bestY = gap, x / length, y / length end
    return gap
  end
  for _, piece in ipairs({ a, b }) do
    for i = 1, #piece, 2 do
      local j = (i + 1) % #piece + 1
      try(piece[j + 1] - piece[i + 1], piece[i] - piece[j])
      try(piece[i + 1] - piece[j + 1], piece[j] - piece[i])
    end
  end
  for i = 1, #a, 2 do
    for j = 1, #b, 2 do try(a[i] - b[j] - dx, a[i + 1] - b[j + 1] - dy) end
  end
  if a.axes or b.axes then
    for i = 1, 60 do try(math.cos(i * math.pi / 30), math.sin(i * math.pi / 30)) end
    for halvings = 3, 32 do
      local x, y, turn = bestX, bestY, 2 ^ -halvings
      try(x - turn * y, y + turn * x)
      try(x + turn * y, y - turn * x)
    end
  end
  return math.max(widest, 0)
end

-- The distance between two placed figures, which is 0 if they overlap.
function gaps.between(a, ax, ay, b, bx, by)
  local dx, dy, least = bx - ax, by - ay, math.huge
  for _, ofA in ipairs(a) do
    for _, ofB in ipairs(b) do
      local p, q = ofA.bounds, ofB.bounds
      local x = math.max(p.left - q.right - dx, q.left + dx - p.right, 0)
      local y = math.max(p.top - q.bottom - dy, q.top + dy - p.bottom, 0)
      if x * x + y * y < least * least then least = math.min(least, pieceGap(ofA, ofB, dx, dy)) end
    end
  end
  return least
end

local POINT = pieces.point(0, 0)

function gaps.fromPoint(x, y, figure, atX, atY)
  return gaps.between(POINT, x, y, figure, atX, atY)
end

return gaps
