-- Rewrites the manual's table of figures, its chart, and the README's headline figures.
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

local function versions()
  local software, peers = {}, contestants.PEERS
  local function note(name, version)
    software[name] = version and name .. " " .. version
    software[#software + 1] = software[name]
  end
  note("Lua", ask(arg[-1] .. " -v", "Lua ([%d.]+)"))
  note("LuaJIT", ask("luajit -v", "LuaJIT (%S+)"))
  note("LÖVE", ask("love --version", "LOVE (%S+)"))
  note("bump.lua", ask(("cat '%s/bump/bump.lua'"):format(peers), "bump v([%d.]+)"))
  note("Box2D", ask("build/bench/tree box2d-version"))
  note("pygame", ask(contestants.PYTHON .. " -c 'import pygame'", "pygame%S* ([%d.]+)"))
  software["love.physics"] = software["LÖVE"] and "love.physics of " .. software["LÖVE"]
  return software
end

local function describeRun(software)
  local processor = ask("cat /proc/cpuinfo", "model name%s*: ([^\n]+)")
    or ask("sysctl -n machdep.cpu.brand_string") or ask("uname -m")
  local system = ask("cat /etc/os-release", 'PRETTY_NAME="(.-)"') or ask("uname -sr")
  return ("Measured on %s with the `%s` kernels, under %s, built by %s.\nVersions: %s."):format(
    processor, sc._SIMD, system, ask((os.getenv("CC") or "cc") .. " --version"),
    table.concat(software, ", "))
end

local function markdownTable(results)
  local lines = { "| Work | sdlcollide | Peer | Peer's figure | Ratio |", "|---|--:|---|--:|--:|" }
  for _, result in ipairs(results) do
    local row = result.row
    lines[#lines + 1] = ("| %s | %s | %s | %s | %s |"):format(row.manual,
      cells.figure(row, result.ours), row.peerName, cells.figure(row, result.peer),
      cells.number(result.ratio)):gsub("(%d) us", "%1 µs")
  end
  return table.concat(lines, "\n")
end

local function headlineTable(results, software)
  local lines = { "| Work | Beside | Times as fast |", "|---|---|--:|" }
  for _, result in ipairs(results) do
    local row = result.row
    if row.isHeadline then
      lines[#lines + 1] = ("| %s | %s | %s |"):format(row.manual,
        software[row.peerName] or row.peerName, cells.number(result.ratio))
    end
  end
  return table.concat(lines, "\n")
end

local function replaceFigures(path, figures)
  local file = assert(io.open(path, "rb"))
  local page = file:read("*a")
  file:close()
  local _, from = page:find(FIRST_MARKER, 1, true)
  local to = page:find(LAST_MARKER, 1, true)
  assert(from and to and from < to, path .. " has lost its markers")
  file = assert(io.open(path, "wb"))
  assert(file:write(table.concat({ page:sub(1, from), figures, page:sub(to) }, "\n\n")))
  assert(file:close())
end

function report.write(results)
  local software = versions()
  drawChart(results, CHART)
  replaceFigures(PAGE, markdownTable(results) .. "\n\n" .. describeRun(software))
  replaceFigures("README.md", headlineTable(results, software))
  print("Wrote " .. PAGE .. ", " .. CHART .. " and README.md.")
end

return report
