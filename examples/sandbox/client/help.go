package client

import (
	"cmp"
	"strings"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// driveKeys is the help for each way of moving.
var driveKeys = map[drive.Kind][]string{
	drive.KindWheels:     {"W S drive", "A D steer", "Space handbrake"},
	drive.KindBoat:       {"W S throttle", "A D steer"},
	drive.KindHelicopter: {"Space V climb, descend", "W S tilt", "A D turn"},
	drive.KindPlane:      {"Space V throttle", "W S nose down, up", "A D roll"},
	drive.KindRocket:     {"Space V throttle", "W S A D tip"},
	drive.KindHover:      {"W S ahead, astern", "A D turn", "Space V climb, descend"},
}

// advice says what can be done about a refusal.
var advice = map[core.Code]string{
	core.ErrLocked:    "It is locked: press Unlock",
	core.ErrDestroyed: "It is a wreck: press Repair",
	core.ErrSeatTaken: "No seat is free: press Spawn for your own",
	core.ErrTooFar:    "It is too far away: go closer",
	core.ErrOccupied:  "Somebody is aboard: wait until they have got off",
	core.ErrAttached:  "It is hitched to another vehicle, whose driver can unhitch it",
	core.ErrNotDriver: "Only a driver can do that: get in at the wheel",
}

func explain(refusal error) string {
	return cmp.Or(advice[core.CodeOf(refusal)], "That did not work: "+refusal.Error())
}

// help lists the keys that do something now.
func (p *player) help() string {
	v := p.subject()
	var keys []string
	switch place, seated := p.Place(); {
	case !seated:
		keys = []string{"W S walk", "A D turn", "Shift sprint", "Space jump"}
		if p.entryBar(v) == "" {
			keys = append(keys, "E get in")
		}
	case place.Seat != occupancy.Driver:
		keys = []string{"You are a passenger", "E get out"}
	default:
		keys = append(keys, driveKeys[v.Physics.Kind()]...)
		if v.Physics.Kind() == drive.KindWheels && p.kindOf(v).Manual {
			keys = append(keys, "R V gears")
		}
		keys = append(keys, "E get out")
		if action, _ := p.hitchChoice(); action != noHitching {
			keys = append(keys, "H "+string(action))
		}
	}
	return strings.Join(keys, " · ")
}

// entryBar says why the player cannot get into a vehicle and what to do instead, or "".
func (p *player) entryBar(v replica.Vehicle) string {
	switch kind := p.kindOf(v); {
	case v.ID == 0:
		return "No vehicle is in reach: walk up to one, or press Spawn"
	case v.Damage.Destroyed:
		return advice[core.ErrDestroyed]
	case v.Flags.Has(vehicles.Locked):
		return advice[core.ErrLocked]
	case kind.IsTrailer():
		return "Reverse a " + kind.Tractor + " up to it, then H"
	case len(v.Occupants) >= v.Seats:
		return advice[core.ErrSeatTaken]
	}
	return ""
}

// invitation is what the cockpit says of a vehicle that the player stands beside.
func (p *player) invitation(v replica.Vehicle) string {
	offer := "E to get in"
	switch {
	case v.Driver() != 0:
		offer = "E to ride along"
	case v.Record == "ferry":
		offer = "Walk or drive aboard, or E for the helm"
	}
	return cmp.Or(p.entryBar(v), offer)
}

// trouble says what keeps a vehicle from going and what to do about it, or "".
func (p *player) trouble(v replica.Vehicle) string {
	switch {
	case !p.kindOf(v).Sails && p.land.IsInWater(v.Physics, v.Position):
		return "In the water: Repair puts it on the road"
	case v.Fuel == 0:
		return "Out of fuel: press Repair"
	}
	return ""
}
