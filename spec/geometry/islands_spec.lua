-- A mask's islands, centroid and outlines, against a flood fill and the pixels' own edges.
local sc = require "sdlcollide"
local check = require "spec.support.check"
local masks = require "spec.support.masks"
local outlines = require "spec.support.outlines"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local EFFORT, min, max = shapes.effort, math.min, math.max

local function expect(holds, problem, mask)
  if holds then return end
  error(("%s, in %s\n%s"):format(problem, tostring(mask), table.concat(masks.rows(mask), "\n")), 2)
end

-- Noise, blobs or thin lines, some way from the origin.
local function randomMask(rng, w, h)
  local mask, style = sc.mask(w, h), rng:int(1, 3)
  local density = rng:pick { 0.1, 0.3, 0.45, 0.6, 0.9 }
  for i = 0, style == 1 and w * h - 1 or -1 do
    mask:set(i % w, math.floor(i / w), rng:chance(density))
  end
  for _ = 1, style == 1 and 0 or rng:int(1, 14) do
    local r = style == 2 and rng:real(1, 9) or rng:real(0.4, 1.2)
    local line = sc.capsule(rng:int(0, w), rng:int(0, h), rng:int(0, w), rng:int(0, h), r)
    if rng:chance(0.7) then mask:fill(line) else mask:erase(line) end
  end
  if rng:chance(0.2) then mask:invert() end
  return mask:transformed(0, 1, 1, rng:int(-70, 70), rng:int(-70, 70))
end

local function wideMask(rng)
  return randomMask(rng, rng:pick { 1, 7, 63, 64, 65, 128, 131 }, rng:int(1, 18))
end

-- Lists of x, y in the frame of the bounds, in the order of their first pixels.
local function floodFill(mask)
  local left, top, w, h = mask:getBounds()
  local seen, parts = {}, {}
  local function reach(part, x, y)
    if not mask:get(x, y) or seen[y * w + x] then return end
    seen[y * w + x], part[#part + 1], part[#part + 2] = true, left + x, top + y
  end
  for i = 0, w * h - 1 do
    local part, at = {}, 1
    reach(part, i % w, math.floor(i / w))
    while part[at] do
      for n = 0, 8 do
        reach(part, part[at] - left + n % 3 - 1, part[at + 1] - top + math.floor(n / 3) - 1)
      end
      at = at + 2
    end
    if #part > 0 then parts[#parts + 1] = part end
  end
  return parts
end

-- A mask whose rows repeat two patterns in turn.
local function woven(w, h, odd, even)
  local rows = { odd:rep(w / 2), even:rep(w / 2) }
  for y = 3, h do rows[y] = rows[y - 2] end
  return sc.mask(rows)
end

local function checkerboard(w, h) return woven(w, h, "#.", ".#") end

describe("islands", function()
  it("are cropped masks that keep their places", function()
    local mask = sc.mask { "##...#", "##..#.", "......", "..###." }
    local found, islands = {}, mask:islands()
    for i, island in ipairs(islands) do
      found[i] = { { island:getBounds() }, island:count(), { island:getCentroid() } }
    end
    assert.same({
      { { 0, 0, 2, 2 }, 4, { 1, 1 } }, { { 4, 0, 2, 2 }, 2, { 5, 1 } },
      { { 2, 3, 3, 1 }, 3, { 3.5, 3.5 } },
    }, found)
    assert.is_true(islands[3]:get(0, 0))
    assert.same({ { 2, 3, 5, 3, 5, 4, 2, 4 } }, islands[3]:outlines())
    assert.equal(3, mask:erase(islands[3]))
  end)

  it("are none in a mask that is blank or has no size", function()
    for _, mask in ipairs { sc.mask(2, 2), sc.mask(0, 5), sc.mask(5, 0) } do
      assert.same({ {}, {}, {} }, { mask:islands(), mask:outlines(), mask:outlines(1) })
      assert.is_nil(mask:getCentroid())
    end
  end)

  it("are what a flood fill finds, across word edges #stress", function()
    local rng = random.new(1)
    for _ = 1, 40 * EFFORT do
      local mask = wideMask(rng)
      local parts, islands = floodFill(mask), mask:islands()
      expect(#parts == #islands, "the number differs", mask)
      for n, part in ipairs(parts) do
        local island, left, top, right, bottom = islands[n], part[1], part[2], part[1], part[2]
        local sumX, sumY = 0, 0
        for i = 1, #part, 2 do
          local x, y = part[i], part[i + 1]
          expect(island:containsPoint(x + 0.5, y + 0.5), "a pixel is missing", mask)
          left, right, bottom = min(left, x), max(right, x), max(bottom, y)
          sumX, sumY = sumX + x + 0.5, sumY + y + 0.5
        end
        expect(island:count() == #part / 2 and island:overlaps(mask), "the count differs", mask)
        check.near({ left, top, right - left + 1, bottom - top + 1 }, { island:getBounds() }, 0)
        check.near({ 2 * sumX / #part, 2 * sumY / #part }, { island:getCentroid() })
      end
    end
  end)

  it("join a checkerboard into one", function()
    local islands = checkerboard(512, 512):islands()
    assert.same({ 1, 512 * 256 }, { #islands, islands[1]:count() })
  end)

  it("raise at their limits", function()
    local teeth = woven(4098, 4096, "#.", "#.")
    check.raises(function() teeth:islands() end, "'islands'", "limit of 8388608 runs")
    check.raises(function() teeth:outlines() end, "'outlines'", "limit of 8388608 runs")
    local dust = woven(3000, 3000, "#.", "..")
    check.raises(function() dust:islands() end, "limit of 1073741824 bytes")
    check.raises(function() dust:outlines() end, "limit of 8388608 corners")
  end)
end)

local function pointOf(loop, n)
  n = (n - 1) % (#loop / 2)
  return loop[2 * n + 1], loop[2 * n + 2]
end

local function edgeOf(loop, n)
  local x, y = pointOf(loop, n)
  return x, y, pointOf(loop, n + 1)
end

local function side(ax, ay, bx, by, x, y) return (bx - ax) * (y - ay) - (by - ay) * (x - ax) end

local function signedArea(loop)
  local sum = 0
  for n = 1, #loop / 2 do sum = sum + side(0, 0, edgeOf(loop, n)) end
  return sum / 2
end

local function hasOnlyCorners(loop)
  for n = 1, #loop / 2 do
    local x, y = pointOf(loop, n - 1)
    if side(x, y, edgeOf(loop, n)) == 0 then return false end
  end
  return #loop >= 6
end

local function distanceToLoop(loop, x, y)
  local least = math.huge
  for n = 1, #loop / 2 do
    local ax, ay, bx, by = edgeOf(loop, n)
    local dx, dy = bx - ax, by - ay
    local t = max(0, min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
    least = min(least, (ax + t * dx - x) ^ 2 + (ay + t * dy - y) ^ 2)
  end
  return math.sqrt(least)
end

local function crossesItself(loop)
  for i = 1, #loop / 2 do
    local ax, ay, bx, by = edgeOf(loop, i)
    for j = 1, i - 1 do
      local cx, cy, dx, dy = edgeOf(loop, j)
      if side(ax, ay, bx, by, cx, cy) * side(ax, ay, bx, by, dx, dy) < 0
        and side(cx, cy, dx, dy, ax, ay) * side(cx, cy, dx, dy, bx, by) < 0 then return true end
    end
  end
  return false
end

-- Checks that each unit step has a solid pixel on its right and none on its left, and is new.
local function checkSteps(mask, loop, stepped)
  for n = 1, #loop / 2 do
    local x, y, toX, toY = edgeOf(loop, n)
    expect((x == toX) ~= (y == toY), "an edge slants", mask)
    expect(y > loop[2] or y == loop[2] and x >= loop[1], "the start is wrong", mask)
    local dx, dy = max(-1, min(1, toX - x)), max(-1, min(1, toY - y))
    while x ~= toX or y ~= toY do
      local midX, midY = x + dx / 2, y + dy / 2
      expect(mask:containsPoint(midX - dy / 2, midY + dx / 2)
        and not mask:containsPoint(midX + dy / 2, midY - dx / 2), "an edge is astray", mask)
      expect(not stepped[midY * 4096 + midX], "an edge comes twice", mask)
      stepped[midY * 4096 + midX], x, y = true, x + dx, y + dy
    end
  end
end

describe("outlines", function()
  it("go clockwise round a ring, and the other way round its hole", function()
    assert.same({ { 0, 0, 3, 0, 3, 3, 0, 3 }, { 1, 1, 1, 2, 2, 2, 2, 1 } },
      sc.mask { "###", "#.#", "###" }:outlines())
  end)

  it("go through the corner that two pixels share", function()
    assert.same({ { 0, 0, 1, 0, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1, 0, 1 } },
      sc.mask { "#.", ".#" }:outlines())
  end)

  it("follow the pixels' edges, and enclose each island's count #stress", function()
    local rng = random.new(2)
    for _ = 1, 40 * EFFORT do
      local mask, areas, stepped = wideMask(rng), {}, {}
      for _, loop in ipairs(mask:outlines()) do
        expect(hasOnlyCorners(loop), "a point is no corner", mask)
        checkSteps(mask, loop, stepped)
        local area = signedArea(loop)
        if area > 0 then areas[#areas + 1] = area else areas[#areas] = areas[#areas] + area end
      end
      local parts = floodFill(mask)
      expect(#areas == #parts, "the number of outer loops differs", mask)
      for i, part in ipairs(parts) do expect(areas[i] == #part / 2, "an area differs", mask) end
    end
  end)

  it("make polygons that give the mask back #stress", function()
    local rng = random.new(3)
    for _ = 1, 100 * EFFORT do
      local mask = randomMask(rng, rng:int(1, 30), rng:int(1, 30))
      local copy = mask:clone()
      copy:erase(mask)
      for _, loop in ipairs(mask:outlines()) do
        copy[signedArea(loop) > 0 and "fill" or "erase"](copy, sc.polygon(loop))
      end
      assert.same(masks.rows(mask), masks.rows(copy))
    end
  end)

  it("stay within a tolerance, and still make polygons #stress", function()
    local rng, before, after = random.new(4), 0, 0
    for _ = 1, 70 * EFFORT do
      local mask = randomMask(rng, rng:int(2, 24), rng:int(2, 24))
      local tolerance = rng:pick { 0.3, 0.5, 0.75, 1, 1.5, 3, 100 }
      local exact, loops = mask:outlines(), mask:outlines(tolerance)
      local function holds(fact, problem) expect(fact, problem .. " at " .. tolerance, mask) end
      holds(#exact == #loops, "the number differs")
      for i, loop in ipairs(loops) do
        before, after = before + #exact[i], after + #loop
        holds(loop[1] == exact[i][1] and loop[2] == exact[i][2], "the start differs")
        holds(hasOnlyCorners(loop) and not crossesItself(loop), "a loop is not simple")
        holds(signedArea(loop) * signedArea(exact[i]) > 0, "a loop is flat or inside out")
        for n = 1, #exact[i] / 2 do
          holds(distanceToLoop(loop, pointOf(exact[i], n)) <= tolerance + 1e-9, "a corner is far")
        end
        for n = 1, #loop / 2 do
          local ax, ay, bx, by = edgeOf(loop, n)
          holds(distanceToLoop(exact[i], (ax + bx) / 2, (ay + by) / 2) <= tolerance + 1e-9,
            "an edge is far")
        end
        local ok, polygon = pcall(sc.polygon, loop)
        holds(ok, tostring(polygon))
        local left, top, w, h = polygon:getBounds()
        for _ = 1, 8 do
          local x, y = left + rng:real(0, w), top + rng:real(0, h)
          holds(polygon:containsPoint(x, y) == (outlines.winding(loop, x, y) ~= 0), "a wrong fill")
        end
      end
    end
    assert.is_true(after < 0.8 * before)
  end)

  it("need few points for a disc or a thin slanting wall", function()
    local disc, wall = sc.mask(200, 200), sc.mask(300, 200)
    disc:fill(sc.circle(100, 100, 90))
    wall:fill(sc.capsule(5, 5, 290, 170, 1.5))
    assert.is_true(#disc:outlines()[1] / 2 > 400 and #disc:outlines(1.5)[1] / 2 <= 32)
    assert.is_true(#wall:outlines()[1] / 2 > 600 and #wall:outlines(1.5)[1] / 2 <= 12)
  end)

  it("find every hole of a checkerboard", function()
    assert.equal(1 + 126 * 126 / 2, #checkerboard(128, 128):outlines(1))
  end)

  it("refuse a negative tolerance", function()
    check.raises(function() sc.mask(1, 1):outlines(-1) end, "'outlines'", "tolerance")
  end)
end)
