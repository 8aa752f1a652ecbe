-- Draws the images of the crater game. After a build, from the project's root:
--   lua5.4 spec/art/crater.lua [FOLDER]
local paint = require "spec.art.paint"

local folder = arg[1] or "lua/sdlcollide/games/crater"
local clamp, length, noise, ramp = paint.clamp, paint.length, paint.noise, paint.ramp
local ellipse, polygon, solid, glow = paint.ellipse, paint.polygon, paint.solid, paint.glow
local sin, cos, floor, TURN = math.sin, math.cos, math.floor, 2 * math.pi

local SKY = { { 10, 16, 48 }, { 26, 74, 116 }, { 110, 170, 170 }, { 250, 206, 150 },
  { 60, 40, 60 }, { 20, 12, 26 } }
local SOIL = { { 52, 24, 40 }, { 128, 58, 50 }, { 200, 112, 66 }, { 244, 186, 116 } }
local MOSS = { { 20, 84, 76 }, { 60, 176, 116 }, { 200, 250, 160 } }
local SUIT = { { 50, 56, 90 }, { 214, 222, 240 }, { 255, 255, 255 } }
local DARK = { { 10, 12, 24 }, { 60, 68, 94 }, { 160, 172, 200 } }
local ORANGE = { { 80, 20, 10 }, { 240, 130, 28 }, { 255, 224, 130 } }
local ICE = { { 10, 50, 130 }, { 60, 210, 255 }, { 255, 255, 255 } }
local VIOLET = { { 40, 8, 60 }, { 180, 60, 200 }, { 255, 200, 250 } }
local FIRE = { { 56, 44, 58 }, { 190, 50, 24 }, { 255, 150, 30 }, { 255, 250, 200 } }

local function save(name, ...)
  assert(paint.sheet(...):savePNG(folder .. "/" .. name .. ".png"))
end

local function opaque(r, g, b) return r, g, b, 1 end

save("sky", 800, 450, 1, function()
  local function range(top, height, seed, colours)
    return function(x, y)
      local depth = y - top + height * noise(x / 90, 0, seed, 4)
      if depth < 0 then return end
      local r, g, b = ramp(colours, depth / 170)
      return r, g, b, clamp(depth)
    end
  end
  return paint.stack {
    function(x, y)
      if paint.hash(floor(x), floor(y), 2) > 0.9985 + y / 110000 then return 230, 240, 255, 1 end
      return opaque(ramp(SKY, y / 450))
    end,
    solid(ellipse(640, 110, 44, 44), { { 30, 76, 116 }, { 170, 200, 206 }, { 255, 250, 230 } }, 60,
      function(x, y) return (noise(x / 12, y / 12, 4, 3) - 0.5) * 0.5 end),
    range(310, 130, 7, { { 96, 124, 146 }, { 170, 150, 146 } }),
    range(335, 100, 11, { { 74, 70, 104 }, { 24, 14, 30 } }),
  }
end, 1)

-- One sample a pixel keeps each wholly solid or empty, so the picture and its mask agree.
-- The game knows steel by its colour: within 40 of 150, 160, 180.
save("ground", 800, 450, 1, function()
  local function steel(x, y)
    for _, girder in ipairs { { 248, 332 }, { 498, 322 }, { 623, 330 } } do
      local across, down = math.abs(x - girder[1]), y - girder[2]
      if across < 8 and down > 0 and down < 84 then
        local isRivet = length(across, down % 14 - 7) < 1.7
        local light = (isRivet or across > 5 or down < 3 or down > 81) and 36 or -36
        return 150 + light, 160 + light, 180 + light, 1
      end
    end
  end
  -- Its roof hangs down in spikes, which blasts from above cut loose.
  local function isInCave(x, y)
    local spike = 30 * math.max(0, 1 - math.abs((x - 2) % 44 - 22) / 13)
    return ellipse(376, 356, 88, 36)(x, y) < 8 * noise(x / 14, y / 14, 5, 2) - 4
      and y > 324 + spike
  end
  return function(x, y)
    if steel(x, y) then return steel(x, y) end
    if isInCave(x, y) then return end
    local depth = y - (298 - 34 * cos((x - 400) / 52) * (1 - math.abs(x - 400) / 900)
      + 7 * sin(x / 23))
    if depth < 0 then return end
    local grain = floor(noise(x / 5, y / 4, 3, 2) * 6) / 6
    if depth < 4 + 7 * grain then return opaque(ramp(MOSS, 1 - floor(depth) / 9)) end
    local stratum = floor(noise(x / 160, (y + depth) / 22, 9, 2) * 8) / 8
    return opaque(ramp(SOIL, 0.35 + stratum * 0.55 + grain * 0.2 - floor(depth / 12) * 0.04))
  end
end, 1)

save("ledge", 96, 24, 1, function()
  return paint.stack {
    glow(16, 13, 6, 11, ICE), glow(80, 13, 6, 11, ICE),
    solid(polygon { 0, 0, 96, 0, 92, 10, 4, 10 }, DARK, 3),
    solid(polygon { 0, 0, 96, 0, 95, 4, 1, 4 }, ORANGE, 1,
      function(x, y) return (x + y) % 12 < 6 and 0.3 or -0.4 end),
  }
end)

save("miner", 24, 32, 8, function(phase)
  local function leg(swing, colours)
    return solid(polygon { 9, 21, 15, 21, 14.5 + swing, 29, 17 + swing, 32, 9.5 + swing, 32 },
      colours, 2)
  end
  local swing = 5 * sin(phase * TURN)
  return paint.stack {
    leg(-swing, DARK), solid(polygon { 2, 12, 8, 11, 8, 23, 2, 22 }, ORANGE, 2), leg(swing, SUIT),
    solid(ellipse(12, 18, 6, 7), SUIT, 4), solid(ellipse(12, 7.5, 7, 7), SUIT, 4),
    solid(ellipse(15, 7.5, 4.6, 3.8), { DARK[1], ICE[1], ICE[2] }, 3),
    solid(ellipse(13 - swing / 2, 19, 2.4, 4), ORANGE, 2),
  }
end)

save("crawler", 28, 22, 8, function(phase)
  local parts = {}
  for i = 1, 4 do
    local x, swing = 1 + 5 * i, 2 * sin(phase * TURN + i * 2)
    parts[i] = solid(polygon { x - 1, 14, x + 3, 14, x + 1.5 + swing, 22, x + swing, 22 }, DARK, 1)
  end
  parts[5] = solid(polygon { 2, 16, 2, 6, 7, 8, 9, 1, 13, 6, 17, 0, 20, 8, 20, 16 }, VIOLET, 2)
  parts[6] = solid(ellipse(14, 12, 12, 6.5), VIOLET, 5)
  parts[7], parts[8] = solid(ellipse(21, 10, 3.4, 3.4), SUIT, 1), glow(22, 10, 2.4, 2.4, DARK)
  return paint.stack(parts)
end)

save("grenade", 12, 12, 4, function(phase)
  return paint.stack { solid(ellipse(6, 6, 4.6, 4.6), DARK, 3),
    glow(6 + 2 * cos(phase * TURN), 6 + 2 * sin(phase * TURN), 3.5, 3.5, FIRE) }
end)

save("blast", 88, 88, 12, function(phase)
  return function(x, y)
    local radius = 28 + 16 * math.sqrt(phase)
    local body = 1 - length(x - 44, y - 44) / radius * (1 + 0.4 * noise(x / 9, y / 9, 6, 2))
    if body <= 0 then return end
    local r, g, b = ramp(FIRE, body * 1.6 + 0.35 - phase * 1.5)
    return r, g, b, clamp(body * 7) * clamp(2.2 - 2.2 * phase)
  end
end, 1)

save("crystal", 28, 28, 8, function(phase)
  local function facets(x, y)
    return (x < 14 and 0.15 or -0.1) + (math.abs((x + y) / 56 - phase) < 0.06 and 0.4 or 0)
  end
  return paint.stack { glow(14, 14, 14, 14, ICE),
    solid(polygon { 14, 1, 22, 9, 22, 19, 14, 27, 6, 19, 6, 9 }, ICE, 4, facets) }
end)
