package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
)

// verdict says whether a viewer is to see a target, by brute force.
type verdict uint8

const (
	either    verdict = iota // between the two radii
	due                      // within the inner radius
	tooFar                   // beyond the outer one
	forbidden                // in another bucket, or hidden: not even for a moment
)

// sight is the verdict on one target at the last tick.
type sight struct {
	vehicle core.VehicleID
	player  core.PlayerID
	verdict verdict
}

// rounding is the distance in metres by which the index may misjudge a radius.
const rounding = 0.5

func (r *run) byDistance(distance, radius float64) verdict {
	s := &r.config.World.Streaming
	switch radius = cmp.Or(radius, s.In); {
	case distance < radius-rounding:
		return due
	case distance > radius+s.Out-s.In+rounding:
		return tooFar
	}
	return either
}

// aboard returns the root of the assembly that a player sits in, or nil.
func (r *run) aboard(p *player) *knownVehicle {
	if v := r.byID[p.known.Place.Vehicle]; v != nil {
		return v.root
	}
	return nil
}

// eye returns where a player's body looks from. An occupant streams with the assembly.
func (r *run) eye(p *player) geom.Vec {
	if root := r.aboard(p); root != nil {
		return root.Position
	}
	return p.known.Position
}

// checkSight works out whom and what each player is to see, before any event handler changes that.
func (r *run) checkSight() {
	for _, p := range r.players {
		p.sights = p.sights[:0]
		from, away := r.world.Players().Viewpoint(p.id)
		if !away {
			from = motorpool.Viewpoint{Bucket: p.known.Bucket, Position: r.eye(p)}
		}
		for _, v := range r.fleet {
			p.sights = append(p.sights, sight{vehicle: v.ID, verdict: r.judge(p, &from, v.root)})
		}
		for _, other := range r.players {
			p.sights = append(p.sights, sight{player: other.id, verdict: r.judgePlayer(p, &from, other)})
		}
	}
}

// judge gives the verdict on a whole assembly.
func (r *run) judge(p *player, from *motorpool.Viewpoint, root *knownVehicle) verdict {
	var shown, hidden bool
	var radius float64
	for _, v := range root.assembly {
		visibility := r.cars.Tie(v.ID, p.id).Visibility
		shown, hidden = shown || visibility == vehicles.Always, hidden || visibility == vehicles.Never
		radius = max(radius, cmp.Or(v.Settings.StreamRadius, r.config.World.Streaming.In))
	}
	switch {
	case root == r.aboard(p) || !hidden && r.keepsDeck(p, root):
		return due
	case root.Bucket != from.Bucket || hidden && root.Holder != p.id:
		return forbidden
	case shown:
		return due
	}
	return r.byDistance(from.Position.Dist(root.Position), radius)
}

// keepsDeck reports whether a player looks from elsewhere, and is carried by an assembly.
func (r *run) keepsDeck(p *player, root *knownVehicle) bool {
	if _, away := r.world.Players().Viewpoint(p.id); !away {
		return false
	}
	under := r.byID[p.known.local.Vehicle]
	for under != nil && under.root != root {
		under = r.byID[under.root.carrier]
	}
	return under != nil
}

func (r *run) judgePlayer(p *player, from *motorpool.Viewpoint, other *player) verdict {
	switch {
	case r.secrets.hides(other.id, p.id):
		return forbidden
	case other == p || r.aboard(p) != nil && r.aboard(p) == r.aboard(other):
		return due
	case other.known.Bucket != from.Bucket:
		return forbidden
	}
	return r.byDistance(from.Position.Dist(r.eye(other)), 0)
}

// checkViews holds what each player has been sent to those verdicts, and to the server's state.
func (r *run) checkViews() {
	for _, p := range r.players {
		if p.bytes > 2*maxBacklog {
			r.fail("%v had a backlog of %d bytes", p, p.bytes)
		}
		if p.bytes = 0; p.held || p.tooSlow || !p.welcomed() {
			clear(p.wrongSince)
			continue
		}
		if inView := p.checkSights(); inView != len(p.vehicles)+len(p.others) {
			r.fail("%v was not told of something that is gone", p)
		}
	}
}

// checkSights returns how many of the targets are in view.
func (p *player) checkSights() (inView int) {
	r, wrong := p.run, 0
	for _, s := range p.sights {
		sees := p.checkTarget(s)
		if sees {
			inView++
		}
		if sees && s.verdict < tooFar || !sees && s.verdict != due {
			continue
		}
		wrong++
		since, before := p.wrongSince[s]
		if !before || since.last != p.sightedAt {
			since.first = r.checkedAt
		}
		p.wrongSince[s] = span{since.first, r.checkedAt}
		if late := r.checkedAt.Sub(since.first); s.verdict == forbidden || late > r.patience(s.verdict) && r.checkedAt.Sub(p.sightedAt) <= 2*r.config.Tick {
			r.fail("%v has been wrong for %v about %+v, which is in view: %v", p, late, s, sees)
		}
	}
	if p.sightedAt, p.misjudged = r.checkedAt, wrong; wrong == 0 {
		clear(p.wrongSince)
	}
	return inView
}

// patience is how long a verdict may go unheeded. A tight budget slows stream-in.
func (r *run) patience(v verdict) time.Duration {
	if v == due && r.config.World.Streaming.Budget != 0 {
		return aftermath
	}
	return streamLag + 2*r.config.Tick
}

// checkTarget reports whether a target is in view, and requires it to be up to date if so.
func (p *player) checkTarget(s sight) bool {
	r := p.run
	if s.vehicle == 0 {
		got := p.others[s.player]
		if got != nil {
			if want := r.player(s.player).known.life; got.Life.Revision != want.Revision {
				r.fail("%v has the life %+v for player %d, and the server %+v", p, got.Life, s.player, want)
			}
		}
		return got != nil
	}
	got := p.vehicles[s.vehicle]
	want := r.byID[s.vehicle]
	if p.checkWhole(s.vehicle); got == nil {
		if want.Holder == p.id && s.verdict != due { // a viewpoint has taken a tow out of view
			p.troubled = max(p.troubled, r.now().Add(aftermath))
		}
		return false
	}
	if got.Revision != want.Revision || got.Epoch != want.Epoch || got.Holder != p.told(want.Holder) || got.Tuning != want.Tuning {
		r.fail("%v has\n%+v, and the server\n%+v", p, got.State, want.State)
	}
	p.checkSentAttachment(want)
	return true
}

// told returns a player's id, or 0 if that is hidden from this one.
func (p *player) told(id core.PlayerID) core.PlayerID {
	if p.run.secrets.hides(id, p.id) {
		return 0
	}
	return id
}

// checkNearby holds the spatial query to brute force.
func checkNearby(r *run, around *owned) error {
	radius := r.between(1, 300)
	var want []motorpool.Nearby
	for v := range r.cars.InBucket(around.Bucket) {
		if distance := v.Position.Dist(around.Position); distance <= radius {
			want = append(want, motorpool.Nearby{ID: v.ID, Distance: distance})
		}
	}
	slices.SortStableFunc(want, func(a, b motorpool.Nearby) int { return cmp.Compare(a.Distance, b.Distance) })
	got, err := r.cars.Near(around.Bucket, around.Position, radius)
	if !slices.Equal(got, want) {
		r.fail("near %v are %v, and the query gave %v, %v", around, want, got, err)
	}
	return nil
}
