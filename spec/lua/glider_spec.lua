local Game = require "sdlcollide.games.glider"
local runner = require "sdlcollide.demo.runner"

local kinds = Game.kinds

describe("glider", function()
  local game, glider

  -- An empty sky, with the glider's centre at (110, 225).
  before_each(function()
    game = Game.new(runner.newRandom(1))
    game.nextArrival, glider = math.huge, game.glider
  end)

  local function play(frames, input)
    for _ = 1, frames do game:update(input or {}, 1 / 60) end
  end

  local function place(name, x, y, vx)
    return game:spawn(kinds[name], x, y, vx or 0, 0)
  end

  local function count(name)
    local found = 0
    for _, body in ipairs(game.world:getBodies()) do
      if getmetatable(body:getEntity()) == kinds[name] then found = found + 1 end
    end
    return found
  end

  it("has sprites of the stated sizes, with no magenta in the enemy's mask", function()
    assert.same({ 100, 42 }, { glider.body:getShape():getSize() })
    assert.same({ 50, 50 }, { kinds.LargeScrap.masks[1]:getSize() })
    assert.same({ 25, 25 }, { kinds.SmallScrap.masks[1]:getSize() })
    assert.same({ 255, 0, 255, 255 }, { kinds.Enemy.sheet:getPixel(0, 0) })
    assert.is_false(kinds.Enemy.masks[1]:get(0, 0))
    assert.is_true(kinds.Enemy.masks[1]:get(39, 22))
  end)

  it("damages the glider once for each piece of scrap", function()
    place("SmallScrap", 250, 225, -200)
    play(60)
    assert.same({ 95, 0 }, { glider.energy, count("SmallScrap") })
    place("LargeScrap", 165, 227)
    play(1)
    assert.equal(80, glider.energy)
  end)

  it("spares the glider when only the boxes overlap", function()
    local scrap = place("SmallScrap", 155, 201)
    local x, y, w, h = scrap.body:getBounds()
    assert.is_true(require("sdlcollide").rectsOverlap(x, y, w, h, glider.body:getBounds()))
    play(90)
    assert.same({ 100, 1 }, { glider.energy, count("SmallScrap") })
  end)

  it("breaks large scrap into small, and leaves an explosion that fades", function()
    place("LargeScrap", 400, 225)
    place("Shot", 400, 232)
    play(1)
    assert.same({ 0, 2, 0 }, { count("LargeScrap"), count("SmallScrap"), count("Shot") })
    assert.equal(2, count("Explosion")) -- the scrap's and the shot's
    play(45)
    assert.same({ 0, 20 }, { count("Explosion"), game.score })
  end)

  it("breaks scrap once when two shots reach it together", function()
    place("LargeScrap", 400, 225)
    place("Shot", 400, 232)
    place("Shot", 400, 232)
    play(1)
    assert.same({ 2, 1 }, { count("SmallScrap"), count("Shot") })
  end)

  it("gives a power-up's bonus once, up to full energy", function()
    glider.energy = 60
    for _, energy in ipairs { 85, 100 } do
      place("PowerUp", 110, 225)
      play(3)
      assert.same({ energy, 0 }, { glider.energy, count("PowerUp") })
    end
    assert.equal(100, game.score)
  end)

  it("lets enemies pass through scrap and power-ups", function()
    local enemy = place("Enemy", 500, 225)
    local scrap, powerUp = place("LargeScrap", 500, 225), place("PowerUp", 500, 225)
    play(5)
    assert.is_true(enemy.body:collidesWith(scrap.body) and enemy.body:collidesWith(powerUp.body))
    assert.same({ 30, 1, 1 }, { enemy.energy, count("LargeScrap"), count("PowerUp") })
  end)

  it("takes an enemy's energy shot by shot", function()
    local enemy = place("Enemy", 500, 225)
    for _, energy in ipairs { 20, 10, 0 } do
      assert.equal(1, count("Enemy"))
      place("Shot", 500, 225)
      play(1)
      assert.equal(energy, enemy.energy)
    end
    assert.same({ 0, 100 }, { count("Enemy"), game.score })
  end)

  it("stops a shot of any speed at the first thing on its path", function()
    for _, speed in ipairs { 900, 3e4, 1e7 } do
      local far, near = place("SmallScrap", 600, 100), place("SmallScrap", 400, 100)
      place("Shot", 200, 100, speed)
      play(30)
      assert.same({ true, false }, { near.body:isRemoved(), far.body:isRemoved() })
      far.body:remove()
    end
  end)

  it("hurts the glider with bolts and ramming, but not with its own shots", function()
    play(30, { fire = true })
    assert.same({ 100, 3 }, { glider.energy, count("Shot") })
    place("Bolt", 110, 225)
    place("Enemy", 110, 225)
    play(1)
    assert.same({ 60, 0, 0 }, { glider.energy, count("Bolt"), count("Enemy") })
  end)

  it("ends when the energy runs out", function()
    glider.energy = 3
    place("Bolt", 110, 225)
    play(30, { fire = true })
    assert.same({ 0, true, 0 }, { glider.energy, glider.body:isRemoved(), count("Shot") })
  end)

  it("has four planes, of which three never meet anything", function()
    play(500, { down = true })
    local planes = {}
    for _, body in ipairs(game.world:getBodies()) do planes[#planes + 1] = body:getZ() end
    assert.same({ 3, 2, 1, 0 }, planes)
    local x, y = glider.body:getPosition()
    assert.is_true(#game.world:queryPoint(x + 50, y + 25) >= 3)
    assert.equal(0, game.world:testCollisions())
  end)

  it("keeps the glider on screen, and drops what leaves it", function()
    play(200, { right = true, down = true, fire = true })
    require("spec.support.check").near({ 700, 408 }, { glider.body:getPosition() }, 5)
    play(200, { left = true, up = true })
    require("spec.support.check").near({ 0, 30 }, { glider.body:getPosition() }, 5)
    assert.same({ 4, 4 }, { game.world:count(), #game.things })
  end)

  it("has an autopilot that meets every rule, the same way for the same seed", function()
    game = runner.simulate(Game, 1, 1200)
    for _, event in ipairs { "large scrap", "small scrap", "enemies", "power-ups", "hits taken" } do
      assert(game.tally[event], "no " .. event)
    end
    assert.equal(game:report(), runner.simulate(Game, 1, 1200):report())
    assert.not_equal(game:report(), runner.simulate(Game, 2, 1200):report())
  end)
end)
