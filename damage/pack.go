package damage

import "github.com/motorpool/motorpool/internal/pack"

// Pack codes the ledger for another node of a cluster, with what it needs to judge reports if whole is set. Only a World can call it.
func (l *Ledger) Pack(c *pack.Coder, whole bool) {
	s := &l.state
	var cells [CellCount]*float64
	for i := range cells {
		cells[i] = &s.Body[i]
	}
	c.Floats(&s.Health)
	c.Floats(cells[:]...)
	pack.Uint(c, &s.Glass)
	pack.Uint(c, &s.Lights)
	pack.Uint(c, &s.Tires)
	c.Bools(&s.Destroyed, &s.Exploded)
	pack.Uint(c, &l.stamp.Repairs, &l.stamp.Healed)
	if whole {
		pack.Pointer(c, &l.repaired, func(r *repairLog) { r.pack(c) })
	}
	c.Check(s.Validate())
}

func (r *repairLog) pack(c *pack.Coder) {
	pack.Uint(c, &r.latest, &r.health)
	for _, log := range [...][]uint64{r.cells[:], r.glass[:], r.lights[:], r.tires[:]} {
		for i := range log {
			pack.Uint(c, &log[i])
		}
	}
}

// SkipStamps passes over stamps that a lost copy of the ledger may have issued.
func (l *Ledger) SkipStamps(count uint64) {
	l.stamp.Repairs += count
	l.stamp.Healed += count
}
