// Command parkour plays a round on the rooftops: nobody dies of a fall, and
// everybody can die of each other. The clients run in memory, 50 ms away.
package main

import (
	"cmp"
	"fmt"
	"log"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
)

func main() {
	sim, err := motorpooltest.New(motorpooltest.Config{Link: motorpooltest.Link{Latency: 50 * time.Millisecond}})
	must(err)
	round := round{sim.World, sim.World.Owner("parkour")}
	sim.OnEvent = func(event core.Event) { must(round.handle(event)) }
	scene := func(title string, act func()) {
		fmt.Println(title)
		act()
		sim.Run(2 * time.Second)
		must(sim.Compare())
	}

	var ana, ben runner
	scene("Ana and Ben join the round.", func() { ana, ben = join(sim, 1, "Ana"), join(sim, 2, "Ben") })
	scene("Ben misses a ledge.", func() { ben.land(30) })
	scene("Ana kicks Ben twice.", func() { must(round.kick(ana.ID, ben.ID), round.kick(ana.ID, ben.ID)) })
	scene("Ben misses the same ledge in his next life.", func() { ben.land(30) })
	scene("The round ends.", func() { must(round.owner.Close()) })
	scene("Ana jumps down anyway.", func() { ana.land(19) })
}

// runner is one player's game.
type runner struct {
	*motorpooltest.Client
	name string
}

func join(sim *motorpooltest.Sim, id core.PlayerID, name string) runner {
	client, err := sim.Join(id, motorpool.Spawn{Position: rooftop})
	must(err)
	r := runner{client, name}
	client.OnEvent = r.handle
	return r
}

func (r runner) land(speed float64) {
	if err := r.ReportLanding(speed); err != nil {
		r.show("no harm at %v m/s: %v", speed, err)
	}
}

func (r runner) handle(event core.Event) {
	switch e := event.(type) {
	case replica.Damaged:
		r.show("hit for %v, health %v", e.Amount, e.Health)
	case replica.HitConfirmed:
		r.show("hit marker, lethal %v", e.Lethal)
	case replica.LifeFlagsChanged:
		if e.Player == r.ID {
			r.show("fall shield %v", e.Flags.Has(stats.FallShield))
		}
	case replica.PhaseChanged:
		if e.Player == r.ID {
			r.show("%v", e.Life.Phase)
		}
	case replica.Respawning:
		r.show("back on the roof, %.0f m up", e.Position.Y)
		must(r.Confirm())
	}
}

func (r runner) show(format string, args ...any) {
	fmt.Printf("  %s's screen: %s\n", r.name, fmt.Sprintf(format, args...))
}

func must(errs ...error) {
	if err := cmp.Or(errs...); err != nil {
		log.Fatal(err)
	}
}
