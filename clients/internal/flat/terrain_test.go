package flat_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/clients/internal/flat"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

var (
	gravel, mud = flat.Surface{ID: 1}, flat.Surface{ID: 2, Drag: 0.25}
	crate       = flat.Box{Min: geom.V(1, 0, 1), Max: geom.V(2, 1, 3)}
)

func heightfields() (physics.Terrain, flat.TerrainHandle) {
	config := physics.HeightfieldConfig{X: -1, Z: 4, CellSize: 0.5, Columns: 3, Rows: 2}
	config.Height = func(x, z float64) float64 { return x + 10*z }
	config.Surface = func(x, _ float64) physics.Surface {
		if x < -0.5 {
			return mud
		}
		return gravel
	}
	grid := flat.HeightGrid{X: -1, Z: 4, CellSize: 0.5, Columns: 3, Rows: 2}
	heights := []float32{39, 39.5, 40, 44, 44.5, 45}
	return must(physics.NewHeightfield(config)), must(flat.NewHeightfield(grid, heights, []flat.Surface{gravel, mud}, []uint16{1, 0, 0, 1, 0, 0}))
}

func meshes() (physics.Terrain, flat.TerrainHandle) {
	mesh := must(physics.NewMesh([]geom.Vec{{}, {X: 1, Y: 2}, {Z: 3}}, []physics.Face{{Corners: [3]int{0, 1, 2}, Surface: mud}}))
	return mesh, must(flat.NewMesh([]float64{0, 0, 0, 1, 2, 0, 0, 0, 3}, []uint32{0, 1, 2}, []flat.Surface{mud}, nil))
}

func blockGrids() (physics.Terrain, flat.TerrainHandle) {
	slab := flat.Box{Max: geom.V(1, 0.5, 1)}
	grid := must(physics.NewBlockGrid(2, [3]int{-1, 0, 5}, [3]int{2, 2, 3}, []physics.Cell{{}, {Solid: true}, {Boxes: []geom.Box{slab}}}))
	check(grid.Set(0, 0, 6, 1))
	check(grid.Set(-1, 1, 7, 2))
	extent := flat.BlockRange{X: -1, Z: 5, CountX: 2, CountY: 2, CountZ: 3}
	handle := must(flat.NewBlockGrid(2, extent, []flat.Block{{}, {Solid: true}, {}}, []flat.BlockPart{{Block: 2, Box: slab}}))
	check(flat.SetBlocks(handle, extent, []byte{0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2, 0}))
	return grid, handle
}

func unions() (physics.Terrain, flat.TerrainHandle) {
	solid := flat.Solid{Box: crate, Surface: mud}
	union := physics.Union(physics.Plane{Height: 2, Surface: gravel}, physics.Sea{Level: -1}, physics.Pool(crate), must(physics.NewBoxes(solid)))
	return union, must(flat.NewUnion([]flat.TerrainHandle{
		must(flat.NewPlane(2, gravel)), must(flat.NewSea(-1)), must(flat.NewPool(crate)), must(flat.NewBoxes([]flat.Solid{solid})),
	}))
}

func TestEachTerrainIsTheOneThatGoMakes(t *testing.T) {
	for name, makeBoth := range map[string]func() (physics.Terrain, flat.TerrainHandle){
		"heightfield": heightfields, "mesh": meshes, "blocks": blockGrids, "union": unions,
	} {
		t.Run(name, func(t *testing.T) {
			want, handle := makeBoth()
			s := newScene(t, motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}})
			check(flat.SetTerrain(s.client, handle))
			check(flat.FreeTerrain(handle)) // the client keeps it
			s.run(2 * time.Second)
			mismatch, _ := onlyEvent[flat.TerrainMismatch](t, s, flat.EventTerrainMismatch)
			equal(t, physics.FingerprintOf(want), mismatch.Local)
		})
	}
}

func dropOn(terrain flat.TerrainHandle, x, z float64) flat.Hit {
	return must(flat.CastAtTerrain(terrain, geom.YUp, flat.Cast{Origin: geom.V(x, 10, z), Direction: geom.V(0, -1, 0), Reach: 20}))
}

func TestChunksComeAndGo(t *testing.T) {
	whole := must(flat.NewChunks())
	equal(t, false, dropOn(whole, 0, 0).Found)
	check(flat.SetChunk(whole, 7, must(flat.NewPlane(4, mud))))
	equal(t, 6.0, dropOn(whole, 0, 0).Distance)
	check(flat.SetChunk(whole, 7, must(flat.NewPlane(1, gravel))))
	equal(t, gravel.ID, dropOn(whole, 0, 0).Surface)
	equal(t, core.ErrCycle, core.CodeOf(flat.SetChunk(whole, 8, must(flat.NewUnion([]flat.TerrainHandle{whole})))))
	check(flat.SetChunk(whole, 7, 0))
	equal(t, false, dropOn(whole, 0, 0).Found)
}

func TestARefusedEditChangesNoBlock(t *testing.T) {
	extent := flat.BlockRange{CountX: 2, CountY: 1, CountZ: 1}
	grid := must(flat.NewBlockGrid(1, extent, []flat.Block{{}, {Solid: true}}, nil))
	equal(t, core.ErrOutOfRange, core.CodeOf(flat.SetBlocks(grid, extent, []byte{1, 2})))
	equal(t, core.ErrInvalid, core.CodeOf(flat.SetBlocks(grid, extent, []byte{1})))
	equal(t, core.ErrOutOfRange, core.CodeOf(flat.SetBlocks(grid, flat.BlockRange{CountX: 3, CountY: 1, CountZ: 1}, []byte{1, 1, 1})))
	equal(t, false, dropOn(grid, 0.5, 0.5).Found)
	check(flat.SetBlocks(grid, extent, []byte{1, 0}))
	equal(t, true, dropOn(grid, 0.5, 0.5).Found)
}
