-- Every row of the benchmarks, in sections.
--   ours, peer   contestants: the runner (see contestants.lua), then its arguments
--   checksum     what each must print; of "first/rest", the first part
--   faster       target: the peer takes at least this many times as long
--   costs        target: we take at most this many times as long as the peer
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
  if count >= 1e6 then return ("%dM"):format(math.floor(count / 1e6)) end
  return count >= 1000 and ("%dk"):format(math.floor(count / 1000)) or tostring(count)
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

return sections
