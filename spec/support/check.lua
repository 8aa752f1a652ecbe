-- Assertions that many specs share.
local check = {}

local jit = rawget(_G, "jit")

-- Asserts that fn raises an error whose text holds each plain fragment, and returns that text.
function check.raises(fn, ...)
  local ok, problem = pcall(fn)
  if ok then error("expected an error, but the call succeeded", 2) end
  local message = tostring(problem)
  for _, fragment in ipairs({ ... }) do
    if not message:find(fragment, 1, true) then
      error(("expected an error that holds %q, got: %s"):format(fragment, message), 2)
    end
  end
  return message
end

local function allocatedBy(fn)
  local before = collectgarbage("count")
  fn()
  return (collectgarbage("count") - before) * 1024
end

-- The bytes that one call of fn allocates, after three calls that let buffers and stacks grow.
-- LuaJIT's compiler is off meanwhile, because its traces count as allocations.
function check.garbage(fn)
  local compiling = jit and jit.status()
  if compiling then
    jit.off()
    jit.flush()
  end
  collectgarbage("stop")
  local ok, result = pcall(function()
    for _ = 1, 3 do allocatedBy(fn) end
    return allocatedBy(fn)
  end)
  collectgarbage("restart")
  if compiling then jit.on() end
  if not ok then error(result, 0) end
  return result
end

local function isNear(expected, actual, tolerance)
  if type(expected) == "number" then
    return type(actual) == "number"
      and (expected == actual or math.abs(expected - actual) <= tolerance)
  end
  if type(expected) ~= "table" or type(actual) ~= "table" then return expected == actual end
  if #expected ~= #actual then return false end
  for i = 1, #expected do
    if not isNear(expected[i], actual[i], tolerance) then return false end
  end
  return true
end

local function show(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for i = 1, #value do parts[i] = show(value[i]) end
  return "{" .. table.concat(parts, ", ") .. "}"
end

-- Asserts that two numbers, or two lists of numbers, differ by at most tolerance (default 1e-9).
function check.near(expected, actual, tolerance)
  tolerance = tolerance or 1e-9
  if not isNear(expected, actual, tolerance) then
    error(("expected %s within %g, got %s"):format(show(expected), tolerance, show(actual)), 2)
  end
end

return check
