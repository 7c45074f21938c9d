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
  if exports.bank:balanceOf(player) < model.price then return Tell(player, "You cannot afford the %s.", model.record) end

  -- An error undoes nothing, so the money is taken last.
  local plate, reason = exports.garage:add(player, model.record, model.physics)
  if not plate then return Tell(player, "No sale: %s.", reason) end
  assert(exports.bank:withdraw(player, model.price))
  Tell(player, "You have bought %s.", plate)
end)
