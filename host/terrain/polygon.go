package terrain

import (
	"slices"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

// maxCorners bounds a face, as cutting one up takes more than linear time.
const maxCorners = 256

// triangulate adds a polygon by cutting off one ear after another. A fan would pave over the notch of a concave one.
func (m *mesh) triangulate(corners []int) (ok bool) {
	var normal geom.Vec
	origin := m.vertices[corners[0]]
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(m.vertices[corners[i-1]].Sub(origin).Cross(m.vertices[corners[i]].Sub(origin)))
	}
	for at, tried := 1, 0; len(corners) > 3; {
		n := len(corners)
		at %= n
		if ear := [3]int{corners[(at+n-1)%n], corners[at], corners[(at+1)%n]}; m.isEar(ear, corners, normal) {
			m.faces, corners, tried = append(m.faces, physics.Face{Corners: ear}), slices.Delete(corners, at, at+1), 0
		} else if at, tried = at+1, tried+1; tried == n {
			return false
		}
	}
	m.faces = append(m.faces, physics.Face{Corners: [3]int(corners)})
	return true
}

// isEar reports whether three neighbours turn the polygon's way, with no other corner in their triangle.
func (m *mesh) isEar(ear [3]int, corners []int, normal geom.Vec) bool {
	turn := func(a, b, c geom.Vec) float64 { return b.Sub(a).Cross(c.Sub(a)).Dot(normal) }
	a, b, c := m.vertices[ear[0]], m.vertices[ear[1]], m.vertices[ear[2]]
	if area := turn(a, b, c); area <= 0 {
		return area == 0
	}
	return !slices.ContainsFunc(corners, func(corner int) bool {
		p := m.vertices[corner]
		return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
	})
}
