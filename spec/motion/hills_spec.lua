-- A hill is walked alike, however it is built and whatever walks it.
local characters = require "spec.support.characters"
local frames = require "spec.support.frames"
local hills = require "spec.support.hills"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"
local trials = require "spec.support.trials"

local R, HERO, gives, stroll = sc.rect, characters.HERO, characters.gives, characters.stroll
local TALL = R(-6, -24, 12, 24)

local function drawn(w, h, points) return masks.painted(w, h, { sc.polygon(points) }) end

describe("a walker", function()
  local add
  before_each(function() add = select(2, moves.newWorld()) end)

  local RAMP = { 0, 30, 20, 30, 80, 15, 100, 15, 100, 40, 0, 40 }

  it("crosses a pixel crest whose far side is steeper", function()
    add(drawn(130, 100, { 0, 58, 20, 58, 60, 50.25, 100, 74, 130, 74, 130, 100, 0, 100 }))
    gives({ 110, 74 }, stroll(add(TALL, { x = 10, y = 58 }), 50, 2))
  end)

  it("keeps its floor where a mask tile comes down to a plain one", function()
    local map = sc.tileMap({ { 1, 2, 0, 0, 0 }, { 1, 1, 1, 1, 1 } }, 16, 16)
    map:define(2, drawn(16, 16, { 0, 0, 16, 16, 0, 16 }))
    add(map)
    gives({ 58, 16 }, stroll(add(TALL, { x = 8 }), 100, 0.5))
  end)

  it("of segments finds no wall where a ramp of tiles gets steeper", function()
    local map = sc.tileMap({ { 3, 0 }, { 1, 2 } }, 16, 16)
    map:define(2, sc.polygon { 0, 0, 16, 8, 16, 16, 0, 16 })
    map:define(3, sc.polygon { 0, 0, 16, 16, 0, 16 })
    add(map)
    local body = add(characters.shapes.chain)
    -- Rounding decides which of the corners there it meets first.
    for i = 1, 100 do
      body:setPosition(19 + i / 9, 16 + i / 18)
      gives({ 14, 11 }, stroll(body, 1, -5 - i / 9))
    end
  end)

  it("climbs a pixel hill that `transformed` enlarged", function()
    add(drawn(100, 40, RAMP):transformed(0, 3))
    gives({ 270, 45 }, stroll(add(HERO, { x = 30, y = 90 }), 120, 2))
  end)

  for scale = 5, 16 do
    it(("that is round climbs a one-way pixel hill scaled by %d"):format(scale), function()
      add(drawn(100, 40, RAMP), { oneWay = true }):setTransform(0, 0, 0, scale)
      local ball = add(sc.circle(0, -5, 5), { x = 10 * scale, y = 30 * scale })
      gives({ 90 * scale, 15 * scale }, stroll(ball, 40 * scale, 2))
    end)
  end

  it("that is round is stopped by a pixel cliff as high as its radius", function()
    add(drawn(300, 100, { 0, 80, 100, 80, 100, 64, 300, 64, 300, 100, 0, 100 }))
    local ball = add(sc.circle(0, -16, 16), { x = 50, y = 80 })
    gives({ 84, 80 }, stroll(ball, 60, 2))
  end)

  it("that is round climbs stairs whose treads are shorter than its radius", function()
    add(R(0, 200, 1000, 10))
    for i = 1, 10 do add(R(100 + 8 * i, 200 - 8 * i, 900, 8)) end
    local body = add(sc.capsule(0, -36, 0, -12, 12), { x = 60, y = 200, stepHeight = 8 })
    gives({ 360, 120 }, stroll(body, 150, 2))
  end)

  for _, slides in ipairs { false, true } do
    it("stops in a crater while still on a floor, slideOnWalls " .. tostring(slides), function()
      local ground = drawn(200, 120, { 0, 40, 200, 40, 200, 120, 0, 120 })
      ground:erase(sc.circle(100, 40, 50))
      add(ground)
      for _, dx in ipairs { 0.6, -0.6 } do
        local body = add(sc.capsule(0, -10, 0, -4, 4), { x = 100, y = 80, slideOnWalls = slides })
        body:walk(0, 20)
        local x, y = stroll(body, 150, dx)
        assert.is_true(math.abs(x - 100) > 20 and y > 50, ("ended at %g, %g"):format(x, y))
        body:remove()
      end
    end)
  end
end)

describe("a hill no steeper than maxSlope #stress", function()
  local CLOSE = 1e-5

  local function ramble(trial, way, oneWay)
    local rng, world = trial.rng, sc.newWorld()
    local hill = hills.random(rng, trial:pick("scale", { 1, 1, 1, 1, 1, 2, 2, 3, 3, 5, 8, 16 }))
    trial:note("hill", hills.describe(hill))
    local frame = frames[trial:pick("frame", { "plain", "mirrored" })]
    local pixel = hills.add(world, hill, way, frame, oneWay)
    local kind = trial:cycle("mover", characters.kinds)
    local shape = characters.shapes[kind]
    local body = world:add({}, shape, {
      x = frame.sx * rng:real(0.2, 0.8) * hill.length, y = -20,
      maxSlope = trial:pick("maxSlope", { math.pi / 4, math.pi / 4, math.pi / 3 }),
      stepHeight = trial:pick("stepHeight", { 0, 0, 4 }),
      slideOnWalls = trial:pick("slideOnWalls", { false, true }),
    })
    local restingY = hills.restingY(hill, shape, frame)
    -- Drawn ground is within a pixel of the true one, across and down. A sprite has risers too.
    local slack = CLOSE + 2 * pixel + (kind == "mask" and 1 or 0)

    local function expectStanding(x)
      local atX, y = body:getPosition()
      local surface = restingY(atX)
      trial:expect(y <= surface + slack, "fell in", "the hill is at %.9g", surface)
      trial:expect(math.abs(atX - x) <= CLOSE, "wrong dx", "off by %.9g", atX - x)
      trial:expect(body:isOnFloor(), "off the floor")
      trial:expect(not body:isOnWall() and not body:isOnCeiling(), "on a wall or ceiling")
      trial:expect(y >= surface - slack, "floats", "the hill is at %.9g", surface)
      trial:expect(oneWay or body:fitsAt(atX, y), "overlaps")
    end

    local function stride(dx, dy)
      local x = body:getPosition()
      trial:call(body, "walk", dx, dy)
      expectStanding(x + dx)
    end

    local function hasRoom(dx)
      local x = frame.sx * (body:getPosition() + dx)
      return x > hill.w * hill.scale and x < hill.length - hill.w * hill.scale
    end

    local function jump(run)
      local update, x = characters.loop(body, trial), body:getPosition()
      for tick = 1, 200 do
        update(hasRoom(run / 60) and run or 0, tick == 1)
        local atX, y = body:getPosition()
        trial:expect(y <= restingY(atX) + slack, "fell in from a jump")
        if tick > 22 and body:isOnFloor() then break end
      end
      expectStanding(run == 0 and x or body:getPosition())
    end

    stride(0, hill.depth + 20)
    for _ = 1, 3 do
      local dx = rng:pick { 0.3, 1, 2, rng:real(0.5, 5), rng:real(5, 30) } * rng:pick { -1, 1 }
      local dy = rng:pick { 0.25, 0.25, 1, 12 }
      for _ = 1, 18 do
        if not hasRoom(dx) then dx = -dx end
        stride(dx, dy)
      end
      local _, y = body:getPosition()
      for _ = 1, 4 do stride(0, rng:pick { 0.25, 1, 12 }) end
      trial:expect(math.abs(select(2, body:getPosition()) - y) <= CLOSE, "crept", "from %.17g", y)
    end
    jump(0)
    jump(rng:real(-400, 400))
  end

  -- A box that rises above the feet is still part of the staircase.
  local RARE_SEEDS = { ["one-way sprites on boxes"] = { 43 } }

  for _, way in ipairs(hills.ways) do
    for _, oneWay in ipairs { false, true } do
      local name = (oneWay and "one-way " or "solid ") .. way
      it("is walked, stood and jumped on as " .. name, function()
        trials.run(name, 11, function(trial) ramble(trial, way, oneWay) end, RARE_SEEDS[name])
      end)
    end
  end
end)
