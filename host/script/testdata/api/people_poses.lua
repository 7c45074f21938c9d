local P, peds = CyberM.players, CyberM.peds
local function vector(x, y, z) return { x = x, y = y, z = z } end
local function close(got, x, y, z, margin)
  for _, gap in ipairs({ got.x - x, got.y - y, got.z - z }) do
    if math.abs(gap) > margin then error("it is at " .. json.encode(got), 2) end
  end
end

local joining, dropped, died = record("playerJoining"), record("playerDropped"), record("open77:playerDied")
local ana, ben = Sim.join(), Sim.join({ 0, 20, 0 })
ok(Sim.link(ben, { latencyMs = 50 }))
settle()
ok(Sim.walk(ana, { -2, 0, 0 }, { stance = "crouching", pitch = 30, bits = 7 }))
Wait(2000)
for _, pose in ipairs({ P.getPose(ana), Sim.viewPlayer(ben, ana), onClient(ben, "return CyberM.players.getPose(...)", ana) }) do
  same({ pose.stance, pose.bits }, { "crouching", 7 })
  close(pose.position, -4, 0, 0, 0.6)
  close(pose.velocity, -2, 0, 0, 0.1)
  near(pose.heading, 90, 1)
  near(pose.pitch, 30, 1)
end
near(P.getPoseAt(ana, GetGameTimer() - 600).position.x - P.getPoseAt(ana, GetGameTimer() - 100).position.x, 1, 0.05)
same(P.getPoseAt(ana, GetGameTimer()).stance, "crouching")
failed("out_of_range", P.getPoseAt(ana, GetGameTimer() - 1500))
unknown(P.getPoseAt(99, GetGameTimer()))
near(P.getPing(ben), 100, 25)
same({ GetPlayerPing(ben), GetPlayerPing(99) }, { P.getPing(ben), 0 })
ok(Sim.walk(ana, { 0, 0, 0 }))

ok(P.teleport(ben, { x = 5, y = 5, z = 0, heading = 270 }))
settle()
same(P.getPose(ben).heading, 270)
near(onClient(ben, "return CyberM.players.getPose().heading"), 270, 0.1)
ok(P.teleport(ben, { 6, 5, 0 }))
same(P.getPose(ben).heading, 270)

-- A ped is a player to every call, and in no list of players.
joining()
local guard = assert(peds.create({ x = 3, y = 4, z = 0, heading = 180 }))
same(P.getPose(guard), { position = vector(3, 4, 0), velocity = vector(0, 0, 0), heading = 180, pitch = 0, stance = "standing", bits = 0 })
same({ P.all(), GetPlayers(), peds.all(), peds.exists(guard), peds.exists(ana) }, { { ana, ben }, { "1", "2" }, { guard }, true, false })
ok(TriggerClientEvent("anything", -1))
ok(P.setPose(guard, { stance = "prone", pitch = -90, velocity = { 1, 0, 0 } }))
ok(P.setPose(guard, { position = { 3, 5, 0 } }))
same(P.getPose(guard), { position = vector(3, 5, 0), velocity = vector(0, 0, 0), heading = 180, pitch = -90, stance = "prone", bits = 0 })
settle()
same(Sim.viewPlayer(ben, guard).stance, "prone")
refused("unknown_field:yaw", P.setPose(guard, { yaw = 1 }))
refused("unknown_name", P.setPose(guard, { stance = "flying" }))
refused("out_of_range", P.setPose(guard, { pitch = 100 }))
refused("not_seated", P.setPose(guard, { vehicle = car({ position = { 90, 0, 0 } }), position = { 0, 0, 0 }, stance = "seated" }))
refused("wrong_bucket", P.setPose(guard, { position = { x = 0, y = 0, z = 0, bucket = 2 } }))
refused("not_owner", peds.remove(ana))

local bus = car({ position = { 30, 0, 0 }, yaw = 90 })
refused("invalid", P.setPose(guard, { vehicle = bus }))
ok(P.setPose(guard, { vehicle = bus, position = { 1, 2, 3 }, stance = "standing" }))
close(P.getPose(guard).position, 28, 1, 3, 1e-9)
same({ P.getPose(guard).heading, P.getLocalPose(guard).heading, P.getLocalPose(guard).vehicle }, { 180, 90, bus })
ok(P.setPose(guard, P.getLocalPose(guard)))
close(P.getLocalPose(guard).position, 1, 2, 3, 1e-9)

ok(V.warpPlayerIntoVehicle(guard, bus, "frontPassenger"))
ok(P.setPose(guard, { heading = 45 }))
same({ P.getPose(guard).heading, P.getPose(guard).stance }, { 135, "seated" })
refused("seated", P.setPose(guard, P.getPose(guard)))

ok(P.damage(guard, 500, { attacker = ana }))
ok(P.revive(guard))
same(P.isDead(guard), false)
ok(peds.remove(guard))
ok(peds.remove(peds.create({ 0, 0, 0 })))
refused("unknown_player", peds.remove(guard))
settle()
same({ joining(), dropped(), died()[1][1] }, { {}, {}, tostring(guard) })
unknown(Sim.viewPlayer(ben, guard))

-- A ped drives by the owner's input.
local taxi, cabbie = car({ physics = "car", simulation = "server", position = { 100, 0, 0.7 } }), peds.create({ 100, 0, 0 })
ok(V.warpPlayerIntoVehicle(cabbie, taxi))
ok(V.setInput(taxi, { accelerate = 1 }))
Wait(3000)
assert(P.getPose(cabbie).position.y > 5)

-- A passenger aims from the seat.
ok(V.warpPlayerIntoVehicle(ana, bus, "frontPassenger"))
ok(Sim.walk(ana, { 0, 0, 0 }, { heading = 20 }))
settle()
near(P.getLocalPose(ana).heading, 20, 0.1)
