package border

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
)

// Ref names a vehicle or a person in every world of a cluster.
type Ref struct {
	Kind entity.Kind
	ID   uint64
}

// VehicleRef names a vehicle.
func VehicleRef(id core.VehicleID) Ref { return Ref{entity.Vehicle, uint64(id)} }

// PlayerRef names a person.
func PlayerRef(id core.PlayerID) Ref { return Ref{entity.Person, uint64(id)} }

func refOf(e *entity.Entity) Ref {
	if e.Kind == entity.Person {
		return PlayerRef(e.PlayerID())
	}
	return VehicleRef(e.VehicleID())
}

// Compare orders vehicles before people, and each by id.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(cmp.Compare(r.Kind, other.Kind), cmp.Compare(r.ID, other.ID))
}

// Pack codes a ref that is not zero.
func (r *Ref) Pack(c *pack.Coder) {
	pack.Uint(c, &r.Kind)
	pack.Uint(c, &r.ID)
	if r.ID == 0 || r.Kind != entity.Vehicle && r.Kind != entity.Person {
		c.Check(core.ErrMalformed.Because("kind %d and id %d name no vehicle or person", r.Kind, r.ID))
	}
}

// rowIn returns None if a table lacks the entity.
func (r Ref) rowIn(table *entity.Table) entity.Row {
	if r.Kind == entity.Person {
		return table.Person(core.PlayerID(r.ID))
	}
	if row, exists := table.Vehicle(core.VehicleID(r.ID)); exists {
		return row
	}
	return entity.None
}
