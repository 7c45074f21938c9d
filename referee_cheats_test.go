package motorpool_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// bestEffort is a vehicle doing its utmost in a straight line.
type bestEffort struct {
	name, way string
	terrain   physics.Terrain
	height    float64 // m above its spawn height
	input     drive.Input
}

func bestEfforts() []bestEffort {
	road, sea, ahead, up := physics.Plane{}, physics.Sea{}, drive.Input{Accelerate: 1}, drive.Input{Lift: 1}
	return []bestEffort{
		{"car", "road", road, 0, ahead}, {"truck", "road", road, 0, ahead}, {"motorcycle", "road", road, 0, ahead},
		{"amphibian", "road", road, 0, ahead}, {"boat", "water", sea, 0, ahead},
		{"helicopter", "level", road, 50, ahead}, {"helicopter", "up", road, 50, up},
		{"hover", "level", road, 50, ahead}, {"hover", "up", road, 50, up},
		{"plane", "take-off", road, 0, up}, {"rocket", "up", road, 0, up},
	}
}

// record returns the run as a route that starts when it moves off, and its speed at each step.
func (f bestEffort) record(r *rig) (along route, speeds []float64) {
	model, space := readyModel(f.name), must(physics.NewSpace(physics.Config{Terrain: f.terrain}))
	r.ok(space.Add(1, model, physics.Motion{Pose: geom.Pose{Position: geom.V(0, model.SpawnHeight()+f.height, 0)}}))
	var reading vehicles.Reading
	var steps []authority.Motion
	for step := range 55 * physics.StepRate {
		if step == 3*physics.StepRate { // it has settled
			r.ok(space.SetInput(1, f.input))
		}
		r.ok(space.Step())
		r.ok(reading.Read(space, 1, model))
		if speed := reading.Velocity.Len(); step < 3*physics.StepRate || len(steps) == 1 && speed < 0.05 {
			steps, speeds = []authority.Motion{{Pose: reading.Pose}}, []float64{0}
		} else {
			steps, speeds = append(steps, reading.Motion), append(speeds, speed)
		}
	}
	return func(seconds float64) authority.Motion {
		at := min(max(seconds*physics.StepRate, 0), float64(len(steps)-2))
		m := steps[int(at)]
		m.Position = m.Position.Lerp(steps[int(at)+1].Position, at-float64(int(at)))
		return m
	}, speeds
}

// warped follows a route honestly until onset. Then it plays it at a rate, with distances scaled.
func warped(honest route, onset, rate, scale float64) route {
	return func(seconds float64) authority.Motion {
		if seconds <= onset {
			return honest(seconds)
		}
		m := honest(onset + rate*(seconds-onset))
		m.Position, m.Velocity = honest(onset).Position.Lerp(m.Position, scale), m.Velocity.Scale(rate*scale)
		return m
	}
}

// timeToCatch drives a route that starts after a second at rest, between two
// rows of parked cars, and returns when the server ended the lease, or 0.
func timeToCatch(t *testing.T, name string, link motorpooltest.Link, along route, onset, until float64) (seconds float64) {
	r := newRig(t, motorpooltest.Config{Link: link})
	id := r.create(refereed(name, readyModel(name), along(0).Position))
	for s := onset; s < onset+3; s += 0.1 {
		r.car(along(s).Position.Add(east(2.5)))
		r.car(along(s).Position.Add(east(-2.5)))
	}
	driver, start := r.driver(1, id), r.Clock.Now().Add(time.Second)
	since := func() float64 { return r.Clock.Now().Sub(start).Seconds() }
	driver.OnFrame = func() { r.ok(driver.Drive(id, along(since()))) }
	for ; since() < until; r.Step() {
		if r.get(id).Holder == 0 {
			driver.OnFrame = nil
			r.equal("epochs", []vehicles.Reason{vehicles.ReasonRequest, vehicles.ReasonImplausible}, epochReasons(r.drain()))
			return since()
		}
	}
	return 0
}

func TestTwiceTheAbilityIsCaughtWithinThreeSeconds(t *testing.T) {
	for _, f := range bestEfforts() {
		honest, speeds := f.record(plainRig(t))
		top := slices.Max(speeds)
		reaches := func(share float64) float64 {
			return float64(slices.IndexFunc(speeds, func(v float64) bool { return v >= share*top })) / physics.StepRate
		}
		if at := timeToCatch(t, f.name, badLink, honest, 0, 45); at != 0 {
			t.Errorf("%s, %s: flat out and honest, it lost its lease at %.2f s", f.name, f.way, at)
		}
		report := fmt.Sprintf("%-10s %-8s %3.0f m/s", f.name, f.way, top)
		for _, cheat := range []struct {
			name               string
			onset, rate, scale float64
		}{
			{"acceleration from rest", 0, 2, 0.5},
			{"acceleration under way", reaches(0.25), 2, 0.5},
			{"both from rest", 0, 1, 2},
			{"speed", reaches(0.9), 1, 2},
		} {
			report += " | " + cheat.name
			for _, link := range []motorpooltest.Link{{}, badLink} {
				along := warped(honest, cheat.onset, cheat.rate, cheat.scale)
				taken := timeToCatch(t, f.name, link, along, cheat.onset, cheat.onset+3) - cheat.onset
				// A climb is at full speed within a second, so hurrying it gains less than the referee tolerates.
				if gain := along(cheat.onset + 3).Position.Dist(honest(cheat.onset + 3).Position); f.way == "up" && gain < 4 {
					report += fmt.Sprintf(" gains %.1f m", gain)
				} else if report += fmt.Sprintf(" %.2f", taken); taken <= 0 {
					t.Errorf("%s, %s: twice the %s was not caught in time, at %v latency", f.name, f.way, cheat.name, link.Latency)
				}
			}
		}
		t.Log(report)
	}
}

func TestCreepingPastTheTopSpeedIsCaughtLongBeforeTwice(t *testing.T) {
	for _, f := range bestEfforts() {
		honest, speeds := f.record(plainRig(t))
		top, from := slices.Max(speeds), 45.0
		velocity := honest(from).Velocity
		gentle := velocity.Scale(1.0 / 20) // twice the speed after 20 s
		along := func(seconds float64) authority.Motion {
			m, late := honest(min(seconds, from)), max(seconds-from, 0)
			m.Position = m.Position.AddScaled(velocity, late).AddScaled(gentle, late*late/2)
			m.Velocity = m.Velocity.AddScaled(gentle, late)
			return m
		}
		at := timeToCatch(t, f.name, motorpooltest.Link{}, along, from, from+12)
		if at < from {
			t.Errorf("%s, %s: the lease ended at %.2f s, want soon after %v s", f.name, f.way, at, from)
		}
		t.Logf("%-10s %-8s caught at %.2f times its top speed", f.name, f.way, along(at).Velocity.Len()/top)
	}
}
