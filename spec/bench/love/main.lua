-- luacheck: globals love
-- The uniform scene as love.physics sensors: love spec/bench/love COUNT
-- Bodies go by their velocities, which is the quickest way to move them there.
local harness = require("spec.bench.harness")
local scene = require("spec.bench.scene")

local physics = love.physics

local function newWorld(entities)
  physics.setMeter(32) -- a power of two keeps Box2D's floats exact
  local world = physics.newWorld(0, 0, false)
  for _, entity in ipairs(entities) do
    local w, h = entity.w, entity.h
    entity.body = physics.newBody(world, entity.x + w / 2, entity.y + h / 2, "dynamic")
    entity.body:setFixedRotation(true)
    -- Box2D gives polygons a skin. Half a pixel less on each side, and boxes that only touch
    -- stay apart, while those that share a pixel still meet.
    local fixture = physics.newFixture(entity.body, physics.newRectangleShape(w - 1, h - 1))
    fixture:setSensor(true)
    fixture:setUserData(entity)
  end
  return world
end

function love.run()
  local entities = scene.uniform(assert(tonumber(arg[2]), "arguments: COUNT"))
  local world, pairCount, heading = newWorld(entities), 0, 0
  world:setCallbacks(
    function() pairCount = pairCount + 1 end,
    function() pairCount = pairCount - 1 end)

  -- An update finds its contacts before it moves the bodies, so the count is a frame late.
  harness.report(scene.time(function(direction)
    if direction ~= heading then
      heading = direction
      for _, entity in ipairs(entities) do
        entity.body:setLinearVelocity(direction * entity.vx, direction * entity.vy)
      end
    end
    world:update(1, 1, 1)
    return pairCount
  end, 1))
  os.exit(0)
end
