package store_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/vehicles"
)

// A vehicle with a stable key is still there in the next run.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	folder, err := os.MkdirTemp("", "store")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()

	for range 2 {
		world, err := motorpool.New(motorpool.Config{})
		check(err)
		saved, err := store.Open(filepath.Join(folder, "world.db"), world, store.Config{})
		check(err)
		garage := world.Owner("garage")
		check(saved.Restore(garage))
		if _, found := world.Vehicles().Find("van-1"); found {
			fmt.Println("the van is back")
		} else {
			_, err = garage.Create(vehicles.Definition{Record: "van", StableKey: "van-1"})
			check(err)
		}
		saved.Tick() // a server does this after each tick of the world
		check(saved.Close())
	}
	// Output: the van is back
}
