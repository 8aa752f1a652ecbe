-- A body that starts inside a solid gets no deeper, and can leave and slide.
local cells = require "spec.support.cells"
local characters = require "spec.support.characters"
local frames = require "spec.support.frames"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"
local trials = require "spec.support.trials"

local R, gives = sc.rect, characters.gives

describe("a sunk body", function()
  local add
  before_each(function() add = select(2, moves.newWorld()) end)

  it("keeps the part of a move that is not against its way out", function()
    add(R(0, 0, 32, 32))
    local body = add(R(0, 0, 8, 8), { x = 10, y = 4 })
    body:move(3, 5)
    gives({ 13, 4 }, body:getPosition())
  end)

  for _, kind in ipairs { "tile map", "mask" } do
    it("is stopped by the wall of the " .. kind .. " whose floor it is in", function()
      local map = sc.tileMap({ { 0, 0, 0, 1 }, { 0, 0, 0, 1 }, { 1, 1, 1, 1 } }, 16, 16)
      local mask = sc.mask(64, 48)
      mask:fill(map)
      add(kind == "mask" and mask or map)
      local body = add(R(0, 0, 8, 8), { x = 4, y = 26 })
      body:move(500, 3)
      gives({ 40, 26 }, body:getPosition())
    end)
  end

  it("is shown the way out of an inner corner that clears both faces", function()
    local corner = sc.polygon { 0, 100, 200, 100, 200, 0, 240, 0, 240, 140, 0, 140 }
    local nx, ny, depth = R(-10, -10, 20, 20):contact(192, 92, corner, 0, 0)
    gives({ -math.sqrt(0.5), -math.sqrt(0.5), math.sqrt(8) }, nx, ny, depth)
  end)

  it("stays in a corner of a tile map that it is slightly inside", function()
    add(sc.tileMap({ { 0, 0, 1 }, { 0, 0, 1 }, { 1, 1, 1 } }, 16, 16))
    local body = add(R(0, 0, 16, 16), { x = 16.01, y = 16.01 })
    for _, push in ipairs { { 0, 2 }, { 2, 0 }, { 2, 2 } } do
      for _ = 1, 60 do body:walk(push[1], push[2]) end
      gives({ 16.01, 16.01 }, body:getPosition())
    end
  end)

  it("that is a pole, with its tip behind a corner, gets no farther behind either face", function()
    add(sc.tileMap({ { 1, 1, 1 }, { 1, 0, 0 }, { 1, 0, 0 } }, 16, 16))
    local pole = add(sc.segment(0, 0, 4, 18), { x = 14.5, y = 13 })
    pole:move(20, -50)
    gives({ 34.5, 13 }, pole:getPosition())
  end)

  it("is stopped by a wall that faces the one it started in", function()
    add(R(-20, 40, 140, 10))
    add(R(-20, 0, 20, 40))
    add(R(100, 0, 20, 40))
    local pole = add(sc.segment(0, 0, 10, 12), { x = -1, y = 32 })
    pole:move(150, -1)
    gives({ 90, 31 }, pole:getPosition())
  end)

  describe("whose sides slant", function()
    local TENT = sc.polygon { 0, 0, 10, 0, 5, -8 }

    it("is stopped by a ledge across a gap, level with the floor that it is in", function()
      add(R(0, 0, 20, 20))
      add(sc.polygon { 30, 0, 60, 0, 60, 10 })
      local body = add(TENT, { x = 5, y = 4 })
      body:move(50, 0, "stop")
      gives({ 22.5, 4 }, body:getPosition())
    end)

    it("is stopped by a ramp whose foot it meets as it leaves the floor", function()
      add(R(0, 0, 100, 20))
      add(sc.polygon { 45, 0, 65, -5, 60, 40 })
      local body = add(TENT, { x = 5, y = 3 })
      body:move(50, -5, "stop")
      gives({ 35, 0 }, body:getPosition())
    end)

    it("never gets into a solid that stands apart from its floor #stress", function()
      trials.run("apart", 600, function(trial, rng)
        local _, put = moves.newWorld()
        local floor, x, y = R(0, 0, 20, 20), rng:real(20, 30), rng:real(-10, 3)
        local rock = sc.polygon { x, y, x + rng:real(1, 15), y - rng:real(1, 10),
          x + rng:real(1, 15), y + rng:real(1, 10) }
        local body = put(TENT:transformed(0, rng:int(1, 2), 1), { x = 8, y = rng:real(0, 4) })
        put(floor)
        local other = put(rock)
        if body:contact(other) or rock:overlaps(0, 0, R(-1, -1, 22, 22), 0, 0) then return end
        trial:call(body, rng:pick { "move", "walk" }, rng:real(0, 20), rng:real(-10, 0))
        trial:expect(not body:contact(other), "got in")
      end)
    end)

    it("walks onto a ramp, also when its toe starts under that", function()
      add(R(0, 0, 400, 40))
      add(sc.polygon { 100, 0, 300, -20, 300, 0 })
      local body = add(TENT, { slideOnWalls = true })
      for _, depth in ipairs { 0.01, 1, 3 } do
        for _, x in ipairs { 80, 90, 90.005, 90.1 } do
          body:setPosition(x, depth)
          gives({ x + 100 }, (characters.stroll(body, 50, 2)))
        end
      end
    end)
  end)

  it("that is round gets no deeper when it slides from just beside a seam", function()
    add(sc.tileMap({ { 1, 1, 1, 1 } }, 16, 16))
    local body = add(sc.circle(0, 0, 6))
    for _, off in ipairs { -3e-3, -1e-3, -1e-5, 1e-5, 1e-3, 3e-3 } do
      for _, dx in ipairs { -10, 10 } do
        body:setPosition(32 + off, -3)
        body:move(dx, 1)
        gives({ 32 + off + dx, -3 }, body:getPosition())
      end
    end
  end)

  it("that is all but level slides straight over the seams of a floor", function()
    add(moves.fullMap(20, 1, 8))
    local body = add(R(-12, -16, 24, 16))
    for _, angle in ipairs { -0.015, -0.005, -0.001, 0.001, 0.005, 0.015 } do
      for x = 76, 84, 0.7 do
        for _, dx in ipairs { -50, 50 } do
          body:setTransform(x, 0, angle)
          body:move(dx, 100)
          gives({ x + dx, 0 }, body:getPosition())
        end
      end
    end
  end)

  it("whose tip is in a wall is stopped by the roof that it lies just under", function()
    add(sc.tileMap({ { 1, 1, 1 }, { 1, 0, 0 }, { 1, 0, 0 } }, 16, 16))
    local body = add(sc.segment(0, 0, 24, 4), { x = 14.1, y = 16 })
    body:move(0.4, -1.5)
    gives({ 14.5, 16 }, body:getPosition())
  end)

  it("stands on the floor of a passage whose roof its head is in", function()
    local map = moves.fullMap(40, 6, 16)
    for col = 1, 40 do map:set(col, 5, 0) end
    add(map)
    local body = add(R(-6, -17, 12, 17), { x = 300, y = 80 })
    for _ = 1, 60 do body:walk(0, 2) end
    gives({ 300, 80 }, body:getPosition())
    assert.is_true(body:isOnFloor())
    for _ = 1, 20 do body:walk(3, 2) end
    gives({ 360, 80 }, body:getPosition())
  end)

  it("climbs the pixel hill that its feet are in", function()
    local ground = sc.mask(200, 120)
    ground:fill(sc.polygon { 0, 100, 60, 100, 140, 80, 200, 80, 200, 120, 0, 120 })
    add(ground)
    local body = add(R(-6, -24, 12, 24), { x = 20, y = 100.01 })
    for _ = 1, 80 do body:walk(2, 0.25) end
    gives({ 180 }, (body:getPosition()))
  end)

  -- Its sides recede above its feet, so they meet nothing where the feet are sunk.
  local function waisted(r, h)
    return sc.polygon { -r, 0, r, 0, r - 2, -h / 2, r, -h, -r, -h, 2 - r, -h / 2 }
  end

  it("whose feet are wider than its waist climbs the pixel hill that they are in", function()
    local hill = sc.mask(200, 120)
    hill:fill(sc.polygon { 0, 110, 200, 90, 200, 120, 0, 120 })
    add(hill)
    local body = add(waisted(8, 16), { x = 56.3, slideOnWalls = true })
    body:walk(0, 200)
    body:setShape(waisted(10, 20))
    for _ = 1, 30 do body:walk(2, 0.25) end
    gives({ 116.3 }, (body:getPosition()))
  end)

  it("is not turned aside by the seams of a pixel wall", function()
    local room = masks.full(192, 160)
    room:erase(R(32, 32, 128, 96))
    add(room)
    local body = add(waisted(5, 24), { x = 85.09, y = 52 })
    body:walk(266.7, -422.9)
    gives({ 155, 52 }, body:getPosition())
  end)

  it("can jump along a wall while a chain lies between two rows of its pixels", function()
    add(sc.chain { 32, 32, 32, 128, 160, 128 })
    local sprite = masks.full(10, 24)
    local body = add(sprite, { x = 32, y = 105 })
    body:walk(-3, -3)
    gives({ 32, 102 }, body:getPosition())
  end)

  describe("that is turned, and slides along a side, stops its sunk tip at the next", function()
    local function addRoom(side)
      local map = sc.tileMap(192 / side, 160 / side, side, side)
      for col = 1, 192 / side do
        for row = 1, 160 / side do
          local x, y = col * side, row * side
          if x <= 32 or x > 160 or y <= 32 or y > 128 then map:set(col, row, 1) end
        end
      end
      add(map)
    end

    local function boundsAfter(shape, x, y, angle, dx, dy)
      local body = add(shape)
      body:setTransform(x, y, angle)
      body:move(dx, dy)
      return { body:getBounds() }
    end

    it("when its deepest corner is in the corner of a room", function()
      addRoom(16)
      gives({ 32 }, boundsAfter(R(-12, -32, 24, 32), 41.1329, 130, 0.0785, -318.67, -385.29)[2])
    end)

    it("when its tip is behind a layer of small tiles", function()
      addRoom(2)
      local diamond = sc.polygon { 0, 0, 8, -16, 0, -32, -8, -16 }
      gives({ 32 }, boundsAfter(diamond, 146.8342, 59.9028, 0.5395, 25.34, -43.1)[2])
    end)

    it("when it has left the wall that it was in as well", function()
      for _, wall in ipairs { R(0, 0, 192, 32), R(0, 32, 32, 96), R(160, 32, 32, 96) } do
        add(wall)
      end
      local diamond = sc.polygon { 0, 0, 12, -8, 0, -16, -12, -8 }
      gives({ 32 }, boundsAfter(diamond, 145.8528, 45.4037, 0.7468, -500, 0)[1])
    end)
  end)
end)

describe("a room with cut corners", function()
  local DART = sc.polygon { -7, 0, 7, 0, 0, -20 }

  it("keeps a triangle whose long side lies just beyond its chain", function()
    local _, add = moves.newWorld()
    add(sc.chain { 40, 40, 139, 40, 160, 55, 160, 140 })
    local body = add(DART:transformed(1.8902), { x = 142.977, y = 48.6766 })
    for _ = 1, 3 do body:move(25.385, 15.987) end
    local x, _, w = body:getBounds()
    assert.is_true(x + w < 162)
  end)

  it("lets a sunk triangle no deeper than it began #stress", function()
    trials.run("cut corners", 60, function(trial, rng)
      local _, add = moves.newWorld()
      local cut = {}
      for i = 1, 8 do cut[i] = 50 - rng:int(8, 30) end
      local ring = { -cut[1], -50, cut[2], -50, 50, -cut[3], 50, cut[4], cut[5], 50, -cut[6], 50,
        -50, cut[7], -50, -cut[8], -cut[1], -50 }
      add(sc.chain(ring))
      local angle = trial:note("angle", rng:pick { 0, rng:real(0, 6.28) })
      local body, cos, sin = add(DART:transformed(angle)), math.cos(angle), math.sin(angle)
      -- How far its farthest corner is beyond the line of a side.
      local function depth()
        local x, y = body:getPosition()
        local deepest = 0
        for _, corner in ipairs { { -7, 0 }, { 7, 0 }, { 0, -20 } } do
          local px = x + corner[1] * cos - corner[2] * sin
          local py = y + corner[1] * sin + corner[2] * cos
          for i = 1, 15, 2 do
            local dx, dy = ring[i + 2] - ring[i], ring[i + 3] - ring[i + 1]
            local beyond = (px - ring[i]) * dy - (py - ring[i + 1]) * dx
            deepest = math.max(deepest, beyond / math.sqrt(dx * dx + dy * dy))
          end
        end
        return deepest
      end
      local heading, sink = rng:real(0, 6.28), rng:pick { 0.01, 0.5, rng:real(0, 4) }
      local x, y = body:move(90 * math.cos(heading), 90 * math.sin(heading))
      body:setPosition(x + sink * math.cos(heading), y + sink * math.sin(heading))
      local began, method = depth(), rng:pick { "move", "walk" }
      for _ = 1, 12 do
        local way, length = heading + rng:real(-1.9, 1.9), rng:pick { 0.5, 2, 6, 30 }
        trial:call(body, method, length * math.cos(way), length * math.sin(way))
        trial:expect(depth() <= began + 2 * sc.EPSILON, "went deeper", "by %g", depth() - began)
      end
    end)
  end)
end)

describe("a closed room #stress", function()
  local HALF, CLOSE = cells.SIZE / 2, 2 * sc.EPSILON
  local SPRITES = {
    characters.sprite(10, 14), characters.sprite(14, 10), characters.sprite(12, 16),
    characters.sprite(16, 16),
  }

  -- Two shapes that both lack an inside have no side to be sunk from, so lines skip the chain.
  local function enter(trial, way, kinds)
    local kind
    repeat kind = trial.rng:pick(kinds or characters.kinds)
    until way ~= "chain" or kind ~= "segment" and kind ~= "chain"
    local frame = frames[trial:pick("frame", { "plain", "mirrored", "flipped" })]
    local world = cells.new(way, frame, trial:pick("scale", { 1, 1, 2, 4 }))
    trial.faces = cells.addFaces(world)
    local body = characters.add(world, trial:note("mover", kind), frame, 0, 0, {
      stepHeight = trial:pick("stepHeight", { 0, 0, 3 }),
      slideOnWalls = trial:pick("slideOnWalls", { false, true }),
    })
    return body, kind
  end

  -- Puts the body in a side or a corner, and gives the signs of the way there.
  local function sink(trial, body)
    local rng, sideX, sideY = trial.rng
    repeat sideX, sideY = rng:int(-1, 1), rng:int(-1, 1) until sideX ~= 0 or sideY ~= 0
    local function along(side, size)
      if side == 0 then return rng:real(-10, 10) end
      return side * (HALF - size / 2 + rng:pick { 0.01, 1, 4, rng:real(0, 4), rng:real(0, 4) })
    end
    local _, _, w, h = body:getBounds()
    characters.setCentre(body, along(sideX, w), along(sideY, h))
    trial:note("sunk", table.concat(cells.depths(body), ","))
    return sideX, sideY
  end

  local function depthIn(body, face)
    return select(3, body:contact(face)) or 0
  end

  -- A tip that is sunk in one side may pass behind the end of the next. Its bounds then reach
  -- farther, but it is no deeper in that side's face.
  local function go(trial, body, method, dx, dy, response)
    local before, inFace = cells.depths(body), {}
    for i, depth in ipairs(before) do
      inFace[i] = depth > 0 and depthIn(body, trial.faces[i]) or 0
    end
    trial:call(body, method, dx, dy, response)
    for i, depth in ipairs(cells.depths(body)) do
      trial:expect(depth < cells.WALL / 2, "left", "by the %s", cells.sides[i])
      trial:expect(depth <= before[i] + CLOSE or depthIn(body, trial.faces[i]) <= inFace[i] + CLOSE,
        "went deeper", "%.9g into the %s, from %.9g", depth, cells.sides[i], before[i])
    end
  end

  local function thrash(trial, body, towardX, towardY)
    local rng = trial.rng
    local speed = rng:pick { 0.05, 2, 2, 20, 500 }
    local function part(toward)
      return rng:chance(0.2) and 0 or speed * (rng:real(-1, 1) + 0.7 * toward)
    end
    local response = rng:pick { "walk", "walk", "slide", "slide", "stop", "bounce" }
    if response == "walk" then return go(trial, body, "walk", part(towardX), part(towardY)) end
    go(trial, body, "move", part(towardX), part(towardY), response)
  end

  local function leave(trial, body)
    for _ = 1, 3 do
      local x, y = characters.centre(body)
      go(trial, body, "move", -x, -y)
    end
    local x, y = characters.centre(body)
    trial:expect(math.abs(x) + math.abs(y) < 1e-5, "cannot leave")
  end

  -- At most 4 deep, and never so deep that the far side of a thin wall is the nearer.
  local function isShallow(body)
    local _, _, w, h = body:getBounds()
    for i, depth in ipairs(cells.depths(body)) do
      if depth > math.min(4, 0.4 * (i <= 2 and w or h)) then return false end
    end
    return true
  end

  for _, way in ipairs(cells.ways) do
    describe("of " .. way, function()
      it("lets a sunk body no deeper, and lets it leave", function()
        trials.run("leave " .. way, 50, function(trial)
          local body = enter(trial, way)
          local sideX, sideY = sink(trial, body)
          for _ = 1, 8 do thrash(trial, body, sideX, sideY) end
          leave(trial, body)
        end)
      end)

      it("lets a sunk body slide along the side that it presses on", function()
        trials.run("slide " .. way, 50, function(trial, rng)
          local body, kind = enter(trial, way)
          local sideX, sideY = sink(trial, body)
          local level = sideX == 0 or sideY ~= 0 and rng:chance(0.5)
          local away = -(level and sideX or sideY)
          -- A line can lie across the end of one wall, so that its way out is aslant.
          if away ~= 0 and (kind == "segment" or kind == "chain") then return leave(trial, body) end
          local stride = rng:pick { 0.3, 2, 7 } * (away ~= 0 and away or rng:pick { -1, 1 })
          local press = rng:pick { 0, 0.25, 3 } * (level and sideY or sideX)
          local method = level and rng:pick { "move", "walk" } or "move"
          for _ = 1, 4 do
            local x, y = body:getPosition()
            go(trial, body, method, level and stride or press, level and press or stride)
            local toX, toY = body:getPosition()
            local covered = level and toX - x or toY - y
            trial:expect(math.abs(covered - stride) < 1e-5, "cannot slide", "covered %.9g", covered)
          end
        end)
      end)

      it("holds a body that grows, turns or swaps masks between moves", function()
        local kinds = {}
        for _, kind in ipairs(characters.kinds) do
          if kind ~= "tileMap" then kinds[#kinds + 1] = kind end
        end
        trials.run("change " .. way, 15, function(trial, rng)
          local body, kind = enter(trial, way, kinds)
          local towardX, towardY = rng:int(-1, 1), rng:pick { -1, 1 }
          local look = { shape = body:getShape(), angle = 0, size = 1, facing = 1 }
          local function wear(new)
            local x, y = body:getPosition()
            body:setShape(new.shape)
            body:setTransform(x, y, new.angle, new.size * new.facing, new.size, 0, -6)
          end
          wear(look)
          for _ = 1, 25 do
            local new = { shape = look.shape, angle = 0, size = 1, facing = rng:pick { -1, 1 } }
            if kind == "mask" then
              new.shape = rng:pick(SPRITES)
            else
              new.angle = look.angle + rng:real(-0.4, 0.4)
              new.size = math.min(2, look.size * rng:real(0.98, 1.1))
            end
            wear(new)
            if isShallow(body) then look = new else wear(look) end
            trial.state = ("angle=%.17g sx=%.17g"):format(look.angle, look.size * look.facing)
            thrash(trial, body, towardX, towardY)
          end
          leave(trial, body)
        end)
      end)
    end)
  end

  local function drive(trial, world, shape)
    local rng, car = trial.rng, world:add({}, shape)
    local angle, steer, speed = rng:real(0, 6), 0, rng:real(1, 5)
    for frame = 0, 1799 do
      if frame % 30 == 0 then steer = rng:int(-1, 1) * 0.05 end
      angle = angle + steer
      local x, y = car:getPosition()
      car:setTransform(x, y, angle)
      x, y = trial:call(car, "move", speed * math.cos(angle), speed * math.sin(angle))
      trial:expect(not world:raycast(0, 0, x, y, car), "left", "angle %.17g", angle)
    end
  end

  it("of tiles keeps a car that turns and then moves for 30 seconds", function()
    trials.run("car", 8, function(trial)
      drive(trial, cells.new("tiles", frames.plain, 2), R(-12, -6, 24, 12))
    end)
  end)

  -- Turning sinks the nose of such a car by more than its width.
  local LONG_CARS = {
    R(-16, -4, 32, 8), sc.ellipse(0, 0, 20, 6), sc.capsule(-12, 0, 12, 0, 4),
    sc.polygon { -16, 0, 0, -5, 16, 0, 0, 5 },
  }

  it("of any kind keeps a long, narrow car", function()
    trials.run("long car", 6, function(trial)
      local world = cells.new(trial:cycle("way", cells.ways), frames.plain, 2)
      drive(trial, world, LONG_CARS[trial:pick("car", { 1, 2, 3, 4 })])
    end)
  end)

  it("of thin walls, at any angle, keeps a long, narrow car", function()
    trials.run("thin walls", 12, function(trial, rng)
      local world, thickness = sc.newWorld(), trial:cycle("thickness", { 0, 0.01, 2 })
      local tilt = trial:pick("tilt", { 0, rng:real(0, 1.5) })
      local wall = thickness == 0 and sc.segment(HALF, -HALF, HALF, HALF)
        or R(HALF, -HALF, thickness, 2 * HALF + thickness)
      for side = 0, 3 do world:add({}, wall):setTransform(0, 0, tilt + side * math.pi / 2) end
      drive(trial, world, LONG_CARS[trial:pick("car", { 1, 2, 3, 4 })])
    end)
  end)
end)
