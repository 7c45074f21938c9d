package damage

// repairLog holds, for each part, the number of the repair that last touched it.
type repairLog struct {
	latest uint64
	health uint64
	cells  [CellCount]uint64
	glass  [32]uint64
	lights [32]uint64
	tires  [64]uint64
}

func (r *repairLog) record(parts Parts, repair uint64) {
	r.latest = repair
	if parts.Health || parts.Wreck {
		r.health = repair
	}
	mark(r.cells[:], parts.Cells, repair)
	mark(r.glass[:], parts.Glass, repair)
	mark(r.lights[:], parts.Lights, repair)
	mark(r.tires[:], parts.Tires, repair)
}

// since returns the parts that were repaired after the stamp was taken.
func (r *repairLog) since(stamp Stamp) Parts {
	if r == nil || r.latest <= stamp.Repairs {
		return Parts{}
	}
	return Parts{
		Wreck:  r.health > stamp.Repairs, // destroyed and exploded are claims on health
		Cells:  markedAfter[Cells](r.cells[:], stamp.Repairs),
		Glass:  markedAfter[Glass](r.glass[:], stamp.Repairs),
		Lights: markedAfter[Lights](r.lights[:], stamp.Repairs),
		Tires:  markedAfter[Tires](r.tires[:], stamp.Repairs),
	}
}

func mark[Mask ~uint32 | ~uint64](log []uint64, mask Mask, repair uint64) {
	for bit := range log {
		if mask>>bit&1 != 0 {
			log[bit] = repair
		}
	}
}

func markedAfter[Mask ~uint32 | ~uint64](log []uint64, seen uint64) (mask Mask) {
	for bit, repair := range log {
		if repair > seen {
			mask |= 1 << bit
		}
	}
	return mask
}
