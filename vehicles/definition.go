package vehicles

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/props"
)

const maxStableKeyLength = 256 // characters

// maxSeatOffset is how far, in metres on each axis, a seat or an exit may be from a vehicle's origin.
const maxSeatOffset = 500

// Definition describes a vehicle to create. Only Record is required.
type Definition struct {
	Record     string // 1 to 256 characters
	Appearance string // up to 128
	StableKey  string // a unique name of up to 256 characters that outlives ids and restarts, if any
	Bucket     core.Bucket
	Position   geom.Vec  // m
	Rotation   geom.Quat // by default upright, at heading 0

	Flags     Flags
	Primary   Color
	Secondary Color
	Doors     Doors // that are open
	Windows   Doors // that are open

	Health core.Option[float64] // 0..1, by default 1
	Body   *damage.Body         // by default undented
	Glass  damage.Glass
	Lights damage.Lights
	Tires  damage.Tires

	Seats      int          // 1..32; by default 4, or the length of SeatPoints if that is given
	SeatPoints []SeatPoints // by seat; seats beyond it are at the vehicle's origin

	Mode      Mode
	Physics   *physics.Model          // equal models become one; its seats are the default ones
	Collision physics.CollisionFilter // which other vehicles it meets; by default all
	Velocity  geom.Vec                // m/s, with Physics
	Spin      geom.Vec                // rad/s, likewise
	Coasting  bool                    // in client mode with Physics, the server brings it to rest even if it starts still, as in a hover
	Fallen    bool                    // it hangs where it is; see [Fell]
	Gear      drive.Gear
	Fuel      core.Option[float64] // 0..1, by default 1
	Tuning    physics.Tuning

	Settings   Settings
	TimeToLive time.Duration // 0 for no end
	Props      props.Bag
}

// SeatPoints says where an occupant is, and where one stands after leaving, in metres.
type SeatPoints struct{ Seat, Exit geom.Vec }

func (d *Definition) seats() (count int, points []SeatPoints) {
	points = d.SeatPoints
	if len(points) == 0 {
		points = seatPointsOf(d.Physics)
		points = points[:min(len(points), max(cmp.Or(d.Seats, len(points)), 0))]
	}
	return cmp.Or(d.Seats, len(points), occupancy.DefaultSeats), points
}

// Validate refuses a definition that no registry would take, and names the field.
func (d *Definition) Validate() error {
	_, harm := d.initialDamage()
	return cmp.Or(
		bounds.CheckNames(d.Record, d.Appearance),
		checkPlacement(d.Position, d.Rotation),
		bounds.CheckText("stable key", d.StableKey, 0, maxStableKeyLength),
		Trim{Flags: d.Flags, Doors: d.Doors, Windows: d.Windows, Collision: d.Collision}.Validate(),
		harm,
		d.Settings.validate(),
		checkTimer("TimeToLive", d.TimeToLive),
		props.Widest().Check(d.Props),
		checkSeats(d.seats()),
		d.checkSimulation(),
	)
}

// checkPlacement lets the zero rotation pass, which stands for a default.
func checkPlacement(position geom.Vec, rotation geom.Quat) error {
	return cmp.Or(bounds.CheckPosition("position", position), bounds.CheckRotation(cmp.Or(rotation, geom.Identity())))
}

func checkSeats(seats int, points []SeatPoints) error {
	if err := core.CheckRange("seats", float64(seats), 1, occupancy.MaxSeats); err != nil {
		return err
	}
	if len(points) > seats {
		return core.ErrOutOfRange.Because("there are %d seat points for %d seats", len(points), seats)
	}
	for _, p := range points {
		if err := cmp.Or(core.CheckVec("seat", p.Seat, maxSeatOffset), core.CheckVec("exit", p.Exit, maxSeatOffset)); err != nil {
			return err
		}
	}
	return nil
}

// initialDamage returns the ledger that a definition starts with.
func (d *Definition) initialDamage() (damage.Ledger, error) {
	ledger := damage.NewLedger()
	state := damage.State{
		Health: d.Health.Or(1), Glass: d.Glass, Lights: d.Lights, Tires: d.Tires,
		Destroyed: d.Flags.Has(Destroyed), Exploded: d.Flags.Has(Exploded),
	}
	if d.Body != nil {
		state.Body = *d.Body
	}
	err := ledger.Write(state)
	return ledger, err
}
