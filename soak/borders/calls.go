package main

import (
	"slices"
	"strconv"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/node"
)

// calls makes calls for vehicles, and allows none to run twice or be answered without having run.
type calls struct {
	*run
	runs []int // of each
	open map[*motorpooltest.Node]int
}

func (c *calls) call(from *motorpooltest.Node, target core.VehicleID) {
	number := len(c.runs)
	c.runs = append(c.runs, 0)
	c.open[from]++
	from.Node.CallVehicle(target, []byte(strconv.Itoa(number)), func(answer []byte, err error) {
		c.open[from]--
		if err == nil && (string(answer) != strconv.Itoa(number) || c.runs[number] != 1) {
			c.failf("call %d has run %d times, and was answered with %q", number, c.runs[number], answer)
		}
		c.tally.counts["calls that were answered: "+strconv.FormatBool(err == nil)]++
	})
}

func (c *calls) handle(call node.Call) ([]byte, error) {
	number, err := strconv.Atoi(string(call.Data))
	c.ok(err)
	c.runs[number]++
	if c.runs[number] > 1 {
		c.failf("call %d has run twice", number)
	}
	return call.Data, nil
}

func (c *calls) areOver() bool {
	return !slices.ContainsFunc(c.Nodes(), func(n *motorpooltest.Node) bool { return c.open[n] != 0 })
}
