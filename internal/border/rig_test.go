package border_test

import (
	"math"
	"slices"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/remote"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	tickTime  = time.Second / 60
	cellSide  = 50 // m
	cells     = 4  // of each world
	feedsEach = 10
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// rig is some worlds that follow all of each other's feeds. Only a test moves a unit between them.
type rig struct {
	t     failer
	clock *core.ManualClock
	sites []*site

	removedUnfiled bool // something adopted was removed before it had a feed to say so in
}

// site is one world, and the least that its port needs of a node.
type site struct {
	*motorpool.World
	rig    *rig
	index  int
	port   *border.Port
	cars   motorpool.Vehicles
	viewer *replica.Replica // or nil

	inbox   map[border.Feed][][]byte
	delayed map[border.Feed]bool
	adopted []border.Ref
	removed []border.Ref
}

func newRig(t failer, worlds int) *rig {
	r := &rig{t: t, clock: new(core.ManualClock)}
	r.clock.Advance(time.Hour)
	for index := range worlds {
		config := motorpool.Config{Clock: r.clock, Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}}
		world := must(motorpool.New(config))
		s := &site{World: world, rig: r, index: index, port: must(motorpool.OpenPort(world)), cars: world.Vehicles()}
		s.inbox, s.delayed = map[border.Feed][][]byte{}, map[border.Feed]bool{}
		s.port.GrantIDs(core.VehicleID(1+1000*index), 1000)
		s.port.Relay.Start(s)
		for feed := range worlds * feedsEach {
			s.port.Follow(border.Feed(feed + 1))
		}
		r.sites = append(r.sites, s)
	}
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

func (r *rig) equal(what string, want, got any, leeway ...cmp.Option) {
	r.t.Helper()
	options := cmp.Options{
		cmp.Comparer(func(a, b *physics.Model) bool {
			return (a == nil) == (b == nil) && (a == nil || a.Bounds() == b.Bounds())
		}),
		cmp.Comparer(props.Bag.Equal), cmpopts.EquateEmpty(), cmpopts.EquateComparable(core.Option[float64]{}, core.Option[geom.Vec]{}),
	}
	if diff := cmp.Diff(want, got, options, cmp.Options(leeway)); diff != "" {
		r.t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func (r *rig) run(d time.Duration) {
	for range d / tickTime {
		r.step()
	}
}

func (r *rig) step() {
	r.clock.Advance(tickTime)
	for _, s := range r.sites {
		s.deliver()
		r.ok(s.port.Relay.Step())
		s.Tick()
		for range s.Events() {
			continue
		}
		s.serveViewer()
		s.publish()
	}
}

// release starts a crossing of a unit's whole party, and returns the parcel.
func (s *site) release(root border.Ref, to *site) []byte {
	s.publish()
	unit, _ := s.port.Unit(root)
	party := s.port.Party(root)
	parcel := s.port.Pack(nil, party...)
	s.port.Release(to.File(&unit), party...)
	return parcel
}

func (s *site) adopt(parcel []byte) {
	must(s.port.Adopt(border.Adoption{}, parcel))
	s.adopted = append(s.adopted, must(border.Contents(parcel))...)
}

func (s *site) publish() {
	s.port.Publish(s)
	s.port.Relay.Flush(func(to remote.Node, data []byte) { s.rig.ok(s.rig.sites[to-1].port.Relay.Receive(s.Self(), data)) })
}

func (s *site) deliver() {
	for index := range len(s.rig.sites) * feedsEach {
		feed := border.Feed(index + 1)
		for !s.delayed[feed] && len(s.inbox[feed]) > 0 {
			data := s.inbox[feed][0]
			s.inbox[feed] = s.inbox[feed][1:]
			if must(s.port.Apply(feed, data)) {
				s.resend(feed)
			}
		}
	}
}

// resend queues the whole of a feed.
func (s *site) resend(feed border.Feed) {
	owner := s.rig.sites[(feed-1)/feedsEach]
	owner.publish()
	s.inbox[feed] = append(s.inbox[feed], owner.port.AppendFeed(nil, feed))
}

func (s *site) watch() {
	s.rig.ok(s.Join(s.viewerID(), motorpool.Spawn{}))
	s.viewer = must(replica.New(replica.Config{Clock: s.rig.clock}))
}

func (s *site) viewerID() core.PlayerID { return core.PlayerID(100 + s.index) }

func (s *site) serveViewer() {
	if s.viewer == nil {
		return
	}
	for packet := range s.Packets() {
		s.rig.ok(s.viewer.Receive(packet.Data))
	}
	s.viewer.Tick()
	for range s.viewer.Events() {
		continue
	}
	for packet := range s.viewer.Packets() {
		s.rig.ok(s.Receive(s.viewerID(), packet.Data))
	}
}

func (s *site) has(id core.VehicleID) bool {
	_, exists := s.cars.Get(id)
	return exists
}

func (s *site) File(u *border.Unit) border.Feed {
	return border.Feed(1 + s.index*feedsEach + int(math.Abs(u.Position.Z)/cellSide)%cells)
}

func (s *site) Removed(ref border.Ref, from border.Feed, _ string) {
	s.removed = append(s.removed, ref)
	s.rig.removedUnfiled = s.rig.removedUnfiled || from == 0 && slices.Contains(s.adopted, ref)
}

func (s *site) Watched(feed border.Feed) bool { return int(feed-1)/feedsEach == s.index }

func (s *site) Send(feed border.Feed, data []byte) {
	for _, other := range s.rig.sites {
		if other != s {
			other.inbox[feed] = append(other.inbox[feed], slices.Clone(data))
		}
	}
}

func (s *site) Self() remote.Node { return remote.Node(s.index + 1) }

func (s *site) Peers() (peers []remote.Node) {
	for _, other := range s.rig.sites {
		if other != s {
			peers = append(peers, other.Self())
		}
	}
	return peers
}

func (s *site) Owner(row entity.Row) remote.Node {
	if feed := s.port.UnitAt(row).Feed; feed != 0 {
		return remote.Node((feed-1)/feedsEach + 1)
	}
	return 0
}

func (*site) Meet(_, _ entity.Row) {}

// ready describes a ready-made vehicle that stands on the ground.
func ready(name string, mode vehicles.Mode, z float64) vehicles.Definition {
	model := must(physics.Compile(must(physics.Ready(name))))
	return vehicles.Definition{Record: name, Mode: mode, Physics: model, Position: geom.V(0, model.SpawnHeight(), z)}
}
