// Package shared is what both sides of the sandbox know: the island, the kinds of vehicle and the panel's commands.
package shared

import (
	"slices"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

// Rules that a client plays by, and that the server allows for.
const (
	HitchReach   = 3  // m from a hitch to a coupler
	MaxFallSpeed = 50 // m/s of a person
)

// NumberProp is the key of a player's number, which counts from 1. A player's id is too long to show.
const NumberProp = "number"

// Scene is what never changes. The server sends it as JSON, for the client's terrain and the page's meshes.
type Scene struct {
	Map
	Layout map[string]float64 `json:"layout"` // m; only the page reads it
	Kinds  []Kind             `json:"kinds"`
}

// Kind is a vehicle that can be made.
type Kind struct {
	Record  string         `json:"record"`
	Label   string         `json:"label"`
	Hull    []geom.Box     `json:"hull"`
	Tractor string         `json:"tractor"` // for a trailer, the record that it is spawned behind
	Sails   bool           `json:"sails"`
	Manual  bool           `json:"manual"` // its gearbox
	Model   *physics.Model `json:"-"`      // on the server; a client has it with each vehicle
}

// IsTrailer reports whether it is towed, and not driven.
func (k Kind) IsTrailer() bool { return k.Tractor != "" }

// Kind returns the kind with a record, or the zero value.
func (s *Scene) Kind(record string) Kind {
	if i := slices.IndexFunc(s.Kinds, func(k Kind) bool { return k.Record == record }); i >= 0 {
		return s.Kinds[i]
	}
	return Kind{}
}
