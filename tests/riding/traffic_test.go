package riding_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// convoy is assemblies of every size that drive in circles, each with a carried car, and one replica that gets every packet at once.
type convoy struct {
	road
	client  *replica.Replica
	trucks  []core.VehicleID
	routes  []rig.Route
	largest int // bytes, of an unreliable packet
}

func newConvoy(t *testing.T) *convoy {
	r := newRoad(t, motorpooltest.Link{})
	c := &convoy{road: r, client: rig.Must(replica.New(replica.Config{Clock: r.Clock}))}
	for members := range vehicles.MaxAssembly {
		start := rig.East(float64(members))
		truck := r.hosted(start)
		for i := range members {
			kind := []physics.JointKind{physics.RopeJoint, physics.BallJoint, physics.RopeJoint}[i%3]
			r.attached(vehicles.Attachment{Parent: truck, Kind: kind, Length: float64(1 + i)})
		}
		r.OK(r.Cars.SupplyOn(r.hosted(geom.Vec{}), truck, rig.Standing(berth)))
		c.trucks, c.routes = append(c.trucks, truck), append(c.routes, circle(start, 25, 10))
	}
	r.Bare(1, motorpool.Spawn{})
	return c
}

func (c *convoy) receive(p motorpool.Packet) {
	if p.Channel == core.Unreliable {
		c.largest = max(c.largest, len(p.Data))
	}
	if err := c.client.Receive(p.Data); err != nil {
		c.OK(err)
	}
}

func (c *convoy) tick(send func(motorpool.Packet)) {
	c.Clock.Advance(rig.TickTime)
	for i, truck := range c.trucks {
		if err := c.Cars.Supply(truck, c.routes[i](time.Duration(c.Clock.Now()).Seconds())); err != nil {
			c.OK(err)
		}
	}
	c.World.TickAndSend(send)
	c.client.Tick()
}

func TestLinksFillPacketsAndAllArrive(t *testing.T) {
	c := newConvoy(t)
	for range 90 {
		c.tick(c.receive)
	}
	c.Within("the largest packet", float64(c.largest), 900, wire.MaxUnreliable)
	for want := range c.Cars.All() {
		got, _ := c.client.Vehicle(want.ID)
		c.Within("the error of the newest position", got.Position.Dist(want.Position), 0, 0.06)
	}
}

func TestAssembliesAndCarriersAllocateNothing(t *testing.T) {
	c := newConvoy(t)
	send := c.receive
	for range 300 {
		c.tick(send)
	}
	if allocations := testing.AllocsPerRun(100, func() { c.tick(send) }); allocations != 0 {
		t.Errorf("a tick of the world and of the replica allocates %v times", allocations)
	}
}
