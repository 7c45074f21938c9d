package replication

import (
	"fmt"

	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/geom"
)

// streamLag is how far, in metres, two cars close or part while interest waits its turn.
const streamLag = 10

// view is where a client believes that vehicles are, by their number in the scene.
type view map[int]geom.Vec

// checkViews fails unless each watched viewer ended up knowing what is near it, and no traffic that is far.
func checkViews(scene *city.Scene, views []view, lastTick int, tolerance float64) error {
	if len(views) != watched {
		return fmt.Errorf("%d of %d views came back", len(views), watched)
	}
	for vehicle := range scene.Vehicles() {
		truth := scene.Motion(vehicle, lastTick).Pose.Position
		for viewer, seen := range views {
			distance := truth.Dist(scene.Motion(viewer, lastTick).Pose.Position)
			position, known := seen[vehicle]
			switch {
			case vehicle == viewer: // a driver needs no echo
			case !known && distance < city.StreamIn-streamLag:
				return fmt.Errorf("viewer %d lacks vehicle %d, %.0f m away", viewer, vehicle, distance)
			case known && vehicle < scene.Drivers && distance > city.StreamOut+streamLag:
				return fmt.Errorf("viewer %d still has vehicle %d, %.0f m away", viewer, vehicle, distance)
			case known && !(position.Dist(truth) <= tolerance):
				return fmt.Errorf("viewer %d has vehicle %d at %v, and it is at %v", viewer, vehicle, position, truth)
			}
		}
	}
	return nil
}
