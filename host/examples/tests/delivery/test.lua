local outcomes = {}
AddEventHandler("delivery:ended", function(player, outcome) outcomes[player] = outcome end)

-- Has a new player take a job, does something to it, and checks how it ends.
local function check(name, wantOutcome, wantPay, act)
  local player = Sim.join()
  Sim.link(player, { latencyMs = 60, jitterMs = 10, loss = 0.02 })
  Sim.command(player, "deliver")
  Wait(1000)
  local van = assert(exports.delivery:vanOf(player), "the player got no van")

  act(player, van)
  repeat Wait(100) until outcomes[player]
  Wait(500)

  assert(outcomes[player] == wantOutcome, name .. ": ended as " .. outcomes[player])
  assert(exports.delivery:earningsOf(player) == wantPay, name .. ": wrong pay")
  assert(not CyberM.vehicles.get(van), name .. ": the van is still there")
  Sim.leave(player)
  print("ok: " .. name)
end

CreateThread(function()
  local north = { x = 0, y = 20, z = 0 }
  check("a clean run pays in full", "delivered", 500, function(player) Sim.drive(player, north) end)
  check("damage costs pay", "delivered", 250, function(player, van)
    Sim.drive(player, north)
    Sim.damage(player, van, { health = 0.5 })
  end)
  check("a wreck pays nothing", "wrecked", 0, function(player, van) Sim.damage(player, van, { health = 0 }) end)
  check("getting out ends the job", "abandoned", 0, function(player) Sim.exit(player) end)
  check("a disconnect ends the job", "abandoned", 0, function(player) Sim.leave(player) end)
  check("a crawl is too late", "late", 0, function(player) Sim.drive(player, { x = 0, y = 1, z = 0 }) end)
end)
