-- Runs the Lua examples of a Markdown page.
--
-- The blocks fenced as "lua" make one script, so each sees the locals of those above it. Blocks
-- fenced as "lua love" or "lua window" are only compiled. A comment "--> text" gives all that the
-- nearest print at or above it prints; it may go on over several lines, and spacing is ignored.
local examples = {}

function examples.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

local function compile(source, name, environment)
  if not setfenv then return assert(load(source, "=" .. name, "t", environment)) end
  return setfenv(assert(loadstring(source, "=" .. name)), environment)
end

-- The page's Lua blocks: whether each is run, its lines, and the number of the line before them.
local function blocksOf(page, name)
  local blocks, open, number = {}, nil, 0
  for line in (page .. "\n"):gmatch("(.-)\r?\n") do
    number = number + 1
    local kind = line:match("^%s*```%s*(.-)%s*$")
    if not kind then
      if open then open[#open + 1] = line end
    elseif open then
      open = nil
    else
      open = { fence = number, runs = kind == "lua" }
      if kind == "lua" or kind == "lua love" or kind == "lua window" then
        blocks[#blocks + 1] = open
      elseif kind:match("^lua") then
        error(("%s:%d: unknown kind of block '%s'"):format(name, number, kind), 0)
      end
    end
  end
  if open then error(("%s:%d: this block is never closed"):format(name, open.fence), 0) end
  return blocks
end

-- The lines that are run, at the line numbers that they have on the page.
local function scriptOf(page, name)
  local lines = {}
  for _, block in ipairs(blocksOf(page, name)) do
    if block.runs then
      for number = #lines + 1, block.fence do lines[number] = "" end
      for _, line in ipairs(block) do lines[#lines + 1] = line end
    else
      compile(("\n"):rep(block.fence) .. table.concat(block, "\n"), name, {})
    end
  end
  return lines
end

-- The text promised for each print, by its line number.
local function promisesOf(lines, name)
  local promises, printLine = {}, nil
  for number, line in ipairs(lines) do
    local code, text = line:match("^(.-)%-%->(.*)$")
    if (code or line):find("%f[%w_]print%(") then printLine = number end
    if text then
      if not printLine then error(("%s:%d: no print goes with '-->'"):format(name, number), 0) end
      promises[printLine] = (promises[printLine] or "") .. " " .. text
    end
  end
  return promises
end

local function normalize(text)
  text = (" " .. text .. " "):gsub("%s+", " ")
  -- Pages show what Lua 5.4 prints. Where every number is a float, 2.0 prints as 2.
  if not math.type then text = text:gsub("(%d)%.0%f[%D]", "%1") end
  return text:sub(2, -2)
end

-- Raises if an example fails or prints the wrong text. Returns the number of prints checked.
function examples.run(page, name)
  local lines, printed = scriptOf(page, name), {}
  local promises = promisesOf(lines, name)
  local environment = setmetatable({}, { __index = _G })
  function environment.print(...)
    local number, words = debug.getinfo(2, "l").currentline, { ... }
    for i = 1, select("#", ...) do words[i] = tostring(words[i]) end
    printed[number] = (printed[number] or "") .. " " .. table.concat(words, " ")
  end
  compile(table.concat(lines, "\n"), name, environment)()

  local checked = 0
  for number = 1, #lines do
    if promises[number] then
      local expected, actual = normalize(promises[number]), normalize(printed[number] or "")
      if expected ~= actual then
        error(("%s:%d: prints '%s', not '%s'"):format(name, number, actual, expected), 0)
      end
      checked = checked + 1
    end
  end
  return checked
end

return examples
