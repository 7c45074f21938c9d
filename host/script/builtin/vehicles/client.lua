local vehicles = CyberM.vehicles

exports("get", function(id) return vehicles.get(id) end)
exports("all", function() return vehicles.all() end)

AddEventHandler("cyberm:vehicleAuthorityChanged", function(id, owner)
  TriggerEvent("cyberm:vehicleOwnerChanged", id, owner)
end)

AddEventHandler("cyberm:vehicleOccupancyChanged", function(id, revision)
  local vehicle = vehicles.get(id)
  if vehicle then TriggerEvent("cyberm:vehicleSeatsChanged", vehicle, revision) end
end)

RegisterNetEvent("vehicles:reply", function(text) print(text) end)
RegisterNetEvent("motorpool:commandAnswered", function(text) print(text) end)
