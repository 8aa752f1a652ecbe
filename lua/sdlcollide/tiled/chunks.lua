-- Private. Unpacks a tile layer into chunks of gids, and gathers them into blocks for tile maps.
local ROOT = (...):match("^(.*)%.tiled%.chunks$")
local sc = require(ROOT) ---@module "sdlcollide"
local fields = require(ROOT .. ".tiled.fields") ---@module "sdlcollide.tiled.fields"

local floor, min, max = math.floor, math.min, math.max
local MOST_CELLS = sc.limits.tileMapCells

local USE_CSV = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV"

---A rectangle of cells, counted from 0.
---@class sdlcollide.TiledChunk
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field gids integer[] row by row

local chunks = {}

local DIGITS = {}
for value, digit in
  ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):gmatch("()(.)")
do
  DIGITS[digit:byte()] = value - 1
end

local function decodeQuartet(quartet)
  local a, b, c, d = quartet:byte(1, 4)
  local bits = ((DIGITS[a] * 64 + DIGITS[b]) * 64 + (DIGITS[c] or 0)) * 64 + (DIGITS[d] or 0)
  return string.char(floor(bits / 65536), floor(bits / 256) % 256, bits % 256):sub(1, #quartet - 1)
end

local function decodeBase64(text, where)
  text = text:gsub("%s", ""):gsub("==?$", "")
  if text:find("[^A-Za-z0-9+/]") or #text % 4 == 1 then
    fields.damaged(where, "its data is not base64")
  end
  return (text:gsub("...?.?", decodeQuartet))
end

-- Slice by slice, so that data which unpacks to far more than `size` is dropped early.
local function inflate(zlib, packed, size)
  local stream, parts, length = zlib.inflate(), {}, 0
  for from = 1, #packed, 4096 do
    local part, ended = stream(packed:sub(from, from + 4095))
    parts[#parts + 1], length = part, length + #part
    if ended or length > size then return table.concat(parts) end
  end
end

local function decompress(packed, format, size, where)
  if format ~= "zlib" and format ~= "gzip" then
    fields.fail(where, "%s compression is not supported; %s", format, USE_CSV)
  end
  local love = rawget(_G, "love")
  local ok, bytes
  if type(love) == "table" and love.data then
    ok, bytes = pcall(love.data.decompress, "string", format, packed)
  else
    local found, zlib = pcall(require, "zlib")
    if not found then
      fields.fail(where, "%s compression needs LÖVE or the lua-zlib rock; install that or, %s",
        format, USE_CSV)
    end
    ok, bytes = pcall(inflate, zlib, packed, size)
  end
  if not (ok and bytes) then fields.damaged(where, "its %s data cannot be unpacked", format) end
  return bytes
end

local function decodeGids(text, compression, count, where)
  local bytes = decodeBase64(text, where)
  if compression ~= "" then bytes = decompress(bytes, compression, 4 * count, where) end
  if #bytes ~= 4 * count then fields.damaged(where, "its data does not hold %d tiles", count) end
  local gids = {}
  for i = 1, count do
    local a, b, c, d = bytes:byte(4 * i - 3, 4 * i)
    gids[i] = ((d * 256 + c) * 256 + b) * 256 + a
  end
  return gids
end

local function readGids(layer, source, count, where)
  local encoding = fields.get(layer, "encoding", "string", where, "lua")
  if encoding == "base64" then
    return decodeGids(fields.get(source, "data", "string", where),
      fields.get(layer, "compression", "string", where, ""), count, where)
  elseif encoding ~= "lua" then
    fields.fail(where, "the encoding '%s' is not supported; %s", encoding, USE_CSV)
  end
  local gids = fields.get(source, "data", "table", where)
  if #gids ~= count then fields.damaged(where, "its data does not hold %d tiles", count) end
  for i = 1, count do
    local gid = gids[i]
    if type(gid) ~= "number" or gid % 1 ~= 0 or gid < 0 or gid >= 2 ^ 32 then
      fields.damaged(where, "data[%d] is not a tile, but %s", i, tostring(gid))
    end
  end
  return gids
end

local function isBlank(gids)
  for i = 1, #gids do
    if gids[i] ~= 0 then return false end
  end
  return true
end

---The chunks that hold a tile. A layer of a finite map is one chunk.
---@param layer table
---@param where string
---@return sdlcollide.TiledChunk[]
function chunks.read(layer, where)
  local list = {}
  for _, source in ipairs(layer.chunks and fields.list(layer, "chunks", where) or { layer }) do
    local width = fields.whole(source, "width", where, 0)
    local height = fields.whole(source, "height", where, 0)
    if (width + 0.0) * height > MOST_CELLS then
      fields.fail(where, "it has more than %d cells; in Tiled, make the map smaller or infinite",
        MOST_CELLS)
    end
    local gids = readGids(layer, source, width * height, where)
    if not isBlank(gids) then
      list[#list + 1] = {
        x = fields.whole(source, "x", where, -2 ^ 31, 0),
        y = fields.whole(source, "y", where, -2 ^ 31, 0),
        width = width, height = height, gids = gids,
      }
    end
  end
  return list
end

-- The first cell, the last chunk's first cell, and the length, along one axis.
local function extent(list, start, length)
  local first, last, beyond = math.huge, -math.huge, -math.huge
  for _, chunk in ipairs(list) do
    first, last = min(first, chunk[start]), max(last, chunk[start])
    beyond = max(beyond, chunk[start] + chunk[length])
  end
  return first, last, beyond - first
end

-- A tile map stores its empty cells too, so a block may be this large, or this many times its
-- chunks, before it is cut in two.
local SMALL_BLOCK, MOST_WASTE = 2 ^ 20, 8

local function gather(list, blocks)
  local x, lastX, width = extent(list, "x", "width")
  local y, lastY, height = extent(list, "y", "height")
  local used = 0
  for _, chunk in ipairs(list) do used = used + #chunk.gids end
  local room = min(max(SMALL_BLOCK, MOST_WASTE * used), MOST_CELLS)
  if (width + 0.0) * height <= room or (x == lastX and y == lastY) then
    blocks[#blocks + 1] = { x = x, y = y, width = width, height = height, chunks = list }
    return blocks
  end
  local axis, middle = "x", (x + lastX) / 2
  if lastY - y > lastX - x then axis, middle = "y", (y + lastY) / 2 end
  local before, after = {}, {}
  for _, chunk in ipairs(list) do table.insert(chunk[axis] < middle and before or after, chunk) end
  return gather(after, gather(before, blocks))
end

---Rectangles of cells that share out the chunks: one, unless they lie far apart.
---@param list sdlcollide.TiledChunk[]
---@return { x: integer, y: integer, width: integer, height: integer, chunks: table[] }[]
function chunks.gather(list)
  return #list > 0 and gather(list, {}) or {}
end

return chunks
