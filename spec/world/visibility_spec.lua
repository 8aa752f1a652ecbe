local sc = require "sdlcollide"
local check = require "spec.support.check"
local clutter = require "spec.support.clutter"
local masks = require "spec.support.masks"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local expect = require("spec.support.outlines").expect
local TURN = 2 * math.pi

local function eachEdge(points, x, y, visit)
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    visit(points[i] - x, points[i + 1] - y, points[j] - x, points[j + 1] - y)
  end
end

local function areaOf(points)
  local area = 0
  eachEdge(points, points[1], points[2], function(ax, ay, bx, by)
    area = area + ax * by - ay * bx
  end)
  return area / 2
end

local function hasPoint(points, x, y)
  for i = 1, #points, 2 do
    if math.abs(points[i] - x) + math.abs(points[i + 1] - y) < 1e-9 then return true end
  end
  return false
end

-- How far the polygon reaches from the eye along a unit direction.
local function reachOf(points, x, y, dx, dy)
  local reach = 0
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    local ax, ay, bx, by = points[i] - x, points[i + 1] - y, points[j] - x, points[j + 1] - y
    local before, after = ax * dy - ay * dx, dx * by - dy * bx
    if before >= 0 and after > 0 then
      reach = math.max(reach, (ax * by - ay * bx) / (before + after))
    end
  end
  return reach
end

local function distanceToOutline(points, x, y)
  local least = math.huge
  eachEdge(points, x, y, function(ax, ay, bx, by)
    local ex, ey = bx - ax, by - ay
    local share = math.max(0, math.min(1, -(ax * ex + ay * ey) / (ex * ex + ey * ey)))
    least = math.min(least, (ax + share * ex) ^ 2 + (ay + share * ey) ^ 2)
  end)
  return math.sqrt(least)
end

-- Checks a view by a fan of rays, and gives it. `view` has x, y, radius, and perhaps angles.
local function checkView(world, view, rays, isStraight, source)
  local x, y, radius = view.x, view.y, view.radius
  local points = world:visibility(x, y, radius, nil, nil, view.from, view.to)
  local function demand(holds, ...)
    if holds then return end
    expect(false, { x, y, radius, view.from, view.to }, { ... }, points, source)
  end
  eachEdge(points, x, y, function(ax, ay, bx, by)
    demand(ax * by - ay * bx > -1e-8 * radius, "not clockwise at", ax, ay)
    demand(ax * ax + ay * ay <= (radius + 1e-9) ^ 2, "past the rim at", ax, ay)
  end)
  demand(#points == 0 or not view.from or points[1] == x and points[2] == y, "no eye")
  for i = 1, rays do
    local turn = (i - 0.381966) * TURN / rays
    local dx, dy = math.cos((view.from or 0) + turn), math.sin((view.from or 0) + turn)
    local reach = reachOf(points, x, y, dx, dy)
    local _, t, nx, ny = world:raycast(x, y, x + radius * dx, y + radius * dy)
    -- An eye within 1e-9 of a face is on it, however far a glancing ray takes to get there.
    if t and t * radius * math.abs(nx * dx + ny * dy) <= 1e-9 then t = 0 end
    if view.from and turn > view.to - view.from then t = 0 end
    local expected = (t or 1) * radius
    if not t then
      demand(reach >= radius * (1 - 1 / 500), "short of the rim along", dx, dy, reach)
    elseif math.abs(reach - expected) > 1e-6 then
      demand(not isStraight and t > 0
        and distanceToOutline(points, x + expected * dx, y + expected * dy) <= radius / 500,
        "along", dx, dy, reach, "is not", expected)
    end
  end
  return points
end

-- Anywhere; or on a corner, on a face, or in line with two corners of one piece.
local function placeEye(rng, things)
  local x, y, way = things.number(), things.number(), rng:int(1, 4)
  local thing = rng:pick(things)
  local piece = rng:pick(thing.figure)
  local ax, ay = thing.x + piece[1], thing.y + piece[2]
  if way == 1 then return x, y end
  if way == 2 then
    local hit, _, _, _, px, py = things.world:raycast(x, y, ax, ay)
    return hit and px or x, hit and py or y
  end
  local along = way == 3 and 0 or rng:pick({ -2, -1, 0.5, 3 })
  return ax + along * (piece[#piece - 1] - piece[1]), ay + along * (piece[#piece] - piece[2])
end

describe("visibility agrees with a fan of rays #stress", function()
  for s, style in ipairs(shapes.styles) do
    for c, edges in ipairs({ "straight", "curved" }) do
      it(("among %s shapes, on %s numbers"):format(edges, style), function()
        local rng, seen = random.new(10 * s + c), 0
        for _ = 1, 6 * shapes.effort do
          local things = clutter.new(rng, style, rng:int(1, 16), rng:pick({ 8, 25 }), c == 1)
          for _ = 1, 6 do
            local view = { radius = rng:pick({ 6, 20, 70 }) }
            view.x, view.y = placeEye(rng, things)
            if rng:chance(0.4) then
              view.from = rng:pick({ rng:int(-9, 9) * TURN / 8, rng:real(-9, 9) })
              view.to = view.from + rng:pick({ rng:int(1, 8) * TURN / 8, rng:real(0, TURN) })
            end
            local points = checkView(things.world, view, 150, c == 1, things.source)
            if #points > 0 then
              seen = seen + 1
              expect(pcall(sc.polygon, points), "is no polygon:", points, things.source)
            end
          end
        end
        assert.is_true(seen > 10)
      end)
    end
  end

  it("in masks of noise, with many hundreds of corners in view", function()
    local rng = random.new(7)
    for _ = 1, shapes.effort do
      local world, mask = sc.newWorld(), sc.mask(600, 600)
      for _ = 1, 1500 do mask:set(rng:int(0, 599), rng:int(0, 599), true) end
      mask:erase(sc.circle(300, 300, 40))
      world:add({}, mask)
      local view = { x = 300 + rng:int(-9, 9), y = 300 + rng:int(-9, 9) / 2, radius = 350 }
      assert.is_true(#checkView(world, view, 400, true) > 2000)
    end
  end)

  it("among thousands of walls that cross", function()
    local rng, world = random.new(8), sc.newWorld()
    for _ = 1, 3000 do
      local from, near, far = rng:real(0, TURN), rng:real(900, 903), rng:real(900, 903)
      local to = from + rng:real(0.001, 0.005)
      world:add({}, sc.segment(near * math.cos(from), near * math.sin(from), far * math.cos(to),
        far * math.sin(to)))
    end
    assert.is_true(#checkView(world, { x = 3, y = 4, radius = 1000 }, 150, true) > 8000)
  end)

  it("among long walls that all cross each other, and of which each shows", function()
    local rng = random.new(9)
    for _ = 1, shapes.effort do
      local world, count, radius = sc.newWorld(), rng:int(700, 900), rng:real(50, 100)
      for i = 1, count do
        local x, y = math.cos(i * TURN / count), math.sin(i * TURN / count)
        local long, thick = rng:real(300, 900), rng:real(1, 9)
        local ax, ay = radius * x + long * y, radius * y - long * x
        local bx, by = radius * x - long * y, radius * y + long * x
        local wall = rng:chance(0.5) and sc.segment(ax, ay, bx, by)
          or sc.polygon({ ax, ay, bx, by, (radius + thick) * x, (radius + thick) * y })
        for _ = 1, rng:int(1, 2) do world:add({}, wall) end
      end
      local view = { x = rng:real(-30, 30), y = rng:real(-30, 30), radius = 1000 }
      local points = checkView(world, view, 50, true)
      assert.equal(count, #points / 2)
      check.near(count * radius ^ 2 * math.tan(math.pi / count), areaOf(points))
    end
  end)
end)

describe("visibility", function()
  local world, pillar
  before_each(function()
    world = sc.newWorld()
    world:add({}, sc.chain({ -50, -50, 50, -50, 50, 50, -50, 50, -50, -50 }), { layer = "wall" })
    pillar = world:add({}, sc.rect(20, -10, 10, 20), { layer = "pillar" })
  end)

  it("gives just the corners of what is seen, clockwise", function()
    assert.same({ 50, -50, 50, -25, 20, -10, 20, 10, 50, 25, 50, 50, -50, 50, -50, -50 },
      world:visibility(0, 0, 100))
  end)

  it("starts a cone with the eye", function()
    local cone = world:visibility(0, 0, 100, nil, nil, -TURN / 8, TURN / 8)
    assert.same({ 0, 0, 50, -50, 50, -25, 20, -10, 20, 10, 50, 25, 50, 50 }, cone)
    check.near(8950, areaOf(world:visibility(0, 0, 100, nil, nil, 100, 100 + TURN)))
  end)

  it("is empty from inside a solid or a seam, and with no radius or width", function()
    world:add({}, sc.rect(30, -10, 10, 20))
    assert.same({ {}, {}, {}, {} }, { world:visibility(25, 0, 100), world:visibility(30, 0, 100),
      world:visibility(0, 0, 0), world:visibility(0, 0, 100, nil, nil, 1, 1) })
  end)

  it("sees away from a face or a corner that the eye is on, whichever it is", function()
    pillar:setPosition(-25, 0)
    for _, case in ipairs({ { -5, 0, 4500 }, { 5, 0, 4500 }, { 0, -10, 4000 }, { 0, 10, 4000 },
      { -5, -10, 6700 }, { 5, 10, 6700 } }) do
      check.near(case[3], areaOf(world:visibility(case[1], case[2], 200)))
    end
  end)

  it("casts a circle's shadow from its true tangents", function()
    pillar:setShape(sc.circle(0.05, 0, 0.03))
    local points = world:visibility(0, 0, 100)
    assert.is_true(hasPoint(points, 50, 37.5) and hasPoint(points, 50, -37.5))
  end)

  it("does not see between diagonal cells, pixels or bodies", function()
    local rows = {}
    for y = 1, 500 do rows[y] = (y % 2 == 1 and ".#" or "#."):rep(250) end
    local board = world:add({}, sc.mask(rows), { x = -250, y = -250 })
    check.near({ 1, 0, 1, 1, 0, 1, 0, 0 }, world:visibility(0.5, 0.5, 300))
    board:remove()
    for i = 0, 3 do
      local x, y = 0.1 + math.cos(i * TURN / 4), 0.7 + math.sin(i * TURN / 4)
      world:add({}, masks.full(1, 1), { x = x, y = y })
    end
    check.near({ 1.1, 0.7, 1.1, 1.7, 0.1, 1.7, 0.1, 0.7 }, world:visibility(0.6, 1.2, 300))
  end)

  it("shows a wall of many tiles or bodies as one edge", function()
    pillar:remove()
    for i = 0, 99 do world:add({}, sc.rect(0, 0, 1.1, 3), { x = i * 1.1 - 55, y = 7.3 }) end
    local points = world:visibility(0.3, 0.1, 200)
    assert.equal(8, #points)
    check.near(5730, areaOf(points))
  end)

  it("takes every kind of filter, and a body to mean what blocks it", function()
    local guard = world:add({}, sc.circle(0, 0, 5), { against = "pillar", blockedBy = "wall" })
    local function isWall(_, body) return body:getLayer() == "wall" end
    for _, filter in ipairs({ "wall", { "wall" }, guard, isWall }) do
      check.near(10000, areaOf(world:visibility(0, 0, 100, filter)))
    end
    check.near(10000, areaOf(world:visibility(0, 0, 100, function(_, body)
      if body == guard then pillar:remove() end
      return body ~= guard
    end)))
  end)

  it("refills a list without garbage", function()
    local list = {}
    for i = 1, 500 do list[i] = i end
    assert.equal(0, check.garbage(function() world:visibility(0, 0, 100, type, list) end))
    assert.equal(list, world:visibility(0, 0, 100, nil, list))
    assert.same(world:visibility(0, 0, 100), list)
  end)

  it("stays within its circle at the limits of size and precision", function()
    local rng = random.new(3)
    local EXTREMES = { 0, 5e-324, 1e-200, 1e-90, 1e-9, 0.1, 1, 3, 1e3, 1e6, 1e8 }
    local function size() return rng:pick(EXTREMES) end
    local function number() return size() * rng:pick({ -1, 1 }) end
    for _ = 1, 300 * shapes.effort do
      world:clear()
      for _ = 1, 3 do
        local shape = shapes.random(rng, shapes.kinds[rng:int(1, 8)], "whole")
        local ok, result = pcall(shape.transformed, shape, rng:int(0, 1), number(), number())
        world:add({}, ok and result or shape, { x = number(), y = number() })
      end
      local x, y, radius = number(), number(), size()
      local points = world:visibility(x, y, radius)
      for i = 1, #points, 2 do
        local distance = math.sqrt((points[i] - x) ^ 2 + (points[i + 1] - y) ^ 2)
        expect(distance <= radius + 1e-7, { x, y, radius }, points)
      end
    end
  end)

  it("names its bad arguments, and leaves the list alone", function()
    local list = { 1, 2 }
    check.raises(function() world:visibility(0, 0, -1) end, "visibility", "radius")
    check.raises(function() world:visibility(0, 0, 9, nil, 1) end, "visibility", "into")
    check.raises(function() world:visibility(0, 0, 9, 1, list) end, "visibility", "filter")
    check.raises(function() world:visibility(0, 0, 9, nil, list, 1) end, "visibility", "to must")
    check.raises(function() world:visibility(0, 0, 9, nil, list, 1, 0) end, "between 0 and 2 pi")
    assert.same({ 1, 2 }, list)
  end)
end)
