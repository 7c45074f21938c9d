package node

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
)

const (
	// maxSlew is the most that a clock may be behind another's heartbeat without being stepped.
	maxSlew      = 20 * time.Millisecond
	keptReadings = 16
)

// clockSync keeps a node's clock with that of the oldest node.
type clockSync struct {
	*base
	members   *members
	reference ID
	readings  []clockReading
	nextPing  core.Time
}

// clockReading is the reference's time less the local one, which is right to within half of a round trip.
type clockReading struct {
	offset, roundTrip time.Duration
	at                core.Time
}

// doubt returns how wrong the reading may be by now, if the clocks drift apart by one part in 4,000.
func (r clockReading) doubt(now core.Time) time.Duration { return r.roundTrip/2 + now.Sub(r.at)/4000 }

// noteHeartbeat follows a clock that is well ahead, as one is that has started first or has found a later time in a log.
func (s *clockSync) noteHeartbeat(sent, arrived core.Time) {
	if !s.clock.isRunning() || sent.Sub(s.clock.at(arrived)) > maxSlew {
		s.clock.advanceTo(sent.Add(s.now().Sub(arrived)))
		s.readings = nil
	}
}

func (s *clockSync) poll() {
	oldest := s.members.oldest()
	if oldest != s.reference {
		s.reference, s.readings = oldest, nil
	}
	switch {
	case oldest == s.self:
		s.metrics.ClockError = 0
		if s.members.hasListened() {
			s.clock.advanceTo(0)
		}
	case s.clock.isRunning() && s.now() >= s.nextPing:
		s.nextPing = s.now().Add(s.timing.heartbeat)
		s.mail.sendNow(oldest, &ping{Sent: s.now()})
	}
}

func (s *clockSync) receivePing(from ID, m *ping, arrived core.Time) {
	if s.clock.isRunning() {
		s.mail.sendNow(from, &pong{Ping: m.Sent, Arrived: s.clock.at(arrived), Sent: s.clock.Now()})
	}
}

func (s *clockSync) receivePong(from ID, m *pong, arrived core.Time) {
	if from != s.reference {
		return
	}
	roundTrip := arrived.Sub(m.Ping) - m.Sent.Sub(m.Arrived)
	reading := clockReading{m.Sent.Sub(arrived) + roundTrip/2, roundTrip, arrived}
	s.readings = slices.DeleteFunc(s.readings, func(old clockReading) bool { // from before the reference was set
		return (old.offset - reading.offset).Abs() > old.doubt(arrived)+reading.doubt(arrived)
	})
	s.readings = append(s.readings[max(0, len(s.readings)-keptReadings+1):], reading)
	best := slices.MinFunc(s.readings, func(a, b clockReading) int { return cmp.Compare(a.doubt(arrived), b.doubt(arrived)) })
	s.metrics.ClockError = s.clock.slewTo(best.offset).Abs()
}
