-- Writes the hashes into determinism_pins.h, for `make pins`. It is given the C scene's.
local PATH = "spec/determinism_pins.h"
local hashes = {
  C = assert(arg[1]:match("^%x+$"), "the C scene gave no hash"),
  LUA = require("spec.support.long_scene").play(),
}

local file = assert(io.open(PATH))
local pins = file:read("*a"):gsub('(%u+)_SCENE_HASH "(.-)"', function(scene, old)
  print(("%s_SCENE_HASH: %s"):format(scene, old == hashes[scene] and "unchanged" or hashes[scene]))
  return ('%s_SCENE_HASH "%s"'):format(scene, hashes[scene])
end)
file:close()

file = assert(io.open(PATH, "w"))
assert(file:write(pins))
assert(file:close())
