-- A body that is held against something comes to rest. It does not shake, or hang in the air.
local characters = require "spec.support.characters"
local frames = require "spec.support.frames"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"
local trials = require "spec.support.trials"

local R, gives = sc.rect, characters.gives

describe("a walker that holds a direction", function()
  local add
  before_each(function() add = select(2, moves.newWorld()) end)

  it("falls past the corner of a ledge that is flush with a wall", function()
    add(R(32, 0, 16, 32))
    add(R(32, 32, 16, 4), { oneWay = true })
    local sprite = masks.full(12, 22):transformed(0, 1, 1, 6, 22)
    for shape, y in pairs { [R(-6, -22, 12, 22)] = 32, [sprite] = 50 } do
      local body = add(shape, { x = 26, y = y, slideOnWalls = true, team = 1 })
      body:walk(2, 1)
      gives({ 26, y + 1 }, body:getPosition())
    end
  end)

  it("falls between an overhang and the corner of a ledge", function()
    add(sc.polygon { 32, 96, 48, 96, 48, 112 })
    add(R(48, 128, 16, 4), { oneWay = true })
    local octagon = sc.polygon { -3, 0, 3, 0, 6, -3, 6, -19, 3, -22, -3, -22, -6, -19, -6, -3 }
    local body = add(octagon, { x = 42, y = 131, slideOnWalls = true })
    body:walk(2, 1)
    gives({ 42, 132 }, body:getPosition())
  end)

  it("is at the wall that stops its round feet at the foot of a slope", function()
    local block = add(R(368, 96, 16, 16))
    add(sc.polygon { 384, 104, 400, 96, 400, 112, 384, 112 })
    local body = add(sc.circle(0, -6, 6), { x = 390, y = 90, slideOnWalls = true })
    body:walk(0, 20)
    body:walk(-2, 0.25)
    assert.is_true(body:isOnFloor())
    assert.equal(block, (body:getWall()))
  end)

  it("is at a wall when a ramp leads its head into a corner", function()
    local map = sc.tileMap({ { 0, 0, 1 }, { 0, 0, 2 }, { 0, 2, 1 }, { 1, 1, 1 } }, 16, 16)
    map:define(2, sc.polygon { 0, 16, 16, 0, 16, 16 })
    local level, body = add(map), add(R(-6, -16, 12, 16), { x = 6, y = 48 })
    gives({ 26, 32 }, characters.stroll(body, 20, 2))
    gives({ level, -1, 0, 32, 16, 3, 1 }, body:getWall())
  end)

  it("rests where a pixel slope runs down to a steep rock", function()
    add(masks.painted(300, 300, { sc.polygon { 0, 150, 300, 300, 0, 300 } }))
    for foot = 150, 159 do
      local rock = add(sc.polygon { foot - 40, 300, foot + 50, 150, foot + 50, 300 })
      local body = add(R(-6, -20, 12, 20), { x = 100, y = 195, slideOnWalls = true })
      local update = characters.loop(body)
      for _ = 1, 60 do update(120) end
      gives({ body:getPosition() }, characters.stroll(body, 1, 2))
      gives({ body:getPosition() }, characters.stroll(body, 2, 2))
      rock:remove()
      body:remove()
    end
  end)

  it("rests on crumbs of pixels beside a wall", function()
    add(masks.painted(30, 40, { R(0, 0, 4, 40), R(4, 24, 1, 1), R(5, 23, 2, 1), R(7, 21, 1, 2),
      R(8, 20, 1, 2), R(10, 20, 1, 1) }))
    local body = add(sc.capsule(0, -11, 0, -5, 5), { x = 10, y = 20, slideOnWalls = true })
    for _ = 1, 4 do
      body:walk(-2, 0.25)
      gives({ 9, 20 }, body:getPosition())
      assert.is_true(body:isOnFloor())
    end
  end)
end)

describe("a held body #stress", function()
  local TILES = {
    R(0, 0, 16, 16), R(0, 0, 16, 4), R(0, 8, 16, 8), sc.polygon { 0, 16, 16, 0, 16, 16 },
    sc.polygon { 0, 0, 16, 16, 0, 16 }, sc.polygon { 0, 0, 16, 0, 16, 16 },
    sc.polygon { 0, 0, 16, 0, 0, 16 },
  }

  it("never hangs as it falls among solid and one-way tiles", function()
    trials.run("held fall", 220, function(trial, rng)
      local world, map = sc.newWorld(), sc.tileMap(6, 8, 16, 16)
      for id = 1, 6 do map:define(id, rng:pick(TILES), { oneWay = id > 3 }) end
      for _ = 1, 14 do map:set(rng:pick { 1, 2, 5, 6, 5, 6 }, rng:int(1, 8), rng:int(1, 6)) end
      world:add({}, map, { static = true })
      local body = characters.add(world, trial:cycle("mover", characters.kinds), frames.plain, 48,
        rng:int(0, 60), { slideOnWalls = true, stepHeight = trial:pick("stepHeight", { 0, 4 }) })
      local dx, dy = rng:pick { -4, -2, 1, 2, 4 }, rng:pick { 0.5, 1, 1, 3 }
      for _ = 1, 80 do
        local fromX, fromY = body:getPosition()
        local x, y = trial:call(body, "walk", dx, dy)
        trial:expect(body:isOnFloor() or y > fromY or (x - fromX) * dx > sc.EPSILON, "hangs")
      end
    end)
  end)

  it("never shakes in a round room of pixels", function()
    local NEARLY_HEAD_ON_SEEDS = { 1238, 2592 }
    trials.run("held move", 44, function(trial, rng)
      local world, room = sc.newWorld(), masks.full(128, 128)
      room:erase(sc.circle(64, 64, trial:note("radius", rng:real(20, 60))))
      for _ = 1, rng:pick { 0, 0, 4 } do
        room:erase(sc.circle(rng:real(40, 88), rng:real(40, 88), rng:real(15, 33)))
      end
      world:add({}, room, { static = true })
      local kind = trial:cycle("mover", characters.kinds)
      local body = characters.add(world, kind, frames.plain, 64, 64)
      local angle, speed = rng:real(0, 2 * math.pi), rng:pick { 1, 2, 3, 5 }
      local dx, dy = speed * math.cos(angle), speed * math.sin(angle)
      for _ = 1, 300 do body:move(dx, dy) end
      local startX, startY = body:getPosition()
      local x, y, path = startX, startY, 0
      for _ = 1, 24 do
        local toX, toY = trial:call(body, "move", dx, dy)
        x, y, path = toX, toY, path + math.abs(toX - x) + math.abs(toY - y)
      end
      -- One that still crawls along the steps gets somewhere for its trouble.
      local gone = math.abs(x - startX) + math.abs(y - startY)
      trial:expect(path < 1 or gone > path / 5, "shakes", "%.3g for %.3g", path, gone)
    end, NEARLY_HEAD_ON_SEEDS)
  end)
end)
