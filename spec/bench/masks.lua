-- Pixel tests from Lua: masks.lua WORKLOAD SIZE
local harness = require("spec.bench.harness")
local sprites = require("spec.bench.sprites")

local floor, timeEach = math.floor, harness.timeEach

-- Four lists, of a, b, dx and dy, from as many calls of `query` as the size asks for.
local function listQueries(size, query)
  local as, bs, dxs, dys = {}, {}, {}, {}
  for i = 1, floor(2 ^ 20 / size) do as[i], bs[i], dxs[i], dys[i] = query() end
  return as, bs, dxs, dys
end

local function nearMisses(size, a, b)
  local draw, half, quarter = harness.generator(1), floor(size / 2), floor(size / 4)
  return listQueries(size, function()
    local dx, dy = draw(half) - quarter, draw(half) - quarter
    return a, b, dx, (dx + dy) % 2 == 0 and dy + 1 or dy
  end)
end

local function shapeQueries(size)
  local draw = harness.generator(2)
  local masks = sprites.shapes(size, draw)
  local function offset() return draw(2 * size - 1) - size + 1 end
  return listQueries(size, function()
    return masks[draw(8) + 1], masks[draw(8) + 1], offset(), offset()
  end)
end

local function timeOverlaps(as, bs, dxs, dys)
  return timeEach(#as, function()
    local hits = 0
    for i = 1, #as do
      if as[i]:overlaps(0, 0, bs[i], dxs[i], dys[i]) then hits = hits + 1 end
    end
    return hits
  end)
end

local workloads = {}

workloads["near-miss"] = function(size)
  return timeOverlaps(nearMisses(size, sprites.checkerboard(size), sprites.checkerboard(size)))
end

function workloads.shapes(size)
  return timeOverlaps(shapeQueries(size))
end

function workloads.area(size)
  local as, bs, dxs, dys = shapeQueries(size)
  return timeEach(#as, function()
    local pixels = 0
    for i = 1, #as do pixels = pixels + as[i]:overlapArea(0, 0, bs[i], dxs[i], dys[i]) end
    return pixels
  end)
end

function workloads.terrain(size)
  local draw = harness.generator(3)
  local ground, ball = sprites.terrain(4096, 2048, draw), sprites.disc(size)
  return timeOverlaps(listQueries(size, function()
    return ground, ball, draw(4096 - size), draw(2048 - size)
  end))
end

-- The size is the terrain's width. The checksum is the number of islands, and of their pixels.
function workloads.islands(width)
  local ground, islands = sprites.terrain(width, floor(width / 2), harness.generator(3)), {}
  local nanoseconds = harness.time(function() islands = ground:islands() end)
  local pixels = 0
  for _, island in ipairs(islands) do pixels = pixels + island:count() end
  return nanoseconds, #islands .. "/" .. pixels
end

workloads["from-surface"] = function(size)
  local surface, calls = sprites.disc(size):toSurface(), 100
  return timeEach(calls, function()
    local mask
    for i = 1, calls do
      -- A surface remembers its solid pixels. A new threshold has it read them all again.
      surface:setAlphaThreshold(128 + i % 2)
      mask = surface:toMask()
    end
    return mask:count()
  end)
end

workloads["collide-pixel"] = function(size)
  local board = sprites.checkerboard(size)
  local as, bs, dxs, dys = nearMisses(size, board:toSurface(), board:toSurface())
  return timeEach(#as, function()
    local hits = 0
    for i = 1, #as do
      if as[i]:collidePixel(0, 0, bs[i], dxs[i], dys[i]) then hits = hits + 1 end
    end
    return hits
  end)
end

harness.main(workloads, arg)
