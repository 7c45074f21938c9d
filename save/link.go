package save

import (
	"cmp"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// linkV1 is how a member hangs from its parent.
type linkV1 struct {
	Parent    uint64 `json:"parent,omitempty"`
	ParentKey string `json:"parentKey,omitempty"`

	Kind        string   `json:"kind,omitempty"`
	Hitch       numbers  `json:"hitch,omitempty"`
	Coupler     numbers  `json:"coupler,omitempty"`
	Rest        numbers  `json:"rest,omitempty"`
	Axis        numbers  `json:"axis,omitempty"`
	MinAngle    *float64 `json:"minAngle,omitempty"`
	MaxAngle    *float64 `json:"maxAngle,omitempty"`
	Length      float64  `json:"length,omitempty"`
	BreakForce  float64  `json:"breakForce,omitempty"`
	PassThrough bool     `json:"passThrough,omitempty"`

	Position numbers `json:"position,omitempty"`
	Rotation numbers `json:"rotation,omitempty"`
	Velocity numbers `json:"velocity,omitempty"`
	Spin     numbers `json:"spin,omitempty"`
}

// carrierV1 is where a vehicle stands on another.
type carrierV1 struct {
	ID        uint64  `json:"id,omitempty"`
	StableKey string  `json:"stableKey,omitempty"`
	Position  numbers `json:"position,omitempty"`
	Rotation  numbers `json:"rotation,omitempty"`
}

func carrierOf(c *vehicles.SavedCarrier) *carrierV1 {
	if c == nil {
		return nil
	}
	return &carrierV1{uint64(c.ID), c.StableKey, vectorOf(c.Pose.Position), rotationOf(c.Pose.Rotation)}
}

func (r *reader) carrier(c *carrierV1) *vehicles.SavedCarrier {
	if c == nil {
		return nil
	}
	rotation := cmp.Or(r.rotation("carrier.rotation", c.Rotation), geom.Identity())
	pose := geom.Pose{Position: r.vector("carrier.position", c.Position), Rotation: rotation}
	return &vehicles.SavedCarrier{ID: core.VehicleID(c.ID), StableKey: c.StableKey, Pose: pose}
}

func jointNames() []string {
	return []string{physics.BallJoint: "ball", physics.HingeJoint: "hinge", physics.FixedJoint: "fixed", physics.RopeJoint: "rope"}
}

func linkOf(l *vehicles.SavedLink) *linkV1 {
	if l == nil {
		return nil
	}
	return &linkV1{
		Parent: uint64(l.Parent), ParentKey: l.ParentKey, Kind: jointNames()[l.Kind],
		Hitch: vectorOf(l.Hitch.Or(geom.Vec{})), Coupler: vectorOf(l.Coupler.Or(geom.Vec{})), Rest: rotationOf(l.Rotation),
		Axis: vectorOf(l.Axis), MinAngle: pointerTo(l.MinAngle), MaxAngle: pointerTo(l.MaxAngle),
		Length: l.Length, BreakForce: l.BreakForce, PassThrough: l.PassThrough,
		Position: vectorOf(l.Pose.Position), Rotation: rotationOf(l.Pose.Rotation), Velocity: vectorOf(l.Velocity), Spin: vectorOf(l.Spin),
	}
}

func (r *reader) link(l *linkV1) *vehicles.SavedLink {
	if l == nil {
		return nil
	}
	if l.Parent == 0 && l.ParentKey == "" {
		r.fail(core.ErrInvalid.Because("link has neither parent nor parentKey"))
	}
	attachment := vehicles.Attachment{
		Parent: core.VehicleID(l.Parent), Kind: r.jointKind(l.Kind),
		Hitch: core.Some(r.vector("link.hitch", l.Hitch)), Coupler: core.Some(r.vector("link.coupler", l.Coupler)),
		Rotation: r.rotation("link.rest", l.Rest), Axis: r.vector("link.axis", l.Axis),
		MinAngle: optionOf(l.MinAngle), MaxAngle: optionOf(l.MaxAngle),
		Length: l.Length, BreakForce: l.BreakForce, PassThrough: l.PassThrough,
	}
	return &vehicles.SavedLink{
		Attachment: attachment, ParentKey: l.ParentKey,
		Pose:     geom.Pose{Position: r.vector("link.position", l.Position), Rotation: r.rotation("link.rotation", l.Rotation)},
		Velocity: r.vector("link.velocity", l.Velocity), Spin: r.vector("link.spin", l.Spin),
	}
}

func (r *reader) jointKind(name string) physics.JointKind {
	kind := slices.Index(jointNames(), strings.ToLower(name))
	if kind < 0 && name != "" {
		r.fail(core.ErrUnknownName.Because("link.kind is %.40q, and must be ball, hinge, fixed or rope", name))
	}
	return physics.JointKind(max(kind, 0))
}
