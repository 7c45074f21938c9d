package child

import "syscall"

// tiedToParent covers a child that is stopped, and so cannot see its input close.
// Linux shares the processors out by session, so one of its own is the nearest thing to a machine of its own.
func tiedToParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setsid: true}
}
