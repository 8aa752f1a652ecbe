-- Glider, a side-scrolling shooter. Play it with `sdlcollide-demo glider`.
-- Everything on screen is a body whose shape is its sprite's pixels, and every rule is a
-- HandleCollision method. To make it yours, copy this file and the glider folder beside it.
local sc = require "sdlcollide"

local WIDTH, HEIGHT = 800, 450
local IMAGES = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$") .. "glider/"

---Makes a class of things, with a mask for each frame of its sprite sheet.
---@param class table `image` and its `frames`; the body's `layer`, `against` and `z`
---@return table
local function kind(class)
  class.sheet = assert(sc.loadSurface(IMAGES .. class.image, { colorKey = class.colorKey }))
  local sheetWidth, height = class.sheet:getSize()
  class.w, class.h = sheetWidth / (class.frames or 1), height
  class.masks = {}
  for i = 1, class.frames or 1 do
    class.masks[i] = class.sheet:toMask((i - 1) * class.w, 0, class.w, class.h)
  end
  class.__index = class
  return class
end

local function centre(thing)
  local x, y = thing.body:getPosition()
  return x + thing.w / 2, y + thing.h / 2
end

-- The cast. A thing's hook is called only for the layers that it is `against`.

local Glider = kind { image = "glider.png", frames = 4, energy = 100,
  layer = "glider", against = { "scrap", "enemy", "bolt", "powerUp" } }
local LargeScrap = kind { image = "scrap-large.png", frames = 32, damage = 15,
  layer = "scrap", against = { "glider", "shot" } }
local SmallScrap = kind { image = "scrap-small.png", frames = 32, damage = 5,
  layer = "scrap", against = { "glider", "shot" } }
local Enemy = kind { image = "enemy.bmp", colorKey = { 255, 0, 255 }, frames = 2,
  energy = 30, damage = 30, layer = "enemy", against = { "glider", "shot" } }
local PowerUp = kind { image = "power-up.png", frames = 8, bonus = 25,
  layer = "powerUp", against = { "glider" } }
local Shot = kind { image = "shot.png", damage = 10,
  layer = "shot", against = { "scrap", "enemy" } }
local Bolt = kind { image = "bolt.png", damage = 10, layer = "bolt", against = { "glider" } }

-- Nothing is against these, nor they against anything, so they cost no shape tests. The action
-- is on plane 0, and the backdrops are on three planes behind it.
local Explosion = kind { image = "explosion.png", frames = 16, layer = "scenery", against = {} }
local Ridge = kind { image = "ridge.png", z = 1, layer = "scenery", against = {} }
local Mountains = kind { image = "mountains.png", z = 2, layer = "scenery", against = {} }
local Sky = kind { image = "sky.png", z = 3, layer = "scenery", against = {} }

-- The rules. Each side of a collision looks after itself: both hooks are called, even when the
-- first removes its own body.

function Glider:HandleCollision(other)
  if other.bonus then
    self.energy = math.min(self.energy + other.bonus, Glider.energy)
    self.game:award("power-ups", 50)
  else
    self.energy, self.flash = math.max(self.energy - other.damage, 0), 0.15
    self.game:award("hits taken", 0)
    if self.energy == 0 then self.game:explode(self, 1.6) end
  end
end

function LargeScrap:HandleCollision()
  local game, x, y = self.game, centre(self)
  for way = -1, 1, 2 do
    game:spawn(SmallScrap, x, y + way * 14, game.random(-110, -30), way * game.random(40, 110))
  end
  game:explode(self, 1)
  game:award("large scrap", 20)
end

function SmallScrap:HandleCollision()
  self.game:explode(self, 0.5)
  self.game:award("small scrap", 10)
end

function Enemy:HandleCollision(other)
  local loss = other == self.game.glider and self.energy or other.damage
  self.energy, self.flash = self.energy - loss, 0.08
  if self.energy <= 0 then
    self.game:explode(self, 1.3)
    self.game:award("enemies", 100)
  end
end

function PowerUp:HandleCollision()
  self.body:remove()
end

-- A pair whose body has gone is skipped, so a shot hits only the first thing on its path.
function Shot:HandleCollision()
  self.game:explode(self, 0.25)
end

Bolt.HandleCollision = Shot.HandleCollision

-- What things do by themselves, each frame.

function Glider:update(dt, input)
  local x, y = self.body:getPosition()
  local across = (input.right and x < WIDTH - self.w and 1 or 0) - (input.left and x > 0 and 1 or 0)
  local down = (input.down and y < HEIGHT - self.h and 1 or 0) - (input.up and y > 30 and 1 or 0)
  self.body:setVelocity(260 * across, 260 * down)
  self.reload = (self.reload or 0) - dt
  if input.fire and self.reload <= 0 then
    self.reload = 0.2
    self.game:spawn(Shot, x + 88, y + 34, 900, 0)
  end
end

function Enemy:update(dt)
  self.body:setVelocity(-90, 70 * math.cos(self.age * 2))
  self.reload = (self.reload or 0.5) - dt
  if self.reload <= 0 then
    local x, y = centre(self)
    self.reload = 2.2
    self.game:spawn(Bolt, x - 32, y, -320, 0)
  end
end

function Explosion:update()
  if self.frame == self.frames then self.body:remove() end
end

function Sky:update()
  local x, y = self.body:getPosition()
  if x <= -WIDTH then self.body:setPosition(x + WIDTH, y) end
end

Mountains.update, Ridge.update = Sky.update, Sky.update

-- The game.

---@class sdlcollide.Glider
---@field world sdlcollide.World
---@field glider table
---@field things table[] oldest first, which is also back to front
---@field random fun(low: number, high: number): number
---@field score integer
---@field tally table<string, integer>
---@field nextArrival number seconds until something comes in from the right
local Game = { title = "Glider", width = WIDTH, height = HEIGHT }
Game.__index = Game
Game.debugView = { filter = { "glider", "scrap", "enemy", "powerUp", "shot", "bolt" } }
Game.kinds = { LargeScrap = LargeScrap, SmallScrap = SmallScrap, Enemy = Enemy, PowerUp = PowerUp,
  Shot = Shot, Bolt = Bolt, Explosion = Explosion }

---@param random fun(low: number, high: number): number
function Game.new(random)
  local game = setmetatable({ world = sc.newWorld(), things = {}, random = random, score = 0,
    tally = {}, nextArrival = 0 }, Game)
  game:spawn(Sky, WIDTH / 2, HEIGHT / 2, -4, 0)
  game:spawn(Mountains, WIDTH / 2, HEIGHT - Mountains.h / 2, -30, 0)
  game:spawn(Ridge, WIDTH / 2, HEIGHT - Ridge.h / 2, -110, 0)
  game.glider = game:spawn(Glider, 110, HEIGHT / 2, 0, 0)
  return game
end

---Adds a thing with its centre at (x, y). Velocities are in pixels a second.
function Game:spawn(class, x, y, vx, vy)
  local thing = setmetatable({ game = self, age = 0, frame = 1, flash = 0, scale = 1 }, class)
  thing.body = self.world:add(thing, class.masks[1], {
    x = x - class.w / 2, y = y - class.h / 2, vx = vx, vy = vy,
    layer = class.layer, against = class.against, z = class.z,
  })
  table.insert(self.things, thing)
  return thing
end

function Game:explode(thing, scale)
  local x, y = centre(thing)
  self:spawn(Explosion, x, y, -50, 0).scale = scale
  thing.body:remove()
end

function Game:award(event, points)
  self.tally[event], self.score = (self.tally[event] or 0) + 1, self.score + points
end

function Game:update(input, dt)
  self.nextArrival = self.nextArrival - dt
  if self.nextArrival <= 0 then
    local luck = self.random(0, 1)
    local class = luck < 0.12 and PowerUp or luck < 0.3 and Enemy or LargeScrap
    self:spawn(class, WIDTH + 40, self.random(70, HEIGHT - 60), self.random(-190, -90),
      self.random(-15, 15))
    self.nextArrival = self.random(0.5, 0.9) / (1 + self.score / 10000)
  end

  -- Moves every body, and calls HandleCollision on those that collided, even in mid-flight.
  self.world:step(dt)

  for i = #self.things, 1, -1 do
    local thing = self.things[i]
    local x, y = thing.body:getPosition()
    local gone = x < -thing.w or x > WIDTH + 40 or y < -thing.h or y > HEIGHT
    if gone and not thing.z then thing.body:remove() end
    if thing.body:isRemoved() then
      table.remove(self.things, i)
    else
      thing.age, thing.flash = thing.age + dt, thing.flash - dt
      thing.frame = math.floor(thing.age * 24) % #thing.masks + 1
      thing.body:setShape(thing.masks[thing.frame])
      if thing.update then thing:update(dt, input) end
    end
  end
end

---@param window sdlcollide.Window
function Game:draw(window)
  for _, thing in ipairs(self.things) do
    local x, y = centre(thing)
    local w, h, shade = thing.w, thing.h, thing.flash > 0 and 90 or 255
    window:setColor(255, shade, shade)
    window:drawFrame(thing.sheet, (thing.frame - 1) * w, 0, w, h,
      x, y, 0, thing.scale, thing.scale, w / 2, h / 2)
    if thing.z then window:draw(thing.sheet, x + w / 2, y - h / 2) end -- backdrops repeat
  end

  local energy = self.glider.energy
  window:setColor(0, 0, 12, 150)
  window:fillRect(0, 0, WIDTH, 30)
  window:setColor(52, 58, 92)
  window:fillRect(96, 8, 204, 14)
  window:setColor(energy > 30 and 70 or 255, energy > 30 and 220 or 80, 110)
  window:fillRect(98, 10, 2 * energy, 10)
  window:setColor(230, 236, 255)
  window:text("ENERGY", 12, 8, 2)
  window:text(("SCORE %06d"):format(self.score), WIDTH - 12, 8, 2, "right")
  if energy == 0 then
    window:text("GAME OVER", WIDTH / 2, 170, 6, "center")
    window:text("PRESS R TO FLY AGAIN", WIDTH / 2, 230, 2, "center")
  end
end

---Plays without a keyboard: lines up with the nearest thing ahead, and shoots.
function Game:autopilot(input)
  local x, y = centre(self.glider)
  local target, targetX, targetY = nil, WIDTH, HEIGHT / 2
  for _, body in ipairs(self.world:queryRect(x, 0, WIDTH, HEIGHT, Glider.against)) do
    local thing = body:getEntity()
    local thingX, thingY = centre(thing)
    if thingX < targetX and thing.layer ~= "bolt" then
      target, targetX, targetY = thing, thingX, thingY - 13 -- the gun is below the centre
    end
  end
  input.up, input.down = targetY < y - 5, targetY > y + 5
  input.fire = target ~= nil
end

function Game:report()
  local lines = { "score: " .. self.score, "energy: " .. self.glider.energy }
  for _, event in ipairs { "large scrap", "small scrap", "enemies", "power-ups", "hits taken" } do
    table.insert(lines, event .. ": " .. (self.tally[event] or 0))
  end
  return table.concat(lines, "\n")
end

return Game
