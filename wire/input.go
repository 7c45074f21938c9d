package wire

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/quantise"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// Step numbers the server's physics steps, at [physics.StepRate]. It wraps around.
type Step uint32

// Sub returns how many steps s is after t.
func (s Step) Sub(t Step) int { return int(int32(s - t)) }

// MaxInputChanges is how many changes one [Input] may repeat.
const MaxInputChanges = 16

// Input is what the driver of a server-simulated vehicle is doing: the newest
// change, after those that the server is not known to have.
type Input struct {
	Vehicle core.VehicleID
	Epoch   authority.Epoch
	Tick    core.Tick // on the client's clock; it comes back in [Resume]
	// Predicts asks for [Resume] in place of [Dashboard]. Timed says that each
	// change waits for its step; otherwise it applies on arrival.
	Predicts, Timed bool
	First           Sequence // of the first change; the others count up from it
	Changes         []InputChange
}

// InputChange is the driver's controls from one step on.
type InputChange struct {
	Step                    Step
	Accelerate, Right, Lift float64 // -1..1
	Brake                   float64 // 0..1
	Jump, Horn              bool
	// Presses is the sum of all gear presses so far, up positive, and wraps
	// around. So a press counts once, however often it is repeated or lost.
	Presses int8
}

// Since returns the change as input, given the presses of the one before it.
func (c *InputChange) Since(presses int8) drive.Input {
	return drive.Input{Accelerate: c.Accelerate, Right: c.Right, Lift: c.Lift, Brake: c.Brake, Jump: c.Jump, Shift: int(c.Presses - presses)}
}

// Kind returns 12.
func (*Input) Kind() Kind { return 12 }

func (m *Input) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Epoch)
	u32(&c, &m.Tick)
	braking := slices.ContainsFunc(m.Changes, func(change InputChange) bool { return change.Brake > 0.5/quantise.StickSteps })
	c.bits(&m.Predicts, &m.Timed, &braking)
	varint(&c, &m.First)
	resize(&c, &m.Changes, MaxInputChanges)
	for i := range m.Changes {
		change := &m.Changes[i]
		u32(&c, &change.Step)
		scaled8[int8](&c, quantise.StickSteps, &change.Accelerate, &change.Right, &change.Lift)
		c.bits(&change.Jump, &change.Horn)
		u8(&c, &change.Presses)
	}
	// The brakes come last, where a reader that does not know them skips them.
	for i := 0; braking && i < len(m.Changes); i++ {
		scaled8[uint8](&c, quantise.StickSteps, &m.Changes[i].Brake)
	}
	return c
}

// Dashboard is the instruments of a server-simulated vehicle, for a driver who does not predict it.
type Dashboard struct {
	Vehicle core.VehicleID
	Applied Sequence // the newest input change that has had its effect
	drive.Dashboard
}

// Kind returns 87.
func (*Dashboard) Kind() Kind { return 87 }

func (m *Dashboard) vehicle() core.VehicleID { return m.Vehicle }

func (m *Dashboard) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Applied)
	u8(&c, &m.Dashboard.Kind)
	u8(&c, &m.Gear)
	c.bits(&m.Stalled)
	c.f32(&m.Speed, &m.Climb, &m.RPM, &m.Throttle, &m.Fuel)
	return c
}

func (m *Dashboard) validate() error {
	return cmp.Or(checkFinite("speed, climb and rpm", geom.V(m.Speed, m.Climb, m.RPM)), checkFinite("throttle and fuel", geom.V(m.Throttle, m.Fuel, 0)))
}

// Resume is all that a predicting driver needs to carry on from the server's result.
type Resume struct {
	Vehicle core.VehicleID
	Epoch   authority.Epoch
	Step    Step     // the next that the server will run
	Applied Sequence // the newest input change that has had its effect
	// An [Input] with EchoTick arrived when EchoStep was next, which tells the client how far ahead to be.
	EchoTick core.Tick
	EchoStep Step
	Up       geom.Up
	Gravity  float64 // m/s²
	State    physics.State
	// Others is the members of its assembly that have bodies of their own, parents first, and then any vehicle that it stands on.
	Others []Body
}

// Body is the exact state of a vehicle in the server's physics.
type Body struct {
	Vehicle core.VehicleID
	State   physics.State
}

// Kind returns 88.
func (*Resume) Kind() Kind { return 88 }

func (m *Resume) vehicle() core.VehicleID { return m.Vehicle }

func (m *Resume) code(c coder) coder {
	varint(&c, &m.Vehicle)
	varint(&c, &m.Epoch)
	u32(&c, &m.Step)
	varint(&c, &m.Applied)
	u32(&c, &m.EchoTick)
	u32(&c, &m.EchoStep)
	u8(&c, &m.Up)
	c.f64(&m.Gravity)
	c.state(&m.State)
	if c.reading {
		m.Others = m.Others[:0]
	}
	if !c.reading || len(c.bytes) > 0 { // the first release ended here
		c.bodies(&m.Others)
	}
	return c
}

// bodies is resize and its loop, but keeps the memory of each state's wheels.
func (c *coder) bodies(list *[]Body) {
	count := len(*list)
	varint(c, &count)
	if count > vehicles.MaxAssembly {
		c.fail(core.ErrOutOfRange.Because("there are %d other bodies, and the most is %d", count, vehicles.MaxAssembly))
		return
	}
	if c.reading {
		*list = slices.Grow(*list, count)[:count]
	}
	for i := range *list {
		varint(c, &(*list)[i].Vehicle)
		c.state(&(*list)[i].State)
	}
}

func (c *coder) state(s *physics.State) {
	if !c.reading {
		c.bytes = s.Append(c.bytes)
	} else if rest, err := s.Parse(c.bytes); err != nil {
		c.fail(err)
	} else {
		c.bytes = rest
	}
}

func (m *Resume) validate() error {
	return cmp.Or(core.CheckRange("up", float64(m.Up), 0, float64(geom.ZUp)), core.CheckRange("gravity", m.Gravity, 0, 100))
}
