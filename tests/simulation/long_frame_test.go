package simulation_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics/drive"
)

// skipFrames lets time pass with no frame. A hidden tab takes its packets meanwhile, and a game that hangs does not.
func (d *duet) skipFrames(gap time.Duration, receives bool) {
	for end := d.nextFrame.Add(gap); d.nextFrame < end; d.nextFrame = d.nextFrame.Add(d.frame) {
		if receives {
			d.receiveUntilNextFrame()
		}
	}
}

func TestAPredictedCarIsNotDrawnTooFarAheadAfterALongFrame(t *testing.T) {
	t.Parallel()
	for _, gap := range []time.Duration{300, 450, 2000, 9000} {
		for _, receives := range []bool{false, true} {
			t.Run(fmt.Sprint(gap*time.Millisecond, "/receives=", receives), func(t *testing.T) {
				for seed := range uint64(3) {
					d, id := newDuet(t, "car", 60, 30, seed)
					steer := func() { _ = d.driver.Steer(id, drive.Input{Accelerate: 1}, false) } // refused until the seat is known
					for d.Clock.Now() < core.Time(6*time.Second+time.Duration(seed)*100*time.Millisecond) {
						d.nextPicture(steer)
					}
					d.skipFrames(gap*time.Millisecond, receives)
					var farthest float64
					for range 60 {
						d.nextPicture(steer)
						drawn, _ := d.driver.Drawn(id)
						d.Within("the metres ahead of the server, 7 in usual frames", drawn.Position.Z-d.Get(id).Position.Z, -1.5, 8.5)
						farthest = max(farthest, drawn.Position.Z)
						d.Within("the metres that it has gone backwards", farthest-drawn.Position.Z, 0, 0.01)
					}
				}
			})
		}
	}
}
