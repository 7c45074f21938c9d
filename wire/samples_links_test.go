package wire_test

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// linkSamples are about members of assemblies and carried vehicles.
func linkSamples() []sample {
	turned := geom.Quat{Y: 0.6, W: 0.8}
	onDeck := geom.Pose{Position: geom.V(1.5, 2.25, -12), Rotation: turned}
	carried := wire.Motion{
		Vehicle: 300, Sample: authority.Sample{Epoch: 2, Tick: 9, Motion: driving()},
		Relative: vehicles.Relative{To: 301, Pose: onDeck, Velocity: geom.V(0.5, 0, 2), Spin: geom.V(0, 0.25, 0)},
	}
	hinge := vehicles.Attachment{
		Parent: 300, Kind: physics.HingeJoint, Hitch: core.Some(geom.V(0, 1.25, -2)), Coupler: core.Some(geom.V(0, 0.5, 5.5)),
		Rotation: geom.Identity(), Axis: geom.V(0, 1, 0), MinAngle: core.Some(-1.5), MaxAngle: core.Some(1.5), BreakForce: 2e5,
	}
	return []sample{
		{"Attachment", wire.FromServer, &wire.Attachment{Vehicle: 302, Initial: true, Attachment: hinge}},
		{"Attachment that has broken", wire.FromServer, &wire.Attachment{Vehicle: 302, Reason: vehicles.ReasonBroken}},
		{"Motion on a carrier", wire.FromServer, &carried},
		{"AssemblyMotion on a carrier", wire.FromClient, &wire.AssemblyMotion{Members: []vehicles.MemberPose{{Vehicle: 302, Pose: onDeck}}, Root: carried}},
		{"Batch with links", wire.FromServer, &wire.Batch{
			Tick: 69_650,
			Records: []wire.Record{
				{Handle: 0x200005, Tick: 69_600, Motion: parked()}, {Handle: 0x100006, Tick: 69_640, Motion: parked()},
				{Handle: 0x100007, Tick: 69_640, Motion: parked()},
			},
			Links: []wire.Link{
				{Record: 0, Handle: 0x100008, Pose: geom.Pose{Rotation: turned}},
				{Record: 1, Handle: 0x100009, Carrier: true, Pose: onDeck, Velocity: geom.V(4, 0, -1)},
				{Record: 1, Handle: 0x10000a, Pose: onDeck},
			},
		}},
	}
}
