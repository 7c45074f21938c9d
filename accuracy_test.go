package motorpool_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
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

func TestRecordedDrivesAreDrawnWhereTheyWere(t *testing.T) {
	// A sample is dated by the quickest trip up the link: 80 ms, which the clock's steps make five frames.
	const leastDelay = 5 * time.Second / 60
	link := motorpooltest.Link{Latency: 100 * ms, Jitter: 20 * ms, Loss: 0.05}
	for _, name := range []string{"hills", "jump-and-wall"} {
		rows := readTrace(name)
		for distance, allowed := range map[float64]float64{74: 0.1, 300: 0.5} {
			t.Run(fmt.Sprint(name, " from ", distance, " m"), func(t *testing.T) {
				const viewers = 8
				r, truth := newRig(t, motorpooltest.Config{Link: link}), replayed(rows)
				car := r.car(rows[0].Position)
				driver := r.driver(viewers+1, car)
				for player := range core.PlayerID(viewers) {
					r.client(player+1, rows[0].Position)
				}
				r.steer(driver, car, truth)
				var misses []float64
				var behind time.Duration
				for start, frames := r.Clock.Now(), 2*len(rows)-3; frames > 0; frames-- {
					r.Step()
					for _, c := range r.Clients()[:viewers] {
						r.ok(r.World.Players().Move(c.ID, r.get(car).Position.Add(geom.V(distance, 0, 0))))
						if drawn, _ := c.Drawn(car); drawn.At.Add(-leastDelay) >= start {
							then := drawn.At.Add(-leastDelay)
							misses = append(misses, drawn.Position.Dist(truth(then.Sub(start).Seconds()).Position))
							behind = max(behind, r.Clock.Now().Sub(then))
						}
					}
				}
				if frames := len(misses) / viewers; frames < 2*len(rows)-60 {
					t.Fatalf("the car was drawn in only %d frames", frames)
				}
				slices.Sort(misses)
				if miss := misses[len(misses)*99/100]; miss > allowed || behind > 500*ms {
					t.Errorf("the 99th percentile is %.3f m off, and the car was drawn up to %v late", miss, behind)
				}
			})
		}
	}
}
