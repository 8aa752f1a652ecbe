-- Writes saved worlds as docs/format.md describes them, without the module, and so also bad ones.
local images = require "spec.support.images"

local saved = {}

local function each(write)
  return function(...)
    local parts = { ... }
    for i, value in ipairs(parts) do parts[i] = write(value) end
    return table.concat(parts)
  end
end

saved.whole = each(function(value)
  local text = ""
  while value > 127 do
    text, value = text .. string.char(value % 128 + 128), math.floor(value / 128)
  end
  return text .. string.char(value)
end)

saved.number = each(function(value)
  if value ~= value then return "\0\0\0\0\0\0\248\127" end
  if value == 0 then return ("\0"):rep(8) end
  local size, exponent = math.abs(value), 1023
  if size == math.huge then size, exponent = 1, 2047 end
  while size >= 2 do size, exponent = size / 2, exponent + 1 end
  while size < 1 do size, exponent = size * 2, exponent - 1 end
  local fraction = (size - 1) * 2 ^ 52
  local high = math.floor(fraction / 2 ^ 32) + exponent * 2 ^ 20 + (value < 0 and 2 ^ 31 or 0)
  return images.little(4, math.floor(fraction % 2 ^ 32), math.floor(high))
end)

local whole, number = saved.whole, saved.number

function saved.string(text) return whole(#text) .. text end

local function list(items) return whole(#items) .. table.concat(items) end

-- A figure of one piece within 0, 0, 10, 10.
function saved.figure(kind, piece)
  return whole(kind) .. number(0, 0, 10, 10, 10, 10) .. whole(1) .. piece
end

saved.BOX = saved.figure(0, whole(0) .. number(0, 0, 10, 10))

-- `numbers` has values by their bits.
function saved.body(body)
  local bits, values = 0, ""
  for bit = 0, 28 do
    local value = (body.numbers or {})[bit]
    if value then bits, values = bits + math.floor(2 ^ bit), values .. number(value) end
  end
  return whole(body.gap or 0, body.entity or 0, body.shape or 0,
    (body.flags or 8) + (body.parent and 2048 or 0), body.layer or 0, body.oneWay or 0)
    .. (body.options or "") .. (body.parent and whole(body.parent) or "") .. whole(bits) .. values
    .. (body.crushers or whole(0)) .. (body.hits or whole(0, 0))
end

function saved.wrap(content, version)
  local bytes = "sdlcollide world" .. images.little(4, version or 1, #content + 32, 0) .. content
  return bytes .. images.little(4, images.crc32(bytes))
end

-- Any part that is not given is that of a world with two boxes of one entity.
function saved.world(parts)
  local bodies = {}
  for i, body in ipairs(parts.bodies or { {}, {} }) do bodies[i] = saved.body(body) end
  return saved.wrap(list(parts.layers or { saved.string("default") })
    .. list(parts.entities or { whole(0) .. saved.string("it") })
    .. list(parts.shapes or { saved.BOX })
    .. whole(parts.nextAge or #bodies, parts.bodyCount or #bodies) .. table.concat(bodies)
    .. list(parts.pairs or {}) .. list(parts.newHits or {}) .. list({}) .. (parts.more or ""))
end

return saved
