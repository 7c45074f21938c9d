package core_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
)

func TestTicksSubtractAcrossTheWrap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const wrap = core.Time((1 << 32) * time.Millisecond)
		before := wrap.Add(-time.Duration(rapid.IntRange(1, 1<<30).Draw(t, "before")) * time.Millisecond)
		after := wrap.Add(time.Duration(rapid.IntRange(0, 1<<30-1).Draw(t, "after")) * time.Millisecond)
		if after.Tick() >= before.Tick() {
			t.Fatalf("tick %d has not wrapped since %d", after.Tick(), before.Tick())
		}
		if after.Tick().Sub(before.Tick()) != after.Sub(before) || before.Tick().Sub(after.Tick()) != before.Sub(after) {
			t.Fatalf("the ticks are %v apart, and the times %v", after.Tick().Sub(before.Tick()), after.Sub(before))
		}
	})
}

func TestAManualClockNeverRunsBackwards(t *testing.T) {
	var clock core.ManualClock
	clock.Advance(1500 * time.Microsecond)
	clock.Advance(-time.Second)
	if now := clock.Now(); now.String() != "1.5ms" || now.Tick() != 1 {
		t.Errorf("the clock reads %v, tick %d", now, now.Tick())
	}
}
