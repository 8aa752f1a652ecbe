-- Draws what a world collides with: outlines, contacts and normals. See docs/debug.md.
---@type sdlcollide.Module
local sc = require((... or ""):match("^(.*)[./]debug$") or "sdlcollide")
local outline = require "sdlcollide.core.outline" -- the core puts it in package.loaded

local floor, abs, min, max = math.floor, math.abs, math.min, math.max
local FAR = sc.limits.coordinate

---Anything that can draw a line. Coordinates are pixels, and channels run from 0 to 255.
---@class sdlcollide.Painter
---@field setColor fun(self: any, r: integer, g: integer, b: integer)
---@field line fun(self: any, x1: number, y1: number, x2: number, y2: number)
---@field getSize? fun(self: any): number, number

---The plain table is `love.graphics`.
---@alias sdlcollide.DebugTarget sdlcollide.Surface|sdlcollide.Window|sdlcollide.Painter|table

---@class sdlcollide.DebugOptions
---@field x? number the point of the world at the top-left corner; default 0
---@field y? number
---@field scale? number pixels to a unit; default 1
---@field width? number of the view, in pixels; by default the target's
---@field height? number
---@field color? integer[] `{r, g, b}` for every outline
---@field filter? sdlcollide.Filter which bodies to draw; not for `drawShape`
---@field contacts? boolean false leaves out contacts, hits and floors; not for `drawShape`

local COLORS = {
  moving = { 80, 255, 120 },
  static = { 110, 170, 255 },
  sensor = { 255, 220, 70 },
  oneWay = { 220, 130, 255 },
  contact = { 255, 70, 70 },
  hit = { 255, 160, 50 },
  side = { 255, 190, 240 },
  floor = { 255, 255, 255 },
  parent = { 70, 230, 240 },
}
local ARROW, BARB, MARK = 16, 4, 2 -- pixels

-- Brushes: how to draw on each kind of target. A brush's functions take the view.

-- An edge runs between two pixels. Outlines run clockwise, so this picks the solid one.
local function inward(x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  local nudge = 0.001 / max(abs(dx), abs(dy), 0.002)
  dx, dy = dx * nudge, dy * nudge
  return x1 + dx - dy, y1 + dy + dx, x2 - dx - dy, y2 - dy + dx
end

local function lineOnSurface(view, x1, y1, x2, y2)
  local surface, color = view.target, view.ink
  local r, g, b = color[1], color[2], color[3]
  x1, y1, x2, y2 = inward(x1, y1, x2, y2)
  x1, y1, x2, y2 = floor(x1), floor(y1), floor(x2), floor(y2)
  local across, down = abs(x2 - x1), abs(y2 - y1)
  if across == 0 or down == 0 then
    return surface:fillRect(min(x1, x2), min(y1, y2), across + 1, down + 1, r, g, b)
  end
  local steps = max(across, down)
  for i = 0, steps do
    surface:fillRect(x1 + (x2 - x1) * i / steps + 0.5, y1 + (y2 - y1) * i / steps + 0.5, 1, 1,
      r, g, b)
  end
end

local function sizeOf(target)
  if target.getSize then return target:getSize() end
end

local function setPainterColor(view, r, g, b) view.target:setColor(r, g, b) end
local function doNothing() end

local BRUSHES = {
  surface = { size = sizeOf, setColor = doNothing, line = lineOnSurface, finish = doNothing },
  window = {
    size = sizeOf,
    setColor = setPainterColor,
    line = function(view, ...) view.target:line(inward(...)) end,
    finish = function(view) view.target:setColor(255, 255, 255) end,
  },
  painter = {
    size = sizeOf,
    setColor = setPainterColor,
    line = function(view, ...) view.target:line(...) end,
    finish = doNothing,
  },
  love = {
    size = function(graphics)
      local canvas = graphics.getCanvas()
      ---@diagnostic disable-next-line: undefined-field
      if type(canvas) == "userdata" then return canvas:getDimensions() end
      return graphics.getDimensions()
    end,
    begin = function(view) view.r, view.g, view.b, view.a = view.target.getColor() end,
    setColor = function(view, r, g, b) view.target.setColor(r / 255, g / 255, b / 255, 1) end,
    line = function(view, ...) view.target.line(...) end,
    finish = function(view) view.target.setColor(view.r, view.g, view.b, view.a) end,
  },
}

local function brushFor(target)
  local kind = outline.typeOf(target)
  if kind then return BRUSHES[kind] end
  if type(target) ~= "table" and not (type(target) == "userdata" and getmetatable(target)) then
    return nil
  end
  if not (target.line and target.setColor) then return nil end
  return target.getCanvas and target.newSpriteBatch and BRUSHES.love or BRUSHES.painter
end

-- Arguments. Each check returns what is wrong, or nothing.

local function checkNumber(name, value, low, high)
  if type(value) ~= "number" then return name .. " must be a number, got " .. type(value) end
  if value >= low and value <= high then return nil end
  return ("%s must be from %g to %g, got %s"):format(name, low, high,
    value ~= value and "NaN" or ("%.14g"):format(value))
end

local function between(low, high)
  return function(name, value) return checkNumber(name, value, low, high) end
end

local function checkColor(name, color)
  if type(color) ~= "table" then return name .. " must be {r, g, b}, got " .. type(color) end
  for i = 1, 3 do
    local problem = checkNumber("each channel of color", color[i], 0, 255)
    if problem then return problem end
    if color[i] % 1 ~= 0 then return "each channel of color must be whole, got " .. color[i] end
  end
end

local SHAPE_OPTIONS = {
  x = between(-FAR, FAR),
  y = between(-FAR, FAR),
  scale = between(1e-4, 1e4),
  width = between(0, 65536),
  height = between(0, 65536),
  color = checkColor,
}

local WORLD_OPTIONS = setmetatable({
  filter = function(name, value)
    if type(value) ~= "number" and type(value) ~= "boolean" then return nil end
    return name .. " must be a layer name, a list of names, a function or a body, got "
      .. type(value)
  end,
  contacts = function(name, value)
    if type(value) ~= "boolean" then return name .. " must be a boolean, got " .. type(value) end
  end,
}, { __index = SHAPE_OPTIONS })

local function checkOptions(options, checks)
  if type(options) ~= "table" then return "options must be a table, got " .. type(options) end
  for name, value in pairs(options) do
    if not checks[name] then return ("unknown option '%s'"):format(tostring(name)) end
    local problem = checks[name](name, value)
    if problem then return problem end
  end
end

local function checkType(kind, value)
  if outline.typeOf(value) == kind then return nil end
  return ("%s must be a %s, got %s"):format(kind, kind, outline.typeOf(value) or type(value))
end

-- `level` counts from the caller, as error's does.
local function refuse(call, position, problem, level)
  if not problem then return end
  error(("bad argument #%d to '%s' (%s)"):format(position, call, problem), level + 1)
end

-- Views. One is kept between calls so that a frame leaves no garbage. A call takes it away while it
-- draws, because a painter or a filter may draw too.

local spareView
local NO_OPTIONS = {}

-- The target is argument `position` of `call`, and the options follow it.
local function openView(call, position, target, options, checks)
  local brush = brushFor(target)
  refuse(call, position, not brush
    and "target must be a surface, a window, love.graphics or a painter with setColor and line", 3)
  ---@cast brush -nil
  refuse(call, position + 1, checkOptions(options, checks), 3)
  local width, height = brush.size(target)
  width, height = options.width or width, options.height or height
  refuse(call, position + 1, not (width and height)
    and "width and height are needed for a painter that has no getSize", 3)

  local view = spareView or { numbers = {}, bodies = {}, neighbours = {} }
  spareView = nil
  view.target, view.brush, view.color = target, brush, options.color
  view.x, view.y, view.scale = options.x or 0, options.y or 0, options.scale or 1
  view.width, view.height = width, height
  if brush.begin then brush.begin(view) end
  return view
end

local function empty(list)
  for i = #list, 1, -1 do list[i] = nil end
end

local function closeView(view)
  view.brush.finish(view)
  view.target, view.color, view.ink = false, false, false
  empty(view.bodies)
  empty(view.neighbours)
  spareView = view
end

-- Drawing.

local function setInk(view, color)
  if color == view.ink then return end
  view.ink = color
  view.brush.setColor(view, color[1], color[2], color[3])
end

local function drawLines(view, trace, subject, x, y, color, oneWayTiles)
  local numbers, line = view.numbers, view.brush.line
  local count = trace(numbers, subject, view.x - x, view.y - y, view.width, view.height,
    view.scale, oneWayTiles)
  if count > 0 then setInk(view, color) end
  for i = 1, count, 4 do line(view, numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]) end
end

local function drawOutline(view, subject, x, y, color)
  drawLines(view, outline.trace, subject, x, y, view.color or color, false)
  drawLines(view, outline.trace, subject, x, y, view.color or COLORS.oneWay, true)
  drawLines(view, outline.traceSides, subject, x, y, COLORS.side)
end

---@param body sdlcollide.Body
local function colorOf(body)
  return body:isSensor() and COLORS.sensor or body:isOneWay() and COLORS.oneWay
    or body:isStatic() and COLORS.static or COLORS.moving
end

local function toPixels(view, x, y)
  return (x - view.x) * view.scale, (y - view.y) * view.scale
end

local function isNearView(view, x, y)
  return x >= -ARROW and y >= -ARROW and x <= view.width + ARROW and y <= view.height + ARROW
end

local function drawDiamond(view, x, y)
  for side = -1, 1, 2 do
    view.brush.line(view, x + side * MARK, y, x, y + side * MARK)
    view.brush.line(view, x, y + side * MARK, x - side * MARK, y)
  end
end

-- A diamond on the point, and an arrow along the normal.
local function drawNormal(view, color, nx, ny, px, py)
  local line, x, y = view.brush.line, toPixels(view, px, py)
  if not isNearView(view, x, y) then return end
  setInk(view, color)
  local tipX, tipY = x + ARROW * nx, y + ARROW * ny
  line(view, x, y, tipX, tipY)
  for side = -1, 1, 2 do
    line(view, tipX, tipY, tipX - BARB * (nx + side * ny), tipY - BARB * (ny - side * nx))
  end
  drawDiamond(view, x, y)
end

-- A bar in the floor, two pixels thick, about the point that the body stands on.
---@param body sdlcollide.Body
local function drawFloor(view, body)
  local other, nx, ny, px, py = body:getFloor()
  if not other then return end
  local x, y = toPixels(view, px, py)
  if not isNearView(view, x, y) then return end
  setInk(view, COLORS.floor)
  local alongX, alongY = -ny * ARROW / 2, nx * ARROW / 2
  for depth = 0, 1 do
    local atX, atY = x - depth * nx, y - depth * ny
    view.brush.line(view, atX - alongX, atY - alongY, atX + alongX, atY + alongY)
  end
end

-- Narrows a share of a line to where one of its coordinates is from 0 to `size`.
local function cut(from, to, start, path, size)
  if path == 0 then return from, start >= 0 and start <= size and to or -1 end
  local low, high = -start / path, (size - start) / path
  return max(from, min(low, high)), min(to, max(low, high))
end

-- A diamond where a child is attached, and a line from there to the middle of its parent.
---@param body sdlcollide.Body
local function drawParent(view, body)
  local parent = body:getParent()
  if not parent then return end
  local left, top, w, h = parent:getBounds()
  local x, y = toPixels(view, body:getPosition())
  local toX, toY = toPixels(view, left + w / 2, top + h / 2)
  local dx, dy = toX - x, toY - y
  local from, to = cut(0, 1, x, dx, view.width)
  from, to = cut(from, to, y, dy, view.height)
  setInk(view, COLORS.parent)
  if from < to then
    view.brush.line(view, x + from * dx, y + from * dy, x + to * dx, y + to * dy)
  end
  if isNearView(view, x, y) then drawDiamond(view, x, y) end
end

-- The bodies in the part of a box that is in view, and a little more: a segment's box is empty.
---@param world sdlcollide.World
local function queryInView(view, world, left, top, right, bottom, filter, into)
  left, top = max(left - 1, view.x - 1, -FAR), max(top - 1, view.y - 1, -FAR)
  right = min(right + 1, view.x + view.width / view.scale + 1, left + FAR)
  bottom = min(bottom + 1, view.y + view.height / view.scale + 1, top + FAR)
  return world:queryRect(min(left, FAR), min(top, FAR), min(max(right - left, 0), FAR),
    min(max(bottom - top, 0), FAR), filter, into)
end

---@param body sdlcollide.Body
local function drawContacts(view, world, body)
  local x, y, w, h = body:getBounds()
  for _, other in ipairs(queryInView(view, world, x, y, x + w, y + h, body, view.neighbours)) do
    if outline.showsContact(body, other) then
      local nx, ny, _, px, py = body:contact(other)
      if nx then drawNormal(view, COLORS.contact, nx, ny, px, py) end
    end
  end
end

---@param body sdlcollide.Body
local function drawHits(view, body)
  for i = 1, math.huge do
    local other, nx, ny, px, py = body:getHit(i)
    if not other then return end
    drawNormal(view, COLORS.hit, nx, ny, px, py)
  end
end

local debugDraw = {}

---Draws the active bodies in view, and their one-way sides, parents, contacts, hits and floors.
---@param world sdlcollide.World
---@param target sdlcollide.DebugTarget
---@param options? sdlcollide.DebugOptions
function debugDraw.draw(world, target, options)
  if options == nil then options = NO_OPTIONS end
  refuse("draw", 1, checkType("world", world), 2)
  local view = openView("draw", 2, target, options, WORLD_OPTIONS)
  local bodies = queryInView(view, world, -FAR, -FAR, FAR, FAR, options.filter, view.bodies)
  for _, body in ipairs(bodies) do
    local x, y = body:getPosition()
    drawOutline(view, body, x, y, colorOf(body))
  end
  for _, body in ipairs(bodies) do drawParent(view, body) end
  if options.contacts ~= false then
    for _, body in ipairs(bodies) do
      drawContacts(view, world, body)
      drawHits(view, body)
      drawFloor(view, body)
    end
  end
  closeView(view)
end

---Draws one shape, shifted by (x, y).
---@param shape sdlcollide.Shape
---@param x number
---@param y number
---@param target sdlcollide.DebugTarget
---@param options? sdlcollide.DebugOptions
function debugDraw.drawShape(shape, x, y, target, options)
  if options == nil then options = NO_OPTIONS end
  refuse("drawShape", 1, checkType("shape", shape), 2)
  refuse("drawShape", 2, checkNumber("x", x, -FAR, FAR), 2)
  refuse("drawShape", 3, checkNumber("y", y, -FAR, FAR), 2)
  local view = openView("drawShape", 4, target, options, SHAPE_OPTIONS)
  drawOutline(view, shape, x, y, COLORS.moving)
  closeView(view)
end

return debugDraw
