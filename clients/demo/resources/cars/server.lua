-- Seats each player in a server-simulated car of their own, which faces +Y.
local vehicles = CyberM.vehicles

local lanes, laneWidth = 50, 5 -- metres
local joined = 0
local cars = {} -- by player

AddEventHandler("playerJoining", function(player)
  local position = { joined % lanes * laneWidth, 0, 1 }
  joined = joined + 1
  cars[player] = assert(vehicles.create({ record = "car", physics = "car", simulation = "server", position = position }))
  vehicles.warpPlayerIntoVehicle(player, cars[player], "driver") -- it fails if they have left already
end)

AddEventHandler("playerDropped", function(player)
  if cars[player] then vehicles.remove(cars[player]) end
  cars[player] = nil
end)
