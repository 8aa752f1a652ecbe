-- Draws the figures of the README and the manual. Every outline, point and normal in them is the
-- module's own answer. docs/architecture.md says how to run it.
local sc = require "sdlcollide"
local debugDraw = require "sdlcollide.debug"
local open = require("sdlcollide.window").open

local GREEN, BLUE, GREY = { 80, 255, 120 }, { 110, 170, 255 }, { 120, 126, 150 }
local RED, WHITE = { 255, 90, 90 }, { 225, 230, 245 }
local window

local function picture(name, w, h, draw)
  window = assert(open(w, h, { offscreen = true }))
  window:clear(18, 20, 32)
  draw()
  assert(window:toSurface():savePNG("docs/images/" .. name .. ".png"))
  window:close()
end

local function ink(color, alpha) window:setColor(color[1], color[2], color[3], alpha) end

local function label(text, x, y)
  ink(WHITE)
  window:text(text, x, y, 2, "center")
end

local function show(shape, x, y, color)
  ink(color, 50)
  local w, h = window:getSize()
  local inside = sc.mask(w, h)
  inside:fill(shape, x, y)
  window:draw(inside:toSurface(), 0, 0)
  debugDraw.drawShape(shape, x, y, window, { color = color })
end

local function line(color, x1, y1, x2, y2)
  ink(color)
  window:line(x1, y1, x2, y2)
end

local function normal(nx, ny, px, py)
  local x, y = px + 28 * nx, py + 28 * ny
  line(RED, px, py, x, y)
  for side = -1, 1, 2 do
    line(RED, x, y, x - 7 * nx + side * 4 * ny, y - 7 * ny - side * 4 * nx)
  end
  window:fillCircle(px, py, 3)
end

local ship = assert(sc.loadSurface("lua/sdlcollide/games/glider/glider.png")):toMask(0, 0, 100, 42)
local arrowhead = sc.polygon { -45, -35, 50, 0, -45, 35, -20, 0 }

local function level(size, rows)
  local map = sc.tileMap(#rows[1], #rows, size, size)
  for row, text in ipairs(rows) do
    for col = 1, #text do map:set(col, row, tonumber(text:sub(col, col)) or 0) end
  end
  local mound = sc.mask(size, size)
  mound:fill(sc.ellipse(size / 2, size, size / 2, size * 0.6))
  map:define(2, sc.polygon { 0, size, size, 0, size, size })
  map:define(3, sc.polygon { 0, 0, size, size, 0, size })
  map:define(4, sc.rect(0, 0, size, size / 4), { oneWay = true })
  map:define(5, mound)
  map:define(6, sc.circle(size / 2, size / 2, size / 2))
  return map
end

local LEVEL = {
  "1..................1",
  "1...........444....1",
  "1..................1",
  "1.....2113.......6.1",
  "1....211113..55..111",
  "11111111111111111111",
}

picture("shape-kinds", 750, 280, function()
  for i, kind in ipairs {
    { sc.rect(-45, -30, 90, 60) },
    { sc.circle(0, 0, 38) },
    { sc.ellipse(0, 0, 55, 28) },
    { sc.capsule(-32, 16, 32, -16, 18) },
    { sc.segment(-45, 30, 45, -30) },
    { arrowhead },
    { sc.chain { -55, 25, -25, -30, 0, 15, 25, -10, 55, 25 } },
    { sc.group { sc.circle(-32, 0, 24), sc.rect(-20, -7, 75, 14), sc.rect(36, 0, 12, 26) } },
    { ship, -50, -21 },
    { level(24, { "..44", "213.", "1111" }), -48, -36 },
  } do
    local x, y = 75 + (i - 1) % 5 * 150, i <= 5 and 58 or 194
    show(kind[1], x + (kind[2] or 0), y + (kind[3] or 0), GREEN)
    label(kind[1]:getType(), x, y + 54)
  end
end)

picture("shape-touching", 750, 150, function()
  local ball, box = sc.circle(0, 0, 30), sc.rect(0, -35, 70, 70)
  for i, gap in ipairs { 16, 0, -16 } do
    local x = 250 * i - 125
    show(box, x, 55, BLUE)
    show(ball, x - 30 - gap, 55, GREEN)
    label(("touches: %s\noverlaps: %s"):format(tostring(ball:touches(-30 - gap, 0, box, 0, 0)),
      tostring(ball:overlaps(-30 - gap, 0, box, 0, 0))), x, 104)
  end
end)

picture("shape-tests", 750, 230, function()
  local egg, ball = sc.ellipse(0, 0, 75, 42), sc.circle(0, 0, 26)
  local nx, ny, depth, px, py = ball:contact(160, 100, egg, 115, 135)
  show(egg, 115, 135, BLUE)
  show(ball, 160 + nx * depth, 100 + ny * depth, GREY)
  show(ball, 160, 100, GREEN)
  normal(nx, ny, px, py)
  label("contact", 125, 202)

  local t
  t, nx, ny, px, py = ball:sweep(300, 40, 130, 130, ship, 350, 125)
  show(ship, 350, 125, BLUE)
  line(GREY, 300, 40, 430, 170)
  show(ball, 300, 40, GREEN)
  show(ball, 300 + 130 * t, 40 + 130 * t, GREY)
  normal(nx, ny, px, py)
  label("sweep", 375, 202)

  local rock = arrowhead:transformed(-0.3, 1.4)
  nx, ny, px, py = select(2, rock:raycast(-110, -90, 70, 20))
  show(rock, 640, 120, BLUE)
  line(GREY, 640 + px, 120 + py, 710, 140)
  line(GREEN, 530, 30, 640 + px, 120 + py)
  normal(nx, ny, 640 + px, 120 + py)
  label("raycast", 625, 202)
end)

picture("shape-transforms", 750, 170, function()
  for i, case in ipairs {
    { "as it is", 0, 1, 1 },
    { "sx = -1", 0, -1, 1 },
    { "angle = 0.6", 0.6, 1, 1 },
    { "sx = sy = 1.5", 0, 1.5, 1.5 },
  } do
    local x = 182 * i - 92
    show(ship:transformed(case[2], case[3], case[4], 50, 21), x, 70, GREEN)
    ink(RED)
    window:fillCircle(x, 70, 3)
    label(case[1], x, 140)
  end
end)

picture("shape-terrain", 750, 200, function()
  local ground = sc.mask(750, 200)
  ground:fill(sc.rect(0, 130, 750, 70))
  ground:fill(sc.ellipse(190, 140, 170, 90))
  ground:fill(sc.polygon { 420, 131, 560, 40, 620, 55, 740, 131 })
  ground:erase(sc.circle(0, 0, 42), 240, 62)
  ground:erase(sc.capsule(470, 85, 600, 150, 16))
  show(ground, 0, 0, BLUE)
  for _, x in ipairs { 60, 140, 225, 390, 535, 680 } do
    local px, py = select(4, ground:raycast(x, 0, x, 200))
    local nx, ny = ground:normalAt(px, py)
    normal(nx, ny, px, py)
  end
end)

picture("shape-islands", 750, 200, function()
  local ground = sc.mask(750, 200)
  ground:fill(sc.rect(0, 150, 750, 50))
  ground:fill(sc.ellipse(190, 150, 160, 125))
  ground:fill(sc.polygon { 420, 151, 520, 20, 640, 45, 730, 151 })
  for _, tunnel in ipairs { { 40, 80, 330, 105 }, { 200, 10, 170, 90 }, { 470, 50, 700, 125 } } do
    ground:erase(sc.capsule(tunnel[1], tunnel[2], tunnel[3], tunnel[4], 10))
  end
  for i, island in ipairs(ground:islands()) do
    show(island, 0, 0, ({ GREEN, WHITE, { 255, 200, 90 }, BLUE })[i])
    local x, y = island:getCentroid()
    ink(RED)
    window:fillCircle(x, y, 4)
  end
end)

picture("shape-outlines", 750, 220, function()
  local ZOOM, rock = 4, sc.mask(54, 42)
  rock:fill(sc.group { sc.ellipse(24, 23, 22, 17), sc.polygon { 20, 12, 52, 2, 44, 30 } })
  rock:erase(sc.circle(21, 24, 8))
  show(rock:transformed(0, ZOOM), 17, 10, BLUE)
  label("mask", 125, 192)
  for i, tolerance in ipairs { 0, 2 } do
    local left = 17 + 250 * i
    for _, points in ipairs(rock:outlines(tolerance)) do
      for at = 1, #points, 2 do
        local x, y, to = left + ZOOM * points[at], 10 + ZOOM * points[at + 1], (at + 1) % #points
        line(GREEN, x, y, left + ZOOM * points[to + 1], 10 + ZOOM * points[to + 2])
        if tolerance > 0 then window:fillCircle(x, y, 3) end
      end
    end
    label(tolerance > 0 and "outlines(2)" or "outlines()", 125 + 250 * i, 192)
  end
end)

picture("shape-blast", 750, 200, function()
  local art = sc.newSurface(200, 100)
  art:fillRect(0, 70, 200, 30, 130, 80, 50)
  art:fillRect(90, 10, 20, 60, 130, 80, 50)
  art:fillRect(70, 50, 6, 50, 200, 200, 200)
  window:draw(art, 15, 10, 0, 1.75)
  local hole = art:toMask()
  hole:intersect(sc.circle(95, 60, 25))
  hole:erase(art:colorMask(200, 200, 200))
  art:fill(hole, 0, 0, 0, 0, 0, 0)
  window:draw(art, 385, 10, 0, 1.75)
  debugDraw.drawShape(art:toMask():islands()[1]:transformed(0, 1.75), 385, 10, window,
    { color = GREEN })
  debugDraw.drawShape(sc.circle(95, 60, 25):transformed(0, 1.75), 15, 10, window, { color = RED })
end)

picture("shape-tiles", 750, 236, function()
  local map = level(36, LEVEL)
  show(map, 15, 10, BLUE)
  ink(GREY)
  for row, text in ipairs(LEVEL) do
    for col, id in text:gmatch("()(%d)") do
      local x, y, w, h = map:getCellBounds(col, row)
      window:text(id, 15 + x + w / 2, 10 + y + h - 11, 1, "center")
    end
  end
end)

picture("debug", 750, 236, function()
  local world = sc.newWorld()
  world:add({}, level(36, LEVEL), { static = true })
  world:add({}, sc.circle(0, 0, 26), { x = 610, y = 50, sensor = true })
  world:add({}, sc.capsule(0, -12, 0, 12, 12), { x = 70, y = 100 }):move(0, 90)
  world:add({}, sc.circle(0, 0, 16), { x = 170, y = 70 }):move(30, 90, "stop")
  world:add({}, ship):setTransform(345, 108, 0.35, 1, 1, 50, 21)
  debugDraw.draw(world, window, { x = -15, y = -10 })
end)

local function sprite(path, x, w, h)
  local sheet = assert(sc.loadSurface("lua/sdlcollide/games/" .. path))
  return sheet:toMask(x, 0, w, h), function(atX, atY, scale)
    ink(WHITE)
    window:drawFrame(sheet, x, 0, w, h, atX, atY, 0, scale)
  end
end

local function overviewOfPixels()
  local glider, drawGlider = sprite("glider/glider.png", 0, 100, 42)
  local scrap, drawScrap = sprite("glider/scrap-large.png", 0, 50, 50)
  glider, scrap = glider:transformed(0, 2), scrap:transformed(0, 2)
  local t, nx, ny, px, py = scrap:sweep(220, 0, -60, 100, glider, 20, 100)
  local x, y = 220 - 60 * t, 100 * t
  drawGlider(20, 100, 2)
  drawScrap(x, y, 2)
  debugDraw.drawShape(glider, 20, 100, window, { color = GREEN })
  debugDraw.drawShape(scrap, x, y, window, { color = GREEN })
  normal(nx, ny, px, py)
  label("sprites, by pixel", 150, 212)
end

local function overviewOfShapes()
  local world = sc.newWorld()
  for _, shape in ipairs {
    sc.ellipse(520, 50, 48, 24),
    sc.capsule(420, 178, 470, 160, 13),
    arrowhead:transformed(2.6, 0.8, 0.8):transformed(0, 1, 1, -545, -140),
  } do
    world:add({}, shape)
    show(shape, 0, 0, BLUE)
  end
  for _, to in ipairs { { 560, 40 }, { 590, 150 }, { 470, 190 } } do
    local _, _, nx, ny, px, py = world:raycast(330, 90, to[1], to[2])
    line(GREEN, 330, 90, px, py)
    normal(nx, ny, px, py)
  end
  label("shapes and rays", 450, 212)
end

local function overviewOfWalking()
  local world, shape = sc.newWorld(), sc.capsule(0, -24, 0, -10, 10)
  local map = level(40, { ".......", ".......", "....211", "...2111", "1111111" })
  world:add({}, map, { x = 610, y = -8, static = true })
  show(map, 610, -8, BLUE)
  local walker = world:add({}, shape, { x = 630, y = 152 })
  for step = 1, 7 do
    local x, y = walker:getPosition()
    show(shape, x, y, step == 7 and GREEN or GREY)
    walker:walk(38, 1)
  end
  label("tiles and slopes", 750, 212)
end

picture("overview", 910, 240, function()
  overviewOfPixels()
  overviewOfShapes()
  overviewOfWalking()
end)

-- A world of things { shape, x, y }, which it draws.
local function scene(things)
  local world = sc.newWorld()
  for _, thing in ipairs(things) do
    world:add({}, thing[1], { x = thing[2], y = thing[3] })
    show(thing[1], thing[2], thing[3], BLUE)
  end
  return world
end

picture("sight-distance", 640, 220, function()
  local ball = sc.circle(320, 70, 28)
  local world = scene({
    { arrowhead, 110, 90 }, { ship, 480, 30 },
    { level(24, { "......11", "11111111" }), 190, 160 },
  })
  show(ball, 0, 0, GREEN)
  for _, body in ipairs(world:getBodies()) do
    local d, nx, ny, px, py = ball:distance(0, 0, body:getShape(), body:getPosition())
    line(GREY, px, py, px + d * nx, py + d * ny)
    normal(nx, ny, px, py)
    label(("%.0f"):format(d), px + d * nx / 2 + 24 * math.abs(ny), py + d * ny / 2 - 20)
  end
end)

local function look(world, x, y, radius, from, to)
  show(sc.polygon(world:visibility(x, y, radius, nil, nil, from, to)), 0, 0, { 255, 220, 90 })
  show(sc.circle(x, y, 3), 0, 0, RED)
end

picture("sight-view", 720, 320, function()
  look(scene({
    { sc.circle(0, 0, 18), 225, 110 }, { sc.rect(0, 0, 30, 40), 85, 100 },
    { ship, 120, 215 }, { sc.chain({ 0, 0, 25, 15, 15, 40 }), 235, 160 },
  }), 170, 160, 150)
  look(scene({
    { level(32, { "1111111111", "1........1", "1...1....1", "1......1.1", "1........1",
      "1...11...1", "1........1", "1........1", "1111111111" }), 380, 16 },
  }), 430, 150, 230, -0.8, 0.9)
end)

picture("sight-space", 640, 200, function()
  local box = sc.rect(-14, -14, 28, 28)
  local world = scene({
    { sc.circle(0, 0, 60), 100, 105 }, { arrowhead, 290, 100 },
    { level(40, { "11111", "111.1", "11111", "11111" }), 410, 20 },
  })
  for _, wanted in ipairs({ { 120, 85 }, { 295, 108 }, { 505, 112 } }) do
    local x, y = world:findSpace(box, wanted[1], wanted[2], 100)
    show(box, wanted[1], wanted[2], RED)
    show(box, x, y, GREEN)
    line(GREEN, wanted[1], wanted[2], x, y)
  end
end)

local examples = require "spec.support.examples"
require("spec.support.files").besideArt(function(home)
  examples.run(examples.read(home .. "/docs/tutorial.md"), "docs/tutorial.md")
  assert(assert(sc.loadSurface("tutorial.png")):savePNG(home .. "/docs/images/tutorial.png"))
end)
