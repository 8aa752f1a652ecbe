-- Every row of the benchmarks, in sections.
--   ours, peer   contestants: the runner (see contestants.lua), then its arguments
--   checksum     what each must print; of "first/rest", the first part
--   faster       target: the peer takes at least this many times as long
--   costs        target: we take at most this many times as long as the peer
--   grows        target: the time is at most this many times that of the row above
--   bytes        target: the most memory, which is shown in place of the time
--   per          divides the time
--   peerIsYardstick  the peer does other work, so its checksum is its own
--   answersAsAbove   the checksum must be that of the row above too
--   needs        a call that this build of the module lacks, so that the row is skipped
local sc = require("sdlcollide")

local sections = {}

local function section(title, unit, against)
  local rows = { title = title, unit = unit, against = against }
  sections[#sections + 1] = rows
  return function(name, row)
    row.name = name
    rows[#rows + 1] = row
  end
end

local function short(count)
  return (tostring(count):gsub("000000$", "M"):gsub("000$", "k"))
end

local SIZES = { 32, 64, 256, 1024 }
local MASKS = {
  { "near-miss", checksums = { 0, 0, 0, 0 }, targets = { 2, 2.5, 3.5, 3.5 } },
  { "shapes", checksums = { 18736, 8630, 2483, 581 }, targets = { 2, 2, 2.5, 10 } },
  { "area", checksums = { 1696258, 3075400, 14431972, 56130830 }, targets = { 2, 2.5, 6, 12 } },
  { "terrain", checksums = { 13929 }, targets = { 1.4 } },
}

local function eachMaskWorkload(visit)
  for _, workload in ipairs(MASKS) do
    for i, checksum in ipairs(workload.checksums) do
      visit(workload[1] .. " " .. SIZES[i], checksum, workload.targets[i])
    end
  end
end

local add = section("Masks from Lua 5.4", "a call", "pygame")
eachMaskWorkload(function(workload, checksum, target)
  add("mask " .. workload, {
    ours = "lua masks " .. workload, peer = "pygame " .. workload,
    checksum = checksum, faster = target,
  })
end)
add("mask from-surface 256", {
  ours = "lua masks from-surface 256", peer = "pygame from-surface 256", faster = 30,
})

add("mask islands 4096", {
  ours = "lua masks islands 4096", peer = "pygame islands 4096", faster = 5,
  needs = not sc.mask(1, 1).islands and "mask:islands" or nil,
})

add = section("collidePixel from Lua 5.4", "a call", "a per-pixel C loop")
add("mask collide-pixel 256", {
  ours = "lua masks collide-pixel 256", peer = "c masks loop near-miss 256",
  checksum = 0, faster = 200,
})

add = section("Mask kernels in C", "a call")
eachMaskWorkload(function(workload, checksum)
  add("kernel " .. workload, { ours = "c masks kernel " .. workload, checksum = checksum })
end)

local UNIFORM_PAIRS = { [1000] = 376, [10000] = 3520, [100000] = 35872 }

add = section("All pairs in C", "a frame", "Box2D's broad phase")
for _, scene in ipairs({
  { "uniform", 1000, UNIFORM_PAIRS[1000], 8 },
  { "uniform", 10000, UNIFORM_PAIRS[10000], 15 },
  { "uniform", 100000, UNIFORM_PAIRS[100000], 40 },
  { "mixed", 10000, 6255, 6 },
  { "row", 10000, 3619, 6 },
  { "column", 10000, 3640, 6 },
  { "far", 10000, 1745, 6 },
  { "static", 101000, 718, 6 },
}) do
  local name, count, checksum, target = table.unpack(scene)
  local arguments = name .. " " .. count
  add(("pairs %s %s"):format(name, short(count)), {
    ours = "c pairs " .. arguments, peer = "box2d " .. arguments,
    checksum = checksum, faster = target,
  })
end

add = section("A frame with hooks in Lua 5.4", "a frame", "the game's own loop with no library")
add("hooks lua5.4 10k", {
  ours = "lua frames positions 10000", peer = "lua frames bare 10000", peerIsYardstick = true,
  checksum = UNIFORM_PAIRS[10000], costs = 4.5,
})

add = section("A frame with hooks", "a frame", "love.physics")
for _, size in ipairs({ { 1000, 5 }, { 10000, 10 }, { 100000, 6 } }) do
  local count, target = size[1], size[2]
  add("hooks luajit " .. short(count), {
    ours = "luajit frames positions " .. count, peer = "love " .. count,
    checksum = UNIFORM_PAIRS[count], faster = target,
  })
end
add("step lua5.4 10k", {
  ours = "lua frames velocities 10000", peer = "love 10000",
  checksum = UNIFORM_PAIRS[10000], faster = 10,
})

local SOLID_TILES = 17039

add = section("Sliding moves from Lua 5.4", "a move", "an empty C method")
for i, walls in ipairs({ "tile-map", "bodies" }) do
  add("move " .. walls, {
    ours = "lua moves " .. walls .. " 1000", peer = "lua moves empty 1000", peerIsYardstick = true,
    checksum = SOLID_TILES, answersAsAbove = i > 1, costs = 25,
  })
end

add = section("The nearest of a far crowd from Lua 5.4", "a call", "a Lua loop over the centres")
for _, scene in ipairs({ "", "-seeker" }) do
  add(("sight nearest%s 3k"):format(scene), {
    ours = ("lua sight nearest%s 3000"):format(scene),
    peer = ("lua sight loop%s 3000"):format(scene), faster = 15,
  })
end

add = section("A view in a tile maze from Lua 5.4", "a view", "a fan of 360 rays")
add("sight visibility 300", {
  ours = "lua sight visibility 300", peer = "lua sight fan 300", peerIsYardstick = true, faster = 1,
})

add = section("Memory in Lua 5.4", "garbage of a move, and bytes of a body")
for _, walls in ipairs({ "tile-map", "bodies" }) do
  add("garbage " .. walls, {
    ours = "lua moves " .. walls .. " 1000", checksum = SOLID_TILES, bytes = 0,
  })
end
for _, count in ipairs({ 10000, 100000, 1000000 }) do
  add("memory " .. short(count), { ours = "lua cliffs memory " .. count, bytes = 600 })
end

add = section("Other work in Lua 5.4", "a frame, or 1,000 rays")
add("other masks 10k", { ours = "lua frames masks 10000" })
add("other teleports 10k", { ours = "lua frames teleports 10000" })
add("other spawns 10k", { ours = "lua frames spawns 10000" })
add("other rays 10k", { ours = "lua frames rays 10000" })
add("other balls 1k", { ours = "lua cliffs balls 1000", per = 1 / 1000 })

add = section("Growth in C", "a body in a frame")
for _, scene in ipairs({
  { "uniform", 10000, 100000, 1000000 },
  { "huge", 1000, 10000, 100000 },
}) do
  for i = 2, #scene do
    local name, count = scene[1], scene[i]
    add(("cliff %s %s"):format(name, short(count)), {
      ours = ("c pairs %s %d"):format(name, count), per = count,
      checksum = name == "uniform" and UNIFORM_PAIRS[count] or nil, grows = i > 2 and 2 or nil,
    })
  end
end

add = section("Growth in Lua 5.4", "one operation")
for _, workload in ipairs({
  { "spawn", 1000, 10000, 100000 },
  { "teleport", 1000, 10000, 100000 },
  { "long-ray", 1000, 10000, 100000 },
  { "long-move", 1000, 10000, 100000 },
  { "tile-diagonal", 30, 300, 3000 },
  { "carve", 410, 1296, 4096 },
  { "balls", 100, 1000, 10000 },
}) do
  for i = 2, #workload do
    local name, size = workload[1], workload[i]
    add(("cliff %s %s"):format(name, short(size)), {
      ours = ("lua cliffs %s %d"):format(name, size), grows = i > 2 and 2 or nil,
    })
  end
end
for i, count in ipairs({ 1000, 10000, 100000 }) do
  add("cliff view " .. short(count), {
    ours = "lua sight walls " .. count, grows = i > 1 and 2 or nil,
  })
end

return sections
