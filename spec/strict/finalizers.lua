-- Any allocation can run a finalizer. This runs one that changes the scene, at each place in turn
-- where a public call lets the collector work.
local sc, host = require "sdlcollide", require "host"
local calls, collector = require "spec.support.calls", require "spec.support.collector"
local unpack = table.unpack or unpack

local BOX = sc.rect(0, 0, 10, 10)

local function finalize(object) getmetatable(object).__gc(object) end

local MEDDLERS = {
  function(s) s.world:clear() end,
  function(s)
    for _, object in ipairs { s.world, s.pairs, s.surface, s.state } do finalize(object) end
  end,
  function(s) -- renumbers the slots, and replaces the world's tables
    s.body:remove()
    s.world:remove(s.crowd)
  end,
  function(s) -- moves every array
    for i = 1, 90 do s.world:add(s.entity, BOX, { x = i, y = -50, layer = "l" .. i % 9 }) end
    for id = 1, 40 do s.map:define(id, sc.rect(0, 0, 20, 20)) end
  end,
  function(s) -- replaces the buffers of bodies
    s.mask:invert()
    for _, body in ipairs { s.body, s.other } do
      if not body:isRemoved() then body:detach() end -- a child cannot be moved
      body:setStepHeight(2)
      body:setShape(sc.mask(40, 40))
      body:setTransform(0, 0, 1, 3)
      if not body:isRemoved() then body:fitsAt(0, 0, sc.mask(99, 99)) end
      body:setShape(BOX)
      body:setTransform(15, 5)
      if not body:isRemoved() then body:move(0, 30, "cross") end
    end
  end,
  function(s) -- uses the world's scratch memory and the pools
    for _ in s.world:collisions() do s.map:cells(BOX, 0, 0) end
    s.world:raycastAll(-5, 14, 120, 14, rawequal)
    s.world:step(0.5)
  end,
  function(s) -- brings bodies back, and takes others away with their layers, ties and tiles
    s.world:restore(s.earlier)
    s.world:save(s.earlier)
  end,
}

local function leaveEarlierState(s)
  local gone = s.world:add({}, BOX, { x = 5, y = 12 })
  s.earlier = s.world:save()
  gone:remove()
  s.world:add({}, BOX, { layer = "later" }):attach(s.body)
  s.map:define(9, BOX)
end

-- What a meddler can rightly make a call, or itself, raise.
local EXCUSES = { "has been removed", "has been finalized", "a hook cannot call it" }

local function checkExcused(ok, problem)
  for _, excuse in ipairs(EXCUSES) do ok = ok or problem:find(excuse, 1, true) end
  if not ok then error(problem, 0) end
end

-- Returns whether the call came to its `place`-th collection.
local function try(name, meddle, place)
  collectgarbage("stop")
  local scene = calls.scene()
  if meddle == MEDDLERS[#MEDDLERS] then leaveEarlierState(scene) end
  local fn, arguments = calls.prepare(scene, name)
  local left, isCalling, isOver, meddled, problem = place, false, false, true, nil
  local function countDown()
    if isCalling then left = left - 1 end
    if isOver then return end
    if left > 0 then return collector.onCollect(countDown) end
    collectgarbage("stop")
    meddled, problem = pcall(meddle, scene)
  end
  collector.atEveryAllocation()
  collector.onCollect(countDown)
  isCalling = true
  local ok, result = pcall(fn, unpack(arguments))
  isCalling, isOver = false, true
  collectgarbage("stop")
  checkExcused(ok, result)
  checkExcused(meddled, problem)
  if left > 0 then return false end
  -- This frees whatever the call forgot to anchor. In Lua 5.1 it also restarts the collector.
  collectgarbage("setpause", 200)
  collectgarbage()
  host.validate(scene.world)
  calls.describe(scene)
  scene.world:step(1)
  host.validate(scene.world)
  return true
end

local places = 0
for _, name in ipairs(calls.names()) do
  for place = 1, math.huge do
    local isReached = true
    for number, meddle in ipairs(MEDDLERS) do
      local ok, result = pcall(try, name, meddle, place)
      assert(ok, ("%s, meddler %d at place %d: %s"):format(name, number, place, tostring(result)))
      isReached = result
      if not isReached then break end
    end
    if not isReached then break end
    places = places + 1
  end
end
assert(places > 50, "hardly any finalizer ran")
print(("%d kinds of finalizer do no harm at any of %d places"):format(#MEDDLERS, places))
