local P, world = CyberM.players, CyberM.world
local fired = record("onShotFired")
local shooter, runner = Sim.join(), Sim.join({ -5, 30, 0 })
local van = car({ physics = "car", position = { 20, 0, 0.7 } })
ok(Sim.link(shooter, { latencyMs = 60 }))
ok(Sim.walk(runner, { 5, 0, 0 }))
Wait(1500)

local function shoot(target)
  ok(Sim.shoot(shooter, target, "rifle"))
  settle()
  local shots = fired()
  same({ #shots, shots[1][1], shots[1][2].weapon }, { 1, tostring(shooter), "rifle" })
  return shots[1][2]
end

local head = Sim.viewPlayer(shooter, runner).position
head.z = 1.64
local shot = shoot(head)
same({ shot.hit.player, shot.hit.bodyPart }, { runner, "head" })
near(shot.hit.distance, 30, 0.5)
ok(P.damage(shot.hit.player, 30, shot.damage))
local stats = CyberM.stats.get(runner)
same({ stats.health.value, stats.lastAttacker, stats.lastBodyPart, stats.lastAttackKind }, { 70, shooter, "head", "ranged" })
ok(P.respawn(runner))
settle()
refused("stale_life", P.damage(shot.hit.player, 30, shot.damage))
ok(Sim.walk(runner, { 0, 0, 0 }))

shot = shoot(V.get(van))
same({ shot.hit.vehicle, shot.damage }, { van })
local left = {}
for _, cell in ipairs(V.bodyZones.left) do left[cell] = true end
assert(left[shot.hit.cell])
ok(V.damageBodyCell(van, shot.hit.cell, 0.1))
same(shoot({ 0, -10, 0 }).hit.terrain, true)
same(shoot({ 0, 0, 100 }).hit, nil)

-- No client can raise the event itself.
RegisterNetEvent("onShotFired")
onClient(runner, [[TriggerServerEvent("onShotFired", "1", {})]])
settle()
same(fired(), {})

local tires = {}
for y = -2, 2, 0.25 do
  local hit = world.raycast({ 10, y, 0.15 }, { 1, 0, 0 }, 20)
  if hit then tires[hit.tire] = hit.vehicle end
end
same(tires, { [0] = van, [2] = van })
same(world.raycast({ 0, -5, 1.2 }, { 0, 1, 0 }, 10).player, shooter)
unknown(world.raycast({ 0, -5, 1.2 }, { 0, 1, 0 }, 10, { shooter = shooter }))
unknown(world.raycast({ 0, -5, 1.2 }, { 0, 1, 0 }, 10, { bucket = 1 }))
unknown(world.raycast({ 0.6, -5, 1.2 }, { 0, 1, 0 }, 10))
same(world.raycast({ 0.6, -5, 1.2 }, { 0, 1, 0 }, 10, { radius = 0.5 }).player, shooter)
same(world.raycast({ 20, 0, 5 }, { 0, 0, -1 }, 10, { ignore = van }).distance, 5)
failed("out_of_range", world.raycast({ 0, 0, 5 }, { 0, 0, 0 }, 10))
failed("unknown_field:radios", world.raycast({ 0, 0, 5 }, { 0, 0, 1 }, 10, { radios = 1 }))

local runOver, impacts = record("onPlayerRunOver"), record("onVehicleImpact")
local walker = CyberM.peds.create({ 20, 8, 0 })
ok(V.setSimulation(van, "server"))
ok(V.setTransform(van, V.get(van), { velocity = { 0, 12, 0 } }))
Wait(900)
local struck = runOver()
same({ #struck, impacts(), table.unpack(struck[1], 1, 3) }, { 1, {}, tostring(walker), tostring(van), "0" })
near(tonumber(struck[1][9]), 1, 0.1)
near(CyberM.stats.health(walker).value, 100 - 7 * (struck[1][4] - 3), 0.01)
assert(V.getPoseAt(van, GetGameTimer() - 800).position.y < V.get(van).y - 3)
