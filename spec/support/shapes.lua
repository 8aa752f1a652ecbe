-- Seeded random shapes of every kind, about 2 to 12 units across, each with a plain description.
--
-- The description is a figure as spec.support.pieces takes it: a list of convex pieces, with
--   shape    the real shape
--   kind     the kind that was asked for, which a transform may have changed
--   source   Lua code that makes the same shape, for failure messages
--   bounds   left, top, right and bottom of the pieces
-- A piece is a hull { x1, y1, x2, y2, ... } of either winding, widened by a disc of `radius`, or
-- by the unit disc mapped onto `axes` = { ux, uy, vx, vy }. A tile's pieces have `col` and `row`.
local sc = require "sdlcollide"

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

local shapes = {}

shapes.kinds = {
  "rect", "circle", "ellipse", "capsule", "segment", "polygon", "chain", "group", "mask", "tileMap",
}

-- Whole numbers make exact touches and ties common. Far shapes lie up to 1e6 from the origin.
shapes.styles = { "whole", "fractional", "far" }

-- How many times the usual number of random cases to run.
shapes.effort = tonumber(os.getenv("SDLCOLLIDE_EFFORT") or "1")

function shapes.number(rng, style, lo, hi)
  if style == "whole" then return rng:int(lo, hi) end
  return rng:real(lo, hi)
end

-- Numbers as Lua code that loses no bits.
function shapes.show(numbers)
  local texts = {}
  for i, number in ipairs(numbers) do texts[i] = ("%.17g"):format(number) end
  return table.concat(texts, ", ")
end

local function hull(radius, ...)
  return { radius = radius, ... }
end

local function box(x, y, w, h)
  return hull(0, x, y, x + w, y, x + w, y + h, x, y + h)
end

local function ofNumbers(kind, numbers, piece)
  local source = ("sc.%s(%s)"):format(kind, shapes.show(numbers))
  return { piece, shape = sc[kind](unpack(numbers)), source = source }
end

local function ofPoints(kind, points)
  return { shape = sc[kind](points), source = ("sc.%s{%s}"):format(kind, shapes.show(points)) }
end

-- Adds the pieces of `part` to `figure`, after passing their points through `map`.
local function addMapped(figure, part, map)
  for _, piece in ipairs(part) do
    local copy = { radius = piece.radius, axes = piece.axes }
    for i = 1, #piece, 2 do copy[i], copy[i + 1] = map(piece[i], piece[i + 1]) end
    figure[#figure + 1] = copy
  end
end

local function addPixels(figure)
  local x0, y0, w, h = figure.shape:getBounds()
  for y = 0, h - 1 do
    for x = 0, w - 1 do
      if figure.shape:get(x, y) then figure[#figure + 1] = box(x0 + x, y0 + y, 1, 1) end
    end
  end
  return figure
end

-- Each maker builds a figure around (x, y), from a function that draws numbers of the style.
local makers = {}

function makers.rect(_, number, x, y)
  local numbers = { x - number(0, 4), y - number(0, 4), number(1, 8), number(1, 8) }
  return ofNumbers("rect", numbers, box(unpack(numbers)))
end

function makers.circle(_, number, x, y)
  local r = number(1, 5)
  return ofNumbers("circle", { x, y, r }, hull(r, x, y))
end

function makers.ellipse(_, number, x, y)
  local rx, ry = number(1, 6), number(1, 6)
  return ofNumbers("ellipse", { x, y, rx, ry }, { x, y, radius = 0, axes = { rx, 0, 0, ry } })
end

-- Half of all steps are level or upright, as in games.
local function step(rng, number, x, y)
  local dx, dy = number(1, 6) * rng:pick({ -1, 1 }), number(1, 6) * rng:pick({ -1, 1 })
  local way = rng:int(1, 4)
  return way == 1 and x or x + dx, way == 2 and y or y + dy
end

function makers.capsule(rng, number, x, y)
  local r, x2, y2 = number(1, 3), step(rng, number, x, y)
  return ofNumbers("capsule", { x, y, x2, y2, r }, hull(r, x, y, x2, y2))
end

function makers.segment(rng, number, x, y)
  local x2, y2 = step(rng, number, x, y)
  return ofNumbers("segment", { x, y, x2, y2 }, hull(0, x, y, x2, y2))
end

local SPOKES = {
  { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 },
}

local function isConvex(points)
  local turns, count = {}, #points
  for i = 1, count, 2 do
    local j, k = (i + 1) % count + 1, (i + 3) % count + 1
    local turn = (points[j] - points[i]) * (points[k + 1] - points[j + 1])
      - (points[j + 1] - points[i + 1]) * (points[k] - points[j])
    if turn ~= 0 then turns[turn > 0] = true end
  end
  return not (turns[true] and turns[false])
end

-- A star around (x, y). When concave, its pieces are a fan from there.
function makers.polygon(rng, number, x, y)
  local points, first, winding = {}, rng:int(0, 7), rng:pick({ -1, 1 })
  local turned, leastTurn = 0, rng:int(1, 3)
  while turned < 8 do
    local spoke, reach = SPOKES[(first + winding * turned) % 8 + 1], number(1, 5)
    points[#points + 1] = x + spoke[1] * reach
    points[#points + 1] = y + spoke[2] * reach
    turned = turned + rng:int(leastTurn, 3)
  end
  local figure = ofPoints("polygon", points)
  if isConvex(points) then
    figure[1] = hull(0, unpack(points))
    return figure
  end
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    figure[#figure + 1] = hull(0, x, y, points[i], points[i + 1], points[j], points[j + 1])
  end
  return figure
end

function makers.chain(rng, number, x, y)
  local points = { x, y }
  for i = 1, 2 * rng:int(2, 4), 2 do
    points[i + 2], points[i + 3] = step(rng, number, points[i], points[i + 1])
  end
  local figure = ofPoints("chain", points)
  for i = 1, #points - 2, 2 do figure[#figure + 1] = hull(0, unpack(points, i, i + 3)) end
  return figure
end

function makers.group(rng, number, x, y)
  local figure, members, sources = {}, {}, {}
  for i = 1, rng:int(2, 3) do
    local member = makers[shapes.kinds[rng:int(1, 7)]](rng, number, x + number(-4, 4),
      y + number(-4, 4))
    members[i], sources[i] = member.shape, member.source
    for _, piece in ipairs(member) do figure[#figure + 1] = piece end
  end
  figure.shape, figure.source = sc.group(members), "sc.group{" .. table.concat(sources, ", ") .. "}"
  return figure
end

local function maskOfSize(rng, w, h)
  local rows, density = {}, rng:pick({ 0.25, 0.5, 0.9 })
  local solidX, solidY = rng:int(1, w), rng:int(1, h)
  for y = 1, h do
    rows[y] = ""
    for x = 1, w do
      rows[y] = rows[y] .. ((rng:chance(density) or x == solidX and y == solidY) and "#" or ".")
    end
  end
  return addPixels({
    shape = sc.mask(rows), source = 'sc.mask{"' .. table.concat(rows, '", "') .. '"}',
  })
end

function makers.mask(rng)
  return maskOfSize(rng, rng:int(1, 6), rng:int(1, 6))
end

local function shapedTile(rng, w, h)
  local r = math.min(w, h) / 2
  local choice = rng:int(1, 6)
  if choice == 1 then return maskOfSize(rng, math.floor(w), math.floor(h)) end
  if choice == 2 then return ofNumbers("circle", { r, r, r }, hull(r, r, r)) end
  if choice == 3 then return ofNumbers("rect", { 0, 0, w, h / 2 }, box(0, 0, w, h / 2)) end
  if choice == 4 then return ofNumbers("segment", { 0, 0, w, 0 }, hull(0, 0, 0, w, 0)) end
  local points = { 0, h, choice == 5 and w or 0, 0, w, h }
  local slope = ofPoints("polygon", points)
  slope[1] = hull(0, unpack(points))
  return slope
end

-- Id 1 is a full tile, and id 2 a shaped one.
function makers.tileMap(rng, number)
  local w, h, cols = number(2, 4), number(2, 4), rng:int(1, 3)
  local tiles = { { box(0, 0, w, h) }, shapedTile(rng, w, h) }
  local figure, grid, rows = {}, {}, {}
  for row = 1, rng:int(1, 3) do
    grid[row] = {}
    for col = 1, cols do
      local id, known = rng:int(#figure == 0 and col == cols and 1 or 0, 2), #figure
      grid[row][col] = id
      addMapped(figure, tiles[id] or {}, function(x, y)
        return x + (col - 1) * w, y + (row - 1) * h
      end)
      for i = known + 1, #figure do figure[i].col, figure[i].row = col, row end
    end
    rows[row] = "{" .. shapes.show(grid[row]) .. "}"
  end
  figure.shape = sc.tileMap(grid, w, h)
  figure.shape:define(2, tiles[2].shape)
  figure.source = ("(function(map) map:define(2, %s) return map end)(sc.tileMap({%s}, %s))")
    :format(tiles[2].source, table.concat(rows, ", "), shapes.show({ w, h }))
  return figure
end

local function transformed(rng, figure, style)
  local quarters = rng:int(0, 3)
  local angle, cos, sin = quarters * math.pi / 2, unpack(SPOKES[2 * quarters + 1])
  if style ~= "whole" then
    angle = rng:real(-4, 4)
    cos, sin = math.cos(angle), math.sin(angle)
  end
  local function scale()
    local size = style == "whole" and rng:pick({ 1, 1, 2 }) or rng:real(0.7, 1.5)
    return size * rng:pick({ -1, 1 })
  end
  local sx = scale()
  local sy = rng:chance(0.5) and sx or scale()
  local far = style == "far" and 3e5 or 2
  local ox, oy = shapes.number(rng, style, -far, far), shapes.number(rng, style, -far, far)
  local result = {
    shape = figure.shape:transformed(angle, sx, sy, ox, oy),
    source = ("%s:transformed(%s)"):format(figure.source, shapes.show({ angle, sx, sy, ox, oy })),
  }
  if figure.shape:getType() == "mask" then return addPixels(result) end

  local function turn(x, y) return x * sx * cos - y * sy * sin, x * sx * sin + y * sy * cos end
  addMapped(result, figure, function(x, y) return turn(x - ox, y - oy) end)
  for _, piece in ipairs(result) do
    if piece.axes or (piece.radius > 0 and math.abs(sx) ~= math.abs(sy)) then
      local axes = piece.axes or { piece.radius, 0, 0, piece.radius }
      local ux, uy = turn(axes[1], axes[2])
      piece.axes = { ux, uy, turn(axes[3], axes[4]) }
    end
    piece.radius = piece.axes and 0 or piece.radius * math.abs(sx)
  end
  return result
end

-- Gives the figure and each of its pieces their `bounds`.
function shapes.measure(figure)
  local function nothing()
    return { left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }
  end
  local function cover(bounds, x, y, w, h)
    bounds.left, bounds.right = math.min(bounds.left, x - w), math.max(bounds.right, x + w)
    bounds.top, bounds.bottom = math.min(bounds.top, y - h), math.max(bounds.bottom, y + h)
  end
  figure.bounds = nothing()
  for _, piece in ipairs(figure) do
    local w, h, axes = piece.radius, piece.radius, piece.axes
    if axes then
      w, h = math.sqrt(axes[1] ^ 2 + axes[3] ^ 2), math.sqrt(axes[2] ^ 2 + axes[4] ^ 2)
    end
    piece.bounds = nothing()
    for i = 1, #piece, 2 do
      cover(piece.bounds, piece[i], piece[i + 1], w, h)
      cover(figure.bounds, piece[i], piece[i + 1], w, h)
    end
  end
  return figure
end

-- A shape that is not empty, and its description. One in three is transformed.
function shapes.random(rng, kind, style)
  local function number(lo, hi) return shapes.number(rng, style, lo, hi) end
  local transforms = kind ~= "tileMap" and rng:chance(1 / 3)
  local far = style == "far" and not transforms and 499000 or 3
  local figure = makers[kind](rng, number, number(-far, far), number(-far, far))
  if transforms then figure = transformed(rng, figure, style) end
  if #figure == 0 then return shapes.random(rng, kind, style) end
  figure.kind = kind
  return figure.shape, shapes.measure(figure)
end

-- Positions ax, ay, bx, by that put two figures near each other: about a third overlap.
-- `slack` is how far apart their bounds may be besides (default 1).
function shapes.place(rng, a, b, style, slack)
  local function along(low, high)
    local far = style == "far" and 400000 or 8
    local at = shapes.number(rng, style, -far, far)
    local from = math.floor(a.bounds[low] - b.bounds[high]) - (slack or 1)
    local to = math.ceil(a.bounds[high] - b.bounds[low]) + (slack or 1)
    local apart = shapes.number(rng, style, from, to)
    if style == "whole" then return at, at + apart end
    return at - apart / 2, at + apart / 2
  end
  local ax, bx = along("left", "right")
  local ay, by = along("top", "bottom")
  return ax, ay, bx, by
end

return shapes
