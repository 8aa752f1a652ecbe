-- Seeded piles under a game's gravity. SDLCOLLIDE_EFFORT multiplies them.
local sc = require "sdlcollide"
local arenas = require "spec.support.arenas"
local check = require "spec.support.check"

local scenes, ensure, energyOf = arenas.scenes, arenas.ensure, arenas.energyOf
local DT, GRAVITY, FRAME_RATES = 1 / 60, 600, { 30, 60, 144 }

-- Returns the factor by which the step changed their energy.
local function fall(world, bodies, dt)
  dt = dt or DT
  for _, body in ipairs(bodies) do
    local vx, vy = body:getVelocity()
    body:setVelocity(vx, vy + GRAVITY * dt)
  end
  local before = energyOf(bodies)
  world:advance(dt)
  return energyOf(bodies) / before
end

-- Pair by pair, with no broad phase.
local function ensureApart(world, bodies)
  local all = world:getBodies()
  for _, body in ipairs(bodies) do
    for _, other in ipairs(all) do
      ensure(other:isOneWay() or not body:collidesWith(other), "two bodies overlap")
    end
  end
end

-- The first search also counts the step's hits.
local function ensureNoOverlap(world)
  world:testCollisions()
  ensure(world:testCollisions() == 0, "two bodies overlap")
end

local function energyWithHeight(bodies)
  local energy = energyOf(bodies)
  for _, body in ipairs(bodies) do
    energy = energy - body:getMass() * GRAVITY * select(2, body:getPosition())
  end
  return energy
end

-- Runs `frame` for a third of a second, and tells whether all stay within a thousandth of a pixel.
-- Without friction nothing ends a level slide, so then only height counts.
local function staysStill(bodies, dt, frame, vessel)
  local function placeOf(body)
    local x, y = body:getPosition()
    if not vessel then return x, y end
    local vesselX, vesselY = vessel:getPosition()
    return x - vesselX, y - vesselY
  end
  local xs, ys, farthest = {}, {}, 0
  for i, body in ipairs(bodies) do xs[i], ys[i] = placeOf(body) end
  for _ = 1, math.ceil(1 / 3 / dt) do
    frame()
    for i, body in ipairs(bodies) do
      local x, y = placeOf(body)
      local slide = body:getFriction() > 0 and math.abs(x - xs[i]) or 0
      farthest = math.max(farthest, slide, math.abs(y - ys[i]))
    end
  end
  return farthest < 1e-3
end

-- Bodies with friction get 30 seconds. Those without can swing in a hollow for longer, but must
-- lose energy in every 30 seconds.
local function untilRest(bodies, dt, frame)
  local lowest = math.huge
  repeat
    local before = lowest
    for _ = 1, 90 do
      if staysStill(bodies, dt, frame) then return end
      lowest = math.min(lowest, energyWithHeight(bodies))
    end
  until bodies[1]:getFriction() > 0 or lowest > before - 1e-3
  error("the pile does not come to rest")
end

local function isStopped(body, dx, dy) return select(3, body:testMove(dx, dy, "stop")) > 0 end

local function ensureSupported(bodies)
  for _, body in ipairs(bodies) do
    local isGripped = body:getFriction() > 0
      and (isStopped(body, -1e-3, 0) or isStopped(body, 1e-3, 0))
    ensure(isGripped or isStopped(body, 0, 0.25), "a body hangs in the air")
  end
end

-- Whether a ball heads into another that it touches. A move would let it through a gap that is too
-- narrow by less than EPSILON, where it is wedged all the same.
local function pressesOnBall(ball, balls, dx, dy)
  local x, y = ball:getPosition()
  local _, _, width = ball:getBounds()
  for _, other in ipairs(balls) do
    local otherX, otherY = other:getPosition()
    local toX, toY = otherX - x, otherY - y
    if toX * dx + toY * dy > 0 and toX ^ 2 + toY ^ 2 < (width + sc.EPSILON) ^ 2 then return true end
  end
  return false
end

-- Equal balls without friction rest only where they have no way down, at any angle.
local function ensureCradled(balls)
  for _, ball in ipairs(balls) do
    for degrees = 10, 170, 10 do
      local dx, dy = math.cos(math.rad(degrees)) / 4, math.sin(math.rad(degrees)) / 4
      ensure(isStopped(ball, dx, dy) or pressesOnBall(ball, balls, dx, dy), "a ball could slide")
    end
  end
end

-- Uneven ground on the floor of a room of 160 by 200.
local function addGround(world, rng)
  local hill =
    sc.polygon { 0, 200, 0, rng:real(150, 199), 80, rng:real(170, 199),
    160, 160, 160, 200 }
  local pixels = sc.mask(160, 200)
  pixels:fill(hill)
  local ground = rng:pick { false, hill, pixels, sc.circle(80, 200, 30), sc.rect(0, 180, 160, 4) }
  if not ground then return end
  world:add({}, ground, { static = true, oneWay = ground:getType() == "rect" })
end

local function dropPile(rng, seed, count, shapeOf)
  local world, bodies = arenas.room(seed, 160, 200), {}
  local restitution, friction = rng:pick { 0, 0.3, 0.5, 0.8 }, rng:pick { 0, 0.1, 0.3, 1 }
  addGround(world, rng)
  for i = 0, count - 1 do
    local shape = shapeOf()
    local x, y, w, h = shape:getBounds()
    local body = world:add({}, shape, {
      mass = rng:real(0.5, 5), restitution = restitution, friction = friction,
      vx = rng:real(-100, 100),
      x = 20 + i % 4 * 40 - x - w / 2, y = 130 - math.floor(i / 4) * 36 - y - h / 2 })
    bodies[#bodies + 1] = body
  end
  local function ensureSound(gain)
    ensure(gain <= 1 + 1e-12, "energy grew")
    for _, body in ipairs(bodies) do
      arenas.ensureInside(body, 160, 200, arenas.reachIntoWall(body:getShape()))
    end
  end
  local dt = 1 / FRAME_RATES[seed % 3 + 1]
  untilRest(bodies, dt, function()
    ensureSound(fall(world, bodies, dt))
    ensureNoOverlap(world)
  end)
  ensureSupported(bodies)
  for _ = 1, 8 do -- hard blows, mostly into the pile
    for _ = 1, 4 do rng:pick(bodies):setVelocity(rng:real(-3000, 3000), rng:real(0, 3000)) end
    local before = energyOf(bodies)
    world:advance(rng:real(1 / 240, 1 / 10))
    ensureSound(energyOf(bodies) / before)
    ensureApart(world, bodies)
  end
end

describe("a pile #stress", function()
  it("of balls comes to rest, with no overlap or escape", function()
    scenes(6, function(rng, seed)
      dropPile(rng, seed, rng:int(2, 16), function() return sc.circle(0, 0, rng:real(9, 17)) end)
    end)
  end)

  it("of every shape comes to rest, with no overlap or escape", function()
    scenes(2, function(rng, seed)
      dropPile(rng, seed, rng:int(8, 16), function() return arenas.randomShape(rng) end)
    end)
  end)

  it("of 150 balls comes to rest with no friction", function()
    scenes(1, function(rng, seed)
      local world, balls = arenas.room(seed, 200, 400), {}
      for i = 0, 149 do
        balls[i + 1] = world:add({}, sc.circle(0, 0, 8), { mass = 1, restitution = 0.5,
          x = 8.5 + i % 10 * 20 + rng:real(0, 3), y = 390 - math.floor(i / 10) * 20 })
      end
      untilRest(balls, DT, function()
        fall(world, balls)
        ensureNoOverlap(world)
      end)
      for _, ball in ipairs(balls) do arenas.ensureInside(ball, 200, 400, sc.EPSILON) end
      ensureCradled(balls)
    end)
  end)

  it("runs out of a hopper, unless an arch holds it", function()
    scenes(2, function(rng, seed)
      local world, balls = arenas.room(seed, 200, 600), {}
      local ballsWide = seed % 2 == 0 and 5 or 7
      world:add({}, sc.segment(0, 200, 100 - 7 * ballsWide, 260), { static = true })
      world:add({}, sc.segment(200, 200, 100 + 7 * ballsWide, 260), { static = true })
      for i = 0, 99 do
        balls[i + 1] = world:add({}, sc.circle(0, 0, 7), { mass = 1, restitution = 0.3,
          x = 9 + i % 10 * 20 + rng:real(0, 2), y = 10 + math.floor(i / 10) * 20 })
      end
      untilRest(balls, DT, function() fall(world, balls) end)
      ensureCradled(balls)
      for _, ball in ipairs(balls) do
        ensure(ballsWide == 5 or select(2, ball:getPosition()) > 260, "a wide hopper is clogged")
      end
      ensureApart(world, balls)
    end)
  end)

  it("rides in a bucket that moves, and never sinks into it", function()
    scenes(2, function(rng)
      local world, balls = sc.newWorld(), {}
      local bucket = world:add({}, sc.chain { 0, -200, 0, 100, 100, 100, 100, -200 },
        { vx = rng:real(-200, 200), vy = rng:real(-100, 50) })
      local friction = rng:pick { 0, 0.3 }
      for i = 0, 19 do
        balls[i + 1] = world:add({}, sc.circle(0, 0, 8), { mass = 1, restitution = 0.3,
          friction = friction,
          x = 9 + i % 5 * 20 + rng:real(0, 2), y = 10 + math.floor(i / 5) * 20 })
      end
      local function frame()
        fall(world, balls)
        ensureNoOverlap(world)
      end
      for _ = 1, 30 do
        if staysStill(balls, DT, frame, bucket) then return end
      end
      error("the pile does not come to rest in the bucket")
    end)
  end)

  it("keeps its energy at restitution 1, however tightly it is packed", function()
    scenes(3, function(rng, seed)
      local world, balls = arenas.room(seed, 100, 80), {}
      local radius = 10 - rng:pick { 0, 1e-4, 0.02 }
      for i = 0, 19 do
        balls[i + 1] = world:add({}, sc.circle(0, 0, radius), { mass = rng:real(0.5, 5),
          x = 10 + i % 5 * 20, y = 10 + math.floor(i / 5) * 20,
          vx = rng:real(-900, 900), vy = rng:real(-900, 900) })
      end
      local energy = energyOf(balls)
      for _ = 1, 10 do
        world:advance(DT)
        check.near(1, energyOf(balls) / energy, 1e-11)
        ensureApart(world, balls)
      end
    end)
  end)

  it("falls the same way again after a restore", function()
    scenes(1, function(rng, seed)
      local world, bodies = arenas.room(seed, 100, 100), {}
      for i = 1, 30 do -- in overlap too
        bodies[i] = world:add({}, sc.circle(0, 0, rng:real(4, 9)), { mass = 1, restitution = 0.4,
          x = rng:real(30, 70), y = rng:real(50, 90), friction = rng:pick { 0, 0.3 } })
      end
      for _ = 1, 6 do
        local state, sums = world:save(), {}
        for try = 1, 2 do
          if try == 2 then world:restore(state) end
          for _ = 1, 8 do fall(world, bodies) end
          sums[try] = world:checksum()
        end
        assert.equal(sums[1], sums[2])
      end
    end)
  end)

  it("keeps its momentum in free flight", function()
    scenes(4, function(rng)
      local world, balls, restitution = sc.newWorld(), {}, rng:pick { 0, 0.2, 1 }
      local function momentum()
        local x, y = 0, 0
        for _, ball in ipairs(balls) do
          local vx, vy = ball:getVelocity()
          x, y = x + ball:getMass() * vx, y + ball:getMass() * vy
        end
        return { x, y }
      end
      for i = 0, 48 do
        local x, y = i % 7 * 20 - 60, math.floor(i / 7) * 20 - 60
        balls[i + 1] = world:add({}, sc.circle(0, 0, 10), { x = x, y = y, vx = 50 - x, vy = -y,
          mass = rng:real(0.5, 5), restitution = restitution, friction = rng:pick { 0, 0.5 } })
      end
      local before = momentum()
      for _ = 1, 20 do world:advance(DT) end
      check.near(before, momentum(), 1e-6)
      ensureApart(world, balls)
    end)
  end)
end)

describe("a grenade with friction #stress", function()
  it("stops on any ground that is not too steep for it", function()
    scenes(12, function(rng, seed)
      local world = arenas.room(seed, 160, 200)
      addGround(world, rng)
      local size, dt = rng:real(1, 5), 1 / rng:pick(FRAME_RATES)
      local shape = rng:pick { sc.circle(0, 0, size), sc.rect(-size, -size, 2 * size, 1.5 * size) }
      local grenade = world:add({}, shape, {
        x = rng:real(20, 140), y = 100, vx = rng:real(-400, 400), vy = rng:real(-300, 300),
        mass = 1, restitution = rng:real(0, 0.9), friction = rng:real(0.8, 1.5) })
      local jitter = rng:pick { 0, 0.1 }
      local function frame() fall(world, { grenade }, dt * (1 + jitter * rng:real(-1, 1))) end
      untilRest({ grenade }, dt, frame)
      for _ = 1, 30 do frame() end
      check.near({ 0, 0 }, { grenade:getVelocity() })
      ensureApart(world, { grenade })
    end)
  end)
end)
