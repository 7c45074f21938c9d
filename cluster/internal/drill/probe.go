package drill

import (
	"context"
	"log/slog"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/broker"
	"github.com/motorpool/motorpool/cluster/internal/history"
	"github.com/motorpool/motorpool/cluster/internal/natsfarm"
)

const (
	probeEvery   = 100 * time.Millisecond
	probeTimeout = 500 * time.Millisecond
)

// probe finds the times in which the cluster's stream takes no writes, over a link that is never cut.
type probe struct {
	link   natsfarm.Link
	broker *broker.Broker
	record *record
}

func openProbe(ctx context.Context, farm natsfarm.Farm, r *record) (*probe, error) {
	link, err := farm.Link()
	if err != nil {
		return nil, err
	}
	opened, err := broker.Open(ctx, broker.Config{URL: link.URL(), Cluster: "motorpool", Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		link.Close()
		return nil, err
	}
	return &probe{link, opened, r}, nil
}

// run probes until ctx ends, and then disconnects.
func (p *probe) run(ctx context.Context) {
	defer p.link.Close()
	defer p.broker.Conn.Close()
	var downSince history.Instant
	for ; ctx.Err() == nil; time.Sleep(probeEvery) {
		began := history.Now()
		switch err := p.write(ctx); {
		case err != nil && downSince == 0:
			downSince = began
		case err == nil && downSince != 0:
			p.record.update(func() { p.record.outages = append(p.record.outages, history.Span{From: downSince, To: began}) })
			p.record.say("JetStream takes writes again, after %.1f s", began.Sub(downSince).Seconds())
			downSince = 0
		}
	}
}

func (p *probe) write(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	_, err := p.broker.Logs.Next(ctx, "probe")
	return err
}

func (p *probe) leader() (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return p.broker.Logs.Leader(ctx)
}
