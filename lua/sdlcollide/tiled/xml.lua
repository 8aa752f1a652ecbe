-- Private. Turns the elements of a .tmx, .tsx or .tx file into the tables of Tiled's JSON.
-- It judges nothing: a value that should be a number and is not stays text, to be refused by name.

---An element, as lua-expat gives it. Its children and its text are its items.
---@alias sdlcollide.XmlElement { tag: string, attr: table<string|integer, string>, [integer]: any }

local NUMERIC = {}
for name in ([[firstgid gid height id offsetx offsety rotation tilecount tileheight tilewidth width
  x y]]):gmatch("%S+") do
  NUMERIC[name] = true
end

local LAYER_TYPES = {
  layer = "tilelayer", objectgroup = "objectgroup", imagelayer = "imagelayer", group = "group",
}

local function number(text)
  return text and tonumber(text) or text
end

local function childOf(element, tag)
  for _, child in ipairs(element) do
    if child.tag == tag then return child end
  end
end

local function convertChild(element, tag, convert)
  local child = childOf(element, tag)
  return child and convert(child)
end

local function convertChildren(element, tag, convert)
  local list = {}
  for _, child in ipairs(element) do
    if child.tag == tag then list[#list + 1] = convert(child) end
  end
  return list
end

local function textOf(element)
  local parts = {}
  for _, child in ipairs(element) do
    if type(child) == "string" then parts[#parts + 1] = child end
  end
  return table.concat(parts)
end

local propertiesOf

local function valueOf(element)
  local kind, text = element.attr.type, element.attr.value or textOf(element)
  if kind == "int" or kind == "float" or kind == "object" then return number(text) end
  if kind == "bool" then return text ~= "" and text ~= "0" and text:lower() ~= "false" end
  if kind ~= "class" then return text end
  local members = {}
  for _, member in ipairs(propertiesOf(element) or {}) do members[member.name] = member.value end
  return members
end

local function property(element)
  return { name = element.attr.name or "", type = element.attr.type, value = valueOf(element) }
end

function propertiesOf(element)
  local list = childOf(element, "properties")
  return list and convertChildren(list, "property", property)
end

-- Its attributes and custom properties.
local function record(element)
  local result = {}
  for _, name in ipairs(element.attr) do
    result[name] = NUMERIC[name] and number(element.attr[name]) or element.attr[name]
  end
  result.properties = propertiesOf(element)
  return result
end

local function points(element)
  local list = {}
  for pair in (element.attr.points or ""):gmatch("%S+") do
    local x, y = pair:match("^(.-),(.*)$")
    list[#list + 1] = { x = number(x), y = number(y) }
  end
  return list
end

local function object(element)
  local result = record(element)
  result.x, result.y = result.x or 0, result.y or 0
  for _, child in ipairs(element) do
    if child.tag == "polygon" or child.tag == "polyline" then
      result[child.tag] = points(child)
    elseif child.tag and child.tag ~= "properties" then
      result.shape = child.tag
    end
  end
  return result
end

-- What a <data> or a <chunk> holds.
local function cells(element, encoding)
  if not encoding then
    return convertChildren(element, "tile", function(tile) return number(tile.attr.gid) or 0 end)
  end
  if encoding ~= "csv" then return textOf(element) end
  local gids = {}
  for word in textOf(element):gmatch("[^,%s]+") do gids[#gids + 1] = number(word) end
  return gids
end

local function addCells(layer, data, isInfinite)
  local encoding = data.attr.encoding
  layer.encoding, layer.compression = encoding, data.attr.compression
  if isInfinite or childOf(data, "chunk") then
    layer.chunks = convertChildren(data, "chunk", function(element)
      local chunk = record(element)
      chunk.data = cells(element, encoding)
      return chunk
    end)
  else
    layer.data = cells(data, encoding)
  end
end

local function objectGroup(element)
  local result = record(element)
  result.objects = convertChildren(element, "object", object)
  return result
end

-- Old files have no ids, and Tiled hands them out as it opens one.
local function numberObjects(layer, map)
  for _, unnumbered in ipairs(layer.objects or {}) do
    if not unnumbered.id then unnumbered.id, map.nextId = map.nextId, map.nextId + 1 end
  end
end

local function layersOf(element, map)
  local layers = {}
  for _, child in ipairs(element) do
    if LAYER_TYPES[child.tag] then
      local layer = child.tag == "objectgroup" and objectGroup(child) or record(child)
      layer.type, layer.name = LAYER_TYPES[child.tag], layer.name or ""
      local data = child.tag == "layer" and childOf(child, "data")
      if data then addCells(layer, data, map.isInfinite) end
      numberObjects(layer, map)
      if child.tag == "group" then layer.layers = layersOf(child, map) end
      layers[#layers + 1] = layer
    end
  end
  return layers
end

local function tile(element)
  local result, image = record(element), convertChild(element, "image", record) or {}
  result.imagewidth, result.imageheight = image.width, image.height
  result.objectgroup = convertChild(element, "objectgroup", objectGroup)
  return result
end

local function tileset(element)
  local result, image = record(element), childOf(element, "image")
  result.image = image and (image.attr.source or "")
  result.tileoffset = convertChild(element, "tileoffset", record)
  result.tiles = convertChildren(element, "tile", tile)
  return result
end

---@param root sdlcollide.XmlElement
---@return table
return function(root)
  local result = root.tag == "tileset" and tileset(root) or record(root)
  result.type = root.tag
  if root.tag == "map" then
    result.tilesets = convertChildren(root, "tileset", tileset)
    result.layers = layersOf(root, { isInfinite = root.attr.infinite == "1",
      nextId = tonumber(root.attr.nextobjectid or "") or 1 })
  elseif root.tag == "template" then
    result.tileset = convertChild(root, "tileset", record)
    result.object = convertChild(root, "object", object)
  end
  return result
end
