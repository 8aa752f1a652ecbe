-- Billiards: clear the table in as few shots as you can. Play it with `sdlcollide-demo billiards`.
-- Balls have a mass, so `world:step` bounces them. Pockets are sensors, the rules are their hooks,
-- and the aim line is a sweep of the cue ball.
local sc = require "sdlcollide"

local IMAGES = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$") .. "billiards/"
local TABLE = assert(sc.loadSurface(IMAGES .. "table.png"))
local BALLS = assert(sc.loadSurface(IMAGES .. "balls.png")) -- 16 frames of 28 by 28
local CUE = assert(sc.loadSurface(IMAGES .. "cue.png"))

local LEFT, TOP, RIGHT, BOTTOM, MIDDLE_X, MIDDLE_Y = 60, 80, 740, 420, 400, 250
local RADIUS, HARDEST = 11, 1500 -- pixels, and pixels a second
local BALL = sc.circle(0, 0, RADIUS)
local RACK = { 1, 9, 2, 10, 8, 3, 11, 7, 14, 4, 5, 13, 15, 6, 12 }

---@class sdlcollide.Billiards
---@field world sdlcollide.World
---@field balls table[] those on the table, without the cue ball
---@field cueBall table
---@field potted integer[] the numbers of the balls that went down
---@field random fun(low: number, high: number): number
---@field angle number of the aim
---@field power number from 0 to 1; it grows while fire is held
local Game = { title = "Billiards", width = 800, height = 470,
  hint = "Arrows aim, up and down finely. Hold space, then let go" }
Game.__index = Game

Game.pockets = { { LEFT - 3, TOP - 3 }, { MIDDLE_X, TOP - 12 }, { RIGHT + 3, TOP - 3 },
  { LEFT - 3, BOTTOM + 3 }, { MIDDLE_X, BOTTOM + 12 }, { RIGHT + 3, BOTTOM + 3 } }

-- Each cushion is cut back at its ends, to make the jaws of the pockets.
Game.cushions = {}
for _, side in ipairs { { TOP, -14, LEFT }, { BOTTOM, 14, RIGHT } } do
  local y, out, x = side[1], side[2], side[3]
  table.insert(Game.cushions,
    { LEFT + 24, y, MIDDLE_X - 23, y, MIDDLE_X - 18, y + out, LEFT + 10, y + out })
  table.insert(Game.cushions,
    { RIGHT - 24, y, MIDDLE_X + 23, y, MIDDLE_X + 18, y + out, RIGHT - 10, y + out })
  table.insert(Game.cushions,
    { x, TOP + 24, x, BOTTOM - 24, x + out, BOTTOM - 10, x + out, TOP + 10 })
end

-- The rules. A pocket's hook is called for a ball even if one step takes it right across.

local Pocket = {}
Pocket.__index = Pocket

function Pocket:HandleCollision(ball)
  ball:drop(self.game)
end

local Ball = {}
Ball.__index = Ball

function Ball:drop(game)
  self.body:remove()
  table.insert(game.potted, self.number)
end

local CueBall = { number = 0 }
CueBall.__index = CueBall

function CueBall:BeginCollision(other)
  if other.number then self.hasHit = true end
end

function CueBall:drop()
  self.body:setActive(false)
  self.body:setVelocity(0, 0)
end

-- The game.

---@param random fun(low: number, high: number): number
function Game.new(random)
  local game = setmetatable({ world = sc.newWorld(), random = random, balls = {}, potted = {},
    shots = 0, fouls = 0, angle = 0, power = 0 }, Game)
  for _, points in ipairs(Game.cushions) do
    game.world:add({}, sc.polygon(points), { layer = "cushion", static = true, restitution = 0.8 })
  end
  for _, at in ipairs(Game.pockets) do
    game.world:add(setmetatable({ game = game }, Pocket), sc.circle(at[1], at[2], 9),
      { layer = "pocket", against = "ball", static = true, sensor = true })
  end
  game.cueBall = game:place(setmetatable({}, CueBall), 230, MIDDLE_Y + random(-20, 20))
  for row = 0, 4 do
    for i = 0, row do
      local ball = setmetatable({ number = RACK[#game.balls + 1] }, Ball)
      table.insert(game.balls, game:place(ball, 560 + row * 19.2, MIDDLE_Y + (i - row / 2) * 22.1))
    end
  end
  return game
end

function Game:place(ball, x, y)
  ball.body = self.world:add(ball, BALL,
    { x = x, y = y, layer = "ball", mass = 1, restitution = 0.96, deceleration = 150 })
  return ball
end

function Game:shoot(angle, speed)
  self.cueBall.body:setVelocity(speed * math.cos(angle), speed * math.sin(angle))
  self.cueBall.hasHit, self.isRolling, self.shots = false, true, self.shots + 1
end

local function isStill(ball)
  local vx, vy = ball.body:getVelocity()
  return vx == 0 and vy == 0
end

---It is a foul to hit no ball or to pot the cue ball, which then comes back on a free spot.
function Game:endShot()
  local body = self.cueBall.body
  if not (self.cueBall.hasHit and body:isActive()) then self.fouls = self.fouls + 1 end
  if not body:isActive() then
    local x = 230
    body:setActive(true)
    while not body:fitsAt(x, MIDDLE_Y) do x = x + 1 end
    body:setPosition(x, MIDDLE_Y)
  end
  self.isRolling = false
end

local function axis(less, more)
  return (more and 1 or 0) - (less and 1 or 0)
end

function Game:update(input, dt)
  self.world:step(dt)
  local allStill = isStill(self.cueBall)
  for i = #self.balls, 1, -1 do
    if self.balls[i].body:isRemoved() then
      table.remove(self.balls, i)
    elseif not isStill(self.balls[i]) then
      allStill = false
    end
  end
  if self.isRolling and allStill then self:endShot() end
  if self.isRolling or #self.balls == 0 then return end

  local turn = 2 * axis(input.left, input.right) + 0.1 * axis(input.up, input.down)
  self.angle = self.angle + turn * dt
  if input.fire then
    self.power = math.min(self.power + dt, 1)
  elseif self.power > 0 then
    self:shoot(self.angle, self.power * HARDEST)
    self.power = 0
  end
end

---Where the cue ball would first strike. As a filter, its body stands for what would block it.
---@return number x
---@return number y
---@return table? struck a ball's or a cushion's entity; nil on the way into a pocket
---@return number nx
---@return number ny
function Game:aim(angle)
  local x, y = self.cueBall.body:getPosition()
  local dx, dy = 800 * math.cos(angle), 800 * math.sin(angle)
  local body, t, nx, ny = self.world:sweep(BALL, x, y, dx, dy, self.cueBall.body)
  local pocket, drop = self.world:sweep(BALL, x, y, dx, dy, "pocket")
  if pocket and not (body and t < drop) then body, t = nil, drop end
  return x + dx * t, y + dy * t, body and body:getEntity(), nx, ny
end

---@param window sdlcollide.Window
local function drawBall(window, number, x, y)
  window:drawFrame(BALLS, 28 * number, 0, 28, 28, x - 13, y - 13)
end

function Game:drawAim(window)
  local x, y = self.cueBall.body:getPosition()
  local endX, endY, struck, nx, ny = self:aim(self.angle)
  window:setColor(255, 255, 255, 170)
  window:line(x, y, endX, endY)
  if struck and struck.number then -- it leaves along the normal
    window:line(endX - 2 * RADIUS * nx, endY - 2 * RADIUS * ny, endX - 90 * nx, endY - 90 * ny)
  end
  window:setColor(255, 255, 255, 80)
  window:fillCircle(endX, endY, RADIUS)
  window:setColor(255, 255, 255)
  window:draw(CUE, x, y, self.angle, 1, 1, 300 + RADIUS + 4 + 60 * self.power, 5)
end

---@param window sdlcollide.Window
function Game:draw(window)
  window:draw(TABLE, 0, 0)
  if not self.isRolling and #self.balls > 0 then self:drawAim(window) end
  for _, body in ipairs(self.world:queryRect(0, 0, self.width, self.height, "ball")) do
    drawBall(window, body:getEntity().number, body:getPosition())
  end
  for i, number in ipairs(self.potted) do drawBall(window, number, 206 + 25 * i, 20) end

  window:setColor(52, 58, 72)
  window:fillRect(90, 13, 104, 14)
  window:setColor(255, 220 - math.floor(150 * self.power), 60)
  window:fillRect(92, 15, 100 * self.power, 10)
  window:setColor(236, 232, 220)
  window:text("POWER", 22, 13, 2)
  window:text(("SHOTS %d"):format(self.shots + self.fouls), 778, 13, 2, "right")
  if #self.balls == 0 and not self.isRolling then
    window:text("TABLE CLEARED", MIDDLE_X, 200, 5, "center")
    window:text("PRESS R FOR A NEW RACK", MIDDLE_X, 260, 2, "center")
  end
end

-- The autopilot.

local function direction(x, y)
  return (y < 0 and -1 or 1) * math.acos(x / math.sqrt(x * x + y * y))
end

---The angle of the straightest pot that is open, or else one toward some ball.
function Game:chooseShot()
  local x, y = self.cueBall.body:getPosition()
  local best, bestScore = nil, 0
  for _, ball in ipairs(self.balls) do
    local ballX, ballY = ball.body:getPosition()
    for _, pocket in ipairs(Game.pockets) do
      local dx, dy = pocket[1] - ballX, pocket[2] - ballY
      local far = math.sqrt(dx * dx + dy * dy)
      local angle = direction(ballX - 2 * RADIUS * dx / far - x, ballY - 2 * RADIUS * dy / far - y)
      local score = (math.cos(angle - direction(dx, dy)) - 0.3) / (far + 200)
      if score > bestScore and select(3, self:aim(angle)) == ball
        and not self.world:sweep(BALL, ballX, ballY, dx, dy, ball.body) then
        best, bestScore = angle, score
      end
    end
  end
  if best and self.shots > 0 then return { angle = best, power = 0.5 } end
  local ballX, ballY = self.balls[1].body:getPosition()
  return { angle = direction(ballX - x, ballY - y) + self.random(-0.01, 0.01), power = 1 }
end

---Plays without a keyboard: turns the cue to its plan, draws it back, and lets go.
function Game:autopilot(input)
  if self.isRolling or #self.balls == 0 then
    self.plan = nil
    return
  end
  self.plan = self.plan or self:chooseShot()
  local off = (self.plan.angle - self.angle + math.pi) % (2 * math.pi) - math.pi
  input.left, input.right = off < -0.02, off > 0.02
  input.up, input.down = off < -0.001, off > 0.001
  input.fire = math.abs(off) <= 0.001 and self.power < self.plan.power
end

function Game:report()
  return ("potted: %d\nshots: %d\nfouls: %d"):format(#self.potted, self.shots, self.fouls)
end

return Game
