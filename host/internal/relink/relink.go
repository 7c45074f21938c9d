// Package relink puts stored vehicles back on the parents and carriers that they had. It goes by stable keys, as they return under new ids.
package relink

import (
	"errors"
	"maps"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
)

// maxShift is how far a vehicle may be from its old place on another, in metres, and still be put back on it.
const maxShift = 1

// Links holds the links that wait while a vehicle at either end is out of the world. The zero value is ready.
type Links struct {
	byKey map[string]link // of the vehicle that hangs or stands on the other
}

// link has one of the two.
type link struct {
	parent  *vehicles.SavedLink
	carrier *vehicles.SavedCarrier
}

// support returns the key of the vehicle at the other end, and the pose in its frame.
func (l link) support() (string, geom.Pose) {
	switch {
	case l.parent != nil:
		return l.parent.ParentKey, l.parent.Pose
	case l.carrier != nil:
		return l.carrier.StableKey, l.carrier.Pose
	}
	return "", geom.Pose{}
}

// SupportOf returns the key of a saved vehicle's parent or carrier, or "".
func SupportOf(v *vehicles.Saved) string {
	key, _ := link{v.Link, v.Carrier}.support()
	return key
}

// Add notes a saved vehicle's link, if it has one and both ends have a key.
func (ls *Links) Add(v *vehicles.Saved) {
	if SupportOf(v) == "" || v.StableKey == "" {
		return
	}
	if ls.byKey == nil {
		ls.byKey = map[string]link{}
	}
	ls.byKey[v.StableKey] = link{v.Link, v.Carrier}
}

// Keep notes the links to and from the vehicles of an owner that is about to close.
func (ls *Links) Keep(world *motorpool.World, owner motorpool.Owner) {
	reader := world.Vehicles()
	add := func(id, support core.VehicleID) {
		saved, _ := reader.Export(id)
		if other, _ := reader.Get(support); saved.Owner == owner.Name() || other.Owner == owner.Name() {
			ls.Add(&saved)
		}
	}
	seen := map[core.VehicleID]bool{}
	for vehicle := range owner.Owned() {
		if vehicle.StableKey == "" || seen[vehicle.ID] {
			continue
		}
		for _, member := range reader.Assembly(vehicle.ID)[1:] {
			attachment, _ := reader.Attachment(member)
			seen[member] = true
			add(member, attachment.Parent)
		}
	}
	for _, id := range reader.Carried() {
		on, _ := reader.Carrier(id)
		add(id, on.To)
	}
}

// Fill gives a saved vehicle the link that waits for it, unless it has another by now.
func (ls *Links) Fill(v *vehicles.Saved) {
	if l, waits := ls.byKey[v.StableKey]; waits && v.Link == nil && v.Carrier == nil {
		v.Link, v.Carrier = l.parent, l.carrier
	}
}

// Forget takes the key of a vehicle that is deleted.
func (ls *Links) Forget(key string) { delete(ls.byKey, key) }

// Restore makes each link whose two vehicles are in the world, if they are as they were left. A link waits on while either
// is stored. It returns the vehicles in the world whose links it has given up. After an error, the rest wait for the next call.
func (ls *Links) Restore(world *motorpool.World, isStored func(key string) bool) (loose []core.VehicleID, err error) {
	reader := world.Vehicles()
	for _, key := range slices.Sorted(maps.Keys(ls.byKey)) {
		l := ls.byKey[key]
		supportKey, _ := l.support()
		id, present := reader.Find(key)
		support, supportPresent := reader.Find(supportKey)
		var refusal error
		switch {
		case present && supportPresent:
			refusal = l.restore(reader, id, support)
		case (present || isStored(key)) && (supportPresent || isStored(supportKey)):
			continue
		default:
			refusal = core.ErrUnknownVehicle
		}
		if errors.Is(refusal, core.ErrEventsFull) {
			return loose, refusal
		}
		delete(ls.byKey, key)
		if present && refusal != nil {
			loose = append(loose, id)
		}
	}
	return loose, nil
}

// restore refuses a link between two owners' vehicles if the one that was left in the world has been moved or taken.
func (l link) restore(world motorpool.Vehicles, id, support core.VehicleID) error {
	vehicle, _ := world.Get(id)
	other, _ := world.Get(support)
	_, pose := l.support()
	_, attached := world.Attachment(id)
	switch {
	case attached:
		return core.ErrAttached
	case vehicle.Owner != other.Owner && other.ToWorld(pose.Position).Dist(vehicle.Position) > maxShift:
		return core.ErrTooFar
	case l.parent == nil:
		return world.SetCarrier(id, support)
	case len(vehicle.Occupants) > 0 || vehicle.Holder != 0:
		return core.ErrOccupied
	}
	attachment := l.parent.Attachment
	attachment.Parent = support
	return world.Attach(id, attachment)
}
