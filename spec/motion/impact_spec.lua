-- Where two bodies first ran into each other since the last search.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"

local R, HERO, BOX, gives = sc.rect, characters.HERO, characters.BOX, characters.gives

describe("getImpact", function()
  local world, add
  before_each(function() world, add = moves.newWorld() end)

  -- Each runs a search that finds one pair, and calls fn while that pair is told.
  local searches = {}

  local function inHook(body, fn, search)
    local calls = 0
    body:getEntity().HandleCollision = function()
      calls = calls + 1
      fn()
    end
    search()
    assert.equal(1, calls)
  end

  function searches.hook(body, fn)
    inHook(body, fn, function() world:testCollisions() end)
  end

  function searches.loop(_, fn)
    local calls = 0
    for _ in world:collisions() do
      calls = calls + 1
      fn()
    end
    assert.equal(1, calls)
  end

  for _, name in ipairs { "hook", "loop" } do
    local search = searches[name]

    local function expect(body, other, impact)
      search(body, function() gives(impact, body:getImpact(other)) end)
    end

    describe("in a " .. name, function()
      it("tells a stomp from a bump, to both bodies, once", function()
        local enemy, hero = add(R(-6, -12, 12, 12)), add(HERO, { x = 6, y = -13, blockedBy = {} })
        hero:walk(0, 6)
        search(hero, function()
          gives({ 0, -1, 4, -12 }, hero:getImpact(enemy))
          gives({ 0, 1, 4, -12 }, enemy:getImpact(hero))
          gives({ 1, 0, 4, 4, -9.5 }, hero:contact(enemy))
        end)
        expect(hero, enemy, {})
      end)

      it("gives the first of several, though they have parted", function()
        local post, body = add(R(50, -20, 10, 50), { sensor = true }), add(BOX)
        body:move(100, 0)
        body:move(-100, 0)
        expect(body, post, { -1, 0, 50, 5 })
      end)

      it("gives a wall's tile", function()
        local map = add(sc.tileMap({ { 0, 0, 0 }, { 0, 0, 1 } }, 16, 16))
        local body = add(BOX, { y = 19 })
        body:move(100, 0)
        expect(body, map, { -1, 0, 32, 24, 3, 2 })
      end)

      it("gives where a shot and its moving target met in advance", function()
        local shot = add(sc.circle(0, 0, 2), { vx = 100 })
        local target = add(R(62, -20, 80, 40), { vx = -20 })
        world:advance(1)
        expect(shot, target, { -1, 0, 52, 0 })
      end)

      it("gives nil for a pair that already overlapped", function()
        local zone, body = add(R(5, 0, 50, 10), { sensor = true }), add(BOX)
        expect(body, zone, {})
        body:move(10, 0)
        expect(body, zone, {})
      end)

      it("gives nil for a pair that began by teleport, transform or activation", function()
        for _, begin in ipairs {
          function(body) body:setPosition(15, 0) end,
          function(body) body:setTransform(0, 0, 0, 3) end,
          function(body)
            body:setActive(false)
            body:move(25, 0)
            body:setActive(true)
          end,
        } do
          world:clear()
          local zone, body = add(R(20, 0, 50, 10), { sensor = true }), add(BOX)
          begin(body)
          expect(body, zone, {})
        end
      end)

      it("gives nil for a body that it did not meet", function()
        add(R(50, 0, 10, 10))
        local body, far = add(BOX), add(BOX, { y = 99 })
        body:move(100, 0)
        expect(body, far, {})
      end)
    end)
  end

  it("gives a ball's bounce in the hooks of step", function()
    local wall = add(R(50, -50, 10, 100), { static = true })
    local ball = add(sc.circle(0, 0, 5), { vx = 90, vy = 20, mass = 1 })
    inHook(ball, function()
      gives({ -1, 0, 50, 10 }, ball:getImpact(wall))
      gives({ 1, 0, 50, 10 }, wall:getImpact(ball))
    end, function() world:step(1) end)
  end)

  it("still answers the second body when the first has removed itself", function()
    local shot, wall = add(sc.circle(0, 0, 2), { vx = 100 }), add(R(50, -50, 10, 100))
    shot:getEntity().HandleCollision = function() shot:remove() end
    inHook(wall, function() gives({ 1, 0, 50, 0 }, wall:getImpact(shot)) end,
      function() world:step(1) end)
  end)

  it("leaves no garbage", function()
    local wall, body, calls = add(R(50, 0, 10, 10)), add(BOX), 0
    body:getEntity().HandleCollision = function()
      if body:getImpact(wall) then calls = calls + 1 end
    end
    assert.equal(0, check.garbage(function()
      body:setPosition(0, 0)
      body:move(100, 0)
      world:testCollisions()
    end))
    assert.equal(4, calls)
  end)

  it("raises for what is not a body", function()
    local body = add(BOX)
    check.raises(function() body:getImpact() end, "bad argument", "getImpact")
    for _, bad in ipairs { {}, BOX, 1 } do
      check.raises(function() body:getImpact(bad) end, "bad argument", "getImpact")
    end
  end)
end)
