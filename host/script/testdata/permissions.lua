-- Calls every function of one side with no arguments, in a resource whose only permission is GRANTED.
local onServer = TriggerClientEvent ~= nil
local statsRead = { "players.stats.read", "players.damage.read", "players.life.read" }
local statsApply = { "players.stats.apply", "players.damage.apply" }
local vehiclesRead = { onServer and "world.vehicles" or "vehicles.read" }
local presentation = { onServer and "world.vehicles" or "vehicles.presentation" }

local needs = {
  vehicles = { vehiclesRead, warpPlayerIntoVehicle = presentation, taskPlayerEnterVehicle = presentation },
  stats = { statsApply, get = statsRead, getHealth = statsRead, health = statsRead, getStamina = statsRead, stamina = statsRead },
  players = {
    statsApply, all = {}, position = {}, getLifeState = { "players.life.read" }, isDead = { "players.life.read" },
    kill = { "players.life.kill" }, revive = { "players.life.revive" }, respawn = { "players.life.respawn" },
    setGhosted = { "players.life.ghost" }, setFallDamage = { "players.life.falldamage" },
    setFrozen = { "players.life.freeze" }, setInvisible = { "players.life.invisible" }, teleport = { "players.teleport" }, subject = {},
    getPose = {}, getLocalPose = {}, getPoseAt = {}, setPose = { "players.teleport" }, getPing = {},
    getViewpoint = {}, setViewpoint = { "players.viewpoint" }, isHidden = {}, setHidden = { "players.hide" },
  },
  peds = { { "world.peds" }, all = {}, exists = {} },
  world = { {} },
  combat = { { "combat.config" }, offDamage = {} },
  routingBuckets = { {} },
  exports = { {} },
  storage = { {} },
}

local function check(name, permissions, call, ...)
  local want = permissions[1] and "permission_denied:" .. permissions[1]
  for _, permission in ipairs(permissions) do
    if permission == GRANTED then want = nil end
  end
  local result, reason = call(...)
  local got = type(reason) == "string" and reason:match("^permission_denied.*") or nil
  assert(got == want and not (want and result), ("with %s, %s gave %s, %s"):format(GRANTED, name, result, reason))
end

for group, api in pairs(CyberM) do
  for name, call in pairs(api) do
    if type(call) == "function" then
      check(name, needs[group][name] or needs[group][1], call, name == "onDamage" and print or nil)
    end
  end
end
check("RegisterNetEvent", { "network.events" }, RegisterNetEvent, "name")
check("a trigger", { "network.events" }, TriggerClientEvent or TriggerServerEvent)

if onServer then
  for _, name in ipairs({ "CreateVehicle", "UpdateVehicleState", "SetVehicleTransform", "RemoveVehicle", "GetVehicle", "GetVehicles" }) do
    check(name, { "world.vehicles" }, _G[name])
  end
  Sim.join()
end
print(onServer and "server" or "client")
