package replica

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/hitbox"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

// Shot is one that the local player has fired.
type Shot struct {
	Sequence wire.Sequence // comes back in [ShotTraced]
	Hit      shots.Hit     // in what is drawn, for effects that cannot wait for the server
}

// ShotTraced says what the server found that a shot of the local player's hit.
type ShotTraced struct {
	Sequence wire.Sequence
	Vehicle  core.VehicleID // or 0
	Player   core.PlayerID  // or 0
	BodyPart stats.BodyPart // of that player
	Terrain  bool
	Point    geom.Vec // zero if it hit nothing
}

// EventName returns "shot_traced".
func (ShotTraced) EventName() string { return "shot_traced" }

// Shoot fires along a ray through the world as the last [Replica.Tick] drew it, and the next one
// sends it. The server traces the shot itself, and answers with [ShotTraced] or [Refused].
// It passes through the vehicle that the player sits in.
func (r *Replica) Shoot(ray shots.Ray, weapon stats.Weapon) (Shot, error) {
	self := r.players.byID[r.Self()]
	if self == nil {
		return Shot{}, core.ErrUnknownPlayer.Because("the local player has not streamed in yet")
	}
	if err := cmp.Or(ray.Validate(), bounds.CheckWeapon(string(weapon)), r.gun.checkRoom()); err != nil {
		return Shot{}, err
	}
	if self.life.Phase.IsDead() {
		return Shot{}, core.ErrDead
	}
	ray.Direction = ray.Direction.Unit()
	at := r.server.at(r.interpolator.lastTick).Add(-initialDelay)
	a := &r.gun.aim
	a.begin(ray, at)
	r.aimAtPeople(a)
	r.aimAtVehicles(a)
	a.finish()
	a.trace.Terrain(r.interpolator.scenery.cast(a.trace.Cast)) // last, as the server's terrain may let the shot through
	shot := wire.Shot{Life: r.players.drainedLife, Weapon: weapon, Ray: ray, Tick: at.Tick()}
	return Shot{r.gun.fire(shot), a.trace.Hit}, nil
}

func (r *Replica) aimAtVehicles(a *aim) {
	for _, v := range r.ledger.byID {
		if v.ID == r.ledger.place.Vehicle {
			continue
		}
		drawn := &v.animation.drawn
		at := drawn.At
		if !v.animation.listed && drawn.Still() && v.lease == nil { // its time has stopped
			at = a.at
		}
		model := v.Physics
		if model == nil {
			model = r.config.StandIn
		}
		radius := max(model.Radius(), a.reachOfCabin(v.ID))
		a.add(target{Drawn: wire.Drawn{Vehicle: v.ID, Tick: at.Tick(), Pose: drawn.Pose}, model: model, radius: radius}, drawn.Velocity)
	}
}

func (r *Replica) aimAtPeople(a *aim) {
	for id, drawn := range r.People() {
		life, isSeated := r.players.byID[id].life, drawn.Stance == people.Seated && drawn.Local.Vehicle != 0
		if isSeated && drawn.Local.Vehicle == r.ledger.place.Vehicle {
			continue
		}
		pose := geom.Pose{Position: drawn.Position, Rotation: drawn.Rotation}
		claim := wire.Drawn{Player: id, Life: life.Number, Stance: drawn.Stance, Tick: drawn.At.Tick(), Pose: pose}
		if near := a.add(target{Drawn: claim, radius: hitbox.PersonRadius, dead: life.Phase.IsDead(), inCabin: isSeated}, drawn.Velocity); near && isSeated && !life.Phase.IsDead() {
			a.seated = append(a.seated, seated{drawn.Local.Vehicle, hitbox.Person{
				ID: id, Life: life.Number, Stance: people.Seated, Pose: entity.MotionOf(&drawn.Local, geom.YUp).Pose,
			}})
		}
	}
}
