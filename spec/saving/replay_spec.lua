local sc = require "sdlcollide"
local playthrough = require "spec.support.playthrough"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local FRAMES = 50

-- Calls fn with each game's number, what each of its frames sees, and the frames' seeds.
local function forEachGame(first, fn)
  for number = first, first + 4 * shapes.effort - 1 do
    local game, frames, seeds = playthrough.new(), {}, {}
    for frame = 1, FRAMES do
      seeds[frame] = (number * FRAMES + frame) * 7919
      frames[frame] = game:play(seeds[frame])
    end
    fn(number, frames, seeds)
  end
end

describe("a game of random calls #stress", function()
  it("sees the same when mispredictions are rolled back", function()
    forEachGame(1, function(number, frames, seeds)
      local game, rng, ring = playthrough.new(), random.new(number), {}
      local frame, newest = 1, 0
      while frame <= FRAMES do
        local label = ("game %d, frame %d"):format(number, frame)
        ring[frame % 8] = game.world:save(rng:chance(0.8) and ring[frame % 8] or nil)
        newest = math.max(newest, frame)
        if rng:chance(0.3) then
          for _ = 1, rng:int(1, 3) do game:play(rng:int(1, 1e9)) end
          if rng:chance(0.05) then collectgarbage() end
          -- Back, or forward to a state from before an earlier rollback.
          frame = rng:chance(0.6) and frame or rng:int(math.max(newest - 4, 1), newest)
          game.world:restore(ring[frame % 8])
        end
        playthrough.compare(frames[frame], game:play(seeds[frame]), label)
        frame = frame + 1
      end
    end)
  end)

  it("sees the same when it moves to a decoded world", function()
    forEachGame(100000, function(number, frames, seeds)
      local game, rng = playthrough.new(), random.new(number)
      for frame = 1, FRAMES do
        local label = ("game %d, frame %d"):format(number, frame)
        if rng:chance(0.4) then
          local bytes, checksum = game:encode(), game.world:checksum()
          game = playthrough.new(bytes)
          assert(game.world:checksum() == checksum, label .. ": another checksum")
          assert(game:encode() == bytes, label .. ": other bytes")
        end
        playthrough.compare(frames[frame], game:play(seeds[frame]), label)
      end
    end)
  end)
end)

-- The games above are too sparse to jam, and a solver is where state between steps tends to hide.
describe("a pile of balls on a lift", function()
  local function newPile()
    local world, ball = sc.newWorld(), sc.circle(0, 0, 5)
    local bowl = sc.mask(70, 80)
    bowl:invert()
    bowl:erase(sc.capsule(35, 0, 35, 45, 28))
    world:add({ name = 0 }, bowl, { static = true })
    for i = 1, 20 do
      world:add({ name = i }, ball, {
        x = 18 + i % 4 * 11 + i / 50, y = 58 - math.floor((i - 1) / 4) * 10.5, vy = 60,
        mass = 1 + i % 3, restitution = i % 4 / 3, friction = 0.3,
      })
    end
    return world
  end

  local function play(world, lift)
    local bodies = world:getBodies()
    bodies[1]:shove(0, lift)
    for i = 2, #bodies do
      local vx, vy = bodies[i]:getVelocity()
      bodies[i]:setVelocity(vx, vy + 10)
    end
    world:step(1 / 60)
    return world:checksum()
  end

  it("settles the same when each frame is mispredicted, or decoded", function()
    local straight, rolled, decoded, state = newPile(), newPile(), newPile(), nil
    for frame = 1, 40 do
      local expected = play(straight, -0.25)
      state = rolled:save(state)
      assert.are_not.equal(expected, play(rolled, -2))
      rolled:restore(state)
      assert.equal(expected, play(rolled, -0.25), "frame " .. frame)
      local bytes = decoded:encode(function(entity) return entity.name end)
      decoded = assert(sc.decodeWorld(bytes, function(name) return { name = name } end))
      assert.equal(expected, play(decoded, -0.25), "frame " .. frame)
    end
  end)
end)
