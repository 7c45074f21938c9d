// Package trimesh holds a fixed mesh of triangles, and shows the few that matter to a tyre, a box or a sweep.
package trimesh

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/boxtree"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/digest"
)

// Mesh never changes, so any number of goroutines can search it. The zero value is empty.
type Mesh struct {
	tree     boxtree.Tree
	slabs    []slab  // by node
	rough    []uint8 // by node, a bit for each child that has a rough face
	faces    []Face  // in the tree's order
	vertices []geom.Vec
	surfaces []collide.Surface
	count    int           // of distinct faces, before any were merged
	digest   digest.Digest // of those
}

// Face is a triangle, in 20 bytes.
type Face struct {
	corners [3]int32
	surface int32
	sharp   collide.Edges

	rough    bool // an edge is open or creased. Away from such faces, one plane can stand for the ground under a tyre
	open     bool // an edge is a rim; see [collide.Triangle]
	repeated bool // the tree holds it more than once
}

// NewFace returns a face from the indexes of its vertices and of its surface.
func NewFace(a, b, c, surface int) Face {
	return Face{corners: [3]int32{int32(a), int32(b), int32(c)}, surface: int32(surface)}
}

func (f *Face) at(vertices []geom.Vec) (a, b, c *geom.Vec) {
	return &vertices[f.corners[0]], &vertices[f.corners[1]], &vertices[f.corners[2]]
}

func (f *Face) cross(vertices []geom.Vec) geom.Vec {
	a, b, c := f.at(vertices)
	return b.Sub(*a).Cross(c.Sub(*a))
}

func (m *Mesh) surface(f *Face) *collide.Surface { return &m.surfaces[f.surface] }

// slab is two parallel planes with all of a node's triangles between them. It
// hugs a slope as no box does, so a car passes over many small triangles in one test.
type slab struct {
	normal    geom.Vec
	low, high float64
	spread    float64 // the most that a face's normal is away from the slab's; 2 if one is open
}

// New welds, cleans, merges and indexes the faces, at most [boxtree.MaxItems]. It keeps surfaces, and overwrites faces.
func New(vertices []geom.Vec, faces []Face, surfaces []collide.Surface) Mesh {
	faces = weld(vertices, faces)
	faces = without(faces, findHidden(vertices, faces))
	count, sum := len(faces), digestOf(vertices, faces, surfaces)
	faces = mergeFlat(vertices, faces)
	flagEdges(vertices, faces)
	tree, pieces, spans := boxtree.Arrange(piecesOf(vertices, faces), func(p *piece) geom.Box { return p.bounds })
	m := Mesh{tree: tree, count: count, digest: sum, faces: make([]Face, len(pieces)), surfaces: surfaces, slabs: make([]slab, len(spans))}
	for i := range pieces {
		m.faces[i] = pieces[i].Face
	}
	m.keepVertices(vertices)
	for node, span := range spans {
		m.slabs[node] = m.slabAround(m.faces[span.Start:span.End])
	}
	m.rough = m.tree.Mark(func(face int) bool { return m.faces[face].rough })
	return m
}

// digestOf is the same for any order of the faces, and of each one's corners.
func digestOf(vertices []geom.Vec, faces []Face, surfaces []collide.Surface) (sum digest.Digest) {
	for i := range faces {
		a, b, c := faces[i].at(vertices)
		corners := digest.Corner.Vec(*a) + digest.Corner.Vec(*b) + digest.Corner.Vec(*c)
		sum += digest.Triangle.Int(int64(corners)).Surface(surfaces[faces[i].surface])
	}
	return sum
}

// without removes the marked faces, in place.
func without(faces []Face, marked []bool) []Face {
	kept := faces[:0]
	for i, f := range faces {
		if !marked[i] {
			kept = append(kept, f)
		}
	}
	return kept
}

// keepVertices copies those that are used, in the faces' order, so that neighbours share cache lines.
func (m *Mesh) keepVertices(vertices []geom.Vec) {
	numbers, count := make([]int32, len(vertices)), int32(0) // counting from 1
	for i := range m.faces {
		for k, old := range m.faces[i].corners {
			if numbers[old] == 0 {
				count++
				numbers[old] = count
			}
			m.faces[i].corners[k] = numbers[old] - 1
		}
	}
	m.vertices = make([]geom.Vec, count)
	for old, number := range numbers {
		if number > 0 {
			m.vertices[number-1] = vertices[old]
		}
	}
}

func (m *Mesh) slabAround(faces []Face) slab {
	var sum geom.Vec
	for i := range faces {
		cross := faces[i].cross(m.vertices)
		sum = sum.AddScaled(cross, math.Copysign(1, sum.Dot(cross)))
	}
	s := slab{normal: sum.Unit(), low: math.Inf(1), high: math.Inf(-1)}
	leastCos := 1.0
	for i := range faces {
		leastCos = min(leastCos, math.Abs(faces[i].cross(m.vertices).Unit().Dot(s.normal)))
		if faces[i].open {
			leastCos = -1
		}
		for _, corner := range faces[i].corners {
			height := m.vertices[corner].Dot(s.normal)
			s.low, s.high = min(s.low, height), max(s.high, height)
		}
	}
	s.spread = math.Sqrt(2 * (1 - leastCos))
	return s
}

// Len returns how many triangles are left after cleaning.
func (m *Mesh) Len() int { return m.count }

// Digest returns the sum of those triangles' digests.
func (m *Mesh) Digest() digest.Digest { return m.digest }

// Sweep shows a sweep the triangles along its line.
func (m *Mesh) Sweep(s *collide.Sweep) {
	m.tree.Along(s.Origin, s.Direction, s.Half(), s.Reach, func(i int) float64 {
		a, b, c := m.faces[i].at(m.vertices)
		s.Triangle(a, b, c, m.surface(&m.faces[i]))
		return s.Reach
	})
}
