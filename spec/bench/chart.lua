-- Draws the manual's rows as bars, with the project's own window module.
local cells = require("spec.bench.cells")
local windows = require("sdlcollide.window")

local WIDTH, MARGIN, PEERS_LEFT, BARS_LEFT, BARS_WIDTH = 1300, 20, 640, 820, 390
local TOP, ROW_HEIGHT, BOTTOM = 76, 26, 16
local TICKS = { 0.1, 0.3, 1, 3, 10, 30, 100 }
local INK, FAINT, RULE = { 30, 34, 42 }, { 100, 106, 118 }, { 224, 227, 232 }
local AHEAD, BEHIND = { 56, 122, 204 }, { 235, 150, 50 }

local function xOf(ratio)
  local least, most = TICKS[1], TICKS[#TICKS]
  local share = math.log(math.min(math.max(ratio, least), most) / least) / math.log(most / least)
  return BARS_LEFT + math.floor(share * BARS_WIDTH + 0.5)
end

local function fill(window, colour, x, y, w, h)
  window:setColor(table.unpack(colour))
  window:fillRect(x, y, w, h)
end

local function write(window, colour, text, x, y, align)
  window:setColor(table.unpack(colour))
  window:text(text, x, y, 2, align)
end

local function drawRow(window, result, y)
  for _, tick in ipairs(TICKS) do
    fill(window, tick == 1 and FAINT or RULE, xOf(tick), y, 1, ROW_HEIGHT)
  end
  local even, reached = xOf(1), xOf(result.ratio)
  write(window, INK, (result.row.manual:gsub("`", "")), MARGIN, y + 6)
  write(window, FAINT, result.row.peerName, PEERS_LEFT, y + 6)
  fill(window, result.ratio >= 1 and AHEAD or BEHIND, math.min(even, reached), y + 6,
    math.abs(reached - even), 14)
  write(window, INK, cells.number(result.ratio), WIDTH - MARGIN, y + 6, "right")
end

return function(results, path)
  local height = TOP + #results * ROW_HEIGHT + BOTTOM
  local window = assert(windows.open(WIDTH, height, { offscreen = true }))
  window:clear(255, 255, 255)
  write(window, INK, "The peer's figure over sdlcollide's: under 1, the peer wins", MARGIN, MARGIN)
  for _, tick in ipairs(TICKS) do
    write(window, FAINT, ("%g"):format(tick), xOf(tick), TOP - 22, "center")
  end
  for i, result in ipairs(results) do drawRow(window, result, TOP + (i - 1) * ROW_HEIGHT) end
  assert(window:toSurface():savePNG(path))
  window:close()
end
