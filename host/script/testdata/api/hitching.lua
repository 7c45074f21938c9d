local attached, detached = record("onVehicleAttached"), record("onVehicleDetached")
local truck, trailer = car(), car({ position = { 0, -6, 0 } })
local player = driver(truck)
local function try(request)
  ok(request(player, trailer))
  settle()
  return V.get(trailer).parent
end

same(try(Sim.hitch), nil)
ok(V.setFreeToHitch(trailer, true))
same(V.get(V.create(V.get(trailer))).freeToHitch, true)

local asked, verdict = {}, false
ok(V.setHitchVeto(function(...)
  asked[#asked + 1] = { ... }
  refused("in_callback", V.remove(trailer))
  return verdict
end))
same(try(Sim.hitch), nil)
verdict = nil
same(try(Sim.hitch), truck)
verdict = false
same(try(Sim.unhitch), truck)
same(asked, { { player, trailer, truck, true }, { player, trailer, truck, true }, { player, trailer, truck, false } })
raises("a hitch veto", V.setHitchVeto, true)
ok(V.setHitchVeto())

ok(Sim.drive(player, { 0, 10, 0 }))
Wait(2000)
ok(Sim.drive(player, { 0, 0, 0 }))
settle()
near(V.get(trailer).y, 15, 0.3)
same(try(Sim.unhitch), nil)
same({ attached(), detached() }, { { { "2", "1", "1" } }, { { "2", "1", "1", "request" } } })

ok(V.attach(trailer, { parent = truck, breakForce = 1000 }))
settle()
same(try(Sim.reportBreak), nil)
ok(V.hitch(trailer, truck))
ok(V.breakJoint(trailer))
refused("not_attached", V.breakJoint(trailer))
settle()
same(detached(), { { "2", "1", "1", "broken" }, { "2", "1", "0", "broken" } })

-- The ready haulage models, in the server's physics.
local semi = car({ physics = "semi", simulation = "server", position = { 100, 0, 1.2 } })
local load = car({ physics = "semitrailer" })
same({ V.get(semi).physics, V.get(load).physics }, { "semi", "semitrailer" })
ok(V.hitch(load, semi))
Wait(1000)
local start = V.get(load).y
ok(V.setInput(semi, { accelerate = 1 }))
Wait(3000)
assert(V.get(load).y > start + 2)
ok(V.attach(load, { parent = semi, breakForce = 100 }))
settle()
same(detached(), { { tostring(load), tostring(semi), "0", "broken" } })
