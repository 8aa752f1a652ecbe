local Game = require "sdlcollide.games.tower"
local runner = require "sdlcollide.demo.runner"
local check = require "spec.support.check"

describe("tower", function()
  local game, hero

  local function play(frames, input)
    for _ = 1, frames do game:update(input or {}, 1 / 60) end
    return hero.body:getPosition()
  end

  local function put(x, y)
    hero.body:setPosition(x, y)
    hero.body:walk(0, 1)
  end

  local function bodyAt(x, y) return assert(game.world:queryPoint(x, y)[1]) end

  local function setPhase(name, phase)
    local lift = game.lifts[name]
    lift.phase = phase
    lift:update(0)
    return lift.body
  end

  before_each(function()
    game = Game.new(runner.newRandom(1))
    hero = game.hero
    play(10)
  end)

  it("walks over the hill at full speed", function()
    for frame = 1, 115 do
      check.near(50 + frame * 110 / 60, (play(1, { right = true })), 1e-6)
      assert(hero.body:isOnFloor())
    end
  end)

  for _, name in ipairs { "riser", "ferry", "cloud", "seesaw" } do
    it("keeps the hero on the " .. name .. " for a round trip", function()
      local lift, farthest = setPhase(name, 0.25), 0
      local x, y = lift:getPosition()
      put(x + 15, y - 14)
      local startX, startY = play(1)
      for _ = 1, game.lifts[name].plan.seconds * 60 do
        x, y = play(1)
        farthest = math.max(farthest, math.abs(x - startX) + math.abs(y - startY))
        assert(hero.body:getFloor() == lift and not hero.body:collidesWith(lift))
      end
      assert.is_true(farthest > 5)
      check.near({ startX, startY }, { x, y }, 1e-6)
    end)
  end

  it("lands a jump off the ferry on the ferry", function()
    local ferry = setPhase("ferry", 0.19)
    put(ferry:getPosition(), 371)
    play(1, { up = true })
    assert.is_false(hero.body:isOnFloor())
    check.near(play(45), (ferry:getPosition()), 3)
    assert.equal(ferry, (hero.body:getFloor()))
  end)

  it("jumps up through the cloud", function()
    local cloud = setPhase("cloud", 0.9)
    put(50, 371)
    play(1, { up = true })
    play(40)
    assert.equal(cloud, (hero.body:getFloor()))
  end)

  it("pushes the stack of crates to the wall, and climbs it", function()
    local lower, upper = bodyAt(450, 510), bodyAt(450, 490)
    put(420, 511)
    check.near(554, (play(90, { right = true })))
    check.near({ 570, 510 }, { lower:getPosition() })
    check.near({ 570, 490 }, { upper:getPosition() })
    assert.is_true(play(80, { right = true, up = true }) > 590)
  end)

  it("crushes the hero under the crusher, and then stands still", function()
    setPhase("crusher", 0)
    put(210, 371)
    check.near({ 210, 371 }, { play(90) })
    assert.equal("CRUSHED", hero.fate)
    check.near({ 210, 371 }, { play(9, { left = true }) })
  end)

  for _, case in ipairs {
    { "stomps a slime, and bounces", 330, 510, 0, -30, false },
    { "is stung by a slime from the side", 330, 510, 20, 0, "STUNG" },
    { "is stung by an urchin from above", 130, 370, 0, -30, "STUNG" },
  } do
    it(case[1], function()
      local enemy = bodyAt(case[2] + 5, case[3] + 3)
      put(enemy:getPosition() + case[4], case[3] + case[5])
      play(20)
      assert.same({ case[6], not case[6] }, { hero.fate, enemy:isRemoved() })
      assert.equal(not case[6], hero.fall < 0)
    end)
  end

  it("has a sword that strikes only on the side that the hero faces", function()
    for _, side in ipairs { -1, 1 } do
      game = Game.new(runner.newRandom(1))
      hero = game.hero
      local urchin = bodyAt(130, 370)
      urchin:getEntity().update = false
      for _, facing in ipairs { side, -side } do
        put(130 + 26 * side, 371)
        hero.facing = facing
        play(1, { fire = true })
        play(30)
        assert.equal(facing == -side, urchin:isRemoved())
      end
    end
  end)

  it("turns gravity over in the field, and back beyond it", function()
    put(480, 251)
    assert.equal(149, select(2, play(80, { right = true })))
    assert.same({ 0, 1 }, { hero.body:getUpDirection() })
    assert.equal(-1, (select(5, hero.body:getTransform())))
    assert.is_true(hero.body:isOnFloor())
    play(1, { up = true })
    assert.is_true(select(2, play(15)) > 190)
    play(90, { right = true })
    play(40)
    assert.same({ 0, -1 }, { hero.body:getUpDirection() })
    assert.is_true(hero.body:isOnFloor())
  end)

  describe("rewinds", function()
    local function moment() return game.world:checksum() .. game:report() .. hero.fall end

    it("each frame of a whole climb, and then plays the same again", function()
      local first = game.frames
      while not hero.fate do
        local inputs, moments = {}, {}
        while #inputs < 300 and not hero.fate do
          local input = {}
          moments[#moments + 1], inputs[#inputs + 1] = moment(), input
          game:autopilot(input)
          play(1, input)
        end
        local last, leg = moment(), hero.leg
        for i = #inputs, 1, -1 do
          play(1, { down = true })
          assert(moments[i] == moment(), game.frames)
        end
        for _, input in ipairs(inputs) do play(1, input) end
        assert.equal(last, moment())
        hero.leg = leg
        assert.is_true(game.frames < first + 3000)
      end
      assert.equal("RUNG", hero.fate)
    end)

    it("out of a mishap, and no farther than ten seconds", function()
      play(700)
      setPhase("crusher", 0)
      put(210, 371)
      play(90)
      assert.equal("CRUSHED", hero.fate)
      local frames = game.frames
      play(1, { down = true })
      assert.is_false(hero.fate)
      check.near({ 50, 511 }, { play(900, { down = true }) })
      assert.equal(frames - 600, game.frames)
    end)
  end)

  it("never leaves anybody in a wall, whatever keys are pressed", function()
    local random, input = runner.newRandom(7), {}
    for _, at in ipairs { { 420, 511 }, { 700, 451 }, { 50, 371 }, { 230, 251 }, { 480, 251 } } do
      game = Game.new(random)
      hero = game.hero
      put(at[1], at[2])
      for _ = 1, 600 do
        for _, key in ipairs { "left", "right", "up", "fire" } do
          if random(0, 1) < 0.05 then input[key] = not input[key] end
        end
        input.down = hero.fate and true or input.down and random(0, 1) < 0.97
        play(1, input)
        for _, thing in ipairs(game.things) do
          local body = thing.body
          assert(thing.plan or body:isRemoved() or body:getCrusher()
            or body:fitsAt(body:getPosition()))
        end
      end
    end
  end)

  it("has an autopilot that wins, the same way for the same seed", function()
    local reports = {}
    for seed = 1, 3 do
      reports[seed] = runner.simulate(Game, seed, 2800):report()
      assert.matches("bell: rung", reports[seed])
    end
    assert.equal(reports[1], runner.simulate(Game, 1, 2800):report())
    assert.not_equal(reports[1], reports[2])
  end)

  it("has an autopilot that rewinds out of a fall", function()
    game = runner.simulate(Game, 1, 1200)
    game.hero.body:setPosition(400, 430)
    for _ = 1, 2800 do
      local input = {}
      game:autopilot(input)
      play(1, input)
    end
    assert.equal("RUNG", game.hero.fate)
  end)
end)
