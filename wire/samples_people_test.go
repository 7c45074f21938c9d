package wire_test

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/wire"
)

func peopleSamples() []sample {
	onDeck := people.Pose{
		Vehicle: 300, Position: geom.V(2.5, 1.25, -12), Velocity: geom.V(1.5, 0, -0.25),
		Heading: 2, Pitch: -0.5, Stance: people.Crouching, Bits: 0x1234,
	}
	return []sample{
		{"PoseReport", wire.FromClient, &wire.PoseReport{Placement: 2, Tick: 90_000, Pose: onDeck}},
		{"Person", wire.FromServer, &wire.Person{Player: 7, Handle: 29, Tick: 90_000, Up: geom.ZUp, MaxSpeed: 8, Pose: onDeck}},
		{"Person who has been put somewhere", wire.FromServer, &wire.Person{Player: 7, Handle: 30, Snap: true, Pose: people.Pose{Position: geom.V(10, 0, -20)}}},
		{"People", wire.FromServer, &wire.People{Tick: 90_040, Records: []wire.PersonRecord{
			{Handle: 29, Tick: 90_000, Position: geom.V(2.5, 1.25, -12), Still: true},
			{Handle: 70_000, Tick: 89_990, Position: geom.V(-100, 3, 64.5), Heading: -math.Pi / 2, Pitch: math.Pi / 2, Stance: people.Prone, Bits: 0xbeef},
		}}},
	}
}
