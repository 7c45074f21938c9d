package physics_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

func quad(lift float64, faces ...physics.Face) *physics.Mesh {
	return must(physics.NewMesh([]geom.Vec{{}, {X: 10.1}, {X: 10.1, Y: lift, Z: 10}, {Z: 10}}, faces))
}

func face(a, b, c int) physics.Face { return physics.Face{Corners: [3]int{a, b, c}} }

func incline(edit func(*physics.HeightfieldConfig)) *physics.Heightfield {
	c := physics.HeightfieldConfig{CellSize: 1, Columns: 4, Rows: 6, Height: func(x, _ float64) float64 { return x / 4 }}
	edit(&c)
	return must(physics.NewHeightfield(c))
}

const air, stone, pond, unloaded = 0, 1, 2, 3

func blockGrid(first int, cells ...[4]int) *physics.BlockGrid {
	palette := []physics.Cell{air: {}, stone: {Solid: true}, pond: {Water: 0.5}, unloaded: {Unknown: true}}
	grid := must(physics.NewBlockGrid(1, [3]int{first, first, first}, [3]int{8, 8, 8}, palette))
	for _, cell := range cells {
		check(grid.Set(cell[0], cell[1], cell[2], cell[3]))
	}
	return grid
}

// equalTerrains lists groups. The terrains of a group are the same ground, and no two groups are.
func equalTerrains() map[string][]physics.Terrain {
	low, high := physics.Solid{Box: box(0, 0, 0, 1, 1, 1)}, physics.Solid{Box: box(0, 2, 0, 1, 3, 1)}
	boxes := func(solids ...physics.Solid) physics.Terrain { return must(physics.NewBoxes(solids...)) }
	type config = physics.HeightfieldConfig
	gripAt := func(x, z float64) func(*config) {
		return func(c *config) {
			c.Grip = func(atX, atZ float64) physics.Grip { return map[bool]physics.Grip{true: 0.5}[atX == x && atZ == z] }
		}
	}
	return map[string][]physics.Terrain{
		"nothing": {physics.Union(), boxes(), blockGrid(0), blockGrid(0, [4]int{1, 1, 1, unloaded}, [4]int{1, 1, 1, air})},
		"a plane": {
			physics.Plane{}, physics.Plane{Grip: 1, Height: math.Copysign(0, -1)}, physics.Union(nil, physics.Union(physics.Plane{})),
		},
		"a higher plane": {physics.Plane{Height: 0.001}},
		"snow":           {physics.Plane{Grip: 0.3}, physics.Plane{Surface: physics.Surface{Grip: physics.Grip(float32(0.3))}}},
		"mud":            {physics.Plane{Surface: physics.Surface{Drag: 0.15}}},
		"numbered":       {physics.Plane{Surface: physics.Surface{ID: 1}}},
		"a sea":          {physics.Sea{}},
		"a shore":        {physics.Union(physics.Sea{}, physics.Plane{}), physics.Union(physics.Plane{}, physics.Sea{})},
		"a pool":         {physics.Pool(low.Box)},
		"a box":          {boxes(low)},
		"two boxes":      {boxes(low, high), boxes(high, low), physics.Union(boxes(low), boxes(high))},
		"a ramp": {
			quad(0.7, face(0, 1, 2), face(0, 2, 3)), quad(0.7, face(3, 2, 0), face(1, 0, 2), face(1, 1, 2), face(0, 1, 2)),
			quad(float64(float32(0.7)), face(0, 1, 2), face(0, 2, 3)), physics.Union(quad(0.7, face(0, 1, 2)), quad(0.7, face(0, 2, 3))),
		},
		"a ramp of the other diagonal": {quad(0.7, face(0, 1, 3), face(1, 2, 3))},
		"a steeper ramp":               {quad(0.701, face(0, 1, 2), face(0, 2, 3))},
		"an icy ramp":                  {quad(0.7, face(0, 1, 2), physics.Face{Corners: [3]int{0, 2, 3}, Grip: 0.1})},
		"a slope":                      {incline(func(*config) {}), incline(gripAt(3, 5))},
		"a slope with a wet cell":      {incline(gripAt(1, 2))},
		"a slope with another":         {incline(gripAt(2, 1))},
		"a moved slope":                {incline(func(c *config) { c.Z = 1 })},
		"a longer slope":               {incline(func(c *config) { c.Rows++ })},
		"a turned slope":               {incline(func(c *config) { c.Height = func(_, z float64) float64 { return z / 4 } })},
		"a block":                      {blockGrid(0, [4]int{1, 2, 3, stone}), blockGrid(-2, [4]int{1, 2, 3, pond}, [4]int{1, 2, 3, stone})},
		"a block elsewhere":            {blockGrid(0, [4]int{3, 2, 1, stone})},
		"a block of water":             {blockGrid(0, [4]int{1, 2, 3, pond})},
	}
}

// fingerprints lists one for each group, in the order of their names.
func fingerprints() (all []physics.Fingerprint) {
	groups := equalTerrains()
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		all = append(all, physics.FingerprintOf(groups[name][0]))
	}
	return all
}

func TestFingerprintsAreEqualJustForEqualTerrain(t *testing.T) {
	seen := map[physics.Fingerprint]string{0: "none"}
	for name, group := range equalTerrains() {
		want := physics.FingerprintOf(group[0])
		if other, taken := seen[want]; taken {
			t.Errorf("%s has the fingerprint of %s", name, other)
		}
		seen[want] = name
		for i, terrain := range group {
			if got := physics.FingerprintOf(terrain); got != want {
				t.Errorf("%s, form %d: %x, want %x", name, i, got, want)
			}
		}
	}
}

// A client and a server of different releases compare these.
func TestFingerprintsNeverChange(t *testing.T) {
	sum := sha256.Sum256(fmt.Append(nil, fingerprints()))
	if diff := cmp.Diff("596f3ed6b7206437", fmt.Sprintf("%x", sum[:8])); diff != "" {
		t.Error(diff)
	}
}

// fenced has all the methods of a mesh, and may gather more than it.
type fenced struct{ *physics.Mesh }

func TestSomeTerrainCannotBeCompared(t *testing.T) {
	voxels := must(physics.NewVoxels(1, func(int, int, int) physics.Cell { return physics.Cell{} }))
	for name, terrain := range map[string]physics.Terrain{
		"none": nil, "voxels": voxels, "a union with voxels": physics.Union(physics.Plane{}, voxels),
		"a host's type": fenced{quad(0, face(0, 1, 2))}, "a grid that is not all loaded": blockGrid(0, [4]int{1, 1, 1, unloaded}),
	} {
		if got := physics.FingerprintOf(terrain); got != 0 {
			t.Errorf("%s has the fingerprint %x", name, got)
		}
	}
}

func TestAGridsFingerprintGoesByItsCellsAndNotItsHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first, count := [3]int{-1, 0, 5}, [3]int{2, 3, 2}
		dug := must(physics.NewBlockGrid(0.5, first, count, []physics.Cell{{Solid: true}, {}}))
		built := must(physics.NewBlockGrid(0.5, first, count, []physics.Cell{{}, {Solid: true}}))
		for i := range 12 {
			x, y, z := i%2-1, i/4, i/2%2+5
			for _, entry := range rapid.SliceOfN(rapid.IntRange(0, 1), 0, 3).Draw(t, "edits") {
				check(dug.Set(x, y, z, entry))
			}
			if dug.At(x, y, z).Solid {
				check(built.Set(x, y, z, 1))
			}
		}
		if a, b := physics.FingerprintOf(dug), physics.FingerprintOf(built); a != b {
			t.Errorf("%x and %x", a, b)
		}
	})
}
