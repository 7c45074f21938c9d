// Vehicles tells the story of one taxi, with direct players: the host makes
// their requests as typed calls, and gets typed updates to pass on to them.
package main

import (
	"cmp"
	"fmt"
	"log"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const driver, bystander core.PlayerID = 1, 2

func main() {
	clock := new(core.ManualClock)
	world, err := motorpool.New(motorpool.Config{Clock: clock})
	if err != nil {
		log.Fatal(err)
	}
	for _, scene := range story(world) {
		fmt.Println(scene.title)
		clock.Advance(time.Second / 2)
		if err := scene.play(); err != nil {
			fmt.Println("  refused:", err)
		}
		world.Tick()
		tell(world)
	}
}

type scene struct {
	title string
	play  func() error
}

func story(world *motorpool.World) []scene {
	var taxi core.VehicleID
	var epoch authority.Epoch
	depot := world.Owner("depot")
	driveTo := func(z float64) error {
		motion := authority.Motion{Pose: geom.Pose{Position: geom.V(0, 0, z), Rotation: geom.Identity()}}
		return world.As(driver).Move(taxi, authority.Sample{Epoch: epoch, Tick: world.Now().Tick(), Motion: motion})
	}
	return []scene{
		{"The depot parks a locked taxi, and two players arrive.", func() (err error) {
			taxi, err = depot.Create(vehicles.Definition{Record: "taxi", Flags: vehicles.Locked})
			kerb := motorpool.Spawn{Position: geom.V(3, 0, 0)}
			return cmp.Or(err, world.JoinDirect(driver, kerb), world.JoinDirect(bystander, kerb))
		}},
		{"Player 1 tries the door.", func() error { return world.As(driver).Enter(taxi, occupancy.Driver) }},
		{"Another script tries to unlock it.", func() error { return world.Owner("heist").ClearFlags(taxi, vehicles.Locked) }},
		{"The depot unlocks it.", func() error { return depot.ClearFlags(taxi, vehicles.Locked) }},
		{"Player 1 gets in.", func() error { return world.As(driver).Enter(taxi, occupancy.Driver) }},
		{"Player 1 asks for the lease.", func() (err error) {
			epoch, err = world.As(driver).Lease(taxi)
			return err
		}},
		{"Player 1 drives 10 m.", func() error { return driveTo(10) }},
		{"Player 1 hits a lamp post.", func() error {
			seen, _ := world.Vehicles().Get(taxi)
			dented := seen.Damage.With(damage.Harm{Health: 0.25, Cells: damage.Front, Depth: 0.5})
			_, err := world.As(driver).ReportDamage(taxi, damage.Report{Stamp: seen.DamageStamp, State: dented})
			return err
		}},
		{"Player 1 claims to be 300 m further on.", func() error { return driveTo(310) }},
		{"The depot repairs the taxi.", func() error { return depot.Repair(taxi, damage.ScopeFull) }},
		{"The depot closes.", depot.Close},
	}
}

// tell prints what the host's scripts hear, and what it would send to the bystander.
func tell(world *motorpool.World) {
	for event := range world.Events() {
		switch e := event.(type) {
		case vehicles.OccupancyChanged:
			fmt.Printf("  event: player %d, %v, seated %v (%v)\n", e.Player, e.Seat, e.Seated, e.Reason)
		case vehicles.AuthorityChanged:
			fmt.Printf("  event: holder %d in epoch %d (%v)\n", e.Holder, e.Epoch, e.Reason)
		}
	}
	for update := range world.Updates() {
		if update.To != bystander {
			continue
		}
		switch m := update.Message.(type) {
		case *wire.Create:
			fmt.Printf("  player 2 sees a %s, with flags %v\n", m.Record, m.Flags)
		case *wire.Trim:
			fmt.Printf("  player 2 sees flags %v\n", m.Flags)
		case *wire.Motion:
			fmt.Printf("  player 2 sees it at z=%v\n", m.Position.Z)
		case *wire.Damage:
			fmt.Printf("  player 2 sees health %v\n", m.State.Health)
		case *wire.Remove:
			fmt.Printf("  player 2 sees it go (%v)\n", m.Reason)
		}
	}
}
