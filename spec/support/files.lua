-- Folders, for the specs that look at the project itself or need room to write.
local lfs = require("lfs")

local files = {}

local function walk(folder, visit)
  for name in lfs.dir(folder) do
    if name ~= "." and name ~= ".." then
      local path = folder .. "/" .. name
      local isFolder = lfs.symlinkattributes(path, "mode") == "directory"
      if isFolder then walk(path, visit) end
      visit(path, isFolder)
    end
  end
end

-- The sorted paths of the files at any depth in a folder that match a Lua pattern.
function files.find(folder, pattern)
  local paths = {}
  walk(folder, function(path, isFolder)
    if not isFolder and path:find(pattern) then paths[#paths + 1] = path end
  end)
  table.sort(paths)
  return paths
end

-- Calls fn with a new, empty folder as the current one, and removes the folder afterwards.
function files.inScratchFolder(fn)
  local home, folder = lfs.currentdir(), os.tmpname()
  os.remove(folder)
  assert(lfs.mkdir(folder))
  assert(lfs.chdir(folder))
  local ok, problem = pcall(fn)
  assert(lfs.chdir(home))
  walk(folder, os.remove)
  os.remove(folder)
  if not ok then error(problem, 0) end
end

-- The same, in a folder that has the tutorial's sprites. fn is given the checkout's path.
function files.besideArt(fn)
  local home = lfs.currentdir()
  files.inScratchFolder(function()
    assert(lfs.link(home .. "/docs/art", "art", true))
    fn(home)
  end)
end

return files
