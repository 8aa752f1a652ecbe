-- A move slides along a drawn edge about as far as along the polygon that was drawn.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local frames = require "spec.support.frames"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"
local trials = require "spec.support.trials"

local R, gives = sc.rect, characters.gives

local function drawn(shape, w, h) return masks.painted(w, h, { shape }) end

local function push(wall, shape, x, y, times, dx, dy, response)
  local _, add = moves.newWorld()
  add(wall)
  local body = add(shape, { x = x, y = y })
  for _ = 1, times do
    x, y = body:move(dx, dy, response)
    assert.is_false(shape:overlaps(x, y, wall, 0, 0))
  end
  return x, y
end

describe("a mask as a wall", function()
  local DIAGONAL, BOX = sc.polygon { 0, 200, 200, 0, 200, 200 }, R(-10, -10, 10, 10)

  it("leads a box up a diagonal", function()
    gives({ 95, 105 }, push(DIAGONAL, BOX, 40, 150, 50, 2, 0))
    local x, y = push(drawn(DIAGONAL, 200, 200), BOX, 40, 150, 50, 2, 0)
    check.near(0, math.sqrt((x - 95) ^ 2 + (y - 105) ^ 2), 7)
  end)

  it("leads a box and a sprite along a slant of 5 degrees", function()
    local slant = sc.polygon { 0, 50, 300, 24, 300, 60, 0, 60 }
    for _, shape in ipairs { R(0, 0, 16, 16), drawn(sc.circle(8, 8, 8), 16, 16) } do
      local x = push(slant, shape, 0, 30, 100, 2, 0)
      check.near(x, (push(drawn(slant, 300, 60), shape, 0, 30, 100, 2, 0)), x / 10)
    end
  end)

  it("leads a box that comes nearly head on", function()
    local wall = sc.polygon { 0, 200, 300, 20, 300, 200 }
    for _, off in ipairs { -2.5, 2.5 } do
      local angle = math.atan(300 / 180) + math.rad(off)
      local dx, dy = 4 * math.cos(angle), 4 * math.sin(angle)
      local due = push(wall, BOX, 130, 120, 180, dx, dy)
      check.near(due, (push(drawn(wall, 300, 200), BOX, 130, 120, 180, dx, dy)),
        math.abs(due - 130) / 10)
    end
  end)

  it('ends a "stop" on the very pixel', function()
    local mask = drawn(DIAGONAL, 200, 200)
    local t = BOX:sweep(40, 150.5, 100, 0, mask, 0, 0)
    gives({ 40 + 100 * t, 150.5 }, push(mask, BOX, 40, 150.5, 50, 2, 0, "stop"))
  end)

  it("lets a body come to rest in any corner that it is held into", function()
    for _, right in ipairs { 120, 140, 170 } do
      local room = drawn(R(0, 0, 200, 80), 200, 80)
      room:erase(sc.polygon { 100, 60, 60, 0, right, 0 })
      for _, shape in ipairs { R(-4, -4, 8, 8), R(-8, -8, 16, 16), sc.circle(0, 0, 4) } do
        for _, dx in ipairs { 0, 0.3, -0.3 } do
          gives({ push(room, shape, 100, -9, 300, dx, 1) }, push(room, shape, 100, -9, 301, dx, 1))
        end
      end
    end
  end)

  it("is a floor or a ceiling, by its slope, to a box that one of its steps stops", function()
    for _, case in ipairs { { 1, "floor" }, { -1, "ceiling" } } do
      local _, add = moves.newWorld()
      add(drawn(sc.polygon { 0, 40, 80, 20, 80, 40 }, 80, 40)):setTransform(0, 0, 0, 1, case[1])
      local body = add(R(-4, -4, 8, 8), { y = 26.5 * case[1] })
      body:move(60, 0, "stop")
      assert.equal(case[2], moves.support(body))
    end
  end)

  it("is exact along level and upright runs, right into their corner", function()
    local corner = drawn(sc.group { R(0, 100, 120, 20), R(100, 0, 20, 100) }, 120, 120)
    gives({ 80, 100 }, push(corner, BOX, 20, 95, 30, 2, 1))
    gives({ 100, 80 }, push(corner, BOX, 95, 20, 30, 1, 2))
    gives({ 100, 100 }, push(corner, BOX, 20, 95, 60, 2, 1))
    gives({ 100, 100 }, push(corner, BOX, 95, 20, 60, 1, 2))
  end)
end)

describe("a drawn straight edge #stress", function()
  local HALF = 90

  for _, kind in ipairs(characters.kinds) do
    it("lets a " .. kind .. " slide within 10% of the true distance", function()
      trials.run(kind, 20, function(trial, rng)
        local angle = math.rad(trial:note("degrees", rng:chance(0.3) and 15 * rng:int(0, 23)
          or rng:real(0, 360)))
        local attack = math.rad(trial:note("attack", rng:real(5, 55)))
        local frame = frames[trial:pick("frame", { "plain", "mirrored" })]
        local scale = trial:pick("scale", { 1, 1, 1, 2, 3 })
        local speed = trial:pick("speed", { 0.7, 2, 2, 5, 30 }) * scale
        -- The edge runs along u through the mask's middle, and the solid lies toward v.
        local ux, uy, sign = math.cos(angle), math.sin(angle), rng:pick { -1, 1 }
        local vx, vy = -uy * sign, ux * sign
        local function at(u, v) return HALF + u * ux + v * vx, HALF + u * uy + v * vy end
        local points = {}
        for i, corner in ipairs { { -200, 0 }, { 200, 0 }, { 200, 200 }, { -200, 200 } } do
          points[2 * i - 1], points[2 * i] = at(corner[1], corner[2])
        end
        local along, into = speed * math.cos(attack), speed * math.sin(attack)

        local function slide(wall)
          local world, x, y = sc.newWorld(), at(-55, -15)
          frames.add(world, wall, frame, scale, false)
          local body = characters.add(world, kind, frame, x * scale, y * scale)
          local dx, dy = frame.toWorld(vx * 20 * scale, vy * 20 * scale)
          local fromX, fromY = trial:call(body, "move", dx, dy, "stop")
          dx, dy = frame.toWorld(along * ux + into * vx, along * uy + into * vy)
          for _ = 1, math.ceil(70 * scale / along) do
            x, y = trial:call(body, "move", dx, dy)
            trial:expect(body:fitsAt(x, y), "overlaps")
          end
          x, y = frame.toLevel(x - fromX, y - fromY)
          return x * ux + y * uy
        end

        local polygon = sc.polygon(points)
        local due, covered = slide(polygon), slide(drawn(polygon, 2 * HALF, 2 * HALF))
        trial:expect(due > 69 * scale, "stuck on the polygon")
        trial:expect(covered <= 1.1 * due, "long", "%.4g of %.4g", covered, due)
        -- No move goes farther than asked, so one that is shorter than a pixel cannot cut across
        -- the steps. It follows them, and they are longer than the edge.
        if speed < scale then
          due = math.min(due, due * speed / along / (math.abs(ux) + math.abs(uy)))
        end
        trial:expect(covered >= 0.9 * due, "short", "%.4g of %.4g", covered, due)
      end)
    end)
  end
end)
