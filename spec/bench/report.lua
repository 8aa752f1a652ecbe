-- Rewrites the figures in the manual, and their chart.
local cells = require("spec.bench.cells")
local contestants = require("spec.bench.contestants")
local drawChart = require("spec.bench.chart")
local sc = require("sdlcollide")

local PAGE, CHART = "docs/performance.md", "docs/images/performance.png"
local FIRST_MARKER, LAST_MARKER = "<!-- make bench: begin -->", "<!-- make bench: end -->"
local report = {}

local function ask(command, pattern)
  local output, succeeded = contestants.capture(command)
  return succeeded and output:match(pattern or "[^\n]+") or nil
end

local function describeMachine()
  local processor = ask("cat /proc/cpuinfo", "model name%s*: ([^\n]+)")
    or ask("sysctl -n machdep.cpu.brand_string") or ask("uname -m")
  local software, rounds = {}, os.getenv("BENCH_ROUNDS") or ""
  local function note(text) software[#software + 1] = text end
  note(ask((os.getenv("CC") or "cc") .. " --version"))
  note(ask(arg[-1] .. " -v", "Lua [%d.]+"))
  note(ask("luajit -v", "LuaJIT %S+"))
  note(ask(contestants.PYTHON .. " -c 'import pygame'", "pygame [^\n]+"))
  local box2d = ask("dpkg-query -W libbox2d-dev", "%s([%d.]+)")
  note(box2d and "Box2D " .. box2d)
  note(ask("love --version", "LOVE %S+"))
  return table.concat({
    ("- Command: `make bench REPORT=1%s`"):format(rounds ~= "" and " ROUNDS=" .. rounds or ""),
    ("- Hardware: %s, %s cores, with the `%s` kernels"):format(
      processor, ask("getconf _NPROCESSORS_ONLN"), sc._SIMD),
    "- System: " .. (ask("cat /etc/os-release", 'PRETTY_NAME="(.-)"') or ask("uname -sr")),
    "- Software: " .. table.concat(software, "; "),
  }, "\n")
end

-- Leaves out the checksums, and the columns that are empty.
local function markdownTable(results)
  local rows, lines = { cells.HEADINGS, {} }, {}
  for i, result in ipairs(results) do rows[i + 2] = cells.of(result) end
  for i = 1, #rows do lines[i] = "|" end
  for column, heading in ipairs(cells.HEADINGS) do
    local isUsed = false
    for i = 3, #rows do isUsed = isUsed or rows[i][column] ~= "" end
    if isUsed and heading ~= "Checksum" then
      rows[2][column] = column == 1 and "---" or "--:"
      for i, row in ipairs(rows) do lines[i] = ("%s %s |"):format(lines[i], row[column]) end
    end
  end
  local text = table.concat(lines, "\n"):gsub("<=", "≤"):gsub(">=", "≥"):gsub("(%d) us", "%1 µs")
  return text
end

local function figures(tables)
  local parts = { describeMachine() }
  for _, results in ipairs(tables) do
    local section = results.section
    parts[#parts + 1] = "### " .. section.title
    parts[#parts + 1] = ("For %s.%s"):format(section.unit,
      section.against and " The peer is " .. section.against .. "." or "")
    parts[#parts + 1] = markdownTable(results)
  end
  return table.concat(parts, "\n\n")
end

function report.write(tables)
  local file = assert(io.open(PAGE, "rb"))
  local page = file:read("*a")
  file:close()
  local _, from = page:find(FIRST_MARKER, 1, true)
  local to = page:find(LAST_MARKER, 1, true)
  assert(from and to and from < to, PAGE .. " has lost its markers")
  page = page:sub(1, from) .. "\n\n" .. figures(tables) .. "\n\n" .. page:sub(to)

  drawChart(tables, CHART)
  file = assert(io.open(PAGE, "wb"))
  assert(file:write(page))
  assert(file:close())
  print("Wrote " .. PAGE .. " and " .. CHART .. ".")
end

return report
