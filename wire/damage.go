package wire

import (
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/quantise"
)

// firstTires is how many tyres a damage layout holds. A client of the first release
// refuses more, so the others follow at the end of the message, where it skips them.
const firstTires = 4

func hasLaterTires(s *damage.State) bool { return s.Tires>>firstTires != 0 }

// laterTires codes the tyres that [coder.damage] leaves out.
func (c *coder) laterTires(s *damage.State) {
	later := s.Tires >> firstTires
	varint(c, &later)
	if c.reading {
		s.Tires |= later << firstTires
	}
}

// lastDamage codes a stamp and a whole state, as the end of a message.
func (c *coder) lastDamage(stamp *damage.Stamp, s *damage.State) {
	moreTires := hasLaterTires(s)
	if !c.damage(stamp, s, moreTires) {
		return
	}
	c.bits(&moreTires)
	if moreTires {
		c.laterTires(s)
	}
}

// damage codes a stamp and a state, leaving out the parts that are intact. It also codes
// and returns whether the message is extended: it then ends with flags, and the fields that they announce.
func (c *coder) damage(stamp *damage.Stamp, s *damage.State, extended bool) bool {
	varint(c, &stamp.Repairs)
	varint(c, &stamp.Healed)
	if c.reading {
		*s = damage.Intact()
	}
	var dented damage.Cells
	for i, depth := range &s.Body {
		if depth != 0 && quantise.PackDent(depth) != 0 {
			dented |= 1 << i
		}
	}
	hurt := s.Health != 1
	bent := dented != 0
	tires := uint8(s.Tires % (1 << firstTires))
	broken := s.Glass != 0 || s.Lights != 0 || tires != 0
	c.bits(&s.Destroyed, &s.Exploded, &hurt, &bent, &broken, &extended)
	if hurt {
		health := quantise.PackHealth(s.Health)
		u16(c, &health)
		if c.reading {
			s.Health = health.Value()
		}
	}
	if bent {
		c.dents(dented, &s.Body)
	}
	if broken {
		varint(c, &s.Glass)
		varint(c, &s.Lights)
		u8(c, &tires)
	}
	if c.reading {
		s.Tires = damage.Tires(tires % (1 << firstTires))
	}
	return extended
}

func (c *coder) dents(dented damage.Cells, body *damage.Body) {
	u32(c, &dented)
	if dented > damage.AllCells {
		c.fail(damage.Parts{Cells: dented}.Validate())
	}
	for i := range body {
		if !dented.Has(i) {
			continue
		}
		dent := quantise.PackDent(body[i])
		u8(c, &dent)
		if c.reading {
			body[i] = dent.Value()
		}
	}
}
