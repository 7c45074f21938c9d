package stats

import (
	"time"

	"github.com/motorpool/motorpool/core"
)

// Pool names one of a player's two pools.
type Pool string

// The pools.
const (
	Health  Pool = "health"
	Stamina Pool = "stamina"
)

func (p Pool) check() error {
	if p != Health && p != Stamina {
		return core.ErrUnknownName.Because("pool is %q, and must be %q or %q", p, Health, Stamina)
	}
	return nil
}

// Reading is one pool at one moment.
type Reading struct {
	Value, Max   float64       // points
	Fraction     float64       // 0..1
	RegenEnabled bool          // the switch
	RegenRate    float64       // points a second
	RegenDelay   time.Duration // from a loss until regeneration resumes
	Regenerating bool          // the value is rising now
}

// PoolState is one pool of a [State].
type PoolState struct {
	Value, Max   Points
	RegenEnabled bool
	RegenStep    Points        // gained each millisecond
	RegenDelay   time.Duration // whole milliseconds
	Wait         time.Duration // what is left of the delay; whole milliseconds
}

func (p PoolState) read(halted bool) Reading {
	return Reading{
		Value:        p.Value.Float(),
		Max:          p.Max.Float(),
		Fraction:     float64(p.Value) / float64(max(p.Max, 1)),
		RegenEnabled: p.RegenEnabled,
		RegenRate:    p.rate(),
		RegenDelay:   p.RegenDelay,
		Regenerating: p.refills(halted) && p.Wait == 0,
	}
}

func (p PoolState) rate() float64 { return (p.RegenStep * 1000).Float() }

// refills reports whether the value will rise if it is left alone.
func (p PoolState) refills(halted bool) bool {
	return !halted && p.RegenEnabled && p.RegenStep > 0 && p.Value < p.Max
}

// stepsToFull is how many milliseconds of regeneration fill a pool that refills.
func (p PoolState) stepsToFull() int64 { return int64((p.Max-p.Value-1)/p.RegenStep) + 1 }

func (p *PoolState) pass(elapsed time.Duration, halted bool) {
	waited := min(elapsed, p.Wait)
	p.Wait -= waited
	if !p.refills(halted) {
		return
	}
	// Comparing times first keeps the product from overflowing.
	if steps := (elapsed - waited).Milliseconds(); steps < p.stepsToFull() {
		p.Value += p.RegenStep * Points(steps)
	} else {
		p.Value = p.Max
	}
}

// lose subtracts what there is of amount, and starts the delay again.
func (p *PoolState) lose(amount Points) {
	if amount > 0 {
		p.Value, p.Wait = max(p.Value-amount, 0), p.RegenDelay
	}
}

func (p *PoolState) set(value Points) {
	p.lose(p.Value - value)
	p.Value = min(value, p.Max)
}
