-- What a move reports: its hits, its support, and the hooks that follow.
local sc = require "sdlcollide"
local check = require "spec.support.check"
local moves = require "spec.support.moves"

local near, raises = check.near, check.raises
local fullMap = moves.fullMap
local cell, support = moves.cell, moves.support

local world, add, box
before_each(function() world, add, box = moves.newWorld() end)

describe("body:getHit", function()
  it("lists hits in the order met, and nothing after them", function()
    local wall, floor, body = box(40, -50, 5, 100), box(-50, 20, 200, 5), box(0, 0, 8, 8)
    assert.is_nil(body:getHit(1))
    assert.same({ 32, 12, 2 }, { body:move(50, 50) })
    near({ floor, 0, -1, 16, 20 }, { body:getHit(1) })
    near({ wall, -1, 0, 40, 16 }, { body:getHit(2) })
    assert.is_nil(body:getHit(3))
    raises(function() body:getHit(0) end, "getHit")
    body:move(0, -1)
    assert.is_nil(body:getHit(1))
  end)

  it("lists tied bodies, the older first", function()
    local older, younger, body = box(16, 0, 16, 16), box(0, 0, 16, 16), box(0, 20, 32, 8)
    assert.same({ 0, 16, 2 }, { body:move(0, -10) })
    near({ older, 0, 1, 24, 16 }, { body:getHit(1) })
    near({ younger, 0, 1, 8, 16 }, { body:getHit(2) })
  end)

  it("lists each tied tile once, and not those that only meet a corner", function()
    add(fullMap(5, 2, 16))
    local body = box(16, -20, 32, 8)
    assert.same({ 16, -8, 2 }, { body:move(0, 50) })
    assert.same({ { 2, 1 }, { 3, 1 } }, { cell(body, 1), cell(body, 2) })
  end)

  it("lists a mask once, however many pixels are met", function()
    add(sc.mask({ "#.#.#.#.#" }))
    local body = box(0, -20, 9, 8)
    assert.same({ 0, -8, 1 }, { body:move(0, 50) })
    assert.same({}, cell(body, 1))
  end)

  it("lists each tile once for a mover of many pieces", function()
    add(fullMap(50, 1, 1))
    local comb = sc.group({ sc.rect(0, 0, 50, 1), sc.rect(0, -1, 50, 2) })
    assert.same({ 0, -1, 50 }, { add(comb, { y = -9 }):move(0, 50) })
  end)

  it("lists every body and tile that is crossed, nearest first", function()
    local far, map = box(100, 0, 8, 8), add(sc.tileMap({ { 1, 0, 1, 1 } }, 16, 16), { x = 20 })
    box(10, 0, 2, 8, { sensor = true })
    local body = box(200, 2, 4, 4)
    assert.same({ 0, 2, 4 }, { body:move(-200, 0, "cross") })
    near({ far, 1, 0, 108, 4 }, { body:getHit(1) })
    near({ map, 1, 0, 84, 4, 4, 1 }, { body:getHit(2) })
    assert.same({ { 3, 1 }, { 1, 1 } }, { cell(body, 3), cell(body, 4) })
  end)

  for name, order in pairs({ other = { 1 }, mover = { 2 }, both = { 1, 2 }, swapped = { 2, 1 } }) do
    it("outlives the removal of bodies: " .. name, function()
      local bodies = { box(0, 10, 8, 8), box(0, 0, 8, 8) }
      local body, entity = bodies[2], bodies[1]:getEntity()
      body:move(0, 5)
      for _, i in ipairs(order) do bodies[i]:remove() end
      bodies[1] = nil
      world:testCollisions()
      for i = 1, 200 do box(100, i, 1, 1):remove() end
      collectgarbage()
      local other, nx, ny = body:getHit(1)
      assert.equal(entity, other:getEntity())
      near({ 0, -1 }, { nx, ny })
    end)
  end
end)

describe("isOnFloor, isOnWall and isOnCeiling", function()
  it("tell what the last move ended against, even without a push", function()
    add(sc.chain({ 0, 0, 40, 0, 40, 40, 0, 40, 0, 0 }))
    local body = box(10, 10, 8, 8)
    assert.equal("", support(body))
    for _, case in ipairs({
      { 0, 99, "floor" }, { 1, 0, "floor" }, { 99, 0, "floorwall" }, { 0, 0, "floorwall" },
      { 0, -1, "wall" }, { 0, -99, "wallceiling" }, { -1, 0, "ceiling" }, { 0, 1, "" },
    }) do
      body:move(case[1], case[2])
      assert.equal(case[3], support(body))
    end
  end)

  it("forget a floor that the move slid off or bounced off", function()
    box(0, 10, 16, 8)
    for _, response in ipairs({ "slide", "bounce" }) do
      local body = box(0, 0, 8, 8)
      assert.equal(1, select(3, body:move(30, 10, response)))
      assert.equal("", support(body))
      body:remove()
    end
  end)

  it("count a slope as a floor up to maxSlope", function()
    add(sc.polygon({ 0, 100, 100, 0, 100, 100 }))
    for maxSlope, expected in pairs({ [math.pi / 4] = "floor", [0.78] = "wall" }) do
      local body = box(34, 0, 16, 16, { maxSlope = maxSlope })
      body:move(0, 99, "stop")
      assert.equal(expected, support(body))
      body:remove()
    end
  end)
end)

describe("hooks after a move", function()
  local log
  before_each(function() log = {} end)

  local function listener(shape, options, react)
    local entity = {}
    function entity.HandleCollision(_, other, body, otherBody)
      log[#log + 1] = other.name
      if react then react(body, otherBody) end
    end
    function entity.EndCollision(_, other) log[#log + 1] = "end " .. other.name end
    return world:add(entity, shape, options)
  end

  local function named(name, shape, options)
    return world:add({ name = name }, shape, options)
  end

  it("are told once about a door that stopped it, and then of the end", function()
    named("door", sc.rect(20, 0, 4, 8))
    local body = listener(sc.rect(0, 0, 8, 8))
    for _ = 1, 3 do body:move(50, 0) end
    assert.equal(1, world:testCollisions())
    assert.equal(0, world:testCollisions())
    assert.same({ "door", "end door" }, log)
  end)

  it("are told of sensors and layers passed, as met, and before overlaps", function()
    local rest = named("rest", sc.rect(0, 0, 2, 8), { sensor = true, x = 500 })
    named("wall", sc.rect(108, 0, 4, 8))
    named("water", sc.rect(60, 0, 1, 8), { layer = "water" })
    named("coin", sc.circle(30, 4, 2), { sensor = true })
    local body = listener(sc.rect(0, 0, 8, 8), { blockedBy = { "default" } })
    assert.same({ 100, 0, 1 }, { body:move(200, 0) })
    rest:setPosition(101, 0)
    world:testCollisions()
    assert.same({ "coin", "water", "wall", "rest" }, log)
  end)

  it("follow the legs of a slide, not the line that was asked", function()
    named("floor", sc.rect(-50, 10, 200, 1))
    named("on the way", sc.rect(50, 9, 1, 1), { sensor = true })
    named("below", sc.rect(50, 50, 8, 8), { sensor = true })
    listener(sc.rect(0, 0, 8, 8)):move(100, 100)
    world:testCollisions()
    assert.same({ "floor", "on the way" }, log)
  end)

  it("are not told of a sensor that it ends flush against, or runs along", function()
    named("ahead", sc.rect(20, 0, 4, 8), { sensor = true })
    named("beside", sc.rect(0, 8, 40, 8), { sensor = true })
    listener(sc.rect(0, 0, 8, 8)):move(12, 0)
    assert.equal(0, world:testCollisions())
  end)

  it("let a shot that removes itself hit the wall only", function()
    local function target(name, shape)
      world:add({ name = name, HandleCollision = function() log[#log + 1] = "hurt " .. name end },
        shape)
    end
    target("enemy", sc.rect(200, -9, 20, 20))
    target("wall", sc.segment(100, -9, 100, 9))
    listener(sc.circle(0, 0, 1), nil, function(body) body:remove() end):move(5000, 0, "cross")
    world:testCollisions()
    assert.same({ "hurt wall", "wall" }, log)
  end)

  it("get the first hit from body:contact, on both sides and with the cell", function()
    local contacts = {}
    named("map", sc.tileMap({ { 0, 1, 1 } }, 16, 16))
    local body = listener(sc.rect(0, 0, 4, 4), { y = 2 }, function(own, other)
      contacts = { { own:contact(other) }, { other:contact(own) } }
    end)
    body:move(100, 0, "cross")
    body:move(-100, 0)
    world:testCollisions()
    near({ { -1, 0, 0, 16, 4, 2, 1 }, { 1, 0, 0, 16, 4, 2, 1 } }, contacts)
  end)

  it("tell a body that another ran into it, and nobody who does not ask", function()
    listener(sc.rect(20, 0, 4, 8), { sensor = true })
    named("ghost", sc.rect(0, 0, 8, 8), { against = {} }):move(50, 0)
    add(sc.rect(0, 20, 8, 8), { against = {}, x = 20 })
    add(sc.rect(0, 20, 8, 8), { against = {}, blockedBy = { "default" } }):move(50, 0)
    assert.equal(1, world:testCollisions())
    assert.same({ "ghost" }, log)
  end)

  it("keep the hits of a move made in a hook for the next call", function()
    named("wall", sc.rect(50, 0, 4, 8))
    named("spring", sc.rect(0, 0, 4, 8), { sensor = true })
    listener(sc.rect(1, 0, 8, 8), nil, function(body) body:move(100, 0) end)
    world:testCollisions()
    assert.same({ "spring" }, log)
    world:testCollisions()
    assert.same({ "spring", "end spring", "wall" }, log)
  end)
end)
