-- Pixel hills that are one-way, scaled or cut into tiles are walked as plain ones are.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local masks = require "spec.support.masks"
local sc = require "sdlcollide"
local trials = require "spec.support.trials"

local WALKERS = { box = sc.rect(-4, -12, 8, 12), circle = sc.circle(0, -5, 5) }

local function hill()
  local mask = sc.mask(100, 40)
  mask:fill(sc.polygon { 0, 30, 20, 30, 100, 10, 100, 40, 0, 40 })
  return mask
end

local function stroll(body, dx, strides) return { characters.stroll(body, strides, dx, 1) } end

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

describe("one-way pixels", function()
  it("are no wall to a jumper where a ramp runs from one row of tiles into the next", function()
    local world, map = sc.newWorld(), sc.tileMap({ { 1 }, { 2 } }, 80, 20)
    for id = 1, 2 do
      local part = sc.mask(80, 20)
      part:fill(sc.polygon { 0, 34, 80, 6, 80, 14, 0, 42 }, 0, 20 - 20 * id)
      map:define(id, part, { oneWay = true })
    end
    world:add({}, map)
    local body = world:add({}, sc.rect(-6, -16, 12, 16), { slideOnWalls = true })
    for x = 25, 45, 0.37 do
      body:setPosition(x, 36)
      check.near(x + 1, (body:walk(1, -7)))
      assert.is_false(body:isOnWall())
    end
  end)

  it("carry a walker up a ramp that another one crosses", function()
    for _, walker in pairs(WALKERS) do
      for _, rise in ipairs { 20, 40, 60 } do
        local world, ramp = sc.newWorld(), sc.mask(60, rise + 4)
        ramp:fill(sc.polygon { 0, rise, 60, 0, 60, 4, 0, rise + 4 })
        world:add({}, ramp, { oneWay = true })
        world:add({}, ramp, { oneWay = true }):setTransform(60, 0, 0, -1, 1)
        local body = world:add({}, walker, { x = 3, y = rise - 8, slideOnWalls = true })
        body:walk(0, 10)
        local at = stroll(body, 0.7, 70)
        check.near(52, at[1])
        assert.is_true(at[2] < rise / 5)
      end
    end
  end)

  it("stay level under a walker that is in a one-way mask beside them", function()
    local world, block = sc.newWorld(), masks.full(16, 16)
    for _, at in ipairs { { 0, 0 }, { 16, 0 }, { 16, -16 } } do
      world:add({}, block, { x = at[1], y = at[2], oneWay = true })
    end
    local body = world:add({}, sc.rect(-8, -32, 16, 32), { x = 6, slideOnWalls = true })
    for stride = 1, 40 do
      check.near({ 6 + stride / 2, 0 }, stroll(body, 0.5, 1))
      assert.is_false(body:isOnWall())
    end
  end)
end)

describe("rough pixel ground #stress", function()
  -- A gentle slope with tufts on it. No step between two columns is more than 2 high.
  local function tufted(trial, rng)
    local mask, top = sc.mask(120, 80), 75
    local slope, height = trial:pick("slope", { 0, 0, 0.2, 0.5 }), trial:pick("tufts", { 1, 2 })
    local density = trial:pick("density", { 0.03, 0.2, 0.5 })
    for x = 0, 119 do
      local wanted = 75 - math.floor(x * slope) - (rng:chance(density) and rng:int(1, height) or 0)
      top = math.max(top - 2, math.min(top + 2, wanted))
      mask:fill(sc.rect(x, top, 1, 80 - top))
    end
    return mask
  end

  it("is crossed at full speed, on a floor and at no wall", function()
    trials.run("tufts", 100, function(trial, rng)
      local world, way = sc.newWorld(), rng:pick { -1, 1 }
      local oneWay = trial:pick("oneWay", { false, true })
      local ground = world:add({}, tufted(trial, rng), { oneWay = oneWay })
      local body = world:add({}, characters.shapes[trial:cycle("mover", characters.kinds)],
        { x = 60 - 45 * way, y = -20, slideOnWalls = trial:pick("slideOnWalls", { false, true }) })
      local x, stride = body:walk(0, 200), rng:pick { 0.6, 1, 2, 5, rng:real(0.5, 5) }
      for _ = 1, math.floor(90 / stride) do
        x = x + way * stride
        trial:expect(math.abs(trial:call(body, "walk", way * stride, 0.25) - x) < 1e-5, "snagged")
        trial:expect(body:isOnFloor() and not body:isOnWall(), "other flags")
        trial:expect(not body:collidesWith(ground), "overlaps")
      end
    end)
  end)
end)

describe("a pixel slope", function()
  it("is a wall to round feet when it is short, and its steps are high", function()
    for _, heights in ipairs { { 3, 6, 8 }, { 4, 7, 9 }, { 3, 5, 7 } } do
      local world, mask = sc.newWorld(), sc.mask(80, 30)
      mask:fill(sc.rect(0, 20, 80, 10))
      for i, height in ipairs(heights) do mask:fill(sc.rect(39 + i, 20 - height, 80, height)) end
      world:add({}, mask)
      local body = world:add({}, sc.circle(0, -6, 6), { x = 20, y = 20, slideOnWalls = true })
      local at = stroll(body, 2, 20)
      assert.is_true(at[1] < 40 and at[2] == 20)
    end
  end)

  it("may begin on a crate that fills a pit", function()
    local world, ground = sc.newWorld(), masks.full(80, 30)
    ground:erase(sc.rect(20, 0, 16, 17))
    world:add({}, ground)
    world:add({}, sc.rect(20, 1, 16, 16), { pushable = true })
    check.near({ 68, 0 }, stroll(world:add({}, WALKERS.box, { x = 28, y = 1 }), 2, 20))
  end)

  it("is climbed where tufts make four of its columns too steep", function()
    local tops = { 14, 14, 13, 12, 12, 10, 10, 8, 9, 9, 8, 6, 5, 4, 6, 5, 3, 4, 4, 3, 3, 2, 1, 1 }
    local world, mask = sc.newWorld(), sc.mask(#tops, 20)
    for x, top in ipairs(tops) do mask:fill(sc.rect(x - 1, top, 1, 20)) end
    world:add({}, mask)
    local body = world:add({}, sc.circle(0, -7, 7), { x = 2, slideOnWalls = true })
    body:walk(0, 20)
    check.near(22, stroll(body, 1, 20)[1])
  end)

  it("is climbed at the tip of an undercut ledge", function()
    local world = sc.newWorld()
    world:add({}, sc.mask {
      "......##########", ".....###########", "...#############", "################",
      "################", ".###############", "..##############", "...#############",
      "...#############", "....############", ".....###########", ".....###########",
    })
    check.near({ 14, 0 }, stroll(world:add({}, sc.rect(-16, -20, 16, 20), { x = 2, y = 3 }), 1, 12))
  end)

  it("is climbed at maxSlope, and not at 10 degrees more, however small that is", function()
    for limit = 10, 40, 10 do
      for _, degrees in ipairs { limit, limit + 10 } do
        local world, ground = sc.newWorld(), sc.mask(100, 110)
        ground:fill(sc.polygon { 0, 100, 20, 100, 100, 100 - 80 * math.tan(math.rad(degrees)),
          100, 110, 0, 110 })
        world:add({}, ground)
        local body = world:add({}, WALKERS.box, { x = 5, y = 100, maxSlope = math.rad(limit) })
        assert.equal(degrees == limit, stroll(body, 2, 40)[1] > 50)
      end
    end
  end)
end)

describe("a crate on a coarse mask", function()
  it("is no step of it", function()
    for _, pushable in ipairs { false, true } do
      local world, ground = sc.newWorld(), masks.full(40, 4)
      world:add({}, ground):setTransform(0, 0, 0, pushable and 16 or 8)
      world:add({}, sc.rect(100, -16, 16, 16), { pushable = pushable })
      local body = world:add({}, WALKERS.box, { x = 50 })
      check.near({ pushable and 170 or 96, 0 }, stroll(body, 2, 60))
    end
  end)
end)
