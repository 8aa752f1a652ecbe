-- Draws the images of the tower game. After a build, from the project's root:
--   lua5.4 spec/art/tower.lua [FOLDER]
local paint = require "spec.art.paint"

local folder = arg[1] or "lua/sdlcollide/games/tower"
local noise, ramp, stack = paint.noise, paint.ramp, paint.stack
local ellipse, polygon, solid, glow = paint.ellipse, paint.polygon, paint.solid, paint.glow
local floor, sin, cos, TURN = math.floor, math.sin, math.cos, 2 * math.pi

local BRICK = { { 52, 36, 44 }, { 150, 116, 100 }, { 236, 208, 164 } }
local SHADE = { { 14, 14, 28 }, { 46, 42, 66 } }
local DUSK = { { 20, 22, 66 }, { 74, 52, 122 }, { 200, 104, 120 }, { 255, 190, 130 } }
local WOOD = { { 60, 30, 14 }, { 180, 112, 50 }, { 250, 200, 120 } }
local STEEL = { { 36, 44, 66 }, { 150, 170, 200 }, { 250, 252, 255 } }
local CLOUD = { { 120, 140, 200 }, { 224, 234, 255 }, { 255, 255, 255 } }
local RED = { { 80, 10, 24 }, { 230, 56, 56 }, { 255, 170, 140 } }
local GREEN = { { 10, 70, 40 }, { 90, 210, 90 }, { 220, 255, 190 } }
local PLUM = { { 60, 10, 70 }, { 210, 80, 200 }, { 255, 200, 250 } }
local GOLD = { { 130, 66, 10 }, { 255, 200, 60 }, { 255, 255, 220 } }
local BLACK = { { 0, 0, 0 }, { 20, 10, 24 } }

local function box(x, y, w, h) return polygon { x, y, x + w, y, x + w, y + h, x, y + h } end

local function save(name, w, h, pictures, samples)
  assert(paint.sheet(w, h, #pictures, function(phase)
    return pictures[floor(phase * #pictures + 0.5) + 1]
  end, samples):savePNG(("%s/%s.png"):format(folder, name)))
end

-- The light of a wall of bricks that are 20 by 10.
local function bricks(x, y)
  x = x + floor(y / 10) % 2 * 10
  if x % 20 < 1 or y % 10 > 9 then return -0.35 end
  return (y % 10 < 1 and 0.25 or 0) + (noise(x / 4, y / 4, 3, 2, 5) - 0.5) * 0.3
end

local function grain(x, y) return (noise(x / 9, y * 0.9, 7, 2) - 0.5) * 0.45 end

local function backdrop(x, y)
  local windowX, windowY = x % 160 - 80, (y - 140) % 125 - 42
  local arch = math.max(paint.length(windowX, math.min(windowY, 0)) - 11, windowY - 22)
  local r, g, b
  if y < 120 and not (y > 104 or y > 88 and x % 40 < 20) then
    local isStar = y < 60 and paint.hash(floor(x), floor(y), 1) > 0.997
    r, g, b = ramp(isStar and CLOUD or DUSK, y / 120 + (noise(x / 70, y / 9, 2, 3) - 0.5) * 0.25)
  elseif y > 140 and arch < 0 then
    r, g, b = ramp(DUSK, 0.16 + windowY / 160)
  else
    local brick = paint.hash(floor((x + floor(y / 10) % 2 * 10) / 20), floor(y / 10), 5)
    local isJoint = bricks(x, y) == -0.35
    r, g, b = ramp(SHADE, y > 140 and arch < 2 and 1 or isJoint and 0.15 or 0.35 + brick * 0.3)
  end
  return r, g, b, 1
end

-- Sprites are 48 by 24, and drawn about their middle.
local function knight(phase)
  local stride = 3 * sin(phase * TURN)
  return stack {
    solid(polygon { -2, -3, -9, 5 + stride / 3, -2, 6 }, RED, 2),
    solid(box(-3.5 - stride, 4, 3.5, 5), STEEL, 1), solid(box(stride, 4, 3.5, 5), STEEL, 1),
    solid(ellipse(0, 2, 5, 4.5), RED, 3), solid(ellipse(-3, -9, 4, 2), GOLD, 2),
    solid(ellipse(0.5, -4.5, 5.5, 4.8), STEEL, 4), solid(box(1, -5.5, 5, 2), BLACK, 1),
  }
end

local function sword()
  return stack { solid(polygon { 3, -2, 17, -2, 21, 0, 17, 2, 3, 2 }, CLOUD, 1),
    solid(box(-1, -1, 4, 2), WOOD, 1), solid(box(2, -4, 2.5, 8), GOLD, 1) }
end

local function eyes(y, colours)
  return stack { solid(ellipse(-3, y, 1.4, 2), colours, 1),
    solid(ellipse(3, y, 1.4, 2), colours, 1) }
end

local function slime(phase)
  local squash = sin(phase * TURN)
  local dome = ellipse(0, 7, 9.5 + squash, 10 - squash)
  return stack { solid(function(x, y) return math.max(dome(x, y), y - 10) end, GREEN, 5),
    eyes(3 + squash / 2, BLACK) }
end

local function urchin(phase)
  local points = {}
  for i = 0, 19 do
    local radius, angle = i % 2 == 0 and 11.5 or 6, (i / 20 + phase / 10) * TURN
    points[2 * i + 1], points[2 * i + 2] = radius * cos(angle), 1 + radius * sin(angle)
  end
  return stack { solid(polygon(points), CLOUD, 1), solid(ellipse(0, 1, 7, 7), PLUM, 5),
    eyes(0, BLACK) }
end

local function crate()
  return stack { solid(box(-10, -10, 20, 20), WOOD, 2, grain),
    solid(box(-7, -7, 14, 14), WOOD, 1, function(x) return x % 3.5 < 0.7 and -0.45 or -0.2 end),
    solid(polygon { -7, 4, 4, -7, 7, -7, 7, -4, -4, 7, -7, 7 }, WOOD, 1) }
end

local function bell()
  return stack { glow(0, 0, 16, 12, GOLD), solid(ellipse(0, 7.5, 2.5, 2.5), WOOD, 2),
    solid(box(-1.5, -12, 3, 4), WOOD, 1),
    solid(polygon { -3, -9.5, 3, -9.5, 6, -6, 7, 2, 10, 7, -10, 7, -7, 2, -6, -6 }, GOLD, 5) }
end

local function plank(w)
  local parts = { solid(box(0, 0, w, 10), WOOD, 2, grain), solid(box(0, 0, 6, 10), STEEL, 2),
    solid(box(w - 6, 0, 6, 10), STEEL, 2), solid(ellipse(w / 2, 5, 3.5, 3.5), GOLD, 3) }
  return stack(parts)
end

local frames, puffs = {}, {}
for _, sprite in ipairs { knight, sword, slime, urchin, crate, bell } do
  for frame = 0, 3 do
    local picture = sprite(frame / 4)
    frames[#frames + 1] = function(x, y) return picture(x - 24, y - 12) end
  end
end
for i, x in ipairs { 8, 52, 19, 41, 30 } do puffs[i] = solid(ellipse(x, 5, 8, 5), CLOUD, 4) end

save("sprites", 48, 24, frames)
save("backdrop", 800, 540, { backdrop }, 1)
save("tiles", 20, 20, {
  solid(box(-9, -9, 38, 38), BRICK, 1, bricks),
  solid(polygon { -9, 29, 29, -9, 29, 29 }, BRICK, 3, bricks),
  solid(polygon { -9, -9, 29, 29, -9, 29 }, BRICK, 3, bricks),
  solid(box(0, 0, 20, 6), WOOD, 2, grain),
})
save("lift", 60, 10, { plank(60) })
save("beam", 140, 10, { plank(140) })
save("cloud", 60, 10, { stack(puffs) })
save("crusher", 40, 40, { stack {
  solid(box(0, 0, 40, 40), STEEL, 5, function() return -0.15 end),
  solid(box(0, 31, 40, 9), GOLD, 1, function(x, y) return (x + y) % 10 < 5 and -1 or 0 end),
  solid(polygon { 7, 11, 17, 15, 17, 19, 7, 19 }, RED, 2),
  solid(polygon { 33, 11, 23, 15, 23, 19, 33, 19 }, RED, 2),
} })
