package terrain

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// decodeRAW reads bare pixels. Unity writes a square .raw of 8 or 16 bits from its
// bottom row up, and Unreal writes .r16 and .r8 of any shape from the top row down.
func decodeRAW(extension string, data []byte, options Options) (heightmap, error) {
	pixelBytes := 2
	if extension == ".r8" || extension == ".raw" && options.Columns == 0 && isSquare(len(data)) { // no square is twice another
		pixelBytes = 1
	}
	pixels := len(data) / pixelBytes
	if options.Columns == 0 && !isSquare(pixels) {
		return heightmap{}, fmt.Errorf("%d bytes are no square of %d-bit pixels; if it is oblong, give its columns (-terrain-columns)", len(data), 8*pixelBytes)
	}
	columns := cmp.Or(options.Columns, max(squareSide(pixels), 1))
	rows := pixels / columns
	if rows*columns*pixelBytes != len(data) {
		return heightmap{}, fmt.Errorf("%d bytes are not whole rows of %d %d-bit pixels", len(data), columns, 8*pixelBytes)
	}
	if err := checkSides(columns, rows); err != nil {
		return heightmap{}, err
	}
	grid := heightmap{columns: columns, rows: rows, topFirst: extension != ".raw"}
	if pixelBytes == 1 {
		grid.level = func(column, row int) (float64, bool) { return 257 * float64(data[row*columns+column]), true }
		return grid, nil
	}
	order, err := byteOrder(data, options)
	grid.level = func(column, row int) (float64, bool) {
		return float64(order.Uint16(data[2*(row*columns+column):])), true
	}
	return grid, err
}

func squareSide(area int) int { return int(math.Sqrt(float64(area))) }

func isSquare(area int) bool { return squareSide(area)*squareSide(area) == area }

// byteOrder refuses to assume little-endian for ground that is much smoother the other way, as the file does not say.
func byteOrder(data []byte, options Options) (binary.ByteOrder, error) {
	switch {
	case options.BigEndian && options.LittleEndian:
		return nil, errors.New("it cannot be both big-endian and little-endian")
	case options.BigEndian:
		return binary.BigEndian, nil
	case !options.LittleEndian && roughness(data, binary.LittleEndian) > 2*roughness(data, binary.BigEndian):
		return nil, errors.New("it looks like noise with the low byte first; give -terrain-big-endian for the Mac byte order, or -terrain-little-endian to keep it")
	}
	return binary.LittleEndian, nil
}

// roughness sums the steps from each pixel to the next.
func roughness(data []byte, order binary.ByteOrder) (sum int64) {
	for i := 2; i < len(data); i += 2 {
		a, b := order.Uint16(data[i-2:]), order.Uint16(data[i:])
		sum += int64(max(a, b) - min(a, b))
	}
	return sum
}
