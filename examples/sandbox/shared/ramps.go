package shared

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

// Ramp is a wedge on level ground. It rises along its own +Z, from the middle of its foot.
type Ramp struct {
	geom.Pose
	Width, Height, Length float64 // m
	Depth                 float64 // m that its high end reaches below the ground, for a pier
}

// heightAt returns the height of the slope over a place, or -Inf beside it.
func (r Ramp) heightAt(x, z float64) float64 {
	if p := r.ToLocal(geom.V(x, 0, z)); math.Abs(p.X) < r.Width/2 && p.Z > 0 && p.Z < r.Length {
		return r.Height * p.Z / r.Length
	}
	return math.Inf(-1)
}

func rampMesh(ramps []Ramp) (*physics.Mesh, error) {
	var vertices []geom.Vec
	var faces []physics.Face
	for _, r := range ramps {
		first := len(vertices)
		for _, x := range []float64{-r.Width / 2, r.Width / 2} {
			vertices = append(vertices, r.ToWorld(geom.V(x, 0, 0)), r.ToWorld(geom.V(x, r.Height, r.Length)), r.ToWorld(geom.V(x, -r.Depth, r.Length)))
		}
		for _, c := range [][3]int{{0, 1, 4}, {0, 4, 3}, {1, 2, 5}, {1, 5, 4}, {0, 1, 2}, {3, 4, 5}} { // slope, back, sides
			faces = append(faces, physics.Face{Corners: [3]int{first + c[0], first + c[1], first + c[2]}})
		}
	}
	return physics.NewMesh(vertices, faces)
}
