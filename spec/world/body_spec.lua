local sc = require "sdlcollide"
local check = require "spec.support.check"

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local NAN = 0 / 0
local BAD_NUMBERS = { NAN, math.huge, -math.huge, "1", true, {} }
local BAD_FLAGS = { 1, "true", {} }
local BAD_LAYER_LISTS = { 7, true, { 7 }, { "ship", {} } }

-- `options` gives `values`, as does the setter; `outside` are numbers beyond the range.
local PROPERTIES = {
  { get = "getPosition", set = "setPosition", options = { "x", "y" }, default = { 0, 0 },
    values = { 3.5, -4 }, outside = { 2e8, -2e8 } },
  { get = "getVelocity", set = "setVelocity", options = { "vx", "vy" }, default = { 0, 0 },
    values = { -120, 0.25 } },
  { get = "getZ", set = "setZ", options = { "z", "zSpan" }, default = { 0, 0 },
    values = { -2, 1.5 } },
  { get = "getZSpan", set = "setZSpan", options = { "zSpan" }, default = { 0 },
    values = { 3 }, outside = { -1 } },
  { get = "getLayer", set = "setLayer", options = { "layer" }, default = { "default" },
    values = { "ship" }, bad = { 7, true, { "ship" } } },
  { get = "getAgainst", set = "setAgainst", options = { "against" }, default = {},
    values = { { "scrap" } }, bad = BAD_LAYER_LISTS },
  { get = "getBlockedBy", set = "setBlockedBy", options = { "blockedBy" }, default = {},
    values = { { "wall" } }, bad = BAD_LAYER_LISTS },
  { get = "isStatic", set = "setStatic", options = { "static" }, default = { false },
    values = { true }, bad = BAD_FLAGS },
  { get = "isSensor", set = "setSensor", options = { "sensor" }, default = { false },
    values = { true }, bad = BAD_FLAGS },
  { get = "isActive", set = "setActive", options = { "active" }, default = { true },
    values = { false }, bad = BAD_FLAGS },
  { get = "isOneWay", set = "setOneWay", options = { "oneWay" }, default = { false },
    values = { true }, bad = BAD_FLAGS },
  { get = "isDropThrough", set = "setDropThrough", options = { "dropThrough" },
    default = { false }, values = { true }, bad = BAD_FLAGS },
  { get = "getMass", set = "setMass", options = { "mass" }, default = {},
    values = { 2.5 }, outside = { 0, -1 } },
  { get = "getRestitution", set = "setRestitution", options = { "restitution" }, default = { 1 },
    values = { 0.3 }, outside = { -0.1, 1.1 } },
  { get = "getDeceleration", set = "setDeceleration", options = { "deceleration" },
    default = { 0 }, values = { 40.1 }, outside = { -1 } },
  { get = "getMaxSlope", set = "setMaxSlope", options = { "maxSlope" },
    default = { math.pi / 4 }, values = { 0.7 }, outside = { -0.1, 2 } },
  { get = "getStepHeight", set = "setStepHeight", options = { "stepHeight" }, default = { 0 },
    values = { 4.1 }, outside = { -1 } },
}

local function optionsFor(property)
  local options = {}
  for i, name in ipairs(property.options) do options[name] = property.values[i] end
  return options
end

local function badValuesFor(property)
  local values = { unpack(property.bad or BAD_NUMBERS) }
  for _, value in ipairs(property.outside or {}) do values[#values + 1] = value end
  return values
end

local function stateOf(body)
  local state = {}
  for _, property in ipairs(PROPERTIES) do state[property.get] = { body[property.get](body) } end
  return state
end

local function sorted(list)
  table.sort(list)
  return list
end

local function collect()
  for _ = 1, 3 do collectgarbage() end
end

describe("a body", function()
  local box = sc.rect(0, 0, 10, 10)
  local world

  before_each(function() world = sc.newWorld() end)

  for _, property in ipairs(PROPERTIES) do
    local get, set = property.get, property.set

    describe("option " .. table.concat(property.options, " and "), function()
      it("has its default", function()
        local body = world:add({}, box)
        assert.same(property.default, { body[get](body) })
      end)

      it("is set alike by add and by " .. set, function()
        local added, changed = world:add({}, box, optionsFor(property)), world:add({}, box)
        assert.equal(0, select("#", changed[set](changed, unpack(property.values))))
        assert.same(property.values, { added[get](added) })
        assert.same(stateOf(added), stateOf(changed))
        changed[set](changed, unpack(property.default, 1, #property.values))
        assert.same(stateOf(world:add({}, box)), stateOf(changed))
      end)

      it("refuses bad values and changes nothing", function()
        local body = world:add({}, box)
        local before = stateOf(body)
        for position, name in ipairs(property.options) do
          for _, bad in ipairs(badValuesFor(property)) do
            check.raises(function() world:add({}, box, { [name] = bad }) end, "'add'", name)
            local arguments = { unpack(property.values) }
            arguments[position] = bad
            check.raises(function() body[set](body, unpack(arguments)) end, "'" .. set .. "'")
          end
        end
        assert.same(before, stateOf(body))
        assert.equal(1, world:count())
      end)

      it("can still be read, and harmlessly set, after removal", function()
        local body = world:add({}, box, optionsFor(property))
        body:remove()
        local successor = world:add({}, box)
        local before = stateOf(successor)
        assert.same(property.values, { body[get](body) })
        body[set](body, unpack(property.values))
        assert.same(before, stateOf(successor))
        assert.equal(0, world:testCollisions())
      end)
    end)
  end

  it("keeps its span when setZ gives none", function()
    local body = world:add({}, box, { z = 1, zSpan = 2 })
    body:setZ(5)
    assert.same({ 5, 2 }, { body:getZ() })
  end)

  it("takes one layer name or a list, and keeps no hold on the list", function()
    for _, name in ipairs({ "Against", "BlockedBy" }) do
      local body, layers = world:add({}, box), { "a", "b", "a" }
      local get, set = body["get" .. name], body["set" .. name]
      set(body, "a")
      assert.same({ "a" }, get(body))
      set(body, layers)
      layers[1], get(body)[1] = "c", "d"
      assert.same({ "a", "b" }, sorted(get(body)))
      set(body, {})
      assert.same({}, get(body))
    end
  end)

  it("knows its entity and shape", function()
    for _, entity in ipairs({ {}, io.stdout, box, world }) do
      local body = world:add(entity, box)
      assert.equal(entity, body:getEntity())
      assert.equal(box, body:getShape())
    end
  end)

  it("has its shape's bounds, shifted by its position", function()
    local body = world:add({}, sc.rect(6, 6, 20, 20), { x = 100, y = -50.5 })
    assert.same({ 106, -44.5, 20, 20 }, { body:getBounds() })
    body:setPosition(1, 2)
    assert.same({ 7, 8, 20, 20 }, { body:getBounds() })
    local circle = sc.circle(0, 0, 3)
    body:setShape(circle)
    assert.equal(circle, body:getShape())
    assert.same({ -2, -1, 6, 6 }, { body:getBounds() })
  end)

  it("refuses a bad entity, shape or option", function()
    local body = world:add({}, box)
    for _, entity in ipairs({ 1, "ship", true, print, body }) do
      check.raises(function() world:add(entity, box) end, "#1 to 'add'", "entity")
    end
    check.raises(function() world:add(nil, box) end, "#1 to 'add'", "entity")
    check.raises(function() world:add({}) end, "#2 to 'add'", "shape")
    check.raises(function() world:add({}, body) end, "#2 to 'add'", "shape")
    check.raises(function() world:add({}, box, 5) end, "#3 to 'add'", "options")
    check.raises(function() world:add({}, box, { statik = true }) end, "unknown option 'statik'")
    check.raises(function() world:add({}, box, { 10, 20 }) end, "unknown option")
    check.raises(function() body:setShape({}) end, "#1 to 'setShape'", "shape")
    check.raises(function() body:collidesWith(box) end, "#1 to 'collidesWith'", "body")
    check.raises(function() body.getPosition(world) end, "getPosition", "self")
    check.raises(function() world.add(body, {}, box) end, "add", "self")
    assert.equal(1, world:count())
    assert.equal(box, body:getShape())
  end)

  describe("layer", function()
    it("is the default one after a restore has renumbered that", function()
      local own, shape = sc.newWorld(), sc.circle(0, 0, 1)
      local empty = own:save()
      own:add({}, shape)
      own:restore(empty)
      own:add({}, shape, { layer = "first" })
      assert.is_false(pcall(own.add, own, {}, shape, { mass = -1 }))
      own:add({}, shape, { layer = "second" })
      assert.equal("default", own:add({}, shape):getLayer())
    end)

    -- With "default", which the first body takes, that makes `count` layers.
    local function useLayers(count)
      local body = world:add({}, box, { active = false })
      for i = 2, count do world:add({}, box, { layer = "layer" .. i, active = false }) end
      return body
    end

    it("may be one of 64 in a world", function()
      local body = useLayers(64)
      check.raises(function() world:add({}, box, { layer = "extra" }) end, "'add'", "64")
      check.raises(function() body:setLayer("extra") end, "'setLayer'", "64")
      check.raises(function() body:setAgainst({ "layer2", "extra" }) end, "'setAgainst'", "64")
      assert.same({ 64, "default" }, { world:count(), body:getLayer(), body:getAgainst() })
      assert.equal("extra", sc.newWorld():add({}, box, { layer = "extra" }):getLayer())
    end)

    it("is told apart from all 63 others", function()
      useLayers(64)
      for _, body in ipairs(world:getBodies()) do
        body:setActive(true)
        body:setAgainst({})
      end
      local probe = world:add({}, box)
      for i = 2, 64 do
        probe:setAgainst("layer" .. i)
        local met = {}
        for _, _, older in world:collisions() do met[#met + 1] = older:getLayer() end
        assert.same({ "layer" .. i }, met)
      end
    end)

    it("is not used up by a call that is refused", function()
      local body = useLayers(63)
      check.raises(function() world:add({}, box, { layer = "a", mass = -1 }) end, "mass")
      check.raises(function() world:add({}, box, { layer = "b", against = { "c" } }) end, "64")
      check.raises(function() body:setAgainst({ "d", "e" }) end, "64")
      check.raises(function() body:setBlockedBy({ "f", 7 }) end, "setBlockedBy")
      body:setLayer("last")
      assert.equal("last", body:getLayer())
    end)
  end)

  describe("tested against another", function()
    local a, b

    before_each(function()
      a = world:add({}, box, { against = {}, static = true })
      b = world:add({}, box, { x = 7, y = 1, against = {}, static = true })
    end)

    it("collides by overlap, whatever the layers", function()
      assert.same({ true, true }, { a:collidesWith(b), b:collidesWith(a) })
      b:setPosition(10, 0)
      assert.is_false(a:collidesWith(b))
      assert.is_nil(a:contact(b))
    end)

    it("has a contact whose normal points toward the one that asks", function()
      local nx, ny, depth, px, py = a:contact(b)
      check.near({ -1, 0, 3 }, { nx, ny, depth })
      assert.is_true(px >= 7 and px <= 10 and py >= 1 and py <= 10)
      nx, ny, depth = b:contact(a)
      check.near({ 1, 0, 3 }, { nx, ny, depth })
    end)

    for name, part in pairs({
      ["on another plane"] = function(body) body:setZ(1) end,
      inactive = function(body) body:setActive(false) end,
      removed = function(body) body:remove() end,
    }) do
      it("misses one that is " .. name, function()
        part(b)
        assert.same({ false, false }, { a:collidesWith(b), b:collidesWith(a) })
        assert.is_nil(a:contact(b))
        assert.is_nil(b:contact(a))
      end)
    end
  end)

  describe("when removed", function()
    it("leaves the world once, and keeps its entity, shape and bounds", function()
      local entity = {}
      local body, other = world:add(entity, box, { x = 5 }), world:add({}, box)
      assert.is_false(body:isRemoved())
      body:remove()
      local successor = world:add({}, sc.circle(0, 0, 1))
      body:remove()
      assert.same({ true, false }, { body:isRemoved(), successor:isRemoved() })
      assert.equal(entity, body:getEntity())
      assert.equal(box, body:getShape())
      assert.same({ 5, 0, 10, 10 }, { body:getBounds() })
      assert.same({ other, successor }, world:getBodies())
    end)

    it("is counted by world:remove", function()
      local entity = {}
      local first, second = world:add(entity, box), world:add(entity, box)
      local other, third = world:add({}, box), world:add(entity, box)
      assert.equal(1, world:remove(second))
      assert.equal(0, world:remove(second))
      assert.equal(2, world:remove(entity))
      assert.equal(0, world:remove(entity))
      assert.equal(0, world:remove({}))
      assert.is_true(first:isRemoved() and third:isRemoved())
      assert.same({ other }, world:getBodies())
      check.raises(function() world:remove(5) end, "#1 to 'remove'")
    end)

    it("is not taken from another world", function()
      local entity, elsewhere = {}, sc.newWorld()
      local here, there = world:add(entity, box), elsewhere:add(entity, box)
      pcall(world.remove, world, there)
      assert.is_false(here:isRemoved())
      assert.equal(1, world:remove(entity))
      assert.same({ false, 1 }, { there:isRemoved(), elsewhere:count() })
    end)

    it("by clear leaves a world that can be filled again", function()
      local entity = {}
      local a, b = world:add(entity, box), world:add({}, box, { static = true })
      assert.equal(1, world:testCollisions())
      world:clear()
      assert.is_true(a:isRemoved() and b:isRemoved())
      assert.same({ 0, 0, {} }, { world:count(), world:testCollisions(), world:getBodies() })
      world:add(entity, box)
      world:add({}, box)
      assert.equal(1, world:testCollisions())
      assert.equal(1, world:remove(entity))
    end)
  end)

  describe("and the collector", function()
    it("keeps its shape, and numbers that are set late, to itself", function()
      local own = sc.newWorld()
      local plain, late, gone =
        own:add({}, sc.circle(0, 0, 1)), own:add({}, sc.circle(0, 0, 2)), own:add({}, sc.mask(3, 3))
      local before = own:save()
      gone:remove()
      late:setMass(2)
      late:setShape(sc.rect(0, 0, 5, 5))
      gone:setZ(3)
      collectgarbage()
      assert.same({ nil, 0 }, { plain:getMass(), (plain:getZ()) })
      assert.same({ 2, 3 }, { late:getMass(), (gone:getZ()) })
      assert.same({ "rect", "mask" }, { late:getShape():getType(), gone:getShape():getType() })
      own:restore(before)
      assert.same({ nil, 0, "circle" }, { late:getMass(), gone:getZ(), late:getShape():getType() })
    end)

    local weak

    before_each(function() weak = setmetatable({}, { __mode = "v" }) end)

    -- A coroutine's stack goes with it, so no stale register keeps an object alive.
    local function apart(fn) coroutine.wrap(fn)() end

    local function addWatched(into)
      local entity, shape = { HandleCollision = function() return into end }, sc.mask({ "#" })
      weak.entity, weak.shape, weak.body = entity, shape, into:add(entity, shape)
    end

    it("is kept, with its entity and shape, by its world", function()
      apart(function() addWatched(world) end)
      collect()
      local body = world:getBodies()[1]
      assert.equal(weak.body, body)
      assert.equal(weak.entity, body:getEntity())
      assert.equal(1, weak.shape:count())
    end)

    it("is let go once removed and its Ends are told", function()
      world:add({ EndCollision = function() end }, box)
      apart(function()
        addWatched(world)
        assert.equal(1, world:testCollisions())
        weak.body:remove()
        world:testCollisions()
      end)
      collect()
      assert.is_nil(next(weak))
    end)

    it("is let go at once in a world that is never tested", function()
      apart(function()
        addWatched(world)
        weak.body:remove()
      end)
      collect()
      assert.is_nil(next(weak))
    end)

    it("lets go of a shape that was replaced", function()
      apart(function()
        addWatched(world)
        weak.body:setShape(box)
      end)
      collect()
      assert.is_nil(weak.shape)
    end)

    it("goes with a world that only its own hooks refer to", function()
      apart(function()
        local doomed = sc.newWorld()
        weak.world = doomed
        addWatched(doomed)
        doomed:add({}, box)
        assert.equal(1, doomed:testCollisions())
      end)
      collect()
      assert.is_nil(next(weak))
    end)

    it("still works when the game holds only the body", function()
      local body
      apart(function() body = sc.newWorld():add({}, sc.circle(0, 0, 2), { layer = "ship" }) end)
      collect()
      body:setPosition(5, 5)
      assert.same({ 3, 3, 4, 4 }, { body:getBounds() })
      assert.equal("ship", body:getLayer())
      body:remove()
      assert.is_true(body:isRemoved())
    end)
  end)
end)
