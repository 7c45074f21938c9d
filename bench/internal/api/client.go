package api

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// client is a replica that has every bay's car near it, and in motion.
type client struct {
	*replica.Replica
	receiving, drawing []time.Duration // by frame
}

func measureReplicaReceive(l *lot) (runner.Result, error) {
	c, err := watch(l)
	if err != nil {
		return runner.Result{}, err
	}
	return median(c.receiving, bays, vehicleUnit), nil
}

func measureReplicaDraw(l *lot) (runner.Result, error) {
	c, err := watch(l)
	if err != nil {
		return runner.Result{}, err
	}
	return median(c.drawing, bays, vehicleUnit), nil
}

func watch(l *lot) (*client, error) {
	const spectator = 2*bays + 1
	stand := geom.V(0, 0, -3*bayGap)
	r, err := replica.New(replica.Config{Clock: l.clock})
	err = cmp.Or(err, l.join(spectator, stand), l.inEachBay(func(l *lot, b *bay) error {
		b.position = stand.Add(geom.V(float64(b.player)/2, 0, 20))
		return l.garage.SetMode(b.car, vehicles.ModeHost)
	}))
	c, drawn := &client{Replica: r}, 0
	for l.round = 0; l.round < batches && err == nil; l.round++ {
		l.clock.Advance(tickTime)
		err = l.inEachBay(func(l *lot, b *bay) error { return l.garage.Supply(b.car, l.drifting(b)) })
		l.Tick()
		var receiving time.Duration
		for packet := range l.Packets() {
			if packet.To == spectator {
				receiving += runner.Time(func() { err = cmp.Or(err, c.Receive(packet.Data)) })
			}
		}
		c.receiving, c.drawing = append(c.receiving, receiving), append(c.drawing, runner.Time(func() { drawn = c.draw() }))
	}
	return c, cmp.Or(err, expect(drawn == bays))
}

// draw is one frame of a game. It returns how many vehicles it drew at their true velocity.
func (c *client) draw() (drawn int) {
	for range c.Events() { // a game would apply them
	}
	c.Tick()
	for _, vehicle := range c.Moving() {
		if vehicle.Velocity.DistSq(drift) < 0.1 {
			drawn++
		}
	}
	return drawn
}
