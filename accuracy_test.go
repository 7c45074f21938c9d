package motorpool_test

import (
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
)

// replayed returns a route through a recording's rows, for as long as they last.
func replayed(rows []authority.Motion) route {
	return func(seconds float64) authority.Motion {
		row := int(30 * seconds)
		m, next, share := rows[row], rows[row+1], 30*seconds-float64(row)
		m.Position, m.Velocity = m.Position.Lerp(next.Position, share), m.Velocity.Lerp(next.Velocity, share)
		return m
	}
}

// watchReplay has viewers keep a distance from a driver who replays a recording. It returns how far
// from the driver's path each frame was drawn, in order of size, and how late the latest was.
func watchReplay(r *rig, rows []authority.Motion, distance float64) (misses []float64, behind time.Duration) {
	// A sample is dated by the quickest trip up the link: 80 ms, which the clock's steps make five frames.
	const viewers, leastDelay = 8, 5 * time.Second / 60
	car, truth := r.car(rows[0].Position), replayed(rows)
	driver := r.driver(viewers+1, car)
	for player := range core.PlayerID(viewers) {
		r.client(player+1, rows[0].Position)
	}
	r.steer(driver, car, truth)
	for start, frames := r.Clock.Now(), 2*len(rows)-3; frames > 0; frames-- {
		r.Step()
		for _, c := range r.Clients()[:viewers] {
			r.ok(r.World.Players().Move(c.ID, r.get(car).Position.Add(east(distance))))
			drawn, _ := c.Drawn(car)
			if then := drawn.At.Add(-leastDelay); then >= start {
				misses = append(misses, drawn.Position.Dist(truth(then.Sub(start).Seconds()).Position))
				behind = max(behind, r.Clock.Now().Sub(then))
			}
		}
	}
	if frames := len(misses) / viewers; frames < 2*len(rows)-60 {
		r.t.Fatalf("the car was drawn in only %d frames", frames)
	}
	slices.Sort(misses)
	return misses, behind
}

func TestRecordedDrivesAreDrawnWhereTheyWere(t *testing.T) {
	link := motorpooltest.Link{Latency: 100 * ms, Jitter: 20 * ms, Loss: 0.05}
	for _, name := range []string{"hills", "jump-and-wall"} {
		for distance, allowed := range map[float64]float64{74: 0.1, 300: 0.5} {
			misses, behind := watchReplay(newRig(t, motorpooltest.Config{Link: link}), readTrace(name), distance)
			if miss := misses[len(misses)*99/100]; miss > allowed || behind > 500*ms {
				t.Errorf("%s from %v m: the 99th percentile is %.3f m off, and the car was drawn up to %v late", name, distance, miss, behind)
			}
		}
	}
}
