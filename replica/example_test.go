package replica_test

import (
	"fmt"
	"log"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// A game gets into the first car that it sees, and drives it once it has the lease.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	clock := new(core.ManualClock)
	server, err := motorpool.New(motorpool.Config{Clock: clock})
	check(err)
	car, err := server.Vehicles().Create(vehicles.Definition{Record: "coupe"})
	check(err)
	check(server.Join(1, motorpool.Spawn{}))

	client, err := replica.New(replica.Config{Clock: clock})
	check(err)
	const frame = time.Second / 30
	var motion authority.Motion
	driving := false
	for range 33 {
		clock.Advance(frame)
		for packet := range server.Packets() {
			check(client.Receive(packet.Data))
		}
		for event := range client.Events() {
			switch e := event.(type) {
			case replica.Created:
				fmt.Println("a", e.Record, "streams in")
				check(client.Enter(e.ID, occupancy.Driver))
			case replica.AuthorityChanged:
				driving, motion = e.Local, authority.Motion{Pose: e.Pose, Velocity: geom.V(0, 0, 10)}
			}
		}
		if driving {
			motion.Position = motion.Position.Add(motion.Velocity.Scale(frame.Seconds()))
			check(client.Drive(car, motion))
		}
		client.Tick()
		for packet := range client.Packets() {
			check(server.Receive(1, packet.Data))
		}
		server.Tick()
	}
	onServer, _ := server.Vehicles().Get(car)
	fmt.Printf("the server has it %.0f m on\n", onServer.Position.Z)
	// Output:
	// a coupe streams in
	// the server has it 10 m on
}
