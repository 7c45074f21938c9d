package trace

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/hitbox"
	"github.com/motorpool/motorpool/shots"
)

// present poses things as they are now, for the host's casts.
type present struct {
	*Sources
	shooter entity.Row // or None
	ignore  core.VehicleID
}

func (p *present) pose(e *entity.Entity) (entity.Dated, bool) {
	if e.Kind == entity.Person {
		hittable := e.Row != p.shooter && !p.Views.Secrets.Hides(e.Row, p.shooter)
		return entity.Dated{Pose: e.Pose, On: e.Parent, Stance: p.Table.Posture(e.Row).Stance}, hittable
	}
	own := p.shooter != entity.None && p.Table.At(p.shooter).Parent == e.Row
	return entity.Dated{Pose: p.Table.WorldMotion(e.Row).Pose}, !own && e.VehicleID() != p.ignore
}

func (p *present) aboard(vehicle entity.Row) []entity.Row { return p.Table.Children(vehicle) }

// Cast traces a cast of the host's through a bucket as it is now.
func (tr *Tracer) Cast(bucket core.Bucket, cast shots.Cast) (shots.Hit, error) {
	const maxRadius = 10 // m
	if err := cmp.Or(cast.Validate(), core.CheckRange("radius", cast.Radius, 0, maxRadius)); err != nil {
		return shots.Hit{}, err
	}
	shooter := tr.Table.Person(cast.Shooter)
	if cast.Shooter != 0 && shooter == entity.None {
		return shots.Hit{}, core.ErrUnknownPlayer.Because("the shooter is %d, and must be 0 or a known player", cast.Shooter)
	}
	t := hitbox.Start(cast.Ray, cast.Radius)
	if err := tr.scene.traceTerrain(&t, bucket); err != nil {
		return shots.Hit{}, err
	}
	tr.catchUp(tr.Clock.Now())
	tr.present = present{tr.Sources, shooter, cast.Ignore}
	tr.scene.traceAll(&t, bucket, &tr.present)
	return t.Hit, nil
}

// PoseAt returns where an entity was at a time.
func (tr *Tracer) PoseAt(row entity.Row, at core.Time) (shots.Past, error) {
	if !tr.config.On {
		return shots.Past{}, errOff()
	}
	now := tr.Clock.Now()
	tr.history.CatchUp(now)
	if oldest := max(now.Add(-shots.MaxRewind), tr.history.Created(row)); at < oldest || at > now {
		return shots.Past{}, core.ErrOutOfRange.Because("the time is %v, and its poses are known from %v to %v", at, oldest, now)
	}
	then := tr.history.InWorld(row, at)
	return shots.Past{Bucket: then.Bucket, Pose: then.Pose, Stance: then.Stance}, nil
}
