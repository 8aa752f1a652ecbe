local sc = require "sdlcollide"
local check = require "spec.support.check"
local clutter = require "spec.support.clutter"
local gaps = require "spec.support.gaps"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local expect = require("spec.support.outlines").expect
local BOX = sc.rect(0, 0, 10, 10)

local function isOdd(thing) return thing.layer == "odd" end

describe("nearest agrees with measuring every body #stress", function()
  for s, style in ipairs(shapes.styles) do
    it(("of all kinds, on %s numbers"):format(style), function()
      local rng, found = random.new(s), 0
      for _ = 1, 8 * shapes.effort do
        local things = clutter.new(rng, style, rng:int(1, 14), rng:pick({ 10, 60, 3000 }))
        for _ = 1, 10 do
          local x, y, limit = things.number(), things.number(), rng:pick({ 5.5, 50.5, math.huge })
          local least = math.huge
          for _, thing in ipairs(things) do
            if isOdd(thing) then
              least = math.min(least, gaps.fromPoint(x, y, thing.figure, thing.x, thing.y))
            end
          end
          local got = { things.world:nearest(x, y, limit, "odd") }
          local function demand(holds) expect(holds, { x, y, limit }, got, least, things.source) end
          demand((got[1] ~= nil) == (least <= limit))
          assert.same(got, { things.world:nearest(x, y, limit, isOdd) })
          if got[1] then
            local thing = got[1]:getEntity()
            local d, nx, ny, px, py = got[2], got[3], got[4], got[5], got[6]
            demand(math.abs(d - least) < 1e-7 and isOdd(thing))
            demand(gaps.fromPoint(px, py, thing.figure, thing.x, thing.y) < 1e-6)
            demand(math.abs(px + d * nx - x) + math.abs(py + d * ny - y) < 1e-6)
            found = found + 1
          end
        end
      end
      assert.is_true(found > 20)
    end)
  end

  it("in large tile maps that are nearly bare, however they are made and edited", function()
    local rng = random.new(5)
    local lengths = { 1, 63, 64, 65, 128, 129, 257 }
    for _ = 1, 12 * shapes.effort do
      local cols, rows, grid, used = rng:pick(lengths), rng:pick(lengths), {}, {}
      local function newCell()
        used[#used + 1] = { rng:pick({ 1, cols, rng:int(1, cols) }), rng:int(1, rows) }
        return used[#used][1], used[#used][2]
      end
      for row = 1, rows do
        grid[row] = {}
        for col = 1, cols do grid[row][col] = 0 end
      end
      for _ = 1, 3 do
        local col, row = newCell()
        grid[row][col] = 1
      end
      local map = sc.tileMap(grid, 1, 1)
      for _ = 1, 6 do
        local world = sc.newWorld()
        world:add({}, map)
        for _, near in ipairs(used) do
          local x, y, least = near[1] + rng:int(-9, 9), near[2] + rng:int(-9, 9), math.huge
          for _, cell in ipairs(used) do
            local square = math.max(cell[1] - 1 - x, x - cell[1], 0) ^ 2
              + math.max(cell[2] - 1 - y, y - cell[2], 0) ^ 2
            if map:get(cell[1], cell[2]) > 0 then least = math.min(least, math.sqrt(square)) end
          end
          assert.equal(least, select(2, world:nearest(x, y)) or math.huge)
        end
        if rng:int(0, 1) == 0 then map = map:clone() end
        local cleared = rng:pick(used)
        map:set(cleared[1], cleared[2], 0)
        local col, row = newCell()
        map:set(col, row, 7)
      end
    end
  end)

  it("in crowds of several sizes that move and thin out, with ties to the oldest", function()
    local rng = random.new(4)
    for _ = 1, 4 * shapes.effort do
      local world, boxes, spread = sc.newWorld(), {}, rng:pick({ 60, 400, 50000 })
      for i = 1, 400 do
        local size = rng:pick({ { 2, 2 }, { 12, 12 }, { 12, 12 }, { 12, 12 }, { 90, 1 } })
        boxes[i] = { x = rng:int(0, spread), y = rng:int(0, spread), w = size[1], h = size[2] }
        local box = boxes[i]
        box.body = world:add(box, sc.rect(0, 0, box.w, box.h), { x = box.x, y = box.y })
      end
      for _ = 1, 150 do
        local moved = rng:pick(boxes)
        moved.x, moved.y = rng:int(0, spread), rng:int(0, spread)
        moved.body:setPosition(moved.x, moved.y)
        table.remove(boxes, rng:int(1, #boxes)).body:remove()
        local reach = spread * rng:pick({ 0, 0, 3 })
        local x, y = rng:int(-reach, spread + reach), rng:int(-reach, spread + reach)
        local best, least = nil, math.huge
        for _, box in ipairs(boxes) do
          local square = math.max(box.x - x, x - box.x - box.w, 0) ^ 2
            + math.max(box.y - y, y - box.y - box.h, 0) ^ 2
          if square < least then best, least = box, square end
        end
        local body, d = world:nearest(x, y)
        expect(body == best.body and d == math.sqrt(least), { x, y }, d, math.sqrt(least))
        expect(world:nearest(x, y, d) == body, "the limit is not included", { x, y })
      end
    end
  end)
end)

describe("nearest", function()
  local world
  before_each(function() world = sc.newWorld() end)

  it("gives a tile map's cell, and 0 from inside", function()
    local map = world:add({}, sc.tileMap({ { 0, 0, 1, 1 } }, 10, 10))
    assert.same({ map, 15, -1, 0, 20, 5, 3, 1 }, { world:nearest(5, 5) })
    assert.is_nil(world:nearest(5, 5, 14))
    assert.same({ map, 0, 0, 0, 25, 5, 3, 1 }, { world:nearest(25, 5) })
    assert.same({ map, 0, 0, 0, 30, 5, 4, 1 }, { world:nearest(30, 5) })
    local _, d, nx, ny = world:nearest(30, 10)
    assert.same({ 0, 0, 1 }, { d, nx, ny })
  end)

  it("is nil when nothing solid is there", function()
    assert.is_nil(world:nearest(0, 0))
    world:add({}, sc.mask(900, 900))
    world:add({}, BOX):setActive(false)
    assert.is_nil(world:nearest(0, 0))
    assert.is_nil(world:nearest(0, 0, nil, function() return true end))
  end)

  it("finds the far corner of a large mask, unless a body is nearer", function()
    local mask = sc.mask(3001, 4001)
    mask:set(3000, 4000, true)
    local ground = world:add({}, mask)
    assert.same({ ground, 5000, -0.6, -0.8, 3000, 4000 }, { world:nearest(0, 0) })
    assert.equal(world:add({}, BOX, { x = 4999 }), (world:nearest(0, 0)))
  end)

  it("takes a body to mean what it is against, without itself", function()
    local seeker = world:add({}, BOX, { against = { "default", "prey" }, blockedBy = "wall" })
    world:add({}, BOX, { x = 20, layer = "wall" })
    local prey = world:add({}, BOX, { x = 50, layer = "prey", sensor = true })
    assert.equal(prey, (world:nearest(5, 5, nil, seeker)))
  end)

  it("asks a function once about each body, nearest first, until it accepts one", function()
    for _, x in ipairs({ 9e7, 30, 4000, 10, 20, 500 }) do world:add({ x = x }, BOX, { x = x }) end
    local function ask(wanted)
      local asked = {}
      local _, d = world:nearest(0, 0, nil, function(entity)
        asked[#asked + 1] = entity.x
        return entity.x == wanted
      end)
      return { d or false, asked }
    end
    assert.same({ 30, { 10, 20, 30 } }, ask(30))
    assert.same({ false, { 10, 20, 30, 500, 4000, 9e7 } }, ask(nil))
  end)

  it("leaves out a body that the function removes", function()
    local first, second = world:add({}, BOX, { x = 10 }), world:add({}, BOX, { x = 20 })
    assert.equal(second, (world:nearest(0, 0, nil, function() first:remove() return true end)))
  end)

  it("leaves no garbage, and names its bad arguments", function()
    world:add({ layer = "odd" }, BOX, { x = 50 })
    assert.equal(0, check.garbage(function()
      world:nearest(0, 0)
      world:nearest(0, 0, 99, isOdd)
    end))
    check.raises(function() world:nearest(0, 0, -1) end, "nearest", "maxDistance")
    check.raises(function() world:nearest(0, 0, "wall") end, "nearest", "maxDistance")
    check.raises(function() world:nearest(0, 0, 1, 1) end, "nearest", "filter")
  end)
end)
