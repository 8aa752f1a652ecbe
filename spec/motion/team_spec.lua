-- Bodies of one team never meet or block each other.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"

local R, BOX, gives = sc.rect, characters.BOX, characters.gives

describe("a team", function()
  local world, add, friend, foe, body
  before_each(function()
    world, add = moves.newWorld()
    friend, foe = add(R(20, 0, 5, 10), { team = 1 }), add(R(60, 0, 5, 10), { team = 2 })
    body = add(BOX, { team = 1 })
  end)

  it("is passed through, until the mover leaves it", function()
    gives({ 50, 0, 1 }, body:move(100, 0, "stop"))
    assert.equal(1, world:testCollisions())
    body:setTeam(nil)
    assert.is_nil(body:getTeam())
    gives({ 25, 0, 1 }, body:move(-100, 0, "stop"))
  end)

  it("is left out of walks, crossings, testMove and fitsAt", function()
    assert.is_true(body:fitsAt(18, 0))
    assert.is_false(body:fitsAt(58, 0))
    gives({ 50, 0, 1, foe, -1, 0, 60, 5 }, body:testMove(100, 0))
    gives({ 10, 0, 0 }, body:walk(10, 0))
    assert.is_false(body:isOnWall())
    gives({ 110, 0, 1 }, body:move(100, 0, "cross"))
  end)

  it("is left out by a body used as a filter, and by no other filter", function()
    gives({ foe, 55 / 95, -1, 0, 60, 5 }, world:raycast(5, 5, 100, 5, body))
    assert.equal(foe, (world:sweep(BOX, 0, 0, 100, 0, body)))
    assert.equal(1, #world:raycastAll(5, 5, 100, 5, body))
    check.near({ foe }, world:queryRect(0, 0, 100, 10, body))
    check.near({ foe }, world:query(R(0, 0, 100, 10), 0, 0, body))
    check.near({}, world:queryCircle(22, 5, 3, body))
    check.near({}, world:queryPoint(22, 5, body))
    check.near({ friend }, world:queryPoint(22, 5, "default"))
  end)

  it("makes no pair, and joining one ends a pair", function()
    local log, entity = {}, body:getEntity()
    function entity.BeginCollision() log[#log + 1] = "Begin" end
    function entity.EndCollision() log[#log + 1] = "End" end
    for _, static in ipairs { false, true } do
      friend:setStatic(static)
      body:setPosition(18, 0)
      assert.equal(0, world:testCollisions())
      assert.is_nil(world:collisions()())
      friend:setTeam(3)
      assert.equal(1, world:testCollisions())
      friend:setTeam(1)
      assert.equal(0, world:testCollisions())
    end
    assert.same({ "Begin", "End", "Begin", "End" }, log)
    assert.is_true(body:collidesWith(friend))
  end)

  it("is not hit by its own shot", function()
    local met = {}
    body:getEntity().HandleCollision = function(_, _, _, other) met[#met + 1] = other end
    body:setVelocity(100, 0)
    assert.equal(1, world:step(1))
    check.near({ foe }, met)
  end)

  it("does not bounce its own ball", function()
    friend:setMass(1)
    body:setMass(1)
    body:setVelocity(100, 0)
    world:advance(0.6)
    gives({ 40, 0 }, body:getPosition())
    gives({ 0, 0 }, friend:getVelocity())
  end)

  it("may be any whole number, and no team is not a team", function()
    for _, team in ipairs { 0, -1, 7, 1000000 } do
      body:setTeam(team)
      assert.equal(team, body:getTeam())
      friend:setTeam(team)
      gives({ 50 }, (body:testMove(100, 0)))
      friend:setTeam(nil)
      gives({ 10 }, (body:testMove(100, 0)))
    end
    body:setTeam(nil)
    gives({ 10 }, (body:testMove(100, 0)))
    assert.is_nil(add(BOX):getTeam())
  end)

  it("refuses anything else, and changes nothing", function()
    for _, bad in ipairs { 1.5, 0 / 0, math.huge, "red", true, {} } do
      check.raises(function() body:setTeam(bad) end, "setTeam")
      check.raises(function() add(BOX, { team = bad }) end, "team")
    end
    gives({ 1, 3 }, body:getTeam(), world:count())
  end)

  it("changes without garbage", function()
    assert.equal(0, check.garbage(function() body:setTeam(body:getTeam() + 1) end))
  end)
end)
