local sc = require "sdlcollide"
local check = require "spec.support.check"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local BOX = sc.rect(0, 0, 10, 10)

local function nameOf(entity) return entity.name end
local function entityOf(name) return { name = name } end

local function copyOf(world)
  local copy = assert(sc.decodeWorld(world:encode(nameOf), entityOf))
  assert(copy:checksum() == world:checksum())
  return copy
end

local function worldOf(...)
  local world = sc.newWorld()
  for _, name in ipairs { ... } do world:add(entityOf(name), BOX) end
  return world
end

describe("a decoded world", function()
  it("goes on as the old one does", function()
    local world, p, entities = sc.newWorld(), entityOf("p"), { p = {}, g = {} }
    local walker = world:add(p, BOX)
    world:add(p, BOX, { y = -50, sensor = true })
    world:add(entityOf("g"), sc.rect(0, 10, 100, 10), { static = true })
    walker:walk(0, 1)
    local copy = sc.decodeWorld(world:encode(nameOf), function(name) return entities[name] end)
    assert.equal(world:checksum(), copy:checksum())
    local bodies = copy:getBodies(entities.p)
    assert.same({ 2, false, true }, { #bodies, bodies[1]:isSensor(), bodies[2]:isSensor() })
    assert.equal(bodies[1]:getShape(), bodies[2]:getShape())
    assert.equal(copy:getBodies(entities.g)[1], (bodies[1]:getFloor()))
    assert.same({ 5, 0, 1 }, { walker:walk(5, 1) })
    assert.same({ 5, 0, 1 }, { bodies[1]:walk(5, 1) })
    assert.equal(world:checksum(), copy:checksum())
  end)

  it("may be empty", function()
    assert.equal(0, copyOf(sc.newWorld()):count())
  end)

  it("has shapes that answer to the last bit as the old ones do", function()
    local rng = random.new(1)
    for _ = 1, 5 * shapes.effort do
      for _, style in ipairs(shapes.styles) do
        for _, kind in ipairs(shapes.kinds) do
          local world, shape, figure = sc.newWorld(), shapes.random(rng, kind, style)
          world:add(entityOf(1), shape)
          local copy = copyOf(world):getBodies()[1]:getShape()
          local x, y = figure.bounds.left + rng:real(-9, 3), figure.bounds.top + rng:real(-9, 3)
          assert.same({ shape:getBounds() }, { copy:getBounds() }, figure.source)
          assert.same({ shape:contact(0, 0, BOX, x, y) }, { copy:contact(0, 0, BOX, x, y) },
            figure.source)
        end
      end
    end
  end)

  it("may hold shapes that are empty, tiny, or at the limits", function()
    local far, world = sc.limits.coordinate, sc.newWorld()
    local star = sc.polygon { 0, 0, 8, 0, 4, 4, 8, 8, 0, 8 }
    for i, shape in ipairs {
      sc.rect(far, far, far, far), sc.rect(far, 0, 1e-12, 1), sc.circle(-far, far, far),
      sc.ellipse(far, 0.1, far, 1e-300), sc.ellipse(1, 2, 0, 3), sc.capsule(-far, 0, far, 0, far),
      sc.segment(1, 1, 1, 1), sc.chain { 1, 1, 1, 1 }, sc.polygon { 0, 0, 1, 1, 2, 2 }, sc.group {},
      sc.group { sc.circle(-far, 0, far), sc.circle(far, 0, far) }, sc.sector(0, 0, far, 0, 6),
      star:transformed(1, 1e-90), star:transformed(1, 0), star:transformed(1, 1e6, 1e-9),
      star:transformed(1, 1e-7, 1, 0, far / 2), sc.circle(0, 0, 1):transformed(1, far / 2, 1e-9),
      sc.mask(0, 0), sc.mask(999, 0), sc.mask(0, 999), sc.mask(3, 3):clone(far - 70, -far, 70, 9),
      sc.mask(3, 3):transformed(1, 0), sc.tileMap(0, 0, 1, 1), sc.tileMap(2, 2, 0, 0),
    } do
      world:add(entityOf(i), shape, { x = far, y = -far, vx = -far, mass = 1e100, team = -2 ^ 53 })
    end
    copyOf(world)
  end)

  it("may hold a needle whose blunt end is made of many tiny edges", function()
    local world, points = sc.newWorld(), { -1000, 0 }
    for i = -200, 200 do
      points[#points + 1] = math.cos(i / 400 * math.pi) / 20
      points[#points + 1] = math.sin(i / 400 * math.pi) / 20
    end
    world:add(entityOf(1), sc.polygon(points))
    copyOf(world)
  end)

  it("may use every layer, and the longest chain of parents", function()
    local world, entity, parent = sc.newWorld(), entityOf(1), nil
    for i = 0, 10000 do
      local body = world:add(entity, BOX, { layer = "l" .. i % 64, against = "l" .. i % 64 })
      if parent then body:attach(parent, 1, 0) end
      parent = body
    end
    local bodies = copyOf(world):getBodies()
    bodies[1]:setPosition(5, 0)
    assert.same({ 10005, 0 }, { bodies[10001]:getPosition() })
  end)

  it("takes little more than a bit for each pixel, even of noise", function()
    local world, mask, rng = sc.newWorld(), sc.mask(512, 512), random.new(2)
    for y = 0, 511 do
      for x = 0, 511, 64 do mask:set(x + rng:int(0, 63), y, true) end
    end
    world:add(entityOf(1), mask)
    assert(#world:encode(nameOf) < 512 * 512 / 8 * 1.02)
    assert.equal(8 * 512, copyOf(world):getBodies()[1]:getShape():overlapArea(0, 0, mask, 0, 0))
  end)
end)

describe("names", function()
  it("come back as they were given", function()
    local names = { "", "1", 1, -1, 0.5, -2 ^ 53, 1e300, math.huge, "a\0b",
      rawget(math, "mininteger") }
    for i, body in ipairs(copyOf(worldOf((table.unpack or unpack)(names))):getBodies()) do
      assert.equal(names[i], body:getEntity().name)
    end
    assert(worldOf(2):encode(nameOf) == worldOf(2.0):encode(nameOf))
  end)

  it("are asked for once for each entity, also a removed one that is owed an End", function()
    local world, asked = worldOf("a", "b", "c"), {}
    local bodies = world:getBodies()
    world:add(bodies[1]:getEntity(), BOX)
    bodies[3]:remove()
    world:testCollisions()
    bodies[2]:remove()
    local bytes = world:encode(function(entity)
      asked[#asked + 1] = entity.name
      return entity.name
    end)
    sc.decodeWorld(bytes, function(name)
      asked[#asked + 1] = name
      return {}
    end)
    assert.same({ "a", "b", "a", "b" }, asked)
  end)

  it("must be strings or numbers, and all different", function()
    local world = worldOf(1, 2)
    for name, message in pairs {
      [function() end] = "got nil", [function() return {} end] = "got table",
      [function() return 0 / 0 end] = "NaN",
      [function() return 7 end] = "two entities the name '7'",
      [function() error("mine") end] = "mine",
    } do
      check.raises(function() world:encode(name) end, message)
    end
  end)

  it("must each get an entity of their own", function()
    local world, one = worldOf("a", "b"), {}
    for entity, message in pairs {
      [function() end] = "for 'a', got nil", [function() return 1 end] = "got number",
      [function() return world:getBodies()[1] end] = "got a body",
      [function() return one end] = "the same entity for 'b'",
    } do
      check.raises(function() sc.decodeWorld(world:encode(nameOf), entity) end, message)
    end
  end)

  it("may be given by a function that changes the world", function()
    local world = worldOf("a", "b", "c")
    local bytes = world:encode(function(entity)
      if entity.name == "a" then
        world:clear()
        world:add(entityOf("d"), BOX)
      end
      return entity.name
    end)
    assert(bytes == world:encode(nameOf))
  end)
end)

describe("getBodies", function()
  it("gives one entity's living bodies, oldest first, and ignores what is no entity", function()
    local world, entity, expected = sc.newWorld(), {}, {}
    for i = 1, 200 do
      local body = world:add(i % 3 == 0 and entity or {}, BOX)
      if i % 2 == 0 then body:remove() elseif i % 3 == 0 then expected[#expected + 1] = body end
    end
    assert.same(expected, world:getBodies(entity))
    assert.same({}, world:getBodies({}))
    assert.same({}, sc.newWorld():getBodies(entity))
    assert.equal(100, #world:getBodies("x"))
  end)
end)
