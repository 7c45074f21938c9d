package shared

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
)

// Action is what a [Command] asks for.
type Action string

// The panel's actions.
const (
	SetLink         Action = "link"
	ClientAuthority Action = "client"
	ServerAuthority Action = "server"
	Repair          Action = "repair"
	ToggleLock      Action = "lock"
	Spawn           Action = "spawn"
)

// Command is a use of the panel. It travels as JSON in a message of the game's own.
// The server's own messages are plain text, for the player to read.
type Command struct {
	Do      Action
	Link    Link           `json:",omitzero"` // for SetLink
	Vehicle core.VehicleID `json:",omitzero"` // for Repair and ToggleLock
	Record  string         `json:",omitzero"` // for Spawn
}

// Link is what the sliders say. Only the sender of a packet knows its channel, so each side delays and drops what it sends.
type Link struct {
	Latency float64 // ms each way
	Loss    float64 // percent
}

// NewPipe returns one direction of a link, as the sliders stand at first.
func NewPipe(seed uint64) *motorpooltest.Pipe {
	return motorpooltest.NewPipe(Link{Latency: 40}.quality(), seed)
}

// Apply sets one direction of a link, unless the values are beyond the sliders.
func (l Link) Apply(pipe *motorpooltest.Pipe) error {
	err := cmp.Or(core.CheckRange("latency", l.Latency, 0, 500), core.CheckRange("loss", l.Loss, 0, 50))
	if err == nil {
		pipe.Link = l.quality()
	}
	return err
}

func (l Link) quality() motorpooltest.Link {
	latency := time.Duration(l.Latency * float64(time.Millisecond))
	return motorpooltest.Link{Latency: latency, Jitter: latency / 5, Loss: l.Loss / 100}
}
