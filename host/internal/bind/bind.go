// Package bind is the game's API as scripts see it. It translates values and
// checks permissions, and leaves every rule to the library.
package bind

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
)

// gate makes the functions that one permission opens.
type gate struct {
	denial  func() error
	changed func() // is told of each change that is made, if set
}

func (g gate) read(run func(arg.List) lua.Value) lua.Func {
	return arg.Read(func(a arg.List) lua.Value {
		arg.Check(g.denial())
		return run(a)
	})
}

func (g gate) change(run func(arg.List) error) lua.Func {
	return arg.Change(func(a arg.List) error {
		arg.Check(g.denial())
		arg.Check(run(a))
		if g.changed != nil {
			g.changed()
		}
		return nil
	})
}

// event is one that the engine raises, with every argument as a string.
func event(name string, args ...any) resource.Event {
	texts := make([]lua.Value, len(args))
	for i, value := range args {
		switch v := value.(type) {
		case bool:
			texts[i] = "0"
			if v {
				texts[i] = "1"
			}
		case float64:
			texts[i] = strconv.FormatFloat(v, 'f', -1, 64)
		default:
			texts[i] = fmt.Sprint(v)
		}
	}
	return resource.Event{Name: name, Args: texts}
}

// The prefixes that tell our messages from a host's own.
const (
	eventPrefix   = "lua:event:"   // then the name and the arguments, as lua.Marshal writes them
	commandPrefix = "lua:command:" // then the line
)

// EventMessage returns the custom message for a net event.
func EventMessage(name string, args []lua.Value) ([]byte, error) {
	data, err := lua.Marshal([]byte(eventPrefix), append([]lua.Value{name}, args...))
	if err != nil {
		return nil, core.ErrInvalid.Because("%v", err)
	}
	return data, nil
}

// CommandMessage returns the custom message for a command line.
func CommandMessage(line string) []byte { return []byte(commandPrefix + line) }

// CommandOf returns the line in a custom message, if it has one.
func CommandOf(data []byte) (string, bool) {
	if line, isCommand := bytes.CutPrefix(data, []byte(commandPrefix)); isCommand {
		return string(line), true
	}
	return "", false
}

// netEvents returns the event in a custom message, or none.
func netEvents(from core.PlayerID, data []byte) []resource.Event {
	data, isEvent := bytes.CutPrefix(data, []byte(eventPrefix))
	if !isEvent {
		return nil
	}
	values, _ := lua.Unmarshal(data)
	name, named := lua.At(values, 0).(string)
	if !named {
		return nil
	}
	return []resource.Event{{Name: name, Args: values[1:], Source: arg.ID(from), Remote: true}}
}

// rest returns the arguments from an index on.
func rest(a arg.List, index int) []lua.Value { return a[min(index, len(a)):] }
