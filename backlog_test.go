package motorpool_test

import (
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func (r *rig) repaint(car core.VehicleID) {
	r.t.Helper()
	r.ok(r.cars.Update(car, vehicles.Patch{Primary: core.Some(vehicles.Color{R: r.get(car).Primary.R + 1})}))
}

func TestPausedViewerCatchesUp(t *testing.T) {
	r := plainRig(t)
	car, doomed := r.car(east(0)), r.car(east(10))
	driver, viewer := r.driver(1, car), r.client(2, east(0))
	r.ok(r.World.Pause(2))
	before := viewer.Down.Bytes

	r.steer(driver, car, cruise(east(0), east(20)))
	r.ok(r.cars.Remove(doomed))
	late := r.car(east(20))
	r.ok(r.World.Send(2, core.Reliable, []byte("kept")))
	r.ok(r.World.Send(2, core.Unreliable, []byte("dropped")))
	for range 60 {
		r.repaint(car)
		r.Step()
	}
	r.steer(driver, car, cruise(east(21), geom.Vec{}))
	r.Run(time.Second)
	r.equal("bytes while paused", before, viewer.Down.Bytes)

	r.ok(r.World.Resume(2))
	r.settle()
	r.equal("sees the late car", true, viewer.Issued(late))
	r.equal("messages", []replica.Custom{{Data: []byte("kept")}}, motorpooltest.Only[replica.Custom](viewer.Events()))
}

func TestViewerPastTheBacklogIsTooSlowOnce(t *testing.T) {
	for name, join := range map[string]func(*rig){
		"wire":   func(r *rig) { r.bare(1, motorpool.Spawn{}) },
		"direct": func(r *rig) { r.ok(r.World.JoinDirect(1, motorpool.Spawn{})) },
	} {
		t.Run(name, func(t *testing.T) {
			r := limitedRig(t, motorpool.Limits{MaxBacklog: 1000})
			car := r.car(east(0))
			join(r)
			r.client(2, east(0))
			r.ok(r.World.Pause(1))
			for range 200 {
				r.repaint(car)
				r.Run(tickTime)
			}
			r.equal("events", []core.TooSlow{{Player: 1}}, motorpooltest.Only[core.TooSlow](r.drain()))
			r.refused(r.World.Send(1, core.Reliable, nil), core.ErrTooSlow)
			r.ok(r.World.Resume(1))
			r.equal("packets afterwards", mail{}, r.tick(tickTime))
			r.equal("updates afterwards", []motorpool.Update{}, slices.Collect(r.World.Updates()))

			r.ok(r.World.Leave(1))
			r.client(1, east(0))
			r.settle()
		})
	}
}

func TestReliableDataThatIsNotTakenComesAgain(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(0))
	r.bare(1, motorpool.Spawn{})
	r.bare(2, motorpool.Spawn{})
	r.World.Tick()
	for packet := range r.World.Packets() {
		r.equal("the first packet's player", core.PlayerID(1), packet.To)
		break
	}
	r.repaint(car)
	sent := r.tick(tickTime)
	r.equal("created for the one who was served", []core.VehicleID{}, createdIDs(sent[1]))
	r.equal("created for the other", []core.VehicleID{car}, createdIDs(sent[2]))
	r.equal("changes for the other", 1, len(sentOf[*wire.Trim](sent[2])))
}

func TestBurstLargerThanTheBacklogIsFineIfTaken(t *testing.T) {
	r := limitedRig(t, motorpool.Limits{MaxBacklog: 100})
	for range 200 {
		r.car(east(0))
	}
	viewer := r.client(1, east(0))
	r.settle()
	r.equal("in view", 200, len(slices.Collect(viewer.Vehicles())))
	r.equal("events", []core.TooSlow{}, motorpooltest.Only[core.TooSlow](r.drain()))
}
