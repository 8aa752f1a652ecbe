-- Fails each allocation of each public call in turn. Every try has a state of its own, so that no
-- buffer is left from the last, and the host checks that closing it gives back every byte.
local calls, host = require "spec.support.calls", require "host"
local unpack = table.unpack or unpack

-- These may have done some or all of their work when memory runs out. The rest change nothing.
local MAY_BE_PART_DONE = {
  ["world.advance"] = true, ["world.step"] = true, ["world.testCollisions"] = true,
  ["world.clear"] = true, ["world.remove of an entity"] = true,
}

local function try(name, first, count)
  local scene = calls.scene()
  local fn, arguments = calls.prepare(scene, name)
  local before = calls.describe(scene)
  local wasRefused, ok, problem = host.starve(first, count, fn, unpack(arguments))
  host.validate(scene.world)
  if not ok then
    assert(wasRefused and problem == "not enough memory", problem)
    assert(MAY_BE_PART_DONE[name] or calls.describe(scene) == before, "the scene has changed")
    fn(unpack(arguments))
    host.validate(scene.world)
  end
  scene.world:step(1)
  host.validate(scene.world)
  return wasRefused
end

local first, count, name = (...):match("^(%d+) (%d+) (.*)")
if name then return try(name, tonumber(first), tonumber(count)) end

local names, tries = calls.names(), 0
for _, each in ipairs(names) do
  local place = 0
  local function refuses(howMany)
    local order = ("%d %d %s"):format(place + 1, howMany, each)
    return host.isolate("spec/strict/allocations.lua", order)
  end
  -- Memory that stays short, and then one refusal, after which Lua collects and tries again.
  while refuses(1000000) do
    refuses(1)
    place = place + 1
  end
  tries = tries + place
end
assert(tries > 100, "hardly any allocation was refused")
print(("%d calls survive the failure of each of their %d allocations"):format(#names, tries))
