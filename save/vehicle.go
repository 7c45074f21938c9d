package save

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// vehicleV1 is one vehicle in version 1. It uses none of the library's types, so that they are free to change.
type vehicleV1 struct {
	ID         uint64 `json:"id"`
	StableKey  string `json:"stableKey,omitempty"`
	Owner      string `json:"owner,omitempty"`
	Revision   uint64 `json:"revision,omitempty"`
	Record     string `json:"record"`
	Appearance string `json:"appearance,omitempty"`

	Bucket   uint32  `json:"bucket,omitempty"`
	Position numbers `json:"position,omitempty"`
	Rotation numbers `json:"rotation,omitempty"`

	Flags     uint16 `json:"flags,omitempty"`
	Primary   color  `json:"primary,omitempty"`
	Secondary color  `json:"secondary,omitempty"`
	Doors     uint8  `json:"doors,omitempty"`
	Windows   uint8  `json:"windows,omitempty"`

	Health *float64  `json:"health,omitempty"`
	Body   []float64 `json:"body,omitempty"`
	Glass  uint32    `json:"glass,omitempty"`
	Lights uint32    `json:"lights,omitempty"`
	Tires  uint64    `json:"tires,omitempty"`

	Seats      int            `json:"seats,omitempty"`
	SeatPoints []seatPointsV1 `json:"seatPoints,omitempty"`

	Mode     mode     `json:"mode,omitempty"`
	Physics  *int     `json:"physics,omitempty"` // an index into the payload's list
	Velocity numbers  `json:"velocity,omitempty"`
	Spin     numbers  `json:"spin,omitempty"`
	Coasting bool     `json:"coasting,omitempty"`
	Fallen   bool     `json:"fallen,omitempty"`
	Gear     int8     `json:"gear,omitempty"`
	Fuel     *float64 `json:"fuel,omitempty"`

	Group         uint8  `json:"group,omitempty"`
	IgnoresGroups uint32 `json:"ignoresGroups,omitempty"`

	TorqueScale   *float64 `json:"torqueScale,omitempty"`
	GripScale     *float64 `json:"gripScale,omitempty"`
	TopSpeedScale *float64 `json:"topSpeedScale,omitempty"`
	Immobilized   bool     `json:"immobilized,omitempty"`

	Referee       bool       `json:"referee,omitempty"`
	TrustReports  bool       `json:"trustReports,omitempty"`
	KeepElectrics bool       `json:"keepElectrics,omitempty"`
	FreeToHitch   bool       `json:"freeToHitch,omitempty"`
	StreamRadius  float64    `json:"streamRadius,omitempty"`
	AbandonAfter  duration   `json:"abandonAfter,omitempty"`
	TimeToLive    duration   `json:"timeToLive,omitempty"`
	Props         []propV1   `json:"props,omitempty"`
	Link          *linkV1    `json:"link,omitempty"`
	Carrier       *carrierV1 `json:"carrier,omitempty"`
}

type seatPointsV1 struct {
	Seat numbers `json:"seat,omitempty"`
	Exit numbers `json:"exit,omitempty"`
}

func vehicleOf(s *vehicles.Saved, model *int) *vehicleV1 {
	v := &vehicleV1{
		ID: uint64(s.ID), StableKey: s.StableKey, Owner: s.Owner, Revision: uint64(s.Revision),
		Record: s.Record, Appearance: s.Appearance,
		Bucket: uint32(s.Bucket), Position: vectorOf(s.Position), Rotation: rotationOf(s.Rotation),
		Flags: uint16(s.Flags), Primary: colorOf(s.Primary), Secondary: colorOf(s.Secondary),
		Doors: uint8(s.Doors), Windows: uint8(s.Windows),
		Health: pointerTo(s.Health), Glass: uint32(s.Glass), Lights: uint32(s.Lights), Tires: uint64(s.Tires),
		Seats: s.Seats, Mode: modeOf(s.Mode), Physics: model, Coasting: s.Coasting, Fallen: s.Fallen,
		Velocity: vectorOf(s.Velocity), Spin: vectorOf(s.Spin), Gear: int8(s.Gear), Fuel: pointerTo(s.Fuel),
		Group: uint8(s.Collision.Group), IgnoresGroups: uint32(s.Collision.Ignores),
		TorqueScale: pointerTo(s.Tuning.TorqueScale), GripScale: pointerTo(s.Tuning.GripScale),
		TopSpeedScale: pointerTo(s.Tuning.TopSpeedScale), Immobilized: s.Tuning.Immobilized,
		Referee: s.Settings.Referee, TrustReports: s.Settings.TrustReports, KeepElectrics: s.Settings.KeepElectrics, StreamRadius: s.Settings.StreamRadius,
		AbandonAfter: durationOf(s.Settings.AbandonAfter), TimeToLive: durationOf(s.TimeToLive), Props: propsOf(s.Props),
		FreeToHitch: s.Settings.FreeToHitch, Link: linkOf(s.Link), Carrier: carrierOf(s.Carrier),
	}
	if s.Body != nil {
		v.Body = s.Body[:]
	}
	for _, p := range s.SeatPoints {
		v.SeatPoints = append(v.SeatPoints, seatPointsV1{vectorOf(p.Seat), vectorOf(p.Exit)})
	}
	return v
}

func (r *reader) vehicle(v *vehicleV1) vehicles.Saved {
	d := vehicles.Definition{
		Record: v.Record, Appearance: v.Appearance, StableKey: v.StableKey,
		Bucket: core.Bucket(v.Bucket), Position: r.vector("position", v.Position), Rotation: r.rotation("rotation", v.Rotation),
		Flags: vehicles.Flags(v.Flags), Primary: r.color("primary", v.Primary), Secondary: r.color("secondary", v.Secondary),
		Doors: vehicles.Doors(v.Doors), Windows: vehicles.Doors(v.Windows),
		Health: optionOf(v.Health), Glass: damage.Glass(v.Glass), Lights: damage.Lights(v.Lights), Tires: damage.Tires(v.Tires),
		Seats: v.Seats, Mode: r.mode(v.Mode), Physics: r.model(v.Physics), Coasting: v.Coasting, Fallen: v.Fallen,
		Velocity: r.vector("velocity", v.Velocity), Spin: r.vector("spin", v.Spin), Gear: drive.Gear(v.Gear), Fuel: optionOf(v.Fuel),
		Collision: physics.CollisionFilter{Group: physics.Group(v.Group), Ignores: physics.GroupMask(v.IgnoresGroups)},
		Tuning: physics.Tuning{
			TorqueScale: optionOf(v.TorqueScale), GripScale: optionOf(v.GripScale), TopSpeedScale: optionOf(v.TopSpeedScale), Immobilized: v.Immobilized,
		},
		Settings: vehicles.Settings{
			Referee: v.Referee, TrustReports: v.TrustReports, KeepElectrics: v.KeepElectrics, FreeToHitch: v.FreeToHitch,
			StreamRadius: v.StreamRadius, AbandonAfter: r.duration("abandonAfter", v.AbandonAfter),
		},
		TimeToLive: r.duration("timeToLive", v.TimeToLive), Props: r.props(v.Props),
	}
	if v.Body != nil {
		d.Body = (*damage.Body)(r.numbers("body", v.Body, damage.CellCount))
	}
	for _, p := range v.SeatPoints {
		d.SeatPoints = append(d.SeatPoints, vehicles.SeatPoints{Seat: r.vector("seat", p.Seat), Exit: r.vector("exit", p.Exit)})
	}
	return vehicles.Saved{ID: core.VehicleID(v.ID), Owner: v.Owner, Revision: core.Revision(v.Revision), Definition: d, Link: r.link(v.Link), Carrier: r.carrier(v.Carrier)}
}
