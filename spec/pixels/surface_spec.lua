local sc = require("sdlcollide")
local check = require("spec.support.check")
local picture = require("spec.support.images").picture
local random = require("spec.support.random")

local NAN = 0 / 0

describe("a new surface", function()
  it("is transparent black", function()
    local surface = sc.newSurface(3, 2)
    assert.same({ 3, 2 }, { surface:getSize() })
    assert.equal(("\0"):rep(24), surface:getPixels())
    assert.equal(".../...", picture(surface))
    assert.equal("surface(3, 2)", tostring(surface))
  end)

  it("takes its pixels from a string, solid from alpha 128 on", function()
    local rgba = "\1\2\3\127\4\5\6\128\7\8\9\255\0\0\0\0"
    local surface = sc.newSurface(2, 2, rgba)
    assert.equal(rgba, surface:getPixels())
    assert.same({ 7, 8, 9, 255 }, { surface:getPixel(0, 1) })
    assert.equal(".#/#.", picture(surface))
  end)

  it("may be empty", function()
    local empty, full = sc.newSurface(0, 5, ""), sc.newSurface(1, 1, "rgb\255")
    empty:fillRect(0, 0, 5, 5, 1, 2, 3)
    empty:setAlphaThreshold(0)
    assert.equal("", empty:getPixels())
    assert.is_false(empty:collidePixel(0, 0, full, 0, 0))
    assert.is_false(full:collidePixel(0, 0, sc.newSurface(5, 0), 0, 0, 2))
    assert.equal(0, empty:toMask():count())
  end)

  it("refuses bad sizes and bytes", function()
    local function raises(w, h, rgba, ...)
      check.raises(function() sc.newSurface(w, h, rgba) end, "newSurface", ...)
    end
    raises("2", 2, nil, "#1", "w must be a number")
    raises(2, nil, nil, "#2", "h must be a number")
    raises(-1, 2, nil, "#1", "w must not be negative")
    raises(2, NAN, nil, "#2", "NaN")
    raises(2, math.huge, nil, "#2", "finite")
    raises(1.5, 2, nil, "#1", "w must be a whole number")
    raises(8193, 8192, nil, "limit of 67108864 pixels")
    raises(1e8, 1e8, "", "limit of 67108864 pixels")
    raises(1, 1, {}, "#3", "rgba must be a string")
    raises(1, 2, "1234567", "#3", "8 bytes, got 7")
  end)
end)

describe("editing a surface", function()
  it("sets a pixel, opaque unless told otherwise", function()
    local surface = sc.newSurface(3, 1)
    surface:setPixel(0.9, 0, 1, 2, 3)
    surface:setPixel(2, 0.5, 4, 5, 6, 7)
    assert.equal("\1\2\3\255\0\0\0\0\4\5\6\7", surface:getPixels())
    assert.equal("#..", picture(surface))
  end)

  it("fills the part of a rect that is inside, without blending", function()
    local surface = sc.newSurface(4, 3)
    surface:fillRect(-1e8, -1e8, 1e8, 1e8, 1, 1, 1)
    surface:fillRect(1e8, 1e8, 1e8, 1e8, 1, 1, 1)
    surface:fillRect(1, 1, 0, 2, 1, 1, 1)
    assert.equal("..../..../....", picture(surface))
    surface:fillRect(-0.5, 1, 4.9, 100, 9, 9, 9)
    surface:fillRect(1, 2, 1, 1, 1, 2, 3, 4)
    assert.equal("..../###./#.#.", picture(surface))
    assert.same({ 1, 2, 3, 4 }, { surface:getPixel(1, 2) })
  end)

  it("keys out exactly one colour, until the key is cleared", function()
    local rgba = "\255\0\254\255\254\0\255\255\255\0\254\200"
    local surface = sc.newSurface(3, 1, rgba)
    surface:setColorKey(255, 0, 254)
    assert.equal(".#.", picture(surface))
    assert.equal(rgba, surface:getPixels())
    surface:setColorKey()
    assert.equal("###", picture(surface))
  end)

  it("moves the alpha threshold", function()
    local surface = sc.newSurface(4, 1, "rgb\0rgb\1rgb\254rgb\255")
    for threshold, expected in pairs({ [0] = "####", ".###", "..##", [255] = "...#" }) do
      surface:setAlphaThreshold(threshold)
      assert.equal(expected, picture(surface))
    end
  end)

  it("is seen at once by every test, through any series of edits", function()
    local rng, w, h = random.new(11), 131, 35
    local surface, dot = sc.newSurface(w, h), sc.newSurface(1, 1, "rgb\255")
    local reds, alphas, key, threshold = {}, {}, nil, 128
    for _ = 1, 40 do
      local x0, y0, width, height = rng:int(0, w - 1), rng:int(0, h - 1), 1, 1
      local red, alpha = rng:int(0, 2), rng:pick({ 0, 100, 200, 255 })
      if rng:chance(0.3) then
        surface:setPixel(x0, y0, red, 0, 0, alpha)
      else
        x0, y0, width, height = x0 - 20, y0 - 5, rng:int(1, 90), rng:int(1, 25)
        surface:fillRect(x0, y0, width, height, red, 0, 0, alpha)
      end
      if rng:chance(0.1) then
        key, threshold = rng:int(0, 2), rng:pick({ 0, 100, 201 })
        surface:setColorKey(key, 0, 0)
        surface:setAlphaThreshold(threshold)
      end
      for at = 0, w * h - 1 do
        local x, y = at % w, math.floor(at / w)
        if x >= x0 and x < x0 + width and y >= y0 and y < y0 + height then
          reds[at], alphas[at] = red, alpha
        end
        local solid = (alphas[at] or 0) >= threshold and (reds[at] or 0) ~= key
        if surface:isTransparent(x, y) == solid
          or surface:collidePixel(0, 0, dot, x, y) ~= solid then
          error(("wrong at %d, %d"):format(x, y))
        end
      end
    end
  end)

  it("leaves no garbage", function()
    local surface = sc.newSurface(70, 70)
    assert.equal(0, check.garbage(function()
      surface:setPixel(1, 1, surface:getPixel(2, 2))
      surface:fillRect(5, 5, 60, 60, 1, 2, 3)
      surface:setColorKey(1, 2, 3)
      surface:setAlphaThreshold(surface:getSize())
    end))
  end)
end)

describe("a surface's method", function()
  local misuses = {
    { "getPixel", { "0", 0 }, "#1", "x must be a number" },
    { "getPixel", { 2, 0 }, "#1", "x is outside the surface" },
    { "getPixel", { 0, -0.5 }, "#2", "y is outside the surface" },
    { "setPixel", { 0, 1, 1, 1, 1 }, "#2", "y is outside the surface" },
    { "setPixel", { NAN, 0, 1, 1, 1 }, "#1", "NaN" },
    { "setPixel", { 0, 0, 1, 1 }, "#5", "b must be a number" },
    { "setPixel", { 0, 0, 0.5, 1, 1 }, "#3", "r must be a whole number" },
    { "setPixel", { 0, 0, 1, 1, 1, 256 }, "#6", "a is out of range" },
    { "fillRect", { 0, 0, -1, 1, 1, 1, 1 }, "#3", "w must not be negative" },
    { "fillRect", { 0, 0, 1, NAN, 1, 1, 1 }, "#4", "NaN" },
    { "fillRect", { 0, 1e9, 1, 1, 1, 1, 1 }, "#2", "limit" },
    { "fillRect", { 0, 0, 1, 1, 1, -1, 1 }, "#6", "g must not be negative" },
    { "fillRect", { 0, 0, 1, 1, 1, 1, 1, true }, "#8", "a must be a number" },
    { "setColorKey", { 4, 5 }, "#3", "b must be a number" },
    { "setColorKey", { { 4, 5, 6 } }, "#1", "r must be a number" },
    { "setAlphaThreshold", {}, "#1", "n must be a number" },
    { "setAlphaThreshold", { 256 }, "#1", "n is out of range" },
    { "toMask", { 0, 0 }, "#3", "w must be a number" },
    { "toMask", { -1, 0, 1, 1 }, "#1", "x must not be negative" },
    { "toMask", { 1, 0, 2, 1 }, "#3", "w is out of range" },
    { "toMask", { 0, 0, 1, 0.5 }, "#4", "h must be a whole number" },
  }
  for _, misuse in ipairs(misuses) do
    local name, arguments, position, cause = misuse[1], misuse[2], misuse[3], misuse[4]
    it(("%s raises '%s' for %s, and changes nothing"):format(name, cause, position), function()
      local surface = sc.newSurface(2, 1, "\4\5\6\200\7\8\9\200")
      surface:setColorKey(7, 8, 9)
      check.raises(function()
        surface[name](surface, (table.unpack or unpack)(arguments))
      end, "'" .. name .. "'", position, cause)
      assert.equal("\4\5\6\200\7\8\9\200", surface:getPixels())
      assert.equal("#.", picture(surface))
    end)
  end

  it("refuses any other self", function()
    for name, method in pairs(getmetatable(sc.newSurface(1, 1)).__index) do
      for _, other in ipairs({ 1, {}, io.stdout, sc.mask(1, 1) }) do
        check.raises(function() method(other) end, name, "self must be a surface")
      end
    end
  end)
end)

describe("toMask", function()
  it("copies the whole surface or any frame", function()
    local rng, surface = random.new(5), sc.newSurface(150, 20)
    for _ = 1, 1500 do surface:setPixel(rng:int(0, 149), rng:int(0, 19), 1, 1, 1) end
    local function compare(mask, x0, y0, w, h)
      assert.same({ w, h }, { mask:getSize() })
      local count = 0
      for y = 0, h - 1 do
        for x = 0, w - 1 do
          local solid = not surface:isTransparent(x0 + x, y0 + y)
          if mask:get(x, y) ~= solid then error(("wrong at %d, %d"):format(x, y)) end
          count = count + (solid and 1 or 0)
        end
      end
      assert.equal(count, mask:count())
    end
    compare(surface:toMask(), 0, 0, 150, 20)
    for _, x in ipairs({ 0, 1, 63, 64, 85 }) do
      for _, w in ipairs({ 0, 1, 63, 64, 65 }) do
        compare(surface:toMask(x, 3, w, 17), x, 3, w, 17)
      end
    end
  end)

  it("gives a mask that is independent of the surface", function()
    local surface = sc.newSurface(2, 1)
    local mask = surface:toMask()
    surface:setPixel(0, 0, 1, 1, 1)
    mask:set(1, 0, true)
    assert.is_false(mask:get(0, 0))
    assert.equal("#.", picture(surface))
  end)

  it("is undone by toSurface, in white", function()
    local surface = sc.newSurface(2, 1, "rgb\200rgb\100"):toMask():toSurface()
    assert.equal("\255\255\255\255\0\0\0\0", surface:getPixels())
    assert.equal("#.", picture(surface))
  end)
end)

describe("a surface's memory", function()
  it("is counted by the collector, and given back", function()
    assert.is_true(check.garbage(function() sc.newSurface(100, 100) end) >= 4 * 100 * 100)
    local held = setmetatable({ sc.newSurface(1, 1) }, { __mode = "v" })
    collectgarbage()
    assert.is_nil(held[1])
  end)

  local function checkWorks(surface)
    surface:fillRect(0, 0, 1, 1, 1, 2, 3)
    assert.equal("\1\2\3\255\0\0\0\0", surface:getPixels())
    assert.is_true(surface:collidePixel(0, 0, surface, 0, 0))
  end

  it("survives __gc called by hand", function()
    local surface = sc.newSurface(2, 1)
    local finalize = getmetatable(surface).__gc
    finalize(surface)
    finalize(surface)
    checkWorks(surface)
    check.raises(function() finalize(io.stdout) end, "must be a surface")
  end)

  it("survives being brought back by another finalizer", function()
    local survivor
    local function abandon(surface)
      local function rescue() survivor = surface end
      local newproxy = rawget(_G, "newproxy")
      if newproxy then getmetatable(newproxy(true)).__gc = rescue end
      setmetatable({}, { __gc = rescue })
    end
    abandon(sc.newSurface(2, 1))
    for _ = 1, 3 do collectgarbage() end
    checkWorks(survivor)
  end)
end)
