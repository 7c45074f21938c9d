//go:build cgo && unix

package script_test

import (
	"slices"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// haulage makes a road train on a ferry unless it is there, and prints what each start finds.
const haulage = `
local V = CyberM.vehicles
local function make(key, fields)
  fields.record, fields.key, fields.position = key, key, fields.position or { 0, 0, 0 }
  return assert(V.create(fields))
end
if not V.find("truck") then
  local ferry, truck = make("ferry", { flags = V.flags.pinned }), make("truck", { position = { 1, 2, 3 }, yaw = 30, tuning = { gripScale = 2 } })
  local trailer, car = make("trailer", { freeToHitch = true }), make("car", { collision = { group = 4 } })
  assert(V.setCarrier(truck, ferry) and V.hitch(trailer, truck) and V.fasten(car, trailer, { 0, -1, 1 }, { 0, 0, 180 }))
end
for _, key in ipairs({ "ferry", "truck", "trailer", "car" }) do
  local v = V.get(V.find(key))
  local support = V.get(v.parent or v.carrier)
  print(key, ("%.2f %.2f %.2f %.0f"):format(v.x, v.y, v.z, v.yaw), support and support.key,
    v.flags, v.freeToHitch, v.tuning and v.tuning.gripScale, v.collision and v.collision.group)
end`

func TestARoadTrainOutlastsItsResource(t *testing.T) {
	const whole = "ferry\t0.00 0.00 0.00 0\tnil\t512\tnil\tnil\tnil\n" +
		"truck\t1.00 2.00 3.00 30\tferry\t0\tnil\t2.0\tnil\n" +
		"trailer\t3.50 -2.33 3.00 30\ttruck\t0\ttrue\tnil\tnil\n" +
		"car\t4.00 -3.20 4.00 210\ttrailer\t0\tnil\tnil\t4\n"
	r := newRig(t, script.Config{})
	must(t, r.start("haulage", server(haulage)))
	same(t, whole, r.printed())
	for _, restart := range []func() error{
		func() error { return r.Restart("haulage") },
		func() error {
			must(t, r.Stop("haulage"))
			return r.Restart("haulage")
		},
		func() error {
			must(t, r.Stop("haulage"))
			must(t, r.start("renamed", server("")))
			must(t, r.Console("storage.move haulage renamed"))
			server(haulage).writeTo(t, r.dir+"/renamed")
			r.printed()
			return r.Restart("renamed")
		},
	} {
		r.ticks(2)
		must(t, restart())
		same(t, whole, r.printed())
	}
}

func TestAHitchVetoIsAskedForItsOwnVehiclesUntilItsResourceGoes(t *testing.T) {
	const create = `local V = CyberM.vehicles
		if not V.find(KEY) then V.create({ record = "van", key = KEY, position = { 0, Y, 0 }, freeToHitch = true }) end `
	r := newRig(t, script.Config{})
	r.OnUpdate = func(motorpool.Update) {}
	sources := map[string]string{"garage": `local KEY, Y = "truck", 0 ` + create, "jobs": `local KEY, Y = "trailer", -5 ` + create}
	for name, source := range sources {
		must(t, r.start(name, server(source)))
	}
	must(t, r.start("bystander", server(`CyberM.vehicles.setHitchVeto(function() return false end)`)))
	truck, _ := r.World.Vehicles().Find("truck")
	trailer, _ := r.World.Vehicles().Find("trailer")
	must(t, r.World.JoinDirect(1, origin))
	must(t, r.World.Vehicles().Seat(truck, 1, occupancy.Driver))
	r.ticks(3)
	for name, source := range sources {
		server(source+`V.setHitchVeto(function() error("oops") end)`).writeTo(t, r.dir+"/"+name)
		must(t, r.Restart(name))
		same(t, core.ErrVetoed, core.CodeOf(r.World.As(1).Hitch(trailer)))
		server(source).writeTo(t, r.dir+"/"+name)
		must(t, r.Restart(name))
	}
	same(t, 2, len(r.errors))
	must(t, r.World.As(1).Hitch(trailer))

	must(t, r.Stop("garage"))
	same(t, []core.VehicleID{trailer}, r.World.Vehicles().Assembly(trailer))
	must(t, r.Restart("garage"))
	truck, _ = r.World.Vehicles().Find("truck")
	same(t, []core.VehicleID{truck, trailer}, r.World.Vehicles().Assembly(trailer))
}

func TestPedsViewpointsAndSecrecyGoWithTheirResource(t *testing.T) {
	const guards = `
		local P = CyberM.players
		assert(#CyberM.peds.all() == 2 and #P.all() == 1, "its old ped is still there, or another's is not")
		assert(CyberM.peds.create({ 0, 0, 0 }) and P.setHidden(1, true) and P.setViewpoint(1, { position = { 9, 9, 9 } }))
		assert(select(2, CyberM.peds.remove(7)) == "not_owner")`
	r := newRig(t, script.Config{})
	r.OnUpdate = func(motorpool.Update) {}
	players := r.World.Players()
	must(t, r.start("watcher", server(`
		CyberM.peds.create({ 0, 0, 0 })
		for _, name in ipairs({ "playerJoining", "playerDropped" }) do AddEventHandler(name, function(id) print(name, id) end) end`)))
	must(t, r.World.JoinDirect(1, origin))
	must(t, r.World.JoinUnconnected(7, origin))
	must(t, r.start("guards", server(guards)))
	first := slices.Collect(players.All())[3].ID
	must(t, r.Restart("guards"))
	_, stays := players.Get(first)
	_, away := players.Viewpoint(1)
	same(t, []any{4, false, true, true}, []any{players.Count(), stays, players.HiddenFrom(1, 0), away})

	r.ticks(1)
	must(t, r.Stop("guards"))
	must(t, r.World.Leave(7))
	r.ticks(1)
	_, away = players.Viewpoint(1)
	same(t, []any{2, false, false}, []any{players.Count(), players.HiddenFrom(1, 0), away})
	same(t, "playerJoining\t1\n", r.printed())
	same(t, 0, len(r.errors))
}

func TestAResourceCannotFillTheWorldWithPeds(t *testing.T) {
	r := newRig(t, script.Config{})
	must(t, r.start("crowd", server(`
		local made, reason = 0
		repeat made, reason = made + 1, select(2, CyberM.peds.create({ made, 0, 0 })) until reason
		print(made - 1, reason)`)))
	same(t, "10000\tlimit_reached\n", r.printed())
}

func TestAReloadsTrialSeesAssembliesAndPoses(t *testing.T) {
	r := newRig(t, script.Config{})
	r.OnUpdate = func(motorpool.Update) {}
	host := r.World.Vehicles()
	truck, trailer := hosttest.Must(host.Create(vehicles.Definition{Record: "truck"})), hosttest.Must(host.Create(vehicles.Definition{Record: "trailer"}))
	must(t, host.Attach(trailer, vehicles.Attachment{Parent: truck}))
	must(t, r.World.JoinDirect(1, motorpool.Spawn{Position: geom.V(0, 30, 0)}))
	must(t, r.start("setup", server(`CyberM.players.setPose(1, { stance = "prone" }) CyberM.players.setHidden(1, true)`)))
	must(t, r.start("mode", server(`
		assert(GetEntityAttachedTo(2) == 1 and CyberM.players.getPose(1).stance == "prone" and CyberM.players.isHidden(1))
		assert(CyberM.world.raycast({ 0, 0, 9 }, { 0, 0, -1 }, 20).vehicle == 1)`)))
	must(t, r.Restart("mode"))
	same(t, 0, len(r.errors))
}

func TestAPlayerWhomANewVersionHidesAgainIsNeverSeen(t *testing.T) {
	r := newRig(t, script.Config{})
	r.OnUpdate = func(motorpool.Update) {}
	must(t, r.World.JoinDirect(1, origin))
	must(t, r.start("admin", server(`assert(CyberM.players.setHidden(1, true))`)))
	var seen []core.PlayerID
	hosttest.Must(r.Join(2, origin)).OnEvent = func(event core.Event) {
		if created, is := event.(replica.PlayerCreated); is {
			seen = append(seen, created.Player)
		}
	}
	r.ticks(10)
	must(t, r.Restart("admin"))
	r.ticks(10)
	same(t, []core.PlayerID{2}, seen)
	must(t, r.Stop("admin"))
	r.ticks(10)
	same(t, []core.PlayerID{2, 1}, seen)
}

func TestASimulatedTrainDrivesOnAfterItsResourceReturns(t *testing.T) {
	r := newRigOn(t, motorpool.Config{Up: geom.ZUp, Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}}, script.Config{})
	must(t, r.start("haulage", server(`
		local V = CyberM.vehicles
		if not V.find("semi") then
		  local semi = V.create({ record = "semi", key = "semi", physics = "semi", simulation = "server", position = { 0, 0, 1.2 } })
		  local trailer = V.create({ record = "trailer", key = "trailer", physics = "semitrailer", position = { 0, -20, 1 } })
		  assert(V.attach(trailer, { parent = semi, breakForce = 5e5 }))
		end
		assert(V.setInput(V.find("semi"), { accelerate = 1, right = 0.2 }))`)))
	trailer := func() vehicles.Vehicle {
		id, _ := r.World.Vehicles().Find("trailer")
		same(t, 2, len(r.World.Vehicles().Assembly(id)))
		return r.vehicle(id)
	}
	r.ticks(120)
	before := trailer()
	must(t, r.Stop("haulage"))
	must(t, r.Restart("haulage"))
	if after := trailer(); after.Position.Dist(before.Position) > 1e-6 || after.Velocity.Dist(before.Velocity) > 0.5 || before.Velocity.Len() < 3 {
		t.Errorf("the trailer had %+v, and returned with %+v", before.Motion, after.Motion)
	}
	r.ticks(20)
	if speed := trailer().Velocity.Len(); speed < before.Velocity.Len() {
		t.Errorf("it has slowed from %v to %v m/s", before.Velocity.Len(), speed)
	}
}
