local longScene = require("spec.support.long_scene")

describe("a long mixed scene #simd", function()
  it("gives the pinned hash of its events and positions", function()
    local hash, calls = longScene.play()
    assert.is_true(calls.BeginCollision > 1000 and calls.EndCollision > 1000)
    assert.equal(longScene.pinnedHash("."), hash,
      ('LUA_SCENE_HASH in spec/determinism_pins.h would now be "%s"'):format(hash))
  end)
end)
