-- Balls that bounce in a box, which they fill to a tenth: balls.lua ours|physics COUNT
-- The time is that of a step of 1/60 s. The checksum is the number of balls still in the box.
local harness = require("spec.bench.harness")

local RADIUS, SPACING, STEPS = 8, 45, 30

-- Calls `addWall(x, y, w, h)` and `addBall(x, y, vx, vy)`, which gives a body.
local function bounce(count, addWall, addBall, step)
  local draw, perRow, balls = harness.generator(5), math.ceil(math.sqrt(count)), {}
  local side = SPACING * perRow
  addWall(-40, -40, side + 80, 40)
  addWall(-40, side, side + 80, 40)
  addWall(-40, 0, 40, side)
  addWall(side, 0, 40, side)
  for i = 0, count - 1 do
    balls[i + 1] = addBall(SPACING * (i % perRow) + 10 + draw(25),
      SPACING * math.floor(i / perRow) + 10 + draw(25), draw(401) - 200, draw(401) - 200)
  end
  step()
  local nanoseconds, inside = harness.timeEach(STEPS, function()
    for _ = 1, STEPS do step() end
  end), 0
  for _, ball in ipairs(balls) do
    local x, y = ball:getPosition()
    if x > 0 and x < side and y > 0 and y < side then inside = inside + 1 end
  end
  return nanoseconds, inside
end

local workloads = {}

function workloads.ours(count)
  local sc = require("sdlcollide")
  local world, ball = sc.newWorld(), sc.circle(0, 0, RADIUS)
  return bounce(count, function(x, y, w, h)
    world:add({}, sc.rect(x, y, w, h), { static = true })
  end, function(x, y, vx, vy)
    return world:add({}, ball, { x = x, y = y, vx = vx, vy = vy, mass = 1 })
  end, function() world:step(1 / 60) end)
end

function workloads.physics(count)
  local physics = require("love.physics")
  physics.setMeter(32)
  local world, ball = physics.newWorld(0, 0, false), physics.newCircleShape(RADIUS)
  return bounce(count, function(x, y, w, h)
    local wall = physics.newBody(world, x + w / 2, y + h / 2)
    physics.newFixture(wall, physics.newRectangleShape(w, h))
  end, function(x, y, vx, vy)
    local body = physics.newBody(world, x, y, "dynamic")
    local fixture = physics.newFixture(body, ball)
    fixture:setRestitution(1)
    fixture:setFriction(0)
    body:setFixedRotation(true)
    body:setLinearVelocity(vx, vy)
    return body
  end, function() world:update(1 / 60) end)
end

harness.main(workloads, arg)
