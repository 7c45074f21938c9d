local impacts = record("onVehicleImpact")

-- Throws a car at a parked one, and returns how far each has got past the parked one's place.
local lane = 0
local function ram(prepare)
  lane = lane + 50
  local parked = car({ physics = "car", position = { lane, 0, 0.7 } })
  local rammer = car({ physics = "car", simulation = "server", position = { lane, -8, 0.7 } })
  prepare(parked, rammer)
  Wait(500)
  impacts()
  ok(V.setTransform(rammer, V.get(rammer), { velocity = { 0, 20, 0 } }))
  Wait(1500)
  return V.get(parked), V.get(rammer)
end

local parked, rammer = ram(function() end)
assert(parked.y > 1 and rammer.y < parked.y)
local impact = impacts()[1]
same({ #impact, impact[1] + impact[3], impact[2], impact[4] }, { 12, parked.id + rammer.id, "0", "0" })
near(tonumber(impact[5]), 9, 2)
near(tonumber(impact[7]), lane, 1)
near(tonumber(impact[11]), tonumber(impact[1]) == parked.id and 1 or -1, 0.1)

parked, rammer = ram(function(id) ok(V.setPinned(id, true)) end)
same({ parked.y, parked.flags }, { 0, V.flags.pinned })
assert(rammer.y < 0)
ok(V.setPinned(parked.id, false))
same(V.get(parked.id).flags, 0)

parked, rammer = ram(function(ghost, other)
  ok(V.setCollision(ghost, { ignores = { 3, 31 } }))
  ok(V.setCollision(other, { group = 3 }))
end)
assert(math.abs(parked.y) < 0.01 and rammer.y > 5)
same(impacts(), {})
same({ parked.collision, rammer.collision }, { { group = 0, ignores = { 3, 31 } }, { group = 3, ignores = {} } })
same(V.get(V.create(json.decode(json.encode(parked)))).collision, parked.collision)
ok(V.update(parked.id, parked))

local ghost = car({ collision = { ignores = "all" } })
local player = Sim.join()
settle()
same(Sim.view(player, ghost).collision, { group = 0, ignores = "all" })
refused("out_of_range", V.setCollision(ghost, { group = 32 }))
refused("unknown_field:ignore", V.setCollision(ghost, { ignore = { 1 } }))
refused("invalid", V.setCollision(ghost, { ignores = { [5] = true } }))
ok(V.setCollision(ghost))
same(V.get(ghost).collision, nil)

-- Physics finds a carrier by itself.
local ferry = car({ physics = "ferry", simulation = "server", position = { -100, 0, 2 } })
Wait(1500)
local rider = car({ physics = "car", position = { -100, 0, V.get(ferry).z + 3 } })
Wait(2500)
same({ V.getCarrier(rider), onClient(player, "return V.getCarrier(...)", rider) }, { ferry, ferry })
