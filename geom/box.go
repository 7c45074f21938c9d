package geom

// Box is the space between two corners, with faces along the axes.
type Box struct{ Min, Max Vec }

// BoxAround returns the box that reaches half each way from center.
func BoxAround(center, half Vec) Box { return Box{center.Sub(half), center.Add(half)} }

// Center returns the middle of the box.
func (b Box) Center() Vec { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the length of each side.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Half returns half the length of each side.
func (b Box) Half() Vec { return b.Max.Sub(b.Min).Scale(0.5) }

// Grow returns the box with every face moved out by margin.
func (b Box) Grow(margin float64) Box {
	margin = float64(margin) // once inlined, a caller's product could be fused
	return Box{
		Vec{b.Min.X - margin, b.Min.Y - margin, b.Min.Z - margin},
		Vec{b.Max.X + margin, b.Max.Y + margin, b.Max.Z + margin},
	}
}

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Overlaps reports whether the boxes share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Contains reports whether a point is in the box or on it.
func (b Box) Contains(point Vec) bool { return b.Overlaps(Box{point, point}) }

// Nearest returns the point of the box that is closest to point.
func (b Box) Nearest(point Vec) Vec { return point.Max(b.Min).Min(b.Max) }
