package child

import "syscall"

// Pause stops the child with SIGSTOP.
func (p *Process[Command]) Pause() error { return p.command.Process.Signal(syscall.SIGSTOP) }

// Resume undoes [Process.Pause].
func (p *Process[Command]) Resume() error { return p.command.Process.Signal(syscall.SIGCONT) }
