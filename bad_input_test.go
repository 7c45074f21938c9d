package motorpool_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// drivenCar returns a world in which bare player 1 has sent one sample, and bare player 2 watches.
func drivenCar(t failer) (*rig, core.VehicleID) {
	r := limitedRig(t, motorpool.Limits{MessageRate: 1e6, WalkSpeed: 10})
	car := r.car(east(0))
	r.bareDriver(1, car)
	r.bare(2, motorpool.Spawn{})
	r.ok(r.say(1, r.sample(car, standing(east(0.5)))))
	r.tick(600 * ms)
	r.tick(600 * ms)
	r.drain()
	return r, car
}

// rejects checks that an attempt gets a code, raises it, changes nothing, and reaches nobody else.
func (r *rig) rejects(what string, want core.Code, attempt func() error) {
	r.t.Helper()
	before := r.census()
	if err := attempt(); !errors.Is(err, want) {
		r.t.Errorf("%s: got %v, want %v", what, err, want)
	}
	r.equal(what+": state", before, r.census())
	events := r.drain()
	if refusals := motorpooltest.Only[core.Refused](events); len(events) != 1 || len(refusals) != 1 || refusals[0].Code != want {
		r.t.Errorf("%s: the events are %+v, want one refusal with %v", what, events, want)
	} else {
		sent := r.tick(0)
		r.equal(what+": answers", []core.Code{want}, answerCodes(sent[refusals[0].Player]))
		delete(sent, refusals[0].Player)
		r.equal(what+": relayed", mail{}, sent)
	}
}

func numbersOf(m *authority.Motion) []*float64 {
	d := &m.Drivetrain
	return []*float64{
		&m.Position.X, &m.Position.Y, &m.Position.Z, &m.Rotation.X, &m.Rotation.Y, &m.Rotation.Z, &m.Rotation.W,
		&m.Velocity.X, &m.Velocity.Y, &m.Velocity.Z, &m.Spin.X, &m.Spin.Y, &m.Spin.Z,
		&d.Steering, &d.Throttle, &d.Brake, &d.RPM, &d.MaxRPM, &d.Speed, &d.WheelPhase, &d.LongitudinalLoad, &d.LateralLoad,
	}
}

func TestNonFiniteMotionIsRefusedInEveryField(t *testing.T) {
	r, car := drivenCar(t)
	for field := range numbersOf(new(authority.Motion)) {
		for _, value := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			m := r.sample(car, standing(east(1)))
			*numbersOf(&m.Motion)[field] = value
			r.rejects(fmt.Sprint("field ", field, " is ", value), core.ErrNotFinite, func() error { return r.World.As(1).Move(car, m.Sample) })
		}
	}
}

func TestSampleWithOneBadFieldLeavesItsTickUnused(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*wire.Motion)
		want  core.Code
	}{
		"zero rotation":     {func(m *wire.Motion) { m.Rotation = geom.Quat{} }, core.ErrBadRotation},
		"overlong rotation": {func(m *wire.Motion) { m.Rotation = geom.Quat{X: 1, W: 1} }, core.ErrBadRotation},
		"off the world":     {func(m *wire.Motion) { m.Position.Z = 1_000_001 }, core.ErrOutOfRange},
		"NaN velocity":      {func(m *wire.Motion) { m.Velocity.Y = math.NaN() }, core.ErrNotFinite},
		"infinite spin":     {func(m *wire.Motion) { m.Spin.X = math.Inf(1) }, core.ErrNotFinite},
		"steering":          {func(m *wire.Motion) { m.Drivetrain.Steering = 1.2 }, core.ErrOutOfRange},
		"throttle":          {func(m *wire.Motion) { m.Drivetrain.Throttle = 1.2 }, core.ErrOutOfRange},
		"rpm":               {func(m *wire.Motion) { m.Drivetrain.RPM = 65_500 }, core.ErrOutOfRange},
		"gear":              {func(m *wire.Motion) { m.Drivetrain.Gear = 100 }, core.ErrOutOfRange},
		"future epoch":      {func(m *wire.Motion) { m.Epoch++ }, core.ErrOutOfRange},
		"the last field":    {func(m *wire.Motion) { m.Drivetrain.LateralLoad = math.NaN() }, core.ErrNotFinite},
	} {
		t.Run(name, func(t *testing.T) {
			r, car := drivenCar(t)
			bad := r.sample(car, standing(east(1)))
			c.spoil(bad)
			r.rejects(name, c.want, func() error { return r.say(1, bad) })
			r.ok(r.say(1, r.sample(car, standing(east(2)))))
			r.equal("position after a good sample with the same tick", east(2), r.get(car).Position)
		})
	}
}

func TestReportsOutOfRangeAreRefusedWhole(t *testing.T) {
	r, car := drivenCar(t)
	report := func(stamp damage.Stamp, state damage.State) *wire.DamageReport {
		return &wire.DamageReport{Vehicle: car, Report: damage.Report{Stamp: stamp, State: state}}
	}
	electrics := func(stamp vehicles.ElectricsStamp, on vehicles.Flags) *wire.ElectricsReport {
		return &wire.ElectricsReport{Vehicle: car, ElectricsReport: vehicles.ElectricsReport{Epoch: r.get(car).Epoch, Stamp: stamp, On: on}}
	}
	for name, message := range map[string]wire.Message{
		"health":          report(damage.Stamp{}, damage.State{Health: 2, Glass: 1}),
		"the last cell":   report(damage.Stamp{}, damage.State{Health: 0.5, Body: damage.Body{29: 1.2}}),
		"damage stamp":    report(damage.Stamp{Repairs: 1}, damage.State{Health: 0.5}),
		"a lock":          electrics(0, vehicles.EngineOn|vehicles.Locked),
		"electrics stamp": electrics(1, vehicles.EngineOn),
		"two doors":       &wire.OpeningReport{Vehicle: car, Opening: vehicles.Opening{Door: vehicles.Hood | vehicles.Trunk, Open: true}},
		"no such window":  &wire.OpeningReport{Vehicle: car, Opening: vehicles.Opening{Door: vehicles.Hood, Window: true, Open: true}},
		"off the world":   &wire.Walk{Placement: 1, Position: east(1_000_001)},
	} {
		r.rejects(name, core.ErrOutOfRange, func() error { return r.say(1, message) })
	}
}

// harmfulMessages each change something when they come from the driver.
func (r *rig) harmfulMessages(car core.VehicleID) []wire.Message {
	return []wire.Message{
		r.sample(car, moving(east(3), east(5))),
		&wire.DamageReport{Vehicle: car, Sequence: 1, Report: damage.Report{State: damage.State{Health: 0.5, Body: damage.Body{3: 0.5}, Glass: 2}}},
		&wire.ElectricsReport{Vehicle: car, ElectricsReport: vehicles.ElectricsReport{Epoch: r.get(car).Epoch, On: vehicles.SirenOn}},
		&wire.OpeningReport{Vehicle: car, Opening: vehicles.Opening{Door: vehicles.Hood, Open: true}},
		&wire.Custom{Data: []byte("hello")},
		seatOf(car, occupancy.RearLeft),
		&wire.Exit{Vehicle: car},
	}
}

func TestTruncatedPacketAppliesNoneOfItsMessages(t *testing.T) {
	r, car := drivenCar(t)
	messages := r.harmfulMessages(car)
	whole := framed(messages[3])
	for _, message := range messages {
		frame := framed(message)
		for size := 1; size < len(frame); size++ {
			cuts := [][]byte{frame[:size]}
			if size >= 2 { // the frame is sound, and its body is short
				cuts = append(cuts, slices.Concat([]byte{frame[0], byte(size - 2)}, frame[2:size]))
			}
			for _, cut := range cuts {
				what := fmt.Sprintf("%v as % x", message.Kind(), cut)
				r.rejects(what, core.ErrMalformed, func() error { return r.World.Receive(1, slices.Concat(whole, cut)) })
			}
		}
	}
}

func TestPacketsThatNoClientSendsAreRefused(t *testing.T) {
	r, car := drivenCar(t)
	exit := framed(&wire.Exit{Vehicle: car})
	for name, c := range map[string]struct {
		packet []byte
		want   core.Code
	}{
		"empty":              {nil, core.ErrMalformed},
		"oversized":          {bytes.Repeat(exit, 16<<10/len(exit)+1), core.ErrTooLarge},
		"a server's message": {append(framed(&wire.Explosion{Vehicle: car}), exit...), core.ErrMalformed},
		"an endless length":  {append([]byte{byte(wire.KindCustom)}, bytes.Repeat([]byte{0xff}, 12)...), core.ErrMalformed},
	} {
		r.rejects(name, c.want, func() error { return r.World.Receive(1, c.packet) })
	}
	r.refused(r.World.Receive(9, exit), core.ErrUnknownPlayer)
}

func TestRandomPacketsAreCodedAndHarmless(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	codes := map[core.Code]int{}
	for range 100 {
		r, car := drivenCar(t)
		messages := r.harmfulMessages(car)
		for range 60 {
			packet := framed(messages[random.IntN(len(messages))])
			for range 1 + random.IntN(len(packet))*random.IntN(2) { // one byte, or most of them
				packet[random.IntN(len(packet))] = byte(random.Uint32())
			}
			before := r.get(car)
			err := r.World.Receive(1, packet)
			if codes[core.CodeOf(err)]++; err != nil {
				if core.CodeOf(err) == "" || !reflect.DeepEqual(before, r.get(car)) {
					t.Fatalf("% x was refused with %q, and the car is %+v", packet, err, r.get(car))
				}
			}
		}
		r.tick(tickTime) // whatever was let in must decode at a viewer
	}
	if codes[""] == 0 || codes[core.ErrMalformed] == 0 || codes[core.ErrOutOfRange] == 0 {
		t.Errorf("the packets reached too little: %v", codes)
	}
}
