package replica

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

const (
	pingInterval = 250 * time.Millisecond // in a burst, and beside other vehicles
	burstLength  = 4                      // pings, which is what one estimate takes
	activeBursts = 4 * time.Second        // between bursts, while anything moves
	idleBursts   = 30 * time.Second
)

// activity is how much the local player has going on, which says how fresh its round trip must be.
type activity uint8

const (
	idle activity = iota
	active
	aboard       // it sits in a vehicle, and anything moves
	besideOthers // its vehicle has neighbours
)

// pinger lets the server measure the round trip, and keeps its answer.
type pinger struct {
	outbox *outbox
	server *serverClock

	roundTrip time.Duration
	answered  bool
	message   wire.Ping
	sentAt    core.Time
	burstAt   core.Time
	burstLeft int
	needsTime bool // in this burst, as nothing else brings readings of the server's clock
}

func (p *pinger) start(now core.Time) {
	p.sentAt = now.Add(-pingInterval)
	p.startBurst(now, true)
}

func (p *pinger) startBurst(now core.Time, needsTime bool) {
	p.burstAt = now
	p.burstLeft = burstLength
	p.needsTime = needsTime
}

// due reports whether to ping in this frame.
func (p *pinger) due(now core.Time, level activity) bool {
	if !p.server.trusted() { // a ping would carry the clock's error
		p.startBurst(now, false)
		return false
	}
	since := now.Sub(p.burstAt)
	if since >= idleBursts || since >= activeBursts && level != idle {
		p.startBurst(now, now.Sub(p.server.readAt) > 2*checkInterval)
	}
	return (p.burstLeft > 0 || level == besideOthers) && now.Sub(p.sentAt) >= pingInterval
}

// send pings, and asks for the lags of some vehicles.
func (p *pinger) send(now core.Time, level activity, hasTerrain bool, asked []core.VehicleID) {
	needsTime := p.needsTime && now.Sub(p.server.readAt) >= pingInterval/2
	needsRoundTrip := level == besideOthers || level == aboard && (p.burstLeft == 1 || !p.answered)
	needsAxis := hasTerrain && !p.answered // the terrain cannot be read without knowing which way is up
	p.message = wire.Ping{ServerTick: p.server.at(now).Tick(), WantsPong: needsTime || needsRoundTrip || needsAxis, Vehicles: asked}
	p.outbox.put(core.Unreliable, &p.message)
	p.sentAt = now
	p.burstLeft = max(p.burstLeft-1, 0)
}

func (p *pinger) applyPong(m *wire.Pong, now core.Time) {
	p.server.observe(m.Tick, now)
	p.roundTrip, p.answered = m.RoundTrip, true
	if m.InDoubt {
		p.startBurst(now, false)
	}
}
