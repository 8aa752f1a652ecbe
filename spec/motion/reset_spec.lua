-- A pooled body forgets its past when it is reset.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"

local R, BOX, gives = sc.rect, characters.BOX, characters.gives

describe("reset", function()
  local world, add
  before_each(function() world, add = moves.newWorld() end)

  -- A function that gives the hooks that the body has heard since it was last called.
  local function listen(body)
    local log = {}
    for _, hook in ipairs { "Begin", "Handle", "End" } do
      body:getEntity()[hook .. "Collision"] = function() log[#log + 1] = hook end
    end
    return function()
      local heard = table.concat(log, " ")
      log = {}
      return heard
    end
  end

  it("ends a pair for both sides, as setActive does not", function()
    local body = add(BOX)
    local mine, theirs = listen(body), listen(add(BOX, { sensor = true }))
    local function expect(hooks)
      world:testCollisions()
      assert.same({ hooks, hooks }, { mine(), theirs() })
    end
    expect("Begin Handle")
    body:setActive(false)
    body:setActive(true)
    expect("Handle")
    body:reset()
    body:reset()
    expect("End Begin Handle")
    expect("Handle")
    body:reset()
    body:setPosition(50, 0)
    expect("End")
  end)

  it("drops the hits that were not told, but not later ones", function()
    add(R(50, -10, 2, 20))
    local shot = add(sc.circle(0, 0, 1), { sensor = true })
    local function fly()
      shot:move(100, 0)
      shot:setPosition(0, 0)
    end
    fly()
    assert.equal(1, world:testCollisions())
    fly()
    shot:reset()
    assert.equal(0, world:testCollisions())
    shot:reset()
    fly()
    assert.equal(1, world:testCollisions())
  end)

  it("drops another body's hit on it, and leaves other pairs alone", function()
    local target, body = add(BOX, { x = 50 }), add(BOX)
    add(BOX, { x = 20, sensor = true })
    local heard = listen(target)
    body:move(100, 0)
    target:reset()
    gives({ 1, "" }, world:testCollisions(), heard())
  end)

  it("clears the last hits, floor, wall and ceiling, and keeps the settings", function()
    add(sc.chain { 0, 0, 40, 0, 40, 10, 0, 10 })
    local body = add(BOX, { vx = 3, team = 2, layer = "shots" })
    body:move(99, 0)
    assert.equal("floorwallceiling", moves.support(body))
    body:reset()
    assert.equal("", moves.support(body))
    assert.is_nil(body:getHit(1) or body:getFloor() or body:getWall() or body:getCeiling())
    gives({ 30, 0 }, body:getPosition())
    gives({ 3, 2, "shots", true }, body:getVelocity(), body:getTeam(), body:getLayer(),
      body:isActive())
  end)

  it("in a hook still gives each Begin one End", function()
    local body, zone = add(BOX), add(BOX, { sensor = true })
    local heard = listen(zone)
    body:getEntity().HandleCollision = function() body:reset() end
    for _ = 1, 3 do world:testCollisions() end
    body:setPosition(50, 0)
    world:testCollisions()
    assert.equal(("Begin Handle End "):rep(3), heard() .. " ")
  end)

  it("leaves no garbage", function()
    add(R(50, 0, 10, 10))
    local body = add(BOX)
    body:getEntity().EndCollision = function() end
    assert.equal(0, check.garbage(function()
      body:reset()
      body:setPosition(0, 0)
      body:move(100, 0)
      world:testCollisions()
    end))
  end)
end)
