-- How the loader reads a map: its encodings, and what it refuses.
local sc = require("sdlcollide")
local tiled = require("sdlcollide.tiled")
local check = require("spec.support.check")
local parts = require("spec.support.tiled_maps")

local with, tileset, mapOf, row = parts.with, parts.tileset, parts.mapOf, parts.row
local objects, box, outline, drawn = parts.objects, parts.box, parts.outline, parts.drawn
local marked, load = parts.marked, parts.load

local H, V, D = 0x80000000, 0x40000000, 0x20000000

-- Calls fn with what `require` and the global `love` give replaced.
local function withLibraries(zlib, love, fn)
  local loaded, preload = package.loaded.zlib, package.preload.zlib
  package.loaded.zlib, package.preload.zlib = nil, zlib
  rawset(_G, "love", love)
  local ok, problem = pcall(fn)
  rawset(_G, "love", nil)
  package.loaded.zlib, package.preload.zlib = loaded, preload
  assert(ok, problem)
end

describe("Tiled's base64 data", function()
  local PACKED = {
    zlib = "eJxjZIAAJgaGBwABAADk",
    gzip = "H4sIAAAAAAACA2NkgAAmBoYHAPOgc+oMAAAA",
  }

  local function packedMap(data, compression, width)
    return mapOf({ row(data, { encoding = "base64", compression = compression, width = width }) })
  end

  local function holdsTheGids(map)
    local cells = select(2, load(map))[1]:getShape()
    assert.same({ 1, 0, 2 + H + V + D }, { cells:get(1, 1), cells:get(2, 1), cells:get(3, 1) })
  end

  it("is read with any padding, also in chunks", function()
    holdsTheGids(packedMap("\n AQAAAAAAAAACAADg\n", nil, 3))
    holdsTheGids(packedMap("AQAAAAAAAAACAADgAAAAAA==", "", 4))
    local chunk = { x = 0, y = 0, width = 5, height = 1, data = "AQAAAAAAAAACAADgAAAAAAAAAAA=" }
    holdsTheGids(mapOf({ row({}, { encoding = "base64", chunks = { chunk } }) }))
  end)

  for format, data in pairs(PACKED) do
    local itWithZlib = pcall(require, "zlib") and it or pending
    itWithZlib("is unpacked from " .. format .. " by lua-zlib", function()
      holdsTheGids(packedMap(data, format, 3))
      check.raises(function() load(packedMap(data, format, 2)) end, "does not hold 2 tiles")
      for _, broken in ipairs({ data:sub(1, 16), data:sub(5), "" }) do
        check.raises(function() load(packedMap(broken, format, 3)) end, "cannot be unpacked")
      end
    end)

    it("is handed to LÖVE as " .. format .. ", and says what it needs without", function()
      local function missing() error("not installed") end
      local function decompress(container, asked, bytes)
        assert.same({ "string", format }, { container, asked })
        assert.equal(format == "zlib" and 0x78 or 0x1f, bytes:byte())
        return "\1\0\0\0\0\0\0\0\2\0\0\224"
      end
      local map = packedMap(data, format, 3)
      withLibraries(missing, { data = { decompress = decompress } }, function()
        holdsTheGids(map)
      end)
      withLibraries(missing, nil, function()
        check.raises(function() load(map) end, "layer 'ground'", "lua-zlib", "Format to CSV")
      end)
    end)
  end
end)

describe("a Tiled map that cannot be loaded", function()
  local function manyLayers(prefix, count)
    local layers = {}
    for i = 1, count do layers[i] = row({ 1 }, { name = prefix .. i }) end
    return mapOf(layers)
  end

  local function roomForLayers(world)
    local count, shape = 0, sc.rect(0, 0, 1, 1)
    while pcall(world.add, world, {}, shape, { layer = "spare" .. count }) do count = count + 1 end
    return count
  end

  local function refuses(map, options, ...)
    local world = sc.newWorld()
    check.raises(function() tiled.load(world, map, options) end, ...)
    assert.equal(0, world:count())
    assert.equal(roomForLayers(sc.newWorld()), roomForLayers(world))
  end

  local function refusesLayer(layer, ...)
    refuses(mapOf({ row({ 1 }, { name = "sound" }), layer }), nil, ...)
  end

  it("says what to change in Tiled, and leaves no body or layer name", function()
    for _, orientation in ipairs({ "isometric", "staggered", "hexagonal" }) do
      refuses(with(mapOf({}), { orientation = orientation }), nil, orientation, "to Orthogonal")
    end
    refuses(mapOf({ row({ 1 }) }, { name = "land", firstgid = 1, filename = "land.tsx" }), nil,
      "tileset 'land'", "Embed tilesets")
    refusesLayer(row("AAAA", { encoding = "base64", compression = "zstd" }), "zstd", "to CSV")
    refusesLayer(row({ 1 }, { encoding = "xml" }), "'xml'", "to CSV")
    refusesLayer(row({ 9 }), "layer 'ground'", "tile 9", "erase it")
    refusesLayer(row({ 1 }, marked(1)), "'collidable'", "make it a bool")
    refusesLayer(row({}, { width = 10000, height = 10000 }), "smaller or infinite")
    refusesLayer(objects({ box(0, 0, 1, 1, { shape = "star" }) }), "'star'", "as a polygon")
    refusesLayer(objects({ box(9e7, 0, 9e7, 1, { id = 4, name = "wall" }) }),
      "object 4 ('wall') of layer 'things'", "nearer the origin")
    refuses(manyLayers("layer", 65), nil, "65 layer names", "the same name")
    refuses(mapOf({ row({ 1 }) }), { layers = { "ground", "grund" } }, "'grund'", "none of that")
  end)

  it("counts the layer names that the world already has", function()
    local world = load(manyLayers("old", 40))
    check.raises(function() tiled.load(world, manyLayers("new", 30)) end, "limit of 64")
    assert.equal(40, world:count())
    assert.equal(60, #tiled.load(world, manyLayers("old", 60)))
  end)

  it("passes on an error of the option solid", function()
    local function solid(thing) return thing.gid == 1 or error("undecided") end
    refuses(mapOf({ row({ 1 }), row({ 2 }) }), { solid = solid }, "undecided")
  end)

  it("names what is damaged", function()
    refuses({}, nil, "'orientation' must be a string", "export the map")
    refusesLayer(row({ 1, 1 }, { width = 3 }), "does not hold 3 tiles")
    refusesLayer(row({ 1, 1.5 }), "data[2]")
    refusesLayer(row("A!==", { encoding = "base64" }), "not base64")
    refusesLayer(objects({ box(0 / 0, 0, 1, 1) }), "'x' is not a number")
    local loop = { type = "group", name = "loop" }
    refusesLayer(with(loop, { layers = { loop } }), "listed twice")
  end)

  it("gets an error of its own, whichever field is wrong", function()
    local map = mapOf({
      row({ 1, 2 }, { offsetx = 1, properties = {} }),
      row({}, { chunks = { { x = 0, y = 0, width = 1, height = 1, data = { 1 } } } }),
      objects({
        box(0, 0, 4, 4, { id = 1, name = "a", gid = 1, rotation = 5 }),
        outline("polygon", { 0, 0, 4, 4, 4, 0, 0, 4 }),
      }),
    }, tileset({ tileoffset = { x = 1, y = 1 }, tiles = { drawn(0, box(0, 0, 4, 4)) } }))
    local refused = 0
    local function spoil(owner)
      for key, value in pairs(with({}, owner)) do
        for _, wrong in ipairs({ "x", true, false, {}, -1, 0, 0.5, 1e8, 1e300, 0 / 0 }) do
          owner[key] = wrong
          local ok, problem = pcall(load, map)
          assert(ok or problem:find("^cannot load .*Tiled"), key .. ": " .. tostring(problem))
          if not ok then refused = refused + 1 end
        end
        owner[key] = value
        if type(value) == "table" then spoil(value) end
      end
    end
    spoil(map)
    assert.is_true(refused > 400)
  end)

  it("checks its arguments", function()
    check.raises(function() tiled.load({}, mapOf({})) end, "#1 to 'load'", "must be a world")
    refuses(7, nil, "#2 to 'load'", "got number")
    refuses(mapOf({}), "ground", "#3 to 'load'", "must be a table")
    refuses(mapOf({}), { layer = "a" }, "unknown option 'layer'")
    refuses(mapOf({}), { layers = { ground = true } }, "a list of names")
    refuses(mapOf({}), { solid = { 1 } }, "solid must be a function")
    refuses(mapOf({}), { read = "maps" }, "read must be a function")
  end)
end)
