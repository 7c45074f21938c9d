package batching_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/host/internal/batching"
)

func TestThePauseFollowsTheRate(t *testing.T) {
	var pacer batching.Pacer
	now := time.Unix(1, 0)
	for _, step := range []struct {
		perSecond int
		want      time.Duration
	}{
		{1000, 0},
		{2000, batching.MaxPause},
		{32_000, batching.MaxPause},
		{100_000, 1280 * time.Microsecond},
		{0, 0},
	} {
		var got time.Duration
		for range 300 {
			now = now.Add(time.Millisecond)
			got = pacer.Pause(step.perSecond/1000, now)
		}
		if got != step.want {
			t.Errorf("at %d packets a second the pause is %v, want %v", step.perSecond, got, step.want)
		}
	}
}
