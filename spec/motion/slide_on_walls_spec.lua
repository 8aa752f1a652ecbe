-- With slideOnWalls, a walker that is asked to go down either goes down or is on a floor.
local characters = require "spec.support.characters"
local check = require "spec.support.check"
local frames = require "spec.support.frames"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"
local trials = require "spec.support.trials"

local R, HERO, gives = sc.rect, characters.HERO, characters.gives

describe("slideOnWalls", function()
  local world, add
  before_each(function() world, add = moves.newWorld() end)

  it("is off until it is set, and takes only a boolean", function()
    local body = add(HERO)
    assert.is_false(body:isSlideOnWalls())
    body:setSlideOnWalls(true)
    assert.is_true(body:isSlideOnWalls())
    check.raises(function() body:setSlideOnWalls("no") end, "setSlideOnWalls")
    check.raises(function() add(HERO, { slideOnWalls = 1 }) end, "slideOnWalls")
    assert.is_true(body:isSlideOnWalls())
    assert.equal(1, world:count())
  end)

  it("turns a fall along a steep slope, which holds a walker without it", function()
    add(sc.polygon { 0, 0, 30, 40, 0, 40 })
    local body = add(R(0, -10, 10, 10), { x = 6, y = 8 })
    body:walk(0, 10)
    gives({ 6, 8 }, body:getPosition())
    body:setSlideOnWalls(true)
    body:walk(0, 10)
    gives({ 10.8, 14.4 }, body:getPosition())
    assert.equal("wall", moves.support(body))
  end)

  it("makes a floor of a pit that is too narrow to slide down", function()
    local older = add(sc.polygon { 0, 0, 20, 60, 0, 60 })
    add(sc.polygon { 40, 0, 20, 60, 40, 60 })
    local body = add(HERO, { x = 20, slideOnWalls = true })
    body:walk(0, 100)
    gives({ 20, 48 }, body:getPosition())
    gives({ older, 0, -1, 16, 48 }, body:getFloor())
    assert.equal(0, check.garbage(function() body:walk(0, 1) end))
  end)

  it("ends a slide at the foot of the wall, however fast the fall", function()
    add(sc.polygon { 0, 0, 30, 40, 0, 40 })
    add(R(0, 40, 400, 10))
    local body = add(R(0, -10, 10, 10), { slideOnWalls = true })
    for dx, x in pairs { [0] = 30, [-5] = 30, [5] = 30, [40] = 46 } do
      body:setPosition(6, 8)
      body:walk(dx, 200)
      gives({ x, 40 }, body:getPosition())
      assert.is_true(body:isOnFloor())
    end
  end)

  it("makes a ceiling of a gable that is too narrow to slide up", function()
    local older = add(sc.polygon { 0, 0, 20, -60, 0, -60 })
    add(sc.polygon { 40, 0, 20, -60, 40, -60 })
    local body = add(HERO, { x = 20, y = 12, slideOnWalls = true })
    body:walk(0, -100)
    gives({ 20, -36 }, body:getPosition())
    gives({ older, 0, 1, 16, -48 }, body:getCeiling())
  end)

  it("comes to rest in a pit of pixels whose treads send it to and fro", function()
    add(sc.mask { "#...........#", "##.........##", "###.......###", "####.....####" })
    local body = add(R(0, -8, 8, 8), { x = 2, y = 2, slideOnWalls = true, maxSlope = 0.5 })
    for _ = 1, 5 do
      local x, y = body:walk(0, 1)
      assert.is_true(x >= 2 and x <= 3 and y == 2 and body:isOnFloor())
    end
  end)

  it("makes a floor of whatever holds up a sunk body whose up is aslant", function()
    local sliver = sc.mask(24, 24)
    sliver:fill(sc.polygon { 0, 10, 24, 7, 24, 9, 0, 17 })
    add(sliver)
    local body = add(R(-3, -8, 6, 8), { x = 12, y = 15, upX = 1, upY = -2, slideOnWalls = true })
    body:walk(-1, 2)
    gives({ 12, 15 }, body:getPosition())
    assert.is_true(body:isOnFloor())
  end)

  it("gets down a pixel cliff whose treads lead uphill, since the up is aslant", function()
    local cliff = sc.mask(20, 20)
    cliff:fill(sc.polygon { 0, 0, 20, 20, 0, 20 })
    add(cliff):setTransform(0, 0, 0, 3)
    local body = add(R(0, -8, 6, 8), { slideOnWalls = true, maxSlope = 0.2, upX = 1, upY = -7 })
    local ux, uy = body:getUpDirection()
    for _, speed in ipairs { 0.1, 1, 2.5 } do
      body:setPosition(12.5, 0)
      local x, y = body:move(0, 30, "stop")
      for _ = 1, 10 do
        local toX, toY = body:walk(-ux * speed, -uy * speed)
        assert.is_true((toX - x) * ux + (toY - y) * uy < 0)
        x, y = toX, toY
      end
    end
  end)

  local function fallsPast(body, y)
    local update = characters.loop(body)
    for _ = 1, 90 do update(0) end
    assert.is_true(select(2, body:getPosition()) > y)
  end

  it("lets a box fall past a wall that is not quite upright", function()
    add(sc.polygon { 0, 0, 20, 0, 21, 200, 0, 200 })
    fallsPast(add(HERO, { x = 24.1, y = 10, slideOnWalls = true }), 212)
  end)

  it("lets a capsule fall past the corner of a ledge", function()
    add(R(0, 0, 100, 100))
    fallsPast(add(sc.capsule(0, -18, 0, -6, 6), { x = 105, y = -10, slideOnWalls = true }), 124)
  end)

  it("never holds a jumper under an overhang of 60 degrees", function()
    add(R(-200, 100, 400, 10))
    add(sc.polygon { 20, 90, 20 - 90 / math.sqrt(3), 0, 20, 0 })
    local body = add(sc.capsule(0, -18, 0, -6, 6), { y = 100, slideOnWalls = true })
    local update, met = characters.loop(body), false
    update(0)
    local still, y = 0, 100
    for frame = 1, 60 do
      update(0, frame == 1)
      local _, toY = body:getPosition()
      met = met or body:isOnWall()
      if math.abs(toY - y) < 1e-6 and not body:isOnFloor() then still = still + 1 end
      y = toY
    end
    assert.is_true(met and body:isOnFloor())
    -- The loop's speed is 0 for one frame, at the top of the jump.
    assert.is_true(still <= 1, ("still for %d frames"):format(still))
  end)
end)

describe("a walker with slideOnWalls among triangles #stress", function()
  local SIZE = 120

  local function triangle(rng, scale)
    local x, y, points = rng:real(25, SIZE - 25), rng:real(25, SIZE - 25), {}
    for corner = 0, 2 do
      local angle, reach = 2 * math.pi * (corner + rng:real(0, 0.9)) / 3, rng:real(5, 25)
      points[2 * corner + 1] = (x + reach * math.cos(angle)) / scale
      points[2 * corner + 2] = (y + reach * math.sin(angle)) / scale
    end
    return points
  end

  local function strew(trial, way, frame)
    local world, list, scale = sc.newWorld(), {}, trial:pick("scale", { 1, 1, 2, 3 })
    for i = 1, trial.rng:int(3, 9) do
      local points = triangle(trial.rng, scale)
      if way == "chains" then points[7], points[8] = points[1], points[2] end
      list[i] = way == "chains" and sc.chain(points) or sc.polygon(points)
    end
    if way == "group" or way == "mask" then list = { sc.group(list) } end
    if way == "mask" then
      local mask = sc.mask(SIZE / scale, SIZE / scale)
      mask:fill(list[1])
      list = { mask }
    end
    local oneWay = trial:pick("oneWay", { false, false, false, true })
    for _, shape in ipairs(list) do frames.add(world, shape, frame, scale, oneWay) end
    return world
  end

  for _, way in ipairs { "bodies", "group", "chains", "mask" } do
    for _, sign in ipairs { 1, -1 } do
      it(("of %s never hangs on its way %s"):format(way, sign > 0 and "down" or "up"), function()
        trials.run(way .. sign, sign > 0 and 150 or 60, function(trial, rng)
          local frame = frames[trial:pick("frame", { "plain", "mirrored" })]
          local world = strew(trial, way, frame)
          local body = characters.add(world, trial:pick("mover", characters.kinds), frame,
            rng:real(20, SIZE - 20), SIZE / 2 - sign * (SIZE / 2 + 10), {
              slideOnWalls = true, stepHeight = trial:pick("stepHeight", { 0, 4 }),
              maxSlope = trial:pick("maxSlope", { 0.2, math.pi / 4, math.pi / 4, 1.1 }),
            })
          local speed = rng:pick { 0, 0, 3, 40 }
          for _ = 1, 300 do
            speed = speed + 0.25
            local _, from = body:getPosition()
            local x, y = trial:call(body, "walk", 0, sign * speed)
            trial:expect(body:fitsAt(x, y), "overlaps")
            if sign > 0 and body:isOnFloor() or sign < 0 and body:isOnCeiling() then return end
            trial:expect(sign * (y - from) > 0, "hangs")
            if sign * (y - SIZE / 2) > SIZE / 2 + 20 then return end
          end
          trial:expect(false, "crawls")
        end)
      end)
    end
  end
end)

describe("a walker with slideOnWalls and any up #stress", function()
  -- A sunk ball is stopped twice at one place, by pixels that it does not touch there.
  local SUNK_WEDGE_SEED = 33647

  it("never hangs among scattered pixels", function()
    trials.run("noise", 200, function(trial, rng)
      local world, mask = sc.newWorld(), sc.mask(24, 24)
      local density = trial:pick("density", { 0.03, 0.1, 0.4 })
      for i = 0, 24 * 24 - 1 do mask:set(i % 24, math.floor(i / 24), rng:chance(density)) end
      local scale = trial:pick("scale", { 1, 2, 3 })
      frames.add(world, mask, frames.plain, scale, trial:note("oneWay", rng:chance(0.2)))
      local angle = trial:note("angle", rng:real(0, 2 * math.pi))
      local sign = trial:pick("sign", { 1, -1 })
      local wayX, wayY = math.sin(angle), math.cos(angle)
      local back = trial:pick("back", { 0, 18 * scale + 10, 18 * scale + 10 })
      local body = characters.add(world, trial:pick("mover", characters.kinds), frames.plain,
        rng:real(4, 20) * scale - wayX * back, rng:real(4, 20) * scale - wayY * back, {
          slideOnWalls = true, stepHeight = trial:pick("stepHeight", { 0, 4 }),
          maxSlope = trial:pick("maxSlope", { 0.2, 0.2, math.pi / 4, 1.1 }),
          upX = -sign * wayX, upY = -sign * wayY,
        })
      local speed = rng:pick { 0, 0, 3, 40 }
      for _ = 1, 30 do
        speed = speed + 0.25
        local fromX, fromY = body:getPosition()
        local x, y = trial:call(body, "walk", wayX * speed, wayY * speed)
        if sign > 0 and body:isOnFloor() or sign < 0 and body:isOnCeiling() then return end
        trial:expect((x - fromX) * wayX + (y - fromY) * wayY > 0, "hangs")
      end
    end, { SUNK_WEDGE_SEED })
  end)
end)
