-- Plays job.lua with player.lua in LÖVE's own world, and prints "> x y" for each frame.
local Player = require("player")
local job = require("job")

local KEY_NAMES = { space = "jump", lshift = "dash" }

local function addSolid(world, box, kind)
  if box.points then
    local body, flat = love.physics.newBody(world, 0, 0, kind), {}
    for i, point in ipairs(box.points) do flat[2 * i - 1], flat[2 * i] = point[1], point[2] end
    return love.physics.newFixture(body, love.physics.newPolygonShape(flat))
  end
  local body = love.physics.newBody(world, box.x + box.width / 2, box.y + box.height / 2, kind)
  local shape = love.physics.newRectangleShape(box.width, box.height)
  love.physics.newFixture(body, shape):setUserData(box)
  return body
end

function love.run()
  local world = love.physics.newWorld(0, 900)
  -- The body is created between solids, so it is the first fixture of some contacts and the
  -- second of others.
  addSolid(world, job.solids[1], "static")
  local body = addSolid(world, job.body, "dynamic")
  for i = 2, #job.solids do addSolid(world, job.solids[i], "static") end
  body:setLinearDamping(2)
  local player = Player.new(body)
  player.isOneWay = function(fixture) return (fixture:getUserData() or {}).one_way end
  -- One-way platforms come from the game's own callback, which is set after the player's.
  local function passFromBelow(first, second, contact)
    local box = (first:getBody() == body and second or first):getUserData()
    if box and box.one_way and body:getY() + job.body.height / 2 > box.y then
      contact:setEnabled(false)
    end
  end
  love.keyboard = { isDown = function() return false end }
  player:update(1e-9)
  world:setCallbacks(nil, nil, passFromBelow)
  for _, keys in ipairs(job.keys) do
    local x, y, ladder = body:getX(), body:getY() + job.body.height / 2, job.ladder
    print(("> %.6f %.6f"):format(x, y))
    player.onLadder = ladder ~= nil and x >= ladder.x and x <= ladder.x + ladder.width
      and y >= ladder.y and y <= ladder.y + ladder.height
    love.keyboard = {
      isDown = function(key) return keys:find(KEY_NAMES[key] or key) ~= nil end,
    }
    player:update(1 / job.fps)
    world:update(1 / job.fps)
  end
  return function() return 0 end
end
