// Damage follows one car's ledger through a crash, a repair that a report
// crosses, and a witness who claims too much.
package main

import (
	"fmt"
	"log"

	"github.com/motorpool/motorpool/damage"
)

func main() {
	ledger := damage.NewLedger()

	fmt.Println("The car hits a wall. Its driver and a witness see it differently, and one packet comes twice.")
	driver := observe(&ledger, damage.Harm{Health: 0.3, Cells: damage.Front, Depth: 0.4})
	witness := observe(&ledger, damage.Harm{Health: 0.2, Cells: damage.Front, Depth: 0.6, Glass: 1})
	apply(&ledger, "driver", driver, damage.Limits{})
	apply(&ledger, "witness", witness, damage.Limits{})
	apply(&ledger, "driver", driver, damage.Limits{})

	fmt.Println("A garage mends the looks while a report of another knock is on its way.")
	late := observe(&ledger, damage.Harm{Health: 0.1, Cells: damage.Front, Depth: 0.2})
	looks, err := damage.ScopeVisual.Parts()
	check(err)
	check(ledger.Repair(looks))
	show(&ledger, "garage", "repaired")
	apply(&ledger, "driver", late, damage.Limits{})

	fmt.Println("The witness claims a wreck, but may take the car no lower than 0.05. The driver may.")
	wreck := observe(&ledger, damage.Harm{Health: 1})
	apply(&ledger, "witness", wreck, damage.Limits{Floor: 0.05})
	apply(&ledger, "driver", wreck, damage.Limits{})
}

// observe makes the report of a game that was up to date when the harm came.
func observe(ledger *damage.Ledger, harm damage.Harm) damage.Report {
	return damage.Report{Stamp: ledger.Stamp(), State: ledger.State().With(harm)}
}

func apply(ledger *damage.Ledger, who string, report damage.Report, limits damage.Limits) {
	outcome, err := ledger.Apply(report, limits)
	check(err)
	show(ledger, who, outcome.String())
}

func show(ledger *damage.Ledger, who, what string) {
	s := ledger.State()
	bumper := s.Body[damage.Cell(0, 4, 1)]
	fmt.Printf("  %-7s %-8s health %.2f, bumper dent %.1f, glass %b, destroyed %v\n", who, what, s.Health, bumper, s.Glass, s.Destroyed)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
