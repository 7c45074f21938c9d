// Package traffic is the sizes and times of the packets between a server and its clients.
package traffic

import "time"

// The length of a recording.
const (
	Tick  = time.Second / 30
	Ticks = 150
)

// Flow is the size in bytes of each packet of each tick, one way.
type Flow [Ticks][]int

// Bytes returns the sum of the sizes.
func (f *Flow) Bytes() (sum int) {
	for _, sizes := range f {
		for _, size := range sizes {
			sum += size
		}
	}
	return sum
}

// Connection is the traffic of one client.
type Connection struct{ ToServer, ToClient Flow }
