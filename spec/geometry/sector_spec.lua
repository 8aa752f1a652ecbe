local sc = require "sdlcollide"
local check = require "spec.support.check"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local expect = require("spec.support.outlines").expect
local TURN = 2 * math.pi

describe("a sector", function()
  it("is a polygon, clockwise from its first angle", function()
    local quarter = sc.sector(0, 0, 100, 0, math.pi / 2)
    assert.equal("polygon", quarter:getType())
    check.near({ 0, 0, 100, 100 }, { quarter:getBounds() })
    assert.same({ true, false, false, false }, { quarter:containsPoint(70, 70),
      quarter:containsPoint(71, 71), quarter:containsPoint(50, -1), quarter:containsPoint(-1, 50) })
  end)

  it("is within r / 500 of the true one, at any width #stress", function()
    local rng = random.new(1)
    for _ = 1, 150 * shapes.effort do
      local x, y, r = rng:real(-1e6, 1e6), rng:real(-9, 9), rng:pick({ 0.1, 30, 5000 })
      local from = rng:pick({ 0, rng:real(-9, 9), rng:real(-999, 999) })
      local turn = rng:pick({ TURN, TURN / 2, TURN - 10 ^ -rng:int(1, 12), rng:real(0.01, TURN) })
      local sector = sc.sector(x, y, r, from, from + turn)
      for _ = 1, 30 do
        local angle, share = rng:real(0, TURN), rng:pick({ 0.1, 0.998, 1.0001 })
        local inside = sector:containsPoint(x + share * r * math.cos(from + angle),
          y + share * r * math.sin(from + angle))
        expect(inside == (angle < turn and share < 1), { x, y, r, from, turn }, angle, share)
      end
    end
  end)

  it("is empty without a radius or a width", function()
    local all = sc.rect(-99, -99, 200, 200)
    assert.is_false(all:touches(sc.sector(0, 0, 0, 0, 1)) or all:touches(sc.sector(0, 0, 9, 1, 1)))
  end)

  it("refuses angles that run backward or past a whole turn", function()
    check.raises(function() sc.sector(0, 0, 100, 1, 0) end, "sector", "between 0 and 2 pi")
    check.raises(function() sc.sector(0, 0, 100, 0, 6.284) end, "sector", "between 0 and 2 pi")
    check.raises(function() sc.sector(0, 0, -1, 0, 1) end, "sector", "r must not be negative")
  end)
end)
