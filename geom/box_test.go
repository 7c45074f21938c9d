package geom_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/geom"
)

func TestAMatrixTurnsAsItsQuaternionDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q, v := geom.Turn(drawVec(t, "turn")), drawVec(t, "v")
		m := q.Mat3()
		inverse, twice := m.Inverse(), m.Mul(m)
		got := []geom.Vec{m.Apply(v), m.Unapply(v), inverse.Apply(v), twice.Apply(v)}
		want := []geom.Vec{q.Rotate(v), q.Inverse().Rotate(v), q.Inverse().Rotate(v), q.Mul(q).Rotate(v)}
		if diff := cmp.Diff(want, got, near(1e-9)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestReachIsTheBoxAroundTheTurnedCorners(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, half := geom.Turn(drawVec(t, "turn")).Mat3(), drawVec(t, "half").Abs()
		var want geom.Box
		for _, corner := range []geom.Vec{half, {X: -half.X, Y: half.Y, Z: half.Z}, {X: half.X, Y: -half.Y, Z: half.Z}, {X: half.X, Y: half.Y, Z: -half.Z}} {
			want = want.Union(geom.BoxAround(geom.Vec{}, m.Apply(corner).Abs()))
		}
		if diff := cmp.Diff(want.Half(), m.Reach(half), near(1e-9)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestABoxHoldsAPointExactlyWhenThatIsItsOwnNearest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		box, point := geom.BoxAround(drawVec(t, "center"), drawVec(t, "half").Abs()), drawVec(t, "point")
		if nearest := box.Nearest(point); !box.Contains(nearest) || box.Contains(point) != (nearest == point) {
			t.Fatal(nearest)
		}
	})
}
