-- Seeded scenes for `advance`. SDLCOLLIDE_EFFORT multiplies them: 200 plays 1,000 breaks.
local sc = require "sdlcollide"
local arenas = require "spec.support.arenas"
local check = require "spec.support.check"

local scenes, ensure, room, energyOf = arenas.scenes, arenas.ensure, arenas.room, arenas.energyOf
local ensureInside, reachIntoWall = arenas.ensureInside, arenas.reachIntoWall
local randomShape = arenas.randomShape

local W, H, R = 800, 400, 10
local BALL = sc.circle(0, 0, R)

local function speedApart(a, b)
  local ax, ay = a:getVelocity()
  local bx, by = b:getVelocity()
  return math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2)
end

-- By plain arithmetic. Calls visit(key) for each pair that touches although its velocities differ:
-- a symmetric break can rightly send two balls off side by side.
local function ensureApart(balls, w, h, visit)
  local xs, ys = {}, {}
  for i, ball in ipairs(balls) do
    ensureInside(ball, w, h, sc.EPSILON)
    xs[i], ys[i] = ball:getPosition()
    for j = 1, i - 1 do
      local gap = math.sqrt((xs[i] - xs[j]) ^ 2 + (ys[i] - ys[j]) ^ 2) - 2 * R
      ensure(gap >= -sc.EPSILON, "two balls overlap")
      if visit and gap < 1e-4 and speedApart(ball, balls[j]) > 10 then visit(i * 100 + j) end
    end
  end
end

local function rack(world, rng)
  local speed, angle = rng:pick { 1e4, rng:real(300, 1e4) }, rng:real(-0.02, 0.02)
  local spacing = 2 * R + rng:pick { 0, 0, 1e-7, 0.01, 0.5 }
  local balls = { world:add({}, BALL, { x = 200, y = H / 2, mass = 1,
    vx = speed * math.cos(angle), vy = rng:pick { 0, 1, 1, 1 } * speed * math.sin(angle) }) }
  for row = 0, 4 do
    for place = 0, row do
      balls[#balls + 1] = world:add({}, BALL, { mass = 1,
        x = 560 + row * spacing * math.sqrt(0.75), y = H / 2 + (place - row / 2) * spacing })
    end
  end
  return balls
end

describe("advance #stress", function()
  it("plays breaks with no overlap, escape, stuck pair or change of energy", function()
    scenes(5, function(rng, seed)
      local world = room(seed, W, H)
      local balls, dt = rack(world, rng), rng:pick { 1 / 240, 1 / 10, rng:real(1 / 240, 1 / 10) }
      local energy, touchingSince, touchedAt = energyOf(balls), {}, {}
      for step = 1, 300 do
        world:step(dt)
        check.near(1, energyOf(balls) / energy, 1e-9)
        ensureApart(balls, W, H, function(pair)
          if touchedAt[pair] ~= step - 1 then touchingSince[pair] = step end
          touchedAt[pair] = step
          ensure(step - touchingSince[pair] < 5, "a moving pair is stuck together")
        end)
      end
      assert.is_true(energyOf { balls[1] } < energy * 0.99)
    end)
  end)

  it("keeps mixed shapes apart and inside, and never adds energy", function()
    scenes(4, function(rng, seed)
      local world, free = room(seed, 240, 180), {}
      local restitution = rng:pick { 1, 1, 0.6, 0 }
      for i = 0, 11 do
        local shape, isFree = randomShape(rng), i % 3 ~= 1
        local x, y, w, h = shape:getBounds()
        local body = world:add({}, shape, { restitution = restitution,
          x = 30 + i % 4 * 60 - x - w / 2, y = 30 + math.floor(i / 4) * 60 - y - h / 2,
          mass = isFree and rng:real(0.5, 5) or nil,
          vx = isFree and rng:real(-900, 900) or 0, vy = isFree and rng:real(-900, 900) or 0 })
        if isFree then free[#free + 1] = body end
      end
      local all = world:getBodies()
      for _ = 1, 40 do
        local before = energyOf(free)
        world:advance(rng:real(1 / 240, 1 / 10))
        local gain = energyOf(free) - before
        ensure((restitution == 1 and math.abs(gain) or gain) <= 1e-11 * before, "energy changed")
        for _, body in ipairs(free) do
          ensureInside(body, 240, 180, reachIntoWall(body:getShape()))
          for _, other in ipairs(all) do
            ensure(not body:collidesWith(other), "two bodies overlap")
          end
        end
      end
    end)
  end)

  it("lets the wall win when a piston crushes balls against it", function()
    scenes(4, function(rng, seed)
      local world, balls, restitution = room(seed, 200, 100), {}, rng:pick { 0, 0.5, 1 }
      for i = 1, rng:int(1, 4) do
        balls[i] = world:add({}, BALL, { x = 60 + 25 * i, y = rng:pick { 50, rng:real(10, 90) },
          mass = 1, restitution = restitution })
      end
      local piston = world:add({}, sc.rect(-40, -50, 40, 200), { x = 50, vx = 200 })
      for _ = 1, 60 do
        world:advance(1 / 60)
        ensureApart(balls, 200, 100)
      end
      check.near({ 250, 0 }, { piston:getPosition() })
    end)
  end)

  it("settles a dense inelastic heap under gravity, with no overlap", function()
    scenes(1, function(rng, seed)
      local world, balls = room(seed, 140, 140), {}
      for i = 0, 35 do
        balls[i + 1] = world:add({}, BALL, { mass = rng:real(1, 3), restitution = 0,
          x = 11 + i % 6 * 22 + rng:real(0, 2), y = 30 + math.floor(i / 6) * 20 })
      end
      for _ = 1, 30 do
        for _, ball in ipairs(balls) do
          local vx, vy = ball:getVelocity()
          ball:setVelocity(vx, vy + 30)
        end
        local before = energyOf(balls)
        world:advance(1 / 30)
        ensure(energyOf(balls) <= before * (1 + 1e-12), "energy grew")
        ensureApart(balls, 140, 140)
      end
    end)
  end)

  it("lets a ball that starts in a wall leave, never deeper and never thrown", function()
    local block = sc.mask(400, 100)
    block:invert()
    local row = { 1, 1, 1, 1, 1, 1, 1, 1 }
    local walls = { sc.rect(0, 0, 400, 100), sc.tileMap({ row, row }, 50, 50), block }
    scenes(12, function(rng, seed)
      local world = sc.newWorld()
      world:add({}, walls[seed % 3 + 1], { static = true })
      local y, vx, vy = rng:real(-9, 30), rng:real(-100, 100), rng:real(-100, 100)
      local ball = world:add({}, BALL, { x = 200, y = y, vx = vx, vy = vy, mass = 1 })
      for _ = 1, 10 do world:advance(0.1) end
      check.near({ 200 + vx, y - math.abs(vy) }, { ball:getPosition() }, 1e-6)
    end)
  end)
end)
