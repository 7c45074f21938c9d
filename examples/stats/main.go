// Command stats plays a short duel on the stats package alone, with no world
// and no network.
package main

import (
	"cmp"
	"fmt"
	"log"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/stats"
)

const ana, ben core.PlayerID = 1, 2

var names = map[core.PlayerID]string{ana: "Ana", ben: "Ben"}

func main() {
	clock := new(core.ManualClock)
	ledger, err := stats.New(stats.Config{Clock: clock})
	must(err)
	must(ledger.Add(ana), ledger.Add(ben), ledger.SetArmour(ben, 20), ledger.SetHeadshotMultiplier(2))
	duel := duel{ledger, clock}

	fmt.Println("Ben dodges, and gets his breath back.")
	before, _ := ledger.Stats(ben)
	must(ledger.Spend(ben, stats.Spend{Amount: 45, Sequence: 1, Authority: before.Authority}))
	duel.play(time.Second)
	stamina, _ := ledger.Stamina(ben)
	fmt.Printf("  Ben has %v stamina\n", stamina.Value)

	fmt.Println("Ana shoots twice.")
	duel.shootBen("torso")
	duel.shootBen(stats.Head)

	fmt.Println("Ben's client confirms the respawn, and Ana shoots too soon.")
	life, _ := ledger.Life(ben)
	must(ledger.Confirm(ben, life.Number))
	duel.shootBen(stats.Head)
	duel.play(2 * time.Second)

	fmt.Println("Ana jumps off the roof.")
	_, err = ledger.Land(ana, stats.Landing{Speed: 19})
	must(err)
	duel.handleEvents()
}

type duel struct {
	ledger *stats.Ledger
	clock  *core.ManualClock
}

func (d duel) shootBen(part stats.BodyPart) {
	_, err := d.ledger.Damage(ben, stats.Hit{Amount: 45, Attacker: ana, Kind: stats.Ranged, Weapon: "revolver", BodyPart: part})
	d.handleEvents()
	if err != nil {
		fmt.Println("  refused:", err)
	}
}

// play is the server's loop, at 20 ticks a second.
func (d duel) play(span time.Duration) {
	const tick = time.Second / 20
	for range span / tick {
		d.clock.Advance(tick)
		must(d.ledger.Tick())
		d.handleEvents()
	}
}

func (d duel) handleEvents() {
	for event := range d.ledger.Events() {
		switch e := event.(type) {
		case stats.Damaged:
			fmt.Printf("  %s takes %v %s damage (%v on armour), and has %v health\n", names[e.Victim], e.Amount, e.Kind, e.Absorbed, e.Health)
		case stats.PhaseChanged:
			fmt.Printf("  %s is %v\n", names[e.Player], e.Phase)
		case stats.Died:
			fmt.Printf("  a point for %s and her %s\n", names[e.Killer], e.Weapon)
			// A handler may change anything. What it raises comes round in this same loop.
			must(d.ledger.Respawn(e.Player, stats.Placement{Position: geom.V(0, 0, 40)}, stats.Revival{Grace: 2 * time.Second}))
		}
	}
}

func must(errs ...error) {
	if err := cmp.Or(errs...); err != nil {
		log.Fatal(err)
	}
}
