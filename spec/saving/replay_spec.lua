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
