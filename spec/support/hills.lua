-- A seeded hill no steeper than 45 degrees, and every way for a game to build it.
-- A hill is a list of heights in halves of a cell, with the cell's `w` and `h` and a `scale`.
local frames = require "spec.support.frames"
local masks = require "spec.support.masks"
local sc = require "sdlcollide"

local hills = {}

local COLS, ROWS = 12, 6

hills.ways = {
  "polygon", "chain", "segments", "columns", "group", "tiles", "mask tiles", "mask",
  "resampled mask", "mask columns", "sprites on boxes",
}

-- Level for two cells at each end. Every slope stays within one row, so that tiles can show it.
function hills.random(rng, scale)
  -- Enlarging a mask takes time, so the largest scales get cells of fewer pixels.
  local w = scale > 4 and 8 or 16
  local hill = { 6, 6, 6, w = w, h = w * rng:pick { 0.25, 0.5, 0.75, 1, 1 }, scale = scale }
  for i = 4, COLS + 1 do
    local most = i >= COLS and 0 or 2 - hill[i - 1] % 2
    hill[i] = math.max(2, math.min(2 * ROWS - 4, hill[i - 1] + rng:int(-most, most)))
  end
  hill.length, hill.depth = COLS * hill.w * scale, ROWS * hill.h * scale
  return hill
end

function hills.describe(hill)
  return ("%s/%dx%d"):format(table.concat(hill, ","), hill.w, hill.h)
end

local function outline(hill, from, to, closed)
  local points = {}
  local function add(x, y) points[#points + 1], points[#points + 2] = x, y end
  for i = from, to do add((i - 1) * hill.w, hill[i] * hill.h / 2) end
  if closed then
    add((to - 1) * hill.w, ROWS * hill.h)
    add((from - 1) * hill.w, ROWS * hill.h)
  end
  return points
end

local function polygon(hill)
  return sc.polygon(outline(hill, 1, #hill, true))
end

local builders = {}

function builders.polygon(hill) return { polygon(hill) } end
function builders.chain(hill) return { sc.chain(outline(hill, 1, #hill)) } end
function builders.group(hill) return { sc.group(builders.columns(hill)) } end
function builders.mask(hill)
  return { masks.painted(COLS * hill.w, ROWS * hill.h, { polygon(hill) }) }
end

function builders.segments(hill)
  local list = {}
  for i = 1, COLS do
    local p = outline(hill, i, i + 1)
    list[i] = sc.segment(p[1], p[2], p[3], p[4])
  end
  return list
end

function builders.columns(hill)
  local list = {}
  for i = 1, COLS do list[i] = sc.polygon(outline(hill, i, i + 1, true)) end
  return list
end

-- The pixels of a part of the hill, with blank ones all round.
local function sprite(hill, x, y, w, h, margin)
  local mask = sc.mask(COLS * hill.w + 2 * margin, ROWS * hill.h + 2 * margin)
  mask:fill(builders.mask(hill)[1]:clone(x, y, w, h), margin, margin)
  return mask:clone(x, y, w + 2 * margin, h + 2 * margin):transformed(0, 1, 1, margin, margin)
end

builders["mask columns"] = function(hill)
  local list = {}
  for i = 1, COLS do list[i] = sprite(hill, (i - 1) * hill.w, 0, hill.w, ROWS * hill.h, 0) end
  return list
end

builders["sprites on boxes"] = function(hill)
  local list = {}
  for i = 1, COLS do
    local x, top = (i - 1) * hill.w, math.min(hill[i], hill[i + 1]) * hill.h / 2
    local bottom = math.max(hill[i], hill[i + 1]) * hill.h / 2
    list[#list + 1] = sc.rect(x, bottom, hill.w, ROWS * hill.h - bottom)
    if top < bottom then list[#list + 1] = sprite(hill, x, top, hill.w, bottom - top, 3) end
  end
  return list
end

-- A map takes no transform, so its cells and their shapes are turned one by one.
local function addTiles(world, hill, frame, oneWay, ofPixels)
  local w, h = hill.w * hill.scale, hill.h * hill.scale
  local across, down = frame.toWorld(w, h)
  local farX, farY = frame.toWorld(COLS * w, ROWS * h)
  local x, y = math.min(farX, 0), math.min(farY, 0)
  local map = sc.tileMap(farX / across, farY / down, math.abs(across), math.abs(down))
  local ox, oy = frame.toLevel(math.min(across, 0), math.min(down, 0))
  local options = { oneWay = oneWay and (frame.side == "up" or frame.side) }
  if oneWay then map:define(1, sc.rect(0, 0, math.abs(across), math.abs(down)), options) end
  for col = 1, COLS do
    local top = math.floor(math.min(hill[col], hill[col + 1]) / 2)
    local tile = sc.polygon { 0, (hill[col] / 2 - top) * h, w, (hill[col + 1] / 2 - top) * h,
      w, h, 0, h }
    if ofPixels then tile = masks.painted(w, h, { tile }) end
    map:define(col + 1, tile:transformed(frame.angle, frame.sx, frame.sy, ox, oy), options)
    for row = top + 1, ROWS do
      local cellX, cellY = frame.toWorld((col - 0.5) * w, (row - 0.5) * h)
      local atCol, atRow = map:cellAt(cellX - x, cellY - y)
      map:set(atCol, atRow, row == top + 1 and col + 1 or 1)
    end
  end
  world:add({}, map, { x = x, y = y, static = true })
end

-- Adds the hill to a world, and gives the size of its pixels: 0 when it has none.
function hills.add(world, hill, way, frame, oneWay)
  if way == "tiles" or way == "mask tiles" then
    addTiles(world, hill, frame, oneWay, way == "mask tiles")
    return way == "tiles" and 0 or 1
  elseif way == "resampled mask" then
    frames.add(world, builders.mask(hill)[1]:transformed(0, hill.scale), frame, 1, oneWay)
    return hill.scale
  end
  local pixel = 0
  for _, shape in ipairs(builders[way](hill)) do
    frames.add(world, shape, frame, hill.scale, oneWay)
    if shape:getType() == "mask" then pixel = hill.scale end
  end
  return pixel
end

-- A function of x that gives the y at which a shape, let down from above, meets the true hill.
function hills.restingY(hill, shape, frame)
  local ground = polygon(hill):transformed(0, frame.sx * hill.scale, hill.scale)
  local drop = hill.depth + 100
  return function(x) return -50 + drop * shape:sweep(x, -50, 0, drop, ground, 0, 0) end
end

-- Strews steps, ledges, ramps and boulders over the hill.
function hills.clutter(world, hill, frame, rng)
  for _ = 1, 8 do
    local x, y = rng:real(0, hill.length), rng:real(0, hill.depth * 0.6)
    local w, h = rng:real(4, 40), rng:real(2, 14)
    local shape = rng:pick {
      sc.rect(x, y, w, h), sc.circle(x, y, h), sc.segment(x, y, x + w, y + h - 8),
      sc.polygon { x, y, x + w, y + rng:real(-20, 0), x + w / 2, y + h },
    }
    frames.add(world, shape, frame, 1, rng:chance(0.4))
  end
end

return hills
