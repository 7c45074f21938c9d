// Package terrain reads the ground of a Z-up world from a Wavefront OBJ mesh, or a PNG or RAW heightmap.
package terrain

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/motorpool/motorpool/host/internal/textfile"
	"github.com/motorpool/motorpool/physics"
)

// MaxFile bounds a terrain file, in bytes.
const MaxFile = 256 << 20

// Options says how a file's numbers become metres. The zero value works.
type Options struct {
	YUp    bool    // the mesh has +Y up, as most modellers export it, and is turned so that this is +Z
	ZUp    bool    // the mesh has +Z up even if it looks like a wall that way, which is otherwise refused
	Cell   float64 // m between a heightmap's pixels; default 1
	Height float64 // m of white above black; default 100

	X, Y, Z      float64 // m, of a heightmap's centre, and of its black
	Flip         bool    // a heightmap's rows run the other way along Y
	Columns      int     // in a RAW heightmap; by default it is square
	BigEndian    bool    // a RAW heightmap has the high byte first, which Unity calls Mac
	LittleEndian bool    // it has the low byte first even if it looks like noise that way, which is otherwise refused
}

// Load reads a file that ends in .obj, .png, .raw, .r16 or .r8. An error names the file, the cause and, in a mesh, the line.
func Load(path string, options Options) (physics.Terrain, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := textfile.Read(file, MaxFile)
	if errors.Is(err, textfile.ErrTooLarge) {
		return nil, tooLarge(path)
	} else if err != nil {
		return nil, err
	}
	return Parse(path, data, options)
}

func tooLarge(name string) error {
	return fmt.Errorf("%s: the file is larger than %d MiB", name, MaxFile>>20)
}

// Parse is [Load] for a file that is in memory.
func Parse(name string, data []byte, options Options) (physics.Terrain, error) {
	if len(data) > MaxFile {
		return nil, tooLarge(name)
	}
	var grid heightmap
	var err error
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".obj":
		return parseMesh(name, data, options)
	case ".png":
		grid, err = decodePNG(data)
	case ".raw", ".r16", ".r8":
		grid, err = decodeRAW(extension, data, options)
	default:
		err = errors.New("a terrain file's name ends in .obj or .png, or for RAW in .raw, .r16 or .r8")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	field, err := grid.place(options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return field, nil
}
