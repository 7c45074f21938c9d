package save_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// One vehicle goes to text and back. A change to the text is noticed.
func Example() {
	text, err := save.EncodeVehicle(vehicles.Saved{ID: 1, Definition: vehicles.Definition{Record: "van", Health: core.Some(0.5)}})
	if err != nil {
		log.Fatal(err)
	}
	van, err := save.DecodeVehicle(text)
	fmt.Println(van.Record, van.Health.Or(1), err)

	_, err = save.DecodeVehicle(bytes.Replace(text, []byte("van"), []byte("bus"), 1))
	fmt.Println(core.CodeOf(err))
	// Output:
	// van 0.5 <nil>
	// malformed
}
