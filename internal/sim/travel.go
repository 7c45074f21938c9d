package sim

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// Body is what the simulation has of a vehicle that is on its way to another world.
type Body struct {
	state      *physics.State // nil unless it is simulated
	step       int64          // that the state is from before
	shovedFrom core.Option[geom.Vec]
	pilot      *pilot // or nil
}

// Export returns the body of the vehicle in a row. It is borrowed until the next change.
func (s *Spaces) Export(row entity.Row) Body {
	s.bodies.sync()
	b := &s.bodies.byRow[row]
	exported := Body{state: b.kept, step: s.steps.next, shovedFrom: b.shovedFrom, pilot: s.pilots.of(row)}
	if b.resumesAt != 0 {
		exported.step = b.resumesAt
	}
	if b.role == simulated {
		exported.state = new(physics.State)
		_ = b.space.ReadState(b.id, exported.state)
	}
	return exported
}

// Import gives an adopted vehicle its body, a root before its members. It goes on from the step at
// which it left. After a recovery it goes on from now, and a driver's input starts afresh.
func (s *Spaces) Import(row entity.Row, from *Body, recovered bool) {
	bs := &s.bodies
	bs.sync()
	b, root := &bs.byRow[row], s.Table.Root(row)
	b.shovedFrom = from.shovedFrom
	if p := from.pilot; p != nil && row == root && p.driver == s.Vehicles.At(row).Driver() && (!recovered || p.driver == 0) {
		s.pilots.replace(row, p)
	}
	runs := b.role == simulated || bs.byRow[root].starting
	if !runs || !b.isDynamic() {
		return
	}
	bs.makeObstacle(row)
	b.kept = from.state
	if row != root {
		return
	}
	bs.startLater(root)
	if from.state != nil && !recovered {
		s.arrivals.add(root, from.step)
	}
}

// IsDynamic reports whether the physics of a root's owner moves it, or would if it were hit.
func (s *Spaces) IsDynamic(root entity.Row) bool {
	v := s.Vehicles.At(root)
	return s.bodies.ownersRole(&v) != obstacle
}

// Hold is [Spaces.Tick] for a world that must change nothing. The steps that are due are dropped.
func (s *Spaces) Hold(now core.Time) {
	s.steps.next = max(s.steps.next, stepsBy(now))
	s.bodies.sync()
}

// Pack codes the body.
func (b *Body) Pack(c *pack.Coder) {
	pack.Pointer(c, &b.state, func(state *physics.State) {
		pack.Int(c, &b.step)
		if !c.Reading() {
			c.Bytes = state.Append(c.Bytes)
			return
		}
		rest, err := state.Parse(c.Bytes)
		c.Bytes = rest
		c.Check(err)
	})
	pack.Option(c, &b.shovedFrom, func(from *geom.Vec) { c.Vecs(from) })
	pack.Pointer(c, &b.pilot, func(p *pilot) { p.pack(c) })
}

func (p *pilot) pack(c *pack.Coder) {
	pack.Uint(c, &p.driver)
	packInput(c, &p.input)
	c.Bools(&p.hosted, &p.horn, &p.publishedHorn, &p.pending, &p.hasSent, &p.timedOut, &p.predicts, &p.echoed)
	c.Times(&p.heardAt)
	pack.List(c, &p.queue, func(q *queuedInput) {
		pack.Uint(c, &q.sequence)
		pack.Uint(c, &q.step)
		packInput(c, &q.input)
		c.Bools(&q.horn)
	})
	c.Check(core.CheckRange("the length of the input queue", float64(len(p.queue)), 0, maxQueued))
	pack.Uint(c, &p.received, &p.applied)
	pack.Int(c, &p.presses)
	p.order.Pack(c)
	pack.Uint(c, &p.echo.tick)
	pack.Uint(c, &p.echo.step)
	pack.Int(c, &p.mispredictedUntil)
}

func packInput(c *pack.Coder, in *drive.Input) {
	c.Floats(&in.Accelerate, &in.Right, &in.Lift, &in.Brake)
	c.Bools(&in.Jump, &in.Vacant)
	pack.Int(c, &in.Shift)
	if c.Reading() {
		*in, _ = in.Clamp() // the coder carries only finite values
	}
}

// replace gives a row a copy of another world's pilot.
func (ps *pilots) replace(row entity.Row, from *pilot) {
	ps.drop(row)
	ps.add(row, from.driver)
	p := ps.of(row)
	index := p.index
	*p = *from
	p.row, p.index, p.queue = row, index, slices.Clone(from.queue)
}
