local sc = require "sdlcollide"
local check = require "spec.support.check"
local collector = require "spec.support.collector"
local random = require "spec.support.random"
local showcase = require "spec.support.showcase"

local BOX = sc.rect(0, 0, 10, 10)

local function fullMask(w, h)
  local mask = sc.mask(w, h)
  mask:invert()
  return mask
end

describe("restore", function()
  it("goes back and forward, with the same bodies and masks", function()
    local world, ground, entityOf, heard = sc.newWorld(), fullMask(20, 20), showcase.entities()
    world:add({}, ground, { y = 100, static = true })
    local a = world:add(entityOf("a"), BOX)
    world:add({ name = "sensor" }, BOX, { sensor = true })
    world:testCollisions()
    local first, firstSum = world:save(), world:checksum()
    ground:erase(sc.rect(0, 0, 5, 5))
    a:remove()
    local b = world:add({}, BOX, { x = 500, layer = "new" })
    world:testCollisions()
    local second, secondSum = world:save(), world:checksum()
    assert.not_equal(firstSum, secondSum)

    local function now()
      return { ground:count(), a:isRemoved(), b:isRemoved(), world:checksum() }
    end
    world:restore(first)
    assert.same({ 400, false, true, firstSum }, now())
    assert.equal(2, #heard)
    world:testCollisions()
    assert.same({ "Begin a sensor", "Handle a sensor", "Handle a sensor" }, heard)
    world:restore(second)
    assert.same({ 375, true, false, secondSum }, now())
    assert.equal("new", b:getLayer())
    assert.equal(first, world:save(first))
    assert.equal("state (3 bodies)", tostring(first))
  end)

  it("gives every pixel and cell of any state, as copies of them would", function()
    local rng, world = random.new(1), sc.newWorld()
    local mask, map, kept = sc.mask(4200, 70), sc.tileMap(100, 90, 1, 1), {}
    world:add({}, mask)
    world:add({}, map)
    local cells = {}
    for _ = 1, 300 do
      for _ = 1, rng:pick { 0, 1, 1, 2, 99 } do
        local edit = rng:pick { mask.fill, mask.erase }
        edit(mask, sc.circle(0, 0, rng:pick { 2, 2, 9, 70 }), rng:int(0, 4200), rng:int(0, 70))
        local cell = { rng:int(1, 100), rng:int(1, 90) }
        map:set(cell[1], cell[2], rng:int(0, 2))
        cells[rng:int(1, 200)] = cell
      end
      local place = rng:int(1, 5)
      local old = kept[place]
      if old and rng:chance(0.5) then
        world:restore(old.state)
        local count = old.mask:count()
        assert(mask:count() == count and mask:overlapArea(0, 0, old.mask, 0, 0) == count)
        for _, cell in pairs(cells) do
          assert(map:get(cell[1], cell[2]) == old.map:get(cell[1], cell[2]))
        end
        assert(world:checksum() == old.checksum)
      else
        kept[place] = { state = world:save(old and old.state), mask = mask:clone(),
          map = map:clone(), checksum = world:checksum() }
      end
    end
  end)

  it("rewrites a mask that another world shares, turned or not", function()
    local world, other, mask = sc.newWorld(), sc.newWorld(), fullMask(9, 9)
    world:add({}, mask)
    other:add({}, mask):setTransform(0, 0, math.pi)
    local state = world:save()
    mask:invert()
    assert.equal(0, #other:queryPoint(-4, -4))
    world:restore(state)
    assert.equal(1, #other:queryPoint(-4, -4))
  end)

  it("keeps alive all that it will need, and nothing once it is reused", function()
    local world, weak = sc.newWorld(), setmetatable({}, { __mode = "v" })
    local map = sc.tileMap({ { 1 } }, 10, 10)
    local state = (function()
      weak.entity, weak.shape, weak.tile = {}, sc.circle(0, 0, 1), fullMask(4, 4)
      map:define(1, weak.tile)
      world:add(weak.entity, map)
      local body = world:add(weak.entity, weak.shape)
      local saved = world:save()
      body:setShape(BOX)
      map:define(1, false)
      world:clear()
      return saved
    end)
    collectgarbage("stop")
    state = state()
    collectgarbage("restart")
    collector.collect()
    world:restore(state)
    assert.equal("circle", world:getBodies(weak.entity)[2]:getShape():getType())
    assert.is_true(map:containsPoint(1, 1))
    map:define(1, false)
    world:clear()
    world:save(state)
    collector.collect()
    assert.same({}, weak)
  end)

  it("gives a removed body that is owed an End its last hits back", function()
    local world = sc.newWorld()
    local wall, shot = world:add({}, BOX, { x = 20 }), world:add({}, BOX)
    local before = world:save()
    shot:move(50, 0)
    world:testCollisions()
    shot:remove()
    local state = world:save()
    world:restore(before)
    shot:move(0, 1)
    shot:remove()
    collector.collect()
    world:restore(state)
    assert.same({ wall, -1, 0, 20, 5 }, { shot:getHit(1) })
  end)

  it("refuses another world's state, which save may reuse", function()
    local world, other = sc.newWorld(), sc.newWorld()
    local state = other:save()
    check.raises(function() world:restore(state) end, "restore", "another world")
    world:restore(world:save(state))
    check.raises(function() other:restore(state) end, "another world")
  end)

  it("cannot change a world, or a shape in it, from a response function", function()
    local world, other, mask = sc.newWorld(), sc.newWorld(), fullMask(9, 9)
    other:add({}, mask)
    world:add({}, mask, { x = 20 })
    local body, states = world:add({}, BOX), { [other] = other:save() }
    mask:set(8, 8, false)
    states[world] = world:save()
    for each, state in pairs(states) do
      check.raises(function() body:move(50, 0, function() each:restore(state) end) end,
        "a response function cannot")
    end
  end)

  it("leaves no garbage, nor does saving into a state", function()
    local world = showcase.world()
    local state = world:save()
    assert.equal(0, check.garbage(function()
      world:testCollisions()
      world:restore(state)
      world:save(state)
    end) - check.garbage(function() end))
  end)
end)

describe("a hook", function()
  it("cannot save, restore, checksum or encode its world", function()
    local world = sc.newWorld()
    local entity, state = {}, world:save()
    world:add(entity, BOX)
    world:add({}, BOX)
    local arguments = { save = state, restore = state, checksum = 0, encode = tostring }
    for method, argument in pairs(arguments) do
      function entity.HandleCollision() world[method](world, argument) end
      check.raises(function() world:testCollisions() end, method, "a hook cannot")
    end
  end)
end)

describe("checksum", function()
  it("does not depend on undone frames, queries or the sign of zero", function()
    local sums = {}
    for i, zero in ipairs { 0, -1 / math.huge } do
      local world = sc.newWorld()
      world:add({}, BOX, { vx = zero }):setTransform(zero, zero, zero, 2)
      local state = world:save()
      for _ = 1, i do world:add({}, BOX, { layer = "guess" .. i }) end
      world:queryRect(0, 0, i, i)
      world:restore(state)
      sums[i] = world:checksum()
      world:add({}, BOX, { layer = "real" })
      sums[i] = sums[i] .. world:checksum()
    end
    assert.equal(sums[1], sums[2])
    assert.truthy(sums[1]:match("^%x+$") and #sums[1] == 32)
  end)

  it("counts shapes by what they hold, and not by who shares them", function()
    local function sumOf(a, b)
      local world = sc.newWorld()
      world:add({}, a)
      world:add({}, b)
      return world:checksum()
    end
    local mask, map = fullMask(70, 70), sc.tileMap({ { 1, 2 } }, 70, 70)
    assert.equal(sumOf(mask, mask), sumOf(mask, mask:clone()))
    local seen = {}
    for _, edit in ipairs {
      function() end,
      function() map:set(1, 1, 2) end,
      function() map:define(2, false) end,
      function() map:define(2, mask) end,
      function() map:define(2, mask, { oneWay = true }) end,
      function() mask:set(69, 69, false) end,
    } do
      edit()
      local sum = sumOf(map, BOX)
      assert(not seen[sum] and sum == sumOf(map:clone(), BOX))
      seen[sum] = true
    end
  end)
end)
