package stream

import (
	"time"

	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const (
	readingInterval = 100 * time.Millisecond // between a vehicle's wheels, and between its dashboards
	calmTurns       = 4                      // intervals between the states for a prediction that should be right, and between looks for someone in wheelRange
	wheelRange      = 50                     // m within which a suspension can be seen to work
)

// turns spreads what is due every interval over the frames, by slot.
type turns struct{ frame, every uint32 }

func (s *Streamer) turns(interval, tickGap time.Duration) turns {
	frame := max(s.config.MotionInterval, tickGap)
	return turns{s.motion.frame, uint32(max((interval+frame/2)/frame, 1))}
}

func (t turns) due(slot vehicles.Slot) bool { return (t.frame+uint32(slot))%t.every == 0 }

func (t turns) dueWhenCalm(slot vehicles.Slot) bool {
	return (t.frame+uint32(slot))%(calmTurns*t.every) == 0
}

// sendReadings sends drivers their dashboards, or the state to predict from, and near viewers the wheels.
func (s *Streamer) sendReadings(tickGap time.Duration) {
	spaces, turns := s.config.Spaces, s.turns(readingInterval, tickGap)
	for driven := range spaces.Driven() {
		if !turns.due(driven.Slot) || driven.Predicts && !driven.Surprised && !turns.dueWhenCalm(driven.Slot) {
			continue
		}
		v := &s.viewers[s.shown[driven.Slot].riders[0]]
		if !s.interest.Vehicles.Sees(v.slot, driven.Slot) { // seated before its hello, or while it is held back
			continue
		}
		if !driven.Predicts || v.direct {
			v.hint(compose(&s.drafts, spaces.DashboardMessage(driven.Slot)))
			continue
		}
		spaces.FillResume(driven.Slot, &s.resume)
		if l := compose(&s.drafts, s.resume); len(l.encoded()) <= wire.MaxUnreliable {
			v.hint(l)
		} else if !v.paused { // a vehicle with very many wheels
			v.tell(l)
		}
	}
	for _, slot := range s.motion.moving {
		if !turns.due(slot) || !spaces.Simulates(slot) {
			continue
		}
		if audience := spaces.Audience(slot); *audience || turns.dueWhenCalm(slot) {
			*audience = s.sendWheels(slot)
		}
	}
}

// sendWheels reports whether there was anyone to send them to.
func (s *Streamer) sendWheels(slot vehicles.Slot) bool {
	var l *letter
	predictor := nobody
	if s.config.Spaces.Predicted(slot) {
		predictor = s.shown[slot].riders[0]
	}
	for _, viewer := range s.interest.Vehicles.Viewers(slot) {
		if viewer == predictor || s.interest.Vehicles.DistSq(viewer, slot) > grid.Metres(wheelRange).Squared() {
			continue
		}
		if l == nil {
			if l = s.composeWheels(slot); l == nil {
				return false
			}
		}
		s.viewers[viewer].hint(l)
	}
	return l != nil
}

// composeWheels returns nil unless the server simulates the vehicle and it has wheels.
func (s *Streamer) composeWheels(slot vehicles.Slot) *letter {
	if !s.config.Spaces.Simulates(slot) {
		return nil
	}
	m := s.config.Spaces.WheelsMessage(slot, s.wheels)
	if s.wheels = m.Wheels; len(m.Wheels) == 0 {
		return nil
	}
	return compose(&s.drafts, m)
}
