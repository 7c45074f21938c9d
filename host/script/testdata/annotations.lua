-- `sources` has the text of each file of annotations. Running them gives tables to compare with the real ones.
local outline = [[
  local standard = " _G _VERSION assert collectgarbage coroutine error getmetatable ipairs load math next os pairs pcall print rawequal"
    .. " rawget rawlen rawset select setmetatable string table tonumber tostring type utf8 warn xpcall source"
    .. " V same near ok refused failed unknown raises record settle car body driver onClient "
  local function outline(value, isRoot)
    if type(value) ~= "table" then return type(value) == "function" and "function" or value end
    local copy = {}
    for key, field in pairs(value) do
      if not (isRoot and standard:find(" " .. key .. " ", 1, true)) then copy[key] = outline(field) end
    end
    return copy
  end
  return outline(... or _G, true)]]

local function flatten(value, path, into)
  if type(value) ~= "table" then into[path] = value return into end
  for key, field in pairs(value) do flatten(field, path .. "." .. key, into) end
  return into
end

local function match(real, ...)
  local annotated = {}
  for _, name in ipairs({ ... }) do assert(load(sources[name], name, "t", annotated))() end
  real, annotated = flatten(real, "", {}), flatten(load(outline)(annotated), "", {})
  for path, value in pairs(real) do same({ path, annotated[path] }, { path, value }) end
  for path, value in pairs(annotated) do same({ path, real[path] }, { path, value }) end
end

local player = Sim.join()
match(load(outline)(), "shared", "server_vehicles", "server_players", "server_storage", "server_assemblies", "server_people", "sim")
match(onClient(player, outline), "shared", "client")

local everything = ""
for _, text in pairs(sources) do everything = everything .. text .. "\n" end

local function fieldsOf(class, fields)
  local parent, lines = everything:match("@class " .. class .. "%f[:\n]:? ?(%w*)\n(.-\n)\n")
  for field in lines:gmatch("@field (%w+)") do fields[field] = true end
  return parent == "" and fields or fieldsOf(parent, fields)
end

local id = car({ key = "k", physics = "car", simulation = "server", fuel = 0.5, tuning = { gripScale = 2 }, state = { a = 1 }, serverState = { b = 2 } })
ok(V.setFreeToHitch(id, true))
ok(V.setCollision(id, { group = 1 }))
ok(V.attach(id, { parent = car(), axis = { 0, 0, 1 }, minAngle = -1, maxAngle = 1, length = 1, breakForce = 1, passThrough = true }))

local function placed(snapshot) -- no vehicle has both
  snapshot.carrier = snapshot.parent
  return snapshot
end

ok(Open77.players.kill(player))
settle()
for class, value in pairs({
  Vehicle = placed(V.get(id)), ClientVehicle = placed(onClient(player, "return V.get(...)", id)),
  Attachment = V.getAttachment(id),
  Stats = Open77.stats.get(player), Pool = Open77.stats.health(player), LifeState = Open77.players.getLifeState(player),
}) do
  for field in pairs(value) do value[field] = true end
  same(fieldsOf(class, {}), value)
end
