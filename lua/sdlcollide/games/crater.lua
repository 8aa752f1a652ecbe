-- Crater, a dig for crystals. Play it with `sdlcollide-demo crater`.
-- The ground is the mask of a picture. Walkers cross it by `walk`, grenades bounce on it by `step`,
-- and blasts erase all but its steel. What they cut loose falls.
-- To make it yours, copy this file and the crater folder beside it.
local sc = require "sdlcollide"

local WIDTH, HEIGHT, GRAVITY = 800, 450, 900
local JUMP_SPEED, FUSE_SECONDS, BLAST_RADIUS = 400, 1.1, 34
local LEDGE = { x = 352, y = 196, w = 96, h = 10 }

local IMAGES = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$") .. "crater/"
local function load(name) return assert(sc.loadSurface(IMAGES .. name .. ".png")) end
local sky, ledge = load("sky"), load("ledge")

---Makes a class of things. A thing's position is the middle of its sprite.
---@param class table `image` and its `frames`; the body's `shape` and `options`
---@return table
local function kind(class)
  class.sheet = load(class.image)
  local sheetWidth, height = class.sheet:getSize()
  class.w, class.h, class.__index = sheetWidth / class.frames, height, class
  return class
end

local SOLID = { "ground", "ledge" }
local Hero = kind { image = "miner", frames = 8, speed = 120, energy = 100, reload = 0,
  shape = sc.capsule(0, -8, 0, 9, 7), options = { layer = "hero", blockedBy = SOLID,
    against = { "blast", "crawler" }, maxSlope = math.pi / 3, stepHeight = 4,
    slideOnWalls = true } }
local Crawler = kind { image = "crawler", frames = 8, speed = 35, damage = 10,
  shape = sc.circle(0, 2, 9), options = { layer = "crawler", blockedBy = SOLID,
    against = { "blast" }, maxSlope = math.pi / 3, slideOnWalls = true } }
local Grenade = kind { image = "grenade", frames = 4, shape = sc.circle(0, 0, 4),
  options = { layer = "grenade", against = SOLID, mass = 1, restitution = 0.9 } }
local Blast = kind { image = "blast", frames = 12, damage = 25,
  shape = sc.circle(0, 0, BLAST_RADIUS), options = { layer = "blast", against = {} } }
local Crystal = kind { image = "crystal", frames = 8, shape = sc.circle(0, 0, 11),
  options = { layer = "crystal", against = { "hero" }, sensor = true } }

-- The land, and each rock that has broken off it. Its position is its picture's top-left corner.
local Ground = {}
Ground.__index = Ground
local LAND = { layer = "ground", against = { "blast" }, static = true }
local ROCK = { layer = "ground", against = { "blast" },
  blockedBy = { "ground", "ledge", "hero", "crawler", "grenade" } }
local BURN_RADIUS, SMALLEST_ROCK = BLAST_RADIUS + 5, 40
local BURN = sc.circle(0, 0, BURN_RADIUS)

local function newGround(game, picture, x, y, options)
  local ground = setmetatable({ game = game, picture = picture, mask = picture:toMask(),
    steel = picture:colorMask(150, 160, 180, 40), fall = 0 }, Ground)
  ground.body = game.world:add(ground, ground.mask, options)
  ground.body:setPosition(x, y)
  return ground
end

-- The rules.

-- Called once for each collision, however long it lasts.
function Hero:BeginCollision(other)
  self.energy, self.flash, self.fall = math.max(self.energy - other.damage, 0), 0.2, -220
  if self.energy == 0 then self.body:remove() end
end

function Crawler:HandleCollision()
  self.body:remove()
  self.game.score = self.game.score + 50
end

function Crystal:HandleCollision()
  self.body:remove()
  self.game.score, self.game.crystalsLeft = self.game.score + 100, self.game.crystalsLeft - 1
end

-- The world has bounced it already. This is friction, which holds a slow one on a slope.
function Grenade:HandleCollision()
  local vx, vy = self.body:getVelocity()
  local kept = vx * vx + vy * vy > 170 * 170 and 0.6 or 0.1
  self.body:setVelocity(vx * kept, vy * kept)
end

-- The body shares the mask, so the hole is there at once. The picture gets it too.
function Ground:clear(part)
  self.picture:fill(part, 0, 0, 0, 0, 0, 0)
  return self.mask:erase(part)
end

function Ground:breakOff(island)
  if island:count() >= SMALLEST_ROCK then
    local left, top, w, h = island:getBounds()
    local picture, around = sc.newSurface(w, h, self.picture:getPixels(left, top, w, h)),
      island:clone()
    around:invert()
    picture:fill(around, -left, -top, 0, 0, 0, 0)
    local x, y = self.body:getPosition()
    table.insert(self.game.rocks, newGround(self.game, picture, x + left, y + top, ROCK))
  end
  self:clear(island)
end

function Ground:HandleCollision(_, _, blastBody)
  local x, y = blastBody:getPosition()
  local left, top = self.body:getPosition()
  x, y = x - left, y - top
  local size = 2 * BURN_RADIUS + 1
  local soil = self.mask:clone(x - BURN_RADIUS, y - BURN_RADIUS, size, size)
  soil:erase(self.steel)
  soil:intersect(BURN, x, y)
  self.picture:fill(soil, 0, 0, 58, 28, 40)
  soil:intersect(Blast.shape, x, y)
  self.game.dug = self.game.dug + self:clear(soil)

  -- Only the land that reaches the bottom stays. A rock gives way to its pieces.
  local isLand = self == self.game.ground
  for _, island in ipairs(self.mask:islands()) do
    local _, islandTop, _, height = island:getBounds()
    if not isLand or islandTop + height < HEIGHT then self:breakOff(island) end
  end
  if not isLand then self.body:remove() end
end

-- What things do by themselves, each frame.

---All that a side-view character needs: gravity, one `walk`, and a look at what it ended on.
local function walk(thing, way, dt)
  thing.fall = thing.fall + GRAVITY * dt
  thing.body:walk(way * thing.speed * dt, thing.fall * dt)
  if thing.body:isOnFloor() then thing.fall = math.min(thing.fall, 0) end
  if thing.body:isOnCeiling() then thing.fall = math.max(thing.fall, 0) end
  if way == 0 then thing.age = 0 else thing.facing = way end
end

function Hero:update(dt, input)
  -- Kicking off walls is the way out of a deep hole.
  local hasFooting = self.body:isOnFloor() or self.body:isOnWall() and self.fall > 0
  if input.up and hasFooting then self.fall = -JUMP_SPEED end
  self.body:setDropThrough(input.down == true)
  walk(self, (input.right and 1 or 0) - (input.left and 1 or 0), dt)
  self.reload = self.reload - dt
  if input.fire and self.reload <= 0 then
    self.reload = 0.6
    local grenade = self.game:spawn(Grenade, self.body:getPosition())
    if not input.down then grenade.body:setVelocity(self.facing * 170, -200) end
  end
end

function Crawler:update(dt)
  local x = self.body:getPosition()
  walk(self, self.facing, dt)
  if self.body:isOnWall() and self.body:getPosition() == x then self.facing = -self.facing end
end

function Ground:update(dt)
  self.fall = self.fall + GRAVITY * dt
  local _, _, hits = self.body:move(0, self.fall * dt, "stop")
  if hits > 0 then self.fall = 0 end
end

function Grenade:update(dt)
  local vx, vy = self.body:getVelocity()
  self.body:setVelocity(vx, vy + GRAVITY * dt)
  if self.age >= FUSE_SECONDS then
    self.game:spawn(Blast, self.body:getPosition())
    self.body:remove()
  end
end

-- It acts for one step. The rest is smoke.
function Blast:update()
  self.body:setActive(false)
  if self.age * 20 >= self.frames then self.body:remove() end
end

-- The game.

---@class sdlcollide.Crater
---@field world sdlcollide.World
---@field ground table
---@field hero table
---@field things table[]
---@field rocks table[]
---@field dug integer
---@field score integer
---@field crystalsLeft integer
---@field frames integer
local Game = { title = "Crater", width = WIDTH, height = HEIGHT,
  hint = "Arrows walk, jump and drop. Space throws a grenade" }
Game.__index = Game
Game.kinds = { Crawler = Crawler, Grenade = Grenade, Blast = Blast, Crystal = Crystal }

---@param random fun(low: number, high: number): number
function Game.new(random)
  local world = sc.newWorld()
  local game = setmetatable({ world = world, things = {}, rocks = {}, score = 0, dug = 0,
    crystalsLeft = 6, frames = 0 }, Game)
  game.ground = newGround(game, load("ground"), 0, 0, LAND)
  world:add({}, sc.chain { 0, -HEIGHT, 0, HEIGHT, WIDTH, HEIGHT, WIDTH, -HEIGHT },
    { layer = "ground", against = {}, static = true })
  world:add({}, sc.rect(LEDGE.x, LEDGE.y, LEDGE.w, LEDGE.h),
    { layer = "ledge", against = {}, static = true, oneWay = true })

  local function spawnAt(class, x, depth)
    local _, _, _, _, _, surfaceY = world:raycast(x, 0, x, HEIGHT, "ground")
    return game:spawn(class, x, surfaceY + depth)
  end
  game:spawn(Crystal, LEDGE.x + LEDGE.w / 2, LEDGE.y - 50)
  for i = 1, 5 do spawnAt(Crystal, 60 + i * 125 + random(-30, 30), random(22, 32)) end
  for i = 1, 3 do spawnAt(Crawler, 150 + i * 190 + random(-40, 40), -40).facing = -1 end
  game.hero = spawnAt(Hero, 40, -40)
  return game
end

function Game:spawn(class, x, y)
  local thing = setmetatable({ game = self, age = 0, fall = 0, flash = 0, facing = 1 }, class)
  thing.body = self.world:add(thing, class.shape, class.options)
  thing.body:setPosition(x, y)
  table.insert(self.things, thing)
  return thing
end

function Game:isOver()
  return self.hero.energy == 0 or self.crystalsLeft == 0
end

function Game:update(input, dt)
  if self:isOver() then return end
  self.frames = self.frames + 1
  self.world:step(dt)
  for i = #self.rocks, 1, -1 do
    local rock = self.rocks[i]
    if rock.body:isRemoved() then table.remove(self.rocks, i) else rock:update(dt) end
  end
  for i = #self.things, 1, -1 do
    local thing = self.things[i]
    thing.age, thing.flash = thing.age + dt, thing.flash - dt
    if thing.update and not thing.body:isRemoved() then thing:update(dt, input) end
    if thing.body:isRemoved() then table.remove(self.things, i) end
  end
end

---@param window sdlcollide.Window
function Game:draw(window)
  window:draw(sky, 0, 0)
  window:draw(ledge, LEDGE.x, LEDGE.y)
  window:draw(self.ground.picture, 0, 0)
  for _, rock in ipairs(self.rocks) do window:draw(rock.picture, rock.body:getPosition()) end
  for _, thing in ipairs(self.things) do
    local x, y = thing.body:getPosition()
    local w, h, shade = thing.w, thing.h, thing.flash > 0 and 90 or 255
    window:setColor(255, shade, shade)
    window:drawFrame(thing.sheet, math.floor(thing.age * 20) % thing.frames * w, 0, w, h,
      x, y, 0, thing.facing, 1, w / 2, h / 2)
  end

  local energy = self.hero.energy
  window:setColor(0, 0, 12, 150)
  window:fillRect(0, 0, WIDTH, 30)
  window:setColor(52, 58, 92)
  window:fillRect(96, 8, 204, 14)
  window:setColor(energy > 30 and 70 or 255, energy > 30 and 220 or 80, 110)
  window:fillRect(98, 10, 2 * energy, 10)
  window:setColor(230, 236, 255)
  window:text("ENERGY", 12, 8, 2)
  window:text(("%d TO FIND   SCORE %04d"):format(self.crystalsLeft, self.score), WIDTH - 12, 8, 2,
    "right")
  if self:isOver() then
    window:text(energy > 0 and "ALL FOUND" or "GAME OVER", WIDTH / 2, 70, 6, "center")
    window:text("PRESS R TO DIG AGAIN", WIDTH / 2, 130, 2, "center")
  end
end

---Plays without a keyboard: goes to the nearest crystal, and mines it if it is out of reach.
function Game:autopilot(input)
  local body, goalX, goalY = self.hero.body, math.huge, 0
  local x, y = body:getPosition()
  for _, crystal in ipairs(self.world:queryRect(0, 0, WIDTH, HEIGHT, "crystal")) do
    if math.abs(crystal:getPosition() - x) < math.abs(goalX - x) then
      goalX, goalY = crystal:getPosition()
    end
  end
  -- Trying to either side gets it off the rim of a hole.
  goalX = goalX + (math.floor(self.frames / 80) % 3 - 1) * 14
  local isThere = math.abs(goalX - x) < 3
  local grenade = self.world:queryCircle(x, y, 70, "grenade")[1]
  local crawler = self.world:queryCircle(x + self.hero.facing * 120, y, 30, "crawler")[1]
  input.down = isThere and goalY > y + 25
  input.fire = self.hero.reload < -1 and body:isOnFloor() and (input.down or crawler ~= nil)
  if grenade then goalX = grenade:getPosition() > x and 0 or WIDTH end
  input.left, input.right = goalX < x - 2, goalX > x + 2
  input.up = body:isOnWall() and not input.down or isThere and goalY < y
    or #self.world:queryCircle(x, y, 32, "crawler") > 0
end

function Game:report()
  return ("score: %d\nenergy: %d\ncrystals left: %d\npixels dug: %d")
    :format(self.score, self.hero.energy, self.crystalsLeft, self.dug)
end

return Game
