-- Draws the rows that have a speed target as bars, with the project's own window module.
local cells = require("spec.bench.cells")
local windows = require("sdlcollide.window")

local WIDTH, MARGIN, BARS_LEFT, BARS_WIDTH = 1000, 20, 320, 580
local TOP, ROW_HEIGHT, HEADING_HEIGHT, BOTTOM = 88, 22, 34, 16
local TICKS = { 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500 }
local INK, FAINT, RULE = { 30, 34, 42 }, { 100, 106, 118 }, { 224, 227, 232 }
local MET, MISSED = { 56, 122, 204 }, { 235, 150, 50 }

local function xOf(ratio)
  local least, most = TICKS[1], TICKS[#TICKS]
  local share = math.log(math.min(math.max(ratio, least), most) / least) / math.log(most / least)
  return BARS_LEFT + math.floor(share * BARS_WIDTH + 0.5)
end

local function groupsOf(tables)
  local groups, height = {}, TOP + BOTTOM
  for _, results in ipairs(tables) do
    local group = { section = results.section }
    for _, result in ipairs(results) do
      if result.ratio and result.row.faster then group[#group + 1] = result end
    end
    if #group > 0 then
      groups[#groups + 1] = group
      height = height + HEADING_HEIGHT + #group * ROW_HEIGHT
    end
  end
  return groups, height
end

local function fill(window, colour, x, y, w, h)
  window:setColor(table.unpack(colour))
  window:fillRect(x, y, w, h)
end

local function write(window, colour, text, x, y, align)
  window:setColor(table.unpack(colour))
  window:text(text, x, y, 2, align)
end

local function drawHead(window)
  write(window, INK, "Times as fast as the peer (log scale)", MARGIN, MARGIN)
  for i, key in ipairs({ { MET, "met", 14 }, { MISSED, "missed", 14 }, { INK, "target", 3 } }) do
    local x = WIDTH - 130 * (4 - i)
    fill(window, key[1], x - key[3], MARGIN, key[3], 14)
    write(window, FAINT, key[2], x + 10, MARGIN)
  end
  for _, tick in ipairs(TICKS) do
    write(window, FAINT, ("%gx"):format(tick), xOf(tick), TOP - 22, "center")
  end
end

local function drawRow(window, result, y)
  for _, tick in ipairs(TICKS) do
    fill(window, tick == 1 and FAINT or RULE, xOf(tick), y, 1, ROW_HEIGHT)
  end
  local even, reached, target = xOf(1), xOf(result.ratio), xOf(result.row.faster)
  write(window, FAINT, result.row.name, MARGIN + 12, y + 4)
  fill(window, result.isMet and MET or MISSED, math.min(even, reached), y + 4,
    math.abs(reached - even), 14)
  fill(window, INK, target - 1, y + 2, 3, 18)
  write(window, INK, cells.number(result.ratio) .. "x", WIDTH - MARGIN, y + 4, "right")
end

return function(tables, path)
  local groups, height = groupsOf(tables)
  local window, y = assert(windows.open(WIDTH, height, { offscreen = true })), TOP
  window:clear(255, 255, 255)
  drawHead(window)
  for _, group in ipairs(groups) do
    write(window, INK, group.section.title .. ", against " .. group.section.against, MARGIN, y + 13)
    y = y + HEADING_HEIGHT
    for _, result in ipairs(group) do
      drawRow(window, result, y)
      y = y + ROW_HEIGHT
    end
  end
  assert(window:toSurface():savePNG(path))
  window:close()
end
