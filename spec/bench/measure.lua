-- Runs one row, checks its answers, and holds its figures against its target.
local contestants = require("spec.bench.contestants")

-- Every row gets the least, and more while it has used less than its share of CPU time.
local LEAST_ROUNDS, MOST_ROUNDS, SECONDS_A_ROW = 3, 9, 1.5
local FIXED_ROUNDS = tonumber(os.getenv("BENCH_ROUNDS") or "")

local function median(rounds, valueOf)
  local values = {}
  for i, round in ipairs(rounds) do values[i] = valueOf(round) end
  table.sort(values)
  return (values[math.floor((#values + 1) / 2)] + values[math.ceil((#values + 1) / 2)]) / 2
end

local function wantsRound(row, done, seconds)
  if row.bytes then return done < 1 end -- bytes do not vary
  if FIXED_ROUNDS then return done < math.max(FIXED_ROUNDS, 1) end
  return done < LEAST_ROUNDS or done < MOST_ROUNDS and seconds < SECONDS_A_ROW
end

-- The contestants take turns, so that a slow spell of the machine falls on each. Gives a list of
-- rounds, each with a figure for each contestant; or nil and a message.
local function play(row, names, result)
  local rounds, answers = {}, {}
  while wantsRound(row, #rounds, result.seconds) do
    local round = {}
    for i, contestant in ipairs(names) do
      local sample, message = contestants.run(contestant)
      if not sample then return nil, message end
      result.seconds = result.seconds + sample.seconds
      local side = row.yardstick and i or 1
      answers[side] = answers[side] or sample.checksum
      if sample.checksum ~= answers[side] then
        return nil, ("'%s' answered %s, not %s"):format(contestant, sample.checksum, answers[side])
      end
      round[i] = row.bytes and sample.bytes or sample.ns
    end
    rounds[#rounds + 1] = round
  end
  result.checksum = answers[1]
  if row.checksum and answers[1]:match("^[^/]*") ~= tostring(row.checksum) then
    return nil, ("'%s' answered %s, not %s"):format(row.ours, answers[1], row.checksum)
  end
  return rounds
end

local function isMet(row, result)
  local most = row.bytes or row.ns
  if most then return result.ours <= most end
  if result.ratio and row.costs then return 1 / result.ratio <= row.costs end
  if result.ratio and row.faster then return result.ratio >= row.faster end
end

-- The result has the row and the CPU seconds spent, and then a fault, what it lacks, or figures:
-- `ours`, `peer`, and `ratio`, which is the peer's over ours.
return function(row)
  local result = { row = row, seconds = 0, lacks = contestants.lacks(row.ours) }
  if result.lacks then return result end
  result.lacks = row.peer and contestants.lacks(row.peer)
  local names = { row.ours, not result.lacks and row.peer or nil }
  local rounds, fault = play(row, names, result)
  if not rounds then
    result.fault = fault
    return result
  end
  result.ours = median(rounds, function(round) return round[1] end)
  if names[2] then
    result.peer = median(rounds, function(round) return round[2] end)
    result.ratio = median(rounds, function(round) return round[2] / round[1] end)
  end
  result.isMet = isMet(row, result)
  return result
end
