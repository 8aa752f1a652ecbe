-- The benchmarks' main program, which `make bench` starts. See docs/performance.md.
-- It fails on a wrong answer or a broken contestant, and never on a time.
local cells = require("spec.bench.cells")
local contestants = require("spec.bench.contestants")
local measure = require("spec.bench.measure")
local sections = require("spec.bench.rows")

local LINE = "  %-26s %9s %9s %12s %9s  %-7s %10s  %s"

local function setting(name)
  local value = os.getenv("BENCH_" .. name)
  return value ~= "" and value or nil
end

local function quit(message)
  io.stderr:write(message, "\n")
  os.exit(2)
end

local only, wantsReport, listsOnly = setting("ONLY"), setting("REPORT"), setting("LIST")
if wantsReport and (only or listsOnly or setting("ROCK") == "no") then
  quit("REPORT needs every row and the rock: leave out ONLY, LIST and ROCK.")
end

-- Lua patterns, parted by "|". A hyphen stands for itself, as so many names have one.
local function isChosen(row)
  for pattern in (only or "."):gmatch("[^|]+") do
    if row.name:find((pattern:gsub("%%?%-", "%%-"))) then return true end
  end
  return false
end

local function list(row)
  print(row.name)
  for _, contestant in ipairs({ row.ours, row.peer }) do
    print("  " .. contestants.command(contestant))
  end
end

io.stdout:setvbuf("line")
local started, chosen = os.time(), 0
local tables, lacking, counts = {}, {}, { met = 0, MISSED = 0, skipped = 0, FAILED = 0, [""] = 0 }

for _, section in ipairs(sections) do
  local results, above = { section = section }, nil
  for _, row in ipairs(section) do
    local result
    if isChosen(row) then
      chosen = chosen + 1
      if listsOnly then list(row) else result = measure(row, above) end
    end
    if result then
      if #results == 0 then
        tables[#tables + 1] = results
        print("\n" .. cells.title(section) .. "\n" .. LINE:format(table.unpack(cells.HEADINGS)))
      end
      results[#results + 1] = result
      print(LINE:format(table.unpack(cells.of(result))))
      if result.fault then print(result.fault) end
      if result.lacks and not lacking[result.lacks] then
        lacking[result.lacks] = true
        print("  Skipping " .. result.lacks .. ", which is not installed.")
      end
      local verdict = cells.verdict(result)
      counts[verdict] = counts[verdict] + 1
    end
    above = result
  end
end

if chosen == 0 then quit(("No row matches '%s'. LIST=1 shows them all."):format(only)) end
if listsOnly then return end
print(("\nTargets: %d met, %d missed. Rows: %d skipped, %d failed. %d s."):format(
  counts.met, counts.MISSED, counts.skipped, counts.FAILED, os.time() - started))
if counts.FAILED > 0 then os.exit(1) end
if wantsReport then require("spec.bench.report").write(tables) end
