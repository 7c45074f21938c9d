// Package boxtree finds which of many fixed boxes overlap a region.
package boxtree

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/geom"
)

// Tree is a bounding volume hierarchy that never changes. The zero value is empty.
type Tree struct{ nodes []node } // depth first

type node struct {
	bounds geom.Box
	item   int32 // the index of a leaf's box, or -1
	after  int32 // the first node that is not beneath this one
}

// New returns a tree of the boxes.
func New(boxes []geom.Box) Tree {
	if len(boxes) == 0 {
		return Tree{}
	}
	items := make([]int32, len(boxes))
	for i := range items {
		items[i] = int32(i)
	}
	t := Tree{make([]node, 0, 2*len(boxes)-1)}
	t.build(boxes, items)
	return t
}

func (t *Tree) build(boxes []geom.Box, items []int32) {
	bounds := boxes[items[0]]
	for _, item := range items[1:] {
		bounds = bounds.Union(boxes[item])
	}
	self := len(t.nodes)
	t.nodes = append(t.nodes, node{bounds: bounds, item: items[0]})
	if len(items) > 1 {
		size, longest := bounds.Size(), 0
		for axis := range 3 {
			if size.At(axis) > size.At(longest) {
				longest = axis
			}
		}
		// Ties go by index, so that the order does not depend on the sort's algorithm.
		slices.SortFunc(items, func(a, b int32) int {
			return cmp.Or(cmp.Compare(boxes[a].Center().At(longest), boxes[b].Center().At(longest)), cmp.Compare(a, b))
		})
		t.nodes[self].item = -1
		t.build(boxes, items[:len(items)/2])
		t.build(boxes, items[len(items)/2:])
	}
	t.nodes[self].after = int32(len(t.nodes))
}

// Cursor walks the boxes that overlap a region.
type Cursor struct {
	nodes  []node
	region geom.Box
	next   int32
}

// Search returns a cursor before the first box that overlaps region.
func (t *Tree) Search(region geom.Box) Cursor { return Cursor{nodes: t.nodes, region: region} }

// Next returns the index of the next box, or -1 when there are no more.
func (c *Cursor) Next() int {
	for int(c.next) < len(c.nodes) {
		n := &c.nodes[c.next]
		if !n.bounds.Overlaps(c.region) {
			c.next = n.after
			continue
		}
		if c.next++; n.item >= 0 {
			return int(n.item)
		}
	}
	return -1
}
