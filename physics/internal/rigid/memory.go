package rigid

import "github.com/motorpool/motorpool/geom"

// Load is what a contact carried in one step. Starting the next step from it
// lets a tall stack stand, which solving from nothing would take too long to.
type Load struct {
	arm, drag geom.Vec
	impulse   float64
}

// Load returns what the contact carries now.
func (c *Contact) Load() Load { return Load{c.armA, c.drag, c.Impulse} }

// Resume takes up a load if it was at about the same point, and reports whether it did.
func (c *Contact) Resume(load *Load) bool {
	const near = 0.03 // m
	if load.arm.DistSq(c.armA) > near*near {
		return false
	}
	c.Impulse, c.drag = load.impulse, load.drag.AddScaled(c.Normal, -load.drag.Dot(c.Normal))
	c.push(c.drag.AddScaled(c.Normal, c.Impulse))
	return true
}

func (c *Contact) push(impulse geom.Vec) {
	c.A.Push(&c.A.Motion, c.armA, impulse)
	if c.B.InvMass > 0 {
		c.B.Push(&c.B.Motion, c.armB, impulse.Neg())
	}
}
