local sc = require("sdlcollide")
local tiled = require("sdlcollide.tiled")
local check = require("spec.support.check")
local random = require("spec.support.random")

local H, V, D, HEX = 0x80000000, 0x40000000, 0x20000000, 0x10000000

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

local function only(object, ...)
  local _, bodies = load(mapOf({ objects({ object }) }, ...))
  assert.equal(1, #bodies)
  return bodies[1]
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

local function hasBounds(body, ...)
  check.near({ ... }, { body:getBounds() })
end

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

describe("a Tiled tile layer", function()
  it("becomes one static tile map that keeps Tiled's names, gids and properties", function()
    local set = tileset({ tiles = { { id = 4, type = "ice", properties = { grip = 0.1 } } } })
    local layer = row({ 1, 0, 0, 5 + H + HEX }, {
      width = 2, height = 2, class = "terrain", properties = { depth = 3 },
    })
    local world, bodies = load(mapOf({ layer, row({ 0, 0 }) }, set))
    assert.same(world:getBodies(), bodies)
    assert.equal(1, #bodies)
    assert.equal("ground", bodies[1]:getLayer())
    assert.is_true(bodies[1]:isStatic())
    assert.equal(5 + H + HEX, bodies[1]:getShape():get(2, 2))
    assert.same({
      name = "ground", class = "terrain", properties = { depth = 3 },
      tiles = {
        [1] = { gid = 1, class = "", properties = {} },
        [5 + H + HEX] = { gid = 5, class = "ice", properties = { grip = 0.1 } },
      },
    }, bodies[1]:getEntity())
    assert.equal("#.", strip(world, 2))
  end)

  it("finds the tileset by firstgid and the tile by id", function()
    local second = tileset({ firstgid = 9, tiles = { drawn(3, box(0, 0, 4, 4)) } })
    assert.equal("###.", strip(load(mapOf({ row({ 4, 8, 9, 12 }) }, second, tileset())), 4))
  end)

  it("joins a tile's shapes, and takes points and text for notes", function()
    local world = load(mapOf({ row({ 1, 2, 3 }) }, tileset({ tiles = {
      drawn(0, box(0, 0, 4, 4), box(8, 8, 8, 8, { shape = "ellipse" }), box(-50, 0, 0, 0)),
      drawn(1, box(1, 1, 0, 0, { shape = "point" }), box(0, 0, 2, 2, { shape = "text" })),
      drawn(2, box(3, 3, 0, 0)),
    } })))
    assert.equal(1, world:count())
    assert.equal(".#.", strip(world, 3))
    assert.is_true(isSolid(world, 1, 1) and isSolid(world, 12, 12))
  end)

  it("gives a tile that overhangs a body of its own, and keeps its cell", function()
    local tile = with(drawn(0, box(-4, 2, 30, 4)), { class = "beam" })
    local _, bodies = load(mapOf({ row({ 0, 1 }) }, tileset({ tiles = { tile } })))
    assert.equal(2, #bodies)
    assert.equal(1, bodies[1]:getShape():get(2, 1))
    assert.is_false(bodies[1]:getShape():containsPoint(20, 4))
    hasBounds(bodies[2], 12, 2, 30, 4)
    assert.same({ name = "ground", gid = 1, class = "beam", properties = {} },
      bodies[2]:getEntity())
  end)

  it("stands tiles of other sizes on the cell's bottom-left corner", function()
    local large = tileset({ tilewidth = 32, tileheight = 48, tileoffset = { x = 3, y = -5 } })
    local images = { name = "props", firstgid = 9, tilewidth = 90, tileheight = 90, tiles = {
      { id = 0, image = "a.png", width = 4, height = 6 },
      { id = 7, image = "b.png", width = 90, height = 20 },
    } }
    local _, bodies = load(mapOf({ row({ 1, 1 + D, 9, 16 }) }, large, images))
    hasBounds(bodies[2], 3, -37, 32, 48)
    hasBounds(bodies[3], 19, -21, 48, 32)
    hasBounds(bodies[4], 48, -4, 90, 20)
    local mask = sc.mask(64, 16)
    mask:fill(bodies[1]:getShape())
    assert.same({ 32, 10, 4, 6 }, { mask:getSolidBounds() })
  end)

  it("scales tiles that are drawn at the grid's size", function()
    local set = tileset({ tilewidth = 64, tileheight = 32, tilerendersize = "grid" })
    local world = load(mapOf({ row({ 1 }) }, set))
    assert.equal(1, world:count())
    assert.equal(0, select(6, world:raycast(8, -16, 8, 16)))
    world = load(mapOf({ row({ 1 }) }, with(set, { fillmode = "preserve-aspect-fit" })))
    assert.equal(4, select(6, world:raycast(8, -16, 8, 16)))
  end)

  it("places an infinite map's chunks, negative ones too", function()
    local function chunk(x, y) return { x = x, y = y, width = 2, height = 1, data = { 0, 1 } } end
    local layer = { type = "tilelayer", name = "ground", chunks = { chunk(-2, -3), chunk(4, 1) } }
    local _, bodies = load(mapOf({ layer }))
    assert.equal(1, #bodies)
    hasBounds(bodies[1], -32, -48, 128, 80)

    layer.chunks[3], layer.chunks[4] = chunk(3000000, -2000000), chunk(-5000000, 4000000)
    local world, apart = load(mapOf({ layer }))
    assert.equal(3, #apart)
    assert.equal(apart[1]:getEntity(), apart[3]:getEntity())
    for _, at in ipairs(layer.chunks) do
      assert.is_false(isSolid(world, at.x * 16 + 8, at.y * 16 + 8))
      assert.is_true(isSolid(world, at.x * 16 + 24, at.y * 16 + 8))
    end
    assert.same({}, select(2, load(mapOf({ with(layer, { chunks = {} }) }))))
  end)
end)

describe("a flipped Tiled tile", function()
  local ELL = outline("polygon", { 0, 0, 8, 0, 8, 4, 4, 4, 4, 11, 0, 11 })
  local ALIGNMENTS = {
    "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright",
  }

  -- Undoes the flips for a point of the box in which a tile of w by h is drawn as width by height.
  local function isInEll(x, y, flips, w, h, width, height)
    local across, down = width, height
    if flips % 2 == 1 then across, down, y = height, width, y - height + width end
    if flips >= 4 then x = across - x end
    if flips % 4 >= 2 then y = down - y end
    if flips % 2 == 1 then x, y = y, x end
    x, y = x * w / width, y * h / height
    return x > 0 and y > 0 and (x < 8 and y < 4 or x < 4 and y < 11)
  end

  it("lies where its image does on a tile layer", function()
    for _, size in ipairs({ { 16, 16 }, { 12, 20 }, { 32, 24 } }) do
      local w, h = size[1], size[2]
      local set = tileset({ tilewidth = w, tileheight = h, tiles = { drawn(0, ELL) } })
      for flips = 0, 7 do
        local world = load(mapOf({ row({ 1 + flips * D }) }, set))
        for y = -17.5, 17 do
          for x = -1.5, 33 do
            assert(isInEll(x, y - 16 + h, flips, w, h, w, h) == isSolid(world, x, y), flips)
          end
        end
      end
    end
  end)

  it("lies where its image does as a scaled, turned and aligned object", function()
    local rng, hits = random.new(6), 0
    for case = 0, 143 do
      local flips, place = case % 8, case % 9
      local width, height, degrees = rng:real(5, 40), rng:real(5, 40), rng:real(-400, 400)
      local object = box(7, -3, width, height, { gid = 1 + flips * D, rotation = degrees })
      local world = load(mapOf({ objects({ object }) }, tileset({
        tilewidth = 12, tileheight = 20, tiles = { drawn(0, ELL) },
        objectalignment = ALIGNMENTS[place + 1], tileoffset = { x = 2, y = -1 },
      })))
      local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      for _ = 1, 200 do
        local x, y = rng:real(-5, 45), rng:real(-20, 45)
        local dx = x + width * (2 / 12 - place % 3 / 2)
        local dy = y + height * (-1 / 20 - math.floor(place / 3) / 2)
        local expected = isInEll(x, y, flips, 12, 20, width, height)
        assert(expected == isSolid(world, 7 + dx * cos - dy * sin, -3 + dx * sin + dy * cos), case)
        if expected then hits = hits + 1 end
      end
    end
    assert.is_true(hits > 500)
  end)
end)

describe("a Tiled object", function()
  it("has its id, name, class and a copy of its properties on the entity", function()
    local object = box(1, 2, 3, 4, { id = 7, name = "exit", type = "door", properties = { a = 1 } })
    local body = only(object)
    assert.same({ id = 7, name = "exit", class = "door", properties = { a = 1 } }, body:getEntity())
    assert.not_equal(object.properties, body:getEntity().properties)
    assert.same({ 1, 2 }, { body:getPosition() })
    assert.equal("things", body:getLayer())
    assert.equal("gate", only(box(0, 0, 1, 1, { class = "gate" })):getEntity().class)
  end)

  it("inherits from its tile, and stands on its bottom-left corner", function()
    local set = tileset({ tiles = { { id = 0, type = "crate", properties = { a = 1, b = 2 } } } })
    local body = only(box(10, 50, 32, 8, { gid = 1 + V, type = "", properties = { b = 3 } }), set)
    assert.same({ name = "", gid = 1, class = "crate", properties = { a = 1, b = 3 } },
      body:getEntity())
    hasBounds(body, 10, 42, 32, 8)
    hasBounds(only(box(10, 50, 0, 0, { gid = 1 })), 10, 34, 16, 16)
  end)

  it("has the shape that was drawn, turned about its x and y", function()
    for _, case in ipairs({
      { "rect", box(10, 20, 8, 4, { rotation = 90 }), 6, 20, 4, 8 },
      { "circle", box(10, 20, 8, 8, { shape = "ellipse" }), 10, 20, 8, 8 },
      { "ellipse", box(10, 20, 8, 4, { shape = "ellipse", rotation = -90 }), 10, 12, 4, 8 },
      { "capsule", box(10, 20, 4, 12, { shape = "capsule" }), 10, 20, 4, 12 },
      { "polygon", outline("polygon", { 0, 0, 8, 0, 2, 2, 0, 8 }, { x = 5 }), 5, 0, 8, 8 },
      { "polygon", outline("polyline", { 0, 0, 8, 0, 0, 8, 0, 0 }), 0, 0, 8, 8 },
      { "chain", outline("polyline", { 0, 0, 8, 0, 0, 8 }, { rotation = 180 }), -8, -8, 8, 8 },
      { "chain", outline("polyline", { 0, 0, 4, 4, 8, 8, 0, 0 }), 0, 0, 8, 8 },
      { "chain", outline("polygon", { 0, 0, 8, 0 }), 0, 0, 8, 0 },
    }) do
      local body = only(case[2])
      assert.equal(case[1], body:getShape():getType())
      hasBounds(body, case[3], case[4], case[5], case[6])
    end
  end)

  it("with no size marks a place and meets nothing", function()
    local world, bodies = load(mapOf({ objects({
      box(5, 6, 0, 0, { shape = "point" }), box(5, 6, 0, 0, { rotation = 30 }), box(5, 6, 0, 9),
      box(5, 6, 0, 0, { shape = "ellipse" }), outline("polygon", {}),
      outline("polyline", { 1, 1 }), outline("polygon", { 1, 1, 1, 1, 1, 1 }),
    }, { offsetx = 10 }) }))
    assert.equal(7, #bodies)
    assert.same({ 15, 6 }, { bodies[1]:getPosition() })
    assert.same({}, world:queryRect(-50, -50, 100, 100))
  end)

  it("of text is solid only when it says so itself", function()
    local text = box(0, 0, 9, 9, { shape = "text" })
    assert.equal(0, load(mapOf({ objects({ text }, marked(true)) })):count())
    hasBounds(only(with(text, marked(true))), 0, 0, 9, 9)
  end)

  it("that crosses itself is filled by the even-odd rule", function()
    local rng = random.new(7)
    for case = 1, 200 do
      local numbers, draw = {}, case % 2 == 0 and rng.int or rng.real
      for i = 1, 2 * rng:int(4, 12) do numbers[i] = draw(rng, 0, 6) end
      local object = outline("polygon", numbers)
      local shape, points = only(object):getShape(), object.polygon
      for _ = 1, 100 do
        local x, y, inside = rng:real(0, 6), rng:real(0, 6), false
        for i, a in ipairs(points) do
          local b = points[i % #points + 1]
          if (a.y > y) ~= (b.y > y) and x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) then
            inside = not inside
          end
        end
        assert(inside == shape:containsPoint(x, y), case)
      end
    end
  end)

  it("may have more points than a polygon or chain", function()
    local numbers, count = {}, sc.limits.points + 10
    for i = 1, count do numbers[2 * i - 1], numbers[2 * i] = 10 + i % 2, i end
    local line = only(outline("polyline", numbers)):getShape()
    for y = count - 20.5, count do assert.equal(0.5, (line:raycast(0, y, 21, y))) end
    numbers[1], numbers[2 * count - 1] = 0, 0
    local area = only(outline("polygon", numbers)):getShape()
    assert.is_true(area:containsPoint(10.5, 1001) and not area:containsPoint(10.5, 1002))
  end)
end)

describe("Tiled's layers", function()
  local function level()
    return mapOf({
      { type = "imagelayer", name = "sky" },
      { type = "group", name = "outer", offsetx = 100, offsety = 10, visible = false, layers = {
        { type = "group", name = "inner", offsetx = 20, layers = { row({ 1 }, { offsetx = 3 }) } },
        objects({ box(1, 1, 2, 2, { visible = false }) }, { offsety = 0.5 }),
      } },
      row({ 1 }, { name = "front" }),
    })
  end

  local function names(options)
    local list = {}
    for i, body in ipairs(select(2, load(level(), options))) do list[i] = body:getLayer() end
    return table.concat(list, " ")
  end

  it("add up their groups' offsets, hidden or not, and are not changed", function()
    local map = level()
    local _, bodies = load(map)
    hasBounds(bodies[1], 123, 10, 16, 16)
    hasBounds(bodies[2], 101, 11.5, 2, 2)
    assert.same(level(), map)
  end)

  it("are chosen by their names or their groups'", function()
    assert.equal("ground things front", names())
    assert.equal("ground things", names({ layers = "outer" }))
    assert.equal("ground front", names({ layers = { "front", "ground", "sky" } }))
    assert.equal("", names({ layers = {} }))
  end)
end)

describe("what is solid in a Tiled map", function()
  local function mixed()
    local tiles = { with({ id = 0 }, marked(true)), with({ id = 1 }, marked("false")) }
    return tileset({ tiles = tiles })
  end

  it("is all but what is marked false, until something is marked true", function()
    local set = tileset({ tiles = { with({ id = 1 }, marked(false)) } })
    assert.equal("#.#", strip(load(mapOf({ row({ 1, 2, 3 }) }, set)), 3))
    assert.equal("#..", strip(load(mapOf({ row({ 1, 2, 3 }) }, mixed())), 3))
    local elsewhere = objects({ box(0, 0, 1, 1, marked(true)) })
    assert.equal(".", strip(load(mapOf({ row({ 1 }), elsewhere }), { layers = "ground" }), 1))
  end)

  it("follows layers, groups and tilesets, where false wins", function()
    assert.equal("#.#", strip(load(mapOf({ row({ 1, 2, 3 }, marked(true)) }, mixed())), 3))
    local group = with({ type = "group", name = "far", layers = { row({ 1 }) } }, marked(false))
    assert.equal(".", strip(load(mapOf({ group }, mixed())), 1))
    local sets = mapOf({ row({ 1, 9 }) }, tileset(), tileset(with({ firstgid = 9 }, marked(true))))
    assert.equal(".#", strip(load(sets), 2))
  end)

  it("follows an object's own mark first, and keeps points", function()
    local list = {
      box(0, 0, 16, 16), box(16, 0, 16, 16, marked(true)), box(32, 16, 16, 16, { gid = 1 }),
      box(48, 0, 16, 16, marked(false)), box(0, 0, 0, 0, { shape = "point" }),
    }
    local world = load(mapOf({ objects(list) }, mixed()))
    assert.equal(".##.", strip(world, 4))
    assert.equal(3, world:count())
    assert.equal(".#..", strip(load(mapOf({ objects(list, marked(false)) }, mixed())), 4))
    assert.equal("###.", strip(load(mapOf({ objects(list, marked(true)) }, mixed())), 4))
  end)

  it("follows the marks of a tile's shapes", function()
    local tile = drawn(0, box(0, 0, 4, 4, marked(true)), box(4, 4, 9, 9, marked(false)))
    local world = load(mapOf({ row({ 1, 2 }) }, tileset({ tiles = { tile } })))
    assert.equal("..", strip(world, 2))
    assert.is_true(isSolid(world, 1, 1))
  end)

  it("is overruled by the option, which leaves open tiles in their cells", function()
    local map = mapOf({ row({ 1, 2, 3, 4 }), objects({ box(64, 0, 16, 16) }) }, mixed())
    local world, bodies = load(map, {
      solid = function(thing, layer) return layer == "things" or ({ false, true })[thing.gid] end,
    })
    assert.equal(".#..#", strip(world, 5))
    assert.equal(1, bodies[1]:getShape():get(1, 1))
  end)

  it("blocks only from above with the property oneWay", function()
    local oneWay = { properties = { oneWay = true } }
    for blockedAt, maps in pairs({
      [16] = { mapOf({ row({ 1 }) }) },
      [-20] = {
        mapOf({ row({ 1 }, oneWay) }),
        mapOf({ row({ 1 }) }, tileset({ tiles = { with({ id = 0 }, oneWay) } })),
        mapOf({ row({ 1 }) }, tileset(with({ tilewidth = 32 }, oneWay))),
        mapOf({ objects({ box(0, 0, 16, 16, oneWay) }) }),
      },
    }) do
      for _, map in ipairs(maps) do
        local body = load(map):add({}, sc.rect(0, 0, 4, 4), { x = 4, y = 30 })
        assert.equal(blockedAt, (select(2, body:move(0, -50))))
        body:setPosition(4, -20)
        assert.equal(-4, (select(2, body:move(0, 50))))
      end
    end
  end)
end)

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
    refuses("level.lua", nil, "#2 to 'load'", "got string")
    refuses(mapOf({}), "ground", "#3 to 'load'", "must be a table")
    refuses(mapOf({}), { layer = "a" }, "unknown option 'layer'")
    refuses(mapOf({}), { layers = { ground = true } }, "a list of names")
    refuses(mapOf({}), { solid = { 1 } }, "solid must be a function")
  end)
end)

local folder = os.getenv("SDLCOLLIDE_TEST_DATA")
local itWithData = folder and it or pending

describe("the Tiled maps in SDLCOLLIDE_TEST_DATA", function()
  local function read(name)
    return dofile(folder .. "/tiled/" .. name .. ".lua")
  end

  itWithData("match Tiled's rendering of the eight flips, pixel for pixel", function()
    local picture = assert(sc.loadSurface(folder .. "/tiled/made/flips-rendered.png"))
    local world = load(read("made/flips"))
    assert.same({ 128, 16 }, { picture:getSize() })
    for y = 0, 15 do
      for x = 0, 127 do
        assert(picture:isTransparent(x, y) ~= isSolid(world, x + 0.5, y + 0.5), x .. ", " .. y)
      end
    end
  end)

  itWithData("load, but for the one with an external tileset", function()
    for name, count in pairs({
      ["platformer/red-1"] = 22, ["sti/objects"] = 38, ["sti/ortho"] = 2, ["sti/ortho-inf"] = 4,
      ["tiled-examples/sandbox"] = 114,
    }) do
      assert.equal(count, load(read(name)):count(), name)
    end
    check.raises(function() load(read("tiled-examples/sandbox-external")) end, "Embed tilesets")
  end)

  itWithData("are solid where they are marked collidable", function()
    local world = load(read("sti/objects"))
    assert.equal(0, #world:queryRect(0, 0, 1024, 512, "Tile Layer 1"))
    assert.equal(33, #world:queryRect(0, 0, 1024, 512, "Object Layer 1"))
    local player = load(read("platformer/red-1")):add({}, sc.rect(0, 0, 32, 32), { x = 100 })
    player:move(0, 2000)
    assert.is_true(player:isOnFloor())
  end)
end)
