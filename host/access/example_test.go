package access_test

import (
	"fmt"
	"log"

	"github.com/motorpool/motorpool/host/access"
)

// A grant that ends in .* covers everything below it.
func Example() {
	list, err := access.Parse("acl.json", []byte(`{"mechanic": ["command.vehicle.*"]}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(list.Allows("mechanic", "command.vehicle.repair"), list.Allows("mechanic", "command.stop"))
	// Output: true false
}
