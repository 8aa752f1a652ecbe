-- What a body says of the floor, wall and ceiling where its last move ended.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local collector = require "spec.support.collector"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"

local R, HERO, BOX, gives = sc.rect, characters.HERO, characters.BOX, characters.gives
local FLAGS = { getFloor = "isOnFloor", getWall = "isOnWall", getCeiling = "isOnCeiling" }

local function pixelHill()
  local mask = sc.mask(200, 120)
  mask:fill(sc.polygon { 0, 100, 20, 100, 180, 20, 200, 20, 200, 120, 0, 120 })
  return mask
end

describe("getFloor, getWall and getCeiling", function()
  local world, add
  before_each(function() world, add = moves.newWorld() end)

  it("give nil before any move", function()
    add(R(0, 10, 10, 10))
    local body = add(BOX)
    for getter in pairs(FLAGS) do gives({}, body[getter](body)) end
  end)

  it("name the tile under the centre line, where the walk ended", function()
    local map = add(sc.tileMap({ { 0, 0, 0, 0 }, { 0, 0, 0, 0 }, { 1, 2, 3, 1 } }, 8, 8))
    local body = add(HERO, { x = 12, y = 16 })
    body:walk(9, 0.25)
    gives({ 21, 16 }, body:getPosition())
    gives({ map, 0, -1, 21, 16, 3, 3 }, body:getFloor())
    body:walk(0, -1)
    gives({}, body:getFloor())
  end)

  it("tell a wall from a ceiling of one body", function()
    local room = add(sc.chain { 0, 0, 40, 0, 40, 40, 0, 40, 0, 0 })
    local body = add(R(0, 0, 8, 8), { x = 10, y = 10 })
    gives({ 32, 0, 2 }, body:move(99, -99))
    gives({ room, -1, 0, 40, 4 }, body:getWall())
    gives({ room, 0, 1, 36, 0 }, body:getCeiling())
    gives({}, body:getFloor())
  end)

  it("choose the body nearest the centre, and of two as near the older", function()
    local right, left = add(R(20, 0, 20, 10)), add(R(0, 0, 20, 10))
    local body = add(HERO)
    for x, floor in pairs { [19] = left, [20] = right, [21] = right } do
      body:setPosition(x, -1)
      body:walk(0, 5)
      gives({ floor, 0, -1, x, 0 }, body:getFloor())
    end
    local upper, lower = add(R(100, 100, 10, 20)), add(R(100, 120, 10, 20))
    for y, wall in pairs { [125] = upper, [127] = lower } do
      body:setPosition(90, y)
      body:move(20, 0)
      gives({ wall, -1, 0, 100, y - 6 }, body:getWall())
    end
  end)

  it("give the ledge's end when the centre hangs over it", function()
    local ledge, body = add(R(0, 0, 20, 10)), add(HERO, { x = 23, y = -1 })
    body:walk(0, 5)
    gives({ ledge, 0, -1, 20, 0 }, body:getFloor())
  end)

  it("leave out what the move slid off, and sensors", function()
    add(R(0, 10, 20, 10))
    add(R(110, -100, 10, 300), { sensor = true })
    local body = add(BOX)
    assert.equal(1, select(3, body:move(100, 5)))
    for getter in pairs(FLAGS) do gives({}, body[getter](body)) end
  end)

  it("give the end of a segment as a wall, where it meets a seam of the mover", function()
    local ledge = add(sc.segment(-50, 0, 0, 0))
    local body = add(sc.mask { "####", "####", ".###", ".###" }, { x = -1, y = -2 })
    body:walk(0, 1)
    gives({ ledge, 1, 0, 0, 0 }, body:getWall())
    assert.equal("floorwall", moves.support(body))
  end)

  it("give the tip of a polygon as a wall, where it meets a seam of the mover", function()
    add(R(0, 200, 400, 10))
    local spike, sprite = add(sc.polygon { 224, 160, 168, 192, 280, 168 }), masks.full(8, 16)
    local body = add(sprite, { x = 150, y = 184 })
    gives({ 160, 184, 2 }, body:walk(20, 0.25))
    gives({ spike, -1, 0, 168, 192 }, body:getWall())
  end)

  it("give a wall that the end of a segment touches at a seam", function()
    local older = add(R(10, 0, 10, 10))
    add(R(10, -10, 10, 10))
    local body = add(sc.segment(0, 0, 10, 0))
    body:move(0, 0)
    gives({ older, -1, 0, 10, 0 }, body:getWall())
  end)

  it("give one slope for a tread that two mask tiles share, whatever lies over them", function()
    local map = sc.tileMap({ { 2, 3 } }, 16, 16)
    for id, left in pairs { [2] = 0, [3] = -16 } do
      local tile = sc.mask(16, 16)
      tile:fill(sc.polygon { left, 2, left + 32, 12, left + 32, 16, left, 16 })
      map:define(id, tile)
    end
    local ground = add(map)
    add(R(20, 2, 6, 10))
    local body, normals = add(sc.circle(0, -1, 1)), {}
    for i, x in ipairs { 15.5, 16.5 } do
      body:setPosition(x, 0)
      gives({ x, 7, 1 }, body:move(0, 10, "stop"))
      normals[i] = { body:getFloor() }
      assert.equal(ground, normals[i][1])
    end
    gives({ normals[1][2], normals[1][3] }, normals[2][2], normals[2][3])
  end)

  it("give a mask's smoothed normal", function()
    local hill, body = add(pixelHill()), add(HERO, { x = 50 })
    body:walk(0, 200)
    for _ = 1, 50 do
      body:walk(1.3, 1)
      local floor, nx, ny = body:getFloor()
      assert.equal(hill, floor)
      check.near(1, nx * nx + ny * ny)
      check.near({ -1 / math.sqrt(5), -2 / math.sqrt(5) }, { nx, ny }, 0.15)
    end
  end)

  for _, kind in ipairs(characters.kinds) do
    it("are the same after move(0, 0), for a " .. kind .. " on a pixel hill", function()
      add(pixelHill())
      local body = add(characters.shapes[kind], { x = 10 })
      body:walk(0, 200)
      for _ = 1, 100 do
        body:walk(1.5, 0.25)
        local before = {}
        for getter in pairs(FLAGS) do before[getter] = { body[getter](body) } end
        body:move(0, 0)
        for getter, flag in pairs(FLAGS) do
          gives(before[getter], body[getter](body))
          assert.equal(before[getter][1] ~= nil, body[flag](body))
        end
      end
    end)
  end

  describe("in a tight corner", function()
    local body
    before_each(function()
      world:add({ name = "getFloor" }, sc.tileMap({ { 1, 1, 1, 1 } }, 10, 10), { y = 10 })
      world:add({ name = "getWall" }, R(40, 0, 10, 10))
      world:add({ name = "getCeiling" }, R(0, -10, 40, 10))
      body = add(BOX)
      body:move(99, 0)
      assert.equal("floorwallceiling", moves.support(body))
    end)

    -- Whether a removal clears them is left open. They must never name another body.
    local function expectTheSameOrNone()
      collector.collect()
      for _ = 1, 20 do add(BOX, { x = 500 }) end
      for getter, flag in pairs(FLAGS) do
        local other = body[getter](body)
        assert.equal(other ~= nil, body[flag](body))
        if other then assert.equal(getter, other:getEntity().name) end
      end
    end

    it("leave no garbage", function()
      assert.equal(0, check.garbage(function()
        body:walk(1, 1)
        assert(body:getFloor() and body:getWall() and body:getCeiling())
      end))
    end)

    it("agree with the flags after those bodies are removed and collected", function()
      for _, other in ipairs(world:getBodies()) do
        if other ~= body then other:remove() end
      end
      expectTheSameOrNone()
      body:move(0, 0)
      for getter in pairs(FLAGS) do gives({}, body[getter](body)) end
    end)

    it("agree with the flags after the mover is removed", function()
      body:remove()
      expectTheSameOrNone()
    end)

    it("agree with the flags after the world is cleared and dropped", function()
      world:clear()
      expectTheSameOrNone()
      world, add = moves.newWorld()
      expectTheSameOrNone()
    end)

    it("raise for what is not a body", function()
      for getter in pairs(FLAGS) do
        check.raises(function() body[getter](world) end, "must be a body")
      end
    end)
  end)
end)

describe("the hits of a walk", function()
  local body
  before_each(function()
    local _, add = moves.newWorld()
    add(sc.polygon { 0, 100, 50, 100, 100, 75, 150, 75, 150, 0, 160, 0, 160, 120, 0, 120 })
    body = add(HERO)
  end)

  it("hold both the wall and the floor of one body", function()
    body:setPosition(145, 70)
    gives({ 146, 75, 2 }, body:walk(3, 10))
    check.near({ { -1, 0 }, { 0, -1 } }, { moves.normal(body, 1), moves.normal(body, 2) })
  end)

  it("end with the ramp that it went on to", function()
    body:setPosition(44, 100)
    local _, _, hits = body:walk(6, 0.25)
    check.near({ -1 / math.sqrt(5), -2 / math.sqrt(5) }, moves.normal(body, hits))
  end)
end)
