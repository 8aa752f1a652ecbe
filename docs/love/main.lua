-- A turning, flipped sprite that collides exactly where LÖVE draws it.
local sc = require "sdlcollide"
local debugDraw = require "sdlcollide.debug"

local world = sc.newWorld()
local ship = { x = 240, y = 180, angle = 0, scale = 3 }
local pointer = {}

-- One list of numbers places both the picture and the body. The negative scale flips them.
function ship:getTransform()
  local w, h = self.image:getDimensions()
  return self.x, self.y, self.angle, -self.scale, self.scale, w / 2, h / 2
end

function ship:HandleCollision()
  self.hit = true
end

function ship:draw()
  if self.hit then love.graphics.setColor(1, 0.5, 0.5) end
  love.graphics.draw(self.image, self:getTransform())
  love.graphics.setColor(1, 1, 1)
end

function love.load()
  local pixels = love.image.newImageData("ship.png")
  ship.image = love.graphics.newImage(pixels)
  ship.image:setFilter("nearest")
  ship.body = world:add(ship, sc.toSurface(pixels):toMask())
  pointer.body = world:add(pointer, sc.circle(0, 0, 12))
  love.graphics.setBackgroundColor(0.1, 0.12, 0.2)
end

function love.update(dt)
  ship.angle = ship.angle + dt / 2
  ship.body:setTransform(ship:getTransform())
  pointer.body:setPosition(love.mouse.getPosition())
  ship.hit = false
  world:testCollisions()
end

function love.draw()
  ship:draw()
  debugDraw.draw(world, love.graphics)
end
