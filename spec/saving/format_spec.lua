local sc = require "sdlcollide"
local check = require "spec.support.check"
local examples = require "spec.support.examples"
local saved = require "spec.support.saved_bytes"
local showcase = require "spec.support.showcase"

local whole, number = saved.whole, saved.number

local function newEntity(name) return { name = name } end

local function refuses(bytes, cause)
  local world, message = sc.decodeWorld(bytes, function() error("an entity was asked for") end)
  assert.is_nil(world)
  assert(message:find(cause, 1, true), ("expected '%s' in: %s"):format(cause, message))
end

-- Lua 5.4 wrote the file, on Linux. Never write it again: every release must open this one.
describe("a file of version 1", function()
  local bytes = examples.read("spec/saving/version-1.world")
  local world, heard, named

  before_each(function()
    local entityOf
    entityOf, heard = showcase.entities()
    world, named = assert(sc.decodeWorld(bytes, entityOf)), {}
    for _, body in ipairs(world:getBodies()) do
      named[body:getEntity().name] = named[body:getEntity().name] or body
    end
  end)

  it("is what this Lua and platform write for that world", function()
    assert(world:encode(showcase.nameOf) == bytes)
  end)

  -- Unlike the file, this may change with a release.
  it("has the same checksum on every Lua and platform", function()
    assert.equal("7b2ba8a89df5753b", world:checksum())
  end)

  it("has its shapes", function()
    assert.equal(20, world:count())
    for name, expected in pairs {
      ground = "tileMap (80 x 60 at 0, 0)", hero = "rect (10 x 10 at 0, 0)",
      sword = "capsule (6 x 2 at -1, -1)", options = "circle (6 x 6 at -2, -1)",
      [0.5] = "ellipse (4 x 8 at -2, -4)", [2] = "segment (5 x 5 at 0, 0)",
      [3] = "polygon (8 x 8 at 0, 0)", [4] = "chain (8 x 4 at 0, 0)",
      [5] = "group (12 x 11 at -2, -1)", [6] = "mask (70 x 22 at -70, 0)",
      [7] = "rect (0 x 0 at 1, 2)",
    } do
      assert.equal(expected, tostring(named[name]:getShape()))
    end
    assert.is_false(named[3]:getShape():containsPoint(6, 4))
    assert.same({ -68, 4, 8, 18 }, { named[6]:getShape():getSolidBounds() })
    local map, mask = named.ground:getShape(), named.turned:getShape()
    assert.same({ 300, 4294967295, 12 }, { map:get(4, 1), map:get(4, 3), mask:count() })
    assert.same({ false, false, true, true }, { map:containsPoint(5, 45),
      map:containsPoint(42, 22), map:containsPoint(58, 38), map:containsPoint(60.5, 20.5) })
    mask:set(0, 0, false)
    assert.is_false(map:containsPoint(60.5, 20.5))
  end)

  it("has its options", function()
    for getter, expected in pairs {
      getPosition = { 100, -100 }, getVelocity = { 1, -2 }, getZ = { 3, 4 }, getLayer = { "é\0" },
      getAgainst = { {} }, getBlockedBy = { { "ground", "default" } }, getOneWay = { "right" },
      getTeam = { -7 }, isSlideOnWalls = { true }, isDropThrough = { true }, isCarrier = { true },
      isPushable = { true }, getFriction = { 0.25 }, getMass = { 5 }, getRestitution = { 0.5 },
      getDeceleration = { 6 }, getMaxSlope = { 1 }, getStepHeight = { 7 },
      getUpDirection = { 1, 0 },
    } do
      assert.same(expected, { named.options[getter](named.options) }, getter)
    end
    local second = world:getBodies(named.hero:getEntity())[2]
    assert.same({ true, false, true },
      { second:isSensor(), second:isActive(), named.wall:isStatic() })
    assert.same({ 150, 0, math.pi / 2, 2, -3, 1, 2 }, { named.turned:getTransform() })
  end)

  it("has its floors and ties", function()
    assert.same({ named.ground, 0, -1, 7, 20, 1, 2 }, { named.hero:getFloor() })
    assert.equal(named.piston, named.crate:getCrusher())
    assert.same({ 2, 0 }, { named.crate:getCarry() })
    named.hero:setPosition(0, 0)
    assert.same({ 5, -5, 0.5, 1, 1, 0, 0 }, { named.sword:getTransform() })
  end)

  it("has the hooks that it is owed", function()
    check.near({ 0, -1, 310, 0 }, { named.shot:getImpact(named.gate) })
    world:testCollisions()
    assert.same({
      "End gate ghost", "End resting pooled", "End pooled resting", "Begin ground hero",
      "Handle ground hero", "Begin gate shot", "Handle gate shot", "Begin shot gate",
      "Handle shot gate", "Begin resting pooled", "Handle resting pooled", "Begin pooled resting",
      "Handle pooled resting",
    }, heard)
  end)

  it("is refused when it is cut off, or any byte is damaged", function()
    refuses("", "not a saved world")
    for length = 1, #bytes - 1 do refuses(bytes:sub(1, length), "cut off") end
    refuses(bytes .. "\0", "more bytes follow")
    for i = 1, #bytes do
      local changed = string.char((bytes:byte(i) + 1 + i % 255) % 256)
      local cause = i <= 16 and "not a saved world" or i <= 28 and "the saved world is" or "damaged"
      refuses(bytes:sub(1, i - 1) .. changed .. bytes:sub(i + 1), cause)
    end
  end)
end)

describe("bytes that follow the manual", function()
  it("are what encode writes", function()
    local world, entity, box = sc.newWorld(), newEntity("it"), sc.rect(0, 0, 10, 10)
    world:add(entity, box)
    world:add(entity, box, { y = -2.5, mass = 3 })
    local bytes = saved.world { bodies = { {}, { numbers = { [1] = -2.5, [4] = 3 } } } }
    assert(world:encode(showcase.nameOf) == bytes)
  end)

  it("hold a falling body's last velocity and pull, which the file has none of", function()
    local world = sc.newWorld()
    world:add(newEntity("it"), sc.rect(0, 0, 10, 10), { mass = 3, vx = 2, vy = 8 })
    world:advance(0.5)
    local numbers = { [0] = 1, 4, 2, 8, 3, [24] = 2, [25] = 8, [26] = 4, [27] = 16 }
    assert(world:encode(showcase.nameOf) == saved.world { bodies = { { numbers = numbers } } })
  end)

  it("cannot part an attached body from its parent", function()
    local child = { parent = 1, numbers = { [0] = 99, [21] = 2 } }
    local bytes = saved.world { bodies = { child, { numbers = { [0] = 5 } } } }
    assert.same({ 7, 0 }, { sc.decodeWorld(bytes, newEntity):getBodies()[1]:getPosition() })
  end)

  it("are refused when they are of a later version", function()
    refuses(saved.wrap("", 2), "later version")
    refuses(saved.wrap("", 0), "damaged")
  end)

  local function first(body, parts)
    parts = parts or {}
    parts.bodies = { body, {} }
    return parts
  end
  local function shape(...) return { shapes = { table.concat { ... } } } end
  local function polygon(...)
    local piece = whole(1) .. number(0) .. whole(select("#", ...) / 2) .. number(...)
    return shape(saved.figure(5, piece))
  end
  local function mapWith(tiles) return whole(9, 1, 1) .. number(8, 8) .. tiles .. whole(1) end
  local TOUCH, MAP = number(0, -1, 0, 0) .. whole(0), mapWith(whole(0))
  local PIXEL = whole(8, 0, 0, 1, 1, 1, 1, 1)

  it("open when they hold good parts like the bad ones below", function()
    for _, parts in ipairs {
      {}, polygon(0, 0, 10, 0, 10, 10), shape(MAP), shape(PIXEL), first { parent = 1 },
      first { hits = whole(1, 0, 1) .. TOUCH }, { pairs = { whole(0, 1, 5) } },
      { newHits = { whole(0, 1, 0) .. TOUCH } }, first { crushers = whole(1, 1) },
    } do
      assert(sc.decodeWorld(saved.world(parts), newEntity))
    end
  end)

  local many, huge = {}, { numbers = { [15] = 32000, [16] = 32000 } }
  for i = 1, 65 do many[i] = saved.string("layer" .. i) end

  for i, case in ipairs {
    { "x", first { numbers = { [0] = 0 / 0 } } },
    { "vy", first { numbers = { [3] = math.huge } } },
    { "y", first { numbers = { [1] = 2e8 } } },
    { "mass", first { numbers = { [4] = -1 } } },
    { "up direction", first { numbers = { [13] = 0 } } },
    { "last velocity", first { numbers = { [24] = 2e8 } } },
    { "pull", first { numbers = { [27] = 0 / 0 } } },
    { "set of numbers", first { numbers = { [28] = 1 } } },
    { "set of flags", first { flags = 4096 } },
    { "layer", first { layer = 1 } },
    { "against", first { flags = 256, options = whole(2) } },
    { "team", first { flags = 1024, options = ("\255"):rep(9) .. "\1" } },
    { "team", first { flags = 1024, options = ("\128"):rep(10) .. "\0" } },
    { "oneWay", first { oneWay = 5 } },
    { "age", first { gap = 1 } },
    { "body's entity", first { entity = 1 } },
    { "body's shape", first { shape = 1 } },
    { "parent", first { parent = 2 } },
    { "parent", { bodies = { { parent = 1 }, { flags = 1 } } } },
    { "chain of parents", first { parent = 0 } },
    { "chain of parents", { bodies = { { parent = 1 }, { parent = 0 } } } },
    { "attached body", first({ parent = 1 }, shape(MAP)) },
    { "attached body", first { parent = 1, numbers = { [15] = 2 } } },
    { "attached body", first { numbers = { [21] = 1 } } },
    { "removed body", first { flags = 1, parent = 1 } },
    { "transform", first({ numbers = { [14] = 1 } }, shape(MAP)) },
    { "transform", first { numbers = { [15] = 1e8 } } },
    { "transform", first({ numbers = { [15] = 1e5, [16] = 1e5 } }, shape(PIXEL)) },
    { "size", { shapes = { PIXEL },
      bodies = { huge, huge, huge, huge, huge, huge, huge, huge, huge } } },
    { "crusher", first { crushers = whole(1, 2) } },
    { "count of crushers", first { crushers = whole(5, 1, 1, 1, 1, 1) } },
    { "hit's body", first { hits = whole(1, 0, 0) .. TOUCH } },
    { "hit's body", first { hits = whole(0, 1, 2) .. TOUCH } },
    { "normal", first { hits = whole(1, 0, 1) .. number(0, 0, 0, 0) .. whole(0) } },
    { "count of hits", first { hits = whole(1000000, 0) } },
    { "pair", { pairs = { whole(0, 2, 1) } } },
    { "pair", { pairs = { whole(1, 0, 1) } } },
    { "pair", { pairs = { whole(0, 1, 6) } } },
    { "pair", { pairs = { whole(0, 1, 1), whole(0, 1, 1) } } },
    { "impact", { newHits = { whole(1, 1, 0) .. TOUCH } } },
    { "impact", { newHits = { whole(0, 1, 0) .. TOUCH, whole(1, 0, 0) .. TOUCH } } },
    { "count of bodies", { bodyCount = 1000 } },
    { "count of layers", { layers = many } },
    { "name", { layers = { many[1], many[1] } } },
    { "name", { entities = { whole(1, 2), whole(2) .. number(1) },
      bodies = { {}, { entity = 1 } } } },
    { "count of entities", { entities = { whole(1, 2), whole(1, 4) } } },
    { "entity's name", { entities = { whole(2) .. number(0 / 0) } } },
    { "length", { more = "\0" } },
    { "kind of shape", shape(whole(10)) },
    { "box", shape(saved.figure(0, whole(0) .. number(10, 0, 0, 10))) },
    { "shape's bounds", shape(saved.figure(0, whole(0) .. number(0, 0, 10, 99))) },
    { "piece for its kind", shape(saved.figure(1, whole(0) .. number(0, 0, 10, 10))) },
    { "radius", shape(saved.figure(1, whole(1) .. number(-5) .. whole(1) .. number(5, 5))) },
    { "piece, which is not convex", polygon(0, 0, 10, 10, 10, 0) },
    { "piece, which is not convex", polygon(0, 0, 10, 0, 5, 5, 5, 5, 10, 10, 0, 10) },
    { "piece, which is not convex", polygon(0, 0, 10, 0, 10, 10, 0, 0, 10, 0, 10, 10) },
    { "mask's size", shape(whole(8, 0, 0, 32769, 32768, 1)) },
    { "mask's pixels", shape(whole(8, 0, 0, 32768, 32768, 1), ("\0"):rep(99)) },
    { "mask's pixels", shape(whole(8, 0, 0, 1, 1, 1, 1, 2)) },
    { "mask's grain", shape(whole(8, 0, 0, 1, 1, 0, 0)) },
    { "tile map's size", shape(whole(9, 8193, 8192), number(1, 1)) },
    { "tile map's cell", shape(whole(9, 8192, 8192), number(1, 1), whole(0)) },
    { "tile's id", shape(mapWith(whole(1, 0, 0, 0))) },
    { "tile's shape", shape(mapWith(whole(1, 1, 1, 0))) },
    { "tile's shape", { shapes = { saved.BOX, mapWith(whole(1, 1, 1, 0)) } } },
    { "tile's shape", { shapes = { MAP, mapWith(whole(1, 1, 1, 0)) } } },
  } do
    it(("are refused for a bad %s (%d)"):format(case[1], i), function()
      refuses(saved.world(case[2]), "the saved world has a bad " .. case[1])
    end)
  end
end)
