-- Reads the interface from the two places that describe it. Each reader gives a set of entries:
-- "World:add(entity, shape, options?)" for each form of a call, and "BodyOptions.x" for a field.
-- The classes are those of the definitions, without their prefix.
local interface = {}

-- The class for each name that the reference, or a module's source, calls functions on.
local RECEIVERS = {
  sc = "Module", surface = "Surface", shape = "Shape", mask = "Mask", map = "TileMap",
  world = "World", body = "Body", entity = "Entity", windows = "WindowModule", window = "Window",
  tiled = "TiledModule", debugDraw = "DebugModule", painter = "Painter",
}

-- The class for each of the reference's tables of fields, by its first heading.
local TABLES = {
  ["Module field"] = "Module", ["Limit"] = "Limits", ["Surface option"] = "SurfaceOptions",
  ["Tile option"] = "TileOptions", ["Hit field"] = "RayHit", ["Body option"] = "BodyOptions",
  ["Tiled option"] = "TiledOptions", ["Tiled entity field"] = "TiledEntity",
  ["Tiled tile field"] = "TiledTile", ["Debug option"] = "DebugOptions",
  ["Window option"] = "WindowOptions",
}

local function call(owner, separator, name, arguments)
  return ("%s%s%s(%s)"):format(RECEIVERS[owner] or owner, separator, name,
    table.concat(arguments, ", "))
end

local function addArguments(list, text, suffix)
  for name in text:gmatch("[%w_]+") do list[#list + 1] = name .. suffix end
  return list
end

function interface.ofReference(page)
  local entries, class = {}, nil
  for line in page:gmatch("[^\n]*") do
    local first = line:match("^| (.-) |")
    if first and first:sub(1, 1) ~= "`" then
      class = TABLES[first]
    elseif first then
      for name in first:gmatch("`([%w_]+)`") do
        entries[assert(class, "a field in an unknown table: " .. line) .. "." .. name] = true
      end
      for owner, separator, name, needed, optional in
        line:gmatch("`(%w+)([.:])(%w+)%(([^)[]*)([^)]*)%)`") do
        local arguments = addArguments(addArguments({}, needed, ""), optional, "?")
        entries[call(owner, separator, name, arguments)] = true
      end
    end
  end
  return entries
end

-- The names in "fun(self: A, b?: B): C", without self; nil for any other type.
local function argumentsOfType(text)
  local inside = text:match("^fun(%b())")
  if not inside then return nil end
  local names = {}
  for name in inside:gmatch("([%w_]+%??):") do
    if name ~= "self" then names[#names + 1] = name end
  end
  return names, inside:find("^%(self:")
end

function interface.ofDefinitions(source)
  local entries, aliases, class = {}, {}, nil
  local declared, overloads = {}, {}
  for line in source:gmatch("[^\n]+") do
    local tag, rest = line:match("^%-%-%-@(%w+) (.*)")
    local word, kind = (rest or ""):match("^([%w_.?]+):? ?(.*)")
    local owner, separator, name, list = line:match("^function (%w+)([.:])(%w+)%((.-)%)")
    if tag == "class" then
      class = word:gsub("^sdlcollide%.", "")
    elseif tag == "alias" then
      aliases[word] = kind
    elseif tag == "field" then
      local field = word:gsub("%?$", "")
      local arguments, isMethod = argumentsOfType(aliases[kind] or kind)
      entries[isMethod and call(class, ":", field, arguments) or class .. "." .. field] = true
    elseif tag == "param" then
      declared[word:gsub("%?$", "")] = word
    elseif tag == "overload" then
      overloads[#overloads + 1] = argumentsOfType(rest)
    elseif not line:find("^%-%-") then
      if owner then
        local arguments = addArguments({}, list, "")
        for i, argument in ipairs(arguments) do
          arguments[i] = assert(declared[argument], "a @param is missing: " .. line)
        end
        overloads[#overloads + 1] = arguments
        for _, form in ipairs(overloads) do entries[call(owner, separator, name, form)] = true end
      end
      declared, overloads = {}, {}
    end
  end
  return entries
end

return interface
