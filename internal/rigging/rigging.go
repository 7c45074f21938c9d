// Package rigging works out the bodies and joints that stand for an assembly
// in a physics space, so that the server and a predicting client build the same.
package rigging

import (
	"cmp"
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// BounceSteps is how long a body may be off its carrier and still count as carried.
const BounceSteps = physics.StepRate / 5

const (
	// squareFacing is the cosine of the most that cargo may be turned from its carrier's axes and still be merged into it.
	squareFacing = 0.998
	// slackRope is a length, in metres, that no assembly can stretch.
	slackRope = 10_000
)

// Member is one vehicle of an assembly.
type Member struct {
	ID         core.VehicleID
	Model      *physics.Model      // or nil
	Attachment vehicles.Attachment // zero for the root
}

// Part is what a space holds for a [Member].
type Part struct {
	Model *physics.Model // with its cargo; nil for cargo that has no body
	Joint physics.Joint  // zero if it has none
	// Body is the index of the part whose body has its shape, which is its own unless it has no body.
	Body int
	// Trailed says that no physics moves it, as it or a vehicle above it has no model.
	Trailed bool
}

// IsDynamic reports whether a part has a body that physics can move.
func (p *Part) IsDynamic() bool { return p.Model != nil && !p.Trailed }

// Parks reports whether a root with a model is a sleeping body while it stands still on terrain.
func Parks(v *vehicles.State) bool {
	return v.Mode == vehicles.ModeClient && v.Holder == 0 && !v.Flags.Has(vehicles.Pinned)
}

// JointID names the joint that holds a member.
func JointID(member core.VehicleID) physics.JointID { return physics.JointID(member) }

// PassThrough returns a joint that holds nothing, and only keeps two bodies from colliding.
func PassThrough(a, b core.VehicleID) physics.Joint {
	return physics.Joint{Kind: physics.RopeJoint, A: a, B: b, Length: slackRope, PassThrough: true}
}

// DefaultStandIn returns the shape of a vehicle without a model: a car's.
func DefaultStandIn() *physics.Model {
	hull := physics.Part{Min: geom.V(-0.9, -0.4, -2.1), Max: geom.V(0.9, 0.8, 2.1), Mass: 1500}
	model, _ := physics.Compile(physics.Definition{Body: physics.Body{Boxes: []physics.Part{hull}}}) // it is valid
	return model
}

// Planner plans assemblies. The zero value is ready.
type Planner struct {
	recent map[load]*physics.Model // so that vehicles with the same load share most of a model
}

// load stands for a model with some cargo. [physics.Model.Laden] compares the other pieces.
type load struct {
	model  *physics.Model
	first  physics.Cargo // without its id
	pieces int
}

// laden returns a model with some cargo, or without if that lies absurdly far out.
func (p *Planner) laden(model *physics.Model, cargo []physics.Cargo) *physics.Model {
	const maxRecent = 256
	if len(cargo) == 0 {
		return model
	}
	key := load{model, physics.Cargo{Model: cargo[0].Model, Pose: cargo[0].Pose}, len(cargo)}
	laden, err := cmp.Or(p.recent[key], model).Laden(cargo...)
	if err != nil {
		return model
	}
	if p.recent == nil || len(p.recent) == maxRecent {
		p.recent = map[load]*physics.Model{}
	}
	p.recent[key] = laden
	return laden
}

// Plan returns a part for each member. The root must come first, and parents before their children.
func (p *Planner) Plan(members []Member, standIn *physics.Model) []Part {
	parents := make([]int, len(members))
	for i, m := range members {
		parents[i] = slices.IndexFunc(members, func(parent Member) bool { return parent.ID == m.Attachment.Parent })
	}
	parts := make([]Part, len(members))
	cargo := make([][]physics.Cargo, len(members))
	needsBody := make([]bool, len(members))
	for i, m := range slices.Backward(members) {
		model := cmp.Or(m.Model, standIn)
		if i > 0 && !needsBody[i] && m.merges() {
			cargo[parents[i]] = m.appendCargo(cargo[parents[i]], model, cargo[i])
			continue
		}
		parts[i].Model = p.laden(model, cargo[i])
		if i > 0 {
			needsBody[parents[i]] = true
		}
	}
	parts[0].Trailed = members[0].Model == nil
	for i := 1; i < len(members); i++ {
		parts[i].connect(i, &members[i], &parts[parents[i]])
		if part := &parts[i]; part.IsDynamic() && part.Joint.Tows && !part.Joint.PassThrough && members[parents[i]].Model != nil {
			part.Joint.PassThrough = members[i].overlapsAtRest(&members[parents[i]])
		}
	}
	return parts
}

func (p *Part) connect(index int, m *Member, parent *Part) {
	if p.Model == nil {
		p.Body = parent.Body
		return
	}
	p.Body = index
	p.Trailed = parent.Trailed || m.Model == nil
	if !p.Trailed {
		p.Joint = m.Attachment.Joint(m.ID)
		return
	}
	// It is an obstacle, which the body that pulls it must not run into.
	tower := m.Attachment.Parent
	if parent.Trailed {
		tower = parent.Joint.A
	}
	if tower != 0 {
		p.Joint = PassThrough(tower, m.ID)
	}
}

// merges reports whether a member can do without a body: it is fastened for good, and square to its parent.
func (m *Member) merges() bool {
	if m.Attachment.Kind != physics.FixedJoint {
		return false
	}
	axes := m.pose().Rotation.Mat3()
	return m.Model == nil || m.Attachment.BreakForce == 0 && isOnAxis(axes.X) && isOnAxis(axes.Y)
}

func isOnAxis(v geom.Vec) bool {
	return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) >= squareFacing
}

// pose returns where a fastened member is in its parent's frame.
func (m *Member) pose() geom.Pose { return m.Attachment.Close(geom.Pose{Rotation: geom.Identity()}) }

// appendCargo appends a fastened member, and the cargo on it, in its parent's frame.
func (m *Member) appendCargo(list []physics.Cargo, model *physics.Model, own []physics.Cargo) []physics.Cargo {
	pose := m.pose()
	list = append(list, physics.Cargo{ID: m.ID, Model: model, Pose: pose})
	for _, c := range own {
		c.Pose = geom.Pose{Position: pose.ToWorld(c.Pose.Position), Rotation: pose.Rotation.Mul(c.Pose.Rotation)}
		list = append(list, c)
	}
	return list
}
