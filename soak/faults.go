package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/props"
)

const (
	longestStall = 4 * time.Second // the library promises to forgive 5 s
	longestRoute = time.Second
	// aftermath is how long a link that was bad may still hold packets back.
	aftermath = 15 * time.Second
)

// timingFaults lose or delay packets, or disturb a clock.
var timingFaults = []act[*player]{
	{"loss", 10, onLink(func(r *run, link *motorpooltest.Link) { link.Loss = r.between(0, 0.3) })},
	{"duplication", 8, onLink(func(r *run, link *motorpooltest.Link) { link.Duplicate = r.between(0, 0.5) })},
	{"reordering", 8, onLink(func(r *run, link *motorpooltest.Link) { link.Jitter = r.upTo(120 * ms) })},
	{"delay", 8, onLink(func(r *run, link *motorpooltest.Link) { link.Latency = r.upTo(400 * ms) })},
	{"route step", 4, onLink(func(r *run, link *motorpooltest.Link) { link.Latency = r.upTo(longestRoute) })},
	{"clock step", 6, func(r *run, p *player) error {
		p.clock.Step(pick[time.Duration](r.dice, 1, -1) * r.upTo(pick(r.dice, 500*ms, 5*time.Second, time.Hour)))
		p.troubled = math.MaxInt64
		return nil
	}},
	{"server clock step", 1, serving(func(r *run, _ *player) error {
		if r.now().Sub(r.checkedAt) > r.config.Tick {
			return errUnsuited
		}
		r.sim.ServerClock.Step(r.upTo(longestStall))
		return nil
	})},
	{"partition", 8, partition},
	{"clock drift", 6, func(r *run, p *player) error {
		p.gameClock.SetDrift(r.between(-0.005, 0.005))
		return nil
	}},
	{"server stall", 1, serving(func(r *run, _ *player) error {
		if r.now().Sub(r.checkedAt) > r.config.Tick {
			return errUnsuited // two in a row would be one too long
		}
		length := r.upTo(longestStall)
		r.sim.Stalled = true
		r.after(length, func() { r.sim.Stalled = false })
		return nil
	})},
}

// faults are what goes wrong, for one player or for the server.
var faults = slices.Concat(timingFaults, []act[*player]{
	{"disconnect", 6, serving(func(r *run, p *player) error {
		if p.id <= r.veterans {
			return errUnsuited
		}
		r.disconnect(p)
		return nil
	})},
	{"slow reader", 4, serving(pause)},
	{"owner restart", 1, serving(restartOwner)},
	{"events pile up", 1, serving(pileUpEvents)},
	{"save", 1, serving(func(r *run, _ *player) error {
		r.saveWorld()
		return nil
	})},
	{"lie", 70, serving(func(r *run, _ *player) error {
		for _, p := range r.players {
			if p.liar && p.welcomed() && r.oneIn(2) {
				return perform(r, "lie", lies, p)
			}
		}
		return errUnsuited
	})},
})

// serving is for a fault that needs the server to be running.
func serving(do func(*run, *player) error) func(*run, *player) error {
	return func(r *run, p *player) error {
		if r.sim.Stalled {
			return errUnsuited
		}
		return do(r, p)
	}
}

// onLink changes one direction of a player's link, or both.
func onLink(change func(*run, *motorpooltest.Link)) func(*run, *player) error {
	return func(r *run, p *player) error {
		if p.client == nil {
			return errUnsuited
		}
		up, down := &p.client.Up.Link, &p.client.Down.Link
		for _, link := range pick(r.dice, []*motorpooltest.Link{up}, []*motorpooltest.Link{down}, []*motorpooltest.Link{up, down}) {
			change(r, link)
		}
		p.troubled = math.MaxInt64
		return nil
	}
}

func partition(r *run, p *player) error {
	if p.client != nil && (p.client.Up.Cut || p.client.Down.Cut) {
		return errUnsuited
	}
	length := r.upTo(8 * time.Second)
	return onLink(func(r *run, link *motorpooltest.Link) {
		link.Cut = true
		r.after(length, func() { link.Cut = false })
	})(r, p)
}

// pause holds a player's output back, and for some piles on more than the backlog takes.
func pause(r *run, p *player) error {
	if p.paused || p.unconnected {
		return errUnsuited
	}
	r.must(r.world.Pause(p.id))
	p.paused, p.troubled = true, math.MaxInt64
	if p.id > r.veterans {
		for range pick(r.dice, 0, 0, 4, 3*maxBacklog/8000) {
			_ = r.sendTo(p, 8000) // refused once the backlog is full
		}
	}
	r.after(r.upTo(4*time.Second), func() {
		if p.paused = false; r.player(p.id) == p {
			r.must(r.world.Resume(p.id))
		}
	})
	return nil
}

func restartOwner(r *run, _ *player) error {
	owner := r.world.Owner(pick(r.dice, owners...))
	r.must(owner.Close())
	if _, err := owner.Create(r.someDefinition()); err == nil {
		r.fail("a closed owner made a vehicle")
	}
	for v := range r.cars.All() {
		if v.Owner == owner.Name() {
			r.fail("vehicle %d outlived its owner", v.ID)
		}
	}
	r.populate()
	return nil
}

// pileUpEvents makes changes without draining, until the world refuses them.
func pileUpEvents(r *run, p *player) error {
	for i := range maxEvents + 1 {
		if err := r.world.Players().SetProp(p.id, props.Prop{Key: "count", Value: fmt.Sprint(i)}); core.CodeOf(err) == core.ErrEventsFull {
			return nil
		}
	}
	r.fail("more than %d events are waiting", maxEvents)
	return nil
}
