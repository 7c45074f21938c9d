package wire

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// MaxPingVehicles is the most vehicles that one [Ping] asks about.
const MaxPingVehicles = 32

// Ping sends the server's clock back to it, from which it measures the round trip.
type Ping struct {
	ServerTick core.Tick // now, as the server's least delayed packets show it
	WantsPong  bool
	Vehicles   []core.VehicleID // whose lag the client wants
}

// Kind returns 13.
func (*Ping) Kind() Kind { return 13 }

func (m *Ping) code(c coder) coder {
	u32(&c, &m.ServerTick)
	c.bits(&m.WantsPong)
	resize(&c, &m.Vehicles, MaxPingVehicles)
	for i := range m.Vehicles {
		varint(&c, &m.Vehicles[i])
	}
	return c
}

// Pong answers a [Ping] that wants one, or that puts the round trip in doubt.
type Pong struct {
	Tick      core.Tick // the server's clock
	RoundTrip time.Duration
	Up        geom.Up
	InDoubt   bool  // the round trip seems to have grown, and more pings would settle that
	Lags      []Lag // of the vehicles asked about that are in view, if known
}

// Lag says how long after its simulation a vehicle's motion is dated. It may be negative.
type Lag struct {
	Vehicle core.VehicleID
	Lag     time.Duration
}

// Kind returns 92.
func (*Pong) Kind() Kind { return 92 }

func (m *Pong) code(c coder) coder {
	u32(&c, &m.Tick)
	c.milliseconds(&m.RoundTrip)
	u8(&c, &m.Up)
	c.bits(&m.InDoubt)
	resize(&c, &m.Lags, MaxPingVehicles)
	for i := range m.Lags {
		lag := &m.Lags[i]
		varint(&c, &lag.Vehicle)
		ms := int16(lag.Lag.Round(time.Millisecond).Milliseconds())
		u16(&c, &ms)
		if c.reading {
			lag.Lag = time.Duration(ms) * time.Millisecond
		}
	}
	return c
}

func (m *Pong) validate() error {
	return cmp.Or(core.CheckRange("up", float64(m.Up), 0, float64(geom.ZUp)), core.CheckRange("the round trip in seconds", m.RoundTrip.Seconds(), 0, 2))
}
