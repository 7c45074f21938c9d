package client

import (
	"math"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// Frame is all that a tab draws at one moment, as its replica has it. Players go by their numbers.
type Frame struct {
	Player   int       `json:"player"`
	Pose     Pose      `json:"pose"`
	Seated   bool      `json:"seated"`
	Health   float64   `json:"health"`  // 0..1
	Stamina  float64   `json:"stamina"` // 0..1
	Rates    [2]int    `json:"rates"`   // bytes a second, down and up
	Help     string    `json:"help"`
	Notice   string    `json:"notice"`
	Subject  *Subject  `json:"subject"`
	Vehicles []Vehicle `json:"vehicles"`
	People   []Person  `json:"people"` // the player first
	Towing   float64   `json:"towing"` // m of trailers, for the camera to stand behind
}

// Pose is a position and then a quaternion.
type Pose [7]float64

// Person is a player in view.
type Person struct {
	Player  int            `json:"player"`
	Pose    Pose           `json:"pose"`    // of the feet, or of the seat
	Pace    float64        `json:"pace"`    // m/s over the ground or the deck
	Vehicle core.VehicleID `json:"vehicle"` // that they sit in or stand on, or 0
	Seated  bool           `json:"seated"`
}

// Vehicle is a vehicle in view.
type Vehicle struct {
	ID       core.VehicleID `json:"id"`
	Record   string         `json:"record"`
	Pose     Pose           `json:"pose"`
	Paint    vehicles.Color `json:"paint"`
	Health   float64        `json:"health"`
	Speed    float64        `json:"speed"` // m/s
	RPM      float64        `json:"rpm"`
	Throttle float64        `json:"throttle"`
	Wheels   []Wheel        `json:"wheels"`
}

// Wheel is in its vehicle's frame.
type Wheel struct {
	Hub    Pose    `json:"hub"`
	Radius float64 `json:"radius"`
}

// Subject is more about the vehicle that the player is in or beside.
type Subject struct {
	ID         core.VehicleID  `json:"id"`
	Mode       string          `json:"mode"`
	Holder     int             `json:"holder"`
	Epoch      authority.Epoch `json:"epoch"`
	Locked     bool            `json:"locked"`
	Dents      damage.Body     `json:"dents"`
	Dashboard  string          `json:"dashboard"` // or, on foot, what can be done with it
	Trouble    string          `json:"trouble"`
	Lead       int64           `json:"lead"`       // ms of prediction, or 0
	Correction float64         `json:"correction"` // m
}

func (p *player) frame() *Frame {
	health, _ := p.Health(p.Self())
	stamina, _ := p.Stamina(p.Self())
	f := &Frame{
		Player: p.numberOf(p.Self()), Pose: poseOf(geom.Pose{Position: p.body.position, Rotation: geom.YUp.Heading(p.body.heading)}),
		Health: health.Fraction, Stamina: stamina.Fraction, Help: p.help(), Notice: p.currentNotice(),
	}
	place, seated := p.Place()
	f.Seated = seated
	for _, id := range p.Assembly(place.Vehicle) {
		if v, _ := p.Vehicle(id); id != place.Vehicle {
			f.Towing += round(2 * v.Physics.Bounds().Half().Z)
		}
	}
	for v := range p.Vehicles() {
		f.Vehicles = append(f.Vehicles, p.viewVehicle(v))
	}
	if self, known := p.DrawnPerson(p.Self()); known {
		f.People = append(f.People, p.viewPerson(p.Self(), self))
		f.Pose = f.People[0].Pose
	}
	for id, other := range p.People() {
		f.People = append(f.People, p.viewPerson(id, other))
	}
	if v := p.subject(); v.ID != 0 {
		f.Subject = p.viewSubject(v)
	}
	return f
}

func (p *player) viewPerson(id core.PlayerID, drawn replica.DrawnPerson) Person {
	return Person{
		Player: p.numberOf(id), Pose: poseOf(geom.Pose{Position: drawn.Position, Rotation: drawn.Rotation}),
		Pace:    round(math.Hypot(drawn.Local.Velocity.X, drawn.Local.Velocity.Z)),
		Vehicle: drawn.Local.Vehicle, Seated: drawn.Stance == people.Seated,
	}
}

func (p *player) viewVehicle(v replica.Vehicle) Vehicle {
	drawn, _ := p.Drawn(v.ID)
	view := Vehicle{
		ID: v.ID, Record: v.Record, Pose: poseOf(drawn.Pose), Paint: v.Primary, Health: v.Damage.Health,
		Speed: round(drawn.Velocity.Len()), RPM: round(drawn.Drivetrain.RPM), Throttle: round(drawn.Drivetrain.Throttle),
	}
	wheels := p.AppendWheels(nil, v.ID)
	if body := p.local.body(v.ID); body != nil {
		wheels = body.wheels()
	}
	for _, w := range wheels {
		view.Wheels = append(view.Wheels, Wheel{poseOf(w.Hub), w.Radius})
	}
	return view
}

func (p *player) viewSubject(v replica.Vehicle) *Subject {
	view := &Subject{
		ID: v.ID, Mode: v.Mode.String(), Holder: p.numberOf(v.Holder), Epoch: v.Epoch, Locked: v.Flags.Has(vehicles.Locked), Dents: v.Damage.Body,
		Trouble: p.trouble(v),
	}
	if _, seated := p.Place(); seated {
		view.Dashboard = p.dashboard(v).String()
	} else {
		view.Dashboard = p.invitation(v)
	}
	if prediction, running := p.Prediction(); running {
		view.Lead, view.Correction = prediction.Lead.Milliseconds(), prediction.Correction
	}
	return view
}

// dashboard returns the instruments of the vehicle that the player is in.
func (p *player) dashboard(v replica.Vehicle) drive.Dashboard {
	if p.local != nil {
		dashboard, _ := p.local.space.Dashboard(p.local.root.id) // the body is there
		return dashboard
	}
	if dashboard, known := p.Dashboard(); known {
		return dashboard
	}
	drawn, _ := p.Drawn(v.ID) // for a passenger, and a driver's first round trip
	v.Motion = drawn.Motion
	return v.Dashboard(geom.YUp)
}

// round keeps a number short in JSON.
func round(value float64) float64 { return math.Round(value*1000) / 1000 }

func poseOf(p geom.Pose) Pose {
	at, q := p.Position, p.Rotation
	fine := func(value float64) float64 { return math.Round(value*1e5) / 1e5 } // or the ends of the ferry would shake by 2 cm
	return Pose{round(at.X), round(at.Y), round(at.Z), fine(q.X), fine(q.Y), fine(q.Z), fine(q.W)}
}
