-- Bodies that are attached to others.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local moves = require "spec.support.moves"
local random = require "spec.support.random"
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"

local R, BOX, gives = sc.rect, characters.BOX, characters.gives

describe("an attached body", function()
  local world, add, parent, child
  before_each(function()
    world, add = moves.newWorld()
    parent, child = add(BOX), add(R(0, 0, 12, 4))
  end)

  it("is mirrored with its parent, and stays as it is when detached", function()
    parent:setTransform(100, 50, 0, 1, 1, 16, 32)
    child:attach(parent, 20, 10)
    gives({ 104, 28, 12, 4 }, child:getBounds())
    parent:setTransform(100, 50, 0, -1, 1, 16, 32)
    gives({ 84, 28, 12, 4 }, child:getBounds())
    child:attach(parent, 20, 10, math.pi / 2)
    gives({ 96, 28, 4, 12 }, child:getBounds())
    gives({ 96, 28, -math.pi / 2, -1, 1, 0, 0 }, child:getTransform())
    gives({ parent }, child:getParent())
    child:detach()
    parent:setPosition(0, 0)
    gives({ 96, 28, 4, 12 }, child:getBounds())
    gives({}, child:getParent())
  end)

  it("cannot be moved directly, nor make a cycle, nor be a tile map", function()
    child:attach(parent, 1, 2)
    for _, name in ipairs { "setPosition", "setTransform", "move", "walk", "shove", "unstick" } do
      check.raises(function() child[name](child, 5, 5) end, "attached")
    end
    check.raises(function() parent:attach(child) end, "parent")
    check.raises(function() parent:attach(parent) end, "parent")
    check.raises(function() child:attach(sc.newWorld():add({}, BOX)) end, "parent")
    check.raises(function() add(sc.tileMap(1, 1, 8, 8)):attach(parent) end, "tile map")
    check.raises(function() child:setShape(sc.tileMap(1, 1, 8, 8)) end, "tile map")
    gives({ 1, 2, 12, 4 }, child:getBounds())
  end)

  it("is swept with its parent, holds nothing back, and is removed with it", function()
    child:attach(parent, 0, 50)
    local post = add(R(40, 50, 1, 10), { static = true })
    local function sweeps(call)
      parent:setPosition(0, 0)
      assert.equal(0, world:testCollisions())
      call()
      gives({ 100, 50 }, child:getPosition())
      local found = {}
      for _, _, a, b in world:collisions() do found[#found + 1] = { a, b } end
      assert.equal(1, #found)
      gives({ child, post }, found[1][1], found[1][2])
    end
    sweeps(function() gives({ 100, 0, 0 }, parent:move(100, 0)) end)
    sweeps(function() parent:walk(100, 0) end)
    sweeps(function() parent:shove(100, 0) end)
    local ram = add(BOX, { x = -10, layer = "ram", against = {} })
    parent:setAgainst({})
    parent:setBlockedBy("ram")
    sweeps(function() ram:shove(100, 0) end)
    assert.equal(2, world:remove(parent))
    assert.is_true(child:isRemoved())
    assert.equal(2, world:count())
  end)

  it("never meets a body of its own tree", function()
    local sibling = add(BOX)
    child:attach(parent)
    sibling:attach(parent)
    assert.equal(0, world:testCollisions())
    sibling:detach()
    assert.equal(2, world:testCollisions())
  end)

  it("carries nothing, and is not advanced", function()
    child:attach(parent, 0, 50)
    local rider = add(BOX, { y = 40 })
    rider:walk(0, 1)
    child:setVelocity(100, 0)
    parent:shove(5, 0)
    world:step(1)
    gives({ 0, 40 }, rider:getPosition())
    gives({ 5, 50 }, child:getPosition())
  end)

  it("follows at the end of a chain of thousands, up to the limit #exhaustive", function()
    local last = parent
    for _ = 1, 10000 do
      local link = add(BOX, { against = {} })
      link:attach(last, 20, 0)
      last = link
    end
    check.raises(function() child:attach(last) end, "limit of 10000")
    parent:setTransform(1, 0, math.pi / 2)
    parent:move(0, 5)
    gives({ 1, 200005 }, last:getPosition())
    assert.equal(10001, world:remove(parent))
  end)

  it("has the bounds of its shape transformed with its parent", function()
    for seed = 1, 300 * shapes.effort do
      local rng = random.new(seed)
      local kind = shapes.kinds[seed % 9 + 1]
      local shape = shapes.random(rng, kind, "fractional")
      local function scale() return rng:real(0.5, 3) * rng:pick { -1, 1 } end
      local x, y, angle = rng:real(-99, 99), rng:real(-99, 99), rng:real(-7, 7)
      local sx, sy = scale(), scale()
      local ox, oy, atX, atY = rng:real(-9, 9), rng:real(-9, 9), rng:real(-9, 9), rng:real(-9, 9)
      -- An angle of its own commutes only with an even scale.
      local own = kind ~= "mask" and rng:chance(0.5) and rng:real(-3, 3) or 0
      if own ~= 0 then sy = sx * rng:pick { -1, 1 } end
      child:setShape(shape)
      if seed % 2 == 0 then child:attach(parent, atX, atY, own) end
      parent:setTransform(x, y, angle, sx, sy, ox, oy)
      if seed % 2 == 1 then child:attach(parent, atX, atY, own) end
      local whole = shape:transformed(own):transformed(angle, sx, sy, ox - atX, oy - atY)
      local left, top, w, h = whole:getBounds()
      -- A mask is resampled on a grid through its position, so the two grids differ.
      check.near({ left + x, top + y, w, h }, { child:getBounds() }, kind == "mask" and 1 or 1e-9)
    end
  end)
end)
