local P = CyberM.players
local far = car({ position = { 5000, 0, 0 }, bucket = 2 })
local ana, ben = Sim.join(), Sim.join()
unknown(P.getViewpoint(ana))
for _, viewpoint in ipairs({ { vehicle = far }, { position = V.get(far) }, { player = CyberM.peds.create(V.get(far)) } }) do
  ok(P.setViewpoint(ana, viewpoint))
  ok(P.setViewpoint(ana, P.getViewpoint(ana)))
  same(P.getViewpoint(ana), { vehicle = viewpoint.vehicle, player = viewpoint.player, position = { x = 5000, y = 0, z = 0, bucket = 2 } })
  Wait(500)
  same(Sim.view(ana, far).id, far)
  ok(P.setViewpoint(ana))
  Wait(500)
  unknown(Sim.view(ana, far))
end
refused("invalid", P.setViewpoint(ana, {}))
refused("invalid", P.setViewpoint(ana, { vehicle = far, player = ben }))
refused("unknown_field:x", P.setViewpoint(ana, { x = 0, y = 0, z = 0 }))

local van, spy = car(), Sim.join()
ok(P.setHidden(spy, true, { ben }))
refused("unknown_player", P.setHidden(spy, true, { 99 }))
same({ P.isHidden(spy), P.isHidden(spy, ana), P.isHidden(spy, ben), P.isHidden(ana) }, { true, true, false, false })
onClient(ana, [[
  heard = {}
  RegisterNetEvent("vehicles:reply", function(text) heard[#heard + 1] = text end)
  seats = record("cyberm:vehicleSeatsChanged")
  RegisterNetEvent("news", function(snapshot) news = snapshot end)]])
ok(Sim.enter(spy, van))
ok(P.damage(ana, 1, { attacker = spy }))
Wait(500)
unknown(Sim.viewPlayer(ana, spy))
same(Sim.viewPlayer(ben, spy).stance, "seated")
same(onClient(ana, "return CyberM.players.all()"), { ana, ben })
same(onClient(ana, "return seats()"), {})

-- A snapshot that is sent to a client names only those whom it may see.
local function sent(to, ...) return onClient(to, "local v = (...).van return { v.physicsOwner, #v.occupants }", { van = V.get(van) }) end
same({ sent(ana), sent(ben), sent(spy) }, { { 0, 0 }, { spy, 1 }, { spy, 1 } })
ok(TriggerClientEvent("news", -1, V.get(van)))
same(onClient(ana, "return { news.physicsOwner, news.occupants }"), { 0, {} })

-- The open commands answer the same with the hidden driver and without.
local function answers()
  for _, line in ipairs({ "vehicle.list", "vehicle.damage.dump " .. van }) do ok(Sim.command(ana, line)) end
  settle()
  return onClient(ana, "local all = heard heard = {} return all")
end
local withSpy = answers()
ok(V.forcePlayerOutOfVehicle(spy))
same({ #withSpy, answers() }, { 2, withSpy })

ok(P.setHidden(spy, false))
Wait(500)
same(Sim.viewPlayer(ana, spy).stance, "standing")

-- One who is hidden in playerJoining is never seen.
onClient(ana, [[
  mostSeen = 0
  watching = true
  CreateThread(function()
    while watching do
      mostSeen = math.max(mostSeen, #CyberM.players.all())
      Wait(0)
    end
  end)]])
AddEventHandler("playerJoining", function(player) ok(P.setHidden(player, true)) end)
Sim.join()
Wait(500)
same(onClient(ana, "watching = false return mostSeen"), 3)
