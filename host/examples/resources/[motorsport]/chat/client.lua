RegisterNetEvent("chat:message", function(text) print(text) end)
