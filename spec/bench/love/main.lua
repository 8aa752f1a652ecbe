-- luacheck: globals love arg
-- Runs a script of the folder above inside LÖVE: love spec/bench/love SCRIPT WORKLOAD SIZE
function love.run()
  local script = assert(arg[2], "arguments: SCRIPT WORKLOAD SIZE")
  arg = { unpack(arg, 3) }
  dofile(script)
  os.exit(0)
end
