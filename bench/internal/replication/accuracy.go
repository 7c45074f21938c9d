package replication

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/convoy/traces"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	replayDrivers = 40
	replaySide    = 400 // m of the square that they set off from
	nearRange     = 75  // m
	escortGap     = 10  // m from a car to the viewer on foot beside it
	setOff        = 3 * time.Second
	clientFrame   = time.Second / 60
	latency       = 100 * time.Millisecond
	jitter        = 20 * time.Millisecond

	// leastDelay maps a drawn time to the driver's own. The server dates a sample by when it would have come
	// with the least delay, which is the link's, up to the next frame. It is not fitted, so bad dating counts as error.
	leastDelay = (latency - jitter + clientFrame - 1) / clientFrame * clientFrame

	nearUnit   = "cm-near-p99"
	farUnit    = "cm-far-p99"
	driverUnit = "cm-near-driver-p99"
	behindUnit = "ms-behind-max"
)

// rally is drivers who replay recordings over a bad link, and the errors in what is drawn of them.
type rally struct {
	*motorpooltest.Sim
	replays []replay // player i+1 drives vehicle i+1 along replay i
	behind  time.Duration
	failure error

	// In m, for each car in each frame of each client. A driver's near cars are apart, as neighbours are forecast.
	near, nearDriver, far []float64
}

func newRally() (*rally, error) {
	sim, err := motorpooltest.New(motorpooltest.Config{Link: motorpooltest.Link{Latency: latency, Jitter: jitter, Loss: 0.05}, Step: clientFrame})
	return &rally{Sim: sim}, err
}

// run compares what every client draws in every frame with where that car's driver had it.
func (r *rally) run(length time.Duration) error {
	for range length / clientFrame {
		r.Step()
		r.compare()
	}
	if len(motorpooltest.Only[core.Refused](r.Events())) > 0 {
		return errors.New("a driver was refused")
	}
	return cmp.Or(r.failure, r.Err())
}

// measureAccuracy runs a rally whose drivers watch each other, each with an escort.
func measureAccuracy() (runner.Result, error) {
	r, err := newRally()
	hills, noHills := traces.BuiltIn("hills.csv")
	wall, noWall := traces.BuiltIn("jump-and-wall.csv")
	if err := cmp.Or(err, noHills, noWall); err != nil {
		return runner.Result{}, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range replayDrivers {
		err = cmp.Or(err, r.enrol(replay{
			recording: []*traces.Recording{hills, wall}[i%2],
			origin:    geom.V(random.Float64(), 0, random.Float64()).Scale(replaySide),
			turn:      geom.YUp.Heading(2 * math.Pi * random.Float64()),
			start:     setOff + time.Duration(random.Int64N(int64(setOff))),
		}))
	}
	for i := range replayDrivers {
		err = cmp.Or(err, r.escort(core.VehicleID(i+1), escortGap))
	}
	if err := cmp.Or(err, r.run(2*setOff+hills.Duration())); err != nil {
		return runner.Result{}, err
	}
	if len(r.near) == 0 || len(r.nearDriver) == 0 || len(r.far) == 0 {
		return runner.Result{}, errors.New("nothing was drawn")
	}
	return runner.Result{Iterations: len(r.near) + len(r.nearDriver) + len(r.far), Metrics: []runner.Metric{
		{Value: 100 * runner.Percentile(r.near, 99), Unit: nearUnit},
		{Value: 100 * runner.Percentile(r.nearDriver, 99), Unit: driverUnit},
		{Value: 100 * runner.Percentile(r.far, 99), Unit: farUnit},
		{Value: r.behind.Seconds() * 1000, Unit: behindUnit},
	}}, nil
}

func (r *rally) enrol(route replay) error {
	r.replays = append(r.replays, route)
	pose := route.at(0).Pose
	car, err := r.World.Vehicles().Create(vehicles.Definition{Record: "sedan", Position: pose.Position, Rotation: pose.Rotation})
	c, refusal := r.Join(core.PlayerID(car), motorpool.Spawn{Position: pose.Position})
	if err := cmp.Or(err, refusal); err != nil {
		return err
	}
	c.OnEvent = func(core.Event) {}
	c.OnFrame = func() {
		_ = c.Drive(car, route.at(time.Duration(r.Clock.Now()))) // refused until the lease comes; a car without one is drawn far from its route
	}
	return r.World.Vehicles().Seat(car, c.ID, occupancy.Driver)
}

// escort adds a viewer on foot who is kept a distance from a car.
func (r *rally) escort(id core.VehicleID, distance float64) error {
	beside := func() geom.Vec {
		car, _ := r.World.Vehicles().Get(id)
		return car.Position.Add(geom.V(distance, 0, 0))
	}
	c, err := r.Join(core.PlayerID(len(r.Clients())+1), motorpool.Spawn{Position: beside()})
	if err != nil {
		return err
	}
	c.OnEvent = func(core.Event) {}
	c.OnFrame = func() { r.failure = cmp.Or(r.failure, r.World.Players().Move(c.ID, beside())) }
	return nil
}

func (r *rally) compare() {
	now := time.Duration(r.Clock.Now())
	for _, c := range r.Clients() {
		viewer, _ := r.World.Players().Get(c.ID)
		near := &r.near
		if _, seated := c.Place(); seated {
			near = &r.nearDriver
		}
		for id, drawn := range c.Moving() {
			route, then := &r.replays[id-1], time.Duration(drawn.At)-leastDelay
			if then < route.start || now > route.end() {
				continue
			}
			errs := &r.far
			if route.at(now).Position.Dist(viewer.Position) <= nearRange {
				errs = near
			}
			*errs = append(*errs, drawn.Position.Dist(route.at(then).Position))
			r.behind = max(r.behind, now-then)
		}
	}
}
