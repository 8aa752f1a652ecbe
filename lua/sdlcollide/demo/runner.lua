-- Runs a game: by keyboard in a window, or by its autopilot. docs/games.md says what a game's
-- file returns. This is part of sdlcollide-demo, and no interface for other programs.
local debugDraw = require "sdlcollide.debug"

local runner = {}

local STEP = 1 / 60
local HINT = "Arrows move, space fires, H shows hit shapes, Esc quits"
local KEYS = {
  left = { "left", "a" },
  right = { "right", "d" },
  up = { "up", "w" },
  down = { "down", "s" },
  fire = { "space", "return" },
}

---Park and Miller's generator. Its products fit a double, so every Lua gives the same numbers.
---@param seed integer
---@return fun(low: number, high: number): number
function runner.newRandom(seed)
  local state = seed % 2147483646 + 1
  local function random(low, high)
    state = state * 48271 % 2147483647
    return low + (high - low) * (state / 2147483647)
  end
  for _ = 1, 3 do random(0, 1) end -- small seeds start with small numbers
  return random
end

local function readKeyboard(window, input)
  for action, keys in pairs(KEYS) do
    local pressed = window:wasPressed(keys[1]) or window:wasPressed(keys[2])
    -- A tap that is over within one frame still counts for that frame.
    input[action] = pressed or window:isDown(keys[1]) or window:isDown(keys[2])
    input.pressed[action] = pressed
  end
end

local function askAutopilot(game, input)
  for action in pairs(KEYS) do
    input.pressed[action], input[action] = not input[action], false
  end
  game:autopilot(input)
  for action in pairs(KEYS) do
    input.pressed[action] = input.pressed[action] and input[action]
  end
end

---@param game table
---@param window sdlcollide.Window
---@param showsShapes boolean? whether to dim the game and draw its world over it
function runner.draw(game, window, showsShapes)
  window:clear(0, 0, 0)
  window:setColor(255, 255, 255)
  game:draw(window)
  if showsShapes then
    window:setColor(0, 0, 0, 140)
    window:fillRect(0, 0, window:getSize())
    debugDraw.draw(game.world, window, game.debugView)
  end
end

---Lets the autopilot play, as fast as it can and without drawing.
---@param Game table
---@param seed integer
---@param frames integer
---@return table game
function runner.simulate(Game, seed, frames)
  local game, input = Game.new(runner.newRandom(seed)), { pressed = {} }
  for _ = 1, frames do
    askAutopilot(game, input)
    game:update(input, STEP)
  end
  return game
end

local function drawNotice(Game, window, text)
  window:setColor(0, 0, 0, 150)
  window:fillRect(0, Game.height - 26, Game.width, 26)
  window:setColor(255, 255, 255)
  window:text(text, Game.width / 2, Game.height - 20, 2, "center")
end

---Plays by keyboard until the player leaves, or for `frames` frames.
---@param Game table
---@param window sdlcollide.Window
---@param seed integer
---@param frames integer?
---@param showsShapes boolean? at the start
---@return table game
---@return integer played the number of frames
---@return boolean? showsShapes at the end
function runner.play(Game, window, seed, frames, showsShapes)
  local random, input = runner.newRandom(seed), { pressed = {} }
  local game, played, paused = Game.new(random), 0, false
  repeat
    if window:wasPressed("r") then game, paused = Game.new(random), false end
    if window:wasPressed("p") then paused = not paused end
    if window:wasPressed("h") then showsShapes = not showsShapes end
    if not paused then
      readKeyboard(window, input)
      game:update(input, STEP)
      played = played + 1
    end
    runner.draw(game, window, showsShapes)
    if paused then
      drawNotice(Game, window, "Paused: P goes on")
    elseif played < 240 then
      drawNotice(Game, window, Game.hint or HINT)
    end
  until not window:present() or window:wasPressed("escape") or played == frames
  return game, played, showsShapes
end

return runner
