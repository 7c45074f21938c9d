package physics

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// A key is all or nothing, so these have less lock at speed, and more grip behind than in front.

func tunedWheel(x, y, z float64, front bool, driveShare, grip float64) car.Wheel {
	w := car.NewWheel(geom.V(x, y, z), front)
	w.DriveShare, w.Grip = driveShare, grip
	if !front {
		w.BrakeTorque = core.Some(500.0) // the rear wheels keep turning, and so keep it straight
	}
	return w
}

func readyCar() Definition {
	s := car.DefaultSettings()
	s.WheelRadius, s.WheelWidth, s.SuspensionMax, s.SuspensionDamping = 0.34, 0.24, 0.36, 0.55
	s.EngineTorque, s.BrakeTorque, s.AntiRoll, s.SteerFalloffSpeed = 260, 1300, 9000, 6
	s.MaxSteerAngle, s.MaxRPM, s.ShiftTime = 0.6, 7000, 0.2
	s.Wheels = slices.Concat(
		car.Axle(tunedWheel(0.82, -0.03, 1.35, true, 1, 1), 0),
		car.Axle(tunedWheel(0.82, -0.03, -1.35, false, 1, 1.2), 0),
	)
	return Definition{
		Body: Body{
			Boxes:   []Part{slab(1.8, 0.6, 4.2, 0, 0, 800), slab(1.6, 0.55, 2.1, 0.575, -0.25, 100)},
			Ballast: []Part{slab(1.4, 0.1, 3, -0.35, 0.1, 500)},
		},
		Seats: seatRows(0.4, 0.2, 1.6, 0.2, -0.7),
		Car:   &s,
	}
}

func readyTruck() Definition {
	s := car.DefaultSettings()
	s.WheelRadius, s.SuspensionMax, s.SuspensionDamping = 0.55, 0.5, 0.6
	s.EngineTorque, s.MaxRPM, s.ShiftTime, s.AntiRoll = 200, 4000, 0.35, 14000
	s.Gears, s.ReverseGears = []float64{5.2, 3.7, 2.9, 2.3, 1.9}, []float64{-5}
	s.BrakeTorque, s.SteerFalloffSpeed, s.SteerRate, s.MaxSteerAngle = 1300, 6, 2, 0.62
	s.Wheels = slices.Concat(
		car.Axle(tunedWheel(1.1, -0.1, 2.5, true, 1, 0.8), 0),
		car.Axle(tunedWheel(1.1, -0.1, -1.3, false, 1, 1), 0),
		car.Axle(tunedWheel(1.1, -0.1, -2.5, false, 1, 1), 0),
	)
	return Definition{
		Body: Body{
			Boxes:   []Part{slab(2.4, 0.9, 7.4, 0, 0, 4000), slab(2.3, 1.4, 2, 1.15, 2.6, 700)},
			Ballast: []Part{slab(1.8, 0.2, 5, -0.6, 0.2, 3300)},
		},
		Seats: seatRows(0.6, 1, 2, 2.6),
		Car:   &s,
	}
}

func readyMotorcycle() Definition {
	s := car.DefaultSettings()
	s.Kind, s.WheelRadius, s.WheelWidth, s.SuspensionMax = car.Motorcycle, 0.32, 0.16, 0.4
	s.SuspensionFrequency, s.SuspensionDamping = 2, 0.7
	s.EngineTorque, s.MaxRPM, s.DifferentialRatio, s.ShiftTime = 150, 10000, 4.6, 0.12
	s.BrakeTorque, s.HandBrakeTorque, s.SteerFalloffSpeed = 1800, 1100, 3
	s.Wheels = []car.Wheel{tunedWheel(0, 0, 0.75, true, 0, 0.9), tunedWheel(0, 0, -0.75, false, 1, 1.5)}
	s.Wheels[1].BrakeTorque = core.Some(300.0)
	return Definition{
		Body: Body{
			Boxes:   []Part{slab(0.4, 0.5, 2, 0, 0, 130)},
			Ballast: []Part{slab(0.3, 0.1, 1.2, -0.45, -0.15, 130)},
		},
		Seats: []Seat{{geom.V(0, 0.4, -0.1), geom.V(1, 0, -0.1)}, {geom.V(0, 0.45, -0.6), geom.V(-1, 0, -0.6)}},
		Car:   &s,
	}
}

func readyAmphibian() Definition {
	s := car.DefaultSettings()
	s.WheelRadius, s.WheelWidth, s.SuspensionMax = 0.45, 0.32, 0.5
	s.EngineTorque, s.BrakeTorque, s.AntiRoll, s.SteerFalloffSpeed, s.DifferentialRatio = 220, 1600, 10000, 6, 5.5
	s.Gears = s.Gears[:3]
	s.Wheels = slices.Concat(
		car.Axle(tunedWheel(1, -0.1, 1.5, true, 1, 0.9), 0),
		car.Axle(tunedWheel(1, -0.1, -1.5, false, 1, 1.1), 0),
	)
	boat := drive.DefaultBoatSettings()
	boat.Propeller, boat.Rudder, boat.Keel = geom.V(0, -0.45, -2.2), geom.V(0, -0.4, -2.4), geom.V(0, -0.35, -0.2)
	boat.TopSpeed, boat.RudderForce = 6, 1000
	return Definition{
		Body: Body{
			Boxes:   []Part{slab(2.1, 1, 4.8, 0, 0, 1100)},
			Ballast: []Part{slab(1.6, 0.1, 3.4, -0.55, 0, 1100)},
		},
		Seats: seatRows(0.45, 0.5, 1.8, 0.5, -0.6),
		Car:   &s,
		Boat:  &boat,
	}
}
