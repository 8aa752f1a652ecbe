-- The command line of sdlcollide-demo. This is no interface for other programs.
local runner = require "sdlcollide.demo.runner"

local command = {}

-- Each is a file in sdlcollide/games.
command.games = {
  { name = "glider", about = "a side-scrolling shooter whose sprites collide by pixel" },
  { name = "billiards", about = "a pool table whose balls bounce at the exact moment" },
  { name = "maze", about = "a chase through a tile maze, sliding along its walls" },
  { name = "crater", about = "a dig through pixel hills with bouncing grenades" },
  { name = "tower", about = "a climb by lifts, crates and flipped gravity, with a rewind key" },
}

local AUTOPILOT_FRAMES = 1200
local USAGE = [[
Usage: sdlcollide-demo NAME [OPTION]...

Plays one of sdlcollide's games in a window. With no display, its autopilot plays.
NAME is a game below, or the path of a game of your own, ending in .lua.

Games:
%s

Options:
  --autopilot   let the game play itself off screen, and save the last frame
  --debug       draw the hit shapes, contacts and normals over the game
  --seed N      the seed of the game's random numbers (default 1)
  --frames N    stop after N frames, 60 to a second (the autopilot's default is %d)
  --png PATH    save the last frame there (the autopilot's default is NAME.png)
  -h, --help    show this text

Keys: arrows or W, A, S, D move; space or return fires; H shows the hit shapes;
P pauses; R restarts; Esc quits.
]]

local function usage()
  local lines = {}
  for i, game in ipairs(command.games) do
    lines[i] = ("  %-12s  %s"):format(game.name, game.about)
  end
  return USAGE:format(table.concat(lines, "\n"), AUTOPILOT_FRAMES)
end

local function wholeFrom(low)
  return function(text)
    local number = text:match("^%d+$") and tonumber(text)
    if number and number >= low and number <= 2147483647 then return number end
    return nil, ("a whole number from %d to 2147483647"):format(low)
  end
end

local READERS = {
  seed = wholeFrom(0),
  frames = wholeFrom(1),
  png = function(text) return text ~= "" and text or nil, "a path" end,
}

local function parse(args)
  local options, i = { seed = 1 }, 1
  while args[i] do
    local word = args[i]
    local key, equals, text = word:match("^%-%-([^=]+)(=?)(.*)$")
    if word == "--help" or word == "-h" then
      return { help = true }
    elseif word == "--autopilot" or word == "--debug" then
      options[key] = true
    elseif READERS[key] then
      if equals == "" then i, text = i + 1, args[i + 1] or "" end
      local value, wanted = READERS[key](text)
      if not value then return nil, ("--%s needs %s, got '%s'"):format(key, wanted, text) end
      options[key] = value
    elseif word:sub(1, 1) == "-" then
      return nil, ("unknown option '%s'"):format(word)
    elseif options.name then
      return nil, ("one game at a time: got '%s' and '%s'"):format(options.name, word)
    else
      options.name = word
    end
    i = i + 1
  end
  if not options.name then return nil, "name a game, such as " .. command.games[1].name end
  return options
end

local function loadGame(name)
  if name:match("%.lua$") then
    local chunk, problem = loadfile(name)
    if not chunk then return nil, problem end
    local Game = chunk()
    if type(Game) == "table" and Game.new then return Game end
    return nil, name .. " does not return a game"
  end
  for _, game in ipairs(command.games) do
    if game.name == name then return (require("sdlcollide.games." .. name)) end
  end
  return nil, ("unknown game '%s'"):format(name)
end

local function run(Game, options)
  local open = require("sdlcollide.window").open
  local name = options.name:match("([^/\\]*)%.lua$") or options.name
  local window, problem, game, frames
  if not options.autopilot then
    window, problem = open(Game.width, Game.height, { title = Game.title })
    if not window then print(("The autopilot plays, as no window opens (%s)."):format(problem)) end
  end
  local player, png, showsShapes = window and "keyboard" or "autopilot", options.png, options.debug
  if window then
    game, frames, showsShapes = runner.play(Game, window, options.seed, options.frames, showsShapes)
  else
    window = assert(open(Game.width, Game.height, { offscreen = true }))
    frames, png = options.frames or AUTOPILOT_FRAMES, png or name .. ".png"
    game = runner.simulate(Game, options.seed, frames)
  end
  print(("%s: %d frames by %s, seed %d"):format(name, frames, player, options.seed))
  print(game:report())
  local saved = true ---@type boolean?
  if png then
    runner.draw(game, window, showsShapes)
    saved, problem = window:toSurface():savePNG(png)
    if saved then print("saved " .. png) end
  end
  window:close()
  return saved, problem
end

local function complain(status, problem)
  io.stderr:write("sdlcollide-demo: ", problem, "\n")
  if status == 2 then io.stderr:write("Try 'sdlcollide-demo --help'.\n") end
  return status
end

---@param args string[]
---@return integer status 0 for success, 1 when the frame cannot be saved, 2 for bad arguments
function command.main(args)
  local options, problem = parse(args)
  if not options then return complain(2, problem) end
  if options.help then
    io.write(usage())
    return 0
  end
  local Game, missing = loadGame(options.name)
  if not Game then return complain(2, missing) end
  local done, failure = run(Game, options)
  return done and 0 or complain(1, failure)
end

return command
