-- Seeded worlds of random shapes that overlap freely, for testing the searches around a point.
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"

local clutter = {}

local function isCurved(figure)
  for _, piece in ipairs(figure) do
    if piece.radius > 0 or piece.axes then return true end
  end
  return false
end

-- `count` things within `spread` of (far, far), oldest first. Each is an entity with a figure, x, y
-- and body, on the layer "odd" or "even". The list has `world`, `far`, `number` and `source`.
function clutter.new(rng, style, count, spread, straightOnly)
  local things = { world = sc.newWorld(), far = style == "far" and 400000 or 0, source = "" }
  local near = style == "whole" and "whole" or "fractional"
  function things.number() return things.far + shapes.number(rng, near, -spread, spread) end
  while #things < count do
    local shape, figure = shapes.random(rng, rng:pick(shapes.kinds), near)
    if not (straightOnly and isCurved(figure)) then
      local thing = { figure = figure, x = things.number(), y = things.number() }
      thing.layer = #things % 2 == 0 and "odd" or "even"
      thing.body = things.world:add(thing, shape, { x = thing.x, y = thing.y, layer = thing.layer })
      things[#things + 1] = thing
      things.source = ("%s\nworld:add({}, %s, { x = %.17g, y = %.17g })")
        :format(things.source, figure.source, thing.x, thing.y)
    end
  end
  return things
end

return clutter
