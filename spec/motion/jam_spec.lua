local sc = require "sdlcollide"
local check = require "spec.support.check"
local masks = require "spec.support.masks"

local DT, BALL, CRATE = 1 / 60, sc.circle(0, 0, 8), sc.rect(-8, -16, 16, 16)

describe("advance", function()
  local world

  before_each(function() world = sc.newWorld() end)

  local function add(shape, options)
    options.mass = options.mass or 1
    return world:add({}, shape, options)
  end

  local function wall(shape, options)
    options = options or {}
    options.static = true
    return world:add({}, shape, options)
  end

  local function state(body)
    local x, y = body:getPosition()
    return { x, y, body:getVelocity() }
  end

  local function fall(bodies, steps)
    for _ = 1, steps do
      for _, body in ipairs(bodies) do
        local vx, vy = body:getVelocity()
        body:setVelocity(vx, vy + 10)
      end
      world:step(DT)
    end
  end

  local function stack(count, friction, vx)
    local crates = {}
    for i = 1, count do
      crates[i] = add(CRATE, { y = 16 - 16 * i, vx = vx, restitution = 0.5, friction = friction })
    end
    return crates
  end

  describe("in a tight place", function()
    it("takes a body along a corridor that it fits, at any restitution", function()
      for _, shape in ipairs { BALL, sc.rect(-8, -8, 16, 16), sc.capsule(-4, 0, 4, 0, 8) } do
        for _, play in ipairs { 0, 1e-7, 1e-4 } do
          for _, restitution in ipairs { 1, 0.999, 0.5 } do
            world:clear()
            wall(sc.rect(0, -16, 1000, 16))
            for x = 0, 200, 10 do wall(sc.rect(x, 16 + play, 10, 16)) end
            local body = add(shape, { x = 20, y = 8, vx = 100, vy = 1, restitution = restitution })
            for _ = 1, 12 do world:step(DT) end
            local vx, vy = body:getVelocity()
            check.near({ 40, 100 }, { body:getPosition(), vx })
            if restitution == 1 then check.near(1, math.abs(vy)) end
          end
        end
      end
    end)

    it("takes a ball along a slanted corridor", function()
      wall(sc.rect(-50, -16, 1000, 8):transformed(0.7))
      wall(sc.rect(-50, 8, 1000, 8):transformed(0.7))
      local c, s = math.cos(0.7), math.sin(0.7)
      local ball = add(BALL, { vx = 100 * c - 5 * s, vy = 100 * s + 5 * c })
      for _ = 1, 60 do world:step(DT) end
      check.near({ 100 * c, 100 * s }, { ball:getPosition() }, 1e-6)
    end)

    it("does not fire a ball that a paddle squeezes at a wall", function()
      for _, speed in ipairs { 7, 60, 333 } do
        for _, tilt in ipairs { 0, 1e-6, 0.2 } do
          world:clear()
          wall(sc.rect(0, -1e4, 10, 2e4):transformed(tilt), { x = 100 })
          world:add({}, sc.rect(-10, -1e4, 10, 2e4), { vx = speed })
          local ball = add(BALL, { x = 30 })
          for _ = 1, math.floor(9000 / speed) do world:step(DT) end
          local vx, vy = ball:getVelocity()
          -- Out of a wedge, it may bounce at twice the speed of the wedge's tip.
          local fastest = tilt == 0.2 and 2 * speed / math.sin(tilt) or speed
          assert.is_true(math.sqrt(vx * vx + vy * vy) < fastest)
          if tilt == 0 then check.near({ 92, 0, 0, 0 }, state(ball)) end
        end
      end
    end)

    it("pushes a long row ahead of a paddle", function()
      local row = {}
      for i = 1, 100 do row[i] = add(BALL, { x = 16 * i - 8, restitution = 0 }) end
      world:add({}, sc.rect(-10, -50, 10, 100), { vx = 60 })
      for _ = 1, 30 do world:step(DT) end
      for i, ball in ipairs(row) do check.near({ 16 * i + 22, 0, 60, 0 }, state(ball)) end
    end)

    it("moves a long row with restitution 0 off as one, with its momentum", function()
      local row = {}
      for i = 1, 200 do row[i] = add(BALL, { x = 16 * i, restitution = 0 }) end
      row[1]:setVelocity(1000, 0)
      world:step(1)
      for i, ball in ipairs(row) do check.near({ 16 * i + 5, 0, 5, 0 }, state(ball), 1e-6) end
    end)

    it("passes a blow down a long row", function()
      for _, restitution in ipairs { 1, 0.98 } do
        world:clear()
        local last
        for i = 1, 40 do last = add(BALL, { x = 16 * i, restitution = restitution }) end
        add(BALL, { x = -10, vx = 100, restitution = restitution })
        world:step(1)
        check.near(100 * ((1 + restitution) / 2) ^ 40, (last:getVelocity()))
      end
    end)
  end)

  describe("of a stack", function()
    it("keeps it exactly still, however tall, on any floor", function()
      local floors = { sc.rect(-32, 0, 64, 16), sc.segment(-32, 0, 32, 0), masks.full(64, 16) }
      for _, floor in ipairs(floors) do
        for _, oneWay in ipairs { false, true } do
          world:clear()
          wall(floor, { oneWay = oneWay, x = floor:getType() == "mask" and -32 or 0 })
          local crates = stack(100)
          fall(crates, 5)
          for i, crate in ipairs(crates) do assert.same({ 0, 16 - 16 * i, 0, 0 }, state(crate)) end
        end
      end
    end)

    it("slides it over the seams of a floor", function()
      for _, shape in ipairs { CRATE, sc.capsule(0, -8, 0, -8, 8) } do
        world:clear()
        wall(sc.tileMap({ { 1, 1, 1, 1, 1 } }, 16, 16), { x = -8 })
        for x = 72, 200, 16 do wall(sc.rect(x, 0, 16, 16)) end
        local bodies = { add(shape, { vx = 60, restitution = 0 }),
          add(CRATE, { y = -16, vx = 60, restitution = 0 }) }
        fall(bodies, 150)
        check.near({ { 150, 0, 60, 0 }, { 150, -16, 60, 0 } },
          { state(bodies[1]), state(bodies[2]) })
      end
    end)

    it("stops its slide by friction, and takes it along on a platform", function()
      for _, speed in ipairs { 0, 30 } do
        world:clear()
        world:add({}, sc.rect(-500, 0, 1000, 16), { vx = speed })
        local crates = stack(3, 0.5, speed - 50)
        for _, stage in ipairs { { steps = 4, vx = speed - 30 }, { steps = 20, vx = speed } } do
          fall(crates, stage.steps)
          for _, crate in ipairs(crates) do
            check.near({ stage.vx, 0 }, { crate:getVelocity() }, 1e-6)
          end
        end
      end
    end)

    it("bounces a light ball off it at the exact time", function()
      wall(sc.rect(-32, 0, 64, 16))
      local crates = stack(3)
      local ball = add(BALL, { y = -57, vy = 600, mass = 1e-9 })
      fall(crates, 1)
      check.near({ 0, -56 - 0.9 * 300 * DT, 0, -300 }, state(ball), 1e-5)
    end)

    it("lets one that is sunk in tiles get no deeper", function()
      wall(sc.tileMap({ { 1, 1, 1, 1 }, { 1, 1, 1, 1 } }, 4, 2), { x = -8, y = -3 })
      local crates = stack(3)
      fall(crates, 10)
      check.near({ 0, 0, 0, 0 }, state(crates[1]))
    end)

    it("tells hooks in every step what rests on what, and where", function()
      local floor = wall(sc.tileMap({ { 0, 1, 0 } }, 32, 32), { x = -48 })
      local crates = stack(3)
      local told
      crates[1]:getEntity().HandleCollision = function(_, _, own, other)
        told[other] = { own:getImpact(other) }
      end
      for _ = 1, 3 do
        told = {}
        fall(crates, 1)
        check.near({ 0, -1, 0, 0, 2, 1 }, told[floor])
        check.near({ 0, 1, 0, -16 }, told[crates[2]])
        assert.is_nil(told[crates[3]])
      end
    end)

    it("makes no garbage", function()
      wall(sc.rect(-32, 0, 64, 16))
      local crates = stack(10)
      assert.equal(0, check.garbage(function() fall(crates, 10) end))
    end)
  end)

  describe("of a slow bounce", function()
    before_each(function() wall(sc.rect(-100, 0, 200, 16)) end)

    it("ends it under gravity, but not for a body that is thrown down", function()
      local crate = stack(1)[1]
      fall({ crate }, 2)
      for _ = 1, 5 do
        fall({ crate }, 1)
        check.near({ 0, 0, 0, 0 }, state(crate))
      end
      crate:setVelocity(0, 110)
      fall({ crate }, 1)
      check.near({ 0, -1, 0, -60 }, state(crate))
    end)

    it("makes each hop lower than the last, however springy the body", function()
      for _, restitution in ipairs { 0.5, 0.8, 0.95 } do
        local crate = add(CRATE, { y = -20, restitution = restitution })
        local lastHop, hop = math.huge, 0
        for _ = 1, 600 do
          local before = state(crate)[4]
          fall({ crate }, 1)
          local y, vy = state(crate)[2], state(crate)[4]
          if vy < before and hop > 0 then
            assert.is_true(hop < lastHop)
            lastHop, hop = hop, 0
          end
          hop = math.max(hop, -y)
        end
        check.near({ 0, 0, 0, 0 }, state(crate))
        crate:remove()
      end
    end)

    it("is exact with no steady pull, also in a corner and with friction", function()
      wall(sc.rect(8, -100, 16, 100))
      local cornered = add(BALL, { y = -8, vx = 3, vy = 4, restitution = 0.5 })
      local gripped = add(BALL,
        { x = -50, y = -8, vx = 3, vy = 2, restitution = 0.5, friction = 2 })
      world:step(DT)
      check.near({ -1.5, -2 }, { cornered:getVelocity() })
      check.near({ 0, -1 }, { gripped:getVelocity() })
    end)

    it("is exact for a body that is put back and thrown again in every step", function()
      local ball = add(BALL, { restitution = 0.5 })
      for _ = 1, 4 do
        ball:setPosition(0, -8.5)
        ball:setVelocity(0, 60)
        world:step(DT)
        check.near({ 0, -30 }, { ball:getVelocity() })
      end
    end)
  end)

  describe("of debris on one spot", function()
    it("lets it fly apart, and still bounces it off walls", function()
      for _, spread in ipairs { 0, 2 } do
        world:clear()
        wall(sc.rect(-500, 7, 1000, 10))
        local pieces, expected = {}, {}
        for i = 1, 200 do
          local x, vx, vy = spread * math.sin(i), 200 * math.sin(i * 7), 200 * math.cos(i * 5)
          pieces[i] = add(sc.circle(0, 0, 4), { x = x, vx = vx, vy = vy })
          local y = vy * DT
          expected[i] = { x + vx * DT, y > 3 and 6 - y or y, vx, y > 3 and -vy or vy }
        end
        world:step(DT)
        for i, piece in ipairs(pieces) do check.near(expected[i], state(piece)) end
      end
    end)

    it("bounces it off a ball that is no part of it", function()
      for _ = 1, 20 do add(BALL, { vx = 60, mass = 1e-12 }) end
      add(BALL, { x = 16.5 })
      world:step(DT)
      for i = 1, 20 do check.near({ 0, 0, -60, 0 }, state(world:getBodies()[i]), 1e-6) end
    end)
  end)

  describe("of attached bodies", function()
    it("tells hooks what a child passes through, round its parent's bounces", function()
      wall(sc.rect(108, -10, 10, 20))
      local far = wall(sc.rect(130, 45, 1, 10), { sensor = true })
      local coin = wall(sc.rect(-50, 45, 1, 10), { sensor = true })
      local parent, told = add(BALL, { vx = 300 }), {}
      local child = world:add({ HandleCollision = function(_, _, own, other)
        told[other] = { own:getImpact(other) }
      end }, BALL, { vx = -999 })
      child:attach(parent, 0, 50)
      world:step(1)
      check.near({ -100, 50 }, { child:getPosition() })
      check.near({ 1, 0, -49, 50 }, told[coin])
      assert.is_nil(told[far])
    end)

    it("never bounces a child or holds its parent back, but bats a ball with it", function()
      wall(sc.rect(20, 40, 1, 20))
      local parent, child = world:add({}, BALL, { vx = 100 }), add(BALL, {})
      child:attach(parent, 0, 50)
      local ball = add(BALL, { x = 66, y = 50 })
      world:step(1)
      check.near({ { 100, 0, 100, 0 }, { 100, 50, 0, 0 }, { 166, 50, 200, 0 } },
        { state(parent), state(child), state(ball) })
    end)

    it("finds a child's hits among a crowd that has the child's own velocity", function()
      for _ = 1, 40 do world:add({}, BALL, { x = 50, y = 50 }) end
      local parent, hits = world:add({}, BALL, { vx = 100 }), 0
      world:add({ HandleCollision = function() hits = hits + 1 end }, BALL):attach(parent, 0, 50)
      world:step(1)
      assert.equal(40, hits)
    end)
  end)

  describe("with friction", function()
    it("takes from the slide by the larger friction, and never reverses it", function()
      for _, case in ipairs { { 0, 0, 20, 100 }, { 0.2, 0.1, 17, 70 }, { 0, 1, 10, 0 } } do
        world:clear()
        wall(sc.rect(-1000, 0, 2000, 10), { friction = case[1] })
        local ball = add(sc.circle(0, 0, 5),
          { y = -15, vx = 100, vy = 100, restitution = 0.5, friction = case[2] })
        world:step(0.2)
        check.near({ case[3], -10, case[4], -50 }, state(ball))
      end
    end)

    it("shares the sideways impulse by mass", function()
      local a = add(CRATE, { y = -1, vx = 40, vy = 100, friction = 0.1 })
      local b = add(sc.rect(-50, 0, 100, 10), { mass = 3 })
      world:step(0.1)
      check.near({ { 25, -50 }, { 5, 50 } }, { { a:getVelocity() }, { b:getVelocity() } })
    end)

    it("does nothing in flight, or along a surface that it does not press", function()
      wall(sc.rect(-1000, 0, 2000, 10), { friction = 1 })
      local crate = add(CRATE, { vx = 100, friction = 1 })
      world:step(1)
      assert.same({ 100, 0, 100, 0 }, state(crate))
    end)
  end)
end)
