-- What a response function ignores is as if it were not there.
local characters = require "spec.support.characters"
local frames = require "spec.support.frames"
local masks = require "spec.support.masks"
local moves = require "spec.support.moves"
local sc = require "sdlcollide"
local trials = require "spec.support.trials"

local R, gives = sc.rect, characters.gives
local BALL = sc.circle(0, -5, 5)

describe("beside a one-way block that is ignored, round feet", function()
  local add, asked
  local function response(entity, body)
    asked[body] = true
    return not entity.isIgnored and "slide"
  end
  local function addBlock()
    local block = add(R(40, -30, 40, 60), { oneWay = true })
    block:getEntity().isIgnored = true
    return block
  end
  before_each(function()
    add, asked = select(2, moves.newWorld()), {}
    add(R(0, 0, 40, 8), { oneWay = true })
  end)

  it("land on the corner of a ledge", function()
    addBlock()
    gives({ 43, 1, 1 }, add(BALL, { x = 43, y = -10 }):walk(0, 30, response))
  end)

  it("do not ask about the block when they land before that corner", function()
    local block = addBlock()
    add(R(0, -40, 80, 2), { oneWay = true })
    gives({ 43, -40, 1 }, add(BALL, { x = 43, y = -42 }):walk(0, 50, response))
    assert.is_nil(asked[block])
  end)
end)

describe("among bodies and tiles that are ignored #stress", function()
  local CELL, COLS, ROWS = 8, 12, 8
  local SIDES = { false, false, "up", "up", "down", "left", "right" }
  local TILES = { R(0, 0, 8, 8), sc.polygon { 0, 8, 8, 0, 8, 8 }, sc.polygon { 0, 0, 8, 8, 0, 8 } }

  local RARE_SEEDS = {
    -- An ignored mask carries on a staircase, or is the part of one that the mover is through.
    masks = { 97, 135, 209 },
    -- A chain meets a seam while in an ignored tile, or lands as it passes a "down" tile.
    tiles = { 997, 5276 },
  }

  -- Each adds its things to `world`, and those that are not ignored to `bare` too.
  local levels = {}

  local function scatter(rng, world, bare, shapeOf)
    for _ = 1, 12 do
      local shape = shapeOf(CELL * rng:int(1, 4), CELL * rng:int(1, 3))
      local options = { static = true, oneWay = rng:pick(SIDES), x = CELL * rng:int(0, COLS - 1),
        y = CELL * rng:int(2, ROWS - 1) }
      local isIgnored = rng:chance(0.4)
      world:add({ ignored = { [0] = isIgnored } }, shape, options)
      if not isIgnored then bare:add({}, shape, options) end
    end
  end

  local function blockOrRamp(rng, w, h)
    return rng:pick { R(0, 0, w, h), R(0, 0, w, h), sc.polygon { 0, h, w, 0, w, h } }
  end

  function levels.bodies(rng, world, bare)
    scatter(rng, world, bare, function(w, h) return blockOrRamp(rng, w, h) end)
  end

  function levels.masks(rng, world, bare)
    scatter(rng, world, bare, function(w, h)
      return masks.painted(w, h, { blockOrRamp(rng, w, h) })
    end)
  end

  function levels.tiles(rng, world, bare)
    local map, bareMap, ignored = sc.tileMap(COLS, ROWS, CELL, CELL),
      sc.tileMap(COLS, ROWS, CELL, CELL), {}
    for id = 1, 6 do
      local shape, options = rng:pick(TILES), { oneWay = rng:pick(SIDES) }
      map:define(id, shape, options)
      bareMap:define(id, shape, options)
    end
    for _ = 1, 30 do
      local col, row, id = rng:int(1, COLS), rng:int(3, ROWS), rng:int(1, 6)
      ignored[row * COLS + col] = rng:chance(0.4)
      map:set(col, row, id)
      bareMap:set(col, row, ignored[row * COLS + col] and 0 or id)
    end
    world:add({ ignored = ignored }, map, { static = true })
    bare:add({}, bareMap, { static = true })
  end

  local function response(entity, _, col, row)
    return not (entity.ignored and entity.ignored[col and row * COLS + col or 0]) and "slide"
  end

  for _, level in ipairs { "bodies", "masks", "tiles" } do
    it("a body goes as it would without them, when they are " .. level, function()
      trials.run("ignored " .. level, 11, function(trial, rng)
        local world, bare = sc.newWorld(), sc.newWorld()
        levels[level](rng, world, bare)
        local kind = trial:cycle("mover", characters.kinds)
        local method = trial:pick("method", { "walk", "walk", "move" })
        local options = { stepHeight = trial:pick("step", { 0, 4, 8 }), slideOnWalls = true }
        local w, h = COLS * CELL, ROWS * CELL
        local function enter(each)
          each:add({}, sc.chain { 0, -40, w, -40, w, h, 0, h, 0, -40 }, { static = true })
          return characters.add(each, kind, frames.plain, w / 2, 0, options)
        end
        local body, twin = enter(world), enter(bare)
        local dx, dy = 0, 0
        for frame = 0, 119 do
          if frame % 10 == 0 then
            dx, dy = rng:pick { -5, -2, 0, 1, 3.3 }, rng:pick { -3, 1, 4, 9 }
          end
          local x, y = trial:call(body, method, dx, dy, response)
          local dueX, dueY = twin[method](twin, dx, dy)
          local flags, dueFlags = moves.support(body), moves.support(twin)
          trial:expect(x == dueX and y == dueY and flags == dueFlags, "differs",
            "%q, not %.17g %.17g %q", flags, dueX, dueY, dueFlags)
        end
      end, RARE_SEEDS[level])
    end)
  end
end)
