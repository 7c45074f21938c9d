package motorpool_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/wire"
)

// accepted counts the attempts that succeed before the rate limit stops one.
func (r *rig) accepted(attempt func() error) (count int) {
	r.t.Helper()
	for ; count < 10_000; count++ {
		if err := attempt(); err != nil {
			r.refused(err, core.ErrRateLimited)
			break
		}
	}
	return count
}

func TestRateLimitAllowsFiveSecondsOfBurst(t *testing.T) {
	note := &wire.Custom{Data: []byte{1}}
	for name, c := range map[string]struct {
		attempt func(*rig, core.VehicleID) error
		cost    int
	}{
		"a message":    {func(r *rig, _ core.VehicleID) error { return r.say(1, note) }, 1},
		"two of them":  {func(r *rig, _ core.VehicleID) error { return r.say(1, note, note) }, 2},
		"a kilobyte":   {func(r *rig, _ core.VehicleID) error { return r.say(1, &wire.Custom{Data: make([]byte, 1024)}) }, 5},
		"a typed call": {func(r *rig, car core.VehicleID) error { return r.World.As(1).Enter(car, occupancy.Driver) }, 1},
	} {
		r := limitedRig(t, motorpool.Limits{MessageRate: 20})
		car := r.car(east(0))
		r.bare(1, motorpool.Spawn{})
		r.bare(2, motorpool.Spawn{})
		attempt := func() error { return c.attempt(r, car) }
		r.tick(time.Minute)
		r.equal(name+": burst", 100/c.cost, r.accepted(attempt))
		r.tick(time.Second)
		r.equal(name+": a second later", 20/c.cost, r.accepted(attempt))
		r.ok(r.say(2, note))
	}
}

func TestFloodIsCountedOnceAndAnsweredOnce(t *testing.T) {
	r := limitedRig(t, motorpool.Limits{MessageRate: 20})
	car := r.car(east(0))
	r.bare(1, motorpool.Spawn{})
	r.accepted(func() error { return r.say(1, &wire.Custom{}) })
	for range 999 {
		r.refused(r.say(1, seatOf(car, occupancy.Driver)), core.ErrRateLimited)
	}
	r.equal("driver", core.PlayerID(0), r.get(car).Driver())
	r.equal("refusals", []core.Refused{{Player: 1, Request: core.RequestPacket, Code: core.ErrRateLimited, Count: 1000}}, r.refusals())
	r.equal("answers", []core.Code{core.ErrRateLimited}, answerCodes(r.tick(tickTime)[1]))
}

func TestDriverWhoseExitWasOverTheRateDrivesOn(t *testing.T) {
	r := limitedRig(t, motorpool.Limits{MessageRate: 20})
	car := r.car(east(0))
	driver := r.driver(1, car)
	r.accepted(func() error { return r.say(1, &wire.Custom{}) })
	r.until("the warning", func() bool { return len(motorpooltest.Only[replica.Refused](driver.Events())) > 0 })
	r.accepted(func() error { return r.say(1, &wire.Custom{}) })
	r.ok(driver.Exit(car))
	r.Step()
	r.refused(r.Err(), core.ErrRateLimited)

	r.Run(5 * time.Second)
	if v := r.get(car); v.Driver() == 1 && v.Holder != 1 {
		t.Errorf("the player is still in the driver's seat, and neither leaves nor drives")
	}
}
