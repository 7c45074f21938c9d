package vehicles

import (
	"cmp"
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/props"
)

// entry is what the registry keeps of one vehicle beside its row. Fields that a sample
// touches come first, and then those that a removal touches, to spare the cache.
type entry struct {
	*entity.Entity
	ID        core.VehicleID
	Physics   *physics.Model
	StableKey string
	owner     *owner
	Mode      Mode
	reason    Reason   // for its removal, or else for its newest epoch
	removed   bool     // unlike the row's flag, this outlasts the row
	link      *link    // nil for a root
	members   []*entry // that hang directly from it, oldest first
	swings    bool     // it is a root, and some vehicle of its assembly is hitched
	trails    bool     // it is a root, and some vehicle of its assembly has no model

	// Each of these belongs to one part of the registry.
	motion  motionState
	referee refereeState
	control controlState
	cabin   cabin
	holds   []seatHold
	ties    []Tie // in order of player
	timer   timerState
	damage  damageState

	Record, Appearance string
	Revision           core.Revision
	revisedIn          uint64 // the operation that last raised the revision
	Trim
	electricsWritten *[4]ElectricsStamp // the owner's last write to each of the electrics; nil until one
	Props            props.Bag
	Settings         Settings
	Coasting, Fallen bool
	Gear             drive.Gear
	Fuel             float64
	tuning           *physics.Tuning // nil for none
}

// read overwrites v. The occupants are borrowed.
func (e *entry) read(v *Vehicle) {
	e.readState(&v.State)
	v.Owner = e.owner.name
	v.Bucket = e.Bucket
	v.StableKey = e.StableKey
	v.Settings = e.Settings
	v.Coasting = e.Coasting
	v.Fallen = e.Fallen
	v.Gear = e.Gear
	v.Guest = e.Guest
}

func (e *entry) readState(s *State) {
	s.ID = e.ID
	s.Motion = e.Motion
	if e.link != nil {
		s.Motion = e.worldMotion()
	}
	s.Holder = e.control.holder
	s.Epoch = e.control.epoch
	s.Mode = e.Mode
	s.Physics = e.Physics
	s.Tuning = e.readTuning()
	s.Fuel = e.Fuel
	s.Record = e.Record
	s.Appearance = e.Appearance
	s.Revision = e.Revision
	s.Trim = e.Trim
	s.Damage, s.DamageStamp = e.damage.read()
	s.Seats = e.cabin.seats
	s.Occupants = e.cabin.occupants
	s.Props = e.Props
}

// entryList lists vehicles in order of id. Removed ones stay in it until they are the majority.
type entryList struct {
	entries  []*entry
	count    int // that are not removed
	lastID   core.VehicleID
	unsorted bool // since one came from another world
}

func (l *entryList) add(e *entry) {
	l.unsorted = l.unsorted || e.ID < l.lastID
	l.lastID = max(l.lastID, e.ID)
	l.entries = append(l.entries, e)
	l.count++
}

// noteRemoval is called after one of the entries has been marked as removed.
func (l *entryList) noteRemoval() {
	l.count--
	if len(l.entries) > 2*l.count {
		// A new slice, as a loop over the old one may be running.
		l.entries = slices.AppendSeq(make([]*entry, 0, l.count), l.all)
	}
}

// all skips the entries that the loop's body removes or adds.
func (l *entryList) all(yield func(*entry) bool) {
	if l.unsorted {
		l.sort()
	}
	for _, e := range l.entries {
		if !e.removed && !yield(e) {
			return
		}
	}
}

// sort makes a new slice, as a loop over the old one may be running.
func (l *entryList) sort() {
	l.entries, l.unsorted = slices.Clone(l.entries), false
	slices.SortFunc(l.entries, func(a, b *entry) int { return cmp.Compare(a.ID, b.ID) })
}

// vehiclesByPlayer holds a set of vehicles for each player, and no empty set.
type vehiclesByPlayer map[core.PlayerID]map[core.VehicleID]struct{}

func (v vehiclesByPlayer) add(player core.PlayerID, id core.VehicleID) {
	if v[player] == nil {
		v[player] = map[core.VehicleID]struct{}{}
	}
	v[player][id] = struct{}{}
}

func (v vehiclesByPlayer) remove(player core.PlayerID, id core.VehicleID) {
	delete(v[player], id)
	if len(v[player]) == 0 {
		delete(v, player)
	}
}

func (v vehiclesByPlayer) sorted(player core.PlayerID) []core.VehicleID {
	return slices.Sorted(maps.Keys(v[player]))
}
