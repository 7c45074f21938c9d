package runner

import (
	"path/filepath"
	"runtime"
)

// InCheckout returns the path of a file of the repository that this program was built from.
func InCheckout(elements ...string) string {
	_, source, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(source), "..", "..", "..", filepath.Join(elements...))
}
