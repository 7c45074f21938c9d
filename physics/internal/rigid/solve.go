package rigid

const (
	tolerance   = 1e-3  // m/s of error at which the solver stops early
	slop        = 0.005 // m of overlap that is left alone, so that resting contacts last
	nudgeShare  = 0.4   // of an overlap that one step removes
	nudgeSpeed  = 4     // m/s at most
	nudgePasses = 3
)

// Solve changes the bodies' motion so that no contact closes by more than its gap.
func Solve(contacts []Contact, passes int) {
	for range passes {
		worst := 0.0
		for i := range contacts {
			if removed := contacts[i].solve(); removed > worst {
				worst = removed
			}
		}
		if worst < tolerance*tolerance {
			return
		}
	}
}

// Separate sets the nudges that ease overlapping bodies apart in a step of dt seconds.
func Separate(contacts []Contact, dt float64) {
	for range nudgePasses {
		pushed := false
		for i := range contacts {
			if c := &contacts[i]; c.gap < 0 {
				pushed = c.separate(min((-c.gap-slop)*nudgeShare/dt, nudgeSpeed)) || pushed
			}
		}
		if !pushed {
			return
		}
	}
}

func (c *Contact) separate(speed float64) (pushed bool) {
	lack := speed - c.A.Nudge.at(c.armA).Sub(c.B.Nudge.at(c.armB)).Dot(c.Normal)
	if c.nudge == 0 && lack <= 0 {
		return false
	}
	if c.normalMass == 0 {
		c.weigh()
	}
	change := max(lack*c.normalMass, -c.nudge)
	c.nudge += change
	c.A.Push(&c.A.Nudge, c.armA, c.Normal.Scale(change))
	if c.B.InvMass > 0 {
		c.B.Push(&c.B.Nudge, c.armB, c.Normal.Scale(-change))
	}
	return true
}

// Close takes from each gap what a step at the present motion closes. Solving
// again then finishes a blow in the step where it lands, not half in the next.
func Close(contacts []Contact) {
	for i := range contacts {
		if c := &contacts[i]; c.least < 0 {
			c.least = min(c.least-c.relative().Dot(c.Normal), 0)
		}
	}
}

// SolveBlows is a quicker Solve that leaves out the contacts that approached at under speed.
func SolveBlows(contacts []Contact, speed float64, passes int) {
	for range passes {
		for i := range contacts {
			if c := &contacts[i]; c.Approach >= speed {
				c.solve()
			}
		}
	}
}
