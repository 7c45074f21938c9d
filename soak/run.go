package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
)

// The least that a world holds while faults are on.
const (
	minPlayers  = 9
	minVehicles = 16
)

// errUnsuited is an act's way to say that its subject does not suit it.
var errUnsuited = errors.New("not now")

// run is one seed's world, its players, and all that the checks remember.
type run struct {
	dice
	seed   uint64
	tally  *tally
	trace  io.Writer // or nil
	digest uint32    // of every packet that the server sent

	config     motorpooltest.Config
	sim        *motorpooltest.Sim
	world      *motorpool.World
	cars       motorpool.Vehicles
	players    []*player
	lastPlayer core.PlayerID
	dropped    []core.PlayerID // who may come back
	veterans   core.PlayerID   // players up to this id never leave
	timers     []timer
	calm       bool // the network is healed, and nobody starts anything
	ticked     bool // in this step
	secrets    secrets
	truth
	chronicle
}

type timer struct {
	due core.Time
	do  func()
}

// violation is a broken promise. It ends the run as a panic, from however deep a callback.
type violation string

func newRun(seed uint64, total *tally) *run {
	return &run{dice: dice{rand.New(rand.NewPCG(seed, 1))}, seed: seed, tally: total}
}

// play runs a script, and returns the first broken promise or panic.
func (r *run) play(script func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case violation:
			err = fmt.Errorf("seed %d at %v: %s", r.seed, r.now(), cause)
		default:
			err = fmt.Errorf("seed %d: panic: %v\n%s", r.seed, cause, debug.Stack())
		}
	}()
	r.config = r.chooseConfig()
	r.boot()
	script()
	return nil
}

// episode is the script of one seed. Some servers crash halfway, and start again from their save.
func (r *run) episode() {
	const length = 30 * time.Second
	first := r.upTo(length)
	if r.storm(first); r.oneIn(4) {
		r.restart()
	}
	r.storm(length - first)
	r.cruiseThroughFaults()
	r.heal()
}

// storm plays with every fault on.
func (r *run) storm(length time.Duration) {
	r.calm = false
	seconds := r.config.Step.Seconds()
	for range length / r.config.Step {
		if !r.sim.Stalled {
			r.populate()
			r.hostActs(seconds)
		}
		for range r.roll(3.7 * seconds) {
			_ = perform(r, "fault", faults, pick(r.dice, r.players...))
		}
		for range r.roll(15 * seconds) {
			if p := pick(r.dice, r.players...); p.canAct() {
				_ = perform(r, "player", playerActs, p)
			}
		}
		r.step()
	}
}

func (r *run) step() {
	r.fireTimers(r.now())
	r.ticked = false
	r.sim.Step()
	r.must(r.sim.Err())
	r.tally.playerHours += float64(len(r.players)) * r.config.Step.Hours()
	if r.ticked {
		r.tally.ticks++
		r.checkViews()
		r.dropSlowPlayers()
	}
	for _, p := range r.players {
		if p.client != nil {
			p.checkDrawn()
		} else if p.canAct() {
			p.frame()
		}
	}
}

func (r *run) now() core.Time { return r.sim.ServerClock.Now() }

func (r *run) after(delay time.Duration, do func()) {
	r.timers = append(r.timers, timer{r.now().Add(delay), do})
}

func (r *run) fireTimers(until core.Time) {
	r.timers = slices.DeleteFunc(r.timers, func(t timer) bool {
		if t.due <= until {
			t.do()
		}
		return t.due <= until
	})
}

func (r *run) fail(format string, args ...any) { panic(violation(fmt.Sprintf(format, args...))) }

func (r *run) must(err error) {
	if err != nil {
		r.fail("%v", err)
	}
}

func (r *run) log(format string, args ...any) {
	fmt.Fprintf(r.trace, "%v %s\n", r.now(), fmt.Sprintf(format, args...))
}
