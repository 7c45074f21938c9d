// Authority passes one car's lease between two drivers, and shows which of their samples are believed.
package main

import (
	"fmt"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const ana, ben core.PlayerID = 1, 2

var names = [...]string{0: "nobody", ana: "Ana", ben: "Ben"}

type car struct {
	clock core.ManualClock
	lease authority.Lease
}

func main() {
	var c car
	c.lease = authority.NewLease(authority.Limits{Speed: 50}, geom.Vec{}, c.clock.Now())

	fmt.Println("Ana drives a car that is limited to 50 m/s. Two of her packets swap places.")
	c.grant(ana)
	first, second := c.driveTo(3), c.driveTo(6)
	c.receive(ana, second)
	c.receive(ana, first)

	fmt.Println("Ben takes over while her last packet is on its way.")
	last := c.driveTo(9)
	c.grant(ben)
	c.receive(ana, last)
	c.receive(ben, c.driveTo(8))

	fmt.Println("Ben hops 100 m, and has to start again from where the server has the car.")
	c.receive(ben, c.driveTo(108))
	c.grant(ben)
	c.receive(ben, c.driveTo(10))

	fmt.Println("Ben falls silent.")
	silence := c.clock.Now()
	for c.clock.Now() < c.lease.Expires() {
		c.clock.Advance(50 * time.Millisecond)
	}
	c.lease.End()
	fmt.Println("  the lease runs out after", c.clock.Now().Sub(silence))
	c.showLease()
}

func (c *car) grant(player core.PlayerID) {
	c.lease.Grant(player, c.clock.Now())
	c.showLease()
}

// driveTo returns the holder's sample 100 ms later, so many metres down the road.
func (c *car) driveTo(metres float64) *authority.Sample {
	c.clock.Advance(100 * time.Millisecond)
	sample := &authority.Sample{Epoch: c.lease.Epoch(), Tick: c.clock.Now().Tick()}
	sample.Pose = geom.Pose{Position: geom.V(0, 0, metres), Rotation: geom.Identity()}
	return sample
}

func (c *car) receive(from core.PlayerID, sample *authority.Sample) {
	epoch, verdict := c.lease.Epoch(), "believed"
	if _, err := c.lease.Accept(from, sample, c.clock.Now()); err != nil {
		verdict = err.Error()
	}
	fmt.Printf("  %s at %v m: %s\n", names[from], sample.Position.Z, verdict)
	if c.lease.Epoch() != epoch {
		c.showLease()
	}
}

func (c *car) showLease() {
	fmt.Printf("  epoch %d: %s holds the lease\n", c.lease.Epoch(), names[c.lease.Holder()])
}
