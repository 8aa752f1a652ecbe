-- Replaces the per-frame calls by wrappers that LuaJIT compiles into a game's loop, where a classic
-- C function would cut it in two. init.lua calls this. src/binding/direct.h has the other half.
--
-- A wrapper checks the types of its arguments, and makes a direct call through the FFI. If either
-- finds fault, it ends in a tail call of the classic function, whose error then names the game's
-- line. No cdata leaves this file.
--
-- Each use of the board starts with newStamp, and counts only if the stamp is the same afterwards.
-- That store has a second job: without one between two calls, LuaJIT on x64 may put off reading the
-- first one's results until after the second.

local type, rawget, error = type, rawget, error
-- Unlike getmetatable, this cannot be deceived by a __metatable field.
local metatableOf = debug and debug.getmetatable
local registry = debug and debug.getregistry and debug.getregistry()
local offer = registry and registry["sdlcollide.direct.1"]

local hasFfi, ffi = false, nil
if offer and metatableOf then hasFfi, ffi = pcall(require, "ffi") end
if not (hasFfi and ffi) then return function() end end

-- These are as in the C headers.
local BODIES, ENTITIES, LAYERS = 1, 2, 3
local BEGIN, HANDLE, END = 0, 1, 2
local SLIDE = 0
local RESPONSES = { slide = SLIDE, bounce = 1, stop = 2, cross = 3 }
local SUPPORTS = { Floor = 0, Wall = 1, Ceiling = 2 }
local ALL_LAYERS, NO_LAYER = -1, 2 ^ 30

local WEAK = { __mode = "kv" }

local Body, World = registry["sdlcollide.Body"], registry["sdlcollide.World"]
local Shape, Mask = registry["sdlcollide.Shape"], registry["sdlcollide.Mask"]
local TileMap, Pairs = registry["sdlcollide.TileMap"], registry["sdlcollide.Pairs"]

---@type any
local board = ffi.cast(ffi.typeof(offer.board[1]), offer.board[2])
offer.worlds = offer.worlds or setmetatable({}, WEAK)
-- From a world, or its number, to its links. One that was made before this file ran has none.
local linksOf = offer.worlds

local function newStamp()
  local stamp = board.stamp + 1
  board.stamp = stamp
  return stamp
end

-- The FFI would take a string, a cdata or anybody's userdata for a pointer.
local function is(class, value)
  return type(value) == "userdata" and metatableOf(value) == class
end

local function isShape(value)
  return is(Shape, value) or is(Mask, value) or is(TileMap, value)
end

local function areNumbers(a, b)
  return type(a) == "number" and type(b) == "number"
end

-- `== nil` would hold for a NULL cdata too.
local function isNil(value)
  return type(value) == "nil"
end

local function bodyOnBoard()
  local links = linksOf[board.world]
  return links and links[BODIES][board.place]
end

local function hitOnBoard()
  return board.nx, board.ny, board.px, board.py, board.col, board.row
end

-- Each of the functions below takes the direct calls by name, and a table of classic ones.

local function wrapPlaces(direct, methods)
  -- From its third closure on, a function's upvalues are not compiled as constants, which would
  -- double the time of this one.
  local getPosition, classicGetPosition = direct.getPosition, methods.getPosition
  function methods.getPosition(self)
    local stamp = newStamp()
    if is(Body, self) and getPosition(self, board) >= 0 then
      local x, y = board.x, board.y
      if board.stamp == stamp then return x, y end
    end
    return classicGetPosition(self)
  end

  for _, name in ipairs({ "getVelocity", "getCarry" }) do
    local get, classicGet = direct[name], methods[name]
    methods[name] = function(self)
      local stamp = newStamp()
      if is(Body, self) and get(self, board) >= 0 then
        local x, y = board.x, board.y
        if board.stamp == stamp then return x, y end
      end
      return classicGet(self)
    end
  end

  for _, name in ipairs({ "setPosition", "setVelocity" }) do
    local set, classicSet = direct[name], methods[name]
    methods[name] = function(self, x, y)
      if is(Body, self) and areNumbers(x, y) and set(self, x, y) >= 0 then return end
      return classicSet(self, x, y)
    end
  end

  local getBounds, classicGetBounds = direct.getBounds, methods.getBounds
  function methods.getBounds(self)
    local stamp = newStamp()
    if is(Body, self) and getBounds(self, board) >= 0 then
      local x, y, width, height = board.x, board.y, board.width, board.height
      if board.stamp == stamp then return x, y, width, height end
    end
    return classicGetBounds(self)
  end

  local locate, classicGetEntity = direct.locate, methods.getEntity
  function methods.getEntity(self)
    local stamp = newStamp()
    if is(Body, self) and locate(self, board) >= 0 then
      local links = linksOf[board.world]
      local entity = links and links[ENTITIES][board.place]
      if entity and board.stamp == stamp then return entity end
    end
    return classicGetEntity(self)
  end

  local isRemoved, classicIsRemoved = direct.isRemoved, methods.isRemoved
  function methods.isRemoved(self)
    local answer = is(Body, self) and isRemoved(self) or -1
    if answer >= 0 then return answer > 0 end
    return classicIsRemoved(self)
  end
end

local function wrapContacts(direct, methods)
  local collidesWith, classicCollidesWith = direct.collidesWith, methods.collidesWith
  function methods.collidesWith(self, other)
    local answer = is(Body, self) and is(Body, other) and collidesWith(self, other) or -1
    if answer >= 0 then return answer > 0 end
    return classicCollidesWith(self, other)
  end

  local contact, classicContact = direct.contact, methods.contact
  function methods.contact(self, other)
    local stamp = newStamp()
    local answer = is(Body, self) and is(Body, other) and contact(self, other, board) or -1
    if answer == 0 then return nil end
    local depth, nx, ny, px, py, col, row = board.t, hitOnBoard()
    if answer < 0 or board.stamp ~= stamp then return classicContact(self, other) end
    if col == 0 then return nx, ny, depth, px, py end
    return nx, ny, depth, px, py, col, row
  end
end

local function wrapMoves(direct, methods)
  -- A move cannot be made again, so this asks for the position if the board has lost it.
  local finishMove = offer.finishMove
  local function positionAfterMove(self, stamp)
    local x, y = board.x, board.y
    if board.stamp ~= stamp then x, y = finishMove(self) end
    return x, y
  end

  local move, classicMove = direct.move, methods.move
  function methods.move(self, dx, dy, response)
    local stamp, code = newStamp(), isNil(response) and SLIDE or RESPONSES[response]
    local hitCount = code and is(Body, self) and areNumbers(dx, dy)
      and move(self, dx, dy, code, board) or -1
    if hitCount < 0 then return classicMove(self, dx, dy, response) end
    local x, y = positionAfterMove(self, stamp)
    return x, y, hitCount
  end

  -- The last argument is a response function, or a turn.
  for _, name in ipairs({ "walk", "shove" }) do
    local go, classicGo = direct[name], methods[name]
    methods[name] = function(self, dx, dy, last)
      local stamp = newStamp()
      local count = isNil(last) and is(Body, self) and areNumbers(dx, dy)
        and go(self, dx, dy, board) or -1
      if count < 0 then return classicGo(self, dx, dy, last) end
      local x, y = positionAfterMove(self, stamp)
      return x, y, count
    end
  end

  local getCrusher, classicGetCrusher = direct.getCrusher, methods.getCrusher
  function methods.getCrusher(self)
    local stamp = newStamp()
    local answer = is(Body, self) and getCrusher(self, board) or -1
    if answer == 0 then return nil end
    local crusher = answer > 0 and bodyOnBoard()
    if crusher and board.stamp == stamp then return crusher end
    return classicGetCrusher(self)
  end
end

local function wrapHits(direct, methods)
  local getHit, classicGetHit = direct.getHit, methods.getHit
  function methods.getHit(self, i)
    local stamp = newStamp()
    local answer = is(Body, self) and type(i) == "number" and getHit(self, i, board) or -1
    if answer == 0 then return nil end
    local other, nx, ny, px, py, col, row = answer > 0 and bodyOnBoard(), hitOnBoard()
    if not other or board.stamp ~= stamp then return classicGetHit(self, i) end
    if col == 0 then return other, nx, ny, px, py end
    return other, nx, ny, px, py, col, row
  end

  local getSupport, hasSupport = direct.getSupport, direct.hasSupport
  for name, kind in pairs(SUPPORTS) do
    local classicGet, classicIsOn = methods["get" .. name], methods["isOn" .. name]

    methods["get" .. name] = function(self)
      local stamp = newStamp()
      local answer = is(Body, self) and getSupport(self, kind, board) or -1
      if answer == 0 then return nil end
      local other, nx, ny, px, py, col, row = answer > 0 and bodyOnBoard(), hitOnBoard()
      if not other or board.stamp ~= stamp then return classicGet(self) end
      if col == 0 then return other, nx, ny, px, py end
      return other, nx, ny, px, py, col, row
    end

    methods["isOn" .. name] = function(self)
      local answer = is(Body, self) and hasSupport(self, kind) or -1
      if answer >= 0 then return answer > 0 end
      return classicIsOn(self)
    end
  end
end

-- A layer and an asker for a direct query, or nil. Lists and functions are for the classic ones.
local function readFilter(world, filter)
  local links = is(World, world) and linksOf[world]
  if not links then return nil end
  if isNil(filter) then return ALL_LAYERS, nil end
  if type(filter) == "string" then return links[LAYERS][filter] or NO_LAYER, nil end
  if is(Body, filter) then return ALL_LAYERS, filter end
  return nil
end

local function wrapQueries(direct, methods)
  local Places = ffi.typeof("int[?]")
  local shared = { places = Places(64), room = 64 }

  -- The bodies that a query found, or nil. If the stamp changes halfway, the classic query
  -- overwrites or cuts off what this has put into the list.
  local function listOf(world, count, buffer, stamp, into)
    if count > buffer.room then shared = { places = Places(2 * count), room = 2 * count } end
    if count < 0 or count > buffer.room then return nil end
    local list, places, bodies = into or {}, buffer.places, linksOf[world][BODIES]
    for i = 1, count do
      local body = bodies[places[i - 1]]
      if board.stamp ~= stamp then return nil end
      list[i] = body
    end
    for i = #list, count + 1, -1 do list[i] = nil end
    return list
  end

  local function isPlain(into)
    return isNil(into) or type(into) == "table" and not metatableOf(into)
  end

  local queryPoint, classicPoint = direct.queryPoint, methods.queryPoint
  function methods.queryPoint(self, x, y, filter, into)
    local stamp, buffer, layer, asker = newStamp(), shared, readFilter(self, filter)
    if layer and areNumbers(x, y) and isPlain(into) then
      local count = queryPoint(self, x, y, layer, asker, buffer.places, buffer.room)
      local list = listOf(self, count, buffer, stamp, into)
      if list then return list end
    end
    return classicPoint(self, x, y, filter, into)
  end

  local queryRect, classicRect = direct.queryRect, methods.queryRect
  function methods.queryRect(self, x, y, w, h, filter, into)
    local stamp, buffer, layer, asker = newStamp(), shared, readFilter(self, filter)
    if layer and areNumbers(x, y) and areNumbers(w, h) and isPlain(into) then
      local count = queryRect(self, x, y, w, h, layer, asker, buffer.places, buffer.room)
      local list = listOf(self, count, buffer, stamp, into)
      if list then return list end
    end
    return classicRect(self, x, y, w, h, filter, into)
  end

  local queryCircle, classicCircle = direct.queryCircle, methods.queryCircle
  function methods.queryCircle(self, x, y, r, filter, into)
    local stamp, buffer, layer, asker = newStamp(), shared, readFilter(self, filter)
    if layer and areNumbers(x, y) and type(r) == "number" and isPlain(into) then
      local count = queryCircle(self, x, y, r, layer, asker, buffer.places, buffer.room)
      local list = listOf(self, count, buffer, stamp, into)
      if list then return list end
    end
    return classicCircle(self, x, y, r, filter, into)
  end

  local query, classicQuery = direct.query, methods.query
  function methods.query(self, shape, x, y, filter, into)
    local stamp, buffer, layer, asker = newStamp(), shared, readFilter(self, filter)
    if layer and isShape(shape) and areNumbers(x, y) and isPlain(into) then
      local count = query(self, shape, x, y, layer, asker, buffer.places, buffer.room)
      local list = listOf(self, count, buffer, stamp, into)
      if list then return list end
    end
    return classicQuery(self, shape, x, y, filter, into)
  end
end

local function wrapCasts(direct, methods)
  local raycast, classicRaycast = direct.raycast, methods.raycast
  function methods.raycast(self, x1, y1, x2, y2, filter)
    local stamp, layer, asker = newStamp(), readFilter(self, filter)
    local answer = layer and areNumbers(x1, y1) and areNumbers(x2, y2)
      and raycast(self, x1, y1, x2, y2, layer, asker, board) or -1
    if answer == 0 then return nil end
    local body, t, nx, ny, px, py, col, row = answer > 0 and bodyOnBoard(), board.t, hitOnBoard()
    if not body or board.stamp ~= stamp then return classicRaycast(self, x1, y1, x2, y2, filter) end
    if col == 0 then return body, t, nx, ny, px, py end
    return body, t, nx, ny, px, py, col, row
  end

  local sweep, classicSweep = direct.sweep, methods.sweep
  function methods.sweep(self, shape, x, y, dx, dy, filter)
    local stamp, layer, asker = newStamp(), readFilter(self, filter)
    local answer = layer and isShape(shape) and areNumbers(x, y) and areNumbers(dx, dy)
      and sweep(self, shape, x, y, dx, dy, layer, asker, board) or -1
    if answer == 0 then return nil end
    local body, t, nx, ny, px, py, col, row = answer > 0 and bodyOnBoard(), board.t, hitOnBoard()
    if not body or board.stamp ~= stamp then
      return classicSweep(self, shape, x, y, dx, dy, filter)
    end
    if col == 0 then return body, t, nx, ny, px, py end
    return body, t, nx, ny, px, py, col, row
  end
end

local function wrapPairs(direct, metamethods)
  local peekPair, takePair, classicNext = direct.peekPair, direct.takePair, metamethods.__call
  function metamethods.__call(self)
    local stamp = newStamp()
    local links = is(Pairs, self) and peekPair(self, board) >= 0 and linksOf[board.world]
    if links then
      local older, younger = board.place, board.other_place
      local bodies, entities = links[BODIES], links[ENTITIES]
      local a, b, aBody, bBody = entities[older], entities[younger], bodies[older], bodies[younger]
      if board.stamp == stamp then
        takePair(self)
        return a, b, aBody, bBody
      end
    end
    return classicNext(self)
  end
end

local function wrapShapes(direct, methods)
  local overlaps, classicOverlaps = direct.overlaps, methods.overlaps
  local function ask(self, ax, ay, b, bx, by)
    return isShape(self) and areNumbers(ax, ay) and isShape(b) and areNumbers(bx, by)
      and overlaps(self, ax, ay, b, bx, by) or -1
  end

  -- The classic method tells its two forms apart by the number of arguments.
  function methods.overlaps(...)
    local answer = ask(...)
    if answer >= 0 then return answer > 0 end
    return classicOverlaps(...)
  end
end

local function wrapFunctions(direct, sc)
  local rectsOverlap, classicRects = direct.rectsOverlap, sc.rectsOverlap
  function sc.rectsOverlap(x1, y1, w1, h1, x2, y2, w2, h2)
    local answer = areNumbers(x1, y1) and areNumbers(w1, h1) and areNumbers(x2, y2)
      and areNumbers(w2, h2) and rectsOverlap(x1, y1, w1, h1, x2, y2, w2, h2) or -1
    if answer >= 0 then return answer > 0 end
    return classicRects(x1, y1, w1, h1, x2, y2, w2, h2)
  end

  local circlesOverlap, classicCircles = direct.circlesOverlap, sc.circlesOverlap
  function sc.circlesOverlap(x1, y1, r1, x2, y2, r2)
    local answer = areNumbers(x1, y1) and areNumbers(x2, y2) and areNumbers(r1, r2)
      and circlesOverlap(x1, y1, r1, x2, y2, r2) or -1
    if answer >= 0 then return answer > 0 end
    return classicCircles(x1, y1, r1, x2, y2, r2)
  end
end

local function hasMetafield(value, name)
  local metatable = metatableOf(value)
  return metatable and not isNil(rawget(metatable, name))
end

-- As call_hooks in hooks.c, whose place it takes. `step` and `testCollisions` stay classic: they
-- start and end the dispatch, catch errors, and keep a hook from yielding.
local function wrapHooks(direct, callers)
  local NAMES = { [BEGIN] = "BeginCollision", [HANDLE] = "HandleCollision", [END] = "EndCollision" }
  local nextCall, ownPlace, otherPlace = direct.nextCall, direct.ownPlace, direct.otherPlace
  local classicCaller = callers["sdlcollide.callHooks"]

  -- Compiled code tries each function that it has met in turn, and beyond a few that takes longer
  -- than a call from C. So a world that has more in one dispatch goes back to C for good.
  local MOST_FUNCTIONS = 8
  local isVaried, lastDispatchOf = setmetatable({}, WEAK), setmetatable({}, WEAK)
  local dispatchCount = 0

  -- A function of its own is compiled even where a hook keeps the loop from being so.
  local function nextHook(world)
    return nextCall(world), ownPlace(world), otherPlace(world)
  end

  callers["sdlcollide.callHooks"] = function(world)
    local links = is(World, world) and not isVaried[world] and linksOf[world]
    if not links then return classicCaller(world) end
    dispatchCount = dispatchCount + 1
    local bodies, entities = links[BODIES], links[ENTITIES]
    local dispatch, functionCount = dispatchCount, 0
    while functionCount <= MOST_FUNCTIONS do
      local kind, slot, other = nextHook(world)
      if kind < 0 then return end
      local entity, name = entities[slot], NAMES[kind]
      local hook = (type(entity) == "table" or hasMetafield(entity, "__index")) and entity[name]
      if hook then
        if type(hook) ~= "function" and not hasMetafield(hook, "__call") then
          error("an entity's " .. name .. " must be a function, got " .. type(hook), 0)
        end
        hook(entity, entities[other], bodies[slot], bodies[other])
        if lastDispatchOf[hook] ~= dispatch then
          lastDispatchOf[hook], functionCount = dispatch, functionCount + 1
        end
      end
    end
    isVaried[world] = true
    return classicCaller(world)
  end
end

---The core offers its calls once each time that it is opened, so nothing is wrapped twice.
---@param core table
return function(core)
  if not offer.calls then return end
  local direct = {}
  for name, call in pairs(offer.calls) do
    direct[name] = ffi.cast(ffi.typeof(call[1]), call[2])[0]
  end
  offer.calls = nil

  for _, wrap in ipairs({ wrapPlaces, wrapContacts, wrapMoves, wrapHits }) do
    wrap(direct, Body.__index)
  end
  for _, class in ipairs({ Shape, Mask, TileMap }) do wrapShapes(direct, class.__index) end
  wrapQueries(direct, World.__index)
  wrapCasts(direct, World.__index)
  wrapPairs(direct, Pairs)
  wrapFunctions(direct, core)
  wrapHooks(direct, registry)
end
