-- The ways to mirror or turn a whole level about the origin, with no rounding.
local frames = {}

-- `side` is where the level's up points afterwards.
local function frame(quarters, sx, sy, side)
  local cos, sin = ({ 1, 0, -1, 0 })[quarters + 1], ({ 0, 1, 0, -1 })[quarters + 1]
  return {
    angle = quarters * math.pi / 2, sx = sx, sy = sy, side = side,
    toWorld = function(x, y) return x * sx * cos - y * sy * sin, x * sx * sin + y * sy * cos end,
    toLevel = function(x, y) return (x * cos + y * sin) * sx, (y * cos - x * sin) * sy end,
  }
end

frames.plain = frame(0, 1, 1, "up")
frames.mirrored = frame(0, -1, 1, "up")
frames.flipped = frame(0, 1, -1, "down")
frames.halfTurn = frame(2, 1, 1, "down")
frames.clockwise = frame(1, 1, 1, "right")
frames.anticlockwise = frame(3, 1, 1, "left")

-- Adds a static shape of the level, enlarged by `scale`.
function frames.add(world, shape, to, scale, oneWay)
  local side = oneWay and (to.side == "up" or to.side)
  local body = world:add({}, shape, { static = true, oneWay = side })
  body:setTransform(0, 0, to.angle, to.sx * scale, to.sy * scale)
  return body
end

return frames
