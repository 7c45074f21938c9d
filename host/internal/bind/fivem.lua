-- FiveM's names for the server's calls.
do
  local get, set, keys = CyberM.storage.get, CyberM.storage.set, CyberM.storage.keys
  local subjectOf, getPing = CyberM.players.subject, CyberM.players.getPing
  local getState, setState = CyberM.vehicles.getState, CyberM.vehicles.setState

  -- FiveM's setters return nothing, so a refusal that was only returned would go unseen.
  local function done(what, ok, reason)
    if not ok then error(what .. " was refused: " .. reason, 3) end
  end

  local function setter(convert, kind)
    return function(key, value)
      local converted = convert(value)
      if not converted then error("the value must be " .. kind, 2) end
      done("storing", set(key, converted))
    end
  end

  local function getter(convert, default)
    return function(key) return convert((get(key))) or default end
  end

  local function toText(value) return (type(value) == "string" or type(value) == "number") and tostring(value) end
  local function toInteger(value) return tonumber(value) and math.tointeger(tonumber(value)) end
  local function toFloat(value) return tonumber(value) and tonumber(value) + 0.0 end

  SetResourceKvp, GetResourceKvpString = setter(toText, "a string"), getter(toText, nil)
  SetResourceKvpInt, GetResourceKvpInt = setter(toInteger, "a whole number"), getter(toInteger, 0)
  SetResourceKvpFloat, GetResourceKvpFloat = setter(toFloat, "a number"), getter(toFloat, 0.0)

  function DeleteResourceKvp(key) done("deleting", set(key, nil)) end

  local searches, started = {}, 0

  function StartFindKvp(prefix)
    local found, reason = keys(prefix)
    done("searching", found, reason)
    started, found.read = started + 1, 0
    searches[started] = found
    return started
  end

  function FindKvp(handle)
    local found = searches[handle]
    if not found then return nil end
    found.read = found.read + 1
    return found[found.read]
  end

  function EndFindKvp(handle)
    if handle then searches[handle] = nil end
  end

  function GetPlayerIdentifiers(player) return { (subjectOf(player)) } end

  function GetPlayerIdentifier(player, index) return (index or 0) == 0 and subjectOf(player) or nil end

  function GetPlayerPing(player) return getPing(player) or 0 end

  function Entity(id)
    local function setKey(_, key, value, replicated) done("setting " .. tostring(key), setState(id, key, value, replicated)) end
    local function getKey(_, key) return key == "set" and setKey or (getState(id, key)) end
    return { state = setmetatable({}, { __index = getKey, __newindex = setKey }) }
  end
end
