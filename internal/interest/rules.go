package interest

import (
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/vehicles"
)

// Rule overrides distance for one viewer of a target.
type Rule struct {
	Viewer     roster.Slot
	Visibility vehicles.Visibility
}

// rules holds the overrides of one relation. It is empty in most worlds.
type rules[Target ~uint32] struct {
	byPair   map[Pair[Target]]vehicles.Visibility
	byTarget map[Target][]roster.Slot
	byViewer map[roster.Slot][]Target
}

// SetRules replaces all the overrides of a target.
func (r *Relation[Target]) SetRules(target Target, rules []Rule) {
	all := &r.rules
	r.reviewTarget(target)
	for _, viewer := range all.byTarget[target] {
		delete(all.byPair, Pair[Target]{viewer, target})
		if all.byViewer[viewer], _ = dense.Without(all.byViewer[viewer], target); len(all.byViewer[viewer]) == 0 {
			delete(all.byViewer, viewer)
		}
	}
	delete(all.byTarget, target)
	if all.byPair == nil && len(rules) > 0 {
		all.byPair, all.byTarget, all.byViewer = map[Pair[Target]]vehicles.Visibility{}, map[Target][]roster.Slot{}, map[roster.Slot][]Target{}
	}
	for _, rule := range rules {
		all.byPair[Pair[Target]{rule.Viewer, target}] = rule.Visibility
		all.byTarget[target] = append(all.byTarget[target], rule.Viewer)
		all.byViewer[rule.Viewer] = append(all.byViewer[rule.Viewer], target)
	}
	r.reviewTarget(target)
}

// reviewTarget and reviewViewer look again at the pairs that have a rule, for which no radius is crossed.
func (r *Relation[Target]) reviewTarget(target Target) {
	for _, viewer := range r.rules.byTarget[target] {
		r.review(viewer, target)
	}
}

func (r *Relation[Target]) reviewViewer(viewer roster.Slot) {
	for _, target := range r.rules.byViewer[viewer] {
		r.review(viewer, target)
	}
}

func (r *Relation[Target]) review(viewer roster.Slot, target Target) {
	r.enqueue(viewer, target)
	r.leaving = append(r.leaving, Pair[Target]{viewer, target})
}
