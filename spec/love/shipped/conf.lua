function love.conf(t)
  t.identity = "shipped"
  for _, name in ipairs({ "audio", "graphics", "image", "joystick", "sound", "window" }) do
    t.modules[name] = false
  end
end

-- The default handler would show the error and wait for a key.
function love.errorhandler(problem)
  print(debug.traceback(problem))
  os.exit(1)
end
