-- Writes small image files, sound or faulty, without the code that reads them.
local images = {}

local floor, char, concat = math.floor, string.char, table.concat

local function little(size, ...)
  local bytes = {}
  for _, value in ipairs({ ... }) do
    for i = 0, size - 1 do bytes[#bytes + 1] = char(floor(value / 256 ^ i) % 256) end
  end
  return concat(bytes)
end
images.little = little

local function big(size, ...)
  local bytes = {}
  for i, value in ipairs({ ... }) do bytes[i] = little(size, value):reverse() end
  return concat(bytes)
end
images.big = big

local function xor(a, b)
  local result, bit = 0, 1
  while a > 0 or b > 0 do
    if a % 2 ~= b % 2 then result = result + bit end
    a, b, bit = floor(a / 2), floor(b / 2), bit * 2
  end
  return result
end

function images.crc32(text)
  local crc = 0xffffffff
  for i = 1, #text do
    crc = xor(crc, text:byte(i))
    for _ = 1, 8 do crc = crc % 2 == 1 and xor(floor(crc / 2), 0xedb88320) or floor(crc / 2) end
  end
  return 0xffffffff - crc
end

local function chunk(kind, data)
  return big(4, #data) .. kind .. data .. big(4, images.crc32(kind .. data))
end

local function storedZlib(data)
  local a, b = 1, 0
  for i = 1, #data do
    a = (a + data:byte(i)) % 65521
    b = (b + a) % 65521
  end
  return "\120\1\1" .. little(2, #data, 0xffff - #data) .. data .. big(2, b, a)
end

-- Fields: w, h, depth, colorType, rows (strings of packed samples), palette, transparency.
function images.png(png)
  return "\137PNG\r\n\26\n"
    .. chunk("IHDR", big(4, png.w, png.h) .. char(png.depth, png.colorType, 0, 0, 0))
    .. (png.palette and chunk("PLTE", png.palette) or "")
    .. (png.transparency and chunk("tRNS", png.transparency) or "")
    .. chunk("IDAT", storedZlib("\0" .. concat(png.rows, "\0")))
    .. chunk("IEND", "")
end

-- Fields: w, h, depth, data, compression, palette (4 bytes a colour), fields (3 or 4 bit masks).
function images.bmp(bmp)
  local palette, fields = bmp.palette or "", ""
  for _, field in ipairs(bmp.fields or {}) do fields = fields .. little(4, field) end
  local info = little(4, #fields == 16 and 56 or 40, bmp.w, bmp.h) .. little(2, 1, bmp.depth)
    .. little(4, bmp.fields and 3 or bmp.compression or 0, #bmp.data, 0, 0, #palette / 4, 0)
    .. fields .. palette
  return "BM" .. little(4, 14 + #info + #bmp.data, 0, 14 + #info) .. info .. bmp.data
end

-- Fields: w, h, kind, depth, data, flags, palette (4 bytes a colour), firstIndex.
function images.tga(tga)
  local palette = tga.palette or ""
  return char(0, tga.palette and 1 or 0, tga.kind) .. little(2, tga.firstIndex or 0, #palette / 4)
    .. char(tga.palette and 32 or 0) .. little(2, 0, 0, tga.w, tga.h)
    .. char(tga.depth, tga.flags or 0) .. palette .. tga.data
end

local function bitWriter(highestFirst)
  local bits = {}
  local function write(value, count)
    for i = 0, count - 1 do
      bits[#bits + 1] = floor(value / 2 ^ (highestFirst and count - 1 - i or i)) % 2
    end
  end
  local function finish()
    local bytes = {}
    for at = 1, #bits, 8 do
      local byte = 0
      for i = 0, 7 do byte = byte + (bits[at + i] or 1) * 2 ^ (highestFirst and 7 - i or i) end
      bytes[#bytes + 1] = char(floor(byte))
    end
    return concat(bytes)
  end
  return write, finish
end

-- LZW for indices 0 to 3. Once its table is full it either starts afresh or goes on with it.
local function compress(indices, restarts)
  local CLEAR, STOP, FULL = 4, 5, 4096
  local write, finish = bitWriter(false)
  local codes, count, width, code = {}, STOP + 1, 3, indices[1]
  write(CLEAR, width)
  for i = 2, #indices + 1 do
    local longer = indices[i] and code * 4 + indices[i]
    if codes[longer] then
      code = codes[longer]
    else
      write(code, width)
      if count < FULL then
        if count == 2 ^ width then width = width + 1 end
        codes[longer or "last"], count = count, count + 1
      elseif restarts then
        write(CLEAR, width)
        codes, count, width = {}, STOP + 1, 3
      end
      code = indices[i]
    end
  end
  write(STOP, width)
  return finish()
end

-- Fields: w, h, transparent, restarts, and frames, each with x, y, w, h, indices, interlaced.
-- The palette is black, red, green, blue.
function images.gif(gif)
  local parts = { "GIF89a", little(2, gif.w, gif.h), "\129\0\0", "\0\0\0\255\0\0\0\255\0\0\0\255" }
  for _, frame in ipairs(gif.frames) do
    local data = compress(frame.indices, gif.restarts)
    parts[#parts + 1] = (gif.transparent and char(33, 249, 4, 1, 0, 0, gif.transparent, 0) or "")
      .. "," .. little(2, frame.x or 0, frame.y or 0, frame.w or gif.w, frame.h or gif.h)
      .. char(frame.interlaced and 64 or 0, 2)
    for at = 1, #data, 255 do
      local block = data:sub(at, at + 254)
      parts[#parts + 1] = char(#block) .. block
    end
    parts[#parts + 1] = "\0"
  end
  return concat(parts) .. ";"
end

local function segment(marker, data)
  return char(255, marker) .. big(2, #data + 2) .. data
end

-- Fields: w, h, and blocks: for each flat 8 x 8 block its grey, YCbCr or inverted CMYK values.
function images.jpeg(jpeg)
  local count = #jpeg.blocks[1]
  local frame, scan, previous = char(8) .. big(2, jpeg.h, jpeg.w) .. char(count), char(count), {}
  for i = 1, count do
    frame, scan, previous[i] = frame .. char(i, 0x11, 0), scan .. char(i, 0), 128
  end
  local write, finish = bitWriter(true)
  for _, block in ipairs(jpeg.blocks) do
    for i, value in ipairs(block) do
      local change, size = value - previous[i], 0
      while math.abs(change) >= 2 ^ size do size = size + 1 end
      write(size, 4)
      write(change < 0 and change + 2 ^ size - 1 or change, size)
      write(0, 1)
      previous[i] = value
    end
  end
  return "\255\216" .. segment(0xdb, "\0" .. ("\8"):rep(64)) .. segment(0xc0, frame)
    .. segment(0xc4, "\0\0\0\0\9" .. ("\0"):rep(12) .. char(0, 1, 2, 3, 4, 5, 6, 7, 8))
    .. segment(0xc4, "\16\1" .. ("\0"):rep(16))
    .. segment(0xda, scan .. char(0, 63, 0))
    .. finish():gsub("\255", "\255\0") .. "\255\217"
end

-- A surface's rows joined by "/", with "#" for a solid pixel and "." for a transparent one.
function images.picture(surface)
  local w, h = surface:getSize()
  local rows = {}
  for y = 0, h - 1 do
    local row = {}
    for x = 0, w - 1 do row[x + 1] = surface:isTransparent(x, y) and "." or "#" end
    rows[y + 1] = concat(row)
  end
  return concat(rows, "/")
end

return images
