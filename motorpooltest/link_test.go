package motorpooltest_test

import (
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
)

const packets = 2000

// carry sends numbered packets a millisecond apart, and returns their numbers and delays in order of arrival.
func carry(pipe *motorpooltest.Pipe, channel core.Channel) (numbers []int, delays []time.Duration) {
	buffer := make([]byte, 2)
	for tick := range 10 * packets {
		now := core.Time(time.Duration(tick) * time.Millisecond)
		if tick < packets {
			buffer[0], buffer[1] = byte(tick>>8), byte(tick)
			pipe.Send(now, channel, buffer)
		}
		for data := pipe.Receive(now); data != nil; data = pipe.Receive(now) {
			number := int(data[0])<<8 | int(data[1])
			numbers, delays = append(numbers, number), append(delays, time.Duration(tick-number)*time.Millisecond)
		}
	}
	return numbers, delays
}

var lossy = motorpooltest.Link{Latency: 100 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.2, Duplicate: 0.1}

func TestUnreliablePacketsAreLostRepeatedAndReordered(t *testing.T) {
	pipe := motorpooltest.NewPipe(lossy, 1)
	numbers, delays := carry(pipe, core.Unreliable)
	distinct := len(slices.Compact(slices.Sorted(slices.Values(numbers))))
	if lost, repeated := packets-distinct, len(numbers)-distinct; lost < 340 || lost > 460 || repeated < 120 || repeated > 200 {
		t.Errorf("of %d packets, %d were lost and %d repeated", packets, lost, repeated)
	}
	if least, most := slices.Min(delays).Milliseconds(), slices.Max(delays).Milliseconds(); least < 70 || least > 72 || most < 128 || most > 130 {
		t.Errorf("delays are %d..%d ms, want 70..130", least, most)
	}
	if slices.IsSorted(numbers) {
		t.Error("nothing was reordered")
	}
	if pipe.Packets != [2]int{0, packets} || pipe.Bytes != [2]int{0, 2 * packets} {
		t.Errorf("the counts are %v packets and %v bytes", pipe.Packets, pipe.Bytes)
	}
}

func TestReliablePacketsArriveOnceInOrderAndLossMakesThemLate(t *testing.T) {
	numbers, delays := carry(motorpooltest.NewPipe(lossy, 1), core.Reliable)
	if !slices.IsSorted(numbers) || len(numbers) != packets || len(slices.Compact(numbers)) != packets {
		t.Errorf("%d packets arrived, repeated or out of order", len(numbers))
	}
	if most := slices.Max(delays); most < 3*lossy.Latency {
		t.Errorf("the longest delay is %v, so nothing was sent again", most)
	}
}

func TestLuckDependsOnlyOnTheSeed(t *testing.T) {
	run := func(seed uint64) []int {
		numbers, _ := carry(motorpooltest.NewPipe(lossy, seed), core.Unreliable)
		return numbers
	}
	if !slices.Equal(run(1), run(1)) || slices.Equal(run(1), run(2)) {
		t.Error("one seed gave two runs, or two seeds gave one")
	}
}

func TestCutLinkHoldsReliablePacketsAndLosesTheRest(t *testing.T) {
	pipe := motorpooltest.NewPipe(motorpooltest.Link{Cut: true}, 0)
	pipe.Send(0, core.Unreliable, []byte("lost"))
	pipe.Send(0, core.Reliable, []byte("held"))
	got := []string{string(pipe.Receive(1))}
	pipe.Cut = false
	got = append(got, string(pipe.Receive(1)), string(pipe.Receive(1)))
	if want := []string{"", "held", ""}; !slices.Equal(want, got) {
		t.Errorf("received %q, want %q", got, want)
	}
}
