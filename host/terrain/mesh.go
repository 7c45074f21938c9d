package terrain

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/textfile"
	"github.com/motorpool/motorpool/physics"
)

// ignored lists the statements that do not shape a surface.
const ignored = "vt vn vp l p g o s mg usemtl mtllib usemap maplib bevel c_interp d_interp lod shadow_obj trace_obj"

type mesh struct {
	yUp      bool
	ignored  []string
	vertices []geom.Vec
	faces    []physics.Face
}

func parseMesh(name string, data []byte, yUp bool) (physics.Terrain, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	m, number := mesh{yUp: yUp, ignored: strings.Fields(ignored)}, 0
	var words []string
	for line := range strings.SplitSeq(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		number++
		line, _, _ = strings.Cut(line, "#")
		line, continued := strings.CutSuffix(strings.TrimSpace(line), `\`)
		if words = slices.AppendSeq(words, strings.FieldsSeq(line)); continued || len(words) == 0 {
			continue
		}
		if err := m.statement(strings.ToLower(words[0]), words[1:]); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		words = words[:0]
	}
	if len(words) > 0 {
		return nil, fmt.Errorf(`%s:%d: the last line ends in \, so the file is cut short`, name, number)
	}
	if !slices.ContainsFunc(m.faces, m.hasArea) {
		return nil, fmt.Errorf("%s: the mesh has no faces with an area", name)
	}
	return physics.NewMesh(m.vertices, m.faces)
}

func (m *mesh) hasArea(face physics.Face) bool {
	a, b, c := m.vertices[face.Corners[0]], m.vertices[face.Corners[1]], m.vertices[face.Corners[2]]
	return b.Sub(a).Cross(c.Sub(a)) != geom.Vec{}
}

func (m *mesh) statement(keyword string, arguments []string) error {
	switch {
	case keyword == "v":
		return m.vertex(arguments)
	case keyword == "f":
		return m.face(arguments)
	case slices.Contains(m.ignored, keyword):
		return nil
	}
	return fmt.Errorf("%.40q is not a statement of a polygon mesh, such as v or f", keyword)
}

// vertex skips the weight or the colour that may follow the coordinates.
func (m *mesh) vertex(arguments []string) error {
	if !slices.Contains([]int{3, 4, 6, 7}, len(arguments)) {
		return fmt.Errorf("a vertex is x, y and z with spaces between, and this has %d values", len(arguments))
	}
	var at [7]float64
	for i, word := range arguments {
		var err error
		if at[i], err = strconv.ParseFloat(word, 64); err != nil || !geom.V(at[i], 0, 0).Within(physics.MaxCoordinate) {
			return fmt.Errorf("%.40q is not a number such as -1.5, within ±%g", word, physics.MaxCoordinate)
		}
	}
	if m.yUp {
		at[1], at[2] = -at[2], at[1]
	}
	m.vertices = append(m.vertices, geom.V(at[0], at[1], at[2]))
	return nil
}

func (m *mesh) face(arguments []string) error {
	if len(arguments) < 3 || len(arguments) > maxCorners {
		return fmt.Errorf("a face has 3 to %d corners, and this has %d", maxCorners, len(arguments))
	}
	corners := make([]int, len(arguments))
	for i, word := range arguments {
		vertex, _, _ := strings.Cut(word, "/")
		index, err := strconv.Atoi(vertex)
		if index < 0 { // counted back from the newest
			index += len(m.vertices) + 1
		}
		if err != nil || index < 1 || index > len(m.vertices) {
			return fmt.Errorf("the corner %.40q is not one of the %d vertices so far, which count from 1", word, len(m.vertices))
		}
		corners[i] = index - 1
	}
	if !m.triangulate(corners) {
		return errors.New("the face crosses itself; export the mesh as triangles")
	}
	return nil
}
