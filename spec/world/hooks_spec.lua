local sc = require "sdlcollide"
local check = require "spec.support.check"
local random = require "spec.support.random"

local HOOKS = { Begin = "BeginCollision", Handle = "HandleCollision", End = "EndCollision" }
local box = sc.rect(0, 0, 10, 10)
local world, log

-- Adds an entity that logs "Begin ab" when a is told about b, then runs its own `onBegin`.
local function add(name, options)
  local entity = { name = name }
  for event, hook in pairs(HOOKS) do
    entity[hook] = function(self, other, ...)
      log[#log + 1] = event .. " " .. self.name .. other.name
      local reaction = self["on" .. event]
      if reaction then reaction(other, ...) end
    end
  end
  entity.body = world:add(entity, box, options)
  return entity
end

-- What one testCollisions tells, and its count.
local function frame()
  log = {}
  local count = world:testCollisions()
  return table.concat(log, ", "), count
end

local function reset() world, log = sc.newWorld(), {} end

local FIRST_MEETING = "Begin ab, Handle ab, Begin ba, Handle ba"

describe("hooks", function()
  before_each(reset)

  it("begin once, handle in every call and end once", function()
    local _, b = add("a"), add("b", { x = 50 })
    assert.same({ "", 0 }, { frame() })
    for _ = 1, 2 do
      b.body:setPosition(5, 5)
      assert.same({ FIRST_MEETING, 1 }, { frame() })
      assert.same({ "Handle ab, Handle ba", 1 }, { frame() })
      b.body:setPosition(10, 0)
      assert.same({ "End ab, End ba", 0 }, { frame() })
      assert.same({ "", 0 }, { frame() })
    end
  end)

  it("get the other entity, their own body and the other body", function()
    local a, b, calls = add("a"), add("b"), 0
    local function verify(...)
      local other, body, otherBody = ...
      assert.equal(3, select("#", ...))
      assert.is_true(other == a and body == b.body and otherBody == a.body)
      calls = calls + 1
    end
    b.onBegin, b.onHandle, b.onEnd = verify, verify, verify
    frame()
    a.body:remove()
    frame()
    assert.equal(3, calls)
  end)

  it("are each optional", function()
    local a, b = add("a"), add("b")
    a.BeginCollision, a.HandleCollision, b.BeginCollision, b.EndCollision = nil, nil, nil, nil
    assert.same({ "Handle ba", 1 }, { frame() })
    b.body:setPosition(50, 0)
    assert.equal("End ab", (frame()))
  end)

  it("are found through classes, and looked up afresh in every call", function()
    local base = { HandleCollision = function(self) self.hits = self.hits + 1 end }
    local class = setmetatable({}, { __index = function(_, key) return base[key] end })
    local entity = setmetatable({ hits = 0 }, { __index = class })
    world:add(entity, box)
    world:add({}, box)
    world:testCollisions()
    assert.equal(1, entity.hits)
    entity.HandleCollision = setmetatable({}, { __call = function() entity.hits = 100 end })
    world:testCollisions()
    assert.equal(100, entity.hits)
  end)

  it("may be missing from a userdata entity", function()
    local seen
    world:add(io.stdout, box)
    world:add({ HandleCollision = function(_, other) seen = other end }, box)
    assert.equal(1, world:testCollisions())
    assert.equal(io.stdout, seen)
  end)

  it("are called only on a side that is against the other's layer", function()
    local a = add("a", { layer = "enemy", against = { "shot" } })
    add("b", { layer = "scrap" })
    assert.same({ "Begin ba, Handle ba", 1 }, { frame() })
    a.body:setPosition(50, 0)
    assert.equal("End ba", (frame()))
  end)

  it("begin and end for one side as its interest comes and goes", function()
    local a = add("a", { against = {} })
    add("b")
    frame()
    a.body:setAgainst(nil)
    assert.equal("Begin ab, Handle ab, Handle ba", (frame()))
    a.body:setAgainst({})
    assert.equal("End ab, Handle ba", (frame()))
    a.body:setPosition(50, 0)
    assert.equal("End ba", (frame()))
  end)

  it("are called once for each body of an entity", function()
    local a = add("a")
    world:add(a, box)
    add("b")
    assert.same({ FIRST_MEETING .. ", " .. FIRST_MEETING, 2 }, { frame() })
  end)

  it("tell ends first, then overlaps by the older body's age and the younger's", function()
    local names = { "a", "b", "c", "d" }
    local gone = add("x")
    for i, name in ipairs(names) do add(name, { x = -i, static = name == "b" }) end
    add("y", { x = 100 })
    gone.body:remove()
    -- It may take the place in memory that x had, but it is the youngest.
    local z = add("z", { x = 100 })
    frame()
    z.body:setPosition(8.5, 0)
    assert.equal("End yz, End zy, Handle ab, Handle ba, Handle ac, Handle ca, Handle ad, "
      .. "Handle da, Begin az, Handle az, Begin za, Handle za, Handle bc, Handle cb, "
      .. "Handle bd, Handle db, Handle cd, Handle dc", (frame()))
  end)

  it("begin in the very next call after a teleport", function()
    add("a", { static = true })
    local b = add("b", { x = 90000, y = -5000 })
    for _ = 1, 5 do frame() end
    b.body:setPosition(1, 1)
    assert.equal(FIRST_MEETING, (frame()))
  end)

  it("do not notice a teleport across a body, or away and back", function()
    local _, b = add("a"), add("b", { x = -50 })
    frame()
    b.body:setPosition(50, 0)
    assert.equal("", (frame()))
    b.body:setPosition(0, 0)
    frame()
    b.body:setPosition(50, 0)
    b.body:setPosition(0, 0)
    assert.equal("Handle ab, Handle ba", (frame()))
  end)
end)

describe("EndCollision", function()
  before_each(reset)

  for reason, part in pairs({
    ["changes plane"] = function(body) body:setZ(3) end,
    ["changes shape"] = function(body) body:setShape(sc.circle(50, 50, 1)) end,
    ["becomes inactive"] = function(body) body:setActive(false) end,
    ["becomes static like the other"] = function(body) body:setStatic(true) end,
    ["stops caring, on a layer that the other ignores"] = function(body)
      body:setLayer("ghost")
      body:setAgainst({})
    end,
  }) do
    it("comes when a body " .. reason, function()
      add("a", { static = true, against = "default" })
      local b = add("b")
      frame()
      part(b.body)
      assert.same({ "End ab, End ba", 0 }, { frame() })
      assert.equal("", (frame()))
    end)
  end

  it("tells only the survivor of a removal, which can still read the other", function()
    local a, seen = add("a"), nil
    add("b", { x = 3, layer = "scrap" })
    function a.onEnd(other, _, otherBody)
      seen = { other.name, otherBody:isRemoved(), otherBody:getLayer(), otherBody:getPosition() }
    end
    frame()
    world:getBodies()[2]:remove()
    collectgarbage()
    collectgarbage()
    assert.equal("End ab", (frame()))
    assert.same({ "b", true, "scrap", 3, 0 }, seen)
  end)

  it("does not mistake a new body for the removed one", function()
    local _, b = add("a"), add("b")
    frame()
    b.body:remove()
    world:add(b, box)
    assert.equal("End ab, " .. FIRST_MEETING, (frame()))
  end)

  it("does not come after clear", function()
    add("a")
    add("b")
    frame()
    world:clear()
    assert.equal("", (frame()))
  end)

  it("does not come to a body that an earlier End removed", function()
    local a, b, c = add("a"), add("b", { x = 8 }), add("c", { x = -8 })
    frame()
    function b.onEnd() c.body:remove() end
    function c.onEnd() b.body:remove() end
    a.body:remove()
    frame()
    assert.equal(1, #log)
  end)
end)

describe("a hook that changes the world", function()
  before_each(reset)

  it("lets scrap that removes itself still damage the ship", function()
    local scrap, _ = add("a"), add("b")
    function scrap.onBegin(_, body) body:remove() end
    assert.same({ FIRST_MEETING, 1 }, { frame() })
    assert.equal("End ba", (frame()))
  end)

  it("lets a body that the other removed hear the pair out", function()
    local a, _ = add("a"), add("b")
    function a.onHandle(_, _, otherBody) otherBody:remove() end
    assert.equal(FIRST_MEETING, (frame()))
    assert.equal("End ab", (frame()))
  end)

  it("lets a shot that removes itself kill one enemy only", function()
    local shot = add("a")
    add("b", { x = 8 })
    add("c", { x = -8 })
    function shot.onHandle(_, body) body:remove() end
    assert.same({ FIRST_MEETING, 2 }, { frame() })
    assert.equal("End ba", (frame()))
  end)

  it("skips the later pairs of a body that it makes inactive", function()
    local a, _, c = add("a"), add("b", { x = 8 }), add("c", { x = -8 })
    function a.onBegin() c.body:setActive(false) end
    assert.same({ FIRST_MEETING, 2 }, { frame() })
    assert.equal("Handle ab, Handle ba", (frame()))
  end)

  it("still owes an End for a pair that was skipped", function()
    local a, _, c = add("a"), add("b", { x = 8 }), add("c", { x = -8 })
    frame()
    function a.onHandle() c.body:remove() end
    assert.equal("Handle ab, Handle ba", (frame()))
    assert.equal("End ac, Handle ab, Handle ba", (frame()))
  end)

  it("sees its changes at once, while new pairs wait for the next call", function()
    local a, b, c = add("a"), add("b"), add("c", { x = 100 })
    function a.onBegin()
      a.onBegin = nil
      b.body:setPosition(100, 0)
      assert.is_true(b.body:collidesWith(c.body))
      assert.is_true(add("d").body:collidesWith(a.body))
      assert.equal(4, world:count())
    end
    assert.same({ FIRST_MEETING, 1 }, { frame() })
    assert.equal("End ab, End ba, Begin ad, Handle ad, Begin da, Handle da, "
      .. "Begin bc, Handle bc, Begin cb, Handle cb", (frame()))
  end)

  it("does not hand a removed body's pairs to a body that it adds", function()
    local a, _, c = add("a"), add("b", { x = 8 }), add("c", { x = -8 })
    function a.onBegin()
      c.body:remove()
      add("d", { x = -8 })
    end
    assert.equal(FIRST_MEETING, (frame()))
  end)

  it("may add thousands of bodies and collect garbage", function()
    local a = add("a")
    add("b", { x = 8 })
    add("c", { x = -8 })
    function a.onBegin()
      for i = 1, 2000 do world:add({}, box, { x = 20 * world:count(), y = 50 + i }) end
      collectgarbage()
    end
    assert.equal(FIRST_MEETING .. ", Begin ac, Handle ac, Begin ca, Handle ca", (frame()))
    assert.equal(2, world:testCollisions())
  end)

  it("may clear the world", function()
    local a = add("a")
    add("b")
    add("c")
    function a.onBegin()
      world:clear()
      collectgarbage()
    end
    assert.same({ FIRST_MEETING, 3 }, { frame() })
    assert.same({ "", 0 }, { frame() })
  end)

  it("has the contact of its pair even after one body is removed", function()
    local a, b, contact = add("a"), add("b", { x = 7 }), {}
    function a.onHandle(_, body) body:remove() end
    function b.onHandle(_, body, otherBody)
      contact[1], contact[2], contact[3] = body:contact(otherBody)
      contact[4] = body:collidesWith(otherBody)
    end
    frame()
    check.near({ 1, 0, 3, true }, contact)
    assert.is_nil(b.body:contact(a.body))
  end)

  it("may test another world", function()
    local a, inner, count = add("a"), sc.newWorld(), nil
    add("b")
    for _ = 1, 3 do inner:add({}, box) end
    function a.onHandle() count = inner:testCollisions() end
    assert.equal(FIRST_MEETING, (frame()))
    assert.equal(3, count)
  end)
end)

describe("an error in a hook", function()
  before_each(reset)

  it("reaches the caller with the hook's traceback, and ends the call", function()
    local a, line = add("a"), nil
    add("b")
    function a.onBegin()
      line = debug.getinfo(1, "l").currentline + 1
      error("out of fuel", 0)
    end
    local ok, message = xpcall(frame, debug.traceback)
    assert.is_false(ok)
    assert.matches("out of fuel", message, 1, true)
    assert.matches("hooks_spec.lua:" .. line .. ":", message, 1, true)
    assert.same({ "Begin ab" }, log)
  end)

  it("arrives unchanged when it is not a string", function()
    local a, problem = add("a"), {}
    add("b")
    function a.onHandle() error(problem) end
    assert.equal(problem, select(2, pcall(frame)))
  end)

  it("leaves each side with exactly one Begin", function()
    local a = add("a")
    add("b")
    function a.onBegin() error("once") end
    check.raises(frame, "once")
    assert.equal("Handle ab, Begin ba, Handle ba", (frame()))
  end)

  it("gives no End to a side that never got its Begin", function()
    local a, b = add("a"), add("b")
    function a.onHandle() error("once") end
    check.raises(frame, "once")
    b.body:setPosition(50, 0)
    assert.equal("End ab", (frame()))
  end)

  it("keeps the Ends not yet told for the next call", function()
    local a, b = add("a"), add("b")
    frame()
    function a.onEnd() error("once") end
    b.body:setPosition(50, 0)
    check.raises(frame, "once")
    assert.same({ "End ab" }, log)
    assert.equal("End ba", (frame()))
    assert.equal("", (frame()))
  end)

  it("is raised for a hook that cannot be called or looked up", function()
    world:add({}, box)
    local broken = world:add({ HandleCollision = 5 }, box)
    check.raises(frame)
    broken:remove()
    broken = world:add(setmetatable({}, { __index = function() error("strict class") end }), box)
    check.raises(frame, "strict class")
    broken:remove()
    assert.equal(0, world:testCollisions())
  end)

  for _, method in ipairs({ "testCollisions", "advance", "step" }) do
    it("is raised when it calls " .. method, function()
      local a = add("a")
      add("b")
      function a.onBegin() world[method](world, 1) end
      check.raises(frame, "'" .. method .. "'", "hook")
      -- A hook that catches the error carries on, and is still inside the call.
      function a.onHandle()
        for _ = 1, 2 do check.raises(a.onBegin, "hook") end
      end
      assert.equal("Handle ab, Begin ba, Handle ba", (frame()))
    end)
  end

  it("is raised when it yields", function()
    local a = add("a")
    add("b")
    function a.onBegin() coroutine.yield() end
    check.raises(coroutine.wrap(frame), "yield")
    assert.equal("Handle ab, Begin ba, Handle ba", (frame()))
  end)
end)

describe("world:collisions", function()
  local a, b, c

  before_each(function()
    reset()
    a, b, c = add("a"), add("b"), add("c")
  end)

  local function walk(visit)
    local names = {}
    for first, second, firstBody, secondBody in world:collisions() do
      assert.is_true(first.body == firstBody and second.body == secondBody)
      names[#names + 1] = first.name .. second.name
      if visit then visit() end
    end
    return table.concat(names, " ")
  end

  it("walks the pairs in order, and leaves the hooks alone", function()
    c.body:remove()
    assert.equal("ab", walk())
    assert.same({}, log)
    assert.equal(FIRST_MEETING, (frame()))
    b.body:setPosition(50, 0)
    assert.equal("", walk())
    assert.equal("End ab, End ba", (frame()))
  end)

  it("is a snapshot", function()
    assert.equal("ab ac bc", walk(function()
      c.body:setPosition(500, 0)
      add("d")
    end))
  end)

  it("skips bodies that were removed meanwhile", function()
    assert.equal("ab bc", walk(function()
      a.body:remove()
      add("d")
      collectgarbage()
    end))
  end)

  it("may be left early", function()
    local first, second = world:collisions()()
    assert.is_true(first == a and second == b)
    assert.equal(3, world:testCollisions())
    assert.equal("ab ac bc", walk())
  end)

  it("may yield while the world goes on", function()
    local resume = coroutine.wrap(function() return walk(coroutine.yield) end)
    resume()
    a.body:setPosition(500, 0)
    assert.equal(1, world:testCollisions())
    resume()
    resume()
    assert.equal("ab ac bc", resume())
  end)

  it("may be nested, and used in a hook", function()
    local inner = {}
    local function record() inner[#inner + 1] = walk() end
    assert.equal("ab ac bc", walk(record))
    a.onHandle = record
    frame()
    assert.equal(12, #log)
    assert.equal(("ab ac bc"):rep(5), table.concat(inner))
  end)
end)

describe("hooks that do anything at all", function()
  for seed = 1, 4 do
    it("still get one End for each Begin, with seed " .. seed, function()
      reset()
      local rng, open, begun, calm = random.new(seed), {}, 0, false
      local spawn

      local ACTIONS = {
        function(body) body:remove() end,
        function() spawn() end,
        function(body) body:setPosition(rng:real(0, 50), rng:real(0, 50)) end,
        function(body) body:setActive(not body:isActive()) end,
        function(body) body:setStatic(not body:isStatic()) end,
        function(body) body:setAgainst(rng:pick({ {}, "red", { "red", "blue" } })) end,
        function() for _ in world:collisions() do collectgarbage("step") end end,
        function() if rng:chance(0.3) then error("planned") end end,
      }
      local function act(body)
        if calm or not rng:chance(0.1) then return end
        rng:pick(ACTIONS)(rng:chance(0.5) and body or rng:pick(world:getBodies()) or body)
      end

      local class = {}
      class.__index = class
      function class.BeginCollision(_, _, body, otherBody)
        assert(not open[body][otherBody], "a second Begin")
        open[body][otherBody], begun = true, begun + 1
        act(body)
      end
      function class.HandleCollision(_, _, body, otherBody)
        assert(open[body][otherBody], "Handle without Begin")
        act(body)
      end
      function class.EndCollision(_, _, body, otherBody)
        assert(open[body][otherBody], "End without Begin")
        open[body][otherBody] = nil
        act(body)
      end
      function spawn()
        local options = { x = rng:real(0, 50), y = rng:real(0, 50) }
        options.layer = rng:pick({ "red", "blue" })
        open[world:add(setmetatable({}, class), box, options)] = {}
      end

      for _ = 1, 150 do
        while world:count() < 25 do spawn() end
        while world:count() > 35 do rng:pick(world:getBodies()):remove() end
        rng:pick(world:getBodies()):setActive(true)
        local ok, problem = pcall(world.testCollisions, world)
        assert(ok or problem:find("planned", 1, true), problem)
      end
      calm = true
      for _, body in ipairs(world:getBodies()) do body:setActive(false) end
      assert.equal(0, world:testCollisions())
      for _, body in ipairs(world:getBodies()) do assert.is_nil(next(open[body])) end
      assert.is_true(begun > 300)
    end)
  end
end)
