-- A wrk script that cycles through valid and invalid requests. Its argument is the folder of the
-- sample levels.
local requests, index = {}, 0

-- Adds a request to the cycle `weight` times.
local function add(weight, method, path, body, headers)
  for _ = 1, weight do
    requests[#requests + 1] = wrk.format(method, path, headers or {}, body)
  end
end

function init(args)
  local jump = '"height":3,"apex_time":0.5,"horizontal_speed":4,"fps":10'
  local solids = '[{"x":-9,"y":-1,"width":99,"height":1},{"points":[[2,0],[4,0],[4,2]]}]'
  add(20, "POST", "/jump", "{" .. jump .. "}")
  add(10, "GET", "/bounce?distance=20&horizontal_speed=5&fps=5")
  add(10, "POST", "/aim", "target.x=5&target.y=1&speed=12&fps=5")
  add(5, "POST", "/jump", "{" .. jump .. ',"level":{"solids":' .. solids .. "}}")
  for path, fields in pairs({
    ["/reach"] = '"character":{"jump":{"g":9,"v0":6},"run_speed":3},"start":[0,0],"exit":[9,1]',
    ["/throw"] = '"velocity":[4,5]',
    ["/bounce"] = '"distance":3,"duration":2,"ground":"level"',
    ["/aim"] = '"target":[6,0],"avoid":true,"clearance":0.1,"engine":"box2d"',
  }) do
    add(2, "POST", path, "{" .. fields .. ',"fps":5,"level":{"solids":' .. solids .. "}}")
  end
  add(2, "GET", "/controller?character.jump.g=9&character.jump.v0=4&character.run_speed=1&engine=love")
  add(5, "POST", "/jump", "[{" .. jump .. '},{"height":-1},7]')
  add(2, "POST", "/jump", "{" .. jump .. string.rep(" ", 20000) .. "}")
  add(2, "POST", "/jump", "{" .. jump .. string.rep(" ", 40000) .. "}") -- heavy
  add(1, "POST", "/jump?height=3&apex_time=0.5&fps=1500", "[{},{}]") -- streamed by a worker
  add(2, "POST", "/jump?format=svg", "{" .. jump .. "}")
  add(2, "POST", "/jump?format=csv", "{" .. jump .. "}")
  add(1, "GET", "/jump?height=3&apex_time=0.5&fps=2500") -- long enough to be streamed
  add(1, "GET", "/healthz", nil, { Connection = "close" })
  for _, path in ipairs({ "/", "/engines", "/metrics" }) do add(1, "GET", path) end
  add(2, "OPTIONS", "/jump")

  for _, name in ipairs({ "features.tmx", "features.tmj", "features.ldtk" }) do
    local level = assert(io.open(args[1] .. "/" .. name)):read("*a")
    add(1, "POST", "/level", level)
    add(1, "POST", "/level", level:sub(1, math.floor(#level / 2)))
  end

  add(8, "POST", "/jump", "{" .. jump .. ",}")
  add(8, "POST", "/jump", '{"hieght":3}')
  add(8, "POST", "/jump", "{" .. jump .. ',"landing_height":9}')
  add(4, "POST", "/jump", string.rep("[", 100))
  add(4, "GET", "/bounce?distance=1&duration=1e6")
  add(4, "GET", "/nowhere")
  add(4, "DELETE", "/aim")
  requests[#requests + 1] = "POST /jump HTTP/1.1\r\nHost: arcd\r\nContent-Length: 5000000\r\n\r\n"
end

function request()
  index = index % #requests + 1
  return requests[index]
end
