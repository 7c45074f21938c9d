package car

import "slices"

// Laden returns the rig under a heavier chassis. Its role stays, and its engine, brakes and springs are as strong as before.
func (r *Rig) Laden(chassis Chassis) (*Rig, error) {
	chassis.Role = r.chassis.Role
	if err := chassis.validate(); err != nil {
		return nil, err
	}
	own := r.chassis.Mass / chassis.Mass
	laden := *r
	laden.setChassis(chassis)
	laden.peakTorque *= own
	laden.flywheel *= own
	laden.evenLoad *= own
	laden.air.drag *= own
	laden.air.downforce *= own
	laden.air.pitch = laden.agility.X.Scale(own * r.air.pitch.X / r.agility.X.X)
	laden.wheels = slices.Clone(r.wheels)
	for i := range laden.wheels {
		w := &laden.wheels[i]
		for _, perKilogram := range [...]*float64{&w.stiffness, &w.damping, &w.antiRoll, &w.brake, &w.handBrake, &w.inertia} {
			*perKilogram *= own
		}
	}
	return &laden, nil
}
