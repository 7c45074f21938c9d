package frame

import (
	"slices"

	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/vehicles"
)

type pair struct{ viewer, vehicle entity.Row }

// rule overrides distance for one viewer of a vehicle.
type rule struct {
	viewer     entity.Row
	visibility vehicles.Visibility
}

type override struct {
	radii Radii
	rules []rule
}

// overrides holds the vehicles that do not stream by the world's radii alone. It is empty in most worlds.
type overrides struct {
	byVehicle   map[entity.Row]override
	byPair      map[pair]vehicles.Visibility
	alwaysShown map[entity.Row][]entity.Row // vehicles, by viewer
	shownAt     map[pair]int                // the index in alwaysShown, as one viewer may be shown every vehicle
}

func newOverrides() overrides {
	return overrides{map[entity.Row]override{}, map[pair]vehicles.Visibility{}, map[entity.Row][]entity.Row{}, map[pair]int{}}
}

func (o *overrides) add(vehicle entity.Row, added override) {
	o.byVehicle[vehicle] = added
	for _, r := range added.rules {
		o.byPair[pair{r.viewer, vehicle}] = r.visibility
		if r.visibility == vehicles.Always {
			o.shownAt[pair{r.viewer, vehicle}] = len(o.alwaysShown[r.viewer])
			o.alwaysShown[r.viewer] = append(o.alwaysShown[r.viewer], vehicle)
		}
	}
}

func (o *overrides) remove(vehicle entity.Row) {
	for _, r := range o.byVehicle[vehicle].rules {
		delete(o.byPair, pair{r.viewer, vehicle})
		if r.visibility == vehicles.Always {
			o.removeShown(pair{r.viewer, vehicle})
		}
	}
	delete(o.byVehicle, vehicle)
}

func (o *overrides) removeShown(p pair) {
	shown, at := o.alwaysShown[p.viewer], o.shownAt[p]
	o.shownAt[pair{p.viewer, shown[len(shown)-1]}] = at
	delete(o.shownAt, p)
	o.alwaysShown[p.viewer] = dense.Drop(shown, at)
	if len(shown) == 1 {
		delete(o.alwaysShown, p.viewer)
	}
}

// withheld reports whether a vehicle may be out of the view of somebody within the world's radius of it.
func (x *Index) withheld(vehicle entity.Row) bool {
	if !x.Places[vehicle].Overridden {
		return false
	}
	o := x.overrides.byVehicle[vehicle]
	return o.radii.In < x.In || slices.ContainsFunc(o.rules, func(r rule) bool { return r.visibility == vehicles.Never })
}

// AppendDistantViewers appends the viewers who are shown an entity at any distance.
func (x *Index) AppendDistantViewers(viewers []entity.Row, row entity.Row) []entity.Row {
	first := len(viewers)
	if len(x.Exceptions.aboard) > 0 {
		viewers = append(viewers, x.Exceptions.aboard[x.Places[row].Root]...)
	}
	aboard := viewers[first:]
	if !x.Places[row].Overridden {
		return viewers
	}
	for _, r := range x.overrides.byVehicle[row].rules {
		if r.visibility == vehicles.Always && !slices.Contains(aboard, r.viewer) {
			viewers = append(viewers, r.viewer)
		}
	}
	return viewers
}
