-- Random shapes with a model of their outlines, and slow oracles for points and rays.
-- A model is the union of `loops` (polygons), `rounds` (capsules, stretched by `tall`) and `lines`.
local sc = require "sdlcollide"

local outlines = {}

outlines.FIGURES =
  { "rect", "circle", "ellipse", "capsule", "segment", "polygon", "chain", "group" }
outlines.KINDS = { "mask", "tileMap" }
for _, kind in ipairs(outlines.FIGURES) do table.insert(outlines.KINDS, kind) end

-- A model is near (0, 0), and its shape near (far, far). Adding `far` to a number is exact.
local function style(name, far, whole)
  local function number(rng, lo, hi)
    return whole and rng:int(lo, hi) or (rng:real(lo, hi) + far) - far
  end
  return { name = name, far = far, whole = whole, number = number }
end

outlines.WHOLE, outlines.FRACTIONAL = style("whole", 0, true), style("fractional", 0, false)
outlines.STYLES = {
  outlines.WHOLE, outlines.FRACTIONAL,
  style("far whole", -999000, true), style("far fractional", 999000, false),
}

local function cross(ax, ay, bx, by) return ax * by - ay * bx end

local function shifted(points, dx, dy)
  local moved = {}
  for i = 1, #points, 2 do moved[i], moved[i + 1] = points[i] + dx, points[i + 1] + dy end
  return moved
end

local function box(x, y, w, h) return { x, y, x + w, y, x + w, y + h, x, y + h } end

local function addAll(model, part, dx, dy)
  for _, field in ipairs({ "loops", "rounds", "lines" }) do
    for _, points in ipairs(part[field]) do
      local moved = shifted(points, dx, dy)
      moved.r, moved.tall = points.r, points.tall
      table.insert(model[field], moved)
    end
  end
end

local function blank() return { loops = {}, rounds = {}, lines = {} } end

-- Points in order of angle round a centre that they surround, so the outline is simple.
local function star(rng, how)
  local points = {}
  for quarter = 0, 3 do
    local corners = {}
    for i = 1, rng:int(1, 3) do corners[i] = { how.number(rng, 1, 5), how.number(rng, 0, 5) } end
    table.sort(corners, function(a, b) return cross(a[1], a[2], b[1], b[2]) > 0 end)
    for i, corner in ipairs(corners) do
      local x, y, last = corner[1], corner[2], corners[i - 1]
      if not last or cross(last[1], last[2], x, y) ~= 0 then
        for _ = 1, quarter do x, y = -y, x end
        points[#points + 1], points[#points + 2] = x + 5, y + 5
      end
    end
  end
  if rng:chance(0.5) then
    for i = 1, #points, 2 do points[i] = 10 - points[i] end
  end
  return points
end

local makers = {}

function makers.rect(model, rng, how)
  local x, y = how.number(rng, 0, 4), how.number(rng, 0, 4)
  local w, h = how.number(rng, 0, 6), how.number(rng, 0, 6)
  if w * h > 0 then model.loops[1] = box(x, y, w, h) end
  return sc.rect(x + how.far, y + how.far, w, h)
end

function makers.circle(model, rng, how)
  local x, y, r = how.number(rng, 4, 6), how.number(rng, 4, 6), how.number(rng, 1, 5)
  model.rounds[1] = { x, y, x, y, r = r, tall = 1 }
  return sc.circle(x + how.far, y + how.far, r)
end

function makers.ellipse(model, rng, how)
  local x, y = how.number(rng, 4, 6), how.number(rng, 4, 6)
  local rx, ry = how.number(rng, 1, 5), how.number(rng, 1, 5)
  model.rounds[1] = { x, y, x, y, r = rx, tall = ry / rx }
  return sc.ellipse(x + how.far, y + how.far, rx, ry)
end

local function somePoints(rng, how, count)
  local points = {}
  for i = 1, 2 * count do points[i] = how.number(rng, 2, 8) end
  return points, shifted(points, how.far, how.far)
end

function makers.capsule(model, rng, how)
  local ends, far = somePoints(rng, how, 2)
  ends.r, ends.tall = how.number(rng, 1, 3), 1
  model.rounds[1] = ends
  return sc.capsule(far[1], far[2], far[3], far[4], ends.r)
end

function makers.segment(model, rng, how)
  local ends, far = somePoints(rng, how, 2)
  model.lines[1] = ends
  return sc.segment(far[1], far[2], far[3], far[4])
end

function makers.chain(model, rng, how)
  local p, far = somePoints(rng, how, rng:int(2, 6))
  for i = 1, #p - 2, 2 do table.insert(model.lines, { p[i], p[i + 1], p[i + 2], p[i + 3] }) end
  return sc.chain(far)
end

function makers.polygon(model, rng, how)
  model.loops[1] = star(rng, how)
  return sc.polygon(shifted(model.loops[1], how.far, how.far))
end

function makers.group(model, rng, how)
  local members = {}
  for i = 1, rng:int(1, 3) do
    local member = outlines.random(rng, rng:pick(outlines.FIGURES), how)
    members[i] = member.shape
    addAll(model, member, 0, 0)
  end
  return sc.group(members)
end

local function randomMask(model, rng, w, h)
  local mask, density = sc.mask(w, h), rng:pick({ 0.2, 0.5, 0.9 })
  for y = 0, h - 1 do
    for x = 0, w - 1 do
      if rng:chance(density) then
        mask:set(x, y, true)
        table.insert(model.loops, box(x, y, 1, 1))
      end
    end
  end
  return mask
end

function makers.mask(model, rng, how)
  local mask = randomMask(model, rng, rng:int(1, 7), rng:int(1, 7))
  return how.far == 0 and mask or mask:transformed(0, 1, 1, -how.far, -how.far)
end

-- A tile map starts at (0, 0) whatever the style.
function makers.tileMap(model, rng, how)
  local w, h = how.number(rng, 2, 3), how.number(rng, 2, 3)
  local map, tiles = sc.tileMap(3, 3, w, h), { blank(), blank(), blank(), blank(), blank() }
  tiles[1].loops[1] = box(0, 0, w, h)
  tiles[2].loops[1], tiles[3].loops[1] = { 0, h, w, 0, w, h }, { 0, 0, w, h, 0, h }
  map:define(2, sc.polygon(tiles[2].loops[1]))
  map:define(3, sc.polygon(tiles[3].loops[1]), { oneWay = true })
  map:define(4, randomMask(tiles[4], rng, 2, 2))
  map:define(5, false)
  for row = 1, 3 do
    for col = 1, 3 do
      local id = rng:int(0, 5)
      map:set(col, row, id)
      if id > 0 then addAll(model, tiles[id], (col - 1) * w, (row - 1) * h) end
    end
  end
  model.far = 0
  return map
end

-- A model within 12 units of (0, 0), and its `shape`, which is `far` to the right and below.
function outlines.random(rng, kind, how)
  local model = blank()
  model.far, model.isGrid = how.far, kind == "mask" or kind == "tileMap"
  model.shape = makers[kind](model, rng, how)
  return model
end

-- How many times a polygon goes round a point, clockwise.
function outlines.winding(loop, x, y)
  local turns, ax, ay = 0, loop[#loop - 1], loop[#loop]
  for i = 1, #loop, 2 do
    local bx, by = loop[i], loop[i + 1]
    if (ay <= y) ~= (by <= y) and x < ax + (y - ay) / (by - ay) * (bx - ax) then
      turns = turns + (by > ay and 1 or -1)
    end
    ax, ay = bx, by
  end
  return turns
end

local function distanceToLine(line, x, y)
  local ex, ey, px, py = line[3] - line[1], line[4] - line[2], x - line[1], y - line[2]
  py = py / (line.tall or 1)
  local span = ex * ex + ey * ey
  local along = span > 0 and math.max(0, math.min(1, (px * ex + py * ey) / span)) or 0
  return math.sqrt((px - along * ex) ^ 2 + (py - along * ey) ^ 2)
end

local function isWithin(model, x, y)
  for _, loop in ipairs(model.loops) do
    if outlines.winding(loop, x, y) ~= 0 then return true end
  end
  for _, round in ipairs(model.rounds) do
    if distanceToLine(round, x, y) < round.r then return true end
  end
  return false
end

-- A point on an outline is inside when the shape lies just to its right, or else just below.
function outlines.contains(model, x, y)
  return isWithin(model, x + 1e-8, y + 1e-11)
end

-- When a ray's line crosses the line through two points, and how far between them.
local function crossing(x, y, dx, dy, ax, ay, bx, by)
  local closing = cross(dx, dy, bx - ax, by - ay)
  if closing == 0 then return nil end
  return cross(ax - x, ay - y, bx - ax, by - ay) / closing, cross(ax - x, ay - y, dx, dy) / closing
end

-- Every time at which a ray may cross an outline, and some at which it does not.
local function eventTimes(model, x, y, dx, dy)
  local times = { -1, 0, 1, 2 }
  local function addEdge(ax, ay, bx, by)
    local t, along = crossing(x, y, dx, dy, ax, ay, bx, by)
    if t and math.abs(along - 0.5) < 0.501 then times[#times + 1] = t end
  end
  for _, p in ipairs(model.loops) do
    for i = 1, #p, 2 do addEdge(p[i], p[i + 1], p[i + 2] or p[1], p[i + 3] or p[2]) end
  end
  for _, p in ipairs(model.rounds) do
    for i = 1, 3, 2 do
      local px, py, qy = x - p[i], (y - p[i + 1]) / p.tall, dy / p.tall
      local speed, half = dx * dx + qy * qy, px * dx + py * qy
      local square = half * half - speed * (px * px + py * py - p.r * p.r)
      local root = square > 1e-9 and math.sqrt(square) or 0
      times[#times + 1], times[#times + 2] = (-half - root) / speed, (-half + root) / speed
    end
    local length = math.sqrt((p[3] - p[1]) ^ 2 + (p[4] - p[2]) ^ 2)
    for side = -1, length > 0 and 1 or -2, 2 do
      local nx, ny = side * p.r * (p[4] - p[2]) / length, side * p.r * (p[1] - p[3]) / length
      addEdge(p[1] + nx, p[2] + ny, p[3] + nx, p[4] + ny)
    end
  end
  table.sort(times)
  return times
end

-- Whether corners reach a point from both sides of a slanted ray through it.
local function isPinched(model, x, y, dx, dy)
  local sides = {}
  for _, p in ipairs(model.isGrid and dx * dy ~= 0 and model.loops or {}) do
    for i = 1, #p, 2 do
      if math.abs(p[i] - x) + math.abs(p[i + 1] - y) < 1e-10 then
        for _, j in ipairs({ (i + 1) % #p + 1, (i - 3) % #p + 1 }) do
          local side = cross(dx, dy, p[j] - p[i], p[j + 1] - p[i + 1])
          if side ~= 0 then sides[side > 0] = true end
        end
      end
    end
  end
  return sides[true] and sides[false]
end

-- The time of the first hit or nil, and whether the ray starts inside.
function outlines.raycast(model, x, y, dx, dy)
  local function holds(t) return outlines.contains(model, x + t * dx, y + t * dy) end
  if dx == 0 and dy == 0 then return holds(0) and 0 or nil, true end
  local first, inside, behind
  local times = eventTimes(model, x, y, dx, dy)
  for i, t in ipairs(times) do
    if t > 1 + 1e-12 then break end
    if t < -1e-12 then
      behind = t / 2
    elseif times[i + 1] > t + 1e-12 then
      if holds((t + times[i + 1]) / 2)
        or t > 1e-12 and (holds(t) or isPinched(model, x + t * dx, y + t * dy, dx, dy)) then
        first, inside = t, t < 1e-12 and holds(behind)
        break
      end
    end
  end
  for _, p in ipairs(model.lines) do
    local t, along = crossing(x, y, dx, dy, p[1], p[2], p[3], p[4])
    if t and t > 0 and t <= (first or 1) and along >= 0 and along <= 1 then first = t end
  end
  return first, inside
end

-- When a ray that hits at `since` first leaves again, or 1.
function outlines.exit(model, x, y, dx, dy, since)
  if dx == 0 and dy == 0 then return 1 end
  local times = eventTimes(model, x, y, dx, dy)
  times[#times + 1] = since
  table.sort(times)
  for i, t in ipairs(times) do
    if t >= 1 then break end
    local middle = (t + times[i + 1]) / 2
    if t > since - 1e-12 and times[i + 1] > t + 1e-12
      and not outlines.contains(model, x + middle * dx, y + middle * dy) then
      return t
    end
  end
  return 1
end

local function hasSolidFace(model, x, y, nx, ny)
  for side = -1, 1, 2 do
    local px, py = x + side * 1e-5 * ny, y - side * 1e-5 * nx
    if isWithin(model, px - 1e-8 * nx, py - 1e-8 * ny)
      and not isWithin(model, px + 1e-8 * nx, py + 1e-8 * ny) then
      return true
    end
  end
  return false
end

-- Whether a face with this normal reaches the point. A curve neither buries one nor is buried.
function outlines.hasFace(model, x, y, nx, ny)
  if hasSolidFace({ loops = model.loops, rounds = {} }, x, y, nx, ny) then return true end
  for _, round in ipairs(model.rounds) do
    if hasSolidFace({ loops = {}, rounds = { round } }, x, y, nx, ny) then return true end
  end
  for _, p in ipairs(model.lines) do
    local slant = (p[3] - p[1]) * nx + (p[4] - p[2]) * ny
    if distanceToLine(p, x, y) < 1e-8 and math.abs(slant) < 1e-8 then return true end
  end
  return false
end

-- A list of numbers, or a model, as text for a failure.
function outlines.show(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  if value.loops then return outlines.show({ value.loops, value.rounds, value.lines }) end
  local parts = {}
  for i, item in ipairs(value) do parts[i] = outlines.show(item) end
  if value.r then parts[#parts + 1] = ("r = %.17g, tall = %.17g"):format(value.r, value.tall) end
  return "{" .. table.concat(parts, ", ") .. "}"
end

-- Fails with the remaining arguments as its message. Unlike luassert, it is cheap in a loop.
function outlines.expect(holds, ...)
  if holds then return end
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = outlines.show((select(i, ...))) end
  error(table.concat(parts, " "), 2)
end

return outlines
