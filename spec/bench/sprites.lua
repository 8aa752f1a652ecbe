-- The masks of the workloads. masks.c and masks.py draw the same ones.
local sc = require("sdlcollide")

local floor = math.floor
local sprites = {}

function sprites.disc(size)
  local mask = sc.mask(size, size)
  mask:fill(sc.circle(size / 2, size / 2, size / 2))
  return mask
end

function sprites.checkerboard(size)
  local rows = {}
  for y = 1, size do rows[y] = (y % 2 == 1 and "#." or ".#"):rep(floor(size / 2)) end
  return sc.mask(rows)
end

-- A disc, a ring and six blobs.
function sprites.shapes(size, draw)
  local masks, eighth = { sprites.disc(size), sprites.disc(size) }, floor(size / 8)
  masks[2]:erase(sc.circle(size / 2, size / 2, 3 * eighth))
  for i = 3, 8 do
    masks[i] = sc.mask(size, size)
    for _ = 1, 6 do
      local r = eighth + draw(eighth)
      masks[i]:fill(sc.circle(r + draw(size - 2 * r), r + draw(size - 2 * r), r))
    end
  end
  return masks
end

-- Hills with caves. The numbers are for a height of 2,048, and scale with it.
function sprites.terrain(width, height, draw)
  local mask, scale = sc.mask(width, height), height / 2048
  local column = sc.rect(0, 0, 1, height)
  for x = 0, width - 1 do mask:fill(column, x, floor(scale * (896 + math.abs(x % 512 - 256)))) end
  for _ = 1, floor(200 * scale * scale) do
    mask:erase(sc.circle(draw(width), floor(scale * (1280 + draw(768))), 16 + draw(64)))
  end
  return mask
end

return sprites
