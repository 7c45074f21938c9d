package stream

import "github.com/motorpool/motorpool/wire"

const arenaPage = 32 << 10

// arena holds one tick's motion packets back to back, in pages that are reused.
type arena struct {
	pages [][]byte
	used  int    // pages
	free  []byte // the rest of the last one
}

func (a *arena) reset() { a.used, a.free = 0, nil }

// room returns memory for one packet. It is handed out again unless keep claims it.
func (a *arena) room() *wire.BatchRoom {
	if len(a.free) < len(wire.BatchRoom{}) {
		if a.used == len(a.pages) {
			a.pages = append(a.pages, make([]byte, arenaPage))
		}
		a.free = a.pages[a.used]
		a.used++
	}
	return (*wire.BatchRoom)(a.free)
}

func (a *arena) keep(packet []byte) { a.free = a.free[len(packet):] }
