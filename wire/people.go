package wire

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/quantise"
	"github.com/motorpool/motorpool/people"
)

// PoseReport is a [Walk] with a whole pose, or the aim of a player who is seated.
type PoseReport struct {
	Placement Sequence  // of the newest [Placement] that the client had; it does not count in a seat
	Tick      core.Tick // on the client's clock
	people.Pose
}

// Kind returns 20.
func (*PoseReport) Kind() Kind { return 20 }

func (m *PoseReport) code(c coder) coder {
	varint(&c, &m.Placement)
	u32(&c, &m.Tick)
	c.personPose(&m.Pose)
	return c
}

// PersonHandle is the short name that [People] has for one person, until they are next put somewhere
// or change the vehicle that they sit in or stand on. It is below 2^23, and [Person] says what it is.
type PersonHandle uint32

// Person is a player's whole pose. It is reliable after [PlayerCreate], with each new handle,
// every 100 m and once the pose has come to rest. A direct player also gets it in place of [People].
type Person struct {
	Player core.PlayerID
	Handle PersonHandle
	Tick   core.Tick // of the pose, on the server's clock
	Snap   bool      // the player has been put here, with no path in between
	Up     geom.Up   // of the world
	// MaxSpeed is the walking limit in m/s if the pose is a client's word, and 0 if it is the host's.
	MaxSpeed float64
	people.Pose
}

// Kind returns 104.
func (*Person) Kind() Kind { return 104 }

func (m *Person) code(c coder) coder {
	varint(&c, &m.Player)
	varint(&c, &m.Handle)
	u32(&c, &m.Tick)
	zUp := m.Up == geom.ZUp
	c.bits(&m.Snap, &zUp)
	if c.reading {
		m.Up = geom.Up(quantise.Bit(zUp))
	}
	c.f32(&m.MaxSpeed)
	c.personPose(&m.Pose)
	return c
}

func (m *Person) validate() error {
	pose := m.Pose
	if pose.Stance == people.Seated { // which needs no vehicle here, as the viewer may lack it
		pose.Stance = people.Standing
	}
	return cmp.Or(pose.Validate(), core.CheckRange("max speed", m.MaxSpeed, 0, authority.MaxVelocity))
}

func (c *coder) personPose(p *people.Pose) {
	varint(c, &p.Vehicle)
	c.position(&p.Position)
	var heading int16
	if !c.reading {
		heading = int16(quantise.PackPhase(p.Heading, 16))
	}
	u16(c, &heading)
	scaled16[int16](c, (1<<14)/(math.Pi/2), &p.Pitch)
	u8(c, &p.Stance)
	u16(c, &p.Bits)
	moving := p.Velocity != geom.Vec{}
	c.bits(&moving)
	if c.reading {
		p.Heading, p.Velocity = float64(heading)*(math.Pi/(1<<15)), geom.Vec{}
	}
	if moving {
		c.vec32(&p.Velocity)
	}
}

// People is the poses of many people, on the unreliable channel, beside the vehicles' [Batch].
type People struct {
	Tick    core.Tick // the server's clock when it was sent
	Records []PersonRecord
}

// PersonRecord is the pose of one person in [People], in the frame that its handle's [Person] had.
// It has no velocity: a client takes that from the positions.
type PersonRecord struct {
	Handle PersonHandle
	Tick   core.Tick // on the server's clock, at most 2 s before the message's
	// Position repeats every 256 m on each axis. The true one is the nearest to the person's last.
	Position       geom.Vec
	Heading, Pitch float64 // rad
	Stance         people.Stance
	Bits           uint16
	Still          bool // the person has stopped here
}

// Kind returns 105.
func (*People) Kind() Kind { return 105 }

func (m *People) code(c coder) coder {
	u32(&c, &m.Tick)
	resize(&c, &m.Records, maxRecords)
	var packed batch.Person
	if !c.reading {
		for i := range m.Records {
			r := &m.Records[i]
			pose := people.Pose{Position: r.Position, Heading: r.Heading, Pitch: r.Pitch, Stance: r.Stance, Bits: r.Bits}
			packed.Pack(batch.Handle(r.Handle), r.Tick, &pose, r.Still)
			c.bytes = append(c.bytes, packed[:packed.Size()]...)
		}
		return c
	}
	for i := range m.Records {
		copy(packed[:], c.take(batch.PersonSize))
		copy(packed[batch.PersonSize:], c.take(packed.Size()-batch.PersonSize))
		var p people.Pose
		handle, tick, still := packed.Unpack(m.Tick, &p)
		m.Records[i] = PersonRecord{PersonHandle(handle), tick, p.Position, p.Heading, p.Pitch, p.Stance, p.Bits, still}
	}
	return c
}
