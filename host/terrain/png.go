package terrain

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
)

// densest is how many pixels a byte can hold: 1 bit each, at deflate's best.
const densest = 8 * 1032

// greyTolerance is how far a pixel may be from grey and opaque, out of 65,535. Editors round and dither each channel apart.
const greyTolerance = 4 * 257

// greyLevel returns the median of a pixel's channels, from 0 to 65,535, and whether the pixel counts as grey.
func greyLevel(pixel color.RGBA64) (level float64, isGrey bool) {
	darkest, lightest := min(pixel.R, pixel.G, pixel.B), max(pixel.R, pixel.G, pixel.B)
	if lightest-darkest > greyTolerance || pixel.A < math.MaxUint16-greyTolerance {
		return 0, false
	}
	median := pixel.R ^ pixel.G ^ pixel.B ^ darkest ^ lightest
	return float64(median) * math.MaxUint16 / float64(pixel.A), true // the channels come multiplied by alpha
}

func decodePNG(data []byte) (heightmap, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return heightmap{}, err
	}
	if err := checkSides(size.Width, size.Height); err != nil {
		return heightmap{}, err
	}
	if size.Width*size.Height > densest*len(data) { // package png allocates what the header claims
		return heightmap{}, fmt.Errorf("the file is cut short: %d bytes cannot hold %d × %d pixels", len(data), size.Width, size.Height)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return heightmap{}, err
	}
	picture, _ := decoded.(image.RGBA64Image) // as is every kind that package png returns
	level := func(column, row int) (float64, bool) { return greyLevel(picture.RGBA64At(column, row)) }
	return heightmap{columns: size.Width, rows: size.Height, topFirst: true, level: level}, nil
}
