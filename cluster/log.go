package cluster

import (
	"log/slog"

	"github.com/motorpool/motorpool/node"
)

// logEvent writes what an operator wants to know, which leaves out crossings.
func logEvent(log *slog.Logger, event node.Event) {
	switch e := event.(type) {
	case node.Claimed:
		log.Info("this node runs a region", "region", e.Region, "recovered", e.Recovered)
	case node.Released:
		log.Info("this node no longer runs a region", "region", e.Region, "lost", e.Lost)
	case node.Frozen:
		log.Warn("this node cannot renew its claims, and changes nothing until it can")
	case node.Thawed:
		log.Info("this node carries on")
	}
}
