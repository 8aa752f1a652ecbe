---@meta sdlcollide.window
-- Definitions of the window, for editors. Nothing runs this file.

---@class sdlcollide.WindowOptions
---@field title? string the title bar's text. Default: `"sdlcollide"`
---Needs no display: `present` returns at once, and no key is ever down. Default: false.
---@field offscreen? boolean

---A canvas, a keyboard and a 60 Hz clock.
---@class sdlcollide.Window: userdata
local Window = {}

---Shows the frame, waits for the next 60th of a second and reads the keyboard. False once the
---player has asked to close the window.
---@return boolean open
function Window:present() end

---Whether the key was down at the last `present`.
---@param key string
---@return boolean
function Window:isDown(key) end

---Whether the key went down between the last two calls of `present`. Auto-repeat does not count.
---@param key string
---@return boolean
function Window:wasPressed(key) end

---Sets the colour of figures and text, and the tint and opacity of sprites. It is white at first.
---@param r number
---@param g number
---@param b number
---@param a? number
function Window:setColor(r, g, b, a) end

---Fills the frame; black by default.
---@param r? number
---@param g? number
---@param b? number
function Window:clear(r, g, b) end

---Draws a sprite, placed as `setTransform` places a body.
---@param surface sdlcollide.Surface
---@param x number
---@param y number
---@param angle? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
function Window:draw(surface, x, y, angle, sx, sy, ox, oy) end

---Draws one frame of a sprite sheet.
---@param surface sdlcollide.Surface
---@param frameX integer
---@param frameY integer
---@param frameW integer
---@param frameH integer
---@param x number
---@param y number
---@param angle? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
function Window:drawFrame(surface, frameX, frameY, frameW, frameH, x, y, angle, sx, sy, ox, oy) end

---Covers the pixels whose centres are in the rect.
---@param x number
---@param y number
---@param w number
---@param h number
function Window:fillRect(x, y, w, h) end

---Covers the pixels whose centres are in the circle.
---@param cx number
---@param cy number
---@param r number
function Window:fillCircle(cx, cy, r) end

---Draws a line one pixel wide, with both ends.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function Window:line(x1, y1, x2, y2) end

---Draws text with its top at `y`. `align` is `"left"` (default), `"center"` or `"right"`.
---@param text string
---@param x number
---@param y number
---@param scale? number
---@param align? "left"|"center"|"right"
function Window:text(text, x, y, scale, align) end

---Gives `w, h` as opened. When the player resizes the window, the picture is stretched.
---@return integer w
---@return integer h
function Window:getSize() end

---The frame, as a new opaque surface.
---@return sdlcollide.Surface
function Window:toSurface() end

---Closes it, as do collection and `<close>`. It may be repeated; any other call after it raises.
function Window:close() end

---What `require "sdlcollide.window"` gives.
---@class sdlcollide.WindowModule
local windows = {}

---A window, or `nil, message`, as when there is no display. Sides are 1 to 4,096.
---@param w integer
---@param h integer
---@param options? sdlcollide.WindowOptions
---@return sdlcollide.Window? window
---@return string? message
function windows.open(w, h, options) end

return windows
