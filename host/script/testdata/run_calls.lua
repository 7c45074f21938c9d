-- Runs the entries of calls.lua, on either side, for the commands below.
local BATCH = 50
local V = CyberM.vehicles

local entries = {}
for _, list in ipairs(CALLS) do
  for name, entry in pairs(list) do
    if CyberM[name] and name ~= "exports" then
      for call, inner in pairs(entry) do entries[name .. "." .. call] = inner end
    else
      entries[name] = entry
    end
  end
end

local body = {}
for cell = 1, 30 do body[cell] = 0.5 end
local value = { name = "van", at = { 1.5, 2, 3 } }
local scope = setmetatable({
  V = V, made = {}, nothing = function() end, value = value, text = json.encode(value),
  definition = { record = "spare", position = { 0, 0, 0 } }, raft = { body = { blocks = { { at = { 0, 0, 0 } } } } },
  wreck = { body = body, glass = 1, lights = 1, tires = 1 }, profile = { glass = { windscreen = 0 } },
}, { __index = _G })
AddEventHandler("heard", scope.nothing)
exports("answer", scope.nothing)

local function compile(name, source) return assert(load("local i, p, id, on, bit = ... " .. source, name, "t", scope)) end

local on, call = false, nil

-- The vehicles of the batch have the ids 1 to 50, and so have its players.
RegisterCommand("prepare", function(_, _, line)
  local name = line:match("^prepare (.*)")
  local entry, path = entries[name], name:match("%S+")
  local group = path:match("^(%w+)%.")
  call = compile(name, ("return %s%s(%s)"):format(CyberM[group] and "CyberM." or "", path, entry[1] or entry))
  on = not on
  local before = compile(name, type(entry) == "table" and entry.before or "")
  for i = 1, BATCH do before(i, i, i, on, on and 1 or 0) end
end)

local function once(i)
  local result, reason = call(i, i, i, on, on and 1 or 0)
  if not result and reason then error("refused: " .. reason) end
end

RegisterCommand("run", function()
  for i = 1, BATCH do once(i) end
end)

-- Wait ends a run at its first call, so each has a handler of its own.
AddEventHandler("once", once)
RegisterCommand("run.handlers", function()
  for i = 1, BATCH do TriggerEvent("once", i) end
end)

RegisterCommand("entries", function()
  for name in pairs(entries) do print(name) end
end)

local standard = " _G Open77 assert collectgarbage coroutine error getmetatable ipairs load math next pairs pcall rawequal"
  .. " rawget rawlen rawset select setmetatable string table tonumber tostring type utf8 warn xpcall "

RegisterCommand("missing", function()
  local timed = {}
  for name in pairs(entries) do timed[name:match("%S+")] = true end
  local function check(api, prefix)
    for name, member in pairs(api) do
      local path = prefix .. name
      if standard:find(" " .. path .. " ", 1, true) then -- Lua's own
      elseif type(member) == "table" then check(member, path == "CyberM" and "" or path .. ".")
      elseif type(member) == "function" and not timed[path] then print(path) end
    end
  end
  check(_G, "")
end)
