-- The memory that saved states take, which Lua's own count does not see.
local sc, host = require "sdlcollide", require "host"
local collector = require "spec.support.collector"

local TERRAIN_BYTES = 4096 * 2048 / 8

local function bytesInUse()
  collector.collect()
  return (host.bytes())
end

local world, ground, map = sc.newWorld(), sc.mask(4096, 2048), sc.tileMap(512, 512, 8, 8)
ground:invert()
world:add({}, ground, { static = true })
world:add({}, map, { static = true })
local crater, ring = sc.circle(0, 0, 24), {}
local function play(frame)
  ground:erase(crater, 50 + frame * 61 % 4000, 50 + frame * 37 % 1900)
  map:set(frame * 7 % 512 + 1, frame % 512 + 1, frame)
  ring[frame % 60] = world:save(ring[frame % 60])
end

local before = bytesInUse()
for frame = 1, 600 do play(frame) end
local taken = bytesInUse() - before
assert(taken < 2 * TERRAIN_BYTES, ("60 states take %d bytes"):format(taken))

-- Without edits, going round the ring and back allocates nothing at all.
local function goRound()
  for place = 0, 59 do
    world:save(ring[place])
    world:restore(ring[place])
  end
end
goRound()
collectgarbage("stop")
host.starve(1e9, 1, goRound) -- regrows Lua's stack, which a collection may have shrunk
assert(not host.starve(1, 1, goRound), "reusing a state allocates")
collectgarbage("restart")

ring = nil
assert(bytesInUse() - before < 20000, "the last state to go leaves its copies behind")

for i = 1, 1000 do world:add({}, crater, { x = i }) end
before = bytesInUse()
for _ = 1, 300 do world:save() end
local _, peak = host.bytes()
assert(peak - before < 15 * TERRAIN_BYTES, ("abandoned states pile up to %d bytes"):format(peak))

-- What the bytes claim is not taken before it is found to be false.
local saved = require "spec.support.saved_bytes"
for _, parts in ipairs {
  { shapes = { saved.whole(8, 0, 0, 32768, 32768, 1) } },
  { shapes = { saved.whole(9, 8192, 8192) .. saved.number(1, 1) .. saved.whole(0) } },
  { bodyCount = sc.limits.bodies },
} do
  local bytes = saved.world(parts)
  before = bytesInUse()
  assert(not sc.decodeWorld(bytes, error))
  _, peak = host.bytes()
  assert(peak - before < 20000, ("refusing takes %d bytes"):format(peak - before))
end
print(("60 states of a terrain of %d bytes, each after a blast, take %d")
  :format(TERRAIN_BYTES, taken))
