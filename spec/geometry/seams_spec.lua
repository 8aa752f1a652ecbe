-- Rare meetings with seams, joints and corners, each with its exact answer.
local sc = require "sdlcollide"
local masks = require "spec.support.masks"

local function expectNear(expected, ...)
  for i, value in ipairs(expected) do assert.is_near(value, (select(i, ...)), 1e-9) end
end

-- A world of the cells of a grid: as one tile map, or as a body for each.
local builders = {}

function builders.tiles(grid, size, slope)
  local world, map = sc.newWorld(), sc.tileMap(grid, size, size)
  if slope then map:define(2, slope) end
  world:add({}, map)
  return world
end

function builders.bodies(grid, size, slope)
  local world, shapes = sc.newWorld(), { sc.rect(0, 0, size, size), slope }
  for row, ids in ipairs(grid) do
    for col, id in ipairs(ids) do
      if id > 0 then world:add({}, shapes[id], { x = (col - 1) * size, y = (row - 1) * size }) end
    end
  end
  return world
end

for _, kind in ipairs({ "tiles", "bodies" }) do
  describe("a segment among " .. kind, function()
    local build, slope = builders[kind], sc.polygon({ 0, 4, 4, 2, 4, 4 })

    it("stops at the very foot of a slope", function()
      local body = build({ { 0, 2 }, { 1, 1 } }, 4, slope):add({}, sc.segment(-2, 4, 0, 4))
      expectNear({ 4, 0 }, body:move(6, 0, "stop"))
    end)

    it("stops at the very top of a slope that ends at a wall", function()
      local body = build({ { 2, 1 }, { 1, 1 } }, 4, slope):add({}, sc.segment(4, -1, 4, 0))
      expectNear({ 0, 2 }, body:move(0, 6, "stop"))
    end)

    it("does not cut its way into the seam in a corner", function()
      for _, rise in ipairs({ 0.06, 0.12, 0.3, 0.6 }) do
        local world = build({ { 1, 1, 1 }, { 0, 0, 1 } }, 4)
        local body = world:add({}, sc.segment(-3, 0, 0, 0), { x = 8, y = 4 + 9e-7 })
        local x, y = body:move(10, -10 * rise)
        assert.is_true(x <= 8 + sc.EPSILON)
        assert.is_true(body:fitsAt(x, y))
      end
    end)
  end)
end

describe("a segment's tip", function()
  it("touches the two circles that pinch it", function()
    local circles = sc.group({ sc.circle(0, -2, 2), sc.circle(0, 2, 2) })
    local segment = sc.segment(-4, 0, -3, 0)
    local t = segment:sweep(0, 0, 6, 0, circles, 0, 0)
    assert.is_true(segment:touches(6 * t, 0, circles, 0, 0))
  end)

  it("slides past the outside of a chain's joint, though it is a hair through the wall", function()
    local chain = sc.chain({ -10, 0, 0, 0, 3, 5 })
    assert.is_nil(sc.segment(-6, -0.1, -2, 1e-9):sweep(0, 0, 4, 0, chain, 0, 0))
  end)
end)

describe("the tip of a sliver", function()
  it("is no seam", function()
    local sliver = sc.group({ sc.polygon({ 0, 0, 1, -1e-4, 1, 1e-4 }), sc.rect(5, 5, 1, 1) })
    assert.is_false(sc.segment(-1, 0, 0.004, 0):overlaps(sliver))
  end)
end)

describe("masks laid edge to edge", function()
  it("bounce a move as one mask does", function()
    for x = 12, 20, 0.25 do
      local world = sc.newWorld()
      for left = 0, 16, 16 do world:add({}, masks.full(16, 16), { x = left }) end
      local ball = world:add({}, sc.circle(0, 0, 10), { x = x, y = -20 })
      expectNear({ x, -20 }, ball:move(0, 20, "bounce"))
    end
  end)

  it("bounce a move as one mask does when they are tiles", function()
    local world = builders.tiles({ { 2, 2 } }, 16, masks.full(16, 16))
    local ball = world:add({}, sc.circle(0, 0, 10), { x = 15, y = -20 })
    expectNear({ 15, -20 }, ball:move(0, 20, "bounce"))
  end)
end)

describe("the corner that two bodies share", function()
  for _, tops in ipairs({ { 0, 16 }, { 16, 0 } }) do
    it(("shows the wall's normal when the older is at y = %d"):format(tops[1]), function()
      local world = sc.newWorld()
      for _, top in ipairs(tops) do world:add({}, sc.rect(0, top, 16, 16)) end
      for dy = -8, 8, 16 do
        expectNear({ 0.5, -1, 0 }, select(2, world:raycast(-4, 16 - dy / 2, 4, 16 + dy / 2)))
        for _, hit in ipairs(world:raycastAll(-4, 16 - dy / 2, 4, 16 + dy / 2)) do
          expectNear({ -1, 0 }, hit.nx, hit.ny)
        end
        local box = sc.rect(-4, dy > 0 and -4 or 0, 4, 4)
        expectNear({ 0.5, -1, 0 }, select(2, world:sweep(box, -4, 16 - dy / 2, 8, dy)))
      end
    end)
  end

  it("keeps the vertical normal when the filter leaves the neighbour out", function()
    local world = sc.newWorld()
    world:add({}, sc.rect(0, 0, 16, 16), { layer = "glass" })
    world:add({}, sc.rect(0, 16, 16, 16), { layer = "wall" })
    expectNear({ 0.5, 0, -1 }, select(2, world:raycast(-4, 12, 4, 20, "wall")))
  end)
end)

describe("a round body just past a seam", function()
  it("slides on level", function()
    local world = builders.bodies({ { 1, 1, 1 } }, 1)
    for _, past in ipairs({ 1e-9, 1e-8, 1e-7, 1e-6 }) do
      for way = -1, 1, 2 do
        local ball = world:add({}, sc.circle(0, 0, 0.15), { x = 1 + past, y = -0.15 })
        expectNear({ 1 + past + way * 0.5, -0.15 }, ball:move(way * 0.5, 1))
        ball:remove()
      end
    end
  end)
end)

describe("a round body at the top of the steepest floor", function()
  it("is on no wall", function()
    local world, reach = sc.newWorld(), 5 * math.sqrt(0.5)
    world:add({}, sc.chain({ 0, 20, 20, 0, 40, -5 }))
    local ball = world:add({}, sc.circle(0, 0, 5), { x = 20 - reach - 1e-4, y = -10 })
    ball:move(0, 20, "stop")
    assert.same({ true, false }, { ball:isOnFloor(), ball:isOnWall() })
  end)
end)

describe("the contact of a tile map with an ellipse", function()
  it("goes no farther than it takes to part them", function()
    local map = sc.tileMap({ { 2, 2, 0 }, { 1, 1, 2 }, { 0, 1, 0 } }, 3.4484031, 3.8679841)
    map:define(2, sc.mask({ "#.#", "###", "###" }))
    local ellipse = sc.ellipse(2.8325049, -0.154439, 1.0606894, 5.5364754)
      :transformed(2.8372336, -0.7103584, 1.1884237, 1.4976742, -1.7694793)
    local x, y = -3.2524968, -1.93288
    local nx, ny, depth = map:contact(x, y, ellipse, 0, 0)
    assert.is_true(map:touches(x + nx * depth, y + ny * depth, ellipse, 0, 0))
    assert.is_false(map:overlaps(x + nx * depth, y + ny * depth, ellipse, 0, 0))
  end)
end)
