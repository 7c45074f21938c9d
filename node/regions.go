package node

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
)

// Region is a part of the map that has one owner. A point belongs to the nearest region of its bucket, and
// to the first if several hold it. The buckets that have no region are shared out whole, by their number.
type Region struct {
	Name     string
	Bucket   core.Bucket
	Min, Max geom.Vec // m: the corners of a rectangle, whose heights do not count; both zero for the whole bucket
}

// Grid cuts a rectangle into regions named "bucket/column/row". Columns run along X, and rows along the other level axis.
func Grid(bucket core.Bucket, low, high geom.Vec, columns, rows int) []Region {
	corner := func(column, row int) geom.Vec {
		at := low.Lerp(high, float64(row)/float64(rows))
		at.X = low.Lerp(high, float64(column)/float64(columns)).X
		return at
	}
	var regions []Region
	for column := range columns {
		for row := range rows {
			regions = append(regions, Region{fmt.Sprintf("%d/%d/%d", bucket, column, row), bucket, corner(column, row), corner(column+1, row+1)})
		}
	}
	return regions
}

// regionIndex is a region's place in [Config.Regions].
type regionIndex uint16

const (
	regionBits = 12
	maxRegions = 1 << regionBits
)

func (r regionIndex) log() string { return fmt.Sprintf("region-%d", r) }

func checkRegions(regions []Region) error {
	if err := core.CheckRange("the number of Regions", float64(len(regions)), 1, maxRegions); err != nil {
		return err
	}
	named := map[string]bool{}
	for i, r := range regions {
		field := fmt.Sprintf("Regions[%d]", i)
		err := cmp.Or(
			bounds.CheckText(field+".Name", r.Name, 1, 128),
			core.CheckVec(field+".Min", r.Min, authority.MaxCoordinate),
			core.CheckVec(field+".Max", r.Max, authority.MaxCoordinate),
		)
		if err != nil {
			return err
		}
		if named[r.Name] {
			return core.ErrInvalid.Because("two regions are named %q", r.Name)
		}
		named[r.Name] = true
	}
	return nil
}

// level is a position without its height, in metres.
type level struct{ x, y float64 }

// area is a region's rectangle.
type area struct {
	name      string
	bucket    core.Bucket
	low, high level
}

// distance returns how far outside a point is.
func (a *area) distance(p level) float64 {
	outside := geom.V(max(a.low.x-p.x, p.x-a.high.x, 0), max(a.low.y-p.y, p.y-a.high.y, 0), 0)
	return outside.Len()
}

// layout says which region is where.
type layout struct {
	up       geom.Up
	areas    []area
	byBucket map[core.Bucket][]regionIndex
}

func newLayout(regions []Region, up geom.Up) (*layout, error) {
	l := &layout{up: up, byBucket: map[core.Bucket][]regionIndex{}}
	for i, r := range regions {
		a := area{r.Name, r.Bucket, l.level(r.Min), l.level(r.Max)}
		if r.Min == (geom.Vec{}) && r.Max == (geom.Vec{}) {
			a.low, a.high = level{math.Inf(-1), math.Inf(-1)}, level{math.Inf(1), math.Inf(1)}
		}
		if a.low.x >= a.high.x || a.low.y >= a.high.y {
			return nil, core.ErrInvalid.Because("the region %q is empty: Max must exceed Min on both level axes", r.Name)
		}
		l.areas = append(l.areas, a)
		l.byBucket[r.Bucket] = append(l.byBucket[r.Bucket], regionIndex(i))
	}
	return l, nil
}

func (l *layout) level(position geom.Vec) level {
	if l.up == geom.ZUp {
		return level{position.X, position.Y}
	}
	return level{position.X, position.Z}
}

func (l *layout) has(r regionIndex) bool { return int(r) < len(l.areas) }

func (l *layout) name(r regionIndex) string { return l.areas[r].name }

// regionAt returns the region that a spot belongs to.
func (l *layout) regionAt(spot entity.Spot) regionIndex {
	nearest := regionIndex(uint64(spot.Bucket) % uint64(len(l.areas)))
	least := math.Inf(1)
	for _, r := range l.byBucket[spot.Bucket] {
		if distance := l.areas[r].distance(l.level(spot.Position)); distance < least {
			nearest, least = r, distance
		}
	}
	return nearest
}

// overshoot returns how many metres a spot is beyond a region's border.
func (l *layout) overshoot(r regionIndex, spot entity.Spot) float64 {
	proper := l.regionAt(spot)
	if proper == r {
		return 0
	}
	if l.areas[r].bucket != spot.Bucket {
		return math.Inf(1)
	}
	p, own, other := l.level(spot.Position), &l.areas[r], &l.areas[proper]
	if own.distance(p) == 0 { // the two overlap
		return min(p.x-other.low.x, other.high.x-p.x, p.y-other.low.y, other.high.y-p.y)
	}
	// Far off the map all regions are about as far, so the point is first brought onto the other's edge.
	return own.distance(level{min(max(p.x, other.low.x), other.high.x), min(max(p.y, other.low.y), other.high.y)})
}

// isInterior reports whether a spot is a region's, with no other within a distance.
func (l *layout) isInterior(r regionIndex, spot entity.Spot, distance float64) bool {
	if l.regionAt(spot) != r {
		return false
	}
	for _, other := range l.byBucket[spot.Bucket] {
		if other != r && l.areas[other].distance(l.level(spot.Position)) < l.areas[r].distance(l.level(spot.Position))+distance {
			return false
		}
	}
	return true
}

// String lists the regions exactly, for nodes to compare.
func (l *layout) String() string {
	var text strings.Builder
	for _, a := range l.areas {
		fmt.Fprintf(&text, "region %q in bucket %d from %v to %v\n", a.name, a.bucket, a.low, a.high)
	}
	return text.String()
}
