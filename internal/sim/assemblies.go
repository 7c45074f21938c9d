package sim

import (
	"slices"

	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/rigging"
)

// assembly is a root and its members, parents first, and what a space holds for each. It never changes.
type assembly struct {
	rows    []entity.Row
	members []rigging.Member
	parts   []rigging.Part
	bodies  []entity.Row // those that have a body of their own
	dynamic int          // parts that physics can move
}

// assemblies plans assemblies, and allocates only for those that have changed.
type assemblies struct {
	*Config
	planner rigging.Planner
	rows    []entity.Row
	members []rigging.Member
}

// list returns a root and its members, until the next call.
func (as *assemblies) list(root entity.Row) []entity.Row {
	as.rows = as.Table.AppendAssembly(as.rows[:0], root)
	return as.rows
}

// plan returns the assembly of some rows, which is the former one if that still fits.
func (as *assemblies) plan(rows []entity.Row, former *assembly) *assembly {
	as.members = as.members[:0]
	for _, row := range rows {
		v := as.Vehicles.At(row)
		attachment, _ := as.Vehicles.Attachment(row)
		as.members = append(as.members, rigging.Member{ID: v.ID, Model: v.Physics, Attachment: attachment})
	}
	if former != nil && slices.Equal(former.members, as.members) {
		return former
	}
	a := &assembly{rows: slices.Clone(rows), members: slices.Clone(as.members), parts: as.planner.Plan(as.members, as.StandIn)}
	for i := range a.parts {
		if a.parts[i].Model != nil {
			a.bodies = append(a.bodies, rows[i])
		}
		if a.parts[i].IsDynamic() {
			a.dynamic++
		}
	}
	return a
}
