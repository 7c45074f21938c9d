local P = CyberM.players
local ann, bob = Sim.join(), Sim.join({ 1, 0, 0 })
settle()

-- A teleport changes nothing but the place.
ok(CyberM.stats.setHealth(ann, 40))
ok(V.warpPlayerIntoVehicle(ann, car(), "driver"))
local life = P.getLifeState(ann)
ok(P.teleport(ann, { x = 5, y = 6, z = 7, bucket = 2 }))
ok(P.teleport(ann, { 8, 9, 1 }))
same({ P.position(ann), P.getLifeState(ann), CyberM.stats.health(ann).value }, { { x = 8, y = 9, z = 1, bucket = 2 }, life, 40 })
unknown(V.getPlayerSeat(ann))
refused("invalid", P.teleport(ann, { 1, 2 }))
refused("unknown_player", P.teleport(99, { 1, 2, 3 }))
ok(P.teleport(ann, { x = 0, y = 0, z = 0, bucket = 0 }))

ok(P.setFrozen(ann, true))
ok(P.setInvisible(ann, true))
ok(P.setFrozen(ann, false))
ok(P.setFrozen(bob, true))
settle()
same(onClient(bob, "return { CyberM.players.getLifeState(...).flags, CyberM.players.getLifeState().flags }", ann), { P.flags.invisible, P.flags.frozen })

local deaths = record("open77:playerDied")
onClient(bob, "deaths = record('open77:playerDied')")
ok(P.kill(ann, { killer = bob, cause = "firearm", weapon = "rifle" }))
life = P.getLifeState(ann)
same({ life.killer, life.cause, life.weapon }, { bob, "firearm", "rifle" })
settle()
local want = { { tostring(ann), tostring(bob), "firearm", "rifle" } }
same({ deaths(), onClient(bob, "return deaths()") }, { want, want })
ok(P.revive(ann))
settle()
unknown(P.getLifeState(ann).killer)

-- This test has no -people.
failed("disabled", CyberM.players.getPoseAt(Sim.join(), GetGameTimer()))
refused("disabled", Sim.walk(Sim.join(), { 1, 0, 0 }))
