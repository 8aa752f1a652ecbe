-- A closed square room with thick walls, built every way, and how far a body reaches into them.
local frames = require "spec.support.frames"
local sc = require "sdlcollide"

local cells = {}

local SIZE, WALL = 96, 32
cells.SIZE, cells.WALL = SIZE, WALL
cells.ways = { "tiles", "mask", "group", "polygon", "chain", "bodies" }

-- Each builds walls from -outer to outer round a space from -inner to inner.
local builders = {}

function builders.bodies(inner, outer)
  local thick = outer - inner
  return {
    sc.rect(-outer, inner, 2 * outer, thick), sc.rect(-outer, -outer, 2 * outer, thick),
    sc.rect(-outer, -inner, thick, 2 * inner), sc.rect(inner, -inner, thick, 2 * inner),
  }
end

function builders.group(inner, outer)
  return { sc.group(builders.bodies(inner, outer)) }
end

function builders.chain(i)
  return { sc.chain { -i, -i, i, -i, i, i, -i, i, -i, -i } }
end

function builders.polygon(i, o)
  return {
    sc.polygon { -o, -o, o, -o, o, o, -o, o, -o, -o, -i, -i, -i, i, i, i, i, -i, -i, -i },
  }
end

function builders.mask(inner, outer)
  local mask = sc.mask(2 * outer, 2 * outer)
  mask:fill(builders.group(inner, outer)[1], outer, outer)
  return { mask:transformed(0, 1, 1, outer, outer) }
end

local function addTiles(world, side)
  local count, thick = (SIZE + 2 * WALL) / side, WALL / side
  local map = sc.tileMap(count, count, side, side)
  for row = 1, count do
    for col = 1, count do
      if math.min(row, col) <= thick or math.max(row, col) > count - thick then
        map:set(col, row, 1)
      end
    end
  end
  world:add({}, map, { x = -SIZE / 2 - WALL, y = -SIZE / 2 - WALL, static = true })
end

-- A world with the room round its origin. Whatever `scale` (1, 2 or 4) its shapes are enlarged by,
-- the room has the same size.
function cells.new(way, frame, scale)
  local world = sc.newWorld()
  if way == "tiles" then
    addTiles(world, 8 * scale)
    return world
  end
  for _, shape in ipairs(builders[way](SIZE / 2 / scale, (SIZE / 2 + WALL) / scale)) do
    frames.add(world, shape, frame, scale, false)
  end
  return world
end

cells.sides = { "left wall", "right wall", "ceiling", "floor" }

-- Adds a sensor for each side: the part of its wall that faces the room, without the corners.
function cells.addFaces(world)
  local half, faces = SIZE / 2, {}
  for i, face in ipairs {
    sc.rect(-half - WALL, -half, WALL, SIZE), sc.rect(half, -half, WALL, SIZE),
    sc.rect(-half, -half - WALL, SIZE, WALL), sc.rect(-half, half, SIZE, WALL),
  } do
    faces[i] = world:add({}, face, { sensor = true, static = true })
  end
  return faces
end

-- A depth for each side. It is judged by bounds alone, so it owes nothing to the mover.
function cells.depths(body)
  local x, y, w, h = body:getBounds()
  local half = SIZE / 2
  return {
    math.max(0, -half - x), math.max(0, x + w - half),
    math.max(0, -half - y), math.max(0, y + h - half),
  }
end

return cells
