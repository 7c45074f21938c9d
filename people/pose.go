// Package people has the pose of a person. The game moves its own characters, and the world checks, keeps and sends their poses.
package people

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
)

// Stance is how a person's body is held.
type Stance uint8

// The stances. A person is Seated exactly while in a vehicle's seat.
const (
	Standing Stance = iota
	Crouching
	Prone
	Seated
)

// Pose is where a person is, and how they move and aim. With a Vehicle, Position, Velocity
// and Heading are in its frame, where +Y is up and heading 0 faces +Z.
type Pose struct {
	Vehicle  core.VehicleID // that the pose is relative to, as the person sits in it or stands on it; 0 for the world
	Position geom.Vec       // m, of the feet; in a seat, the seat's point
	Velocity geom.Vec       // m/s
	Heading  float64        // rad counter-clockwise from above, from +Z, or from +Y where Z is up; read back in -π..π
	Pitch    float64        // rad that the aim is above the horizon, in -π/2..π/2
	Stance   Stance
	Bits     uint16 // the game's own, such as an animation or a weapon
}

// Validate refuses a pose with a value out of range, and names the field.
func (p *Pose) Validate() error {
	const (
		maxHeading = 1e9
		maxPitch   = math.Pi/2 + 1e-6 // a right angle in 32 bits is a little over
	)
	if p.Stance == Seated && p.Vehicle == 0 {
		return core.ErrInvalid.Because("the stance is seated, and the pose names no vehicle")
	}
	return cmp.Or(
		bounds.CheckPosition("position", p.Position),
		core.CheckVec("velocity", p.Velocity, authority.MaxVelocity),
		core.CheckRange("heading", p.Heading, -maxHeading, maxHeading),
		core.CheckRange("pitch", p.Pitch, -maxPitch, maxPitch),
		core.CheckRange("stance", float64(p.Stance), 0, float64(Seated)),
	)
}
