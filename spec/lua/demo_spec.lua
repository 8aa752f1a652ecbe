local lfs = require "lfs"
local sc = require "sdlcollide"
local command = require "sdlcollide.demo.command"
local examples = require "spec.support.examples"
local files = require "spec.support.files"

local function quote(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

local function interpreter()
  local first = 0
  while arg[first - 1] do first = first - 1 end
  return arg[first]
end

-- Helper programs must not inherit a sanitizer's runtime, though the interpreter needs it.
local DEMO = ("env LD_PRELOAD=%s LUA_PATH=%s LUA_CPATH=%s %s %s "):format(
  quote(os.getenv("LD_PRELOAD") or ""), quote(package.path), quote(package.cpath),
  quote(interpreter()), quote(lfs.currentdir() .. "/lua/sdlcollide-demo.lua"))

-- Runs a command with no display, and returns its output and status.
local function shell(line)
  local pipe = assert(io.popen(
    "unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER LD_PRELOAD; " .. line .. " 2>&1; echo \"=$?\""))
  local output, status = pipe:read("*a"):match("^(.*)=(%d+)\n$")
  pipe:close()
  return output, tonumber(status)
end

local function demo(arguments, expectedStatus)
  local output, status = shell(DEMO .. arguments)
  assert.equal(expectedStatus or 0, status, output)
  return output
end

local function write(path, text)
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  file:close()
end

-- Whether a picture has the colour that sdlcollide.debug gives to bodies.
local function hasOutlines(picture)
  return picture:getPixels():find(string.char(80, 255, 120, 255), 1, true) ~= nil
end

local function inScratch(fn)
  return function() files.inScratchFolder(fn) end
end

describe("sdlcollide-demo", function()
  it("lists every game and option in its help", function()
    local help = demo("--help")
    for _, path in ipairs(files.find("lua/sdlcollide/games", "games/[^/]*%.lua$")) do
      assert.matches("\n  " .. path:match("([^/]*)%.lua$") .. " ", help, 1, true)
    end
    for _, option in ipairs { "--autopilot", "--debug", "--seed", "--frames", "--png" } do
      assert.matches(option, help, 1, true)
    end
  end)

  for _, game in ipairs(command.games) do
    it("plays " .. game.name .. " by itself when there is no display", inScratch(function()
      local output = demo(game.name .. " --frames 200")
      assert.matches("there is no display", output)
      assert.matches(game.name .. ": 200 frames by autopilot, seed 1", output)
      local Game = require("sdlcollide.games." .. game.name)
      local picture = assert(sc.loadSurface(game.name .. ".png"))
      assert.same({ Game.width, Game.height }, { picture:getSize() })
      demo(game.name .. " --frames 200 --debug --png debug.png")
      assert.is_false(hasOutlines(picture))
      assert.is_true(hasOutlines(assert(sc.loadSurface("debug.png"))))
    end))
  end

  it("does not wait in a window that nobody can see", inScratch(function()
    assert.matches("by autopilot", (shell("SDL_VIDEODRIVER=dummy " .. DEMO .. "glider --frames 1")))
  end))

  it("saves the same picture for the same seed, and another for another", inScratch(function()
    local function picture(arguments)
      assert.matches("saved out.png", demo("glider --autopilot --png out.png " .. arguments))
      return examples.read("out.png")
    end
    local first = picture("--seed 5 --frames 90")
    assert.is_true(first == picture("--seed=5 --frames=90"))
    assert.is_false(first == picture("--seed 6 --frames 90"))
  end))

  it("explains bad arguments and a picture that cannot be saved", inScratch(function()
    write("empty.lua", "")
    for arguments, message in pairs {
      [""] = "name a game",
      ["chess"] = "unknown game 'chess'",
      ["glider glider"] = "one game at a time",
      ["glider --fast"] = "unknown option '--fast'",
      ["glider --seed x"] = "--seed needs a whole number",
      ["glider --frames 0"] = "--frames needs a whole number from 1",
      ["glider --png"] = "--png needs a path",
      ["absent.lua"] = "cannot open absent.lua",
      ["empty.lua"] = "does not return a game",
    } do
      assert.matches(message, demo(arguments, 2), 1, true)
    end
    assert.matches("absent/out.png", demo("glider --frames 1 --png absent/out.png", 1), 1, true)
  end))

  it("plays the manual's game from a file", function()
    local source = examples.read("docs/games.md"):match("```lua\n(.-)```")
    files.inScratchFolder(function()
      write("coin.lua", source)
      assert.matches("coins: [1-9].*saved coin.png", demo("coin.lua"))
    end)
  end)

  local hasXvfb = select(2, shell("command -v xvfb-run && command -v xdotool")) == 0
  local onScreen = hasXvfb and it or pending

  -- Each key is sent only when the game has answered the one before, so nothing is timed.
  onScreen("is played by keyboard in a real window (needs xvfb-run, xdotool)", inScratch(function()
    write("keys.lua", [[
      local Game = { title = "Keys", width = 64, height = 48, hint = "" }
      local fired, held = 0, 0
      local function mark(name) assert(io.open(name, "w")):close() end
      local sc = require "sdlcollide"
      Game.world, Game.debugView = sc.newWorld(), { x = 500 }
      Game.world:add({}, sc.rect(520, 5, 9, 9))
      function Game.new() return Game end
      function Game:update(input)
        mark("open")
        if input.pressed.fire then fired = fired + 1 end
        if input.right then held = held + 1 elseif held > 0 then mark("released") end
        if held == 5 then mark("held") end
      end
      function Game:draw(window) window:clear(0, 100 * fired, 0) end
      function Game:report() return "fired " .. fired end
      return Game]])
    -- The X and OpenGL libraries keep memory until the process ends.
    write("play.sh", "ASAN_OPTIONS=detect_leaks=0 " .. DEMO .. [[keys.lua --frames=900 --png=k.png &
      game=$!
      await() { while [ ! -e "$1" ] && kill -0 $game; do sleep 0.05; done; }
      await open; xdotool search --name '^Keys$' windowfocus --sync
      xdotool key h keydown space keydown Right
      await held; xdotool keyup Right keyup space
      await released; xdotool key Escape
      wait $game]])
    local output, status = shell("xvfb-run -a sh play.sh")
    assert.equal(0, status, output)
    assert.matches("frames by keyboard, seed 1\nfired 1\n", output)
    assert.not_matches("900 frames", output)
    local picture = assert(sc.loadSurface("k.png"))
    assert.near(45, select(2, picture:getPixel(0, 0)), 1) -- H has dimmed the game's 100
    assert.same({ 80, 255, 120, 255 }, { picture:getPixel(20, 5) })
  end))
end)
