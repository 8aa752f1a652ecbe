-- Steps among slopes, ceilings and gates. A step's height is measured at its own edge.
local characters = require "spec.support.characters"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"

local R, gives, stroll = sc.rect, characters.gives, characters.stroll
local WALKERS = {
  box = R(-8, -24, 16, 24), capsule = sc.capsule(0, -16, 0, -8, 8), ball = sc.circle(0, -12, 12),
}

-- The level in pixels.
local function addPainted(add, shapes) return add(masks.painted(200, 120, shapes)) end

for name, shape in pairs(WALKERS) do
  describe("a " .. name .. " with a stepHeight of 8", function()
    it("steps into a doorway that it only just fits", function()
      for _, height in ipairs { 1, 4, 7.5 } do
        for _, spare in ipairs { 0, 0.1, 2 } do
          local _, add = moves.newWorld()
          add(R(0, 0, 200, 10))
          add(R(80, -height, 120, height))
          add(R(80, -100, 120, 76 - height - spare))
          gives({ 140, -height }, stroll(add(shape, { x = 60, stepHeight = 8 }), 40, 2))
        end
      end
    end)

    it("climbs a step of up to 8 between any two slopes, and no higher one", function()
      for _, before in ipairs { -0.45, 0, 0.45 } do
        for _, after in ipairs { -0.45, 0, 0.45 } do
          -- Downhill, the feet are above the foot of the step, which lets a higher one pass.
          for _, height in ipairs(before < 0 and { 2, 8 } or { 2, 6, 8, 8.01 }) do
            local _, add = moves.newWorld()
            add(sc.polygon { -100, 100 * before, 0, 0, 0, 200, -100, 200 })
            add(sc.polygon { 0, -height, 100, -height - 100 * after, 100, 200, 0, 200 })
            local body = add(shape, { x = -50, y = -100, stepHeight = 8 })
            body:walk(0, 200)
            local x = stroll(body, 50, 2)
            if height <= 8 then gives({ 50 }, x) else assert.is_true(x < 0) end
          end
        end
      end
    end)

    it("climbs a step of 6 at the top of any pixel ramp, and no step of 12", function()
      for rise = 4, 28 do
        for height, passes in pairs { [6] = true, [12] = false } do
          local _, add = moves.newWorld()
          addPainted(add, { R(0, 100, 200, 20), sc.polygon { 60, 100, 100, 100 - rise, 100, 100 },
            R(100, 100 - rise - height, 100, 60) })
          local body = add(shape, { x = 40.5, y = 100, stepHeight = 8, slideOnWalls = true })
          assert.equal(passes, stroll(body, 80, 1) > 120, "a rise of " .. rise)
        end
      end
    end)

    it("climbs a pixel step with a gentle slope on top, whatever its maxSlope", function()
      for degrees = 20, 45, 5 do
        local _, add = moves.newWorld()
        addPainted(add, { sc.polygon { 0, 100, 100, 100, 100, 94, 200, 73, 200, 120, 0, 120 } })
        local body = add(shape,
          { x = 80, y = 100, stepHeight = 8, slideOnWalls = true, maxSlope = math.rad(degrees) })
        gives({ 140 }, (stroll(body, 30, 2)))
      end
    end)

    it("climbs a pixel step with a crate near its edge, and pushes that", function()
      for back = 1, 3 do
        local _, add = moves.newWorld()
        addPainted(add, { R(0, 100, 200, 20), R(100, 94, 100, 6) })
        add(R(0, -16, 16, 16), { x = 100 + back, y = 94, pushable = true })
        local body = add(shape, { x = 80, y = 100, stepHeight = 8, slideOnWalls = true })
        gives({ 140, 94 }, stroll(body, 30, 2))
      end
    end)

    it("climbs a step, and not the one-way ledge above it", function()
      for _, height in ipairs { 4, 8 } do
        for ledge = height + 0.1, 17 do
          local _, add = moves.newWorld()
          add(R(0, 0, 200, 10))
          add(R(80, -height, 120, height))
          add(R(0, -ledge, 200, 1), { oneWay = true })
          gives({ 140, -height }, stroll(add(shape, { x = 60, stepHeight = 8 }), 40, 2))
        end
      end
    end)

    it("climbs a pixel ramp, and not the one-way ledge above it", function()
      local _, add = moves.newWorld()
      addPainted(add, { sc.polygon { 0, 100, 60, 100, 100, 96, 200, 96, 200, 120, 0, 120 } })
      add(R(0, 92, 200, 1), { oneWay = true })
      gives({ 120, 96 }, stroll(add(shape, { x = 40, y = 100, stepHeight = 8 }), 40, 2))
    end)

    it("is stopped by a low gate, which has no top", function()
      local _, add = moves.newWorld()
      add(R(0, 0, 200, 10))
      add(R(50, -8, 40, 8), { oneWay = "left" })
      local x, y = stroll(add(shape, { x = 20, stepHeight = 8 }), 20, 2)
      assert.is_true(x < 42.01 and y == 0)
    end)
  end)
end

describe("a walker with a stepHeight of 4", function()
  it("climbs a step whose side leans over it", function()
    for _, shape in ipairs { WALKERS.box, sc.polygon { -8, 0, 8, 0, 0, -40 } } do
      local _, add = moves.newWorld()
      add(R(0, 0, 200, 10))
      add(sc.polygon { 80, -3, 200, -3, 200, 0, 82, 0 })
      gives({ 140, -3 }, stroll(add(shape, { x = 60, stepHeight = 4 }), 40, 2))
    end
  end)

  it("does not climb a crate that the brim of its hat rests on", function()
    local _, add = moves.newWorld()
    add(R(0, 0, 200, 10))
    add(R(80, -16, 40, 16))
    local hero = sc.group { R(-6, -16, 12, 16), R(-8, -20, 16, 4) }
    for _, shape in ipairs { hero, sc.group { sc.circle(0, -6, 6), R(-8, -20, 16, 4) } } do
      local body = add(shape, { x = 60, stepHeight = 4 })
      gives({ 74, 0 }, stroll(body, 20, 2))
      body:remove()
    end
  end)

  it("does not climb an undercut step that its arm rests on", function()
    local _, add = moves.newWorld()
    add(R(0, 0, 200, 10))
    add(sc.polygon { 80, -9, 200, -9, 200, 0, 82, 0 })
    local hero = sc.group { R(-4, -20, 8, 20), R(-8, -11, 16, 2) }
    gives({ 76, 0 }, stroll(add(hero, { x = 60.3, stepHeight = 4 }), 20, 2))
  end)
end)

describe("a walker with pointed feet", function()
  it("gets over the tip of a kerb whose top falls away", function()
    local _, add = moves.newWorld()
    add(R(0, 150, 300, 50))
    add(sc.polygon { 100, 146, 200, 164, 100, 164 })
    local diamond = sc.polygon { 0, -20, 6, -10, 0, 0, -6, -10 }
    gives({ 182, 150 }, stroll(add(diamond, { x = 80, y = 150, stepHeight = 8 }), 60, 1.7))
  end)
end)
