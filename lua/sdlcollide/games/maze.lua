-- Maze, a top-down chase. Play it with `sdlcollide-demo maze`.
-- The walls are one tile map. The hero asks `move` for whatever the keys say, and so slides along
-- walls and into side passages. Each chaser has a cone of sight, which the walls cut off.
-- To make it yours, copy this file and the maze folder beside it.
local sc = require "sdlcollide"

-- # wall, . pellet, * star, H hero, C chaser
local PLAN = {
  "#########################",
  "#*......#.......#......*#",
  "#.##.##.#.#####.#.##.##.#",
  "#.......................#",
  "#.##.#.####.#.####.#.##.#",
  "#....#......#......#....#",
  "####.###.#######.###.####",
  "#.........C C C.........#",
  "#.##.###.#######.###.##.#",
  "#..#........H........#..#",
  "##.#.#.####.#.####.#.#.##",
  "#....#......#......#....#",
  "#.#######.#####.#######.#",
  "#*.....................*#",
  "#########################",
}
local TILE, COLS, ROWS, TOP = 32, #PLAN[1], #PLAN, 30
local WAYS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
local HIT_BOX = sc.rect(6, 6, 20, 20) -- in a sprite of 32 by 32
local HERO_SPEED, CHASER_SPEED, STAR_SECONDS = 150, 95, 6
local SIGHT, HALF_CONE, HUNT_SECONDS = 150, 0.7, 2

local IMAGES = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$") .. "maze/"
local tiles = assert(sc.loadSurface(IMAGES .. "tiles.png"))
local sprites = assert(sc.loadSurface(IMAGES .. "sprites.png"))

---Makes a class of things, with the shape and options of their bodies.
---@param sprite integer the first of its four frames in the sheet
---@param shape sdlcollide.Shape
---@param options sdlcollide.BodyOptions
local function kind(sprite, shape, options)
  local class = { sprite = sprite, shape = shape, options = options, angle = 0 }
  class.__index = class
  return class
end

local Hero = kind(0, HIT_BOX, { layer = "hero", against = { "chaser" }, blockedBy = { "wall" } })
local Chaser = kind(4, HIT_BOX, { layer = "chaser", against = { "hero" }, blockedBy = { "wall" } })
local FOOD = { layer = "food", against = { "hero" }, sensor = true, static = true }
local Pellet = kind(12, sc.circle(16, 16, 4), FOOD)
local Star = kind(16, sc.circle(16, 16, 9), FOOD)

local function cornerOf(col, row)
  return (col - 1) * TILE, (row - 1) * TILE
end

local function sendHome(thing, seconds)
  thing.body:setPosition(cornerOf(thing.homeCol, thing.homeRow))
  thing.col, thing.row, thing.wait, thing.scared = thing.homeCol, thing.homeRow, seconds, 0
  thing.hunts = 0
end

-- The rules.

function Pellet:HandleCollision()
  self.body:remove()
  self.game.score, self.game.foodLeft = self.game.score + 10, self.game.foodLeft - 1
end

function Star:HandleCollision()
  Pellet.HandleCollision(self)
  for _, chaser in ipairs(self.game.chasers) do chaser.scared = STAR_SECONDS end
end

-- The hero is the older body, so its hook is called first, while the chaser is still scared.
function Hero:HandleCollision(chaser)
  if chaser.scared > 0 or self.wait > 0 then return end
  self.game.lives = self.game.lives - 1
  sendHome(self, 1)
  for i, other in ipairs(self.game.chasers) do sendHome(other, 1 + i) end
end

function Chaser:HandleCollision()
  if self.scared <= 0 then return end
  self.game.score, self.game.caught = self.game.score + 200, self.game.caught + 1
  sendHome(self, 3)
end

-- What things do by themselves, each frame.

local atan2 = rawget(math, "atan2") or math.atan

function Hero:update(dt, input)
  local dx = (input.right and 1 or 0) - (input.left and 1 or 0)
  local dy = (input.down and 1 or 0) - (input.up and 1 or 0)
  if dx == 0 and dy == 0 then return end
  self.body:move(dx * HERO_SPEED * dt, dy * HERO_SPEED * dt)
  self.angle = atan2(dy, dx)
end

local function eyeOf(thing)
  local x, y = thing.body:getPosition()
  return x + TILE / 2, y + TILE / 2
end

-- Near enough, within the cone, and with no wall between. As a filter, a body means what blocks it.
function Chaser:sees(thing)
  local x, y = eyeOf(self)
  local toX, toY = eyeOf(thing)
  local distance = math.sqrt((toX - x) ^ 2 + (toY - y) ^ 2)
  local ahead = (toX - x) * math.cos(self.angle) + (toY - y) * math.sin(self.angle)
  return distance <= SIGHT and ahead >= distance * math.cos(HALF_CONE)
    and not self.game.world:raycast(x, y, toX, toY, self.body)
end

-- The same cone as a polygon, for drawing. The list is refilled, so it makes no garbage.
function Chaser:cone()
  local x, y = eyeOf(self)
  self.view = self.game.world:visibility(x, y, SIGHT, self.body, self.view, self.angle - HALF_CONE,
    self.angle + HALF_CONE)
  return self.view
end

-- Goes from cell to cell, never straight back: mostly toward the hero, or away when scared.
-- For a while after it has seen the hero, it does not stray.
function Chaser:update(dt)
  self.hunts = self:sees(self.game.hero) and HUNT_SECONDS or self.hunts - dt
  local x, y = self.body:getPosition()
  local goalX, goalY = cornerOf(self.col, self.row)
  local dx, dy = goalX - x, goalY - y
  local distance = math.abs(dx) + math.abs(dy)
  local stride = CHASER_SPEED * dt * (self.scared > 0 and 0.6 or 1)
  local share = stride / math.max(distance, stride)
  self.body:move(dx * share, dy * share)
  if share < 1 then return end

  local heroCol, heroRow = self.game:cellOf(self.game.hero)
  local best, bestCost = 1, math.huge
  for i, way in ipairs(WAYS) do
    local col, row = self.col + way[1], self.row + way[2]
    local cost = (math.abs(col - heroCol) + math.abs(row - heroRow)) * (self.scared > 0 and -1 or 1)
      + self.game.random(0, self.hunts > 0 and 0 or 4) + (i == self.back and 1000 or 0)
    if self.game.walls:get(col, row) == 0 and cost < bestCost then best, bestCost = i, cost end
  end
  self.col, self.row = self.col + WAYS[best][1], self.row + WAYS[best][2]
  self.back, self.angle = (best + 1) % 4 + 1, (best - 1) * math.pi / 2
end

-- The game.

---@class sdlcollide.Maze
---@field world sdlcollide.World
---@field walls sdlcollide.TileMap
---@field hero table
---@field chasers table[]
---@field things table[] back to front
---@field random fun(low: number, high: number): number
---@field time number
---@field score integer
---@field lives integer
---@field caught integer
---@field foodLeft integer
local Game = { title = "Maze", width = COLS * TILE, height = TOP + ROWS * TILE,
  hint = "Arrows move. A star lets you catch the beetles" }
Game.__index = Game
Game.debugView = { y = -TOP }

---@param random fun(low: number, high: number): number
function Game.new(random)
  local game = setmetatable({ world = sc.newWorld(), walls = sc.tileMap(COLS, ROWS, TILE, TILE),
    things = {}, random = random, time = 0, score = 0, lives = 3, caught = 0 }, Game)
  for row = 1, ROWS do
    for col = 1, COLS do game.walls:set(col, row, PLAN[row]:sub(col, col) == "#" and 1 or 0) end
  end
  game.world:add({}, game.walls, { layer = "wall", against = {}, static = true })
  game.foodLeft = #game:spawnAll(Pellet, "%.") + #game:spawnAll(Star, "%*")
  game.hero = game:spawnAll(Hero, "H")[1]
  game.chasers = game:spawnAll(Chaser, "C")
  for i, chaser in ipairs(game.chasers) do chaser.wait = i end
  return game
end

---Adds a thing wherever the plan has a mark, and lists them.
function Game:spawnAll(class, mark)
  local spawned = {}
  for row = 1, ROWS do
    for col in PLAN[row]:gmatch("()" .. mark) do
      local thing = setmetatable({ game = self, homeCol = col, homeRow = row }, class)
      thing.body = self.world:add(thing, class.shape, class.options)
      sendHome(thing, 0)
      table.insert(spawned, thing)
      table.insert(self.things, thing)
    end
  end
  return spawned
end

function Game:cellOf(thing)
  return self.walls:cellAt(eyeOf(thing))
end

function Game:isOver()
  return self.lives == 0 or self.foodLeft == 0
end

function Game:update(input, dt)
  if self:isOver() then return end
  self.time = self.time + dt
  for _, thing in ipairs(self.things) do
    thing.wait, thing.scared = thing.wait - dt, thing.scared - dt
    if thing.update and thing.wait <= 0 then thing:update(dt, input) end
  end
  self.world:testCollisions()
end

-- Row by row, between each two edges that the row crosses.
local function fillPolygon(window, points)
  local top, bottom, crossings = math.huge, -math.huge, {}
  for i = 2, #points, 2 do top, bottom = math.min(top, points[i]), math.max(bottom, points[i]) end
  for y = math.floor(top) + 0.5, bottom do
    local x1, y1 = points[#points - 1], points[#points]
    for i = 1, #points, 2 do
      local x2, y2 = points[i], points[i + 1]
      if (y1 < y) ~= (y2 < y) then
        table.insert(crossings, math.floor(x1 + (x2 - x1) * (y - y1) / (y2 - y1) + 0.5))
      end
      x1, y1 = x2, y2
    end
    table.sort(crossings)
    while #crossings > 0 do
      local right, left = table.remove(crossings), table.remove(crossings)
      window:fillRect(left, TOP + y - 0.5, right - left, 1)
    end
  end
end

---@param window sdlcollide.Window
function Game:draw(window)
  for row = 1, ROWS do
    for col = 1, COLS do
      -- Frames 0 to 15 are walls, by the sides on which they go on. Frame 16 is the floor.
      local frame, x, y = 0, cornerOf(col, row)
      for i, way in ipairs(WAYS) do
        frame = frame + self.walls:get(col + way[1], row + way[2]) * 2 ^ (i - 1)
      end
      if self.walls:get(col, row) == 0 then frame = 16 end
      window:drawFrame(tiles, frame * TILE, 0, TILE, TILE, x, TOP + y)
    end
  end
  for _, chaser in ipairs(self.chasers) do
    if chaser.scared <= 0 then
      window:setColor(255, chaser.hunts > 0 and 70 or 230, 90, 70)
      fillPolygon(window, chaser:cone())
    end
  end
  window:setColor(255, 255, 255)
  for _, thing in ipairs(self.things) do
    if not thing.body:isRemoved() then
      local x, y = thing.body:getPosition()
      local looksScared = thing.scared > 1.5 or thing.scared > 0 and thing.scared % 0.3 < 0.15
      local frame = thing.sprite + (looksScared and 4 or 0) + math.floor(self.time * 10) % 4
      window:drawFrame(sprites, frame * TILE, 0, TILE, TILE, x + 16, TOP + y + 16, thing.angle,
        1, 1, 16, 16)
    end
  end

  for life = 1, self.lives do window:drawFrame(sprites, 0, 0, TILE, TILE, life * 30 - 22, -1) end
  window:text(self.foodLeft .. " TO GO", self.width / 2, 8, 2, "center")
  window:text(("SCORE %05d"):format(self.score), self.width - 12, 8, 2, "right")
  if self:isOver() then
    window:setColor(0, 0, 12, 200)
    window:fillRect(0, 200, self.width, 120)
    window:setColor(255, 255, 255)
    window:text(self.lives > 0 and "CLEARED" or "GAME OVER", self.width / 2, 220, 6, "center")
    window:text("PRESS R TO PLAY AGAIN", self.width / 2, 284, 2, "center")
  end
end

---Whether a body of a layer, within `reach` of the middle of a cell, is one that is not scared.
function Game:isNear(layer, col, row, reach)
  local x, y = cornerOf(col + 0.5, row + 0.5)
  local body = self.world:queryCircle(x, y, reach, layer)[1]
  return body and body:getEntity().scared < 1
end

---Plays without a keyboard: searches outward for food, by cells that no chaser is near.
function Game:autopilot(input)
  local col, row = self:cellOf(self.hero)
  local queue, seen, goal = { { col = col, row = row } }, {}, nil
  for _, cell in ipairs(queue) do
    goal = cell.first or cell
    if self:isNear("food", cell.col, cell.row, 1) then break end
    for _, way in ipairs(WAYS) do
      local c, r = cell.col + way[1], cell.row + way[2]
      if not seen[r * COLS + c] and self.walls:get(c, r) == 0
        and not self:isNear("chaser", c, r, 36) then
        local step = { col = c, row = r }
        seen[r * COLS + c], step.first = true, cell.first or step
        table.insert(queue, step)
      end
    end
  end
  local x, y = self.hero.body:getPosition()
  local goalX, goalY = cornerOf(goal.col, goal.row)
  input.left, input.right = goalX < x - 2, goalX > x + 2
  input.up, input.down = goalY < y - 2, goalY > y + 2
end

function Game:report()
  return ("score: %d\nlives: %d\nfood left: %d\nchasers caught: %d")
    :format(self.score, self.lives, self.foodLeft, self.caught)
end

return Game
