package child

import "syscall"

// tiedToParent covers a child that is stopped, and so cannot see its input close.
func tiedToParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
