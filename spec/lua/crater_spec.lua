local Game = require "sdlcollide.games.crater"
local runner = require "sdlcollide.demo.runner"
local check = require "spec.support.check"

local kinds = Game.kinds

describe("crater", function()
  local game, hero

  local function play(frames, input)
    for _ = 1, frames do game:update(input or {}, 1 / 60) end
    return hero.body:getPosition()
  end

  -- The hero stands alone, at x = 40.
  before_each(function()
    game = Game.new(runner.newRandom(1))
    hero = game.hero
    for _, thing in ipairs(game.things) do
      if thing ~= hero then thing.body:remove() end
    end
    play(30)
  end)

  it("walks over every hill at full speed, and stops at the edge", function()
    for frame = 1, 370 do
      check.near(40 + 2 * frame, (play(1, { right = true })), 1e-6)
      assert(hero.body:isOnFloor())
    end
    check.near(793, (play(20, { right = true })), 1e-6)
  end)

  it("stands still on a slope", function()
    hero.body:setPosition(330, 240)
    assert.same({ play(40) }, { play(60) })
    assert.equal(330, (play(1)))
  end)

  it("jumps through the ledge, stands on it and drops through", function()
    hero.body:setPosition(400, 230)
    local _, hilltop = play(30)
    play(1, { up = true })
    check.near({ 400, 196 - 16 }, { play(60) })
    check.near({ 400, hilltop }, { play(40, { down = true }) })
  end)

  it("has grenades that bounce, never sink, and carve the mask and the picture alike", function()
    local before, bounces = game.ground.mask:count(), 0
    play(50, { right = true })
    play(1, { fire = true })
    local grenade = game.things[#game.things].body
    while not grenade:isRemoved() do
      assert(grenade:fitsAt(grenade:getPosition()))
      local _, vy = grenade:getVelocity()
      play(1)
      if vy > 0 and select(2, grenade:getVelocity()) < 0 then bounces = bounces + 1 end
    end
    play(1)
    local mask, picture = game.ground.mask, game.ground.picture:toMask()
    assert.is_true(bounces > 0 and game.dug > 500)
    assert.equal(before - game.dug, mask:count())
    assert.same({ mask:count(), mask:count() },
      { picture:count(), mask:overlapArea(0, 0, picture, 0, 0) })
  end)

  it("has steel that blasts spare", function()
    local ground = game.ground
    assert.equal(3 * 16 * 84, ground.steel:count())
    game:spawn(kinds.Blast, 248, 350)
    play(1)
    assert.equal(3 * 16 * 84, ground.mask:overlapArea(0, 0, ground.steel, 0, 0))
    assert.equal(3 * 16 * 84, ground.picture:colorMask(150, 160, 180, 40):count())
    assert.same({ true, false }, { ground.mask:get(248, 350), ground.mask:get(230, 350) })
  end)

  it("drops what blasts cut loose, which lands, carries the hero and can be blasted", function()
    assert.equal(1, #game.ground.mask:islands())
    for y = 270, 330, 30 do
      game:spawn(kinds.Blast, 320, y)
      game:spawn(kinds.Blast, 432, y)
    end
    play(1)
    assert.same({ 1, 1 }, { #game.rocks, #game.ground.mask:islands() })
    local rock = game.rocks[1]
    local x, top = rock.body:getPosition()
    play(60)
    local _, y = rock.body:getPosition()
    assert.is_true(y > top + 20 and rock.body:fitsAt(x, y) and not rock.body:fitsAt(x, y + 1))
    hero.body:setPosition(385, y - 30)
    play(40)
    assert.equal(rock.body, (hero.body:getHit(1)))

    local before, dug, left = rock.mask:count(), game.dug, 0
    game:spawn(kinds.Blast, 376, y - 10)
    play(1)
    for _, piece in ipairs(game.rocks) do left = left + piece.picture:toMask():count() end
    assert.is_true(rock.body:isRemoved() and game.dug > dug + 500)
    assert.equal(before - (game.dug - dug), left)
  end)

  it("hurts the hero once for a grenade at its feet, and drops it into the hole", function()
    local _, y = play(1, { fire = true, down = true })
    assert.is_true(select(2, play(160)) > y + 20)
    assert.equal(75, hero.energy)
  end)

  it("lets the hero kick its way out of a shaft", function()
    for y = 300, 420, 10 do game:spawn(kinds.Blast, 200, y) end
    play(1)
    assert.is_true(hero.body:fitsAt(200, 420))
    hero.body:setPosition(200, 420)
    assert.is_true(play(60, { right = true }) < 235)
    assert.is_true(play(200, { up = true, right = true }) > 260)
  end)

  it("has crawlers that turn at walls, hurt the hero and die in blasts", function()
    local crawler = game:spawn(kinds.Crawler, 12, 250)
    crawler.facing = -1
    for _ = 1, 60 do
      if hero.energy == 100 then play(1) end
    end
    assert.same({ 1, 90 }, { crawler.facing, hero.energy })
    game:spawn(kinds.Blast, crawler.body:getPosition())
    play(1)
    assert.same({ true, 50 }, { crawler.body:isRemoved(), game.score })
  end)

  it("ends with the last crystal", function()
    game.crystalsLeft = 1
    game:spawn(kinds.Crystal, hero.body:getPosition())
    assert.equal(42, (play(9, { right = true })))
    assert.same({ true, 100 }, { game:isOver(), game.score })
  end)

  it("ends when the energy runs out", function()
    hero.energy = 20
    game:spawn(kinds.Blast, hero.body:getPosition())
    play(1)
    assert.same({ true, 0 }, { game:isOver(), hero.energy })
  end)

  it("has an autopilot that mostly wins, the same way for the same seed", function()
    local wins, reports = 0, {}
    for seed = 1, 5 do
      game = runner.simulate(Game, seed, 2400)
      wins, reports[seed] = wins + (game.crystalsLeft == 0 and 1 or 0), game:report()
    end
    assert.is_true(wins >= 3)
    assert.equal(reports[1], runner.simulate(Game, 1, 2400):report())
    assert.not_equal(reports[1], reports[2])
  end)
end)
