package vehicles

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

const defaultRadius = 3 // m, of a vehicle without Physics

// referees hold the samples of some vehicles to what their drives can do.
type referees struct {
	*store
	gravity float64            // m/s²
	inUse   bool               // some vehicle has had a referee, so all that move leave trails
	nearby  []*authority.Trail // reused by trailsNear
}

type refereeState struct {
	judge *judge // nil unless it has been leased with a referee
	trail *trail // nil until it moves while referees are in use
}

// judge outlasts leases and drivers, so that neither renews its tolerance.
type judge struct {
	authority.Referee
	model     *physics.Model
	ability   *physics.Ability // of that model
	allowance allowance
	laden     ladenDrives    // in use only while a sample is judged
	fitted    physics.Tuning // that the referee's drives have
}

// trail is the recent path of a vehicle, with the size of this model.
type trail struct {
	authority.Trail
	model *physics.Model
	end   geom.Vec
}

func checkReferee(settings Settings, model *physics.Model) error {
	if settings.Referee && model == nil {
		return core.ErrInvalid.Because("Referee needs a vehicle that has Physics")
	}
	return nil
}

// Strain returns the share of its referee's tolerance that a vehicle has used, and 0 if it has no referee.
func (rd Reader) Strain(id core.VehicleID) float64 {
	if e := rd.source.get(id); e != nil && e.referee.judge != nil {
		return e.referee.judge.Strain()
	}
	return 0
}

// resume has a vehicle judged from its present motion on, if it is to be judged at all.
func (r *referees) resume(e *entry) {
	if refereed := e.Settings.Referee || r.rules.RefereeAll; !refereed || e.Physics == nil {
		e.referee.judge = nil
		return
	}
	if e.referee.judge == nil {
		e.referee.judge = &judge{Referee: authority.NewReferee(r.entrant(e.Physics), &e.Motion, r.clock.Now())}
	}
	r.fitModel(e)
	j := e.referee.judge
	t := e.drivingTuning() // the holder hears of it before the grant
	j.allowance = allowance{allowed: t, actual: t}
	j.Resume(&e.Motion, r.clock.Now())
}

// fitModel has a vehicle's judge go by its model.
func (r *referees) fitModel(e *entry) {
	r.inUse = true
	if j := e.referee.judge; j.model != e.Physics {
		j.Entrant = r.entrant(e.Physics)
		j.model = e.Physics
		j.ability = e.Physics.Ability(r.up, r.gravity)
		j.fitted = physics.Tuning{} // which is never the one allowed
	}
}

func (r *referees) entrant(model *physics.Model) authority.Entrant {
	return authority.Entrant{
		Gravity: r.up.Vec().Scale(-r.gravity),
		Center:  model.Center(), Radius: radiusAbout(model, model.Center()),
	}
}

func radiusAbout(model *physics.Model, point geom.Vec) float64 {
	bounds := model.Bounds()
	return bounds.Center().Sub(point).Abs().Add(bounds.Half()).Len()
}

// judge returns the motion to store for a sample that the lease has accepted, or why the lease must end.
func (r *referees) judge(e *entry, sample *authority.Sample, now core.Time) (authority.Motion, error) {
	j := e.referee.judge
	j.fitDrives(now)
	j.load(e)
	defer j.unload()
	nearby := func() []*authority.Trail { return r.trailsNear(e) }
	motion, err := j.Judge(sample, now, nearby)
	if core.CodeOf(err) == core.ErrStaleTick { // the lease took it, so the holder's clock was set back
		j.Restart()
		return j.Judge(sample, now, nearby)
	}
	return motion, err
}

// trailsNear returns the trails of the vehicles around a root that it meets and that are not its own members, until the next call.
func (r *referees) trailsNear(e *entry) []*authority.Trail {
	r.nearby = r.nearby[:0]
	found, _ := r.index.Near(e.Bucket, e.Position, authority.TrailRange) // a vehicle's position is valid
	for _, near := range found {
		if other := r.byRow[near.Row]; other.root() != e && e.Collision.Meets(other.Collision) && other.referee.trail != nil {
			r.nearby = append(r.nearby, &other.referee.trail.Trail)
		}
	}
	return r.nearby
}

// extendTrail notes that a vehicle is about to go from a position to this motion, both in the world.
func (e *entry) extendTrail(from geom.Vec, to *authority.Motion, date core.Time) {
	if e.referee.trail == nil {
		e.referee.trail = &trail{Trail: authority.Trail{Radius: defaultRadius}}
	}
	t := e.referee.trail
	if e.Physics != t.model && e.Physics != nil {
		t.model = e.Physics
		t.Radius = radiusAbout(e.Physics, geom.Vec{})
	}
	var trusted geom.Vec // other clients collide with its velocity, but an unchecked claim proves nothing
	limit := float64(authority.MaxVelocity)
	switch root := e.root(); {
	case root.control.holder == 0:
		trusted = to.Velocity
	case root.isRefereed():
		trusted = to.Velocity
		limit = root.referee.judge.Pace()
	}
	t.end = to.Position
	t.Add(from, geom.Pose{Position: to.Position, Rotation: to.Rotation.Unit()}, trusted, limit, date)
}

// isRefereed leaves out a vehicle in tow, which its own drives do not move.
func (e *entry) isRefereed() bool { return e.referee.judge != nil && !e.control.assigned }
