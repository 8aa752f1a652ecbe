-- A result in words, for the terminal and the manual alike.
local cells = {}

cells.HEADINGS = { "Row", "Ours", "Peer", "Ratio", "Target", "Verdict", "Checksum" }

function cells.number(value)
  return (value >= 100 and "%.0f" or value >= 10 and "%.1f" or "%.2f"):format(value)
end

-- A time or a size, as the row has it.
function cells.figure(row, value)
  if not value then return "" end
  if row.bytes and value >= 1e5 then return cells.number(value / 1e6) .. " MB" end
  if row.bytes then return (value < 1 and "%.2g B" or "%.0f B"):format(value) end
  if value >= 1e6 then return cells.number(value / 1e6) .. " ms" end
  return value >= 1e3 and cells.number(value / 1e3) .. " us" or cells.number(value) .. " ns"
end

local function ratio(result)
  if not result.ratio then return "" end
  if result.row.costs then return ("costs %sx"):format(cells.number(1 / result.ratio)) end
  return cells.number(result.ratio) .. "x"
end

local function target(row)
  if row.bytes or row.ns then return "<= " .. cells.figure(row, row.bytes or row.ns) end
  if row.costs then return ("<= %gx"):format(row.costs) end
  return row.faster and (">= %gx"):format(row.faster) or ""
end

function cells.verdict(result)
  if result.fault then return "FAILED" end
  if result.isMet ~= nil then return result.isMet and "met" or "MISSED" end
  return result.lacks and "skipped" or ""
end

-- One string for each heading.
function cells.of(result)
  local row = result.row
  return {
    row.name, cells.figure(row, result.ours), cells.figure(row, result.peer), ratio(result),
    target(row), cells.verdict(result), result.checksum or "",
  }
end

return cells
