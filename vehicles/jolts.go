package vehicles

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
)

const (
	minJolt         = 1   // m/s beyond what tyres can do
	maxTyreGrip     = 15  // m/s²
	maxJoltsPerTick = 256 // the rest are dropped
)

// noteJolt lists a change of a leased vehicle's velocity that only a blow explains. It is called before the change.
func (l *leases) noteJolt(e *entry, velocity geom.Vec, date core.Time) {
	change := velocity.Sub(e.Velocity)
	least := minJolt + float64(maxTyreGrip*date.Sub(e.Date).Seconds())
	if change.Dot(change) > least*least && len(l.jolts) < maxJoltsPerTick {
		l.jolts = append(l.jolts, entity.Jolt{Vehicle: e.ID, Change: change})
	}
}

// TakeJolts returns the jolts since the last call, borrowed until the next sample.
func (s rows) TakeJolts() []entity.Jolt {
	jolts := s.registry.leases.jolts
	s.registry.leases.jolts = jolts[:0]
	return jolts
}
