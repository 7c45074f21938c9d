package remote

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/vehicles"
)

// message is what one node tells another.
type message interface {
	kind() messageKind
	pack(*pack.Coder)
}

type messageKind uint8

const (
	kindEntry messageKind = iota + 1
	kindRequest
	kindVerdict
	kindRedirect
	kindLocation
	kindPrivate
	kindShot
	kindViewpoint
)

func (*entry) kind() messageKind     { return kindEntry }
func (*request) kind() messageKind   { return kindRequest }
func (*verdict) kind() messageKind   { return kindVerdict }
func (*redirect) kind() messageKind  { return kindRedirect }
func (*location) kind() messageKind  { return kindLocation }
func (*private) kind() messageKind   { return kindPrivate }
func (*shot) kind() messageKind      { return kindShot }
func (*viewpoint) kind() messageKind { return kindViewpoint }

// attempt names one run of a queue's requests to one node. Each is new on the node with the connection.
type attempt uint64

// request is a player's, with what only the node with the connection knows.
type request struct {
	attempt   attempt
	actor     vehicles.Actor
	opened    core.Time // the connection
	arrived   core.Time // at that node
	roundTrip core.Option[time.Duration]
	body      []byte
}

func (r *request) pack(c *pack.Coder) {
	pack.Uint(c, &r.attempt)
	pack.Uint(c, &r.actor.ID)
	pack.Uint(c, &r.actor.Bucket)
	c.Vecs(&r.actor.Position)
	c.Bools(&r.actor.Dead, &r.actor.Unaware)
	c.Times(&r.opened, &r.arrived)
	packRoundTrip(c, &r.roundTrip)
	c.Blob(&r.body)
}

func packRoundTrip(c *pack.Coder, roundTrip *core.Option[time.Duration]) {
	pack.Option(c, roundTrip, func(length *time.Duration) { pack.Int(c, length) })
}

// verdict answers the oldest open request of an attempt.
type verdict struct {
	attempt attempt
	code    core.Code // or empty
	detail  string
	outcome damage.Outcome
}

func (v *verdict) pack(c *pack.Coder) {
	pack.Uint(c, &v.attempt)
	pack.Text(c, &v.code)
	pack.Text(c, &v.detail)
	pack.Uint(c, &v.outcome)
}

func (v *verdict) err() error {
	switch {
	case v.code == "":
		return nil
	case v.detail == "":
		return v.code
	}
	return v.code.Because("%s", v.detail)
}

// redirect says that no more requests of an attempt will be judged.
type redirect struct {
	attempt attempt
	owner   Node // of the person, as the sender believes; or 0
}

func (r *redirect) pack(c *pack.Coder) {
	pack.Uint(c, &r.attempt)
	pack.Uint(c, &r.owner)
}

// location tells the node with a player's connection that the sender owns the person, and where that is.
type location struct {
	player core.PlayerID
	spot   entity.Spot
}

func (l *location) pack(c *pack.Coder) {
	pack.Uint(c, &l.player)
	packSpot(c, &l.spot)
}

func packSpot(c *pack.Coder, spot *entity.Spot) {
	pack.Uint(c, &spot.Bucket)
	c.Vecs(&spot.Position)
	c.Check(bounds.CheckPosition("position", spot.Position))
}

// private is a message of the protocol for one player's client.
type private struct {
	player  core.PlayerID
	opened  core.Time // the connection
	channel core.Channel
	encoded []byte
}

func (p *private) pack(c *pack.Coder) {
	pack.Uint(c, &p.player)
	c.Times(&p.opened)
	pack.Uint(c, &p.channel)
	c.Blob(&p.encoded)
}

// shot is a traced shot on its way to the owner of what it hit.
type shot struct {
	shots.Fired
	traced core.Time
}

func (s *shot) pack(c *pack.Coder) {
	h := &s.Hit
	c.Times(&s.traced)
	pack.Uint(c, &s.Shooter, &h.Player)
	pack.Text(c, &s.Weapon)
	c.Vecs(&s.Ray.Origin, &s.Ray.Direction, &h.Point, &h.Normal, &h.Local)
	c.Floats(&s.Ray.Reach, &h.Distance)
	pack.Text(c, &h.BodyPart)
	pack.Uint(c, &h.Life)
	pack.Uint(c, &h.Through, &h.Vehicle)
	pack.Int(c, &h.Cell, &h.Wheel)
	c.Bools(&h.OnWheel, &h.Terrain)
	pack.Uint(c, &h.Surface)
}

// viewpoint says where a player is to look from.
type viewpoint struct {
	viewer core.PlayerID
	opened core.Time // the connection
	away   bool      // from their own place
	spot   entity.Spot
	// What it follows, if anything.
	vehicle core.VehicleID
	player  core.PlayerID
}

func (v *viewpoint) pack(c *pack.Coder) {
	pack.Uint(c, &v.viewer, &v.player)
	pack.Uint(c, &v.vehicle)
	c.Times(&v.opened)
	c.Bools(&v.away)
	packSpot(c, &v.spot)
}
