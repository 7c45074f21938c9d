package metrics_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/internal/playerid"
	"github.com/motorpool/motorpool/host/metrics"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/vehicles"
)

func TestThePageHasWhatHappened(t *testing.T) {
	m, world := metrics.New(), hosttest.Must(motorpool.New(motorpool.Config{}))
	hosttest.Check(t, errors.Join(world.JoinDirect(1, motorpool.Spawn{}), world.JoinDirect(2, motorpool.Spawn{})))
	hosttest.Check(t, world.JoinUnconnected(playerid.FirstPed, motorpool.Spawn{}))
	car := hosttest.Must(world.Vehicles().Create(vehicles.Definition{Record: "sedan", Flags: vehicles.Locked}))
	world.Tick()
	_, _ = world.As(1).Enter(car, 0), world.As(1).Enter(car, 0)
	for event := range world.Events() {
		m.Handle(event)
	}
	m.Tick(world, time.Second/4, true)
	m.Tick(world, 0, false)
	m.Traffic(10, 20)
	m.TurnedAway(transport.ErrUnauthorized.Because("why"))
	m.Departed(transport.Closed("chosen_by_a_peer"))
	m.Departed(io.EOF)
	m.SaveFailed()
	page := httptest.NewRecorder()
	m.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	for _, want := range []string{
		"players 2", "vehicles 1", "tick_seconds_sum 0.25", "tick_seconds_count 2", "tick_overruns_total 1", "save_failures_total 1",
		"received_bytes_total 10", "sent_bytes_total 20", `refusals_total{code="locked",request="enter"} 2`,
		`refused_connections_total{code="unauthorized"} 1`, `departures_total{code="closed"} 1`, `departures_total{code="network"} 1`,
	} {
		if !strings.Contains(page.Body.String(), "\nmotorpool_"+want+"\n") {
			t.Errorf("the page does not have %s", want)
		}
	}
}

func TestTheLogQuotesTextAndCountsWhatAFloodDrops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		log := metrics.NewLog(&out)
		for range 100 {
			log.Warn("refused")
		}
		log.With("player", 1).Info("joined", "subject", "x\nlevel=ERROR \x1b[2J")
		time.Sleep(time.Second)
		log.Warn("refused")
		log.Close()
		log.Info("too late")
		lines := strings.Split(strings.TrimSpace(out.String()), "\n")
		if len(lines) != 22 || !strings.HasSuffix(lines[20], `player=1 subject="x\nlevel=ERROR \x1b[2J"`) || !strings.HasSuffix(lines[21], "msg=refused dropped=80") {
			t.Error(out.String())
		}
	})
}

func TestAStuckOutputHoldsNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		log := metrics.NewLog(writer)
		for range 10_000 {
			log.Info("tick")
			time.Sleep(time.Second)
		}
		log.Close()
		go func() { time.Sleep(time.Second); _ = writer.Close() }()
		if lines := strings.Count(string(hosttest.Must(io.ReadAll(reader))), "\n"); lines != 4097 {
			t.Errorf("%d lines were kept", lines)
		}
	})
}
