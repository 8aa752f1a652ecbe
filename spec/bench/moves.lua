-- Boxes that slide about a maze: moves.lua tile-map|bodies|empty COUNT
local harness = require("spec.bench.harness")
local probe = require("probe")
local sc = require("sdlcollide")

local SIDE, TILE, TURNS, FRAMES_A_TURN = 256, 32, 4, 16

local function drawMaze(draw)
  local grid, solids = {}, 0
  for row = 1, SIDE do
    grid[row] = {}
    for col = 1, SIDE do
      local isSolid = draw(4) == 0 or row == 1 or row == SIDE or col == 1 or col == SIDE
      grid[row][col] = isSolid and 1 or 0
      solids = solids + grid[row][col]
    end
  end
  return grid, solids
end

local function addBoxes(world, grid, count, draw)
  local bodies, taken, box = {}, {}, sc.rect(0, 0, 20, 20)
  while #bodies < count do
    local x, y = draw(SIDE), draw(SIDE)
    if grid[y + 1][x + 1] == 0 and not taken[y * SIDE + x] then
      taken[y * SIDE + x] = true
      bodies[#bodies + 1] = world:add({}, box, { x = TILE * x + 6, y = TILE * y + 6 })
    end
  end
  return bodies
end

-- A function that plays some frames, and the number of moves in them.
local function newPass(bodies, draw)
  local turns = {}
  for turn = 1, TURNS do
    local vx, vy = {}, {}
    for i = 1, #bodies do vx[i], vy[i] = (draw(33) - 16) / 4, (draw(33) - 16) / 4 end
    turns[turn] = { vx, vy }
  end
  return function()
    for turn = 1, TURNS do
      local vx, vy = turns[turn][1], turns[turn][2]
      for _ = 1, FRAMES_A_TURN do
        for i = 1, #bodies do bodies[i]:move(vx[i], vy[i]) end
      end
    end
  end, TURNS * FRAMES_A_TURN * #bodies
end

local function slide(count, addWalls)
  local draw, world = harness.generator(7), sc.newWorld()
  local grid, solids = drawMaze(draw)
  addWalls(world, grid)
  local bodies = addBoxes(world, grid, count, draw)
  local pass, moves = newPass(bodies, draw)

  pass()
  local sum = 0
  for _, body in ipairs(bodies) do
    local x, y = body:getPosition()
    sum = sum + x + y
  end
  local nanoseconds = harness.timeEach(moves, pass)

  collectgarbage("stop")
  local before = collectgarbage("count")
  pass()
  local garbage = (collectgarbage("count") - before) * 1024 / moves
  return nanoseconds, ("%d/%.2f"):format(solids, sum), garbage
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
    for row, ids in ipairs(grid) do
      for col, id in ipairs(ids) do
        local x, y = TILE * (col - 1), TILE * (row - 1)
        if id ~= 0 then world:add({}, tile, { x = x, y = y, static = true }) end
      end
    end
  end)
end

-- The same loop, on a C method that does nothing.
function workloads.empty(count)
  local objects = {}
  for i = 1, count do objects[i] = probe.newObject() end
  local pass, moves = newPass(objects, harness.generator(7))
  return harness.timeEach(moves, pass), moves
end

harness.main(workloads, arg)
