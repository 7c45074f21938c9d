package authority_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// kart pushes with 4 m/s² at rest, and with nothing at 40 m/s.
type kart struct{}

func (kart) Push(_ geom.Vec, speed float64, _ geom.Quat) float64 { return 4 - speed/10 }
func (kart) Reserve(float64) float64                             { return 0 }

func ExampleReferee() {
	var now core.Time
	sample := authority.Sample{Motion: authority.Motion{Pose: geom.Pose{Rotation: geom.Identity()}}}
	referee := authority.NewReferee(authority.Entrant{Drives: kart{}, Radius: 1, Gravity: geom.V(0, -9.81, 0)}, &sample.Motion, now)

	for seconds := 0.05; ; seconds += 0.05 {
		now = now.Add(50 * time.Millisecond)
		sample.Tick, sample.Position.Z = now.Tick(), 8*seconds*seconds/2 // twice what a kart can do
		if _, err := referee.Judge(&sample, now, nil); err != nil {
			fmt.Printf("%v after %.2f s\n", core.CodeOf(err), seconds)
			break
		}
	}
	// Output: implausible_jump after 0.85 s
}

const beat = 40 * time.Millisecond

// race is a kart on a straight, before a referee.
type race struct {
	authority.Referee
	now    core.Time
	sample authority.Sample
}

func newRace() *race {
	r := &race{sample: authority.Sample{Motion: authority.Motion{Pose: geom.Pose{Rotation: geom.Identity()}}}}
	r.Referee = authority.NewReferee(authority.Entrant{Drives: kart{}, Radius: 1, Gravity: geom.V(0, -9.81, 0)}, &r.sample.Motion, 0)
	return r
}

// advance reports a step, with this much more on the sender's clock, and keeps what is believed.
func (r *race) advance(metres float64, ticks time.Duration, claimed geom.Vec) error {
	next := r.sample
	next.Tick, next.Position.Z, next.Velocity = next.Tick+core.Tick(ticks.Milliseconds()), next.Position.Z+metres, claimed
	believed, err := r.Judge(&next, r.now, nil)
	if err == nil {
		r.sample.Tick, r.sample.Motion = next.Tick, believed
	}
	return err
}

// lunge goes as far as the referee will believe, and claims a huge velocity.
func (r *race) lunge(ticks time.Duration) {
	far := 0.0
	for more := 256.0; more > 1e-4; more /= 2 {
		if trial := *r; trial.advance(far+more, ticks, geom.Vec{}) == nil {
			far += more
		}
	}
	_ = r.advance(far, ticks, geom.V(0, 0, 150))
}

func TestNoTrickOutrunsDrivingAtTheLimit(t *testing.T) {
	const beats = 250
	distance := func(trick func(r *race, n int)) float64 {
		r := newRace()
		for n := range beats {
			r.now = r.now.Add(beat)
			trick(r, n)
		}
		return r.sample.Position.Z
	}
	// A sender's clock may gain a quarter of a second, once.
	limit := distance(func(r *race, _ int) { r.lunge(beat) }) * 1.03
	resuming := func(every int, coast bool, ticks time.Duration) func(*race, int) {
		return func(r *race, n int) {
			switch {
			case n%every != 0:
				r.lunge(ticks)
			case coast:
				r.sample.Position = r.sample.Position.AddScaled(r.sample.Velocity, beat.Seconds())
				r.Resume(&r.sample.Motion, r.now)
			default:
				r.lunge(ticks)
				r.Resume(&r.sample.Motion, r.now)
			}
		}
	}
	for name, trick := range map[string]func(*race, int){
		"a new lease for each sample":       resuming(1, false, beat),
		"a new lease now and then":          resuming(10, false, beat),
		"coasting between leases":           resuming(2, true, beat),
		"a fast clock":                      resuming(beats, false, 2*beat),
		"a fast clock that is started anew": resuming(5, true, 2*beat),
		"few samples": func(r *race, n int) {
			if n%25 == 24 {
				r.lunge(25 * beat)
			}
		},
	} {
		if got := distance(trick); got > limit {
			t.Errorf("%s: went %.1f m, want at most %.1f", name, got, limit)
		}
	}
}

func TestStandingStillSavesNothingUp(t *testing.T) {
	for _, gap := range []time.Duration{beat, 1900 * time.Millisecond} {
		r := newRace()
		for range 20 {
			r.now = r.now.Add(gap)
			if err := r.advance(0, gap, geom.V(0, 0, 100)); err != nil {
				t.Fatal(err)
			}
		}
		if pace, handed := r.Pace(), r.sample.Velocity.Len(); pace > 2 || handed > 2 {
			t.Errorf("with samples %v apart, the pace is %.1f m/s and the velocity %.1f, want at most 2", gap, pace, handed)
		}
	}
}

func TestARefusedSampleLeavesTheRefereeAsItWas(t *testing.T) {
	r := newRace()
	r.now = r.now.Add(beat)
	r.lunge(beat)
	before := r.Referee
	for want, err := range map[core.Code]error{
		core.ErrImplausible: r.advance(10, beat, geom.Vec{}),
		core.ErrStaleTick:   r.advance(0, 0, geom.Vec{}),
	} {
		if !errors.Is(err, want) || r.Referee != before {
			t.Errorf("got %v, want %v and no change", err, want)
		}
	}
}

func TestASpinThatTheRotationsDoNotShowIsNotBelieved(t *testing.T) {
	r := newRace()
	r.sample.Spin = geom.V(40, 0, 0)
	if err := r.advance(0, beat, geom.Vec{}); err != nil || r.sample.Spin.Len() > 3.001 {
		t.Errorf("got %v and %v, want a spin of 3 rad/s at most", r.sample.Spin, err)
	}
}
