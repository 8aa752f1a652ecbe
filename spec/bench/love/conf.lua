-- luacheck: globals love
-- Physics alone, so that no display is needed.
function love.conf(settings)
  for name in pairs(settings.modules) do settings.modules[name] = name == "physics" end
end

-- The usual handler would open a window.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
