package vehicles

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

// Crashes says what a simulated impact costs, by the change in speed that it causes.
type Crashes struct {
	Off        bool
	SafeSpeed  float64 // m/s up to which it costs nothing; default 3, and twice that for an upright landing
	WreckSpeed float64 // m/s from which it takes all health; default 32 more than SafeSpeed
}

// uprightLanding is the cosine of the most that a vehicle may lean and still land on its undercarriage.
const uprightLanding = 0.9

// Apply returns a vehicle's damage after an impact that met it at this rotation.
// A client that runs package physics under a lease can report the result.
func (c Crashes) Apply(state damage.State, rotation geom.Quat, impact *physics.Impact) damage.State {
	c = c.resolved()
	speed := impact.SpeedChange
	if impact.Other == 0 && impact.Normal.Dot(rotation.Rotate(geom.V(0, 1, 0))) > uprightLanding {
		speed -= c.SafeSpeed // the undercarriage takes as much again
	}
	severity := min((speed-c.SafeSpeed)/(c.WreckSpeed-c.SafeSpeed), 1)
	if c.Off || !(severity > 0) {
		return state
	}
	struck, beside := cellsAt(impact)
	depth := min(2*severity, 1)
	return state.With(damage.Harm{Health: severity * math.Sqrt(severity), Cells: struck, Depth: depth}).
		With(damage.Harm{Cells: beside, Depth: depth / 2})
}

func (c Crashes) resolved() Crashes {
	c.SafeSpeed = cmp.Or(c.SafeSpeed, 3)
	c.WreckSpeed = cmp.Or(c.WreckSpeed, c.SafeSpeed+32)
	return c
}

// Crash dents a vehicle where a simulated impact landed and takes health,
// through the same merge as a report. See also Pushed.
func (s rows) Crash(impact *physics.Impact) {
	r := s.registry
	e, err := r.beginOn(impact.Vehicle, nil)
	if err != nil || e.Flags.Has(Invulnerable) {
		return
	}
	state, stamp := e.damage.read()
	harmed := r.rules.Crashes.Apply(state, e.worldPose().Rotation, impact)
	if harmed != state {
		report := damage.Report{Stamp: stamp, State: harmed.Beyond(state)}
		_, _ = r.damages.inflict(e, &report, e.crashCulprit(r.clock.Now()), 0) // it is made from the ledger's own state
	}
}

// ApplyDamage makes a body drive as its damage says: a flat tyre sags, drags and grips less,
// low health costs torque, and a wreck has no drive.
func ApplyDamage(space *physics.Space, id core.VehicleID, state damage.State) error {
	const flatGrip = 0.4
	const weakest = 0.4 // share of torque; an engine weakens from half health down
	body, err := space.Read(id)
	if err := cmp.Or(err, state.Validate()); err != nil {
		return err
	}
	err = cmp.Or(space.SetWrecked(id, state.Destroyed), space.SetTorqueScale(id, min(weakest+float64(2*(1-weakest)*state.Health), 1)))
	for wheel := range body.Model.Wheels() {
		flat := state.Tires>>wheel&1 != 0
		grip := 1.0
		if flat {
			grip = flatGrip
		}
		err = cmp.Or(err, space.SetWheelGrip(id, wheel, grip), space.SetWheelFlat(id, wheel, flat))
	}
	return err
}

// cellsAt returns the cell that an impact landed in, and its neighbours along the side that was hit.
func cellsAt(impact *physics.Impact) (struck, beside damage.Cells) {
	index := func(at, low, high float64, count int) int {
		return min(max(int((at-low)/(high-low)*float64(count)), 0), count-1)
	}
	p := impact.Local
	box := impact.Bounds
	layer := index(p.Y, box.Min.Y, box.Max.Y, damage.Layers)
	row := index(p.Z, box.Min.Z, box.Max.Z, damage.Rows)
	column := damage.Columns - 1 - index(p.X, box.Min.X, box.Max.X, damage.Columns) // +X is left
	for _, step := range [...]int{-1, 1} {
		r, c := row+step, column
		if row == 0 || row == damage.Rows-1 {
			r, c = row, column+step
		}
		if c >= 0 && c < damage.Columns {
			beside |= 1 << damage.Cell(layer, r, c)
		}
	}
	return 1 << damage.Cell(layer, row, column), beside
}
