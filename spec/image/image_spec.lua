local sc = require("sdlcollide")
local check = require("spec.support.check")
local files = require("spec.support.files")
local images = require("spec.support.images")
local random = require("spec.support.random")

local char, big, little = string.char, images.big, images.little
local RED, GREEN, BLUE = "\255\0\0\255", "\0\255\0\255", "\0\0\255\255"

local function decode(bytes, options)
  return assert(sc.decodeSurface(bytes, options))
end

local function picture(bytes, options)
  return images.picture(decode(bytes, options))
end

local function refuses(load, source, ...)
  local surface, message = load(source)
  assert.is_nil(surface)
  for _, fragment in ipairs({ ... }) do assert.matches(fragment, message, 1, true) end
end

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

-- Files that claim a size, and hold 2 x 2 pixels, whatever the claim.
local claiming = {
  PNG = function(w, h)
    return images.png({ w = w, h = h, depth = 8, colorType = 0, rows = { "\0\9", "\9\0" } })
  end,
  BMP = function(w, h) return images.bmp({ w = w, h = h, depth = 24, data = ("\1"):rep(16) }) end,
  ["BMP with bit fields"] = function(w, h)
    local fields = { 0xf00, 0xf0, 0xf }
    return images.bmp({ w = w, h = h, depth = 16, fields = fields, data = ("\1"):rep(8) })
  end,
  GIF = function(w, h)
    return images.gif({ w = w, h = h, frames = { { indices = { 0, 1, 2, 3 } } } })
  end,
  TGA = function(w, h)
    return images.tga({ w = w, h = h, kind = 2, depth = 24, data = ("\1"):rep(12) })
  end,
  ["run-length TGA"] = function(w, h)
    return images.tga({ w = w, h = h, kind = 10, depth = 24, data = "\130abc\0def" })
  end,
  JPEG = function(w, h) return images.jpeg({ w = w, h = h, blocks = { { 200, 90, 40 } } }) end,
}

local runLengthBMP = images.bmp({
  w = 3, h = 2, depth = 8, compression = 1, palette = "\0\0\255\0\255\0\0\0",
  data = char(3, 1, 0, 0, 0, 3, 0, 1, 0, 0, 0, 1),
})

describe("an image file", function()
  for format, make in pairs(claiming) do
    describe("in " .. format, function()
      it("is known by its content", function()
        files.inScratchFolder(function()
          write("a sprïte 画.txt", make(2, 2))
          assert.equal("##/##", images.picture(assert(sc.loadSurface("a sprïte 画.txt"))))
        end)
      end)

      it("is refused when cut off at any byte", function()
        local bytes = make(2, 2)
        for length = 0, 17 do refuses(sc.decodeSurface, bytes:sub(1, length)) end
        for length = 18, #bytes - 1 do
          refuses(sc.decodeSurface, bytes:sub(1, length), "cut off")
        end
      end)

      it("is refused when it ends properly but holds too few pixels", function()
        refuses(sc.decodeSurface, make(2, 40), "bad " .. format:match("%u+"))
      end)

      it("is refused before memory is taken for a size that it only claims", function()
        local huge, large = make(16000, 16000), make(8000, 8000)
        refuses(sc.decodeSurface, huge, "16000 x 16000", "limit", "67108864", "maxPixels")
        refuses(sc.decodeSurface, make(65535, 65535), "65535 x 65535", "limit", "maxPixels")
        refuses(sc.decodeSurface, large, "cut off")
        assert.is_true(check.garbage(function() sc.decodeSurface(huge) end) < 1000)
        assert.is_true(check.garbage(function() sc.decodeSurface(large) end) < 1000)
      end)

      it("obeys maxPixels", function()
        local function within(maxPixels)
          return function(bytes) return sc.decodeSurface(bytes, { maxPixels = maxPixels }) end
        end
        assert.truthy(within(4)(make(2, 2)))
        refuses(within(3), make(2, 2), "limit of 3 pixels")
        refuses(within(2 ^ 30), make(16000, 16000), "cut off")
      end)

      it("is refused when it has no pixels", function()
        refuses(sc.decodeSurface, make(0, 2))
      end)

      it("gives a surface or a message when bytes are damaged", function()
        local rng, bytes = random.new(7), make(2, 2)
        for _ = 1, 300 do
          local at = rng:int(1, #bytes)
          local damaged = bytes:sub(1, at - 1) .. char(rng:int(0, 255)) .. bytes:sub(at + 1)
          local surface, message = sc.decodeSurface(damaged, { maxPixels = 4096 })
          assert((surface == nil) == (type(message) == "string"))
        end
      end)
    end)
  end

  it("that is cut off gives its path, its format and the cause", function()
    files.inScratchFolder(function()
      write("short.png", claiming.PNG(2, 2):sub(1, 50))
      refuses(sc.loadSurface, "short.png", "short.png: bad PNG: the file is cut off")
    end)
  end)

  it("in a format that is not read is named, with what to do", function()
    local frame = little(4, 16) .. little(2, 0xf1fa) .. ("\0"):rep(10)
    local function aseprite(length)
      return little(4, length) .. little(2, 0xa5e0, 1, 16, 16, 32) .. little(4, 0x180000)
        .. ("\0"):rep(110) .. frame
    end
    for _, case in ipairs({
      { "a WebP", "RIFF" .. little(4, 26) .. "WEBPVP8L" .. ("\0"):rep(18) },
      { "a QOI", "qoif" .. big(4, 1, 1) .. "\4\0\192" .. big(4, 0, 1) },
      { "an Aseprite", aseprite(144) },
      { "an Aseprite", aseprite(0x20000) }, -- whose length makes it start as a TGA does
    }) do
      refuses(sc.decodeSurface, case[2], "this is " .. case[1] .. " file: export it as a PNG")
      files.inScratchFolder(function()
        write("hero.png", case[2])
        refuses(sc.loadSurface, "hero.png", "hero.png: this is " .. case[1] .. " file")
      end)
    end
    refuses(sc.decodeSurface, "RIFF\0\0\0\0WAVEfmt and so on", "not a PNG")
  end)

  it("that is past the limit is refused without reading the rest", function()
    files.inScratchFolder(function()
      for _, format in ipairs({ "PNG", "BMP", "TGA", "JPEG" }) do
        write("large", claiming[format](16000, 16000) .. ("\0"):rep(100000))
        refuses(sc.loadSurface, "large", "large: 16000 x 16000", "limit", "67108864", "maxPixels")
        assert.is_true(check.garbage(function() sc.loadSurface("large") end) < 1000)
      end
    end)
  end)

  it("may have any name that the system allows", function()
    files.inScratchFolder(function()
      for _, name in ipairs({ "-x", "%s%n.gif", "two\nlines", "😀", " " }) do
        refuses(sc.loadSurface, name, name .. ": No such file")
        write(name, claiming.PNG(2, 2))
        assert.equal("##/##", images.picture(assert(sc.loadSurface(name))))
      end
      refuses(sc.loadSurface, "-x/a.png", "-x/a.png: Not a directory")
      refuses(sc.loadSurface, ("x"):rep(5000), ("x"):rep(5000) .. ": File name too long")
    end)
  end)

  it("is loaded with options, which are checked first", function()
    local rows = { char(9, 8, 7, 255, 9, 8, 6, 255, 0, 0, 0, 40) }
    local bytes = images.png({ w = 3, h = 1, depth = 8, colorType = 6, rows = rows })
    assert.equal("##.", picture(bytes))
    assert.equal(".##", picture(bytes, { colorKey = { 9, 8, 7 }, alphaThreshold = 40 }))
    for _, name in ipairs({ "loadSurface", "decodeSurface" }) do
      local function raises(options, ...)
        check.raises(function() sc[name]("missing", options) end, name, ...)
      end
      raises(5, "#2", "options must be a table")
      raises({ colourKey = {} }, "unknown option 'colourKey'")
      raises({ colorKey = 0xff00ff }, "colorKey must be a table")
      raises({ colorKey = { 1, 2 } }, "colorKey[3] must be a number")
      raises({ colorKey = { 256, 0, 0 } }, "colorKey[1] is out of range")
      raises({ alphaThreshold = 0.5 }, "alphaThreshold must be a whole number")
      raises({ alphaThreshold = 0 / 0 }, "alphaThreshold", "NaN")
      raises({ maxPixels = -1 }, "maxPixels")
      raises({ maxPixels = 2 ^ 31 }, "maxPixels", "limit")
    end
    check.raises(function() sc.loadSurface(5) end, "#1", "path must be a string")
    check.raises(function() sc.loadSurface("a\0b") end, "#1", "zero byte")
    check.raises(function() sc.decodeSurface() end, "#1", "bytes must be a string")
  end)
end)

describe("a PNG", function()
  local function row(depth, colorType, samples, transparency, palette)
    return images.png({
      w = 2, h = 1, depth = depth, colorType = colorType, rows = { samples },
      transparency = transparency, palette = palette,
    })
  end

  it("keeps a transparent grey at every depth", function()
    for _, depth in ipairs({ 1, 2, 4 }) do
      assert.equal(".#", picture(row(depth, 0, little(1, 2 ^ (8 - depth)), big(2, 1))))
    end
    assert.equal("#.", picture(row(8, 0, "\6\7", big(2, 7))))
    assert.equal("#.", picture(row(16, 0, big(2, 0x1235, 0x1234), big(2, 0x1234))))
  end)

  it("compares all 16 bits of a transparent colour", function()
    local key = big(2, 0x1234, 0x5678, 0x9abc)
    assert.equal(".#", picture(row(16, 2, key .. big(2, 0x1234, 0x5678, 0x9abd), key)))
  end)

  it("keeps its own transparency beside a colour key", function()
    local bytes = row(8, 3, "\0\1", "\0", "\1\2\3\4\5\6")
    assert.equal(".#", picture(bytes))
    assert.equal("..", picture(bytes, { colorKey = { 4, 5, 6 } }))
  end)

  it("loses nothing to a magenta key when its palette has no magenta", function()
    local bytes = row(8, 3, "\0\1", nil, "\254\0\255\0\0\0")
    assert.equal("##", picture(bytes, { colorKey = { 255, 0, 255 } }))
  end)

  it("is refused when its transparency is damaged", function()
    local damaged = row(8, 0, "\6\7", big(2, 7)):gsub("(tRNS.).", "%1\6")
    refuses(sc.decodeSurface, damaged, "bad PNG", "CRC")
    if not package.loaded.love then refuses(sc.decodeSurface, damaged, "tRNS") end
  end)
end)

describe("a BMP", function()
  it("may have its channels in any bits", function()
    local fields = { 0xff000000, 0xff0, 0xff0000 }
    local data = little(4, 0xff000000, 0xff0, 0xff0000)
    local function pixels(h)
      return decode(images.bmp({ w = 1, h = h, depth = 32, fields = fields, data = data }))
        :getPixels()
    end
    assert.equal(BLUE .. GREEN .. RED, pixels(3))
    assert.equal(RED .. GREEN .. BLUE, pixels(-3))
  end)

  it("may have alpha", function()
    local fields, data = { 0xf00, 0xf0, 0xf, 0xf000 }, little(2, 0x7fff, 0x8000)
    local bytes = images.bmp({ w = 2, h = 1, depth = 16, fields = fields, data = data })
    assert.equal(".#", picture(bytes))
    assert.equal(".#", picture(images.bmp({ w = 2, h = 1, depth = 32, data = "abc\0abc\255" })))
    assert.equal("##", picture(images.bmp({ w = 2, h = 1, depth = 32, data = "abc\0abc\0" })))
  end)

  it("may pack its indices at any depth, either way up", function()
    local rng, colors = random.new(5), { [0] = RED, BLUE }
    for _, depth in ipairs({ 1, 2, 4, 8 }) do
      for w = 1, 34 do
        local rows, pixels = {}, {}
        for y = 1, 2 do
          local bytes = {}
          for i = 1, math.ceil(w * depth / 32) * 4 do bytes[i] = 0 end
          pixels[y] = ""
          for bit = 0, (w - 1) * depth, depth do
            local index, at = rng:int(0, 1), math.floor(bit / 8) + 1
            bytes[at] = bytes[at] + index * 2 ^ (8 - depth - bit % 8)
            pixels[y] = pixels[y] .. colors[index]
          end
          rows[y] = little(1, (table.unpack or unpack)(bytes))
        end
        local bmp = { w = w, h = -2, depth = depth, palette = "\0\0\255\0\255\0\0\0",
          data = rows[1] .. rows[2] }
        assert.equal(pixels[1] .. pixels[2], decode(images.bmp(bmp)):getPixels())
        bmp.h = 2
        assert.equal(pixels[2] .. pixels[1], decode(images.bmp(bmp)):getPixels())
      end
    end
    local stray = images.bmp({ w = 1, h = 1, depth = 8, palette = "abc\0", data = "\1\0\0\0" })
    refuses(sc.decodeSurface, stray, "bad BMP", "palette")
  end)

  it("may have five bits a channel", function()
    local bytes = images.bmp({ w = 2, h = 1, depth = 16, data = little(2, 0x7c03, 0x80a0) })
    assert.equal(char(255, 0, 24, 255, 0, 41, 0, 255), decode(bytes):getPixels())
  end)

  it("may have runs that alternate, jump and leave the image", function()
    local function pixels(...)
      return decode(images.bmp({ w = 3, h = 2, depth = 4, compression = 2, data = char(...),
        palette = "\0\0\255\0\255\0\0\0\0\255\0\0" })):getPixels()
    end
    assert.equal(GREEN .. BLUE .. RED .. BLUE .. GREEN .. BLUE,
      pixels(255, 0x12, 0, 0, 0, 3, 0x21, 0, 0, 1))
    assert.equal(RED .. RED .. GREEN .. RED:rep(3), pixels(0, 2, 2, 1, 1, 0x20, 0, 1))
    assert.equal(RED:rep(6), pixels(0, 2, 0, 200, 3, 0x11, 0, 1))
  end)

  it("is refused when its palette runs past the end", function()
    local bytes = images.bmp({ w = 1, h = 1, depth = 4, palette = "abc\0", data = "\240\0\0\0" })
    for _, count in ipairs({ 0, 16, 1000 }) do
      refuses(sc.decodeSurface, bytes:sub(1, 46) .. little(4, count) .. bytes:sub(51), "cut off")
    end
  end)

  it("may be run-length encoded, up to an end mark", function()
    assert.equal(RED .. BLUE .. RED .. BLUE:rep(3), decode(runLengthBMP):getPixels())
    for length = 18, #runLengthBMP - 1 do
      refuses(sc.decodeSurface, runLengthBMP:sub(1, length), "cut off")
    end
  end)
end)

describe("a GIF", function()
  it("gives its first frame, in its place on the canvas", function()
    local frames = {
      { x = 2, y = 1, w = 2, h = 1, indices = { 1, 0 } },
      { w = 1, h = 1, indices = { 1 } },
    }
    local bytes = images.gif({ w = 4, h = 3, transparent = 0, frames = frames })
    assert.equal("..../..#./....", picture(bytes))
    assert.equal("..../..##", picture(images.gif({ w = 1, h = 1, frames = frames })))
    refuses(sc.decodeSurface, bytes:sub(1, -4), "cut off")
    refuses(sc.decodeSurface, images.gif({ w = 1, h = 1, frames = {} }), "no frame")
  end)

  it("may be interlaced", function()
    local frames = { { interlaced = true, indices = { 1, 0, 1, 0, 1, 1, 0, 0, 0 } } }
    local bytes = images.gif({ w = 1, h = 9, transparent = 0, frames = frames })
    assert.equal("#/#/././#/./#/./.", picture(bytes))
  end)

  it("may fill its table of codes", function()
    local rng, colors, indices, pixels = random.new(3), { RED, GREEN, BLUE }, {}, {}
    for i = 1, 200 * 200 do
      indices[i] = i < 500 and 1 or rng:int(1, 3)
      pixels[i] = colors[indices[i]]
    end
    for _, restarts in ipairs({ true, false }) do
      local gif = { w = 200, h = 200, restarts = restarts, frames = { { indices = indices } } }
      assert.is_true(table.concat(pixels) == decode(images.gif(gif)):getPixels())
    end
  end)
end)

describe("a TGA", function()
  local function row(tga)
    tga.w, tga.h = tga.w or 2, 1
    return images.tga(tga)
  end

  it("keeps every transparent entry of its palette", function()
    local palette = "abc\0def\255ghi\0"
    local tga = { w = 3, kind = 1, depth = 8, palette = palette, firstIndex = 5, data = "\5\6\7" }
    assert.equal(".#.", picture(row(tga)))
    tga.data = "\5\6\8"
    refuses(sc.decodeSurface, row(tga), "palette")
  end)

  it("may start in any corner, with runs that cross rows", function()
    local data = "\0abc\255" .. "\130abc\0"
    local corners = { [8] = "../#.", [24] = "../.#", [40] = "#./..", [56] = ".#/.." }
    for flags, expected in pairs(corners) do
      local tga = { w = 2, h = 2, kind = 10, depth = 32, flags = flags, data = data }
      assert.equal(expected, picture(images.tga(tga)))
    end
  end)

  it("may be grey or 16-bit", function()
    local grey = row({ kind = 3, depth = 16, data = "a\0b\200" })
    assert.equal("aaa\0bbb\200", decode(grey):getPixels())
    local tga = { kind = 2, depth = 16, data = little(2, 0x7c00, 0x801f) }
    assert.equal(RED .. BLUE, decode(row(tga)):getPixels())
    tga.flags = 1
    assert.equal(".#", picture(row(tga)))
  end)

  it("is opaque when undeclared alpha is zero throughout", function()
    assert.equal("##", picture(row({ kind = 2, depth = 32, data = "abc\0abc\0" })))
    assert.equal(".#", picture(row({ kind = 2, depth = 32, data = "abc\0abc\255" })))
    assert.equal("..", picture(row({ kind = 2, depth = 32, flags = 8, data = "abc\0abc\0" })))
  end)
end)

describe("a JPEG", function()
  local function secondBlock(...)
    return { decode(images.jpeg({ w = 16, h = 8, blocks = { ... } })):getPixel(12, 4) }
  end

  it("is opaque, in grey and colour", function()
    check.near({ 40, 40, 40, 255 }, secondBlock({ 200 }, { 40 }), 1)
    check.near({ 254, 0, 0, 255 }, secondBlock({ 0, 128, 128 }, { 76, 85, 255 }), 1)
  end)

  it("is opaque in CMYK, which four channels mean unless it says otherwise #libjpeg", function()
    check.near({ 51, 0, 20, 255 }, secondBlock({ 0, 0, 0, 0 }, { 255, 0, 100, 51 }), 1)
  end)
end)

describe("savePNG", function()
  it("writes the pixels as they are, whatever the colour key", function()
    local rng, bytes = random.new(1), {}
    for i = 1, 4 * 7 * 5 do bytes[i] = char(rng:int(0, 255)) end
    local surface = sc.newSurface(7, 5, table.concat(bytes))
    surface:setColorKey(surface:getPixel(0, 0))
    files.inScratchFolder(function()
      assert.is_true(surface:savePNG("säved 1.png"))
      assert.equal(table.concat(bytes), assert(sc.loadSurface("säved 1.png")):getPixels())
    end)
  end)

  it("gives the path and the cause when it cannot write", function()
    local function saving(w, h)
      return function(path) return sc.newSurface(w, h):savePNG(path) end
    end
    files.inScratchFolder(function()
      refuses(saving(1, 1), "missing/a.png", "missing/a.png: No such file")
      refuses(saving(0, 1), "a.png", "a.png: ", "at least one pixel")
      assert.is_nil((io.open("a.png")))
    end)
    check.raises(saving(1, 1), "#1", "savePNG", "path must be a string")
  end)
end)

local folder = os.getenv("SDLCOLLIDE_TEST_DATA")
local itWithData = folder and it or pending

describe("the images in SDLCOLLIDE_TEST_DATA", function()
  itWithData("give exactly the masks that expected.tsv lists", function()
    local count = 0
    for line in io.lines(folder .. "/expected.tsv") do
      local name, expected = line:match("^(.-)\t(%d.-)%s*$")
      if name then
        local surface = assert(sc.loadSurface(folder .. "/" .. name))
        local w, h = surface:getSize()
        local solid, checksum = 0, 0
        for y = 0, h - 1 do
          for x = 0, w - 1 do
            if not surface:isTransparent(x, y) then
              solid, checksum = solid + 1, checksum + y * w + x + 1
            end
          end
        end
        assert.equal(expected, ("%d\t%d\t%d\t%.0f"):format(w, h, solid, checksum), name)
        count = count + 1
      end
    end
    assert.is_true(count > 0)
  end)
end)
