local S = CyberM.storage

for _, value in ipairs({ 1, 1.0, math.maxinteger, "Zoë", "", false, { a = { 1, 2 }, b = true } }) do
  ok(S.set("k", value))
  same({ S.get("k"), math.type(S.get("k")) }, { value, math.type(value) })
end
ok(S.set("k", "kept"))
for _, value in ipairs({ print, "\xff", 0 / 0 }) do refused("invalid", S.set("k", value)) end
refused("too_large", S.set("k", ("x"):rep(1 << 20)))
refused("too_large", S.set(("k"):rep(257), 1))
refused("invalid", S.set("", 1))
same(S.get("k"), "kept")
ok(S.set("k", nil))
unknown(S.get("k"))

for _, key in ipairs({ "car:2", "cash", "car:1", "bus" }) do ok(S.set(key, true)) end
same(S.keys(), { "bus", "car:1", "car:2", "cash" })
same(S.keys("car:"), { "car:1", "car:2" })
same(S.keys("car:", 1), { "car:1" })

-- A player's values follow the subject, and a guest's end with the connection.
local ann, bob, guest = Sim.join(nil, "ann"), Sim.join(), Sim.join(nil, "")
same({ CyberM.players.subject(ann), GetPlayerIdentifier(bob, 0), GetPlayerIdentifiers(ann) }, { "ann", "2", { "ann" } })
same({ CyberM.players.subject(guest), GetPlayerIdentifier(ann, 1), GetPlayerIdentifiers(guest) }, { nil, nil, {} })
same(GetPlayers(), { "1", "2", "3" })
ok(S.setPlayer(ann, "cash", 5))
ok(S.setPlayer(guest, "cash", 7))
same({ S.getPlayer(ann, "cash"), S.getPlayer(bob, "cash"), S.getPlayer(guest, "cash"), S.get("cash") }, { 5, nil, 7, true })
same(S.playerKeys(ann), { "cash" })
unknown(S.getPlayer({ subject = tostring(guest) }, "cash"))
AddEventHandler("playerDropped", function(player) ok(S.setPlayer(player, "cash", S.getPlayer(player, "cash") + 1)) end)
ok(Sim.leave(ann))
ok(Sim.leave(guest))
failed("unknown_player", S.getPlayer(ann, "cash"))
refused("invalid", S.setPlayer({ subject = "" }, "cash", 1))
ok(S.setPlayer({ subject = "ann" }, "cash", S.getPlayer({ subject = "ann" }, "cash") * 10))
same(Sim.join(nil, "ann"), ann)
same(S.getPlayer(ann, "cash"), 60)

-- FiveM's names.
same({ GetResourceKvpString("none"), GetResourceKvpInt("none"), GetResourceKvpFloat("none") }, { nil, 0, 0.0 })
SetResourceKvp("f:text", "a")
SetResourceKvpInt("f:int", 3.0)
SetResourceKvpFloat("f:float", 2)
same({ GetResourceKvpString("f:text"), tostring(GetResourceKvpInt("f:int")), tostring(GetResourceKvpFloat("f:float")) }, { "a", "3", "2.0" })
raises("a whole number", SetResourceKvpInt, "f:int", 1.5)
raises("a string", SetResourceKvp, "f:text", nil)
raises("too_large", SetResourceKvp, "f:text", ("x"):rep(1 << 20))
DeleteResourceKvp("f:text")
local search = StartFindKvp("f:")
same({ FindKvp(search), FindKvp(search), FindKvp(search) }, { "f:float", "f:int" })
EndFindKvp(search)
unknown(FindKvp(search))
