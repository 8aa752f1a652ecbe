-- Runs a property on many seeds, and reports its faults together.
-- SDLCOLLIDE_SEED runs that seed alone, and prints each call that it makes.
local random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local trials = {}

local ONLY = tonumber(os.getenv("SDLCOLLIDE_SEED") or "")
local SHOWN = 5

local Trial = {}
Trial.__index = Trial

-- Names a choice that this seed made, and gives its value back.
function Trial:note(name, value)
  local text = type(value) == "number" and ("%.6g"):format(value) or tostring(value)
  self.notes[#self.notes + 1] = name .. "=" .. text
  return value
end

function Trial:pick(name, list)
  return self:note(name, self.rng:pick(list))
end

-- Takes turns from seed to seed, so that even a short run covers the list.
function Trial:cycle(name, list)
  return self:note(name, list[self.seed % #list + 1])
end

local function lastCall(trial)
  if not trial.method then return "before any call" end
  return ("call %d, at %s: %s(%s%s) -> %s"):format(trial.calls, shapes.show { trial.x, trial.y },
    trial.method, shapes.show { trial.dx, trial.dy },
    trial.response and ", " .. tostring(trial.response) or "",
    shapes.show { trial.body:getPosition() })
end

-- Calls `move` or `walk`, and remembers the call for the report.
function Trial:call(body, method, dx, dy, response)
  self.calls, self.body, self.method = self.calls + 1, body, method
  self.dx, self.dy, self.response, self.x, self.y = dx, dy, response, body:getPosition()
  local x, y, hits = body[method](body, dx, dy, response)
  if ONLY then print(lastCall(self), body:isOnFloor(), body:isOnWall(), body:isOnCeiling()) end
  return x, y, hits
end

-- Ends the seed unless `holds`. Faults are counted by `fault`; the rest is a format and its values.
function Trial:expect(holds, fault, detail, ...)
  if holds then return end
  self.fault = fault
  error(fault .. (detail and ": " .. detail:format(...) or ""), 0)
end

local function hash(text)
  local sum = 0
  for i = 1, #text do sum = (sum * 31 + text:byte(i)) % 1000003 end
  return sum
end

-- Calls property(trial, rng) for `count` seeds at effort 1. Runs of different names get different
-- numbers from a seed. A property may keep text for the report in `trial.state`. `rareSeeds` are
-- later ones that are always run, for scenes too intricate to write out.
function trials.run(name, count, property, rareSeeds)
  local seeds = { ONLY }
  for seed = 1, ONLY and 0 or math.ceil(count * shapes.effort) do seeds[seed] = seed end
  local last = #seeds
  for _, seed in ipairs(not ONLY and rareSeeds or {}) do
    if seed > last then seeds[#seeds + 1] = seed end
  end
  local failed, counts, faults, lines = 0, {}, {}, {}
  for _, seed in ipairs(seeds) do
    local trial = setmetatable({
      seed = seed, rng = random.new(hash(name) * 1000 + seed), notes = {}, state = "", calls = 0,
    }, Trial)
    local ok, problem = pcall(property, trial, trial.rng)
    if not ok then
      local fault = trial.fault or "raised"
      if not counts[fault] then faults[#faults + 1] = fault end
      failed, counts[fault] = failed + 1, (counts[fault] or 0) + 1
      if failed <= SHOWN or counts[fault] == 1 then
        lines[#lines + 1] = ("seed %d: %s\n    %s\n    %s"):format(seed, tostring(problem),
          table.concat(trial.notes, " ") .. " " .. trial.state, lastCall(trial))
      end
    end
  end
  if failed == 0 then return end
  for i, fault in ipairs(faults) do faults[i] = ("%s: %d"):format(fault, counts[fault]) end
  error(("%d of %d seeds failed (%s)\n%s"):format(failed, #seeds,
    table.concat(faults, "; "), table.concat(lines, "\n")), 2)
end

return trials
