local sc = require "sdlcollide"
local check = require "spec.support.check"
local clutter = require "spec.support.clutter"
local pieces = require "spec.support.pieces"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local expect = require("spec.support.outlines").expect
local BOX = sc.rect(0, 0, 10, 10)

describe("findSpace #stress", function()
  for k, kind in ipairs(shapes.kinds) do
    it(("finds a %s a free place, and misses no roomy one that is nearer"):format(kind), function()
      local rng, moved = random.new(k), 0
      for _ = 1, 5 * shapes.effort do
        local things = clutter.new(rng, rng:pick(shapes.styles), 12, 9)
        local shape, figure = shapes.random(rng, kind, "fractional")
        local x, y, limit = things.number(), things.number(), rng:pick({ 4, 12, 40 })
        local fx, fy = things.world:findSpace(shape, x, y, limit)
        local function demand(holds, what)
          expect(holds, what, figure.source, { x, y, limit }, "gave", { fx, fy }, things.source)
        end
        local _, _, w, h = shape:getBounds()
        local slack, reach = math.max(math.min(w, h) / 4, limit / 100), limit
        if fx then
          local distance = math.sqrt((fx - x) ^ 2 + (fy - y) ^ 2)
          demand(distance <= limit + 1e-9, "too far:")
          for _, thing in ipairs(things) do
            demand(not pieces.overlaps(figure, fx, fy, thing.figure, thing.x, thing.y), "not free:")
          end
          reach, moved = distance - slack, moved + (distance > 0 and 1 or 0)
        end
        for _ = 1, reach > 0 and 60 or 0 do
          local angle, distance, room = rng:real(0, 7), reach * rng:real(0, 1) ^ 0.25, math.huge
          local px, py = x + distance * math.cos(angle), y + distance * math.sin(angle)
          for _, thing in ipairs(things) do
            room = math.min(room, (shape:distance(px, py, thing.figure.shape, thing.x, thing.y)))
            if room < slack then break end
          end
          demand(room < slack, "missed a place:")
        end
      end
      assert.is_true(moved > 0)
    end)
  end
end)

describe("findSpace", function()
  local world, block
  before_each(function()
    world = sc.newWorld()
    block = world:add({}, sc.rect(0, 0, 100, 100), { layer = "wall" })
  end)

  it("keeps a free place, and otherwise ends flush against what was in the way", function()
    assert.same({ 200, 40 }, { world:findSpace(BOX, 200, 40, 50) })
    assert.is_nil(world:findSpace(BOX, 5, 40, 10))
    assert.is_nil(world:findSpace(BOX, 5, 40, 0))
    check.near({ -10, 40 }, { world:findSpace(BOX, 5, 40, 50) })
    check.near({ -10, 40 }, { world:findSpace(BOX, 5.3, 40, 15.4) })
    check.near({ 45, -10 }, { world:findSpace(BOX, 45, 45, 99) })
  end)

  it("finds a cell with just the promised room", function()
    block:remove()
    local rng, map = random.new(1), sc.tileMap(9, 9, 15, 15)
    for i = 0, 80 do map:set(i % 9 + 1, math.floor(i / 9) + 1, i == 40 and 0 or 1) end
    world:add({}, map)
    for _ = 1, 50 do
      local x, y = rng:real(40, 85), rng:real(40, 85)
      local place = { world:findSpace(BOX, x, y, math.sqrt((x - 62.5) ^ 2 + (y - 62.5) ^ 2)) }
      check.near({ 62.5, 62.5 }, place, 2.5 + 1e-6)
    end
  end)

  it("takes every kind of filter, and a body to mean what blocks it", function()
    world:add({ isBush = true }, sc.rect(-50, 0, 50, 100), { layer = "bush" })
    local mover = world:add({}, BOX, { x = -10, y = 40, against = "bush", blockedBy = "wall" })
    local function isWall(_, body) return body == block end
    for _, filter in ipairs({ "wall", { "wall" }, mover, isWall }) do
      check.near({ -10, 40 }, { world:findSpace(BOX, 5, 40, 30, filter) })
    end
    assert.is_nil(world:findSpace(BOX, 5, 40, 30))
    local function clears() world:clear() return true end
    assert.same({ 5, 40 }, { world:findSpace(BOX, 5, 40, 30, clears) })
  end)

  it("stays within the limit of coordinates", function()
    block:setPosition(1e8 - 90, 0)
    assert.is_nil(world:findSpace(BOX, 1e8 - 1, 45, 30))
  end)

  it("leaves no garbage, and names its bad arguments", function()
    assert.equal(0, check.garbage(function() world:findSpace(BOX, 5, 40, 50, type) end))
    check.raises(function() world:findSpace(BOX, 0, 0) end, "findSpace", "maxDistance")
    check.raises(function() world:findSpace(block, 0, 0, 1) end, "findSpace", "shape")
  end)
end)
