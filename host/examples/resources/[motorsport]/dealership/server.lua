-- Read at the start, so that a restart with a broken list leaves the old one on sale.
local models = json.decode(LoadResourceFile(GetCurrentResourceName(), "models.json"))
assert(models, "models.json is missing, or is not JSON")

local byRecord = {}
for _, model in ipairs(models) do byRecord[model.record] = model end

PlayerCommand("showroom", function(player)
  for _, model in ipairs(models) do Tell(player, "%s: %d", model.record, model.price) end
end)

-- There is no Wait between the payment and the car, so a crash keeps both or neither.
PlayerCommand("buy", function(player, record)
  local model = byRecord[(record or ""):lower()]
  if not model then return Tell(player, "That is not on sale. Type: showroom") end
  if not exports.bank:withdraw(player, model.price) then return Tell(player, "You cannot afford the %s.", model.record) end

  -- An error undoes nothing, so the money goes back by hand.
  local ran, plate, reason = pcall(exports.garage.add, player, model.record, model.physics)
  if ran and plate then return Tell(player, "You have bought %s.", plate) end
  exports.bank:deposit(player, model.price)
  if not ran then error(plate, 0) end
  Tell(player, "No sale: %s.", reason)
end)
