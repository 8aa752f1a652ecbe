---@meta sdlcollide.core
-- Definitions of the module's functions and fields, for editors. Nothing runs this file.

---@class sdlcollide.Limits
---@field coordinate integer the most of a coordinate, size or velocity, of either sign: 1e8
---@field surfacePixels integer the most pixels in a surface, unless `maxPixels` raises it: 2^26
---@field maskPixels integer the most pixels in a mask: 2^30
---@field tileMapCells integer the most cells in a tile map: 2^26
---@field points integer the most points in a polygon or chain: 4,096
---@field groupPoints integer the most points in all the convex pieces of a group: 2^20
---@field bodies integer the most bodies in a world: 2^22
---@field pairs integer the most pairs in one search: 2^24
---@field layers integer the most layer names in a world: 64
---@field impacts integer the most impacts of one body in one step, before it jams: 64

---What `require "sdlcollide"` gives.
---@class sdlcollide.Module
---@field _VERSION string the release, as major.minor.patch
---The mask kernels in use: `"portable"`, `"sse2"`, `"avx2"` or `"neon"`. The environment variable
---`SDLCOLLIDE_SIMD` forces one; `require` raises if it cannot run.
---@field _SIMD "portable"|"sse2"|"avx2"|"neon"
---@field EPSILON number 1e-6, the tolerance of touching
---@field limits sdlcollide.Limits the most that there may be of each thing
local sc = {}

---A surface from a PNG, BMP, GIF, TGA or JPEG file, or `nil, message`. The path is UTF-8.
---@param path string
---@param options? sdlcollide.SurfaceOptions
---@return sdlcollide.Surface? surface
---@return string? message
function sc.loadSurface(path, options) end

---A surface from a string that holds a whole file, or `nil, message`.
---@param bytes string
---@param options? sdlcollide.SurfaceOptions
---@return sdlcollide.Surface? surface
---@return string? message
function sc.decodeSurface(bytes, options) end

---A surface that is a copy of a LÖVE `ImageData` or a lua-sdl2 `Surface`.
---@param image table|userdata
---@param options? sdlcollide.SurfaceOptions
---@return sdlcollide.Surface
function sc.toSurface(image, options) end

---A transparent surface, or one from a string of `4 * w * h` bytes, row by row.
---@param w integer
---@param h integer
---@param rgba? string
---@return sdlcollide.Surface
function sc.newSurface(w, h, rgba) end

---Whether the rects overlap or touch.
---@param x1 number
---@param y1 number
---@param w1 number
---@param h1 number
---@param x2 number
---@param y2 number
---@param w2 number
---@param h2 number
---@return boolean
function sc.collideBox(x1, y1, w1, h1, x2, y2, w2, h2) end

---Whether `distance² - (r1 + r2)² <= offset²`; `offset` defaults to 0.
---@param x1 number
---@param y1 number
---@param r1 number
---@param x2 number
---@param y2 number
---@param r2 number
---@param offset? number
---@return boolean
function sc.collideCircle(x1, y1, r1, x2, y2, r2, offset) end

---Whether the rects overlap, as shapes do.
---@param x1 number
---@param y1 number
---@param w1 number
---@param h1 number
---@param x2 number
---@param y2 number
---@param w2 number
---@param h2 number
---@return boolean
function sc.rectsOverlap(x1, y1, w1, h1, x2, y2, w2, h2) end

---Whether the circles overlap, as shapes do.
---@param x1 number
---@param y1 number
---@param r1 number
---@param x2 number
---@param y2 number
---@param r2 number
---@return boolean
function sc.circlesOverlap(x1, y1, r1, x2, y2, r2) end

---A rect, from its top-left corner.
---@param x number
---@param y number
---@param w number
---@param h number
---@return sdlcollide.Shape
function sc.rect(x, y, w, h) end

---A circle.
---@param cx number
---@param cy number
---@param r number
---@return sdlcollide.Shape
function sc.circle(cx, cy, r) end

---A true ellipse.
---@param cx number
---@param cy number
---@param rx number
---@param ry number
---@return sdlcollide.Shape
function sc.ellipse(cx, cy, rx, ry) end

---A capsule: a circle when its length is 0, and a segment when its radius is.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param r number
---@return sdlcollide.Shape
function sc.capsule(x1, y1, x2, y2, r) end

---A segment, which is two-sided and has no inside.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return sdlcollide.Shape
function sc.segment(x1, y1, x2, y2) end

---A polygon of 3 or more points, `{x1, y1, x2, y2, ...}`: convex or concave, wound either way. It
---may repeat points and touch itself; one that crosses itself raises.
---@param points number[]
---@return sdlcollide.Shape
function sc.polygon(points) end

---A polygon for the part of a circle between two angles, within `r / 500` of it.
---@param cx number
---@param cy number
---@param r number
---@param from number
---@param to number clockwise of `from`, by at most a whole turn
---@return sdlcollide.Shape
function sc.sector(cx, cy, r, from, to) end

---2 or more points, `{x1, y1, x2, y2, ...}`, joined by segments.
---@param points number[]
---@return sdlcollide.Shape
function sc.chain(points) end

---A list of shapes as one. It holds no masks or tile maps.
---@param shapes sdlcollide.Shape[]
---@return sdlcollide.Shape
function sc.group(shapes) end

---A blank mask, or one from strings of one length, in which `.` and space are empty.
---@param w integer
---@param h integer
---@return sdlcollide.Mask
---@overload fun(rows: string[]): sdlcollide.Mask
function sc.mask(w, h) end

---An empty map, or a copy of the ids `grid[row][col]`, whose rows have one length.
---@param cols integer
---@param rows integer
---@param tileW number
---@param tileH number
---@return sdlcollide.TileMap
---@overload fun(grid: integer[][], tileW: number, tileH: number): sdlcollide.TileMap
function sc.tileMap(cols, rows, tileW, tileH) end

---An empty world.
---@return sdlcollide.World
function sc.newWorld() end

---A new world from the bytes that `world:encode` gave, or `nil, message`.
---@param bytes string
---@param entityOf fun(name: string|number): table|userdata
---@return sdlcollide.World?
---@return string? message
function sc.decodeWorld(bytes, entityOf) end

return sc
