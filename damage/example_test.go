package damage_test

import (
	"fmt"

	"github.com/motorpool/motorpool/damage"
)

func ExampleMerge() {
	driver := damage.Intact().With(damage.Harm{Health: 0.25, Glass: 0b01})
	witness := damage.Intact().With(damage.Harm{Health: 0.5, Glass: 0b10})
	merged := damage.Merge(driver, witness)
	fmt.Printf("health %v, glass %b\n", merged.Health, merged.Glass)
	// Output: health 0.5, glass 11
}

func ExampleLedger_Repair() {
	ledger := damage.NewLedger()
	crash := damage.Report{Stamp: ledger.Stamp(), State: damage.State{Health: 0.6, Glass: 1}}
	fmt.Println(ledger.Repair(damage.Parts{Glass: damage.AllGlass})) // while the report is on its way
	fmt.Println(ledger.Apply(crash, damage.Limits{}))
	fmt.Println("health", ledger.State().Health, "glass", ledger.State().Glass)
	// Output:
	// <nil>
	// applied <nil>
	// health 0.6 glass 0
}
