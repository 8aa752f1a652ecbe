#!/usr/bin/env lua
os.exit(require("sdlcollide.demo.command").main(arg))
