package drill

import (
	"errors"
	"fmt"
	"slices"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/cluster/internal/course"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// The wire's rounding of a pose.
const (
	positionSlack = 0.01   // m
	rotationSlack = 0.0044 // rad
)

// sureSight is a distance in metres within which a client must have a vehicle in view.
const sureSight = 300

// facts is what an owner and a client must agree on.
type facts struct {
	ID    core.VehicleID
	Pose  geom.Pose
	Exact exactFacts
}

type exactFacts struct {
	Epoch     authority.Epoch
	Holder    core.PlayerID
	Parent    core.VehicleID
	Trim      vehicles.Trim
	Damage    damage.State
	Occupants []occupancy.Occupant
}

type ownedVehicle struct {
	Record string
	facts
}

func factsOf(s *vehicles.State, parent core.VehicleID) facts {
	occupants := append([]occupancy.Occupant{}, s.Occupants...)
	return facts{s.ID, s.Pose, exactFacts{s.Epoch, s.Holder, parent, s.Trim, s.Damage.Rounded(), occupants}}
}

func (f facts) compare(owner facts) error {
	if f.Pose.Position.Dist(owner.Pose.Position) > positionSlack || f.Pose.Rotation.AngleTo(owner.Pose.Rotation) > rotationSlack {
		return fmt.Errorf("has vehicle %d at %v, and its owner at %v", f.ID, f.Pose, owner.Pose)
	}
	if difference := cmp.Diff(owner.Exact, f.Exact); difference != "" {
		return fmt.Errorf("differs from the owner of vehicle %d:\n%s", f.ID, difference)
	}
	return nil
}

// listOwned lists the vehicles that a world owns.
func listOwned(world *motorpool.World) []ownedVehicle {
	var owned []ownedVehicle
	for vehicle := range world.Vehicles().All() {
		if !vehicle.Guest {
			attachment, _ := world.Vehicles().Attachment(vehicle.ID)
			owned = append(owned, ownedVehicle{vehicle.Record, factsOf(&vehicle.State, attachment.Parent)})
		}
	}
	return owned
}

// checkOwnedOnce returns an error unless each of a course's vehicles has one owner, and each trailer is hitched.
func checkOwnedOnce(c course.Course, owned []ownedVehicle) error {
	var records []string
	var problems []error
	for _, vehicle := range owned {
		records = append(records, vehicle.Record)
		if course.IsTrailer(vehicle.Record) && vehicle.Exact.Parent == 0 {
			problems = append(problems, fmt.Errorf("%s has come off", vehicle.Record))
		}
	}
	if difference := cmp.Diff(slices.Sorted(slices.Values(c.Records())), slices.Sorted(slices.Values(records))); difference != "" {
		problems = append(problems, fmt.Errorf("vehicles are lost (-) or doubled (+):\n%s", difference))
	}
	return errors.Join(problems...)
}

// checkView returns an error unless a player is seated, sees all that is near, and sees it as its owner has it.
func checkView(player *course.Player, owned []ownedVehicle) error {
	if !player.Seated() {
		return errors.New("is not in its seat")
	}
	car, _ := player.View.Vehicle(player.Car())
	unknown := len(slices.Collect(player.View.Vehicles()))
	for _, truth := range owned {
		seen, inView := player.View.Vehicle(truth.ID)
		if !inView && truth.Pose.Position.Dist(car.Position) < sureSight {
			return fmt.Errorf("does not see %s", truth.Record)
		}
		if !inView {
			continue
		}
		unknown--
		attachment, _ := player.View.Attachment(truth.ID)
		if err := factsOf(&seen.State, attachment.Parent).compare(truth.facts); err != nil {
			return err
		}
	}
	if unknown > 0 {
		return fmt.Errorf("sees %d vehicles that nobody owns", unknown)
	}
	return nil
}
