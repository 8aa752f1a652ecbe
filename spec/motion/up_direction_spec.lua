-- Floors, walls, ceilings and steps are measured against a body's own up.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local frames = require "spec.support.frames"
local hills = require "spec.support.hills"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"
local random = require "spec.support.random"
local sc = require "sdlcollide"
local trials = require "spec.support.trials"

local R, HERO, gives = sc.rect, characters.HERO, characters.gives

describe("the up direction", function()
  local world, add
  before_each(function() world, add = moves.newWorld() end)

  it("is 0, -1 until it is set, and is made unit length", function()
    local body = add(HERO)
    gives({ 0, -1 }, body:getUpDirection())
    for _, length in ipairs { 1, 1e-3, 1e6 } do
      body:setUpDirection(3 * length, -4 * length)
      gives({ 0.6, -0.8 }, body:getUpDirection())
    end
  end)

  it("lets a body walk on the roof, and up a step there", function()
    local roof = add(R(0, 0, 200, 10))
    add(R(60, 10, 50, 3))
    local body = add(HERO, { x = 50, y = 60, upX = 0, upY = 5, stepHeight = 4 })
    gives({ 0, 1 }, body:getUpDirection())
    body:walk(0, -100)
    gives({ 50, 22 }, body:getPosition())
    gives({ roof, 0, 1, 50, 10 }, body:getFloor())
    assert.is_false(body:isOnCeiling())
    body:walk(20, -1)
    gives({ 70, 25 }, body:getPosition())
    assert.equal(0, check.garbage(function()
      body:setUpDirection(body:getUpDirection())
      body:walk(0, -1)
    end))
  end)

  it("may be aslant, so that a steep slope is level ground", function()
    local slope = add(sc.segment(-300, -400, 300, 400))
    local body = add(sc.circle(0, 0, 5), { x = 8, y = -6, upX = 4, upY = -3 })
    body:walk(-8, 6)
    gives({ slope, 0.8, -0.6, 0, 0 }, body:getFloor())
    body:walk(6 - 0.8, 8 + 0.6)
    gives({ 10, 5 }, body:getPosition())
    assert.equal("floor", moves.support(body))
  end)

  for _, kind in ipairs { "rect", "circle", "ellipse", "capsule", "polygon", "group" } do
    it("takes a " .. kind .. " round a planet of pixels, and lets it jump anywhere", function()
      local planet = sc.mask(200, 200)
      planet:fill(sc.circle(100, 100, 80))
      add(planet, { x = -100, y = -100 })
      local body = add(characters.shapes[kind], { y = -80, slideOnWalls = true })
      local ux, uy
      local function walk(ahead, up)
        local x, y = body:getPosition()
        local toX, toY = body:walk(up * ux - ahead * uy, up * uy + ahead * ux)
        return (toY - y) * ux - (toX - x) * uy, (toX - x) * ux + (toY - y) * uy
      end
      for step = 1, 520 do
        body:setUpDirection(body:getPosition())
        ux, uy = body:getUpDirection()
        local x, y = body:getPosition()
        body:setTransform(x, y, math.acos(-uy) * (ux < 0 and -1 or 1))
        walk(0, -1) -- turning may have lifted it
        check.near(1, (walk(1, -0.25)), 1e-6)
        assert.is_true(body:isOnFloor(), "off the floor at step " .. step)
        x, y = body:getPosition()
        assert.is_true(select(2, walk(0, 4)) > 2, "held down at step " .. step)
        body:setPosition(x, y)
      end
    end)
  end

  describe("of a body in a tight corner", function()
    local body
    before_each(function()
      add(sc.chain { 0, 0, 40, 0, 40, 10, 0, 10 })
      body = add(characters.BOX)
      body:move(99, 0)
    end)

    it("clears its floor, wall and ceiling when it changes", function()
      assert.equal("floorwallceiling", moves.support(body))
      body:setUpDirection(0, 1)
      assert.equal("", moves.support(body))
      assert.is_nil(body:getFloor() or body:getWall() or body:getCeiling())
    end)

    it("refuses what is no direction, and changes nothing", function()
      for _, up in ipairs { { 0, 0 }, { 1 }, {}, { 0 / 0, 1 }, { 1, math.huge }, { "up", 1 } } do
        check.raises(function() body:setUpDirection(up[1], up[2]) end, "setUpDirection")
      end
      for _, options in ipairs { { upX = 1 }, { upY = 1 }, { upX = 0, upY = 0 } } do
        check.raises(function() add(HERO, options) end, "up")
      end
      gives({ 0, -1 }, body:getUpDirection())
      assert.equal("floorwallceiling", moves.support(body))
      assert.equal(2, world:count())
    end)
  end)
end)

describe("a hilly planet #stress", function()
  local block = masks.full(12, 20):transformed(0, 1, 1, 6, 20)
  local HEROES = {
    box = sc.rect(-6, -20, 12, 20), ball = sc.circle(0, -8, 8), block = block,
    sprite = characters.sprite(16, 16), tent = sc.polygon { -7, 0, 7, 0, 0, -18 },
  }

  -- No slope is over 27 degrees.
  local function addPlanet(world, rng, way)
    local radius, height, phase, points = rng:real(70, 110), rng:real(0, 7), rng:real(0, 6), {}
    for degrees = 0, 358, 2 do
      local angle = math.rad(degrees)
      local reach = radius + height * math.sin(5 * angle + phase)
      points[#points + 1] = 130 + reach * math.cos(angle)
      points[#points + 1] = 130 + reach * math.sin(angle)
    end
    local ground = sc.polygon(points)
    world:add({}, way == "mask" and masks.painted(260, 260, { ground }) or ground,
      { x = -130, y = -130 })
  end

  -- Each turn sinks or lifts the hero a little, and tilts the pixels against its up.
  for _, way in ipairs { "mask", "polygon" } do
    it("of a " .. way .. " never holds up a hero that turns to stand on it", function()
      trials.run("planet " .. way, 5, function(trial, rng)
        local world, speed = sc.newWorld(), trial:pick("speed", { 1, -1, 2, -2.5 })
        addPlanet(world, rng, way)
        local shape = HEROES[trial:cycle("hero", { "box", "ball", "block", "sprite", "tent" })]
        local body = world:add({}, shape,
          { y = -125, slideOnWalls = true, stepHeight = trial:pick("stepHeight", { 0, 4 }) })
        local x, y = body:walk(0, 90)
        for _ = 1, 35 do
          local fromX, fromY = x, y
          for _ = 1, 20 do
            body:setUpDirection(x, y)
            local ux, uy = body:getUpDirection()
            body:setTransform(x, y, math.acos(-uy) * (ux < 0 and -1 or 1))
            body:walk(-2 * ux, -2 * uy)
            x, y = trial:call(body, "walk", -uy * speed - ux / 4, ux * speed - uy / 4)
          end
          local gone = math.sqrt((x - fromX) ^ 2 + (y - fromY) ^ 2)
          trial:expect(gone > 10 * math.abs(speed), "held up", "went %.3g", gone)
        end
      end)
    end)
  end
end)

describe("a level that is turned, with the up turned too #stress", function()
  local function compare(trial, way, turns)
    local rng = trial.rng
    local hill = hills.random(rng, trial:pick("scale", { 1, 1, 2, 3 }))
    trial:note("hill", hills.describe(hill))
    local frame, kind = frames[trial:pick("frame", turns)], trial:cycle("mover", characters.kinds)
    local oneWay, clutter = trial:pick("oneWay", { false, true }), rng:int(1, 1e6)
    local options = {
      stepHeight = trial:pick("stepHeight", { 0, 4.3 }),
      slideOnWalls = trial:pick("slideOnWalls", { false, true }),
    }
    local startX = rng:real(0.3, 0.7) * hill.length
    local function build(to)
      local world = sc.newWorld()
      hills.add(world, hill, way, to, oneWay)
      hills.clutter(world, hill, to, random.new(clutter))
      local body = characters.add(world, kind, to, startX, -40, options)
      body:setUpDirection(to.toWorld(0, -1))
      return body
    end
    local plain, turned = build(frames.plain), build(frame)
    local dx, dy = 0, 8
    for tick = 0, 79 do
      if tick % 10 == 0 then
        dx = rng:real(-1, 1) * rng:pick { 0, 1, 4, 4, 15 }
        local drops = rng:chance(0.1)
        plain:setDropThrough(drops)
        turned:setDropThrough(drops)
      end
      dy = dy + 0.5
      if plain:isOnFloor() then dy = rng:chance(0.1) and -rng:real(2, 7) or 0.5 end
      local method = rng:chance(0.1) and "move" or "walk"
      plain[method](plain, dx, dy)
      trial:call(turned, method, frame.toWorld(dx, dy))
      local x, y = frame.toWorld(characters.centre(plain))
      local atX, atY = characters.centre(turned)
      trial:expect(math.abs(atX - x) + math.abs(atY - y) < 1e-5, "another path",
        "off by %.9g, %.9g", atX - x, atY - y)
      trial:expect(moves.support(plain) == moves.support(turned), "other flags", "%q, not %q",
        moves.support(turned), moves.support(plain))
    end
  end

  -- Clutter touches the mover right at the border of a pixel, or hangs through its feet. In the
  -- mask upside down, rounding leaves a hair of the move.
  local UPSIDE_DOWN_SEEDS = { ["mask columns"] = { 2052 }, mask = { 4135 } }
  local SIDEWAYS_SEEDS = {
    mask = { 198 }, ["mask tiles"] = { 1527 }, ["resampled mask"] = { 231, 791 },
  }

  for _, way in ipairs(hills.ways) do
    it("gives the turned path upside down, on " .. way, function()
      trials.run(way, 11, function(trial)
        compare(trial, way, { "flipped", "halfTurn" })
      end, UPSIDE_DOWN_SEEDS[way])
    end)

    it("gives the turned path on its side, on " .. way, function()
      trials.run("sideways " .. way, 11, function(trial)
        compare(trial, way, { "clockwise", "anticlockwise" })
      end, SIDEWAYS_SEEDS[way])
    end)
  end
end)
