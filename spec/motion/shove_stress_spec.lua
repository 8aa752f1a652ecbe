-- What must hold of any shove, carry or push, on seeded scenes of every kind of shape.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"
local trials = require "spec.support.trials"

local function flatMask(w, h)
  local mask = sc.mask(w, h)
  mask:fill(sc.capsule(h / 2, h / 2, w - h / 2, h / 2, h / 2))
  return mask:transformed(0, 1, 1, w / 2, 0)
end

-- Each is about 80 wide, and its top is near (0, 0).
local LIFTS = {
  rect = sc.rect(-40, 0, 80, 8),
  circle = sc.circle(0, 60, 60),
  ellipse = sc.ellipse(0, 10, 60, 10),
  capsule = sc.capsule(-40, 4, 40, 4, 4),
  segment = sc.segment(-40, 3, 40, -3),
  polygon = sc.polygon { -40, 0, -10, 2, 40, -4, 30, 12, -30, 12 },
  chain = sc.chain { -40, -10, -30, 0, 0, 0, 40, 4 },
  group = sc.group { sc.rect(-40, 0, 40, 6), sc.rect(0, 0, 40, 6), sc.circle(0, 9, 5) },
  mask = flatMask(80, 10),
  tileMap = sc.tileMap({ { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 } }, 8, 8),
}

local function addLift(world, kind, options)
  local lift = world:add({}, LIFTS[kind], options)
  if kind == "tileMap" then lift:setPosition(-40, 0) end
  return lift
end

local function drop(body, x, y)
  characters.setCentre(body, x, y)
  body:walk(0, 200)
  return body
end

local function shuffled(rng, list)
  for i = #list, 2, -1 do
    local j = rng:int(1, i)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

local function anyWay(rng, longest)
  local reach = longest * rng:pick { 0.001, 0.02, 0.2, 1 }
  local way = rng:int(1, 4)
  return way == 1 and 0 or rng:real(-reach, reach), way == 2 and 0 or rng:real(-reach, reach)
end

local function keepPlaces(trial, rng, lift, riders, shoves)
  local places, liftX, liftY = {}, lift:getPosition()
  for i, rider in ipairs(riders) do
    local x, y = rider:getPosition()
    places[i] = { x - liftX, y - liftY, (rider:getFloor()) }
    trial:expect(places[i][3], "found no floor")
  end
  for _ = 1, shoves do
    local dx, dy = anyWay(rng, 1000)
    local method = lift:isCarrier() and rng:pick { "move", "walk" } or "shove"
    local wantedX, wantedY = liftX + dx, liftY + dy
    liftX, liftY = trial:call(lift, method, dx, dy)
    check.near({ wantedX, wantedY }, { liftX, liftY })
    for i, rider in ipairs(riders) do
      check.near({ liftX + places[i][1], liftY + places[i][2] }, { rider:getPosition() })
      trial:expect(rider:getFloor() == places[i][3], "lost its floor")
      trial:expect(not rider:getCrusher(), "was crushed")
      -- As a game would, between frames.
      if rng:chance(0.5) then rider:walk(0, 0.25) end
    end
  end
end

-- A closed room of tiles, 200 wide inside, with blocks and slopes of one make or another.
local function newRoom(trial, rng)
  local world, map = sc.newWorld(), sc.tileMap(12, 12, 20, 20)
  local ramp = sc.polygon { 0, 20, 20, 0, 20, 20 }
  local pixels = sc.mask(20, 20)
  pixels:fill(sc.polygon { 0, 0, 20, 20, 0, 20 })
  map:define(2, ramp)
  map:define(3, pixels)
  map:define(4, sc.circle(10, 10, 8))
  for row = 1, 12 do
    for col = 1, 12 do
      local isEdge = row == 1 or row == 12 or col == 1 or col == 12
      map:set(col, row, isEdge and 1 or rng:chance(0.1) and rng:int(1, 4) or 0)
    end
  end
  local at = trial:pick("at", { 0, 0, 500000 })
  return world, world:add({}, map, { static = true, x = at - 20, y = -at - 20 }), at
end

local function scatter(rng, world, at, count, options)
  local bodies, style = {}, rng:pick { "whole", "fractional" }
  while #bodies < count do
    local shape = rng:chance(0.5) and characters.shapes[rng:pick(characters.kinds)]
      or shapes.random(rng, rng:pick(shapes.kinds), style)
    local body = world:add({ id = #bodies + 1 }, shape, options and options())
    local x, y = at + shapes.number(rng, style, 15, 185), shapes.number(rng, style, 15, 185) - at
    characters.setCentre(body, x, y)
    if body:fitsAt(body:getPosition()) then bodies[#bodies + 1] = body else body:remove() end
  end
  return bodies
end

local function expectApart(trial, level, at, bodies)
  for i, body in ipairs(bodies) do
    local x, y = characters.centre(body)
    trial:expect(math.abs(x - at - 100) < 110 and math.abs(y + at - 100) < 110,
      "left the room", "body %d", i)
    trial:expect(not body:collidesWith(level), "is in the level", "body %d", i)
    for j = 1, i - 1 do
      trial:expect(not body:collidesWith(bodies[j]), "is in another", "%d and %d", i, j)
    end
  end
end

describe("on seeded scenes #stress #exhaustive", function()
  it("a rider keeps its place and its floor", function()
    trials.run("rider", 220, function(trial, rng)
      local world, kind = sc.newWorld(), trial:cycle("lift", shapes.kinds)
      local own = trial:note("rider", characters.kinds[math.floor(trial.seed / 10) % 11 + 1])
      local lift = addLift(world, kind, {
        oneWay = trial:note("oneWay", math.floor(trial.seed / 110) % 2 == 1),
        carrier = trial:note("carrier", rng:chance(0.3)),
      })
      local rider = drop(world:add({}, characters.shapes[own]), rng:real(-15, 15), -50)
      keepPlaces(trial, rng, lift, { rider }, 8)
    end)
  end)

  it("so do stacks and rows of riders, whatever their ages", function()
    trials.run("stack", 40, function(trial, rng)
      local world, bodies = sc.newWorld(), {}
      for i = 1, 13 do bodies[i] = world:add({}, characters.BOX, { x = 1000 + 20 * i }) end
      local lift = table.remove(shuffled(rng, bodies))
      lift:setShape(LIFTS[trial:pick("lift", { "rect", "capsule", "group", "mask" })])
      lift:setPosition(0, 0)
      lift:setOneWay(trial:note("oneWay", rng:chance(0.5)))
      lift:setCarrier(trial:note("carrier", rng:chance(0.3)))
      for i, body in ipairs(bodies) do
        if i > 8 then body:setShape(characters.shapes[rng:pick { "rect", "circle", "capsule" }]) end
        drop(body, i % 4 * 10 - 15, -90)
      end
      keepPlaces(trial, rng, lift, bodies, 8)
    end)
  end)

  it("a rider stays on a lift that turns", function()
    trials.run("turn", 99, function(trial, rng)
      local world, kind = sc.newWorld(), trial:note("lift", shapes.kinds[trial.seed % 9 + 1])
      local lift = addLift(world, kind, { oneWay = trial:note("oneWay", rng:chance(0.5)) })
      local own = trial:cycle("rider", characters.kinds)
      local rider = drop(world:add({}, characters.shapes[own]), rng:real(-15, 15), -50)
      local angle = 0
      for _ = 1, 6 do
        local turn, dx, dy = rng:real(-0.3, 0.3) - angle, anyWay(rng, 1000)
        angle = angle + turn
        trial:expect(select(3, trial:call(lift, "shove", dx, dy, turn)) == 0, "crushed it")
        trial:expect(rider:getFloor() == lift, "lost its floor")
        trial:expect(not rider:collidesWith(lift), "is in the lift")
      end
    end)
  end)

  it("a jumper lands on a one-way mask that turns, and never in it", function()
    local pixels = sc.mask(120, 10)
    pixels:fill(sc.rect(0, 0, 120, 10))
    trials.run("jumper", 50, function(trial, rng)
      local world = sc.newWorld()
      local lift = world:add({}, pixels, { static = true, oneWay = true })
      lift:setTransform(0, 0, 0, 1, 1, 60, 0)
      local own = trial:cycle("hero", characters.kinds)
      local hero = drop(world:add({}, characters.shapes[own]), rng:real(-30, 30), -30)
      local update, angle = characters.loop(hero, trial), 0
      local swing, rate = rng:real(0.1, 0.6), rng:real(0.01, 0.1)
      for frame = 1, 600 do
        local turn = swing * math.sin(frame * rate) - angle
        angle = angle + turn
        lift:shove(0, 0, turn)
        trial:expect(not hero:collidesWith(lift), "is in the lift", "frame %d", frame)
        if math.abs(characters.centre(hero)) > 40 then break end
        update(0, rng:chance(0.5))
      end
    end)
  end)

  it("rams leave no body in the level, nor in themselves unless they crushed it", function()
    trials.run("rams", 14, function(trial, rng)
      local world, level, at = newRoom(trial, rng)
      local rams = scatter(rng, world, at, 2)
      for _, ram in ipairs(rams) do
        ram:setStatic(true)
        local shape = rng:pick { LIFTS[rng:pick(shapes.kinds)], ram:getShape() }
        ram:setShape(shape:getType() == "circle" and sc.circle(0, 0, 20) or shape)
      end
      local bodies = scatter(rng, world, at, 30, function()
        return { carrier = rng:chance(0.3) }
      end)
      for _ = 1, 20 do
        local ram = rng:pick(rams)
        local x, y = characters.centre(ram)
        local dx, dy = at + rng:real(0, 200) - x, rng:real(0, 200) - at - y
        local share, way = rng:pick { 0.05, 0.3, 1 }, rng:int(1, 4)
        local turns = ram:getShape():getType() ~= "tileMap" and rng:chance(0.2)
        trial:call(ram, "shove", way == 1 and 0 or dx * share, way == 2 and 0 or dy * share,
          turns and rng:real(-0.5, 0.5) or nil)
        expectApart(trial, level, at, bodies)
        for i, body in ipairs(bodies) do
          local crusher = body:getCrusher()
          local first, second = body:collidesWith(rams[1]), body:collidesWith(rams[2])
          trial:expect(first and crusher == rams[1] or second and crusher == rams[2]
            or not (first or second or crusher), "names the wrong crusher", "body %d", i)
        end
        for _ = 1, 5 do rng:pick(bodies):walk(0, 50) end
      end
    end)
  end)

  it("pushing and carrying leave no overlap, and testMove agrees", function()
    trials.run("hauls", 15, function(trial, rng)
      local world, level, at = newRoom(trial, rng)
      local bodies = scatter(rng, world, at, 40, function()
        return {
          pushable = rng:chance(0.8), carrier = rng:chance(0.5), stepHeight = rng:int(0, 3),
          slideOnWalls = rng:chance(0.5),
        }
      end)
      for _, body in ipairs(bodies) do body:walk(0, 200) end
      for _ = 1, 30 do
        local body, dx, dy = rng:pick(bodies), anyWay(rng, 200)
        if rng:chance(0.5) then
          trial:call(body, "walk", dx, dy)
        else
          local response = rng:pick { "slide", "slide", "stop", "bounce" }
          local x, y, count = body:testMove(dx, dy, function() return response end)
          assert.same({ x, y, count }, { trial:call(body, "move", dx, dy, response) })
        end
        expectApart(trial, level, at, bodies)
      end
    end)
  end)
end)
