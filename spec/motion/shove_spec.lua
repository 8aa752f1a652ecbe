-- What a shove does to riders and to the bodies in its way, by the numbers.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"

local R, HERO, BOX, gives = sc.rect, characters.HERO, characters.BOX, characters.gives

describe("shove", function()
  local world, add
  before_each(function() world, add = moves.newWorld() end)

  local function settled(shape, x, y) return characters.settle(add(shape), x, y) end

  local function wall(...) return add(R(...), { static = true }) end

  local function isAt(body, x, y) assert.same({ x, y }, { body:getPosition() }) end

  local function pairsFound()
    local found = {}
    for _, _, a, b in world:collisions() do
      found[a], found[b] = found[a] or {}, found[b] or {}
      found[a][b], found[b][a] = true, true
    end
    return function(a, b) return found[a] and found[a][b] or false end
  end

  describe("carries", function()
    local lift
    before_each(function() lift = add(R(0, 0, 100, 10), { y = 100 }) end)

    it("a stack, until its top jumps off", function()
      local crate = settled(R(-5, -10, 10, 10), 50, 100)
      local hero = settled(HERO, 50, 90)
      gives({ 7, 97, 0 }, lift:shove(7, -3))
      isAt(crate, 57, 97)
      isAt(hero, 57, 87)
      gives({ crate, 0, -1, 57, 87 }, hero:getFloor())
      gives({ 7, -3 }, hero:getCarry())
      gives({ 7, 597, 0 }, lift:shove(0, 500))
      isAt(hero, 57, 587)
      gives({ 7, 497 }, hero:getCarry())
      gives({ 57, 582, 0 }, hero:walk(0, -5))
      gives({ 0, 0 }, hero:getCarry())
      lift:shove(10, 0)
      isAt(hero, 57, 582)
    end)

    it("nobody who has not walked, is static, or has been put elsewhere", function()
      local fresh, static = add(HERO, { x = 10, y = 100 }), settled(HERO, 30, 100)
      local gone = settled(HERO, 50, 100)
      static:setStatic(true)
      gone:setPosition(50, 99)
      lift:shove(3, 0)
      isAt(fresh, 10, 100)
      isAt(static, 30, 100)
      isAt(gone, 50, 99)
    end)

    it("a rider as far as a wall, which scrapes it off", function()
      local post, hero = wall(60, 0, 10, 999), settled(HERO, 50, 100)
      world:testCollisions()
      gives({ 20, 100, 0 }, lift:shove(20, 0))
      isAt(hero, 56, 100)
      gives({}, hero:getCrusher())
      gives({ lift, 0, -1, 56, 100 }, hero:getFloor())
      assert.is_true(pairsFound()(hero, post))
      lift:shove(500, 500)
      check.near({ 56, 140 }, { hero:getPosition() }, 0.5)
    end)

    it("a rider on again, once it has sunk past the wall", function()
      wall(60, 0, 10, 99)
      local hero = settled(HERO, 56, 100)
      lift:shove(20, 20)
      isAt(hero, 65, 120)
    end)

    it("a rider down only as far as a ledge that it also stands over", function()
      wall(100, 100, 50, 10)
      local hero = settled(HERO, 98, 100)
      lift:shove(-1, 30)
      isAt(hero, 98, 100)
    end)

    it("a rider into a standing body without pushing that", function()
      local hero, other = settled(HERO, 50, 100), add(BOX, { x = 60, y = 85 })
      lift:shove(20, 0)
      isAt(hero, 56, 100)
      isAt(other, 60, 85)
    end)

    it("a rider that lifts what is above it", function()
      local hero, other = settled(HERO, 50, 100), add(BOX, { x = 45, y = 70 })
      lift:shove(0, -20)
      isAt(hero, 50, 80)
      isAt(other, 45, 58)
    end)

    it("a rider that keeps its own hits", function()
      local hero = settled(HERO, 50, 100)
      wall(60, 0, 10, 99)
      lift:shove(20, 0)
      gives({ lift, 0, -1, 50, 100 }, hero:getHit(1))
      gives({}, hero:getHit(2))
      assert.is_false(hero:isOnWall())
    end)

    it("a rider that hangs from it, by that one's own up", function()
      local bat = add(BOX, { x = 20, y = 110, upX = 0, upY = 1 })
      bat:walk(0, -1)
      lift:shove(5, -40)
      isAt(bat, 25, 70)
    end)

    it("a rider through a coin, and tells the hooks", function()
      local hero, coin = settled(HERO, 50, 100), add(BOX, { x = 300, y = 85, sensor = true })
      lift:shove(900, 0)
      assert.is_true(pairsFound()(hero, coin))
    end)

    it("without garbage", function()
      settled(HERO, 50, 100)
      assert.equal(0, check.garbage(function() lift:shove(1, 1, 0.001) end))
    end)
  end)

  it("crushes a body that has no room, while the two overlap", function()
    wall(50, -50, 10, 100)
    local box, ram = add(BOX, { x = 20 }), add(R(0, -20, 10, 50))
    gives({ 30, 0, 0 }, ram:shove(30, 0))
    isAt(box, 40, 0)
    gives({ 34, 0, 1 }, ram:shove(4, 0))
    isAt(box, 40, 0)
    gives({ ram }, box:getCrusher())
    assert.is_true(pairsFound()(box, ram))
    gives({ 33, 0, 1 }, ram:shove(-1, 0))
    gives({ 30, 0, 0 }, ram:shove(-3, 0))
    gives({}, box:getCrusher())
    ram:setPosition(34, 0)
    gives({}, box:getCrusher())
  end)

  it("crushes the body next to it, when a chain has no room", function()
    wall(50, -50, 10, 100)
    local near, far, ram = add(BOX, { x = 12 }), add(BOX, { x = 25 }), add(R(0, -20, 10, 50))
    gives({ 23, 0, 1 }, ram:shove(23, 0))
    isAt(near, 30, 0)
    isAt(far, 40, 0)
    gives({ ram }, near:getCrusher())
    gives({}, far:getCrusher())
  end)

  it("crushes the foot of a stack that meets a roof", function()
    wall(0, 60, 100, 10)
    local lift = add(R(0, 0, 100, 10), { y = 100 })
    local crate, hero = settled(R(-5, -10, 10, 10), 50, 100), settled(HERO, 50, 90)
    gives({ 0, 90, 1 }, lift:shove(0, -10))
    isAt(hero, 50, 82)
    gives({ lift }, crate:getCrusher())
  end)

  it("pushes a chain along the normal, through a sensor", function()
    local ram, sensor = add(R(0, -50, 10, 100)), add(R(500, 0, 1, 10), { sensor = true })
    local first, second = add(BOX, { x = 20 }), add(BOX, { x = 35 })
    gives({ 1000, 4, 0 }, ram:shove(1000, 4))
    isAt(first, 1010, 0)
    isAt(second, 1020, 0)
    gives({ 990, 0 }, first:getCarry())
    local met = pairsFound()
    assert.is_true(met(first, sensor) and met(second, sensor) and met(ram, first))
    gives({ -1, 0, 20, 5 }, (function()
      ram:setPosition(0, 0)
      first:setPosition(20, 0)
      ram:shove(11, 0)
      for _, _, a, b in world:collisions() do
        if a == ram and b == first then return ram:getImpact(first) end
      end
    end)())
  end)

  it("lets go of a body that slides off its corner", function()
    local ram, box = add(BOX), add(BOX, { x = 10 })
    ram:shove(100, 50)
    isAt(box, 30, 0)
  end)

  it("pushes a body up a slope, smooth or of pixels", function()
    local slope = sc.polygon { 30, 100, 230, 0, 230, 100 }
    local pixels = sc.mask(240, 100)
    pixels:fill(slope)
    for _, ground in ipairs { slope, pixels } do
      world, add = moves.newWorld()
      wall(0, 100, 300, 10)
      add(ground, { static = true })
      local ram, box = add(R(0, 0, 10, 100), { static = true }), add(BOX, { x = 12, y = 90 })
      gives({ 110, 0, 0 }, ram:shove(110, 0))
      check.near({ 120, 40 }, { box:getPosition() }, ground == slope and 1e-9 or 1)
    end
  end)

  it("takes along a body that is sunk in it, under a notch of its outline", function()
    local ram = add(sc.group { sc.circle(3, -1, 4), sc.circle(0, 0, 4) })
    local ball = add(sc.circle(0, 0, 1), { x = 2, y = 2 })
    gives({ 7, 8, 0 }, ram:shove(7, 8))
    gives({ 8.85, 10.1125 }, ball:getPosition())
  end)

  it("takes along all that lies in a scoop", function()
    local scoop = add(sc.chain { 0, -40, 0, -10, 15, 0, 30, -10, 30, -40 })
    local balls = {}
    for i = 1, 3 do balls[i] = add(sc.circle(0, 0, 4.9), { x = 10 * i - 5, y = -20 }) end
    gives({ 0, -300, 0 }, scoop:shove(0, -300))
    for _, ball in ipairs(balls) do assert.is_true(select(2, ball:getPosition()) < -300) end
  end)

  it("passes through what it does not block, and what is static or attached", function()
    local ram = add(R(0, -50, 10, 100), { layer = "ram" })
    local ghost, post = add(BOX, { x = 20, blockedBy = "default" }), wall(40, 0, 10, 10)
    local child = add(BOX)
    child:attach(add(BOX, { x = 60, y = 200 }), 0, -200)
    gives({ 100, 0, 0 }, ram:shove(100, 0))
    isAt(ghost, 20, 0)
    isAt(child, 60, 0)
    local met = pairsFound()
    assert.is_true(met(ram, ghost) and met(ram, post) and met(ram, child))
  end)

  it("crushes nothing when it is one-way, and pushes with its blocking face alone", function()
    local lift = add(R(0, 0, 100, 4), { y = 100, oneWay = true })
    wall(0, 60, 100, 10)
    local hero, below = settled(HERO, 50, 100), add(BOX, { x = 10, y = 110 })
    gives({ 0, 70, 0 }, lift:shove(0, -30))
    isAt(hero, 50, 82)
    gives({}, hero:getCrusher())
    lift:shove(0, 60)
    isAt(hero, 50, 82)
    isAt(below, 10, 110)
    lift:shove(0, -20)
    isAt(below, 10, 100)
  end)

  describe("with a turn", function()
    it("takes a rider's floor point round, and settles it there", function()
      local lift = add(R(-50, 0, 100, 10), { y = 100 })
      local hero = settled(HERO, 20, 100)
      gives({ 0, 100, 0 }, lift:shove(0, 0, math.acos(0.8)))
      gives({ 16, 109, 0, 1, 1, 0, 0 }, hero:getTransform())
      gives({ lift, 0.6, -0.8, 12, 109 }, hero:getFloor())
      gives({ 0, 100, 0.6435011, 1, 1, 0, 0 }, lift:getTransform())
    end)

    it("sweeps bodies before it, and crushes one against a wall", function()
      local door, box = add(R(0, -2, 60, 4)), add(sc.circle(0, 0, 5), { x = 30, y = 10 })
      door:shove(0, 0, 1)
      local x, y = box:getPosition()
      assert.is_false(box:collidesWith(door))
      assert.is_true(y / x > math.tan(1))
      add(sc.chain { -5, 0, -5, 50, 60, 50 }, { static = true })
      gives({ 0, 0, 1 }, door:shove(0, 0, 0.55))
      gives({ door }, box:getCrusher())
    end)

    it("catches a body with a one-way face, and lets all others through", function()
      local plank = add(R(-50, 0, 100, 2), { oneWay = true })
      local above, under = add(HERO, { x = 40, y = -0.5 }), add(HERO, { x = -40, y = 14.5 })
      local halfway = add(HERO, { x = 25, y = 1 })
      local dropping = add(HERO, { x = 12, y = -0.5, dropThrough = true })
      gives({ 0, 0, 0 }, plank:shove(0, 0, -0.1))
      assert.is_false(above:collidesWith(plank))
      above:walk(0, 20)
      gives({ plank }, (above:getFloor()))
      isAt(under, -40, 14.5)
      isAt(halfway, 25, 1)
      isAt(dropping, 12, -0.5)
      wall(0, -30, 60, 10)
      gives({ 0, 0, 0 }, plank:shove(0, 0, -0.2))
      assert.is_true(above:fitsAt(above:getPosition()))
      gives({}, above:getCrusher())
    end)

    it("catches a body with a step of a one-way pixel slope", function()
      local pixels = sc.mask(120, 10)
      pixels:fill(R(0, 0, 120, 10))
      local plank = add(pixels, { oneWay = true })
      plank:setTransform(0, 0, -0.2, 1, 1, 60, 0)
      local hero = add(HERO, { x = 31.2, y = -7 })
      assert.is_false(hero:collidesWith(plank))
      plank:shove(0, 0, -0.01)
      gives({ 31, -7 }, hero:getPosition())
      gives({ 31, -7, 1 }, hero:walk(0, 5))
    end)

    it("tells the hooks of what it and its children pass through", function()
      local blade, tip = add(R(0, -1, 50, 2)), add(R(0, -1, 50, 2))
      tip:attach(blade, 50, 0)
      local function ghost(x, y) return add(BOX, { x = x, y = y, sensor = true }) end
      local near, far, missed, left = ghost(20, 20), ghost(60, 60), ghost(20, -30), ghost(30, -10)
      blade:shove(0, 0, 1.5)
      local found = {}
      for _, _, a, b in world:collisions() do found[b] = { a, a:getImpact(b) } end
      assert.same({ blade, tip }, { found[near][1], found[far][1] })
      assert.is_true(found[near][2] > 0 and found[near][3] < 0)
      assert.is_nil(found[missed] or found[left])
    end)

    it("turns its children too", function()
      local wheel, lamp = add(sc.circle(0, 0, 5)), add(BOX)
      lamp:attach(wheel, 20, 0)
      wheel:shove(3, 0, math.pi / 2)
      gives({ 3, 20, math.pi / 2, 1, 1, 0, 0 }, lamp:getTransform())
    end)
  end)

  it("raises on misuse, and changes nothing", function()
    local ram, box = add(R(0, -20, 10, 50), { x = 1e8 - 40 }), add(BOX, { x = 1e8 - 20 })
    local map = add(sc.tileMap(1, 1, 8, 8))
    check.raises(function() ram:shove(0 / 0, 0) end, "dx")
    check.raises(function() ram:shove(0, 0, "x") end, "turn")
    check.raises(function() ram:shove(0, 0, 1001) end, "turn", "limit")
    check.raises(function() ram:shove(50, 0) end, "coordinate limit")
    check.raises(function() ram:shove(39, 0, 0.1) end, "coordinate limit")
    check.raises(function() map:shove(0, 0, 1) end, "tile map")
    gives({ 1e8 - 40, 0, 0, 1, 1, 0, 0 }, ram:getTransform())
    isAt(box, 1e8 - 20, 0)
    gives({ 0, 0 }, box:getCarry())
    assert.equal(0, world:testCollisions())
    ram:remove()
    check.raises(function() ram:shove(1, 0) end, "removed")
  end)

  describe("of thousands", function()
    local function row(count, step)
      local boxes = {}
      for i = 1, count do boxes[i] = add(BOX, { x = step * i }) end
      return boxes
    end

    it("in a row moves the last #exhaustive", function()
      local ram, boxes = add(BOX), row(2000, 11)
      ram:shove(2005, 0)
      gives({ 22005, 0 }, boxes[2000]:getPosition())
    end)

    it("in a stack carries the top #exhaustive", function()
      local lift, top = add(BOX), nil
      for i = 1, 2000 do top = settled(BOX, 0, -10 * i) end
      lift:shove(30, 40)
      isAt(top, 30, -19960)
    end)

    it("past the limit raises #exhaustive", function()
      local lift, riders = add(R(0, 0, 2e5, 10)), {}
      for i = 1, 10001 do riders[i] = settled(BOX, 11 * i, -10) end
      check.raises(function() lift:shove(1, 0) end, "limit of 10000")
      isAt(lift, 0, 0)
      isAt(riders[1], 11, -10)
    end)
  end)
end)
