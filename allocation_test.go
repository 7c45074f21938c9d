package motorpool_test

import (
	"math"
	"testing"
)

func TestSteadyTrafficAllocatesNothing(t *testing.T) {
	const ticksPerLap = 600
	var laps []lap
	for i := range 40 { // spread so that cars and players stream in and out on every lap
		laps = append(laps, lap{east(float64(i%20) * 40), 20 * ticksPerLap * tickTime.Seconds() / (2 * math.Pi), float64(i)})
	}
	city := newTraffic(t, laps, 20)
	var received, ticked, sent int
	for range 3 * ticksPerLap { // every list grows to its working size
		city.advance()
		city.receive()
		city.send()
	}
	count := func(total *int, work func()) {
		warm := false // AllocsPerRun first calls its function once without counting
		*total += int(testing.AllocsPerRun(1, func() {
			if warm {
				work()
			}
			warm = true
		}))
	}
	for range ticksPerLap {
		city.advance()
		count(&received, city.receive)
		count(&ticked, func() { sent += city.send() })
	}
	if received != 0 || ticked != 0 || sent == 0 {
		t.Errorf("over %d ticks that sent %d bytes, Receive allocated %d times and Tick %d times", ticksPerLap, sent, received, ticked)
	}
}

func TestRepeatedAndOvertakenSamplesAllocateNothing(t *testing.T) {
	city := newTraffic(t, []lap{{radius: 100}}, 1)
	if allocations := testing.AllocsPerRun(100, city.receive); allocations != 0 {
		t.Errorf("a dropped sample allocates %v times", allocations)
	}
}
