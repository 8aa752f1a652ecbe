-- Moves and walks that take other bodies along: `carrier` and `pushable`.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"

local R, HERO, BOX, gives = sc.rect, characters.HERO, characters.BOX, characters.gives
local CRATE = R(0, -10, 10, 10)

local add, ground

local function settled(shape, x, y, options) return characters.settle(add(shape, options), x, y) end

local function wall(...) return add(R(...), { static = true }) end

local function isAt(body, x, y) assert.same({ x, y }, { body:getPosition() }) end

local function newGround()
  add = select(2, moves.newWorld())
  ground = wall(0, 100, 400, 20)
end

describe("a carrier", function()
  local cart, hero
  before_each(function()
    newGround()
    cart = settled(R(-10, -10, 20, 10), 50, 100, { carrier = true })
    hero = settled(HERO, 50, 90)
  end)

  it("takes its rider along when it walks and moves", function()
    gives({ 80, 100, 1 }, cart:walk(30, 1))
    isAt(hero, 80, 90)
    gives({ 80, 95, 0 }, cart:move(0, -5))
    isAt(hero, 80, 85)
    gives({ cart, 0, -1, 80, 85 }, hero:getFloor())
    gives({ 30, -5 }, hero:getCarry())
    assert.is_false(cart:isOnCeiling())
  end)

  it("leaves it behind without the option, and in testMove", function()
    gives({ 80, 95, 0 }, cart:testMove(30, -5))
    cart:setCarrier(false)
    cart:walk(30, 1)
    isAt(hero, 50, 90)
  end)

  it("is blocked by a rider that has no room, and slides on with it", function()
    wall(0, 60, 400, 10)
    gives({ 70, 92, 1 }, cart:move(20, -20))
    isAt(hero, 70, 82)
    gives({ hero, 0, 1, 70, 82 }, cart:getCeiling())
    gives({ hero }, (cart:getHit(1)))
    gives({}, hero:getCrusher())
  end)

  it("goes on through a rider without room that does not block it", function()
    wall(0, 60, 400, 10)
    hero:setLayer("hero")
    cart:setBlockedBy("default")
    gives({ 50, 88, 0 }, cart:move(0, -12))
    isAt(hero, 50, 82)
  end)

  it("loses a rider to a wall", function()
    wall(60, 0, 10, 89)
    gives({ 150, 100, 1 }, cart:walk(100, 1))
    isAt(hero, 56, 90)
    assert.is_false(hero:isOnFloor())
  end)

  it("keeps its floor under a crusher that reaches the ground", function()
    hero:remove()
    add(R(0, 0, 60, 20), { x = 20, y = 60 }):shove(0, 20)
    cart:walk(0, 1)
    gives({ ground }, (cart:getFloor()))
  end)

  it("takes it up steps and slopes", function()
    wall(70, 97, 330, 3)
    add(sc.polygon { 100, 97, 200, 47, 200, 97 }, { static = true })
    cart:setStepHeight(3)
    cart:walk(100, 1)
    gives({ 150, 67 }, cart:getPosition())
    gives({ 150, 57 }, hero:getPosition())
  end)

  it("takes it along when it is pushed, by a walker or by a shove", function()
    cart:setPushable(true)
    settled(R(-4, -8, 8, 8), 30, 100):walk(16, 1)
    isAt(hero, 60, 90)
    add(R(0, 0, 5, 5), { x = 75, y = 93 }):shove(-8, 0)
    assert.equal(hero:getPosition(), (cart:getPosition()))
  end)
end)

describe("a pushable body", function()
  local hero, first, second
  before_each(function()
    newGround()
    wall(100, 0, 10, 100)
    first = settled(CRATE, 40, 100, { pushable = true })
    second = settled(CRATE, 60, 100, { pushable = true })
    hero = settled(HERO, 20, 100)
  end)

  it("goes along, with those behind it, as far as they fit", function()
    gives({ 76, 100, 1, first, -1, 0, 40, 95 }, hero:testMove(100, 0))
    isAt(first, 40, 100)
    gives({ 76, 100, 2 }, hero:walk(100, 1))
    isAt(hero, 76, 100)
    isAt(first, 80, 100)
    isAt(second, 90, 100)
    gives({ first, -1, 0, 80, 94 }, hero:getWall())
    gives({ ground, 0, -1, 85, 100 }, first:getFloor())
    gives({ 40, 0 }, first:getCarry())
  end)

  it("is stopped by a body that is not pushable", function()
    second:setPushable(false)
    hero:move(100, 0)
    isAt(first, 50, 100)
    isAt(second, 60, 100)
  end)

  it("fits by its own blockedBy", function()
    first:setBlockedBy({})
    hero:move(100, 0)
    isAt(first, 90, 100)
    isAt(second, 90, 100)
  end)

  it("stays when it is static, crossed or ignored", function()
    for _, response in ipairs { "cross", function() end } do
      hero:move(30, 0, response)
      hero:setPosition(20, 100)
    end
    first:setStatic(true)
    hero:move(30, 0)
    isAt(first, 40, 100)
  end)

  it("is pushed before the response acts", function()
    assert.equal(76, (hero:testMove(100, 0, "stop")))
    gives({ 72, 100, 1 }, hero:move(60, 0, "bounce"))
    isAt(first, 80, 100)
  end)

  it("is asked about once", function()
    local asked = 0
    hero:move(100, 0, function(_, body)
      if body == first then asked = asked + 1 end
      return "slide"
    end)
    assert.equal(1, asked)
    isAt(hero, 76, 100)
  end)

  it("is answered by its tile when it is a tile map with no room, even at a joint", function()
    local map = add(sc.tileMap({ { 0, 1 }, { 1, 0 } }, 5, 5), { x = 195, y = 85, pushable = true })
    local pole = add(sc.segment(0, -10, 0, 0), { x = 200, y = 80 })
    for _, response in ipairs { "bounce", function() return "bounce" end } do
      gives({ 200, 80, 1, map, 0, -1, 200, 90, 1, 2 }, pole:testMove(0, 30, response))
    end
  end)

  it("is pushed along a wall that the mover slides on", function()
    hero:move(30, 30)
    isAt(hero, 50, 100)
    isAt(first, 54, 100)
  end)

  it("is pushed down and up by a move, but not by a walk", function()
    local crate, jumper = add(BOX, { x = 200, y = 40, pushable = true }), add(BOX, { x = 200 })
    jumper:walk(1, 50)
    isAt(jumper, 201, 30)
    jumper:move(0, 10)
    isAt(crate, 200, 50)
    jumper:setPosition(200, 80)
    jumper:walk(0, -50)
    isAt(crate, 200, 50)
  end)

  it("is pushed only sideways by a round walker in the air", function()
    local ball = add(sc.circle(0, 0, 5), { x = 209, y = 42, pushable = true })
    local walker = add(sc.circle(0, 0, 5), { x = 197, y = 40 })
    for i = 1, 10 do walker:walk(2, i % 2 * 0.1) end
    local x, y = ball:getPosition()
    assert.is_true(x > 212)
    assert.equal(42, y)
  end)

  it("is pushed up a slope, smooth or of pixels, at full speed", function()
    local slope = sc.polygon { 150, 100, 350, 0, 350, 100 }
    local pixels = sc.mask(360, 100)
    pixels:fill(slope)
    for _, hill in ipairs { slope, pixels } do
      newGround()
      add(hill, { static = true })
      local crate, walker = settled(CRATE, 130, 100, { pushable = true }), settled(HERO, 126, 100)
      for _ = 1, 50 do
        walker:walk(2, 1)
        crate:walk(0, 1)
      end
      gives({ 226, 230 }, (walker:getPosition()), (crate:getPosition()))
      assert.is_true(walker:isOnFloor() and crate:isOnFloor())
    end
  end)

  it("is pushed over a hill by a round walker, whose head gets under its corner", function()
    local slope = sc.polygon { 100, 100, 200, 50, 300, 100 }
    local pixels = sc.mask(300, 100)
    pixels:fill(slope)
    for _, hill in ipairs { slope, pixels } do
      for _, shape in ipairs { sc.capsule(0, -8, 0, -4, 4), sc.circle(0, -5, 5) } do
        newGround()
        add(hill, { static = true })
        local crate = settled(R(-8, -16, 16, 16), 90, 100, { pushable = true })
        local walker = settled(shape, 70, 100)
        for _ = 1, 220 do
          walker:walk(1.1, 1)
          assert(not walker:collidesWith(crate))
          crate:walk(0, 2)
        end
        check.near(312, (walker:getPosition()), 1e-6)
        assert.is_true(crate:getPosition() > 312 and walker:isOnFloor() and crate:isOnFloor())
      end
    end
  end)

  it("leaves no garbage", function()
    assert.equal(0, check.garbage(function() hero:walk(17, 1) end))
  end)
end)
