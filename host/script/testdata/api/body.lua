local id = car()
local function dents() return V.getDamage(id).body end

same(V.bodyZones.backLeft, { 1, 16 })
same(V.bodyZones.back, { 2, 17 })
same(V.bodyZones.backRight, { 3, 18 })
same(V.bodyZones.left, { 4, 7, 10, 19, 22, 25 })
same(V.bodyZones.center, { 5, 8, 11, 20, 23, 26 })
same(V.bodyZones.right, { 6, 9, 12, 21, 24, 27 })
same(V.bodyZones.frontLeft, { 13, 28 })
same(V.bodyZones.front, { 14, 29 })
same(V.bodyZones.frontRight, { 15, 30 })
same({ #V.bodyZones.lower, V.bodyZones.lower[15], #V.bodyZones.roof, V.bodyZones.roof[1], #V.bodyZones.all }, { 15, 15, 15, 16, 30 })

ok(V.setBodyCell(id, 1, 0.25))
ok(V.damageBodyCell(id, 1, 0.5))
same(dents(), body({ 1 }, 0.75))
ok(V.damageBodyCell(id, 1, 0.5))
same(dents(), body({ 1 }, 1))
ok(V.repairBodyCell(id, 1))
same(dents(), body())

for name, cells in pairs(V.bodyZones) do
  ok(V.setBodyZone(id, name, 0.25))
  ok(V.damageBodyZone(id, cells, 0.25))
  same(dents(), body(cells, 0.5))
  ok(V.repairBodyZone(id, name))
  same(dents(), body())
end

for _, kind in ipairs({ "set", "damage", "repair" }) do
  refused("out_of_range", V[kind .. "BodyCell"](id, 0, 0.5))
  refused("out_of_range", V[kind .. "BodyCell"](id, 31, 0.5))
  refused("out_of_range", V[kind .. "BodyZone"](id, { 1, 31 }, 0.5))
  refused("unknown_name", V[kind .. "BodyZone"](id, "wing", 0.5))
  refused("unknown_vehicle", V[kind .. "BodyZone"](0, "front", 0.5))
end
refused("out_of_range", V.setBodyCell(id, 1, 1.5))
refused("out_of_range", V.damageBodyCell(id, 1, -0.5))
refused("not_finite", V.damageBodyZone(id, "all", 0 / 0))
same(dents(), body())

ok(V.setBodyDamage(id, body({ 2, 30 }, 0.5)))
same(dents(), body({ 2, 30 }, 0.5))
refused("invalid", V.setBodyDamage(id, { 0, 0 }))
refused("invalid", V.setBodyDamage(id))
refused("out_of_range", V.setBodyDamage(id, body({ 1 }, 2)))
