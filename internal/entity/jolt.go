package entity

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Jolt is a sudden change of velocity that a lease holder has reported.
type Jolt struct {
	Vehicle core.VehicleID
	Change  geom.Vec // m/s
}
