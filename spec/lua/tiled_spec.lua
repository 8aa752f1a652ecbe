local sc = require("sdlcollide")
local check = require("spec.support.check")
local random = require("spec.support.random")
local parts = require("spec.support.tiled_maps")

local with, tileset, mapOf, row = parts.with, parts.tileset, parts.mapOf, parts.row
local objects, box, outline, drawn = parts.objects, parts.box, parts.outline, parts.drawn
local marked, load, isSolid, strip = parts.marked, parts.load, parts.isSolid, parts.strip

local H, V, D, HEX = 0x80000000, 0x40000000, 0x20000000, 0x10000000

local function only(object, ...)
  local _, bodies = load(mapOf({ objects({ object }) }, ...))
  assert.equal(1, #bodies)
  return bodies[1]
end

local function hasBounds(body, ...)
  check.near({ ... }, { body:getBounds() })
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
        [1] = { gid = 1, class = "", properties = {}, drawn = false },
        [5 + H + HEX] = { gid = 5, class = "ice", properties = { grip = 0.1 }, drawn = false },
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

  it("blocks only from the side that the property oneWay names", function()
    local WAYS = { up = { 0, 1 }, down = { 0, -1 }, left = { 1, 0 }, right = { -1, 0 } }
    for side in pairs(WAYS) do
      local oneWay = { properties = { oneWay = side } }
      for _, map in ipairs({
        mapOf({ row({ 1 }, oneWay) }),
        mapOf({ row({ 1 }) }, tileset({ tiles = { with({ id = 0 }, oneWay) } })),
        mapOf({ row({ 1 }) }, tileset(with({ tilewidth = 32 }, oneWay))),
        mapOf({ objects({ box(0, 0, 16, 16, oneWay) }) }),
      }) do
        local body = load(map):add({}, sc.rect(0, 0, 4, 4))
        for from, way in pairs(WAYS) do
          body:setPosition(6 - 50 * way[1], 6 - 50 * way[2])
          assert.equal(from == side and 1 or 0, (select(3, body:move(99 * way[1], 99 * way[2]))))
        end
      end
    end
    local ok, problem = pcall(load, mapOf({ row({ 1 }, { properties = { oneWay = "top" } }) }))
    assert.is_false(ok)
    assert.matches("'oneWay' is 'top'.*up, down, left or right", problem)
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
