-- Every field of a body is saved, or has a reason not to be. The structs are read from the source,
-- so a new field fails here until it is listed, with a change to it.
local sc = require "sdlcollide"
local examples = require "spec.support.examples"

local BOX = sc.rect(0, 0, 10, 10)

local function calling(method, ...)
  local arguments = { ... }
  return function(s) s.body[method](s.body, (table.unpack or unpack)(arguments)) end
end

local function transforming(...) return calling("setTransform", 0, 0, ...) end

local function attaching(...)
  local x, y, angle = ...
  return function(s) s.body:attach(s.floor, x, y, angle) end
end

local function shoved(by)
  return function(s)
    s.floor:setPosition(-10, 0)
    s.floor:shove(by, 0)
    s.floor:setPosition(0, 10)
    s.body:setPosition(0, 0)
  end
end

local function crushedBy(name)
  return function(s)
    s.world:add({}, BOX, { x = 10, static = true })
    s[name]:setPosition(-10, 0)
    s[name]:shove(1, 0)
    s[name]:setPosition(50, 50)
    s.floor:setPosition(50, 50)
    s.twin:setPosition(50, 50)
  end
end

local function neverCrushed(s)
  s.world:add({}, BOX, { x = 10, static = true })
  s.floor:setPosition(50, 50)
  s.twin:setPosition(50, 50)
end

-- Leaves the body where it was, with a hit on a floor that was elsewhere or otherwise.
local function landing(x, shape, name)
  return function(s)
    local floor = s[name or "floor"]
    floor:setShape(shape or BOX)
    floor:setPosition(x, 10)
    s.body:move(0, 5, "stop")
    floor:setShape(BOX)
    s.floor:setPosition(50, 50)
    s.twin:setPosition(50, 50)
    s.body:setPosition(0, 0)
  end
end

-- Two steps at these speeds, scaled down until they leave it where it is.
local function flying(first, second)
  return function(s)
    s.body:setMass(1)
    s.body:setPosition(0, -100)
    for _, vy in ipairs { first, second } do
      s.body:setVelocity(0, vy * 2 ^ -60)
      s.world:advance(1)
    end
    s.body:setVelocity(0, 0)
  end
end

local function tiles(grid) return sc.tileMap(grid, 10, 10) end

local function ramp(drop) return sc.polygon { -10, -drop, 10, drop, 0, 10 } end

-- A change, two that must give different states, or why the field need not be saved.
local FIELDS = {
  sc_tuning = {
    mass = calling("setMass", 2), deceleration = calling("setDeceleration", 2),
    restitution = calling("setRestitution", 0.5), friction = calling("setFriction", 2),
    z = calling("setZ", 2), z_span = calling("setZSpan", 2), max_slope = calling("setMaxSlope", 1),
    step_height = calling("setStepHeight", 2), up = calling("setUpDirection", 0, 1),
    team = calling("setTeam", 0), floor_cosine = "it follows from max_slope",
    pull = "see sc_pull",
  },
  sc_pull = {
    last_velocity = { flying(-1, -2), flying(-2, -3) }, latest = { flying(-1, -2), flying(-3, -2) },
    earlier = "scratch of one call",
  },
  sc_settings = {
    against = calling("setAgainst", "default"), blocked_by = calling("setBlockedBy", {}),
    layer = calling("setLayer", "other"),
    one_way = calling("setOneWay", "left"), blocked_as_against = calling("setBlockedBy", nil),
    is_static = calling("setStatic", true), is_sensor = calling("setSensor", true),
    is_active = calling("setActive", false), drops_through = calling("setDropThrough", true),
    slides_on_walls = calling("setSlideOnWalls", true), is_carrier = calling("setCarrier", true),
    is_pushable = calling("setPushable", true),
  },
  sc_transform = {
    angle = transforming(2 * math.pi), scale = transforming(0, 1, 2),
    origin = transforming(0, 1, 1, 0, 1), turn = "it follows from the angle",
  },
  sc_body_hit = {
    other = { landing(0), function(s)
      s.floor:setPosition(50, 50)
      landing(0, BOX, "twin")(s)
    end },
    point = { landing(0), landing(5) },
    normal = { landing(0, ramp(1)), landing(0, ramp(2)) },
    col = { landing(0, tiles { { 1 } }), landing(-10, tiles { { 0, 1 } }) },
    row = { landing(0, tiles { { 1 } }), function(s)
      s.body:setPosition(0, 10)
      landing(0, tiles { { 0 }, { 1 } })(s)
    end },
  },
  sc_ties = {
    carry = { shoved(1), shoved(2) },
    crushers = { crushedBy("floor"), crushedBy("twin") },
    crusher_count = { crushedBy("floor"), neverCrushed },
    parent = attaching(0, -10),
    offset = { attaching(0, -10), attaching(0, -10 + 1e-15 * 2) },
    angle = { attaching(0, 0, 0), attaching(0, 0, 1) },
    root = "it follows from the parents", first_child = "likewise", next_sibling = "likewise",
    previous_sibling = "likewise", depth = "likewise", from_parent = "likewise",
    room = "scratch of one call", next_angle = "likewise",
  },
  sc_body = {
    world = calling("remove"), shape = calling("setShape", sc.rect(0, 0, 10, 11)),
    position = calling("setPosition", 0, 1), velocity = calling("setVelocity", 0, 1),
    supports = calling("walk", 0, 0), hits = landing(0),
    hit_count = { calling("move", 0, 0), calling("move", 0, 1) },
    owner = {
      function(s) s.world:add({}, BOX) end, function(s) s.world:add(s.body:getEntity(), BOX) end,
    },
    serial = {
      function(s) s.world:add({}, BOX) s.world:add({}, BOX):remove() end,
      function(s) s.world:add({}, BOX):remove() s.world:add({}, BOX) end,
    },
    settings = "see sc_settings", placement = "see sc_transform", ties = "see sc_ties",
    tuning = "see sc_tuning", owns_tuning = "it only says where that is kept",
    resets = "it voids logged hits, and those are left out",
    impacts = "scratch of one call", clock = "likewise", convoy_place = "likewise",
    slot = "restoring works it out", hit_capacity = "likewise",
    owner_links = "likewise", list_places = "likewise",
  },
}

local function fieldsOf(struct)
  local source = examples.read("src/world/body.h") .. examples.read("src/geometry/transform.h")
  local members = source:gsub("/%*.-%*/", ""):match("typedef struct " .. struct .. " (%b{})")
  local names = {}
  for name in members:gsub("%b[]", ""):gmatch("([%w_]+)%s*[,;]") do names[#names + 1] = name end
  table.sort(names)
  return names
end

-- No pair is wanted, so that moves leave nothing in the world's log.
local function newScene()
  local world = sc.newWorld()
  local options = { against = {}, blockedBy = "default" }
  return {
    world = world, body = world:add({}, BOX, options),
    floor = world:add({}, BOX, { y = 10, against = {} }),
    twin = world:add({}, BOX, { x = 50, y = 50, against = {} }),
    world:add({}, BOX, { x = 900, layer = "other", against = {} }),
  }
end

local function encode(world)
  local count = 0
  return world:encode(function()
    count = count + 1
    return count
  end)
end

-- Gives the checksum and the bytes after a change, once it has come through both ways of saving.
local function after(change)
  local s = newScene()
  local before = s.world:save()
  change(s)
  local state, checksum, bytes = s.world:save(), s.world:checksum(), encode(s.world)
  s.world:restore(before)
  assert.equal(newScene().world:checksum(), s.world:checksum())
  s.world:restore(state)
  assert.equal(checksum, s.world:checksum())
  assert.equal(checksum, sc.decodeWorld(bytes, function() return {} end):checksum())
  return checksum, bytes
end

for struct, fields in pairs(FIELDS) do
  describe(struct, function()
    it("has each of its fields listed here", function()
      local listed = {}
      for name in pairs(fields) do listed[#listed + 1] = name end
      table.sort(listed)
      assert.same(fieldsOf(struct), listed)
    end)

    for name, changes in pairs(fields) do
      if type(changes) == "function" then changes = { function() end, changes } end
      if type(changes) == "table" then
        it("has its " .. name .. " saved", function()
          local checksum, bytes = after(changes[1])
          local otherChecksum, otherBytes = after(changes[2])
          assert(checksum ~= otherChecksum and bytes ~= otherBytes)
        end)
      end
    end
  end)
end
