-- Bodies with a mass that jam: piles.lua WORKLOAD COUNT
local harness = require("spec.bench.harness")

local RADIUS, GRAVITY, DT, STEPS = 8, 600, 1 / 60, 300

-- Balls with restitution 0.5 fall into a square pile. The time is that of a step, gravity included,
-- over the five seconds in which they fall and settle. The checksum counts those still in the box.
-- `newScene()` gives `addWall(x, y, w, h)`, `addBall(x, y)` and `step(balls)`.
local function pile(count, newScene)
  local perRow = math.ceil(math.sqrt(count))
  local side = 20 * perRow
  return harness.timeEach(STEPS, function()
    local draw, balls, inside = harness.generator(7), {}, 0
    local addWall, addBall, step = newScene()
    addWall(-40, side, side + 80, 40)
    addWall(-40, -side, 40, 2 * side)
    addWall(side, -side, 40, 2 * side)
    for i = 0, count - 1 do
      balls[i + 1] = addBall(20 * (i % perRow) + 8.5 + draw(301) / 100,
        side - 10 - 20 * math.floor(i / perRow))
    end
    for _ = 1, STEPS do step(balls) end
    for _, ball in ipairs(balls) do
      local x, y = ball:getPosition()
      if x > 0 and x < side and y > 0 and y < side then inside = inside + 1 end
    end
    return inside
  end)
end

-- Debris on one spot. The time is that of `call(world)` on a new world; the checksum is its count.
local function spot(count, call)
  local sc = require("sdlcollide")
  local ball = sc.circle(0, 0, 4)
  return harness.time(function()
    local world = sc.newWorld()
    for i = 1, count do
      world:add({}, ball, { mass = 1, vx = 200 * math.sin(i * 7), vy = 200 * math.cos(i * 5) })
    end
    return call(world)
  end)
end

local workloads = {}

function workloads.ours(count)
  local sc = require("sdlcollide")
  return pile(count, function()
    local world, ball = sc.newWorld(), sc.circle(0, 0, RADIUS)
    return function(x, y, w, h)
      world:add({}, sc.rect(x, y, w, h), { static = true })
    end, function(x, y)
      return world:add({}, ball, { x = x, y = y, mass = 1, restitution = 0.5 })
    end, function(balls)
      for i = 1, #balls do
        local vx, vy = balls[i]:getVelocity()
        balls[i]:setVelocity(vx, vy + GRAVITY * DT)
      end
      world:step(DT)
    end
  end)
end

function workloads.physics(count)
  local physics = require("love.physics")
  physics.setMeter(32)
  return pile(count, function()
    local world, ball = physics.newWorld(0, GRAVITY, false), physics.newCircleShape(RADIUS)
    return function(x, y, w, h)
      local wall = physics.newBody(world, x + w / 2, y + h / 2)
      physics.newFixture(wall, physics.newRectangleShape(w, h)):setFriction(0)
    end, function(x, y)
      local body = physics.newBody(world, x, y, "dynamic")
      local fixture = physics.newFixture(body, ball)
      fixture:setRestitution(0.5)
      fixture:setFriction(0)
      body:setFixedRotation(true)
      return body
    end, function() world:update(DT) end
  end)
end

workloads["spot-step"] = function(count)
  return spot(count, function(world) return world:step(DT) end)
end

workloads["spot-test"] = function(count)
  return spot(count, function(world) return world:testCollisions() end)
end

harness.main(workloads, arg)
