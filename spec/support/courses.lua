-- Short runs in many small worlds, for the pinned hash. They cross the kind of ground, the kind of
-- mover and the way of moving, so that each special case of src/motion decides some result.
-- Only arithmetic that is the same on every Lua is used, and whole numbers never make a -0.
local random = require("spec.support.random")
local sc = require("sdlcollide")
local scenes = require("spec.support.rare_scenes")

local courses = {}
local painted = require("spec.support.masks").painted

local CELL, COLS, ROWS = 8, 12, 8
local WIDTH, HEIGHT = COLS * CELL, ROWS * CELL
local RISES = { 0, 0, 0, 0, 1, 2, 4, 7, 8, 16, -1, -3, -4, -8, -20 }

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

-- Most pieces are masks as large as the level, so their blank pixels lie over each other.
local function spritesOf(level)
  local shapes = piecesOf(level)
  for i, shape in ipairs(shapes) do
    if i % 3 > 0 then shapes[i] = painted(WIDTH, HEIGHT, { shape }, 1) end
  end
  return shapes
end

local function chunksOf(level)
  local mask, chunks = painted(WIDTH, HEIGHT, piecesOf(level), 1), {}
  for x = 0, WIDTH - 1, 12 do
    for y = 0, HEIGHT - 1, 11 do chunks[#chunks + 1] = mask:clone(x, y, 12, 11) end
  end
  return chunks
end

local function tuftsOf(level)
  local mask = painted(WIDTH, HEIGHT, piecesOf(level), 1)
  for i, column in ipairs(level) do
    mask:fill(sc.rect(column.x, column.left - 1 - i % 2, 1 + i % 3, 1 + i % 4))
    mask:erase(sc.rect(column.x + 5, (column.left + column.right) / 2, 1 + i % 2, 2))
  end
  return { mask }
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
  spritesOf, chunksOf, tuftsOf,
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
    id = number, add = add, level = level, world = sc.newWorld(), frame = isMap and LEVEL or frame,
    mirror = not isMap and rng:chance(0.3) and -1 or 1, far = rng:pick({ 0, 0, 0.1, 300000.7 }),
  }, Course)
  local mixes = rng:chance(0.2)
  for id, shape in ipairs(shapes) do
    if mixes then oneWay = rng:pick({ false, "up", "up", "left", "down" }) end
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

-- Turning sinks it, ever deeper.
function styles.drive(course, body)
  local angle, steer, dx, dy = 0, course.rng:real(-0.3, 0.3), course:number(4), course:number(4)
  for _ = 1, 8 do
    local x, y = body:getPosition()
    angle = angle + steer
    body:setTransform(x, y, angle, 1, 2)
    course:go(body, "move", dx, dy)
  end
end

-- It has a mass, and falls beside a ball and a paddle.
function styles.tumble(course, body)
  local rng, world, add = course.rng, course.world, course.add
  local ball = world:add({ id = 0 }, sc.circle(0, -3, 3), { mass = 2, restitution = 0.5 })
  local paddle = world:add({ id = 0 }, sc.rect(-4, -4, 8, 4),
    { vx = rng:pick({ 0, 20 }), team = 1, sensor = rng:chance(0.3) })
  course:drop(ball)
  course:drop(paddle)
  body:setTeam(rng:pick({ 1, 2 }))
  body:setMass(1)
  body:setRestitution(rng:pick({ 0, 0.4, 1 }))
  body:setFriction(rng:pick({ 0, 0.3, 0.9 }))
  body:setVelocity(course:turned(course:number(200), course:number(60)))
  local pullX, pullY = course:turned(0, 30)
  for _ = 1, 12 do
    for _, each in ipairs({ body, ball }) do
      local vx, vy = each:getVelocity()
      each:setVelocity(vx + pullX, vy + pullY)
      add(vx, vy, each:getPosition())
    end
    add(world:step(1 / 30))
  end
  ball:remove()
  paddle:remove()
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
  bodies[4]:setPushable(rng:chance(0.7))
  bodies[4]:setSensor(rng:chance(0.2))
  bodies[3]:setActive(rng:chance(0.9))
  if rng:chance(0.3) then world:add({ id = 0 }, sc.circle(0, 0, 2)):attach(body, 5, -5) end
  for _ = 1, 3 do
    for _, each in ipairs(bodies) do course:go(each, "walk", 0, 30) end
    course:go(body, rng:pick({ "walk", "walk", "move" }), course:number(30), 1)
    add(body:testMove(course:number(30), course:number(5)))
    add(world:testCollisions())
    add(body:shove(course:number(20), course:number(10), rng:pick({ 0, 0, 0.1 })))
    for _, each in ipairs(bodies) do add(each:getCrusher(), each:getCarry()) end
    course:go(bodies[2], "move", course:number(9), course:number(9))
  end
  for i = 2, #bodies do bodies[i]:remove() end
end

local STYLES = { "run", "run", "run", "roam", "roam", "squeeze", "drive", "tumble" }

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

-- Run 100 * n + i is of course n and mover i. Each has a seed of its own, so a result that changes
-- leaves the other runs as they were.
function courses.play(runs, add)
  local shapes, course = movers(), {}
  for _, run in ipairs(runs) do
    local number, i = math.floor(run / 100), run % 100
    if course.id ~= number then course = newCourse(random.new(100 * number), number, add) end
    course.rng = random.new(run)
    course:play(shapes[i], i == number % #shapes + 1)
  end
  playScenes(shapes, add)
end

courses.moverCount = #movers()

return courses
