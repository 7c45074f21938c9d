package geom

// Mat3 is a 3×3 matrix, by columns. A rotation's columns are the turned frame's axes.
type Mat3 struct{ X, Y, Z Vec }

// Diagonal returns the matrix that scales each axis by a component of v.
func Diagonal(v Vec) Mat3 { return Mat3{Vec{X: v.X}, Vec{Y: v.Y}, Vec{Z: v.Z}} }

// Outer returns the matrix that takes any u to v × (w · u).
func Outer(v, w Vec) Mat3 { return Mat3{v.Scale(w.X), v.Scale(w.Y), v.Scale(w.Z)} }

// Mat3 returns the rotation as a matrix, which is quicker for turning many vectors.
func (q Quat) Mat3() Mat3 {
	x, y, z := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float64(q.X*x), float64(q.Y*y), float64(q.Z*z)
	xy, xz, yz := float64(q.X*y), float64(q.X*z), float64(q.Y*z)
	wx, wy, wz := float64(q.W*x), float64(q.W*y), float64(q.W*z)
	return Mat3{
		Vec{1 - yy - zz, xy + wz, xz - wy},
		Vec{xy - wz, 1 - xx - zz, yz + wx},
		Vec{xz + wy, yz - wx, 1 - xx - yy},
	}
}

// Apply returns m × v.
func (m *Mat3) Apply(v Vec) Vec {
	return Vec{
		float64(m.X.X*v.X) + float64(m.Y.X*v.Y) + float64(m.Z.X*v.Z),
		float64(m.X.Y*v.X) + float64(m.Y.Y*v.Y) + float64(m.Z.Y*v.Z),
		float64(m.X.Z*v.X) + float64(m.Y.Z*v.Y) + float64(m.Z.Z*v.Z),
	}
}

// Unapply returns the transpose of m × v, which for a rotation undoes [Mat3.Apply].
func (m *Mat3) Unapply(v Vec) Vec {
	return Vec{
		float64(m.X.X*v.X) + float64(m.X.Y*v.Y) + float64(m.X.Z*v.Z),
		float64(m.Y.X*v.X) + float64(m.Y.Y*v.Y) + float64(m.Y.Z*v.Z),
		float64(m.Z.X*v.X) + float64(m.Z.Y*v.Y) + float64(m.Z.Z*v.Z),
	}
}

// Reach returns the half size of the smallest [Box] around a box of this half size turned by m.
func (m *Mat3) Reach(half Vec) Vec {
	return m.X.Scale(half.X).Abs().Add(m.Y.Scale(half.Y).Abs()).Add(m.Z.Scale(half.Z).Abs())
}

// Mul returns m × n.
func (m *Mat3) Mul(n Mat3) Mat3 { return Mat3{m.Apply(n.X), m.Apply(n.Y), m.Apply(n.Z)} }

// AddScaled returns m + n × s.
func (m *Mat3) AddScaled(n Mat3, s float64) Mat3 {
	return Mat3{m.X.AddScaled(n.X, s), m.Y.AddScaled(n.Y, s), m.Z.AddScaled(n.Z, s)}
}

// Transpose returns m with its rows as columns.
func (m *Mat3) Transpose() Mat3 {
	return Mat3{Vec{m.X.X, m.Y.X, m.Z.X}, Vec{m.X.Y, m.Y.Y, m.Z.Y}, Vec{m.X.Z, m.Y.Z, m.Z.Z}}
}

// Inverse returns the matrix that undoes m, or zero if there is none.
func (m *Mat3) Inverse() Mat3 {
	x, y, z := m.Y.Cross(m.Z), m.Z.Cross(m.X), m.X.Cross(m.Y)
	determinant := m.X.Dot(x)
	if determinant == 0 {
		return Mat3{}
	}
	rows := Mat3{x.Scale(1 / determinant), y.Scale(1 / determinant), z.Scale(1 / determinant)}
	return rows.Transpose()
}
