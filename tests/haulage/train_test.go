package haulage_test

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// onBed is where a car stands on the semitrailer.
var onBed = geom.V(0, 0.77, -1)

// train is a semi, its semitrailer with a car fastened on it, and a small trailer behind that.
type train struct {
	*rig.Rig
	semi, trailer, cargo, last core.VehicleID
}

func onTarmac(t rig.Failer) *rig.Rig { return rig.WithPhysics(t, rig.Tarmac, motorpooltest.Link{}) }

// attach adds a ready-made vehicle in client mode to a parent.
func attach(r *rig.Rig, name string, a vehicles.Attachment) core.VehicleID {
	r.T.Helper()
	d := r.ReadyMade(name, vehicles.ModeClient, rig.East(-500))
	d.Bucket = r.Get(a.Parent).Bucket
	id := r.Create(d)
	r.OK(r.Cars.Attach(id, a))
	return id
}

func fastenedAt(parent core.VehicleID, at geom.Vec) vehicles.Attachment {
	return vehicles.Attachment{Parent: parent, Kind: physics.FixedJoint, Hitch: core.Some(at)}
}

func newTrain(r *rig.Rig, mode vehicles.Mode) train {
	r.T.Helper()
	t := train{Rig: r, semi: r.Create(r.ReadyMade("semi", mode, geom.Vec{}))}
	t.trailer = attach(r, "semitrailer", vehicles.Attachment{Parent: t.semi})
	t.cargo = attach(r, "car", fastenedAt(t.trailer, onBed))
	t.last = attach(r, "trailer", vehicles.Attachment{Parent: t.trailer, Hitch: core.Some(geom.V(0, -1.1, -6.8))})
	r.AwaitRest(t.semi)
	return t
}

func (t train) ids() []core.VehicleID { return []core.VehicleID{t.semi, t.trailer, t.cargo, t.last} }

// checkWhole fails the test unless the train is attached, upright, unharmed, and in the physics where the world says.
func (t train) checkWhole(when string) {
	t.T.Helper()
	t.Equal(when+": the assembly", t.ids(), t.Cars.Assembly(t.semi))
	for _, id := range t.ids() {
		v := t.Get(id)
		t.Within(when+": health", v.Damage.Health, 1, 1)
		t.Within(when+": uprightness", v.Rotation.Rotate(geom.V(0, 1, 0)).Y, 0.97, 1.001)
		checkBody(t.Rig, when, id, 0.02)
	}
}

// checkBody fails the test unless a query finds a vehicle within some metres of where the world says.
func checkBody(r *rig.Rig, when string, id core.VehicleID, tolerance float64) {
	r.T.Helper()
	v, middle := r.Get(id), geom.Vec{}
	if v.Physics != nil {
		middle = v.Physics.Hull()[0].Center()
	}
	hits := rig.Must(r.World.Physics().Overlaps(v.Bucket, geom.BoxAround(v.ToWorld(middle), geom.V(0.01, 0.01, 0.01))))
	if !slices.ContainsFunc(hits, func(hit physics.Hit) bool { return hit.Vehicle == id && hit.Local.Dist(middle) <= tolerance }) {
		r.T.Fatalf("%s: in the middle of vehicle %d there is %+v", when, id, hits)
	}
}
