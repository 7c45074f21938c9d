package trace

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

const shotBurst = 2 * time.Second

// Tracer traces the players' shots and the host's casts.
type Tracer struct {
	*Sources
	// Raise takes each traced shot in place of the journal. It is nil unless the world is in a cluster.
	Raise func(shots.Fired)

	config  shots.Config
	limit   rate.Limit
	scene   scene
	history *entity.History // nil unless shots are on
	cursor  *entity.Cursor  // likewise
	people  []personState   // by row

	// The posers are kept here, as one behind an interface would be allocated.
	present present
	rewind  rewind
}

// personState is what tracing keeps of a person.
type personState struct {
	life     stats.LifeNumber
	appeared core.Time // when that life began, or when the person was last hidden or shown
	snaps    uint32    // of the player
	snapped  core.Time // when that count last rose
	shots    rate.Bucket
	newest   wire.Sequence // of their shots
	had      uint64        // bit i for the shot that is i before the newest
}

// New returns the tracer of an empty world, or names the field of the config that is wrong.
func New(sources *Sources, c shots.Config) (*Tracer, error) {
	c.Rate, c.DrawDelay = cmp.Or(c.Rate, 30), cmp.Or(c.DrawDelay, 300*time.Millisecond)
	c.Tolerance, c.Muzzle = cmp.Or(c.Tolerance, 1), cmp.Or(c.Muzzle, 2)
	tr := &Tracer{Sources: sources, config: c, limit: rate.PerSecond(c.Rate, shotBurst)}
	if c.On {
		tr.history = entity.NewHistory(sources.Table)
		tr.cursor = sources.Table.Follow(entity.Created | entity.Placed | entity.Life | entity.Visibility)
	}
	tr.scene = scene{Sources: sources, history: tr.history, roots: index{up: sources.Up}}
	return tr, cmp.Or(
		core.CheckRange("Shots.Rate", c.Rate, 0.5, 1e6),
		core.CheckRange("Shots.DrawDelay in seconds", c.DrawDelay.Seconds(), 0, shots.MaxRewind.Seconds()),
		core.CheckRange("Shots.Tolerance", c.Tolerance, 0, 10),
		core.CheckRange("Shots.Muzzle", c.Muzzle, 0, 100),
	)
}

func errOff() error { return core.ErrDisabled.Because("Shots.On is false") }

// Tick takes the poses that this tick sends. It comes before the frame, which frees rows.
func (tr *Tracer) Tick(now core.Time) {
	if tr.config.On {
		tr.Table.MoveLoads()
		tr.history.Tick(now)
		tr.followPeople(now)
	}
}

func (tr *Tracer) catchUp(now core.Time) {
	if tr.config.On {
		tr.history.CatchUp(now)
		tr.followPeople(now + 1) // nobody has been sent this, even if the last tick was at the same instant
	}
	tr.scene.catchUp(now)
}

func (tr *Tracer) followPeople(now core.Time) {
	for row, changes := range tr.cursor.Read() {
		e := tr.Table.At(row)
		if e.Kind != entity.Person || e.Removed {
			continue
		}
		p := dense.At(&tr.people, row)
		if changes.Has(entity.Created) {
			*p = personState{}
		}
		life, _ := tr.Roster.Stats.Life(e.PlayerID())
		if life.Number != p.life || changes.Has(entity.Visibility) {
			p.life, p.appeared = life.Number, now
		}
		if snaps := tr.Roster.At(row).Snaps; snaps != p.snaps {
			p.snaps, p.snapped = snaps, now
		}
	}
}

// Shoot traces a player's shot through the world as it was drawn for them, and raises [shots.Fired].
func (tr *Tracer) Shoot(shooter *entity.Entity, shot *wire.Shot, roundTrip time.Duration) (shots.Hit, error) {
	if !tr.config.On {
		return shots.Hit{}, errOff()
	}
	now := tr.Clock.Now()
	tr.catchUp(now)
	if err := tr.admit(shooter, shot, now); err != nil {
		return shots.Hit{}, err
	}
	r := &tr.rewind
	r.begin(tr, shooter, shot, roundTrip, now)
	hit, err := r.traceToMuzzle()
	if err == nil && !hit.Found() {
		hit, err = r.trace()
	}
	if err != nil {
		return shots.Hit{}, err
	}
	ray := shot.Ray
	ray.Direction = ray.Direction.Unit()
	if fired := (shots.Fired{Shooter: shooter.PlayerID(), Weapon: shot.Weapon, Ray: ray, Hit: hit}); tr.Raise != nil {
		tr.Raise(fired)
	} else {
		tr.Journal.Record(fired)
	}
	return hit, nil
}

func (tr *Tracer) admit(shooter *entity.Entity, shot *wire.Shot, now core.Time) error {
	p := &tr.people[shooter.Row]
	if !p.takeSequence(shot.Sequence) {
		return core.ErrStaleSequence
	}
	_, alive := tr.person(shooter.Row)
	switch err := cmp.Or(checkShot(shot), tr.Journal.CheckRoom()); {
	case err != nil:
		return err
	case shot.Life != 0 && shot.Life != p.life:
		return core.ErrStaleLife
	case !alive:
		return core.ErrDead
	case !p.shots.Take(tr.limit, 1, now):
		return core.ErrRateLimited.Because("Shots.Rate is %v", tr.config.Rate)
	}
	return nil
}

func checkShot(shot *wire.Shot) error {
	err := cmp.Or(
		shot.Validate(), bounds.CheckWeapon(string(shot.Weapon)),
		core.CheckRange("the length of drawn", float64(len(shot.Drawn)), 0, wire.MaxDrawn),
	)
	for i := range shot.Drawn {
		err = cmp.Or(err, bounds.CheckPosition("a drawn position", shot.Drawn[i].Position), bounds.CheckRotation(shot.Drawn[i].Rotation))
	}
	return err
}

// takeSequence reports whether a shot is new, as each is sent several times. Sequence 0 always is.
func (p *personState) takeSequence(sequence wire.Sequence) bool {
	if sequence == 0 {
		return true
	}
	if sequence > p.newest {
		p.had <<= sequence - p.newest
		p.newest = sequence
	}
	bit := uint64(1) << (p.newest - sequence)
	isNew := p.had&bit == 0 && bit != 0
	p.had |= bit
	return isNew
}
