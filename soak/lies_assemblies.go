package main

import (
	"reflect"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// assemblyLies are how a cheat tries to move or take what hangs from a vehicle, or could.
var assemblyLies = []act[*player]{
	{"stretched hitch", 8, stretch},
	{"pose of another's vehicle", 4, futile(func(r *run, p *player, v *vehicles.Vehicle) wire.Message {
		own, holds := r.heldBy(p)
		if !holds || slices.Contains(r.cars.Assembly(own.ID), v.ID) || r.isCarried(v.ID) {
			return nil
		}
		return &wire.AssemblyMotion{Root: *nudged(r, p, &own, 0), Members: []vehicles.MemberPose{{Vehicle: v.ID, Pose: own.Pose}}}
	})},
	{"hitching another's vehicle", 4, steal},
	{"unhitching another's trailer", 2, futile(func(r *run, p *player, v *vehicles.Vehicle) wire.Message {
		root, _ := r.cars.Get(r.cars.Assembly(v.ID)[0])
		return when(root.Driver() != p.id, &wire.Unhitch{Vehicle: v.ID})
	})},
	{"standing on a distant deck", 4, func(r *run, p *player) error {
		own, holds := r.heldBy(p)
		deck, exists := r.cars.Get(r.someVehicle())
		if !holds || !exists || deck.Position.Dist(own.Position) < 2*deck.Velocity.Len()+5 {
			return errUnsuited
		}
		lie := nudged(r, p, &own, 0)
		lie.Relative = vehicles.Relative{To: deck.ID, Pose: geom.Pose{Rotation: geom.Identity()}}
		p.send(lie)
		if after, _ := r.cars.Get(own.ID); after.Position.Dist(own.Position) > 1 {
			r.fail("%v went from %v to %v by naming a carrier", p, own.Position, after.Position)
		}
		return nil
	}},
}

// heldBy returns the vehicle that a player drives under a lease.
func (r *run) heldBy(p *player) (vehicles.Vehicle, bool) {
	place, _ := r.cars.PlaceOf(p.id)
	v, _ := r.cars.Get(place.Vehicle)
	return v, v.Holder == p.id
}

// isCarried reports whether a vehicle's assembly stands on another.
func (r *run) isCarried(id core.VehicleID) bool {
	_, carried := r.cars.Carrier(r.cars.Assembly(id)[0])
	return carried
}

// stretch reports a member far from its parent. The server may take the root's pose, but the hitch stays shut.
func stretch(r *run, p *player) error {
	own, holds := r.heldBy(p)
	if !holds || len(r.cars.Assembly(own.ID)) == 1 {
		return errUnsuited
	}
	member, _ := r.cars.Get(pick(r.dice, r.cars.Assembly(own.ID)[1:]...))
	member.Position = member.Position.Add(r.flat(pick(r.dice, 0.3, 3, 300), 0))
	p.send(&wire.AssemblyMotion{Root: *nudged(r, p, &own, 0), Members: []vehicles.MemberPose{{Vehicle: member.ID, Pose: member.Pose}}})
	attachment, _ := r.cars.Attachment(member.ID)
	parent, _ := r.cars.Get(attachment.Parent)
	member, _ = r.cars.Get(member.ID)
	if gap := hitchGap(&attachment, parent.Pose, member.Pose); gap > widestHitch {
		r.fail("%v stretched the hitch of vehicle %d by %.3f m", p, member.ID, gap)
	}
	return nil
}

// steal asks for a vehicle that stands right on the liar's hitch, and that is occupied or not on offer.
func steal(r *run, p *player) error {
	own, holds := r.heldBy(p)
	id := r.someMatch(func(v *knownVehicle) bool { return v.Bucket == own.Bucket && v.ID != own.ID })
	if !holds || r.cars.Attach(id, vehicles.Attachment{Parent: own.ID}) != nil || r.cars.Detach(id) != nil {
		return errUnsuited
	}
	before, _ := r.cars.Get(id)
	if len(before.Occupants) == 0 && (before.Settings.FreeToHitch || r.cars.Tie(id, p.id).Key) {
		return errUnsuited
	}
	p.send(&wire.Hitch{Vehicle: id})
	if after, _ := r.cars.Get(id); !reflect.DeepEqual(before, after) {
		r.fail("%v hitched vehicle %d against the rules", p, id)
	}
	return nil
}
