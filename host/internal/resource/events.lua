-- Events, commands, exports and damage handlers: the functions that a resource offers to others.
local handlers, subscriptions, subscribed = {}, {}, 0

function AddEventHandler(name, handler)
  expect(name, "string", "an event's name")
  expect(handler, "function", "an event's handler")
  if not handlers[name] then
    handlers[name] = {}
    host.listen(name, true)
  end
  subscribed = subscribed + 1
  subscriptions[subscribed] = { name = name, handler = handler }
  handlers[name][#handlers[name] + 1] = subscribed
  return subscribed
end

function RemoveEventHandler(id)
  local subscription = subscriptions[id]
  if not subscription then return false, "unknown_handler" end
  subscriptions[id] = nil
  local name, kept = subscription.name, {} -- a new list, as the old one may be running
  for _, other in ipairs(handlers[name]) do
    if other ~= id then kept[#kept + 1] = other end
  end
  handlers[name] = kept[1] and kept
  if not kept[1] then host.listen(name, false) end
  return true
end

function entries.event(name, source, ...)
  local list = handlers[name]
  for i = 1, list and #list or 0 do
    local subscription = subscriptions[list[i]]
    if subscription then spawn(subscription.handler, source, ...) end
  end
end

-- A resource's own handlers get the very values, and other resources get copies.
local triggered = {}

function entries.ownEvent(name, key) entries.event(name, nil, unpack(triggered[key], 1, triggered[key].n)) end

function TriggerEvent(name, ...)
  expect(name, "string", "an event's name")
  if host.heardElsewhere(name) then
    local key = #triggered + 1
    triggered[key] = pack(...)
    local ok, problem = pcall(host.trigger, name, key, ...)
    triggered[key] = nil
    if not ok then error(problem, 2) end
  else
    entries.event(name, nil, ...)
  end
  return true
end

local addHandler = AddEventHandler
local netEvents = {} -- the host keeps these names too, so they count against the memory cap

function RegisterNetEvent(name, handler)
  expect(name, "string", "an event's name")
  local ok, reason = host.allowNetEvent(name)
  if not ok then return false, reason end
  netEvents[name] = true
  return true, handler and addHandler(name, handler)
end

local commands = {}

function RegisterCommand(name, handler, restricted)
  expect(name, "string", "a command's name")
  expect(handler, "function", "a command's handler")
  local key, reason = host.registerCommand(name, not not restricted)
  if not key then return false, reason end
  commands[key] = handler
  return true
end

function entries.command(key, source, words, line) spawn(commands[key], source, source, words, line) end

local exported = {}

function entries.export(name, ...)
  if exported[name] then return ask(exported[name], ...) end
end

-- The host answers nothing for an unknown export, and otherwise as `ask` does.
local function delivered(ok, ...)
  if ok == nil then return nil, "unknown_export" end
  if not ok then error(..., 0) end
  return ...
end

local function callExport(resource, name, ...) return delivered(host.callExport(resource, name, ...)) end

local function required(resource, name, ok, ...)
  if ok == nil then error("unknown_export: " .. tostring(resource) .. " has no " .. tostring(name), 2) end
  return delivered(ok, ...)
end

-- exports.garage:open(1) and exports.garage.open(1) are the same call.
local function exportsOf(_, resource)
  return setmetatable({}, {
    __index = function(proxy, name)
      return function(...)
        return required(resource, name, host.callExport(resource, name, select(rawequal(..., proxy) and 2 or 1, ...)))
      end
    end,
  })
end

exports = setmetatable({}, {
  __index = exportsOf,
  __call = function(_, name, body)
    expect(name, "string", "an export's name")
    expect(body, "function", "an export")
    exported[name] = body
    return true
  end,
})

local arbiters = {}

local function onDamage(handler)
  expect(handler, "function", "a damage handler")
  local id, reason = host.addArbiter()
  if not id then return false, reason end
  arbiters[id] = handler
  return id
end

local function offDamage(which)
  for id, handler in pairs(arbiters) do
    if which == id or which == handler then
      local ok, reason = host.removeArbiter(id)
      if not ok then return false, reason end
      arbiters[id] = nil
      return true
    end
  end
  return false, "unknown_handler"
end

function entries.arbitrate(id, hit)
  local ok, verdict, trace = ask(arbiters[id], hit)
  if not ok then return host.fail(verdict, trace) end
  if verdict == false or type(verdict) == "number" then return verdict end
end
