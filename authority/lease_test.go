package authority_test

import (
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const driver core.PlayerID = 1

func sampleAt(epoch authority.Epoch, tick core.Tick, position geom.Vec) *authority.Sample {
	return &authority.Sample{Epoch: epoch, Tick: tick, Motion: authority.Motion{Pose: geom.Pose{Position: position, Rotation: geom.Identity()}}}
}

func wantCode(t rapid.TB, err error, want core.Code) {
	t.Helper()
	if core.CodeOf(err) != want {
		t.Fatalf("got %v, want %q", err, want)
	}
}

func granted() *authority.Lease {
	lease := authority.NewLease(authority.Limits{}, geom.Vec{}, 0)
	lease.Grant(driver, 0)
	return &lease
}

func TestHonestMotionIsNeverRefusedWhateverTheLinkDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lease, origin := granted(), core.Tick(rapid.Uint32().Draw(t, "the sender's clock"))
		x, arrival, lastDate := 0.0, 0, core.Time(0)
		for sent := 33; sent < 4000; sent += 33 {
			x += 0.033 * rapid.SampledFrom([]float64{200, 0, -200, 50}).Draw(t, "speed")
			if rapid.IntRange(0, 9).Draw(t, "loss") == 9 {
				continue
			}
			arrival = max(arrival, sent+rapid.SampledFrom([]int{0, 200, 250, 300, 3000}).Draw(t, "delay"))
			date, err := lease.Accept(driver, sampleAt(1, origin+core.Tick(sent), geom.V(x, 0, 0)), ms(arrival))
			wantCode(t, err, "")
			if date < lastDate {
				t.Fatalf("the date went back from %v to %v", lastDate, date)
			}
			lastDate = date
		}
	})
}

func TestDatesKeepTheSendersSpacing(t *testing.T) {
	lease := granted()
	for i, delay := range []int{100, 150, 110, 140} {
		date, err := lease.Accept(driver, sampleAt(1, core.Tick(50*i), geom.Vec{}), ms(50*i+delay))
		wantCode(t, err, "")
		if want := ms(50*i + 100); date.Sub(want).Abs() > time.Millisecond {
			t.Errorf("sample %d is dated %v, want %v", i, date, want)
		}
	}
}

func TestHoppingAndAskingAgainGainsNoMoreThanTheAllowance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lease, x := granted(), 0.0
		hop, every := rapid.Float64Range(1, 300).Draw(t, "hop"), rapid.IntRange(5, 500).Draw(t, "ms between hops")
		tickStep := rapid.IntRange(1, 2000).Draw(t, "ms that the sender claims")
		for i := 1; i*every <= 10_000; i++ {
			if lease.Holder() == 0 {
				lease.Grant(driver, ms(i*every))
			}
			if _, err := lease.Accept(driver, sampleAt(lease.Epoch(), core.Tick(i*tickStep), geom.V(x+hop, 0, 0)), ms(i*every)); err == nil {
				x += hop
			}
		}
		if most := 10*authority.DefaultSpeed + 1.001; x > most {
			t.Fatalf("it gained %v m in 10 s, and the most is %v", x, most)
		}
	})
}

func TestAGameThatClampsToTheSpeedLimitIsBelieved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		axis := rapid.Float64Range(0.01, 1)
		v := geom.V(axis.Draw(t, "x"), axis.Draw(t, "y"), axis.Draw(t, "z")).Unit().Scale(authority.DefaultSpeed)
		sample := sampleAt(1, 0, geom.Vec{})
		sample.Velocity = v.Scale(1.001)
		_, err := granted().Accept(driver, sample, 0)
		wantCode(t, err, core.ErrTooFast)
		sample.Velocity = geom.V(float64(float32(v.X)), float64(float32(v.Y)), float64(float32(v.Z)))
		_, err = granted().Accept(driver, sample, 0)
		wantCode(t, err, "")
	})
}

func TestPlacingAVehicleForfeitsTheTravelThatItSavedUp(t *testing.T) {
	lease := granted()
	lease.Place(geom.Vec{}, ms(5000))
	_, err := lease.Accept(driver, sampleAt(1, 0, geom.V(19, 0, 0)), ms(5100))
	wantCode(t, err, "")
	// The sender's clock would allow 41 m more, but only 2 m have accrued on the server's.
	_, err = lease.Accept(driver, sampleAt(1, 200, geom.V(29, 0, 0)), ms(5100))
	wantCode(t, err, core.ErrImplausible)
}

func TestNobodyDoesNotHoldAFreeLease(t *testing.T) {
	lease := authority.NewLease(authority.Limits{}, geom.Vec{}, 0)
	wantCode(t, lease.Check(0, 0), core.ErrNotHolder)
}

func ExampleLease() {
	var clock core.ManualClock
	lease := authority.NewLease(authority.Limits{Speed: 50}, geom.Vec{}, clock.Now())
	lease.Grant(1, clock.Now())
	for _, z := range []float64{3, 6, 106} {
		clock.Advance(100 * time.Millisecond)
		sample := authority.Sample{Epoch: lease.Epoch(), Tick: clock.Now().Tick()}
		sample.Pose = geom.Pose{Position: geom.V(0, 0, z), Rotation: geom.Identity()}
		_, err := lease.Accept(1, &sample, clock.Now())
		fmt.Println("holder", lease.Holder(), err)
	}
	// Output:
	// holder 1 <nil>
	// holder 1 <nil>
	// holder 0 implausible_jump: moved 100.0 m in 100ms, and the most is 6.0 m
}
