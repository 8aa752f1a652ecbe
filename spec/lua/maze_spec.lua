local sc = require "sdlcollide"
local Game = require "sdlcollide.games.maze"
local runner = require "sdlcollide.demo.runner"
local check = require "spec.support.check"

describe("maze", function()
  local game, hero, chaser

  -- The chasers hold still, and the hero's sprite is at (384, 288).
  before_each(function()
    game = Game.new(runner.newRandom(1))
    hero, chaser = game.hero, game.chasers[1]
    for _, each in ipairs(game.chasers) do each.wait = math.huge end
  end)

  local function play(frames, input)
    for _ = 1, frames do game:update(input or {}, 1 / 60) end
    return { hero.body:getPosition() }
  end

  it("shows its hit shapes below the bar at the top, where it draws the maze", function()
    local _, y, _, height = game.walls:getBounds()
    assert.equal(Game.height, y + height - game.debugView.y)
  end)

  local function meetChaser()
    hero.body:setPosition(chaser.body:getPosition())
    return play(1)
  end

  it("ends the hero's hit box of 20 by 20 flush against a wall", function()
    play(10, { up = true })
    assert.same({ 390, 288, 20, 20 }, { hero.body:getBounds() })
    play(200, { left = true })
    assert.same({ 128, 288, 20, 20 }, { hero.body:getBounds() })
  end)

  it("slides along a wall at full speed, and into a side passage", function()
    check.near({ 384 + 40 * 2.5, 282 }, play(40, { right = true, up = true }))
    assert.is_true(play(40, { right = true, up = true })[2] < 256)
  end)

  it("scores each pellet once", function()
    local food = game.foodLeft
    play(39, { left = true })
    play(39, { right = true })
    assert.same({ 30, food - 3 }, { game.score, game.foodLeft })
  end)

  it("spares the hero when only the sprites overlap", function()
    local x, y = chaser.body:getPosition()
    hero.body:setPosition(x - 20, y)
    play(1)
    assert.equal(3, game.lives)
  end)

  it("takes one life when two chasers catch the hero at once", function()
    game.chasers[2].body:setPosition(chaser.body:getPosition())
    assert.same({ 384, 288 }, meetChaser())
    assert.equal(2, game.lives)
  end)

  it("lets the hero catch chasers for six seconds after a star", function()
    hero.body:setPosition(32, 32)
    play(1)
    chaser.body:setPosition(32, 32)
    play(1)
    assert.same({ 3, 210, 1 }, { game.lives, game.score, game.caught })
    assert.same({ 320, 224 }, { chaser.body:getPosition() })
    chaser, chaser.wait = game.chasers[2], math.huge
    play(360)
    meetChaser()
    assert.equal(2, game.lives)
  end)

  it("has chasers that see just what is in the cone that is drawn", function()
    local seen = 0
    chaser.body:setPosition(224, 224)
    for quarter = 0, 3 do
      chaser.angle = quarter * math.pi / 2
      local cone = sc.polygon(chaser:cone())
      for i = 0, 899 do
        local x, y = 70.3 + i % 30 * 11.1, 70.6 + math.floor(i / 30) * 11.1
        hero.body:setPosition(x - 16, y - 16)
        assert.equal(cone:containsPoint(x, y), chaser:sees(hero))
        seen = seen + (chaser:sees(hero) and 1 or 0)
      end
    end
    assert.is_true(seen > 50)
  end)

  it("has chasers that hunt for two seconds after they see the hero", function()
    chaser.wait = 0
    play(1)
    assert.is_true(chaser.hunts <= 0)
    local x, y = chaser.body:getPosition()
    hero.body:setPosition(x + 90 * math.cos(chaser.angle), y + 90 * math.sin(chaser.angle))
    play(1)
    assert.equal(2, chaser.hunts)
    hero.body:setPosition(736, 416)
    play(121)
    assert.is_true(chaser.hunts <= 0)
  end)

  it("draws a cone ahead of a chaser, unless it is scared", function()
    local window = assert(require("sdlcollide.window").open(Game.width, Game.height,
      { offscreen = true }))
    local function reds()
      game:draw(window)
      local picture = window:toSurface()
      return (picture:getPixel(370, 260)), (picture:getPixel(300, 260))
    end
    local ahead, behind = reds()
    chaser.scared = 1
    local plainAhead, plainBehind = reds()
    window:close()
    assert.is_true(ahead > plainAhead + 30 and behind == plainBehind)
  end)

  it("has chasers that keep to the passages, and end the game of an idle hero", function()
    game = Game.new(runner.newRandom(1))
    for _ = 1, 3000 do
      if game:isOver() then break end
      play(1)
      for _, each in ipairs(game.chasers) do assert(each.body:fitsAt(each.body:getPosition())) end
    end
    hero = game.hero
    assert.same({ 0, { 384, 288 } }, { game.lives, play(90, { left = true }) })
  end)

  it("has an autopilot that clears it, the same way for the same seed", function()
    assert.equal(0, runner.simulate(Game, 1, 3000).foodLeft)
    local function places(seed)
      local found = {}
      for i, each in ipairs(runner.simulate(Game, seed, 400).chasers) do
        found[i] = { each.body:getPosition() }
      end
      return found
    end
    assert.same(places(1), places(1))
    assert.not_same(places(1), places(2))
  end)
end)
