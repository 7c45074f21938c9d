package motorpooltest

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/replica"
)

// comparePoses checks how the other players in view are drawn, if the world sends poses. Those on a vehicle are compared in its frame.
func comparePoses(world *motorpool.World, r *replica.Replica) error {
	players := r.Players()
	if !slices.ContainsFunc(players, func(id core.PlayerID) bool { _, drawn := r.DrawnPerson(id); return drawn }) {
		return nil
	}
	var differences []error
	for _, id := range players {
		want, _ := world.Players().LocalPose(id)
		drawn, known := r.DrawnPerson(id)
		if id == r.Self() {
			continue
		}
		got := drawn.Local
		if got.Vehicle == 0 && (want.Stance != people.Seated || !r.Issued(want.Vehicle)) { // also on a carrier that is hidden from anyone
			want, _ = world.Players().Pose(id)
		}
		if got.Position.Dist(want.Position) <= positionTolerance && got.Velocity.Dist(want.Velocity) <= positionTolerance {
			got.Position, got.Velocity = want.Position, want.Velocity
		}
		if math.Abs(math.Remainder(got.Heading-want.Heading, 2*math.Pi))+math.Abs(got.Pitch-want.Pitch) <= rotationTolerance {
			got.Heading, got.Pitch = want.Heading, want.Pitch
		}
		differences = append(differences, differ(fmt.Sprint("whether there is a pose of player ", id), true, known), differ(fmt.Sprint("the pose of player ", id), want, got))
	}
	return errors.Join(differences...)
}
