package motorpool

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/timesync"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Config sets up a [World]. The zero value works: a zero field takes its default.
type Config struct {
	Clock     core.Clock // by default the system's
	Up        geom.Up    // by default Y
	Vehicles  vehicles.Rules
	Stats     StatsConfig
	Physics   PhysicsConfig
	Streaming Streaming
	Limits    Limits
	Shots     shots.Config
	RunOver   shots.RunOver // which happens once Streaming.People is on

	// ParallelFor, if not nil, spreads a tick over several cores. It calls do once
	// for each i in 0..n-1, on any goroutines, and returns when all have. It changes no result.
	ParallelFor func(n int, do func(i int))
}

// Streaming says who is sent what, and how often.
type Streaming struct {
	In         float64       // m within which a vehicle or a player streams in; default 350
	Out        float64       // m beyond which it streams out; default 75 more than In
	Lag        time.Duration // that crossing either may go unnoticed; default 200 ms
	MotionRate float64       // samples a second, in each direction; default 30
	Near       float64       // m within which a vehicle is sent at MotionRate; default 90, and Out or more for everything
	FarRate    float64       // samples a second beyond that; default 6
	Budget     float64       // bytes a second for each viewer, within which rates fall evenly and stream-in slows; default 96,000
	PerTick    int           // vehicles, and players, that stream in to one viewer in a tick; default 64
	People     bool          // send people's poses, and let vehicles run them over
}

// Limits bounds what players and a careless host can pile up.
type Limits struct {
	MaxPlayers  int     // default 65,536
	MaxEvents   int     // that may wait before changes are refused; default 262,144
	MaxPacket   int     // bytes in a packet from a client; default 16,384
	MessageRate float64 // a second from one player, with 5 s of burst; every 256 bytes count as one more; default 300
	MaxBacklog  int     // bytes that the host may leave untaken for one player; default 1 MiB
	WalkSpeed   float64 // m/s that clients may report moving on foot; by default they may not

	MaxRoundTrip time.Duration // that is believed of a player, as a client can hold its pings back; default 600 ms
}

// resolved returns the config with its defaults, or what is wrong with it.
func (c Config) resolved() (Config, error) {
	if c.Clock == nil {
		c.Clock = core.SystemClock()
	}
	c.Clock = timesync.Monotonic(c.Clock)
	s := &c.Streaming
	l := &c.Limits
	c.Physics.InputTimeout = cmp.Or(c.Physics.InputTimeout, 500*time.Millisecond)
	c.Physics.FallDepth = cmp.Or(c.Physics.FallDepth, 1000)
	c.Physics.ImpactRate = cmp.Or(c.Physics.ImpactRate, 200)
	s.In = cmp.Or(s.In, 350)
	s.Out = cmp.Or(s.Out, s.In+75)
	s.Lag = cmp.Or(s.Lag, 200*time.Millisecond)
	s.MotionRate = cmp.Or(s.MotionRate, 30)
	s.Near = cmp.Or(s.Near, 90)
	s.FarRate = cmp.Or(s.FarRate, min(6, s.MotionRate))
	s.Budget = cmp.Or(s.Budget, 96_000)
	s.PerTick = cmp.Or(s.PerTick, 64)
	l.MaxPlayers = cmp.Or(l.MaxPlayers, 1<<16)
	l.MaxEvents = cmp.Or(l.MaxEvents, journal.DefaultLimit)
	l.MaxPacket = cmp.Or(l.MaxPacket, 16<<10)
	l.MessageRate = cmp.Or(l.MessageRate, 300)
	l.MaxBacklog = cmp.Or(l.MaxBacklog, 1<<20)
	l.MaxRoundTrip = cmp.Or(l.MaxRoundTrip, 600*time.Millisecond)
	c.Vehicles.Witnesses.Range = cmp.Or(c.Vehicles.Witnesses.Range, s.Out)

	const far = 3.5 * authority.MaxCoordinate
	const many = 1 << 30
	return c, cmp.Or(
		core.CheckRange("Up", float64(c.Up), 0, float64(geom.ZUp)),
		core.CheckRange("Physics.Gravity", c.Physics.Gravity.Or(0), 0, 100),
		core.CheckRange("Physics.InputTimeout in seconds", c.Physics.InputTimeout.Seconds(), 0, 3600),
		core.CheckRange("Physics.FallDepth", c.Physics.FallDepth, 1, far),
		core.CheckRange("Physics.ImpactRate", c.Physics.ImpactRate, 1, 1e6),
		core.CheckRange("Streaming.In", s.In, 1, far),
		core.CheckRange("Streaming.Out", s.Out, s.In, far+75),
		core.CheckRange("Streaming.Lag in seconds", s.Lag.Seconds(), 0, 60),
		core.CheckRange("Streaming.MotionRate", s.MotionRate, 5, 250),
		core.CheckRange("Streaming.Near", s.Near, 0, far+75),
		core.CheckRange("Streaming.FarRate", s.FarRate, 3, s.MotionRate),
		core.CheckRange("Streaming.Budget", s.Budget, 4000, 1e12),
		core.CheckRange("Streaming.PerTick", float64(s.PerTick), 1, many),
		core.CheckRange("Limits.MaxPlayers", float64(l.MaxPlayers), 1, many),
		core.CheckRange("Limits.MaxEvents", float64(l.MaxEvents), 1, many),
		core.CheckRange("Limits.MaxPacket", float64(l.MaxPacket), wire.MaxUnreliable, 64<<10),
		core.CheckRange("Limits.MessageRate", l.MessageRate, 1, 1e6),
		core.CheckRange("Limits.MaxBacklog", float64(l.MaxBacklog), 1, many),
		core.CheckRange("Limits.MaxRoundTrip in seconds", l.MaxRoundTrip.Seconds(), 0, 2),
		core.CheckRange("Limits.WalkSpeed", l.WalkSpeed, 0, authority.MaxVelocity),
	)
}

func (s Streaming) motionInterval() time.Duration {
	return time.Duration(float64(time.Second) / s.MotionRate)
}

func (s Streaming) farInterval() time.Duration {
	return time.Duration(float64(time.Second) / s.FarRate)
}
