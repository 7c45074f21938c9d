package main

import (
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool/motorpooltest"
)

func TestTheChaseEndsInAnArrest(t *testing.T) {
	slow := motorpooltest.Link{Latency: 125 * time.Millisecond, Jitter: 25 * time.Millisecond, Loss: 0.1}
	for name, link := range map[string]motorpooltest.Link{"perfect": {}, "usual": usualLink, "slow": slow} {
		t.Run(name, func(t *testing.T) {
			timeline := new(strings.Builder)
			if err := play(timeline, link); err != nil {
				t.Error(err)
			}
			if !strings.Contains(timeline.String(), "lying in the street") {
				t.Errorf("the timeline is\n%s", timeline)
			}
		})
	}
}
