package bots

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/replica"
)

// The phases of a run.
const (
	playing = iota
	parking
	auditing
)

const (
	joinGap       = 10 * time.Millisecond
	parkingTime   = 1500 * time.Millisecond
	progressEvery = 5 * time.Second
	simulatedOnce = 8 // in so many bots, the server simulates the car
)

// Config sets up a [Run].
type Config struct {
	Count    int
	Duration time.Duration // of play, once all have joined
	Spacing  float64       // m between the bots' lots, on a square grid around the origin
	Dial     func(ctx context.Context, subject string) (*transport.Conn, error)
	Output   io.Writer // for progress and the summary
}

// tally is what all bots of a run share.
type tally struct {
	phase                                     atomic.Int64
	connected, dropped, finished              atomic.Int64
	trips, crashes, refused, agreed, received atomic.Int64

	mutex    sync.Mutex
	problems map[string]int
}

func (t *tally) note(problem error) {
	if problem != nil {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.problems[problem.Error()]++
	}
}

func (t *tally) String() string {
	return fmt.Sprintf("%d connected, %d dropped, %d trips, %d crashes, %d refusals",
		t.connected.Load(), t.dropped.Load(), t.trips.Load(), t.crashes.Load(), t.refused.Load())
}

// Run plays, parks, and has every bot compare its view with the server's. It
// returns an error unless all stayed, were never refused, and agree. If ctx ends, they park early.
func Run(ctx context.Context, config Config) error {
	t := &tally{problems: map[string]int{}}
	alive, end := context.WithCancel(context.Background())
	var running sync.WaitGroup
	defer running.Wait()
	defer end()
	for i := range config.Count {
		b, err := config.connect(ctx, i, t)
		if err != nil {
			return fmt.Errorf("bot %d cannot join: %w", i+1, err)
		}
		running.Go(func() { b.live(alive) })
		time.Sleep(joinGap)
	}
	start, before := time.Now(), t.received.Load()
	play, stop := context.WithTimeout(ctx, config.Duration)
	defer stop()
	for !wait(play, progressEvery, func() bool { return t.connected.Load() == 0 }) && play.Err() == nil {
		fmt.Fprintf(config.Output, "%3.0f s: %v\n", time.Since(start).Seconds(), t)
	}
	took := time.Since(start).Seconds()
	fmt.Fprintf(config.Output, "played for %.0f s, receiving %.1f kB/s a bot; parking, and comparing with the server\n",
		took, float64(t.received.Load()-before)/1000/took/float64(config.Count))
	t.phase.Store(parking)
	time.Sleep(parkingTime)
	t.phase.Store(auditing)
	wait(alive, auditTries*(auditPause+time.Duration(config.Count)*frameTime), func() bool { return t.finished.Load() == int64(config.Count) })
	return t.summarise(config)
}

func (c Config) connect(ctx context.Context, index int, t *tally) (*bot, error) {
	clock := new(core.ManualClock)
	view, err := replica.New(replica.Config{Clock: clock})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	conn, err := c.Dial(ctx, fmt.Sprint(SubjectPrefix, index+1))
	if err != nil {
		return nil, err
	}
	t.connected.Add(1)
	side := int(math.Ceil(math.Sqrt(float64(c.Count))))
	at := lot{geom.V(float64(index%side-side/2), float64(index/side-side/2), 0).Scale(c.Spacing), (index+1)%simulatedOnce == 0}
	return &bot{driver: driver{view: view, tally: t, random: rand.New(rand.NewPCG(1, uint64(index)))}, conn: conn, clock: clock, lot: at}, nil
}

func (b *bot) live(ctx context.Context) {
	if err := b.run(ctx); err != nil {
		b.tally.dropped.Add(1)
		b.tally.note(fmt.Errorf("dropped: %w", err))
	}
	b.tally.connected.Add(-1)
	b.finish()
	b.conn.Close(nil)
	<-b.conn.Done()
}

// wait reports whether something came true within a time, and before ctx ended.
func wait(ctx context.Context, limit time.Duration, done func() bool) bool {
	for end := time.Now().Add(limit); !done() && ctx.Err() == nil && time.Now().Before(end); {
		time.Sleep(frameTime)
	}
	return done()
}

func (t *tally) summarise(config Config) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	fmt.Fprintf(config.Output, "%v; %d of %d agree with the server\n", t, t.agreed.Load(), config.Count)
	problems := slices.Sorted(maps.Keys(t.problems))
	for _, problem := range problems[:min(len(problems), 10)] {
		fmt.Fprintf(config.Output, "%5d × %q\n", t.problems[problem], problem)
	}
	if len(problems) > 0 || t.agreed.Load() != int64(config.Count) {
		return errors.New("some bots were refused or dropped, or do not agree with the server")
	}
	return nil
}
