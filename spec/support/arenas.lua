-- Walled worlds, and what the seeded specs of `advance` check in them.
local sc = require "sdlcollide"
local random = require "spec.support.random"

local EFFORT = tonumber(os.getenv("SDLCOLLIDE_EFFORT")) or 1

local arenas = {}

function arenas.scenes(count, play)
  for seed = 1, count * EFFORT do
    local ok, problem = pcall(play, random.new(seed), seed)
    if not ok then error(("seed %d: %s"):format(seed, tostring(problem)), 0) end
  end
end

-- Cheaper than luassert, for the inner loops.
function arenas.ensure(holds, fault)
  if not holds then error(fault, 2) end
end

local function ring(cols, rows, size)
  local map = sc.tileMap(cols + 2, rows + 2, size, size)
  for col = 1, cols + 2 do
    for row = 1, rows + 2 do
      if col == 1 or row == 1 or col == cols + 2 or row == rows + 2 then map:set(col, row, 1) end
    end
  end
  return map
end

-- A world walled in from (0, 0) to (w, h), both multiples of 20, in one of four ways.
function arenas.room(style, w, h)
  local world = sc.newWorld()
  local function wall(shape, at) world:add({}, shape, { static = true, x = at, y = at }) end
  if style % 4 == 0 then
    wall(sc.chain { 0, 0, w, 0, w, h, 0, h, 0, 0 })
  elseif style % 4 == 1 then
    wall(ring(w / 20, h / 20, 20), -20)
  else
    local length = style % 4 == 2 and 20 or math.max(w, h)
    for at = 0, math.max(w, h) - 1, length do
      for _, y in ipairs { -1, h } do wall(sc.rect(at, y, length, 1)) end
      for _, x in ipairs { -1, w } do wall(sc.rect(x, at, 1, length)) end
    end
  end
  return world
end

function arenas.energyOf(bodies)
  local energy = 0
  for _, body in ipairs(bodies) do
    local vx, vy = body:getVelocity()
    energy = energy + body:getMass() * (vx * vx + vy * vy) / 2
  end
  return energy
end

function arenas.ensureInside(body, w, h, slack)
  local x, y, bodyW, bodyH = body:getBounds()
  if body:getShape():getType() == "mask" then -- its blank margin may overhang
    local left, top = body:getPosition()
    x, y, bodyW, bodyH = body:getShape():getSolidBounds()
    x, y = x + left, y + top
  end
  local clearance = math.min(x, y, w - x - bodyW, h - y - bodyH)
  arenas.ensure(clearance >= -slack,
    "a body is in or past a wall")
end

function arenas.randomShape(rng)
  local a, b = rng:real(4, 12), rng:real(4, 12)
  local blob = sc.mask(24, 24)
  blob:fill(sc.ellipse(12, 12, a, b))
  return rng:pick({
    sc.circle(0, 0, a), sc.rect(-a, -b, 2 * a, 2 * b), sc.ellipse(0, 0, a, b),
    sc.capsule(-a, 0, a, 0, b / 2), sc.segment(-a, -b, a, b), sc.chain { -a, b, 0, -b, a, b },
    sc.polygon { -a, b, 0, -b, a, b }, sc.polygon { -a, b, 0, -b, a, b, 0, 0 },
    sc.group { sc.circle(-a / 2, 0, b / 2), sc.rect(0, -b, a, b) }, blob,
  }):transformed(rng:pick { 0, rng:real(0, 7) })
end

-- How far past a wall's face a shape can be without overlapping it. Where two pieces of wall meet,
-- a tip may be EPSILON inside each, so one whose side is at an angle a to their seam reaches
-- 2 * EPSILON / sin(a) along it. These polygons' tips have sin(a) > 0.07, and a segment with
-- sin(a) < 0.05 is stopped at the seam's mouth (SLANT, in src/geometry/seam.c).
local LEAST_SINES = { polygon = 0.07, segment = 0.05, chain = 0.05 }

function arenas.reachIntoWall(shape)
  return 2 * sc.EPSILON / (LEAST_SINES[shape:getType()] or 1)
end

return arenas
