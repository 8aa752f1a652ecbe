-- Checks the module, and the example in docs/love, inside the real LÖVE. .ci/try-love runs this
-- with the example's files beside it, and the example's main.lua as example.lua.
local sc = require("sdlcollide")
local graphics = love.graphics

local function checkImageData()
  for _, format in ipairs({ "rgba8", "rgba16" }) do
    local image = love.image.newImageData(256, 3, format)
    image:mapPixel(function(x, y) return x / 255, y / 255, 1, (255 - x) / 255 end)
    local surface = sc.toSurface(image)
    for x = 0, 255 do
      local r, g, b, a = surface:getPixel(x, 2)
      assert(r == x and g == 2 and b == 255 and a == 255 - x, format)
    end
    assert(surface:toMask():count() == 128 * 3, format)
  end

  local function refuses(image, cause)
    local ok, problem = pcall(sc.toSurface, image)
    assert(not ok and problem:find(cause, 1, true), cause)
  end
  for _, format in ipairs({ "r8", "rgba4", "rgba16f", "rgba32f" }) do
    refuses(love.image.newImageData(2, 2, format), "got " .. format)
  end
  local image = love.image.newImageData(2, 2)
  refuses(graphics.newImage(image), "got Image")
  image:release()
  refuses(image, "released")
end

local function render(draw)
  local canvas = graphics.newCanvas()
  canvas:renderTo(draw)
  return canvas:newImageData()
end

local function isNearWhole(value)
  return math.abs(value - math.floor(value + 0.5)) < 0.01
end

-- A pixel whose centre is on the edge between two of the sprite's is the graphics card's choice.
local function compareWithMask(world, ship)
  local picture = render(function() ship:draw() end)
  local placement = love.math.newTransform(ship:getTransform())
  local drawn, ties, found = 0, 0, {}
  local function isShip(entity) return entity == ship end
  for y = 0, picture:getHeight() - 1 do
    for x = 0, picture:getWidth() - 1 do
      local isDrawn = select(4, picture:getPixel(x, y)) >= 0.5
      if isDrawn then drawn = drawn + 1 end
      if isDrawn ~= (#world:queryPoint(x + 0.5, y + 0.5, isShip, found) > 0) then
        local u, v = placement:inverseTransformPoint(x + 0.5, y + 0.5)
        assert(isNearWhole(u) or isNearWhole(v), ("%d, %d at angle %g"):format(x, y, ship.angle))
        ties = ties + 1
      end
    end
  end
  assert(drawn > 1000 and ties < drawn / 500, ("%d drawn, %d ties"):format(drawn, ties))
  return drawn, ties
end

local function countPixels(picture, matches)
  local count = 0
  for y = 0, picture:getHeight() - 1 do
    for x = 0, picture:getWidth() - 1 do
      if matches(picture:getPixel(x, y)) then count = count + 1 end
    end
  end
  return count
end

local function checkExample(screenshot)
  local world = sc.newWorld()
  sc.newWorld = function() return world end
  require("example")
  love.load()
  local ship = world:getBodies()[1]:getEntity()

  local drawn, ties = 0, 0
  love.mouse.getPosition = function() return 0, 0 end
  for _, dt in ipairs({ 0, math.pi, 0.3, 1.1, 1.7, 2.3, 1.3, 1.9, 2.9 }) do
    love.update(dt)
    assert(not ship.hit, "the pointer is far away")
    local moreDrawn, moreTies = compareWithMask(world, ship)
    drawn, ties = drawn + moreDrawn, ties + moreTies
  end
  print(("%d pixels drawn; %d differ from the mask, by a tie"):format(drawn, ties))

  local _, t = world:raycast(ship.x, 0, ship.x, ship.y)
  love.mouse.getPosition = function() return ship.x, t * ship.y - 6 end
  love.update(0)
  assert(ship.hit, "the pointer is on the ship")
  local picture = render(function()
    graphics.clear(graphics.getBackgroundColor())
    love.draw()
  end)
  local outline = countPixels(picture, function(r, g, b) return g > 1.3 * math.max(r, b) end)
  assert(outline > 300, "no outline was drawn")
  local file = assert(io.open(screenshot, "wb"))
  file:write(picture:encode("png"):getString())
  file:close()
end

-- The default handler would show the error and wait for a key.
function love.errorhandler(problem)
  print(debug.traceback(problem))
  os.exit(1)
end

function love.run()
  checkImageData()
  checkExample(arg[2])
  return function() return 0 end
end
