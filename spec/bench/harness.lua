-- What the contestants in Lua share. Each prints one line, which run.lua reads.
local harness = {}

-- The generator of every workload: draw(n) is 0 to n - 1.
function harness.generator(seed)
  return function(n)
    seed = seed * 16807 % 2147483647
    return seed % n
  end
end

-- Repeats `pass` for BENCH_SECONDS. Gives the nanoseconds of one, and the answer of the first.
function harness.time(pass)
  local least = tonumber(os.getenv("BENCH_SECONDS") or 0.1)
  collectgarbage()
  local start = os.clock()
  local answer, passes = pass(), 1
  while os.clock() - start < least do
    pass()
    passes = passes + 1
  end
  return (os.clock() - start) * 1e9 / passes, answer
end

-- The same, for one of the `count` things that a pass does.
function harness.timeEach(count, pass)
  local nanoseconds, answer = harness.time(pass)
  return nanoseconds / count, answer
end

function harness.report(nanoseconds, checksum, bytes)
  print(("ns=%.2f checksum=%s"):format(nanoseconds, tostring(checksum))
    .. (bytes and (" bytes=%g"):format(bytes) or ""))
end

-- Runs the workload that the command line names, with its size.
function harness.main(workloads, arguments)
  local workload, size = workloads[arguments[1]], tonumber(arguments[2])
  if not (workload and size) then
    local names = {}
    for name in pairs(workloads) do names[#names + 1] = name end
    table.sort(names)
    io.stderr:write("arguments: ", table.concat(names, "|"), " SIZE\n")
    os.exit(2)
  end
  harness.report(workload(size))
  os.exit(0) -- without closing the state, for the sake of probe.c
end

return harness
