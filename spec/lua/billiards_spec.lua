local sc = require "sdlcollide"
local check = require "spec.support.check"
local random = require "spec.support.random"
local Game = require "sdlcollide.games.billiards"
local runner = require "sdlcollide.demo.runner"

describe("billiards", function()
  local game, cue

  before_each(function()
    game = Game.new(runner.newRandom(1))
    cue = game.cueBall.body
  end)

  local function play(frames, input)
    for _ = 1, frames do game:update(input or {}, 1 / 60) end
  end

  local function rollOut()
    for _ = 1, 900 do
      play(1)
      if not game.isRolling then return end
    end
    error("the balls never stopped")
  end

  -- Leaves only the 1 ball on the table.
  local function leaveOne(x, y)
    for i = 2, #game.balls do game.balls[i].body:remove() end
    game.balls[1].body:setPosition(x, y)
    play(1)
  end

  it("racks fifteen different balls that meet nothing", function()
    local seen = {}
    for _, ball in ipairs(game.balls) do seen[ball.number] = true end
    for number = 1, 15 do assert.is_true(seen[number]) end
    assert.equal(0, game.world:testCollisions())
  end)

  it("aims with the arrows, and shoots harder the longer fire was held", function()
    play(30, { left = true })
    play(60, { down = true })
    check.near(-0.9, game.angle)
    play(30, { fire = true })
    assert.equal(0, game.shots)
    play(1)
    check.near({ 750 * math.cos(-0.9), 750 * math.sin(-0.9) }, { cue:getVelocity() }, 1e-6)
    play(5, { fire = true })
    play(1)
    assert.equal(1, game.shots)
  end)

  it("ends the aim line where the cue ball strikes, and shows where the ball goes", function()
    leaveOne(400, 260)
    cue:setPosition(200, 250)
    local x, y, struck, nx, ny = game:aim(0)
    check.near({ 400 - math.sqrt(22 ^ 2 - 10 ^ 2), 250 }, { x, y })
    assert.equal(game.balls[1], struck)
    game:shoot(0, 400)
    play(50)
    local ballX, ballY = struck.body:getPosition()
    assert.is_true(ballX > 420)
    check.near(ny / nx, (ballY - 260) / (ballX - 400))
  end)

  it("pots a ball in each pocket, and is over with the last", function()
    for _, pocket in ipairs(Game.pockets) do
      game = Game.new(runner.newRandom(1))
      local dx = pocket[1] == 400 and 0 or pocket[1] < 400 and 1 or -1
      local dy = pocket[2] < 250 and 1 or -1
      leaveOne(pocket[1] + 90 * dx, pocket[2] + 90 * dy)
      game.cueBall.body:setPosition(pocket[1] + 130 * dx, pocket[2] + 130 * dy)
      game:shoot(-dy * math.acos(-dx / math.sqrt(dx * dx + 1)), 600)
      rollOut()
      play(10, { fire = true })
      play(1)
      assert.equal("potted: 1\nshots: 1\nfouls: 0", game:report())
    end
  end)

  it("calls a foul when the cue ball hits no ball", function()
    game:shoot(math.pi, 300)
    rollOut()
    assert.equal(1, game.fouls)
  end)

  it("calls a foul for a potted cue ball, and brings it back to a free spot", function()
    leaveOne(230, 250)
    cue:setPosition(400, 200)
    assert.is_nil((select(3, game:aim(-math.pi / 2))))
    game:shoot(-math.pi / 2, 1e5)
    game.cueBall.hasHit = true
    rollOut()
    assert.same({ 1, 252, 250 }, { game.fouls, cue:getPosition() })
    assert.is_true(cue:isActive())
  end)

  it("has no gap for a ball or the aim line to leave by", function()
    local rng, bed = random.new(1), sc.rect(46, 66, 708, 368)
    leaveOne(400, 250)
    for _ = 1, 300 do
      local angle = rng:real(-math.pi, math.pi)
      cue:setPosition(rng:pick { 72, 728, rng:real(72, 370) }, rng:pick { 92, 408, 200 })
      local x, y = game:aim(angle)
      assert.is_true(bed:containsPoint(x, y))
      game:shoot(angle, 1500)
      game.world:step(1)
      assert.is_true(not cue:isActive() or bed:containsPoint(cue:getPosition()))
      game:endShot()
    end
  end)

  it("is cleared by its autopilot, the same way for the same seed", function()
    for seed = 1, 3 do
      local played = runner.simulate(Game, seed, 12000)
      assert.equal(15, #played.potted)
      assert.same(played.potted, runner.simulate(Game, seed, 12000).potted)
    end
  end)
end)
