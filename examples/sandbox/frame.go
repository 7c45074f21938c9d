package main

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// frame is all that a tab draws at one moment, as its replica has it.
type frame struct {
	Player   core.PlayerID `json:"player"`
	Pose     pose          `json:"pose"`
	Seated   bool          `json:"seated"`
	Health   float64       `json:"health"`  // 0..1
	Stamina  float64       `json:"stamina"` // 0..1
	Rates    [2]int        `json:"rates"`   // bytes a second, down and up
	Notice   string        `json:"notice"`
	Subject  *subjectView  `json:"subject"`
	Vehicles []vehicleView `json:"vehicles"`
	People   []personView  `json:"people"` // the player too
	Hitch    hitchAction   `json:"hitch"`
	Towing   float64       `json:"towing"` // m of trailers, for the camera to stand behind
}

type personView struct {
	Player  core.PlayerID  `json:"player"`
	Pose    pose           `json:"pose"`    // of the feet, or of the seat
	Pace    float64        `json:"pace"`    // m/s over the ground or the deck
	Vehicle core.VehicleID `json:"vehicle"` // that they sit in or stand on, or 0
	Seated  bool           `json:"seated"`
}

type vehicleView struct {
	ID       core.VehicleID `json:"id"`
	Record   string         `json:"record"`
	Pose     pose           `json:"pose"`
	Paint    vehicles.Color `json:"paint"`
	Health   float64        `json:"health"`
	Speed    float64        `json:"speed"` // m/s
	RPM      float64        `json:"rpm"`
	Throttle float64        `json:"throttle"`
	Wheels   []wheelView    `json:"wheels"`
}

type wheelView struct {
	Hub    pose    `json:"hub"`
	Radius float64 `json:"radius"`
}

// subjectView is more about the vehicle that the player is in or beside.
type subjectView struct {
	ID         core.VehicleID  `json:"id"`
	Mode       string          `json:"mode"`
	Holder     core.PlayerID   `json:"holder"`
	Epoch      authority.Epoch `json:"epoch"`
	Locked     bool            `json:"locked"`
	Dents      damage.Body     `json:"dents"`
	Dashboard  string          `json:"dashboard"`
	Lead       int64           `json:"lead"`       // ms of prediction, or 0
	Correction float64         `json:"correction"` // m
}

func (p *player) frame() frame {
	health, _ := p.Health(p.ID)
	stamina, _ := p.Stamina(p.ID)
	f := frame{
		Player: p.ID, Pose: poseOf(geom.Pose{Position: p.body.position, Rotation: geom.YUp.Heading(p.body.heading)}),
		Health: health.Fraction, Stamina: stamina.Fraction, Rates: p.measureTraffic(), Notice: p.currentNotice(),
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
	if self, known := p.DrawnPerson(p.ID); known {
		f.People = append(f.People, viewPerson(p.ID, self))
		f.Pose = f.People[0].Pose
	}
	for id, other := range p.People() {
		f.People = append(f.People, viewPerson(id, other))
	}
	f.Hitch, _ = p.hitchChoice()
	if v := p.subject(); v.ID != 0 {
		f.Subject = p.viewSubject(v)
	}
	return f
}

func viewPerson(id core.PlayerID, drawn replica.DrawnPerson) personView {
	return personView{
		Player: id, Pose: poseOf(geom.Pose{Position: drawn.Position, Rotation: drawn.Rotation}),
		Pace:    round(math.Hypot(drawn.Local.Velocity.X, drawn.Local.Velocity.Z)),
		Vehicle: drawn.Local.Vehicle, Seated: drawn.Stance == people.Seated,
	}
}

func (p *player) viewVehicle(v replica.Vehicle) vehicleView {
	drawn, _ := p.Drawn(v.ID)
	view := vehicleView{
		ID: v.ID, Record: v.Record, Pose: poseOf(drawn.Pose), Paint: v.Primary, Health: v.Damage.Health,
		Speed: round(drawn.Velocity.Len()), RPM: round(drawn.Drivetrain.RPM), Throttle: round(drawn.Drivetrain.Throttle),
	}
	wheels := p.AppendWheels(nil, v.ID)
	if body := p.local.body(v.ID); body != nil {
		wheels = body.wheels()
	}
	for _, w := range wheels {
		view.Wheels = append(view.Wheels, wheelView{poseOf(w.Hub), w.Radius})
	}
	return view
}

func (p *player) viewSubject(v replica.Vehicle) *subjectView {
	view := &subjectView{
		ID: v.ID, Mode: v.Mode.String(), Holder: v.Holder, Epoch: v.Epoch, Locked: v.Flags.Has(vehicles.Locked), Dents: v.Damage.Body,
	}
	if p.local != nil {
		dashboard, _ := p.local.space.Dashboard(p.local.root.id) // the body is there
		view.Dashboard = dashboard.String()
	} else if dashboard, ready := p.Dashboard(); ready {
		view.Dashboard = dashboard.String()
	}
	if prediction, running := p.Prediction(); running {
		view.Lead, view.Correction = prediction.Lead.Milliseconds(), prediction.Correction
	}
	return view
}

// traffic measures a link over about a second at a time. Each pair is down, then up.
type traffic struct {
	since        core.Time
	totals, rate [2]int
}

func (p *player) measureTraffic() [2]int {
	t, now := &p.traffic, p.clock.Now()
	if elapsed := now.Sub(t.since); elapsed >= time.Second {
		for i, bytes := range [][2]int{p.Down.Bytes, p.Up.Bytes} {
			total := bytes[0] + bytes[1] // of both channels
			t.rate[i], t.totals[i] = int(float64(total-t.totals[i])/elapsed.Seconds()), total
		}
		t.since = now
	}
	return t.rate
}
