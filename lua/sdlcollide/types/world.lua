---@meta _
-- Definitions of worlds and hooks, for editors. Nothing runs this file.

---@alias sdlcollide.Hook fun(self: any, other: any, body: sdlcollide.Body, otherBody: sdlcollide.Body)

---A game's own object. Any table will do, with or without these hooks.
---@class sdlcollide.Entity
---Called in the first `testCollisions` in which the pair collides, just before `HandleCollision`.
---@field BeginCollision? sdlcollide.Hook
---Called once in every `testCollisions` in which the pair collides.
---@field HandleCollision? sdlcollide.Hook
---Called in the first `testCollisions` in which the pair no longer collides, for any reason.
---@field EndCollision? sdlcollide.Hook

---@alias sdlcollide.Filter
---| sdlcollide.Layers # the bodies on those layers
---| sdlcollide.Body # what it is against; for paths, views and space, what blocks it
---| fun(entity: any, body: sdlcollide.Body): any

---@alias sdlcollide.PairLoop fun(): a: any, b: any, bodyA: sdlcollide.Body, bodyB: sdlcollide.Body

---@class sdlcollide.RayHit
---@field body sdlcollide.Body what the ray hit
---@field t number how far along the ray, from 0 to 1
---@field tOut number where it first leaves that body again; 1 if it ends inside
---@field nx number the normal
---@field ny number the normal
---@field px number the point
---@field py number the point
---@field col? integer a tile map's cell
---@field row? integer a tile map's cell

---Holds bodies, and finds those that collide.
---@class sdlcollide.World: userdata
local World = {}

---A new body. The entity is any table or userdata but a body.
---@param entity sdlcollide.Entity|table|userdata
---@param shape sdlcollide.Shape
---@param options? sdlcollide.BodyOptions
---@return sdlcollide.Body
function World:add(entity, shape, options) end

---Removes one body, or all of an entity's, and gives how many went.
---@param bodyOrEntity sdlcollide.Body|table|userdata
---@return integer removed
function World:remove(bodyOrEntity) end

---Removes every body.
function World:clear() end

---The number of bodies, inactive ones included.
---@return integer
function World:count() end

---A new list of all bodies, or of one entity's, oldest first.
---@param entity? table|userdata
---@return sdlcollide.Body[]
function World:getBodies(entity) end

---Finds the pairs that collide, calls their hooks, and gives their number.
---@return integer pairs
function World:testCollisions() end

---An iterator over `a, b, bodyA, bodyB` of the pairs that collide. It calls no hooks.
---@return sdlcollide.PairLoop
function World:collisions() end

---Carries every active body along its velocity for `dt` seconds.
---@param dt number
function World:advance(dt) end

---`advance`, then `testCollisions`.
---@param dt number
---@return integer pairs
function World:step(dt) end

---A list of the bodies that contain the point.
---@param x number
---@param y number
---@param filter? sdlcollide.Filter
---@param into? sdlcollide.Body[]
---@return sdlcollide.Body[]
function World:queryPoint(x, y, filter, into) end

---A list of the bodies that overlap the rect.
---@param x number
---@param y number
---@param w number
---@param h number
---@param filter? sdlcollide.Filter
---@param into? sdlcollide.Body[]
---@return sdlcollide.Body[]
function World:queryRect(x, y, w, h, filter, into) end

---A list of the bodies that overlap the circle.
---@param x number
---@param y number
---@param r number
---@param filter? sdlcollide.Filter
---@param into? sdlcollide.Body[]
---@return sdlcollide.Body[]
function World:queryCircle(x, y, r, filter, into) end

---A list of the bodies that overlap the shape, shifted by `(x, y)`.
---@param shape sdlcollide.Shape
---@param x number
---@param y number
---@param filter? sdlcollide.Filter
---@param into? sdlcollide.Body[]
---@return sdlcollide.Body[]
function World:query(shape, x, y, filter, into) end

---Gives `body, t, nx, ny, px, py` of the ray's nearest hit, or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? sdlcollide.Filter
---@return sdlcollide.Body? body
---@return number t
---@return number nx
---@return number ny
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function World:raycast(x1, y1, x2, y2, filter) end

---Gives `body, t, nx, ny, px, py` of a moving shape's nearest hit, or nil.
---@param shape sdlcollide.Shape
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param filter? sdlcollide.Filter
---@return sdlcollide.Body? body
---@return number t
---@return number nx
---@return number ny
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function World:sweep(shape, x, y, dx, dy, filter) end

---A new list of each body's first hit, nearest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? sdlcollide.Filter
---@return sdlcollide.RayHit[]
function World:raycastAll(x1, y1, x2, y2, filter) end

---Gives `body, d, nx, ny, px, py` of the nearest surface, or nil. From inside, `d` is 0.
---@param x number
---@param y number
---@param maxDistance? number
---@param filter? sdlcollide.Filter
---@return sdlcollide.Body? body
---@return number d
---@return number nx
---@return number ny
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function World:nearest(x, y, maxDistance, filter) end

---The polygon that is seen from a point, as `{x1, y1, ...}`. With angles it is a cone, and starts
---with the eye.
---@param x number
---@param y number
---@param radius number
---@param filter? sdlcollide.Filter
---@param into? number[]
---@param from? number
---@param to? number clockwise of `from`, by at most a whole turn
---@return number[]
function World:visibility(x, y, radius, filter, into, from, to) end

---A near `x, y` where the shape overlaps nothing, or nil.
---@param shape sdlcollide.Shape
---@param x number
---@param y number
---@param maxDistance number
---@param filter? sdlcollide.Filter
---@return number? x
---@return number y
function World:findSpace(shape, x, y, maxDistance, filter) end

---A world at one moment, for `restore`.
---@class sdlcollide.State

---A state to roll back to. The entities' own fields are not in it.
---@param into? sdlcollide.State an old state to reuse
---@return sdlcollide.State
function World:save(into) end

---Puts the world, its bodies, and their masks and tile maps back as they were. It calls no hooks.
---@param state sdlcollide.State
function World:restore(state) end

---16 hex digits, which are equal for equal states.
---@return string
function World:checksum() end

---The whole world as a string, for `sc.decodeWorld`.
---@param nameOf fun(entity: any): string|number gives each entity a name of its own
---@return string bytes
function World:encode(nameOf) end
