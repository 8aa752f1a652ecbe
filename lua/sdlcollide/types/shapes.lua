---@meta _
-- Definitions of shapes, masks and tile maps, for editors. Nothing runs this file.

---@alias sdlcollide.ShapeType
---| "rect"
---| "circle"
---| "ellipse"
---| "capsule"
---| "segment"
---| "polygon"
---| "chain"
---| "group"
---| "mask"
---| "tileMap"

---A set of points. y points down, and a normal points out of the obstacle.
---@class sdlcollide.Shape: userdata
local Shape = {}

---Whether they overlap. The long form shifts each shape first.
---@param b sdlcollide.Shape
---@return boolean
---@overload fun(self: sdlcollide.Shape, ax: number, ay: number, b: sdlcollide.Shape, bx: number, by: number): boolean
function Shape:overlaps(b) end

---Whether they overlap, or are at most `EPSILON` apart.
---@param b sdlcollide.Shape
---@return boolean
---@overload fun(self: sdlcollide.Shape, ax: number, ay: number, b: sdlcollide.Shape, bx: number, by: number): boolean
function Shape:touches(b) end

---Gives `d, nx, ny, px, py` of the gap, with the point on `b`. An overlap gives 0 and the normal
---`0, 0`; an empty shape gives nil.
---@param b sdlcollide.Shape
---@return number? d
---@return number nx
---@return number ny
---@return number px
---@return number py
---@overload fun(self: sdlcollide.Shape, ax: number, ay: number, b: sdlcollide.Shape, bx: number, by: number): number?, number, number, number, number
function Shape:distance(b) end

---Gives `nx, ny, depth, px, py`, or nil when they don't overlap.
---@param b sdlcollide.Shape
---@return number? nx
---@return number ny
---@return number depth
---@return number px
---@return number py
---@overload fun(self: sdlcollide.Shape, ax: number, ay: number, b: sdlcollide.Shape, bx: number, by: number): number?, number, number, number, number
function Shape:contact(b) end

---Gives `t, nx, ny, px, py` of where it would run into `b`, moving by `(dx, dy)`; or nil.
---@param ax number
---@param ay number
---@param dx number
---@param dy number
---@param b sdlcollide.Shape
---@param bx number
---@param by number
---@return number? t
---@return number nx
---@return number ny
---@return number px
---@return number py
function Shape:sweep(ax, ay, dx, dy, b, bx, by) end

---Gives `t, nx, ny, px, py` of where the ray enters it, or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number? t
---@return number nx
---@return number ny
---@return number px
---@return number py
function Shape:raycast(x1, y1, x2, y2) end

---Whether the point is inside.
---@param x number
---@param y number
---@return boolean
function Shape:containsPoint(x, y) end

---Gives `x, y, w, h`. `tostring` shows them with the type.
---@return number x
---@return number y
---@return number w
---@return number h
function Shape:getBounds() end

---Its constructor's name, such as `"rect"` or `"tileMap"`.
---@return sdlcollide.ShapeType
function Shape:getType() end

---A new shape, placed as `love.graphics.draw` places a sprite. Raises for a tile map.
---@param angle number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@return sdlcollide.Shape
function Shape:transformed(angle, sx, sy, ox, oy) end

---A grid of solid and empty pixels, which count from 0.
---@class sdlcollide.Mask: sdlcollide.Shape
local Mask = {}

---Whether the pixel is solid; false outside.
---@param x number
---@param y number
---@return boolean
function Mask:get(x, y) end

---Sets or clears a pixel; does nothing outside.
---@param x number
---@param y number
---@param solid boolean
function Mask:set(x, y, solid) end

---Sets the pixels whose centres are in the shape, and gives how many changed.
---@param shape sdlcollide.Shape
---@param x? number
---@param y? number
---@return integer changed
function Mask:fill(shape, x, y) end

---Clears the pixels whose centres are in the shape, and gives how many changed.
---@param shape sdlcollide.Shape
---@param x? number
---@param y? number
---@return integer changed
function Mask:erase(shape, x, y) end

---Clears the pixels whose centres are outside the shape, and gives how many changed.
---@param shape sdlcollide.Shape
---@param x? number
---@param y? number
---@return integer changed
function Mask:intersect(shape, x, y) end

---Swaps solid and empty, in place.
function Mask:invert() end

---Gives `w, h`.
---@return integer w
---@return integer h
function Mask:getSize() end

---The number of solid pixels.
---@return integer
function Mask:count() end

---Gives `x, y, w, h` of the tight box round the solid pixels.
---@return integer x
---@return integer y
---@return integer w
---@return integer h
function Mask:getSolidBounds() end

---Gives `nx, ny` of the outline, smoothed over `radius` pixels (default 4, at most 1,024); nil
---where the pixels balance, as deep inside or in open air.
---@param x number
---@param y number
---@param radius? number
---@return number? nx
---@return number ny
function Mask:normalAt(x, y, radius) end

---The number of pixels that two masks share, with positions floored.
---@param ax number
---@param ay number
---@param other sdlcollide.Mask
---@param bx number
---@param by number
---@return integer
function Mask:overlapArea(ax, ay, other, bx, by) end

---Gives `x, y` of the solid pixels' centre of mass; nil when there are none.
---@return number? x
---@return number? y
function Mask:getCentroid() end

---A new mask for each connected part, in the order of their first pixels. Pixels that share a
---corner are connected. Each is cropped, and keeps its place.
---@return sdlcollide.Mask[]
function Mask:islands() end

---Closed lists of `x1, y1, x2, y2, ...` along the pixels' edges: each island's clockwise, then its
---holes the other way. With a tolerance they have fewer points, and stay within it.
---@param tolerance? number
---@return integer[][]
function Mask:outlines(tolerance) end

---An independent copy, or a part that keeps its place and is empty outside the mask.
---@param x? number
---@param y? number
---@param w? number
---@param h? number
---@return sdlcollide.Mask
function Mask:clone(x, y, w, h) end

---An independent mask, resampled at pixel centres. `getBounds` gives its whole-number origin, from
---which its `get` and `set` count.
---@param angle number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@return sdlcollide.Mask
function Mask:transformed(angle, sx, sy, ox, oy) end

---A new surface, white where the mask is solid and transparent elsewhere.
---@return sdlcollide.Surface
function Mask:toSurface() end

---@alias sdlcollide.CellLoop fun(): col: integer, row: integer, id: integer

---@class sdlcollide.TileOptions
---@field oneWay? boolean|sdlcollide.Side the only side that blocks; true is "up". Default: false

---A grid of tile ids. Columns and rows count from 1, and id 0 is empty.
---@class sdlcollide.TileMap: sdlcollide.Shape
local TileMap = {}

---The cell's id; 0 outside.
---@param col integer
---@param row integer
---@return integer id
function TileMap:get(col, row) end

---Sets the cell's id, from 0 to 2^32 - 1. Raises outside.
---@param col integer
---@param row integer
---@param id integer
function TileMap:set(col, row, id) end

---Gives an id a shape in tile coordinates, or `false` for nothing solid. It may be any shape but a
---tile map, and must not overhang its cell.
---@param id integer
---@param shape sdlcollide.Shape|false
---@param options? sdlcollide.TileOptions
function TileMap:define(id, shape, options) end

---Gives `cols, rows`.
---@return integer cols
---@return integer rows
function TileMap:getSize() end

---Gives `col, row` of a point, also outside the map.
---@param x number
---@param y number
---@return integer col
---@return integer row
function TileMap:cellAt(x, y) end

---Gives `x, y, w, h` of a cell.
---@param col integer
---@param row integer
---@return number x
---@return number y
---@return number w
---@return number h
function TileMap:getCellBounds(col, row) end

---An iterator over `col, row, id` of the non-zero cells whose boxes the shape overlaps, solid or
---not.
---@param shape sdlcollide.Shape
---@param x number
---@param y number
---@return sdlcollide.CellLoop
function TileMap:cells(shape, x, y) end

---A copy with its own cells and definitions. The tiles' shapes are shared.
---@return sdlcollide.TileMap
function TileMap:clone() end
