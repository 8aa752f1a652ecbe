-- testMove, and a response function that gives a constant, agree with move.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local frames = require "spec.support.frames"
local hills = require "spec.support.hills"
local moves = require "spec.support.moves"
local random = require "spec.support.random"
local rooms = require "spec.support.rooms"
local sc = require "sdlcollide"
local shapes = require "spec.support.shapes"
local trials = require "spec.support.trials"

local R, BOX, gives = sc.rect, characters.BOX, characters.gives

describe("testMove", function()
  local world, add, wall, body
  before_each(function()
    world, add = moves.newWorld()
    wall = add(R(50, 0, 10, 100))
    add(R(20, 0, 5, 100), { sensor = true })
    body = add(BOX, { y = 20 })
  end)

  it("gives the end and the first hit, and changes nothing", function()
    gives({ 40, 20, 1, wall, -1, 0, 50, 25 }, body:testMove(100, 0))
    gives({ 0, 20 }, body:getPosition())
    gives({}, body:getHit(1))
    assert.is_false(body:isOnWall())
    assert.equal(0, world:testCollisions())
  end)

  it("gives no hit for a free path, and the cell for a tile", function()
    gives({ -5, 21, 0 }, body:testMove(-5, 1))
    local map = add(sc.tileMap({ { 0, 0 }, { 0, 1 } }, 16, 16), { x = -18, y = 40 })
    gives({ 0, 46, 1, map, 0, -1, 5, 56, 2, 2 }, body:testMove(0, 99))
  end)

  it("keeps the last move's hits and wall, and the hits that hooks are due", function()
    body:move(100, 0)
    body:testMove(-100, 0)
    gives({ wall, -1, 0, 50, 25 }, body:getHit(1))
    gives({ wall, -1, 0, 50, 25 }, body:getWall())
    assert.equal(2, world:testCollisions())
  end)

  it("leaves no garbage", function()
    assert.equal(0, check.garbage(function() body:testMove(100, 30, "bounce") end))
  end)

  it("raises where move does", function()
    for _, bad in ipairs { {}, { 1 }, { 0 / 0, 0 }, { 0, math.huge }, { 1, 1, "hop" },
      { 1, 1, {} } } do
      check.raises(function() body:testMove(bad[1], bad[2], bad[3]) end, "bad argument", "testMove")
    end
    gives({ 0, 20 }, body:getPosition())
    body:remove()
    check.raises(function() body:testMove(1, 0) end, "removed")
  end)
end)

describe("in twin worlds #stress", function()
  local RESPONSES = { "slide", "slide", "stop", "bounce", "cross" }
  -- A sunk mask bounces below a body that it would touch only if it were lifted out.
  local SUNK_BOUNCE_SEED = 4841

  -- Each gives a world and its mover, which depend on the generator alone.
  local levels = {}

  function levels.rooms(rng, note)
    local room = rooms.new(rng, note("style", rng:pick(shapes.styles)))
    local body, figure = room:addMover()
    note("mover", figure.source)
    for _, other in ipairs(room.world:getBodies()) do
      if other ~= body and other:isStatic() and rng:chance(0.5) then
        other:setOneWay(rng:pick { "up", "up", "down", "left", "right" })
      end
    end
    return room.world, body
  end

  function levels.hills(rng, note)
    local world, hill = sc.newWorld(), hills.random(rng, note("scale", rng:pick { 1, 1, 2, 3 }))
    local frame = frames[note("frame", rng:pick { "plain", "mirrored" })]
    local way = note("way", rng:pick(hills.ways))
    hills.add(world, hill, way, frame, note("oneWay", rng:chance(0.3)))
    hills.clutter(world, hill, frame, rng)
    -- It may start sunk.
    return world, characters.add(world, note("mover", rng:pick(characters.kinds)), frame,
      rng:real(0.3, 0.7) * hill.length, rng:real(0, hill.depth / 2),
      { stepHeight = rng:int(0, 4), slideOnWalls = rng:chance(0.5) })
  end

  -- Calls step(trial, body, twin, dx, dy) again and again. It must move both alike.
  local function play(level, step)
    trials.run(level, 40, function(trial, rng)
      local seed = rng:int(1, 1e9)
      local function build(note)
        local world, body = levels[level](random.new(seed), note)
        for id, other in ipairs(world:getBodies()) do other:getEntity().id = id end
        return world, body
      end
      local world, body = build(function(name, value) return trial:note(name, value) end)
      local twinWorld, twin = build(function(_, value) return value end)
      for _ = 1, 20 do
        local speed = rng:pick { 0.5, 3, 15, 60 }
        step(trial, body, twin, speed * rng:real(-1, 1), speed * rng:real(-0.6, 1))
        trial:expect(world:testCollisions() == twinWorld:testCollisions(), "other pairs")
      end
    end, level == "rooms" and { SUNK_BOUNCE_SEED })
  end

  local function expectAlike(trial, body, twin, withSupport)
    local got, due = characters.report(body, withSupport), characters.report(twin, withSupport)
    trial:expect(got == due, "differs", "\n      %s\n  not %s", got, due)
  end

  for _, level in ipairs { "rooms", "hills" } do
    it("of " .. level .. ", testMove foretells move and leaves no trace", function()
      play(level, function(trial, body, twin, dx, dy)
        local response = trial.rng:pick(RESPONSES)
        local told = { body:testMove(dx, dy, response) }
        body:testMove(-dy, dx, function() return response end)
        expectAlike(trial, body, twin, true)
        local x, y, hits = trial:call(body, "move", dx, dy, response)
        for i, value in ipairs { x, y, hits, body:getHit(1) } do
          trial:expect(told[i] == value, "foretold wrongly", "value %d was %s, not %s", i,
            tostring(told[i]), tostring(value))
        end
        twin:move(dx, dy, response)
        expectAlike(trial, body, twin, true)
      end)
    end)

    for _, method in ipairs { "move", "walk" } do
      it(("of %s, a constant function agrees with %s"):format(level, method), function()
        play(level, function(trial, body, twin, dx, dy)
          local response = RESPONSES[trial.rng:int(1, method == "walk" and 4 or 5)]
          local asked = {}
          trial.state = "response=" .. response
          trial:call(body, method, dx, dy, function(entity, _, col, row)
            local name = ("body %d, cell %s,%s"):format(entity.id, tostring(col), tostring(row))
            trial:expect(not asked[name], "asked twice", "%s", name)
            asked[name] = true
            return response
          end)
          twin[method](twin, dx, dy, response)
          -- What a function crosses does not block, and so is no floor.
          expectAlike(trial, body, twin, response ~= "cross")
          if response == "cross" then
            body:move(0, 0)
            twin:move(0, 0)
          end
        end)
      end)
    end
  end
end)
