// Package digest hashes the pieces of a terrain, with the same bits on every CPU. Its results are part of the protocol.
package digest

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
)

// Digest is the hash of what has been added, in order. To hash pieces in any order, sum their digests.
type Digest uint64

// The digest that each kind of piece starts from.
const (
	Plane Digest = iota + 1
	Sea
	Pool
	Box
	Triangle
	Corner
	Heightfield
	Cell
	Axis
)

// Int adds a whole number, with the mixing of SplitMix64.
func (d Digest) Int(n int64) Digest {
	d = d*0x9e3779b97f4a7c15 + Digest(n)
	d = (d ^ d>>30) * 0xbf58476d1ce4e5b9
	d = (d ^ d>>27) * 0x94d049bb133111eb
	return d ^ d>>31
}

// Float adds a number as a float32, as that is what game engines keep their levels in.
func (d Digest) Float(x float64) Digest {
	rounded := float32(x)
	if rounded == 0 || math.IsNaN(x) { // a mirrored 0 is -0, and CPUs differ in the bits of NaN
		return d.Int(0)
	}
	return d.Int(int64(math.Float32bits(rounded)))
}

// Vec adds a vector.
func (d Digest) Vec(v geom.Vec) Digest { return d.Float(v.X).Float(v.Y).Float(v.Z) }

// Box adds a box.
func (d Digest) Box(b geom.Box) Digest { return d.Vec(b.Min).Vec(b.Max) }

// Surface adds a surface.
func (d Digest) Surface(s collide.Surface) Digest {
	return d.Int(int64(s.ID)).Float(s.Grip).Float(float64(s.Drag))
}
