-- The uniform scene of scenes.h, for the contestants in Lua and LÖVE.
local harness = require("spec.bench.harness")

local scene = {}

-- A list of entities, the side of their square, and the generator for further draws.
function scene.uniform(count)
  local draw, side, entities = harness.generator(42), math.floor(46 * math.sqrt(count)), {}
  local function speed()
    local drawn = draw(6) - 3
    return drawn < 0 and drawn or drawn + 1
  end
  for i = 1, count do
    entities[i] = {
      w = 8 + draw(25), h = 8 + draw(25), x = draw(side), y = draw(side),
      vx = speed(), vy = speed(), body = false,
    }
  end
  return entities, side, draw
end

-- Gives each entity a body, with the options that `optionsOf` returns besides its position.
-- Entities of one size share their rect.
function scene.populate(sc, entities, optionsOf)
  local world, rects = sc.newWorld(), {}
  for _, entity in ipairs(entities) do
    local size, options = entity.w * 100 + entity.h, optionsOf and optionsOf(entity) or {}
    rects[size] = rects[size] or sc.rect(0, 0, entity.w, entity.h)
    options.x, options.y = entity.x, entity.y
    entity.body = world:add(entity, entity.shape or rects[size], options)
  end
  return world
end

-- The same for bump.lua, whose items are the entities.
function scene.populateBump(entities)
  local world = require("bump").newWorld(64)
  for _, entity in ipairs(entities) do world:add(entity, entity.x, entity.y, entity.w, entity.h) end
  return world
end

-- The same for love.physics. Each box loses `inset` on every side.
function scene.populatePhysics(entities, bodyType, inset)
  local physics = require("love.physics")
  physics.setMeter(32) -- a power of two keeps Box2D's floats exact
  local world = physics.newWorld(0, 0, false)
  for _, entity in ipairs(entities) do
    local w, h = entity.w, entity.h
    entity.body = physics.newBody(world, entity.x + w / 2, entity.y + h / 2, bodyType)
    entity.body:setFixedRotation(true)
    entity.fixture = physics.newFixture(entity.body,
      physics.newRectangleShape(w - 2 * inset, h - 2 * inset))
    entity.fixture:setUserData(entity)
  end
  return world
end

-- The time of `frame(direction)`, which gives a count, and the checksum, as in scenes.h. Bodies go
-- out and come back in a cycle of `frames`. `lag` is how many frames late the count is.
function scene.time(frame, frames, lag)
  local first, done = nil, 1 + (lag or 0)
  frames = frames or 64
  for _ = 1, done do first = frame(1) end
  local nanoseconds, total = harness.timeEach(frames, function()
    local sum = 0
    for i = done, done + frames - 1 do sum = sum + frame(i % frames < frames / 2 and 1 or -1) end
    return sum
  end)
  return nanoseconds, ("%d/%d"):format(first, total)
end

return scene
