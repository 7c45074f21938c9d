-- What every script in api/ starts with, on both sides.
V = CyberM.vehicles

local function equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not equal(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

local function show(value)
  local ok, text = pcall(json.encode, value)
  return ok and text or tostring(value)
end

function same(got, want)
  if not equal(got, want) then error(("got %s, want %s"):format(show(got), show(want)), 2) end
end

function near(got, want, margin)
  if not (math.abs(got - want) <= margin) then error(("got %s, want %s within %s"):format(got, want, margin), 2) end
end

local function answers(want, ...)
  if not equal(table.pack(...), want) then error(("got %s, want %s"):format(show(table.pack(...)), show(want)), 3) end
end

function ok(...) answers({ true, n = 1 }, ...) end
function refused(reason, ...) answers({ false, reason, n = 2 }, ...) end
function failed(reason, ...) answers({ nil, reason, n = 2 }, ...) end
function unknown(...) answers({ n = 1 }, ...) end

function raises(text, ...)
  local passed, problem = pcall(...)
  if passed or not problem:find(text, 1, true) then error(("got %s, want an error with %q"):format(problem, text), 2) end
end

-- Returns a function that takes the argument lists of an event since it last did.
function record(name)
  local calls = {}
  AddEventHandler(name, function(...) calls[#calls + 1] = { ... } end)
  return function()
    local taken = calls
    calls = {}
    return taken
  end
end

function settle() Wait(300) end

function car(fields)
  fields = fields or {}
  fields.record, fields.position = fields.record or "sedan", fields.position or { x = 0, y = 0, z = 0 }
  return assert(V.create(fields))
end

function body(cells, depth)
  local values = {}
  for cell = 1, 30 do values[cell] = 0 end
  for _, cell in ipairs(cells or {}) do values[cell] = depth end
  return values
end

function driver(id)
  local player = Sim.join()
  ok(Sim.enter(player, id, "driver"))
  settle()
  same(V.get(id).physicsOwner, player)
  return player
end

-- onClient(player, source, ...) runs Lua on a simulated client, and returns its results.
if TriggerServerEvent then
  RegisterNetEvent("check:run", function(code, ...)
    TriggerServerEvent("check:ran", table.pack(assert(load(code, "@" .. code))(...)))
  end)
else
  local results
  RegisterNetEvent("check:ran", function(packed) results = packed end)
  function onClient(player, code, ...)
    results = nil
    ok(TriggerClientEvent("check:run", player, code, ...))
    repeat Wait(10) until results
    return table.unpack(results, 1, results.n)
  end
end
