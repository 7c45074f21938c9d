package replica

import "time"

const (
	// pause is the gap between samples beyond which a vehicle stood still, and the link was not to blame.
	pause = 700 * time.Millisecond
	// firstNeed is assumed until samples say otherwise.
	firstNeed = 100 * time.Millisecond
)

// jitter learns how far in the past one vehicle must be drawn so that the next
// sample is nearly always there in time.
type jitter struct {
	need     time.Duration
	interval time.Duration // between samples when none is lost
}

// observe takes a new sample's gap from the one before, and how old that one had become meanwhile.
func (j *jitter) observe(gap, age time.Duration) {
	if gap > pause {
		return
	}
	// Both follow one extreme quickly and drift away from it slowly.
	if age > j.need {
		j.need += (min(age, pause) - j.need) / 4
	} else {
		j.need += (age - j.need) / 64
	}
	if gap < j.interval || j.interval == 0 {
		j.interval = gap
	} else {
		j.interval += (gap - j.interval) / 8
	}
}

// delay returns how far in the past to draw, given the time between samples at the full rate.
func (j *jitter) delay(config *Config, fullRate time.Duration) time.Duration {
	return min(max(j.need, config.MinDelay), config.MaxDelay+max(j.interval-fullRate, 0))
}
