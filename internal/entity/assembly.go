package entity

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
)

// Root returns the entity that a row rides on at any depth, or the row itself.
func (t *Table) Root(row Row) Row {
	for t.At(row).Parent != None {
		row = t.At(row).Parent
	}
	return row
}

// WorldMotion returns how an entity moves in the world.
func (t *Table) WorldMotion(row Row) authority.Motion {
	e := t.At(row)
	if e.Parent == None {
		return e.Motion
	}
	parent := t.WorldMotion(e.Parent)
	return ToWorld(&parent, &e.Motion)
}

// AppendAssembly appends a row and the vehicles under it, parents before their children.
func (t *Table) AppendAssembly(rows []Row, row Row) []Row {
	rows = append(rows, row)
	for _, child := range t.children[row] {
		if t.At(child).Kind == Vehicle {
			rows = t.AppendAssembly(rows, child)
		}
	}
	return rows
}

// Detach takes an entity off its parent, where it is and at its speed.
func (t *Table) Detach(row Row) {
	e := t.At(row)
	e.Motion = t.WorldMotion(row)
	e.Date = t.At(t.Root(row)).Date
	t.detach(e)
	t.Record(row, Attached|Moved)
}

// ToWorld returns the world's view of a motion that is relative to a parent. The result is within the bounds of a valid motion.
func ToWorld(parent, local *authority.Motion) authority.Motion {
	arm := parent.Rotation.Rotate(local.Position)
	velocity := parent.Velocity.Add(parent.Spin.Cross(arm)).Add(parent.Rotation.Rotate(local.Velocity))
	return authority.Motion{
		Pose:       geom.Pose{Position: bounds.Confine(parent.Position.Add(arm)), Rotation: parent.Rotation.Mul(local.Rotation)},
		Velocity:   clamp(velocity, authority.MaxVelocity),
		Spin:       clamp(parent.Spin.Add(parent.Rotation.Rotate(local.Spin)), authority.MaxSpin),
		Drivetrain: local.Drivetrain,
	}
}

// ToLocal undoes [ToWorld]. What moves rigidly with the parent comes out with no velocity and no spin.
func ToLocal(parent, world *authority.Motion) authority.Motion {
	inverse := parent.Rotation.Inverse()
	arm := world.Position.Sub(parent.Position)
	velocity := world.Velocity.Sub(parent.Velocity).Sub(parent.Spin.Cross(arm))
	return authority.Motion{
		Pose:       geom.Pose{Position: inverse.Rotate(arm), Rotation: inverse.Mul(world.Rotation)},
		Velocity:   clamp(inverse.Rotate(velocity), authority.MaxVelocity),
		Spin:       clamp(inverse.Rotate(world.Spin.Sub(parent.Spin)), authority.MaxSpin),
		Drivetrain: world.Drivetrain,
	}
}

// PoseIn returns a pose of the world in a frame.
func PoseIn(frame, pose geom.Pose) geom.Pose {
	return geom.Pose{Position: frame.ToLocal(pose.Position), Rotation: frame.Rotation.Inverse().Mul(pose.Rotation).Unit()}
}

// PoseFrom undoes [PoseIn].
func PoseFrom(frame, local geom.Pose) geom.Pose {
	return geom.Pose{Position: frame.ToWorld(local.Position), Rotation: frame.Rotation.Mul(local.Rotation)}
}

func clamp(v geom.Vec, bound float64) geom.Vec {
	limit := geom.V(bound, bound, bound)
	return v.Min(limit).Max(limit.Neg())
}
