// Package statetest joins the parts that hold a world's state, for the tests of those parts and of the ones that read them.
package statetest

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/finder"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// The limits of a [State].
const (
	MaxPlayers = 3
	WalkSpeed  = 10 // m/s
)

// State is an empty world on flat ground, with no network.
type State struct {
	frame.Sources
	Clock    *core.ManualClock
	Journal  *journal.Journal
	Registry *vehicles.Registry
	Editor   vehicles.Editor

	t testing.TB
}

// New returns a state whose methods fail the test.
func New(t testing.TB) *State {
	s := &State{Clock: new(core.ManualClock), Journal: &journal.Journal{Limit: 1 << 16}, t: t}
	s.Table = entity.NewTable()
	index := finder.New(s.Table, geom.YUp)
	registry, rows, err := vehicles.Embed(vehicles.Config{Clock: s.Clock}, s.Table, s.Journal, index, func(core.Bucket) bool { return true })
	s.OK(err)
	s.Registry, s.Editor, s.Vehicles = registry, registry.Editor, rows
	s.Spaces, err = sim.New(sim.Config{
		Space: physics.Config{Terrain: physics.Plane{}}, FallDepth: 1000, InputTimeout: time.Second, ImpactRate: 100,
		Clock: s.Clock, Journal: s.Journal, Table: s.Table, Vehicles: rows, Finder: index,
	})
	s.OK(err)
	s.Roster, err = roster.New(roster.Config{
		MaxPlayers: MaxPlayers, WalkSpeed: WalkSpeed, Clock: s.Clock, Journal: s.Journal, Table: s.Table, Vehicles: registry, Seats: rows,
	})
	s.OK(err)
	return s
}

// Streaming returns a world's default streaming.
func Streaming() frame.Config {
	return frame.Config{In: 350, Out: 425, Near: 90, Lag: time.Second / 5, MotionInterval: time.Second / 30, FarInterval: time.Second / 6}
}

// OK ends the test on an error.
func (s *State) OK(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// Refused fails the test unless an error has a code.
func (s *State) Refused(err error, want core.Code) {
	s.t.Helper()
	if core.CodeOf(err) != want {
		s.t.Errorf("got %v, want %v", err, want)
	}
}

// Create adds a vehicle, and returns its row.
func (s *State) Create(definition vehicles.Definition) *entity.Entity {
	s.t.Helper()
	definition.Record = "van"
	id, err := s.Editor.Create(definition)
	s.OK(err)
	row, _ := s.Table.Vehicle(id)
	return s.Table.At(row)
}

// Join adds a player at the origin.
func (s *State) Join(id core.PlayerID) *roster.Player {
	s.t.Helper()
	p, err := s.Roster.Join(id, entity.Spot{})
	s.OK(err)
	return p
}
