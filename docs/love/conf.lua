function love.conf(t)
  t.window.title = "sdlcollide: move the pointer over the ship"
  t.window.width, t.window.height = 480, 360
  t.modules.audio = false
end
