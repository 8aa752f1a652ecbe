-- Finds the C modules, and gives the core. One that the host has compiled in comes first, then one
-- in this folder, which may have any path, and then one that is installed.
local name = (... or "sdlcollide"):gsub("[./]init$", "")
-- A file that was compiled without debug information no longer knows its path.
local source = debug and debug.getinfo(1, "S").source or ""
local folder = source:match("^@(.*)[/\\]init%.lua$") or name:gsub("%.", "/")

local filesystem = package.loaded["love.filesystem"]
local luajit = package.loaded.jit

local EXTENSION = package.config:sub(1, 1) == "\\" and ".dll" or ".so"
local PLATFORM = luajit and (luajit.os .. "-" .. luajit.arch):lower()

local ADVICE = [[
sdlcollide has no core that runs on %s in %s. Do one of these:
  copy the whole folder that `make dist` writes, for LuaJIT on Windows x64, macOS and Linux;
  compile sdlcollide.c as a shared library, and put it in that folder as core%s;
  compile sdlcollide.c into the engine, and call sdlcollide_open;
  install the rock.
%s]]

local function advise(cause)
  return ADVICE:format(PLATFORM and "LuaJIT for " .. PLATFORM or _VERSION, folder, EXTENSION, cause)
end

local function isInGame(path)
  return filesystem and filesystem.getInfo and filesystem.getInfo(path, "file")
end

local function isOnDisk(path)
  local file = io and io.open(path, "rb")
  return file and file:close() or false
end

-- The system cannot load a library from inside a zip, so this copies it to the save folder. The
-- copy is named by its content, because Windows cannot replace one that another game has loaded.
local function copyOut(path)
  local bytes, hash = assert(filesystem.read(path)), 0
  for i = 1, #bytes do hash = (hash * 257 + bytes:byte(i)) % 2147483647 end
  local copy = ("sdlcollide-%08x%s"):format(hash, EXTENSION)
  if not isInGame(copy) or filesystem.read(copy) ~= bytes then
    filesystem.remove(copy) -- so as not to write into a file that is in use
    local written, problem = filesystem.write(copy, bytes)
    if not written then
      error(("sdlcollide cannot copy %s to the save folder: %s"):format(path, problem), 0)
    end
  end
  return copy
end

local function systemPathOf(path)
  return filesystem.getRealDirectory(path) .. "/" .. path
end

local function symbolOf(module)
  return "luaopen_" .. module:gsub("%.", "_")
end

-- LÖVE's searcher for C modules takes paths as UTF-8, which package.loadlib on Windows does not.
local function loadThroughLove(path, module)
  local searcher, paths = rawget(package, "loaders")[3], filesystem.getCRequirePath()
  filesystem.setCRequirePath(path)
  local found, opener = pcall(searcher, module)
  filesystem.setCRequirePath(paths)
  return found and type(opener) == "function" and opener or nil
end

local function loadFromGame(path, module)
  local opener = package.loadlib(systemPathOf(path), symbolOf(module))
    or loadThroughLove(path, module)
  if opener then return opener end
  local copy = copyOut(path)
  opener = loadThroughLove(copy, module)
  if opener then return opener end
  return package.loadlib(systemPathOf(copy), symbolOf(module))
end

-- A function that opens the module, if the folder has it.
local function findInFolder(module)
  local file = module:match("%w+$") .. EXTENSION
  for _, place in ipairs({ "/", PLATFORM and "/bin/" .. PLATFORM .. "/" }) do
    local path = folder .. place .. file
    if isInGame(path) or isOnDisk(path) then
      return function()
        local opener, problem
        if isInGame(path) then
          opener, problem = loadFromGame(path, module)
        else
          opener, problem = package.loadlib(path, symbolOf(module))
        end
        if opener then return opener(module) end
        problem = ("cannot load %s: %s"):format(path, problem)
        error(module == "sdlcollide.core" and advise(problem) or problem, 0)
      end
    end
  end
end

for _, part in ipairs({ "core", "image", "sdl", "window" }) do
  local module = "sdlcollide." .. part
  package.preload[module] = package.preload[module] or findInFolder(module)
end
if name ~= "sdlcollide" then
  package.preload[name .. ".window"] = function() return (require("sdlcollide.window")) end
end

local loaded, core = pcall(require, "sdlcollide.core")
if not loaded then
  error(tostring(core):find("^module 'sdlcollide.core' not found") and advise(core) or core, 0)
end

-- The interpreter takes longer over a direct call than over a classic one. A path that finds
-- this file alone will do too.
if luajit and luajit.status() then
  local module = name .. ".direct"
  local found, direct = pcall(require, module)
  if found then
    direct(core)
  elseif not tostring(direct):find(("module '%s' not found"):format(module), 1, true) then
    error(direct, 0)
  end
end

---@cast core sdlcollide.Module
return core
