-- What scripts with bugs do. The scripts in spec/strict try allocations and finalizers.
local sc = require "sdlcollide"
local calls = require "spec.support.calls"
local check = require "spec.support.check"
local collector = require "spec.support.collector"

local unpack = table.unpack or unpack
local BOX = sc.rect(0, 0, 10, 10)

local function metamethod(object, name, ...) return getmetatable(object)[name](object, ...) end

local function heap(count, entity)
  local world, bodies = sc.newWorld(), {}
  for i = 1, count do bodies[i] = world:add(entity and entity(i) or {}, BOX) end
  return world, bodies
end

local function countOf(loop)
  local count = 0
  while loop() do count = count + 1 end
  return count
end

describe("every call", function()
  local NOTHING = {}

  local function strangers(s)
    local _, bodies = heap(2)
    bodies[2]:remove()
    return {
      NOTHING, false, true, 0, -1, 0.5, 1e-300, 2 ^ 31, -2 ^ 63, 0 / 0, 1 / 0, "", "1", "a\0b", {},
      { {} }, { 0 / 0 }, { x = "x" }, type, coroutine.create(function() end), io.stdout, s.surface,
      s.shape, s.mask, s.map, s.world, s.body, s.pairs, s.cells, bodies[1], bodies[2],
    }
  end

  local function with(arguments, place, value)
    local changed = { unpack(arguments) }
    changed[place] = value
    if value == NOTHING then changed[place] = nil end
    return unpack(changed, 1, math.max(place, #arguments))
  end

  for _, name in ipairs(calls.names()) do
    it(name .. " works or names itself, whatever each argument is #exhaustive", function()
      local s = calls.scene()
      local fn, arguments = calls.prepare(s, name)
      local quoted = "'" .. name:match("%.(%S+)") .. "'"
      local values, before = strangers(s), calls.describe(s)
      for place = #arguments + 1, 1, -1 do
        for _, value in ipairs(values) do
          local isWriting = name == "surface.savePNG" and type(value) == "string"
          local ok, problem = true, nil
          if not isWriting then ok, problem = pcall(fn, with(arguments, place, value)) end
          local after = calls.describe(s)
          if not ok and not (problem:find(quoted, 1, true) and after == before) then
            error(("argument %d as %s: %s"):format(place, tostring(value), problem))
          end
          before = after
        end
      end
      for count = 0, #arguments do
        local ok, problem = pcall(fn, unpack(arguments, 1, count))
        assert(ok or problem:find(quoted, 1, true), problem)
      end
      assert.is_number(s.world:step(0.01))
    end)
  end

  it("refuses a self of any other type", function()
    local s = calls.scene()
    local kinds = { [s.shape] = "shape", [s.mask] = "shape", [s.map] = "shape" }
    local function kindOf(value) return value == value and kinds[value] or getmetatable(value) end
    local values = strangers(s)
    for _, name in ipairs(calls.names()) do
      local fn, arguments = calls.prepare(s, name)
      for _, value in ipairs(name:find("^sc%.") and {} or values) do
        if kindOf(value) ~= kindOf(arguments[1]) then
          check.raises(function() fn(with(arguments, 1, value)) end, "bad self")
        end
      end
    end
  end)

  it("works on objects that were finalized, by hand or by the collector", function()
    local function finalizeByHand()
      local s = calls.scene()
      for _, object in ipairs { s.world, s.surface, s.pairs, s.world, s.surface, s.pairs } do
        metamethod(object, "__gc")
      end
      return s
    end
    local function resurrect()
      local saved
      coroutine.wrap(function() collector.onCollect(function(s) saved = s end, calls.scene()) end)()
      collector.collect()
      return saved
    end
    for _, s in ipairs { finalizeByHand(), resurrect() } do
      assert.same({ 0, true }, { s.world:count(), s.body:isRemoved() })
      for _, name in ipairs(calls.names()) do
        local fn, arguments = calls.prepare(s, name)
        local ok, problem = pcall(fn, unpack(arguments))
        assert(ok or problem:find("has been removed") or problem:find("finalized"), problem)
      end
      check.raises(function() s.world:add({}, BOX) end, "'add'", "the world has been finalized")
      assert.equal(0, s.world:step(1))
    end
  end)

  it("refuses a body of another world", function()
    local world, bodies = heap(2)
    local stranger = select(2, heap(1))[1]
    for _, misuse in ipairs {
      function() world:remove(stranger) end,
      function() world:queryPoint(1, 1, stranger) end,
      function() world:raycastAll(0, 0, 1, 1, stranger) end,
      function() world:sweep(BOX, 0, 0, 1, 1, stranger) end,
      function() bodies[1]:collidesWith(stranger) end,
      function() bodies[1]:contact(stranger) end,
    } do
      check.raises(misuse, "another world")
    end
    assert.same({ 0, false }, { world:remove(stranger:getEntity()), stranger:isRemoved() })
  end)
end)

describe("a metamethod", function()
  it("of an options table may change the world", function()
    local world = heap(100)
    local body = world:add({}, BOX, setmetatable({ against = "own" }, { __index = function(_, key)
      world:clear()
      world:add({}, BOX, { layer = key })
      return key == "layer" and "late" or nil
    end }))
    assert.same({ 2, "late", { "own" } }, { world:count(), body:getLayer(), body:getAgainst() })
  end)

  it("of an options table may raise, yield or finalize the world, and nothing is added", function()
    local world = heap(1)
    local function addWith(index) world:add({}, BOX, setmetatable({}, { __index = index })) end
    check.raises(function() addWith(function() error("no options") end) end, "no options")
    check.raises(coroutine.wrap(function() addWith(function() coroutine.yield() end) end), "yield")
    assert.equal(1, world:count())
    check.raises(function() addWith(function() metamethod(world, "__gc") end) end, "finalized")
    assert.equal(0, world:count())
  end)

  it("of a tile's options may define tiles", function()
    local map = sc.tileMap({ { 1, 50 } }, 10, 10)
    map:define(1, false, setmetatable({}, { __index = function()
      for id = 1, 99 do map:define(id, sc.rect(0, 0, 5, 5)) end
    end }))
    collector.collect()
    assert.same({ false, true }, { map:containsPoint(1, 1), map:containsPoint(11, 1) })
  end)

  it("of a list is not called", function()
    local function trap(list)
      return setmetatable(list, { __index = error, __newindex = error, __len = error })
    end
    local world = heap(2)
    assert.is_userdata(world:queryPoint(1, 1, trap { "default" }, trap {})[2])
    assert.equal("group", sc.group(trap { sc.polygon(trap { 0, 0, 1, 0, 0, 1 }) }):getType())
  end)

  it("that looks up a hook may empty or finalize the world", function()
    for _, finish in ipairs { "clear", "__gc" } do
      local world, told = nil, {}
      local class = { __index = function(entity, hook)
        (world[finish] or getmetatable(world)[finish])(world)
        collector.collect()
        return function(_, _, body, other)
          told[#told + 1] = hook .. entity.number
          assert(body:isRemoved() and other:isRemoved())
        end
      end }
      world = heap(40, function(i) return setmetatable({ number = i }, class) end)
      assert.equal(780, world:testCollisions())
      assert.same({ "BeginCollision1", finish == "clear" and 4 or 1 }, { told[1], #told })
      assert.equal(0, world:testCollisions())
    end
  end)

  it("that looks up a hook may raise or step, and the world stays usable", function()
    local class = {}
    local world = heap(3, function() return setmetatable({}, class) end)
    function class.__index() error("no hooks") end
    check.raises(function() world:testCollisions() end, "no hooks")
    function class.__index() world:step(1) end
    check.raises(function() world:testCollisions() end, "a hook cannot")
    class.__index = nil
    assert.equal(3, world:testCollisions())
  end)
end)

describe("a filter", function()
  local QUERIES = {
    function(world, filter) return #world:queryRect(0, 0, 5, 5, filter) end,
    function(world, filter) return #world:raycastAll(-5, 5, 5, 5, filter) end,
    function(world, filter) return world:raycast(-5, 5, 5, 5, filter) and 1 or 0 end,
    function(world, filter) return world:sweep(BOX, -20, 0, 20, 0, filter) and 1 or 0 end,
  }

  it("that replaces every body, or finalizes the world, gets no result", function()
    for _, query in ipairs(QUERIES) do
      local world, asked = heap(100), 0
      assert.equal(0, query(world, function()
        asked = asked + 1
        world:clear()
        for _ = 1, 300 do world:add({}, BOX) end
        return true
      end))
      assert.same({ 1, 300 }, { asked, world:count() })
      assert.equal(0, query(world, function() return not metamethod(world, "__gc") end))
    end
  end)

  it("is not disturbed by a loop that is ended or finalized again", function()
    for _, ending in ipairs { "__call", "__close", "__gc" } do
      local world = heap(5)
      local loop = world:collisions()
      assert.equal(10, countOf(loop))
      assert.equal(5, QUERIES[2](world, function() return not metamethod(loop, ending) end))
    end
  end)

  it("may raise, yield or recurse without end, and the world stays usable", function()
    local world = heap(3)
    for _, query in ipairs(QUERIES) do
      local function recurse() return query(world, recurse) + 1 end
      check.raises(recurse, "stack overflow")
      check.raises(function() query(world, function() error("no filter") end) end, "no filter")
      check.raises(coroutine.wrap(function() query(world, coroutine.yield) end), "yield")
      assert.equal(query(world), query(world, function() return true end))
    end
  end)
end)

describe("a loop", function()
  it("ends when it is closed or finalized by hand, however often", function()
    local world, map = heap(4), sc.tileMap({ { 1, 1 } }, 5, 5)
    for _, case in ipairs {
      { world:collisions(), "__close" }, { world:collisions(), "__gc" },
      { map:cells(BOX, 0, 0), "__close" },
    } do
      assert.truthy(case[1]())
      metamethod(case[1], case[2])
      metamethod(case[1], case[2])
      assert.is_nil(case[1]())
    end
    local first, second = world:collisions(), world:collisions()
    assert.same({ 6, 6 }, { countOf(first), countOf(second) })
  end)

  it("in an abandoned coroutine disturbs no other, and lets its world go", function()
    local entities = setmetatable({}, { __mode = "k" })
    local function abandon()
      local world = heap(4)
      entities[world:getBodies()[1]:getEntity()] = true
      coroutine.wrap(function()
        for _ in world:collisions() do
          for _ in sc.tileMap({ { 1, 1 } }, 5, 5):cells(BOX, 0, 0) do coroutine.yield() end
        end
      end)()
      assert.same({ 6, 6 }, { countOf(world:collisions()), world:testCollisions() })
    end
    coroutine.wrap(abandon)()
    collector.collect()
    assert.is_nil(next(entities))
  end)

  it("goes on with the bodies that are left, however the world was renumbered", function()
    local world, bodies = heap(100)
    local loop = world:collisions()
    for i = 1, 100 do
      if i % 10 ~= 0 then bodies[i]:remove() end
    end
    for _ = 1, 200 do world:add({}, BOX) end
    assert.equal(45, countOf(loop))
  end)
end)

describe("a removed body", function()
  it("keeps what it hit, but not a whole queue of removed bodies", function()
    local world, entities = sc.newWorld(), setmetatable({}, { __mode = "v" })
    local last
    coroutine.wrap(function()
      for i = 1, 50 do
        local entity = {}
        local body = world:add(entity, BOX, { x = 10 * i + 1 })
        body:move(-2, 0)
        if last then last:remove() end
        entities[i], last = entity, body
      end
      last:remove()
    end)()
    collector.collect()
    assert.equal(entities[49], last:getHit(1):getEntity())
    assert.is_nil(entities[47])
  end)
end)

if os.getenv("SDLCOLLIDE_GC") then
  describe("SDLCOLLIDE_GC", function()
    it("makes the collector run many times before the memory in use could double", function()
      local collections, isCounting = 0, true
      local function count()
        collections = collections + 1
        if isCounting then collector.onCollect(count) end
      end
      collector.collect()
      collectgarbage("restart") -- or it rests as long as the heap of earlier specs allowed
      count()
      for _ = 1, collectgarbage("count") do sc.mask(64, 64) end -- each takes about a kilobyte
      isCounting = false
      assert.is_true(collections > 20)
    end)
  end)
end
