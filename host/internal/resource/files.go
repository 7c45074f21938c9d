package resource

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/textfile"
)

const errUnreadable core.Code = "unreadable"

// loadFile takes the resource's own name and a path in its folder.
func (in *Instance) loadFile(a arg.List) lua.Value {
	if a.At(0).Text() != in.Name {
		arg.Check(core.ErrNotOwner)
	}
	data, err := in.Folder.ReadFile(a.At(1).Text(), in.Room())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case errors.Is(err, textfile.ErrTooLarge):
		arg.Check(core.ErrTooLarge)
	case err != nil:
		in.warnOnce("a resource's file cannot be read", "error", fmt.Sprintf("%.256s: %.256v", a.At(1).Text(), err))
		arg.Check(errUnreadable)
	}
	return string(bytes.TrimPrefix(data, []byte("\ufeff")))
}
