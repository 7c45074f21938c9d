package api

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/wire"
)

const (
	crowd      = 500
	crowdTicks = 10 * city.TickRate
	decodeOne  = 25 // in so many viewers has its packets decoded
	// crowdBudget is the default one, and the quarter second of it that a viewer starts with.
	crowdBudget = 96_000 * (1 + 0.25*city.TickRate/crowdTicks)

	mostUnit = "B/s-most"
	gapUnit  = "ms-longest-gap"
)

// listener notes when one viewer last heard of each vehicle that it has had a record of.
type listener map[wire.Handle]int

// square has 500 players join in one square, and drive round it.
func square() (runner.Result, error) {
	d, err := newDay(city.Square, crowd)
	if err != nil {
		return runner.Result{}, err
	}
	bytes, listeners, gap := make([]int, crowd), make([]listener, crowd/decodeOne), 0
	for i := range listeners {
		listeners[i] = listener{}
	}
	for err = d.tick(d.Join); d.now < crowdTicks && err == nil; err = cmp.Or(err, d.drive(1)) {
		for _, packet := range d.held {
			viewer := int(packet.To - 1)
			if bytes[viewer] += len(packet.Data); viewer%decodeOne == 0 {
				err = cmp.Or(err, listeners[viewer/decodeOne].hear(packet.Data, d.now))
			}
		}
		for _, l := range listeners {
			for _, then := range l {
				gap = max(gap, d.now+1-then)
			}
		}
	}
	for _, l := range listeners {
		if len(l) != crowd-1 {
			err = cmp.Or(err, fmt.Errorf("a viewer had records of %d of the %d other cars", len(l), crowd-1))
		}
	}
	result, wrong := d.result()
	result.Metrics = append(result.Metrics,
		runner.Metric{Value: float64(slices.Max(bytes)) * city.TickRate / crowdTicks, Unit: mostUnit},
		runner.Metric{Value: float64(time.Duration(gap)*tickTime) / float64(time.Millisecond), Unit: gapUnit},
	)
	return result, cmp.Or(err, wrong)
}

func (l listener) hear(packet []byte, tick int) error {
	messages, err := (&wire.Decoder{Sender: wire.FromServer}).Decode(packet)
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Create:
			if m.Holder != 0 && !m.Still() {
				l[m.Handle] = tick
			}
		case *wire.Batch:
			for i := range m.Records {
				l[m.Records[i].Handle] = tick
			}
		}
	}
	return err
}
