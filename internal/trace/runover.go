package trace

import (
	"cmp"
	"math"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/hitbox"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	// sparedFor is how long after a touch, or after getting out, the same vehicle cannot strike a person.
	sparedFor = time.Second
	// longestStep is the most time that one move of a vehicle is taken to have lasted, as it may have stood before.
	longestStep = 250 * time.Millisecond
	leastImpact = 0.1 // m/s
	// steepestGround is the cosine of the slope from which terrain is a wall. Somebody prone reaches into any slope.
	steepestGround = 0.5
)

// RunOver finds the people on foot whom vehicles strike.
type RunOver struct {
	*Sources
	config shots.RunOver
	budget rate.Table // of points, for what a lease holder moves

	vehicleChanges, personChanges, seatChanges *entity.Cursor

	walkers  index
	passages []passage // by a vehicle's row
	spared   []spared  // by a person's row
	moved    []entity.Row
	isMoved  dense.Set[entity.Row]
	strikes  []strike
}

// passage is where a vehicle was at the end of the last tick.
type passage struct {
	geom.Pose
	date  core.Time
	model *physics.Model
}

// spared is the vehicle that a person last touched or sat in.
type spared struct {
	vehicle entity.Row // or None, for any
	until   core.Time
	seated  bool
	parted  bool // it has moved without touching them since
}

// strike is an impact that has been found. They are dealt after the search, as a death changes the table.
type strike struct {
	vehicles.Impact
	row entity.Row // of the vehicle
}

// NewRunOver returns the watcher of an empty world, or names the field of the config that is wrong. Unless on, it does nothing.
func NewRunOver(sources *Sources, c shots.RunOver, on bool) (*RunOver, error) {
	c.SafeSpeed, c.Damage = cmp.Or(c.SafeSpeed, 3), cmp.Or(c.Damage, 7)
	r := &RunOver{Sources: sources, config: c, budget: rate.NewTable(rate.PerSecond(c.LeasedBudget/60, time.Minute)), walkers: index{up: sources.Up}}
	if on {
		const moves = entity.Created | entity.Moved | entity.Placed | entity.Attached | entity.Bucket
		r.vehicleChanges = sources.Table.Follow(moves | entity.Simulation)
		r.personChanges = sources.Table.Follow(moves | entity.Removed)
		r.seatChanges = sources.Table.Follow(entity.Created | entity.Placed | entity.Attached)
	}
	return r, cmp.Or(
		core.CheckRange("RunOver.SafeSpeed", c.SafeSpeed, 0, authority.MaxVelocity),
		core.CheckRange("RunOver.Damage", c.Damage, 0, stats.MaxAmount),
		core.CheckRange("RunOver.LeasedBudget", c.LeasedBudget, 0, stats.MaxAmount),
	)
}

// Tick sweeps each vehicle along the way that it has come since the last one.
func (r *RunOver) Tick(now core.Time) {
	if r.vehicleChanges == nil {
		return
	}
	r.Table.MoveLoads()
	r.followSeats(now)
	r.followVehicles()
	if len(r.moved) == 0 {
		return
	}
	r.followWalkers()
	for _, row := range r.moved {
		r.isMoved.Remove(row)
		r.sweep(r.Table.At(row), now)
	}
	r.moved = dense.Emptied(r.moved)
	for i := range r.strikes {
		r.deal(&r.strikes[i], now)
	}
	r.strikes = r.strikes[:0]
}

func (r *RunOver) followSeats(now core.Time) {
	for row, changes := range r.seatChanges.Read() {
		e := r.Table.At(row)
		if e.Kind != entity.Person {
			continue
		}
		switch s := dense.At(&r.spared, row); {
		case e.Parent != entity.None:
			*s = spared{vehicle: e.Parent, seated: true}
		case changes.Has(entity.Attached): // in and out within one tick
			*s = spared{vehicle: entity.None, until: now.Add(sparedFor)}
		case changes.Has(entity.Created):
			*s = spared{vehicle: row}
		case s.seated:
			s.until, s.seated = now.Add(sparedFor), false
		}
	}
}

func (r *RunOver) followVehicles() {
	for row, changes := range r.vehicleChanges.Read() {
		e := r.Table.At(row)
		if e.Kind != entity.Vehicle || e.Removed {
			continue
		}
		p := dense.At(&r.passages, row)
		if changes.Has(entity.Created | entity.Simulation) {
			p.model = r.modelOf(row)
		}
		if changes.Has(entity.Created | entity.Placed | entity.Bucket) {
			p.Pose, p.date = r.Table.WorldMotion(row).Pose, e.Date
		} else if changes.Has(entity.Moved) {
			r.listAssembly(row)
		}
	}
}

func (r *RunOver) listAssembly(row entity.Row) {
	if !r.isMoved.Has(row) {
		r.isMoved.Add(row)
		r.moved = append(r.moved, row)
	}
	for _, child := range r.Table.Children(row) {
		if r.Table.At(child).Kind == entity.Vehicle {
			r.listAssembly(child)
		}
	}
}

func (r *RunOver) followWalkers() {
	for row := range r.personChanges.Read() {
		if e := r.Table.At(row); e.Kind == entity.Person && !e.Removed && e.Parent == entity.None {
			r.walkers.put(e, hitbox.PersonRadius)
		} else {
			r.walkers.remove(row)
		}
	}
}

// sweep finds whom a vehicle has met since its last passage.
func (r *RunOver) sweep(e *entity.Entity, now core.Time) {
	last, date := &r.passages[e.Row], r.Table.At(r.Table.Root(e.Row)).Date
	s := sweep{model: last.model, from: last.Pose, to: r.Table.WorldMotion(e.Row), seconds: min(date.Sub(last.date), longestStep).Seconds()}
	last.Pose, last.date = s.to.Pose, date
	way := s.to.Position.Sub(s.from.Position)
	path := hitbox.Start(shots.Ray{Origin: s.from.Position, Direction: cmp.Or(way, geom.V(1, 0, 0)), Reach: min(way.Len(), shots.MaxReach)}, s.model.Radius())
	r.walkers.along(e.Bucket, &path, func(person entity.Row) { r.meet(e, &s, r.Table.At(person), now) })
}

func (r *RunOver) meet(vehicle *entity.Entity, s *sweep, person *entity.Entity, now core.Time) {
	root := r.Table.Root(vehicle.Row)
	if person.Hidden || r.carries(root, person.Row) {
		return
	}
	body := hitbox.Whole(r.Table.Posture(person.Row).Stance)
	touch, found := s.touch(person, body)
	found = found && !r.behindWall(person, body, touch.point)
	last := &r.spared[person.Row]
	if !found || s.supports(person, r.Up) {
		last.parted = last.parted || !found && last.vehicle == vehicle.Row
		return
	}
	anyVehicle := last.vehicle == entity.None
	same := !anyVehicle && r.Table.Root(last.vehicle) == root
	isSpared := now < last.until && (same || anyVehicle || touch.overlapped) || same && touch.overlapped && !last.parted
	*last = spared{vehicle: vehicle.Row, until: now.Add(sparedFor)}
	if person.Guest { // whose owner finds the same touch
		return
	}
	life, _ := r.Roster.Stats.Life(person.PlayerID())
	if _, alive := r.person(person.Row); isSpared || touch.speed < leastImpact || !alive || life.Flags.Has(stats.Ghosted) {
		return
	}
	if !r.Vehicles.At(vehicle.Row).Collision.Meets(physics.CollisionFilter{}) { // people are in group 0
		return
	}
	mover := r.Vehicles.At(root)
	r.strikes = append(r.strikes, strike{row: vehicle.Row, Impact: vehicles.Impact{
		Vehicle: vehicle.VehicleID(), Driver: cmp.Or(mover.Holder, mover.Driver()), Person: person.PlayerID(),
		Point: touch.point, Normal: touch.normal.Neg(), OtherSpeedChange: touch.speed,
	}})
}

// behindWall reports whether terrain is between a person's middle and a point, as a capsule may reach through a thin wall.
func (r *RunOver) behindWall(person *entity.Entity, body hitbox.Capsule, point geom.Vec) bool {
	middle := person.ToWorld(body.Low.Lerp(body.High, 0.5))
	way := physics.Ray{Origin: middle, Direction: point.Sub(middle), Reach: point.Dist(middle)}
	hit, err := r.Spaces.Cast(person.Bucket, physics.Cast{Ray: way, Only: physics.OnlyTerrain})
	return err == nil && hit.Found() && hit.Distance > 0 && math.Abs(hit.Normal.Dot(r.Up.Vec())) < steepestGround
}

// carries reports whether somebody stands on an assembly, or on something that stands on it.
func (r *RunOver) carries(root, row entity.Row) bool {
	for depth := 0; row != root && r.Table.At(row).Carried && depth < entity.MaxSupports; depth++ {
		row = r.Table.Root(r.Table.Carriage(row).Carrier)
	}
	return row == root
}

// deal raises an impact, and hurts the person if the vehicle's motion can be trusted.
func (r *RunOver) deal(s *strike, now core.Time) {
	if r.Journal.CheckRoom() != nil {
		return
	}
	r.Journal.Record(s.Impact)
	hit := stats.Hit{
		Amount:   min((s.OtherSpeedChange-r.config.SafeSpeed)*r.config.Damage, stats.MaxAmount),
		Attacker: s.Driver, Kind: stats.Collision, Direction: s.Normal.Neg(),
	}
	claimant := r.claimantOf(s.row)
	if claimant != 0 {
		hit.Amount = min(hit.Amount, r.budget.Tokens(claimant, now))
		if hit.Attacker == 0 && r.isJoined(claimant) {
			hit.Attacker = claimant
		}
	}
	if hit.Amount <= 0 || r.config.Harmless {
		return
	}
	if _, err := r.Roster.Stats.Damage(s.Person, hit); err == nil && claimant != 0 {
		r.budget.Charge(claimant, hit.Amount, now)
	}
}

// isJoined asks the ledger, which knows of the players on other nodes too.
func (r *RunOver) isJoined(id core.PlayerID) bool {
	_, joined := r.Roster.Stats.Team(id)
	return joined
}

// claimantOf returns the player on whose word a vehicle moves, or whatever it stands on. It is 0 for none.
func (r *RunOver) claimantOf(row entity.Row) core.PlayerID {
	for range entity.MaxSupports {
		carriage := r.Table.Carriage(r.Table.Root(row))
		if claimant := r.Vehicles.MovedBy(row); claimant != 0 || carriage == nil {
			return claimant
		}
		row = carriage.Carrier
	}
	return 0
}
