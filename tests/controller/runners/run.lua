-- Runs a script from standard input, in the format that ../languages.js describes.
local hero
for line in io.lines() do
  local n = {}
  for word in line:gmatch("%S+") do n[#n + 1] = tonumber(word) end
  if n[1] == 0 then
    hero = require(tostring(n[2])).new()
  elseif n[1] == 1 then
    hero:launch(n[2])
  else
    local vx, vy = hero:step(n[2], {
      stick = n[3], jump = n[4] == 1, onFloor = n[5] == 1, onCeiling = n[6] == 1, onWall = n[7],
      vertical = n[8], onLadder = n[9] == 1, dash = n[10] == 1, onOneWay = n[11] == 1,
      wallTop = n[12], oneWayTop = n[13],
    })
    local jumped, landed = hero.justJumped and 1 or 0, hero.justLanded and 1 or 0
    local dropped = hero.justDropped and 1 or 0
    io.write(("> %.17g %.17g %d %d %d\n"):format(vx, vy, jumped, landed, dropped))
  end
end
