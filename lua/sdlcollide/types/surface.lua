---@meta _
-- Definitions of surfaces, for editors. Nothing runs this file.

---@class sdlcollide.SurfaceOptions
---@field colorKey? integer[] `{r, g, b}`: this colour is transparent too. Default: none
---@field alphaThreshold? integer the least alpha of a solid pixel. Default: 128
---A larger image is refused before it is decoded. At most 2^30. Default: 2^26.
---@field maxPixels? integer

---An image, whose pixels are solid or transparent. Pixels count from 0.
---@class sdlcollide.Surface: userdata
local Surface = {}

---Gives `w, h`.
---@return integer w
---@return integer h
function Surface:getSize() end

---Gives `r, g, b, a`. Raises outside the surface.
---@param x number
---@param y number
---@return integer r
---@return integer g
---@return integer b
---@return integer a
function Surface:getPixel(x, y) end

---Sets a pixel; `a` defaults to 255. Raises outside the surface.
---@param x number
---@param y number
---@param r integer
---@param g integer
---@param b integer
---@param a? integer
function Surface:setPixel(x, y, r, g, b, a) end

---Replaces the rect's pixels that are inside, without blending.
---@param x number
---@param y number
---@param w number
---@param h number
---@param r integer
---@param g integer
---@param b integer
---@param a? integer
function Surface:fillRect(x, y, w, h, r, g, b, a) end

---Replaces the pixels whose centres are in the shape, without blending.
---@param shape sdlcollide.Shape
---@param x number
---@param y number
---@param r integer
---@param g integer
---@param b integer
---@param a? integer
function Surface:fill(shape, x, y, r, g, b, a) end

---A string, as `newSurface` takes it, of the whole or of a part. Outside is transparent black.
---@param x? number
---@param y? number
---@param w? number
---@param h? number
---@return string rgba
function Surface:getPixels(x, y, w, h) end

---Gives `true`, or `nil, message`.
---@param path string
---@return boolean? saved
---@return string? message
function Surface:savePNG(path) end

---Sets the colour key, or with no colour clears it.
---@param r? integer
---@param g? integer
---@param b? integer
function Surface:setColorKey(r, g, b) end

---Sets the least alpha of a solid pixel.
---@param n integer
function Surface:setAlphaThreshold(n) end

---A new mask of the whole surface, or of a frame that lies inside it.
---@param x? integer
---@param y? integer
---@param w? integer
---@param h? integer
---@return sdlcollide.Mask
function Surface:toMask(x, y, w, h) end

---A new mask of the solid pixels that differ from a colour by at most `tolerance` (default 0) in
---each channel.
---@param r integer
---@param g integer
---@param b integer
---@param tolerance? number
---@return sdlcollide.Mask
function Surface:colorMask(r, g, b, tolerance) end

---Whether the pixel is transparent, or outside the surface.
---@param x number
---@param y number
---@return boolean
function Surface:isTransparent(x, y) end

---Whether a pixel is solid in both. It looks at every `skip`-th row and column (default 1), from
---the top-left of the shared area.
---@param ax number
---@param ay number
---@param b sdlcollide.Surface
---@param bx number
---@param by number
---@param skip? integer
---@return boolean
function Surface:collidePixel(ax, ay, b, bx, by, skip) end

---Whether the surfaces' boxes overlap or touch.
---@param ax number
---@param ay number
---@param b sdlcollide.Surface
---@param bx number
---@param by number
---@return boolean
function Surface:collideBox(ax, ay, b, bx, by) end

---Gives `sc.collideCircle` for the centres `(x + w//2, y + h//2)` and the radii `(w + h)//4`.
---@param ax number
---@param ay number
---@param b sdlcollide.Surface
---@param bx number
---@param by number
---@param offset? number
---@return boolean
function Surface:collideCircle(ax, ay, b, bx, by, offset) end
