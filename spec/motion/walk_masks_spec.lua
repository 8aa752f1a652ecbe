-- Pixel hills that are one-way, scaled or cut into tiles are walked as plain ones are.
local check = require "spec.support.check"
local sc = require "sdlcollide"

local WALKERS = { box = sc.rect(-4, -12, 8, 12), circle = sc.circle(0, -5, 5) }

local function hill()
  local mask = sc.mask(100, 40)
  mask:fill(sc.polygon { 0, 30, 20, 30, 100, 10, 100, 40, 0, 40 })
  return mask
end

local function stroll(body, dx, strides)
  for stride = 1, strides do
    body:walk(dx, 1)
    assert(body:isOnFloor(), "off the floor at stride " .. stride)
  end
  return { body:getPosition() }
end

for name, walker in pairs(WALKERS) do
  describe("a walking " .. name, function()
    it("climbs a one-way pixel hill as it does a solid one", function()
      local function climb(oneWay)
        local world = sc.newWorld()
        world:add({}, hill(), { oneWay = oneWay })
        return stroll(world:add({}, walker, { x = 10, y = 30 }), 1, 70)
      end
      check.near(climb(false), climb(true))
      check.near(80, climb(true)[1])
    end)

    it("passes the end of a one-way mask ledge that is above its feet", function()
      local world, ledge = sc.newWorld(), sc.mask(20, 6)
      ledge:invert()
      world:add({}, sc.rect(0, 30, 100, 10))
      world:add({}, ledge, { x = 30, y = 21, oneWay = true })
      check.near({ 70, 30 }, stroll(world:add({}, walker, { x = 10, y = 30 }), 1, 60))
    end)

    it("goes up and down a mask tile that leads to a full tile", function()
      local slope = sc.mask(16, 16)
      slope:fill(sc.polygon { 0, 0, 16, 16, 0, 16 })
      local world, map = sc.newWorld(), sc.tileMap({ { 1, 1, 2, 0, 0 }, { 1, 1, 1, 1, 1 } }, 16, 16)
      map:define(2, slope)
      world:add({}, map)
      local body = world:add({}, walker, { x = 70, y = 16 })
      check.near({ 10, 0 }, stroll(body, -1, 60))
      check.near({ 68.5, 16 }, stroll(body, 1.3, 45))
    end)

    for scale = 2, 6 do
      it(("goes up and down a pixel hill scaled by %d"):format(scale), function()
        local world = sc.newWorld()
        world:add({}, hill()):setTransform(0, 0, 0, scale)
        local body = world:add({}, walker, { x = 10 * scale, y = 30 * scale })
        check.near(80 * scale, stroll(body, 1, 70 * scale)[1])
        check.near({ 10 * scale, 30 * scale }, stroll(body, -1, 70 * scale))
      end)
    end
  end)
end
