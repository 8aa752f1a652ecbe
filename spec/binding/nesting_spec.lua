-- CI also runs this with a stack of 1 MB, where a missing guard ends the process.
local sc = require("sdlcollide")

local BOX = sc.rect(0, 0, 10, 10)

local function newScene()
  local world = sc.newWorld()
  world:add({}, BOX)
  return world
end

-- Each calls `again` from inside one of the module's calls.
local ways = {
  ["a place's filter"] = function(again) newScene():queryPoint(5, 5, again) end,
  ["a ray's filter"] = function(again) newScene():raycast(-5, 5, 5, 5, again) end,
  ["the filter of raycastAll"] = function(again) newScene():raycastAll(-5, 5, 5, 5, again) end,
  ["a sweep's filter"] = function(again) newScene():sweep(BOX, -20, 0, 30, 0, again) end,
  ["the filter of nearest"] = function(again) newScene():nearest(-5, 5, 99, again) end,
  ["a view's filter"] = function(again) newScene():visibility(-5, 5, 99, again) end,
  ["a response function"] = function(again)
    newScene():add({}, BOX, { x = -20 }):move(30, 0, again)
  end,
  ["a filter in a coroutine"] = function(again)
    newScene():queryPoint(5, 5, coroutine.wrap(again))
  end,
  ["a hook"] = function(again)
    local world = newScene()
    world:add({ HandleCollision = again }, BOX)
    world:step(0)
  end,
  ["the look-up of a hook"] = function(again)
    local world = newScene()
    world:add(setmetatable({}, { __index = again }), BOX)
    world:testCollisions()
  end,
  ["the look-up of an option"] = function(again)
    newScene():add({}, BOX, setmetatable({}, { __index = again }))
  end,
  ["the look-up of a colour key"] = function(again)
    sc.decodeSurface("", { colorKey = setmetatable({}, { __index = again }) })
  end,
  ["an image's method"] = function(again) sc.toSurface({ typeOf = again }) end,
}

describe("recursion", function()
  for name, way in pairs(ways) do
    it("without end raises, through " .. name, function()
      for _ = 1, 2 do
        local depth = 0
        local function again()
          depth = depth + 1
          way(again)
        end
        local ok, problem = pcall(again)
        assert.is_false(ok)
        -- Hooks that are called from Lua take so little C stack that Lua's may run out first.
        local isOurs = jit and not (jit.status() and name:find("hook"))
        assert.matches(isOurs and "nested too deeply" or "stack overflow", problem, 1, true)
        assert.is_true(depth > 40)
        assert.equal(1, #newScene():queryPoint(5, 5, function() return true end))
      end
    end)
  end

  it("of Lua's own functions does not count, and neither do calls that have raised", function()
    local world = newScene()
    local function refuse() error("refused") end
    local function descend(depth)
      assert.matches("refused", select(2, pcall(world.queryPoint, world, 5, 5, refuse)))
      return depth > 0 and descend(depth - 1) + 1 or 0
    end
    assert.equal(2000, descend(2000))
  end)
end)
