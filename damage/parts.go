package damage

import "github.com/motorpool/motorpool/core"

// Parts selects parts of a vehicle to repair.
type Parts struct {
	Health bool
	Cells  Cells
	Glass  Glass
	Lights Lights
	Tires  Tires
	Wreck  bool // clears destroyed and exploded, and takes Health with it
}

// Validate refuses cells that do not exist.
func (p Parts) Validate() error { return p.Cells.validate("cells") }

// Scope names a usual choice of [Parts]. The empty scope is [ScopeFull].
type Scope string

// The scopes of a repair.
const (
	ScopeFull       Scope = "full" // everything, and the only one that revives a wreck
	ScopeGlass      Scope = "glass"
	ScopeBody       Scope = "body"
	ScopeLights     Scope = "lights"
	ScopeTires      Scope = "tires"
	ScopeVisual     Scope = "visual"     // glass, body and lights
	ScopeMechanical Scope = "mechanical" // health and tyres
)

// Parts returns what the scope repairs.
func (s Scope) Parts() (Parts, error) {
	switch s {
	case ScopeFull, "":
		return Parts{Health: true, Cells: AllCells, Glass: AllGlass, Lights: AllLights, Tires: AllTires, Wreck: true}, nil
	case ScopeGlass:
		return Parts{Glass: AllGlass}, nil
	case ScopeBody:
		return Parts{Cells: AllCells}, nil
	case ScopeLights:
		return Parts{Lights: AllLights}, nil
	case ScopeTires:
		return Parts{Tires: AllTires}, nil
	case ScopeVisual:
		return Parts{Cells: AllCells, Glass: AllGlass, Lights: AllLights}, nil
	case ScopeMechanical:
		return Parts{Health: true, Tires: AllTires}, nil
	}
	return Parts{}, core.ErrUnknownName.Because(
		"scope is %q, and must be full, glass, body, lights, tires, visual or mechanical", string(s))
}

// repair returns s with the parts as new.
func (p Parts) repair(s State) State {
	if p.Health || p.Wreck {
		s.Health = 1
	}
	for i := range s.Body {
		if p.Cells.Has(i) {
			s.Body[i] = 0
		}
	}
	s.Glass &^= p.Glass
	s.Lights &^= p.Lights
	s.Tires &^= p.Tires
	if p.Wreck {
		s.Destroyed, s.Exploded = false, false
	}
	return s
}

// Harm is damage to add to what a vehicle already has.
type Harm struct {
	Health float64 // how much is lost, 0..1
	Cells  Cells
	Depth  float64 // added to each of Cells, 0..1
	Glass  Glass
	Lights Lights
	Tires  Tires
}

// Validate refuses a harm with a value out of range.
func (h Harm) Validate() error {
	if err := core.CheckRange("health", h.Health, 0, 1); err != nil {
		return err
	}
	if err := core.CheckRange("depth", h.Depth, 0, 1); err != nil {
		return err
	}
	return Parts{Cells: h.Cells}.Validate()
}

// With returns s after a valid harm, with health and dents kept within 0..1.
func (s State) With(harm Harm) State {
	// Ten losses of 0.1 must leave nothing, and not the dust of binary fractions.
	const dust = 1e-12
	if s.Health -= harm.Health; harm.Health > 0 && s.Health < dust {
		s.Health = 0
	}
	for i := range s.Body {
		if harm.Cells.Has(i) {
			s.Body[i] = min(1, s.Body[i]+harm.Depth)
		}
	}
	s.Glass |= harm.Glass
	s.Lights |= harm.Lights
	s.Tires |= harm.Tires
	return s
}
