package physics

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

func readyBoat() Definition {
	s := drive.DefaultBoatSettings()
	s.Propeller, s.Rudder, s.Keel = geom.V(0, -0.5, -2.4), geom.V(0, -0.45, -2.7), geom.V(0, -0.35, -0.2)
	s.TopSpeed, s.Thrust, s.ReverseShare = 14, 4500, 0.55
	s.OutboardAngle, s.RudderForce = 0.2, 1300 // the outboard steers where the rudder has no flow
	return Definition{
		Body: Body{
			Boxes:   []Part{slab(2.2, 1, 5.6, 0, 0, 700)},
			Ballast: []Part{slab(1.2, 0.1, 4, -0.45, 0, 500)},
		},
		Seats: seatRows(0.5, 0.5, 1.8, 0, -1.2),
		Boat:  &s,
	}
}

func readyHelicopter() Definition {
	s := drive.DefaultHelicopterSettings()
	// A deep bank and a slow yaw carry the path round with the nose, where the defaults skid.
	s.MaxTilt, s.BankAngle, s.YawRate, s.LevelRate = 0.55, 0.75, 0.7, 4
	s.ClimbSpeed, s.ClimbResponse, s.AttitudeResponse, s.TiltInputRate = 7, 3, 10, 3
	return Definition{
		Body: Body{
			Boxes:   []Part{slab(2, 1.8, 4, 0, 0, 900), slab(0.4, 0.4, 4, 0.4, -4, 60)},
			Ballast: []Part{slab(1.6, 0.2, 2, -0.8, 0.4, 540)},
		},
		Seats:      seatRows(0.45, 0, 1.8, 1, 0),
		Helicopter: &s,
	}
}

func readyPlane() Definition {
	s := drive.DefaultPlaneSettings()
	// The tail outpulls a held key before the wing stalls, so only lack of speed can stall it.
	s.StallAngle, s.Incidence, s.PitchRate, s.Stability, s.AttitudeResponse = 0.36, 0.08, 1.1, 4.5, 12
	s.Thrust, s.TopSpeed, s.StallSpeed, s.ThrottleRate = 6000, 38, 15, 0.8
	s.RollRate, s.RollLevel, s.YawRate, s.StickRate = 1.5, 1, 0.5, 6
	gear := car.DefaultSettings()
	gear.WheelRadius, gear.WheelWidth, gear.SteerFalloffSpeed = 0.3, 0.2, 4
	gear.Wheels = append(car.Axle(car.NewWheel(geom.V(1.3, -0.6, -0.5), false), 0), car.NewWheel(geom.V(0, -0.6, 2.2), true))
	return Definition{
		Body: Body{
			Boxes: []Part{slab(1.2, 1.2, 6.4, 0, 0, 800), slab(10, 0.15, 1.5, 0.675, 0.1, 150)},
		},
		Seats: seatRows(0.3, 0, 1.5, 1.2),
		Car:   &gear,
		Plane: &s,
	}
}

func readyRocket() Definition {
	s := drive.DefaultRocketSettings()
	// Small fins leave the stick in charge at speed.
	s.Stability, s.Upright, s.ThrottleRate, s.AttitudeResponse = 0.6, 0.6, 0.8, 6
	return Definition{
		Body: Body{
			Boxes: []Part{slab(1.6, 8, 1.6, 0, 0, 2000), slab(3.6, 0.6, 3.6, -3.9, 0, 1500)},
		},
		Seats:  []Seat{{geom.V(0, 2.5, 0), geom.V(2.6, -3.5, 0)}},
		Rocket: &s,
	}
}

func readyHover() Definition {
	s := drive.DefaultHoverSettings()
	// Enough push to hold its speed through a full turn.
	s.Acceleration, s.Grip, s.YawRate, s.TurnInputRate = 26, 3, 1.1, 6
	return Definition{
		Body:  Body{Boxes: []Part{slab(2.6, 0.9, 4.4, 0, 0, 1000)}},
		Seats: seatRows(0.5, 0.5, 2, 0.3),
		Hover: &s,
	}
}
