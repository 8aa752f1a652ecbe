local sc = require "sdlcollide"
local check = require "spec.support.check"
local outlines = require "spec.support.outlines"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local EFFORT, expect = shapes.effort, outlines.expect
local NAN = 0 / 0

local function append(points, ...)
  for _, number in ipairs({ ... }) do points[#points + 1] = number end
end

local function reversed(points)
  local result = {}
  for i = #points - 1, 1, -2 do append(result, points[i], points[i + 1]) end
  return result
end

local function checkInside(polygon, points, rng, samples)
  local left, top, w, h = polygon:getBounds()
  for _ = 1, samples do
    local x, y = rng:real(left, left + w), rng:real(top, top + h)
    expect(polygon:containsPoint(x, y) == (outlines.winding(points, x, y) ~= 0), "point", x, y,
      #points < 99 and points)
  end
end

describe("a figure", function()
  it("gives its type, bounds and text", function()
    for kind, shape in pairs({
      ellipse = sc.ellipse(4, 4, 3, 2),
      capsule = sc.capsule(3, 4, 5, 4, 2),
      segment = sc.segment(7, 2, 1, 6),
      polygon = sc.polygon({ 1, 2, 7, 2, 3, 3, 1, 6 }),
      chain = sc.chain({ 1, 2, 7, 3, 2, 6 }),
      group = sc.group({ sc.rect(1, 2, 1, 1), sc.group({ sc.circle(6, 5, 1) }) }),
    }) do
      assert.equal(kind, shape:getType())
      assert.same({ 1, 2, 6, 4 }, { shape:getBounds() })
      assert.equal(kind .. " (6 x 4 at 1, 2)", tostring(shape))
    end
  end)

  it("of no size meets nothing", function()
    local all = sc.rect(-9, -9, 18, 18)
    for _, shape in ipairs({
      sc.rect(0, 0, 0, 1), sc.circle(0, 0, 0), sc.ellipse(0, 0, 0, 1), sc.ellipse(0, 0, 1, 0),
      sc.capsule(0, 0, 0, 0, 0), sc.segment(0, 0, 0, 0), sc.chain({ 0, 0, 0, 0 }), sc.group({}),
      sc.polygon({ 0, 0, 0, 0, 0, 0 }), sc.polygon({ 0, 0, 1, 1, 2, 2 }),
      sc.group({ sc.circle(0, 0, 0) }),
    }) do
      assert.is_false(shape:touches(all))
      assert.is_false(shape:containsPoint(0, 0))
      assert.is_nil(shape:raycast(-1, 0, 1, 0))
      assert.is_false(shape:transformed(1, 2, 3):touches(all))
    end
  end)

  it("that is a capsule may be a circle or a segment", function()
    assert.same({ 0.3, -1, 0, -2, 0 }, { sc.capsule(0, 0, 0, 0, 2):raycast(-5, 0, 5, 0) })
    assert.same({ 0.5, -1, 0, 0, 0 }, { sc.capsule(0, -1, 0, 1, 0):raycast(-5, 0, 5, 0) })
  end)

  it("keeps no hold on its list", function()
    local points, members = { 0, 0, 4, 0, 0, 4 }, { sc.circle(1, 1, 1) }
    local polygon, group = sc.polygon(points), sc.group(members)
    points[1], members[1] = 9, nil
    collectgarbage()
    assert.is_true(polygon:containsPoint(1, 1) and group:containsPoint(1, 1))
  end)

  it("names a bad number", function()
    check.raises(function() sc.ellipse(0, 0, 1, -1) end, "ellipse", "ry", "negative")
    check.raises(function() sc.capsule(0, 0, 1, 1) end, "capsule", "#5", "r ")
    check.raises(function() sc.segment(0, NAN, 1, 1) end, "segment", "y1")
    check.raises(function() sc.segment(0, 0, 2e8, 1) end, "segment", "x2")
  end)

  for _, kind in ipairs({ "polygon", "chain" }) do
    it("that is a " .. kind .. " says what is wrong with its points", function()
      local function refuses(points, ...) check.raises(function() sc[kind](points) end, ...) end
      refuses(5, "points", "table")
      refuses({ 0, 0 }, "at least", "got 1")
      refuses({ 0, 0, 1, 0, 1, 1, 2 }, "odd count of 7")
      refuses({ 0, 0, 1, NAN, 1, 1 }, "points[4], the y of point 2", "NaN")
      refuses({ 0, 0, 1, 0, math.huge, 1 }, "the x of point 3")
      refuses({ 0, 0, 1, 0, "1", 1 }, "the x of point 3", "string")
      local many = {}
      for i = 1, 4097 do append(many, i, i * i) end
      refuses(many, "too many points", "4096")
    end)
  end

  it("that is a group names a bad member", function()
    for _, bad in ipairs({ 5, sc.mask(1, 1), sc.tileMap(1, 1, 1, 1) }) do
      check.raises(function() sc.group({ sc.circle(0, 0, 1), bad }) end, "group", "shapes[2]")
    end
    local group = sc.rect(0, 0, 1, 1)
    for _ = 1, 12 do group = sc.group({ group, group }) end
    local members = {}
    for i = 1, 65 do members[i] = group end
    check.raises(function() sc.group(members) end, "too many points")
  end)
end)

describe("a polygon", function()
  it("keeps its corners where it comes back to within rounding of one", function()
    local spiked = sc.polygon({
      0.7, -0.7, 0.7, -0.7, 0.7, -0.7000000000001, 0.5930000009999999, -0.7, 0.6649999999999999,
      -0.9983333333333333, 0.7, -0.703, 0.702, -0.6839999999999999, 0.7000004999999999,
      -0.6869999999999999, 0.6849999999999999, -0.7, 0.7, -0.7, 0.7, -0.704, 0.7, -0.7,
    })
    assert.is_true(spiked:containsPoint(0.700000003, -0.7))
    local dented = sc.polygon({
      1248, 0, 624, -144, -400.000001, 1.01e-6, 0, 0, 0, -79.9999995, 0, -1e-6, 0, 1e-6, 0, 1e-6,
      0, 2e-6, 1e-9, 0,
    })
    assert.is_true(dented:containsPoint(-236, 5.4e-7))
  end)

  it("that crosses itself says where", function()
    check.raises(function() sc.polygon({ 0, 0, 4, 4, 4, 0, 0, 4 }) end, "crosses itself",
      "between points 1 and 2", "between 3 and 4")
    for _, points in ipairs({
      { 0, -9, 5, 7, -9, -3, 9, -3, -5, 7 },
      { 0, 0, 2, 1, 4, 4, 4, 0, 2, 1, 0, 4 },
      { 0, 0, 0, 3, 2, 3, 1, 1, 1, 0, 0, 2, 2, 0 },
      { 0, 0, 0, 1, 2, 2, 1, 1, 2, 1, 0, 0, 2, 2, 2, 0 },
      { 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4 },
    }) do
      check.raises(function() sc.polygon(points) end, "crosses itself")
    end
  end)

  for name, points in pairs({
    ["repeats points"] = { 0, 0, 0, 0, 4, 0, 4, 4, 4, 4, 2, 1, 0, 4, 0, 0 },
    ["has collinear points"] = { 1, 0, 2, 0, 4, 0, 4, 4, 3, 3, 2, 2, 0, 4, 0, 2, 0, 0 },
    ["has a spike"] = { 0, 0, 4, 0, 9, 0, 4, 0, 4, 4, 2, 2, 4, 4, 0, 4 },
    ["touches itself at a point"] = { 0, 0, 4, 0, 2, 2, 4, 4, 0, 4, 2, 2 },
    ["touches its own edge"] = { 0, 0, 4, 0, 4, 4, 2, 0, 0, 4 },
    ["reaches a hole by a slit"] = { 0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3 },
    ["joins two parts by a line"] = { 0, 0, 2, 2, 6, 2, 8, 0, 8, 4, 6, 2, 2, 2, 0, 4 },
  }) do
    it("is ordinary when it " .. name, function()
      checkInside(sc.polygon(points), points, random.new(1), 300)
      checkInside(sc.polygon(reversed(points)), points, random.new(2), 300)
    end)
  end

  local function side(p, from, to, i)
    local x, y = p[from], p[from + 1]
    return (p[to] - x) * (p[i + 1] - y) - (p[to + 1] - y) * (p[i] - x)
  end

  local function cross(p, a, b, c, d)
    return side(p, a, b, c) * side(p, a, b, d) < 0 and side(p, c, d, a) * side(p, c, d, b) < 0
  end

  -- A line that is drawn there and back can cross an edge and leave every winding as it was.
  local function namesTrueCrossing(p, message)
    local a, b, c, d = message:match("points (%d+) and (%d+) crosses that between (%d+) and (%d+)")
    return a and cross(p, 2 * a - 1, 2 * b - 1, 2 * c - 1, 2 * d - 1)
  end

  local function edgesCross(p)
    for a = 1, #p, 2 do
      for c = a + 2, #p, 2 do
        if cross(p, a, (a + 1) % #p + 1, c, (c + 1) % #p + 1) then return true end
      end
    end
    return false
  end

  -- An outline that only touches itself goes round nothing twice, and everything the same way.
  local function windsOnce(p, size)
    local least, most = 0, 0
    for x = 0.0137, size, 1 / 8 do
      for y = 0.0291, size, 1 / 8 do
        local turns = outlines.winding(p, x, y)
        least, most = math.min(least, turns), math.max(most, turns)
      end
    end
    return most - least <= 1
  end

  for _, how in ipairs({ { 1, 0 }, { 0.1, 0 }, { 1, 999000 }, { 7.3, -999000.1 } }) do
    local scale, far = how[1], how[2]
    it(("on a lattice of %g at %g is refused only if it crosses"):format(scale, far), function()
      local rng, accepted = random.new(3), 0
      for _ = 1, 150 * EFFORT do
        local size, points = rng:int(2, 3), {}
        local lattice
        repeat
          lattice = {}
          for i = 1, 2 * rng:int(4, 12) do lattice[i] = rng:int(0, size) end
        until not edgesCross(lattice)
        for i, number in ipairs(lattice) do points[i] = number * scale + far end
        local ok, polygon = pcall(sc.polygon, points)
        expect(not ok and namesTrueCrossing(lattice, polygon) or ok == windsOnce(lattice, size),
          lattice, polygon)
        if ok then
          accepted = accepted + 1
          checkInside(polygon, points, rng, 30)
        end
      end
      assert.is_true(accepted > 30)
    end)
  end

  local large = { spiral = {}, comb = { 2046, -1, 0, -1 }, disc = {}, saw = { 0, -9 } }
  for i = 0, 4095 do
    local along = i < 2048 and i or 4095 - i
    local radius = 10 + along / 10 + (i < 2048 and 3 or 0)
    append(large.spiral, radius * math.cos(along / 10), radius * math.sin(along / 10))
    append(large.disc, 99 * math.cos(i * math.pi / 2048), 99 * math.sin(i * math.pi / 2048))
    if i > 0 then append(large.saw, i - 1, (i + 1) % 2 * 50) end
  end
  for x = 0, 2044, 2 do append(large.comb, x, 50, x + 1, 50, x + 1, 0, x + 2, 0) end
  append(large.comb, 2046, 0, 2046, -0.5)

  for name, points in pairs(large) do
    it("may be a " .. name .. " of 4,096 points", function()
      assert.equal(2 * sc.limits.points, #points)
      checkInside(sc.polygon(points), points, random.new(4), 60 * EFFORT)
      checkInside(sc.polygon(reversed(points)), points, random.new(5), 60 * EFFORT)
    end)
  end
end)

describe("a turned polygon with a tiny edge", function()
  it("still holds the points of a sliver far from that edge", function()
    local sliver = sc.polygon {
      -52, 0, 0, 0, 4e-7, 1e-9, 0.5, -4e-7, -1e-3, -2e-6, -1e-6, 2e-6, -1e-9, 0, 1e-6, 0, -1e-3, 0,
      4e-7, 0, 0.1, 0, -9.9e-7, 0, -2e-6, 0, 2e-6, 0,
    }
    local turned = sliver:transformed(-2, 1, 0.1, -3.25, -3.25)
    assert.is_true(turned:containsPoint(-1.1422657750772973, -3.2768705368576074))
  end)
end)
