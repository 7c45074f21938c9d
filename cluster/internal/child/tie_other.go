//go:build !linux

package child

import "syscall"

// tiedToParent adds nothing to the closing of the child's input, as only Linux's children are ever stopped.
func tiedToParent() *syscall.SysProcAttr { return nil }
