package vehicles

import (
	"math"

	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/physics"
)

// Crashes says what a simulated impact costs, by the change in speed that it causes.
type Crashes struct {
	Off        bool
	SafeSpeed  float64 // m/s up to which it costs nothing; default 3
	WreckSpeed float64 // m/s from which it takes all health; default 35
}

// Crash dents a vehicle where a simulated impact landed and takes health,
// through the same merge as a report.
func (f *Feed) Crash(impact *physics.Impact) {
	r := f.registry
	rules := &r.rules.Crashes
	if rules.Off || impact.SpeedChange <= rules.SafeSpeed {
		return
	}
	e, err := r.beginOn(impact.Vehicle, nil)
	if err != nil || e.Flags.Has(Invulnerable) {
		return
	}
	severity := min((impact.SpeedChange-rules.SafeSpeed)/(rules.WreckSpeed-rules.SafeSpeed), 1)
	struck, beside := cellsAt(impact)
	depth := min(2*severity, 1)
	harmed := e.Damage.With(damage.Harm{Health: severity * math.Sqrt(severity), Cells: struck, Depth: depth}).
		With(damage.Harm{Cells: beside, Depth: depth / 2})
	report := damage.Report{Stamp: e.DamageStamp, State: harmed.Beyond(e.Damage)}
	_, _ = e.ledger.Apply(report, damage.Limits{Floor: r.immortalFloor(e)}) // it is made from the ledger's own state
	r.publishDamage(e, 0)
}

// cellsAt returns the cell that an impact landed in, and its neighbours along the side that was hit.
func cellsAt(impact *physics.Impact) (struck, beside damage.Cells) {
	index := func(at, low, high float64, count int) int {
		return min(max(int((at-low)/(high-low)*float64(count)), 0), count-1)
	}
	p, box := impact.Local, impact.Bounds
	layer := index(p.Y, box.Min.Y, box.Max.Y, damage.Layers)
	row := index(p.Z, box.Min.Z, box.Max.Z, damage.Rows)
	column := damage.Columns - 1 - index(p.X, box.Min.X, box.Max.X, damage.Columns) // +X is left
	for _, step := range [...]int{-1, 1} {
		r, c := row+step, column
		if row == 0 || row == damage.Rows-1 {
			r, c = row, column+step
		}
		if c >= 0 && c < damage.Columns {
			beside |= 1 << damage.Cell(layer, r, c)
		}
	}
	return 1 << damage.Cell(layer, row, column), beside
}

func (r *Registry) immortalFloor(e *entry) float64 {
	if e.Flags.Has(Immortal) {
		return r.rules.ImmortalHealth
	}
	return 0
}
