---@meta _
-- Definitions of bodies, for editors. Nothing runs this file.

---A layer's name, or a list of names.
---@alias sdlcollide.Layers string|string[]

---@alias sdlcollide.Response
---| "slide" # goes on along the surface
---| "stop"
---| "bounce" # is reflected for the rest of the distance
---| "cross" # goes through, and lists what would have blocked it

---Gives the response to one body or tile. Nil or false lets the mover through, and lists no hit.
---@alias sdlcollide.ResponseFunction fun(entity: any, body: sdlcollide.Body, col?: integer, row?: integer): sdlcollide.Response|false|nil

---@alias sdlcollide.Side "up"|"down"|"left"|"right"

---@class sdlcollide.BodyOptions
---@field x? number the position, by which the shape is shifted. Default: 0
---@field y? number the position, by which the shape is shifted. Default: 0
---@field layer? string the name of its layer. Default: `"default"`
---@field against? sdlcollide.Layers the layers for which its hooks are called. Default: all
---@field blockedBy? sdlcollide.Layers the layers that stop it. Default: as `against`
---@field z? number its first depth plane. `getZ` gives `z, zSpan`. Default: 0
---@field zSpan? number how far it reaches in depth. Default: 0
---@field static? boolean whether it is scenery. Two static bodies never collide. Default: false
---Whether it is there at all: an inactive body collides with nothing, and is not advanced. Default: true.
---@field active? boolean
---Whether it is only reported, and neither blocks nor is blocked. Default: false.
---@field sensor? boolean
---@field team? integer bodies of one team never collide with or block each other. Default: none
---The only side from which it blocks; true is `"up"`. Default: false.
---@field oneWay? boolean|sdlcollide.Side
---Whether it ignores the one-way surfaces that it could stand on. Default: false.
---@field dropThrough? boolean
---@field upX? number its up, made unit length. Give `upY` too. Default: 0
---@field upY? number its up, made unit length. Give `upX` too. Default: -1
---Whether `walk` slides it down steep slopes, and up overhangs. Default: false.
---@field slideOnWalls? boolean
---@field maxSlope? number the steepest slope that is a floor, from 0 to π/2. Default: π/4
---@field stepHeight? number the highest step that it walks up. Default: 0
---@field carrier? boolean whether its riders go with it in `move` and `walk`. Default: false
---@field pushable? boolean whether a `move` or `walk` that it blocks pushes it. Default: false
---@field vx? number the velocity, in units a second. Default: 0
---@field vy? number the velocity, in units a second. Default: 0
---@field mass? number its mass: above 0, or nil. A body with a mass bounces. Default: none
---@field restitution? number how well it bounces, from 0 to 1. Default: 1
---@field friction? number how much a bounce slows its slide along a surface. Default: 0
---@field deceleration? number the speed that it loses each second, in `advance`. Default: 0

---A shape at a position in a world.
---@class sdlcollide.Body: userdata
local Body = {}

---The position, by which the shape is shifted.
---@return number x
---@return number y
function Body:getPosition() end

---Sets the position, by which the shape is shifted.
---@param x number
---@param y number
function Body:setPosition(x, y) end

---The name of its layer.
---@return string
function Body:getLayer() end

---Sets the name of its layer.
---@param layer string
function Body:setLayer(layer) end

---The layers for which its hooks are called. Nil means all.
---@return string[]?
function Body:getAgainst() end

---Sets the layers for which its hooks are called. Nil means all.
---@param against sdlcollide.Layers|nil
function Body:setAgainst(against) end

---The layers that stop it. Nil means as `against`.
---@return string[]?
function Body:getBlockedBy() end

---Sets the layers that stop it. Nil means as `against`.
---@param blockedBy sdlcollide.Layers|nil
function Body:setBlockedBy(blockedBy) end

---Its first depth plane. `getZ` gives `z, zSpan`.
---@return number z
---@return number zSpan
function Body:getZ() end

---Sets its first depth plane. `getZ` gives `z, zSpan`.
---@param z number
---@param zSpan? number
function Body:setZ(z, zSpan) end

---How far it reaches in depth.
---@return number
function Body:getZSpan() end

---Sets how far it reaches in depth.
---@param zSpan number
function Body:setZSpan(zSpan) end

---Whether it is scenery. Two static bodies never collide.
---@return boolean
function Body:isStatic() end

---Sets whether it is scenery. Two static bodies never collide.
---@param static boolean
function Body:setStatic(static) end

---Whether it is there at all: an inactive body collides with nothing, and is not advanced.
---@return boolean
function Body:isActive() end

---Sets whether it is there at all: an inactive body collides with nothing, and is not advanced.
---@param active boolean
function Body:setActive(active) end

---Whether it is only reported, and neither blocks nor is blocked.
---@return boolean
function Body:isSensor() end

---Sets whether it is only reported, and neither blocks nor is blocked.
---@param sensor boolean
function Body:setSensor(sensor) end

---Its team, or nil.
---@return integer?
function Body:getTeam() end

---Sets its team, or with nil takes it off one.
---@param team integer|nil
function Body:setTeam(team) end

---Whether it blocks from one side only.
---@return boolean
function Body:isOneWay() end

---The only side from which it blocks, or false.
---@return sdlcollide.Side|false
function Body:getOneWay() end

---Sets the only side from which it blocks; true is `"up"`.
---@param oneWay boolean|sdlcollide.Side
function Body:setOneWay(oneWay) end

---Its up, of length 1.
---@return number upX
---@return number upY
function Body:getUpDirection() end

---Sets its up. A change clears its floor, wall and ceiling.
---@param upX number
---@param upY number
function Body:setUpDirection(upX, upY) end

---Whether `walk` slides it down steep slopes, and up overhangs.
---@return boolean
function Body:isSlideOnWalls() end

---Sets whether `walk` slides it down steep slopes, and up overhangs.
---@param slideOnWalls boolean
function Body:setSlideOnWalls(slideOnWalls) end

---Whether it ignores one-way surfaces.
---@return boolean
function Body:isDropThrough() end

---Sets whether it ignores one-way surfaces.
---@param dropThrough boolean
function Body:setDropThrough(dropThrough) end

---The steepest slope that is a floor, from 0 to π/2.
---@return number
function Body:getMaxSlope() end

---Sets the steepest slope that is a floor, from 0 to π/2.
---@param maxSlope number
function Body:setMaxSlope(maxSlope) end

---The highest step that it walks up.
---@return number
function Body:getStepHeight() end

---Sets the highest step that it walks up.
---@param stepHeight number
function Body:setStepHeight(stepHeight) end

---The velocity, in units a second.
---@return number vx
---@return number vy
function Body:getVelocity() end

---Sets the velocity, in units a second.
---@param vx number
---@param vy number
function Body:setVelocity(vx, vy) end

---Its mass: above 0, or nil. A body with a mass bounces.
---@return number?
function Body:getMass() end

---Sets its mass: above 0, or nil. A body with a mass bounces.
---@param mass number|nil
function Body:setMass(mass) end

---How well it bounces, from 0 to 1.
---@return number
function Body:getRestitution() end

---Sets how well it bounces, from 0 to 1.
---@param restitution number
function Body:setRestitution(restitution) end

---How much a bounce slows its slide along a surface.
---@return number
function Body:getFriction() end

---Sets how much a bounce slows its slide along a surface.
---@param friction number
function Body:setFriction(friction) end

---Whether its riders go with it in `move` and `walk`.
---@return boolean
function Body:isCarrier() end

---Sets whether its riders go with it in `move` and `walk`.
---@param carrier boolean
function Body:setCarrier(carrier) end

---Whether a `move` or `walk` that it blocks pushes it along.
---@return boolean
function Body:isPushable() end

---Sets whether a `move` or `walk` that it blocks pushes it along.
---@param pushable boolean
function Body:setPushable(pushable) end

---The speed that it loses each second, in `advance`.
---@return number
function Body:getDeceleration() end

---Sets the speed that it loses each second, in `advance`.
---@param deceleration number
function Body:setDeceleration(deceleration) end

---The entity that it was added for.
---@return any
function Body:getEntity() end

---Its shape, untransformed.
---@return sdlcollide.Shape|sdlcollide.Mask|sdlcollide.TileMap
function Body:getShape() end

---Replaces the shape, and keeps the transform.
---@param shape sdlcollide.Shape
function Body:setShape(shape) end

---Sets the position and the transform, from `love.graphics.draw`'s numbers.
---@param x number
---@param y number
---@param angle? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
function Body:setTransform(x, y, angle, sx, sy, ox, oy) end

---Gives the numbers that `setTransform` takes.
---@return number x
---@return number y
---@return number angle
---@return number sx
---@return number sy
---@return number ox
---@return number oy
function Body:getTransform() end

---From now on it stands at that point of the parent's shape, and follows it.
---@param parent sdlcollide.Body
---@param x? number
---@param y? number
---@param angle? number on top of the parent's
function Body:attach(parent, x, y, angle) end

---Frees it from its parent, and leaves it where and as it is.
function Body:detach() end

---The body that it is attached to.
---@return sdlcollide.Body|nil
function Body:getParent() end

---Gives `x, y, w, h` in the world.
---@return number x
---@return number y
---@return number w
---@return number h
function Body:getBounds() end

---Whether they overlap and share a `z`, whatever their layers.
---@param otherBody sdlcollide.Body
---@return boolean
function Body:collidesWith(otherBody) end

---Gives `nx, ny, depth, px, py`, or nil. Moving `body` by `depth` along the normal parts them.
---@param otherBody sdlcollide.Body
---@return number? nx
---@return number ny
---@return number depth
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function Body:contact(otherBody) end

---In a hook or a `collisions` loop, where the two first ran into each other; or nil.
---@param otherBody sdlcollide.Body
---@return number? nx
---@return number ny
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function Body:getImpact(otherBody) end

---Makes it fit for reuse: forgets its hits, floor, wall and ceiling, and ends its pairs.
function Body:reset() end

---Takes it out of the world. Twice is harmless, and it still answers its getters.
function Body:remove() end

---Whether it was removed.
---@return boolean
function Body:isRemoved() end

---Gives `x, y, hitCount`. Goes up to what blocks it, then does `"slide"` (default), `"stop"`,
---`"bounce"` or `"cross"`.
---@param dx number
---@param dy number
---@param response? sdlcollide.Response|sdlcollide.ResponseFunction
---@return number x
---@return number y
---@return integer hitCount
function Body:move(dx, dy, response) end

---Gives `x, y, hitCount`. Goes as a side-view character, over slopes and steps.
---@param dx number
---@param dy number
---@param response? sdlcollide.ResponseFunction
---@return number x
---@return number y
---@return integer hitCount
function Body:walk(dx, dy, response) end

---Gives what `move` would, then its first hit as `getHit` would. It changes nothing.
---@param dx number
---@param dy number
---@param response? sdlcollide.Response|sdlcollide.ResponseFunction
---@return number x
---@return number y
---@return integer hitCount
---@return sdlcollide.Body? otherBody
---@return number nx
---@return number ny
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function Body:testMove(dx, dy, response) end

---Moves and turns the body whatever is in its way. It carries its riders, and pushes or crushes
---the bodies that it blocks.
---@param dx number
---@param dy number
---@param turn? number radians to add to its angle
---@return number x
---@return number y
---@return integer crushedCount
function Body:shove(dx, dy, turn) end

---Gives the body that shoved this one when it had no room, while the two overlap.
---@return sdlcollide.Body?
function Body:getCrusher() end

---Gives how far it was carried or pushed since its own last move or walk.
---@return number dx
---@return number dy
function Body:getCarry() end

---Gives `otherBody, nx, ny, px, py` of the last move or walk, in order; nil past the last.
---@param i integer
---@return sdlcollide.Body? otherBody
---@return number nx
---@return number ny
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function Body:getHit(i) end

---Whether the last move or walk ended on a blocker no steeper than `maxSlope`.
---@return boolean
function Body:isOnFloor() end

---Whether the last move or walk ended beside a blocker steeper than `maxSlope`.
---@return boolean
function Body:isOnWall() end

---Whether the last move or walk ended under a blocker no steeper than `maxSlope`.
---@return boolean
function Body:isOnCeiling() end

---The floor at which the last move or walk ended, or nil.
---@return sdlcollide.Body? otherBody
---@return number nx
---@return number ny
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function Body:getFloor() end

---The wall at which the last move or walk ended, or nil.
---@return sdlcollide.Body? otherBody
---@return number nx
---@return number ny
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function Body:getWall() end

---The ceiling at which the last move or walk ended, or nil.
---@return sdlcollide.Body? otherBody
---@return number nx
---@return number ny
---@return number px
---@return number py
---@return integer? col
---@return integer? row
function Body:getCeiling() end

---Whether nothing that blocks it overlaps there. Another shape gets the body's transform.
---@param x number
---@param y number
---@param shape? sdlcollide.Shape
---@return boolean
function Body:fitsAt(x, y, shape) end

---Pushes it out of what it overlaps, and says whether that worked.
---@param maxDistance? number
---@return boolean
function Body:unstick(maxDistance) end
