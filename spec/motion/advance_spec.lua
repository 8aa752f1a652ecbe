local sc = require "sdlcollide"
local check = require "spec.support.check"
local masks = require "spec.support.masks"

local BALL, LIMIT = sc.circle(0, 0, 10), 1e8

describe("advance", function()
  local world, told

  before_each(function() world, told = sc.newWorld(), {} end)

  local function merged(options, defaults)
    for key, value in pairs(options or {}) do defaults[key] = value end
    return defaults
  end

  local function ball(x, y, vx, vy, options, shape)
    return world:add({}, shape or BALL,
      merged(options, { x = x, y = y, vx = vx, vy = vy, mass = 1 }))
  end

  local function wall(shape, options)
    return world:add({}, shape, merged(options, { static = true }))
  end

  local function state(body)
    local x, y = body:getPosition()
    return { x, y, body:getVelocity() }
  end

  local function velocity(body) return { body:getVelocity() } end

  local function named(name, body)
    body:getEntity().name = name
    return body
  end

  -- Notes in `told` the name of each thing that a body meets, with the contact under that name.
  local function listening(body)
    body:getEntity().HandleCollision = function(_, other, own, otherBody)
      told[#told + 1] = other.name
      body:getEntity()[other.name] = { own:contact(otherBody) }
    end
    return body:getEntity()
  end

  describe("of balls", function()
    it("keeps a slow bounce", function()
      for _, vy in ipairs { 20, 1e-2, 1e-5 } do
        world:clear()
        wall(sc.rect(-1000, 10 + vy / 2, 2000, 10))
        local a = ball(0, 0, 100, vy)
        world:advance(1)
        check.near({ 100, 0 }, { a:getPosition() })
        assert.same({ 100, -vy }, velocity(a))
      end
    end)

    it("passes a blow down a row to its last ball, whichever is oldest", function()
      for _, xs in ipairs { { 0, 40, 60, 80 }, { 80, 60, 40, 0 }, { 60, 0, 80, 40 } } do
        world:clear()
        local at = {}
        for _, x in ipairs(xs) do at[x] = ball(x, 0, x == 0 and 100 or 0, 0) end
        world:advance(1)
        check.near({ { 20, 0, 0, 0 }, { 40, 0, 0, 0 }, { 60, 0, 0, 0 }, { 160, 0, 100, 0 } },
          { state(at[0]), state(at[40]), state(at[60]), state(at[80]) })
      end
    end)

    it("comes straight back out of a corner, in one step or many", function()
      for _, steps in ipairs { 1, 2, 60 } do
        world:clear()
        wall(sc.rect(100, 0, 10, 110))
        wall(sc.rect(0, 100, 110, 10))
        local a = ball(50, 50, 80, 80)
        for _ = 1, steps do world:advance(1 / steps) end
        check.near({ 50, 50, -80, -80 }, state(a))
      end
    end)

    it("bounces at once off a cushion that it touches", function()
      for _, gap in ipairs { 0, 5e-7, -5e-7 } do
        world:clear()
        wall(sc.rect(10 + gap, -50, 10, 100))
        local a = ball(0, 0, 100, 0)
        world:advance(0.5)
        check.near({ -50, 0, -100, 0 }, state(a), 2e-6)
      end
    end)

    it("moves a touching row with restitution 0 off together, with no overlap", function()
      for count = 2, 10 do
        world:clear()
        local row, momentum = {}, 0
        for i = 1, count do row[i] = ball(20 * i, 0, 0, 0, { restitution = 0 }) end
        row[1]:setVelocity(100, 0)
        for _ = 1, 60 do world:advance(1 / 60) end
        for i, a in ipairs(row) do
          momentum = momentum + a:getVelocity()
          assert.is_false(i > 1 and a:collidesWith(row[i - 1]))
          assert.is_true(a:getPosition() > 20 * i + 50 / count)
        end
        check.near(100, momentum)
      end
    end)

    it("shares a blow by mass, with the smaller restitution", function()
      local cases = { { 1, 3, 1, 1 }, { 5, 2, 0.5, 0.9 }, { 1, 1, 1, 0 }, { 1e-9, 1e8, 1, 1 } }
      for _, case in ipairs(cases) do
        world:clear()
        local m, n, e = case[1], case[2], math.min(case[3], case[4])
        local a = ball(0, 0, 70, 0, { mass = m, restitution = case[3] })
        local b = ball(70, 0, -30, 0, { mass = n, restitution = case[4] })
        world:advance(1)
        local shared = (70 * m - 30 * n) / (m + n)
        local u, v = shared - e * 100 * n / (m + n), shared + e * 100 * m / (m + n)
        check.near({ { 35 + u / 2, 0, u, 0 }, { 55 + v / 2, 0, v, 0 } }, { state(a), state(b) })
      end
    end)

    it("parts a cut shot at a right angle", function()
      local a, b = ball(0, 0, 100, 0), ball(66, 12, 0, 0)
      world:advance(1)
      check.near({ { 36, -48 }, { 64, 48 } }, { velocity(a), velocity(b) })
    end)

    it("takes a wall's restitution, across it only", function()
      wall(sc.rect(-500, 20, 1000, 10), { restitution = 0.25 })
      local a = ball(0, 0, 30, 20)
      world:advance(1)
      check.near({ 30, 7.5, 30, -5 }, state(a))
    end)

    it("decelerates at the end of the step, down to a stop", function()
      local a = ball(0, 0, 30, 40, { deceleration = 20 })
      world:advance(1)
      check.near({ 30, 40, 18, 24 }, state(a))
      world:advance(2)
      world:advance(2)
      check.near({ 66, 88 }, { a:getPosition() })
      assert.same({ 0, 0 }, velocity(a))
    end)

    it("bounces from an overlap only while approaching", function()
      local a, b = ball(0, 0, 10, 0), ball(15, 0, 0, 0)
      local c, d = ball(0, 100, -10, 0), ball(15, 100, 0, 0)
      world:advance(0.1)
      check.near({ { 0, 0, 0, 0 }, { 16, 0, 10, 0 } }, { state(a), state(b) })
      check.near({ { -1, 100, -10, 0 }, { 15, 100, 0, 0 } }, { state(c), state(d) })
    end)

    it("stops rattling after 64 impacts, and goes on along its corridor", function()
      wall(sc.rect(-21, -50, 10, 100))
      wall(sc.rect(11, -50, 10, 100))
      local a = ball(0, 0, 1000, 1)
      world:advance(1)
      check.near({ 1, 1, -1000, 1 }, state(a))
      world:advance(0.001)
      check.near({ 0, 1.001, -1000, 1 }, state(a))
    end)
  end)

  describe("past what does not block", function()
    it("carries a body without mass straight on, and bats a ball with it", function()
      wall(sc.rect(5, -50, 1, 20))
      local bat = world:add({}, sc.rect(-10, -50, 10, 100), { vx = 20 })
      local a = ball(20, 0, 0, 0)
      world:advance(1)
      check.near({ { 20, 0, 20, 0 }, { 40, 0, 40, 0 } }, { state(bat), state(a) })
    end)

    it("treats a body that the other does not block as immovable", function()
      for _, x in ipairs { 0, 1000 } do
        local a = x == 0 and ball(x, 0, 20, 0)
        local b = ball(x + 30, 0, 0, 0, { blockedBy = {} })
        a = a or ball(x, 0, 20, 0)
        world:advance(1)
        check.near({ { x, 0, -20, 0 }, { x + 30, 0, 0, 0 } }, { state(a), state(b) })
      end
    end)

    it("bounces off a layer that it is not told about", function()
      wall(sc.rect(20, -50, 1, 100), { against = {} })
      local a = ball(0, 0, 20, 0, { against = {}, blockedBy = "default" })
      assert.equal(0, world:step(1))
      check.near({ 0, 0, -20, 0 }, state(a))
    end)

    it("passes sensors, other planes, inactive bodies and its own entity's", function()
      local a = ball(0, 0, 200, 0)
      listening(a)
      named("sensor", wall(BALL, { x = 30, sensor = true }))
      named("plane", wall(BALL, { x = 60, z = 1 }))
      local off = named("off", wall(BALL, { x = 90, vx = 5, active = false }))
      world:add(a:getEntity(), BALL, { x = 120 })
      world:step(1)
      assert.same({ { 200, 0, 200, 0 }, { 90, 0, 5, 0 } }, { state(a), state(off) })
      assert.same({ "sensor" }, told)
    end)

    it("is not told of a sensor that lies flush behind the wall it bounces off", function()
      listening(ball(0, 0, 70, 3))
      named("sensor", wall(sc.rect(33.3, -50, 5, 100), { sensor = true }))
      named("wall", wall(sc.rect(33.3, -50, 10, 100)))
      world:step(1)
      assert.same({ "wall" }, told)
    end)

    it("bounces off a one-way body or tile from above only", function()
      local map = sc.tileMap({ { 1, 1, 1, 1 } }, 50, 8)
      map:define(1, sc.rect(0, 0, 50, 8), { oneWay = true })
      for _, ledge in ipairs { map, sc.rect(0, 0, 200, 8) } do
        world:clear()
        wall(ledge, { oneWay = ledge ~= map })
        local falls, rises = ball(50, -30, 0, 40), ball(100, 30, 0, -60)
        local drops = ball(150, -30, 0, 60, { dropThrough = true })
        local inside, sideways = ball(180, 0, 0, 40), ball(-30, 4, 50, 0)
        world:advance(1)
        check.near({ { 50, -30, 0, -40 }, { 100, -30, 0, -60 }, { 150, 30, 0, 60 },
          { 180, 40, 0, 40 }, { 20, 4, 50, 0 } },
          { state(falls), state(rises), state(drops), state(inside), state(sideways) })
      end
    end)

    it("shares a landing with a one-way body that has a mass", function()
      local a = ball(0, -30, 0, 30)
      local raft = ball(0, 0, 0, -10, { oneWay = true }, sc.rect(-50, 0, 100, 8))
      world:advance(1)
      check.near({ { 0, -10 }, { 0, 30 } }, { velocity(a), velocity(raft) })
    end)
  end)

  describe("of every shape", function()
    -- Each spans y = -10 to 10 on the line x = 0, and is level there.
    local KINDS = {
      rect = sc.rect(-10, -10, 20, 20),
      circle = BALL,
      ellipse = sc.ellipse(0, 0, 16, 10),
      capsule = sc.capsule(-8, 0, 8, 0, 10),
      convex = sc.polygon { -8, -10, 8, -10, 14, 0, 8, 10, -8, 10, -14, 0 },
      concave = sc.polygon { -10, -10, 10, -10, 2, 0, 10, 10, -10, 10 },
      chain = sc.chain { -10, -10, 10, -10, 10, 10, -10, 10 },
      group = sc.group { sc.rect(-10, -10, 10, 20), sc.rect(0, -10, 10, 20) },
      segment = sc.segment(-10, 0, 10, 0),
      mask = masks.full(20, 20),
      tiles = sc.tileMap({ { 1, 1 }, { 1, 1 } }, 10, 10),
    }

    local function place(shape, top, vy, mass)
      local x, y, w, h = shape:getBounds()
      return world:add({}, shape, { x = -x - w / 2, y = top - y, vy = vy, mass = mass }), h
    end

    for name, shape in pairs(KINDS) do
      it("bounces a " .. name .. " off each, fixed or free", function()
        for _, other in pairs(KINDS) do
          for _, free in ipairs { false, true } do
            world:clear()
            local a, height = place(shape, 0, 1000, 1)
            local b = place(other, height + 250, 0, free and 1 or nil)
            world:advance(1)
            check.near({ { 0, free and 0 or -1000 }, { 0, free and 1000 or 0 } },
              { velocity(a), velocity(b) }, 1e-6)
            check.near(free and 250 or -500, (select(2, a:getBounds())), 1e-5)
          end
        end
      end)
    end

    local function floors(size)
      local row = { 1, 1, 1, 1, 1, 1, 1, 1 }
      return {
        function() wall(sc.tileMap({ row, row }, size, size)) end,
        function() for i = 0, 7 do wall(sc.rect(i * size, 0, size, size)) end end,
        function() for i = 7, 0, -1 do wall(sc.rect(0, 0, size, size), { x = i * size }) end end,
        function()
          for i = 0, 7 do wall(sc.polygon { 0, 0, size, 0, 0, size }, { x = i * size }) end
        end,
      }
    end

    it("finds no seam in a floor, when bouncing on one or sliding over it", function()
      for _, size in ipairs { 0.3, 16, 33.3 } do
        for _, shape in ipairs { sc.rect(0, -size, size, size), sc.circle(0, -size, size) } do
          for _, lay in ipairs(floors(size)) do
            for _, way in ipairs { -1, 1 } do
              world:clear()
              lay()
              local a = ball((4 - way) * size, -size, way * size, size, nil, shape)
              world:advance(2)
              check.near({ (4 + way) * size, -size, way * size, -size }, state(a))
              a:setRestitution(0)
              a:setPosition((4 - 2 * way) * size, 0)
              for _ = 1, 16 do
                a:setVelocity(a:getVelocity(), size)
                world:advance(0.25)
              end
              check.near({ (4 + 2 * way) * size, 0, way * size, 0 }, state(a))
            end
          end
        end
      end
    end)

    it("finds no seam in a wall that a box meets corner on corner", function()
      for _, ys in ipairs { { 0, 16 }, { 16, 0 } } do
        world:clear()
        for _, y in ipairs(ys) do wall(sc.rect(32, y, 16, 16)) end
        local a = ball(8, -8, 8, 8, nil, sc.rect(0, 0, 16, 16))
        world:advance(2)
        check.near({ 8, 8, -8, 8 }, state(a))
      end
    end)

    it("does not let a segment slip lengthwise into a seam", function()
      for _, lay in ipairs(floors(16)) do
        world:clear()
        lay()
        local dart = ball(32, -20, 0, 40, nil, sc.segment(0, -8, 0, 0))
        world:advance(1)
        check.near({ 32, -20, 0, -40 }, state(dart), 1e-5)
      end
    end)

    it("keeps in a corner a segment whose tip slides there just inside the floor", function()
      local corners = {
        { sc.chain { 0, -100, 0, 0, 100, 0 } },
        { sc.rect(-1, -100, 1, 100), sc.rect(0, 0, 100, 1) },
        { sc.group { sc.rect(-9, -100, 9, 109), sc.rect(0, 0, 100, 9) } },
      }
      for _, parts in ipairs(corners) do
        for _, rise in ipairs { 5, 20, 40 } do
          world:clear()
          local stick = ball(30, 6e-7, -100, 0, { restitution = 0 }, sc.segment(0, 0, 20, -rise))
          for _, part in ipairs(parts) do wall(part) end
          for _ = 1, 10 do world:advance(0.1) end
          check.near({ 0, 0 }, { stick:getPosition() }, 1e-5)
          for _, other in ipairs(world:getBodies()) do
            assert.is_false(stick:collidesWith(other))
          end
        end
      end
    end)

    it("finds no seam in a floor of masks, as tiles or as bodies", function()
      local block, map = masks.full(16, 16), sc.tileMap({ { 1, 1, 1, 1 } }, 16, 16)
      map:define(1, block)
      for _, tiled in ipairs { true, false } do
        for x = 28, 36, 0.5 do
          world:clear()
          for i = 0, tiled and 0 or 3 do wall(tiled and map or block, { x = 16 * i }) end
          local a = ball(x - 5, -20, 5, 10)
          world:advance(2)
          check.near({ 5, -10 }, velocity(a))
        end
      end
    end)

    it("glances off a mask's slope, not off its steps", function()
      local hill = sc.mask(200, 200)
      hill:fill(sc.polygon { 0, 200, 200, 0, 200, 200 })
      for _, shape in ipairs { sc.circle(0, 0, 3), sc.rect(0, 0, 4, 4), masks.full(4, 4) } do
        for x = 90, 92, 0.25 do
          for _, mass in ipairs { false, 1e8 } do
            world:clear()
            local a = ball(x, 50, 0, 100, nil, shape)
            world:add({}, hill, { mass = mass or nil })
            world:advance(1)
            check.near({ -100, 0 }, velocity(a), 25)
          end
        end
      end
    end)

    it("glances off a free mask in the same way whichever is older", function()
      local rock, results = sc.mask(60, 60), {}
      rock:fill(sc.circle(30, 30, 30))
      for order = 1, 2 do
        world:clear()
        local a = order == 1 and ball(12, -40, 0, 100, nil, sc.rect(0, 0, 2, 2))
        ball(0, 0, 0, 0, nil, rock)
        a = a or ball(12, -40, 0, 100, nil, sc.rect(0, 0, 2, 2))
        world:advance(1)
        results[order] = velocity(a)
      end
      assert.same(results[1], results[2])
      assert.is_true(results[1][1] < -30)
    end)
  end)

  describe("with hooks", function()
    local function shoot(speed)
      named("enemy", world:add({}, sc.rect(80, -10, 10, 20)))
      named("wall", wall(sc.segment(50, -10, 50, 10)))
      return world:add({}, sc.circle(0, 0, 1), { vx = speed })
    end

    it("tells what a shot crossed in the order met, at any speed", function()
      for _, speed in ipairs { 100, 1e4, 1e6, 1e8 } do
        world, told = sc.newWorld(), {}
        local shot = listening(shoot(speed))
        assert.equal(2, world:step(1))
        assert.same({ "wall", "enemy" }, told)
        check.near({ { -1, 0, 0, 50, 0 }, { -1, 0, 0, 80, 0 } }, { shot.wall, shot.enemy }, 1e-7)
        assert.equal(0, world:testCollisions())
      end
    end)

    it("lets a shot that removes itself hit only the first thing", function()
      shoot(1000):getEntity().HandleCollision = function(_, other, body)
        told[#told + 1] = other.name
        body:remove()
      end
      world:step(1)
      assert.same({ "wall" }, told)
    end)

    it("goes by where both bodies are at each moment", function()
      local a = listening(world:add({}, BALL, { vx = 200 }))
      named("gone", world:add({}, BALL, { x = 100, vy = 200 }))
      named("crossing", world:add({}, BALL, { x = 120, y = -100, vy = 200 }))
      world:step(1)
      assert.same({ "crossing" }, told)
      check.near({ -1, 0, 0, 110, 0 }, a.crossing)
    end)

    it("follows a ball round its bounces, and tells each pair once with its first hit", function()
      named("left", wall(sc.rect(-60, -50, 10, 100)))
      named("coin", wall(sc.rect(-30, -50, 1, 100), { sensor = true }))
      named("right", wall(sc.rect(50, -50, 10, 100)))
      named("beyond", wall(sc.rect(70, -50, 1, 100), { sensor = true }))
      local a = listening(ball(0, 0, 320, 8))
      world:step(1)
      assert.same({ "right", "coin", "left" }, told)
      check.near({ { -1, 0, 0, 50, 1 }, { 1, 0, 0, -50, 3 } }, { a.right, a.left })
    end)

    it("gives the cell of a tile map to both sides, for a shot and for a ball", function()
      for _, mass in ipairs { false, 1 } do
        world:clear()
        local map = named("map", wall(sc.tileMap({ { 0, 0, 0 }, { 0, 0, 1 } }, 32, 32)))
        local shot = named("shot", world:add({}, BALL, { y = 48, vx = 900, mass = mass or nil }))
        local seenByShot, seenByMap = listening(shot), listening(map)
        world:step(1)
        check.near({ -1, 0, 0, 64, 48, 3, 2 }, seenByShot.map)
        check.near({ 1, 0, 0, 64, 48, 3, 2 }, seenByMap.shot)
      end
    end)

    it("keeps the hits of several advances for the next test", function()
      listening(shoot(60))
      world:advance(1)
      world:advance(1)
      assert.same({}, told)
      world:testCollisions()
      assert.same({ "wall", "enemy" }, told)
    end)
  end)

  describe("at its limits", function()
    it("stops a body on the coordinate limit", function()
      for _, speed in ipairs { 7, 33.3, 12345.678, LIMIT } do
        world:clear()
        local a = ball(0.1, 0, speed, speed / 4)
        local b = world:add({}, BALL, { x = -100, y = -0.7, vy = -speed })
        world:advance(LIMIT)
        check.near({ LIMIT, (LIMIT - 0.1) / 4, 0, 0 }, state(a), 1e-6)
        assert.equal(LIMIT, (a:getPosition()))
        assert.same({ -100, -LIMIT, 0, 0 }, state(b))
      end
    end)

    it("bounces a ball off one that has stopped at the limit", function()
      ball(LIMIT - 10, 0, 100, 0)
      local follower = ball(LIMIT - 70, 0, 100, 0)
      world:advance(1)
      check.near({ LIMIT - 70, 0, -100, 0 }, state(follower), 1e-6)
    end)

    it("rejects a bad dt, does nothing for 0, and changes nothing", function()
      local a = ball(1, 2, 3, 4, { deceleration = 1 })
      for _, method in ipairs { "advance", "step" } do
        for _, dt in ipairs { -1e-9, 0 / 0, math.huge, "soon" } do
          check.raises(function() world[method](world, dt) end, "dt")
        end
        world[method](world, 0)
      end
      assert.same({ 1, 2, 3, 4 }, state(a))
    end)

    it("makes no garbage", function()
      wall(sc.chain { 0, 0, 200, 0, 200, 200, 0, 200, 0, 0 })
      local hits = 0
      for i = 1, 8 do
        ball(21 * i, 20 * i, 900, 100 * i):getEntity().HandleCollision = function(_, _, own, other)
          hits = hits + 1
          if not own:contact(other) then error("no contact") end
        end
      end
      assert.equal(0, check.garbage(function() for _ = 1, 100 do world:step(1 / 60) end end))
      assert.is_true(hits > 400)
    end)
  end)
end)
