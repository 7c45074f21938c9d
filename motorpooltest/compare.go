package motorpooltest

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/quantise"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// How far the wire's rounding may move a pose.
const (
	positionTolerance = 0.01                 // m
	rotationTolerance = 0.25 * math.Pi / 180 // rad
)

// clockTolerance is how many seconds of regeneration a replica may be apart from the server.
const clockTolerance = 0.5

// Compare returns every way in which a replica differs from what the world
// streams to its player, beyond the wire's rounding, or nil. They agree once
// the vehicles have stopped and the link has delivered everything. People's poses
// are compared as they are drawn, which settles within a second of that.
//
// It accepts a hit or a death with no attacker, who may have been hidden at
// the time. [Sim.Compare] knows who was, and accepts that only of them.
func Compare(world *motorpool.World, r *replica.Replica) error {
	return compare(world, r, func(core.PlayerID) bool { return true })
}

func compare(world *motorpool.World, r *replica.Replica, unnamed mayBeUnnamed) error {
	self, joined := world.Players().Get(r.Self())
	if !joined {
		return fmt.Errorf("the replica's player %d is not in the world", r.Self())
	}
	var differences []error
	streamed := map[core.VehicleID]bool{}
	inBuckets := slices.Collect(world.Vehicles().InBucket(self.Bucket))
	if viewpoint, away := world.Players().Viewpoint(self.ID); away && viewpoint.Bucket != self.Bucket {
		inBuckets = slices.AppendSeq(inBuckets, world.Vehicles().InBucket(viewpoint.Bucket))
	}
	for _, want := range inBuckets {
		if !slices.Contains(world.Vehicles().Viewers(want.ID), self.ID) {
			continue
		}
		streamed[want.ID] = true
		leaveOutHidden(world, self.ID, &want.State)
		got, has := r.Vehicle(want.ID)
		if !has {
			differences = append(differences, fmt.Errorf("vehicle %d is missing", want.ID))
		} else if err := errors.Join(compareState(&want.State, &got.State), compareAttachment(world, r, want.ID)); err != nil {
			differences = append(differences, fmt.Errorf("vehicle %d: %w", want.ID, err))
		}
	}
	for got := range r.Vehicles() {
		if !streamed[got.ID] {
			differences = append(differences, fmt.Errorf("vehicle %d should not be in view", got.ID))
		}
	}
	for _, id := range r.Players() {
		if err := comparePlayer(world, r, id, unnamed); err != nil {
			differences = append(differences, fmt.Errorf("view of player %d: %w", id, err))
		}
	}
	differences = append(differences, differ("players in view", fmt.Sprint(world.Players().InView(self.ID)), fmt.Sprint(r.Players())))
	differences = append(differences, comparePoses(world, r))
	place, _ := r.Place()
	if err := errors.Join(append(differences, differ("seat", self.Place, place))...); err != nil {
		return fmt.Errorf("player %d: %w", self.ID, err)
	}
	return nil
}

func compareState(want, got *vehicles.State) error {
	var pose, seats error
	if want.Position.Dist(got.Position) > positionTolerance || want.Rotation.AngleTo(got.Rotation) > rotationTolerance {
		pose = differ("pose", want.Pose, got.Pose)
	}
	if !slices.Equal(want.Occupants, got.Occupants) {
		seats = fmt.Errorf("occupants are %v, and the server has %v", got.Occupants, want.Occupants)
	}
	return errors.Join(
		differ("record", want.Record, got.Record),
		differ("appearance", want.Appearance, got.Appearance),
		differ("tuning", want.Tuning, got.Tuning),
		differ("fuel", quantise.Gauge(want.Fuel), got.Fuel),
		differ("revision", want.Revision, got.Revision),
		differ("trim", want.Trim, got.Trim),
		differ("damage", want.Damage.Rounded(), got.Damage),
		differ("damage stamp", want.DamageStamp, got.DamageStamp),
		differ("seats", want.Seats, got.Seats),
		differ("holder", want.Holder, got.Holder),
		differ("mode", want.Mode, got.Mode),
		differ("the sameness of the physics", true, want.Physics.Equal(got.Physics)),
		differ("epoch", want.Epoch, got.Epoch),
		seats, pose, compareProps(want.Props, got.Props),
	)
}

func compareAttachment(world *motorpool.World, r *replica.Replica, id core.VehicleID) error {
	want, _ := world.Vehicles().Attachment(id)
	got, _ := r.Attachment(id)
	return errors.Join(
		differ("attachment", want, got),
		differ("the size of its assembly", len(world.Vehicles().Assembly(id)), len(r.Assembly(id))),
	)
}

func comparePlayer(world *motorpool.World, r *replica.Replica, id core.PlayerID, unnamed mayBeUnnamed) error {
	want, _ := world.Stats().Stats(id)
	got, _ := r.Stats(id)
	// Regeneration raises the revision without a message, and the replica's clock is a little behind.
	if got.Revision <= want.Revision {
		got.Revision = want.Revision
	}
	ignoreRegenerationLag(&want.Health, &got.Health)
	ignoreRegenerationLag(&want.Stamina, &got.Stamina)
	wantLife, _ := world.Stats().Life(id)
	gotLife, _ := r.Life(id)
	if impulse := wantLife.Death.Impulse; impulse.Dist(gotLife.Death.Impulse) <= 1e-6*impulse.Len() {
		gotLife.Death.Impulse = impulse
	}
	unnamed.ignoreWithheld(&want.LastHit.Attacker, got.LastHit.Attacker)
	unnamed.ignoreWithheld(&wantLife.Death.Killer, gotLife.Death.Killer)
	player, _ := world.Players().Get(id)
	return errors.Join(differ("stats", want, got), differ("life", wantLife, gotLife), compareProps(player.Props, r.PlayerProps(id)))
}

func compareProps(want, got props.Bag) error {
	want = want.Public()
	if !want.Equal(got) {
		return fmt.Errorf("props are %v, and the server has %v", got, want)
	}
	return nil
}

func ignoreRegenerationLag(want, got *stats.Reading) {
	if (want.Regenerating || got.Regenerating) && math.Abs(want.Value-got.Value) <= want.RegenRate*clockTolerance {
		got.Value, got.Fraction, got.Regenerating = want.Value, want.Fraction, want.Regenerating
	}
}

func differ[T comparable](field string, want, got T) error {
	if want != got {
		return fmt.Errorf("%s is %+v, and the server has %+v", field, got, want)
	}
	return nil
}

// Compare checks every client with [Compare], and adds [Sim.Err].
func (s *Sim) Compare() error {
	differences := []error{s.Err()}
	for _, c := range s.clients {
		differences = append(differences, compare(s.World, c.Replica, s.mayHaveBeenHidden))
	}
	return errors.Join(differences...)
}
