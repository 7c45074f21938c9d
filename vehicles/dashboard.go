package vehicles

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

// Dashboard returns the instruments as the vehicle's motion and fuel show them, whoever moves it.
// Without a model its Kind is none. It knows of no stall.
func (s State) Dashboard(up geom.Up) drive.Dashboard {
	d := drive.Dashboard{
		Speed: s.Velocity.Len(), Climb: s.Velocity.Dot(up.Vec()), Fuel: s.Fuel,
		RPM: s.Drivetrain.RPM, Throttle: s.Drivetrain.Throttle, Gear: drive.Gear(s.Drivetrain.Gear),
	}
	if s.Physics != nil {
		d.Kind = s.Physics.Kind()
	}
	return d
}
