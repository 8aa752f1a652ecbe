-- Searches around a point, and what a game would write without them: sight.lua WORKLOAD SIZE
local harness = require("spec.bench.harness")
local sc = require("sdlcollide")

local floor, cos, sin, TURN = math.floor, math.cos, math.sin, 2 * math.pi
local POINTS, RAYS = 100, 360

-- Circles in a square of 1,000, and points all round it, 1,500 from its sides or more. With a
-- seeker, a body like them stands at the first point, as a game's hero would.
local function crowd(count, hasSeeker)
  local draw, world, ball = harness.generator(6), sc.newWorld(), sc.circle(0, 0, 8)
  local enemies, points = {}, {}
  for i = 1, count do
    local enemy = { x = draw(100000) / 100 - 500, y = draw(100000) / 100 - 500, number = i }
    enemies[i] = enemy
    world:add(enemy, ball, { x = enemy.x, y = enemy.y, layer = "enemy" })
  end
  for i = 1, POINTS do
    local angle = hasSeeker and i / POINTS / 10 or i * TURN / POINTS
    local reach = 1500 + 500 / math.max(math.abs(cos(angle)), math.abs(sin(angle)))
    points[i] = { x = reach * cos(angle), y = reach * sin(angle) }
  end
  if hasSeeker then world:add({}, ball, points[1]) end
  return world, enemies, points
end

local function timePoints(points, answer)
  return harness.timeEach(#points, function()
    local total = 0
    for _, point in ipairs(points) do total = total + answer(point.x, point.y) end
    return total
  end)
end

local workloads = {}

for suffix, hasSeeker in pairs({ [""] = false, ["-seeker"] = true }) do
  workloads["nearest" .. suffix] = function(count)
    local world, _, points = crowd(count, hasSeeker)
    world:nearest(0, 0)
    return timePoints(points, function(x, y)
      return world:nearest(x, y, nil, "enemy"):getEntity().number
    end)
  end

  workloads["loop" .. suffix] = function(count)
    local _, enemies, points = crowd(count, hasSeeker)
    return timePoints(points, function(x, y)
      local best, least = nil, math.huge
      for i = 1, #enemies do
        local enemy = enemies[i]
        local dx, dy = enemy.x - x, enemy.y - y
        local square = dx * dx + dy * dy
        if square < least then best, least = enemy, square end
      end
      return best.number
    end)
  end
end

-- Posts at every other cell of 32, each with a wall to one side, and eyes in the passages.
local function maze()
  local draw, world, map = harness.generator(7), sc.newWorld(), sc.tileMap(101, 101, 32, 32)
  local ways, eyes = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }, {}
  for row = 2, 100, 2 do
    for col = 2, 100, 2 do
      local way = ways[draw(4) + 1]
      map:set(col, row, 1)
      map:set(col + way[1], row + way[2], 1)
    end
  end
  world:add({}, map, { static = true })
  for i = 1, POINTS do
    eyes[i] = { x = 64 * (5 + draw(40)) + 1 + draw(30), y = 64 * (5 + draw(40)) + 1 + draw(30) }
  end
  return world, eyes
end

-- The size is the radius.
function workloads.visibility(radius)
  local world, eyes = maze()
  local view = {}
  return timePoints(eyes, function(x, y) return #world:visibility(x, y, radius, nil, view) end)
end

function workloads.fan(radius)
  local world, eyes = maze()
  local dxs, dys = {}, {}
  for i = 1, RAYS do
    dxs[i], dys[i] = radius * cos(i * TURN / RAYS), radius * sin(i * TURN / RAYS)
  end
  return timePoints(eyes, function(x, y)
    local reach = 0
    for i = 1, RAYS do
      local _, t = world:raycast(x, y, x + dxs[i], y + dys[i])
      reach = reach + (t or 1)
    end
    return floor(reach)
  end)
end

-- The size is a number of small walls in a ring, all in view. The time is a wall's.
function workloads.walls(count)
  local world, wall, view = sc.newWorld(), sc.rect(0, 0, 1, 1), {}
  for i = 1, count do
    world:add({}, wall, { x = count * cos(i * TURN / count), y = count * sin(i * TURN / count) })
  end
  return harness.timeEach(count, function()
    return #world:visibility(0, 0, 2 * count, nil, view)
  end)
end

harness.main(workloads, arg)
