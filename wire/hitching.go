package wire

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/vehicles"
)

// Hitch is a driver asking to hitch a vehicle.
type Hitch struct{ Vehicle core.VehicleID }

// Kind returns 14.
func (*Hitch) Kind() Kind { return 14 }

func (m *Hitch) code(c coder) coder {
	varint(&c, &m.Vehicle)
	return c
}

// Unhitch is a driver asking to let a member go.
type Unhitch struct {
	Vehicle core.VehicleID
	Broken  bool // the sender holds the root's lease, and its physics has broken the joint
}

// Kind returns 15.
func (*Unhitch) Kind() Kind { return 15 }

func (m *Unhitch) code(c coder) coder {
	varint(&c, &m.Vehicle)
	c.bits(&m.Broken)
	return c
}

// AssemblyMotion is a lease holder's [Motion], with the poses of hitched members at the same instant.
type AssemblyMotion struct {
	Members []vehicles.MemberPose
	Root    Motion
}

// Kind returns 16.
func (*AssemblyMotion) Kind() Kind { return 16 }

func (m *AssemblyMotion) code(c coder) coder {
	resize(&c, &m.Members, vehicles.MaxAssembly-1)
	for i := range m.Members {
		member := &m.Members[i]
		varint(&c, &member.Vehicle)
		c.position(&member.Position)
		scaled16[int16](&c, rotationScale, &member.Rotation.X, &member.Rotation.Y, &member.Rotation.Z, &member.Rotation.W)
	}
	return m.Root.code(c)
}
