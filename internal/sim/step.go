package sim

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/timesync"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// maxCatchUp is the most steps that one tick runs. After a stall the rest are dropped.
const maxCatchUp = 15

// stepsBy returns how many steps have ended by a time. A tick that is early by rounding alone counts as on time.
func stepsBy(t core.Time) int64 {
	const early = 50 * time.Microsecond
	d := time.Duration(t) + early
	return int64(d/time.Second)*physics.StepRate + int64(d%time.Second*physics.StepRate/time.Second)
}

// timeOf returns when a step begins.
func timeOf(step int64) core.Time {
	return core.Time(time.Duration(step/physics.StepRate)*time.Second + time.Duration(step%physics.StepRate)*time.Second/physics.StepRate)
}

// stepCounter says how far the simulation has got.
type stepCounter struct {
	next     int64 // the number of the next step, since the clock's origin
	lastTick core.Time
	running  bool // a step, so a caller is inside a terrain's callback
}

// results is what the steps of one tick did.
type results struct {
	moved     []core.VehicleID
	movedRows []entity.Row // of the last tick's moved, which mostly saves looking them up
	impacts   []physics.Impact
	broken    []physics.BrokenJoint
	reading   vehicles.Reading
}

// Step returns the number of the next step.
func (s *Spaces) Step() wire.Step { return wire.Step(s.steps.next) }

// Tick runs the steps that are due, and gives the registry their results.
func (s *Spaces) Tick(now core.Time) {
	due := stepsBy(now)
	stalled := now.Sub(s.steps.lastTick) > timesync.Stall
	s.steps.lastTick = now
	s.steps.next = max(s.steps.next, due-maxCatchUp)
	s.bodies.sync()
	s.pilots.timeOut(now, stalled)
	s.parking.wakeUnsupported(&s.bodies)
	s.bodies.sync()
	s.bodies.retire(false)
	s.arrivals.prepare()
	steps := due - s.steps.next
	for _, sp := range s.bodies.active {
		s.bodies.deferred.loadAroundMovers(sp)
		s.pushes.listPushers(sp, now)
		s.bodies.placeObstacles(sp, steps)
	}
	s.Journal.Callback(func() { s.run(due) })
	s.pushes.report(s.results.impacts)
	s.publish(now)
	s.bodies.retire(steps > 0)
	s.bodies.sync()
	s.bodies.startWaiting()
}

func (s *Spaces) run(due int64) {
	s.steps.running = true
	defer func() { s.steps.running = false }()
	s.results.moved = s.results.moved[:0]
	s.results.impacts = s.results.impacts[:0]
	s.results.broken = s.results.broken[:0]
	s.arrivals.admit(&s.results)
	for s.steps.next < due {
		s.applyInput()
		s.results.step(s.bodies.active)
		s.steps.next++
		s.arrivals.admit(&s.results)
	}
}

// step runs one step of some spaces, and adds what it did.
func (r *results) step(spaces []*space) {
	listed := len(r.moved)
	for _, sp := range spaces {
		_ = sp.Step() // refused only from inside a step
		sp.behind = len(sp.stale) > 0
		r.moved = sp.AppendMoved(r.moved)
		r.impacts = append(r.impacts, sp.Impacts()...)
		r.broken = append(r.broken, sp.BrokenJoints()...)
	}
	added := len(r.moved) - listed
	if added <= listed && slices.Equal(r.moved[listed-added:listed], r.moved[listed:]) {
		r.moved = r.moved[:listed] // most steps move the same bodies as the last
	}
}

func (s *Spaces) publish(now core.Time) {
	r := &s.results
	for i, id := range r.moved {
		if i == len(r.movedRows) {
			r.movedRows = append(r.movedRows, 0)
		}
		if s.bodies.byRow[r.movedRows[i]].id != id {
			r.movedRows[i], _ = s.Table.Vehicle(id)
		}
		s.publishAssembly(r.movedRows[i], now)
	}
	for _, p := range s.pilots.all {
		if p.horn || p.publishedHorn {
			s.publishAssembly(p.row, now) // a sleeping vehicle can sound its horn too
		}
	}
	s.impacts.raise(r.impacts, now)
	for i := range r.impacts {
		row, _ := s.Table.Vehicle(r.impacts[i].Vehicle)
		s.pilots.noteMisprediction(s.Table.Root(row))
		s.Vehicles.Crash(&r.impacts[i])
	}
	for i := range r.broken {
		row, _ := s.Table.Vehicle(r.broken[i].B)
		s.Vehicles.Break(row)
	}
}

// publishAssembly publishes a body with the rest of its assembly, parents first.
func (s *Spaces) publishAssembly(row entity.Row, now core.Time) {
	b := &s.bodies.byRow[row]
	if b.role == parked {
		s.bodies.coast(s.Table.Root(row))
	}
	if b.assembly == nil {
		s.publishBody(row, now)
		return
	}
	if b.readAt != s.steps.next {
		for _, each := range b.assembly.bodies {
			s.publishBody(each, now)
		}
	}
}

func (s *Spaces) publishBody(row entity.Row, now core.Time) {
	b := &s.bodies.byRow[row]
	if b.readAt == s.steps.next || b.role != simulated {
		return
	}
	b.readAt = s.steps.next
	r := &s.results.reading
	_ = r.Read(b.space.Space, b.id, b.model)
	if !r.State.Pose.Position.Within(authority.MaxCoordinate) { // stop it at the edge of the world
		r.Motion = authority.Motion{Pose: r.Pose}
		r.Asleep = true
		_ = b.space.Place(b.id, physics.Motion{Pose: r.Pose})
	}
	b.limitShove(r.Position)
	e := s.Table.At(row)
	if e.Parent != entity.None {
		s.Vehicles.Simulated(row, r, min(timeOf(s.steps.next), now))
		return
	}
	if r.Pose == e.Pose { // such as one that is frozen at unknown terrain
		r.Velocity = geom.Vec{}
		r.Spin = geom.Vec{}
		r.Drivetrain.Speed = 0
	}
	if p := s.pilots.of(row); p != nil {
		r.Drivetrain.Horn = p.horn
		p.publishedHorn = p.horn
	}
	s.Vehicles.Simulated(row, r, min(timeOf(s.steps.next), now))
	if r.Support != 0 || e.Carried {
		s.bodies.updateCarriage(row, r)
	}
	s.bodies.stopIfFallen(row)
}
