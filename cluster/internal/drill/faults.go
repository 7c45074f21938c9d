package drill

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/natsfarm"
)

// disturb starts a fault, which lasts until the next [Drill.Settle].
func (d *Drill) disturb(victims []*Node, format string, values ...any) {
	d.disturbed.Store(true)
	for _, n := range victims {
		n.faulty.Store(true)
	}
	d.record.say("FAULT: "+format, values...)
}

func (d *Drill) forget(n *Node) {
	d.setNodes(slices.DeleteFunc(d.Nodes(), func(other *Node) bool { return other == n }))
}

// Kill ends a node with SIGKILL.
func (d *Drill) Kill(n *Node) {
	d.disturb([]*Node{n}, "%s is killed", n.Name)
	d.forget(n)
	n.kill()
}

// Stop tells a node to stop, and waits for it to hand over and exit.
func (d *Drill) Stop(n *Node) error {
	d.disturb([]*Node{n}, "%s is told to stop", n.Name)
	d.forget(n)
	defer n.kill()
	if err := n.process.Send(stopGently); err != nil {
		return err
	}
	return n.process.Wait()
}

// Cut silences the link between a node and NATS for a time.
func (d *Drill) Cut(n *Node, length time.Duration) {
	d.disturb([]*Node{n}, "%s is cut off from NATS for %v", n.Name, length)
	heal := n.link.Cut()
	time.Sleep(length)
	heal()
}

// KillLeader ends the NATS server that leads the cluster's stream with SIGKILL, and starts it again after a time.
func (d *Drill) KillLeader(length time.Duration) error {
	leader := -1
	err := await(func() error {
		name, err := d.probe.leader()
		if leader = slices.IndexFunc(d.farm, func(s *natsfarm.Server) bool { return s.Name() == name }); leader < 0 {
			return errors.Join(errors.New("the stream has no leader"), err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	d.disturb(nil, "%s, which leads the stream, is killed for %v", d.farm[leader].Name(), length)
	return interrupt(d.farm[leader:leader+1], length)
}

// KillNATS ends every NATS server with SIGKILL, and starts them again after a time.
func (d *Drill) KillNATS(length time.Duration) error {
	d.disturb(nil, "all of NATS is killed for %v", length)
	return interrupt(d.farm, length)
}

func interrupt(servers natsfarm.Farm, length time.Duration) error {
	for _, server := range servers {
		server.Kill()
	}
	time.Sleep(length)
	for _, server := range servers {
		if err := server.Start(); err != nil {
			return fmt.Errorf("after a kill: %w", err)
		}
	}
	return nil
}
