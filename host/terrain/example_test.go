package terrain_test

import (
	"fmt"

	"github.com/motorpool/motorpool/host/terrain"
)

// A mesh becomes terrain for a world, and a broken one is refused.
func Example() {
	const ramp = "v 0 0 0\nv 10 0 0\nv 0 10 2\n"
	ground, err := terrain.Parse("ramp.obj", []byte(ramp+"f 1 2 3\n"), terrain.Options{})
	fmt.Println(ground != nil, err)
	_, err = terrain.Parse("ramp.obj", []byte(ramp+"f 1 2 4\n"), terrain.Options{})
	fmt.Println(err)
	// Output:
	// true <nil>
	// ramp.obj:4: the corner "4" is not one of the 3 vertices so far, which count from 1
}
