-- Loads a map made in Tiled into a world. See docs/tiled.md.
local ROOT = (...):match("^(.*)[./]tiled$")
local sc = require(ROOT) ---@module "sdlcollide"
local fields = require(ROOT .. ".tiled.fields") ---@module "sdlcollide.tiled.fields"
local files = require(ROOT .. ".tiled.files") ---@module "sdlcollide.tiled.files"
local planBodies = require(ROOT .. ".tiled.plan") ---@module "sdlcollide.tiled.plan"
local resolve = require(ROOT .. ".tiled.resolve") ---@module "sdlcollide.tiled.resolve"

---A tile of a tileset.
---@class sdlcollide.TiledTile
---@field gid integer without the bits that flip it
---@field class string
---@field properties table<string, any>
---@field drawn boolean whether it has a shape drawn in the collision editor

---The entity of an object, of a tile layer, or of a tile that overhangs its cell.
---@class sdlcollide.TiledEntity
---@field name string the object's, or else the layer's
---@field class string
---@field properties table<string, any>
---@field id? integer an object's id in Tiled
---@field gid? integer the tile that it shows, without the bits that flip it
---@field tiles? table<integer, sdlcollide.TiledTile> of a tile layer, by the ids in its tile map

---@alias sdlcollide.TiledThing sdlcollide.TiledTile|sdlcollide.TiledEntity

---@class sdlcollide.TiledOptions
---@field layers? string|string[] the layers and groups to load; default all
---@field solid? fun(thing: sdlcollide.TiledThing, layer: string): boolean? nil asks the map
---Gives a file's bytes. Default: `love.filesystem.read` in LÖVE, else the disk.
---@field read? fun(path: string): string?, any

local tiled = {}

local countBodies = sc.newWorld().count

local function findBadOption(options)
  if type(options) ~= "table" then return "options must be a table, got " .. type(options) end
  for name in pairs(options) do
    if name ~= "layers" and name ~= "solid" and name ~= "read" then
      return ("unknown option '%s'"):format(tostring(name))
    end
  end
  for _, name in ipairs { "solid", "read" } do
    if options[name] ~= nil and type(options[name]) ~= "function" then
      return ("%s must be a function, got %s"):format(name, type(options[name]))
    end
  end
  local layers = options.layers
  if layers == nil or type(layers) == "string" then return nil end
  local problem = "layers must be a layer name or a list of names"
  if type(layers) ~= "table" then return problem .. ", got " .. type(layers) end
  local count = 0
  for _ in pairs(layers) do
    count = count + 1
    if type(layers[count]) ~= "string" then return problem end
  end
end

local function checkArgument(position, problem)
  if problem then error(("bad argument #%d to 'load' (%s)"):format(position, problem), 3) end
end

-- A world never forgets a layer's name. One `add` takes all the names that it mentions, or none.
---@param world sdlcollide.World
local function claimLayers(world, planned, where)
  local names, seen = {}, {}
  for _, body in ipairs(planned) do
    local name = body.options.layer
    if not seen[name] then names[#names + 1], seen[name] = name, true end
  end
  local ok, result = pcall(world.add, world, {}, sc.rect(0, 0, 0, 0),
    { layer = names[1], against = names, active = false })
  if ok then return result:remove() end
  if not tostring(result):find("layers in a world", 1, true) then error(result, 0) end
  fields.fail(where, "its %d layer names would take the world past its limit of %d; choose "
    .. "fewer with the option 'layers' or, in Tiled, give some the same name", #names,
    sc.limits.layers)
end

---@param world sdlcollide.World
local function addBodies(world, planned, where)
  if world:count() + #planned > sc.limits.bodies then
    fields.fail(where, "its %d bodies would take the world past its limit of %d; in Tiled, "
      .. "keep the tiles' shapes inside their cells, or split the map", #planned, sc.limits.bodies)
  end
  if #planned > 0 then claimLayers(world, planned, where) end
  local bodies = {}
  -- Only a lack of memory can fail here. The list has its full size first, so none is lost.
  for i = 1, #planned do bodies[i] = false end
  local ok, problem = pcall(function()
    for i, body in ipairs(planned) do
      bodies[i] = world:add(body.entity, body.shape, body.options)
    end
  end)
  if ok then return bodies end
  for _, body in ipairs(bodies) do
    if body then body:remove() end
  end
  error(problem, 0)
end

---Adds static bodies for an orthogonal map's tile and object layers, on layers of the same names.
---An error leaves the world as it was.
---@param world sdlcollide.World
---@param pathOrMap string|table a .tmx, .tmj, .json or .lua file, or the table that one holds
---@param options? sdlcollide.TiledOptions
---@return sdlcollide.Body[] bodies in the map's order; each has a `sdlcollide.TiledEntity`
function tiled.load(world, pathOrMap, options)
  if options == nil then options = {} end
  checkArgument(1, not pcall(countBodies, world) and "world must be a world, got " .. type(world))
  checkArgument(2, type(pathOrMap) ~= "table" and type(pathOrMap) ~= "string"
    and "pathOrMap must be a map's path or its table, got " .. type(pathOrMap))
  checkArgument(3, findBadOption(options))
  local layers = options.layers
  if type(layers) == "string" then layers = { layers } end
  local map = resolve(pathOrMap, options.read or files.read)
  return addBodies(world, planBodies(map, layers, options.solid), map.where)
end

return tiled
