package trace

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/wire"
)

const (
	// stanceSlack is how much earlier or later than the history has it a stance may be drawn.
	stanceSlack = 150 * time.Millisecond
	// When a replica hears of a transfer, it shows a time up to so much before that or, if the message was lost once, after.
	shownBefore, shownAfter = 200 * time.Millisecond, 400 * time.Millisecond
)

// transfer is a person's change of seat or carrier. A replica draws the old pose until it hears of that, and then glides to the new one.
type transfer struct{ from, to *entity.Dated }

// transferOf returns a person's last transfer, if it was since a time and was no teleport.
func (r *rewind) transferOf(e *entity.Entity, since core.Time) (transfer, bool) {
	from, to, found := r.history.Transfer(e.Row)
	return transfer{from, to}, found && to.Date >= since && to.Date > r.people[e.Row].snapped
}

// sightPerson returns where somebody was drawn, on foot or in a seat.
func (r *rewind) sightPerson(e *entity.Entity) sighting {
	claim, state := r.claimOn(e.Row), &r.people[e.Row]
	seat, timed := r.seatOf(e, claim), e
	var seen sighting
	if seat.On == entity.None || r.lacksSeat(e) {
		seen = r.sightWalker(e, claim)
	} else {
		timed = r.Table.At(seat.On)
		seen = r.sightOccupant(e, seat, claim)
	}
	if claim == nil || claim.Life == 0 {
		seen.unseen = seen.unseen || state.appeared > r.timeOf(timed, r.shot.Tick)
	} else if claim.Life != state.life { // not unseen, or a false life would make anyone transparent
		seen.disputed = true
	}
	return seen
}

// lacksSeat reports whether somebody sits in a vehicle that the shooter does not have, and so was drawn without it.
func (r *rewind) lacksSeat(e *entity.Entity) bool {
	return e.Parent != entity.None && !r.Views.Reaches(r.shooter.Row, e.Parent)
}

// seatOf returns the seat in which somebody was drawn. It is On None for somebody on foot.
func (r *rewind) seatOf(e *entity.Entity, claim *wire.Drawn) entity.Dated {
	now := entity.Dated{Pose: e.Pose, On: e.Parent, Stance: people.Seated}
	if claim == nil || (claim.Stance == people.Seated) == (e.Parent != entity.None) {
		return now
	}
	t, recent := r.transferOf(e, r.earliest)
	switch {
	case !recent || (t.from.Stance == people.Seated) != (claim.Stance == people.Seated):
		return now
	case claim.Stance != people.Seated:
		return entity.Dated{On: entity.None}
	case r.Table.At(t.from.On).Kind != entity.Vehicle: // it has been removed
		return now
	}
	return *t.from
}

func (r *rewind) sightOccupant(e *entity.Entity, seat entity.Dated, claim *wire.Drawn) sighting {
	vehicle := r.sight(r.Table.At(seat.On), r.shot.Tick, maxDepth)
	seen := sighting{Dated: seat, disputed: vehicle.disputed}
	if claim == nil || seat.On != e.Parent {
		return seen
	}
	if t, gliding := r.glideOf(e); gliding && r.onGlide(e, t, vehicle.ToWorld(seat.Position), claim.Position) {
		seen.Position = vehicle.ToLocal(claim.Position)
	}
	return seen
}

func (r *rewind) sightWalker(e *entity.Entity, claim *wire.Drawn) sighting {
	seen := r.sight(e, r.shot.Tick, maxDepth)
	if claim == nil {
		return seen
	}
	at := r.timeOf(e, r.shot.Tick)
	if t, gliding := r.glideOf(e); gliding && seen.disputed && e.Parent == entity.None {
		if end := r.recall(e, max(at, t.to.Date), maxDepth); r.onGlide(e, t, end.Position, claim.Position) {
			seen = end
			seen.Position = claim.Position
		}
	}
	held := func(offset time.Duration) bool { return r.history.At(e.Row, at.Add(offset)).Stance == claim.Stance }
	if !seen.disputed && claim.Stance != people.Seated && (held(-stanceSlack) || held(stanceSlack)) {
		seen.Stance = claim.Stance
	}
	return seen
}

// onFootAt returns the time nearest to another at which somebody who was drawn on foot was so.
func (r *rewind) onFootAt(e *entity.Entity, at core.Time) core.Time {
	from, to, found := r.history.Transfer(e.Row)
	switch {
	case found && e.Parent != entity.None:
		return min(at, from.Date)
	case found && from.Stance == people.Seated:
		return max(at, to.Date)
	}
	return at
}

// glideOf returns a person's last transfer, if the shooter may still have been drawing its glide.
func (r *rewind) glideOf(e *entity.Entity) (transfer, bool) {
	return r.transferOf(e, r.earliest.Add(-entity.TransferTime))
}

// onGlide reports whether somebody who glides to a position may be drawn at another.
func (r *rewind) onGlide(e *entity.Entity, t transfer, position, drawn geom.Vec) bool {
	for shown := -shownBefore; shown <= shownAfter; shown += pathStep {
		way := r.wayBack(e, t, t.to.Date.Add(shown))
		if drawn.Dist(position.AddScaled(way, nearestShare(drawn.Sub(position), way))) <= r.config.Tolerance/2 {
			return true
		}
	}
	return false
}

// wayBack returns the way from the end of a glide to its start, for a replica that showed a time when it heard of the transfer.
func (r *rewind) wayBack(e *entity.Entity, t transfer, shown core.Time) geom.Vec {
	start := *t.from
	if shown < start.Date {
		start = r.history.At(e.Row, shown)
	}
	return r.history.ToWorld(start, shown).Position.Sub(r.history.ToWorld(*t.to, shown).Position)
}

// nearestShare returns the share of a step, in 0..1, that comes nearest to an offset from its start.
func nearestShare(offset, step geom.Vec) float64 {
	if step == (geom.Vec{}) {
		return 1
	}
	return min(max(offset.Dot(step)/step.Dot(step), 0), 1)
}
