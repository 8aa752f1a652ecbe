-- Parts of maps as Tiled exports them, with 16-pixel tiles, and ways to look at a loaded one.
-- `changes` replace the usual fields.
local sc = require("sdlcollide")
local tiled = require("sdlcollide.tiled")

local function with(base, changes)
  for key, value in pairs(changes or {}) do base[key] = value end
  return base
end

local function tileset(changes)
  return with({
    name = "land", firstgid = 1, image = "land.png", tilewidth = 16, tileheight = 16, tilecount = 8,
  }, changes)
end

local function mapOf(layers, ...)
  local sets = ... and { ... } or { tileset() }
  return {
    orientation = "orthogonal", tilewidth = 16, tileheight = 16, tilesets = sets, layers = layers,
  }
end

local function row(gids, changes)
  return with({
    type = "tilelayer", name = "ground", width = #gids, height = 1, encoding = "lua", data = gids,
  }, changes)
end

local function objects(list, changes)
  return with({ type = "objectgroup", name = "things", objects = list }, changes)
end

local function box(x, y, width, height, changes)
  return with({ shape = "rectangle", x = x, y = y, width = width, height = height }, changes)
end

local function outline(kind, numbers, changes)
  local points = {}
  for i = 1, #numbers, 2 do points[#points + 1] = { x = numbers[i], y = numbers[i + 1] } end
  return with({ shape = kind, x = 0, y = 0, [kind] = points }, changes)
end

local function drawn(id, ...)
  return { id = id, objectGroup = { objects = { ... } } }
end

local function marked(value)
  return { properties = { collidable = value } }
end

local function load(map, options)
  local world = sc.newWorld()
  return world, tiled.load(world, map, options)
end

local function isSolid(world, x, y)
  return #world:queryPoint(x, y) > 0
end

-- The first cells of the top row, as "#" for solid and "." for open.
local function strip(world, count)
  local text = ""
  for col = 1, count do text = text .. (isSolid(world, col * 16 - 8, 8) and "#" or ".") end
  return text
end

return {
  with = with, tileset = tileset, mapOf = mapOf, row = row, objects = objects, box = box,
  outline = outline, drawn = drawn, marked = marked, load = load, isSolid = isSolid, strip = strip,
}
