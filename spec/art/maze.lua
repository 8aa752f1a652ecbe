-- Draws the images of the maze game. After a build, from the project's root:
--   lua5.4 spec/art/maze.lua [FOLDER]
local paint = require "spec.art.paint"

local folder = arg[1] or "lua/sdlcollide/games/maze"
local noise, ramp = paint.noise, paint.ramp
local ellipse, polygon, solid, glow = paint.ellipse, paint.polygon, paint.solid, paint.glow
local sin, cos, TURN = math.sin, math.cos, 2 * math.pi

local STONE = { { 14, 22, 44 }, { 52, 92, 132 }, { 150, 214, 226 } }
local FLOOR = { { 10, 12, 22 }, { 30, 34, 52 } }
local DARK = { { 30, 24, 36 }, { 96, 88, 110 }, { 170, 164, 190 } }
local FUR = { { 96, 76, 84 }, { 226, 214, 206 }, { 255, 255, 255 } }
local PINK = { { 130, 50, 80 }, { 250, 150, 170 }, { 255, 220, 226 } }
local RED = { { 60, 6, 20 }, { 226, 50, 50 }, { 255, 200, 150 } }
local BLUE = { { 16, 20, 100 }, { 80, 120, 255 }, { 220, 240, 255 } }
local GOLD = { { 150, 70, 10 }, { 255, 200, 60 }, { 255, 255, 220 } }
local BLACK = { { 0, 0, 0 }, { 20, 10, 24 } }

-- Bits 0 to 3 of a wall's frame say whether it goes on to the right, below, left and above.
local function tile(frame)
  if frame == 16 then
    return function(x, y)
      local r, g, b = ramp(FLOOR, (x < 1 or y < 1) and 0.1 or noise(x / 4, y / 4, 1, 2, 8))
      return r, g, b, 1
    end
  end
  local function reach(bit) return math.floor(frame / 2 ^ bit) % 2 * 32 end
  local left, top, right, bottom = -reach(2), -reach(3), 32 + reach(0), 32 + reach(1)
  return solid(polygon { left, top, right, top, right, bottom, left, bottom }, STONE, 6,
    function(x, y)
      local isJoint = y % 8 < 1 or (x + math.floor(y / 8) * 8) % 16 < 1
      return (noise(x / 4, y / 4, 5, 2, 8) - 0.5) * 0.3 - (isJoint and 0.2 or 0)
    end)
end

local function mouse(phase)
  local wag = 3 * sin(phase * TURN)
  return paint.stack {
    solid(polygon { 0, 15 + wag, 8, 14.5, 8, 17.5, 0, 17 + wag }, PINK, 1),
    solid(ellipse(15, 16, 10, 8.5), FUR, 7),
    solid(polygon { 18, 10, 24, 11, 30, 16, 24, 21, 18, 22 }, FUR, 4),
    solid(ellipse(19, 8.5, 3.6, 4), PINK, 3), solid(ellipse(19, 23.5, 3.6, 4), PINK, 3),
    solid(ellipse(24.5, 13.6, 1.3, 1.3), BLACK, 1), solid(ellipse(24.5, 18.4, 1.3, 1.3), BLACK, 1),
    solid(ellipse(29.5, 16, 1.8, 1.8), PINK, 1),
  }
end

local function beetle(colours)
  return function(phase)
    local parts = {}
    for leg = 0, 2 do
      local x, swing = 8 + 6 * leg, 2.5 * sin(phase * TURN + leg * 2) + 2 * (leg - 1)
      parts[leg + 1] = solid(polygon { x + swing, 2, x + swing + 2, 2, x + 2, 16, x - swing + 2, 30,
        x - swing, 30, x - 1, 16 }, DARK, 1)
    end
    parts[4] = solid(ellipse(25, 16, 5, 6), DARK, 4)
    parts[5] = solid(ellipse(14, 16, 11, 9.5), colours, 8, function(x, y)
      local isSpot = paint.length(x % 8 - 2, math.abs(y - 16) - 4.5) < 1.7
      return (isSpot or math.abs(y - 16) < 0.6) and -0.5 or 0
    end)
    parts[6], parts[7] = glow(27, 13, 2.6, 2.6, GOLD), glow(27, 19, 2.6, 2.6, GOLD)
    return paint.stack(parts)
  end
end

local function pellet()
  return paint.stack { glow(16, 16, 6, 6, GOLD), solid(ellipse(16, 16, 3.5, 3.5), GOLD, 3) }
end

local function star(phase)
  local points = {}
  for i = 0, 9 do
    local radius, angle = i % 2 == 0 and 14 or 6.5, (i / 10 + phase / 5) * TURN
    points[2 * i + 1], points[2 * i + 2] = 16 + radius * sin(angle), 16 - radius * cos(angle)
  end
  return paint.stack { glow(16, 16, 15, 15, BLUE), solid(polygon(points), GOLD, 4) }
end

local CAST = { mouse, beetle(RED), beetle(BLUE), pellet, star }
assert(paint.sheet(32, 32, 17, function(phase) return tile(math.floor(phase * 17 + 0.5)) end, 2)
  :savePNG(folder .. "/tiles.png"))
assert(paint.sheet(32, 32, 4 * #CAST, function(phase)
  local frame = math.floor(phase * 4 * #CAST + 0.5)
  return CAST[math.floor(frame / 4) + 1](frame % 4 / 4)
end):savePNG(folder .. "/sprites.png"))
