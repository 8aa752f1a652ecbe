local files = require("spec.support.files")

local function loadRockspec(path)
  local rockspec = {}
  local chunk = assert(loadfile(path, "t", rockspec))
  if setfenv then setfenv(chunk, rockspec) end
  chunk()
  return rockspec
end

-- Adds to a set every string in a nest of tables that is a path under src/ or lua/.
local function collectPaths(value, paths)
  if type(value) == "table" then
    for _, inner in pairs(value) do collectPaths(inner, paths) end
  elseif type(value) == "string" and (value:find("^src/") or value:find("^lua/")) then
    paths[value] = true
  end
  return paths
end

local function difference(set, other)
  local paths = {}
  for path in pairs(set) do
    if not other[path] then paths[#paths + 1] = path end
  end
  table.sort(paths)
  return paths
end

for _, path in ipairs(files.find("rockspec", "%.rockspec$")) do
  describe(path, function()
    local build = loadRockspec(path).build
    local listed = collectPaths(build, {})
    local present = collectPaths(files.find("src", "%.c$"), {})
    collectPaths(files.find("lua", "/[^./][^/]*$"), present)

    it("lists every C source, script and image", function()
      assert.equal("", table.concat(difference(present, listed), " "))
    end)

    it("lists no file that is gone", function()
      assert.equal("", table.concat(difference(listed, present), " "))
    end)

    it("installs each script and image where its path says", function()
      for _, entries in ipairs({ build.modules, build.install.lua }) do
        for name, file in pairs(entries) do
          if type(file) == "string" then
            local stem = file:match("^lua/(.*)%.%w+$"):gsub("/init$", "")
            assert.equal((stem:gsub("/", ".")), name)
          end
        end
      end
    end)
  end)
end
