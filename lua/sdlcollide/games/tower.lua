-- Tower, a climb to the bell. Play it with `sdlcollide-demo tower`.
-- Each frame shoves the lifts, walks everybody else, and then lets the hooks apply the rules. The
-- world is saved before each, so that time can run backward.
-- To make it yours, copy this file and the tower folder beside it.
local sc = require "sdlcollide"

-- # brick, / and \ slopes, = one-way ledge, H hero, s slime, u urchin, c crate, B bell
local PLAN = {
  [[                                        ]],
  [[                                        ]],
  [[                                        ]],
  [[                                        ]],
  [[#                                      #]],
  [[#                   B       s          #]],
  [[####################################===#]],
  [[#                                      #]],
  [[#                                   ===#]],
  [[#                                      #]],
  [[#                                   ===#]],
  [[#                                      #]],
  [[#                                   ===#]],
  [[#   ########        #####          #####]],
  [[#                                      #]],
  [[#                                      #]],
  [[#                                      #]],
  [[#                                      #]],
  [[#     u                                #]],
  [[################           #########   #]],
  [[#                                      #]],
  [[#                                      #]],
  [[#                                      #]],
  [[#                            ###########]],
  [[#      /##\           c      ###########]],
  [[# H   /####\    s     c      ###########]],
  [[########################################]],
}
local TILE, TILE_IDS = 20, { ["#"] = 1, ["/"] = 2, ["\\"] = 3, ["="] = 4 }
local WIDTH, HEIGHT = #PLAN[1] * TILE, #PLAN * TILE
local GRAVITY, JUMP_SPEED, SWING_SECONDS, REWIND_FRAMES = 1000, 320, 0.25, 600
local FIELD = { x = 500, y = 140, w = 210, h = 120 } -- where gravity is flipped

-- Each goes from x, y by dx, dy and back, or rocks by `turn` to either side.
local LIFTS = {
  riser = { image = "lift", x = 750, y = 455, dy = -70, seconds = 4 },
  ferry = { image = "lift", x = 510, y = 385, dx = -160, seconds = 6 },
  crusher = { image = "crusher", x = 210, y = 300, dy = 60, seconds = 2.5 },
  cloud = { image = "cloud", x = 50, y = 350, dy = -85, seconds = 4, oneWay = true },
  seesaw = { image = "beam", x = 320, y = 265, turn = 0.4, seconds = 5 },
}

local IMAGES = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$") .. "tower/"
local function load(name) return assert(sc.loadSurface(IMAGES .. name .. ".png")) end
local backdrop, tiles, sprites = load("backdrop"), load("tiles"), load("sprites")
for _, lift in pairs(LIFTS) do lift.picture = load(lift.image) end

---Makes a class of things. A thing's position is the middle of its sprite.
---@param sprite integer? the first of its four frames in the sheet
---@param shape sdlcollide.Shape?
---@param options sdlcollide.BodyOptions
local function kind(sprite, shape, options)
  local class = { sprite = sprite, shape = shape, options = options }
  class.__index = class
  return class
end

local SOLID = { "wall", "lift", "crate" }
local ENEMY = { layer = "enemy", against = { "hero", "sword" }, blockedBy = SOLID,
  slideOnWalls = true }
local TRIGGER = { layer = "trigger", against = { "hero" }, sensor = true, static = true }
local Hero = kind(0, sc.rect(-6, -9, 12, 18), { layer = "hero", against = { "lift" },
  blockedBy = SOLID, stepHeight = 4, slideOnWalls = true })
local Sword = kind(4, sc.rect(0, -2, 20, 4), { layer = "sword", against = {}, sensor = true,
  active = false })
local Slime = kind(8, sc.rect(-8, -2, 16, 12), ENEMY)
local Urchin = kind(12, sc.circle(0, 1, 9), ENEMY)
local Crate = kind(16, sc.rect(-10, -10, 20, 20), { layer = "crate", against = {},
  blockedBy = { "wall", "lift", "crate", "hero" }, pushable = true, carrier = true,
  slideOnWalls = true })
local Bell = kind(20, sc.circle(0, 0, 10), TRIGGER)
local Field = kind(nil, sc.rect(0, 0, FIELD.w, FIELD.h), TRIGGER)
local Lift = kind(nil, nil, { layer = "lift", against = {}, static = true })
local CAST = { H = Hero, s = Slime, u = Urchin, c = Crate, B = Bell }

-- The rules.

function Hero:HandleCollision()
  if self.body:getCrusher() then self.fate = "CRUSHED" end
end

function Urchin:HandleCollision(other)
  if other == self.game.hero then other.fate = "STUNG" else self.body:remove() end
end

-- Where they first hit tells a stomp, however deep the hero has fallen since.
function Slime:HandleCollision(other, body, otherBody)
  local _, ny = otherBody:getImpact(body)
  if other == self.game.hero and ny and ny < -0.7 then
    other.fall = -0.7 * JUMP_SPEED
    body:remove()
  else
    Urchin.HandleCollision(self, other)
  end
end

function Field.BeginCollision(_, hero) hero:setUp(1) end
function Field.EndCollision(_, hero) hero:setUp(-1) end
function Bell.HandleCollision(_, hero) hero.fate = "RUNG" end

-- What things do by themselves, each frame.

-- It rests for a while at each end. `shove` takes the riders along, and pushes whatever is ahead.
function Lift:update(dt)
  local plan, x, y, angle = self.plan, self.body:getTransform()
  self.phase = (self.phase + dt / plan.seconds) % 1
  local wave = math.cos(self.phase * 2 * math.pi)
  local share = math.max(0, math.min(1, 0.5 - 0.65 * wave))
  self.body:shove(plan.x + (plan.dx or 0) * share - x, plan.y + (plan.dy or 0) * share - y,
    (plan.turn or 0) * wave - angle)
end

---Gravity and one `walk`. `fall` is a speed toward the thing's own feet.
local function walk(thing, speed, dt)
  local _, upY = thing.body:getUpDirection()
  thing.fall = thing.fall + GRAVITY * dt
  thing.body:walk(speed * dt, -upY * thing.fall * dt)
  if thing.body:isOnFloor() then thing.fall = math.min(thing.fall, 0) end
  if thing.body:isOnCeiling() then thing.fall = math.max(thing.fall, 0) end
  thing.age = speed == 0 and 0 or thing.age + dt
end

function Crate:update(dt) walk(self, 0, dt) end

function Slime:update(dt)
  local ahead = (self.body:getPosition() - self.homeX) * self.facing
  if ahead > 30 or self.body:isOnWall() then self.facing = -self.facing end
  walk(self, self.facing * 30, dt)
end
Urchin.update = Slime.update

function Hero:setUp(upY)
  self.body:setUpDirection(0, upY)
  self.fall = -self.fall
end

function Hero:update(dt, input)
  local body, way = self.body, (input.right and 1 or 0) - (input.left and 1 or 0)
  if body:isOnFloor() then
    -- A jump keeps the sideways speed of the lift that it leaves.
    self.drift = input.up and body:getCarry() / dt or 0
    if input.up then self.fall = -JUMP_SPEED end
  end
  walk(self, way * 110 + self.drift, dt)
  if way ~= 0 then self.facing = way end
  -- Mirroring the hero mirrors the sword too.
  local x, y = body:getPosition()
  local _, upY = body:getUpDirection()
  body:setTransform(x, y, 0, self.facing, -upY)
end

function Sword:update(dt, input)
  self.age = input.fire and self.age > 1.5 * SWING_SECONDS and 0 or self.age + dt
  self.body:setActive(self.age < SWING_SECONDS)
  self.body:attach(self.game.hero.body, 4, 2, -1.4 + 1.8 * math.min(self.age / SWING_SECONDS, 1))
end

-- The game.

---@class sdlcollide.Tower
---@field world sdlcollide.World
---@field map sdlcollide.TileMap
---@field hero table
---@field sword table
---@field lifts table<string, table>
---@field things table[] also the removed ones, which a rewind may bring back
---@field history table[] a ring of the last frames
---@field frames integer
---@field oldest integer the first frame that is still in the ring
---@field isRewinding boolean?
---@field retry integer the autopilot's
local Game = { title = "Tower", width = WIDTH, height = HEIGHT,
  hint = "Arrows walk and jump. Space strikes. Down rewinds time" }
Game.__index = Game

---@param random fun(low: number, high: number): number
function Game.new(random)
  local game = setmetatable({ world = sc.newWorld(), map = sc.tileMap(#PLAN[1], #PLAN, TILE, TILE),
    lifts = {}, things = {}, history = {}, frames = 0, oldest = 0, retry = 0 }, Game)
  game.map:define(2, sc.polygon { 0, TILE, TILE, 0, TILE, TILE })
  game.map:define(3, sc.polygon { 0, 0, TILE, TILE, 0, TILE })
  game.map:define(4, sc.rect(0, 0, TILE, 6), { oneWay = true })
  game.world:add({}, game.map, { layer = "wall", against = {}, static = true })
  game.world:add({}, sc.chain { TILE, 80, TILE, -HEIGHT, WIDTH - TILE, -HEIGHT, WIDTH - TILE, 80 },
    { layer = "wall", against = {}, static = true })
  game:spawn(Field, FIELD.x, FIELD.y)

  -- Things are updated in the order of their birth, and lifts must go first.
  for _, name in ipairs { "riser", "ferry", "crusher", "cloud", "seesaw" } do
    local plan = LIFTS[name]
    local w, h = plan.picture:getSize()
    local lift = game:spawn(Lift, plan.x, plan.y, sc.rect(-w / 2, -h / 2, w, h))
    lift.body:setOneWay(plan.oneWay == true)
    lift.plan, lift.phase, game.lifts[name] = plan, random(0, 1), lift
    lift:update(0)
  end
  for row, text in ipairs(PLAN) do
    for col, letter in text:gmatch("()(%S)") do
      ---@cast col -string, +integer
      game.map:set(col, row, TILE_IDS[letter] or 0)
      local class = CAST[letter]
      local thing = class and game:spawn(class, (col - 0.5) * TILE, (row - 0.5) * TILE)
      if letter == "H" then game.hero = thing end
    end
  end
  game.hero.fate, game.hero.drift, game.hero.leg = false, 0, 1
  game.sword = game:spawn(Sword, 0, 0)
  game.sword.age = 1
  return game
end

function Game:spawn(class, x, y, shape)
  local thing = setmetatable({ game = self, homeX = x, age = 0, fall = 0, facing = 1 }, class)
  thing.body = self.world:add(thing, shape or class.shape, class.options)
  thing.body:setPosition(x, y)
  table.insert(self.things, thing)
  return thing
end

local function copy(from, into)
  for key, value in pairs(from) do into[key] = value end
  return into
end

-- The world saves its bodies. The things' own fields are the game's to save.
function Game:remember()
  local place = self.frames % REWIND_FRAMES + 1
  local moment = self.history[place] or {}
  moment.state, self.history[place] = self.world:save(moment.state), moment
  for i, thing in ipairs(self.things) do moment[i] = copy(thing, moment[i] or {}) end
  self.frames = self.frames + 1
  self.oldest = math.max(self.oldest, self.frames - REWIND_FRAMES)
end

function Game:rewind()
  if self.frames == self.oldest then return end
  self.frames = self.frames - 1
  local moment = self.history[self.frames % REWIND_FRAMES + 1]
  self.world:restore(moment.state)
  for i, thing in ipairs(self.things) do copy(moment[i], thing) end
end

function Game:update(input, dt)
  self.isRewinding = input.down
  if input.down then return self:rewind() end
  if self.hero.fate then return end
  self:remember()
  for _, thing in ipairs(self.things) do
    if thing.update and not thing.body:isRemoved() then thing:update(dt, input) end
  end
  self.world:testCollisions()
end

local function drawThing(window, thing)
  local x, y, angle, sx, sy = thing.body:getTransform()
  if thing.plan then
    local w, h = thing.plan.picture:getSize()
    window:draw(thing.plan.picture, x, y, angle, 1, 1, w / 2, h / 2)
  elseif thing.sprite and thing.body:isActive() and not thing.body:isRemoved() then
    local frame = thing.sprite + math.floor(thing.age * 10) % 4
    window:drawFrame(sprites, frame * 48, 0, 48, 24, x, y, angle, sx, sy, 24, 12)
  end
end

---@param window sdlcollide.Window
function Game:draw(window)
  window:draw(backdrop, 0, 0)
  window:setColor(190, 130, 255, 50)
  window:fillRect(FIELD.x, FIELD.y, FIELD.w, FIELD.h)
  window:setColor(190, 130, 255, 170)
  for i = 0, 41 do
    window:fillRect(FIELD.x + 5 * i + 2, FIELD.y + (i * i * 37 - self.frames) % (FIELD.h - 6), 1, 6)
  end
  local rodX, rodY = self.lifts.crusher.body:getPosition()
  window:setColor(110, 124, 156)
  window:fillRect(rodX - 4, 280, 8, rodY - 280)
  window:setColor(255, 255, 255)
  for row = 1, #PLAN do
    for col = 1, #PLAN[1] do
      local id, x, y = self.map:get(col, row), self.map:getCellBounds(col, row)
      if id > 0 then window:drawFrame(tiles, (id - 1) * TILE, 0, TILE, TILE, x, y) end
    end
  end
  for _, thing in ipairs(self.things) do drawThing(window, thing) end

  if self.isRewinding then
    window:setColor(90, 150, 255, 50)
    window:fillRect(0, 0, WIDTH, HEIGHT)
  end
  window:setColor(230, 236, 255)
  window:text(self.isRewinding and "<< REWINDING" or "RING THE BELL", 12, 8, 2)
  window:text(("TIME %.1f"):format(self.frames / 60), WIDTH - 12, 8, 2, "right")
  if self.hero.fate then
    window:text(self.hero.fate, WIDTH / 2, 16, 5, "center")
    window:text(self.hero.fate == "RUNG" and "PRESS R TO CLIMB AGAIN" or "HOLD DOWN TO REWIND",
      WIDTH / 2, 62, 2, "center")
  end
end

-- The autopilot's way up. Each leg goes to x, y, or onto a lift, and waits for that lift's phase.
local ROUTE = {
  { x = 700, y = 451, "riser", 0.9 }, { y = 441, "riser", 0.45 },
  { x = 550, y = 371, "ferry", 0.95 }, { y = 371, "ferry", 0.45 },
  { x = 245, y = 371, "crusher", 0.85 }, { x = 50, y = 371, "cloud", 0.9 },
  { y = 336, "cloud", 0.45 }, { x = 230, y = 251, "seesaw", 0.15 },
  { y = 251, "seesaw", 0.65 }, { x = 750, y = 111 }, { x = 410, y = 111 },
}

---Plays without a keyboard. After a mishap it rewinds, waits a little and tries again.
function Game:autopilot(input)
  local hero, body, leg = self.hero, self.hero.body, ROUTE[self.hero.leg]
  local x, y = body:getPosition()
  local hasFallen = hero.leg > 1 and y > ROUTE[hero.leg - 1].y + 40
  if hasFallen or hero.fate and hero.fate ~= "RUNG" then self.retry = 100 end
  self.retry = math.max(self.retry - 1, 0)
  input.down = self.retry > 25
  if self.retry > 0 then return end

  local lift = self.lifts[leg[1]]
  local goalX = leg.x or lift.body:getPosition()
  local way = goalX > x + 2 and 1 or goalX < x - 2 and -1 or 0
  local isUnder = way == 0 and y > leg.y + 10
  if way == 0 and not isUnder and body:isOnFloor()
    and (not lift or (lift.phase - leg[2]) % 1 < 0.03) then
    hero.leg = math.min(hero.leg + 1, #ROUTE)
  end
  local function isAhead(class, reach)
    local enemy = self.world:raycast(x, y + 3, x + hero.facing * reach, y + 3, "enemy")
    return enemy ~= nil and getmetatable(enemy:getEntity()) == class
  end
  local _, upY = body:getUpDirection()
  local isBlocked = body:isOnWall() and body:testMove(way, 0, "stop") == x
  local isAtEdge = upY < 0 and not self.world:raycast(x + way * 6, y, x + way * 6, y + 40, SOLID)
  input.left, input.right, input.fire = way < 0, way > 0, isAhead(Urchin, 45)
  input.up = isUnder or way ~= 0 and (isBlocked or isAtEdge or isAhead(Slime, 62))
end

function Game:report()
  local beaten = 0
  for _, thing in ipairs(self.things) do beaten = beaten + (thing.body:isRemoved() and 1 or 0) end
  return ("bell: %s\nseconds: %.1f\nenemies beaten: %d")
    :format(self.hero.fate == "RUNG" and "rung" or "not rung", self.frames / 60, beaten)
end

return Game
