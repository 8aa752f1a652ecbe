-- Draws the images of the glider game. After a build, from the project's root:
--   lua5.4 spec/art/glider.lua [FOLDER]
local paint = require "spec.art.paint"

local folder = arg[1] or "lua/sdlcollide/games/glider"
local clamp, length, noise, ramp = paint.clamp, paint.length, paint.noise, paint.ramp
local ellipse, polygon, solid, glow = paint.ellipse, paint.polygon, paint.solid, paint.glow
local sin, cos, abs, TURN = math.sin, math.cos, math.abs, 2 * math.pi

local STEEL = { { 22, 28, 52 }, { 92, 110, 150 }, { 200, 214, 235 }, { 255, 255, 255 } }
local DARK = { { 10, 12, 24 }, { 50, 58, 84 }, { 140, 152, 184 } }
local ORANGE = { { 80, 20, 10 }, { 232, 104, 28 }, { 255, 214, 130 } }
local GLASS = { { 6, 24, 70 }, { 24, 140, 210 }, { 225, 255, 255 } }
local RUST = { { 28, 18, 24 }, { 112, 66, 48 }, { 176, 150, 132 }, { 250, 236, 214 } }
local CRIMSON = { { 36, 6, 24 }, { 190, 36, 60 }, { 255, 176, 150 } }
local GREEN = { { 6, 70, 44 }, { 44, 214, 116 }, { 226, 255, 226 } }
local PLASMA = { { 20, 70, 255 }, { 70, 214, 255 }, { 255, 255, 255 } }
local FIRE = { { 46, 34, 48 }, { 170, 40, 24 }, { 255, 140, 30 }, { 255, 226, 110 },
  { 255, 255, 245 } }

local function save(name, ...)
  assert(paint.sheet(...):savePNG(folder .. "/" .. name .. ".png"))
end

save("glider", 100, 42, 4, function(phase)
  local function seams(x) return x % 17 < 0.8 and -0.22 or 0 end
  return paint.stack {
    glow(17, 23, 14 + 3 * sin(phase * TURN), 6, PLASMA),
    solid(polygon { 15, 0, 24, 0, 44, 18, 22, 18 }, ORANGE, 3),
    solid(polygon { 14, 17, 28, 16, 28, 30, 14, 29 }, DARK, 6),
    solid(ellipse(64, 16, 15, 7), GLASS, 7),
    solid(polygon { 21, 16, 46, 13, 58, 16, 78, 17, 100, 25, 82, 30, 40, 32, 21, 30 },
      STEEL, 8, seams),
    solid(polygon { 86, 20, 100, 25, 86, 29 }, ORANGE, 4),
    solid(polygon { 44, 33, 74, 33, 74, 36, 44, 36 }, DARK, 2),
    solid(polygon { 38, 24, 68, 24, 40, 42, 24, 42 }, STEEL, 3),
    solid(polygon { 29, 36, 49, 36, 40, 42, 24, 42 }, ORANGE, 2),
  }
end)

-- A torn piece of hull that turns once under a fixed light.
local function scrap(size, corners, seed)
  local half, points = size / 2, {}
  for i = 0, corners - 1 do
    local radius = half * (i % 3 == 2 and 0.55 or 0.8 + 0.2 * paint.hash(i, 0, seed))
    points[2 * i + 1] = radius * cos(i / corners * TURN)
    points[2 * i + 2] = radius * sin(i / corners * TURN)
  end
  local edge, hole = polygon(points), ellipse(half * 0.2, -half * 0.15, half / 5, half / 5)
  return function(phase)
    local c, s = cos(phase * TURN), sin(phase * TURN)
    local function turned(f)
      return function(x, y)
        return f((x - half) * c + (y - half) * s, (y - half) * c - (x - half) * s)
      end
    end
    local outline = turned(function(x, y) return math.max(edge(x, y), -hole(x, y)) end)
    return solid(outline, RUST, size / 9, turned(function(x, y)
      local seam = abs(x + half / 4) < 0.6 and -0.35 or 0
      local rivet = length(x + half / 4 + 3, y % 6 - 3) < 1 and 0.4 or 0
      return (noise(x / 6 + 9, y / 6 + 9, seed, 2) - 0.5) * 0.6 + seam + rivet
    end))
  end
end
save("scrap-large", 50, 50, 32, scrap(50, 13, 3))
save("scrap-small", 25, 25, 32, scrap(25, 8, 8))

local enemy = paint.sheet(64, 44, 2, function(phase)
  local upper = polygon { 2, 7, 26, 0, 52, 2, 62, 16, 40, 16, 30, 8 }
  return paint.stack {
    solid(polygon { 4, 20, 30, 19, 30, 25, 4, 24 }, STEEL, 3),
    solid(polygon { 50, 17, 64, 19, 64, 25, 50, 27 }, ORANGE, 3),
    solid(function(x, y) return upper(x, 22 - abs(y - 22)) end, CRIMSON, 4),
    solid(ellipse(39, 22, 20, 11), DARK, 10),
    solid(ellipse(33, 22, 8, 6), CRIMSON, 3),
    glow(32, 22, 6 + 4 * phase, 5 + 2 * phase, FIRE),
  }
end)
assert(paint.saveKeyedBMP(enemy, folder .. "/enemy.bmp"))

save("power-up", 32, 32, 8, function(phase)
  local radius = 14.5 + 1.5 * sin(phase * TURN)
  return paint.stack {
    glow(16, 16, radius, radius, GREEN),
    solid(ellipse(16, 16, 10, 10), GREEN, 9),
    solid(polygon { 18, 7, 10, 18, 15, 18, 14, 25, 22, 14, 17, 14 }, { GREEN[3], STEEL[4] }, 1),
  }
end)

save("shot", 28, 8, 1, function() return glow(14, 4, 14, 4, PLASMA) end)
save("bolt", 16, 12, 1, function() return glow(8, 6, 8, 6, { CRIMSON[2], FIRE[3], FIRE[5] }) end)

save("explosion", 96, 96, 16, function(phase)
  local layers = {
    function(x, y)
      local billow = noise(x / 13, y / 13 + phase, 21, 3)
      local out = length(x - 48, y - 48) / (16 + 26 * phase ^ 0.5) + (billow - 0.5) * 0.8
      local r, g, b = ramp(FIRE, 1.3 - 0.7 * out - 1.05 * phase + (billow - 0.5) * 0.7)
      return r, g, b, clamp((1 - out) * 6) * clamp((1 - phase) * 2.6 - (1 - billow) * phase)
    end,
  }
  for i = 1, 14 do
    local angle, reach = paint.hash(i, 1, 5) * TURN, 14 + (20 + i * 0.8) * phase ^ 0.6
    local size = 3 * (1 - phase)
    layers[i + 1] = glow(48 + reach * cos(angle), 48 + reach * sin(angle), size, size,
      { FIRE[3], FIRE[5] })
  end
  return paint.stack(layers)
end, 1)

-- The backdrops repeat every 800 pixels.
local DUSK = { { 6, 8, 26 }, { 14, 16, 48 }, { 36, 26, 78 }, { 104, 48, 104 }, { 236, 124, 96 } }
save("sky", 800, 450, 1, function()
  local bands = { { 16, 16, 48 }, { 48, 54, 108 }, { 112, 124, 178 } }
  local function ring(front)
    return function(x, y)
      local across = y - 130 + (x - 600) * 0.22
      local out = length((x - 600) / 118, across / 20)
      if out > 0.68 and out < 1 and (across > 0) == front then
        return 150, 140, 190, clamp((0.16 - abs(out - 0.84)) * 20) * (0.35 + 0.12 * sin(out * 50))
      end
    end
  end
  return paint.stack {
    function(x, y)
      local r, g, b = ramp(DUSK, y / 410)
      local cloud = math.floor(clamp(noise(x / 160, y / 90, 40, 4, 5) - 0.45) * 40) * 2
      local star = clamp((paint.hash(math.floor(x), math.floor(y), 2) - 0.9975) * 400) ^ 2
      star = star * 230 * clamp(1.2 - y / 300)
      return r + cloud + star, g + cloud / 2 + star, b + cloud * 1.5 + star, 1
    end,
    ring(false),
    function(x, y)
      local inside = 58 - length(x - 600, y - 130)
      if inside < 0 then return end
      local stripe = noise(x / 90, (y + x * 0.22) / 7, 60, 2) * 0.4
      local r, g, b = ramp(bands, (0.7 + stripe) * (1.1 - length(x - 625, y - 100) / 90))
      return r, g, b, clamp(inside)
    end,
    ring(true),
  }
end, 1)

local function range(height, peaks, seed, stops)
  local function crest(x)
    return height * (0.04 + 1.3 * abs(noise(x / 800 * peaks, 0, seed, 5, peaks) - 0.3))
  end
  return function()
    return function(x, y)
      local depth = y - crest(x)
      if depth < 0 then return end
      local along = x + depth * 0.5 + 14 * noise(x / 20, y / 9, seed, 2, 40)
      local lit = clamp((crest(along + 5) - crest(along - 5)) / 5, -1, 1) * clamp(1 - depth / 55)
      local r, g, b = ramp(stops, 0.3 + 0.28 * lit + 0.4 * clamp(1 - depth / 2.5))
      return r, g, b, clamp(depth)
    end
  end
end
save("mountains", 800, 170, 1, range(150, 8, 70, { { 48, 30, 76 }, { 92, 50, 100 },
  { 190, 104, 116 } }), 1)
save("ridge", 800, 80, 1, range(80, 5, 93, { { 12, 10, 28 }, { 34, 24, 56 }, { 104, 60, 96 } }), 1)
