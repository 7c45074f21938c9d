package client

import (
	"cmp"
	"errors"
	"strconv"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

const reach = 6 // m from a vehicle's hull, within which a player can get in

// player is the game's state, and what it does in each step.
type player struct {
	*replica.Replica
	scene *shared.Scene
	land  *shared.Land
	clock core.Clock
	keys  keyboard
	body  body
	local *localPhysics   // while it holds a lease
	seat  occupancy.Place // as of the last step

	notice   string
	noticeAt core.Time
}

// isIn reports whether the server has welcomed the player and streamed it in.
func (p *player) isIn() bool { return p.numberOf(p.Self()) != 0 }

// numberOf returns 0 for a player who is not in view.
func (p *player) numberOf(id core.PlayerID) int {
	text, _ := p.PlayerProps(id).Get(shared.NumberProp)
	number, _ := strconv.Atoi(text)
	return number
}

func (p *player) kindOf(v replica.Vehicle) shared.Kind { return p.scene.Kind(v.Record) }

func (p *player) handle(event core.Event) (err error) {
	switch e := event.(type) {
	case replica.Placed:
		p.body = body{position: p.exitNear(e.Position), heading: p.body.heading}
	case replica.Respawning:
		p.body = body{position: e.Position, heading: e.Heading}
		p.seat = occupancy.Place{}
		p.say("You died")
		return p.Confirm()
	case replica.AuthorityChanged:
		if v, inView := p.Vehicle(e.Vehicle); e.Local && inView {
			p.local, err = newLocalPhysics(p.Replica, p.land.Terrain, v, e)
		}
	case replica.DamageChanged:
		if b := p.local.body(e.Vehicle); b != nil {
			b.damage = e.Damage
		}
	case replica.TuningChanged:
		if b := p.local.body(e.Vehicle); b != nil {
			err = b.space.SetTuning(b.id, e.Tuning)
		}
	case replica.FuelChanged:
		if b := p.local.body(e.Vehicle); b != nil {
			err = b.space.SetFuel(b.id, e.Fuel)
		}
	case replica.Custom:
		p.say(string(e.Data))
	case replica.Refused:
		// A report is often refused just for crossing a change on the link.
		if e.Request == core.RequestEnter || e.Request == core.RequestHitch || e.Request == core.RequestUnhitch {
			return e.Code
		}
	}
	return err
}

// play is one step of the game.
func (p *player) play() error {
	defer func() { p.keys.pressed = nil }()
	place, seated := p.Place()
	v := p.subject()
	if p.local != nil && (p.local.root.id != v.ID || !v.Local) {
		p.local = nil
	}
	p.seat = place
	if seated {
		drawn, _ := p.Drawn(v.ID)
		p.body = body{position: drawn.Position, heading: geom.YUp.Yaw(drawn.Rotation)}
	}
	if p.keys.tapped("KeyH") {
		p.report(p.toggleHitch())
	}
	switch {
	case !p.isIn() || p.IsDead(p.Self()):
		return nil
	case p.keys.tapped("KeyE") && seated:
		return p.Exit(v.ID)
	case p.keys.tapped("KeyE"):
		return cmp.Or(p.walk(), p.getIn(v))
	case !seated:
		return p.walk()
	case place.Seat == occupancy.Driver:
		return p.drive(v)
	}
	return nil
}

func (p *player) getIn(v replica.Vehicle) error {
	if bar := p.entryBar(v); bar != "" {
		p.say(bar)
		return nil
	}
	return p.Enter(v.ID, freeSeat(v))
}

func (p *player) drive(v replica.Vehicle) error {
	in := p.keys.input()
	if in.Shift != 0 && v.Physics.Kind() == drive.KindWheels && !p.kindOf(v).Manual {
		p.say("The gearbox is automatic: hold S to brake, and then to reverse")
	}
	switch {
	case v.Mode == vehicles.ModeServer:
		return cmp.Or(p.Steer(v.ID, in, false), p.ReportElectrics(v.ID, vehicles.EngineOn))
	case p.local != nil:
		if err := p.local.step(in); !errors.Is(err, core.ErrNotHolder) {
			return cmp.Or(err, p.ReportElectrics(v.ID, vehicles.EngineOn))
		}
		p.local = nil // the player has asked to get out
	}
	return nil // the lease is still to come
}

// exitNear returns where the player steps out of the last seat, on the vehicle as it is drawn. The
// server's position is for the vehicle as it had it, which on a moving ferry is another place on the deck.
func (p *player) exitNear(placed geom.Vec) geom.Vec {
	v, inView := p.Vehicle(p.seat.Vehicle)
	if !inView || int(p.seat.Seat) >= len(v.Physics.Seats()) {
		return placed
	}
	drawn, _ := p.Drawn(v.ID)
	return drawn.ToWorld(v.Physics.Seats()[p.seat.Seat].Exit)
}

// subject returns the vehicle that the player is in, or else the nearest within reach, or else the zero value.
func (p *player) subject() (nearest replica.Vehicle) {
	if place, seated := p.Place(); seated {
		nearest, _ = p.Vehicle(place.Vehicle)
		return nearest
	}
	best := float64(reach)
	for v := range p.Vehicles() {
		if _, inTow := p.Attachment(v.ID); inTow {
			continue
		}
		drawn, _ := p.Drawn(v.ID)
		at := drawn.ToLocal(p.body.position)
		distance := v.Physics.Bounds().Nearest(at).Dist(at)
		if v.ID == p.body.deck.id || p.kindOf(v).IsTrailer() { // a car on the ferry comes first, and so does one beside a trailer
			distance = max(distance, reach/2)
		}
		if distance < best {
			nearest, best = v, distance
		}
	}
	return nearest
}

// freeSeat returns the first seat with nobody in it.
func freeSeat(v replica.Vehicle) (seat occupancy.Seat) {
	for _, o := range v.Occupants {
		if o.Seat == seat {
			seat++
		}
	}
	return seat
}

// report shows a refusal in the tab, if there is one.
func (p *player) report(err error) {
	if err != nil {
		p.say(explain(err))
	}
}

func (p *player) say(text string) { p.notice, p.noticeAt = text, p.clock.Now() }

func (p *player) currentNotice() string {
	if p.clock.Now().Sub(p.noticeAt) > 4*time.Second {
		return ""
	}
	return p.notice
}
