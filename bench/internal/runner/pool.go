package runner

import (
	"sync"
	"sync/atomic"
)

// Pool is a parallel-for such as a host would bring: standing goroutines that claim indexes in turn.
type Pool struct {
	helpers int
	wake    chan struct{}
	busy    sync.WaitGroup
	next    atomic.Int64
	n       int
	do      func(int)
}

// NewPool starts a pool. The caller of For counts as one of the workers.
func NewPool(workers int) *Pool {
	p := &Pool{helpers: workers - 1, wake: make(chan struct{}, workers)}
	for range p.helpers {
		go func() {
			for range p.wake {
				p.work()
				p.busy.Done()
			}
		}()
	}
	return p
}

// For calls do for each of 0..n-1, and returns when all are done.
func (p *Pool) For(n int, do func(int)) {
	p.n, p.do = n, do
	p.next.Store(0)
	p.busy.Add(p.helpers)
	for range p.helpers {
		p.wake <- struct{}{}
	}
	p.work()
	p.busy.Wait()
}

func (p *Pool) work() {
	for i := int(p.next.Add(1)); i <= p.n; i = int(p.next.Add(1)) {
		p.do(i - 1)
	}
}

// Close ends the goroutines.
func (p *Pool) Close() { close(p.wake) }
