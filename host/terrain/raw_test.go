package terrain_test

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/terrain"
	"github.com/motorpool/motorpool/physics"
)

// slope returns pixels that rise by 2/255 of white with each column, and by 10/255 with each row. With no order they have 8 bits.
func slope(columns, rows int, order binary.AppendByteOrder) (data []byte) {
	for i := range columns * rows {
		level := 2*(i%columns) + 10*(i/columns)
		if order == nil {
			data = append(data, byte(level))
		} else {
			data = order.AppendUint16(data, uint16(257*level+i%2*40))
		}
	}
	return data
}

func TestRAWHeightmapsLieAsTheirEditorsShowThem(t *testing.T) {
	little, big := binary.LittleEndian, binary.BigEndian
	for name, c := range map[string]struct {
		data    []byte
		options terrain.Options
		want    float64 // m, at x = 1 and y = 2, with white at 255
	}{
		"unity.raw":       {slope(9, 9, little), terrain.Options{}, 2*5 + 10*6},
		"unity 8 bit.RAW": {slope(9, 9, nil), terrain.Options{}, 2*5 + 10*6},
		"unity mac.raw":   {slope(9, 9, big), terrain.Options{BigEndian: true}, 2*5 + 10*6},
		"flipped.raw":     {slope(9, 9, little), terrain.Options{Flip: true}, 2*5 + 10*2},
		"cornered.raw":    {slope(9, 9, little), terrain.Options{X: 4, Y: 4}, 2*1 + 10*2},
		"unreal.r16":      {slope(9, 9, little), terrain.Options{Z: -256}, 2*5 + 10*2 - 256},
		"unreal.r8":       {slope(9, 9, nil), terrain.Options{}, 2*5 + 10*2},
		"oblong.r16":      {slope(5, 7, little), terrain.Options{Columns: 5}, 2*3 + 10*1},
	} {
		c.options.Height = 255
		ground, err := terrain.Parse(name, c.data, c.options)
		hosttest.Check(t, err)
		space := hosttest.Must(physics.NewSpace(physics.Config{Up: geom.ZUp, Terrain: ground}))
		hit := hosttest.Must(space.Cast(physics.Cast{Ray: physics.Ray{Origin: geom.V(1, 2, 300), Direction: geom.V(0, 0, -1), Reach: 600}}))
		if got := 300 - hit.Distance; math.Abs(got-c.want) > 0.2 {
			t.Errorf("%s: the ground is at %g, want %g", name, got, c.want)
		}
	}
}

func TestARAWFileThatCouldBeMisreadIsRefused(t *testing.T) {
	for cause, c := range map[string]struct {
		data    []byte
		columns int
	}{
		"-terrain-big-endian": {slope(9, 9, binary.BigEndian), 0},
		"-terrain-columns":    {slope(5, 7, binary.LittleEndian), 0},
		"not whole rows of 9": {append(slope(9, 9, binary.LittleEndian), 0), 0},
		"not whole rows of 4": {slope(5, 7, binary.LittleEndian), 4},
		"each side must have": {nil, 0},
		"-5 × -7":             {slope(5, 7, binary.LittleEndian), -5},
	} {
		if _, err := terrain.Parse("map.raw", c.data, terrain.Options{Columns: c.columns}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}
