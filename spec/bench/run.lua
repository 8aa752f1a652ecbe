-- The benchmarks' main program, which `make bench` starts. See README.md in this folder.
-- It fails on a wrong answer or a broken contestant, and never on a time.
local cells = require("spec.bench.cells")
local contestants = require("spec.bench.contestants")
local measure = require("spec.bench.measure")
local rows = require("spec.bench.rows")

local LINE = "  %-28s %9s %9s %12s %10s  %-7s  %s"

local function setting(name)
  local value = os.getenv("BENCH_" .. name)
  return value ~= "" and value or nil
end

local function quit(message)
  io.stderr:write(message, "\n")
  os.exit(2)
end

-- Whole words from the start of a name, with "|" between choices.
local function isChosen(row, only)
  for start in only:gmatch("[^|]+") do
    if start == "manual" and row.manual then return true end
    if (row.name .. " "):sub(1, #start + 1) == start .. " " then return true end
  end
  return false
end

local only, chosen = setting("ONLY"), {}
for _, row in ipairs(rows) do
  if not only or isChosen(row, only) then
    chosen[#chosen + 1] = row
  elseif row.manual and setting("REPORT") then
    quit("REPORT needs every row of the manual: leave out ONLY, or set ONLY=manual.")
  end
end
if #chosen == 0 then quit(("No row's name starts with '%s'. LIST=1 shows them."):format(only)) end

if setting("LIST") then
  for _, row in ipairs(chosen) do
    print(row.name)
    for _, contestant in ipairs({ row.ours, row.peer }) do
      print("  " .. contestants.command(contestant))
    end
  end
  return
end

io.stdout:setvbuf("line")
local counts = { met = 0, MISSED = 0, skipped = 0, FAILED = 0, [""] = 0 }
local forManual, lacking, seconds = {}, {}, 0

print(LINE:format(table.unpack(cells.HEADINGS)))
for i, row in ipairs(chosen) do
  if i == 1 or row.title ~= chosen[i - 1].title then print("\n" .. row.title) end
  local result = measure(row)
  print(LINE:format(table.unpack(cells.of(result))))
  if result.fault then print(result.fault) end
  if result.lacks and not lacking[result.lacks] then
    lacking[result.lacks] = true
    print("  Skipping " .. result.lacks .. ", which is not there.")
  end
  local verdict = cells.verdict(result)
  counts[verdict] = counts[verdict] + 1
  seconds = seconds + result.seconds
  if row.manual then forManual[#forManual + 1] = result end
end
print(("\nTargets: %d met, %d missed. Rows: %d skipped, %d failed. %.0f s of CPU time."):format(
  counts.met, counts.MISSED, counts.skipped, counts.FAILED, seconds))

if setting("REPORT") then
  for _, result in ipairs(forManual) do
    if not result.ratio then quit(("REPORT needs the row '%s'."):format(result.row.name)) end
  end
  require("spec.bench.report").write(forManual)
end
if counts.FAILED > 0 then os.exit(1) end
