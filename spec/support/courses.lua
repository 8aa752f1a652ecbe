-- Short runs in many small worlds, for the pinned hash. They cross the kind of ground, the kind of
-- mover and the way of moving, so that each special case of src/motion decides some result.
-- Only arithmetic that is the same on every Lua is used, and whole numbers never make a -0.
local random = require("spec.support.random")
local sc = require("sdlcollide")

local courses = {}

local CELL, COLS, ROWS = 8, 12, 8
local WIDTH, HEIGHT = COLS * CELL, ROWS * CELL
local RISES = { 0, 0, 0, 0, 1, 2, 4, 7, 8, 16, -1, -3, -4, -8, -20 }

local function painted(w, h, shapes, scale)
  local mask = sc.mask(w, h)
  for _, shape in ipairs(shapes) do mask:fill(shape:transformed(0, 1 / scale)) end
  return mask
end

-- Each stands on (0, 0).
local function movers()
  local sprite = painted(6, 8, { sc.ellipse(3, 4, 3, 4) }, 1):transformed(0, 1, 1, 3, 8)
  return {
    sc.rect(-3, -8, 6, 8), sc.circle(0, -4, 4), sc.ellipse(0, -4, 3, 4), sc.segment(0, 0, 0, -8),
    sc.capsule(0, -7, 0, -3, 3), sc.segment(-4, 0, 4, 0), sc.segment(0, 0, 6, -6), sprite,
    sc.polygon({ 0, 0, -3, -4, 0, -8, 3, -4 }), sc.chain({ -4, -8, 0, 0, 4, -8 }),
    sc.polygon({ -4, 0, -4, -8, 4, -8, 4, 0, 2, 0, 0, -5, -2, 0 }),
    sc.group({ sc.circle(0, -3, 3), sc.rect(-2, -9, 4, 5), sc.rect(-6, -6, 12, 1) }),
  }
end

-- A level is a list of columns, one cell wide. Each has a floor whose top goes from `left` to
-- `right`, and may have a roof or a ledge.
local function newLevel(rng)
  local level, y = {}, HEIGHT - 2 * CELL
  local function within(value) return math.max(3 * CELL, math.min(value, HEIGHT - CELL)) end
  local rise = 0
  for col = 1, COLS do
    if rng:chance(0.25) then y = within(y + rng:pick({ -8, -3, -2, -1, 1, 2, 3, 8 })) end
    if rng:chance(0.6) then rise = rng:pick(RISES) end
    local column = { x = (col - 1) * CELL, left = y, right = within(y + rise) }
    if col == 1 or col == COLS then column.left, column.right = 1, 1 else y = column.right end
    if rng:chance(0.3) then
      local under = math.min(column.left, column.right) - rng:pick({ 7, 8, 9, 12 })
      column.roof = { under, under - rng:pick({ 0, 0, 3, 12 }), rng:pick({ 2, 8 }) }
    end
    level[col] = column
  end
  return level
end

local function roofsOf(level)
  local shapes = {}
  for _, column in ipairs(level) do
    local x, roof = column.x, column.roof
    if roof then
      local top = roof[2] - roof[3]
      shapes[#shapes + 1] = sc.polygon({ x, roof[1], x + CELL, roof[2], x + CELL, top, x, top })
    end
  end
  return shapes
end

local function piecesOf(level)
  local shapes = roofsOf(level)
  for _, column in ipairs(level) do
    local x, left, right = column.x, column.left, column.right
    shapes[#shapes + 1] = left == right and sc.rect(x, left, CELL, HEIGHT - left)
      or sc.polygon({ x, left, x + CELL, right, x + CELL, HEIGHT, x, HEIGHT })
  end
  return shapes
end

local function outlineOf(level)
  local points = { 0, HEIGHT }
  local function lineTo(x, y)
    if x == points[#points - 1] and y == points[#points] then return end
    points[#points + 1], points[#points + 2] = x, y
  end
  for _, column in ipairs(level) do
    lineTo(column.x, column.left)
    lineTo(column.x + CELL, column.right)
  end
  lineTo(WIDTH, HEIGHT)
  return points
end

local function withRoofs(level, shape)
  local shapes = roofsOf(level)
  shapes[#shapes + 1] = shape
  return shapes
end

-- Cells that are partly solid get the tile that `tileOf` makes of their pixels.
local function tilesOf(level, oneWay, tileOf)
  local mask = painted(WIDTH, HEIGHT, piecesOf(level), 1)
  local map, id = sc.tileMap(COLS, ROWS, CELL, CELL), 1
  for col = 1, COLS do
    for row = 1, ROWS do
      local x, y = (col - 1) * CELL, (row - 1) * CELL
      local part = mask:clone(x, y, CELL, CELL):transformed(0, 1, 1, x, y)
      if part:count() == CELL * CELL then
        map:set(col, row, 1)
      elseif part:count() > 0 then
        id = id + 1
        map:define(id, tileOf(part), { oneWay = oneWay })
        map:set(col, row, id)
      end
    end
  end
  return { map }
end

local function roughly(part)
  local shapes = {}
  for i, points in ipairs(part:outlines(1)) do shapes[i] = sc.polygon(points) end
  return sc.group(shapes)
end

-- Each gives a level's shapes, and by how much their bodies are scaled.
local GROUNDS = {
  piecesOf,
  function(level) return { sc.group(piecesOf(level)) } end,
  function(level) return withRoofs(level, sc.polygon(outlineOf(level))) end,
  function(level) return withRoofs(level, sc.chain(outlineOf(level))) end,
  function(level) return { painted(WIDTH, HEIGHT, piecesOf(level), 1) } end,
  function(level) return { painted(WIDTH / 2, HEIGHT / 2, piecesOf(level), 2) }, 2 end,
  function(level, oneWay) return tilesOf(level, oneWay, function(part) return part end) end,
  function(level, oneWay) return tilesOf(level, oneWay, roughly) end,
}

-- How a level is put in the world: its angle, and the directions of its right and its up.
local LEVEL, QUARTER = { 0, 1, 0, 0, -1 }, { math.pi / 2, 0, 1, 1, 0 }
local FRAMES = { LEVEL, LEVEL, LEVEL, LEVEL, QUARTER, { 0.6435011087932844, 0.8, 0.6, 0.6, -0.8 } }

local RESPONSES = { "slide", "slide", "stop", "bounce", "cross", false }

local Course = {}
Course.__index = Course

local function newCourse(rng, number, add)
  local level, frame = newLevel(rng), rng:pick(FRAMES)
  local oneWay = rng:chance(0.3) and (frame == QUARTER and "right" or "up")
  local shapes, scale = GROUNDS[number % #GROUNDS + 1](level, oneWay)
  local isMap = shapes[1]:getType() == "tileMap"
  local course = setmetatable({
    add = add, level = level, world = sc.newWorld(), frame = isMap and LEVEL or frame,
    mirror = not isMap and rng:chance(0.3) and -1 or 1, far = rng:pick({ 0, 0, 0.1, 300000.7 }),
  }, Course)
  for id, shape in ipairs(shapes) do
    local body = course.world:add({ id = id }, shape,
      { static = true, oneWay = not isMap and oneWay })
    course:put(body, 0, 0, scale or 1)
  end
  return course
end

function Course:turned(x, y)
  local frame, across = self.frame, x * self.mirror
  return across * frame[2] - y * frame[4] + 0.0, across * frame[3] - y * frame[5] + 0.0
end

function Course:put(body, x, y, scale)
  x, y = self:turned(x, y)
  body:setTransform(x + self.far, y + self.far, self.frame[1], scale * self.mirror, scale)
end

-- On whole numbers as often as not, where corners and seams line up.
function Course:number(most)
  return self.rng:chance(0.5) and self.rng:int(-most, most) or self.rng:real(-most, most)
end

-- Over the floor, on it or in it; often at a joint.
function Course:drop(body)
  local rng = self.rng
  local column, along = self.level[rng:int(2, COLS - 1)], rng:pick({ 0, 0, 1, 3, 4, 5, 7.3 })
  local y = column.left + (column.right - column.left) * along / CELL
  self:put(body, column.x + along, y + rng:pick({ -14, -9, -6, -4, -2, 0, 0, 0.01, 1, 3, 12 }), 1)
end

function Course:go(body, method, dx, dy, response)
  local add = self.add
  dx, dy = self:turned(dx, dy)
  local x, y, count = body[method](body, dx, dy, response)
  add(x, y, count)
  for i = 1, count do add(body:getHit(i)) end
  add(body:getFloor())
  add(body:getWall())
  add(body:getCeiling())
end

local styles = {}

function styles.run(course, body, response)
  local rng, fall = course.rng, 0
  local speed = rng:pick({ 0.2, 0.6, 2, 2, 5, 17 }) * rng:pick({ -1, 1 })
  for _ = 1, 16 do
    fall = body:isOnFloor() and rng:pick({ 0, 0.25, 0.25, 0.25, 3, -1, -5 }) or fall + 1.5
    course:go(body, "walk", rng:chance(0.15) and 0 or speed, fall, response)
    if body:isOnWall() and rng:chance(0.3) then
      course:go(body, "move", 0, 0)
      speed = -speed
    end
  end
end

function styles.roam(course, body, response)
  local rng = course.rng
  response = response or rng:pick(RESPONSES) or nil
  for _ = 1, 8 do
    local reach, way = rng:pick({ 2, 9, 70 }), rng:int(1, 5)
    local dx, dy = course:number(reach), course:number(reach)
    course:go(body, "move", way == 1 and 0 or dx, way == 2 and 0 or way == 3 and dx or dy, response)
  end
end

function styles.squeeze(course, body)
  local add = course.add
  for _ = 1, 3 do
    course:drop(body)
    add(body:fitsAt(body:getPosition()))
    course:go(body, "move", course:number(12), 0)
    course:go(body, "walk", course:number(12), 2)
    course:go(body, "move", course:number(2), 0, "cross")
    add(body:unstick(9))
  end
end

-- Among crates that it pushes and carries, and a ram that shoves them all.
function styles.crowd(course, body)
  local rng, world, add = course.rng, course.world, course.add
  local bodies = { body }
  body:setCarrier(true)
  for i = 2, 4 do
    bodies[i] = world:add({ id = 0 }, i == 3 and sc.circle(0, -3, 3) or sc.rect(-3, -5, 6, 5), {
      pushable = true, carrier = rng:chance(0.5), upX = course.frame[4], upY = course.frame[5],
    })
    course:drop(bodies[i])
  end
  for _ = 1, 3 do
    for _, each in ipairs(bodies) do course:go(each, "walk", 0, 30) end
    course:go(body, "walk", course:number(30), 1)
    add(body:shove(course:number(20), course:number(10), rng:pick({ 0, 0, 0.1 })))
    for _, each in ipairs(bodies) do add(each:getCrusher(), each:getCarry()) end
  end
  for i = 2, #bodies do bodies[i]:remove() end
end

local STYLES = { "run", "run", "roam", "squeeze" }

function Course:play(shape, crowds)
  local rng, world, add = self.rng, self.world, self.add
  local entity = { id = 0 }
  function entity.BeginCollision(_, _, body, other) add(other, body:getImpact(other)) end
  local body = world:add(entity, shape, {
    stepHeight = rng:pick({ 0, 2, 3, 4 }),
    maxSlope = rng:pick({ 0.5, math.pi / 4, math.pi / 4, 1.2 }),
    slideOnWalls = rng:chance(0.5), dropThrough = rng:chance(0.05),
    upX = self.frame[4], upY = self.frame[5],
  })
  local function respond(other, _, col, row)
    add(other.id, col, row)
    return RESPONSES[(other.id + (col or 0) + 2 * (row or 0)) % #RESPONSES + 1]
  end
  self:drop(body)
  styles[rng:pick(STYLES)](self, body, rng:chance(0.15) and respond or nil)
  add(world:testCollisions())
  if crowds then styles.crowd(self, body) end
  body:remove()
end

-- What random levels hardly ever hold. Each gives `start` a mover, its options and the solids.
local scenes = {}

function scenes.seamBetweenBodies(start)
  for i, y in ipairs({ -2, -2, 4e-6, 12 }) do
    local side = i % 2
    local course, body = start(sc.segment(0, 0, 0, -8), { x = 8, y = y },
      sc.tileMap({ { side, 1 - side } }, 8, 20), sc.rect(8 * side, 0, 8, 20))
    course:go(body, "move", 0, 3, function(entity, _, col, row)
      course.add(entity.id, col, row)
      return "slide"
    end)
    course.add(body:unstick(30), body:getPosition())
  end
end

function scenes.hillOfSeveralMasks(start)
  local hill = painted(24, 12, { sc.polygon({ 0, 12, 24, 3, 24, 12 }) }, 1)
  local course, body = start(sc.circle(0, -2, 2), { x = 2, y = 10 },
    hill:clone(0, 0, 8, 12), hill:clone(8, 0, 8, 12), hill:clone(16, 0, 8, 12))
  for _ = 1, 20 do course:go(body, "walk", 1, 2) end
end

function scenes.pitOfPixels(start)
  local pit = sc.mask({ "#............#", "###........###", "#####....#####", "######..######" })
  for width = 3, 7 do
    local course, body = start(sc.rect(0, -4, width, 4),
      { x = 3, y = 2, slideOnWalls = true, maxSlope = 0.1 }, pit)
    for _ = 1, 3 do course:go(body, "walk", 0, 1) end
  end
end

function scenes.shelfOfPixels(start)
  local course, body = start(sc.rect(0, -4, 4, 4), { x = 2.2, maxSlope = 0 },
    sc.mask({ "##.", "#..", "###" }))
  course:go(body, "move", 0, 5)
end

function scenes.sunkInSliver(start)
  local sliver = painted(24, 24, { sc.polygon({ 0, 10, 24, 7, 24, 9, 0, 17 }) }, 1)
  local course, body = start(sc.rect(-3, -8, 6, 8),
    { x = 12, y = 15, upX = 1, upY = -2, slideOnWalls = true }, sliver)
  course:go(body, "walk", -1, 2)
end

function scenes.sideOfOneWayMask(start)
  local course, body = start(sc.circle(0, 0, 5), { x = -8, y = 4.98 },
    painted(9, 12, { sc.rect(0, 0, 9, 12) }, 1))
  course.world:getBodies()[1]:setOneWay(true)
  course:go(body, "move", 20, 1e-3)
end

function scenes.stepBetweenOneWayTiles(start)
  local slope = painted(16, 16, { sc.polygon({ 0, 0, 16, 0, 0, 16 }) }, 1)
  local map = sc.tileMap({ { 1 }, { 2 } }, 16, 8)
  for id = 1, 2 do
    local top = 8 * id - 8
    map:define(id, slope:clone(0, top, 16, 8):transformed(0, 1, 1, 0, top), { oneWay = "right" })
  end
  local course, body = start(sc.rect(0, 0, 10, 4), { x = 2, y = 10 }, map)
  course:go(body, "move", 0, -5)
end

function scenes.jumpBetweenRoofAndRamp(start)
  local course, body = start(sc.rect(0, 0, 4, 4), { x = 4, y = 8 },
    sc.rect(0, 0, 20, 8), sc.segment(0, 16, 16, 8))
  course.world:getBodies()[2]:setOneWay(true)
  course:go(body, "walk", 4, -0.5)
end

function scenes.rampBesidePixels(start)
  local course, body = start(sc.segment(0, 0, 0, -4), { x = 8.2, y = 6 },
    painted(8, 12, { sc.polygon({ 0, 12, 8, 8, 8, 12 }) }, 1),
    sc.polygon({ 8, 8.3, 30, 0, 30, 12, 8, 12 }))
  for tenths = 81, 99 do
    body:setPosition(tenths / 10, 6)
    course:go(body, "move", 0, 3, "stop")
  end
end

function scenes.rubble(start, shapes)
  local rng = random.new(3)
  for i = 1, 150 do
    local mask = sc.mask(12, 12)
    for _ = 1, 9 do mask:fill(sc.circle(rng:real(0, 12), rng:real(4, 12), rng:real(0.7, 3))) end
    local course, body = start(shapes[i % #shapes + 1], {
      x = rng:int(0, 12), y = rng:int(0, 18), upX = rng:int(-2, 2), upY = -2, slideOnWalls = true,
      maxSlope = rng:pick({ 0, 0.8 }),
    }, mask)
    course.world:getBodies()[1]:setOneWay(rng:pick({ false, false, "up", "left" }))
    local upX, upY = body:getUpDirection()
    for _, height in ipairs({ -6, 3 }) do course:go(body, "walk", height * upX, height * upY) end
    course:go(body, "move", rng:real(-6, 6), rng:real(-6, 6))
  end
end

local function playScenes(shapes, add)
  local function start(shape, options, ...)
    local world = sc.newWorld()
    for id, solid in ipairs({ ... }) do world:add({ id = id }, solid) end
    return setmetatable({ add = add, world = world, frame = LEVEL, mirror = 1 }, Course),
      world:add({ id = 0 }, shape, options)
  end
  local names = {}
  for name in pairs(scenes) do names[#names + 1] = name end
  table.sort(names)
  for _, name in ipairs(names) do scenes[name](start, shapes) end
end

-- Each run has a seed of its own, so a result that changes leaves the other runs as they were.
function courses.play(numbers, add)
  local shapes = movers()
  for _, number in ipairs(numbers) do
    local course = newCourse(random.new(100 * number), number, add)
    for i, shape in ipairs(shapes) do
      course.rng = random.new(100 * number + i)
      course:play(shape, i == number % #shapes + 1)
    end
  end
  playScenes(shapes, add)
end

return courses
