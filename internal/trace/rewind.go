package trace

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/hitbox"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/wire"
)

const (
	// maxLead is how far ahead of the server's clock somebody in a vehicle may see, as a driver's neighbours are drawn in the driver's present.
	maxLead = 400 * time.Millisecond
	// maxExtrapolation is how long a pose goes on at its velocity.
	maxExtrapolation = 700 * time.Millisecond
	// maxDepth is how many parents and carriers are followed. Each that a shot names may double the work.
	maxDepth = 8
)

// rewind poses things as they were drawn for the shooter of one shot.
type rewind struct {
	*Tracer
	shooter  *entity.Entity
	shot     *wire.Shot
	drawn    []entity.Row // of shot.Drawn, or None
	cabin    []entity.Row
	now      core.Time
	earliest core.Time // that a near thing can have been drawn at
	latest   core.Time
	// stillOnly leaves out all but the vehicles that stand still.
	stillOnly bool
}

// sighting is where something was drawn: in the world or, for somebody seated, On the vehicle.
type sighting struct {
	entity.Dated
	still bool // it, and all that it is on, has not moved lately
	// unseen says that it has been put there since, and that the shooter does not know of that.
	unseen bool
	// disputed says that the shot has it too far from here. It then stops the shot, and is not hit.
	disputed bool
}

func (r *rewind) begin(tr *Tracer, shooter *entity.Entity, shot *wire.Shot, roundTrip time.Duration, now core.Time) {
	*r = rewind{
		Tracer: tr, shooter: shooter, shot: shot, drawn: r.drawn[:0], cabin: r.cabin,
		now: now, earliest: now.Add(-min(roundTrip+tr.config.DrawDelay, shots.MaxRewind)), latest: now,
	}
	if shooter.Parent != entity.None {
		r.latest = now.Add(maxLead)
	}
	for i := range shot.Drawn {
		r.drawn = append(r.drawn, r.rowOf(shot.Drawn[i].Vehicle, shot.Drawn[i].Player))
	}
}

func (r *rewind) trace() (shots.Hit, error) {
	t := hitbox.Start(r.shot.Ray, 0)
	if err := r.scene.traceTerrain(&t, r.shooter.Bucket); err != nil {
		return shots.Hit{}, err
	}
	for _, row := range r.drawn { // which may be further from their history than the index allows for
		if row != entity.None {
			r.scene.traceOne(&t, r.Table.At(row), r)
		}
	}
	r.scene.traceAll(&t, r.shooter.Bucket, r)
	if r.isDisputed(&t.Hit) {
		return shots.Hit{}, nil
	}
	return t.Hit, nil
}

func (r *rewind) isDisputed(hit *shots.Hit) bool {
	row := r.rowOf(hit.Vehicle, hit.Player)
	return row != entity.None && r.sightOf(r.Table.At(row)).disputed
}

func (r *rewind) rowOf(vehicle core.VehicleID, player core.PlayerID) entity.Row {
	if row, exists := r.Table.Vehicle(vehicle); exists {
		return row
	}
	return r.Table.Person(player)
}

func (r *rewind) pose(e *entity.Entity) (entity.Dated, bool) {
	own := e == r.shooter || e.Row == r.shooter.Parent
	if own || e.Bucket != r.shooter.Bucket || !r.Views.Reaches(r.shooter.Row, e.Row) || r.Views.Secrets.Hides(e.Row, r.shooter.Row) {
		return entity.Dated{}, false
	}
	seen := r.sightOf(e)
	return seen.Dated, !seen.unseen && (!r.stillOnly || seen.still && e.Kind == entity.Vehicle)
}

// aboard adds those whom the shot names, as they may have got out since.
func (r *rewind) aboard(vehicle entity.Row) []entity.Row {
	r.cabin = append(r.cabin[:0], r.Table.Children(vehicle)...)
	for _, row := range r.drawn {
		if row != entity.None && r.Table.At(row).Parent != vehicle {
			r.cabin = append(r.cabin, row)
		}
	}
	return r.cabin
}

func (r *rewind) sightOf(e *entity.Entity) sighting {
	if e.Kind == entity.Person {
		return r.sightPerson(e)
	}
	return r.sight(e, r.shot.Tick, maxDepth)
}

// claimOn returns what the shot says of a row, or nil.
func (r *rewind) claimOn(row entity.Row) *wire.Drawn {
	for i, drawn := range r.drawn {
		if drawn == row {
			return &r.shot.Drawn[i]
		}
	}
	return nil
}

// timeOf returns when an entity was drawn, as far as that is allowed: at the tick that the shot gives for it, or else at another.
func (r *rewind) timeOf(e *entity.Entity, otherwise core.Tick) core.Time {
	if claim := r.claimOn(e.Row); claim != nil {
		otherwise = claim.Tick
	}
	return r.allowed(e, r.now.Add(otherwise.Sub(r.now.Tick())))
}

// allowed returns the nearest time at which an entity can have been drawn.
func (r *rewind) allowed(e *entity.Entity, at core.Time) core.Time {
	earliest := r.earliest
	// Half of the distance, as the delay of a far one shrinks slowly when it comes near.
	if at < earliest && r.Table.Locate(e.Row).Position.Dist(r.shot.Origin) > r.Near/2 {
		earliest = max(earliest.Add(-r.FarInterval), r.now.Add(-shots.MaxRewind))
	}
	return min(max(at, earliest), r.latest)
}

// sight returns the pose that the shot gives for an entity if that is near enough to its history, and else the history's.
func (r *rewind) sight(e *entity.Entity, otherwise core.Tick, depth int) sighting {
	at, claim := r.timeOf(e, otherwise), r.claimOn(e.Row)
	seen := r.recall(e, at, depth)
	if claim == nil {
		return seen
	}
	if !r.near(e, claim.Pose, &seen.Dated) {
		// After lost records, a replica draws it behind or ahead on its path for a while.
		velocity := r.Table.WorldMotion(e.Row).Velocity
		seconds := claim.Position.Sub(seen.Position).Dot(velocity) / max(velocity.Dot(velocity), 1)
		at = r.allowed(e, at.Add(time.Duration(min(max(seconds, -1), 1)*float64(time.Second))))
		shifted := r.recall(e, at, depth)
		if !r.near(e, claim.Pose, &shifted.Dated) {
			seen.disputed = true
			return seen
		}
		seen = shifted
	}
	seen.unseen = false
	if !seen.still { // what stands still is drawn where it is
		seen.Pose = geom.Pose{Position: claim.Position, Rotation: claim.Rotation.Unit()}
	}
	return seen
}

// recall returns the history's pose of an entity, on its parent or carrier as that was drawn.
func (r *rewind) recall(e *entity.Entity, at core.Time, depth int) sighting {
	jumped := r.history.Jumped(e.Row)
	own := max(at, jumped)
	if e.Kind == entity.Person && !r.lacksSeat(e) {
		own = r.onFootAt(e, own)
	}
	seen := sighting{Dated: r.carriedOn(e, own), still: r.history.Still(e.Row), unseen: at < jumped}
	if seen.On == entity.None {
		return seen
	}
	below := r.Table.At(seen.On)
	if below.Kind != entity.Vehicle || depth == 0 {
		return sighting{unseen: true}
	}
	support := r.sight(below, at.Tick(), depth-1)
	seen.Pose, seen.On = entity.Compose(support.Pose, seen.Pose), entity.None
	seen.still, seen.unseen = seen.still && support.still, seen.unseen || support.unseen
	return seen
}

// near reports whether every part of an entity is within the tolerance of itself in another pose.
func (r *rewind) near(e *entity.Entity, a geom.Pose, b *entity.Dated) bool {
	tolerance := r.config.Tolerance
	if e.Kind == entity.Person {
		if b.Position.Dist(r.shot.Origin) <= r.Near { // further off, a lost record leaves a longer guess
			tolerance /= 2
		}
		head := hitbox.Head(b.Stance)
		return max(a.Position.Dist(b.Position), a.ToWorld(head).Dist(b.ToWorld(head))) <= tolerance
	}
	turn := a.Rotation.Unit().AngleTo(b.Rotation)
	return a.Position.Dist(b.Position)+float64(turn*r.scene.models[e.Row].Radius()) <= tolerance
}

// carriedOn is the history's pose at a time. Past the latest, it goes on along an arc.
func (r *rewind) carriedOn(e *entity.Entity, at core.Time) entity.Dated {
	then := r.history.At(e.Row, at)
	velocity, spin := e.Velocity, e.Spin
	if carriage := r.Table.Carriage(e.Row); carriage != nil {
		velocity, spin = carriage.Velocity, carriage.Spin
	}
	if at <= then.Date || r.history.Still(e.Row) {
		return then
	}
	seconds := min(at.Sub(then.Date), maxExtrapolation).Seconds()
	half := geom.Turn(spin.Scale(seconds / 2))
	then.Position = then.Position.AddScaled(half.Rotate(velocity), seconds)
	then.Rotation = half.Mul(half).Mul(then.Rotation)
	return then
}
