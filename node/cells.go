package node

import (
	"math"

	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/entity"
)

// cell is a square of a bucket, by which nodes ask for guests. Its numbers wrap
// around, so two that are very far apart may be one, which only costs some guests.
type cell uint64

const (
	cellSize   = 256 // m
	axisBits   = 15
	bucketBits = 20
	axisMask   = 1<<axisBits - 1
)

// The cells that are no square.
const (
	wideCell    cell = 1<<(bucketBits+2*axisBits) + iota // what can be seen from beyond the usual distance; every node wants it
	transitCell                                          // what is on its way to the region; nothing is sent of it
	everyCell                                            // stands for all in a node's interest
)

func (l *layout) cellAt(spot entity.Spot) cell {
	p := l.level(spot.Position)
	bucket := cell(spot.Bucket%(1<<bucketBits)) << (2 * axisBits)
	return bucket.shifted(int(math.Floor(p.x/cellSize)), int(math.Floor(p.y/cellSize)))
}

func (c cell) shifted(columns, rows int) cell {
	column := (c>>axisBits + cell(columns)) & axisMask
	row := (c + cell(rows)) & axisMask
	return c>>(2*axisBits)<<(2*axisBits) | column<<axisBits | row
}

// addAround adds a square and those within some steps of it.
func addAround(cells set[cell], centre cell, steps int) {
	for column := -steps; column <= steps; column++ {
		for row := -steps; row <= steps; row++ {
			cells.add(centre.shifted(column, row))
		}
	}
}

// feedOf names what a region has in a cell. It is never 0.
func feedOf(r regionIndex, c cell) border.Feed {
	return 1<<63 | border.Feed(c)<<regionBits | border.Feed(r)
}

func transitFeed(to regionIndex) border.Feed { return feedOf(to, transitCell) }

func regionOf(f border.Feed) regionIndex { return regionIndex(f % maxRegions) }

func cellOf(f border.Feed) cell { return cell(f << 1 >> (1 + regionBits)) }
