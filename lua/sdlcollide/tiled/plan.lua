-- Private. Works out every body of a map, so that all its faults show before a world is touched.
local ROOT = (...):match("^(.*)%.tiled%.plan$")
local sc = require(ROOT) ---@module "sdlcollide"
local chunks = require(ROOT .. ".tiled.chunks") ---@module "sdlcollide.tiled.chunks"
local fields = require(ROOT .. ".tiled.fields") ---@module "sdlcollide.tiled.fields"
local figures = require(ROOT .. ".tiled.figures") ---@module "sdlcollide.tiled.figures"
local tilesets = require(ROOT .. ".tiled.tilesets") ---@module "sdlcollide.tiled.tilesets"

local FAR = sc.limits.coordinate
local ROUNDING = 1e-10 -- no more than `define` forgives

local function firstSet(value, fallback)
  if value == nil then return fallback end
  return value
end

-- Layers

-- Lists the tile and object layers, with what each takes from the groups that it is in.
local function flattenLayers(plan, owner, parent)
  if plan.visited[owner] then fields.damaged(parent.where, "it is listed twice") end
  plan.visited[owner] = true
  for _, source in ipairs(fields.list(owner, "layers", parent.where)) do
    local name = fields.get(source, "name", "string", "a layer of " .. parent.where)
    local where = fields.within(("layer '%s'"):format(name), plan.where)
    local layer = {
      source = source,
      name = name,
      where = where,
      x = parent.x + fields.number(source, "offsetx", where, 0),
      y = parent.y + fields.number(source, "offsety", where, 0),
      collidable = fields.flag(source, "collidable", where, parent.collidable),
      oneWay = fields.oneWay(source, where, parent.oneWay),
      isChosen = parent.isChosen or plan.chosen[name],
    }
    plan.names[name] = true
    if source.type == "group" then
      flattenLayers(plan, source, layer)
    elseif source.type == "tilelayer" or source.type == "objectgroup" then
      plan.layers[#plan.layers + 1] = layer
    elseif source.type ~= "imagelayer" then
      fields.damaged(where, "'%s' is no kind of layer", tostring(source.type))
    end
  end
end

local function nameObject(object, layer)
  local name = object.name and object.name ~= "" and (" ('%s')"):format(tostring(object.name))
  return ("object %s%s of %s"):format(tostring(object.id or "?"), name or "", layer.where)
end

local function marksCollidable(layer)
  for _, object in ipairs(fields.list(layer.source, "objects", layer.where)) do
    if fields.flag(object, "collidable", nameObject(object, layer)) then return true end
  end
  return layer.collidable
end

-- What is solid

-- Between a tile and its layer a no wins: walls can be scenery, and grass can stand among walls.
local function inheritedSolidity(plan, layer, tile)
  local ofTile = tile and tile.collidable
  if ofTile == false or layer.collidable == false then return false end
  return ofTile or layer.collidable or not plan.marksCollidable
end

local function isSolid(plan, layer, thing, default)
  return firstSet(plan.solid and plan.solid(thing, layer.name), default)
end

-- Bodies

local function addBody(plan, layer, entity, shape, x, y, oneWay, where)
  x, y = layer.x + x, layer.y + y
  local left, top, width, height = shape:getBounds()
  left, top = x + left, y + top
  if math.max(math.abs(x), math.abs(y), -left, -top, left + width, top + height) > FAR then
    fields.tooFar(where)
  end
  plan.bodies[#plan.bodies + 1] = {
    entity = entity,
    shape = shape,
    options = { x = x, y = y, layer = layer.name, static = true, oneWay = oneWay },
  }
end

local function addObject(plan, layer, object)
  local where = nameObject(object, layer)
  local tile = object.gid
    and tilesets.find(plan.sets, fields.whole(object, "gid", where, 0), where)
  local inherited, class = tile and tile.public or {}, fields.class(object, where)
  local entity = {
    id = object.id,
    gid = inherited.gid,
    name = fields.get(object, "name", "string", where, ""),
    class = class == "" and inherited.class or class,
    properties = fields.properties(object, where, inherited.properties),
  }
  -- A point stops nothing, and a game wants to know where it is. Text is a label.
  local usual = object.shape == "point"
    or object.shape ~= "text" and inheritedSolidity(plan, layer, tile)
  if not isSolid(plan, layer, entity, fields.flag(object, "collidable", where, usual)) then
    return
  end
  local shape = tile and tilesets.shapeOfObject(tile, object, where)
    or figures.ofObject(object, where)
  local oneWay = fields.oneWay(object, where, firstSet(tile and tile.oneWay, layer.oneWay))
  local x, y = fields.number(object, "x", where), fields.number(object, "y", where)
  addBody(plan, layer, entity, shape, x, y, oneWay, where)
end

-- What a gid means on one layer. Its `shape` is false when it is not solid.
local function describeCell(plan, layer, gid)
  local tile = tilesets.find(plan.sets, gid, layer.where)
  local cell = { tile = tile.public, shape = false, oneWay = firstSet(tile.oneWay, layer.oneWay) }
  if not isSolid(plan, layer, tile.public, inheritedSolidity(plan, layer, tile)) then
    return cell
  end
  local shape = tilesets.shapeInCell(tile, gid, plan.cellWidth, plan.cellHeight)
  local x, y, w, h = shape:getBounds()
  local right, below = x + w - plan.cellWidth, y + h - plan.cellHeight
  cell.shape = shape ~= figures.EMPTY and shape
  cell.overhangs = math.max(-x, -y, right, below) > ROUNDING
  cell.isFull = shape:getType() == "rect" and x == 0 and y == 0 and right == 0 and below == 0
  return cell
end

-- A plain full tile stays undefined, which is a tile map's fastest case.
local function define(tileMap, gid, cell)
  if cell.isFull and not cell.oneWay then return end
  tileMap:define(gid, not cell.overhangs and cell.shape, { oneWay = cell.oneWay })
end

local function addOverhang(plan, layer, cell, col, row)
  local tile = cell.tile
  local entity = {
    gid = tile.gid,
    name = layer.name,
    class = tile.class,
    properties = fields.properties(tile, layer.where),
  }
  local x, y = col * plan.cellWidth, row * plan.cellHeight
  addBody(plan, layer, entity, cell.shape, x, y, cell.oneWay, layer.where)
end

local function addBlock(plan, layer, entity, cells, block)
  local width, height = plan.cellWidth, plan.cellHeight
  if math.max(block.width * width, block.height * height) > FAR then fields.tooFar(layer.where) end
  local tileMap, defined = sc.tileMap(block.width, block.height, width, height), {}
  addBody(plan, layer, entity, tileMap, block.x * width, block.y * height, false, layer.where)
  for _, chunk in ipairs(block.chunks) do
    for i, gid in ipairs(chunk.gids) do
      if gid ~= 0 then
        local cell = cells[gid] or describeCell(plan, layer, gid)
        if not defined[gid] then
          cells[gid], entity.tiles[gid], defined[gid] = cell, cell.tile, true
          define(tileMap, gid, cell)
        end
        local col = chunk.x + (i - 1) % chunk.width
        local row = chunk.y + math.floor((i - 1) / chunk.width)
        tileMap:set(col - block.x + 1, row - block.y + 1, gid)
        if cell.overhangs then addOverhang(plan, layer, cell, col, row) end
      end
    end
  end
end

local function addLayer(plan, layer)
  local source, where = layer.source, layer.where
  if source.type == "objectgroup" then
    for _, object in ipairs(fields.list(source, "objects", where)) do
      addObject(plan, layer, object)
    end
    return
  end
  local entity = {
    name = layer.name,
    class = fields.get(source, "class", "string", where, ""),
    properties = fields.properties(source, where),
    tiles = {},
  }
  local cells = {}
  for _, block in ipairs(chunks.gather(chunks.read(source, where))) do
    addBlock(plan, layer, entity, cells, block)
  end
end

local function readLayers(plan, map, chosen)
  for _, name in ipairs(chosen or {}) do plan.chosen[name] = true end
  fields.get(map, "layers", "table", map.where)
  flattenLayers(plan, map, { where = map.where, x = 0, y = 0, isChosen = not chosen })
  for _, name in ipairs(chosen or {}) do
    if not plan.names[name] then
      fields.fail(fields.within(("layer '%s'"):format(name), map.where), "the map has none of "
        .. "that name; change the option 'layers', or rename the layer in Tiled")
    end
  end
end

---The arguments of `world:add` for each body, in the map's order.
---@param map table a resolved one
---@param chosen? string[] names of layers and groups
---@param solid? function
---@return { entity: sdlcollide.TiledEntity, shape: sdlcollide.Shape, options: table }[]
return function(map, chosen, solid)
  local orientation = fields.get(map, "orientation", "string", map.where)
  if orientation ~= "orthogonal" then
    fields.fail(map.where, "it is %s; in Tiled, set Map > Map Properties > Orientation to "
      .. "Orthogonal", orientation)
  end
  local plan = {
    cellWidth = fields.whole(map, "tilewidth", map.where, 1) + 0.0,
    cellHeight = fields.whole(map, "tileheight", map.where, 1) + 0.0,
    where = map.where,
    solid = solid,
    chosen = {}, names = {}, visited = {}, layers = {}, bodies = {},
  }
  plan.sets, plan.marksCollidable = tilesets.read(map)
  readLayers(plan, map, chosen)
  for _, layer in ipairs(plan.layers) do
    plan.marksCollidable = plan.marksCollidable or marksCollidable(layer)
  end
  for _, layer in ipairs(plan.layers) do
    if layer.isChosen then addLayer(plan, layer) end
  end
  return plan.bodies
end
