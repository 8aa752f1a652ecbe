-- A result in words, for the terminal and the manual alike.
local cells = {}

cells.HEADINGS = { "Row", "Ours", "Peer", "Ratio", "Target", "Verdict", "Peak MB", "Checksum" }

function cells.number(value)
  return (value >= 100 and "%.0f" or value >= 10 and "%.1f" or "%.2f"):format(value)
end

local function duration(ns)
  if ns >= 1e6 then return cells.number(ns / 1e6) .. " ms" end
  return ns >= 1e3 and cells.number(ns / 1e3) .. " us" or cells.number(ns) .. " ns"
end

local function ratio(result)
  if not result.ratio then return "" end
  local row = result.row
  return (row.costs and "costs %sx" or row.grows and "grows %sx" or "%sx"):format(
    cells.number(result.ratio))
end

local function target(row)
  local most = row.costs or row.grows
  if most then return ("<= %gx"):format(most) end
  if row.bytes then return ("<= %g B"):format(row.bytes) end
  return row.faster and (">= %gx"):format(row.faster) or ""
end

function cells.verdict(result)
  if result.fault then return "FAILED" end
  if result.lacks then return "skipped" end
  return result.isMet == nil and "" or result.isMet and "met" or "MISSED"
end

local function megabytes(figures)
  return figures.peak_kb and ("%.0f"):format(figures.peak_kb / 1024) or "?"
end

-- One string for each heading.
function cells.of(result)
  local row, ours, peer = result.row, result.ours, result.peer
  return {
    row.name,
    not ours and "" or row.bytes and ("%.4g B"):format(ours.bytes) or duration(ours.ns),
    peer and duration(peer.ns) or "",
    ratio(result),
    target(row),
    cells.verdict(result),
    ours and megabytes(ours) .. (peer and " / " .. megabytes(peer) or "") or "",
    result.checksum or "",
  }
end

function cells.title(section)
  return ("%s: %s%s"):format(section.title, section.unit,
    section.against and ", against " .. section.against or "")
end

return cells
