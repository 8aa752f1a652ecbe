-- Queries of the uniform scene, and the same in the peers: queries.lua WORKLOAD COUNT
local harness = require("spec.bench.harness")
local sc = require("sdlcollide")
local scene = require("spec.bench.scene")

local QUERIES = 2000

-- `countIn(x, y, w, h)` gives the number of boxes there. One query is made beforehand, untimed.
local function timeRects(side, draw, countIn)
  local xs, ys = {}, {}
  for i = 1, QUERIES do xs[i], ys[i] = draw(side), draw(side) end
  countIn(0, 0, 100, 100)
  return harness.timeEach(QUERIES, function()
    local total = 0
    for i = 1, QUERIES do total = total + countIn(xs[i], ys[i], 100, 100) end
    return total
  end)
end

local function isInABox(entities, x, y)
  for _, box in ipairs(entities) do
    if x > box.x and x < box.x + box.w and y > box.y and y < box.y + box.h then return true end
  end
  return false
end

-- Rays of up to 300 on each axis. None starts in a box, which Box2D would not report, or passes
-- through a corner. `cast` gives a number for the checksum.
local function timeRays(entities, side, draw, cast)
  local rays = {}
  while #rays < QUERIES do
    local x, y = draw(side) + 0.37, draw(side) + 0.61
    local ray = { x, y, x + draw(601) - 299.83, y + draw(601) - 299.71 }
    if not isInABox(entities, x, y) then rays[#rays + 1] = ray end
  end
  return harness.timeEach(QUERIES, function()
    local total = 0
    for i = 1, QUERIES do
      local ray = rays[i]
      total = total + cast(ray[1], ray[2], ray[3], ray[4])
    end
    return total
  end)
end

local workloads = {}

function workloads.rect(count)
  local entities, side, draw = scene.uniform(count)
  local world, found = scene.populate(sc, entities), {}
  return timeRects(side, draw, function(x, y, w, h)
    return #world:queryRect(x, y, w, h, nil, found)
  end)
end

workloads["rect-bump"] = function(count)
  local entities, side, draw = scene.uniform(count)
  local world = scene.populateBump(entities)
  return timeRects(side, draw, function(x, y, w, h)
    local _, length = world:queryRect(x, y, w, h)
    return length
  end)
end

function workloads.ray(count)
  local entities, side, draw = scene.uniform(count)
  local world = scene.populate(sc, entities)
  return timeRays(entities, side, draw, function(x1, y1, x2, y2)
    local body, t = world:raycast(x1, y1, x2, y2)
    return body and math.ceil(10 * t) or 0
  end)
end

workloads["ray-physics"] = function(count)
  local entities, side, draw = scene.uniform(count)
  local world, nearest = scene.populatePhysics(entities, "static", 0), 0
  local function clip(_, _, _, _, _, t)
    nearest = t
    return t
  end
  return timeRays(entities, side, draw, function(x1, y1, x2, y2)
    nearest = 0
    world:rayCast(x1, y1, x2, y2, clip)
    return math.ceil(10 * nearest)
  end)
end

local function sumOf(hits)
  return #hits > 0 and #hits + math.ceil(10 * hits[1].t) or 0
end

function workloads.all(count)
  local entities, side, draw = scene.uniform(count)
  local world = scene.populate(sc, entities)
  return timeRays(entities, side, draw, function(x1, y1, x2, y2)
    return sumOf(world:raycastAll(x1, y1, x2, y2))
  end)
end

-- Like ours, a new list of hits, nearest first.
workloads["all-physics"] = function(count)
  local entities, side, draw = scene.uniform(count)
  local world, hits = scene.populatePhysics(entities, "static", 0), nil
  local function insert(fixture, x, y, nx, ny, t)
    local place = #hits + 1
    while place > 1 and hits[place - 1].t > t do hits[place], place = hits[place - 1], place - 1 end
    hits[place] = { fixture = fixture, t = t, x = x, y = y, nx = nx, ny = ny }
    return 1
  end
  return timeRays(entities, side, draw, function(x1, y1, x2, y2)
    hits = {}
    world:rayCast(x1, y1, x2, y2, insert)
    return sumOf(hits)
  end)
end

harness.main(workloads, arg)
