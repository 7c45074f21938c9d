local S = Open77.stats
local changed, healthChanged = record("open77:playerStatsChanged"), record("open77:playerHealthChanged")
local player = Sim.join()
local text = tostring(player)

for pool, Pool in pairs({ health = "Health", stamina = "Stamina" }) do
  local function direct(verb, noun) return function(id, ...) return S[verb .. Pool .. noun](id, ...) end end
  local function generic(verb, noun) return function(id, ...) return S[verb .. noun](id, pool, ...) end end
  for _, spell in ipairs({ direct, generic }) do
    ok(spell("set", "RegenEnabled")(player, false))
    ok(spell("set", "Max")(text, 200))
    ok(spell("set", "")(player, 14))
    ok(spell("set", "RegenRate")(player, 10))
    local reading = {
      pool = pool, value = 14, current = 14, maximum = 200, max = 200, fraction = 0.07, percentage = 7,
      regenEnabled = false, regenPerSecond = 10, regenerating = false,
    }
    same({ S["get" .. Pool](player), S[pool](player), S.get(player)[pool] }, { reading, reading, reading })
    same(onClient(player, "return Open77.stats.get" .. Pool .. "()"), reading)
    same(onClient(player, "return Open77.stats." .. pool .. "(...)", player), reading)
    ok(spell("set", "RegenEnabled")(player, true))
    Wait(1000)
    near(S[pool](player).value, 24, 0.2)
    assert(S[pool](player).regenerating)
    ok(spell("restore", "")(player))
    same(S[pool](player).value, 200)

    refused("negative", spell("set", "")(player, -1))
    refused("out_of_range", spell("set", "Max")(player, 0))
    refused("not_finite", spell("set", "RegenRate")(player, math.huge))
    refused("invalid", spell("set", "RegenEnabled")(player, "maybe"))
    refused("unknown_player", spell("restore", "")(99))
  end
  unknown(S[pool](99))
  ok(S.setRegenEnabled(player, pool, false))
end
refused("unknown_name", S.set(player, "mana", 1))
unknown(S.get(99))
unknown(S.get())
unknown(onClient(player, "return Open77.stats.get(99)"))

changed()
healthChanged()
ok(S.setHealth(player, 12.5))
ok(Sim.spend(player, 30))
settle()
local now = S.get(player)
same(changed(), {
  { text, "12.5", "200", "200", "200", tostring(now.revision - 1), "set" },
  { text, "12.5", "200", "170", "200", tostring(now.revision), "spend" },
})
same(healthChanged(), { { text, "12.5", "200" } })
same(now, {
  playerId = player, revision = now.revision, staminaAuthorityRevision = now.staminaAuthorityRevision, armor = 0, godMode = false,
  lastAttacker = 0, lastDamage = 0, lastAttackKind = "", lastBodyPart = "", health = S.health(player), stamina = S.stamina(player),
})
same(onClient(player, "return Open77.stats.get()"), now)
ok(S.setStamina(player, 5))
same(S.get(player).staminaAuthorityRevision, now.staminaAuthorityRevision + 1)

ok(S.setHealth(player, 0))
assert(Open77.players.isDead(player))
refused("dead", S.setHealth(player, 50))
