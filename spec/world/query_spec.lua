local sc = require "sdlcollide"
local check = require "spec.support.check"
local isRightNormal = require "spec.support.covers"
local outlines = require "spec.support.outlines"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local EFFORT, expect = shapes.effort, outlines.expect
local unpack = table.unpack or unpack
local LAYERS = { "a", "b", "c" }

local function has(list, name)
  for _, item in ipairs(list) do
    if item == name then return true end
  end
  return false
end

-- A changing world, and a list of what is in it, oldest first, for the oracles to look through.
local function newScene(rng, how, spread)
  local scene = { world = sc.newWorld(), items = {} }
  local world, items = scene.world, scene.items

  function scene.place() return how.number(rng, -spread, spread) + how.far end

  function scene.shape()
    local kind = rng:pick(outlines.KINDS)
    local shape = outlines.random(rng, kind, how.whole and outlines.WHOLE or outlines.FRACTIONAL)
    if kind == "tileMap" or kind == "mask" or rng:chance(0.8) then return shape.shape end
    return shape.shape:transformed(0, rng:pick({ 0.25, 2, spread / 8 }), rng:pick({ 0.5, 4 }))
  end

  local function someLayers() return { rng:pick(LAYERS), rng:pick(LAYERS) } end

  function scene.add()
    local item = {
      x = scene.place(), y = scene.place(), layer = rng:pick(LAYERS), against = someLayers(),
      blockedBy = someLayers(), z = rng:int(0, 1), zSpan = rng:pick({ 0, 2 }),
      static = rng:chance(0.4), sensor = rng:chance(0.15), oneWay = rng:chance(0.2), active = true,
    }
    local entity = #items > 0 and rng:chance(0.2) and rng:pick(items).entity or { rng:chance(0.5) }
    local shape = scene.shape()
    item.body = world:add(entity, shape, item)
    item.entity, item.shape = entity, shape
    items[#items + 1] = item
  end

  function scene.change()
    local place, what = rng:int(1, #items), rng:int(1, 8)
    local item = items[place]
    if what == 1 then
      table.remove(items, place).body:remove()
      scene.add()
    elseif what == 2 then
      item.active = not item.active or rng:chance(0.5)
      item.body:setActive(item.active)
    elseif what == 3 then
      item.shape = scene.shape()
      item.body:setShape(item.shape)
    elseif what == 4 then
      item.body:setStatic(rng:chance(0.5))
    elseif what == 5 then
      world:testCollisions()
    else
      item.x = rng:chance(0.5) and scene.place() or item.x + how.number(rng, -2, 2)
      item.y = rng:chance(0.5) and scene.place() or item.y + how.number(rng, -2, 2)
      item.body:setPosition(item.x, item.y)
    end
  end

  -- A filter, and a function that says whether an item passes it.
  function scene.filter()
    local kind, names, asker = rng:int(1, 5), someLayers(), rng:pick(items)
    if kind == 1 then return nil, function() return true end end
    if kind == 2 then return names[1], function(item) return item.layer == names[1] end end
    if kind == 3 then return names, function(item) return has(names, item.layer) end end
    if kind == 4 then
      return function(entity, body) return body:getEntity() == entity and entity[1] end,
        function(item) return item.entity[1] end
    end
    return asker.body, function(item, alongPath)
      local lower, upper = asker, item
      if item.z < asker.z then lower, upper = item, asker end
      if item.entity == asker.entity or (lower.z < upper.z and lower.zSpan == 0) then
        return false
      end
      if not alongPath then return has(asker.against, item.layer) end
      return has(asker.blockedBy, item.layer) and not asker.sensor and not item.sensor
    end
  end

  return scene
end

local function checkPlace(scene, rng, how, into)
  local world, x, y, filter, passes = scene.world, scene.place(), scene.place(), scene.filter()
  if rng:chance(0.5) then
    local near = rng:pick(scene.items)
    x, y = near.x + how.number(rng, 0, 8), near.y + how.number(rng, 0, 8)
  end
  local kind, w, h = rng:int(1, 4), how.number(rng, 0, 30), how.number(rng, 0, 30)
  local probe = ({ false, sc.rect(0, 0, w, h), sc.circle(0, 0, w), scene.shape() })[kind]
  local found = kind == 1 and world:queryPoint(x, y, filter, into)
    or kind == 2 and world:queryRect(x, y, w, h, filter, into)
    or kind == 3 and world:queryCircle(x, y, w, filter, into)
    or world:query(probe, x, y, filter, into)
  local count = 0
  for _, item in ipairs(scene.items) do
    if item.active and passes(item) and (probe and probe:overlaps(x, y, item.shape, item.x, item.y)
      or not probe and item.shape:containsPoint(x - item.x, y - item.y)) then
      count = count + 1
      expect(found[count] == item.body, "query", kind, "missed", item.shape, item.x, item.y, x, y)
    end
  end
  expect(#found == count and found == (into or found), "query", kind, "found", #found, "of", count)
  return count
end

-- Each body's hit as { body, t, nx, ny, px, py }, nearest and then oldest first.
local function allHits(scene, passes, cast)
  local hits = {}
  for age, item in ipairs(scene.items) do
    local hit = item.active and passes(item, true) and { item.body, cast(item) }
    if hit and hit[2] then hits[#hits + 1], hit.age = hit, age end
  end
  table.sort(hits, function(a, b) return a[2] < b[2] or (a[2] == b[2] and a.age < b.age) end)
  return hits
end

local function checkHit(expected, actual, ...)
  expected = expected or {}
  local same = expected[1] == actual[1]
  for i = 2, #expected do same = same and math.abs(expected[i] - actual[i]) < 1e-8 end
  expect(same, "expected", expected, "got", actual, ...)
end

-- Judges a hit's normal apart from the rest, since the other bodies have a say in it.
local function checkPathHit(scene, passes, probe, path, expected, actual)
  if expected and actual[1] then
    local solid, x, y, dx, dy = {}, unpack(path)
    for _, item in ipairs(scene.items) do
      if item.active and passes(item, true) then solid[#solid + 1] = item end
    end
    local t, nx, ny = unpack(expected, 2)
    expect(isRightNormal(probe, scene.items[expected.age], solid, x + t * dx, y + t * dy, dx, dy,
      nx, ny, actual[3], actual[4]), "the shape gives", expected, "got", actual, probe, path)
    expected = { expected[1], t, actual[3], actual[4], unpack(expected, 5) }
  end
  checkHit(expected, actual, probe, path)
end

local function checkPath(scene, rng)
  local world, x, y, filter, passes = scene.world, scene.place(), scene.place(), scene.filter()
  local x2, y2 = rng:chance(0.2) and x or scene.place(), rng:chance(0.2) and y or scene.place()
  local dx, dy, probe = x2 - x, y2 - y, scene.shape()
  local hits = allHits(scene, passes, function(item)
    local t, nx, ny, px, py =
      item.shape:raycast(x - item.x, y - item.y, x2 - item.x, y2 - item.y)
    return t, nx, ny, t and px + item.x, t and py + item.y
  end)
  local function checkCast(shape, expected, actual)
    checkPathHit(scene, passes, shape, { x, y, dx, dy }, expected, actual)
  end
  checkCast(nil, hits[1], { world:raycast(x, y, x2, y2, filter) })
  local all = world:raycastAll(x, y, x2, y2, filter)
  expect(#all == #hits, "raycastAll found", #all, "of", #hits)
  for i, hit in ipairs(all) do
    checkCast(nil, hits[i], { hit.body, hit.t, hit.nx, hit.ny, hit.px, hit.py })
  end
  local swept = allHits(scene, passes, function(item)
    return probe:sweep(x, y, dx, dy, item.shape, item.x, item.y)
  end)
  checkCast(probe, swept[1], { world:sweep(probe, x, y, dx, dy, filter) })
  return #hits
end

describe("queries, rays and sweeps agree with a look at every body", function()
  for s, how in ipairs(outlines.STYLES) do
    for _, spread in ipairs({ 30, 400 }) do
      it(("on %s numbers, within %d"):format(how.name, spread), function()
        local rng, found, hits = random.new(s + spread), 0, 0
        for _ = 1, EFFORT do
          local scene, into = newScene(rng, how, spread), {}
          for _ = 1, spread > 99 and 150 or 30 do scene.add() end
          for _ = 1, 80 do
            for _ = 1, rng:int(0, 6) do scene.change() end
            found = found + checkPlace(scene, rng, how, rng:chance(0.5) and into or nil)
            hits = hits + checkPath(scene, rng)
          end
        end
        assert.is_true(found > 5 and hits > 5)
      end)
    end
  end
end)

-- Crowds that are dense enough for the grid to read cells, and for small bodies to share the cells
-- of large ones or be turned away from them.
describe("queries of a crowd of mixed sizes agree with a look at every body #stress", function()
  for seed, far in ipairs({ 0, -9.9e7 }) do
    it(("around %g"):format(far), function()
      local rng, world, items, found = random.new(seed), sc.newWorld(), {}, 0
      local function place(item)
        local spread = item.size < 10 and rng:chance(0.5) and 20 or 700
        item.x, item.y = far + rng:int(-spread, spread), far + rng:int(-spread, spread) / 4
        item.body:setPosition(item.x, item.y)
      end
      local function resize(item)
        item.size = rng:pick({ 5, 8, 12, 24, 30, 32, 32, 32 })
        item.shape = rng:chance(0.8) and sc.rect(0, 0, item.size, item.size)
          or sc.circle(0, 0, item.size / 2)
        item.body:setShape(item.shape)
      end
      for i = 1, 500 do
        items[i] = { body = world:add({}, sc.rect(0, 0, 1, 1)), active = true }
        resize(items[i])
        place(items[i])
      end
      for _ = 1, 60 * EFFORT do
        for _ = 1, 20 do rng:pick({ place, place, resize })(rng:pick(items)) end
        -- A box that ends a hair inside a body, or outside it.
        local near, side = rng:pick(items), rng:pick({ 10, 100, 900 })
        local x, y = near.x - side + rng:int(-1, 3) * 7e-7, near.y - side / 2
        local probe, list, count = sc.rect(0, 0, side, side), world:queryRect(x, y, side, side), 0
        for _, item in ipairs(items) do
          if probe:overlaps(x, y, item.shape, item.x, item.y) then
            count = count + 1
            expect(list[count] == item.body, "missed", item.shape, item.x, item.y, x, y)
          end
        end
        expect(#list == count, "found", #list, "of", count)
        found = found + count

        x, y = far + rng:real(-800, 800), far + rng:real(-300, 300)
        local x2, y2 = x + rng:int(-900, 900), y + rng:pick({ 0, rng:int(-400, 400) })
        local hits = allHits({ items = items }, function() return true end, function(item)
          return (item.shape:raycast(x - item.x, y - item.y, x2 - item.x, y2 - item.y))
        end)
        local all = world:raycastAll(x, y, x2, y2)
        checkHit(hits[1], { world:raycast(x, y, x2, y2) }, "ray", x, y, x2, y2)
        expect(#all == #hits, "raycastAll found", #all, "of", #hits)
        for i, hit in ipairs(all) do checkHit(hits[i], { hit.body, hit.t }, "all", x, y, x2, y2) end
      end
      assert.is_true(found > 1000)
    end)
  end
end)

describe("a world's queries", function()
  local box = sc.rect(0, 0, 10, 10)
  local world, first, second, third

  before_each(function()
    world = sc.newWorld()
    first = world:add({}, box, { x = 20 })
    second = world:add({}, box, { x = 40 })
    third = world:add({}, box, { x = 60 })
  end)

  it("find what overlaps, not what touches", function()
    assert.equal(0, #world:queryRect(30, 0, 10, 10))
    assert.equal(2, #world:queryRect(29, 0, 12, 10))
    assert.equal(0, #world:queryPoint(30, 5))
  end)

  it("find nothing on a layer that no body has had, and do not use the name up", function()
    for i = 1, 100 do assert.equal(0, #world:queryPoint(25, 5, "layer " .. i)) end
    assert.is_nil(world:raycast(0, 5, 99, 5, {}))
    assert.equal("new", world:add({}, box, { layer = "new" }):getLayer())
  end)

  it("give the cell of a tile map", function()
    local map = world:add({}, sc.tileMap({ { 0, 0 }, { 1, 1 } }, 10, 10), { y = 50 })
    local hit = { body = map, t = 0.5, tOut = 1,
      nx = 0, ny = -1, px = 15, py = 60, col = 2, row = 2 }
    assert.same({ hit }, world:raycastAll(15, 50, 15, 70))
    local body, t, _, _, _, _, col, row = world:sweep(sc.circle(0, 0, 2), 5, 48, 0, 20)
    assert.same({ true, 0.5, 1, 2 }, { body == map, t, col, row })
  end)

  it("let only a body that passes the filter cover a face", function()
    local lid = world:add({}, box, { x = 20, y = -10, layer = "lid" })
    local function normals(filter)
      local all, ray = world:raycastAll(10, -10, 30, 10, filter), nil
      for _, hit in ipairs(all) do ray = hit.body == first and hit or ray end
      return { ray.nx, ray.ny, select(3, world:raycast(10, -10, 30, 10, filter)) }
    end
    assert.same({ -1, 0, -1, 0, 20, 0 }, normals(nil))
    assert.same({ -1, 0, -1, 0, 20, 0 }, normals(function() return true end))
    assert.same({ 0, -1, 0, -1, 20, 0 }, normals("default"))
    assert.same({ 0, -1, 0, -1, 20, 0 }, normals(function(_, body) return body ~= lid end))
    assert.is_nil(world:raycast(10, -10, 30, 10, function(_, body)
      if body == lid then first:remove() end
      return body == first
    end))
  end)

  it("give the open face at a chain's corner", function()
    local ledge = world:add({}, sc.chain({ 0, 60, 0, 50, 10, 50 }))
    assert.same({ ledge, 0.5, 0, -1, 0, 50 }, { world:raycast(-10, 40, 10, 60) })
    world:add({}, box, { y = 40 })
    assert.same({ ledge, 0.5, -1, 0, 0, 50 }, { world:raycast(-10, 40, 10, 60) })
  end)

  it("let a filter change the world and query it", function()
    local function meddle(_, body)
      assert.equal(world:count(), #world:queryRect(0, 0, 99, 99, function() return true end))
      world:raycast(99, 5, 0, 5, function() return false end)
      if body == second then first:remove() third:remove() end
      return true
    end
    local found = world:queryRect(0, 0, 99, 99, meddle)
    assert.is_true(#found == 1 and found[1] == second)
  end)

  it("list no hit on a body that a filter removed", function()
    local hits = world:raycastAll(0, 5, 99, 5, function(_, body)
      if body == second then first:remove() third:remove() end
      return true
    end)
    assert.is_true(#hits == 1 and hits[1].body == second)
    assert.is_nil(world:raycast(0, 5, 99, 5, function() world:clear() return true end))
  end)

  it("pass on a filter's error, and still work", function()
    local function fail() error("no thanks") end
    check.raises(function() world:raycast(0, 5, 99, 5, fail) end, "no thanks")
    check.raises(function() world:queryPoint(25, 5, fail) end, "no thanks")
    assert.equal(3, #world:raycastAll(0, 5, 99, 5))
  end)

  it("take a removed body for a filter", function()
    first:remove()
    assert.equal(second, (world:raycast(0, 5, 99, 5, first)))
  end)

  it("leave no garbage, with any filter", function()
    local into = {}
    for _, filter in ipairs({ false, "default", { "default" }, first, function() return 1 end }) do
      filter = filter or nil
      assert.equal(0, check.garbage(function()
        world:queryPoint(45, 5, filter, into)
        world:queryRect(0, 0, 99, 9, filter, into)
        world:queryCircle(0, 0, 1, filter, into)
        world:query(box, 35, 5, filter, into)
        world:raycast(0, 5, 99, 5, filter)
        world:sweep(box, 0, 5, 99, 0, filter)
      end))
    end
  end)

  it("name their bad arguments", function()
    check.raises(function() world:queryPoint(0, 0 / 0) end, "queryPoint", "y ", "NaN")
    check.raises(function() world:queryRect(0, 0, -1, 1) end, "queryRect", "w ", "negative")
    check.raises(function() world:queryCircle(0, 0, 1, 5) end, "queryCircle", "filter")
    check.raises(function() world:query(first, 0, 0) end, "query", "shape")
    check.raises(function() world:queryPoint(0, 0, nil, 5) end, "into")
    check.raises(function() world:raycast(0, 0, 1, 1, { 5 }) end, "raycast", "filter")
    check.raises(function() world:raycastAll(0, 0, 1) end, "raycastAll", "y2")
    check.raises(function() world:sweep(box, 0, 0, math.huge, 0) end, "sweep", "dx")
    check.raises(function() sc.newWorld():queryPoint(0, 0, first) end, "another world")
  end)
end)
