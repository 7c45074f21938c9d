package main

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/replica"
)

const (
	slowestChecked = 5               // m/s
	steadyFor      = 3 * time.Second // in one epoch, at one speed and in view, before a vehicle must be drawn smoothly
	steadyShare    = 0.1             // by which its speed may change in that time
	steadySpin     = 0.3             // rad/s by which the spin of what it rides on may
	smoothShare    = 0.25            // by which the speed in one frame may differ from the server's
	predictedShare = 0.5             // the same for its driver, who is ahead of the server and may not know what it leans on
	swerveRate     = 1.5             // rad/s, which no forecast of a neighbour can foresee
	longestDelay   = 600 * ms        // by which it may be drawn behind the news of it
)

// drawingCheck requires vehicles that move steadily on the server to be drawn so.
type drawingCheck struct {
	steady  map[core.VehicleID]steadyMotion
	courses map[core.VehicleID]course
	frames  map[viewOf]lastFrame
}

type steadyMotion struct {
	since core.Time
	epoch authority.Epoch
	speed float64  // m/s
	spin  geom.Vec // rad/s, of what it hangs from or stands on
}

// spinUnder returns the spin of a member's root or a load's carrier, which swings it about.
func (r *run) spinUnder(v *knownVehicle) geom.Vec {
	if v.root.carrier != 0 {
		return r.byID[v.root.carrier].Spin
	}
	if v != v.root {
		return v.root.Spin
	}
	return geom.Vec{}
}

// course is which way a vehicle goes on the server.
type course struct {
	heading          geom.Vec
	since, swervedAt core.Time
}

func (c course) next(heading geom.Vec, now core.Time) course {
	if heading == c.heading {
		return c
	}
	if heading.Dist(c.heading) > swerveRate*now.Sub(c.since).Seconds() {
		c.swervedAt = now
	}
	return course{heading, now, c.swervedAt}
}

type viewOf struct {
	viewer  core.PlayerID
	vehicle core.VehicleID
}

type lastFrame struct {
	inViewSince core.Time
	position    geom.Vec
	skipped     time.Duration // of travel beyond the tolerance, over the judged frames
}

func newDrawingCheck() *drawingCheck {
	return &drawingCheck{steady: map[core.VehicleID]steadyMotion{}, courses: map[core.VehicleID]course{}, frames: map[viewOf]lastFrame{}}
}

// observe follows one step, and judges it if asked to.
func (c *drawingCheck) observe(r *run, judge bool) {
	now := r.now()
	for _, v := range r.fleet {
		was, speed, spin := c.steady[v.ID], v.Velocity.Len(), r.spinUnder(v)
		if was.epoch != v.Epoch || spin.Dist(was.spin) > steadySpin || speed < slowestChecked || math.Abs(speed-was.speed) > steadyShare*speed {
			c.steady[v.ID] = steadyMotion{now, v.Epoch, speed, spin}
		}
		c.courses[v.ID] = c.courses[v.ID].next(v.Velocity.Unit(), now)
		for _, p := range r.players {
			if p.client == nil {
				continue
			}
			view := viewOf{p.id, v.ID}
			drawn, inView := p.client.Drawn(v.ID)
			last, known := c.frames[view]
			told, _ := p.client.Vehicle(v.ID)
			if !inView || !known || p.vehicles[v.ID] == nil || told.Epoch != v.Epoch { // a link that lost packets may still be resending the news
				last.inViewSince = now
			}
			since := max(c.steady[v.ID].since, last.inViewSince)
			if drawn.At > p.client.ServerTime() {
				since = max(since, c.courses[v.ID].swervedAt)
			}
			if judge && v.root.Holder != p.id && now.Sub(since) >= steadyFor {
				r.checkFrame(p, v, drawn, &last)
			}
			last.position = drawn.Position
			c.frames[view] = last
		}
	}
}

func (r *run) checkFrame(p *player, v *knownVehicle, drawn replica.Drawn, last *lastFrame) {
	r.tally.count("drawing", "frame checked")
	speed := v.Velocity.Len()
	if r.trace != nil {
		r.log("%v, on %+v and %+v, draws vehicle %d, %.0f m away and held by %d, %v in the past",
			p, p.client.Up.Link, p.client.Down.Link, v.ID, r.eye(p).Dist(v.Position), v.Holder, p.client.ServerTime().Sub(drawn.At))
	}
	moved := drawn.Position.Dist(last.position) / r.config.Step.Seconds()
	tolerance := smoothShare * speed
	if prediction, predicts := p.client.Prediction(); predicts && prediction.Vehicle == v.root.ID {
		tolerance = predictedShare * speed
	}
	last.skipped += time.Duration(max(moved-speed-tolerance, 0) / speed * float64(r.config.Step))
	// The first sample that catches an earlier tick than all before it moves its driver's dates up by that tick.
	if last.skipped > r.config.Tick || max(speed-moved, math.Abs(drawn.Velocity.Len()-speed)) > tolerance {
		r.fail("%v draws %v unevenly: it moves at %.1f m/s with a velocity of %.1f, and the server has %.1f", p, v, moved, drawn.Velocity.Len(), speed)
	}
	latency := max(p.client.Up.Latency, p.client.Down.Latency) // a prediction is ahead by the first
	if gap := drawn.Position.Dist(v.Position); gap > speed*(latency+longestDelay).Seconds() {
		r.fail("%v draws vehicle %d %.1f m from where the server has it, at %.1f m/s", p, v.ID, gap, speed)
	}
}
