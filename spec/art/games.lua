-- Joins the games' pictures, side by side, into the README's. Run it as spec/art/shapes.lua is run.
local sc = require "sdlcollide"

local NAMES, GAP = { "tower", "glider", "crater" }, 4

local pictures = {}
for i, name in ipairs(NAMES) do
  pictures[i] = assert(sc.loadSurface("docs/images/" .. name .. ".png"))
end

-- Each is averaged down to this size.
local W, H = 300, 169
local sheet = sc.newSurface(#NAMES * (W + GAP) - GAP, H)
for i, picture in ipairs(pictures) do
  local w, h = picture:getSize()
  local scale = math.min(w / W, h / H)
  local left, top = (w - scale * W) / 2, (h - scale * H) / 2
  for y = 0, H - 1 do
    for x = 0, W - 1 do
      local r, g, b = 0, 0, 0
      for sample = 0, 15 do
        local red, green, blue = picture:getPixel(left + (x + sample % 4 / 4) * scale,
          top + (y + math.floor(sample / 4) / 4) * scale)
        r, g, b = r + red / 16, g + green / 16, b + blue / 16
      end
      sheet:setPixel((i - 1) * (W + GAP) + x, y, math.floor(r), math.floor(g), math.floor(b))
    end
  end
end
assert(sheet:savePNG("docs/images/games.png"))
