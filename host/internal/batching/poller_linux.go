package batching

import (
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Poller tells the readers of TCP connections when to read, in batches. Use [NewPoller].
type Poller struct {
	mutex   sync.Mutex
	epoll   int
	watches map[int32]*Watch // by descriptor; nil once closed
}

// Watch is one connection's part of a poller.
type Watch struct {
	poller     *Poller
	descriptor int32
	readable   chan struct{} // closed when the reader is to wait no more
}

// NewPoller starts a poller.
func NewPoller() (*Poller, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	p := &Poller{epoll: epoll, watches: map[int32]*Watch{}}
	go p.run()
	return p, nil
}

// Watch starts watching a connection. Stop the watch before closing the connection.
func (p *Poller) Watch(conn syscall.RawConn) *Watch {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	w := &Watch{poller: p, readable: make(chan struct{}, 1)}
	added := false
	_ = conn.Control(func(fd uintptr) {
		w.descriptor = int32(fd)
		event := unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLRDHUP | unix.EPOLLET, Fd: w.descriptor}
		added = p.watches != nil && unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, int(fd), &event) == nil
	})
	if added {
		p.watches[w.descriptor] = w
	} else {
		close(w.readable)
	}
	return w
}

// Wait returns when more has arrived since it last did, or at once after the connection or the watch has ended.
func (w *Watch) Wait() { <-w.readable }

// Stop ends the watch.
func (w *Watch) Stop() {
	w.poller.mutex.Lock()
	defer w.poller.mutex.Unlock()
	w.stop()
}

func (w *Watch) stop() {
	if w.poller.watches[w.descriptor] == w {
		delete(w.poller.watches, w.descriptor)
		close(w.readable)
	}
}

// Close stops every watch.
func (p *Poller) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, w := range p.watches {
		w.stop()
	}
	p.watches = nil
}

func (p *Poller) run() {
	const noticeClose = 500 // ms
	var pacer Pacer
	events := make([]unix.EpollEvent, 4*maxBatch)
	for open := true; open; {
		count, _ := unix.EpollWait(p.epoll, events, noticeClose) // it fails only when a signal interrupts it
		count = max(count, 0)
		open = p.notify(events[:count])
		time.Sleep(pacer.Pause(count, time.Now()))
	}
	_ = unix.Close(p.epoll)
}

func (p *Poller) notify(events []unix.EpollEvent) (open bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, event := range events {
		switch w := p.watches[event.Fd]; {
		case w == nil:
		case event.Events != unix.EPOLLIN: // the end of a stream is told once, and may come with its last bytes
			w.stop()
		case len(w.readable) == 0:
			w.readable <- struct{}{}
		}
	}
	return p.watches != nil
}
