package main

import (
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// controls is what a game can do: a replica, or a direct player's typed calls.
type controls interface {
	Vehicle(core.VehicleID) (replica.Vehicle, bool)
	Place() (occupancy.Place, bool)
	Enter(core.VehicleID, occupancy.Seat) error
	Exit(core.VehicleID) error
	Steer(core.VehicleID, drive.Input, bool) error
	ObserveDamage(core.VehicleID, damage.State) error
	ReportElectrics(core.VehicleID, vehicles.Flags) error
	ReportOpening(core.VehicleID, vehicles.Opening) error
	Walk(geom.Vec) error
	Spend(float64) error
	ReportLanding(float64) error
	Confirm() error

	Assembly(core.VehicleID) []core.VehicleID
	Attachment(core.VehicleID) (vehicles.Attachment, bool)
	Hitch(core.VehicleID) error
	Unhitch(core.VehicleID) error
	DriveAssembly(core.VehicleID, authority.Motion, ...vehicles.MemberPose) error
	DriveOn(id, carrier core.VehicleID, local authority.Motion, members ...vehicles.MemberPose) error

	SetPose(people.Pose) error
	PersonAt(core.PlayerID) (geom.Vec, bool)
	Life(core.PlayerID) (stats.Life, bool)
	Fire(shots.Ray, stats.Weapon) error
}

// wireControls gives a replica the calls that a direct player has in another form.
type wireControls struct{ *replica.Replica }

func (w wireControls) Fire(ray shots.Ray, weapon stats.Weapon) error {
	_, err := w.Shoot(ray, weapon)
	return err
}

func (w wireControls) PersonAt(id core.PlayerID) (geom.Vec, bool) {
	drawn, inView := w.DrawnPerson(id)
	return drawn.Position, inView
}

// game is an honest client, which acts only on what it has been told.
type game struct {
	controls
	rides     []*ride         // whose leases it holds
	wants     occupancy.Place // to ask for, once the vehicle is in view
	input     drive.Input
	horn      bool
	sprinting bool
	foot      geom.Vec // m
	pace      geom.Vec // m/s
	placed    bool     // foot is known

	wantsHitched core.VehicleID // to ask for, likewise
	deck         core.VehicleID // to step or drive on to, once over it
	footing      footing
	posture      core.Option[people.Pose] // none for a game that gives only a position
	hitches      map[core.VehicleID]drawnHitch
	firings      []firing
}

func (p *player) onEvent(event core.Event) {
	p.run.tally.count("client event", event.EventName())
	switch e := event.(type) {
	case replica.Created:
		p.beginEpoch(e.ID, e.Holder == p.id, e.Motion)
	case replica.AuthorityChanged:
		p.beginEpoch(e.Vehicle, e.Local, authority.Motion{Pose: e.Pose, Velocity: e.Velocity, Spin: e.Spin})
	case replica.Removed:
		p.beginEpoch(e.Vehicle, false, authority.Motion{})
		delete(p.hitches, e.Vehicle)
	case replica.Attached:
		p.onAttached(&e)
	case replica.Detached:
		delete(p.hitches, e.Vehicle)
	case replica.Placed:
		p.foot, p.placed, p.footing = e.Position, true, footing{}
	case replica.Custom:
		p.checkCustom(toClient, e.Data)
	}
}

func (p *player) beginEpoch(id core.VehicleID, holds bool, from authority.Motion) {
	p.rides = slices.DeleteFunc(p.rides, func(ride *ride) bool { return ride.id == id })
	if v, inView := p.Vehicle(id); holds && inView {
		p.rides = append(p.rides, p.newRide(&v.State, from))
	}
}

// frame plays one frame. What the game is refused, it learns by events.
func (p *player) frame() {
	r, seconds := p.run, p.run.config.Step.Seconds()
	if r.calm {
		p.input, p.horn, p.sprinting, p.pace, p.wants = drive.Input{Jump: true}, false, false, geom.Vec{}, occupancy.Place{}
	}
	for _, ride := range p.rides {
		p.drive(ride)
	}
	if p.wantsHitched != 0 && !r.calm && p.Hitch(p.wantsHitched) == nil {
		p.wantsHitched = 0
	}
	if p.wants.Vehicle != 0 && p.Enter(p.wants.Vehicle, p.wants.Seat) == nil {
		p.wants = occupancy.Place{}
	}
	place, seated := p.Place()
	if seated && place.Seat == occupancy.Driver {
		_ = p.Steer(place.Vehicle, p.input, p.horn)
		p.input.Shift = 0
	}
	if !seated && p.placed {
		p.walk(seconds)
	} else if aim, poses := p.posture.Get(); seated && poses {
		aim.Vehicle, aim.Stance = place.Vehicle, people.Seated
		_ = p.SetPose(aim)
	}
	if p.sprinting {
		_ = p.Spend(25 * seconds)
	}
}

func (p *player) walk(seconds float64) {
	pose, poses := p.posture.Get()
	at := geom.Pose{Position: p.foot, Rotation: geom.Identity()}
	if poses && p.footing.follow(p, &at) {
		p.foot = at.Position
		pose.Vehicle, pose.Position = p.footing.deck, p.footing.local.Position
		_ = p.SetPose(pose)
		return
	}
	p.foot = p.foot.AddScaled(p.pace, seconds)
	if !poses {
		_ = p.Walk(p.foot)
		return
	}
	pose.Position, pose.Velocity = p.foot, p.pace
	_ = p.SetPose(pose)
}

func (p *player) checkDrawn() {
	for id, drawn := range p.client.Moving() {
		if !drawn.Position.Finite() || !drawn.Velocity.Finite() {
			p.run.fail("%v draws vehicle %d as %+v", p, id, drawn)
		}
	}
	for id, drawn := range p.client.People() {
		if !drawn.Position.Finite() || !drawn.Velocity.Finite() {
			p.run.fail("%v draws player %d as %+v", p, id, drawn)
		}
	}
	p.checkDrawnHitches()
}
