package flat

import (
	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// DriveKind is a way of moving.
//
//flat:enum
type DriveKind = drive.Kind

// SeatPoints is where an occupant sits, and stands after getting out.
type SeatPoints = physics.Seat

// WheelMount is where a wheel hangs, and its size.
type WheelMount = car.Probe

// Model is the shape of a vehicle that has physics, in metres in its own frame.
type Model struct {
	Kind           DriveKind
	Mass           float64 // kg
	Center         Vec     // of mass
	Bounds         Box     // around the hull
	Radius         float64 // from the origin, around the hull and the wheels
	SpawnHeight    float64 // of the origin, where it just touches level ground
	Hitch, Coupler Vec     // where it tows from, and where it is towed by
	MaxRPM         float64
	Hull           List[Box]
	Seats          List[SeatPoints] // the driver's first
	Wheels         List[WheelMount]
	Definition     Text // all of its settings, as JSON
}

func (c *client) findModel(vehicle VehicleID) (*physics.Model, error) {
	v, _ := c.replica.Vehicle(vehicle)
	if v.Physics == nil {
		return nil, status.Absent
	}
	return v.Physics, nil
}

// FindModel gives the model of a vehicle in view, if it has one.
func FindModel(handle ClientHandle, vehicle VehicleID, found Buffer[Model]) error {
	return useClient(handle, func(c *client) error {
		m, err := c.findModel(vehicle)
		if err != nil {
			return err
		}
		definition, err := m.Definition().MarshalJSON()
		if err != nil {
			return err
		}
		r := startResult[Model](&c.read)
		return found.deliver(r, Model{
			Kind: m.Kind(), Mass: m.Mass(), Center: m.Center(), Bounds: m.Bounds(), Radius: m.Radius(), SpawnHeight: m.SpawnHeight(),
			Hitch: m.Hitch(), Coupler: m.Coupler(), MaxRPM: m.MaxRPM(),
			Hull: addList(r, m.Hull()), Seats: addList(r, m.Seats()), Wheels: addList(r, m.Wheels()), Definition: addText(r, string(definition)),
		})
	})
}
