package frame

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/pace"
	"github.com/motorpool/motorpool/internal/parallel"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/vehicles"
)

// Config says how entities are streamed.
type Config struct {
	Up             geom.Up
	In, Out, Near  float64       // m
	Lag            time.Duration // that crossing a radius may go unnoticed
	MotionInterval time.Duration
	FarInterval    time.Duration
	People         bool // their poses are sent
	ParallelFor    parallel.For
}

// Sources is what a frame is made from.
type Sources struct {
	Table    *entity.Table
	Vehicles Vehicles
	Roster   *roster.Roster
	Spaces   *sim.Spaces
}

// Vehicles reads the state that the registry keeps beside the table.
type Vehicles interface {
	At(entity.Row) vehicles.Vehicle
	ReadState(entity.Row, *vehicles.State)
	Ties(entity.Row) []vehicles.Tie
	Attachment(entity.Row) (vehicles.Attachment, bool)
	// Reason is for the vehicle's removal, or else for its newest epoch.
	Reason(entity.Row) vehicles.Reason
	Release(entity.Row)
}

// Builder makes each tick's frame from the last one and the log.
type Builder struct {
	Frame Frame

	config    Config
	sources   Sources
	cursor    *entity.Cursor
	pacer     pace.Pacer
	changes   []change
	removals  removals
	distant   []entity.Row // the memory of the notices' Distant
	members   []entity.Row // scratch
	tracker   tracker
	publisher publisher

	usualGap time.Duration // between ticks, smoothed, as uneven ticks would make the far rate uneven
	gaps     int           // that usualGap is the mean of
}

// change is what has happened to an entity in this tick, other than moving on.
type change struct {
	entity.Changes
	notice Notice
}

// NewBuilder returns a builder whose frame is empty.
func NewBuilder(config Config, sources Sources, now core.Time) *Builder {
	maxDrift := grid.Metres(min(16, config.In/4)) // it must not part an occupant from the vehicle
	b := &Builder{config: config, sources: sources, cursor: sources.Table.Follow(entity.Any &^ (entity.Sight | entity.Controller | entity.Custody | entity.Ties))}
	b.Frame = Frame{
		Now:      now,
		Index:    newIndex(Radii{grid.Metres(config.In), grid.Metres(config.Out)}),
		Catalog:  Catalog{sources: sources, models: newModels()},
		Crowd:    Crowd{On: config.People, up: config.Up},
		Exposed:  Exposed{Crowd: Crowd{up: config.Up, exposed: true}},
		MaxDrift: maxDrift,
		Travel:   6 * maxDrift,
	}
	b.tracker.init(&b.Frame, sources.Table, config)
	b.publisher = publisher{frame: &b.Frame, sources: sources, jumps: map[entity.Row]grid.Site{}, reached: map[entity.Row][]entity.Row{}}
	return b
}

// Build brings the frame up to date. Messages are composed in the forms that any player takes.
func (b *Builder) Build(now core.Time, forms Forms) {
	f := &b.Frame
	b.begin(now, forms)
	f.Motion.HasLinks = f.Motion.HasLinks || b.sources.Table.HasLoads()
	b.readLog()
	for i := range b.changes {
		b.apply(&b.changes[i])
	}
	b.tracker.follow(forms)
	b.publisher.publish(b.changes)
	for _, jumped := range b.tracker.jumped {
		b.publisher.publishJump(jumped.row, jumped.from)
	}
	for _, row := range b.tracker.rested {
		b.publisher.publishRest(row)
	}
	if f.Crowd.On {
		b.publisher.people().publish(b.changes, b.tracker.rested)
		b.exposer().publish(b.changes)
	}
	f.Retired = f.Catalog.models.retire(f.Retired[:0])
}

// Finish frees the rows of what the frame has removed, once no viewer has them.
func (b *Builder) Finish() {
	for i := range b.changes {
		switch row := b.changes[i].notice.Row; {
		case !b.changes[i].Has(entity.Removed):
		case b.sources.Table.At(row).Kind == entity.Vehicle:
			b.sources.Vehicles.Release(row)
		default:
			b.sources.Table.Release(row)
		}
	}
}

// MayVanish reports whether a vehicle has, since the last frame, been removed, put elsewhere or hidden from a player.
func (b *Builder) MayVanish(row entity.Row, player core.PlayerID) bool {
	if b.sources.Table.At(row).Removed || b.cursor.Unread(row).Has(entity.Placed|entity.Bucket) {
		return true
	}
	return slices.Contains(b.rulesOf(b.assemblyOf(row)), rule{b.sources.Table.Person(player), vehicles.Never})
}

func (b *Builder) begin(now core.Time, forms Forms) {
	f := &b.Frame
	f.Gap = now.Sub(f.Now)
	f.Now = now
	// Turns come quicker while anything is very fast, so that Travel holds. The last two steps are not paid for yet.
	f.Turns.advance(f.Gap, b.config.Lag, float64(b.tracker.longestStep)/float64(f.Travel-2*f.MaxDrift))
	b.tracker.longestStep = 0
	b.publisher.begin(forms)
	b.grow(b.sources.Table.Rows())

	f.Motion.Due = b.pacer.Due(now, f.Gap, b.config.MotionInterval)
	if !f.Motion.Due {
		return
	}
	b.gaps = min(b.gaps+1, 32)
	b.usualGap += (min(f.Gap, time.Second) - b.usualGap) / time.Duration(b.gaps)
	farEvery := Beat(1)
	if b.config.Near < b.config.Out {
		farEvery = BeatsIn(b.config.FarInterval, max(b.config.MotionInterval, b.usualGap))
	}
	f.Motion.advance(farEvery)
}

func (b *Builder) grow(rows int) {
	f := &b.Frame
	if rows == len(f.Index.Places) {
		return
	}
	last := entity.Row(rows - 1)
	dense.At(&f.Index.Places, last)
	dense.At(&f.Catalog.entries, last)
	dense.At(&f.Catalog.props, last)
	dense.At(&f.Motion.Near, last)
	dense.At(&f.Motion.Far, last)
	dense.At(&f.Motion.Links, last)
	dense.At(&f.Motion.movers, last)
}

// readLog sets the changes aside, with where each entity was. The index stays as it is until all have been read.
func (b *Builder) readLog() {
	x := &b.Frame.Index
	b.changes, b.distant = dense.Emptied(b.changes), b.distant[:0]
	for row, changes := range b.cursor.Read() {
		switch {
		case changes == entity.Moved && x.Places[row].Moving:
			b.Frame.Motion.movers[row].moved = true
		case changes == entity.Moved && x.Places[row].Assembled && x.Places[row].Root != row: // its root has moved too
		case changes == entity.Removed && x.Places[row].Kind == entity.Vehicle && !x.Places[row].Assembled:
			b.removals.rows = append(b.removals.rows, row)
		default:
			b.addChange(row, changes)
		}
	}
	for _, row := range b.removals.take(b.sources.Table, b.Frame.Gap) {
		b.addChange(row, entity.Removed)
	}
	b.Frame.Removing = len(b.removals.rows) > 0
}

func (b *Builder) addChange(row entity.Row, changes entity.Changes) {
	x := &b.Frame.Index
	b.changes = append(b.changes, change{changes, Notice{Row: row, Except: entity.None, From: x.Site(row), Reach: x.Reach(row)}})
}

// rechecks is the changes that may alter who has an entity in view, other than by moving it.
const rechecks = entity.Created | entity.Placed | entity.Attached | entity.Assembly | entity.Bucket | entity.Settings | entity.Visibility

// overriding is the changes that may alter a vehicle's radius, or its rules for single players.
const overriding = entity.Created | entity.Settings | entity.Visibility | entity.Seats | entity.Authority | entity.Assembly

// inPlace is the changes that have no bearing on the index.
const inPlace = entity.Trim | entity.Damage | entity.Explosion | entity.Props | entity.Controls | entity.Secrecy | entity.Stats | entity.Life |
	entity.Tuning | entity.Gauge | entity.Appearance | entity.HolderSecrecy

// apply brings the index and the catalog in line with one entity's changes.
func (b *Builder) apply(c *change) {
	f, e := &b.Frame, b.sources.Table.At(c.notice.Row)
	x, row := &f.Index, e.Row
	before, firstDistant := x.Places[row], len(b.distant)
	b.distant = x.AppendDistantViewers(b.distant, row)
	f.Catalog.invalidate(row)
	if !c.Has(^inPlace) {
		c.notice.Distant = b.distant[firstDistant:]
		return
	}
	x.unlist(row)
	if c.Has(entity.Created) {
		f.Catalog.add(&b.publisher.scratch, e)
	}
	switch {
	case e.Removed:
		x.override(row, 0, nil)
		f.Catalog.setModel(row, nil)
		x.Places[row] = Place{Site: c.notice.From, Root: row}
		f.Motion.movers[row].assembly = nil
	case e.Kind == entity.Vehicle:
		b.tracker.place(e, b.applyToVehicle(e, c.Changes))
	default:
		b.tracker.place(e, c.Has(entity.Moved))
	}
	x.list(row)
	b.distant = x.AppendDistantViewers(b.distant, row)
	after := x.Places[row]
	c.notice.Distant = b.distant[firstDistant:]
	c.notice.Reach = max(c.notice.Reach, x.Reach(row))
	c.notice.Recheck = c.Has(rechecks) || after.Moving != before.Moving || after.Overridden || before.Overridden ||
		!after.Moving && after.Site != before.Site
}

// applyToVehicle reports whether the vehicle has motion to send.
func (b *Builder) applyToVehicle(e *entity.Entity, changes entity.Changes) (moved bool) {
	if changes.Has(entity.Assembly) {
		b.regroup(e)
	}
	if !changes.Has(overriding | entity.Simulation) {
		return changes.Has(entity.Moved)
	}
	f, vehicle := &b.Frame, b.sources.Vehicles.At(e.Row)
	if changes.Has(entity.Created | entity.Simulation) {
		f.Catalog.setModel(e.Row, f.Catalog.models.acquire(vehicle.Physics))
	}
	if changes.Has(overriding) {
		b.override(e.Row, &vehicle, changes)
	}
	if !changes.Has(entity.Created | entity.Authority) {
		return changes.Has(entity.Moved)
	}
	f.Motion.beginEpoch(e.Row, vehicle.Epoch, f.Catalog.renewHandle(e.Row), b.sources.Table.Person(vehicle.Holder))
	if e.Parent != entity.None {
		f.Motion.repack(b.sources.Table.Root(e.Row))
	}
	// The last sample before the end of a lease goes out with the new epoch instead.
	stopped := changes.Has(entity.Authority) && e.Still() && vehicle.Mode == vehicles.ModeClient
	return changes.Has(entity.Moved) && !stopped
}
