local ann, bob = Sim.join(), Sim.join()
onClient(bob, [[
  heard = {}
  for _, name in ipairs({ "Created", "Removed", "AuthorityChanged", "OccupancyChanged", "DamageChanged", "OwnerChanged", "SeatsChanged" }) do
    heard[name] = record("cyberm:vehicle" .. name)
  end]])
local function heard(name) return onClient(bob, "return heard[...]()", name) end
local function call(name, ...) return onClient(bob, "return V." .. name .. "(...)", ...) end

local id = car({ doors = 16, windows = 1, appearance = "red" })
local text = tostring(id)
settle()
same(heard("Created"), { { text } })
local v = V.get(id)
local snapshot = {
  id = id, record = "sedan", appearance = "red", revision = v.revision, streamed = true, locallyOwned = false, physicsOwner = 0,
  authorityEpoch = v.authorityEpoch, health = 1, flags = 0, doors = 16, windows = 1, tires = 0, brokenGlass = 0, brokenLights = 0,
  bodyDamage = body(), damage = v.damage, occupants = {}, speed = 0, rpm = 0, rpmMax = 0, throttle = 0, brake = 0, gear = 0,
  burnout = false, steering = 0, wheelRotation = 0, suspensionLongitudinal = 0, suspensionTransversal = 0, onGround = false,
  reversing = false, entity = 1,
}
same(call("get", text), snapshot)
same(call("all"), { snapshot })
unknown(call("get", id + 1))
same({ call("isDoorOpen", id, "trunk"), call("isDoorOpen", id, V.doors.hood), (call("isWindowOpen", id, "frontLeft")) }, { true, false, true })
unknown(call("isDoorOpen", id + 1, "trunk"))
failed("unknown_name", call("isWindowOpen", id, "hood"))
same({ onClient(bob, "return V.doors, V.windows, V.seats") }, { V.doors, V.windows, V.seats })
same({ onClient(bob, "return V.create, V.update, V.repair, CreateVehicle, Open77.stats.setHealth, Sim") }, {})

same(onClient(bob, [[return CyberM.exports.call("cyberm_vehicles", "get", ...)]], id), snapshot)
same(onClient(bob, "return exports.vehicles:all()"), { snapshot })
failed("unknown_export", onClient(bob, [[return CyberM.exports.call("cyberm_vehicles", "remove", ...)]], id))

ok(Sim.enter(ann, id, "driver"))
settle()
local revision = tostring(V.get(id).revision)
same(heard("OccupancyChanged"), { { text, revision } })
local seats = heard("SeatsChanged")
same({ #seats, seats[1][1].occupants, seats[1][2] }, { 1, { { playerId = ann, seat = "seat_front_left" } }, revision })
same(heard("AuthorityChanged"), { { text, tostring(ann) } })
same(heard("OwnerChanged"), { { text, tostring(ann) } })

ok(call("warpPlayerIntoVehicle", ann, id, V.seats.driver))
refused("occupancy_mismatch", call("warpPlayerIntoVehicle", ann, id, "rearLeft"))
refused("occupancy_mismatch", onClient(ann, "return V.warpPlayerIntoVehicle(...)", ann, id, "driver"))
refused("animated_entry_unsupported", call("taskPlayerEnterVehicle", ann, id, "driver"))

ok(V.breakTire(id, 1))
settle()
same(heard("DamageChanged"), { { text, tostring(V.get(id).revision) } })
ok(Sim.place(bob, { x = 1000, y = 0, z = 0 }))
settle()
same(heard("Removed"), { { text, "streamed_out" } })
