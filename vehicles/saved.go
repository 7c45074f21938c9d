package vehicles

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
)

// Saved is all of a vehicle that outlasts a restart: a definition that makes
// it again as it is now, and as if its lease had just ended. It has no
// occupants, keys or visibility, and shares nothing that can change.
type Saved struct {
	ID       core.VehicleID
	Owner    string
	Revision core.Revision
	Definition
	Link    *SavedLink    // nil unless it is a member
	Carrier *SavedCarrier // or nil
}

// Export returns one vehicle for saving, if it exists. To import it, here or
// on another server, give its Definition to [Editor.Create].
func (rd Reader) Export(id core.VehicleID) (saved Saved, exists bool) {
	e := rd.source.get(id)
	if e != nil {
		e.export(&saved, rd.source.clock.Now(), new(exportMemory))
		saved.Carrier = rd.source.savedCarrier(e)
	}
	return saved, e != nil
}

// exportMemory is shared by many exports, so that each need not allocate.
type exportMemory struct {
	bodies []damage.Body
	points []SeatPoints
}

// copyInto copies values into the spare room of a slice, which it replaces when that is used up.
func copyInto[T any](spare *[]T, values ...T) []T {
	if len(*spare)+len(values) > cap(*spare) {
		*spare = make([]T, 0, max(len(values), min(4*cap(*spare), 1024)))
	}
	*spare = append(*spare, values...)
	return slices.Clip((*spare)[len(*spare)-len(values):])
}

func (e *entry) savesSpeed() bool { return e.Physics != nil && e.Mode != ModeHost }

// savesMemberSpeeds reports whether a root is simulated once loaded. If not, nothing would stop its members.
func (e *entry) savesMemberSpeeds() bool {
	return e.savesSpeed() && (e.Mode == ModeServer || e.coastsWhenLoaded())
}

func (e *entry) coastsWhenLoaded() bool {
	return e.Coasting || e.control.holder != 0 && (!e.Still() || e.hovers())
}

// export fills in a zero Saved.
func (e *entry) export(s *Saved, now core.Time, memory *exportMemory) {
	s.ID = e.ID
	s.Owner = e.owner.name
	s.Revision = e.Revision
	s.StableKey = e.StableKey
	s.Record, s.Appearance = e.Record, e.Appearance
	s.Bucket = e.Bucket
	motion := e.worldMotion()
	s.Position, s.Rotation = motion.Position, motion.Rotation
	s.Flags = e.parkedFlags()
	s.Primary, s.Secondary = e.Primary, e.Secondary
	s.Doors, s.Windows = e.Doors, e.Windows
	s.Collision = e.Collision
	s.Settings = e.Settings
	s.Props = e.Props
	s.Mode = e.Mode
	s.Physics = e.Physics
	s.Gear = e.Gear
	s.Fuel = core.Some(e.Fuel)
	s.Tuning = e.readTuning()
	s.Health = core.Some(1.0)
	if e.damage.stored != nil {
		state := e.damage.stored.State()
		s.Health = core.Some(state.Health)
		s.Glass, s.Lights, s.Tires = state.Glass, state.Lights, state.Tires
		if state.Body != (damage.Body{}) {
			s.Body = &copyInto(&memory.bodies, state.Body)[0]
		}
	}
	s.Fallen = e.Fallen
	s.Seats = e.cabin.seats
	if len(e.cabin.points) > 0 && !e.cabin.pointsFromModel {
		s.SeatPoints = copyInto(&memory.points, e.cabin.points...)
	}
	s.Link = e.savedLink()
	if e.savesSpeed() && (e.link == nil || e.root().savesMemberSpeeds()) {
		s.Velocity, s.Spin = motion.Velocity, motion.Spin
		s.Coasting = e.coastsWhenLoaded()
	}
	if at, expires := e.timer.expires.Get(); expires {
		s.TimeToLive = max(at.Sub(now), time.Nanosecond)
	}
}
