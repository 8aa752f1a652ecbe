-- Runs the specs of image files inside LÖVE, where love.image stands in for libpng and libjpeg.
function love.run()
  require("sdlcollide")
  assert(not pcall(require, "sdlcollide.image"), "the image module is there")
  rawset(_G, "arg", { [0] = "busted", "--config-file=" .. arg[2], "--exclude-tags=libjpeg",
    "spec/image" })
  dofile("spec/support/busted.lua")
  return function() return 0 end
end
