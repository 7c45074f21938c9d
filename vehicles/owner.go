package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/bounds"
)

const (
	maxOwnerLength = 128     // characters
	maxProfiles    = 1 << 16 // records that one owner may give a damage profile
)

// owners holds the named owners that are open.
type owners struct {
	byName map[string]*owner
	lastID core.OwnerID
}

func (os *owners) open(name string) *owner {
	if o := os.byName[name]; o != nil {
		return o
	}
	os.lastID++
	o := newOwner(os.lastID, name)
	o.refusal = bounds.CheckText("owner", name, 1, maxOwnerLength)
	if o.refusal == nil {
		os.byName[name] = o
	}
	return o
}

func (os *owners) close(o *owner) {
	delete(os.byName, o.name)
	o.refusal = core.ErrOwnerClosed
	o.profiles = nil
}

type owner struct {
	id       core.OwnerID
	name     string
	refusal  error // why it can do nothing: it is closed, or its name is bad
	vehicles entryList
	profiles map[string]damage.Profile // by record

	allowHitch, allowUnhitch HitchVeto
}

func newOwner(id core.OwnerID, name string) *owner {
	return &owner{id: id, name: name, profiles: map[string]damage.Profile{}}
}

// Editor makes and changes vehicles on behalf of one owner, and is refused
// with [core.ErrNotOwner] on those of another. The host's may change any.
type Editor struct {
	registry *Registry
	owner    *owner
}

// Owner is a named part of the game, such as a script, whose vehicles go when it does.
type Owner struct{ Editor }

// Owner returns the open owner of this name, opening one if there is none.
// With a name that is empty or over 128 characters, everything it tries is refused.
func (r *Registry) Owner(name string) Owner { return Owner{Editor{r, r.owners.open(name)}} }

// ownerNamed returns the host for the empty name.
func (r *Registry) ownerNamed(name string) *owner {
	if name == "" {
		return r.owner
	}
	return r.owners.open(name)
}

// owned lists an owner's vehicles without the guests.
func (o *owner) owned(yield func(*entry) bool) {
	for e := range o.vehicles.all {
		if !e.Guest && e.owner == o && !yield(e) {
			return
		}
	}
}

// ID returns what tells this owner from an earlier or later one of the same name.
func (o Owner) ID() core.OwnerID { return o.owner.id }

// Name returns the owner's name.
func (o Owner) Name() string { return o.owner.name }

// Err returns nil while the owner is open, and otherwise why it can do nothing.
func (o Owner) Err() error { return o.owner.refusal }

// Close removes the owner's vehicles and profiles. From then on this value is
// refused with [core.ErrOwnerClosed], and its name opens a new owner.
func (o Owner) Close() error {
	err := o.removeAll(func(*entry) bool { return true })
	if err == nil {
		o.registry.owners.close(o.owner)
	}
	return err
}

// Reset removes the owner's profiles and vetoes, and its vehicles that have no stable key, as [Owner.Close] does. It stays open.
func (o Owner) Reset() error {
	err := o.removeAll(func(e *entry) bool { return e.StableKey == "" })
	if err == nil {
		clear(o.owner.profiles)
		o.owner.allowHitch, o.owner.allowUnhitch = nil, nil
	}
	return err
}

func (o Owner) removeAll(matches func(*entry) bool) error {
	r := o.registry
	if err := r.begin(cmp.Or(o.owner.refusal, r.journal.CheckNotFrozen())); err != nil {
		return err
	}
	for e := range o.owner.owned {
		if matches(e) {
			r.remove(e, ReasonOwnerClosed)
		}
	}
	return nil
}

// SetProfile names the panes and zones of this owner's vehicles of one record.
func (ed Editor) SetProfile(record string, profile damage.Profile) error {
	err := cmp.Or(ed.owner.refusal, ed.registry.journal.CheckNotInCallback(), bounds.CheckNames(record, ""), profile.Validate())
	if err != nil {
		return err
	}
	if _, replaces := ed.owner.profiles[record]; !replaces && len(ed.owner.profiles) >= maxProfiles {
		return core.ErrLimit.Because("an owner can have %d profiles", maxProfiles)
	}
	ed.owner.profiles[record] = profile.Clone()
	return nil
}

// Profile returns what this owner has set for a record. Without one, it
// returns a profile that knows the built-in zones, and false.
func (ed Editor) Profile(record string) (damage.Profile, bool) {
	profile, ok := ed.owner.profiles[record]
	return profile.Clone(), ok
}

// edit starts a change to a vehicle that the editor may change.
func (ed Editor) edit(id core.VehicleID) (*entry, error) {
	return ed.beginOwned(id, ed.registry.journal.CheckRoom())
}

// editEvenIfFull is edit for changes that a full queue of events must not stop.
func (ed Editor) editEvenIfFull(id core.VehicleID) (*entry, error) {
	return ed.beginOwned(id, ed.registry.journal.CheckNotInCallback())
}

func (ed Editor) beginOwned(id core.VehicleID, refusal error) (*entry, error) {
	e, err := ed.registry.beginOn(id, cmp.Or(ed.owner.refusal, refusal))
	if err == nil && ed.owner.id != 0 && e.owner != ed.owner {
		return nil, core.ErrNotOwner.Because("vehicle %d is not %q's", id, ed.owner.name)
	}
	return e, err
}
