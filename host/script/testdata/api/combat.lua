local P, C, S = Open77.players, Open77.combat, Open77.stats
local damaged = record("open77:playerDamaged")
local victim, shooter, witness = Sim.join(), Sim.join(), Sim.join()
local v, s = tostring(victim), tostring(shooter)
for _, player in ipairs(P.all()) do
  onClient(player, [[heard = { record("open77:localDamaged"), record("open77:hitConfirmed"), record("open77:playerDamaged") }]])
end
local function heard(player) return { onClient(player, "return heard[1](), heard[2](), heard[3]()") } end

local shot = { attacker = shooter, kind = "ranged", weapon = "rifle", bodyPart = "head", direction = { x = 0, y = -1, z = 0 } }
ok(P.setArmor(victim, 5))
ok(P.damage(victim, 25, shot))
settle()
same(damaged(), { { v, s, "25", "ranged", "rifle", "head", "80", "100", "0", "0" } })
local seen = { { v, s, "25", "head", "80", "100" } }
same(heard(victim), { { { s, "25", "0", "-1", "0", "head", "80", "100" } }, {}, seen })
same(heard(shooter), { {}, { { v, "25", "head", "0" } }, seen })
same(heard(witness), { {}, {}, seen })
local now = S.get(victim)
same({ now.armor, now.lastAttacker, now.lastDamage, now.lastAttackKind, now.lastBodyPart }, { 0, shooter, 25, "ranged", "head" })

local function dealt(amount)
  ok(P.heal(victim, 100))
  ok(P.damage(victim, amount, shot))
  return 100 - S.health(victim).value
end
ok(C.setDamageMultiplier(2))
ok(C.setHeadshotMultiplier(3))
ok(C.setWeaponDamageMultiplier("rifle", 5))
ok(C.setKindDamageMultiplier("ranged", 0.5))
same(dealt(1), 15)
refused("out_of_range", C.setDamageMultiplier(101))
refused("invalid", C.setHeadshotMultiplier())
refused("out_of_range", C.setWeaponDamageMultiplier("rifle", 101))
refused("out_of_range", C.setKindDamageMultiplier("ranged", 101))
refused("negative", P.damage(victim, -1))
refused("negative", P.heal(victim, -1))
refused("negative", P.setArmor(victim, -1))

ok(C.setTeam(victim, 1))
ok(C.setTeam(shooter, 1))
ok(C.setFriendlyFire(false))
refused("friendly_fire", P.damage(victim, 1, shot))
ok(C.setTeam(shooter, nil))
refused("unknown_player", C.setTeam(99, 1))
ok(P.setGodMode(victim, true))
refused("god_mode", P.damage(victim, 1, shot))
ok(P.setGodMode(victim, false))

local verdict
local function judge(hit)
  same(hit, { victim = victim, attacker = shooter, amount = 15, kind = "ranged", weapon = "rifle", bodyPart = "head" })
  refused("in_callback", P.heal(victim, 1))
  return verdict
end
assert(C.onDamage(judge))
same(dealt(1), 15)
verdict = 4
same(dealt(1), 4)
verdict = false
refused("vetoed", P.damage(victim, 1, shot))
ok(C.offDamage(judge))
refused("unknown_handler", C.offDamage(judge))
ok(C.offDamage(C.onDamage(judge)))
settle()
heard(shooter)
same(dealt(10), 100)
settle()
same(heard(shooter)[2], { { v, "150", "head", "1" } })
