package geom_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/geom"
)

func near(margin float64) cmp.Option { return cmpopts.EquateApprox(0, margin) }

func drawVec(t *rapid.T, label string) geom.Vec {
	part := rapid.Float64Range(-100, 100)
	return geom.V(part.Draw(t, label+".x"), part.Draw(t, label+".y"), part.Draw(t, label+".z"))
}

func TestTrigonometryAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := drawVec(t, "v")
		sin, cos := geom.Sincos(v.Z)
		got := []float64{sin, cos, geom.Atan2(v.Y, v.X+0)}
		want := []float64{math.Sin(v.Z), math.Cos(v.Z), math.Atan2(v.Y, v.X+0)}
		if diff := cmp.Diff(want, got, near(1e-14)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestToLocalUndoesToWorld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pose := geom.Pose{Position: drawVec(t, "position"), Rotation: geom.Turn(drawVec(t, "turn"))}
		point := drawVec(t, "point")
		if diff := cmp.Diff(point, pose.ToLocal(pose.ToWorld(point)), near(1e-9)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestSlerpTakesTheShortestArc(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, to := geom.Turn(drawVec(t, "from")), geom.Turn(drawVec(t, "to"))
		share := rapid.Float64Range(0, 1).Draw(t, "share")
		between, whole := from.Slerp(to, share), from.AngleTo(to)
		got := []float64{from.AngleTo(between), between.AngleTo(to)}
		if diff := cmp.Diff([]float64{share * whole, (1 - share) * whole}, got, near(1e-9)); diff != "" || whole > math.Pi+1e-9 {
			t.Fatal(whole, diff)
		}
	})
}

func TestHeadingKeepsABodyUpright(t *testing.T) {
	for _, c := range []struct {
		up      geom.Up
		yaw     float64
		forward geom.Vec
	}{
		{geom.YUp, 0, geom.V(0, 0, 1)},
		{geom.YUp, math.Pi / 2, geom.V(1, 0, 0)},
		{geom.ZUp, 0, geom.V(0, 1, 0)},
		{geom.ZUp, math.Pi / 2, geom.V(-1, 0, 0)},
	} {
		q := c.up.Heading(c.yaw)
		got := []geom.Vec{geom.Pose{Rotation: q}.Forward(), q.Rotate(geom.V(0, 1, 0)), {X: c.up.Yaw(q)}}
		if diff := cmp.Diff([]geom.Vec{c.forward, c.up.Vec(), {X: c.yaw}}, got, near(1e-12)); diff != "" {
			t.Errorf("up %v, yaw %v: %s", c.up, c.yaw, diff)
		}
	}
}
