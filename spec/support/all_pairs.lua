-- A world beside a plain model of it, which finds its pairs by trying every two bodies.
-- A record is one body's state in the model; `figure` comes from spec.support.pieces.
local sc = require "sdlcollide"
local pieces = require "spec.support.pieces"

local Mirror = {}
Mirror.__index = Mirror

-- Adds a body to both. The entity needs no hooks.
function Mirror:add(entity, figure, options)
  self.added = self.added + 1
  local record = { x = 0, y = 0, z = 0, zSpan = 0, layer = "default", active = true }
  for name, value in pairs(options) do record[name] = value end
  record.id, record.entity, record.figure = self.added, entity, figure
  record.body = self.world:add(entity, figure.shape, options)
  self.records[#self.records + 1] = record
  self.ids[record.body] = record.id
  return record
end

function Mirror:removeAt(index)
  table.remove(self.records, index).body:remove()
end

local function isAgainst(record, other)
  if not record.against then return true end
  for _, layer in ipairs(record.against) do
    if layer == other.layer then return true end
  end
  return false
end

local function holdsZ(record, z)
  return z == record.z or (z > record.z and z < record.z + record.zSpan)
end

local function meet(a, b)
  return a.active and b.active and a.entity ~= b.entity and not (a.static and b.static)
    and (holdsZ(a, b.z) or holdsZ(b, a.z))
    and (isAgainst(a, b) or isAgainst(b, a))
    and pieces.overlaps(a.figure, a.x, a.y, b.figure, b.x, b.y)
end

-- The model's pairs as "older-younger" ids, and its HandleCollision calls as "told>other".
function Mirror:expected()
  local found, calls, records = {}, {}, self.records
  for i, a in ipairs(records) do
    -- Skipping by x alone keeps the search affordable; the slack leaves close calls to `meet`.
    local left, right = a.x + a.figure.bounds.left - 1, a.x + a.figure.bounds.right + 1
    for j = i + 1, #records do
      local b = records[j]
      local bounds = b.figure.bounds
      if b.x + bounds.left < right and b.x + bounds.right > left and meet(a, b) then
        found[#found + 1] = a.id .. "-" .. b.id
        if isAgainst(a, b) then calls[#calls + 1] = a.id .. ">" .. b.id end
        if isAgainst(b, a) then calls[#calls + 1] = b.id .. ">" .. a.id end
      end
    end
  end
  return found, calls
end

-- The real world's pairs, spelled as `expected` spells them.
function Mirror:actual()
  local found = {}
  for _, _, a, b in self.world:collisions() do
    found[#found + 1] = self.ids[a] .. "-" .. self.ids[b]
  end
  return found
end

local allPairs = {}

function allPairs.newMirror()
  return setmetatable({ world = sc.newWorld(), records = {}, ids = {}, added = 0 }, Mirror)
end

return allPairs
