-- Turns a contestant, such as "lua masks area 64", into a command, and runs it. The first word
-- names a runner, and the second a file of this folder. An argument that names a peer of
-- BENCH_PEERS, as in "luajit frames bump 200", makes the contestant need that peer.
-- The Makefile says in the environment where each build of the module lies.
local contestants = {}

local PROGRAMS = "build/bench/"
local PYTHON = os.getenv("BENCH_PYTHON") or "/usr/bin/python3"
local PEERS = os.getenv("BENCH_PEERS") or ""
contestants.PYTHON, contestants.PEERS = PYTHON, PEERS

-- All that a command prints, and whether it succeeded.
function contestants.capture(command)
  local pipe = assert(io.popen(("(%s) 2>&1"):format(command)))
  local output = pipe:read("*a")
  return output, pipe:close() == true
end

-- The command that runs a script of this folder on one build of the module.
local function script(start, modules)
  local paths = ("LUA_PATH='./?.lua;lua/?.lua;lua/?/init.lua;%s/bump/?.lua' "
    .. "LUA_CPATH='%s/?.so;%s?.so'"):format(PEERS, modules, PROGRAMS)
  return function(arguments)
    return ("%s %s spec/bench/%s"):format(paths, start, (arguments:gsub("^%S+", "%0.lua")))
  end
end

local function prefixed(prefix)
  return function(arguments) return prefix .. arguments end
end

local luajitModules = os.getenv("BENCH_LUAJIT_MODULES") or ""
local hasLuajitModules = ("test -f '%s/sdlcollide/core.so'"):format(luajitModules)

local RUNNERS = {
  c = prefixed(PROGRAMS),
  lua = script(arg[-1], os.getenv("BENCH_MODULES") or "build/lua5.4"),
  luajit = script("luajit", luajitModules),
  love = script("love spec/bench/love", luajitModules),
  pygame = prefixed(PYTHON .. " spec/bench/masks.py "),
}

local function peer(name, folder)
  return {
    name = ("%s (BENCH_PEERS/%s)"):format(name, folder),
    probe = ("test -n '%s' -a -d '%s/%s'"):format(PEERS, PEERS, folder),
  }
end

-- By a word of the contestant.
local NEEDS = {
  luajit = { name = "LuaJIT (luajit, libluajit-5.1-dev)", probe = hasLuajitModules },
  love = { name = "LÖVE (love, with LuaJIT)", probe = "command -v love && " .. hasLuajitModules },
  pygame = { name = "pygame (python3-pygame)", probe = PYTHON .. " -c 'import pygame'" },
  bump = peer("bump.lua", "bump"),
  box2d = peer("Box2D v3", "box2d"),
  bitmask = peer("pygame-ce's bitmask", "bitmask"),
}

-- What would have to be installed, or nil.
function contestants.lacks(contestant)
  for word in contestant:gmatch("%w+") do
    local need = NEEDS[word]
    if need and need.isMet == nil then need.isMet = select(2, contestants.capture(need.probe)) end
    if need and not need.isMet then return need.name end
  end
end

function contestants.command(contestant)
  local runner, arguments = contestant:match("^(%S+) (.*)")
  return RUNNERS[runner](arguments)
end

-- One run: ns, checksum, the CPU seconds of the whole process, and perhaps bytes. Or nil and a
-- message.
function contestants.run(contestant)
  local command = contestants.command(contestant)
  local output, succeeded = contestants.capture(command .. " && times")
  local line = succeeded and output:match("ns=[^\n]*")
  if not line then return nil, command .. "\n" .. output end
  local sample = { seconds = 0 }
  for key, value in line:gmatch("([%w_]+)=(%S+)") do
    sample[key] = key == "checksum" and value or tonumber(value)
  end
  for minutes, seconds in output:gmatch("(%d+)m([%d.]+)s") do
    sample.seconds = sample.seconds + 60 * minutes + seconds
  end
  return sample
end

return contestants
