// Package stream turns the changes of one tick into what each player is sent.
package stream

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/interest"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/spaces"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Config sets up a streamer.
type Config struct {
	Interest       interest.Config
	Up             geom.Up
	MotionInterval time.Duration
	StreamInLimit  int // vehicles, and also players, per viewer and tick
	MaxBacklog     int // bytes

	Journal *core.Journal
	Roster  *roster.Roster
	Feed    *vehicles.Feed
	Spaces  *spaces.Spaces
}

// Streamer holds every viewer's output.
type Streamer struct {
	config   Config
	interest *interest.Index
	drafts   drafts

	viewers       []viewer // by player slot
	directViewers int
	shown         []shown // by vehicle slot
	changes       []vehicleChange
	restyled      []*roster.Player // whose props changed
	motion        motion
	models        models
	resume        wire.Resume
	wheels        []wire.Wheel

	ticks                  uint64
	now                    core.Time
	nextPacket, nextUpdate int // the viewers that the host's two loops have reached
}

// New returns a streamer with no viewers.
func New(config Config, now core.Time) *Streamer {
	return &Streamer{config: config, interest: interest.New(config.Interest), now: now, models: models{byPhysics: map[*physics.Model]*model{}}}
}

// Tick builds the output. Pairs that are out of range part first, so that no
// change leaks to them, and new pairs meet last, so that they get each change
// only as part of the initial state.
func (s *Streamer) Tick(now core.Time) {
	gap := now.Sub(s.now)
	s.ticks++
	s.now, s.nextPacket, s.nextUpdate = now, 0, 0
	for i := range s.viewers {
		s.reclaim(&s.viewers[i])
	}

	s.interest.Begin(now, gap)
	s.trackPlayers()
	s.trackVehicles()
	s.interest.Advance()
	s.evictVehicles()
	s.publishVehicles()
	s.retireModels()
	s.evictPlayers()
	s.publishPlayerProps()
	s.publishStats()

	frame := s.packMotion(gap)
	if frame {
		s.sendReadings(gap)
	}
	for i := range s.viewers {
		v := &s.viewers[i]
		served := v.phase == streaming && !v.paused
		if served && v.reliable.late() == 0 {
			s.admitVehicles(roster.Slot(i), v)
			s.admitPlayers(roster.Slot(i), v)
		} else { // a viewer who is behind is shown nothing new
			s.interest.Vehicles.Hold(roster.Slot(i))
			s.interest.Players.Hold(roster.Slot(i))
		}
		if served && frame && len(v.moving) > 0 {
			s.sendMotion(v)
		}
		v.finish()
	}
}

// Ticks returns how many ticks there have been.
func (s *Streamer) Ticks() uint64 { return s.ticks }

// Sees reports whether a vehicle is streamed to a player.
func (s *Streamer) Sees(p *roster.Player, id core.VehicleID) bool {
	slot, exists := s.config.Feed.SlotOf(id)
	return exists && s.interest.Vehicles.Sees(p.Slot, slot)
}

// Viewers returns the players that a vehicle is streamed to, in order.
func (s *Streamer) Viewers(id core.VehicleID) []core.PlayerID {
	if slot, exists := s.config.Feed.SlotOf(id); exists {
		return s.ids(s.interest.Vehicles.Viewers(slot))
	}
	return nil
}

// PlayersInView returns the players who are streamed to a player, in order.
func (s *Streamer) PlayersInView(id core.PlayerID) []core.PlayerID {
	if p, err := s.config.Roster.Find(id); err == nil {
		return s.ids(s.interest.PlayersSeenBy(p.Slot))
	}
	return nil
}

// ids returns the players in these slots who have not left, in order.
func (s *Streamer) ids(slots []roster.Slot) (players []core.PlayerID) {
	for _, slot := range slots {
		if p := s.config.Roster.At(slot); !p.Left {
			players = append(players, p.ID)
		}
	}
	slices.Sort(players)
	return players
}

func (s *Streamer) site(bucket core.Bucket, position geom.Vec) grid.Site {
	return grid.Site{Point: grid.PointAt(position, s.config.Up), Bucket: bucket}
}
