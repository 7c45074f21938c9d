package vehicles

import "github.com/motorpool/motorpool/core"

// idBlocks holds the ids that a node of a cluster may issue.
type idBlocks struct {
	required bool // or else ids count up from the last
	blocks   []idBlock
}

type idBlock struct {
	next  core.VehicleID
	count uint64
}

func (b *idBlocks) grant(first core.VehicleID, count uint64) {
	b.required = true
	if count > 0 {
		b.blocks = append(b.blocks, idBlock{first, count})
	}
}

func (b *idBlocks) left() (count uint64) {
	for _, block := range b.blocks {
		count += block.count
	}
	return count
}

func (b *idBlocks) checkLeft() error {
	if b.required && len(b.blocks) == 0 {
		return core.ErrLimit.Because("this node has used up its vehicle ids, and waits for more")
	}
	return nil
}

// take returns the next id, after checkLeft.
func (b *idBlocks) take(last core.VehicleID) core.VehicleID {
	if !b.required {
		return last + 1
	}
	block := &b.blocks[0]
	id := block.next
	block.next++
	block.count--
	if block.count == 0 {
		b.blocks = b.blocks[1:]
	}
	return id
}
