package main

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// heal ends every fault, lets the world come to rest, and requires every client to equal the server.
func (r *run) heal() {
	r.calm = true
	r.fireTimers(math.MaxInt64)
	r.rest(time.Second)
	for _, p := range slices.Clone(r.players) {
		if p.client != nil {
			p.client.SetLink(motorpooltest.Link{Latency: 20 * ms})
		}
		p.troubled = min(p.troubled, r.now().Add(aftermath))
	}
	r.park()
	var err error
	for deadline := r.now().Add(2 * aftermath); r.now() < deadline; r.rest(500 * ms) {
		if err = r.differences(); err == nil {
			r.tally.count("world", "converged")
			return
		}
		r.stopStragglers()
	}
	r.fail("after healing: %v", err)
}

func (r *run) rest(length time.Duration) {
	for range length / r.config.Step {
		r.supplyTraffic(0)
		r.step()
	}
}

// park has the owners let go of their controls, and gives the brakes time.
func (r *run) park() {
	for _, v := range r.fleet {
		_ = r.cars.SetInput(v.ID, drive.EmptySeat()) // most are not simulated
	}
	r.rest(4 * time.Second)
}

// stopStragglers takes the physics from what would glide or roll on for minutes.
func (r *run) stopStragglers() {
	for _, v := range r.fleet {
		if v.Physics != nil && (!v.Still() || v.Coasting) && r.cars.SetPhysics(v.ID, nil) == nil {
			r.tally.count("world", "straggler stopped")
		}
	}
}

func (r *run) differences() error {
	found := []error{r.sim.Compare()}
	for _, v := range r.fleet {
		if !v.Still() {
			found = append(found, fmt.Errorf("vehicle %d still moves", v.ID))
		}
	}
	for _, p := range r.players {
		if p.misjudged > 0 || !p.welcomed() || p.received[toClient] != p.sent[toClient] {
			found = append(found, fmt.Errorf("%v is wrong about %v, and has %d of %d messages", p, p.wrongSince, p.received[toClient], p.sent[toClient]))
		}
		if place, _ := r.cars.PlaceOf(p.id); place != r.seats[p.id] {
			found = append(found, fmt.Errorf("%v is in %+v, and by the events in %+v", p, place, r.seats[p.id]))
		}
		if p.client == nil {
			found = append(found, r.compareDirect(p))
		} else {
			found = append(found, r.compareDrawn(p))
		}
	}
	return errors.Join(found...)
}

// compareDirect is motorpooltest.Compare for a direct player, who gets every bit.
func (r *run) compareDirect(p *player) error {
	for id, got := range p.vehicles {
		v, _ := r.cars.Get(id)
		want, have := v.State, got.State
		if want.Holder == p.id { // its own motion is not echoed
			have.Pose = want.Pose
		}
		if !want.Props.Public().Equal(have.Props) || !slices.Equal(want.Occupants, have.Occupants) || !reflect.DeepEqual(settled(want), settled(have)) {
			return fmt.Errorf("%v has\n%+v, and the server\n%+v", p, have, want)
		}
	}
	for id, got := range p.others {
		want, _ := r.world.Players().Get(id)
		life, _ := r.world.Stats().Life(id)
		pools, _ := r.world.Stats().Stats(id)
		have := got.State.Read(r.checkedAt)
		if have.Revision = pools.Revision; !want.Props.Public().Equal(got.Props) || got.Life != life || got.HasStats && have != pools {
			return fmt.Errorf("%v has %+v and %+v, and the server %+v, %+v and %+v", p, got, have, want, life, pools)
		}
	}
	return nil
}

// settled returns the parts of a state at rest that compare with ==.
func settled(s vehicles.State) []any {
	return []any{s.Pose, s.Holder, s.Epoch, s.Mode, s.Physics, s.Record, s.Revision, s.Trim, s.Damage, s.DamageStamp, s.Seats}
}

// compareDrawn requires what a client shows to have arrived where the server has it.
func (r *run) compareDrawn(p *player) error {
	prediction, predicts := p.client.Prediction()
	for _, v := range r.fleet {
		tolerance := 0.02 // m
		if predicts && prediction.Vehicle == v.ID {
			tolerance = 2 // it may be leaning on something that the client does not know
		}
		if drawn, inView := p.client.Drawn(v.ID); inView && drawn.Position.Dist(v.Position) > tolerance {
			return fmt.Errorf("%v draws vehicle %d at %v, and the server has %v", p, v.ID, drawn.Position, v.Position)
		}
	}
	return nil
}
