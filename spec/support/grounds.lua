-- Uneven ground for walkers, made of each kind of shape that a game might use.
local sc = require "sdlcollide"

local grounds = {}

-- Ground whose height is given every `size` along x, in halves of `size`.
local function outline(heights, size)
  local points = {}
  for i, height in ipairs(heights) do
    points[2 * i - 1], points[2 * i] = (i - 1) * size, height * size / 2
  end
  return points
end

-- Each builds that ground in its own way, as a list of shapes.
local builders = {}
grounds.builders = builders

function builders.chain(heights, size)
  return { sc.chain(outline(heights, size)) }
end

function builders.polygon(heights, size)
  local points = outline(heights, size)
  for _, value in ipairs { points[#points - 1], 8 * size, 0, 8 * size } do
    table.insert(points, value)
  end
  return { sc.polygon(points) }
end

function builders.bodies(heights, size)
  local p, shapes = outline(heights, size), {}
  for i = 1, #p - 3, 2 do
    table.insert(shapes,
      sc.polygon { p[i], p[i + 1], p[i + 2], p[i + 3], p[i + 2], 8 * size, p[i], 8 * size })
  end
  return shapes
end

function builders.tiles(heights, size)
  local map = sc.tileMap(#heights - 1, 8, size, size)
  for col = 1, #heights - 1 do
    local top = math.floor(math.min(heights[col], heights[col + 1]) / 2)
    local left, right = (heights[col] / 2 - top) * size, (heights[col + 1] / 2 - top) * size
    map:define(col + 1, sc.polygon { 0, left, size, right, size, size, 0, size })
    for row = top + 1, 8 do map:set(col, row, row == top + 1 and col + 1 or 1) end
  end
  return { map }
end

function grounds.pixels(w, h, surfaceAt)
  local mask = sc.mask(w, h)
  for x = 0, w - 1 do mask:fill(sc.rect(x, math.floor(surfaceAt(x) + 0.5), 1, h)) end
  return mask
end

return grounds
