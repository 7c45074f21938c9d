local created, updated, removed = record("onVehicleCreated"), record("onVehicleUpdated"), record("onVehicleRemoved")
assert(CyberM == Open77)
same(V.flags, {
  engineOn = 1, locked = 2, destroyed = 4, exploded = 8, invulnerable = 16, immortal = 32, lightsOn = 64, highBeams = 128, sirenOn = 256, pinned = 512,
})

local id = V.create({
  record = "pickup", appearance = "rusty", position = { x = 1.5, y = -2, z = 3 }, yaw = 90, bucket = 4, health = 0.5,
  flags = V.flags.locked, primaryColor = { r = 1, g = 2, b = 3 }, secondaryColor = { r = 4, g = 5, b = 6 }, key = "shop",
})
local first = V.get(id)
same(math.type(id), "integer")
same(first, {
  id = id, resource = "api", record = "pickup", appearance = "rusty", revision = first.revision, bucket = 4, x = 1.5, y = -2, z = 3,
  physicsOwner = 0, authorityEpoch = first.authorityEpoch, health = 0.5, flags = 2, doors = 0, windows = 0, tires = 0,
  brokenGlass = 0, brokenLights = 0, primaryR = 1, primaryG = 2, primaryB = 3, secondaryR = 4, secondaryG = 5, secondaryB = 6,
  bodyDamage = body(), damage = { body = body(), glass = 0, lights = 0, tires = 0 }, occupants = {}, yaw = 90, speed = 0, key = "shop",
})
same(V.get(tostring(id)), first)
same(V.get(id + 0.0), first)
for _, stranger in ipairs({ id + 1000, "car", -1, 0.5, {} }) do unknown(V.get(stranger)) end

local function spoiled(fields)
  fields.record, fields.position = fields.record or "r", fields.position or { 0, 0, 0 }
  return V.create(fields)
end
failed("invalid", V.create())
failed("invalid", V.create({ record = "r" }))
failed("invalid", V.create({ position = { 0, 0, 0 } }))
failed("invalid", spoiled({ position = { x = 0, y = 0 } }))
failed("invalid", spoiled({ flags = 1.5 }))
failed("not_finite", spoiled({ position = { 0 / 0, 0, 0 } }))
failed("not_finite", spoiled({ yaw = math.huge }))
failed("duplicate_key", spoiled({ key = "shop" }))
for _, fields in ipairs({
  { record = "" }, { record = ("r"):rep(257) }, { appearance = ("a"):rep(129) }, { position = { 1000001, 0, 0 } }, { health = 1.1 },
  { flags = 1024 }, { flags = 65537 }, { bucket = -1 }, { primaryColor = { r = 256, g = 0, b = 0 } }, { seats = 0 }, { seats = 33 },
}) do
  failed("out_of_range", spoiled(fields))
end

-- A patch applies whole or not at all.
refused("out_of_range", V.update(id, { health = 0.9, doors = 64 }))
refused("out_of_range", V.update(id, { windows = 16 }))
refused("invalid", V.update(id, { bodyDamage = { 0.5 } }))
refused("invalid", V.update(id))
refused("unknown_vehicle", V.update(id + 1000, {}))
same(V.get(id), first)
ok(V.update(id, {
  health = 0.75, flags = V.flags.engineOn | V.flags.sirenOn, doors = 33, windows = 2, tires = 4, brokenGlass = 1 << 31, brokenLights = 6,
  bodyDamage = body({ 30 }, 1), primaryColor = { 9, 8, 7 }, secondaryColor = { r = 6, g = 5, b = 4 },
}))
local v = V.get(id)
same({ v.revision, v.health, v.flags, v.doors, v.windows, v.primaryR, v.secondaryB }, { first.revision + 1, 0.75, 257, 33, 2, 9, 4 })
same(v.damage, { body = body({ 30 }, 1), glass = 1 << 31, lights = 6, tires = 4 })
ok(V.update(id, { damage = { glass = 2, tires = 0 } }))
same(V.get(id).damage, { body = body({ 30 }, 1), glass = 2, lights = 6, tires = 0 })
Wait(0)
same(updated(), { { tostring(id), tostring(first.revision + 1) }, { tostring(id), tostring(first.revision + 2) } })

ok(V.setTransform(id, { x = 10, y = 20, z = 30, yaw = -90 }))
v = V.get(id)
same({ v.x, v.y, v.z, v.yaw, v.authorityEpoch }, { 10, 20, 30, 270, first.authorityEpoch + 1 })
ok(V.setTransform(id, { x = 10, y = 20, z = 30 }))
same(V.get(id).yaw, 0)
refused("out_of_range", V.setTransform(id, { x = 2e6, y = 0, z = 0 }))
refused("unknown_vehicle", V.setTransform(0, { x = 0, y = 0, z = 0 }))

local other = car()
same(V.all(), { V.get(id), V.get(other) })
same(V.all(4), { V.get(id) })
same(V.all(5), {})
same(V.all(nil, 1), { V.get(id) })
failed("invalid", V.all("north"))

ok(V.remove(tostring(id)))
refused("unknown_vehicle", V.remove(id))
unknown(V.get(id))
Wait(0)
same(created(), { { tostring(id), "api", "pickup" }, { tostring(other), "api", "sedan" } })
same(removed(), { { tostring(id), "removed" } })
