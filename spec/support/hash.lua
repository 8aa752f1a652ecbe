-- Fails unless the long scene gives its pinned hash. For a Lua that has no busted.
local longScene = require("spec.support.long_scene")
local hash, pinned = longScene.play(), longScene.pinnedHash(".")
print(("%s with %s: %s"):format(_VERSION, require("sdlcollide")._SIMD, hash))
assert(hash == pinned, "the pinned hash is " .. pinned)
