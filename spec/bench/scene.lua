-- The uniform scene of scenes.h, for the contestants in Lua and LÖVE.
local harness = require("spec.bench.harness")

local CYCLE_FRAMES = 64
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

-- Runs a cycle that starts after frame number `done`, and adds up what `frame(direction)` returns.
function scene.cycle(frame, done)
  local total = 0
  for i = done, done + CYCLE_FRAMES - 1 do
    total = total + frame(i % CYCLE_FRAMES < CYCLE_FRAMES / 2 and 1 or -1)
  end
  return total
end

-- The time of a frame and the checksum, as in scenes.h. `lag` is how many frames late the
-- contestant's count of pairs is.
function scene.time(frame, lag)
  local first, done = nil, 1 + (lag or 0)
  for _ = 1, done do first = frame(1) end
  local nanoseconds, total = harness.timeEach(CYCLE_FRAMES, function()
    return scene.cycle(frame, done)
  end)
  return nanoseconds, ("%d/%d"):format(first, total)
end

return scene
