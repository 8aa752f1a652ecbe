-- Every row of the benchmarks: row(name, ours, peer, options). Ours and the peer are contestants,
-- as contestants.lua explains, and must give the same answers. The options:
--   faster     target: the peer takes at least this many times as long
--   costs      target: we take at most this many times as long as the peer
--   ns, bytes  target: the most time, or the most memory, which is then shown in place of the time
--   checksum   what each must answer; of "first/rest", the first part
--   yardstick  the peer's answers are its own, because it does other work or simulates otherwise
--   manual     puts the row in docs/performance.md, under these words: at most 50 letters
--   isHeadline puts it in the README too
local rows, prefix, title = {}, nil, nil

local PEER_NAMES = {
  bump = "bump.lua", box2d = "Box2D", bitmask = "pygame-ce", pygame = "pygame",
  love = "love.physics",
}

local function group(name, words)
  prefix, title = name, words
end

local function row(name, ours, peer, options)
  options.name, options.title, options.ours, options.peer = prefix .. " " .. name, title, ours, peer
  for word in (peer or ""):gmatch("%w+") do
    options.peerName = options.peerName or PEER_NAMES[word]
  end
  rows[#rows + 1] = options
end

group("frame", "A frame with hooks, against bump.lua or love.physics")
row("luajit 200", "luajit frames positions 200", "luajit frames bump 200", { faster = 18 })
row("luajit 5k", "luajit frames positions 5000", "luajit frames bump 5000",
  { faster = 18, manual = "a frame of 5,000 boxes with hooks, LuaJIT", isHeadline = true })
row("love 5k", "luajit frames positions 5000", "love frames sensors 5000",
  { faster = 10, manual = "that frame again, in turns with love.physics" })
row("luajit 100k", "luajit frames positions 100000", nil, { ns = 12e6, checksum = 35872 })
row("lua 10k", "lua frames positions 10000", "lua frames bump 10000",
  { faster = 25, checksum = 3520, manual = "a frame of 10,000 boxes with hooks, Lua 5.4" })

group("call", "Small calls from LuaJIT, against bump.lua")
row("getPosition", "luajit calls get 1000", "luajit calls get-bump 1000",
  { faster = 0.7, manual = "`getPosition`, LuaJIT" })
row("setPosition", "luajit calls set 1000", "luajit calls set-bump 1000", { faster = 1 })
row("rectsOverlap", "luajit calls overlap 1000", "luajit calls overlap-bump 1000", { faster = 0.9 })
row("remove-add", "luajit calls respawn 1000", "luajit calls respawn-bump 1000",
  { faster = 1, manual = "`remove` and `add`, LuaJIT", isHeadline = true })

group("move", "A sliding move in a maze, against bump.lua or a move on a tile map")
row("luajit tiles", "luajit moves tile-map 1000", "luajit moves bump 1000",
  { faster = 7, manual = "a sliding `move` on tiles, LuaJIT", isHeadline = true })
row("lua bodies", "lua moves bodies 1000", "lua moves tile-map 1000", { costs = 1.5 })
row("lua shove", "lua moves shove 1000", "lua moves tile-map 1000",
  { costs = 5, checksum = 1000, yardstick = true })

group("walk", "Walking on a mask, against a box there, or the same way in strides of 2")
row("capsule", "lua narrow walk-capsule 20", "lua narrow walk-box 20",
  { faster = 0.4, yardstick = true })
row("ellipse", "lua narrow walk-ellipse 20", "lua narrow walk-box 20",
  { faster = 0.15, yardstick = true })
row("long", "lua walks strides 1", "lua walks strides 950", { costs = 3 })

group("query", "Queries, against bump.lua, Box2D's tree or love.physics")
row("rect luajit 10k", "luajit queries rect 10000", "luajit queries rect-bump 10000",
  { faster = 4, manual = "`queryRect` among 10,000 boxes, LuaJIT" })
row("rect c 10k", "c tree ours rect uniform 10000", "c tree box2d rect uniform 10000",
  { faster = 1 })
row("ray 200", "luajit queries ray 200", "love queries ray-physics 200",
  { faster = 2, manual = "`raycast` among 200 boxes, LuaJIT" })
row("ray-all 200", "luajit queries all 200", "love queries all-physics 200", { faster = 1 })

group("pairs", "All pairs in C, against Box2D's tree")
row("uniform 10k", "c tree ours pairs uniform 10000", "c tree box2d pairs uniform 10000",
  { faster = 8, checksum = 3520, manual = "all pairs among 10,000 moving boxes, in C",
    isHeadline = true })
for _, scene in ipairs({ "mixed 3000", "row 3000", "column 3000", "far 3000", "static 31000" }) do
  row((scene:gsub("000$", "k")), "c tree ours pairs " .. scene, "c tree box2d pairs " .. scene,
    { faster = 4 })
end

group("static", "100 movers among 50,000 static bodies, against a frame in which none changes")
row("one-moves", "lua frames one-static 50000", "lua frames no-static 50000",
  { faster = 0.5, yardstick = true })

group("convex", "A shape and a hexagon in C, against Box2D; an ellipse against our circle")
for _, case in ipairs({
  { "overlap hexagon", 1 }, { "contact hexagon", 0.7, "the contact of two hexagons, in C" },
  { "sweep hexagon", 0.7, "a sweep of two hexagons, in C" }, { "contact circle", 0.5 },
}) do
  row(case[1], "c convex ours " .. case[1], "c convex box2d " .. case[1],
    { faster = case[2], manual = case[3] })
end
row("sweep ellipse", "c convex ours sweep ellipse", "c convex ours sweep circle",
  { faster = 0.3, yardstick = true })

group("sprites", "A frame of 1,000 sprites, against the same when they keep their angles")
row("turning", "lua narrow turning 1000", "lua narrow still 1000",
  { faster = 0.2, yardstick = true })
row("mirroring", "lua narrow mirroring 1000", "lua narrow still 1000",
  { faster = 0.2, yardstick = true })

group("mask", "Pixel tests, against pygame or pygame-ce's bitmask")
for _, size in ipairs({ 16, 32, 64, 128, 256, 512, 1024 }) do
  row("c " .. size, "c masks kernel shapes " .. size, "c masks bitmask shapes " .. size,
    { faster = size == 1024 and 12 or 2 })
end
for _, case in ipairs({
  { 32, 1.5 }, { 64, 1.5, "two sprites of 64 pixels, Lua 5.4" }, { 256, 1.5 },
  { 1024, 8, "two sprites of 1,024 pixels, Lua 5.4" },
}) do
  row("lua " .. case[1], "lua masks shapes " .. case[1], "pygame shapes " .. case[1],
    { faster = case[2], manual = case[3], isHeadline = case[1] == 64 })
end
row("near-miss 256", "lua masks near-miss 256", "pygame near-miss 256", { faster = 1.5 })
row("area 256", "lua masks area 256", "pygame area 256", { faster = 1.5, checksum = 14431972 })
row("terrain 32", "lua masks terrain 32", "pygame terrain 32", { faster = 1.5, checksum = 13929 })
row("islands", "lua masks islands 4096", "pygame islands 4096", { faster = 5 })

group("balls", "A step of bouncing balls, against love.physics")
row("box 1k", "luajit balls ours 1000", "love balls physics 1000",
  { faster = 4.6, manual = "1,000 balls that bounce in a box, LuaJIT", isHeadline = true })
row("pile 100", "luajit piles ours 100", "love piles physics 100", { faster = 0.33 })
row("pile 600", "luajit piles ours 600", "love piles physics 600",
  { faster = 0.33, manual = "a pile of 600 balls under gravity, LuaJIT" })

group("burst", "The first step of bodies with a mass on one spot, against testCollisions there")
row("1k", "lua piles spot-step 1000", "lua piles spot-test 1000", { costs = 10, yardstick = true })

group("sight", "Searches around a point, against a Lua loop over centres or a fan of 360 rays")
row("nearest 3k", "lua sight nearest 3000", "lua sight loop 3000", { faster = 15 })
row("nearest-seeker 3k", "lua sight nearest-seeker 3000", "lua sight loop-seeker 3000",
  { faster = 15 })
row("visibility", "lua sight visibility 300", "lua sight fan 300", { faster = 1, yardstick = true })

group("state", "Saving 1,000 bodies on terrain, against a frame of that world")
for _, case in ipairs({ { "save", 1 }, { "restore", 1 }, { "save-blast", 10 },
  { "restore-blast", 10 } }) do
  row(case[1], ("lua states %s 1000"):format(case[1]), "lua states frame 1000", { costs = case[2] })
end
row("encode", "lua states encode 1000", nil, { bytes = 1.1e6 })

group("memory", "Memory in Lua 5.4: of a body, against bump.lua, and the garbage of a move")
row("body", "lua cliffs memory 10000", "lua cliffs memory-bump 10000",
  { bytes = 414, manual = "memory for a body, Lua 5.4" })
row("garbage", "lua moves tile-map 1000", nil, { bytes = 0 })

group("growth", "One operation, against the same in a world a hundredth of the size")
for _, case in ipairs({
  { "spawn", 50000 }, { "teleport", 50000 }, { "long-ray", 50000 }, { "long-move", 50000 },
  { "tile-diagonal", 3000 }, { "carve", 4096, 410 },
}) do
  local start = ("lua cliffs %s "):format(case[1])
  row(case[1], start .. case[2], start .. (case[3] or math.floor(case[2] / 100)),
    { costs = 4, yardstick = true })
end
row("view", "lua sight walls 50000", "lua sight walls 500", { costs = 4, yardstick = true })

return rows
