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

describe("a pixel ramp that is a body of its own", function()
  local FLOORS = {
    box = { sc.rect(-60, 0, 200, 20) },
    sliver = { sc.rect(-60, 0, 200, 0.4) },
    segment = { sc.segment(-60, 0, 140, 0) },
    ["one-way box"] = { sc.rect(-60, 0, 200, 20), { oneWay = true } },
  }

  -- The ramp is 40 long, and starts `sunk` under the floor at x = 0.
  local function crosses(floor, walker, height, sunk, margin, oneWay)
    local world, ramp = sc.newWorld(), sc.mask(40 + 2 * margin, height + 2 * margin)
    ramp:fill(sc.polygon { 0, height, 40, 0, 40, height }, margin, margin)
    world:add({}, floor[1], floor[2])
    world:add({}, ramp, { x = -margin, y = sunk - height - margin, oneWay = oneWay })
    local body = world:add({}, walker, { x = -10, slideOnWalls = true })
    stroll(body, 1.3, 30)
    local x, y = body:getPosition()
    check.near(29, x)
    assert.is_true(y < -height / 2 and not body:isOnWall())
    check.near({ -10, 0 }, stroll(body, -1.3, 30))
  end

  for name, floor in pairs(FLOORS) do
    it("is walked onto from a " .. name .. ", at any height and with blank margins", function()
      for _, walker in pairs(WALKERS) do
        for _, sunk in ipairs { -0.9, -0.5, 0, 0.4, 0.5, 0.875, 1, 1.6 } do
          for height = 10, 40, 10 do
            for margin = 0, 3, 3 do
              crosses(floor, walker, height, sunk, margin, false)
              crosses(floor, walker, height, sunk, margin, true)
            end
          end
        end
      end
    end)
  end

  it("stops a walker whose feet are more than a step under its tip", function()
    local world, ramp = sc.newWorld(), sc.mask(40, 20)
    ramp:fill(sc.polygon { 0, 20, 40, 0, 40, 20 })
    world:add({}, FLOORS.segment[1])
    world:add({}, ramp, { y = -21.5 })
    local body = world:add({}, WALKERS.box, { x = -10 })
    check.near({ -3, 0 }, stroll(body, 1.3, 30))
    local _, nx, ny = body:getWall()
    check.near({ -1, 0 }, { nx, ny })
  end)

  it("is no wall to a jumper, where it is one-way and cut in two", function()
    local world = sc.newWorld()
    for y = 0, 20, 20 do
      local part = sc.mask(300, 20)
      part:fill(sc.polygon { 0, 6.5, 300, 33.5, 300, 37.5, 0, 10.5 }, 0, -y)
      world:add({}, part, { oneWay = true, y = y })
    end
    local body = world:add({}, sc.rect(-6, -24, 12, 24), { slideOnWalls = true })
    for x = 140, 160, 0.37 do
      body:setPosition(x, 28.42)
      check.near(x - 1, (body:walk(-1, -7)))
      assert.is_false(body:isOnWall())
    end
  end)
end)
