package main

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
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
		r.stopStragglers(deadline.Sub(r.now()) < aftermath)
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

// stopStragglers takes the physics from what would glide or roll on for minutes. Late on, it
// also stops simulating assemblies, which can creep for long when they are wedged.
func (r *run) stopStragglers(late bool) {
	for _, v := range r.fleet {
		if late && len(v.assembly) > 1 && v.Mode == vehicles.ModeServer && r.now().Sub(v.movedAt) < time.Second && r.cars.SetMode(v.ID, vehicles.ModeClient) == nil {
			r.tally.count("world", "creeping assembly stopped")
		}
		if v.Physics != nil && (!v.Still() || v.Coasting) && r.cars.SetPhysics(v.ID, nil) == nil {
			r.tally.count("world", "straggler stopped")
		}
	}
}

func (r *run) differences() error {
	found := []error{r.sim.Compare()}
	for _, v := range r.fleet {
		if parent := r.stories[v.ID].parent; parent != v.attachment.Parent {
			found = append(found, fmt.Errorf("vehicle %d hangs from %d, and by the events from %d", v.ID, v.attachment.Parent, parent))
		}
		if !v.Still() {
			found = append(found, fmt.Errorf("%v still moves at %v", v, v.Velocity))
		}
	}
	for _, p := range r.players {
		if !p.unconnected && (p.misjudged > 0 || !p.welcomed() || p.received[toClient] != p.sent[toClient]) {
			found = append(found, fmt.Errorf("%v is wrong about %v, and has %d of %d messages", p, p.wrongSince, p.received[toClient], p.sent[toClient]))
		}
		if place, _ := r.cars.PlaceOf(p.id); place != r.seats[p.id] {
			found = append(found, fmt.Errorf("%v is in %+v, and by the events in %+v", p, place, r.seats[p.id]))
		}
		found = append(found, r.comparePeople(p), r.compareAttackers(p))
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
		if r.recall(id).root.Holder == p.id { // its own motion is not echoed
			have.Pose = want.Pose
		}
		want.Holder = p.told(want.Holder)
		want.Occupants = slices.DeleteFunc(want.Occupants, func(o occupancy.Occupant) bool { return p.told(o.Player) == 0 })
		if !want.Props.Public().Equal(have.Props) || !slices.Equal(want.Occupants, have.Occupants) || !reflect.DeepEqual(settled(want), settled(have)) {
			return fmt.Errorf("%v has\n%+v, and the server\n%+v", p, have, want)
		}
	}
	for id, got := range p.others {
		want, _ := r.world.Players().Get(id)
		life, _ := r.world.Stats().Life(id)
		pools, _ := r.world.Stats().Stats(id)
		have := got.State.Read(r.checkedAt)
		life.Death.Killer, pools.LastHit.Attacker = got.Life.Death.Killer, have.LastHit.Attacker // see compareAttackers
		if have.Revision = pools.Revision; !want.Props.Public().Equal(got.Props) || got.Life != life || got.HasStats && have != pools {
			return fmt.Errorf("%v has %+v and %+v, and the server %+v, %+v and %+v", p, got, have, want, life, pools)
		}
	}
	return nil
}

// compareAttackers requires each player's last attacker and killer to have been named, unless they have ever been hidden.
func (r *run) compareAttackers(p *player) error {
	isWrong := func(want, got core.PlayerID) bool { return got != want && (got != 0 || !r.secrets.ever[uint8(want)]) }
	for id, got := range p.others {
		life, _ := r.world.Stats().Life(id)
		pools, _ := r.world.Stats().Stats(id)
		if isWrong(life.Death.Killer, got.Life.Death.Killer) || isWrong(pools.LastHit.Attacker, got.State.LastHit.Attacker) {
			return fmt.Errorf("%v has %+v, and the server %+v and %+v", p, got, life.Death, pools.LastHit)
		}
	}
	return nil
}

// comparePeople requires everyone else in view to be shown where and as the server has them.
func (r *run) comparePeople(p *player) error {
	const tolerance = 0.03 // m
	for id := range p.others {
		if id == p.id || !r.config.World.Streaming.People {
			continue
		}
		want, _ := r.world.Players().LocalPose(id)
		got := p.poses[id].Pose
		if p.client != nil {
			drawn, _ := p.client.DrawnPerson(id)
			got = drawn.Local
		}
		if got.Vehicle == 0 && (want.Stance != people.Seated || p.vehicles[want.Vehicle] == nil) { // also on a carrier that is hidden from anyone
			want, _ = r.world.Players().Pose(id)
		}
		turn := math.Abs(math.Remainder(got.Heading-want.Heading, 2*math.Pi))
		if got.Vehicle != want.Vehicle || got.Stance != want.Stance || got.Bits != want.Bits || got.Position.Dist(want.Position) > tolerance || turn > 0.02 {
			return fmt.Errorf("%v shows player %d as %+v, and the server has %+v", p, id, got, want)
		}
	}
	return nil
}

// settled returns the parts of a state at rest that compare with ==.
func settled(s vehicles.State) []any {
	return []any{s.Pose, s.Holder, s.Epoch, s.Mode, s.Physics, s.Record, s.Revision, s.Trim, s.Damage, s.DamageStamp, s.Seats, s.Appearance, math.Ceil(100*s.Fuel - 1e-9)}
}

// compareDrawn requires what a client shows to have arrived where the server has it.
func (r *run) compareDrawn(p *player) error {
	prediction, predicts := p.client.Prediction()
	for _, v := range r.fleet {
		tolerance := 0.02 // m
		if predicts && prediction.Vehicle == v.root.ID {
			tolerance = 2 // it may be leaning on something that the client does not know
		}
		if drawn, inView := p.client.Drawn(v.ID); inView && drawn.Position.Dist(v.Position) > tolerance {
			return fmt.Errorf("%v draws %v at %v, and the server has %v", p, v, drawn.Position, v.Position)
		}
	}
	return nil
}
