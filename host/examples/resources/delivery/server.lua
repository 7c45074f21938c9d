local vehicles, players = CyberM.vehicles, CyberM.players

local jobs = {}     -- the van of each player who is on a job
local earnings = {} -- by player

local function distanceToDepot(van)
  return math.sqrt((van.x - Rules.depot.x) ^ 2 + (van.y - Rules.depot.y) ^ 2)
end

-- Returns how a job has ended and what it pays, or nothing while it goes on.
local function judge(player, van, deadline)
  if van.flags & vehicles.flags.destroyed ~= 0 then return "wrecked", 0 end
  local seat = vehicles.getPlayerSeat(player)
  if not seat or seat.vehicleId ~= van.id then return "abandoned", 0 end
  if distanceToDepot(van) <= Rules.radius then return "delivered", math.floor(Rules.fee * van.health) end
  if GetGameTimer() >= deadline then return "late", 0 end
end

local function runJob(player, id)
  local deadline = GetGameTimer() + Rules.timeLimit
  local outcome, pay
  repeat
    Wait(250)
    outcome, pay = judge(player, vehicles.get(id), deadline)
  until outcome

  vehicles.remove(id)
  jobs[player] = nil
  if pay > 0 then earnings[player] = (earnings[player] or 0) + pay end
  TriggerClientEvent("delivery:ended", player, outcome, pay)
  TriggerEvent("delivery:ended", player, outcome, pay)
end

RegisterCommand("deliver", function(player)
  local at = players.position(player)
  if not at or jobs[player] then return end

  -- The lock keeps others out, and does not stop a warp.
  local id = assert(vehicles.create({ record = "van", position = at, bucket = at.bucket, flags = vehicles.flags.locked }))
  if not vehicles.warpPlayerIntoVehicle(player, id, "driver") then return vehicles.remove(id) end
  jobs[player] = id
  TriggerClientEvent("delivery:started", player)
  runJob(player, id)
end)

AddEventHandler("playerDropped", function(player) earnings[tonumber(player)] = nil end)

exports("vanOf", function(player) return jobs[player] end)
exports("earningsOf", function(player) return earnings[player] or 0 end)
