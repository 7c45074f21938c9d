package replication

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
)

const (
	trucks = 1000
	// wholeUnit is the median time of a tick together with receiving the drivers' packets before it.
	wholeUnit = "ns/tick+receive"
)

// haul adds the rows that compare trucks with a trailer or with cargo against lone ones.
func (s *suite) haul() {
	scene := city.New(city.Uniform, trucks)
	for _, r := range []rate{fullRate, defaultRate} {
		add := func(load string, kind core.Option[physics.JointKind]) string {
			return s.add(fmt.Sprintf("Haulage/rate=%s/load=%s", r.name, load), runner.Ours, never, scene, measureHaulage(r, kind))
		}
		lone := add("none", core.Option[physics.JointKind]{})
		rigs := add("trailer", core.Some(physics.BallJoint))
		in := fmt.Sprintf(", %s rate", r.name)
		s.want("A tick of rigs against lone trucks"+in, rigs, runner.Target{Unit: tickUnit, Under: lone, AtMost: 1.8})
		s.want("The same with receiving"+in, rigs, runner.Target{Unit: wholeUnit, Under: lone, AtMost: 1.8})
		s.want("The bytes of rigs against lone trucks"+in, rigs, runner.Target{Unit: bytesUnit, Under: lone, AtMost: 1.8})
	}
	// In a square nothing streams in or out, which cargo has to do like any vehicle.
	square := city.New(city.Square, trucks/5)
	empty := s.add("Haulage/layout=square/load=none", runner.Ours, never, square, measureHaulage(fullRate, core.Option[physics.JointKind]{}))
	laden := s.add("Haulage/layout=square/load=cargo", runner.Ours, never, square, measureHaulage(fullRate, core.Some(physics.FixedJoint)))
	s.want("Trucks with cargo against empty ones, with receiving", laden, runner.Target{Unit: wholeUnit, Under: empty, AtMost: 1.05})
	s.want("The bytes of trucks with cargo against empty ones", laden, runner.Target{Unit: bytesUnit, Under: empty, AtMost: 1})
	s.haulSimulated()
}

// haulageServer times receiving too, and keeps the clients to check their members.
type haulageServer struct {
	*ourServer
	clients []*lateClient
	times   []time.Duration // of each tick, with receiving
}

func (s *haulageServer) tick(send func(packet)) {
	s.times = append(s.times, s.receiving+runner.Time(func() { s.ourServer.tick(send) }))
	s.receiving = 0
}

func (s *haulageServer) client(viewer int) client {
	c := &lateClient{ourClient: s.ourServer.client(viewer).(ourClient)}
	s.clients = append(s.clients, c)
	return c
}

// lateClient reads its packets only at the end. A replica's work on members would
// otherwise push a small server out of the cache between two ticks.
type lateClient struct {
	ourClient
	unread [][]byte
	err    error
}

func (c *lateClient) receive(p packet) error {
	c.unread = append(c.unread, slices.Clone(p.data))
	return nil
}

func (c *lateClient) view() view {
	for _, data := range c.unread {
		c.err = cmp.Or(c.err, c.Receive(data))
	}
	c.unread = nil
	return c.ourClient.view()
}

// measureHaulage returns a case in which each driver's vehicle has a member on a kind of joint, or none.
func measureHaulage(r rate, joint core.Option[physics.JointKind]) func(*city.Scene) (runner.Result, error) {
	return func(scene *city.Scene) (runner.Result, error) {
		ours, err := newOurServer(scene, motorpool.Config{Streaming: r.streaming})
		kind, attaches := joint.Get()
		if err == nil && attaches {
			err = ours.Attach(kind)
		}
		if err != nil {
			return runner.Result{}, err
		}
		s := &haulageServer{ourServer: ours, times: make([]time.Duration, 0, warmupTicks+timedTicks)}
		s.output = sendAtOnce
		result, err := measure(scene, s, timedTicks, r.tolerance)
		for _, c := range s.clients {
			err = cmp.Or(c.err, err)
		}
		if err != nil {
			return result, err
		}
		result.Metrics = append(result.Metrics, runner.Metric{Value: runner.Percentile(s.times[len(s.times)-timedTicks:], 50), Unit: wholeUnit})
		if attaches {
			err = s.checkMembers(r.tolerance)
		}
		return result, err
	}
}

// checkMembers fails unless each watched viewer has the member of every truck in view, where it is.
func (s *haulageServer) checkMembers(tolerance float64) (err error) {
	const turnError = 0.03 // m that rounded rotations may add
	for viewer, c := range s.clients {
		for truck := range c.view() {
			if truck >= s.Scene.Drivers || truck == viewer {
				continue
			}
			truth := s.Scene.Motion(truck, warmupTicks+timedTicks-1)
			member, known := c.Vehicle(core.VehicleID(s.Scene.Vehicles() + truck + 1))
			if want := s.MemberPosition(&truth); !known || !(member.Position.Dist(want) <= tolerance+turnError) {
				err = cmp.Or(err, fmt.Errorf("viewer %d has the member of vehicle %d at %v, and it is at %v", viewer, truck, member.Position, want))
			}
		}
	}
	return err
}
