package wire

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

// nearest rounds to the nearest whole number, ties to even, for sizes below
// 2^51. Adding the constant makes the hardware do it, with no branch.
func nearest(x float64) int64 {
	const shift = 3 << 51
	return int64(math.Float64bits(float64(x)+shift) - math.Float64bits(shift))
}

func lowBits(v int64, width uint) uint64 { return uint64(v) & (1<<width - 1) }

// signed reads the low bits of raw as a two's complement number.
func signed(raw uint64, width uint) int64 { return int64(raw<<(64-width)) >> (64 - width) }

// packRoot stores the square root of a signed value's share of its bound, which keeps small values fine.
func packRoot(v, bound float64, width uint) uint64 {
	return lowBits(root(v, rootScale(bound, width)), width)
}

func rootScale(bound float64, width uint) float64 {
	steps := float64(int64(1)<<(width-1) - 1)
	return steps * steps / bound
}

func root(v, scale float64) int64 { return nearest(math.Copysign(math.Sqrt(math.Abs(v)*scale), v)) }

func unpackRoot(raw uint64, bound float64, width uint) float64 {
	share := max(float64(signed(raw, width))/float64(int64(1)<<(width-1)-1), -1)
	return share * math.Abs(share) * bound
}

func packRoots(v geom.Vec, bound float64, width uint) uint64 {
	scale := rootScale(bound, width)
	return lowBits(root(v.X, scale), width) | lowBits(root(v.Y, scale), width)<<width | lowBits(root(v.Z, scale), width)<<(2*width)
}

func unpackRoots(raw uint64, bound float64, width uint) geom.Vec {
	return geom.V(unpackRoot(raw, bound, width), unpackRoot(raw>>width, bound, width), unpackRoot(raw>>(2*width), bound, width))
}

func packPhase(angle float64, width uint) uint64 {
	turns := float64(angle * (1 / (2 * math.Pi)))
	return lowBits(nearest((turns-float64(int64(turns)))*float64(uint64(1)<<width)), width)
}

func unpackPhase(raw uint64, width uint) float64 {
	return float64(raw&(1<<width-1)) * (2 * math.Pi / float64(uint64(1)<<width))
}

// A packed rotation is the index of its largest component in 2 bits, and the
// other three in 11 bits each. Those are at most 1/√2, and fix the fourth.
const (
	rotationPartBits  = 11
	rotationPartScale = (1<<(rotationPartBits-1) - 1) * math.Sqrt2
)

func packRotation(q geom.Quat) uint64 {
	parts := [4]float64{q.X, q.Y, q.Z, q.W}
	largest := 0
	for i := 1; i < 4; i++ {
		if math.Abs(parts[i]) > math.Abs(parts[largest]) {
			largest = i
		}
	}
	scale := math.Copysign(rotationPartScale, parts[largest&3]) // q and -q are the same rotation
	return uint64(largest) |
		lowBits(nearest(parts[(largest+1)&3]*scale), rotationPartBits)<<2 |
		lowBits(nearest(parts[(largest+2)&3]*scale), rotationPartBits)<<(2+rotationPartBits) |
		lowBits(nearest(parts[(largest+3)&3]*scale), rotationPartBits)<<(2+2*rotationPartBits)
}

func unpackRotation(raw uint64) geom.Quat {
	var parts [4]float64
	largest, left := raw&3, 1.0
	for i := range uint64(3) {
		part := float64(signed(raw>>(2+i*rotationPartBits), rotationPartBits)) / rotationPartScale
		parts[(largest+1+i)&3] = part
		left -= float64(part * part)
	}
	parts[largest] = math.Sqrt(max(left, 0))
	return geom.Quat{X: parts[0], Y: parts[1], Z: parts[2], W: parts[3]}.Unit()
}
