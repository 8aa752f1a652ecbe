-- Driving the garbage collector, the same way on every Lua.
local collector = {}

-- Makes garbage that calls fn when it is collected. It holds `kept`, which fn receives.
function collector.onCollect(fn, kept)
  local function finalize() fn(kept) end
  if newproxy then
    getmetatable(newproxy(true)).__gc = finalize
  else
    setmetatable({}, { __gc = finalize })
  end
end

-- Collects twice, since what has a finalizer is freed by the second collection.
function collector.collect()
  collectgarbage()
  collectgarbage()
end

-- From now on a whole collection runs wherever Lua could run a step of one.
function collector.atEveryAllocation()
  collectgarbage("setpause", 0)
  if _VERSION == "Lua 5.4" then
    collectgarbage("incremental", 0, 1000, 40)
  else
    collectgarbage("setstepmul", _VERSION == "Lua 5.1" and 0 or 0x7fffffff)
  end
  collectgarbage("restart")
  collectgarbage()
end

-- The modes of SDLCOLLIDE_GC.
collector.modes = {
  -- It never rests between collections, and works at the top speed of Lua 5.4. Its steps are
  -- small there, so that calls meet a collection at every stage.
  eager = function()
    collectgarbage("setpause", 0)
    collectgarbage("setstepmul", 1000)
    if _VERSION == "Lua 5.4" then collectgarbage("incremental", 0, 1000, 5) end
  end,
  -- A young collection each time that memory grows by 1%. Lua 5.4 only.
  generational = function() collectgarbage("generational", 1, 20) end,
}

return collector
