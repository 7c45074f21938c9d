local storage = CyberM.storage
local OPENING_BALANCE = 20000

local function balanceOf(player) return storage.getPlayer(player, "balance") or OPENING_BALANCE end

local function deposit(player, amount) assert(storage.setPlayer(player, "balance", balanceOf(player) + amount)) end

local function withdraw(player, amount)
  if balanceOf(player) < amount then return false end
  deposit(player, -amount)
  return true
end

exports("balanceOf", balanceOf)
exports("deposit", deposit)
exports("withdraw", withdraw)

PlayerCommand("balance", function(player) Tell(player, "You have %d.", balanceOf(player)) end)
