-- Draws the images of the billiards game. After a build, from the project's root:
--   lua5.4 spec/art/billiards.lua [FOLDER]
-- The table is drawn around the game's own cushions and pockets, so the old images must load.
local paint = require "spec.art.paint"
local Game = require "sdlcollide.games.billiards"

local folder = arg[1] or "lua/sdlcollide/games/billiards"
local clamp, length, ramp, abs = paint.clamp, paint.length, paint.ramp, math.abs

local CLOTH = { { 2, 34, 26 }, { 14, 104, 70 }, { 60, 170, 116 } }
local WOOD = { { 24, 10, 6 }, { 104, 52, 24 }, { 190, 124, 66 } }
local BRASS = { { 40, 28, 10 }, { 170, 132, 56 }, { 255, 238, 170 } }
local IVORY = { 250, 246, 230 }
local COLOURS = { { 250, 196, 20 }, { 28, 78, 210 }, { 218, 36, 36 }, { 112, 48, 164 },
  { 246, 120, 20 }, { 20, 150, 70 }, { 128, 34, 30 }, { 24, 24, 28 } }
local DIGITS = { [0] = "75557", "11111", "71747", "71717", "55711", "74717", "74757", "71111",
  "75757", "75717" } -- five rows of three bits

local function save(name, ...)
  assert(paint.sheet(...):savePNG(folder .. "/" .. name .. ".png"))
end

local function opaque(r, g, b) return r, g, b, 1 end

local function roundedBox(halfW, halfH, radius)
  return function(x, y)
    local u, v = abs(x - 400) - halfW + radius, abs(y - 250) - halfH + radius
    return length(math.max(u, 0), math.max(v, 0)) + math.min(math.max(u, v), 0) - radius
  end
end

local bed, frame = roundedBox(354, 184, 0), roundedBox(382, 212, 26)

local function cloth(x, y)
  local light = 0.66 - 0.26 * length((x - 400) / 400, (y - 250) / 260) ^ 2
  light = light - 0.2 * clamp(1 + (bed(x, y) + 14) / 9)
  if abs(x - 230) < 0.5 or length(x - 560, y - 250) < 2 then light = light + 0.14 end
  return opaque(ramp(CLOTH, light))
end

local function grain(x, y)
  local along, across = x, y
  if abs(x - 400) - 170 > abs(y - 250) then along, across = y, x end
  return 0.3 * (paint.noise(along / 90, across / 2.5, 3, 2) - 0.5)
end

local function sights(x, y)
  local u, v = abs(x - 400), abs(y - 250)
  local onLong = u > 40 and u < 300 and abs((u + 42.5) % 85 - 42.5) + abs(v - 198) < 3.5
  local onShort = v < 130 and abs((v + 42.5) % 85 - 42.5) + abs(u - 368) < 3.5
  if onLong or onShort then return opaque(IVORY[1], IVORY[2], IVORY[3]) end
end

local layers = { function() return 16, 18, 26, 1 end,
  function(x, y) if bed(x, y) < 1 then return cloth(x, y) end end }
for _, points in ipairs(Game.cushions) do
  local cushion = paint.solid(paint.polygon(points), CLOTH, 4)
  table.insert(layers, function(x, y) if bed(x, y) > -15 then return cushion(x, y) end end)
end
table.insert(layers,
  paint.solid(function(x, y) return math.max(frame(x, y), -bed(x, y)) end, WOOD, 5, grain))
table.insert(layers, sights)
for _, at in ipairs(Game.pockets) do
  local rim = paint.solid(paint.ellipse(at[1], at[2], 22, 22), BRASS, 4)
  table.insert(layers, function(x, y)
    local far = length(x - at[1], y - at[2])
    if far < 18 then return opaque(ramp({ { 0, 0, 0 }, { 0, 0, 0 }, { 22, 24, 24 } }, far / 18)) end
    if far < 22 and bed(x, y) > 0 then return rim(x, y) end
  end)
end
save("table", Game.width, Game.height, 1, function() return paint.stack(layers) end, 2)

-- Whether a pixel, counted from the ball's centre, is part of its number.
local function isInk(number, x, y)
  local digit, left = number % 10, number < 10 and -1 or 0
  if number >= 10 and x == -3 then return y >= -3 and y < 2 end
  local row, col = tonumber(DIGITS[digit]:sub(y + 4, y + 4)), x - left + (number < 10 and 0 or 1)
  if digit == 1 then col = col + 1 end
  return y >= -3 and row and col >= 0 and col < 3 and math.floor(row / 2 ^ (2 - col)) % 2 == 1
end

save("balls", 28, 28, 16, function(phase)
  local number = phase * 16
  local function shadow(x, y)
    return 0, 0, 0, 0.4 * clamp((12.5 - length(x - 15, y - 15.5)) / 3)
  end
  local function ball(x, y)
    x, y = x - 13, y - 13
    if length(x, y) > 11 then return end
    local isWhite = number == 0 or length(x, y + 0.5) < 5.2 or number > 8 and abs(y) > 6.5
    local colour = isWhite and IVORY or COLOURS[(number - 1) % 8 + 1]
    if number > 0 and isInk(number, math.floor(x), math.floor(y)) then colour = COLOURS[8] end
    local light = 1 - 0.6 * (length(x + 3, y + 3.5) / 15) ^ 2
    return opaque(colour[1] * light, colour[2] * light, colour[3] * light)
  end
  return paint.stack { shadow, ball, paint.glow(7.5, 7, 2.6, 2.6, { IVORY, IVORY }) }
end, 4)

save("cue", 300, 10, 1, function()
  return function(x, y)
    local across = (y - 5) / (4.5 - x / 120)
    if abs(across) > 1 then return end
    local stops = x > 297 and { { 20, 50, 110 }, { 110, 170, 240 } }
      or x > 289 and { { 150, 146, 130 }, IVORY }
      or x > 112 and { { 120, 80, 36 }, { 250, 218, 156 } }
      or (x > 106 or abs(x - 14) < 2) and BRASS or WOOD
    return opaque(ramp(stops, 0.95 - 0.7 * abs(across + 0.3)))
  end
end)
