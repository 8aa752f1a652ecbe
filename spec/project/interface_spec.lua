local sc = require("sdlcollide")
local debugDraw = require("sdlcollide.debug")
local tiled = require("sdlcollide.tiled")
local windows = require("sdlcollide.window")
local check = require("spec.support.check")
local files = require("spec.support.files")
local interface = require("spec.support.interface")
local read = require("spec.support.examples").read

local function methodsOf(object) return getmetatable(object).__index end

local function setOf(text, pattern)
  local set = {}
  for word in text:gmatch(pattern) do set[word] = true end
  return set
end

-- The C functions list their options when they refuse one.
local function optionsListedBy(fn)
  local message = check.raises(function() fn({ ["?"] = true }) end, "the options are")
  return setOf(message:match("the options are(.*)"), "%w+")
end

-- The Lua ones don't, so each word of their source is tried as an option.
local function optionsTakenBy(fn, path)
  local options = setOf(read(path), "[%a_][%w_]*")
  for word in pairs(options) do
    local ok, problem = pcall(fn, { [word] = true })
    if not ok and problem:find("unknown option", 1, true) then options[word] = nil end
  end
  return options
end

local function spyOn(names, method)
  return setmetatable({}, { __index = function(_, name)
    names[name] = true
    return method
  end })
end

local function hooksAskedFor()
  local names, world, box = {}, sc.newWorld(), sc.rect(0, 0, 1, 1)
  world:add(spyOn(names), box)
  local other = world:add({}, box)
  world:testCollisions()
  other:remove()
  world:testCollisions()
  return names
end

local function painterMethodsCalled()
  local called = {}
  local painter = setmetatable({ getCanvas = false }, { __index = function(_, name)
    return function()
      called[name] = true
      return 10, 10
    end
  end })
  debugDraw.drawShape(sc.rect(1, 1, 5, 5), 0, 0, painter)
  return called
end

local MAP = {
  orientation = "orthogonal", tilewidth = 8, tileheight = 8,
  tilesets = { { name = "set", firstgid = 1, image = "set.png", tilewidth = 8, tileheight = 8 } },
  layers = {
    { type = "tilelayer", name = "tiles", width = 1, height = 1, data = { 1 } },
    { type = "objectgroup", name = "objects",
      objects = { { id = 1, gid = 1, shape = "rectangle", x = 0, y = 8, width = 8, height = 8 } } },
  },
}

-- "Class.name" for all that the running modules have, take or ask for.
local function exports()
  local world, box, map = sc.newWorld(), sc.rect(0, 0, 1, 1), sc.tileMap({ { 1 } }, 8, 8)
  local window = assert(windows.open(1, 1, { offscreen = true }))
  window:close()
  local layer, object = (table.unpack or unpack)(tiled.load(sc.newWorld(), MAP))
  local entityFields = {}
  for _, body in ipairs({ layer, object }) do
    for name in pairs(body:getEntity()) do entityFields[name] = true end
  end
  local classes = {
    Module = sc, Limits = sc.limits, WindowModule = windows, TiledModule = tiled,
    DebugModule = debugDraw,
    Surface = methodsOf(sc.newSurface(1, 1)), Window = methodsOf(window),
    Shape = methodsOf(box), Mask = methodsOf(sc.mask(1, 1)), TileMap = methodsOf(map),
    World = methodsOf(world), Body = methodsOf(world:add({}, map)),
    RayHit = world:raycastAll(-1, 4, 4, 4)[1],
    Entity = hooksAskedFor(), Painter = painterMethodsCalled(),
    TiledEntity = entityFields, TiledTile = layer:getEntity().tiles[1],
    SurfaceOptions = optionsListedBy(function(options) sc.decodeSurface("", options) end),
    TileOptions = optionsListedBy(function(options) map:define(1, box, options) end),
    BodyOptions = optionsListedBy(function(options) world:add({}, box, options) end),
    WindowOptions = optionsListedBy(function(options) windows.open(1, 1, options) end),
    TiledOptions = optionsTakenBy(function(options) tiled.load(sc.newWorld(), MAP, options) end,
      "lua/sdlcollide/tiled.lua"),
    DebugOptions = optionsTakenBy(function(options)
      debugDraw.draw(world, sc.newSurface(1, 1), options)
    end, "lua/sdlcollide/debug.lua"),
  }
  local entries = {}
  for class, members in pairs(classes) do
    for name in pairs(members) do entries[class .. "." .. name] = true end
  end
  return entries
end

-- Without arguments, and with what masks and tile maps inherit.
local function namesOf(entries)
  local names = {}
  for entry in pairs(entries) do
    local class, name = entry:match("^(%w+)[.:]([%w_]+)")
    names[class .. "." .. name] = true
    if class == "Shape" then names["Mask." .. name], names["TileMap." .. name] = true, true end
  end
  return names
end

local function assertSame(a, aName, b, bName)
  local lines = {}
  for entry in pairs(a) do
    if not b[entry] then lines[#lines + 1] = entry .. " is only in " .. aName end
  end
  for entry in pairs(b) do
    if not a[entry] then lines[#lines + 1] = entry .. " is only in " .. bName end
  end
  table.sort(lines)
  assert(#lines == 0, table.concat(lines, "\n"))
end

describe("the interface", function()
  local page = read("docs/reference.md")
  local sources = { read("lua/sdlcollide/debug.lua"), read("lua/sdlcollide/tiled.lua") }
  for _, path in ipairs(files.find("lua/sdlcollide/types", "%.lua$")) do
    sources[#sources + 1] = read(path)
  end
  local reference = interface.ofReference(page)
  local definitions = interface.ofDefinitions(table.concat(sources, "\n"))

  it("has the same calls, arguments and fields in the reference and the definitions", function()
    assertSame(reference, "the reference", definitions, "the definitions")
  end)

  it("has the same names in the reference and the running modules", function()
    assertSame(namesOf(reference), "the reference", exports(), "the modules")
  end)

  it("has the limits that the reference states", function()
    local stated = {}
    for name, value in page:match("| Limit |.-\n\n"):gmatch("| `(%w+)` | (.-) |") do
      stated[name] = tonumber((value:gsub(",", ""))) or 2 ^ tonumber(value:match("^2^(%d+)$"))
    end
    assert.same(sc.limits, stated)
  end)
end)
