-- For other resources to include, with: server_script "@chat/helpers.lua"

function Tell(player, format, ...) TriggerEvent("chat:tell", player, format:format(...)) end

-- Adds a command that needs a player, and so is not for the console.
function PlayerCommand(name, handler)
  RegisterCommand(name, function(player, words)
    if player == 0 then return print(name .. " is for players") end
    if CyberM.players.position(player) then handler(player, table.unpack(words)) end
  end)
end
