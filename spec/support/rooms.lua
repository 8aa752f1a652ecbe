-- Seeded closed rooms with thin walls and a clutter of solids, for movers to be thrown about in.
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"

local rooms = {}

local Room = {}
Room.__index = Room

-- Each builds four walls around the square from (0, 0) to (size, size).
local fences = {}

function fences.segments(size)
  return {
    sc.segment(0, 0, size, 0), sc.segment(size, 0, size, size),
    sc.segment(size, size, 0, size), sc.segment(0, size, 0, 0),
  }
end

function fences.chain(size)
  return { sc.chain({ 0, 0, size / 3, 0, size, 0, size, size, 0, size, 0, size / 2, 0, 0 }) }
end

function fences.slivers(size)
  local walls, thin, third = {}, 0.001, size / 3
  for i = 0, 2 do
    for _, side in ipairs({ -thin, size }) do
      walls[#walls + 1] = sc.rect(i * third, side, third, thin)
      walls[#walls + 1] = sc.rect(side, i * third, thin, third)
    end
  end
  return walls
end

function fences.mask(size)
  local mask = sc.mask(size + 2, size + 2)
  mask:invert()
  mask:erase(sc.rect(1, 1, size, size))
  return { mask }, -1
end

function fences.tiles(size)
  local map = sc.tileMap(22, 22, size / 20, size / 20)
  for i = 1, 22 do
    for _, side in ipairs({ 1, 22 }) do
      map:set(i, side, 1)
      map:set(side, i, 1)
    end
  end
  return { map }, -size / 20
end

local FENCES = { "segments", "chain", "slivers", "mask", "tiles" }

-- A row of full tiles under a row of slopes and gaps.
local function ground(rng, size)
  local side = size / 10
  local outlines = {
    { 0, 0, side, 0, side, side, 0, side }, { 0, side, side, 0, side, side },
    { 0, 0, side, side, 0, side }, { 0, side, side, side / 2, side, side },
  }
  local figure, map = {}, sc.tileMap(10, 2, side, side)
  for id = 2, #outlines do map:define(id, sc.polygon(outlines[id])) end
  for row = 1, 2 do
    for col = 1, 10 do
      local id = row == 2 and 1 or rng:int(0, #outlines)
      map:set(col, row, id)
      if id > 0 then
        local piece = { radius = 0 }
        for i, value in ipairs(outlines[id]) do
          piece[i] = value + side * (i % 2 == 1 and col - 1 or row - 1)
        end
        figure[#figure + 1] = piece
      end
    end
  end
  figure.shape, figure.source = map, "the ground"
  return shapes.measure(figure), size - 2 * side
end

function rooms.new(rng, style)
  local far = style == "far" and 400000 or 0
  local room = setmetatable({
    world = sc.newWorld(), solids = {}, rng = rng, style = style, size = rng:pick({ 40, 60, 200 }),
    x = shapes.number(rng, style, -far - 50, far), y = shapes.number(rng, style, -far - 50, far),
  }, Room)
  local walls, shift = fences[rng:pick(FENCES)](room.size)
  for _, wall in ipairs(walls) do
    room.world:add({}, wall, { x = room.x + (shift or 0), y = room.y + (shift or 0) })
  end
  if rng:chance(0.5) then
    local figure, y = ground(rng, room.size)
    room:addSolid(figure, room.x, room.y + y)
  end
  for _ = 1, rng:int(2, 12) do
    local _, figure = shapes.random(rng, rng:pick(shapes.kinds), style)
    room:addSolid(figure, room:anyPlace(figure))
  end
  return room
end

function Room:addSolid(figure, x, y)
  self.world:add({}, figure.shape, { x = x, y = y, static = self.rng:chance(0.5) })
  self.solids[#self.solids + 1] = { figure = figure, x = x, y = y }
end

function Room:anyPlace(figure)
  local function inward() return shapes.number(self.rng, self.style, 2, self.size) end
  local x = math.floor(self.x - figure.bounds.left) + inward()
  return x, math.floor(self.y - figure.bounds.top) + inward()
end

-- Judged by bounds alone, so it owes nothing to the module. A sharp tip may reach a little way
-- into the joint of two walls without overlapping either.
function Room:holds(figure, x, y)
  local bounds, slack = figure.bounds, 50 * sc.EPSILON
  x, y = x - self.x, y - self.y
  return x + bounds.left >= -slack and x + bounds.right <= self.size + slack
    and y + bounds.top >= -slack and y + bounds.bottom <= self.size + slack
end

-- An ellipse is stood in for by a polygon inside it, which can only understate a depth.
local function outline(piece)
  if not piece.axes then return piece end
  if not piece.inner then
    local axes, inner = piece.axes, { radius = 0 }
    for i = 0, 15 do
      local u, v = math.cos(i * math.pi / 8), math.sin(i * math.pi / 8)
      inner[2 * i + 1] = (piece[1] + piece[#piece - 1]) / 2 + u * axes[1] + v * axes[3]
      inner[2 * i + 2] = (piece[2] + piece[#piece]) / 2 + u * axes[2] + v * axes[4]
    end
    piece.inner = inner
  end
  return piece.inner
end

local function extent(hull, nx, ny)
  local low, high = math.huge, -math.huge
  for i = 1, #hull, 2 do
    local along = (hull[i] - hull[1]) * nx + (hull[i + 1] - hull[2]) * ny
    if along < low then low = along end
    if along > high then high = along end
  end
  return low - hull.radius, high + hull.radius
end

-- Separating axes: every edge's normal and, for round pieces, every line between two corners.
local function piecesOverlap(a, b, dx, dy)
  dx, dy = dx + b[1] - a[1], dy + b[2] - a[2]
  local function parts(nx, ny)
    local length = math.sqrt(nx * nx + ny * ny)
    if length == 0 then return false end
    local lowA, highA = extent(a, nx / length, ny / length)
    local lowB, highB = extent(b, nx / length, ny / length)
    local shift = (dx * nx + dy * ny) / length
    return math.min(highA - lowB - shift, highB + shift - lowA) <= 1.01 * sc.EPSILON
  end
  for _, hull in ipairs({ a, b }) do
    for i = 1, #hull, 2 do
      local j = (i + 1) % #hull + 1
      if parts(hull[j + 1] - hull[i + 1], hull[i] - hull[j]) then return false end
    end
  end
  for i = 1, a.radius + b.radius > 0 and #a or 0, 2 do
    for j = 1, #b, 2 do
      local nx, ny = b[j] - b[1] + dx - (a[i] - a[1]), b[j + 1] - b[2] + dy - (a[i + 1] - a[2])
      if parts(nx, ny) then return false end
    end
  end
  return true
end

local function boundsMeet(a, b, dx, dy)
  return a.left < b.right + dx and b.left + dx < a.right
    and a.top < b.bottom + dy and b.top + dy < a.bottom
end

local function figuresOverlap(a, b, dx, dy)
  for _, ofA in ipairs(a) do
    if boundsMeet(ofA.bounds, b.bounds, dx, dy) then
      for _, ofB in ipairs(b) do
        if boundsMeet(ofA.bounds, ofB.bounds, dx, dy)
          and piecesOverlap(outline(ofA), outline(ofB), dx, dy) then
          return true
        end
      end
    end
  end
  return false
end

-- The solid that a figure is in, by the separating axes above or by the module's own test.
function Room:solidAt(figure, x, y)
  for _, solid in ipairs(self.solids) do
    local other, dx, dy = solid.figure, solid.x - x, solid.y - y
    if boundsMeet(figure.bounds, other.bounds, dx, dy) and (figuresOverlap(figure, other, dx, dy)
      or figure.shape:overlaps(x, y, other.shape, solid.x, solid.y)) then
      return solid
    end
  end
end

-- A body of any kind at a free place, and its figure.
function Room:addMover()
  while true do
    local shape, figure = shapes.random(self.rng, self.rng:pick(shapes.kinds), self.style)
    local x, y = self:anyPlace(figure)
    if self:holds(figure, x - 0.5, y - 0.5) and self:holds(figure, x + 0.5, y + 0.5)
      and not self:solidAt(figure, x, y) then
      local body = self.world:add({}, shape, { x = x, y = y, stepHeight = self.rng:int(0, 3) })
      if body:fitsAt(x, y) then return body, figure end
      body:remove()
    end
  end
end

return rooms
