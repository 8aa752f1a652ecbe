-- A small world with every kind of shape, option and pending event. spec/saving/version-1.world is
-- this world as version 1 of the format holds it.
local sc = require "sdlcollide"

local showcase = {}

function showcase.nameOf(entity) return entity.name end

-- Gives a function for sc.decodeWorld, and the list in which its entities note their hooks.
function showcase.entities()
  local heard = {}
  return function(name)
    local entity = { name = name }
    for _, hook in ipairs { "Begin", "Handle", "End" } do
      entity[hook .. "Collision"] = function(_, other)
        heard[#heard + 1] = ("%s %s %s"):format(hook, name, other.name)
      end
    end
    return entity
  end, heard
end

function showcase.world()
  local world, entityOf = sc.newWorld(), showcase.entities()
  local function add(name, shape, options) return world:add(entityOf(name), shape, options) end
  local box, mask = sc.rect(0, 0, 10, 10), sc.mask { "##..", "####", "####", ".##." }

  local map = sc.tileMap({ { 0, 0, 0, 300 }, { 1, 1, 2, 3 }, { 4, 0, 0, 4294967295 } }, 20, 20)
  map:define(4, false)
  map:define(2, sc.polygon { 0, 20, 20, 0, 20, 20 }, { oneWay = "left" })
  map:define(3, mask)
  add("ground", map, { static = true, layer = "ground" })
  add("gap", box):remove()
  local hero = add("hero", box, { x = 2, y = 5, blockedBy = "ground", against = { "default" } })
  world:add(hero:getEntity(), box, { x = 2, y = -50, sensor = true, active = false })
  add("sword", sc.capsule(0, 0, 4, 0, 1)):attach(hero, 5, -5, 0.5)
  add("options", sc.circle(1, 2, 3), {
    x = 100, y = -100, vx = 1, vy = -2, z = 3, zSpan = 4, layer = "é\0", against = {},
    blockedBy = { "ground", "default" }, oneWay = "right", team = -7, slideOnWalls = true,
    dropThrough = true, carrier = true, pushable = true, friction = 0.25, mass = 5,
    restitution = 0.5, deceleration = 6, maxSlope = 1, stepHeight = 7, upX = 1, upY = 0,
  })
  add("turned", mask):setTransform(150, 0, math.pi / 2, 2, -3, 1, 2)
  local wide = sc.mask(70, 11)
  wide:fill(sc.rect(60, 2, 8, 9))
  for i, shape in ipairs {
    sc.ellipse(0, 0, 2, 4), sc.segment(0, 0, 5, 5), sc.polygon { 0, 0, 8, 0, 4, 4, 8, 8, 0, 8 },
    sc.chain { 0, 0, 4, 4, 8, 0 }, sc.group { box, sc.capsule(0, 0, 0, 9, 1):transformed(0, 2, 1) },
    wide:transformed(0, -1, 2), sc.rect(1, 2, 0, 0),
  } do
    add(i == 1 and 0.5 or i, shape, { x = 100 * i, y = 200 })
  end

  add("wall", box, { x = 520, static = true, against = {} })
  add("crate", box, { x = 508, against = {}, blockedBy = "default" })
  add("piston", box, { x = 497, against = {} }):shove(6, 0)

  local ghost = add("ghost", box, { x = 300, y = 0, blockedBy = {} })
  local gate = add("gate", box, { x = 305, y = 0, sensor = true })
  local shot = add("shot", box, { x = 305, y = -40 })
  add("resting", box, { x = 400 })
  local pooled = add("pooled", box, { x = 405 })
  world:testCollisions()
  shot:move(0, 40, "cross")
  for _ in world:collisions() do end -- luacheck: ignore 542
  ghost:move(0, -1, "cross")
  ghost:remove()
  pooled:reset()
  hero:walk(0, 20)
  shot:setPosition(gate:getPosition())
  shot:move(0, 50)
  return world
end

return showcase
