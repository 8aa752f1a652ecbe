function love.conf(t)
  t.identity = "shipped"
  for name in pairs(t.modules) do t.modules[name] = name == "thread" end
end

-- The default handler would show the error and wait for a key.
function love.errorhandler(problem)
  print(debug.traceback(problem))
  os.exit(1)
end
