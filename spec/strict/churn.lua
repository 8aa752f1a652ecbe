-- A world gives back what its bodies took. The host counts the world's own arrays too.
local sc, host = require "sdlcollide", require "host"
local collector = require "spec.support.collector"

local BOX, WALL = sc.rect(0, 0, 8, 8), sc.rect(0, 0, 8, 1000)
local EFFORT = tonumber(os.getenv("SDLCOLLIDE_EFFORT")) or 1
local SPAWNS, ALIVE = EFFORT > 1 and 1000000 or 30000, 100
-- A world that has been used keeps room for 64 bodies, which is 7 KB. Lua's own tables vary.
local SPARE_BYTES = 10 * 1024
-- In play, tables and arrays grow and shrink by turns.
local SWAY_BYTES = 32 * 1024

local function bytes()
  collector.collect()
  return (host.bytes())
end

local function nothing() end
local Entity = { __index = { BeginCollision = nothing, EndCollision = nothing } }

local function add(world, i)
  return world:add(setmetatable({}, Entity), BOX, { x = i % ALIVE * 7 })
end

-- Each spawns body number i, and plays on.
local GAMES = {
  { "never asking for pairs", add },
  { "with hooks", function(world, i)
    if i % 50 == 0 then world:testCollisions() end
    return add(world, i)
  end },
  { "with moves, each into the body before, never asking for pairs", function(world, i)
    local body = world:add({}, BOX, { x = i * 8 + 1 })
    local _, _, hits = body:move(-2, 0)
    assert(hits == 1 or i == 1)
    return body
  end },
  { "with shots through a wall, never asking for pairs", function(world, i)
    if i == 1 then world:add({}, WALL, { x = 50, static = true }) end
    if i % 50 == 0 then world:advance(1) end
    return world:add({}, BOX, { y = i % ALIVE * 10, vx = 100 })
  end },
}

local function play(name, spawn)
  local world, alive = sc.newWorld(), {}
  for place = 1, ALIVE do alive[place] = false end
  local atStart, early, late = bytes(), 0, 0
  for i = 1, SPAWNS do
    local place = i % ALIVE + 1
    if alive[place] then alive[place]:remove() end
    alive[place] = spawn(world, i)
    if i % (SPAWNS / 100 + 1) == 0 then
      host.validate(world)
      late = math.max(late, bytes())
      if i < SPAWNS / 5 then early = late end
    end
  end
  for place = 1, ALIVE do alive[place] = false end
  world:clear()
  host.validate(world)
  local kept = bytes() - atStart
  print(("%d spawns %s: %d bytes kept"):format(SPAWNS, name, kept))
  assert(late - early <= SWAY_BYTES, ("it grew by %d bytes"):format(late - early))
  assert(kept <= SPARE_BYTES and world:count() == 0, "the empty world is too large")
end

for _, game in ipairs(GAMES) do play(game[1], game[2]) end

-- The collector does not see a loop's pairs, and only Lua 5.4 tells a loop that it was left.
local world = sc.newWorld()
for _ = 1, 100 do world:add({}, BOX) end
local restOfTheGame = ("x"):rep(1000000)
local before = bytes()
for _ = 1, 500 do world:collisions() end
local _, peak = host.bytes()
assert(peak - before < 10 * #restOfTheGame, ("abandoned loops took %d bytes"):format(peak - before))
