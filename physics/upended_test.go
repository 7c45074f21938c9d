package physics_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

func TestAMotorcycleThatHitsAWallWheelsFirstIsNotSpunUp(t *testing.T) {
	definition := ready("motorcycle")
	unpowered(&definition)
	model, wall := must(physics.Compile(definition)), solidsOf(box(-50, -50, 1, 50, 50, 2))
	for _, pitch := range []float64{-math.Pi / 2, -1.5, -1.65} {
		for _, roll := range []float64{-0.1, 0.1} {
			start := moving(turned(at(0, 0, 1-model.SpawnHeight()), pitch, 0, roll), 0, 0, 2)
			start.Spin.Y = 50 * roll
			v := vehicle{on(wall), 1}
			check(v.Add(v.id, model, start))
			v.press(drive.Input{})
			v.until(0.5, func() bool {
				if spin := v.read().Spin.Len(); spin > 6 {
					t.Fatalf("at a pitch of %.2f, its spin rose from 5 to %.1f rad/s", pitch, spin)
				}
				return false
			})
		}
	}
}
