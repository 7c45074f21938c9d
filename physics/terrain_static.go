package physics

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/boxtree"
	"github.com/motorpool/motorpool/physics/internal/collide"
)

// Solid is a static box along the world's axes. For one at an angle, use a [Mesh].
type Solid struct {
	Box  geom.Box
	Grip Grip
}

// Boxes is terrain made of any number of static boxes.
type Boxes struct {
	solids []Solid
	tree   boxtree.Tree
}

// NewBoxes returns the terrain of these boxes, which it copies.
func NewBoxes(solids ...Solid) (*Boxes, error) {
	bounds := make([]geom.Box, len(solids))
	for i, solid := range solids {
		if bounds[i] = solid.Box; !isVolume(solid.Box) {
			return nil, core.ErrOutOfRange.Because("solids[%d].box is %v, and must have min below max, within ±%g", i, solid.Box, MaxCoordinate)
		}
	}
	return &Boxes{append([]Solid(nil), solids...), boxtree.New(bounds)}, nil
}

// Gather implements [Terrain].
func (b *Boxes) Gather(region geom.Box, patch *Patch) {
	cursor := b.tree.Search(region)
	for i := cursor.Next(); i >= 0; i = cursor.Next() {
		patch.AddBox(b.solids[i].Box, b.solids[i].Grip)
	}
}

// Face is one triangle of a [Mesh]. Its winding does not matter.
type Face struct {
	Corners [3]int // indexes of vertices
	Grip    Grip
}

// Mesh is terrain made of triangles, each solid from both sides.
type Mesh struct {
	triangles []collide.Triangle
	tree      boxtree.Tree
}

// NewMesh returns the terrain of these faces, less any with no area. It keeps neither slice.
func NewMesh(vertices []geom.Vec, faces []Face) (*Mesh, error) {
	for i, v := range vertices {
		if !v.Within(MaxCoordinate) {
			return nil, core.ErrOutOfRange.Because("vertices[%d] is %v, and must be within ±%g", i, v, MaxCoordinate)
		}
	}
	mesh := new(Mesh)
	var bounds []geom.Box
	for i, face := range faces {
		a, b, c := face.Corners[0], face.Corners[1], face.Corners[2]
		if min(a, b, c) < 0 || max(a, b, c) >= len(vertices) {
			return nil, core.ErrOutOfRange.Because("faces[%d].corners is %v, and each must be in 0..%d", i, face.Corners, len(vertices)-1)
		}
		if t, ok := collide.NewTriangle(vertices[a], vertices[b], vertices[c], face.Grip.value()); ok {
			mesh.triangles, bounds = append(mesh.triangles, t), append(bounds, t.Bounds)
		}
	}
	mesh.tree = boxtree.New(bounds)
	return mesh, nil
}

// Gather implements [Terrain].
func (m *Mesh) Gather(region geom.Box, patch *Patch) {
	cursor := m.tree.Search(region)
	for i := cursor.Next(); i >= 0; i = cursor.Next() {
		patch.scene.Triangles = append(patch.scene.Triangles, m.triangles[i])
	}
}
