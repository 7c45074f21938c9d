local changed = record("onVehicleDamageChanged")
local id = car()

for noun, kind in pairs({
  Glass = { field = "glass", last = 31, all = "repairAllGlass" },
  Light = { field = "lights", last = 31, all = "repairAllLights" },
  Tire = { field = "tires", last = 63, all = "repairAllTires" },
}) do
  local function mask() return V.getDamage(id)[kind.field] end
  local set, smash, mend, setMask = V["set" .. noun .. "Broken"], V["break" .. noun], V["repair" .. noun], V["set" .. noun .. "Mask"]
  ok(smash(id, 0))
  ok(set(id, kind.last, true))
  same(mask(), 1 | 1 << kind.last)
  ok(mend(id, 0))
  same(mask(), 1 << kind.last)
  ok(set(id, kind.last, false))
  same(mask(), 0)
  ok(setMask(id, 5))
  for _, call in ipairs({ set, smash, mend }) do
    refused("out_of_range", call(id, -1, true))
    refused("out_of_range", call(id, kind.last + 1, true))
  end
  refused("invalid", set(id, 0))
  refused("out_of_range", setMask(id, 2 ^ (kind.last + 1)))
  same(mask(), 5)
  ok(V[kind.all](id))
  same(mask(), 0)
  refused("unknown_vehicle", V[kind.all](0))
end

ok(V.breakAllGlass(id, 3))
same(V.get(id).brokenGlass, 7)
ok(V.breakAllGlass(id))
same(V.get(id).brokenGlass, 0xffffffff)
refused("out_of_range", V.breakAllGlass(id, 33))

local wrecked = { body = body({ 9 }, 0.5), glass = 1, lights = 2, tires = 4 }
for scope, left in pairs({ -- body, glass, lights, tires, health
  glass = { 0.5, 0, 2, 4, 0.5 }, body = { 0, 1, 2, 4, 0.5 }, lights = { 0.5, 1, 0, 4, 0.5 }, tires = { 0.5, 1, 2, 0, 0.5 },
  visual = { 0, 0, 0, 4, 0.5 }, mechanical = { 0.5, 1, 2, 0, 1 }, full = { 0, 0, 0, 0, 1 },
}) do
  ok(V.update(id, { health = 0.5 }))
  ok(V.setDamage(id, wrecked))
  same(V.getDamage(id), wrecked)
  ok(V.repair(id, scope))
  local v = V.get(id)
  same({ v.bodyDamage[9], v.brokenGlass, v.brokenLights, v.tires, v.health }, left)
end
refused("unknown_name", V.repair(id, "paint"))
refused("out_of_range", V.setDamage(id, { lights = 1 << 32 }))
unknown(V.getDamage(0))

ok(V.update(id, { health = 0 }))
assert(V.get(id).flags & V.flags.destroyed ~= 0)
Wait(0)
changed()
ok(V.repair(id))
ok(V.openDoor(id, "hood")) -- is no damage
same(V.get(id).flags, 0)
Wait(0)
same(changed(), { { tostring(id), tostring(V.get(id).revision - 1) } })

local profile = { glass = { screen = 4 }, bodyZones = { nose = { 13, 14 }, front = { 1 } } }
unknown(V.getDamageProfile("sedan"))
refused("unknown_name", V.breakGlass(id, "screen"))
ok(V.registerDamageProfile("sedan", profile))
same(V.getDamageProfile("sedan"), profile)
ok(V.breakGlass(id, "screen"))
ok(V.setBodyZone(id, "nose", 1))
ok(V.setBodyZone(id, "front", 1))
same(V.getDamage(id), { body = body({ 1, 13, 14 }, 1), glass = 16, lights = 0, tires = 0 })
refused("unknown_name", V.breakGlass(car({ record = "van" }), "screen"))
refused("out_of_range", V.registerDamageProfile("van", { glass = { screen = 32 } }))
refused("invalid", V.registerDamageProfile("van", { glass = { "screen" } }))
