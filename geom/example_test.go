package geom_test

import (
	"fmt"
	"math"

	"github.com/motorpool/motorpool/geom"
)

// A car has turned a quarter to the left. Its nose is 2 m ahead of its origin.
func Example() {
	pose := geom.Pose{Position: geom.V(10, 1, 5), Rotation: geom.YUp.Heading(math.Pi / 2)}
	nose := pose.ToWorld(geom.V(0, 0, 2))
	fmt.Printf("the nose is at %.1f\n", nose)
	fmt.Printf("the heading is %.0f°\n", geom.YUp.Yaw(pose.Rotation)*180/math.Pi)
	// Output:
	// the nose is at {12.0 1.0 5.0}
	// the heading is 90°
}
