package streaming_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
)

// allocationsOf does some work exactly once.
func allocationsOf(work func()) int {
	warm := false // AllocsPerRun first calls its function once without counting
	return int(testing.AllocsPerRun(1, func() {
		if warm {
			work()
		}
		warm = true
	}))
}

func TestSteadyTrafficAllocatesNothing(t *testing.T) {
	const ticksPerLap = 600
	var laps []rig.Lap
	for i := range 40 { // spread so that cars and players stream in and out on every lap
		laps = append(laps, rig.Lap{Centre: rig.East(float64(i%20) * 40), Radius: 20 * ticksPerLap * rig.TickTime.Seconds() / (2 * math.Pi), Phase: float64(i)})
	}
	city := rig.NewTraffic(t, laps, 20)
	var received, ticked, sent int
	for range 3 * ticksPerLap { // every list grows to its working size
		city.Advance()
		city.Receive()
		city.Send()
	}
	for range ticksPerLap {
		city.Advance()
		received += allocationsOf(city.Receive)
		ticked += allocationsOf(func() { sent += city.Send() })
	}
	if received != 0 || ticked != 0 || sent == 0 {
		t.Errorf("over %d ticks that sent %d bytes, Receive allocated %d times and Tick %d times", ticksPerLap, sent, received, ticked)
	}
}

func TestRepeatedAndOvertakenSamplesAllocateNothing(t *testing.T) {
	city := rig.NewTraffic(t, []rig.Lap{{Radius: 100}}, 1)
	if allocations := testing.AllocsPerRun(100, city.Receive); allocations != 0 {
		t.Errorf("a dropped sample allocates %v times", allocations)
	}
}

func TestAReplicaDrawsFiveHundredMovingVehiclesWithoutAllocating(t *testing.T) {
	const cars, spectator, warmUp, frames = 500, 1000, 200, 300
	city := rig.NewTraffic(t, append(ring(cars/2, 30), ring(cars/2, 150)...), cars)
	client := rig.Must(replica.New(replica.Config{Clock: city.Clock}))
	city.Bare(spectator, motorpool.Spawn{})
	allocations, drawn := 0, 0
	for frame := range warmUp + frames {
		if frame == warmUp {
			allocations, drawn = 0, 0
		}
		city.Advance()
		city.Receive()
		city.World.Tick()
		var packets [][]byte
		for packet := range city.World.Packets() {
			if packet.To == spectator {
				packets = append(packets, packet.Data)
			}
		}
		allocations += allocationsOf(func() { drawn += playFrame(t, client, packets) })
	}
	if allocations != 0 || drawn != cars*frames {
		t.Errorf("%d frames allocated %d times, and drew %d moving vehicles", frames, allocations, drawn)
	}
}

// playFrame is one frame of a client. It returns how many vehicles it drew in motion.
func playFrame(t *testing.T, client *replica.Replica, packets [][]byte) (drawn int) {
	for _, packet := range packets {
		if err := client.Receive(packet); err != nil {
			t.Fatal(err)
		}
	}
	for event := range client.Events() {
		if refused, is := event.(replica.Refused); is {
			t.Fatal(refused)
		}
	}
	client.Tick()
	for packet := range client.Packets() {
		if len(packet.Data) == 0 {
			t.Fatal("an empty packet")
		}
	}
	for _, vehicle := range client.Moving() {
		if !vehicle.Still() {
			drawn++
		}
	}
	return drawn
}
