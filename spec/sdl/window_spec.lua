local sc = require "sdlcollide"
local Window = require "sdlcollide.window"
local check = require "spec.support.check"

local LETTERS = { ["0 0 0"] = ".", ["255 255 255"] = "#", ["255 0 0"] = "r", ["0 255 0"] = "g" }
local RGBA = { ["."] = "\0\0\0\0", ["#"] = "\255\255\255\255", r = "\255\0\0\255",
  g = "\0\255\0\255" }

local function open(w, h)
  return assert(Window.open(w, h, { offscreen = true }))
end

-- Pictures are rows of letters, with a space between rows.
local function surfaceOf(rows)
  local pixels, w = rows:gsub(" ", ""), #rows:match("%S+")
  return sc.newSurface(w, #pixels / w, (pixels:gsub(".", RGBA)))
end

local function pictureOf(window)
  local frame, rows = window:toSurface(), {}
  local w, h = frame:getSize()
  for y = 1, h do
    rows[y] = ""
    for x = 1, w do
      rows[y] = rows[y] .. (LETTERS[("%d %d %d"):format(frame:getPixel(x - 1, y - 1))] or "?")
    end
  end
  return table.concat(rows, " ")
end

describe("a window", function()
  local window, sprite

  before_each(function() window, sprite = open(4, 4), surfaceOf("rg #.") end)
  after_each(function() window:close() end)

  local function shows(expected, method, ...)
    window:clear()
    window[method](window, ...)
    assert.equal(expected, pictureOf(window))
  end

  it("starts black, with no key down", function()
    assert.same({ 4, 4 }, { window:getSize() })
    assert.equal(".... .... .... ....", pictureOf(window))
    assert.is_true(window:present())
    assert.is_false(window:isDown("left"))
    assert.is_false(window:wasPressed("F1"))
  end)

  it("clears without changing the drawing colour", function()
    window:setColor(0, 255, 0)
    window:clear(255, 0, 0)
    window:fillRect(0, 0, 1, 1)
    assert.equal("grrr rrrr rrrr rrrr", pictureOf(window))
  end)

  it("fills the pixels whose centres are in a rect or circle", function()
    shows(".... .##. .... ....", "fillRect", 0.6, 1.4, 2, 1)
    shows(".... .... .... ....", "fillRect", 1, 1, 0, 2)
    shows(".##. #### #### .##.", "fillCircle", 2, 2, 2)
    shows("##.. #... .... ....", "fillCircle", 0, 0, 2)
  end)

  it("draws lines with both ends", function()
    shows("#... .#.. ..#. ....", "line", 0, 0, 2, 2)
    shows(".... ..#. .... ....", "line", 2, 1, 2, 1)
  end)

  it("clips what reaches far outside", function()
    shows(".... #### .... ....", "line", -1e8, 1, 1e8, 1)
    shows(".... .... .... ....", "line", -1e8, 9, 1e8, 9)
    shows("..## ..## ..## ..##", "fillRect", 2, -5e7, 1e8, 1e8)
    shows("#### #### #### ####", "fillCircle", 0, 0, 1e8)
    shows(".... .... .... ....", "draw", sprite, 1e8, -1e8, 1e8, 2000, 2000, 1e8, 1e8)
    shows(".... .... .... ....", "text", "far", -1e8, -1e8, 1e8)
  end)

  it("places a sprite by position, angle, scale and origin", function()
    shows(".... .rg. .#.. ....", "draw", sprite, 1, 1)
    shows("g... .... .... ....", "draw", sprite, -1, 0)
    shows("rrgg rrgg ##.. ##..", "draw", sprite, 0, 0, 0, 2)
    shows("gr.. .#.. .... ....", "draw", sprite, 2, 0, 0, -1, 1)
    shows("#... rg.. .... ....", "draw", sprite, 0, 2, 0, 1, -1)
    shows("#r.. .g.. .... ....", "draw", sprite, 2, 0, math.pi / 2)
    shows(".... ..#. .gr. ....", "draw", sprite, 2, 2, math.pi, 1, 1, 1, 1)
    shows(".g.. #r.. .... ....", "draw", sprite, 2, 2, math.pi / 2, -1, 1)
    shows(".... .... .... ....", "draw", sprite, 1, 1, 0, 0)
    shows(".... .... .... ....", "draw", sc.newSurface(0, 0), 1, 1)
  end)

  it("draws one frame of a sheet", function()
    shows(".... .g.. .... ....", "drawFrame", sprite, 1, 0, 1, 2, 1, 1)
    shows("##.. ##.. .... ....", "drawFrame", sprite, 0, 1, 1, 1, 0, 0, 0, 2)
  end)

  it("tints and fades sprites and figures", function()
    window:clear(0, 0, 200)
    window:setColor(255, 0, 0, 127.5)
    window:draw(surfaceOf("#"), 0, 0)
    window:fillRect(1, 0, 1, 1)
    for x = 0, 1 do check.near({ 128, 0, 100, 255 }, { window:toSurface():getPixel(x, 0) }, 2) end
  end)

  it("shows edits to a surface, and leaves out its colour key", function()
    local surface = surfaceOf("rg")
    shows("rg.. .... .... ....", "draw", surface, 0, 0)
    surface:setPixel(0, 0, 255, 255, 255)
    shows("#g.. .... .... ....", "draw", surface, 0, 0)
    surface:setColorKey(0, 255, 0)
    shows("#... .... .... ....", "draw", surface, 0, 0)
    surface:fillRect(0, 0, 2, 1, 255, 0, 0)
    shows("rr.. .... .... ....", "draw", surface, 0, 0)
  end)

  it("writes text in capitals, aligned line by line", function()
    local function written(...)
      local page = open(11, 16)
      page:text(...)
      return pictureOf(page)
    end
    assert.equal("#####.#...# ..#...#...#", written("TH", 0, 0):sub(1, 23))
    assert.equal(written("TH", 0, 0), written("th", 11, 0, 1, "right"))
    assert.equal(written("T", 3, 0), written("T", 5.5, 0, 1, "center"))
    assert.equal(written("T", 0, 9), written("\nT", 0, 0))
    assert.equal(written("??", 0, 0), written("\0\200", 0, 0))
    assert.equal("##########. ##########. ....##.....", written("T", 0, 0, 2):sub(1, 35))
  end)

  it("refuses bad arguments by name, and draws nothing", function()
    for _, case in ipairs {
      { "r must be a number", "clear", "red" },
      { "a is out of range", "setColor", 0, 0, 0, 256 },
      { "surface must be a surface", "draw", window, 0, 0 },
      { "angle must be a number, got NaN", "draw", sprite, 0, 0, 0 / 0 },
      { "limit of 4096 pixels", "draw", sprite, 0, 0, 0, 1e6 },
      { "frameW is out of range", "drawFrame", sprite, 1, 0, 2, 1, 0, 0 },
      { "y2 must be finite", "line", 0, 0, 1, math.huge },
      { "h must not be negative", "fillRect", 0, 0, 1, -1 },
      { "r must not be negative", "fillCircle", 0, 0, -1 },
      { "text must be a string", "text", {}, 0, 0 },
      { "unknown align 'top'", "text", "A", 0, 0, 1, "top" },
      { "unknown key 'any'", "isDown", "any" },
      { "key must be a string", "wasPressed", 1 },
    } do
      local function call() window[case[2]](window, (table.unpack or unpack)(case, 3)) end
      check.raises(call, case[1], "'" .. case[2] .. "'")
    end
    window:fillRect(0, 0, 1, 1)
    assert.equal("#... .... .... ....", pictureOf(window))
    check.raises(function() window.clear(sprite) end, "self must be a window")
    check.raises(function() Window.open(0, 1) end, "w is out of range")
    check.raises(function() Window.open(1, 1.5) end, "h must be a whole number")
    check.raises(function() Window.open(1, 1, { vsync = true }) end, "unknown option 'vsync'")
    check.raises(function() Window.open(1, 1, { title = 1 }) end, "title must be a string")
  end)

  it("raises on any use after close or __gc, which may be repeated", function()
    for _, finish in ipairs { window.close, getmetatable(window).__gc } do
      local closed = open(2, 2)
      closed:draw(sprite, 0, 0)
      finish(closed)
      finish(closed)
      for name, method in pairs(getmetatable(closed).__index) do
        if name ~= "close" then check.raises(function() method(closed) end, "window is closed") end
      end
    end
    collectgarbage()
    shows("rg.. #... .... ....", "draw", sprite, 0, 0)
  end)

  it("keeps no surface alive, and is collected itself", function()
    local weak = setmetatable({}, { __mode = "k" })
    local function drawAndDrop()
      local other, surface = open(1, 1), surfaceOf("#")
      other:draw(sprite, 0, 0)
      window:draw(surface, 0, 0)
      weak[other], weak[surface] = true, true
    end
    coroutine.wrap(drawAndDrop)()
    for _ = 1, 4 do collectgarbage() end
    assert.is_nil(next(weak))
  end)

  it("leaves no garbage in a frame", function()
    assert.equal(0, check.garbage(function()
      window:clear()
      window:setColor(1, 2, 3)
      window:draw(sprite, 1, 1, 0.5)
      window:line(0, 0, 3, 3)
      window:fillCircle(1, 1, 1)
      window:text("A", 0, 0, 1, "center")
      window:present()
      window:isDown("space")
    end))
  end)
end)
