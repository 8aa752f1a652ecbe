-- Writes the inputs that a fuzz target starts from: lua spec/fuzz/seeds.lua TARGET FOLDER
local images = require("spec.support.images")
local random = require("spec.support.random")

local char, rng = string.char, random.new(1)
local target, folder = ...
local count = 0

local function seed(bytes)
  count = count + 1
  local file = assert(io.open(("%s/seed-%d"):format(folder, count), "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

local function numbers(length, highest)
  local list = {}
  for i = 1, length do list[i] = rng:int(0, highest) end
  return list
end

local function noise(length, highest)
  local list = numbers(length, highest or 255)
  for i = 1, length do list[i] = char(list[i]) end
  return table.concat(list)
end

local W, H = 8, 3

local function pngs()
  for _, kind in ipairs({
    { colorType = 0, samples = 1, depths = { 1, 2, 4, 8, 16 }, transparency = "\0\1" },
    { colorType = 2, samples = 3, depths = { 8, 16 }, transparency = "\0\1\0\1\0\1" },
    { colorType = 3, samples = 1, depths = { 1, 2, 4, 8 }, transparency = "\0" },
    { colorType = 4, samples = 2, depths = { 8, 16 } },
    { colorType = 6, samples = 4, depths = { 8, 16 } },
  }) do
    for _, depth in ipairs(kind.depths) do
      local rows = {}
      for y = 1, H do rows[y] = noise(kind.samples * depth, 1) end
      seed(images.png({
        w = W, h = H, depth = depth, colorType = kind.colorType, rows = rows,
        transparency = kind.transparency, palette = kind.colorType == 3 and noise(6) or nil,
      }))
    end
  end
end

local function bmps()
  for _, depth in ipairs({ 1, 2, 4, 8, 16, 24, 32 }) do
    local data, palette = noise(H * math.max(depth, 4), 1), depth <= 8 and noise(8) or nil
    seed(images.bmp({ w = W, h = H, depth = depth, data = data, palette = palette }))
    if depth % 16 == 0 then
      for _, fields in ipairs({ { 0xf800, 0x7e0, 0x1f }, { 0xf00, 0xf0, 0xf, 0xf000 } }) do
        seed(images.bmp({ w = W, h = -H, depth = depth, data = data, fields = fields }))
      end
    end
  end
  local runs = char(3, 1, 0, 0, 0, 4, 0, 1, 0, 0, 0, 2, 1, 1, 2, 1, 0, 1)
  seed(images.bmp({ w = W, h = H, depth = 8, compression = 1, palette = noise(8), data = runs }))
  seed(images.bmp({ w = W, h = H, depth = 4, compression = 2, palette = noise(8), data = runs }))
  -- The header of OS/2.
  seed("BM" .. images.little(4, 0, 0, 32, 12) .. images.little(2, W, H, 1, 1) .. noise(18))
end

local function tgas()
  for kind, depths in ipairs({ { 8, 16 }, { 15, 16, 24, 32 }, { 8, 16 } }) do
    for _, depth in ipairs(depths) do
      local pixel = "\1" .. ("\0"):rep(math.ceil(depth / 8) - 1)
      local tga = { w = W, h = H, kind = kind, depth = depth, data = pixel:rep(W * H) }
      tga.palette = kind == 1 and noise(8) or nil
      seed(images.tga(tga))
      tga.kind, tga.flags, tga.data = kind + 8, 40, "\149" .. pixel .. "\1" .. pixel:rep(2)
      seed(images.tga(tga))
    end
  end
end

local targets = {}

function targets.image()
  pngs()
  bmps()
  tgas()
  for _, side in ipairs({ 3, 9, 60 }) do
    local frame = { x = 1, y = 2, interlaced = side == 9, indices = numbers(side * side, 3) }
    seed(images.gif({ w = side, h = side, transparent = 0, frames = { frame } }))
  end
  for _, components in ipairs({ 1, 3, 4 }) do
    local blocks = { numbers(components, 255), numbers(components, 255) }
    seed(images.jpeg({ w = 16, h = 8, blocks = blocks }))
  end
end

-- Outlines that go once round a centre, after the bytes that choose what is done with them.
function targets.polygon()
  for corners = 3, 40 do
    local bytes = noise(32)
    for i = 1, corners do
      local angle, reach = 2 * math.pi * i / corners, rng:real(2, 2 + corners)
      local x, y = math.floor(reach * math.cos(angle)), math.floor(reach * math.sin(angle))
      bytes = bytes .. char(x % 256, 0, y % 256, 0)
    end
    seed(bytes)
  end
end

-- Any bytes are calls. Small ones keep the bodies close together.
function targets.world()
  for length = 1, 40 do
    seed(noise(8 * length, 15))
    seed(noise(8 * length, 63))
    seed(noise(8 * length))
  end
end

-- The target adds the header and the checksum.
function targets.saved_world()
  local playthrough = require("spec.support.playthrough")
  seed(require("spec.support.examples").read("spec/saving/version-1.world"):sub(29, -5))
  for number = 1, 40 do
    local game = playthrough.new()
    game:play(number)
    game.world:remove(game:entity("ground"))
    while game.world:count() > 1 + number % 4 do game:anyBody():remove() end
    seed(game:encode():sub(29, -5))
  end
end

targets[target]()
