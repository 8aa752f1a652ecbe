-- Every kind of shape against every kind, on random input, judged by a slow oracle.
local pieces = require "spec.support.pieces"
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local EPSILON = 1e-6
-- What the oracle and the module may each lose to rounding, a million units out.
local ROUNDING = 5e-9
local NOWHERE = 100 -- a move this long passes any random shape
-- The oracle is slow, so this spec grows a quarter as fast as the others.
local ROUNDS = math.ceil(shapes.effort / 4)

local function expect(holds, problem, ...)
  if not holds then error(problem .. " " .. shapes.show({ ... }), 2) end
end

-- Two figures, their positions and a path for the first.
local Scene = {}
Scene.__index = Scene

function Scene:moved(dx, dy)
  return setmetatable({
    a = self.a, ax = self.ax + dx, ay = self.ay + dy, b = self.b, bx = self.bx, by = self.by,
  }, Scene)
end

function Scene:swapped()
  return setmetatable({
    a = self.b, ax = self.bx, ay = self.by, b = self.a, bx = self.ax, by = self.ay,
  }, Scene)
end

function Scene:module(method)
  return self.a.shape[method](self.a.shape, self.ax, self.ay, self.b.shape, self.bx, self.by)
end

function Scene:sweep(dx, dy)
  return self.a.shape:sweep(self.ax, self.ay, dx, dy, self.b.shape, self.bx, self.by)
end

function Scene:oracle(question, enough)
  return pieces[question](self.a, self.ax, self.ay, self.b, self.bx, self.by, enough)
end

function Scene:sweptDepth(dx, dy)
  return pieces.depth(pieces.swept(self.a, dx, dy), self.ax, self.ay, self.b, self.bx, self.by)
end

function Scene:isConvex()
  return #self.a == 1 and #self.b == 1
end

function Scene:expectPointOnBoth(x, y)
  local point = pieces.point(x, y)
  local onA = pieces.depth(point, 0, 0, self.a, self.ax, self.ay, 0)
  local onB = pieces.depth(point, 0, 0, self.b, self.bx, self.by, 0)
  expect(math.min(onA, onB) >= -EPSILON - ROUNDING, "the point is off a shape:", x, y, onA, onB)
end

-- Whether some two pieces that touch pass a test.
function Scene:anyTouch(test)
  local dx, dy = self.bx - self.ax, self.by - self.ay
  for _, a in ipairs(self.a) do
    for _, b in ipairs(self.b) do
      if pieces.pairDepth(a, b, dx, dy) >= -EPSILON - ROUNDING and test(a, b, dx, dy) then
        return true
      end
    end
  end
  return false
end

local function expectUnit(nx, ny)
  expect(math.abs(nx * nx + ny * ny - 1) < 1e-12, "the normal is not of length 1:", nx, ny)
end

-- Runs test(scene, rng) for each pair of kinds. It returns whether the scene was one that shows
-- anything, and at least the share `least` must be.
local function forAllPairs(style, cases, least, test)
  local rng, failures, total, telling = random.new(#style + cases), {}, 0, 0
  for _, kindA in ipairs(shapes.kinds) do
    for _, kindB in ipairs(shapes.kinds) do
      for _ = 1, cases * ROUNDS do
        local scene = setmetatable({}, Scene)
        scene.a = select(2, shapes.random(rng, kindA, style))
        scene.b = select(2, shapes.random(rng, kindB, style))
        scene.ax, scene.ay, scene.bx, scene.by = shapes.place(rng, scene.a, scene.b, style)
        local passed, result = pcall(test, scene, rng)
        total, telling = total + 1, telling + (result and 1 or 0)
        if not passed then
          failures[#failures + 1] = ("%s\n  a = %s\n  b = %s\n  at %s"):format(result,
            scene.a.source, scene.b.source, shapes.show({ scene.ax, scene.ay, scene.bx, scene.by }))
        end
      end
    end
  end
  if #failures > 0 then
    table.sort(failures, function(one, other) return #one < #other end)
    local shortest = table.concat(failures, "\n", 1, math.min(#failures, 4))
    error(("%d of %d cases failed, such as:\n%s"):format(#failures, total, shortest), 0)
  end
  expect(telling >= least * total, "too few cases show anything:", telling, total)
end

local function expectOverlapAsOracle(scene)
  local overlaps, touches = scene:oracle("overlaps"), scene:oracle("touches")
  for _, order in ipairs({ scene, scene:swapped() }) do
    expect(order:module("overlaps") == overlaps, "overlaps is not " .. tostring(overlaps) .. " at",
      order.ax, order.ay, order.bx, order.by)
    expect(order:module("touches") == touches, "touches is not " .. tostring(touches) .. " at",
      order.ax, order.ay, order.bx, order.by)
    expect((order:module("contact") ~= nil) == overlaps, "contact disagrees with overlaps")
  end
  return overlaps
end

local function expectContact(scene)
  local nx, ny, depth, px, py = scene:module("contact")
  if not nx then return false end
  expectUnit(nx, ny)
  scene:expectPointOnBoth(px, py)
  local parted = scene:moved(nx * depth, ny * depth)
  expect(not parted:oracle("overlaps") and not parted:module("overlaps"),
    "the contact does not part them:", nx, ny, depth)
  expect(parted:oracle("depth", -1e-4) > -1e-4, "the contact goes too far:", nx, ny, depth)
  if scene:isConvex() then
    expect(depth <= scene:oracle("depth") + ROUNDING, "a shorter move parts them:", nx, ny, depth,
      scene:oracle("depth"))
  end
  return true
end

local function hasSegmentAlong(figure, dx, dy)
  for _, piece in ipairs(figure) do
    if pieces.isSegment(piece)
      and math.abs((piece[3] - piece[1]) * dy - (piece[4] - piece[2]) * dx) < EPSILON then
      return true
    end
  end
  return false
end

-- A segment that goes lengthwise is stopped by a seam or a joint, when it would be stopped on
-- either side of it. (ux, uy) is its direction.
local function isPinched(scene, ux, uy)
  if not (hasSegmentAlong(scene.a, ux, uy) or hasSegmentAlong(scene.b, ux, uy)) then
    return false
  end
  for side = -1, 1, 2 do
    local beside = scene:moved(side * uy * 1e-5 - ux * 1e-3, -side * ux * 1e-5 - uy * 1e-3)
    if beside:sweptDepth(ux * 2e-3, uy * 2e-3) <= EPSILON then return false end
  end
  return true
end

local function expectHit(met, ux, uy, nx, ny, px, py)
  expectUnit(nx, ny)
  expect(nx * ux + ny * uy < 0, "the normal does not face the path:", nx, ny)
  met:expectPointOnBoth(px, py)
  if isPinched(met, ux, uy) then return end
  expect(met:anyTouch(function(a, b, dx, dy)
    local onward = pieces.swept({ a }, ux * NOWHERE, uy * NOWHERE)[1]
    return pieces.pairDepth(onward, b, dx, dy) > EPSILON / 8
  end), "nothing that it touches is in its way")
  expect(met:anyTouch(function(a, b, dx, dy)
    return pieces.depthAlong(a, b, dx, dy, nx, ny) <= EPSILON + ROUNDING
  end), "no touch has this normal:", nx, ny)
end

-- The scene starts clear. Returns the sweep's t and normal.
local function expectSweep(scene, dx, dy)
  local t, nx, ny, px, py = scene:sweep(dx, dy)
  local passed, problem = pcall(function()
    local gone = t or 1
    local met = scene:moved(dx * gone, dy * gone)
    expect(gone >= 0 and gone <= 1, "t is out of range")
    expect(scene:sweptDepth(dx * gone, dy * gone) <= EPSILON, "it overlaps on the way")
    expect(not met:oracle("overlaps") and not met:module("overlaps"), "it ends in an overlap")
    local length = math.sqrt(dx * dx + dy * dy)
    if t then expectHit(met, dx / length, dy / length, nx, ny, px, py) end
    local reverse = scene:swapped():sweep(-dx, -dy)
    expect(t == reverse or t and reverse and math.abs(t - reverse) * length < 1e-4,
      "the reverse sweep differs:", reverse or -1)
  end)
  expect(passed, tostring(problem) .. "\n  from, path, t:", scene.ax, scene.ay, dx, dy, t or -1)
  return t, nx, ny
end

-- Backs a away from b, and returns that scene and the path that leads through its old place.
local function approach(scene, rng, style)
  local dx, dy = shapes.number(rng, style, -8, 8), shapes.number(rng, style, -8, 8)
  local way = rng:int(1, 4)
  dx, dy = way == 1 and 0 or dx, way == 2 and 0 or dy
  if dx == 0 and dy == 0 then dx, dy = 4, 4 end
  repeat scene = scene:moved(-dx, -dy) until not scene:module("overlaps")
  local times = rng:int(1, 3)
  return scene, dx * times, dy * times
end

for _, style in ipairs(shapes.styles) do
  describe(("any two shapes, on %s input, #stress"):format(style), function()
    it("overlap and touch as the oracle says, in either order", function()
      forAllPairs(style, 6, 0.25, expectOverlapAsOracle)
    end)

    it("are parted by their contact, by the shortest move when they are convex", function()
      forAllPairs(style, 7, 0.25, expectContact)
    end)

    it("touch within EPSILON, and overlap beyond it", function()
      forAllPairs(style, 2, 0.25, function(scene)
        local nx, ny, depth = scene:module("contact")
        if not nx then return false end
        for _, gap in ipairs(scene:isConvex() and { -1.1, -0.9, 0.9, 1.1 } or { -1000, 0, 1000 }) do
          local moved = depth + gap * EPSILON
          expectOverlapAsOracle(scene:moved(nx * moved, ny * moved))
        end
        return true
      end)
    end)

    it("are clear up to a sweep's t, and touch at it", function()
      forAllPairs(style, 3, 0.3, function(scene, rng)
        return expectSweep(approach(scene, rng, style))
      end)
    end)

    it("slide or leave from a touch, but go no farther in", function()
      forAllPairs(style, 1, 0.3, function(scene, rng)
        local start, dx, dy = approach(scene, rng, style)
        local t, nx, ny = start:sweep(dx, dy)
        if not t then return false end
        local met = start:moved(dx * t, dy * t)
        local again = expectSweep(met, dx, dy)
        expect(again and again < EPSILON, "it goes on after a hit:", met.ax, met.ay, dx, dy)
        for _, path in ipairs({ { 3 * ny, -3 * nx }, { -3 * ny, 3 * nx }, { nx, ny } }) do
          local hit = expectSweep(met, path[1], path[2])
          expect(not (hit and scene:isConvex()), "sliding or leaving is a hit:", met.ax, met.ay,
            path[1], path[2])
        end
        return true
      end)
    end)

    it("sweep from an overlap to t = 0 and the contact's normal", function()
      forAllPairs(style, 2, 0.25, function(scene, rng)
        local nx, ny = scene:module("contact")
        if not nx then return false end
        local t, sweptX, sweptY = scene:sweep(rng:int(-2, 2), rng:int(-2, 2))
        expect(t == 0 and sweptX == nx and sweptY == ny, "the sweep differs from", nx, ny)
        return true
      end)
    end)
  end)
end
