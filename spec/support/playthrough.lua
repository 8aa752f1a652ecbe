-- A game that makes every kind of change to a world at random, and writes down all that it sees.
--
-- A frame depends only on its seed and on the world: bodies, masks and maps are reached through the
-- world, and entities by their names. So it can be played again after a restore, or on a copy.
local sc = require "sdlcollide"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local Game = {}
Game.__index = Game

local LAYERS = { "default", "a", "b", "c", "d", "e", "f" }
local SIDES = { false, false, true, "down", "left", "right" }
local RESPONSES = { "slide", "slide", "stop", "bounce", "cross" }
local BOX = sc.rect(-3, -3, 6, 6)
local TILES = { false, sc.polygon { 0, 8, 8, 0, 8, 8 }, sc.segment(0, 0, 8, 0), sc.circle(4, 4, 3) }

local GETTERS = {}
for name in pairs(getmetatable(sc.newWorld():add({}, BOX)).__index) do
  local takesNothing = name ~= "getHit" and name ~= "getImpact"
  if takesNothing and (name:find("^get") or name:find("^is")) then GETTERS[#GETTERS + 1] = name end
end
table.sort(GETTERS)

-- Objects are written as what they are known by in every copy of the world.
function Game:see(...)
  local seen, values = self.seen, { ... }
  for i = 1, select("#", ...) do
    local value = values[i]
    if type(value) == "userdata" then
      value = value.getEntity and value:getEntity().name .. "'s" or tostring(value)
    elseif type(value) == "table" then
      value = value.name or table.concat(value, ",")
    end
    seen[#seen + 1] = value == nil and "nil" or value
  end
end

function Game:seeBody(body)
  for _, getter in ipairs(GETTERS) do self:see(body[getter](body)) end
  local i = 1
  while body:getHit(i) do
    self:see(body:getHit(i))
    i = i + 1
  end
end

function Game:hear(hook, entity, other, body, otherBody)
  self:see(hook, entity, other, otherBody:isRemoved(), otherBody:getPosition())
  self:see(body:getImpact(otherBody))
  self:see(body:contact(otherBody))
  if self.rng:chance(0.03) then self:act(body, true) end
  if self.rng:chance(0.002) then error("a hook failed", 0) end
end

function Game:entity(name)
  if not self.entities[name] then
    local entity = { name = name }
    for _, hook in ipairs { "BeginCollision", "HandleCollision", "EndCollision" } do
      entity[hook] = function(...) self:hear(hook, ...) end
    end
    self.entities[name] = entity
  end
  return self.entities[name]
end

-- The ground is edited but never moved, since moving so large a shape is slow.
local function isGround(body) return body:getEntity().name == "ground" end

function Game:anyBody()
  local found = {}
  for _, body in ipairs(self.world:getBodies()) do
    if not isGround(body) then found[#found + 1] = body end
  end
  return self.rng:pick(found)
end

function Game:shapeOfKind(kind)
  local found = {}
  for _, body in ipairs(self.world:getBodies()) do
    if body:getShape():getType() == kind then found[#found + 1] = body:getShape() end
  end
  return self.rng:pick(found)
end

function Game:anyShape()
  local rng = self.rng
  if rng:chance(0.3) then return BOX end
  local sharer = rng:chance(0.2) and self:anyBody()
  if sharer then return sharer:getShape() end
  return (shapes.random(rng, rng:pick(shapes.kinds), rng:pick { "whole", "fractional" }))
end

local function someLayers(rng)
  if rng:chance(0.4) then return nil end
  return { "default", rng:pick(LAYERS), rng:pick(LAYERS) }
end

local function place(rng) return rng:real(0, 70), rng:real(10, 60) end

local function path(rng) return rng:real(-15, 15), rng:real(-8, 20) end

function Game:add()
  local rng = self.rng
  local name = rng:int(1, 40)
  local x, y = place(rng)
  return self.world:add(self:entity(name % 2 == 0 and name or "e" .. name), self:anyShape(), {
    x = x, y = y, layer = rng:chance(0.3) and rng:pick(LAYERS) or nil, against = someLayers(rng),
    mass = rng:chance(0.3) and 1 or nil, sensor = rng:chance(0.1), carrier = rng:chance(0.3),
    pushable = rng:chance(0.3),
  })
end

local SETTERS = {
  setPosition = place,
  setVelocity = function(rng) return rng:int(-40, 40), rng:real(-40, 40) end,
  setZ = function(rng) return rng:pick { 0, 0, 0, 1 }, rng:int(0, 2) end,
  setZSpan = function(rng) return rng:int(0, 2) end,
  setLayer = function(rng) return rng:pick(LAYERS) end,
  setAgainst = someLayers,
  setBlockedBy = someLayers,
  setOneWay = function(rng) return rng:pick(SIDES) end,
  setTeam = function(rng) return rng:chance(0.7) and rng:int(-1, 1) or nil end,
  setUpDirection = function(rng) return rng:int(-1, 1), rng:pick { -1, -1, 1 } end,
  setMass = function(rng) return rng:chance(0.8) and rng:real(1, 3) or nil end,
  setActive = function(rng) return rng:chance(0.7) end,
  setTransform = function(rng)
    local x, y = place(rng)
    return x, y, rng:pick { 0, 2 * math.pi, rng:real(-4, 4) }, rng:pick { 1, 1, -1, 2.5 },
      rng:pick { 1, 1, 0.5 }, rng:pick { 0, 0, 2 }, rng:pick { 0, 0, -1 }
  end,
}
for name in ("Static Sensor DropThrough SlideOnWalls Carrier Pushable"):gmatch("%S+") do
  SETTERS["set" .. name] = function(rng) return rng:chance(0.4) end
end
for name in ("Restitution Deceleration Friction MaxSlope StepHeight"):gmatch("%S+") do
  SETTERS["set" .. name] = function(rng) return rng:real(0, 1) end
end

-- Each is a weight, a name and a function of the game, its random numbers and a living body.
local ACTIONS = {
  { 8, "add", function(game) if game.world:count() < 16 then game:add() end end },
  { 3, "remove", function(_, _, body) body:remove() end },
  { 1, "remove an entity", function(game, _, body) return game.world:remove(body:getEntity()) end },
  { 0.05, "clear", function(game) game.world:clear() end },
  { 0.3, "churn", function(game) -- enough to have the slots renumbered
    for _ = 1, 40 do game.world:add(game:entity("dust"), BOX) end
    game.world:remove(game:entity("dust"))
  end },
  { 10, "move", function(_, rng, body)
    local dx, dy = path(rng)
    return body:move(dx, dy, rng:pick(RESPONSES))
  end },
  { 2, "move by a function", function(game, rng, body)
    local dx, dy = path(rng)
    return body:move(dx, dy, function(...)
      game:see(...)
      return rng:pick(RESPONSES)
    end)
  end },
  { 12, "walk", function(_, rng, body) return body:walk(path(rng)) end },
  { 6, "shove", function(_, rng, body)
    local dx, dy = path(rng)
    return body:shove(dx, dy, rng:pick { 0, 0, 0, 0.1 })
  end },
  { 3, "shove a floor", function(_, rng, body)
    local floor = body:getFloor()
    if floor and not isGround(floor) then return floor:shove(rng:real(-3, 3), rng:real(-3, 3)) end
  end },
  { 2, "stand", function(_, _, body) return body:walk(0, 0) end },
  { 3, "unstick", function(_, _, body) return body:unstick(20) end },
  { 2, "reset", function(_, _, body) body:reset() end },
  { 2, "setShape", function(game, _, body) body:setShape(game:anyShape()) end },
  { 2, "attach", function(game, rng, body)
    body:attach(game:anyBody() or body, rng:int(-9, 9), rng:real(-9, 9), rng:pick { 0, 0.5 })
  end },
  { 3, "detach", function(_, _, body) body:detach() end },
  { 4, "edit a mask", function(game, rng)
    local mask = game:shapeOfKind("mask")
    if not mask then return end
    local _, _, w, h = mask:getBounds()
    local edit = rng:pick { "fill", "erase", "erase", "set", "invert", "intersect" }
    if edit == "set" then return mask:set(rng:int(0, w - 1), rng:int(0, h - 1), rng:chance(0.5)) end
    local brush = sc.circle(0, 0, edit == "intersect" and 90 or rng:real(1, 9))
    return mask[edit](mask, brush, rng:real(0, w), rng:real(0, h))
  end },
  { 4, "edit a map", function(game, rng)
    local map = game:shapeOfKind("tileMap")
    if not map then return end
    local cols, rows = map:getSize()
    for _ = 1, rng:pick { 1, 3, 30 } do
      map:set(rng:int(1, cols), rng:int(1, rows), rng:int(0, 5))
    end
  end },
  { 3, "define", function(game, rng)
    local map = game:shapeOfKind("tileMap")
    local tile = rng:chance(0.4) and game:shapeOfKind("mask") or rng:pick(TILES)
    if map then map:define(rng:int(1, 12), tile, { oneWay = rng:pick(SIDES) }) end
  end },
  { 3, "testCollisions", function(game) return game.world:testCollisions() end, steps = true },
  { 2, "step", function(game) return game.world:step(0.02) end, steps = true },
  { 2, "advance", function(game) game.world:advance(0.05) end, steps = true },
  { 1, "collisions", function(game)
    for _, _, a, b in game.world:collisions() do game:see(a, b, a:getImpact(b)) end
  end },
}
for name, arguments in pairs(SETTERS) do
  ACTIONS[#ACTIONS + 1] = {
    name == "setTransform" and 3 or 0.7, name,
    function(_, rng, body) body[name](body, arguments(rng)) end,
  }
end
table.sort(ACTIONS, function(a, b) return a[2] < b[2] end)

local totalWeight = 0
for _, action in ipairs(ACTIONS) do totalWeight = totalWeight + action[1] end

local function anyAction(rng)
  local left = rng:real(0, totalWeight)
  for _, action in ipairs(ACTIONS) do
    left = left - action[1]
    if left <= 0 then return action end
  end
  return ACTIONS[1]
end

-- What an action may rightly raise.
local REFUSALS = {
  "a hook failed", "is attached", "a tile map cannot", "attached to it", "overhangs its cell",
  "has been removed", "must be between 0 and -1",
}

function Game:seeOutcome(name, ok, ...)
  if ok then return self:see(name, ...) end
  for _, refusal in ipairs(REFUSALS) do
    if (...):find(refusal, 1, true) then return self:see(name, refusal) end
  end
  error(name .. ": " .. (...), 0)
end

function Game:act(body, isInHook)
  local action = anyAction(self.rng)
  if not body or isGround(body) or (isInHook and action.steps) then return end
  self:seeOutcome(action[2], pcall(action[3], self, self.rng, body))
end

function Game:addGround()
  local hills, map = sc.mask(140, 70), sc.tileMap(40, 8, 8, 8)
  hills:fill(sc.ellipse(60, 60, 70, 25))
  for col = 1, 40 do map:set(col, 8, 1) end
  self.world:add(self:entity("ground"), hills, { static = true, x = -20, y = 15 })
  self.world:add(self:entity("ground"), map, { static = true, x = -100, y = 10 })
end

function Game:look()
  local world, rng = self.world, self.rng
  local bodies = world:getBodies()
  for _, body in ipairs(bodies) do
    self:seeBody(body)
    local shape = body:getShape()
    if shape:getType() == "mask" then self:see(shape:count(), shape:getCentroid()) end
    self:see(#world:getBodies(body:getEntity()), body:getImpact(rng:pick(bodies)))
  end
  for _ = 1, 3 do
    local x, y = place(rng)
    self:see(world:raycast(x, -20, y, 100))
    self:see(world:nearest(x, y, 50, rng:pick(LAYERS)))
    for _, body in ipairs(world:queryCircle(x, y, 8)) do self:see(body) end
  end
  self:see(world:checksum())
end

-- Plays a frame, and gives a list of all that was seen.
function Game:play(seed)
  self.rng, self.seen = random.new(seed), {}
  if #self.world:getBodies(self:entity("ground")) == 0 then self:addGround() end
  while self.world:count() < 8 do self:add() end
  for _ = 1, 12 do self:act(self:anyBody()) end
  self:look()
  return self.seen
end

function Game:encode()
  return self.world:encode(function(entity) return entity.name end)
end

local playthrough = {}

-- A game in an empty world, or in an encoded one.
function playthrough.new(bytes)
  local game = setmetatable({ entities = {} }, Game)
  game.world = bytes and assert(sc.decodeWorld(bytes, function(name) return game:entity(name) end))
    or sc.newWorld()
  return game
end

-- Raises at the first difference between what two frames saw.
function playthrough.compare(expected, actual, label)
  for i = 1, math.max(#expected, #actual) do
    if expected[i] ~= actual[i] then
      local before = {}
      for j = math.max(i - 12, 1), i - 1 do before[#before + 1] = tostring(expected[j]) end
      error(("%s: after '%s' came %s, not %s"):format(label, table.concat(before, " "),
        tostring(actual[i]), tostring(expected[i])), 2)
    end
  end
end

return playthrough
