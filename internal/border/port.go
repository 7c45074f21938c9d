// Package border is the port through which a node of a cluster drives its world. It tells other
// worlds what this one owns, keeps guests of what they own, and hands units over. It has no I/O.
//
// Call it only between ticks. Every world of a cluster must have the same clock.
package border

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/finder"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/internal/remote"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// Parts is what a port needs of a world.
type Parts struct {
	Clock    core.Clock
	Journal  *journal.Journal
	Table    *entity.Table
	Finder   *finder.Finder
	Vehicles Vehicles
	Spaces   *sim.Spaces
	Relay    *remote.Relay

	ViewRange float64 // m
}

// Vehicles is the registry's side of the port.
type Vehicles interface {
	BeginMessage()
	Write(c *pack.Coder, row entity.Row, whole bool, changes entity.Changes)
	Read(c *pack.Coder, id core.VehicleID, whole, partial bool) entity.VehicleCopy
	Release(entity.Row)
	Drop(row entity.Row, reason vehicles.Reason, exploded bool)
	Removal(entity.Row) (reason vehicles.Reason, exploded bool, stableKey string)
	Extent(root entity.Row) (radius, reach float64)

	Detach(entity.Row)
	SeatOf(core.PlayerID) occupancy.Seat
	Seat(core.PlayerID, entity.Row, occupancy.Seat) bool
	Budgets(core.PlayerID) [3]rate.Bucket
	SetBudgets(core.PlayerID, [3]rate.Bucket)
	NoteMove(entity.Row, *entity.Movement)
	NotePlayer(core.PlayerID)

	Sighted() []core.VehicleID
	NoteSighted(core.VehicleID, core.Time)
	GrantIDs(first core.VehicleID, count uint64)
	IDsLeft() uint64
	GuardKeys(func(stableKey string) error)
}

// Port joins one world to a cluster. Use [New].
type Port struct {
	Relay *remote.Relay

	// Each part uses only the world and the parts above it.
	world     *Parts
	files     files
	units     units
	codec     codec
	placer    placer
	guests    guests
	publisher publisher
	parcels   parcels
}

// New returns the port of an empty world, whose new vehicles need granted ids from now on.
func New(parts Parts) *Port {
	w := &parts
	p := &Port{Relay: w.Relay, world: w}
	p.files = files{table: w.Table, feeds: map[Feed]*feed{}}
	p.units = units{Parts: w, files: &p.files}
	p.codec = codec{Parts: w, files: &p.files}
	p.placer = placer{Parts: w}
	p.guests = guests{Parts: w, files: &p.files, codec: &p.codec, placer: &p.placer, removed: map[Ref]core.Time{}}
	p.publisher = publisher{
		Parts: w, files: &p.files, units: &p.units, codec: &p.codec, guests: &p.guests,
		changes: w.Table.Follow(entity.Any &^ (entity.Sight | entity.Removed)), removals: w.Table.Follow(entity.Removed),
	}
	p.parcels = parcels{Parts: w, files: &p.files, units: &p.units, codec: &p.codec, placer: &p.placer, guests: &p.guests, publisher: &p.publisher}
	w.Vehicles.GrantIDs(0, 0)
	return p
}

// ViewRange returns the metres within which a player may have a unit in view, unless that has a [Unit.Reach].
func (p *Port) ViewRange() float64 { return p.world.ViewRange }

// GrantIDs adds a block of vehicle ids that no other world will get.
func (p *Port) GrantIDs(first core.VehicleID, count uint64) { p.world.Vehicles.GrantIDs(first, count) }

// IDsLeft returns how many granted ids are unused.
func (p *Port) IDsLeft() uint64 { return p.world.Vehicles.IDsLeft() }

// GuardKeys has a function asked last about the stable key of each new vehicle.
func (p *Port) GuardKeys(guard func(stableKey string) error) { p.world.Vehicles.GuardKeys(guard) }

// SetFrozen has the world refuse every change with [core.ErrFrozen], and stops its physics, timers and
// leases. Streaming and the port go on working.
func (p *Port) SetFrozen(frozen bool) { p.world.Journal.Frozen = frozen }

// Sighted returns the guests in view here that their owners would otherwise take for abandoned.
func (p *Port) Sighted() []core.VehicleID { return p.world.Vehicles.Sighted() }

// NoteSighted has vehicles count as seen until a time.
func (p *Port) NoteSighted(ids []core.VehicleID, until core.Time) {
	for _, id := range ids {
		p.world.Vehicles.NoteSighted(id, until)
	}
}
