package physics

import (
	"time"

	"github.com/motorpool/motorpool/core"
)

// Every step has the same length, whatever the host's tick rate.
const (
	StepRate    = 60             // steps a second
	StepSeconds = 1.0 / StepRate // s
)

// How many bodies one call of a parallel-for's function takes.
const minTask, maxTask = 16, 128

// Step runs exactly one step. It is refused only from inside a terrain's callback.
func (s *Space) Step() error { return s.run(1) }

// Advance runs the steps that fit in the time that has passed, keeps the
// remainder for next time, and returns how many it ran. After a stall it runs
// [Config.MaxCatchUp] steps and drops the rest.
func (s *Space) Advance(elapsed time.Duration) (int, error) {
	if s.stepping {
		return 0, core.ErrInCallback
	}
	if elapsed < 0 {
		return 0, core.ErrOutOfRange.Because("elapsed is %v, and must not be negative", elapsed)
	}
	// A sixtieth of a second is no whole number of nanoseconds, so a step may run a microsecond early.
	const step, early = int64(time.Second), int64(time.Microsecond) * StepRate
	s.owed += int64(min(elapsed, 24*time.Hour)) * StepRate
	due := (s.owed + early) / step
	s.owed -= due * step
	steps := int(min(due, int64(s.config.MaxCatchUp)))
	return steps, s.run(steps)
}

// Remainder returns the time that Advance has been given and has not yet run.
func (s *Space) Remainder() time.Duration { return time.Duration(max(s.owed, 0) / StepRate) }

func (s *Space) run(steps int) error {
	if s.stepping {
		return core.ErrInCallback
	}
	s.stepping = true
	defer func() { s.stepping = false }()
	s.impacts, s.settled = s.impacts[:0], s.settled[:0]
	for range steps {
		s.step()
	}
	return nil
}

// step does in parallel all that concerns one body alone, which on an open road is everything.
func (s *Space) step() {
	s.steps++
	s.roster.update()
	s.shareOut()
	s.reserve()
	s.each(s.phases[0])
	for _, w := range s.active {
		for _, b := range w.strayed {
			s.grid.Put(b.slot, s.grid.Box(b.slot))
		}
	}
	s.each(s.phases[1])
	for _, w := range s.active {
		s.impacts = append(s.impacts, w.impacts...)
	}
	s.moveCrowds()
	for _, w := range s.active {
		for _, b := range w.bumped {
			s.refile(b)
		}
		for _, b := range w.drowsy {
			s.putToSleep(b)
		}
	}
}

// shareOut divides the awake bodies among workers, in order.
func (s *Space) shareOut() {
	bodies := s.roster.awake
	share := min(max(len(bodies)/8, minTask), maxTask)
	if s.config.ParallelFor == nil {
		share = len(bodies)
	}
	count := 0
	for ; len(bodies) > 0; count++ {
		if count == len(s.workers) {
			s.workers = append(s.workers, &worker{space: s})
		}
		taken := min(share, len(bodies))
		s.workers[count].bodies, bodies = bodies[:taken], bodies[taken:]
	}
	s.active = s.workers[:count]
}

func (s *Space) each(do func(int)) {
	switch len(s.active) {
	case 0:
	case 1:
		do(0)
	default:
		s.config.ParallelFor(len(s.active), do)
	}
}
