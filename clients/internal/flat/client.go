package flat

import (
	"sync/atomic"
	"time"

	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
)

// ClientHandle names one player's view of a world. 0 is none, and none is ever reused.
// Any thread may use a client, but a call is refused as busy while another on the same client has not returned.
//
//flat:id
type ClientHandle uint32

// Config sets up a client. A zero field takes its default.
type Config struct {
	MinDelay         Duration // that remote vehicles are drawn in the past; default 75 ms
	MaxDelay         Duration // default 180 ms, and more for a vehicle that is sent less often
	MaxExtrapolation Duration // past the newest sample, before a vehicle holds; default 180 ms, and more likewise
	WheelRadius      float64  // m, which turns speed into wheel phase; default 0.35
	MaxEvents        uint32   // that may wait for a frame before packets are refused; default 262,144
	ManualClock      bool     // the time is what [SetTime] gives, and not the system's
	NoWheels         bool     // frames leave out the wheels, for a game that places its own
}

type client struct {
	busy   atomic.Bool
	broken bool // a call has panicked, and may have left the replica half changed

	replica *replica.Replica
	clock   *core.ManualClock // nil on the system's clock
	link    link              // nil if the game carries the packets
	frame   frameBuilder
	read    result  // of the latest call that was not a Tick
	wheels  []Wheel // for that
}

// link is a connection that carries a client's packets.
type link interface {
	// Poll passes on the packets that have arrived. After the last one it returns why the link ended, once.
	Poll(receive func([]byte) error) error
	// Send must not keep the data.
	Send(channel core.Channel, data []byte)
	Flush()
	Close()
}

var (
	errBusy   = status.ErrBusy.Because("another call on this client has not returned")
	errBroken = status.ErrInternal.Because("an earlier call failed inside this client, which can now only be freed")
)

// acquire returns a client that the caller has to itself, until it clears busy.
func acquire(handle ClientHandle) (*client, error) {
	c, err := lookUp[client]("client", uint32(handle))
	if err != nil {
		return nil, err
	}
	if !c.busy.CompareAndSwap(false, true) {
		return nil, errBusy
	}
	return c, nil
}

func useClient(handle ClientHandle, use func(*client) error) error {
	c, err := acquire(handle)
	if err != nil {
		return err
	}
	defer c.busy.Store(false)
	if c.broken {
		return errBroken
	}
	c.broken = true // and stays so, if use panics
	err = use(c)
	c.broken = false
	return err
}

// readClient is useClient for a call that has a value.
func readClient[T any](handle ClientHandle, read func(*client) (T, error)) (value T, err error) {
	err = useClient(handle, func(c *client) (err error) {
		value, err = read(c)
		return err
	})
	return value, err
}

// NewClient makes a client, whose first frame has its hello to send. The stand-in is empty, or the JSON
// of the definition that the server has set as the shape of vehicles without a model.
func NewClient(config Config, standIn string) (ClientHandle, error) {
	for _, span := range []Duration{config.MinDelay, config.MaxDelay, config.MaxExtrapolation} {
		if 0 < span && span < time.Millisecond { // most likely meant as milliseconds
			return 0, core.ErrOutOfRange.Because("a delay or extrapolation of %d ns is under 1 ms; the unit is nanoseconds", int64(span))
		}
	}
	c := &client{frame: frameBuilder{noWheels: config.NoWheels}}
	settings := replica.Config{
		MinDelay: config.MinDelay, MaxDelay: config.MaxDelay, MaxExtrapolation: config.MaxExtrapolation,
		WheelRadius: config.WheelRadius, MaxEvents: int(config.MaxEvents),
	}
	if config.ManualClock {
		c.clock = new(core.ManualClock)
		settings.Clock = c.clock
	}
	var err error
	if settings.StandIn, err = parseStandIn(standIn); err != nil {
		return 0, err
	}
	if c.replica, err = replica.New(settings); err != nil {
		return 0, err
	}
	handle, err := handles.add(c)
	return ClientHandle(handle), err
}

func parseStandIn(text string) (*physics.Model, error) {
	if text == "" {
		return nil, nil
	}
	definition, err := physics.ParseDefinition([]byte(text))
	if err != nil {
		return nil, core.ErrInvalid.Because("the stand-in: %v", err)
	}
	return physics.Compile(definition)
}

// FreeClient ends a client, and closes its connection if it has one.
func FreeClient(handle ClientHandle) error {
	c, err := acquire(handle)
	if err != nil {
		return err
	}
	handles.remove(uint32(handle))
	if c.link != nil {
		c.link.Close()
	}
	return nil
}

// SetTime gives the time to a client with a manual clock, which starts at 0 and never goes back.
func SetTime(handle ClientHandle, now Instant) error {
	return useClient(handle, func(c *client) error {
		const latest = 1 << 62 // leaves room for sums
		if c.clock == nil {
			return core.ErrDisabled.Because("the client has no manual clock")
		}
		if now < c.clock.Now() || now > latest {
			return core.ErrOutOfRange.Because("the time is %d ns, and must be in %d..%d", int64(now), int64(c.clock.Now()), int64(latest))
		}
		c.clock.Advance(now.Sub(c.clock.Now()))
		return nil
	})
}

// Receive takes one packet from the server, from either channel, and keeps none of its bytes. A packet that it
// refuses has changed nothing. If the events are full, run a frame and give it the same packet again.
func Receive(handle ClientHandle, packet []byte) error {
	return useClient(handle, func(c *client) error { return c.replica.Receive(packet) })
}

// Replay raises the events of streaming in again, for everything in view. It is for a game that has reloaded its world.
func Replay(handle ClientHandle) error {
	return useClient(handle, func(c *client) error { return c.replica.Replay() })
}
