-- One long game with every kind of shape and motion, then the courses, hashed bit by bit. It uses
-- only arithmetic that is the same on every Lua, and needs nothing but the module.
local courses = require("spec.support.courses")
local sc = require("sdlcollide")
local random = require("spec.support.random")

local longScene = {}

local FRAMES, TILE, COLS, ROWS = 600, 16, 30, 20
-- Runs that reach rare cases, such as a jump past a steep one-way face, then all of 44 courses.
local RUNS = {
  10508, 10712, 10805, 10812, 11307, 11710, 11801, 11808, 11908, 11911, 12009, 12203, 12610,
  12910, 13101, 14211, 14309, 14607, 14703, 14706, 14904, 15310, 15312, 15910, 15911, 16209,
  16302, 16404, 16803, 17207, 17508, 18102, 18207, 19410, 21604, 22606, 24607, 25111, 26707,
  27007, 27808, 28712, 29204, 30307, 31711, 31808, 33610, 35003, 36008, 42609, 45603, 53808,
  54506, 56704, 59208, 62212, 63301, 69209, 70006, 72504, 84310, 105305, 107407, 117411, 128009,
  132204, 152207, 198012, 227508, 533105, 580108, 1008306, 1032607, 1200102, 1200106, 1200112,
  1203112, 1204405, 1214305, 1215006, 1226203, 1239209, 1245006, 1312107, 1349902, 1501204,
  1505507, 1734212, 2526301,
}
for course = 1, 44 do
  for mover = 1, courses.moverCount do RUNS[#RUNS + 1] = 100 * course + mover end
end
local fmod = math.fmod

-- Two sums modulo primes, with products that doubles hold exactly.
local function newHash()
  local a, b = 1, 1
  local function mix(whole)
    a, b = fmod(a * 1000003 + whole, 4294967291), fmod(b * 999331 + whole, 4294967279)
  end
  -- Doubling is exact, so this finds the sign, the exponent and all 53 bits.
  local function mixNumber(number)
    local size, exponent = math.abs(number + 0.0), 0
    assert(size < 2 ^ 52, "not a finite number")
    while size > 0 and size < 2 ^ 36 do size, exponent = size * 65536, exponent + 16 end
    while size > 0 and size < 2 ^ 52 do size, exponent = size * 2, exponent + 1 end
    local low = fmod(size, 2 ^ 26)
    mix(2 * exponent + (1 / number < 0 and 1 or 0))
    mix((size - low) / 2 ^ 26)
    mix(low)
  end
  local function add(...)
    mix(select("#", ...))
    for i = 1, select("#", ...) do
      local value = select(i, ...)
      if type(value) == "userdata" then value = value:getEntity().id end
      if type(value) == "number" then mixNumber(value) else mix(value and 1 or 0) end
    end
  end
  return add, function() return ("%.0f-%.0f"):format(a, b) end
end

local function discMask(size)
  local mask = sc.mask(size, size)
  mask:fill(sc.circle(size / 2, size / 2, size / 2))
  return mask
end

local function everyShape()
  return {
    sc.rect(-5, -4, 10.3, 8.1),
    sc.circle(0, 0, 6.2),
    sc.ellipse(0, 0, 9, 4.5),
    sc.capsule(-5, 0, 5, 1, 3.3),
    sc.segment(-8, -2, 8, 3),
    sc.polygon({ -7, -6, 7, -5, 1, 0, 6, 7, -6, 5 }),
    sc.chain({ -8, 4, 0, -5, 8, 4 }),
    sc.group({ sc.circle(-4, 0, 4), sc.rect(0, -2, 9, 4) }),
    discMask(11),
  }
end

local function room(rng)
  local map = sc.tileMap(COLS, ROWS, TILE, TILE)
  map:define(2, sc.polygon({ 0, TILE, TILE, 0, TILE, TILE }))
  map:define(3, discMask(TILE))
  map:define(4, sc.rect(0, 0, TILE, 4), { oneWay = true })
  for col = 1, COLS do
    for row = 1, ROWS do
      if col == 1 or col == COLS or row == 1 or row == ROWS then
        map:set(col, row, 1)
      elseif row > ROWS - 4 and rng:chance(0.15) then
        map:set(col, row, rng:int(1, 4))
      end
    end
  end
  return map
end

local RESPONSES = { "slide", "stop", "bounce", "cross" }

-- Each sets a new body up, and gives what it does in a frame.
local roles = {}

function roles.ball(body, rng)
  body:setMass(rng:real(1, 4))
  body:setRestitution(rng:real(0.7, 1))
  body:setDeceleration(rng:real(0, 5))
  body:setVelocity(rng:real(-200, 200), rng:real(-200, 200))
  return function(add) add(body:getVelocity()) end
end

function roles.mover(body, rng)
  local response = rng:pick(RESPONSES)
  return function(add)
    add(body:move(rng:real(-9, 9), rng:real(-9, 9), response))
    add(body:getHit(1))
  end
end

function roles.walker(body, rng)
  local speed = rng:real(1, 3)
  body:setStepHeight(rng:real(0, 6))
  return function(add)
    add(body:walk(speed, 4.3))
    add(body:isOnFloor(), body:getHit(1))
    if body:isOnWall() then speed = -speed end
  end
end

function roles.spinner(body, rng)
  local angle, spin, scale = 0, rng:real(-0.2, 0.2), rng:real(0.7, 1.5)
  return function(add)
    local x, y = body:getPosition()
    angle = angle + spin
    body:setTransform(x, y, angle, scale, -1.1, 1, 2)
    add(body:unstick(3), body:getBounds())
  end
end

local ROLES = { "ball", "mover", "ball", "walker", "spinner" }

-- Every shape falls into a narrow box, and jams there.
local function pile(rng, shapes, add)
  local world, bodies = sc.newWorld(), {}
  world:add({}, sc.chain { 0, -900, 0, 0, 40, 20, 90, 0, 90, -900 }, { static = true })
  for i = 1, 20 do
    bodies[i] = world:add({}, shapes[i % #shapes + 1], { x = rng:real(25, 55), y = -35 * i,
      vy = 20 * i, mass = rng:real(1, 4), restitution = 0.4, friction = i % 3 * 0.2 })
  end
  for _ = 1, 120 do
    for _, body in ipairs(bodies) do
      local vx, vy = body:getVelocity()
      body:setVelocity(vx, vy + 10)
      add(body:getPosition())
    end
    add(world:step(1 / 60))
  end
end

-- Gives the hash, and how many times each hook was called.
function longScene.play()
  local rng, world, shapes = random.new(1), sc.newWorld(), everyShape()
  local add, finish = newHash()
  local calls, hooks = {}, {}
  for kind, name in ipairs({ "BeginCollision", "HandleCollision", "EndCollision" }) do
    calls[name] = 0
    hooks[name] = function(_, _, body, otherBody)
      calls[name] = calls[name] + 1
      add(kind, body, otherBody)
      if kind == 1 then add(body:contact(otherBody)) end
    end
  end

  local born, actors = 0, {}
  local function newEntity()
    born = born + 1
    return setmetatable({ id = born }, { __index = hooks })
  end
  local function newActor()
    local entity = newEntity()
    local body = world:add(entity, shapes[born % #shapes + 1], { sensor = born % 13 == 0 })
    body:setTransform(rng:real(40, 440), rng:real(40, 220), born % 2 * rng:real(0, 7))
    return { body = body, act = roles[ROLES[born % #ROLES + 1]](body, rng) }
  end

  local hill = sc.mask(150, 40)
  hill:fill(sc.ellipse(75, 40, 75, 38))
  world:add(newEntity(), room(rng), { static = true })
  world:add(newEntity(), hill, { x = 160.5, y = 230, static = true })
  for i = 1, 45 do actors[i] = newActor() end

  for frame = 1, FRAMES do
    for _, actor in ipairs(actors) do
      actor.act(add)
      add(actor.body:getPosition())
    end
    add(world:step(1 / 60))
    local x, y = rng:real(20, 460), rng:real(20, 300)
    add(world:raycast(x, y, rng:real(0, 480), rng:real(0, 320)))
    add(world:sweep(rng:pick(shapes), x, y, rng:real(-60, 60), rng:real(-60, 60)))
    for _, body in ipairs(world:queryCircle(x, y, 30)) do add(body) end
    if frame % 10 == 0 then
      local place = rng:int(1, #actors)
      actors[place].body:remove()
      actors[place] = newActor()
      add(hill:erase(rng:pick(shapes), rng:real(0, 150), rng:real(0, 20)))
    end
  end
  pile(random.new(3), shapes, add)
  courses.play(RUNS, add)
  return finish(), calls
end

function longScene.pinnedHash(root)
  local file = assert(io.open(root .. "/spec/determinism_pins.h"))
  local pins = file:read("*a")
  file:close()
  return assert(pins:match('LUA_SCENE_HASH "(.-)"'))
end

return longScene
