package physics

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

// midAir is how far, in metres, a placed aircraft must be above the ground to be flying.
const midAir = 1

// surroundings describes a body to its controllers.
func (s *Space) surroundings(b *body) (around drive.Body) {
	s.describe(&around, b)
	return around
}

// describe is surroundings in place, which saves a slow copy.
func (s *Space) describe(around *drive.Body, b *body) {
	m := b.model // the drives push in proportion to the mass, and cargo adds no force
	around.Pose, around.Center, around.Velocity, around.Spin = b.pose, m.center, b.Velocity, b.Spin
	around.Mass, around.Inertia = m.empty().mass, geom.V(m.inertia.X.X, m.inertia.Y.Y, m.inertia.Z.Z)
	around.Up, around.Gravity, around.Water = s.config.Up, s.gravity, nil
	around.EngineOff = b.engineOff()
}

// drive changes a body's velocity and spin by one step of the water, gravity and its drives but for the wheels.
func (w *worker) drive(member *member) {
	b := member.body
	s, m, in := w.space, b.model, b.input
	up := s.config.Up.Vec()
	if b.input.Shift = 0; b.wrecked {
		in = drive.EmptySeat()
	}
	if b.inHold {
		w.patch.water.boxes = w.patch.water.boxes[:0]
	}
	submerged := b.submerged(&w.patch.water)
	around := &member.around
	s.describe(around, b)
	if m.flight != drive.KindNone {
		if member.midAir && submerged == 0 {
			b.startInFlight()
		}
		b.apply(b.fly(around, in))
	}
	if b.placed {
		member.matchWheelsToDeck()
	}
	b.placed = false
	if m.definition.FuelConsumption > 0 && !around.EngineOff {
		b.burnFuel(&in)
	}
	if m.definition.Boat != nil {
		if len(w.patch.water.boxes) > 0 {
			around.Water = &w.patch.water
		}
		boat := drive.Boat{Settings: *m.definition.Boat, State: b.craft.boat}
		b.apply(boat.Step(*around, in, StepSeconds))
		b.craft.boat = boat.State
	}
	if submerged > 0 {
		b.float(submerged, up, s.gravity)
	}
	// The wheels go last, so that the tyres can hold against everything else.
	if m.rig != nil {
		if m.flight == drive.KindPlane {
			in.Jump = in.Lift == -1 && b.craft.plane.Throttle == 0
		}
		around.Velocity, around.Spin = b.Velocity, b.Spin
		member.command = in
	}
	b.Velocity = b.Velocity.AddScaled(up, -s.gravity*StepSeconds)
	b.restrain()
}

func (b *body) apply(out drive.Output) {
	b.working = b.working || out.Awake
	b.Velocity, b.Spin = b.Velocity.AddScaled(out.Force, StepSeconds/b.model.mass), b.Spin.Add(out.Spin)
	if out.Torque != (geom.Vec{}) {
		b.Spin = b.Spin.AddScaled(b.axes.Apply(b.model.invInertia.Apply(b.axes.Unapply(out.Torque))), StepSeconds)
	}
}

// fly steps the body's flying drive.
func (b *body) fly(around *drive.Body, in drive.Input) (out drive.Output) {
	d, state := &b.model.definition, &b.craft
	switch {
	case d.Plane != nil:
		plane := drive.Plane{Settings: *d.Plane, State: state.plane}
		out = plane.Step(*around, in, StepSeconds)
		state.plane = plane.State
	case d.Rocket != nil:
		rocket := drive.Rocket{Settings: *d.Rocket, State: state.rocket}
		out = rocket.Step(*around, in, StepSeconds)
		state.rocket = rocket.State
	case d.Helicopter != nil:
		helicopter := drive.Helicopter{Settings: *d.Helicopter, State: state.helicopter}
		helicopter.State.Airborne = helicopter.State.Airborne && !b.wrecked
		out = helicopter.Step(*around, in, StepSeconds)
		state.helicopter = helicopter.State
	case !b.wrecked:
		hover := drive.Hover{Settings: *d.Hover, State: state.hover}
		out = hover.Step(*around, in, StepSeconds)
		state.hover = hover.State
	}
	return out
}

func (b *body) startInFlight() {
	switch d := &b.model.definition; {
	case b.wrecked || b.engineOff():
	case d.Helicopter != nil:
		b.craft.helicopter.Rotor, b.craft.helicopter.Airborne = 1, true
	case d.Plane != nil && !b.input.Vacant:
		pace := b.Velocity.Len() / d.Plane.TopSpeed
		b.craft.plane.Throttle = min(pace*pace, 1)
	}
}
