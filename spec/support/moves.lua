-- Things to move against, and short ways to read what a move ran into.
local sc = require "sdlcollide"
local masks = require "spec.support.masks"

local moves = {}

-- A new world, then add(shape, options) and box(x, y, w, h, options), which put bodies in it.
function moves.newWorld()
  local world = sc.newWorld()
  local function add(shape, options)
    return world:add({}, shape, options)
  end
  local function box(x, y, w, h, options)
    local body = add(sc.rect(0, 0, w, h), options)
    body:setPosition(x, y)
    return body
  end
  return world, add, box
end

function moves.fullMap(cols, rows, size)
  local map = sc.tileMap(cols, rows, size, size)
  for i = 0, cols * rows - 1 do map:set(i % cols + 1, math.floor(i / cols) + 1, 1) end
  return map
end

-- Each is the square (0, 0, 32, 32).
moves.squares = {
  rect = function() return sc.rect(0, 0, 32, 32) end,
  polygon = function() return sc.polygon({ 0, 0, 32, 0, 32, 32, 0, 32 }) end,
  group = function() return sc.group({ sc.rect(0, 0, 16, 32), sc.rect(16, 0, 16, 32) }) end,
  mask = function() return masks.full(32, 32) end,
  ["tile map"] = function() return moves.fullMap(4, 4, 8) end,
}

function moves.normal(body, i)
  local _, nx, ny = body:getHit(i)
  return { nx, ny }
end

function moves.cell(body, i)
  return { select(6, body:getHit(i)) }
end

function moves.support(body)
  return (body:isOnFloor() and "floor" or "") .. (body:isOnWall() and "wall" or "")
    .. (body:isOnCeiling() and "ceiling" or "")
end

return moves
