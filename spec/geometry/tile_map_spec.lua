local sc = require "sdlcollide"
local check = require "spec.support.check"
local outlines = require "spec.support.outlines"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local EFFORT, expect = shapes.effort, outlines.expect
local LAST_ID = 4294967295

local function cellsOf(map, shape, x, y)
  local found = {}
  for col, row, id in map:cells(shape, x, y) do found[#found + 1] = { col, row, id } end
  return found
end

describe("a tile map", function()
  it("starts empty, or as a copy of a grid", function()
    assert.is_false(sc.tileMap(3, 2, 8, 4):touches(sc.rect(0, 0, 99, 99)))
    local grid = { { 0, 1, 2 }, { LAST_ID, 0, 0 } }
    local map = sc.tileMap(grid, 8, 4)
    grid[1][2] = 7
    assert.same({ 3, 2 }, { map:getSize() })
    assert.same({ 0, 0, 24, 8 }, { map:getBounds() })
    assert.equal("tileMap", map:getType())
    assert.same({ 1, 2, LAST_ID }, { map:get(2, 1), map:get(3, 1), map:get(1, 2) })
  end)

  it("is empty outside", function()
    local map = sc.tileMap({ { 1 } }, 8, 8)
    assert.same({ 0, 0, 0, 0 }, { map:get(0, 1), map:get(2, 1), map:get(1, -5), map:get(1, 1e9) })
    assert.same({ 0, 3 }, { map:cellAt(-0.5, 16) })
    assert.same({ -8, 16, 8, 8 }, { map:getCellBounds(0, 3) })
  end)

  it("of no size meets nothing", function()
    local all = sc.rect(-9, -9, 18, 18)
    for _, map in ipairs({ sc.tileMap({}, 8, 8), sc.tileMap({ {} }, 8, 8), sc.tileMap(0, 3, 8, 8),
      sc.tileMap({ { 1 } }, 0, 8), sc.tileMap({ { 1 } }, 8, 0) }) do
      assert.is_false(map:touches(all))
      assert.is_nil(map:raycast(-1, -1, 1, 1))
      assert.same({}, cellsOf(map, all, 0, 0))
      assert.equal(0, map:get(map:cellAt(-1, -1)))
    end
  end)

  it("puts each point in one cell, whatever the tile size", function()
    local rng = random.new(1)
    for _ = 1, 500 * EFFORT do
      local map = sc.tileMap(50, 1, rng:real(0.01, 99), 1)
      local col = rng:int(2, 50)
      local x = map:getCellBounds(col, 1)
      local before = x * (1 - 2 ^ -52)
      map:set(col, 1, 1)
      expect(map:cellAt(x, 0) == col and map:cellAt(before, 0) == col - 1, col, x)
      expect(map:containsPoint(x, 0) and not map:containsPoint(before, 0), col, x)
    end
  end)

  it("shows its bodies an edit at once, and they give the cell", function()
    local map, world = sc.tileMap(4, 4, 10, 10), sc.newWorld()
    local body = world:add({}, map, { x = 100, static = true })
    assert.is_nil(world:raycast(100, 15, 140, 15))
    map:set(3, 2, 9)
    assert.same({ body, 0.5, -1, 0, 120, 15, 3, 2 }, { world:raycast(100, 15, 140, 15) })
    assert.same({ body, 0, 0, 0, 120, 15, 3, 2 }, { world:raycast(120, 15, 120, 15) })
    assert.same({ 0.5, -1, 0, 20, 15 }, { map:raycast(0, 15, 40, 15) })
    map:define(9, false)
    assert.is_nil(world:raycast(100, 15, 140, 15))
  end)

  it("refuses bad sizes, grids and cells", function()
    check.raises(function() sc.tileMap(1.5, 1, 8, 8) end, "tileMap", "cols")
    check.raises(function() sc.tileMap(1, 1, 8, -8) end, "tileH", "negative")
    check.raises(function() sc.tileMap({ { 1 } }, 8) end, "#3", "tileH")
    check.raises(function() sc.tileMap(8193, 8192, 1, 1) end, "limit", "cells")
    check.raises(function() sc.tileMap(99, 1, 1e7, 1) end, "limit")
    check.raises(function() sc.tileMap({ { 1 }, { 1, 1 } }, 8, 8) end, "grid[2]", "as long")
    check.raises(function() sc.tileMap({ { 1 }, 1 }, 8, 8) end, "grid[2]", "table")
    local map = sc.tileMap({ { 5 } }, 8, 8)
    for _, id in ipairs({ -1, 0.5, LAST_ID + 1, 0 / 0, "1" }) do
      check.raises(function() sc.tileMap({ { 1, id } }, 8, 8) end, "grid[1][2]")
      check.raises(function() map:set(1, 1, id) end, "set", "id")
    end
    check.raises(function() map:set(2, 1, 1) end, "set", "col")
    check.raises(function() map:get(1, 1.5) end, "get", "row")
    check.raises(function() map:cellAt(0 / 0, 1) end, "cellAt", "NaN")
    assert.equal(5, map:get(1, 1))
  end)
end)

describe("map:define", function()
  it("keeps the last shape of each of many ids alive", function()
    local rng, map, heights = random.new(2), sc.tileMap(300, 1, 1, 64), {}
    for col = 1, 300 do map:set(col, 1, col * 2 ^ 23) end
    for _ = 1, 600 do
      local col, height = rng:int(1, 300), rng:int(0, 63)
      heights[col] = height
      map:define(col * 2 ^ 23, sc.rect(0, height, 1, 64 - height))
    end
    collectgarbage()
    for col = 1, 300 do
      assert.equal((heights[col] or 0) / 64, (map:raycast(col - 0.5, 0, col - 0.5, 64)))
    end
  end)

  it("shares a mask, and a one-way tile is solid to points and rays", function()
    local map, mask = sc.tileMap({ { 1, 1 } }, 2, 2), sc.mask(2, 2)
    map:define(1, mask, { oneWay = true })
    assert.is_false(map:containsPoint(3, 1))
    mask:set(1, 1, true)
    assert.is_true(map:containsPoint(3, 1))
    assert.same({ 0.5, 0, 1, 3.5, 2 }, { map:raycast(3.5, 4, 3.5, 0) })
  end)

  it("refuses a shape that overhangs, and other bad arguments", function()
    local map = sc.tileMap({ { 1 } }, 8, 8)
    check.raises(function() map:define(1, sc.rect(0, 0, 8, 8.001)) end, "define", "overhangs")
    check.raises(function() map:define(1, sc.circle(0, 4, 1)) end, "overhangs")
    check.raises(function() map:define(1, map) end, "tile map")
    check.raises(function() map:define(1) end, "a shape or false")
    check.raises(function() map:define(0, false) end, "id")
    check.raises(function() map:define(1, false, { oneway = true }) end, "oneway")
    check.raises(function() map:define(1, false, { oneWay = 1 }) end, "oneWay")
    assert.is_true(map:containsPoint(4, 4))
  end)
end)

describe("map:cells", function()
  it("gives, row by row, the non-zero cells whose boxes a shape overlaps", function()
    local rng, total = random.new(3), 0
    for _ = 1, 300 * EFFORT do
      local how = rng:pick(outlines.STYLES)
      local model = outlines.random(rng, rng:pick(outlines.KINDS), how)
      local map = sc.tileMap(7, 7, how.number(rng, 1, 3), how.number(rng, 1, 3))
      local x, y = how.number(rng, -5, 9) - model.far, how.number(rng, -5, 9) - model.far
      local expected = {}
      map:define(2, false)
      for row = 1, 7 do
        for col = 1, 7 do
          local id = rng:int(0, 3)
          map:set(col, row, id)
          if id > 0 and sc.rect(map:getCellBounds(col, row)):overlaps(0, 0, model.shape, x, y) then
            expected[#expected + 1] = { col, row, id }
          end
        end
      end
      local found = cellsOf(map, model.shape, x, y)
      expect(outlines.show(found) == outlines.show(expected), found, expected, x, y, model)
      total = total + #found
    end
    assert.is_true(total > 300)
  end)

  it("may be nested, broken off, and edit the map", function()
    local map, all = sc.tileMap({ { 1, 2 }, { 3, 4 } }, 8, 8), sc.rect(0, 0, 16, 16)
    local left = {}
    for col, row in map:cells(sc.circle(8, 8, 2), 0, 0) do
      for _, _, id in map:cells(all, 0, 0) do
        if id == 3 then break end
      end
      map:set(col, row, 0)
      collectgarbage("step")
      left[#left + 1] = #cellsOf(map, all, 0, 0)
    end
    assert.same({ 3, 2, 1, 0 }, left)
  end)

  it("leaves no garbage", function()
    local map, disc = sc.tileMap({ { 1, 2 }, { 3, 4 } }, 8, 8), sc.circle(0, 0, 3)
    assert.equal(0, check.garbage(function()
      for col, row, id in map:cells(disc, 8, 8) do map:set(col, row, id) end
    end))
  end)

  it("names its bad arguments", function()
    local map = sc.tileMap(1, 1, 1, 1)
    check.raises(function() map:cells(nil, 0, 0) end, "cells", "shape")
    check.raises(function() map:cells(map, 0) end, "cells", "y ")
  end)
end)
