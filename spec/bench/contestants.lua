-- Turns a contestant, such as "lua masks area 64", into a command, and runs it.
-- The Makefile says in the environment where each build of the module lies.
local contestants = {}

local PROGRAMS = "build/bench/"
local PYTHON = os.getenv("BENCH_PYTHON") or "/usr/bin/python3"
contestants.PYTHON = PYTHON

-- All that a command prints, and whether it succeeded.
function contestants.capture(command)
  local pipe = assert(io.popen(command .. " 2>&1"))
  local output = pipe:read("*a")
  return output, pipe:close() == true
end

local function succeeds(command)
  return select(2, contestants.capture(command))
end

-- The command that runs a script of this folder on one build of the module.
local function script(interpreter, modules)
  return function(arguments)
    return ("LUA_PATH='./?.lua;lua/?/init.lua' LUA_CPATH='%s/?.so;%s?.so' %s spec/bench/%s"):format(
      modules, PROGRAMS, interpreter, (arguments:gsub("^%S+", "%0.lua")))
  end
end

local function prefixed(prefix)
  return function(arguments) return prefix .. arguments end
end

local luajitModules = os.getenv("BENCH_LUAJIT_MODULES") or ""

local RUNNERS = {
  c = { command = prefixed(PROGRAMS) },
  lua = { command = script(arg[-1], os.getenv("BENCH_MODULES") or "build/lua5.4") },
  luajit = {
    command = script("luajit", luajitModules),
    probe = ("test -f '%s/sdlcollide/core.so'"):format(luajitModules),
    package = "LuaJIT (luajit, libluajit-5.1-dev)",
  },
  pygame = {
    command = prefixed(PYTHON .. " spec/bench/masks.py "),
    probe = PYTHON .. " -c 'import pygame'",
    package = "pygame (python3-pygame)",
  },
  box2d = {
    command = prefixed(PROGRAMS .. "box2d "),
    probe = "test -x " .. PROGRAMS .. "box2d",
    package = "Box2D (libbox2d-dev, g++)",
  },
  love = {
    command = prefixed("LUA_PATH='./?.lua' love spec/bench/love "),
    probe = "command -v love",
    package = "LÖVE (love)",
  },
}

local function split(contestant)
  local name, arguments = contestant:match("^(%S+) (.*)")
  return RUNNERS[name], arguments
end

-- What would have to be installed, or nil.
function contestants.lacks(contestant)
  local runner = split(contestant)
  if runner.isThere == nil then runner.isThere = not runner.probe or succeeds(runner.probe) end
  return not runner.isThere and runner.package or nil
end

function contestants.command(contestant)
  local runner, arguments = split(contestant)
  return runner.command(arguments)
end

-- One run: ns, checksum and perhaps peak_kb and bytes. Or nil and a message.
function contestants.run(contestant)
  local command = contestants.command(contestant)
  local output, succeeded = contestants.capture(command)
  local line = succeeded and output:match("ns=[^\n]*")
  if not line then return nil, command .. "\n" .. output end
  local sample = {}
  for key, value in line:gmatch("([%w_]+)=(%S+)") do
    sample[key] = key == "checksum" and value or tonumber(value)
  end
  return sample
end

return contestants
