-- Boxes that slide about a maze: moves.lua WORKLOAD COUNT
local harness = require("spec.bench.harness")
local sc = require("sdlcollide")

local SIDE, TILE, TURNS, FRAMES_A_TURN = 256, 32, 4, 16

local function drawMaze(draw)
  local grid = {}
  for row = 1, SIDE do
    grid[row] = {}
    for col = 1, SIDE do
      local isSolid = draw(4) == 0 or row == 1 or row == SIDE or col == 1 or col == SIDE
      grid[row][col] = isSolid and 1 or 0
    end
  end
  return grid
end

-- Calls `add(x, y)` for a box in each of some free cells, and lists what it gives.
local function addBoxes(grid, count, draw, add)
  local boxes, taken = {}, {}
  while #boxes < count do
    local x, y = draw(SIDE), draw(SIDE)
    if grid[y + 1][x + 1] == 0 and not taken[y * SIDE + x] then
      taken[y * SIDE + x] = true
      boxes[#boxes + 1] = add(TILE * x + 6, TILE * y + 6)
    end
  end
  return boxes
end

local function eachWall(grid, visit)
  for row, ids in ipairs(grid) do
    for col, id in ipairs(ids) do
      if id ~= 0 then visit(TILE * (col - 1), TILE * (row - 1)) end
    end
  end
end

-- `frame(vxs, vys)` moves each box by its velocity. The checksum is of where the boxes are after
-- the first pass. No velocity lines a box up with a corner exactly, where libraries differ.
local function timeFrames(boxes, draw, frame, positionOf)
  local turns = {}
  for turn = 1, TURNS do
    local vxs, vys = {}, {}
    for i = 1, #boxes do
      vxs[i], vys[i] = (draw(80001) - 40000) / 10007, (draw(80001) - 40000) / 10007
    end
    turns[turn] = { vxs, vys }
  end
  local function pass()
    for _, turn in ipairs(turns) do
      for _ = 1, FRAMES_A_TURN do frame(turn[1], turn[2]) end
    end
  end

  pass()
  local sum, moves = 0, TURNS * FRAMES_A_TURN * #boxes
  for _, box in ipairs(boxes) do
    local x, y = positionOf(box)
    sum = sum + x + y
  end
  local nanoseconds = harness.timeEach(moves, pass)

  collectgarbage("stop")
  frame(turns[1][1], turns[1][2]) -- regrows the stack, which a collection may have shrunk
  local before = collectgarbage("count")
  frame(turns[1][1], turns[1][2])
  local garbage = (collectgarbage("count") - before) * 1024 / #boxes
  return nanoseconds, ("%.2f"):format(sum), garbage
end

local function positionOfBody(body)
  return body:getPosition()
end

local function slide(count, addWalls)
  local draw, world, box = harness.generator(7), sc.newWorld(), sc.rect(0, 0, 20, 20)
  local grid = drawMaze(draw)
  addWalls(world, grid)
  local bodies = addBoxes(grid, count, draw, function(x, y)
    return world:add({}, box, { x = x, y = y })
  end)
  return timeFrames(bodies, draw, function(vxs, vys)
    for i = 1, #bodies do bodies[i]:move(vxs[i], vys[i]) end
  end, positionOfBody)
end

local workloads = {}

workloads["tile-map"] = function(count)
  return slide(count, function(world, grid)
    world:add({}, sc.tileMap(grid, TILE, TILE), { static = true })
  end)
end

function workloads.bodies(count)
  return slide(count, function(world, grid)
    local tile = sc.rect(0, 0, TILE, TILE)
    eachWall(grid, function(x, y) world:add({}, tile, { x = x, y = y, static = true }) end)
  end)
end

function workloads.bump(count)
  local draw, world = harness.generator(7), require("bump").newWorld(64)
  local grid = drawMaze(draw)
  eachWall(grid, function(x, y) world:add({}, x, y, TILE, TILE) end)
  local boxes = addBoxes(grid, count, draw, function(x, y)
    return world:add({ x = x, y = y }, x, y, 20, 20)
  end)
  return timeFrames(boxes, draw, function(vxs, vys)
    for i = 1, #boxes do
      local box = boxes[i]
      box.x, box.y = world:move(box, box.x + vxs[i], box.y + vys[i])
    end
  end, function(box) return box.x, box.y end)
end

-- In the maze, lifts with one rider each go round a small square. The checksum is the number of
-- riders that are still in their places.
function workloads.shove(count)
  local draw, world = harness.generator(7), sc.newWorld()
  local grid, deck, box = drawMaze(draw), sc.rect(0, 14, 20, 4), sc.rect(4, 0, 12, 12)
  world:add({}, sc.tileMap(grid, TILE, TILE), { static = true })
  local riders = {}
  local lifts = addBoxes(grid, count, draw, function(x, y)
    local lift, rider = world:add({}, deck, { x = x, y = y }), world:add({}, box, { x = x, y = y })
    rider:walk(0, 4)
    riders[lift] = rider
    return lift
  end)
  local nanoseconds = harness.timeEach(4 * count, function()
    for _, way in ipairs({ { 2, -1 }, { -1, -2 }, { -2, 1 }, { 1, 2 } }) do
      local dx, dy = way[1], way[2]
      for i = 1, count do lifts[i]:shove(dx, dy) end
    end
  end)
  local carried = 0
  for lift, rider in pairs(riders) do
    lift:shove(2, -1)
    local x, y = lift:getPosition()
    local riderX, riderY = rider:getPosition()
    if math.abs(riderX - x) + math.abs(riderY - y - 2) < 1e-6 then carried = carried + 1 end
  end
  return nanoseconds, carried
end

harness.main(workloads, arg)
