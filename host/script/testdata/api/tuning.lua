local id = car({ physics = "car", simulation = "server", position = { 0, 0, 0.7 } })
local player = Sim.join()
local function call(name, ...) return onClient(player, "return V." .. name .. "(...)", ...) end
onClient(player, [[heard = {} for _, name in ipairs({ "Tuning", "Fuel", "Appearance" }) do heard[name] = record("cyberm:vehicle" .. name .. "Changed") end]])
settle()

same(V.getTuning(id), { torqueScale = 1, gripScale = 1, topSpeedScale = 1, immobilized = false })
ok(V.setTuning(id, { torqueScale = 1.5 }))
ok(V.setTuning(id, { topSpeedScale = 0.1 }))
ok(V.setFuel(id, 0.255))
ok(V.update(id, { appearance = "taxi" }))
refused("out_of_range", V.setTuning(id, { gripScale = 0, immobilized = true }))
refused("unknown_field:torque", V.setTuning(id, { torque = 2 }))
refused("invalid", V.setTuning(id))
refused("out_of_range", V.setFuel(id, 50))
unknown(V.getFuel(id + 1))
settle()
local tuning = { torqueScale = 1.5, gripScale = 1, topSpeedScale = 0.1, immobilized = false }
same({ V.getTuning(id), call("getTuning", id) }, { tuning, tuning })
near(V.getFuel(id), 0.255, 1e-9)
same({ call("getFuel", id), call("get", id).appearance }, { 0.26, "taxi" })
for _, name in ipairs({ "Tuning", "Fuel", "Appearance" }) do
  same(onClient(player, "return heard[...]()", name), { { tostring(id) } })
end

ok(Sim.enter(player, id, "driver"))
ok(Sim.input(player, { accelerate = 1 }))
Wait(4000)
for _, dashboard in ipairs({ V.getDashboard(id), (call("getDashboard", id)) }) do
  same({ dashboard.kind, dashboard.gear, dashboard.stalled }, { "wheels", 1, false })
  near(dashboard.throttle, 1, 0.01)
  near(dashboard.speed, 7.5, 0.3)
  near(dashboard.rpm, 2000, 300)
  near(dashboard.fuel, 0.255, 0.01)
end

ok(V.setTransform(id, { 100, 0, V.get(id).z, 90 }, { keepVelocity = true }))
near(V.get(id).speed, 7.5, 0.3)
ok(V.setFuel(id, 0))
Wait(1000)
near(V.get(id).x, 92.5, 0.5)
same(V.getDashboard(id).rpm, 0)
ok(V.setTransform(id, { 0, 0, 50 }, { velocity = { 0, 0, 20 }, spin = { 0, 0, 90 } }))
Wait(500)
near(V.getDashboard(id).climb, 15, 1)
near(V.get(id).yaw, 45, 5)
refused("invalid", V.setTransform(id, { 0, 0, 1 }, { velocity = { 1, 0, 0 }, keepVelocity = true }))

same(V.getDashboard(car()), { kind = "none", speed = 0, climb = 0, rpm = 0, throttle = 0, gear = 0, fuel = 1, stalled = false })

local lorry = car({ tires = 1 << 62 })
local snapshot = V.get(lorry)
snapshot.damage.tires = snapshot.damage.tires | 1
ok(V.update(lorry, snapshot))
same(V.get(lorry).tires, 1 << 62 | 1)
