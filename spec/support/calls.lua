-- Every public call of the C module with good arguments, and a scene to make them in.
-- A call's name is "receiver.function", then perhaps a space and what sets this case apart.
local sc = require "sdlcollide"

local calls = {}

local RECEIVERS =
  { "sc", "surface", "shape", "mask", "map", "world", "body", "pairs", "cells", "state" }
local BOX, BALL = sc.rect(0, 0, 10, 10), sc.circle(5, 5, 5)
-- An uncompressed TGA file of one pixel.
local IMAGE = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\24\0abc"

local SAVED_WORLD = require("spec.support.examples").read("spec/saving/version-1.world")

local function accept() return { "garbage" } end

local function slideOrCross(_, _, col) return col == 2 and "cross" or "slide" end

local Entity = {}
Entity.__index = Entity
function Entity:BeginCollision(other) self.met = { other } end
function Entity:HandleCollision(_, body) if self.isFragile then body:remove() end end
function Entity:EndCollision() self.met = {} end

local function newEntity() return {} end

local function foreignImage()
  local answers = { typeOf = true, getFormat = "rgba8", getString = "abcd" }
  local image = { getDimensions = function() return 1, 1 end }
  for name, answer in pairs(answers) do image[name] = function() return answer end end
  return image
end

-- Its world has no free slot, and little scratch memory yet. `body` stands on the map, and lists
-- that as a hit. `cart` has a rider, a child, and a crate before it. Removing `crowd`, an entity,
-- makes the world shrink.
function calls.scene()
  local world = sc.newWorld()
  local s = { sc = sc, world = world, crowd = {}, entity = setmetatable({}, Entity) }
  s.surface = sc.newSurface(4, 4, ("\255"):rep(64))
  s.shape = sc.polygon { 0, 0, 10, 0, 5, 4, 10, 10, 0, 10 }
  s.mask = sc.mask { "####", "#..#", "####" }
  s.map = sc.tileMap({ { 0, 0, 0, 1 }, { 1, 1, 1, 1 } }, 20, 20)
  world:add({}, s.map, { static = true, layer = "ground" })
  s.body = world:add(s.entity, BOX, { y = 5, against = "default", blockedBy = "ground" })
  s.body:move(0, 20)
  s.other = world:add(setmetatable({ isFragile = true }, Entity), s.mask, { x = 5, y = 12 })
  s.other:setTransform(5, 12, 0.5)
  for i = 1, 3 do
    world:add(setmetatable({}, Entity), BALL, { x = 11 * i, y = 8, vx = 90 - 40 * i, mass = 1 })
  end
  world:add({}, BOX, { x = -100, y = 100, static = true })
  for i = 1, 3 do -- a stack, which jams
    world:add({}, BOX, { x = -100, y = 100 - 10 * i, vy = 0.5, mass = 1, restitution = 0 })
  end
  s.cart = world:add({}, BOX, { y = -200, carrier = true })
  world:add({}, BOX, { y = -210 }):walk(0, 1)
  world:add({}, BOX, { x = 15, y = -200, pushable = true })
  world:add({}, s.mask, { sensor = true }):attach(s.cart, 0, 20)
  for i = world:count() + 1, 136 do world:add(s.crowd, BOX, { x = 100 + i, z = 1 }) end

  local apart = sc.newWorld()
  for _ = 1, 3 do apart:add({}, BOX) end
  s.pairs, s.cells = apart:collisions(), s.map:cells(BOX, 15, 15)
  s.state = apart:save()
  return s
end

-- Saves the scene, and then changes all that a restore has to put back.
local function leaveState(s)
  if s.other:isRemoved() then return s.state end
  local first = s.world:save()
  local shot = s.world:add({}, BOX, { x = 5, y = 12, layer = "shots", against = "default" })
  s.world:add({}, BALL):attach(s.other, 1, 2)
  s.world:testCollisions()
  s.body:move(0, 1)
  shot:move(0, 1, "cross")
  shot:remove()
  local state = s.world:save()
  s.world:restore(first)
  s.body:setLayer("another")
  s.world:remove(s.crowd)
  s.other:remove()
  s.mask:invert()
  s.map:set(1, 1, 2)
  s.map:define(1, s.mask)
  return state
end

local NEEDS_OLD_STATE = { ["world.restore"] = true, ["world.save into a state"] = true }

local function moduleCalls(s, path)
  return {
    rect = { 0, 0, 1, 1 }, circle = { 0, 0, 1 }, ellipse = { 0, 0, 1, 2 },
    capsule = { 0, 0, 1, 1, 1 }, segment = { 0, 0, 1, 1 }, chain = { { 0, 0, 1, 1, 2, 0 } },
    polygon = { { 0, 0, 10, 0, 5, 4, 10, 10, 0, 10 } }, group = { { BOX, s.shape } },
    sector = { 0, 0, 9, 1, 6 },
    mask = { 70, 70 }, ["mask from rows"] = { { "#.", ".#" } },
    tileMap = { 2, 2, 8, 8 }, ["tileMap from a grid"] = { { { 1, 2 } }, 8, 8 },
    decodeWorld = { SAVED_WORLD, newEntity },
    newWorld = {}, newSurface = { 1, 1, "abcd" }, toSurface = { foreignImage(), {} },
    loadSurface = { "docs/images/tutorial.png", {} }, ["loadSurface of nothing"] = { path },
    decodeSurface = { IMAGE, { colorKey = { 1, 2, 3 } } },
    collideBox = { 0, 0, 1, 1, 0, 0, 1, 1 }, rectsOverlap = { 0, 0, 1, 1, 0, 0, 1, 1 },
    collideCircle = { 0, 0, 1, 0, 0, 1, 0 }, circlesOverlap = { 0, 0, 1, 0, 0, 1 },
  }
end

local function surfaceCalls(s, path)
  return {
    getSize = {}, getPixel = { 0, 0 }, getPixels = {}, isTransparent = { 0, 0 },
    setPixel = { 0, 0, 1, 2, 3, 4 }, fillRect = { 0, 0, 2, 2, 1, 2, 3, 4 },
    ["getPixels of a part"] = { -1, -1, 3, 3 }, colorMask = { 255, 255, 255, 1 },
    fill = { s.mask, 1, 1, 1, 2, 3, 4 },
    setColorKey = { 1, 2, 3 }, setAlphaThreshold = { 9 }, toMask = { 0, 0, 2, 2 },
    collidePixel = { 0, 0, s.surface, 1, 1, 1 }, collideBox = { 0, 0, s.surface, 1, 1 },
    collideCircle = { 0, 0, s.surface, 1, 1, 0 }, savePNG = { path }, __tostring = {}, __gc = {},
  }
end

local function shapeCalls(s, own)
  own.overlaps, own.touches, own.contact = { 0, 0, s.mask, 1, 1 }, { BALL }, { 0, 0, BALL, 1, 1 }
  own.sweep, own.raycast = { -30, 0, 40, 0, s.shape, 0, 0 }, { -1, 1, 90, 1 }
  own.containsPoint, own.transformed = { 1, 1 }, own.transformed or { 1, 2, 2, 1, 1 }
  own.distance = { 0, 0, s.mask, 40, 1 }
  own.getBounds, own.getType, own.__tostring = {}, {}, {}
  return own
end

local function worldCalls(s)
  return {
    add = { {}, BALL, { x = 1, layer = "new", against = { "a", "b" }, blockedBy = "c", vx = 1 } },
    remove = { s.body }, ["remove of an entity"] = { s.crowd }, clear = {}, count = {},
    getBodies = {}, testCollisions = {}, collisions = {}, advance = { 1 }, step = { 1 },
    queryPoint = { 6, 13, "default", {} }, queryRect = { 0, 0, 50, 50, accept },
    queryCircle = { 0, 0, 50, s.body }, query = { s.shape, 0, 10, { "default" } },
    raycast = { -5, 14, 120, 14 }, ["raycast with a function"] = { -5, 14, 120, 14, accept },
    raycastAll = { -5, 14, 120, 14, accept }, sweep = { BOX, -20, 10, 50, 0, accept },
    nearest = { -5, 14, 99, "ground" }, ["nearest with a function"] = { -5, 14, 99, accept },
    visibility = { 50, -9, 99, accept, {}, 0, 3 }, findSpace = { BOX, 5, 14, 30, accept },
    ["getBodies of an entity"] = { s.crowd }, checksum = {}, encode = { tostring },
    save = {}, ["save into a state"] = {}, restore = {},
    __tostring = {}, __gc = {},
  }
end

local function bodyCalls(s)
  local list = {
    setPosition = { 1, 2 }, setVelocity = { 1, 2 }, setZ = { 1, 2 }, setZSpan = { 1 },
    setShape = { s.mask }, setTransform = { 1, 2, 3, 2, 2, 1, 1 }, setLayer = { "new" },
    setAgainst = { { "a", "b" } }, setBlockedBy = { { "a", "b" } }, setStatic = { true },
    setSensor = { true }, setActive = { false }, setOneWay = { true }, setDropThrough = { true },
    setMass = { 1 }, setRestitution = { 0.5 }, setDeceleration = { 1 }, setMaxSlope = { 1 },
    setStepHeight = { 1 }, collidesWith = { s.other }, contact = { s.other }, getHit = { 1 },
    move = { 90, 5, "slide" }, ["move across"] = { 90, 15, "cross" }, walk = { 90, 5 },
    ["move by a function"] = { 90, 15, slideOrCross },
    ["walk by a function"] = { 90, 5, slideOrCross },
    testMove = { 90, 5, "stop" }, ["testMove by a function"] = { 90, 15, slideOrCross },
    setTeam = { 1 }, setUpDirection = { 1, 1 }, setSlideOnWalls = { true }, getImpact = { s.other },
    attach = { s.other, 3, 4, 1 }, shove = { 30, 1, self = s.cart },
    ["shove with a turn"] = { 30, 1, 0.1, self = s.cart },
    ["walk that carries and pushes"] = { 30, 1, self = s.cart },
    ["setTransform of a parent"] = { 1, 2, 3, 2, self = s.cart },
    setCarrier = { true }, setPushable = { true }, setFriction = { 0.5 },
    fitsAt = { 0, 0, BALL }, unstick = { 50 },
    ["fitsAt when transformed"] = { 0, 0, BALL, self = s.other },
    ["setShape when transformed"] = { sc.mask(99, 99), self = s.other },
  }
  for name in ([[getPosition getVelocity getZ getZSpan getEntity getShape getBounds getLayer
    getAgainst getBlockedBy isStatic isSensor isActive isOneWay isDropThrough getMass
    getRestitution getDeceleration getMaxSlope getStepHeight isOnFloor isOnWall isOnCeiling
    getFloor getWall getCeiling getTeam getOneWay getUpDirection isSlideOnWalls reset
    isCarrier isPushable getFriction getTransform detach getParent getCrusher getCarry
    isRemoved remove __tostring]]):gmatch("%S+") do
    list[name] = {}
  end
  return list
end

local function argumentsFor(s, receiver)
  local path = "no such folder/image.png"
  if receiver == "sc" then return moduleCalls(s, path) end
  if receiver == "surface" then return surfaceCalls(s, path) end
  if receiver == "world" then return worldCalls(s) end
  if receiver == "body" then return bodyCalls(s) end
  if receiver == "pairs" then return { __call = {}, __close = {}, __gc = {} } end
  if receiver == "state" then return { __tostring = {}, __gc = {} } end
  if receiver == "cells" then return { __call = {}, __close = {} } end
  if receiver == "shape" then return shapeCalls(s, {}) end
  if receiver == "mask" then
    return shapeCalls(s, {
      get = { 0, 0 }, set = { 1, 1, true }, getSize = {}, count = {}, invert = {}, clone = {},
      toSurface = {}, fill = { s.mask, 1, 1 }, erase = { BALL, 0, 0 }, getSolidBounds = {},
      overlapArea = { 0, 0, s.mask, 1, 1 }, normalAt = { 0, 0, 2 },
      intersect = { s.mask, 1, 1 }, islands = {}, outlines = { 1 }, getCentroid = {},
      ["clone of a part"] = { -1, -1, 3, 3 },
    })
  end
  return shapeCalls(s, {
    get = { 1, 1 }, set = { 1, 1, 1 }, getSize = {}, cellAt = { 1, 1 }, getCellBounds = { 1, 1 },
    define = { 1, s.shape, { oneWay = true } }, cells = { BOX, 15, 15 }, clone = {},
    transformed = { 1, 1, self = s.shape }, -- a tile map only refuses it
  })
end

local function functionsOf(object)
  local class, found = getmetatable(object) or { __index = object }, {}
  for _, source in ipairs { class, class.__index } do
    for name, value in pairs(source) do
      if type(value) == "function" then found[name] = value end
    end
  end
  return found
end

-- The function, and its arguments with self first.
function calls.prepare(s, name)
  local receiver, case = name:match("^(%w+)%.(.*)")
  local arguments = argumentsFor(s, receiver)[case]
  if NEEDS_OLD_STATE[name] then arguments = { leaveState(s) } end
  if receiver ~= "sc" then table.insert(arguments, 1, arguments.self or s[receiver]) end
  return functionsOf(s[receiver])[case:match("%S+")], arguments
end

-- Raises if the module exports a function that has no case here.
function calls.names()
  local s, names = calls.scene(), {}
  for _, receiver in ipairs(RECEIVERS) do
    local cases = argumentsFor(s, receiver)
    for name in pairs(functionsOf(s[receiver])) do
      assert(cases[name], ("spec/support/calls.lua lacks %s.%s"):format(receiver, name))
    end
    for case in pairs(cases) do names[#names + 1] = receiver .. "." .. case end
  end
  table.sort(names)
  return names
end

-- What a script can see of the scene, but for most of the crowd, as a string.
function calls.describe(s)
  local parts = { s.world:count(), s.mask:count(), s.surface:getPixels() }
  local function add(...)
    for i = 1, select("#", ...) do parts[#parts + 1] = tostring((select(i, ...))) end
  end
  add(s.map:get(1, 1), s.map:containsPoint(19, 39))
  local bodies = s.world:getBodies()
  for i = 1, math.min(#bodies, 10) do
    local body = bodies[i]
    add(body:getShape(), body:getLayer(), body:getBounds())
    add(table.concat(body:getAgainst() or {}), table.concat(body:getBlockedBy() or {}))
    add(body:getVelocity())
    add(body:getHit(1))
    add(body:getCarry())
  end
  return table.concat(parts, " ")
end

return calls
