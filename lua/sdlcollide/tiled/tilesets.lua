-- Private. Finds the tile that a gid stands for, and places its shape as Tiled draws its image.
local ROOT = (...):match("^(.*)%.tiled%.tilesets$")
local sc = require(ROOT) ---@module "sdlcollide"
local fields = require(ROOT .. ".tiled.fields") ---@module "sdlcollide.tiled.fields"
local figures = require(ROOT .. ".tiled.figures") ---@module "sdlcollide.tiled.figures"

-- A gid's top bits. Below these is one that only hexagonal maps use.
local HORIZONTAL, VERTICAL, DIAGONAL, FIRST_FLAG = 0x80000000, 0x40000000, 0x20000000, 0x10000000

-- Where a tile object's `x, y` is, in widths and heights from its bottom-left corner.
local ANCHORS = {
  topleft = { 0, -1 }, top = { 0.5, -1 }, topright = { 1, -1 },
  left = { 0, -0.5 }, center = { 0.5, -0.5 }, right = { 1, -0.5 },
  bottomleft = { 0, 0 }, bottom = { 0.5, 0 }, bottomright = { 1, 0 },
  unspecified = { 0, 0 },
}

local tilesets = {}

local function drawingsOf(entry, where)
  local group = fields.get(entry, "objectGroup", "table", where, {})
  return fields.list(group, "objects", where), group
end

-- A tile is collidable when it says so itself, or when one of its drawn shapes does.
local function collidableOf(entry, where, inherited)
  local drawings, group = drawingsOf(entry, where)
  inherited = fields.flag(group, "collidable", where, inherited)
  for _, drawing in ipairs(drawings) do
    inherited = fields.flag(drawing, "collidable", where) or inherited
  end
  return fields.flag(entry, "collidable", where, inherited)
end

-- Points and text on a tile are notes, so a tile with nothing else is still a full one.
local function drawnObjects(entry, where)
  local list = {}
  for _, drawing in ipairs((drawingsOf(entry, where))) do
    if drawing.shape ~= "point" and drawing.shape ~= "text" then list[#list + 1] = drawing end
  end
  return list
end

local function nameTile(set, id)
  return ("tile %d of %s"):format(id, set.where)
end

local function readSet(source)
  local where = source.where
  local offset = fields.get(source, "tileoffset", "table", where, {})
  local alignment = fields.get(source, "objectalignment", "string", where, "unspecified")
  local set = {
    where = where,
    firstGid = fields.whole(source, "firstgid", where, 1),
    -- A collection of images lists all its tiles, and its ids may have gaps.
    sheetCount = source.image and fields.whole(source, "tilecount", where, 0, FIRST_FLAG) or 0,
    width = fields.number(source, "tilewidth", where),
    height = fields.number(source, "tileheight", where),
    offsetX = fields.number(offset, "x", where, 0),
    offsetY = fields.number(offset, "y", where, 0),
    anchor = ANCHORS[alignment] or fields.damaged(where, "'%s' is no alignment", alignment),
    fillsCell = source.tilerendersize == "grid",
    keepsAspect = source.fillmode == "preserve-aspect-fit",
    collidable = fields.flag(source, "collidable", where),
    oneWay = fields.oneWay(source, where),
    entries = {},
    tiles = {},
  }
  set.marksCollidable = set.collidable
  for _, entry in ipairs(fields.list(source, "tiles", where)) do
    local id = fields.whole(entry, "id", where, 0)
    set.entries[id] = entry
    set.marksCollidable = collidableOf(entry, nameTile(set, id)) or set.marksCollidable
  end
  return set
end

---@param map table
---@return table[] sets
---@return boolean marksCollidable whether any tile has `collidable = true`
function tilesets.read(map)
  local sets, marksCollidable = {}, false
  for i, source in ipairs(fields.list(map, "tilesets", map.where)) do
    sets[i] = readSet(source)
    marksCollidable = sets[i].marksCollidable or marksCollidable
  end
  return sets, marksCollidable
end

local function readTile(set, id)
  local entry, where = set.entries[id] or {}, nameTile(set, id)
  local drawings = drawnObjects(entry, where)
  local tile = {
    set = set,
    drawings = drawings,
    where = where,
    width = fields.number(entry, "width", where, set.width),
    height = fields.number(entry, "height", where, set.height),
    collidable = collidableOf(entry, where, set.collidable),
    oneWay = fields.oneWay(entry, where, set.oneWay),
    public = {
      gid = set.firstGid + id,
      class = fields.class(entry, where),
      properties = fields.properties(entry, where),
      drawn = #drawings > 0,
    },
  }
  if tile.width <= 0 or tile.height <= 0 then
    fields.fail(where, "it has no size; in Tiled, find its image and export again")
  end
  return tile
end

---The same table for every flip of a tile.
---@param sets table[]
---@param gid integer
---@param where string what uses the tile
---@return table
function tilesets.find(sets, gid, where)
  gid = math.floor(gid % FIRST_FLAG)
  local set
  for _, other in ipairs(sets) do
    if other.firstGid <= gid and (not set or other.firstGid > set.firstGid) then set = other end
  end
  local id = set and gid - set.firstGid
  if not set or not (set.entries[id] or id < set.sheetCount) then
    fields.fail(where, "no tileset has its tile %d; in Tiled, erase it or restore its image", gid)
  end
  set.tiles[id] = set.tiles[id] or readTile(set, id)
  return set.tiles[id]
end

local function drawnShape(tile)
  if #tile.drawings == 0 then return sc.rect(0, 0, tile.width, tile.height) end
  local where, shapes = tile.where, {}
  for _, drawing in ipairs(tile.drawings) do
    local shape = figures.ofObject(drawing, where)
    if shape ~= figures.EMPTY and fields.flag(drawing, "collidable", where, true) then
      local x, y = fields.number(drawing, "x", where, 0), fields.number(drawing, "y", where, 0)
      shapes[#shapes + 1] = figures.shifted(shape, x, y, where)
    end
  end
  return figures.union(shapes, where)
end

local function has(gid, flag)
  return gid % (2 * flag) >= flag
end

-- The tile's shape when its image is drawn in a box whose bottom-left corner is (x, y).
-- A diagonal flip swaps the box's sides and keeps that corner. The tileset's offset is scaled with
-- the image, but not flipped.
local function shapeInBox(tile, gid, x, y, width, height, where)
  local set, sx, sy = tile.set, width / tile.width, height / tile.height
  if set.keepsAspect then
    sx = math.min(sx, sy)
    sy = sx
  end
  tile.shape = tile.shape or drawnShape(tile)
  local flipX, flipY = has(gid, HORIZONTAL) and -1 or 1, has(gid, VERTICAL) and -1 or 1
  local angle = 0
  if has(gid, DIAGONAL) then
    angle, flipX, flipY, width, height = math.pi / 2, flipY, -flipX, height, width
  end
  local centred = figures.transformed(tile.shape, where, angle, sx * flipX, sy * flipY,
    tile.width / 2, tile.height / 2)
  return figures.shifted(centred, x + width / 2 + set.offsetX * sx,
    y - height / 2 + set.offsetY * sy, where)
end

---A tile's shape on a tile layer, from the top-left corner of its cell.
---@param tile table
---@param gid integer with its flips
---@param cellWidth number
---@param cellHeight number
function tilesets.shapeInCell(tile, gid, cellWidth, cellHeight)
  local width, height = tile.width, tile.height
  if tile.set.fillsCell then width, height = cellWidth, cellHeight end
  return shapeInBox(tile, gid, 0, cellHeight, width, height, tile.where)
end

---The shape of a tile object, turned, with the object's `x, y` as its origin.
---@param tile table
---@param object table
---@param where string
function tilesets.shapeOfObject(tile, object, where)
  local width = fields.number(object, "width", where, 0)
  local height = fields.number(object, "height", where, 0)
  if width == 0 then width = tile.width end
  if height == 0 then height = tile.height end
  local anchor = tile.set.anchor
  local shape =
    shapeInBox(tile, object.gid, -anchor[1] * width, -anchor[2] * height, width, height, where)
  return figures.turned(shape, object, where)
end

return tilesets
