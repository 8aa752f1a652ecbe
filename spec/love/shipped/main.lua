-- A game as players get it. .ci/try-dist adds the module's folder, sprites and maps, and names
-- the folder in the environment.
local name = os.getenv("MODULE")
-- As on Windows, for a player whose name is not ASCII.
if os.getenv("NO_LOADLIB") then rawset(package, "loadlib", function() return nil, "refused" end) end
local tiled = require(name .. ".tiled")
local debugDraw = require(name .. ".debug")
local sc = require(name)

local function checkSprites()
  local world, calls = sc.newWorld(), {}
  local function add(path, x)
    local entity = { HandleCollision = function(_, other) calls[#calls + 1] = other.path end }
    entity.path = path
    return world:add(entity, assert(sc.loadSurface(path)):toMask(), { x = x })
  end
  add("art/ship.png", 0)
  local enemy = add("art/enemy.bmp", 500)
  assert(world:testCollisions() == 0)
  assert(debug.getinfo(enemy.setPosition).what == "Lua", "the calls are not direct")
  enemy:setPosition(30, 0)
  world:testCollisions()
  print("HandleCollision: " .. table.concat(calls, " "))

  local picture = sc.newSurface(100, 50)
  debugDraw.draw(world, picture)
  assert(picture:toMask():count() > 100, "no outline was drawn")
end

local function checkData()
  local pixels = sc.loadSurface("art/ship.png"):getPixels()
  assert(sc.decodeSurface((love.filesystem.read("art/ship.png"))):getPixels() == pixels)
  assert(sc.decodeSurface(love.filesystem.newFileData("art/ship.png")):getPixels() == pixels)
  assert(select(2, sc.loadSurface("art/none.png")):find("^art/none.png: No such file"))
end

local function checkMap()
  local world = sc.newWorld()
  tiled.load(world, {
    orientation = "orthogonal", tilewidth = 8, tileheight = 8,
    tilesets = { { name = "set", firstgid = 1, image = "set.png", tilewidth = 8, tileheight = 8 } },
    layers = { { type = "tilelayer", name = "ground", width = 2, height = 1, data = { 0, 1 } } },
  })
  assert(#world:queryPoint(12, 4) == 1 and #world:queryPoint(4, 4) == 0)
end

-- Compressed, and with its tileset and a template in other folders.
local function checkMapFile()
  local fromJson = tiled.load(sc.newWorld(), "maps/cave-zlib.tmj")
  local fromLua = tiled.load(sc.newWorld(), "maps/cave.lua")
  assert(#fromJson > 0 and #fromJson == #fromLua)
  for i, body in ipairs(fromJson) do
    assert(table.concat({ body:getBounds() }, " ") == table.concat({ fromLua[i]:getBounds() }, " "))
  end
end

local function checkThread()
  local thread = love.thread.newThread([[
    assert(require(...).loadSurface("art/ship.png"))
  ]])
  thread:start(name)
  thread:wait()
  assert(not thread:getError(), thread:getError())
end

function love.run()
  checkSprites()
  checkData()
  checkMap()
  checkMapFile()
  checkThread()
  return function() return 0 end
end
