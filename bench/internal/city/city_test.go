package city_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool/bench/internal/city"
)

func TestCarsDriveNoseFirstAtTheirVelocity(t *testing.T) {
	scene := city.New(city.Uniform, 50)
	next := scene.Frame(101, nil)
	for i, now := range scene.Frame(100, nil) {
		if speed := now.Velocity.Dot(now.Pose.Forward()); speed < 17.9 || speed > 22.1 {
			t.Errorf("car %d goes forward at %v m/s", i, speed)
		}
		if miss := now.Pose.Position.Add(now.Velocity.Scale(1.0 / city.TickRate)).Dist(next[i].Pose.Position); miss > 0.01 {
			t.Errorf("car %d is %v m from where its velocity led", i, miss)
		}
	}
	if parked := scene.Drivers; scene.Motion(parked, 0) != scene.Motion(parked, 100) {
		t.Error("a parked car moved")
	}
}

func TestLayoutsHaveTheirStatedPairs(t *testing.T) {
	// With its hysteresis, streaming holds about as many vehicles as this radius does.
	const radius = (city.StreamIn + city.StreamOut) / 2
	for layout, want := range map[city.Layout]float64{city.Uniform: 48_000, city.Downtown: 201_000} {
		frame, pairs := city.New(layout, 2000).Frame(0, nil), 0.0
		for i := range frame {
			for j := range i {
				if frame[i].Pose.Position.Dist(frame[j].Pose.Position) < radius {
					pairs += 2
				}
			}
		}
		if math.Abs(pairs/want-1) > 0.1 {
			t.Errorf("%s has %v pairs, want about %v", layout, pairs, want)
		}
	}
}
