-- Prints how time and memory grow when a job is ten times as large. It is a measurement, not a
-- test: build/lua5.4/spec/c/strict spec/strict/growth.lua
local sc, host = require "sdlcollide", require "host"
local collector, random = require "spec.support.collector", require "spec.support.random"

local BOX, BALL = sc.rect(0, 0, 10, 10), sc.circle(5, 5, 5)
local Entity = { __index = { HandleCollision = function() end } }

local function scatter(count, shape, mass)
  local world, rng, side = sc.newWorld(), random.new(1), 25 * math.sqrt(count)
  for _ = 1, count do
    world:add(setmetatable({}, Entity), shape, { x = rng:real(0, side), y = rng:real(0, side),
      vx = rng:real(-60, 60), vy = rng:real(-60, 60), mass = mass })
  end
  return world
end

local function line(count, spacing, entity)
  local world = sc.newWorld()
  for i = 1, count do world:add(entity or {}, BOX, { x = i * spacing, static = spacing >= 10 }) end
  return world
end

local function play(world)
  for _ = 1, 5 do world:step(1 / 60) end
end

local function each(count, fn)
  local world = scatter(count, BOX)
  for _, body in ipairs(world:getBodies()) do fn(world, body, body:getPosition()) end
end

local function star(count)
  local points = {}
  for i = 1, count do
    local angle, radius = 2 * math.pi * i / count, 900 + i % 2 * 100
    points[2 * i - 1], points[2 * i] = radius * math.cos(angle), radius * math.sin(angle)
  end
  return points
end

local JOBS = {
  { "add and clear, bodies", 10000, function(n) scatter(n, BOX):clear() end },
  { "step with hooks, bodies", 10000, function(n) play(scatter(n, BOX)) end },
  { "step with bounces, bodies", 10000, function(n) play(scatter(n, BALL, 1)) end },
  { "move each, bodies", 10000, function(n) each(n, function(_, body) body:move(9, 4) end) end },
  { "query and ray from each, bodies", 10000, function(n)
    each(n, function(world, body, x, y)
      world:queryCircle(x, y, 20)
      world:raycast(x, y, x + 5000, y + 3000, body)
    end)
  end },
  { "replace each and query, bodies", 10000, function(n)
    each(n, function(world, body, x, y)
      body:remove()
      world:add({}, BOX, { x = x, y = y, static = true })
      world:queryPoint(x, y)
    end)
  end },
  { "remove within a loop, bodies", 10000, function(n)
    for _, _, body in line(n, 3):collisions() do body:remove() end
  end },
  { "remove one entity, bodies", 10000, function(n) line(n, 3, Entity):remove(Entity) end },
  { "one spot, pairs", 100000, function(n) line(math.sqrt(2 * n), 0):testCollisions() end },
  { "one spot with bounces, pairs", 10000, function(n)
    local world = scatter(math.sqrt(2 * n), BALL, 1)
    for i, body in ipairs(world:getBodies()) do body:setPosition(i % 7 / 7, i % 11 / 11) end
    world:step(1 / 60)
  end },
  { "raycastAll and cross, hits", 10000, function(n)
    local world = line(n, 10)
    world:raycastAll(0, 5, 11 * n, 5)
    world:add({}, BOX, { x = -20 }):move(11 * n, 0, "cross")
  end },
  { "slide on a floor of bodies, hits", 10000, function(n)
    line(n, 10):add({}, sc.rect(0, 0, 10 * n, 10), { y = -15 }):move(5, 10)
  end },
  { "a group lands on bodies, hits", 10000, function(n)
    local shape = sc.group { sc.rect(0, 0, 10 * n, 10), BOX }
    line(n, 10):add({}, shape, { y = -15 }):move(5, 10)
  end },
  { "concave polygon, points", 400, function(n)
    sc.polygon(star(n)):contact(0, 0, BALL, 950, 0)
  end },
  { "mask edits, pixels", 4000000, function(n)
    local side = math.floor(math.sqrt(n))
    local mask = sc.mask(side, side)
    mask:fill(sc.circle(0, 0, side))
    mask:transformed(1):overlapArea(0, 0, mask, 1, 1)
  end },
  { "define, tiles", 10000, function(n)
    local map = sc.tileMap(1, 1, 10, 10)
    for id = 1, n do map:define(id * 4096, BALL) end
  end },
}

local function measure(job, size)
  local seconds, bytes = math.huge, 0
  for _ = 1, 3 do
    collector.collect()
    local before, started = host.bytes(), os.clock()
    job(size)
    seconds, bytes = math.min(seconds, os.clock() - started), select(2, host.bytes()) - before
  end
  return seconds, bytes
end

for _, job in ipairs(JOBS) do
  local seconds, bytes = measure(job[3], job[2])
  local moreSeconds, moreBytes = measure(job[3], 10 * job[2])
  print(("%-34s %8d: %7.1f ms %6.1f MB; ten times that: time x %.1f, memory x %.1f"):format(
    job[1], job[2], seconds * 1e3, bytes / 1e6, moreSeconds / seconds, moreBytes / bytes))
  io.stdout:flush()
end
