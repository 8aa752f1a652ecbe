-- A game with hot loops, so that LuaJIT compiles them: lifts, crates, swords and shots, with hooks
-- that remove bodies and raise errors, and saving and restoring at every kind of moment. It gives
-- all that it saw, as a list of numbers and strings.
return function(sc, seed, frames)
  local log, length = {}, 0
  local function note(value)
    length = length + 1
    log[length] = value or false
  end
  local function noteBody(body) note(body and body:getEntity().id) end
  local function noteHit(body, a, b, c, d)
    noteBody(body)
    note(a and a + 3 * b + 5 * c + 7 * d)
  end
  local function noteError(ok, problem) note(ok or tostring(problem):match("^[^\n]*")) end
  local function draw(n)
    seed = seed * 16807 % 2147483647
    return seed % n + 1
  end

  local world, count = sc.newWorld(), 0
  local BOX, BALL, PLANK = sc.rect(0, 0, 10, 10), sc.circle(5, 5, 5), sc.rect(0, 0, 50, 6)
  local Entity, lifts, actors, states, found = {}, {}, {}, {}, {}
  Entity.__index = Entity
  local function add(shape, options)
    count = count + 1
    return world:add(setmetatable({ id = count }, Entity), shape, options)
  end
  local function spawn(place)
    local body = add(draw(2) == 1 and BOX or BALL, {
      x = 20 + draw(560), y = 20 + draw(130), pushable = draw(3) == 1, carrier = draw(4) == 1,
      layer = draw(9) == 1 and "team " .. draw(20) or nil, mass = draw(9) == 1 and 1 or nil,
    })
    if draw(4) == 1 then add(BOX, { sensor = true }):attach(body, 9, 0) end
    actors[place] = body
  end
  local function restore() world:restore(states[draw(#states)]) end

  local map = sc.tileMap(40, 14, 16, 16)
  for col = 1, 40 do
    for row = 1, 14 do map:set(col, row, (col % 39 == 1 or row % 13 == 1) and 1 or 0) end
  end
  add(map, { static = true })
  for i = 1, 8 do
    lifts[i] = add(PLANK, { x = 65 * i - 20, y = 170, oneWay = i % 3 == 0, carrier = true })
  end
  for place = 1, 40 do spawn(place) end
  states[1] = world:save()

  function Entity.HandleCollision(self, other, body, otherBody)
    note(self.id + other.id / 1024)
    note(select(3, body:contact(otherBody)))
    local luck = draw(300)
    if luck == 1 and other.id > 9 then otherBody:remove() end
    if luck == 2 and self.id > 9 then world:remove(self) end
    if luck == 3 then spawn(draw(#actors)) end
    if luck == 4 then error("a hook failed") end
    if luck == 5 then restore() end
    if luck == 6 then body:setPosition(0 / 0, 0) end
    if luck == 7 then noteError(pcall(body.shove, body, 2, -1)) end
    if luck == 8 then noteError(pcall(body.attach, body, otherBody)) end
    if luck == 9 then body:reset() end
  end
  Entity.BeginCollision = Entity.HandleCollision
  function Entity.EndCollision(_, other, _, otherBody)
    note(other.id)
    note(otherBody:isRemoved())
  end

  local function act(body, frame)
    local carryX, carryY = body:getCarry()
    local x, y, hitCount = body:walk(draw(7) - 4, 3)
    note(x + 3 * y + 5 * carryX + 7 * carryY)
    noteHit(body:getHit(hitCount + draw(2) % 2 + (hitCount == 0 and 1 or 0)))
    noteHit(body:getFloor())
    noteBody(body:getCrusher())
    if frame % 4 == 0 then note((body:move(draw(21) - 11, -draw(20)))) end
    noteHit(world:raycast(x, y, x + 60, y + 40, body))
    world:queryRect(x - 20, y - 20, 50, 50, draw(3) == 1 and "team " .. draw(20) or nil, found)
    for i = 1, #found do noteBody(found[i]) end
  end

  for frame = 1, frames do
    for i, lift in ipairs(lifts) do
      local way = (frame + 7 * i) % 60 < 30 and 2 or -2
      if not lift:getParent() and not lift:isRemoved() then
        note(select(3, lift:shove(i % 2 * way, (i + 1) % 2 * way)))
      end
    end
    for place = 1, #actors do
      local body, luck = actors[place], draw(400)
      if body:isRemoved() then
        noteHit(body:getFloor())
        spawn(place)
      elseif body:getParent() then
        noteError(pcall(body.walk, body, 1, 1))
        body:detach()
      else
        act(body, frame)
      end
      if luck == 1 then restore() end
      if luck == 2 then world:save(states[draw(#states)]) end
      if luck == 3 then map:set(1 + draw(38), 13, draw(2) - 1) end
      if luck < 12 then body:remove() end
    end
    for a, b, _, bBody in world:collisions() do
      note(a.id + b.id / 1024)
      local luck = draw(300)
      if luck == 1 then restore() end
      if luck == 2 and b.id > 9 then bBody:remove() end
    end
    noteError(pcall(world.step, world, 1 / 60))
    if frame % 10 == 0 then states[math.min(#states + 1, 4)] = world:save() end
    note(world:checksum())
  end
  return log
end
