package node

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
)

const (
	sightingInterval = 500 * time.Millisecond
	sightingLife     = 4 * sightingInterval // so that some may be lost
)

// sightings keeps an owner from taking a vehicle for abandoned while a player of another node has it in view.
type sightings struct {
	*base
	next core.Time
}

func (s *sightings) poll() {
	if s.now() < s.next {
		return
	}
	s.next = s.now().Add(sightingInterval)
	if ids := s.port.Sighted(); len(ids) > 0 {
		s.mail.send(Everyone, &sighting{ids})
	}
}

func (s *sightings) receive(m *sighting) {
	own := slices.DeleteFunc(m.Vehicles, func(id core.VehicleID) bool { return !s.owns(border.VehicleRef(id)) })
	s.port.NoteSighted(own, s.clock.Now().Add(sightingLife))
}
