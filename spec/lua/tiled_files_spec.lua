-- Tiled's own files. Tiled saved those in spec/lua/tiled, and its Lua export, which embeds the
-- tilesets and fills in the templates, says what the other forms must give.
local sc = require("sdlcollide")
local tiled = require("sdlcollide.tiled")
local check = require("spec.support.check")
local files = require("spec.support.files")
local readFile = require("spec.support.examples").read
local load = require("spec.support.tiled_maps").load

local MAPS = "spec/lua/tiled/maps/"

local function itWith(...)
  for _, library in ipairs({ ... }) do
    if not pcall(require, library) then return pending end
  end
  return it
end
local itWithParsers, itWithJson = itWith("lxp", "dkjson"), itWith("dkjson")

-- All that a game can see of the bodies, with the outlines of their pixels.
local function bodiesOf(pathOrMap, options)
  local list = {}
  for i, body in ipairs((select(2, load(pathOrMap, options)))) do
    local shape = body:getShape()
    local left, top, w, h = shape:getBounds()
    local picture = sc.newSurface(math.ceil(w) + 1, math.ceil(h) + 1)
    picture:fill(shape, -left, -top, 255, 255, 255)
    list[i] = { body:getEntity(), body:getLayer(), body:getOneWay(), shape:getType(),
      { body:getPosition() }, { body:getBounds() }, picture:toMask():outlines() }
  end
  return list
end

-- The option `read`, for files that are given by path, and else for those on the disk.
local function serving(texts)
  return { read = function(path) return texts[path] or readFile(path) end }
end

local function refuses(path, options, ...)
  local world = sc.newWorld()
  check.raises(function() tiled.load(world, path, options) end, ...)
  assert.equal(0, world:count())
end

local function replaced(text, pattern, by)
  local result, count = text:gsub(pattern, by)
  assert(count > 0, pattern)
  return result
end

describe("the same Tiled map", function()
  local wanted = {}
  setup(function()
    for _, name in ipairs({ "level", "cave" }) do
      wanted[name] = bodiesOf(dofile(MAPS .. name .. ".lua"))
    end
    assert.same({ 14, 1 }, { #wanted.level, #wanted.cave })
  end)

  for _, path in ipairs(files.find(MAPS:sub(1, -2), ".")) do
    local test = path:find("zlib") or path:find("gzip")
    test = test and itWith("lxp", "dkjson", "zlib") or itWithParsers
    test("gives the same bodies from " .. path:sub(#MAPS + 1), function()
      assert.same(wanted[path:match("maps/(%a+)")], bodiesOf(path))
    end)
  end

  itWithParsers("gives them with a byte-order mark, CRLF and upper-case extensions", function()
    local function read(path)
      local text = readFile(path:lower()):gsub("\n", "\r\n")
      for _, extension in ipairs({ '.tsx"', '.tx"' }) do
        text = text:gsub("%" .. extension, extension:upper())
      end
      return "\239\187\191" .. text
    end
    for _, name in ipairs({ "level.TMX", "level.TMJ", "level.LUA", "level-embedded.Json" }) do
      assert.same(wanted.level, bodiesOf(MAPS .. name, { read = read }))
    end
  end)

  itWithParsers("gives them from decoded JSON, which it leaves as it was", function()
    local text, dkjson = readFile(MAPS .. "level.tmj"), require("dkjson")
    local map = dkjson.decode(text)
    local bodies = bodiesOf(map, { read = function(path) return readFile(MAPS .. path) end })
    -- A table has no folder, so this path cannot be shortened.
    local slope = bodies[1][1].tiles[2].properties
    assert.equal("../maps/step.wav", slope.sound)
    for _, body in ipairs(bodies) do
      if body[1].properties.sound then body[1].properties.sound = "step.wav" end
    end
    slope.sound = "step.wav"
    assert.same(wanted.level, bodies)
    assert.same(dkjson.decode(text), map)
  end)

  itWithParsers("gives them with a tileset and a template in JSON", function()
    local text = replaced(readFile(MAPS .. "level.tmj"), "land%.tsx", "land.tsj")
    assert.same(wanted.level, bodiesOf(MAPS .. "a.tmj", serving({
      [MAPS .. "a.tmj"] = replaced(text, "oak%.tx", "oak.tj"),
      ["spec/lua/tiled/templates/oak.tj"] = [[{ "type": "template",
        "tileset": { "firstgid": 1, "source": "../sets/props.tsx" }, "object":
        { "name": "oak", "gid": 2147483652, "width": 48, "height": 80, "rotation": 10 } }]],
    })))
  end)

  itWithParsers("gives them from a copy of the module under any name", function()
    local function find(name)
      local inner = name:match("^libs[./]collide(.*)")
      if inner == "" then return function() return sc end end
      return inner and assert(loadfile("lua/sdlcollide" .. inner:gsub("%.", "/") .. ".lua"))
    end
    local searchers = rawget(package, "searchers") or rawget(package, "loaders")
    local asked, realRequire = {}, require
    table.insert(searchers, 1, find)
    rawset(_G, "require", function(name)
      asked[#asked + 1] = name
      return realRequire(name)
    end)
    local ok, dotted, slashed = pcall(function()
      return realRequire("libs.collide.tiled"), realRequire("libs/collide/tiled")
    end)
    rawset(_G, "require", realRequire)
    table.remove(searchers, 1)
    assert(ok, dotted)
    assert.is_true(#asked > 10)
    for _, name in ipairs(asked) do assert.matches("^libs[./]collide", name) end
    for _, copy in ipairs({ dotted, slashed }) do
      assert.equal(#wanted.level, #copy.load(sc.newWorld(), MAPS .. "level.tmx"))
    end
  end)
end)

local function tmx(inside)
  return '<map orientation="orthogonal" tilewidth="16" tileheight="16">' .. inside .. "</map>"
end

local function tmj(objects)
  return [[{ "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16,
    "layers": [{ "type": "objectgroup", "name": "", "objects": []] .. objects .. "] }] }"
end

describe("a Tiled map's files", function()
  itWithJson("are asked of the option read, and tell which tiles are drawn", function()
    local texts, asked = {
      ["maps/a.tmj"] = [[{ "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16,
        "tilesets": [{ "firstgid": 1, "source": "../sets/t.tsj" }], "layers":
        [{ "type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [1, 2] }] }]],
      ["sets/t.tsj"] = [[{ "name": "t", "image": "t.png", "tilewidth": 16, "tileheight": 16,
        "tiles": [{ "id": 1, "objectgroup":
        { "objects": [{ "x": 0, "y": 8, "width": 16, "height": 8 }] } }] }]],
    }, {}
    local function read(path)
      asked[#asked + 1] = path
      return texts[path]
    end
    local world, bodies =
      load("maps/a.tmj", { read = read, solid = function(tile) return tile.drawn end })
    local tiles = bodies[1]:getEntity().tiles
    assert.same({ "maps/a.tmj", "sets/t.tsj" }, asked)
    assert.same({ 1, false, true }, { #bodies, tiles[1].drawn, tiles[2].drawn })
    assert.is_nil(world:raycast(8, -8, 8, 24))
    assert.same({ bodies[1], 0.5, 0, -1, 24, 8, 2, 1 }, { world:raycast(24, -8, 24, 24) })
  end)

  itWithParsers("are found from the file that names them, and a template is read once", function()
    for _, case in ipairs({
      { "a.tmx", "t.tx", "t.tx" },
      { "./x/y/a.tmx", "../.././z/../t.tx", "t.tx" },
      { "../a.tmx", "../t.tx", "../../t.tx" },
      { "/x/a.tmx", "../t.tx", "/t.tx" },
      { "x/a.tmx", "/y/t.tx", "/y/t.tx" },
      { "C:\\x\\y\\a.tmx", "../t.tx", "C:/x/t.tx" },
      { "x/a.tmx", "D:/t.tx", "D:/t.tx" },
    }) do
      local asked = {}
      load(case[1], { read = function(path)
        asked[#asked + 1] = path
        if #asked > 1 then return "<template><object/></template>" end
        return tmx("<objectgroup>" .. ('<object template="' .. case[2] .. '"/>'):rep(2)
          .. "</objectgroup>")
      end })
      assert.same({ 2, case[3] }, { #asked, asked[2] })
    end
  end)

  itWithJson("are read by love.filesystem in LÖVE", function()
    rawset(_G, "love", { filesystem = { read = function(path)
      if path == "a.tmj" then return tmj('{ "x": 0, "y": 0 }'), 99 end
      return nil, "Does not exist."
    end } })
    finally(function() rawset(_G, "love", nil) end)
    assert.equal(1, load("a.tmj"):count())
    refuses("b.tmj", nil, "'b.tmj'", "Does not exist.")
  end)

  itWithParsers("may have a template whose tileset the map lacks", function()
    local text = tmx([[<tileset firstgid="1" source="../sets/land.tsx"/>
      <objectgroup><object template="../templates/oak.tx"/></objectgroup>]])
    local oak = bodiesOf(MAPS .. "a.tmx", serving({ [MAPS .. "a.tmx"] = text }))[1][1]
    assert.same({ 12, "tree" }, { oak.gid, oak.class })
  end)

  itWithParsers("may be too old to number their objects", function()
    local text = tmx(("<objectgroup><object/></objectgroup>"):rep(2))
    local bodies = bodiesOf("a.tmx", serving({ ["a.tmx"] = text }))
    assert.same({ 1, 2 }, { bodies[1][1].id, bodies[2][1].id })
  end)

  itWithParsers("may have classes and capsules, as newer versions write them", function()
    local options = serving({
      ["t.tx"] = [[<template><object class="bat" width="4" height="9"><capsule/><properties>
        <property name="stats" type="class" propertytype="Stats"><properties>
          <property name="hp" type="int" value="4"/>
          <property name="bite" type="class"><properties>
            <property name="hard" type="bool" value="true"/></properties></property>
        </properties></property></properties></object></template>]],
      ["t.tj"] = [[{ "object": { "class": "bat", "width": 4, "height": 9, "capsule": true,
        "properties": [{ "name": "stats", "type": "class",
          "value": { "hp": 4, "bite": { "hard": true } } }] } }]],
      ["a.tmj"] = tmj([[{ "template": "t.tx", "x": 0, "y": 0 },
        { "template": "t.tj", "x": 0, "y": 0 }, { "template": "t.tj", "x": 0, "y": 0 }]]),
    })
    for _, body in ipairs(bodiesOf("a.tmj", options)) do
      assert.same({ "capsule", "bat" }, { body[4], body[1].class })
      assert.same({ hp = 4, bite = { hard = true } }, body[1].properties.stats)
      body[1].properties.stats.bite.hard = false -- each has its own
    end
  end)
end)

describe("a Tiled file that cannot be loaded", function()
  itWithParsers("is named when it is missing", function()
    refuses("no/such.tmx", nil, "map 'no/such.tmx'", "cannot be read")
    refuses(MAPS .. "a.png", nil, "a.png", ".tmx, .tmj or .lua")
    refuses("spec/lua/tiled/sets/land.tsx", nil, "land.tsx", "a tileset, not a map")
    for _, name in ipairs({ "sets/props.tsx", "templates/spike.tx", "templates/oak.tx" }) do
      for _, fail in ipairs({ function() end, error, function() return {} end }) do
        refuses(MAPS .. "level.tmx", { read = function(path)
          return (path:find(name, 1, true) and fail or readFile)(path)
        end }, "spec/lua/tiled/" .. name, "level.tmx", "cannot be read")
      end
    end
  end)

  itWithParsers("is named when it is cut off anywhere", function()
    for name, map in pairs({
      ["maps/level.tmx"] = "level.tmx", ["maps/level.tmj"] = "level.tmj",
      ["maps/level.lua"] = "level.lua", ["sets/land.tsx"] = "level-external.lua",
      ["templates/oak.tx"] = "level.tmj",
    }) do
      local path = "spec/lua/tiled/" .. name
      local text = readFile(path):gsub("%s+$", "")
      for part = 0, 16 do
        local cut = text:sub(1, math.floor((#text - 1) * part / 16))
        refuses(MAPS .. map, serving({ [path] = cut }), path, "cut off")
      end
    end
  end)

  itWithParsers("is named when it names itself", function()
    local options = serving({
      ["a.tmj"] = tmj('{ "template": "t.tx", "x": 0, "y": 0 }'),
      ["t.tx"] = '<template><object template="t.tx"/></template>',
      ["b.tmx"] = tmx('<tileset firstgid="1" source="s.tsx"/>'),
      ["s.tsx"] = '<tileset source="s.tsx"/>',
      ["c.tmx"] = tmx('<tileset firstgid="1" source="c.tmx"/>'),
    })
    refuses("a.tmj", options, "template 't.tx' of map 'a.tmj'", "cannot name a template")
    refuses("b.tmx", options, "tileset 's.tsx' of map 'b.tmx'", "tilewidth")
    refuses("c.tmx", options, "tileset 'c.tmx'", "a map, not a tileset")
  end)

  itWithParsers("is named when it is past a limit, or damaged", function()
    for inside, cause in pairs({
      ['<layer width="99999" height="99999"><data encoding="csv">1</data></layer>'] = "more than",
      ['<layer width="2" height="1"><data encoding="csv">0,x</data></layer>'] = "data[2]",
      ['<layer width="2" height="1"><data><tile/></data></layer>'] = "does not hold 2 tiles",
      ['<objectgroup><object x="1e9"/></objectgroup>'] = "nearer the origin",
      ['<objectgroup><object x="1,5"/></objectgroup>'] = "'x' must be a number",
      ['<objectgroup><object><polygon points="0,0 5"/></object></objectgroup>'] = "'x' must be",
      [("<group>"):rep(1001) .. ("</group>"):rep(1001)] = "nested past the limit",
    }) do
      refuses("a.tmx", serving({ ["a.tmx"] = tmx(inside) }), "map 'a.tmx'", cause)
    end
    refuses("a.json", serving({ ["a.json"] = tmj("") .. "}" }), "map 'a.json'", "after its end")
    refuses("a.json", serving({ ["a.json"] = [[{ "tilesets":
      [{ "tilewidth": 8, "tiles": { "0": {} } }] }]] }), "map 'a.json'", "before Tiled 1.2")
  end)

  it("is Lua that needs globals, or is compiled", function()
    local compiled = string.dump(function() return {} end)
    refuses("a.lua", serving({ ["a.lua"] = "return { os.time() }" }), "map 'a.lua'", "'os'")
    refuses("a.lua", serving({ ["a.lua"] = compiled }), "map 'a.lua'", "compiled")
    refuses("a.lua", serving({ ["a.lua"] = "\239\187\191" .. compiled }), "compiled")
  end)

  it("is Lua that could run for ever", function()
    local map = [[return { orientation = "orthogonal", tilewidth = 8, tileheight = 8, layers = {
      { type = "objectgroup", name = "while do \function goto", todo = 1, objects = { -- until
        { shape = "point", x = 0, y = 0 } } } } }]]
    assert.equal("while do \function goto", bodiesOf("a.lua", serving({ ["a.lua"] = map }))[1][2])
    for _, code in ipairs({ "while(1)do end", "for _ = 1, 1e99 do end", "repeat until(nil)",
      "local function f() return f() end f()", "f = function(g) return g(g) end f(f)" }) do
      refuses("a.lua", serving({ ["a.lua"] = code .. " " .. map }), "map 'a.lua'", "has a loop")
    end
    refuses("a.lua", serving({ ["a.lua"] = "::top:: goto top " .. map }), "map 'a.lua'")
  end)

  it("names the library that it needs, which Lua maps do without", function()
    local realRequire = require
    rawset(_G, "require", function(name)
      return (name == "dkjson" or name == "lxp") and error("not found") or realRequire(name)
    end)
    finally(function() rawset(_G, "require", realRequire) end)
    refuses(MAPS .. "level.tmx", nil, "level.tmx", "lua-expat")
    refuses(MAPS .. "level.tmj", nil, "level.tmj", "dkjson")
    assert.equal(14, load(MAPS .. "level.lua"):count())
  end)

  itWithJson("gets an error of its own, whichever field of its JSON is wrong", function()
    local map = require("dkjson").decode([[{ "orientation": "orthogonal", "tilewidth": 16,
      "tileheight": 16, "tilesets": [{ "firstgid": 1, "source": "s.lua" }], "layers": [
      { "type": "objectgroup", "name": "a", "objects": [{ "template": "t.lua", "x": 0, "y": 0,
        "name": "b", "properties": [{ "name": "c", "type": "file", "value": "d" }] }] }] }]])
    local options = serving({
      ["s.lua"] = "return { image = '', tilewidth = 8, tileheight = 8, tilecount = 1 }",
      ["t.lua"] = "return { tileset = { firstgid = 1, source = 's.lua' }, object = { gid = 1 } }",
    })
    local refused = 0
    local function spoil(owner)
      for key, value in pairs(owner) do
        for _, wrong in ipairs({ "x", true, false, {}, { 1 }, -1, 0.5, 1e300 }) do
          owner[key] = wrong
          local ok, problem = pcall(load, map, options)
          assert(ok or problem:find("^cannot load "), key .. ": " .. tostring(problem))
          if not ok then refused = refused + 1 end
        end
        owner[key] = value
        if type(value) == "table" then spoil(value) end
      end
    end
    assert.equal(1, load(map, options):count())
    spoil(map)
    assert.is_true(refused > 100)
  end)
end)
