local sc = require "sdlcollide"
local allPairs = require "spec.support.all_pairs"
local check = require "spec.support.check"
local pieces = require "spec.support.pieces"
local random = require "spec.support.random"

local LAYERS = { "default", "ship", "shot", "scrap" }

describe("a world #simd", function()
  local box = sc.rect(0, 0, 10, 10)
  local world

  before_each(function() world = sc.newWorld() end)

  local function pairsOf(optionsA, optionsB)
    local own = sc.newWorld()
    own:add({}, box, optionsA)
    own:add({}, box, optionsB)
    return own:testCollisions()
  end

  it("starts empty", function()
    assert.same({ 0, 0, {} }, { world:count(), world:testCollisions(), world:getBodies() })
    for _ in world:collisions() do error("a pair in an empty world") end
  end)

  it("pairs bodies that overlap, not those that touch", function()
    assert.equal(1, pairsOf({}, { x = 10 - 2e-6 }))
    assert.equal(0, pairsOf({}, { x = 10 - 5e-7 }))
    assert.equal(0, pairsOf({}, { y = 10 }))
    assert.equal(1, pairsOf({ x = 999980, y = -999980 }, { x = 999990 - 2e-6, y = -999980 }))
  end)

  it("pairs bodies when either is against the other", function()
    assert.equal(1, pairsOf({ against = {} }, {}))
    assert.equal(1, pairsOf({ against = "b" }, { layer = "b", against = {} }))
    assert.equal(0, pairsOf({ layer = "a", against = "a" }, { layer = "b", against = "b" }))
  end)

  it("pairs bodies whose z ranges share a value", function()
    for _, case in ipairs({
      { 1, 2, 0, 2, 0 }, { 0, 2, 0, 2.5, 0 }, { 1, 0, 2, 0, 0 }, { 1, 0, 2, 1.9, 0 },
      { 0, 0, 2, 2, 0 }, { 0, 0, 2, 2, 2 }, { 1, 0, 2, 1, 5 }, { 1, -5, 10, -1, 1 },
    }) do
      local a, b = { z = case[2], zSpan = case[3] }, { z = case[4], zSpan = case[5] }
      assert.same({ case[1], case[1] }, { pairsOf(a, b), pairsOf(b, a) })
    end
  end)

  it("leaves out inactive bodies and two static ones, but not sensors or one-way bodies", function()
    assert.equal(0, pairsOf({ active = false }, {}))
    assert.equal(0, pairsOf({ static = true }, { static = true }))
    assert.equal(1, pairsOf({ static = true }, {}))
    assert.equal(1, pairsOf({ sensor = true }, { sensor = true }))
    assert.equal(1, pairsOf({ oneWay = true }, { blockedBy = {} }))
  end)

  it("never pairs two bodies of one entity", function()
    local entity = {}
    world:add(entity, box)
    world:add(entity, box)
    assert.equal(0, world:testCollisions())
    world:add({}, box)
    assert.equal(2, world:testCollisions())
  end)

  it("tells entities apart by identity, whatever their __eq", function()
    local alike = { __eq = function() return true end }
    local first = setmetatable({}, alike)
    world:add(first, box)
    world:add(setmetatable({}, alike), box)
    assert.equal(1, world:testCollisions())
    assert.equal(1, world:remove(first))
  end)

  for _, static in ipairs({ false, true }) do
    it("sees edits to the mask of a " .. (static and "static" or "moving") .. " body", function()
      local mask = sc.mask(200, 100)
      world:add({}, mask, { static = static })
      world:add({}, mask, { static = static, y = 500 })
      world:add({}, box, { x = 185, y = 85 })
      world:add({}, box, { x = 185, y = 585 })
      assert.equal(0, world:testCollisions())
      mask:set(0, 0, true)
      assert.equal(0, world:testCollisions())
      mask:set(190, 90, true)
      assert.equal(2, world:testCollisions())
      mask:set(190, 90, false)
      assert.equal(0, world:testCollisions())
      mask:invert()
      assert.equal(2, world:testCollisions())
    end)
  end

  it("finds every pair in a heap of bodies on one spot", function()
    for _ = 1, 300 do world:add({}, box) end
    assert.equal(300 * 299 / 2, world:testCollisions())
  end)

  it("finds the neighbours among twenty thousand bodies", function()
    for row = 0, 99 do
      for column = 0, 199 do world:add({}, box, { x = 9 * column, y = 10 * row }) end
    end
    assert.equal(100 * 199, world:testCollisions())
  end)

  it("leaves no garbage in a frame", function()
    local rng, bodies, told = random.new(1), {}, { 0, 0, 0 }
    local class = {
      BeginCollision = function() told[1] = told[1] + 1 end,
      HandleCollision = function(_, _, body, otherBody)
        told[2] = told[2] + 1
        body:contact(otherBody)
      end,
      EndCollision = function() told[3] = told[3] + 1 end,
    }
    class.__index = class
    local shapes = { box, sc.circle(0, 0, 6), sc.mask({ "#####", "#...#", "#####" }) }
    for i = 1, 200 do
      bodies[i] = world:add(setmetatable({}, class), rng:pick(shapes), { static = i % 10 == 0 })
    end
    assert.equal(0, check.garbage(function()
      rng.state = 1 -- the same frames each time, so that no buffer needs to grow
      for _ = 1, 5 do
        for _, body in ipairs(bodies) do
          body:setPosition(rng:real(0, 200), rng:real(0, 200))
          body:setLayer(rng:pick(LAYERS))
          body:setAgainst(LAYERS)
          body:setShape(rng:pick(shapes))
          body:setActive(rng:chance(0.9))
          body:collidesWith(bodies[1])
          body:getBounds()
          body:getLayer()
        end
        world:testCollisions()
      end
    end))
    assert.is_true(math.min(told[1], told[2], told[3]) > 1000)
  end)

  it("does not grow while bodies come and go", function()
    local hooks = { BeginCollision = function() end, EndCollision = function() end }
    world:add(hooks, box)
    local function kilobytesAfter(frames)
      for _ = 1, frames do
        local body = world:add({}, box)
        world:testCollisions()
        body:remove()
      end
      for _ = 1, 3 do collectgarbage() end
      return collectgarbage("count")
    end
    local before = kilobytesAfter(1000)
    assert.is_true(kilobytesAfter(10000) - before < 40)
  end)
end)

local function smallFigure(rng)
  local kind = rng:int(1, 3)
  local x, y = rng:int(-4, 4), rng:int(-4, 4)
  if kind == 1 then return pieces.rect(x, y, rng:int(0, 16), rng:int(1, 16)) end
  if kind == 2 then return pieces.circle(x, y, rng:real(1, 8)) end
  return pieces.mask(rng:int(1, 9), rng:int(1, 9), function() return rng:chance(0.2) end)
end

local function within(size)
  return function(rng)
    if rng:chance(0.5) then return rng:int(-size, size), rng:int(-size, size) end
    return rng:real(-size, size), rng:real(-size, size)
  end
end

local function clusters(centres)
  return function(rng)
    local centre = rng:pick(centres)
    return centre[1] + rng:real(-25, 25), centre[2] + rng:real(-25, 25)
  end
end

local SCENES = {
  { name = "sprites of one size", figure = smallFigure, place = within(60) },
  {
    name = "sizes from a hundredth to ten thousand",
    figure = function(rng)
      local size = 10 ^ rng:int(-2, 3) * rng:real(1, 10)
      if rng:chance(0.5) then return pieces.circle(0, 0, size / 2) end
      return pieces.rect(-size / 2, -size / 2, size, size)
    end,
    place = within(4000),
  },
  {
    name = "long thin bodies among small ones",
    figure = function(rng)
      if rng:chance(0.6) then return smallFigure(rng) end
      local long, thin = rng:pick({ 100, 700, 1e5 }), rng:real(0.01, 2)
      if rng:chance(0.5) then return pieces.rect(-long / 2, 0, long, thin) end
      return pieces.rect(0, -long / 2, thin, long)
    end,
    place = within(300),
  },
  {
    name = "clusters far apart",
    figure = smallFigure,
    place = clusters({ { 0, 0 }, { 9e5, 9e5 }, { -9e5, 3 }, { 40, -7e5 } }),
  },
  {
    name = "clusters near the coordinate limit",
    figure = smallFigure,
    place = clusters({ { 9.9e7, 9.9e7 }, { -9.9e7, -9.9e7 }, { 9.9e7, 0 } }),
  },
  { name = "a row", figure = smallFigure, place = function(rng) return rng:int(0, 600), 0 end },
  { name = "a column", figure = smallFigure, place = function(rng) return 0, rng:int(0, 600) end },
  {
    name = "tiles that touch or coincide",
    figure = function(rng) return pieces.rect(0, 0, 16 * rng:int(1, 2), 16) end,
    place = function(rng) return 16 * rng:int(-5, 5), 16 * rng:int(-5, 5) end,
  },
}

local function randomAgainst(rng)
  if rng:chance(0.6) then return nil end
  local layers = {}
  for _, layer in ipairs(LAYERS) do
    if rng:chance(0.4) then layers[#layers + 1] = layer end
  end
  return layers
end

local function randomZ(rng)
  if rng:chance(0.7) then return 0, 0 end
  return rng:int(-1, 1), rng:int(0, 2)
end

-- Each makes one change to a body and the same change to its record.
local CHANGES = {
  function(record, rng, scene)
    record.x, record.y = scene.place(rng)
    record.body:setPosition(record.x, record.y)
  end,
  function(record, rng, scene)
    record.figure = scene.figure(rng)
    record.body:setShape(record.figure.shape)
  end,
  function(record, rng)
    record.layer = rng:pick(LAYERS)
    record.body:setLayer(record.layer)
  end,
  function(record, rng)
    record.against = randomAgainst(rng)
    record.body:setAgainst(record.against)
  end,
  function(record, rng)
    record.z, record.zSpan = randomZ(rng)
    record.body:setZ(record.z, record.zSpan)
  end,
  function(record)
    record.static = not record.static
    record.body:setStatic(record.static)
  end,
  function(record, rng)
    record.active = rng:chance(0.6)
    record.body:setActive(record.active)
  end,
}

local function assertSameList(expected, actual, what)
  for i = 1, math.max(#expected, #actual) do
    if expected[i] ~= actual[i] then
      error(("%s, item %d: expected %s, got %s"):format(
        what, i, tostring(expected[i]), tostring(actual[i])), 2)
    end
  end
end

-- A mirrored world whose entities record what they are told.
local function newGame(scene, seed)
  local rng, mirror = random.new(seed), allPairs.newMirror()
  local game = { rng = rng, mirror = mirror, pairsSeen = 0 }
  local handled, open, frame = {}, {}, 0

  local function side(body, otherBody) return mirror.ids[body] .. ">" .. mirror.ids[otherBody] end
  local class = {}
  class.__index = class
  function class.BeginCollision(_, _, body, otherBody)
    assert(not open[side(body, otherBody)], "a second Begin")
    open[side(body, otherBody)] = body
  end
  function class.HandleCollision(_, _, body, otherBody)
    handled[#handled + 1] = side(body, otherBody)
    assert(open[handled[#handled]], "Handle without Begin")
  end
  function class.EndCollision(_, _, body, otherBody)
    assert(#handled == 0, "End after Handle")
    assert(open[side(body, otherBody)] and not body:isRemoved(), "an End that is not due")
    open[side(body, otherBody)] = nil
  end

  function game.spawn()
    local options = {
      layer = rng:pick(LAYERS),
      against = randomAgainst(rng),
      static = rng:chance(0.3),
      active = rng:chance(0.95),
    }
    options.x, options.y = scene.place(rng)
    options.z, options.zSpan = randomZ(rng)
    local shares = #mirror.records > 0 and rng:chance(0.2)
    local entity = shares and rng:pick(mirror.records).entity or setmetatable({}, class)
    mirror:add(entity, scene.figure(rng), options)
  end

  function game.removeOne() mirror:removeAt(rng:int(1, #mirror.records)) end

  function game.verify()
    frame, handled = frame + 1, {}
    local found, calls = mirror:expected()
    -- Either call may be the first to see the changes.
    if frame % 2 == 0 then assertSameList(found, mirror:actual(), "pairs of frame " .. frame) end
    local count = mirror.world:testCollisions()
    assertSameList(calls, handled, "hooks of frame " .. frame)
    assert.equal(#found, count)
    local stillOpen, bodies = 0, {}
    for key, body in pairs(open) do
      if body:isRemoved() then open[key] = nil else stillOpen = stillOpen + 1 end
    end
    assert.equal(#calls, stillOpen)
    for i, record in ipairs(mirror.records) do bodies[i] = record.body end
    assertSameList(bodies, mirror.world:getBodies(), "bodies of frame " .. frame)
    assert.equal(#bodies, mirror.world:count())
    game.pairsSeen = game.pairsSeen + count
  end

  return game
end

describe("a world's pairs and hooks match an all-pairs search #simd", function()
  for seed, scene in ipairs(SCENES) do
    it("for " .. scene.name, function()
      local game = newGame(scene, seed)
      local rng, records = game.rng, game.mirror.records
      for _ = 1, 130 do game.spawn() end
      for _ = 1, 30 do
        game.verify()
        -- Quiet frames leave the index standing; busy ones make it stale.
        local changes, drift = rng:pick({ 0, 1, 3, 40 }), rng:pick({ 0, 0.25, 4 })
        for _ = 1, changes do
          rng:pick(CHANGES)(rng:pick(records), rng, scene)
          if rng:chance(0.3) then game.spawn() end
          if rng:chance(0.3) then game.removeOne() end
        end
        for _, record in ipairs(records) do
          if drift > 0 and not record.static then
            record.x = record.x + drift * rng:int(-1, 1)
            record.y = record.y + drift * rng:int(-1, 1)
            record.body:setPosition(record.x, record.y)
          end
        end
      end
      assert.is_true(game.pairsSeen > 300)
    end)
  end

  it("while a few of many static bodies change in each frame", function()
    local scene = { figure = smallFigure, place = within(40) }
    local game = newGame(scene, 30)
    local rng, records = game.rng, game.mirror.records
    for _ = 1, 100 do game.spawn() end
    for i, record in ipairs(records) do
      record.static = i % 5 > 0
      record.body:setStatic(record.static)
    end
    for frame = 1, 60 do
      game.verify()
      CHANGES[1](records[2], rng, scene) -- a lift
      rng:pick(CHANGES)(rng:pick(records), rng, scene)
      if frame % 7 == 0 then game.removeOne() end
      if frame % 9 == 0 then game.spawn() end
    end
    assert.is_true(game.pairsSeen > 300)
  end)

  it("at every population from none to seventy and back", function()
    local game = newGame({ figure = smallFigure, place = within(25) }, 20)
    for step = 1, 140 do
      if step <= 70 then game.spawn() else game.removeOne() end
      game.verify()
    end
    assert.is_true(game.pairsSeen > 300)
  end)

  it("through thousands of removals", function()
    local game = newGame({ figure = smallFigure, place = within(150) }, 21)
    for _, survivors in ipairs({ 300, 5, 0, 100, 40, 1 }) do
      for _ = 1, 700 do game.spawn() end
      game.verify()
      while #game.mirror.records > survivors do game.removeOne() end
      game.verify()
    end
    assert.is_true(game.pairsSeen > 1000)
  end)
end)
