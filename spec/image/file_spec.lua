-- What the core does with files by itself, on every system.
local sc = require("sdlcollide")
local files = require("spec.support.files")
local images = require("spec.support.images")

local BMP = images.bmp({ w = 2, h = 1, depth = 32, data = "abc\0abc\255" })

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

-- Lua's own calls take a name in the local code page on Windows, where these bytes are not "é".
local function rename(from, toBytes, toUnits)
  if package.config:sub(1, 1) == "/" then return assert(os.rename(from, toBytes)) end
  local ffi = require("ffi")
  ffi.cdef("int MoveFileW(const uint16_t *from, const uint16_t *to);")
  local function wide(units) return ffi.new("uint16_t[16]", units) end
  assert(ffi.C.MoveFileW(wide({ from:byte(1, -1) }), wide(toUnits)) ~= 0)
end

describe("a path", function()
  local function refuses(path, cause)
    local surface, message = sc.loadSurface(path)
    assert.is_nil(surface)
    assert.equal(path .. ": " .. cause, message:sub(1, #path + 2 + #cause))
  end

  it("that is missing, empty, of another kind or a folder is given with the cause", function()
    files.inScratchFolder(function()
      write("empty.png", "")
      write("notes.png", "These are the notes on the first level.")
      write("short.bmp", BMP:sub(1, -2))
      refuses("missing.png", "No such file")
      refuses("missing/a.png", "No such file")
      refuses("", "No such file")
      refuses("empty.png", "the file is empty")
      refuses("notes.png", "not a PNG, BMP, GIF, TGA or JPEG")
      refuses("short.bmp", "bad BMP: the file is cut off")
      refuses(".", "Is a directory")
      assert.matches("name too long", select(2, sc.loadSurface(("x"):rep(5000))), 1, true)
    end)
  end)

  it("is UTF-8", function()
    files.inScratchFolder(function()
      write("plain", BMP)
      rename("plain", "é画", { 0xe9, 0x753b, 0 })
      assert.equal(".#", images.picture(assert(sc.loadSurface("é画"))))
    end)
  end)
end)
