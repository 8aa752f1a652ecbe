-- A small procedural painter for the games' art. A picture is a function from a point to
-- r, g, b (0 to 255) and coverage (0 to 1), or to nothing where it is empty. An outline is a
-- function from a point to its distance from the edge, negative inside.
local sc = require "sdlcollide"

local paint = {}
local floor, sqrt, min, max = math.floor, math.sqrt, math.min, math.max

function paint.clamp(value, low, high)
  return max(low or 0, min(high or 1, value))
end
local clamp = paint.clamp

function paint.length(x, y)
  return sqrt(x * x + y * y)
end
local length = paint.length

-- A value from 0 to 1 that depends on three whole numbers alone.
function paint.hash(x, y, seed)
  local n = (x * 7919.0 + y * 104729.0 + seed * 1299709.0) % 16777213
  for _ = 1, 3 do n = (n * n + 12345) % 16777213 end
  return n / 16777213
end

-- Cloudy noise from 0 to 1, which repeats every `period` along x.
function paint.noise(x, y, seed, octaves, period)
  local sum, total, weight = 0, 0, 1
  period = period or 4096
  for octave = 1, octaves do
    local left, top = floor(x), floor(y)
    local u, v = x - left, y - top
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    local function row(at)
      local a = paint.hash(left % period, at, seed + octave)
      return a + (paint.hash((left + 1) % period, at, seed + octave) - a) * u
    end
    sum, total = sum + weight * (row(top) * (1 - v) + row(top + 1) * v), total + weight
    x, y, period, weight = x * 2, y * 2, period * 2, weight / 2
  end
  return sum / total
end

-- The colour at `t`, from 0 to 1, among evenly spaced {r, g, b} stops.
function paint.ramp(stops, t)
  local at = clamp(t) * (#stops - 1)
  local index = min(floor(at), #stops - 2)
  local a, b, f = stops[index + 1], stops[index + 2], at - index
  return a[1] + (b[1] - a[1]) * f, a[2] + (b[2] - a[2]) * f, a[3] + (b[3] - a[3]) * f
end

function paint.ellipse(cx, cy, rx, ry)
  return function(x, y) return (length((x - cx) / rx, (y - cy) / ry) - 1) * min(rx, ry) end
end

function paint.polygon(points)
  return function(x, y)
    local nearest, sign = math.huge, 1
    local ax, ay = points[#points - 1], points[#points]
    for i = 1, #points, 2 do
      local bx, by = points[i], points[i + 1]
      local ex, ey = bx - ax, by - ay
      local t = clamp(((x - ax) * ex + (y - ay) * ey) / (ex * ex + ey * ey))
      nearest = min(nearest, length(x - ax - ex * t, y - ay - ey * t))
      if (ay > y) ~= (by > y) and x < ax + (y - ay) / ey * ex then sign = -sign end
      ax, ay = bx, by
    end
    return nearest * sign
  end
end

-- An outline as a solid whose edge is rounded over `bevel` pixels, lit from above.
-- `grain`, if given, adds to the light at each point.
function paint.solid(outline, stops, bevel, grain)
  return function(x, y)
    local depth = -outline(x, y)
    if depth < 0 then return end
    local nx, ny = outline(x + 0.5, y) + depth, outline(x, y + 0.5) + depth
    local facing = (0.35 * nx - 0.94 * ny) / max(length(nx, ny), 1e-9)
    local light = 0.55 + 0.5 * facing * clamp(1 - depth / bevel) - (depth < 0.7 and 0.25 or 0)
    local r, g, b = paint.ramp(stops, light + (grain and grain(x, y) or 0))
    return r, g, b, 1
  end
end

-- A light that fades from the centre of an ellipse to its edge.
function paint.glow(cx, cy, rx, ry, stops)
  return function(x, y)
    local heat = 1 - length((x - cx) / rx, (y - cy) / ry)
    if heat <= 0 then return end
    local r, g, b = paint.ramp(stops, heat * 1.4)
    return r, g, b, clamp(heat * 2)
  end
end

-- Pictures laid over each other, the last on top.
function paint.stack(pictures)
  return function(x, y)
    local r, g, b, a = 0, 0, 0, 0
    for _, picture in ipairs(pictures) do
      local r2, g2, b2, a2 = picture(x, y)
      if r2 then
        local rest = 1 - a2
        r, g, b, a = r * rest + r2 * a2, g * rest + g2 * a2, b * rest + b2 * a2, a * rest + a2
      end
    end
    if a > 0 then return r / a, g / a, b / a, a end
  end
end

local function byte(value)
  return floor(clamp(value, 0, 255) + 0.5)
end

local function average(picture, x, y, samples)
  local r, g, b, a = 0, 0, 0, 0
  for i = 0, samples * samples - 1 do
    local r2, g2, b2, a2 =
      picture(x + (i % samples + 0.5) / samples, y + (floor(i / samples) + 0.5) / samples)
    if r2 then r, g, b, a = r + r2 * a2, g + g2 * a2, b + b2 * a2, a + a2 end
  end
  if a == 0 then return 0, 0, 0, 0 end
  return byte(r / a), byte(g / a), byte(b / a), byte(255 * a / (samples * samples))
end

-- A surface of `frames` pictures side by side. `pictureAt` gets a phase from 0 up to 1.
function paint.sheet(w, h, frames, pictureAt, samples)
  local surface = sc.newSurface(w * frames, h)
  for frame = 0, frames - 1 do
    local picture = pictureAt(frame / frames)
    for y = 0, h - 1 do
      for x = 0, w - 1 do
        surface:setPixel(frame * w + x, y, average(picture, x, y, samples or 3))
      end
    end
  end
  return surface
end

-- Writes a 24-bit BMP, with magenta where the surface is less than half opaque.
function paint.saveKeyedBMP(surface, path)
  local w, h = surface:getSize()
  local padding = string.rep("\0", w % 4)
  local parts = { "BM" }
  local size = (3 * w + #padding) * h
  for _, word in ipairs { 54 + size, 0, 54, 40, w, h, 1 + 24 * 65536, 0, size, 2835, 2835, 0, 0 } do
    for i = 0, 3 do parts[#parts + 1] = string.char(floor(word / 256 ^ i) % 256) end
  end
  for y = h - 1, 0, -1 do
    for x = 0, w - 1 do
      local r, g, b, a = surface:getPixel(x, y)
      parts[#parts + 1] = a < 128 and "\255\0\255" or string.char(b, g, r)
    end
    parts[#parts + 1] = padding
  end
  local file = assert(io.open(path, "wb"))
  assert(file:write(table.concat(parts)))
  return file:close()
end

return paint
