package drill

import "time"

// Pause stops a node with SIGSTOP for a time.
func (d *Drill) Pause(n *Node, length time.Duration) error {
	d.disturb([]*Node{n}, "%s is paused for %v", n.Name, length)
	if err := n.process.Pause(); err != nil {
		return err
	}
	time.Sleep(length)
	return n.process.Resume()
}
