package physics

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// freeAxle returns a pair of wheels that neither steer nor drive.
func freeAxle(x, y, z float64) []car.Wheel {
	w := car.NewWheel(geom.V(x, y, z), false)
	w.DriveShare, w.Grip = 0, 1.2 // more than the front of what tows it, so that it follows
	return car.Axle(w, 0)
}

// beside returns a part moved to the left by x.
func beside(p Part, x float64) Part {
	p.Min.X += x
	p.Max.X += x
	return p
}

// readyTrailer is level on the ready car's hitch, and puts about 50 kg on it.
func readyTrailer() Definition {
	s := car.DefaultSettings()
	s.WheelRadius, s.WheelWidth, s.SuspensionMax, s.SuspensionFrequency, s.SuspensionDamping = 0.3, 0.18, 0.3, 2, 0.7
	s.BrakeTorque, s.AntiRoll, s.ABS = 1000, 15000, true
	s.Wheels = freeAxle(0.85, 0, -0.15)
	return Definition{
		Body: Body{
			Boxes:   []Part{slab(1.5, 0.3, 2.5, 0, 0, 330), slab(0.15, 0.1, 1.1, -0.1, 1.8, 20)},
			Ballast: []Part{slab(1.3, 0.1, 1.4, -0.1, -0.05, 400)},
		},
		Coupler: &geom.Vec{Y: -0.2, Z: 2.45},
		Car:     &s,
	}
}

// readySemi has the engine, brakes and rear springs for a laden semitrailer.
func readySemi() Definition {
	s := car.DefaultSettings()
	s.WheelRadius, s.WheelWidth, s.SuspensionMax, s.SuspensionDamping = 0.52, 0.4, 0.35, 0.7
	s.EngineTorque, s.MaxRPM, s.ShiftTime, s.AntiRoll, s.DifferentialRatio = 240, 3600, 0.3, 40000, 4
	s.Gears, s.ReverseGears = []float64{8.5, 6.2, 4.6, 3.4, 2.6, 2, 1.6}, []float64{-8.5}
	s.BrakeTorque, s.SteerFalloffSpeed, s.SteerRate, s.MaxSteerAngle, s.ABS = 1900, 4, 2, 0.7, true
	rear := car.NewWheel(geom.V(1, 0.15, -0.9), false)
	rear.SuspensionFrequency, rear.BrakeTorque = core.Some(2.9), core.Some(900.0)
	last := rear
	last.Mount.Z, last.SuspensionFrequency = -2.2, core.Some(4.8) // it has little of the semi's own weight
	s.Wheels = slices.Concat(car.Axle(tunedWheel(1, 0.15, 2.2, true, 0, 0.8), 0), car.Axle(rear, 0), car.Axle(last, 0))
	s.SuspensionFrequency = 1.9
	return Definition{
		Body: Body{
			Boxes:   []Part{slab(2.4, 0.3, 6.4, 0, 0, 4000), slab(2.4, 2.4, 1.9, 1.35, 2.25, 1300)},
			Ballast: []Part{slab(1, 0.6, 1.6, 0.2, 1.6, 2200)},
		},
		Seats: seatRows(0.6, 1.4, 2, 2.3),
		Hitch: &geom.Vec{Y: 0.6, Z: -1.2},
		Car:   &s,
	}
}

// readySemitrailer is a flat bed for 25 t. Unhitched, it stands on legs, high enough for the semi to back under.
func readySemitrailer() Definition {
	s := car.DefaultSettings()
	s.WheelRadius, s.SuspensionMax, s.SuspensionFrequency, s.SuspensionDamping = 0.52, 0.35, 2.6, 0.8
	s.BrakeTorque, s.AntiRoll, s.ABS = 1100, 150000, true
	s.Wheels = slices.Concat(freeAxle(1.05, -0.6, -2.6), freeAxle(1.05, -0.6, -3.9), freeAxle(1.05, -0.6, -5.2))
	leg := slab(0.2, 1.1, 0.2, -0.7, 2.9, 50)
	return Definition{
		Body: Body{
			Boxes:   []Part{slab(2.5, 0.3, 13, 0, 0, 4400), beside(leg, 0.8), beside(leg, -0.8)},
			Ballast: []Part{slab(2, 0.4, 3.6, -0.8, -3.9, 2500)},
		},
		Coupler: &geom.Vec{Y: -0.2, Z: 5.5},
		Car:     &s,
	}
}

// readyFerry has a deck of 11 by 40 m that is open at both ends, at a height of 1.25 m in its grid.
func readyFerry() Definition {
	s := drive.DefaultBoatSettings()
	s.Propeller, s.Rudder, s.Keel = geom.V(0, -0.7, -18), geom.V(0, -0.7, -19), geom.V(0, -0.7, -1)
	s.TopSpeed, s.Thrust, s.ReverseShare = 17, 1500, 0.5
	s.RudderForce, s.OutboardAngle, s.ThrottleRate = 900, 0.3, 0.5
	s.MaxCoastDrag = 1.5 // so that braked cars hold on its deck
	bulwark := slab(0.5, 1, 36, 1.75, 0, 3000)
	return Definition{
		Body: Body{
			Boxes: []Part{
				slab(12, 2.5, 40, 0, 0, 150_000), beside(bulwark, 5.75), beside(bulwark, -5.75),
				slab(12, 2, 4, 7.25, 0, 6000), beside(slab(0.5, 4, 4, 4.25, 0, 1000), 5.75), beside(slab(0.5, 4, 4, 4.25, 0, 1000), -5.75),
			},
			Ballast: []Part{slab(10, 0.4, 32, -1, 0, 136_000)},
		},
		Seats: []Seat{{geom.V(0, 7.3, 1), geom.V(4.8, 1.3, 0)}},
		Boat:  &s,
	}
}
