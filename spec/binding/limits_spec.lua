-- Each of sc.limits, at its edge. The cases that take seconds or gigabytes need `make stress`.
local sc = require "sdlcollide"
local check = require "spec.support.check"

local unpack = table.unpack or unpack
local limits, BOX = sc.limits, sc.rect(0, 0, 10, 10)
local IS_STRESSING = (tonumber(os.getenv("SDLCOLLIDE_EFFORT")) or 1) > 1

local function refuses(limit, fn, ...)
  local arguments = { ... }
  check.raises(function() fn(unpack(arguments)) end, "limit", ("%d"):format(limit))
end

local function zigzag(count)
  local points = {}
  for i = 1, count do points[2 * i - 1], points[2 * i] = i, i % 2 end
  return points
end

local function repeated(value, count)
  local list = {}
  for i = 1, count do list[i] = value end
  return list
end

describe("the limit", function()
  it("of coordinates holds for shapes, bodies, moves and queries", function()
    local far, world = limits.coordinate, sc.newWorld()
    local body = world:add({}, sc.rect(-far, -far, far, far), { x = far })
    refuses(far, sc.rect, far + 1, 0, 1, 1)
    refuses(far, sc.circle, 0, 0, far + 1)
    refuses(far, sc.polygon, { 0, 0, 1, 0, 0, -far - 1 })
    refuses(far, sc.tileMap, 2, 1, far, 1)
    refuses(far, BOX.transformed, BOX, 0, far)
    refuses(far, world.add, world, {}, BOX, { y = far + 1 })
    refuses(far, world.raycast, world, 0, 0, far + 1, 0)
    refuses(far, body.setPosition, body, far + 1, 0)
    refuses(far, body.move, body, 1, 0)
    refuses(far, body.walk, body, 1, 0)
    assert.same({ far, 0 }, { body:getPosition() })
  end)

  it("of pixels and cells holds before memory is taken", function()
    local small, row = sc.mask(8, 8), ("#"):rep(32769)
    local rows, grid = repeated(row, 32768), repeated(repeated(1, 8193), 8192)
    assert.is_true(100000 > check.garbage(function()
      refuses(limits.surfacePixels, sc.newSurface, 8193, 8192)
      refuses(limits.maskPixels, sc.mask, 32769, 32768)
      refuses(limits.maskPixels, sc.mask, rows)
      refuses(limits.maskPixels, small.transformed, small, 0, 4097)
      refuses(limits.tileMapCells, sc.tileMap, 8193, 8192, 1, 1)
      refuses(limits.tileMapCells, sc.tileMap, grid, 1, 1)
    end))
  end)

  it("of points holds for chains, polygons and groups", function()
    local chain = sc.chain(zigzag(limits.points))
    refuses(limits.points, sc.chain, zigzag(limits.points + 1))
    refuses(limits.points, sc.polygon, zigzag(limits.points + 1))
    refuses(limits.groupPoints, sc.group, repeated(chain, 257))
    refuses(limits.groupPoints, sc.group, repeated(sc.group(repeated(BOX, 4096)), 257))
  end)

  it("of layers holds, and a refused call takes none of them", function()
    local world = sc.newWorld()
    for i = 1, limits.layers - 1 do world:add({}, BOX, { layer = "layer" .. i }) end
    refuses(limits.layers, world.add, world, {}, BOX, { layer = "one", against = "too many" })
    local body = world:add({}, BOX, { layer = "last" })
    refuses(limits.layers, body.setLayer, body, "one")
    refuses(limits.layers, body.setBlockedBy, body, { "last", "one" })
    assert.same({ limits.layers, "last" }, { world:count(), body:getLayer() })
  end)
end)

describe("100,000 bodies on one spot #stress", function()
  local function refusedBy(call, shape, optionsOf)
    local world, crowd = sc.newWorld(), {}
    for i = 1, 100000 do crowd[i] = world:add({}, shape, optionsOf(i)) end
    refuses(limits.pairs, world[call], world, 1)
    assert.equal(100000, #world:queryPoint(5, 5))
    for i = 4, #crowd do crowd[i]:remove() end
    for i = 1, 3 do crowd[i]:setZ(0) end
    assert.equal(3, world:testCollisions())
  end

  local function scattering(i) return { vx = i % 317, vy = i % 101, mass = 1 } end

  it("are refused by testCollisions, and the world stays usable", function()
    refusedBy("testCollisions", BOX, function() return nil end)
  end)

  if not IS_STRESSING then return end

  for name, case in pairs {
    ["collisions"] = { "collisions", BOX, function() return nil end },
    ["step, when they scatter"] = { "step", sc.circle(5, 5, 5), scattering },
    ["step, when they go the same way"] = { "step", BOX, function() return { vx = 1 } end },
    ["testCollisions, on planes of their own"] = { "testCollisions", BOX, function(i)
      return { z = i }
    end },
  } do
    it("are refused by " .. name, function() refusedBy(case[1], case[2], case[3]) end)
  end
end)

if IS_STRESSING then
  describe("the largest #stress", function()
    after_each(function() collectgarbage() end)

    it("world takes another body only when one has gone", function()
      local world, entity, options, body = sc.newWorld(), {}, {}, nil
      for i = 1, limits.bodies do
        options.x, options.y = i % 2048 * 20, math.floor(i / 2048) * 20
        body = world:add(entity, BOX, options)
      end
      refuses(limits.bodies, world.add, world, {}, BOX)
      assert.equal(0, world:testCollisions())
      body:remove()
      world:add({}, BOX, { x = 20 })
      assert.same({ limits.bodies, 1 }, { world:count(), world:testCollisions() })
    end)

    it("number of pairs is told, and one more is refused", function()
      local world = sc.newWorld()
      for i = 1, 2 * 4096 do
        world:add({}, BOX, { layer = "l" .. i % 2, against = "l" .. 1 - i % 2 })
      end
      assert.equal(limits.pairs, world:testCollisions())
      for _ = 1, 2 do world:add({}, BOX, { x = 50 }) end
      refuses(limits.pairs, world.testCollisions, world)
    end)

    it("view of long edges that cross within one group is refused", function()
      local world, walls = sc.newWorld(), {}
      for i = 1, 30000 do
        local x, y = math.cos(i * math.pi / 15000), math.sin(i * math.pi / 15000)
        walls[i] = sc.segment(x - 9 * y, y + 9 * x, x + 9 * y, y - 9 * x)
      end
      world:add({}, sc.group(walls))
      refuses(2 ^ 23, world.visibility, world, 0, 0, 5)
    end)

    it("surface, mask and tile map work in their last corner", function()
      local surface, mask = sc.newSurface(8192, 8192), sc.mask(32768, 32768)
      local map = sc.tileMap(8192, 8192, 1, 1)
      surface:setPixel(8191, 8191, 0, 0, 0)
      mask:set(32767, 32767, true)
      map:set(8192, 8192, 1)
      assert.is_true(mask:overlaps(0, 0, surface:toMask(), 24576, 24576))
      assert.is_true(mask:overlaps(0, 0, map, 24576, 24576))
    end)
  end)
end
