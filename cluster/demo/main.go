// Demo runs NATS, three nodes and 60 clients on loopback. The clients drive over the borders while
// one node is killed and another starts. It exits with 0 only if the cluster kept every promise.
package main

import (
	"fmt"
	"os"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/course"
	"github.com/motorpool/motorpool/cluster/internal/drill"
)

const (
	regions  = 6
	cars     = 48 // with 12 passengers
	calmTime = 8 * time.Second
)

func main() {
	drill.Main()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "FAILED:", err)
		os.Exit(1)
	}
	fmt.Println("Every promise held.")
}

func run() error {
	d, err := drill.Start(drill.Config{Course: course.OnBorders(regions, cars), Nodes: 3, NATSServers: 1, History: true, Timeline: os.Stdout})
	if err != nil {
		return err
	}
	defer d.Close()
	time.Sleep(calmTime)
	d.Kill(d.Nodes()[0])
	if err := d.Settle(); err != nil {
		return err
	}
	if err := d.AddNodes(1); err != nil {
		return err
	}
	time.Sleep(calmTime)
	return d.Verdict()
}
