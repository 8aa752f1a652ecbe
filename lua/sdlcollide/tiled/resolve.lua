-- Private. Makes any map into what the planner reads: a Lua export with its tilesets embedded.
--
-- Tiled's JSON spells a few fields differently, and any map may name tilesets and templates in
-- other files. Each table that needs it gets a view, which holds the changed fields and falls back
-- on the original, so the caller's map stays as it is. A field of the wrong type is passed on, for
-- the planner to refuse by name. A `file` is { path, where }: the one that a table came from.
local ROOT = (...):match("^(.*)%.tiled%.resolve$")
local fields = require(ROOT .. ".tiled.fields") ---@module "sdlcollide.tiled.fields"
local files = require(ROOT .. ".tiled.files") ---@module "sdlcollide.tiled.files"

local FIRST_FLAG = 0x10000000
local DEEPEST_GROUP = 1000
local SHAPES = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }

local function isTable(value) return type(value) == "table" end

local function convertAll(list, convert, job, ...)
  if not isTable(list) then return list end
  local results = {}
  for i = 1, #list do results[i] = isTable(list[i]) and convert(job, list[i], ...) or list[i] end
  return results
end

-- Each object of a template gets a class property's members to itself.
local function deepCopy(value)
  if not isTable(value) then return value end
  local copy = {}
  for key, member in pairs(value) do copy[key] = deepCopy(member) end
  return copy
end

-- JSON lists properties with their types. An export has them by name, with a file's path as the
-- map would give it.
local function propertiesOf(job, owner, file)
  if not isTable(owner.properties) or #owner.properties == 0 then return nil end
  local byName = {}
  for _, property in ipairs(fields.list(owner, "properties", file.where)) do
    local value = deepCopy(property.value) ---@type any
    if property.type == "object" then
      value = { id = value }
    elseif property.type == "file" and type(value) == "string" and value ~= "" then
      value = files.relative(files.resolve(value, file.path), job.file.path)
    end
    byName[fields.get(property, "name", "string", file.where)] = value
  end
  return byName
end

local function view(job, source, file)
  return setmetatable({ properties = propertiesOf(job, source, file) }, { __index = source })
end

local function loadNamed(job, kind, name, file, advice)
  local path = files.resolve(name, file.path)
  local where = ("%s '%s' of %s"):format(kind, path, file.where)
  if not job.loaded[kind][path] then
    job.loaded[kind][path] = files.load(job.read, path, kind, where, advice or "")
  end
  return job.loaded[kind][path], { path = path, where = where }
end

-- Objects

local function plainObject(job, source, file)
  local object = view(job, source, file)
  for _, shape in ipairs(SHAPES) do
    if object.shape == nil and source[shape] then object.shape = shape end
  end
  return object
end

local function inherit(object, base, where)
  local class = fields.class(object, where)
  object.class = class ~= "" and class or fields.class(base, where)
  object.properties = fields.properties(object, where, fields.properties(base, where))
  if (object.name or "") == "" then object.name = base.name end
  if object.rotation == nil then object.rotation = base.rotation end
  if (object.width or 0) == 0 or (object.height or 0) == 0 then
    object.width, object.height = base.width, base.height
  end
  if object.shape == nil then
    object.shape, object.polygon, object.polyline = base.shape, base.polygon, base.polyline
  end
end

-- Also gives the template, if it has one, and that one's file.
local function anyObject(job, source, file)
  local object = plainObject(job, source, file)
  if source.template == nil then return object end
  local template, home =
    loadNamed(job, "template", fields.get(source, "template", "string", file.where), file)
  local base = fields.get(template, "object", "table", home.where)
  if base.template ~= nil then fields.damaged(home.where, "a template cannot name a template") end
  inherit(object, plainObject(job, base, home), home.where)
  return object, template, home
end

-- Tilesets

local function resolveTile(job, source, file)
  local tile, group = view(job, source, file), source.objectgroup or source.objectGroup
  if isTable(group) then
    group = view(job, group, file)
    group.objects = convertAll(group.objects, anyObject, job, file)
  end
  tile.objectGroup = group
  if source.width == nil then tile.width = source.imagewidth end
  if source.height == nil then tile.height = source.imageheight end
  return tile
end

local function resolveTileset(job, entry, file)
  local source, home = entry, file
  local where = fields.within(("tileset '%s'"):format(tostring(entry.name)), file.where)
  if entry.tilewidth == nil then
    local name = fields.get(entry, entry.filename and "filename" or "source", "string", where)
    -- A table has no folder to look in.
    local advice = file.path == "" and ("; give `load` the map's path or, in Tiled, tick "
      .. "Preferences > General > Embed tilesets, so that the export holds %s"):format(where)
    source, home = loadNamed(job, "tileset", name, file, advice)
    where = home.where
  end
  local tiles = source.tiles
  if source.tileproperties or isTable(tiles) and #tiles == 0 and next(tiles) then
    fields.fail(where, "it is JSON from before Tiled 1.2; open it in Tiled and save it again")
  end
  local set = view(job, source, home)
  set.where, set.path, set.firstgid = where, home.path, entry.firstgid
  set.tiles = convertAll(tiles, resolveTile, job, home)
  return set
end

local function gidAfter(set)
  local count = fields.whole(set, "tilecount", set.where, 0, 0)
  for _, tile in ipairs(fields.list(set, "tiles", set.where)) do
    count = math.max(count, fields.whole(tile, "id", set.where, 0) + 1)
  end
  return fields.whole(set, "firstgid", set.where, 1) + count
end

-- The map's own entry for a template's tileset. An export may have embedded it, or left it out.
local function adopt(job, set)
  local sets, embedded = fields.list(job.map, "tilesets", job.file.where), nil
  set.firstgid = 1
  for _, other in ipairs(sets) do
    if other.path == set.path then return other end
    if other.path == job.file.path and other.name == set.name then embedded = embedded or other end
    set.firstgid = math.max(set.firstgid, gidAfter(other))
  end
  if not embedded then sets[#sets + 1] = set end
  return embedded or set
end

-- A template numbers its tile by a tileset entry of its own.
local function gidInMap(job, template, home)
  local entry = fields.get(template, "tileset", "table", home.where)
  job.adopted[template] = job.adopted[template] or adopt(job, resolveTileset(job, entry, home))
  local set, gid = job.adopted[template], fields.whole(template.object, "gid", home.where, 0)
  local first = fields.whole(entry, "firstgid", home.where, 1)
  if gid % FIRST_FLAG < first then fields.damaged(home.where, "its tile is not in its tileset") end
  return gid - first + fields.whole(set, "firstgid", set.where, 1)
end

-- Layers

local function layerObject(job, source)
  local object, template, home = anyObject(job, source, job.file)
  if template and template.object.gid and object.gid == nil then
    object.gid = gidInMap(job, template, home)
  end
  return object
end

local function resolveLayer(job, source, depth)
  if job.layers[source] then return job.layers[source] end
  if depth > DEEPEST_GROUP then
    fields.fail(job.file.where, "its groups are nested past the limit of %d", DEEPEST_GROUP)
  end
  local layer = view(job, source, job.file)
  job.layers[source] = layer
  if source.encoding == "csv" then layer.encoding = "lua" end
  layer.objects = convertAll(source.objects, layerObject, job)
  layer.layers = convertAll(source.layers, resolveLayer, job, depth + 1)
  return layer
end

---The map and each of its tilesets get a field `where`, which names them in errors.
---@param pathOrMap string|table
---@param read fun(path: string): string?, any
---@return table
return function(pathOrMap, read)
  local source, file = pathOrMap, { path = "", where = fields.UNNAMED_MAP }
  if type(pathOrMap) == "string" then
    file = { path = files.resolve(pathOrMap, ""), where = ("map '%s'"):format(pathOrMap) }
    source = files.load(read, file.path, "map", file.where, "")
  end
  local map = setmetatable({ where = file.where }, { __index = source }) --[[@as table]]
  local job = { read = read, file = file, map = map, layers = {}, adopted = {},
    loaded = { tileset = {}, template = {} } }
  map.tilesets = convertAll(map.tilesets == nil and {} or map.tilesets, resolveTileset, job, file)
  map.layers = convertAll(map.layers, resolveLayer, job, 1)
  return map
end
