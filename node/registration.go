package node

import (
	"fmt"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/wire"
)

const (
	// format numbers the messages and the logs' entries.
	format = 1

	clusterLog = "cluster"
	blockSize  = 1 << 20 // vehicle ids
)

// registration takes numbers that no other node gets. Each is a block of vehicle ids, and the first is the node's id too.
// Their log also has the settings that the cluster was started with.
type registration struct {
	*base
	settings string
	busy     bool
	nextTry  core.Time
	onFirst  func()
}

// counter is an entry of the cluster's log. Its form is the same in every version.
type counter struct {
	Settings string // a line for each
	Number   uint64
}

func (n *counter) pack(c *pack.Coder) {
	pack.Text(c, &n.Settings)
	pack.Uint(c, &n.Number)
}

func newRegistration(b *base) *registration {
	const lines = "cluster format %d.%d\nprotocol version %d\nhold %v\nup axis %v\n%v"
	return &registration{base: b, settings: fmt.Sprintf(lines, format, border.Format, wire.Version, b.timing.hold, b.layout.up, b.layout)}
}

func (r *registration) poll() {
	if r.busy || r.now() < r.nextTry || r.port.IDsLeft() >= blockSize/2 {
		return
	}
	r.busy = true
	r.transport.Read(clusterLog, 0, func(entries []Entry, err error) {
		if err != nil {
			r.retry()
			return
		}
		r.takeNext(entries)
	})
}

func (r *registration) retry() {
	r.busy = false
	r.nextTry = r.now().Add(retryInterval)
}

func (r *registration) takeNext(entries []Entry) {
	last, after := counter{Settings: r.settings}, Sequence(0)
	if len(entries) > 0 {
		entry := entries[len(entries)-1]
		after = entry.Sequence
		if err := decode(entry.Data, last.pack); err != nil {
			r.fail(ErrMismatch.Because("the log %q is not a cluster's: %v", clusterLog, err))
			return
		}
	}
	if err := compareSettings(last.Settings, r.settings); err != nil {
		r.fail(err)
		return
	}
	last.Number++
	r.transport.Append(clusterLog, after, encode(last.pack), func(sequence Sequence, err error) {
		if err != nil { // if it was stored after all, its number stays unused
			r.retry()
			return
		}
		r.busy = false
		r.transport.Trim(clusterLog, sequence)
		r.use(last.Number)
	})
}

func (r *registration) use(number uint64) {
	r.port.GrantIDs(core.VehicleID((number-1)*blockSize+1), blockSize)
	if r.self == 0 {
		r.self = ID(number)
		r.onFirst()
	}
}

// compareSettings names the first line that differs.
func compareSettings(cluster, own string) error {
	lines := func(settings string) []string {
		return append(strings.Split(strings.TrimSuffix(settings, "\n"), "\n"), "no more regions")
	}
	theirs, ours := lines(cluster), lines(own)
	if slices.Equal(theirs, ours) {
		return nil
	}
	i := 0
	for i < min(len(theirs), len(ours))-1 && theirs[i] == ours[i] {
		i++
	}
	return ErrMismatch.Because("the cluster has %s, where this node has %s", theirs[i], ours[i])
}
