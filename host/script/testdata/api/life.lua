local P = Open77.players
local phases, joining, dropped = record("onPlayerLifeStateChanged"), record("playerJoining"), record("playerDropped")
local ann, bob = Sim.join(), Sim.join({ x = 1, y = 2, z = 3 })
local function health() return Open77.stats.health(ann).value end
local function story()
  local names = {}
  for i, call in ipairs(phases()) do names[i] = call[3] end
  return table.concat(names, " ")
end
settle()
same(joining(), { { tostring(ann) }, { tostring(bob) } })
same({ P.all(), (onClient(ann, "return Open77.players.all()")) }, { { ann, bob }, { ann, bob } })
same(P.position(bob), { x = 1, y = 2, z = 3, bucket = 0 })
for _, read in ipairs({ P.position, P.getLifeState, P.isDead }) do unknown(read(99)) end
same(P.getLifeState(ann), { phase = "alive", revision = P.getLifeState(ann).revision, flags = 0, fallDamage = true })

refused("not_dead", P.revive(ann))
refused("unknown_player", P.kill(ann, { killer = 99 }))
ok(P.kill(ann, { killer = bob, cause = "trap", weapon = "pit", impulse = { x = 0, y = 0, z = 9 } }))
refused("dead", P.kill(ann))
Wait(0)
same(phases(), { { tostring(ann), tostring(P.getLifeState(ann).revision), "dead" } })
same(onClient(ann, "return Open77.players.isDead()"), true)
ok(P.revive(ann, { health = 40, graceMs = 500 }))
refused("transition_in_progress", P.setFallDamage(ann, false))
refused("transition_in_progress", P.setGhosted(ann, true))
refused("transition_in_progress", P.respawn(ann))
settle()
refused("recovering", P.damage(ann, 1))
Wait(500)
same({ story(), health(), P.isDead(ann) }, { "revivepending recovering alive", 40, false })

ok(P.respawn(ann, { position = { x = 5, y = 6, z = 7 }, heading = 90, bucket = 3 }))
settle()
same({ story(), health(), P.position(ann) }, { "respawnpending alive", 100, { x = 5, y = 6, z = 7, bucket = 3 } })

ok(Sim.land(ann, 13))
settle()
same(health(), 90)
ok(P.setFallDamage(ann, false))
ok(P.setGhosted(ann, true))
same({ P.getLifeState(ann).flags, P.getLifeState(ann).fallDamage }, { 1 | 8, false })
same(onClient(ann, "return Open77.players.getLifeState()"), P.getLifeState(ann))
ok(Sim.land(ann, 30))
settle()
ok(P.damage(ann, 10, { kind = "melee" }))
same(health(), 80)

-- Death drops the shield, and a handler can raise it for the next life.
local shielded
AddEventHandler("onPlayerLifeStateChanged", function(id, _, phase)
  if phase ~= "dead" then return end
  shielded = not P.getLifeState(id).fallDamage
  ok(P.setFallDamage(id, false))
  ok(P.respawn(id, { position = { 0, 0, 50 } }))
end)
ok(P.kill(ann))
settle()
same({ shielded, P.getLifeState(ann).fallDamage, P.position(ann).bucket }, { false, false, 3 })
ok(P.setFallDamage(ann, true))
same(P.getLifeState(ann).fallDamage, true)

ok(Sim.leave(bob))
Wait(0)
same({ dropped(), P.all() }, { { { tostring(bob) } }, { ann } })
