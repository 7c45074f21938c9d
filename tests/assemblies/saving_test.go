package assemblies_test

import (
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// keyedRig adds a truck, a trailer and its cargo for the owner "depot", and a car apart from them.
func (y yard) keyedRig() (truck, trailer, cargo core.VehicleID) {
	create := func(key string) core.VehicleID {
		return rig.Must(y.World.Owner("depot").Create(vehicles.Definition{Record: key, StableKey: key, Mode: vehicles.ModeHost}))
	}
	trailer, truck, cargo = create("trailer"), create("truck"), create("cargo")
	create("apart")
	y.hitch(trailer, truck)
	y.OK(y.Cars.Attach(cargo, fastenedAt(trailer, geom.V(0, 1, 0))))
	return truck, trailer, cargo
}

// parentKeys drains the unsaved vehicles, and returns each one's parent by key.
func (y yard) parentKeys() map[string]string {
	parents := map[string]string{}
	for _, v := range y.Cars.Unsaved() {
		parents[v.StableKey] = ""
		if v.Link != nil {
			parents[v.StableKey] = v.Link.ParentKey
		}
	}
	return parents
}

func TestAStoreIsGivenWholeAssemblies(t *testing.T) {
	y := newYard(t)
	truck, trailer, cargo := y.keyedRig()
	whole := map[string]string{"truck": "", "trailer": "truck", "cargo": "trailer"}
	y.Cars.Unsaved()

	y.OK(y.Cars.Supply(truck, rig.Standing(rig.North(9))))
	y.Equal("after a move", whole, y.parentKeys())
	y.Repaint(cargo)
	y.Equal("after a change to the cargo", whole, y.parentKeys())
	y.OK(y.Cars.Detach(trailer))
	y.Equal("after a parting", map[string]string{"truck": "", "trailer": "", "cargo": "trailer"}, y.parentKeys())
}

func TestAnAssemblyComesBackWithItsOwner(t *testing.T) {
	y := newYard(t)
	truck, _, cargo := y.keyedRig()
	y.OK(y.Cars.Supply(truck, leftTurn(geom.Vec{}, 5, 1)(3)))
	before := y.Get(cargo).Pose
	y.Cars.Unsaved()
	y.OK(y.World.Owner("depot").Close())

	stored, depot := y.Cars.Unsaved(), y.World.Owner("depot")
	ids := map[string]core.VehicleID{}
	for _, v := range stored {
		ids[v.StableKey] = rig.Must(depot.Create(v.Definition))
	}
	for _, v := range stored {
		if v.Link != nil {
			v.Link.Parent = ids[v.Link.ParentKey]
			y.OK(depot.Attach(ids[v.StableKey], v.Link.Attachment))
		}
	}
	y.isWhole(ids["truck"], ids["trailer"], ids["cargo"])
	y.isAt("the cargo's nose", y.Get(ids["cargo"]).ToWorld(rig.North(2)), before.ToWorld(rig.North(2)))
}

func TestALoadFindsParentsByKeyAndRefusesImpossibleLinks(t *testing.T) {
	const trailer, truck, cargo = 0, 1, 2 // in the snapshot
	for name, c := range map[string]struct {
		edit     func(*vehicles.Snapshot)
		want     core.Code
		together int
	}{
		"a stale id": {edit: func(s *vehicles.Snapshot) { s.Vehicles[trailer].Link.Parent = 99 }, together: 3},
		"no key":     {edit: func(s *vehicles.Snapshot) { s.Vehicles[trailer].Link.ParentKey = "" }, together: 3},
		"no parent":  {edit: func(s *vehicles.Snapshot) { s.Vehicles = slices.Delete(s.Vehicles, truck, truck+1) }, together: 2},
		"open":       {edit: func(s *vehicles.Snapshot) { s.Vehicles[trailer].Link.Pose.Position.X = 50 }, together: 3},
		"a cycle":    {edit: func(s *vehicles.Snapshot) { s.Vehicles[trailer].Link.ParentKey = "cargo" }, want: core.ErrCycle},
		"a bucket":   {edit: func(s *vehicles.Snapshot) { s.Vehicles[cargo].Bucket = 4 }, want: core.ErrWrongBucket},
		"a kind":     {edit: func(s *vehicles.Snapshot) { s.Vehicles[cargo].Link.Kind = 9 }, want: core.ErrOutOfRange},
		"too many": {edit: func(s *vehicles.Snapshot) {
			for range vehicles.MaxAssembly - 2 {
				s.LastID++
				s.Vehicles = append(s.Vehicles, vehicles.Saved{ID: s.LastID, Definition: vehicles.Definition{Record: "crate"}, Link: s.Vehicles[cargo].Link})
			}
		}, want: core.ErrLimit},
	} {
		t.Run(name, func(t *testing.T) {
			before, y := newYard(t), newYard(t)
			_, _, id := before.keyedRig()
			snapshot := before.World.Snapshot()
			c.edit(&snapshot)
			y.Equal("the refusal", c.want, core.CodeOf(y.World.Load(snapshot)))
			y.Equal("the vehicles with the cargo", c.together, len(y.Cars.Assembly(id)))
			if c.want == "" {
				y.isWhole(y.Cars.Assembly(id)...)
				y.isAt("the cargo", y.Get(id).Position, before.Get(id).Position)
			}
		})
	}
}

func TestACarStaysOnItsCarrierOverARestart(t *testing.T) {
	before, y := newYard(t), newYard(t)
	car := before.Create(vehicles.Definition{Record: "car", Mode: vehicles.ModeHost})
	ferry := before.Create(vehicles.Definition{Record: "ferry", Mode: vehicles.ModeHost})
	before.OK(before.Cars.SupplyOn(car, ferry, rig.Standing(geom.V(1, 2, 3))))
	y.OK(y.World.Load(rig.Must(save.DecodeSnapshot(rig.Must(save.EncodeSnapshot(before.World.Snapshot()))))))

	y.OK(y.Cars.Supply(ferry, rig.Standing(rig.North(10))))
	y.Run(time.Second)
	y.isAt("the car", y.Get(car).Position, geom.V(1, 2, 13))
}

func TestALoadWithOnlyItsCarriersSpeedDoesNotCoastAfterALoad(t *testing.T) {
	before, y := newYard(t), newYard(t)
	car := before.Create(before.ReadyMade("car", vehicles.ModeHost, geom.Vec{}))
	ferry := before.Create(vehicles.Definition{Record: "ferry", Mode: vehicles.ModeHost})
	before.OK(before.Cars.SupplyOn(car, ferry, rig.Standing(geom.V(1, 2, 3))))
	before.OK(before.Cars.SetMode(car, vehicles.ModeClient))
	before.OK(before.Cars.Supply(ferry, rig.Moving(rig.North(1), rig.North(10))))
	before.Run(100 * time.Millisecond)
	before.Within("its speed", before.SpeedOf(car), 9.99, 10.01)
	y.OK(y.World.Load(before.World.Snapshot()))
	y.Equal("coasting", [2]bool{}, [2]bool{before.Get(car).Coasting, y.Get(car).Coasting})
}

func TestATrailerThatSwingsBehindAStandingTruckIsLoadedAtRest(t *testing.T) {
	before, y := newYard(t), newYard(t)
	truck := before.Create(before.ReadyMade("truck", vehicles.ModeClient, geom.Vec{}))
	trailer := before.Create(before.ReadyMade("trailer", vehicles.ModeClient, rig.North(-6)))
	before.hitch(trailer, truck)
	driver := before.trucker(truck)
	still := authority.Motion{Pose: before.Get(truck).Pose}
	for _, heading := range []float64{0, 0.02, 0.04} {
		before.OK(driver.report(still, poseOf(trailer, before.Get(trailer).Position, heading)))
	}
	swinging := before.Get(trailer)
	before.Equal("still before", false, swinging.Still())
	y.OK(y.World.Load(before.World.Snapshot()))
	loaded := y.Get(trailer)
	y.Equal("still after", true, loaded.Still())
}
