-- Runs the generated files 0.lua, 1.lua and so on, each on the lines of its own file.
-- ../bounce.test.js describes those lines.
for index = 0, tonumber(arg[1]) - 1 do
  local bounce = dofile(index .. ".lua")
  for line in io.lines(index .. ".txt") do
    local n = {}
    for word in line:gmatch("%S+") do n[#n + 1] = tonumber(word) end
    local at, is_done = bounce({ x = n[1], y = n[2], z = n[3] }, { x = n[4], y = n[5], z = n[6] }, n[7])
    print(("> %.12f %.12f %.12f %d"):format(at.x, at.y, at.z or 0, is_done and 1 or 0))
  end
end
