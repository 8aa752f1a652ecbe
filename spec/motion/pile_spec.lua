-- Seeded piles under a game's gravity. SDLCOLLIDE_EFFORT multiplies them.
local sc = require "sdlcollide"
local arenas = require "spec.support.arenas"
local check = require "spec.support.check"

local scenes, ensure, energyOf = arenas.scenes, arenas.ensure, arenas.energyOf
local DT, PULL = 1 / 60, 10

local function fall(world, bodies)
  for _, body in ipairs(bodies) do
    local vx, vy = body:getVelocity()
    body:setVelocity(vx, vy + PULL)
  end
  local before = energyOf(bodies)
  world:advance(DT)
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

-- A body that meets no other is in no pile, and its every bounce is exact. Gravity comes in whole
-- steps, so it can hop for ever, once in n steps, where restitution e >= (n - 1) / (n + 1).
local function hopOf(body)
  local e = body:getRestitution()
  local n = math.floor((1 + e) / (1 - e) + 1e-9)
  if body:getEntity().metAnother or n == 1 then return 0 end
  return PULL * DT * (n + 1) ^ 2 / 8
end

local function noteMeeting(entity, _, _, other)
  entity.metAnother = entity.metAnother or other:getMass() ~= nil
end

-- Runs `frame` until every body stays within a thousandth of a pixel for a third of a second.
-- Without friction nothing ends a level slide, so then only height counts.
local function untilRest(bodies, frame)
  for _ = 1, 90 do
    local xs, ys, ways = {}, {}, {}
    for i, body in ipairs(bodies) do
      xs[i], ys[i] = body:getPosition()
      body:getEntity().metAnother = false
    end
    for _ = 1, 20 do
      frame()
      for i, body in ipairs(bodies) do
        local x, y = body:getPosition()
        local slide = body:getFriction() > 0 and math.abs(x - xs[i]) or 0
        ways[i] = math.max(ways[i] or 0, slide, math.abs(y - ys[i]))
      end
    end
    local isAtRest = true
    for i, body in ipairs(bodies) do isAtRest = isAtRest and ways[i] < 1e-3 + hopOf(body) end
    if isAtRest then return end
  end
  error("the pile does not come to rest")
end

local function ensureSupported(bodies)
  for _, body in ipairs(bodies) do
    local function isStopped(dx, dy) return select(3, body:testMove(dx, dy, "stop")) > 0 end
    local isGripped = body:getFriction() > 0 and (isStopped(-1e-3, 0) or isStopped(1e-3, 0))
    local hops = hopOf(body) > 0 and select(2, body:getVelocity()) ~= 0
    ensure(hops or isGripped or isStopped(0, 0.25), "a body hangs in the air")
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
    local body = world:add({ HandleCollision = noteMeeting }, shape, {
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
  local function frame()
    ensureSound(fall(world, bodies))
    ensureNoOverlap(world)
  end
  if friction > 0 then
    untilRest(bodies, frame)
    ensureSupported(bodies)
  else -- a few bodies without friction can swing in a hollow for minutes
    for _ = 1, 120 do frame() end
  end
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
      untilRest(balls, function()
        fall(world, balls)
        ensureNoOverlap(world)
        for _, ball in ipairs(balls) do ball:getEntity().metAnother = true end
      end)
      for _, ball in ipairs(balls) do arenas.ensureInside(ball, 200, 400, sc.EPSILON) end
      ensureSupported(balls)
    end)
  end)

  it("runs out of a hopper", function()
    scenes(1, function(rng, seed)
      local world, balls = arenas.room(seed, 200, 600), {}
      -- Seven balls wide: over five, an arch can still form.
      world:add({}, sc.segment(0, 200, 51, 260), { static = true })
      world:add({}, sc.segment(200, 200, 149, 260), { static = true })
      for i = 0, 99 do
        balls[i + 1] = world:add({}, sc.circle(0, 0, 7), { mass = 1, restitution = 0.3,
          x = 9 + i % 10 * 20 + rng:real(0, 2), y = 10 + math.floor(i / 10) * 20 })
      end
      for _ = 1, 240 do fall(world, balls) end
      for _, ball in ipairs(balls) do assert.is_true(select(2, ball:getPosition()) > 260) end
      ensureApart(world, balls)
    end)
  end)

  it("rides in a bucket that moves, and never sinks into it", function()
    scenes(2, function(rng)
      local world, balls = sc.newWorld(), {}
      local bucket = world:add({}, sc.chain { 0, -200, 0, 100, 100, 100, 100, -200 },
        { vx = rng:real(-200, 200), vy = rng:real(-100, 50) })
      for i = 0, 19 do
        balls[i + 1] = world:add({}, sc.circle(0, 0, 8), { mass = 1, restitution = 0.3,
          x = 9 + i % 5 * 20 + rng:real(0, 2), y = 10 + math.floor(i / 5) * 20 })
      end
      local function keepsPace(ball)
        local vx, vy = ball:getVelocity()
        local bucketX, bucketY = bucket:getVelocity()
        return math.abs(vx - bucketX) < 1 and math.abs(vy - bucketY) < PULL
      end
      for step = 1, 1800 do
        fall(world, balls)
        ensureNoOverlap(world)
        local allKeepPace = step > 120
        for _, ball in ipairs(balls) do allKeepPace = allKeepPace and keepsPace(ball) end
        if allKeepPace then return end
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
      local grenade = world:add({}, rng:pick { sc.circle(0, 0, 4), sc.rect(-4, -3, 8, 6) }, {
        x = rng:real(20, 140), y = 100, vx = rng:real(-400, 400), vy = rng:real(-300, 300),
        mass = 1, restitution = rng:real(0, 0.6), friction = rng:real(0.8, 1.5) })
      untilRest({ grenade }, function() fall(world, { grenade }) end)
      for _ = 1, 30 do fall(world, { grenade }) end
      check.near({ 0, 0 }, { grenade:getVelocity() })
      ensureApart(world, { grenade })
    end)
  end)
end)
