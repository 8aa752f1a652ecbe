-- Runs one row, checks its answers, and holds its figures against its targets.
local contestants = require("spec.bench.contestants")

-- Every row gets the least; one that is quick gets more.
local LEAST_ROUNDS, MOST_ROUNDS, QUICK_SECONDS = 3, 9, 2
local FIXED_ROUNDS = tonumber(os.getenv("BENCH_ROUNDS") or "")

local function median(samples, key)
  local values = {}
  for _, sample in ipairs(samples) do values[#values + 1] = sample[key] end
  if #values == 0 then return nil end
  table.sort(values)
  return (values[math.floor((#values + 1) / 2)] + values[math.ceil((#values + 1) / 2)]) / 2
end

local function summarise(samples)
  return {
    ns = median(samples, "ns"), peak_kb = median(samples, "peak_kb"),
    bytes = median(samples, "bytes"),
  }
end

-- Round by round, since a shared machine changes speed from one second to the next.
local function timesAsLong(one, other)
  local rounds = {}
  for i, sample in ipairs(one) do rounds[i] = { ratio = sample.ns / other[i].ns } end
  return median(rounds, "ratio")
end

local function checksumFault(row, agreed, contestant, checksum)
  if row.checksum and checksum:match("^[^/]*") ~= tostring(row.checksum) then
    return ("'%s' printed the checksum %s, not %s"):format(contestant, checksum, row.checksum)
  elseif checksum ~= agreed then
    return ("'%s' printed the checksum %s, after %s"):format(contestant, checksum, agreed)
  end
end

local function wantsRound(row, round, started)
  if row.bytes then return round == 1 end -- bytes do not vary
  if FIXED_ROUNDS then return round <= math.max(FIXED_ROUNDS, 1) end
  if round <= LEAST_ROUNDS or round % 2 == 1 then return round <= MOST_ROUNDS end
  return round < MOST_ROUNDS and os.time() - started <= QUICK_SECONDS
end

-- The contestants take turns, so that a slow spell of the machine falls on each.
local function sample(row, names, agreed)
  local samples, round, started = { {}, {} }, 1, os.time()
  while wantsRound(row, round, started) do
    for i, contestant in ipairs(names) do
      local result, message = contestants.run(contestant)
      if not result then return nil, message end
      if i == 1 or not row.peerIsYardstick then
        agreed = agreed or result.checksum
        message = checksumFault(row, agreed, contestant, result.checksum)
        if message then return nil, message end
      end
      samples[i][round] = result
    end
    round = round + 1
  end
  return samples, agreed
end

local function judge(row, result, above, samples)
  local ours, peer = result.ours, result.peer
  if peer and row.costs then
    result.ratio = timesAsLong(samples[1], samples[2])
    result.isMet = result.ratio <= row.costs
  elseif peer then
    result.ratio = timesAsLong(samples[2], samples[1])
    result.isMet = row.faster and result.ratio >= row.faster
  elseif row.grows and above and above.ours then
    result.ratio = ours.ns / above.ours.ns
    result.isMet = result.ratio <= row.grows
  elseif row.bytes then
    result.isMet = ours.bytes <= row.bytes
  end
end

-- `above` is the result of the row above, if that was run.
-- The result has the row, and then a fault, or what it lacks, or figures.
return function(row, above)
  local result = { row = row, lacks = row.needs or contestants.lacks(row.ours) }
  if result.lacks then return result end
  result.lacks = row.peer and contestants.lacks(row.peer)
  local names = { row.ours, not result.lacks and row.peer or nil }
  local samples, word = sample(row, names, row.answersAsAbove and above and above.checksum)
  if not samples then
    result.fault = word
    return result
  end
  result.checksum = word
  result.ours = summarise(samples[1])
  result.peer = names[2] and summarise(samples[2])
  if row.per then result.ours.ns = result.ours.ns / row.per end
  judge(row, result, above, samples)
  return result
end
