package main

import (
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool/motorpooltest"
)

func TestTheCarIsDeliveredOverAnyLink(t *testing.T) {
	worst := motorpooltest.Link{Latency: 250 * time.Millisecond, Jitter: 50 * time.Millisecond, Loss: 0.1}
	for _, link := range []motorpooltest.Link{{}, usualLink, worst} {
		var timeline strings.Builder
		if err := play(&timeline, link); err != nil || !strings.Contains(timeline.String(), "delivered") {
			t.Errorf("over %+v: %v\n%s", link, err, &timeline)
		}
	}
}

func TestAWideGapFailsTheJob(t *testing.T) {
	for _, wide := range []gaps{{hitch: 0.021}, {deck: 0.051}} {
		if wide.check() == nil {
			t.Errorf("%+v passes", wide)
		}
	}
}
