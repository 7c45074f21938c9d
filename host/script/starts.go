package script

import (
	"errors"
	"fmt"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/host/internal/resource"
)

// maxRemovedBeforeStart is how many removals may wait in the world's queue of events when
// a resource starts. With as many vehicles coming back, the queue keeps room for its scripts.
const maxRemovedBeforeStart = 100_000

// starts follows the vehicles that go and return with their resources. Each is an event,
// and only the host can drain those, so a large resource may need more than one tick to start.
type starts struct {
	waiting []starting // in order
	// Since the last tick:
	moved   int  // vehicles removed or restored, whose events are no handler's echo
	removed int  // of those
	begun   bool // a resource has started
}

// starting is a compiled resource whose scripts have not run.
type starting struct {
	instance *resource.Instance
	api      *bind.Server
}

// begin brings back a resource's vehicles and runs its scripts, now or in a later tick.
func (e *Engine) begin(s starting) error {
	s.api.Owner = e.world.Owner(s.instance.Name)
	s.instance.Release = func() error {
		if err := e.grants.Revoke(s.api); err != nil {
			return err
		}
		before := e.world.Vehicles().Count()
		err := e.release(s)
		removed := before - e.world.Vehicles().Count()
		e.starts.moved += removed
		e.starts.removed += removed
		return err
	}
	if len(e.starts.waiting) == 0 && e.starts.removed <= maxRemovedBeforeStart {
		if settled, err := e.tryStart(s, false); settled {
			return err
		}
	}
	e.starts.waiting = append(e.starts.waiting, s)
	return nil
}

func (e *Engine) release(s starting) error {
	if s.instance.Reloading {
		return s.api.Owner.Reset()
	}
	e.config.Storage.Keep(e.world, s.api.Owner)
	return s.api.Owner.Close()
}

// tryStart reports false if the queue of events filled up first. One that has had to wait
// runs in the tick after its last vehicle is back, so that its scripts find room in the queue.
func (e *Engine) tryStart(s starting, hasWaited bool) (settled bool, err error) {
	before := e.world.Vehicles().Count()
	err = e.config.Storage.Restore(s.api.Owner)
	restored := e.world.Vehicles().Count() - before
	e.starts.moved += restored
	switch {
	case errors.Is(err, core.ErrEventsFull), err == nil && hasWaited && restored > 0:
		return false, nil
	case err != nil:
		return true, errors.Join(fmt.Errorf("restoring the vehicles of %s: %w", s.instance.Name, err), s.abandon())
	}
	e.starts.begun = true
	return true, e.group.Start(s.instance)
}

func (s starting) abandon() error {
	defer s.instance.Discard()
	return s.instance.Release()
}

// continueStarts runs once a tick, when the host has drained the events.
func (e *Engine) continueStarts() {
	e.starts.moved, e.starts.removed = 0, 0
	for len(e.starts.waiting) > 0 {
		next := e.starts.waiting[0]
		e.starts.waiting = e.starts.waiting[1:] // its scripts may start or stop others
		settled, err := e.tryStart(next, true)
		if !settled {
			e.starts.waiting = slices.Insert(e.starts.waiting, 0, next)
			return
		}
		if err != nil {
			e.config.logger().Error("a resource did not start", "resource", next.instance.Name, "error", err)
		}
	}
}

// find returns the instance of a name that runs or waits to start, or nil.
func (e *Engine) find(name string) *resource.Instance {
	for _, s := range e.starts.waiting {
		if s.instance.Name == name {
			return s.instance
		}
	}
	return e.group.Find(name)
}

// instances lists those that run, and then those that wait to start.
func (e *Engine) instances() []*resource.Instance {
	all := slices.Clip(e.group.Running())
	for _, s := range e.starts.waiting {
		all = append(all, s.instance)
	}
	return all
}

// stopInstance stops one that runs or waits to start.
func (e *Engine) stopInstance(in *resource.Instance) error {
	i := slices.IndexFunc(e.starts.waiting, func(s starting) bool { return s.instance == in })
	if i < 0 {
		return e.group.Stop(in)
	}
	cancelled := e.starts.waiting[i]
	e.starts.waiting = slices.Delete(e.starts.waiting, i, i+1)
	return cancelled.abandon()
}
