-- A function that chooses, body by body and tile by tile, what a move does.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local collector = require "spec.support.collector"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"

local R, HERO, BOX, gives = sc.rect, characters.HERO, characters.BOX, characters.gives
local METHODS = { "move", "testMove", "walk" }

-- A response that gives answers[name], or else `default`, and the names that it was asked about.
local function recorder(answers, default)
  local asked = {}
  return function(entity, body, col, row)
    assert.equal(entity, body:getEntity())
    local name = col and ("%d,%d"):format(col, row) or entity.name
    asked[#asked + 1] = name
    if answers[name] == nil then return default end
    return answers[name]
  end, asked
end

local function sorted(names)
  table.sort(names)
  return table.concat(names, " ")
end

describe("a response function", function()
  local world, add
  before_each(function() world, add = moves.newWorld() end)
  local function named(name, shape, options) return world:add({ name = name }, shape, options) end

  describe("among four posts", function()
    local a, c, body
    before_each(function()
      a = named("a", R(20, 0, 5, 10))
      named("b", R(40, 0, 5, 10))
      c = named("c", R(60, 0, 5, 10))
      named("d", R(80, 0, 5, 10))
      body = named("mover", BOX)
    end)

    local function expectUnmoved()
      gives({ 0, 0 }, body:getPosition())
      gives({}, body:getHit(1))
      assert.equal(0, world:testCollisions())
      gives({ 10 }, (body:testMove(100, 0)))
    end

    for _, method in ipairs(METHODS) do
      it("crosses, ignores and stops in " .. method .. ", and is not asked beyond", function()
        local response, asked = recorder { a = "cross", c = "stop" }
        local x, y, hits = body[method](body, 100, 0, response)
        gives({ 50, 0, 2 }, x, y, hits)
        assert.equal("a b c", sorted(asked))
        if method ~= "testMove" then gives({ a, c }, body:getHit(1), (body:getHit(2))) end
      end)

      it("leaves the body unmoved when it raises in " .. method, function()
        local problem = {}
        local ok, raised = pcall(body[method], body, 100, 0, function(_, other)
          if other == c then error(problem) end
          return "cross"
        end)
        assert.is_false(ok)
        assert.equal(problem, raised)
        expectUnmoved()
      end)

      it("may give nothing else in " .. method, function()
        for _, bad in ipairs { true, 0, "touch", "", {} } do
          check.raises(function() body[method](body, 100, 0, recorder({ a = "cross" }, bad)) end,
            "returned response")
          expectUnmoved()
        end
      end)

      it("leaves no garbage in " .. method, function()
        local function response(entity) return entity.name == "c" and "slide" or "cross" end
        assert.equal(0, check.garbage(function()
          body:setPosition(0, 0)
          assert(body[method](body, 100, 0, response) == 50)
          world:testCollisions()
        end))
      end)

      it("may query and try moves in " .. method .. ", and change another world", function()
        local scout, elsewhere = add(BOX, { y = 50 }), sc.newWorld():add({}, BOX)
        local function stop() return "stop" end
        local x, y, hits = body[method](body, 100, 0, function(_, other)
          assert.equal(4, #world:queryRect(15, 0, 100, 10, function() return true end))
          assert.equal(a, (world:raycast(15, 5, 100, 5, body)))
          gives({ 0, 0 }, body:getPosition())
          assert.is_true(body:fitsAt(0, 20))
          gives({ 10 }, (body:testMove(100, 0, stop)))
          gives({ 10 }, (select(2, scout:testMove(0, -99))))
          elsewhere:move(1, 0, stop)
          collector.collect()
          return other == c and "stop" or "cross"
        end)
        gives({ 50, 0, 3 }, x, y, hits)
      end)

      it("may not change that world or its shapes in " .. method, function()
        local mask, map = sc.mask { "#." }, sc.tileMap({ { 1, 0 } }, 8, 8)
        add(mask, { y = 500 })
        add(map, { y = 600 })
        local changes = {
          add = function() add(BOX, { y = 900 }) end,
          remove = function() a:remove() end,
          removeMover = function() world:remove(body) end,
          clear = function() world:clear() end,
          setPosition = function() a:setPosition(0, 99) end,
          setTransform = function() a:setTransform(0, 99, 1) end,
          setShape = function() a:setShape(HERO) end,
          setActive = function() a:setActive(false) end,
          setSensor = function() a:setSensor(true) end,
          setLayer = function() a:setLayer("other") end,
          setZ = function() a:setZ(3) end,
          setOneWay = function() a:setOneWay("right") end,
          setTeam = function() a:setTeam(1) end,
          setBlockedBy = function() body:setBlockedBy {} end,
          setUpDirection = function() body:setUpDirection(1, 0) end,
          move = function() a:move(0, 99) end,
          walk = function() body:walk(1, 1) end,
          reset = function() body:reset() end,
          step = function() world:step(1) end,
          testCollisions = function() world:testCollisions() end,
          maskSet = function() mask:set(1, 0, true) end,
          maskFill = function() mask:fill(BOX) end,
          maskErase = function() mask:erase(BOX) end,
          maskInvert = function() mask:invert() end,
          mapSet = function() map:set(2, 1, 1) end,
          mapDefine = function() map:define(1, false) end,
        }
        for name, change in pairs(changes) do
          local allowed
          body[method](body, 100, 0, function()
            allowed = pcall(change)
            return "stop"
          end)
          assert.is_false(allowed, name)
          body:setPosition(0, 0)
        end
        gives({ 7, 20, 0, 5, 10 }, world:count(), a:getBounds())
        gives({ true, false, 0, true }, mask:get(0, 0), mask:get(1, 0), map:get(2, 1),
          map:containsPoint(4, 4))
        for _, name in ipairs { "maskSet", "mapSet", "setPosition", "add" } do changes[name]() end
      end)
    end

    it("lets a finalizer change the world, and the move starts again", function()
      local doomed = c
      gives({ 70, 0, 1 }, body:move(100, 0, function(entity)
        if doomed then
          collector.onCollect(doomed.remove, doomed)
          doomed = nil
          collector.collect()
        end
        return entity.name >= "c" and "stop"
      end))
      assert.is_true(c:isRemoved())
    end)

    it("that tries the same move without end raises", function()
      local function response() body:testMove(100, 0, response) end
      check.raises(function() body:move(100, 0, response) end)
      expectUnmoved()
      a:remove()
    end)

    it("does not hide from hooks what it ignores", function()
      local met = {}
      body:getEntity().HandleCollision = function(_, other) met[#met + 1] = other.name end
      body:move(100, 0, recorder { a = "cross", b = false, c = "stop" })
      world:testCollisions()
      assert.same({ "a", "b", "c" }, met)
    end)
  end)

  it("slides on one body and bounces off another, in one move", function()
    named("floor", R(-100, 10, 300, 10))
    named("wall", R(40, -50, 10, 60))
    local response = recorder { floor = "slide", wall = "bounce" }
    gives({ 10, 0, 2 }, add(BOX):move(50, 5, response))
  end)

  it("is not asked about what could not block, or is only near the path", function()
    local entity = { name = "own" }
    local body = world:add(entity, BOX, { blockedBy = "default", team = 1 })
    world:add(entity, R(20, 20, 5, 5))
    for i, options in ipairs { { sensor = true }, { layer = "ghost" }, { active = false },
      { z = 5 }, { team = 1 } } do
      named("passed " .. i, R(20 + 10 * i, 20 + 10 * i, 5, 5), options)
    end
    named("beside", R(80, 10, 10, 10))
    named("behind", R(-12, -12, 10, 10))
    named("beyond", R(112, 112, 10, 10))
    local response, asked = recorder({}, "stop")
    gives({ 100, 100, 0 }, body:move(100, 100, response))
    assert.same({}, asked)
  end)

  it("is asked once about a body that is met again and again, and anew in the next call", function()
    named("room", sc.chain { 0, 0, 40, 0, 40, 40, 0, 40, 0, 0 })
    local body, response, asked = add(BOX, { x = 5, y = 7 }), recorder({}, "bounce")
    body:move(500, 330, response)
    assert.same({ "room" }, asked)
    body:move(500, 330, response)
    assert.same({ "room", "room" }, asked)
  end)

  it("is asked about each tile that is reached, and no other", function()
    add(moves.fullMap(300, 3, 10))
    local response, asked = recorder({ ["250,2"] = "stop" }, "cross")
    gives({ 2484, 12, 250 }, add(R(0, 0, 6, 6), { x = -20, y = 12 }):move(5000, 0, response))
    assert.equal(250, #asked)
    for _, name in ipairs(asked) do assert.matches(",2$", name) end
  end)

  it("makes no floor of what it ignores or crosses", function()
    named("floor", R(-50, 0, 100, 10))
    local body = add(HERO)
    for _, answer in ipairs { false, "cross", "slide" } do
      body:walk(1, 0, recorder({}, answer))
      assert.equal(answer == "slide", body:isOnFloor())
    end
  end)

  describe("in a walk over two rows of tiles", function()
    local map, body
    before_each(function()
      map = add(sc.tileMap({ { 0, 0, 0 }, { 1, 1, 1 }, { 1, 1, 1 } }, 16, 16))
      body = add(HERO, { x = 24, y = 12 })
    end)

    it("opens a hole, whose floor was an inner seam", function()
      gives({ 24, 32, 1 }, body:walk(0, 40, recorder({ ["2,2"] = false }, "slide")))
      gives({ map, 0, -1, 24, 32, 2, 3 }, body:getFloor())
    end)

    it("opens a hole, whose walls were inner seams", function()
      local response = recorder({ ["2,2"] = false }, "slide")
      body:walk(0, 40, response)
      body:walk(20, 1, response)
      gives({ 28, 32 }, body:getPosition())
      gives({ map, -1, 0, 32, 26, 3, 2 }, body:getWall())
    end)

    it("just blocks, whichever way of blocking it names", function()
      for _, answer in ipairs { "slide", "stop", "bounce" } do
        body:setPosition(24, 12)
        body:walk(10, 40, recorder({}, answer))
        gives({ 34, 16 }, body:getPosition())
      end
    end)

    it("is the only third argument that counts", function()
      for _, extra in ipairs { "cross", 0.016, {}, true } do
        body:setPosition(24, 12)
        gives({ 24, 16, 1 }, body:walk(0, 40, extra))
      end
    end)
  end)
end)
