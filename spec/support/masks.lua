-- Plain masks to test with, and a mask's pixels as text.
local sc = require "sdlcollide"

local masks = {}

function masks.full(w, h)
  local mask = sc.mask(w, h)
  mask:invert()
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
