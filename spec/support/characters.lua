-- Movers of every kind, and the loop that a game runs them with.
local check = require "spec.support.check"
local sc = require "sdlcollide"

local characters = {}

characters.BOX = sc.rect(0, 0, 10, 10)
characters.HERO = sc.rect(-4, -12, 8, 12)

-- An ellipse of pixels that reaches all four sides of its bounds, and stands on (0, 0).
function characters.sprite(w, h)
  local mask = sc.mask(w, h)
  mask:fill(sc.ellipse(w / 2, h / 2, w / 2, h / 2))
  return mask:transformed(0, 1, 1, math.floor(w / 2), h)
end

characters.kinds = {
  "rect", "circle", "ellipse", "capsule", "segment", "polygon", "concave", "chain", "group", "mask",
  "tileMap",
}

-- Each is 10 wide and 10 to 16 high. No underside has a hollow that a crest could catch in.
characters.shapes = {
  rect = sc.rect(-5, -12, 10, 12),
  circle = sc.circle(0, -5, 5),
  ellipse = sc.ellipse(0, -7, 5, 7),
  capsule = sc.capsule(0, -11, 0, -5, 5),
  segment = sc.segment(-5, 0, 5, -12),
  polygon = sc.polygon { -2, 0, -5, -5, -4, -14, 3, -14, 5, -6, 3, 0 },
  concave = sc.polygon { -5, 0, -5, -14, 0, -9, 5, -14, 3, -8, 5, 0 },
  chain = sc.chain { -5, -12, -3, 0, 3, 0, 5, -12 },
  group = sc.group { sc.circle(0, -5, 5), sc.rect(-4, -15, 8, 9) },
  mask = characters.sprite(10, 14),
  tileMap = sc.tileMap({ { 1, 1 }, { 1, 1 } }, 5, 5),
}

function characters.centre(body)
  local x, y, w, h = body:getBounds()
  return x + w / 2, y + h / 2
end

function characters.setCentre(body, x, y)
  local atX, atY = body:getPosition()
  local centreX, centreY = characters.centre(body)
  body:setPosition(atX + x - centreX, atY + y - centreY)
  return body
end

-- A body of that kind, centred on (x, y) of a frame. A tile map looks the same in every frame.
function characters.add(world, kind, frame, x, y, options)
  local body = world:add({}, characters.shapes[kind], options)
  if kind ~= "tileMap" then body:setTransform(0, 0, frame.angle, frame.sx, frame.sy) end
  return characters.setCentre(body, frame.toWorld(x, y))
end

-- The manual's side-view loop, as update(run, jump) for one 60th of a second. `run` is in units a
-- second. A trial, if given, records the calls.
function characters.loop(body, trial)
  local vy = 0
  return function(run, jump)
    vy = vy + 15
    if jump and body:isOnFloor() then vy = -330 end
    if trial then trial:call(body, "walk", run / 60, vy / 60) else body:walk(run / 60, vy / 60) end
    if body:isOnFloor() and vy > 0 or body:isOnCeiling() and vy < 0 then vy = 0 end
  end
end

-- Walks on, pressing down by `dy` or a little, and gives where it ends. It must stay on the floor.
function characters.stroll(body, strides, dx, dy)
  for stride = 1, strides do
    body:walk(dx, dy or 0.25)
    assert(body:isOnFloor(), "off the floor at stride " .. stride)
  end
  return body:getPosition()
end

-- Puts a body at a place, and lets it find its floor there.
function characters.settle(body, x, y)
  body:setPosition(x, y)
  body:walk(0, 1)
  return body
end

-- Asserts that a call gave just these values, numbers within 1e-6.
function characters.gives(expected, ...)
  local actual = { ... }
  for i = 1, math.max(#expected, select("#", ...)) do
    local ok, problem = pcall(check.near, expected[i], actual[i], 1e-6)
    if not ok then
      for j = 1, select("#", ...) do actual[j] = tostring(actual[j]) end
      error(("value %d of (%s): %s"):format(i, table.concat(actual, ", "), problem), 2)
    end
  end
end

-- All that a body says of its last move, as text that is equal only when every bit is.
function characters.report(body, withSupport)
  local words = {}
  local function say(other, ...)
    words[#words + 1] = other and "#" .. tostring(other:getEntity().id) or "none"
    for _, value in ipairs { ... } do words[#words + 1] = ("%.17g"):format(value + 0) end
  end
  say(body, body:getPosition())
  local i = 1
  while body:getHit(i) do
    say(body:getHit(i))
    i = i + 1
  end
  if withSupport then
    say(body:getFloor())
    say(body:getWall())
    say(body:getCeiling())
  end
  return table.concat(words, " ")
end

return characters
