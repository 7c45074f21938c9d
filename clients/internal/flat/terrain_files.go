//go:build !wasm

package flat

import (
	"github.com/motorpool/motorpool/core"
	terrainfile "github.com/motorpool/motorpool/host/terrain"
)

// TerrainOptions says how a file's numbers become metres. They must be the server's, and all zero is its default.
type TerrainOptions = terrainfile.Options

// ParseTerrain makes terrain from the bytes of a file, exactly as `motorpool serve` does, for a world that has Z up.
// The file's name gives the format: it ends in .obj, .png, .raw, .r16 or .r8.
func ParseTerrain(name string, data []byte, options TerrainOptions) (TerrainHandle, error) {
	ground, err := terrainfile.Parse(name, data, options)
	if err != nil {
		return 0, core.ErrInvalid.Because("%v", err)
	}
	return addTerrain(ground, nil)
}
