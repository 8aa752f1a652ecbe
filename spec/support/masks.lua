-- Plain masks to test with, and a mask's pixels as text.
local sc = require "sdlcollide"

local masks = {}

function masks.full(w, h)
  local mask = sc.mask(w, h)
  mask:invert()
  return mask
end

-- Some shapes in pixels, at 1 / scale of their size.
function masks.painted(w, h, shapes, scale)
  local mask = sc.mask(w, h)
  for _, shape in ipairs(shapes) do mask:fill(shape:transformed(0, 1 / (scale or 1))) end
  return mask
end

-- A string for each row, with "#" for solid and "." for open.
function masks.rows(mask)
  local rows, w, h = {}, mask:getSize()
  for y = 0, h - 1 do
    local row = {}
    for x = 0, w - 1 do row[x + 1] = mask:get(x, y) and "#" or "." end
    rows[y + 1] = table.concat(row)
  end
  return rows
end

return masks
