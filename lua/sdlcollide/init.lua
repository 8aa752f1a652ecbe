return require "sdlcollide.core"
