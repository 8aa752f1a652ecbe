-- Seeded random numbers that are the same on every Lua, so a failing seed fails everywhere.
-- This is the Park-Miller generator: its products stay below 2^53, so doubles hold them exactly.
local MODULUS, MULTIPLIER = 2147483647, 48271

local Random = {}
Random.__index = Random

-- A number strictly between 0 and 1.
local function draw(rng)
  rng.state = rng.state * MULTIPLIER % MODULUS
  return rng.state / MODULUS
end

-- A whole number from lo to hi, both included.
function Random:int(lo, hi)
  return lo + math.floor(draw(self) * (hi - lo + 1))
end

function Random:real(lo, hi)
  return lo + draw(self) * (hi - lo)
end

function Random:pick(list)
  return list[self:int(1, #list)]
end

function Random:chance(probability)
  return draw(self) < probability
end

local random = {}

function random.new(seed)
  local rng = setmetatable({ state = seed % (MODULUS - 1) + 1 }, Random)
  -- Neighbouring seeds start with small, similar numbers.
  for _ = 1, 4 do draw(rng) end
  return rng
end

return random
