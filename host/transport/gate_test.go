package transport_test

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/transport"
)

func TestOneNetworkCannotFillTheGate(t *testing.T) {
	gate := hosttest.Must(transport.NewGate(transport.Config{Limits: transport.Limits{MaxPerAddress: 1}}))
	reserve := func(from string) (func(), error) {
		return gate.Reserve(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(from)))
	}
	release := hosttest.Must(reserve("192.0.2.1:1"))
	for _, c := range []struct {
		from string
		want error
	}{
		{"192.0.2.1:2", core.ErrLimit}, {"[::ffff:192.0.2.1]:3", core.ErrLimit}, {"192.0.2.2:1", nil},
		{"[2001:db8::1]:1", nil}, {"[2001:db8::2]:1", core.ErrLimit}, {"[2001:db8:0:1::1]:1", nil},
		{"127.0.0.1:1", nil}, {"127.0.0.1:2", nil},
	} {
		if _, err := reserve(c.from); !errors.Is(err, c.want) {
			t.Errorf("%s: %v, want %v", c.from, err, c.want)
		}
	}
	release()
	hosttest.Must(reserve("192.0.2.1:2"))
}

func TestAGateWithTLSAndTokensMayBindAnyAddress(t *testing.T) {
	gate := hosttest.Must(transport.NewGate(transport.Config{TLS: new(tls.Config), Authenticate: onlyAlice}))
	if at, _, err := gate.Bind(":7777"); err != nil || at.Port() != 7777 {
		t.Errorf("got %v and %v", at, err)
	}
	if _, err := transport.NewGate(transport.Config{Limits: transport.Limits{MaxConnections: -1}}); !errors.Is(err, core.ErrOutOfRange) {
		t.Errorf("a negative limit: %v", err)
	}
}

// slowLink accepts a client, and finishes each write only when the test says.
type slowLink struct {
	transport.Link
	reads, started chan string
	finish         chan struct{}
}

func (l slowLink) Read(int) ([]byte, error) {
	if packet, open := <-l.reads; open {
		return []byte(packet), nil
	}
	return nil, net.ErrClosed
}

func (l slowLink) Write(_ core.Channel, packet []byte) error {
	l.started <- string(packet)
	<-l.finish
	return nil
}

func (slowLink) ReadDatagram() ([]byte, error) { return nil, errors.ErrUnsupported }
func (slowLink) Ping(context.Context) error    { return nil }
func (l slowLink) Close(core.Code)             { close(l.reads) }

func TestStaleMotionIsDroppedWhileTheLinkIsBusy(t *testing.T) {
	link := slowLink{reads: make(chan string, 1), started: make(chan string, 16), finish: make(chan struct{}, 1)}
	link.reads <- "ok"
	link.finish <- struct{}{}
	conn := hosttest.Must(transport.Connect(t.Context(), link, "t"))
	got := []string{<-link.started}
	for _, tick := range []string{"1", "2", "3", "4"} {
		hosttest.Check(t, errors.Join(conn.Send(core.Unreliable, []byte("motion "+tick)), conn.Send(core.Reliable, []byte("change "+tick))))
		if conn.Flush(); tick == "1" {
			got = append(got, <-link.started)
		}
	}
	close(link.finish)
	conn.Close(nil)
	for <-conn.Done(); len(link.started) > 0; {
		got = append(got, <-link.started)
	}
	if diff := cmp.Diff([]string{"token t", "change 1", "motion 1", "change 2", "change 3", "change 4", "motion 4"}, got); diff != "" || conn.Queued() != 0 {
		t.Errorf("%d bytes wait, and %s", conn.Queued(), diff)
	}
}
