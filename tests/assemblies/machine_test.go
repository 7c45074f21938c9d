package assemblies_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// forest is what a world's assemblies should be: each vehicle's parent, or 0.
type forest map[core.VehicleID]core.VehicleID

// chain returns a vehicle and those above it.
func (f forest) chain(id core.VehicleID) (ids []core.VehicleID) {
	for ; id != 0; id = f[id] {
		ids = append(ids, id)
	}
	return ids
}

func (f forest) root(id core.VehicleID) core.VehicleID { return f.chain(id)[len(f.chain(id))-1] }

func (f forest) ids() []core.VehicleID { return slices.Sorted(maps.Keys(f)) }

func (f forest) assembly(id core.VehicleID) []core.VehicleID {
	return slices.DeleteFunc(f.ids(), func(other core.VehicleID) bool { return f.root(other) != f.root(id) })
}

func (f forest) dropMembersOf(parent core.VehicleID) {
	for id := range f {
		if f[id] == parent {
			f[id] = 0
		}
	}
}

// assemblyMachine does random things to assemblies, and to a forest alike.
type assemblyMachine struct {
	yard
	forest forest
	made   int
}

const rider core.PlayerID = 1

func (m *assemblyMachine) pick(t *rapid.T) core.VehicleID {
	if len(m.forest) == 0 {
		m.create(t)
	}
	return rapid.SampledFrom(m.forest.ids()).Draw(t, "vehicle")
}

func drawPose(t *rapid.T) geom.Pose {
	coordinate := rapid.Float64Range(-9, 9)
	point := func() geom.Vec {
		return geom.V(coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), coordinate.Draw(t, "z"))
	}
	return geom.Pose{Position: point(), Rotation: geom.Turn(point().Scale(0.3)).Unit()}
}

func (m *assemblyMachine) create(t *rapid.T) {
	m.made++
	pose := drawPose(t)
	d := vehicles.Definition{Record: "sedan", Position: pose.Position, Rotation: pose.Rotation, Mode: vehicles.ModeHost}
	if m.made%2 == 0 {
		d.StableKey = fmt.Sprint(m.made)
	}
	m.forest[m.Create(d)] = 0
}

func (m *assemblyMachine) attach(t *rapid.T) {
	id, parent := m.pick(t), m.pick(t)
	a := vehicles.Attachment{Parent: parent, Kind: physics.JointKind(rapid.IntRange(0, 3).Draw(t, "kind")), Length: 3, MaxAngle: core.Some(1.0)}
	if a.Kind == physics.FixedJoint {
		a.Hitch = core.Some(drawPose(t).Position)
	}
	err := m.Cars.Attach(id, a)
	after := maps.Clone(m.forest)
	after[id] = parent
	tooDeep := func(id core.VehicleID) bool { return len(after.chain(id)) > vehicles.MaxDepth+1 }
	switch {
	case slices.Contains(m.forest.chain(parent), id):
		m.Refused(err, core.ErrCycle)
	case m.Get(parent).Damage.Destroyed:
		m.Refused(err, core.ErrDestroyed)
	case m.Get(parent).Bucket != m.Get(id).Bucket:
		m.Refused(err, core.ErrWrongBucket)
	case len(after.assembly(id)) > vehicles.MaxAssembly || slices.ContainsFunc(after.ids(), tooDeep):
		m.Refused(err, core.ErrLimit)
	default:
		m.OK(err)
		m.forest = after
	}
}

// movesNothing runs a change that must leave every vehicle where it is.
func (m *assemblyMachine) movesNothing(change func()) {
	before := slices.Collect(m.Cars.All())
	change()
	for _, v := range before {
		if _, exists := m.forest[v.ID]; exists {
			m.isAt("a vehicle", m.Get(v.ID).Position, v.Position)
		}
	}
}

func (m *assemblyMachine) detach(t *rapid.T) {
	id := m.pick(t)
	m.movesNothing(func() { m.Equal("whether it was attached", m.forest[id] != 0, m.Cars.Detach(id) == nil) })
	m.forest[id] = 0
}

func (m *assemblyMachine) remove(t *rapid.T) {
	id := m.pick(t)
	m.forest.dropMembersOf(id)
	if rapid.Bool().Draw(t, "wreck") {
		m.movesNothing(func() { m.OK(m.Cars.Harm(id, damage.Harm{Health: 1})) })
		return
	}
	delete(m.forest, id)
	m.movesNothing(func() { m.OK(m.Cars.Remove(id)) })
}

func (m *assemblyMachine) teleport(t *rapid.T) {
	id, to := m.pick(t), drawPose(t)
	bucket := core.Bucket(rapid.IntRange(0, 5).Draw(t, "bucket") / 5)
	m.OK(m.Cars.Teleport(id, vehicles.Destination{Position: to.Position, Rotation: to.Rotation, Bucket: core.Some(bucket)}))
	v := m.Get(id)
	m.isAt("the vehicle that was named", v.ToWorld(rig.North(1)), to.ToWorld(rig.North(1)))
	m.Equal("whether it is at rest", true, v.Still())
}

func (m *assemblyMachine) drive(t *rapid.T) {
	root := m.forest.root(m.pick(t))
	motion := rig.Moving(geom.Vec{}, rig.North(3))
	motion.Pose = drawPose(t)
	m.OK(m.Cars.Supply(root, motion))
	m.Step()
	m.Step()
}

func (m *assemblyMachine) seat(t *rapid.T) {
	id, seat := m.pick(t), occupancy.Seat(rapid.IntRange(0, 1).Draw(t, "seat"))
	moves := m.WhereIs(rider).Place != occupancy.Place{Vehicle: id, Seat: seat}
	if m.Cars.Seat(id, rider, seat) == nil && seat == occupancy.Driver && moves {
		m.forest[id] = 0
	}
}

func (m *assemblyMachine) restart(t *rapid.T) {
	before := rig.Must(save.EncodeSnapshot(m.World.Snapshot()))
	saved := rig.Must(save.DecodeSnapshot(before))
	m.movesNothing(func() {
		m.start(t)
		m.OK(m.World.Load(saved))
	})
	m.Equal("the vehicles after a load", saved.Vehicles, m.World.Snapshot().Vehicles)
}

func (m *assemblyMachine) start(t *rapid.T) {
	m.yard = newYard(t)
	m.OK(m.World.JoinDirect(rider, motorpool.Spawn{}))
}

func (m *assemblyMachine) check(*rapid.T) {
	m.Equal("the count", len(m.forest), m.Cars.Count())
	for _, id := range m.forest.ids() {
		a, _ := m.Cars.Attachment(id)
		assembly, v := m.Cars.Assembly(id), m.Get(id)
		m.Equal("a parent", m.forest[id], a.Parent)
		m.Equal("an assembly", m.forest.assembly(id), slices.Sorted(slices.Values(assembly)))
		m.isWhole(assembly...)
		found := rig.Must(m.Cars.Near(v.Bucket, v.Position, 1e-6))
		m.Equal("whether it is found", true, slices.ContainsFunc(found, func(n motorpool.Nearby) bool { return n.ID == id }))
	}
	if p := m.WhereIs(rider); p.Place.Vehicle != 0 {
		m.isAt("the rider", p.Position, m.Get(p.Place.Vehicle).Position)
		m.Equal("the rider's bucket", m.Get(p.Place.Vehicle).Bucket, p.Bucket)
	}
}

func TestAssembliesStayWholeWhateverIsDoneToThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &assemblyMachine{forest: forest{}}
		m.start(t)
		for range 6 {
			m.create(t)
		}
		t.Repeat(map[string]func(*rapid.T){
			"": m.check, "create": m.create, "attach": m.attach, "attach again": m.attach, "attach more": m.attach, "detach": m.detach,
			"remove": m.remove, "teleport": m.teleport, "drive": m.drive, "seat": m.seat, "restart": m.restart,
		})
	})
}
