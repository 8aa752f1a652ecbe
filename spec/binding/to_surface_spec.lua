-- sc.toSurface on imitations. .ci/love runs it on real ImageData, and spec/c/host on real SDL.
local sc = require("sdlcollide")
local check = require("spec.support.check")

local PIXELS = "\255\0\255\255" .. "\1\2\3\127" .. "\4\5\6\128" .. "\7\8\9\255" .. ("\0"):rep(8)

local function giving(...)
  local values, count = { ... }, select("#", ...)
  return function() return (table.unpack or unpack)(values, 1, count) end
end

local function with(object, changes)
  for name, method in pairs(changes or {}) do object[name] = method end
  return object
end

local function imageData(changes)
  return with({
    type = giving("ImageData"),
    typeOf = function(_, name) return name == "ImageData" or name == "Data" end,
    getFormat = giving("rgba8"),
    getDimensions = giving(3, 2),
    getString = giving(PIXELS),
  }, changes)
end

-- Only the converted surface has pixels. `changes` apply to that one.
local function sdlSurface(changes)
  local converted = with({
    getSize = giving(3, 2),
    getRawPixel = function(_, x, y)
      assert(x >= 0 and x < 3 and y >= 0 and y < 2, "read outside the surface")
      return PIXELS:sub((y * 3 + x) * 4 + 1, (y * 3 + x) * 4 + 4)
    end,
  }, changes)
  return { convertFormat = giving(converted) }
end

local function refuses(image, ...)
  check.raises(function() sc.toSurface(image) end, "'toSurface'", ...)
end

describe("toSurface", function()
  for kind, make in pairs({ ["an ImageData"] = imageData, ["a lua-sdl2 Surface"] = sdlSurface }) do
    it("copies " .. kind, function()
      local surface = sc.toSurface(make())
      assert.same({ 3, 2 }, { surface:getSize() })
      assert.equal(PIXELS, surface:getPixels())
      assert.equal(3, surface:toMask():count())
    end)

    it("applies the options to " .. kind, function()
      assert.is_true(sc.toSurface(make(), { colorKey = { 255, 0, 255 } }):isTransparent(0, 0))
      assert.equal(4, sc.toSurface(make(), { alphaThreshold = 127 }):toMask():count())
      check.raises(function() sc.toSurface(make(), { maxPixels = 5 }) end, "limit of 5 pixels")
      check.raises(function() sc.toSurface(make(), { key = 1 }) end, "#2", "unknown option 'key'")
    end)

    it("checks the size of " .. kind, function()
      local function sized(...)
        return make({ getDimensions = giving(...), getSize = giving(...) })
      end
      refuses(sized(-1, 2), "width must not be negative")
      refuses(sized(3, 1.5), "height must be a whole number")
      refuses(sized(0 / 0, 2), "NaN")
      refuses(sized(3), "height must be a number, got nil")
      refuses(sized(1e8, 1e8), "past the limit")
    end)
  end

  it("rounds rgba16 to the nearest byte", function()
    -- The two bytes of each channel may be in either order on this machine.
    local function convert(channels)
      return sc.toSurface(imageData({
        getFormat = giving("rgba16"), getDimensions = giving(1, 1), getString = giving(channels),
      })):getPixels()
    end
    assert.equal("\0\1\128\255", convert("\0\0\1\1\128\128\255\255"))
    local pixel = convert("\129\0\0\129\0\0\0\0")
    assert(pixel == "\1\128\0\0" or pixel == "\128\1\0\0")
  end)

  it("names what it cannot take", function()
    refuses(imageData({ getFormat = giving("rgba32f") }), "rgba8 or rgba16, got rgba32f")
    refuses(imageData({ typeOf = giving(false), type = giving("Image") }), "ImageData", "got Image")
    refuses({ convertFormat = giving(nil, "Out of memory") }, "Out of memory")
    for _, other in ipairs({ 1, "ship.png", {}, io.stdout, print, sc.newSurface(1, 1) }) do
      refuses(other, "#1", "ImageData or a lua-sdl2 Surface")
    end
    refuses(nil, "got nil")
  end)

  it("trusts nothing that a method gives", function()
    refuses(imageData({ getString = giving(PIXELS:sub(2)) }), "3 x 2 rgba8")
    refuses(imageData({ getString = giving(PIXELS .. "x") }), "3 x 2 rgba8")
    refuses(imageData({ getFormat = giving("rgba16") }), "3 x 2 rgba16")
    refuses(imageData({ getString = giving({}) }), "getString must give a string, got table")
    refuses(imageData({ getFormat = false }), "no method 'getFormat'")
    refuses({ convertFormat = giving() }, "cannot be converted")
    refuses({ convertFormat = giving(7) }, "no method 'getSize'")
    for _, pixel in ipairs({ "abc", "abcde", 1234, false }) do
      refuses(sdlSurface({ getRawPixel = giving(pixel) }), "getRawPixel(0, 0)")
    end
  end)

  it("passes on a method's error", function()
    local function fail() error("released") end
    check.raises(function() sc.toSurface(imageData({ getString = fail })) end, "released")
    check.raises(function() sc.toSurface(sdlSurface({ getRawPixel = fail })) end, "released")
  end)

  it("survives methods that collect garbage, call it again and vanish", function()
    local calls = 0
    local image = sdlSurface({
      getRawPixel = function(self)
        self.getRawPixel, self.getSize, calls = nil, giving(100, 100), calls + 1
        if calls == 2 then collectgarbage() end
        return sc.toSurface(imageData()):getPixels():sub(1, 4)
      end,
    })
    assert.equal(PIXELS:sub(1, 4):rep(6), sc.toSurface(image):getPixels())
  end)
end)
