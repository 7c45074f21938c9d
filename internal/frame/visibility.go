package frame

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/quantise"
	"github.com/motorpool/motorpool/vehicles"
)

// override gives the index a vehicle's radius and its rules for single players. Those of an assembly are the same for all of it.
func (b *Builder) override(row entity.Row, vehicle *vehicles.Vehicle, changes entity.Changes) {
	x, rows := &b.Frame.Index, b.assemblyOf(row)
	radius, rules := grid.Metres(vehicle.Settings.StreamRadius), b.rulesOf(rows)
	if len(rows) > 1 {
		radius = b.longestRadius(rows)
	}
	b.setOverride(row, radius, rules)
	if changes.Has(entity.Assembly) { // each has a change of its own, which must see what it had before
		return
	}
	for _, other := range rows {
		if other != row {
			x.unlist(other)
			b.setOverride(other, radius, rules)
			x.list(other)
		}
	}
}

func (b *Builder) setOverride(row entity.Row, radius grid.Length, rules []rule) {
	x := &b.Frame.Index
	x.override(row, radius, rules)

	// Drift, the lag and the origin's rounding take some of a short record's reach.
	const slack = 200 // m
	shownAnywhere := len(x.Exceptions.aboard[row]) > 0 || slices.ContainsFunc(rules, func(r rule) bool { return r.visibility == vehicles.Always })
	b.Frame.Motion.movers[row].distant = shownAnywhere || x.Reach(row) > grid.Metres(batch.ShortReach-slack)
}

// longestRadius returns the longest stream-in radius among some vehicles, or 0 if that is the world's.
func (b *Builder) longestRadius(rows []entity.Row) (longest grid.Length) {
	usual := b.Frame.Index.In
	for _, row := range rows {
		longest = max(longest, cmp.Or(grid.Metres(b.sources.Vehicles.At(row).Settings.StreamRadius), usual))
	}
	if longest == usual {
		return 0
	}
	return longest
}

// rulesOf returns the rules for single players of an assembly, whose root comes first. Hiding wins over
// showing, but nothing is hidden from anyone aboard or from the lease holder.
func (b *Builder) rulesOf(rows []entity.Row) (rules []rule) {
	table, root := b.sources.Table, rows[0]
	for _, row := range rows {
		for _, tie := range b.sources.Vehicles.Ties(row) {
			viewer := table.Person(tie.Player)
			if viewer == entity.None { // the player is on another node
				continue
			}
			hides := tie.Visibility == vehicles.Never && table.Root(viewer) != root && tie.Player != b.sources.Vehicles.At(root).Holder
			if hides || tie.Visibility == vehicles.Always {
				rules = append(rules, rule{viewer, tie.Visibility})
			}
		}
	}
	if len(rows) == 1 {
		return rules
	}
	shows := func(r rule) uint8 { return quantise.Bit(r.visibility == vehicles.Always) }
	slices.SortFunc(rules, func(a, b rule) int { return cmp.Or(cmp.Compare(a.viewer, b.viewer), cmp.Compare(shows(a), shows(b))) })
	return slices.CompactFunc(rules, func(a, b rule) bool { return a.viewer == b.viewer })
}
