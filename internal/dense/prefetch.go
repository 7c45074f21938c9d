package dense

const slotsInLine = 16 // of the cache

// Prefetcher brings memory into the cache by reading it, as Go has no instruction for that. A short
// loop of such reads waits for many lines at once, where the work that follows would wait for each in turn.
type Prefetcher struct {
	sum uint32 // keeps the reads from being optimised away
}

// Word takes a value that was read only to fetch its line.
func (p *Prefetcher) Word(value uint32) { p.sum += value }

// Prefetch fetches all of a list.
func Prefetch[Slot ~uint32](p *Prefetcher, list []Slot) {
	var sum Slot
	for i := 0; i < len(list); i += slotsInLine {
		sum += list[i]
	}
	p.Word(uint32(sum))
}
