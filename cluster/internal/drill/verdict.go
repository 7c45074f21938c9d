package drill

import (
	"errors"
	"fmt"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/history"
)

// The cluster's promises.
const (
	mostStopped = 5 * time.Second
	mostLost    = time.Second
)

// Verdict parks the cars, compares every client with the owners, and returns each promise that was broken.
// The drill must have settled.
func (d *Drill) Verdict() error {
	var problems []error
	for _, n := range d.nodes {
		problems = append(problems, n.process.Send(stopStamping))
	}
	d.parking.Store(true)
	d.record.say("the cars park")
	difference := await(d.audit)
	if difference == nil {
		d.record.say("each of %d vehicles has one owner, and all %d clients agree with the owners", len(d.config.Course.Records()), len(d.clients))
	}
	return errors.Join(append(problems, difference, d.checkHistory(), d.Failures())...)
}

func (d *Drill) audit() error {
	all, err := d.takeCensus()
	if err != nil {
		return err
	}
	if err := checkOwnedOnce(d.config.Course, all.Owned); err != nil {
		return err
	}
	for _, c := range d.clients {
		if err := c.audit(all.Owned); err != nil {
			return fmt.Errorf("%s %w", c.role.Subject(), err)
		}
	}
	return nil
}

func (d *Drill) checkHistory() error {
	var writes history.History
	var outages []history.Span
	d.record.update(func() { writes, outages = d.record.writes, d.record.outages })
	owners := writes.CheckOwners()
	if owners == nil {
		d.record.say("the history of ownership is linearizable: %d writes, %d changes of owner", len(writes), writes.Moves())
	}
	return errors.Join(
		owners,
		d.checkWorst("the longest that a vehicle stood while JetStream took writes", writes.LongestStop(outages), mostStopped),
		d.checkWorst("the most that a vehicle lost", writes.MostLost(), mostLost),
		d.checkCrossings(),
	)
}

func (d *Drill) checkWorst(what string, worst history.Worst, limit time.Duration) error {
	d.record.say("%s is %.2f s, of %v allowed", what, worst.Length.Seconds(), limit)
	if worst.Length <= limit {
		return nil
	}
	at := worst.Ended.Sub(history.Instant(d.record.start.UnixNano()))
	return fmt.Errorf("%s is %v: vehicle %d, at %.1f s", what, worst.Length, worst.Vehicle, at.Seconds())
}

// checkCrossings fails a drill that has shown too little.
func (d *Drill) checkCrossings() error {
	crossings := d.TakeTimings().Crossings
	d.record.say("%d crossings took %v at the median", len(crossings), crossings.Quantile(0.5))
	if len(crossings) < len(d.config.Course.Lots)/2 {
		return fmt.Errorf("only %d crossings happened", len(crossings))
	}
	return nil
}

// Failures returns what clients have seen so far that they must not.
func (d *Drill) Failures() (err error) {
	d.record.update(func() { err = errors.Join(d.record.failures...) })
	return err
}
