package authority_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// anyTickGap is what a liar's clock may do between two samples, in milliseconds.
var anyTickGap = rapid.OneOf(rapid.Int32Range(1, 100), rapid.Int32Range(-5000, 5000), rapid.Int32())

var anyWait = rapid.SampledFrom([]int{0, 1, 33, 33, 33, 400, 1100, 6000})

// The liar is greedy: it tries ever shorter hops until one is believed.
func TestNoTicksBuyMoreTravelThanTheServersClockAllows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		type mark struct {
			at int
			x  float64
		}
		speed := rapid.SampledFrom([]float64{8, 200}).Draw(t, "limit")
		odometer := authority.NewOdometer(speed, geom.Vec{}, 0)
		now, tick, x, marks := 0, core.Tick(0), 0.0, []mark(nil)
		for range 100 {
			now += anyWait.Draw(t, "wait")
			tick += core.Tick(anyTickGap.Draw(t, "gap"))
			if rapid.IntRange(0, 19).Draw(t, "restart") == 19 {
				odometer.Restart(ms(now))
			}
			marks = append(marks, mark{now, x})
			for hop := rapid.SampledFrom([]float64{0.02, 8 * speed}).Draw(t, "hop"); hop > 0.01; hop *= 0.9 {
				if _, err := odometer.Step(geom.V(x+hop, 0, 0), tick, ms(now)); err == nil {
					x += hop
					break
				}
			}
			if most := speed*float64(now)/1000 + 1.001; x > most {
				t.Fatalf("it went %v m in %d ms, and the most is %v", x, now, most)
			}
			for _, from := range marks {
				if most := speed*(float64(now-from.at)/1000+5) + 0.001; x-from.x > most {
					t.Fatalf("it went %v m from %d to %d ms, and the most is %v", x-from.x, from.at, now, most)
				}
			}
		}
	})
}

func TestClaimingAStepOfTheClockExcusesNoHop(t *testing.T) {
	odometer := authority.NewOdometer(200, geom.Vec{}, 0)
	for now := 0; now <= 6000; now += 50 {
		_, err := odometer.Step(geom.Vec{}, core.Tick(now), ms(now))
		wantCode(t, err, "")
	}
	_, err := odometer.Step(geom.V(100, 0, 0), 9050, ms(6050))
	wantCode(t, err, core.ErrClockAhead)
	_, err = odometer.Step(geom.V(10, 0, 0), 9100, ms(6100))
	wantCode(t, err, "")
}

func TestDatesFollowAnyLastingStepAndNeverGoBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		odometer := authority.NewOdometer(200, geom.Vec{}, 0)
		now, tick, last := 0, core.Tick(rapid.Uint32().Draw(t, "origin")), core.Time(0)
		for range 4 {
			now += anyWait.Draw(t, "silence")
			tick += core.Tick(anyTickGap.Draw(t, "step"))
			for range 100 {
				now, tick = now+40, tick+40
				if date, err := odometer.Step(geom.Vec{}, tick, ms(now)); err == nil {
					if date < last || date > ms(now) {
						t.Fatalf("at %v, the date went from %v to %v", ms(now), last, date)
					}
					last = date
				}
			}
			if lag := ms(now).Sub(last); lag > 80*time.Millisecond {
				t.Fatalf("after 4 s, dates lag by %v", lag)
			}
		}
	})
}

// steadyPush is a drive that adds the same to any speed, in m/s².
type steadyPush float64

func (p steadyPush) Push(geom.Vec, float64, geom.Quat) float64 { return float64(p) }
func (steadyPush) Reserve(float64) float64                     { return 0 }

func TestNoTicksBuyMoreTravelThanTheRefereeAllows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const push = 4
		start := sampleAt(1, 0, geom.Vec{})
		referee := authority.NewReferee(authority.Entrant{Drives: steadyPush(push)}, &start.Motion, 0)
		now, tick, x := 0, core.Tick(0), 0.0
		for range 40 {
			now += rapid.SampledFrom([]int{0, 33, 33, 150, 400}).Draw(t, "wait")
			if tick += core.Tick(anyTickGap.Draw(t, "gap")); rapid.IntRange(0, 19).Draw(t, "restart") == 19 {
				referee.Restart()
			}
			for hop := 60.0; hop > 0.01; hop *= 0.8 {
				if _, err := referee.Judge(sampleAt(1, tick, geom.V(x+hop, 0, 0)), ms(now), nil); err == nil {
					x += hop
					break
				}
			}
			seconds := 1.02 * (float64(now)/1000 + 0.25)
			pace := 1.2 + push*seconds
			if most := (1.2+pace)/2*seconds + 0.6 + 0.025*pace; x > most {
				t.Fatalf("it went %v m in %d ms, and the most is %v", x, now, most)
			}
		}
	})
}

func TestEveryRecentHolderIsLateAndNoLiar(t *testing.T) {
	lease := granted()
	for player := range core.PlayerID(20) {
		lease.Grant(player+2, ms(int(player)))
	}
	wantCode(t, lease.Check(driver, 1), core.ErrStaleEpoch)
	lease.Grant(2, ms(70_000))
	lease.End()
	wantCode(t, lease.Check(driver, 1), core.ErrNotHolder)
}

func TestAnOldPositionThatEndsALongOutageGetsTheNextNoBlame(t *testing.T) {
	odometer := authority.NewOdometer(40, geom.Vec{}, 0)
	for i, want := range []core.Code{"", "", core.ErrStaleEpoch} {
		sent := []int{300, 3400, 9000}[i] // the first two were reliable, and waited
		_, err := odometer.Step(geom.V(0.035*float64(sent), 0, 0).Scale(0.5), core.Tick(sent), ms(9000+i))
		wantCode(t, err, want)
	}
}

func TestAClockThatIsSetBackDuringAStallGetsNoBlame(t *testing.T) {
	odometer := authority.NewOdometer(42, geom.Vec{}, 0)
	for sent := 50; sent <= 2000; sent += 50 {
		tick := core.Tick(sent - 45*(sent/1000))
		_, err := odometer.Step(geom.V(0.04*float64(sent), 0, 0), tick, ms(2000))
		wantCode(t, err, "")
	}
}

func TestAClockThatIsSetBackAsTheRouteShortensGetsNoBlame(t *testing.T) {
	odometer := authority.NewOdometer(42, geom.Vec{}, 0)
	for sent := 50; sent <= 2000; sent += 50 {
		tick, arrival := sent, sent+100
		if sent >= 1000 {
			tick, arrival = tick-45, arrival-50
		}
		_, err := odometer.Step(geom.V(0.04*float64(sent), 0, 0), core.Tick(tick), ms(arrival))
		wantCode(t, err, "")
	}
}

func TestAHiddenFrameExcusesNoTwoLongStepsInARow(t *testing.T) {
	odometer := authority.NewOdometer(40, geom.Vec{}, 0)
	for i, want := range []core.Code{"", "", core.ErrImplausible} {
		now := 1000 + 50*i
		_, err := odometer.Step(geom.V(2+4*float64(i), 0, 0), core.Tick(now), ms(now))
		wantCode(t, err, want)
	}
}

func TestADeckThatIsSeenInJerksLendsItsTravelOfUpToASecond(t *testing.T) {
	for _, test := range []struct {
		pause, hop int // ms, and ms of the deck's travel
		want       core.Code
	}{{100, 100, ""}, {900, 900, ""}, {100, 600, core.ErrImplausible}, {3000, 1500, core.ErrImplausible}} {
		lease := granted()
		lease.Carry(100)
		for now := 0; now < test.pause; now += 10 {
			_, err := lease.Accept(driver, sampleAt(1, core.Tick(now), geom.Vec{}), ms(now))
			wantCode(t, err, "")
		}
		_, err := lease.Accept(driver, sampleAt(1, core.Tick(test.pause), road(test.hop)), ms(test.pause))
		wantCode(t, err, test.want)
	}
}
