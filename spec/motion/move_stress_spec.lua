local sc = require "sdlcollide"
local random = require "spec.support.random"
local rooms = require "spec.support.rooms"
local shapes = require "spec.support.shapes"

local MOVES_IN_A_ROOM, ROOMS = 50, 100 * shapes.effort
local WAYS = { "slide", "slide", "slide", "stop", "bounce", "walk", "walk", "cross" }

-- Gathers the faults of every seed, so that one run shows how common they are.
local function forSeeds(count, run)
  local faults = {}
  for seed = 1, count do
    local fault = run(random.new(seed))
    if fault then faults[#faults + 1] = ("seed %d: %s"):format(seed, fault) end
  end
  if #faults == 0 then return end
  local first = table.concat(faults, "\n", 1, math.min(#faults, 20))
  error(("%d of %d seeds fail\n%s"):format(#faults, count, first), 2)
end

local function length(x, y)
  return math.sqrt(x * x + y * y)
end

local function anyPath(rng, style)
  local reach = rng:pick({ 1e-6, 1, 5, 5, 30, 30, 300, 3535 })
  if reach < 1 then style = "fractional" end
  local dx, dy = shapes.number(rng, style, -reach, reach), shapes.number(rng, style, -reach, reach)
  local way = rng:int(1, 8)
  if way == 1 then return dx * 1.414, 0 end
  if way == 2 then return 0, dy * 1.414 end
  return dx, way == 3 and dx or dy
end

local function faultOfHits(body, count)
  for i = 1, count do
    local other, nx, ny, px, py = body:getHit(i)
    if math.abs(length(nx, ny) - 1) > 1e-9 then return "has a normal that is no unit" end
    local x, y, w, h = other:getBounds()
    if math.max(x - px, px - x - w, y - py, py - y - h) > 1e-4 then
      return "has a hit whose point is off the other body"
    end
  end
end

-- Makes one move, and says what is wrong with it.
local function faultOfMove(room, body, figure, way, dx, dy)
  local x0, y0 = body:getPosition()
  local x, y, count
  if way == "walk" then
    x, y, count = body:walk(dx, dy)
  else
    x, y, count = body:move(dx, dy, way)
  end
  if way == "cross" then
    body:setPosition(x0, y0)
    if x ~= x0 + dx or y ~= y0 + dy then return "does not go all the way" end
    if count == 0 and not room:holds(figure, x, y) then return "does not list the wall" end
    return faultOfHits(body, count)
  end

  if not room:holds(figure, x, y) then return "ends beyond a wall" end
  local solid = room:solidAt(figure, x, y)
  if solid then
    return ("ends in %s at %s"):format(solid.figure.source, shapes.show({ solid.x, solid.y }))
  end
  if not body:fitsAt(x, y) then return "ends where it does not fit" end
  local spare = way == "walk" and math.abs(dx) - math.abs(x - x0)
    or length(dx, dy) - length(x - x0, y - y0)
  if spare < -1e-8 then return "goes farther than asked" end
  if way ~= "walk" and count == 0 and length(x - x0 - dx, y - y0 - dy) > 1e-8 then
    return "falls short without a hit"
  end
  if way == "stop" then
    local t = room.rng:real(0, 1)
    if room:solidAt(figure, x0 + (x - x0) * t, y0 + (y - y0) * t) then return "tunnels" end
  end
  return faultOfHits(body, count)
end

describe("random moves in closed rooms #stress", function()
  it("never end in a solid or beyond a wall, nor go farther than asked", function()
    forSeeds(ROOMS, function(rng)
      local room = rooms.new(rng, rng:pick(shapes.styles))
      local body, figure = room:addMover()
      for _ = 1, MOVES_IN_A_ROOM do
        local x, y = body:getPosition()
        local way, dx, dy = rng:pick(WAYS), anyPath(rng, room.style)
        local fault = faultOfMove(room, body, figure, way, dx, dy)
        if fault then
          return ("%s by %s %s: %s at %s"):format(way, shapes.show({ dx, dy }), fault,
            figure.source, shapes.show({ x, y }))
        end
      end
    end)
  end)
end)

describe("a body put anywhere in a room #stress", function()
  it("moves without a jump, and is freed by unstick", function()
    forSeeds(20 * shapes.effort, function(rng)
      local room = rooms.new(rng, rng:pick(shapes.styles))
      local body, figure = room:addMover()
      for _ = 1, 10 do
        local x0, y0 = room:anyPlace(figure)
        local response, dx, dy = WAYS[rng:int(3, 5)], anyPath(rng, room.style)
        local scene = ("%s at %s"):format(figure.source, shapes.show({ x0, y0, dx, dy }))
        body:setPosition(x0, y0)
        local x, y = body:move(dx, dy, response)
        if length(x - x0, y - y0) > length(dx, dy) + 1e-8 then return "jumps: " .. scene end
        body:setPosition(x0, y0)
        if not body:unstick() then return "stays stuck: " .. scene end
        x, y = body:getPosition()
        if room:solidAt(figure, x, y) or not body:fitsAt(x, y) then
          return "is not freed: " .. scene
        end
      end
    end)
  end)
end)

local PIECES = 24

-- Each is `size` wide, and centred on (0, 0).
local movers = {
  box = function(size) return sc.rect(-size / 2, -size / 2, size, size) end,
  circle = function(size) return sc.circle(0, 0, size / 2) end,
  upright = function(size) return sc.capsule(0, -size / 4, 0, size / 4, size / 4) end,
  lying = function(size) return sc.capsule(-size / 4, 0, size / 4, 0, size / 4) end,
  ellipse = function(size) return sc.ellipse(0, 0, size / 2, size / 3) end,
  polygon = function(size)
    local r = size / 2
    return sc.polygon({ -r, 0, -r / 2, -r, r / 2, -r, r, 0, r / 2, r, -r / 2, r })
  end,
  diamond = function(size)
    return sc.polygon({ -size / 2, 0, 0, -size / 2, size / 2, 0, 0, size / 2 })
  end,
  concave = function(size)
    local r = size / 2
    return sc.polygon({ -r, -r, r, -r, r, r, 0, 0, -r, r })
  end,
}
local MOVERS = {
  "box", "box", "circle", "upright", "lying", "ellipse", "polygon", "diamond", "concave",
}

-- Each lays a straight surface from (x, y) in steps of (ux, uy), solid on the side (-nx, -ny).
local surfaces = {}

function surfaces.chain(world, x, y, ux, uy)
  local points = {}
  for i = 0, PIECES do points[2 * i + 1], points[2 * i + 2] = i * ux, i * uy end
  world:add({}, sc.chain(points), { x = x, y = y })
end

function surfaces.segments(world, x, y, ux, uy)
  for i = 0, PIECES - 1 do
    world:add({}, sc.segment(x + i * ux, y + i * uy, x + (i + 1) * ux, y + (i + 1) * uy))
  end
end

-- What lies under one step: a box, or the triangle of a slope.
local function block(ux, uy, nx, ny)
  if ux == 0 then return sc.rect(nx > 0 and -uy or 0, 0, uy, uy) end
  if uy == 0 then return sc.rect(0, ny > 0 and -ux or 0, ux, ux) end
  return sc.polygon({ 0, 0, ux, uy, nx > 0 and 0 or ux, nx > 0 and uy or 0 })
end

function surfaces.bodies(world, x, y, ux, uy, nx, ny)
  local shape = block(ux, uy, nx, ny)
  for i = 0, PIECES - 1 do world:add({}, shape, { x = x + i * ux, y = y + i * uy }) end
end

function surfaces.tiles(world, x, y, ux, uy, nx, ny)
  local shape = block(ux, uy, nx, ny)
  local left, top, w, h = shape:getBounds()
  local across, down = ux > 0 and 1 or 0, uy > 0 and 1 or uy < 0 and -1 or 0
  local map, firstRow = sc.tileMap(PIECES + 2, 2 * PIECES + 3, w, h), PIECES + 2
  map:define(2, shape:transformed(0, 1, 1, left, top))
  for i = 0, PIECES - 1 do
    local col, row = 1 + i * across, firstRow + i * down
    map:set(col, row, across * down == 0 and 1 or 2)
    if across * down ~= 0 then map:set(col, row + (ny < 0 and 1 or -1), 1) end
  end
  world:add({}, map, { x = x + left, y = y + top - (firstRow - 1) * h })
end

local SURFACES = { "chain", "segments", "bodies", "tiles" }
local STEPS = { { 1, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 }, { 1, 0.5 }, { 1, -1 / 3 } }
local SIZES = { 0.3, 1, 16, 33.3 }

describe("sliding along a surface of many pieces #stress", function()
  it("loses no distance, and meets only the surface's own normal", function()
    forSeeds(200 * shapes.effort, function(rng)
      local size, step, side = rng:pick(SIZES), rng:pick(STEPS), rng:pick({ -1, 1 })
      local far = rng:pick({ 0, 100, 990000 })
      local x, y = rng:real(-far, far), rng:real(-far, far)
      local ux, uy = step[1] * size, step[2] * size
      local tx, ty = ux / length(ux, uy), uy / length(ux, uy)
      local nx, ny = ty * side, -tx * side
      local world, surface, mover = sc.newWorld(), rng:pick(SURFACES), rng:pick(MOVERS)
      surfaces[surface](world, x, y, ux, uy, nx, ny)
      local width = size * rng:pick({ 0.3, 1, 1, 2, 3.3 })
      local body = world:add({}, movers[mover](width), {
        x = x + PIECES / 2 * ux + nx * width, y = y + PIECES / 2 * uy + ny * width,
      })
      local scene = ("a %s %g wide on %s of %g, %g near %g")
        :format(mover, width, surface, ux, uy, far)
      local x0, y0 = body:move(-nx * width, -ny * width, "stop")
      local gone = 0
      for _ = 1, 12 do
        local goal = size * (rng:chance(0.5) and rng:int(-14, 14) / 2 or rng:real(-7, 7))
        local push = size * rng:pick({ 0, 1e-7, 0.1, 1, 50 })
        local along = goal - gone
        local x1, y1, count = body:move(along * tx - push * nx, along * ty - push * ny)
        gone = goal
        local off = length(x1 - x0 - gone * tx, y1 - y0 - gone * ty)
        -- It may sink by EPSILON, and a round body at a seam is turned by about as small an angle.
        if off > (2 + push) * sc.EPSILON then return ("%s is off by %g"):format(scene, off) end
        for i = 1, count do
          local _, hitX, hitY = body:getHit(i)
          -- A round body touches, within EPSILON, corners that are a little to one side.
          if length(hitX - nx, hitY - ny) > math.sqrt(16 * sc.EPSILON / width) then
            return ("%s meets the normal %g, %g"):format(scene, hitX, hitY)
          end
        end
      end
    end)
  end)
end)
