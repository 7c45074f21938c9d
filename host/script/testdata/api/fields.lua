-- Every call that takes a table does each field, or refuses it by name and changes nothing.
local P, id, player = CyberM.players, car({ physics = "car", simulation = "server" }), Sim.join()
local here = { 0, 0, 0 }
local function world() return { V.all(), P.all(), P.position(player), CyberM.stats.get(player), P.getLifeState(player) } end

-- Each takes a table that would do, with one more key in it. The name is the prefix of the refusal's.
local calls = {
  { "", {}, function(t) return V.update(id, t) end },
  { "damage.", { glass = 1 }, function(t) return V.update(id, { damage = t }) end },
  { "primaryColor.", { r = 1, g = 2, b = 3 }, function(t) return V.update(id, { primaryColor = t }) end },
  { "", { record = "r", position = here }, V.create },
  { "position.", { x = 1, y = 2, z = 3 }, function(t) return V.create({ record = "r", position = t }) end },
  { "secondaryColor.", { 1, 2, 3 }, function(t) return V.create({ record = "r", position = here, secondaryColor = t }) end },
  { "", { x = 1, y = 2, z = 3 }, function(t) return V.setTransform(id, t) end },
  { "damage.", { glass = 1 }, function(t) return V.setDamage(id, t) end },
  { "", { glass = {} }, function(t) return V.registerDamageProfile("r", t) end },
  { "", { accelerate = 1 }, function(t) return V.setInput(id, t) end },
  { "", { 0, 0, 0 }, function(t) return V.nearby(t, 1) end },
  { "", { bucket = 0 }, function(t) return V.nearby(here, 1, t) end },
  { "", { kind = "melee" }, function(t) return P.damage(player, 1, t) end },
  { "direction.", { 0, 1, 0 }, function(t) return P.damage(player, 1, { direction = t }) end },
  { "", {}, function(t) return P.kill(player, t) end },
  { "impulse.", { x = 0, y = 1, z = 0 }, function(t) return P.kill(player, { impulse = t }) end },
  { "", { health = 1 }, function(t) return P.revive(player, t) end },
  { "", { health = 1 }, function(t) return P.respawn(player, t) end },
  { "position.", { 1, 2, 3 }, function(t) return P.respawn(player, { position = t }) end },
  { "", { bucket = 1 }, Sim.join },
  { "", { x = 1, y = 2, z = 3 }, Sim.join },
  { "", { loss = 0 }, function(t) return Sim.link(player, t) end },
  { "", { 1, 2, 3 }, function(t) return Sim.place(player, t) end },
  { "", { 1, 2, 3 }, function(t) return Sim.drive(player, t) end },
  { "", { jump = true }, function(t) return Sim.input(player, t) end },
  { "", { health = 0.5 }, function(t) return Sim.damage(player, id, t) end },
}
local before = world()
for i, call in ipairs(calls) do
  local prefix, fields, run = table.unpack(call)
  for _, key in ipairs({ "helth", "Health", "pitch", 9, true }) do
    fields[key] = 0.5
    local done, reason = run(fields)
    same({ i, not done, reason }, { i, true, "unknown_field:" .. prefix .. tostring(key) })
    fields[key] = nil
  end
end
failed("unknown_field:heading", V.create({ record = "r", position = here, heading = 90 }))
refused("conflicting_field:heading", V.setTransform(id, { x = 1, y = 2, z = 3, yaw = 0, heading = 90 }))
refused("unknown_field:yaw", P.respawn(player, { yaw = 90 }))
refused("unknown_field:1", V.update(id, { 0.5 }))
refused("unknown_field:primaryColor.4", V.update(id, { primaryColor = { 1, 2, 3, 255 } }))
refused("unknown_field:a", V.update(id, { c = 1, a = 1, b = 1, health = 0.5 }))
refused("unknown_field:" .. ("k"):rep(64), V.update(id, { [("k"):rep(1 << 20)] = 1 }))
for name, value in pairs({
  position = { 1, 2, 3 }, x = 1, yaw = 90, bucket = 0, record = "van", key = "k", seats = 2, physics = "car",
  simulation = "client", id = 7, resource = "other", revision = 9, physicsOwner = 1, authorityEpoch = 9, occupants = {}, speed = 5,
}) do
  refused("read_only_field:" .. name, V.update(id, { [name] = value, health = 0.5 }))
end
failed("read_only_field:speed", V.create({ record = "r", position = here, speed = 5 }))
refused("conflicting_field:brokenGlass", V.update(id, { brokenGlass = 0, damage = { glass = 2 } }))
refused("conflicting_field:primaryR", V.update(id, { primaryR = 5, primaryColor = { 1, 2, 3 } }))
refused("conflicting_field:x", V.setTransform(id, { 1, 2, 3, x = 4 }))
failed("conflicting_field:x", V.create({ record = "r", position = here, x = 4 }))
same(world(), before)

-- A position's bucket and facing count where the call gives none.
local function place(vehicle)
  local v = V.get(vehicle)
  return { v.x, v.y, v.z, v.yaw, v.bucket }
end
local spot = { x = 1, y = 2, z = 3, yaw = 90, bucket = 4 }
local placed = car({ position = spot })
same(place(placed), { 1, 2, 3, 90, 4 })
same(place(car({ position = spot, yaw = 180, bucket = 0 })), { 1, 2, 3, 180, 0 })
same(place(V.create({ record = "r", x = 4, y = 5, z = 6 })), { 4, 5, 6, 0, 0 })
local spawn = { x = 1, y = 2, z = 3, heading = 45 }
same(place(car({ position = spawn })), { 1, 2, 3, 45, 0 })
same(#V.nearby(spawn, 1), 2)
ok(V.setTransform(placed, spawn))
same(place(placed), { 1, 2, 3, 45, 4 })
ok(V.setTransform(placed, { 7, 8, 9, 270, bucket = 5 }))
same(place(placed), { 7, 8, 9, 270, 5 })
same(V.nearby(V.get(placed), 1)[1].id, placed)
ok(Sim.place(player, V.get(placed)))
same(P.position(player), { x = 7, y = 8, z = 9, bucket = 5 })
same(place(car({ position = P.position(player) })), { 7, 8, 9, 0, 5 })
ok(P.kill(player))
ok(P.respawn(player, { position = { x = 1, y = 1, z = 1, bucket = 6, heading = 90 } }))
settle()
same(P.position(player), { x = 1, y = 1, z = 1, bucket = 6 })
