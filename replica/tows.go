package replica

import "github.com/motorpool/motorpool/core"

// tows draws the vehicles that a driver holds by assigned leases at the time of the one that they drive, as one game moves them all.
type tows struct {
	interpolator *interpolator

	towed  []*vehicle
	driven map[core.PlayerID]*vehicle // by holder
}

// align must be called in each frame, before drawing.
func (t *tows) align() {
	ip := t.interpolator
	for _, v := range ip.moving {
		if v.Holder != 0 && len(v.Occupants) == 0 && v.isRemote() {
			t.towed = append(t.towed, v)
		}
	}
	if len(t.towed) == 0 {
		return
	}
	if t.driven == nil {
		t.driven = map[core.PlayerID]*vehicle{}
	}
	for _, v := range ip.moving {
		if v.Holder != 0 && len(v.Occupants) > 0 && v.isRemote() {
			t.driven[v.Holder] = v
		}
	}
	for _, v := range t.towed {
		if leader := t.driven[v.Holder]; leader != nil {
			a, led := &v.animation, &leader.animation
			ip.smoothly(v, func() { a.jitter, a.timing, a.drawn.At = led.jitter, led.timing, led.drawn.At })
		}
	}
	clear(t.driven)
	clear(t.towed)
	t.towed = t.towed[:0]
}
