package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
)

// SetPhysics gives a vehicle another model, or none for nil, under a new epoch
// and with no jump. The model's seats replace the vehicle's. A vehicle that
// the server simulates loses its driver with its model, and returns to [ModeClient].
// A model that equals the vehicle's changes nothing.
func (ed Editor) SetPhysics(id core.VehicleID, model *physics.Model) error {
	e, err := ed.edit(id)
	if err != nil || model == e.Physics {
		return err
	}
	seats, points := e.cabin.seats, e.cabin.points
	if given := seatPointsOf(model); len(given) > 0 {
		if len(given) != len(seatPointsOf(e.Physics)) {
			seats = len(given)
		}
		points = given[:min(seats, len(given))]
	}
	if err := cmp.Or(checkModel(model), checkSeats(seats, points)); err != nil {
		return err
	}
	r := ed.registry
	model = r.models.acquire(model)
	r.models.release(e.Physics)
	if model == e.Physics {
		return nil
	}
	e.Physics = model
	e.root().checkModels()
	if model == nil && e.Mode == ModeServer {
		e.Mode = ModeClient
		r.seats.leave(e.cabin.driver(), ReasonOwner)
	}
	if model == nil && e.Settings.Referee {
		e.Settings.Referee = false
		r.table.Record(e.Row, entity.Settings)
	}
	if checkGear(model, e.Gear) != nil {
		e.Gear = 0
	}
	r.seats.refit(e, seats, points)
	r.leases.reconfigure(e)
	return nil
}

func checkModel(model *physics.Model) error {
	if model == nil {
		return nil
	}
	if unladen, _ := model.Laden(); unladen != model {
		return core.ErrInvalid.Because("Physics must come from physics.Compile")
	}
	return nil
}

func seatPointsOf(model *physics.Model) (points []SeatPoints) {
	if model != nil {
		for _, seat := range model.Seats() {
			points = append(points, SeatPoints{seat.Position, seat.Exit})
		}
	}
	return points
}
