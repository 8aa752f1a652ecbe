-- The calls that go through LuaJIT's FFI, against the classic ones. Every other spec runs both ways
-- too: see SDLCOLLIDE_JIT in .busted.
if not (jit and jit.status()) then return end

local ffi = require "ffi"
local traceInfo = require("jit.util").traceinfo

local function open()
  for _, name in ipairs { "sdlcollide", "sdlcollide.core", "sdlcollide.direct" } do
    package.loaded[name] = nil
  end
  return (require "sdlcollide")
end

local function withoutJit(fn)
  jit.off()
  jit.flush()
  local ok, result = pcall(fn)
  jit.on()
  assert(ok, result)
  return result
end

local function isDirect(sc)
  return debug.getinfo(sc.newWorld():add({}, sc.rect(0, 0, 1, 1)).setPosition).what == "Lua"
end

local function generator(seed)
  return function(n)
    seed = seed * 16807 % 2147483647
    return seed % n + 1
  end
end

-- Every bit of every value, and how many there are.
local function spell(...)
  local words = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    local kind = type(value)
    local id = kind == "table" and rawget(value, "id")
    words[i] = kind == "number" and ("%a"):format(value)
      or kind == "userdata" and "body " .. value:getEntity().id
      or kind == "table" and (id and "entity " .. id or "{" .. spell(unpack(value)) .. "}")
      or tostring(value)
  end
  return table.concat(words, " ")
end

describe("direct calls", function()
  it("are chosen when the JIT compiler is on, and only then", function()
    assert.is_true(isDirect(open()))
    assert.is_false(isDirect(withoutJit(open)))
  end)

  it("are left out in a sandbox without the FFI or the debug library", function()
    local preloaded, library = package.preload.ffi, debug
    package.loaded.ffi, package.preload.ffi = nil, nil
    local ok, sc = pcall(open)
    package.loaded.ffi, package.preload.ffi = ffi, preloaded
    assert.is_false(isDirect(assert(ok and sc, sc)))

    _G.debug = nil
    ok, sc = pcall(open)
    _G.debug = library
    assert.is_false(isDirect(assert(ok and sc, sc)))
  end)

  it("are wrapped once, and leave older worlds working", function()
    local registry = debug.getregistry()
    registry["sdlcollide.direct.1"].worlds = nil
    local sc, told = withoutJit(open), 0
    local world = sc.newWorld()
    local entity = { HandleCollision = function() told = told + 1 end }
    local body = world:add(entity, sc.rect(0, 0, 9, 9))
    world:add({}, sc.rect(5, 5, 9, 9))
    package.loaded.sdlcollide = nil
    assert.is_true(isDirect(require "sdlcollide"))
    local wrapper = body.move
    package.loaded.sdlcollide = nil
    require "sdlcollide"
    assert.equal(wrapper, body.move)
    assert.same({ 1, 1 }, { world:testCollisions(), told })
    assert.equal(entity, world:queryPoint(1, 1)[1]:getEntity())
    assert.equal(entity, (world:collisions()()))
  end)

  it("give a script no cdata, and no userdata but its own objects", function()
    local sc, seen = open(), {}
    local world = sc.newWorld()
    local own = { world, sc.rect(0, 0, 1, 1), world:collisions() }
    own[4] = world:add({}, own[2])
    local function visit(value)
      if not value or seen[value] or value ~= value or value == _G then return end
      seen[value] = true
      assert.not_equal("cdata", type(value))
      if type(value) == "userdata" then assert.is_string(getmetatable(value).__name) end
      if type(value) == "function" then visit(getfenv(value)) end
      visit(type(value) ~= "string" and getmetatable(value))
      for key, item in pairs(type(value) == "table" and value or {}) do
        visit(key)
        visit(item)
      end
    end
    visit(own)
    for name, module in pairs(package.loaded) do
      if name:find("^sdlcollide") then visit(module) end
    end
    assert.is_true(seen[own[4].setPosition])
  end)

  it("keep the results of two calls apart in compiled code", function()
    local sc = open()
    local world, box = sc.newWorld(), sc.rect(0, 0, 1, 1)
    local a, b, total = world:add({}, box, { x = 3 }), world:add({}, box, { x = 10 }), 0
    for _ = 1, 1000 do
      local ax = a:getPosition()
      total = total + (b:getPosition() - ax)
    end
    assert.equal(7000, total)
  end)

  it("call hooks from Lua, unless a world has many functions, and lose none in between", function()
    for functionCount, expected in pairs { [8] = "Lua", [20] = "C" } do
      local sc, callers, hooks = open(), {}, {}
      local world = sc.newWorld()
      for i = 1, functionCount do
        hooks[i] = function() callers[#callers + 1] = debug.getinfo(2, "S").what end
      end
      for i = 1, 20 do
        world:add({ HandleCollision = hooks[i % functionCount + 1] }, sc.rect(0, 0, 1, 1))
      end
      world:testCollisions()
      world:testCollisions()
      assert.same({ 760, "Lua", expected, expected },
        { #callers, callers[1], callers[380], callers[381] })
    end
  end)

  it("let a game's loops and hooks compile without a cut", function()
    local sc, cuts, loops = open(), {}, 0
    local world, box, bodies, found = sc.newWorld(), sc.rect(0, 0, 10, 10), {}, {}
    local Entity = {}
    Entity.__index = Entity
    function Entity.HandleCollision(self, _, body, other) self.nx = body:contact(other) end
    world:add({}, sc.rect(0, 10, 9000, 10), { static = true })
    for i = 1, 300 do
      bodies[i] = world:add(setmetatable({}, Entity), box, { x = 20 * i })
      world:add({}, box, { x = 20 * i + 5, sensor = true })
    end
    local plays = {
      function(body)
        local x, y = body:getPosition()
        body:setPosition(x, y)
        body:setVelocity(body:getVelocity())
        assert(sc.rectsOverlap(x, y, 5, 5, body:getBounds()) and box:overlaps(x, y, box, x, y))
      end,
      function(body)
        body:move(0, 1, "stop")
        body:walk(0, 1)
        assert(body:isOnFloor() and body:getFloor():getEntity() and body:getHit(1))
      end,
      function(body)
        local x = body:getPosition()
        assert(world:raycast(x + 1, -9, x + 1, 5) and world:queryRect(x, 0, 9, 9, nil, found)[2])
      end,
    }
    local function listen(what, trace)
      local link = what == "stop" and traceInfo(trace).linktype
      loops = loops + ((link == "loop" or link == "root") and 1 or 0)
      if link == "stitch" then cuts[#cuts + 1] = trace end
    end
    local frames = {}
    for i, play in ipairs(plays) do
      setfenv(play, { assert = function(value) return value or error("wrong") end })
      -- Each has a loop of its own.
      frames[i] = assert(loadstring("local f, all = ... for i = 1, #all do f(all[i]) end"))
    end
    frames[4] = function() world:testCollisions() end
    frames[5] = function()
      for entity in world:collisions() do entity.isPaired = true end
    end
    jit.off(true)
    for i, frame in ipairs(frames) do
      jit.flush()
      jit.attach(listen, "trace")
      loops = 0
      -- A loop with a short one inside it is compiled only at a later try.
      for _ = 1, plays[i] and 20 or 1 do frame(plays[i], bodies) end
      jit.attach(listen)
      assert.same({ i, {}, true }, { i, cuts, loops > 0 })
    end
  end)
end)

describe("direct and classic calls", function()
  -- In each form, b is a body, w a world, s a shape, n a coordinate, d a short way, r a size,
  -- i an index, p a response, f a filter and l a list.
  local FORMS = {
    getPosition = "b", setPosition = "bnn", getVelocity = "b", setVelocity = "bdd", getBounds = "b",
    getEntity = "b", isRemoved = "b", collidesWith = "bb", contact = "bb", move = "bddp",
    walk = "bdd", getHit = "bi", getFloor = "b", getWall = "b", getCeiling = "b", isOnFloor = "b",
    isOnWall = "b", isOnCeiling = "b", queryPoint = "wnnfl", queryRect = "wnnrrfl",
    queryCircle = "wnnrfl", query = "wsnnfl", raycast = "wnnnnf", sweep = "wsnnddf",
    shove = "bdd", getCarry = "b", getCrusher = "b",
    overlaps = "sddsdd", rectsOverlap = "nnrrnnrr", circlesOverlap = "nnrnnr",
  }
  local NAMES = {}
  for name in pairs(FORMS) do NAMES[#NAMES + 1] = name end
  table.sort(NAMES)

  -- What the FFI would take for a pointer or a number, and what looks like a body to getmetatable.
  local function strangersTo(body, others)
    local forged, closed = newproxy(true), io.tmpfile()
    getmetatable(forged).__metatable = getmetatable(body)
    if closed then closed:close() end
    return {
      false, true, "1", "12345678", 0 / 0, 1 / 0, -1 / 0, 2 ^ 31, -1, 0.5, -1 / math.huge, forged,
      ffi.new("void *"), ffi.new("double", 1), ffi.cast("void *", body), ffi.new("int64_t", 1),
      closed or false, setmetatable({}, getmetatable(body)), unpack(others),
    }
  end

  local function play(sc, seed)
    local draw, log, world, bodies, count = generator(seed), {}, sc.newWorld(), {}, 0
    local function pick(list) return list[draw(#list)] end
    local function note(...) log[#log + 1] = spell(...) end
    local shapes = {
      sc.rect(0, 0, 12, 9), sc.circle(0, 0, 7), sc.mask({ "####", "#..#", "####" }),
      sc.polygon({ 0, 0, 14, 2, 5, 11 }), sc.tileMap({ { 1, 0, 1 }, { 1, 1, 1 } }, 8, 8),
    }

    local Entity = {}
    Entity.__index = Entity
    local function spawn(place)
      count = count + 1
      local entity = setmetatable({ id = count }, Entity)
      bodies[place] = world:add(entity, pick(shapes), {
        x = draw(120), y = draw(120), layer = pick { "a", "b" }, sensor = draw(6) == 1,
        carrier = draw(4) == 1, pushable = draw(4) == 1,
      })
    end
    for _, hook in ipairs { "BeginCollision", "HandleCollision", "EndCollision" } do
      Entity[hook] = function(self, other, body, otherBody)
        note(hook, self, other, body, otherBody, body:contact(otherBody))
        if draw(200) == 1 then otherBody:remove() end
        if draw(50) == 1 then note(pcall(body.move, body, 1, 1)) end
      end
    end
    for place = 1, 80 do spawn(place) end

    local foreign = sc.newWorld():add({ id = "foreign" }, shapes[1])
    local strangers, reused = strangersTo(foreign, { foreign, world, shapes[1] }), {}
    local makers = {
      b = function() return pick(bodies) end,
      w = function() return world end,
      s = function() return pick(shapes) end,
      n = function() return draw(480) / 4 end,
      d = function() return draw(41) / 2 - 10.5 end,
      r = function() return draw(8) == 1 and 200 or draw(40) - 1 end,
      i = function() return draw(2) end,
      p = function() return ({ "slide", "bounce", "stop", "cross" })[draw(6)] end,
      f = function() return ({ "a", "b", "unknown", { "b" }, pick(bodies) })[draw(8)] end,
      l = function() return draw(2) == 1 and reused or nil end,
    }

    local function callOne()
      local name = pick(NAMES)
      local form, arguments = FORMS[name], {}
      local length = #form
      for i = 1, length do arguments[i] = makers[form:sub(i, i)]() end
      local fn = sc[name] or arguments[1][name]
      if draw(5) == 1 then arguments[draw(length)] = strangers[draw(#strangers + 1)] end
      if draw(20) == 1 then length = draw(length) - 1 end
      note(name, pcall(function() return spell(fn(unpack(arguments, 1, length))) end))
    end

    for _ = 1, 40 do
      for _ = 1, 150 do callOne() end
      for _ = 1, 6 do
        local place = draw(#bodies)
        bodies[place]:remove()
        if draw(8) > 1 then spawn(place) end
      end
      pcall(foreign.attach, pick(bodies), pick(bodies))
      -- The world is locked while a response function runs.
      note(pcall(foreign.move, pick(bodies), 30, 30, function()
        for _ = 1, 10 do callOne() end
        return "slide"
      end))
      for a, b, aBody, bBody in world:collisions() do
        note(a, b, aBody, bBody)
        if draw(300) == 1 then bBody:remove() end
      end
      note(world:step(0.1))
    end
    return log
  end

  it("cover every wrapper", function()
    local sc, wrapped = open(), {}
    local world, box = sc.newWorld(), sc.rect(0, 0, 1, 1)
    for _, object in ipairs { sc, world, box, world:add({}, box) } do
      for name, fn in pairs(object == sc and sc or getmetatable(object).__index) do
        if type(fn) == "function" and debug.getinfo(fn).what == "Lua" then
          wrapped[#wrapped + 1] = name
        end
      end
    end
    table.sort(wrapped)
    assert.same(NAMES, wrapped)
  end)

  it("give the same results, errors and hooks, bit for bit", function()
    for seed = 1, 2 do
      local expected, actual = play(withoutJit(open), seed), play(open(), seed)
      for i = 1, math.max(#expected, #actual) do
        if expected[i] ~= actual[i] then assert.equal(expected[i], actual[i]) end
      end
      assert.is_true(#expected > 10000)
    end
  end)

  it("give the same game in compiled loops, through rollbacks and failing hooks", function()
    local game = require "spec.support.rollback_game"
    local expected = withoutJit(function() return game(open(), 1, 150) end)
    local actual = game(open(), 1, 150)
    for i = 1, math.max(#expected, #actual) do
      if expected[i] ~= actual[i] then assert.equal(expected[i], actual[i]) end
    end
    assert.is_true(#expected > 50000)
  end)

  it("give the same message when a hook blames its caller", function()
    local function messages(sc)
      local list = {}
      for i, entity in ipairs {
        { HandleCollision = function() error("mine", 2) end },
        { HandleCollision = function(_, _, body) return body:move("far") end },
        setmetatable({}, { __index = function(_, key) error("no " .. key, 2) end }),
      } do
        local world = sc.newWorld()
        world:add(entity, sc.rect(0, 0, 9, 9))
        world:add({}, sc.rect(0, 0, 9, 9))
        list[i] = select(2, pcall(world.testCollisions, world)):match("[^\n]*")
      end
      return list
    end
    local expected = messages(withoutJit(open))
    assert.same(expected, messages(open()))
    assert.equal("mine", expected[1])
  end)
end)

-- A debug hook stands in for a finalizer, which may run wherever compiled code is left.
describe("a direct call that is interrupted", function()
  local function newScene(sc)
    local world, box, scene = sc.newWorld(), sc.rect(0, 0, 10, 10), { spare = {} }
    for i = 1, 20 do scene.spare[i] = world:add({ id = -i }, box, { x = 20 * i, y = 500 }) end
    for i, x in ipairs { 0, 15, 20, 100, 100, 100 } do
      scene[i] = world:add({ id = i }, box, { x = x, y = i / 4 })
    end
    scene[1]:move(9, 0)
    scene.world, scene.box, scene.loop = world, box, world:collisions()
    return scene
  end

  local CALLS = {
    function(s) return s[1]:getPosition() end,
    function(s) return s[2]:getBounds() end,
    function(s) return s[2]:getEntity() end,
    function(s) return s[2]:contact(s[3]) end,
    function(s) return s[1]:move(-3, 2) end,
    function(s) return s[1]:walk(-3, 2) end,
    function(s) return s[1]:shove(-3, 2) end,
    function(s) return s[1]:getHit(1) end,
    function(s) return s[1]:getWall() end,
    function(s) return s.world:queryRect(0, 0, 50, 50, nil, { 1, 2, 3, 4, 5 }) end,
    function(s) return s.world:raycast(60, 5, 0, 5) end,
    function(s) return s.world:sweep(s.box, 60, 0, -60, 0) end,
    function(s) return s.loop() end,
  }

  -- None changes what the calls give.
  local INTERRUPTIONS = {
    ["renumbers the slots"] = function(s)
      for _, body in ipairs(s.spare) do body:remove() end
    end,
    ["makes other direct calls"] = function(s)
      s[4]:getBounds()
      s.world:queryRect(100, 0, 5, 5)
      s.world:raycast(105, -50, 105, 50)
    end,
  }

  for name, interrupt in pairs(INTERRUPTIONS) do
    it("at any instruction by a script that " .. name .. " gives the same result", function()
      local sc = open()
      withoutJit(function()
        for _, call in ipairs(CALLS) do
          local expected, moment, wasInterrupted = spell(call(newScene(sc))), 0, true
          while wasInterrupted do
            local scene = newScene(sc)
            moment, wasInterrupted = moment + 1, false
            debug.sethook(function()
              debug.sethook()
              wasInterrupted = true
              interrupt(scene)
            end, "", moment)
            local results = { call(scene) }
            debug.sethook()
            assert.equal(expected, spell(unpack(results)))
          end
          assert.is_true(moment > 20)
        end
      end)
    end)
  end
end)
