local function vector(x, y, z) return { x = x, y = y, z = z } end
local function isAt(id, x, y, z, yaw)
  local v = V.get(id)
  for _, gap in ipairs({ v.x - x, v.y - y, v.z - z, v.yaw - yaw }) do
    if math.abs(gap) > 1e-6 then error(("it is at %s %s %s, yaw %s"):format(v.x, v.y, v.z, v.yaw), 2) end
  end
end

local attached, detached = record("onVehicleAttached"), record("onVehicleDetached")
local truck, trailer, cargo = car({ position = { 10, 0, 0 }, yaw = 90 }), car({ position = { 50, 50, 0 } }), car()
local player = Sim.join()
onClient(player, [[attached, detached = record("cyberm:vehicleAttached"), record("cyberm:vehicleDetached")]])
settle()
same({ V.getAssembly(truck), GetEntityAttachedTo(truck) }, { { truck }, 0 })
unknown(V.getAttachment(truck))
unknown(V.getAssembly(99))

ok(V.hitch(trailer, truck))
isAt(trailer, 15, 0, 0, 90)
ok(V.fasten(cargo, trailer, { 1, -2, 0.5 }, { 0, 0, 90 })) -- to the right, behind and above
isAt(cargo, 17, 1, 0.5, 180)
same(V.getAttachment(trailer), { parent = truck, kind = "ball", hitch = vector(0, -2.5, 0), coupler = vector(0, 2.5, 0), rotation = vector(0, 0, 0) })
same({ V.getAssembly(cargo), V.get(cargo).parent, GetEntityAttachedTo(cargo) }, { { truck, trailer, cargo }, trailer, trailer })
settle()
same(attached(), { { "2", "1", "0" }, { "3", "2", "0" } })
same(onClient(player, "return attached()"), { { "2", "1", "0" }, { "3", "2", "0" } })
same(onClient(player, "return V.getAssembly(...)", cargo), { truck, trailer, cargo })
same(onClient(player, "return V.getAttachment(...).hitch", cargo), vector(1, -2, 0.5))
same({ Sim.view(player, cargo).parent, Sim.view(player, cargo).carrier }, { trailer })

-- What is read can be attached again, at any angle.
for _, rotation in ipairs({ vector(10, 20, 30), vector(-80, 170, -135), vector(90, 0, 45), vector(-90, 0, -60) }) do
  local whole = {
    parent = trailer, kind = "hinge", hitch = vector(1, 2, 3), coupler = vector(-1, 0, 0.5), rotation = rotation,
    axis = vector(1, 0, 0), minAngle = -180, maxAngle = 45, length = 2, breakForce = 5000, passThrough = true,
  }
  ok(V.attach(cargo, whole))
  same(V.getAttachment(cargo).kind, "hinge")
  ok(V.attach(cargo, V.getAttachment(cargo)))
  same(V.getAttachment(cargo), whole)
end

-- Pitch lifts the nose, and roll lowers the right side.
local marker = car()
for _, case in ipairs({ { { 90, 0, 0 }, { 0, 1, 0 }, 1 }, { { 0, 90, 0 }, { 1, 0, 0 }, -1 } }) do
  ok(V.fasten(cargo, trailer, { 0, 0, 0 }, case[1]))
  ok(V.fasten(marker, cargo, case[2]))
  near(V.get(marker).z, case[3], 1e-9)
end
ok(V.remove(marker))

refused("cycle", V.hitch(truck, cargo))
refused("unknown_vehicle", V.hitch(trailer, 99))
refused("wrong_bucket", V.hitch(car({ bucket = 3 }), truck))
refused("unknown_field:breakforce", V.attach(trailer, { parent = truck, breakforce = 1 }))
refused("unknown_field:hitch.w", V.attach(trailer, { parent = truck, hitch = { x = 0, y = 0, z = 0, w = 1 } }))
refused("unknown_name", V.attach(trailer, { parent = truck, kind = "chain" }))
refused("out_of_range", V.attach(trailer, { parent = truck, kind = "hinge", maxAngle = 270 }))
refused("invalid", V.attach(trailer, { kind = "rope" }))
refused("not_attached", V.detach(truck))
ok(Sim.command(0, "vehicle.create 0 0 0"))
refused("not_owner", V.hitch(V.all()[#V.all()].id, truck))

-- A snapshot names its parent, and makes a loose vehicle.
local snapshot = V.get(trailer)
ok(V.update(trailer, snapshot))
unknown(V.getAttachment(V.create(snapshot)))
snapshot.parent = cargo
refused("read_only_field:parent", V.update(trailer, snapshot))
failed("read_only_field:parent", V.create({ record = "van", position = { 0, 0, 0 }, parent = truck }))

settle()
detached()
onClient(player, "detached()")
ok(V.detach(trailer))
settle()
same(detached(), { { "2", "1", "0", "owner" } })
same(onClient(player, "return detached()"), { { "2", "1", "owner" } })

local ferry, parked = car({ physics = "ferry", position = { 0, 100, 5 }, flags = V.flags.pinned }), car({ position = { 1, 101, 7 } })
ok(V.setCarrier(parked, ferry))
same({ V.getCarrier(parked), V.get(parked).carrier }, { ferry, ferry })
refused("cycle", V.setCarrier(ferry, parked))
refused("attached", V.setCarrier(cargo, ferry))
refused("unknown_vehicle", V.setCarrier(parked, 99))
ok(V.setCarrier(parked))
unknown(V.getCarrier(parked))
