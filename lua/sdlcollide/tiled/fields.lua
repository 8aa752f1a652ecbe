-- Private. Reads the tables of a Tiled export. `where` names a table as its author knows it.
local ROOT = (...):match("^(.*)%.tiled%.fields$")
local sc = require(ROOT) ---@module "sdlcollide"

local FAR = sc.limits.coordinate
local NOTHING = {}

local fields = {}

fields.UNNAMED_MAP = "the map"

---Names a part of a map, and the map too if it came from a file.
---@param part string
---@param map string
function fields.within(part, map)
  return map == fields.UNNAMED_MAP and part or part .. " of " .. map
end

---@param where string
---@param message string a format
function fields.fail(where, message, ...)
  error(("cannot load %s: %s"):format(where, message:format(...)), 0)
end

---For what Tiled itself never writes.
---@param where string
---@param message string a format
function fields.damaged(where, message, ...)
  fields.fail(where, "%s; save or export the map from Tiled again", message:format(...))
end

---@param where string
function fields.tooFar(where)
  fields.fail(where, "it reaches past %d pixels; in Tiled, move it nearer the origin", FAR)
end

---@param owner table
---@param key string|integer
---@param kind type
---@param where string
---@param default any without one, the field must be there
---@return any
function fields.get(owner, key, kind, where, default)
  local value = owner[key]
  if value == nil then value = default end
  if type(value) ~= kind then
    fields.damaged(where, "'%s' must be a %s, got %s", key, kind, type(value))
  end
  return value
end

---@return number
function fields.number(owner, key, where, default)
  local value = fields.get(owner, key, "number", where, default)
  if value ~= value then fields.damaged(where, "'%s' is not a number", key) end
  if math.abs(value) > FAR then fields.tooFar(where) end
  return value
end

---@return integer
function fields.whole(owner, key, where, least, default)
  local value = fields.get(owner, key, "number", where, default)
  if value % 1 ~= 0 or value < least or value >= 2 ^ 32 then
    fields.damaged(where, "'%s' cannot be %s", key, tostring(value))
  end
  return math.floor(value)
end

---A list of tables, empty when the field is absent.
---@return table[]
function fields.list(owner, key, where)
  local list = fields.get(owner, key, "table", where, NOTHING)
  for i = 1, #list do
    if type(list[i]) ~= "table" then
      fields.damaged(where, "%s[%d] must be a table, got %s", key, i, type(list[i]))
    end
  end
  return list
end

---Tiled 1.9 writes `class` where the versions before and after it write `type`.
---@return string
function fields.class(owner, where)
  return fields.get(owner, owner.class == nil and "type" or "class", "string", where, "")
end

---A copy of the custom properties, laid over the inherited ones.
---@param inherited? table
---@return table<string, any>
function fields.properties(owner, where, inherited)
  local properties = {}
  for name, value in pairs(inherited or NOTHING) do properties[name] = value end
  for name, value in pairs(fields.get(owner, "properties", "table", where, NOTHING)) do
    properties[name] = value
  end
  return properties
end

-- A new property in Tiled is a string unless its author picks another type.
local TRUTH = { [true] = true, [false] = false, ["true"] = true, ["false"] = false }

local SIDES = setmetatable({ up = "up", down = "down", left = "left", right = "right" },
  { __index = TRUTH })

local function choice(owner, name, where, inherited, meanings, advice)
  local value = fields.get(owner, "properties", "table", where, NOTHING)[name]
  if value == nil then return inherited end
  if meanings[value] == nil then
    fields.fail(where, "its property '%s' is '%s'; in Tiled, make it %s", name, tostring(value),
      advice)
  end
  return meanings[value]
end

---A yes-or-no custom property.
---@param inherited? boolean the answer when it is not set
---@return boolean?
function fields.flag(owner, name, where, inherited)
  return choice(owner, name, where, inherited, TRUTH, "a bool")
end

---The custom property `oneWay`.
---@param inherited? boolean|sdlcollide.Side the answer when it is not set
---@return boolean|sdlcollide.Side|nil
function fields.oneWay(owner, where, inherited)
  return choice(owner, "oneWay", where, inherited, SIDES, "a bool, or up, down, left or right")
end

return fields
