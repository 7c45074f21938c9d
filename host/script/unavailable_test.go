//go:build !cgo || !unix

package script_test

import (
	"errors"
	"testing"

	"github.com/motorpool/motorpool/host/script"
)

func TestABuildWithoutLuaSaysSo(t *testing.T) {
	if err := script.Test([]string{"../examples/resources/delivery"}, script.TestConfig{}); !errors.Is(err, script.ErrUnavailable) {
		t.Errorf("got %v", err)
	}
}
