-- Owns every player's cars. A player has one stored record for each, under its plate: { record, parked }.
-- A car that is out is a keyed vehicle, and a parked one is the snapshot in its record.
local vehicles, players, storage = CyberM.vehicles, CyberM.players, CyberM.storage
local MAX_CARS = 50

-- Makes a car from a definition or a snapshot, beside its owner.
local function bringOut(player, car)
  local at = players.position(player)
  car.x, car.y, car.z, car.bucket = at.x + 2, at.y, at.z, at.bucket
  local id, reason = vehicles.create(car)
  if not id then return nil, reason end

  local stored, whyNot = storage.setPlayer(player, car.key, { record = car.record })
  if not stored then
    vehicles.remove(id)
    return nil, whyNot
  end
  vehicles.setLockedForPlayer(id, player, false)
  return car.key
end

local function park(player, plate)
  local id = vehicles.find(plate)
  if not id then return false end
  local car = vehicles.get(id)
  assert(storage.setPlayer(player, plate, { record = car.record, parked = car }))
  return vehicles.remove(id)
end

-- Gives a player a new car. Returns its plate, or nil and a reason.
exports("add", function(player, record, physics)
  if #storage.playerKeys(player) >= MAX_CARS then return nil, "the garage is full" end
  local number = GetResourceKvpInt("lastPlate") + 1
  SetResourceKvpInt("lastPlate", number)
  local plate = ("MP%04d"):format(number)
  return bringOut(player, {
    record = record, physics = physics, key = plate, flags = vehicles.flags.locked,
    state = { plate = plate }, serverState = { firstOwner = players.subject(player), registered = os.time() },
  })
end)

PlayerCommand("cars", function(player)
  for _, plate in ipairs(storage.playerKeys(player)) do
    local owned = storage.getPlayer(player, plate)
    Tell(player, "%s: %s, %s", plate, owned.record, owned.parked and "parked" or "out")
  end
end)

-- Adds a command that takes the plate of one of the player's own cars.
local function carCommand(name, handler)
  PlayerCommand(name, function(player, typed)
    local plate = (typed or ""):upper()
    local owned = storage.getPlayer(player, plate)
    if not owned then return Tell(player, "That is none of your plates. Type: cars") end
    handler(player, plate, owned)
  end)
end

carCommand("park", function(player, plate)
  Tell(player, park(player, plate) and "%s is parked." or "%s is not out.", plate)
end)

carCommand("take", function(player, plate, owned)
  if not owned.parked then return Tell(player, "%s is out already.", plate) end
  local _, reason = bringOut(player, owned.parked)
  if reason then return Tell(player, "%s cannot come out: %s.", plate, reason) end
  Tell(player, "%s is beside you.", plate)
end)

-- Cars are still out after a crash, or a stop of this resource. Their keys have ended, so they are given again.
local function giveKeys(player)
  for _, plate in ipairs(storage.playerKeys(player) or {}) do
    local id = vehicles.find(plate)
    if id then vehicles.setLockedForPlayer(id, player, false) end
  end
end

AddEventHandler("playerJoining", giveKeys)
for _, player in ipairs(players.all()) do giveKeys(player) end

AddEventHandler("playerDropped", function(player)
  for _, plate in ipairs(storage.playerKeys(player) or {}) do park(player, plate) end
end)
