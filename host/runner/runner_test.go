package runner_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/vehicles"
)

func create(world *motorpool.World) error {
	_, err := world.Vehicles().Create(vehicles.Definition{Record: "sedan"})
	return err
}

func TestJobsRunOneAtATimeAndTheLastTickSeesThemAll(t *testing.T) {
	world, events := hosttest.Must(motorpool.New(motorpool.Config{})), 0
	loop := hosttest.Must(runner.New(world, runner.Config{Rate: 1, OnEvent: func(core.Event) { events++ }}))
	ctx, stop := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	for range 100 {
		callers.Go(func() {
			if err := loop.Do(ctx, create); err != nil {
				t.Error(err)
			}
		})
	}
	go func() { callers.Wait(); stop() }()
	if hosttest.Check(t, loop.Run(ctx)); events != 100 {
		t.Errorf("%d events", events)
	}
	if err := loop.Do(t.Context(), create); !errors.Is(err, runner.ErrStopped) || world.Vehicles().Count() != 100 {
		t.Errorf("a late job: %v", err)
	}
	if err := loop.Run(ctx); !errors.Is(err, core.ErrInvalid) {
		t.Errorf("a second run: %v", err)
	}
}

func TestASlowTickOverrunsAndIsNotMadeUpFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var starts, overruns []time.Duration
		origin := time.Now()
		loop := hosttest.Must(runner.New(hosttest.Must(motorpool.New(motorpool.Config{})), runner.Config{
			Rate:   10,
			Before: func() { starts = append(starts, time.Since(origin)/time.Millisecond) },
			After: func() {
				if len(starts) == 2 {
					time.Sleep(350 * time.Millisecond)
				}
			},
			OnTick: func(tick runner.Timing) {
				if tick.Overrun {
					overruns = append(overruns, tick.Took/time.Millisecond)
				}
			},
		}))
		ctx, stop := context.WithTimeout(t.Context(), 750*time.Millisecond)
		defer stop()
		hosttest.Check(t, loop.Run(ctx))
		if diff := cmp.Diff([][]time.Duration{{100, 200, 550, 600, 700, 750}, {350}}, [][]time.Duration{starts, overruns}); diff != "" {
			t.Error(diff)
		}
	})
}

func TestABadRateIsRefused(t *testing.T) {
	if _, err := runner.New(nil, runner.Config{Rate: -1}); !errors.Is(err, core.ErrOutOfRange) {
		t.Error(err)
	}
}

func TestASlowJobCountsAsAnOverrun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var overruns []time.Duration
		loop := hosttest.Must(runner.New(hosttest.Must(motorpool.New(motorpool.Config{})), runner.Config{OnTick: func(tick runner.Timing) {
			if tick.Overrun {
				overruns = append(overruns, tick.Took)
			}
		}}))
		ctx, stop := context.WithTimeout(t.Context(), 2*time.Second)
		defer stop()
		go func() { _ = loop.Do(ctx, func(*motorpool.World) error { time.Sleep(time.Second); return nil }) }()
		hosttest.Check(t, loop.Run(ctx))
		if diff := cmp.Diff([]time.Duration{time.Second}, overruns); diff != "" {
			t.Error(diff)
		}
	})
}
