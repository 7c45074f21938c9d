package remote

import (
	"maps"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/session"
	"github.com/motorpool/motorpool/wire"
)

const (
	// A player is handed to the owner of a vehicle within meetRange metres, to enter it, hitch it or step on it.
	meetRange = 64
	meetWait  = 2 * time.Second
)

// judge applies forwarded requests.
type judge struct {
	*shared
	people *people

	decoder    wire.Decoder
	redirected map[foreignAttempt]core.Time // when
}

type foreignAttempt struct {
	home    Node
	attempt attempt
}

// judgedByVehicle reports whether a kind of request needs only its vehicle to be the judge's own. The rest need the person.
func judgedByVehicle(kind core.Request) bool {
	switch kind {
	case core.RequestMotion, core.RequestInput, core.RequestLease, core.RequestDamage, core.RequestElectrics, core.RequestOpening:
		return true
	default:
		return false
	}
}

// receive answers another node's request. After one redirect it ignores the rest of the attempt, which keeps the order.
func (j *judge) receive(from Node, r *request) {
	key := foreignAttempt{from, r.attempt}
	if _, over := j.redirected[key]; over {
		return
	}
	if v, judged := j.try(from, r); judged {
		j.links.send(from, &v)
		return
	}
	j.redirected[key] = j.Clock.Now()
	j.links.send(from, &redirect{r.attempt, j.ownerOf(j.Table.Person(r.actor.ID))})
}

// try applies a request, unless it is not this node's to judge now.
func (j *judge) try(home Node, r *request) (v verdict, judged bool) {
	if j.Journal.Frozen {
		return v, false
	}
	result := session.Result{Outcome: damage.CutOff}
	asked, err := decodeRequest(&j.decoder, r.body)
	if err == nil {
		if result, err = j.apply(connection{r.opened, home}, r, asked); result.Forwarded {
			return v, false
		}
	}
	v = verdict{attempt: r.attempt, code: core.CodeOf(err), outcome: result.Outcome}
	if err != nil && !session.IsStale(v.code) {
		v.detail = core.DetailOf(err)
	}
	return v, true
}

func (j *judge) apply(from connection, r *request, asked session.Request) (session.Result, error) {
	elsewhere := session.Result{Forwarded: true}
	if e := j.directory.entries[r.actor.ID]; e != nil && from.compare(e.connection) < 0 {
		return session.Result{}, core.ErrStaleEpoch // the player has connected again
	}
	by := session.Asker{ID: r.actor.ID, Actor: &r.actor}
	if p := j.people.find(by.ID); p != nil && !p.Guest && p.connection == from {
		by.Player = p.Player
		actor := j.Roster.Actor(p.Player)
		actor.Unaware = r.actor.Unaware
		by.Actor = &actor
		j.people.noteRoundTrip(p, r.roundTrip)
	}
	vehicle, exists := j.Table.Vehicle(session.Named(asked))
	isGuest := exists && j.Table.At(vehicle).Guest
	switch {
	case exists && judgedByVehicle(session.Subject(asked).Request):
		if isGuest {
			return elsewhere, nil
		}
	case by.Player == nil:
		return elsewhere, nil
	case isGuest && joinsVehicle(asked):
		if err := j.checkNear(by, vehicle); err != nil {
			return session.Result{}, err
		}
		if j.Clock.Now().Sub(r.arrived) < meetWait {
			j.cluster.Meet(j.Table.Root(by.Player.Row), j.Table.Root(vehicle))
			return elsewhere, nil
		}
	}
	j.setTransit(j.Clock.Now().Sub(r.arrived))
	defer j.setTransit(0)
	return j.Apply(by, asked)
}

// joinsVehicle reports whether a request makes the player's assembly and the named vehicle one party.
func joinsVehicle(asked session.Request) bool {
	switch asked.(type) {
	case *wire.Enter, *wire.Hitch, *wire.PoseReport:
		return true
	}
	return false
}

func (j *judge) checkNear(by session.Asker, vehicle entity.Row) error {
	spot := j.Table.Locate(vehicle)
	switch distance := spot.Position.Dist(by.Actor.Position); {
	case spot.Bucket != by.Actor.Bucket:
		return core.ErrWrongBucket
	case distance > meetRange:
		return core.ErrTooFar.Because("the distance is %.1f m", distance)
	case by.Actor.Unaware:
		return core.ErrNotViewer
	}
	return nil
}

// setTransit has the rules date reports as if they had come here directly.
func (j *judge) setTransit(d time.Duration) {
	j.Roster.Transit = max(d, 0)
	j.Rows.SetTransit(d)
}

func (j *judge) forgetAttempts(now core.Time) {
	maps.DeleteFunc(j.redirected, func(_ foreignAttempt, at core.Time) bool { return now.Sub(at) > time.Minute })
}
