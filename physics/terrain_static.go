package physics

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/boxtree"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/digest"
	"github.com/motorpool/motorpool/physics/internal/trimesh"
)

// Solid is a static box along the world's axes. For one at an angle, use a [Mesh].
type Solid struct {
	Box     geom.Box
	Grip    Grip
	Surface Surface
}

// Boxes is terrain made of any number of static boxes.
type Boxes struct {
	blocks []collide.Block
	tree   boxtree.Tree
	digest digest.Digest
}

// NewBoxes returns the terrain of these boxes, which it copies.
func NewBoxes(solids ...Solid) (*Boxes, error) {
	if err := core.CheckRange("the length of solids", float64(len(solids)), 0, boxtree.MaxItems); err != nil {
		return nil, err
	}
	blocks := make([]collide.Block, len(solids))
	var sum digest.Digest
	for i, solid := range solids {
		if !isVolume(solid.Box) {
			return nil, core.ErrOutOfRange.Because("solids[%d].box is %v, and must have min below max, within ±%g", i, solid.Box, MaxCoordinate)
		}
		blocks[i] = collide.Block{Box: solid.Box, Surface: solid.Surface.scaled(solid.Grip)}
		sum += digest.Box.Box(solid.Box).Surface(blocks[i].Surface)
	}
	tree, blocks, _ := boxtree.Arrange(blocks, func(b *collide.Block) geom.Box { return b.Box })
	return &Boxes{blocks, tree, sum}, nil
}

// Gather implements [Terrain].
func (b *Boxes) Gather(region geom.Box, patch *Patch) {
	cursor := b.tree.Search(region)
	for i := cursor.Next(); i >= 0; i = cursor.Next() {
		patch.scene.Blocks = appendMerged(patch.scene.Blocks, b.blocks[i])
	}
}

// Face is one triangle of a [Mesh]. Its winding does not matter.
type Face struct {
	Corners [3]int // indexes of vertices
	Grip    Grip
	Surface Surface
}

// Mesh is terrain made of triangles, each solid from both sides.
type Mesh struct{ triangles trimesh.Mesh }

// NewMesh returns the terrain of these faces. It welds vertices that are within 1 mm, and leaves
// out faces that have no area, repeat another, or lie in the joint of two closed blocks. It keeps neither slice.
func NewMesh(vertices []geom.Vec, faces []Face) (*Mesh, error) {
	err := cmp.Or(
		core.CheckRange("the length of vertices", float64(len(vertices)), 0, 3*boxtree.MaxItems),
		core.CheckRange("the length of faces", float64(len(faces)), 0, boxtree.MaxItems),
	)
	if err != nil {
		return nil, err
	}
	for i, v := range vertices {
		if !v.Within(MaxCoordinate) {
			return nil, core.ErrOutOfRange.Because("vertices[%d] is %v, and must be within ±%g", i, v, MaxCoordinate)
		}
	}
	var surfaces []collide.Surface
	numbers, packed := map[collide.Surface]int{}, make([]trimesh.Face, len(faces))
	for i, face := range faces {
		a, b, c := face.Corners[0], face.Corners[1], face.Corners[2]
		if min(a, b, c) < 0 || max(a, b, c) >= len(vertices) {
			return nil, core.ErrOutOfRange.Because("faces[%d].corners is %v, and each must be in 0..%d", i, face.Corners, len(vertices)-1)
		}
		surface := face.Surface.scaled(face.Grip)
		number, known := numbers[surface]
		if !known {
			number = len(surfaces)
			numbers[surface], surfaces = number, append(surfaces, surface)
		}
		packed[i] = trimesh.NewFace(a, b, c, number)
	}
	return &Mesh{trimesh.New(vertices, packed, surfaces)}, nil
}

// Len returns how many faces the mesh kept, before it merged those that lie in one plane.
func (m *Mesh) Len() int { return m.triangles.Len() }

// Gather implements [Terrain].
func (m *Mesh) Gather(region geom.Box, patch *Patch) {
	patch.meshes.Add(&m.triangles, region.Min, region.Max)
}
