-- Private. Finds, reads and decodes Tiled's files. Paths are joined with "/", which Windows takes.
local ROOT = (...):match("^(.*)%.tiled%.files$")
local fields = require(ROOT .. ".tiled.fields") ---@module "sdlcollide.tiled.fields"
local fromXml = require(ROOT .. ".tiled.xml") ---@module "sdlcollide.tiled.xml"

local files = {}

-- The root, which is empty for a relative path, and the steps from there, with ".." resolved.
local function split(path)
  local root, rest = path:gsub("\\", "/"):match("^(/*)(.*)")
  local drive, below = rest:match("^(%a+:/+)(.*)")
  if drive and root == "" then root, rest = drive, below end
  local steps = {}
  for step in rest:gmatch("[^/]+") do
    if step == ".." and #steps > 0 and steps[#steps] ~= ".." then
      steps[#steps] = nil
    elseif step ~= "." then
      steps[#steps + 1] = step
    end
  end
  return root, steps
end

---The path that `name` stands for, when the file `from` names it.
---@param name string
---@param from string
---@return string
function files.resolve(name, from)
  if split(name) == "" then name = (from:match("^.*[/\\]") or "") .. name end
  local root, steps = split(name)
  return root .. table.concat(steps, "/")
end

---How the file `from` would name a path that was reached from it.
---@param path string
---@param from string
---@return string
function files.relative(path, from)
  local root, steps = split(path)
  local fromRoot, folders = split(from)
  if root ~= fromRoot then return path end
  folders[#folders] = nil
  local shared = 0
  while folders[shared + 1] and folders[shared + 1] == steps[shared + 1] do shared = shared + 1 end
  return ("../"):rep(#folders - shared) .. table.concat(steps, "/", shared + 1)
end

---The default of the option `read`.
---@param path string
---@return string? bytes
---@return any problem
function files.read(path)
  local love = rawget(_G, "love")
  if type(love) == "table" and love.filesystem then return love.filesystem.read(path) end
  local file, problem = io.open(path, "rb")
  if not file then return nil, problem end
  local bytes, cause = file:read("*a")
  file:close()
  return bytes, cause
end

-- Each decoder gives a table, or nil and why not.

local function decodeXml(text, lom)
  local root, problem, line = lom.parse(text)
  if not root then return nil, ("%s at line %s"):format(problem, tostring(line)) end
  return fromXml(root)
end

local function decodeJson(text, dkjson)
  local value, after, problem = dkjson.decode(text)
  if not problem and text:find("%S", after) then return nil, "there is more after its end" end
  return value, problem
end

local function compile(text)
  local setEnvironment, loadString = rawget(_G, "setfenv"), rawget(_G, "loadstring")
  local chunk, problem = (setEnvironment and loadString or load)(text, "=line", "t", {})
  if chunk and setEnvironment then setEnvironment(chunk, {}) end
  return chunk, problem
end

-- No code runs twice without one of these words. Misspelling them does no harm in a string, a
-- comment or a longer name, so the text then fails to compile exactly when it has such a keyword.
local function canLoop(text)
  local misspelt = text
  for _, word in ipairs({ "do", "until", "function", "goto" }) do
    misspelt = misspelt:gsub(word .. "%f[^%w_]", "%0_")
  end
  return misspelt ~= text and not compile(misspelt)
end

local function decodeLua(text)
  text = text:gsub("^\239\187\191", "") -- a byte-order mark
  -- Lua 5.1 cannot be told to refuse a compiled chunk.
  if text:byte() == 27 then return nil, "it is compiled" end
  local chunk, problem = compile(text)
  if not chunk then return nil, problem end
  if canLoop(text) then return nil, "it has a loop or a function" end
  return (chunk())
end

-- lxp.lom loads without its C module, and misses it only when it parses.
local XML = { name = "XML", decode = decodeXml, modules = { "lxp", "lxp.lom" },
  library = "lua-expat (luarocks install luaexpat)" }
local JSON = { name = "JSON", decode = decodeJson, modules = { "dkjson" },
  library = "dkjson (luarocks install dkjson; in LÖVE, dkjson.lua beside main.lua)" }
local FORMATS = {
  tmx = XML, tsx = XML, tx = XML, xml = XML,
  tmj = JSON, tsj = JSON, tj = JSON, json = JSON,
  lua = { name = "Lua", decode = decodeLua, modules = {} },
}

-- The last of the format's modules.
local function libraryFor(format, where)
  local found, library
  for _, module in ipairs(format.modules) do
    found, library = pcall(require, module)
    if not found then
      fields.fail(where, "reading %s needs %s; install that or, in Tiled, export the map as Lua "
        .. "with Embed tilesets", format.name, format.library)
    end
  end
  return library
end

---What a file holds. XML comes in the form that Tiled's JSON has.
---@param read fun(path: string): string?, any
---@param path string
---@param kind "map"|"tileset"|"template"
---@param where string names the file
---@param advice string follows the error when it cannot be read
---@return table
function files.load(read, path, kind, where, advice)
  local format = FORMATS[path:lower():match("%.(%w+)$")]
  if not format then
    fields.fail(where, "its name must end as Tiled's files do, such as in .tmx, .tmj or .lua")
  end
  local ok, text, cause = pcall(read, path)
  if not ok or type(text) ~= "string" then
    cause = not ok and text or cause or "'read' gave " .. type(text)
    fields.fail(where, "it cannot be read (%s)%s", tostring(cause), advice)
  end
  local decoded, content, problem = pcall(format.decode, text, libraryFor(format, where))
  if not decoded or type(content) ~= "table" then
    problem = not decoded and content or problem or "it holds no table"
    fields.damaged(where, "it is cut off, or is not Tiled's %s (%s)", format.name,
      tostring(problem))
  end
  ---@cast content table
  if content.type ~= nil and content.type ~= kind then
    fields.fail(where, "it holds a %s, not a %s", tostring(content.type), kind)
  end
  return content
end

return files
