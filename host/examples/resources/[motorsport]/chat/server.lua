AddEventHandler("chat:tell", function(player, text) TriggerClientEvent("chat:message", player, text) end)
