package resource

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
)

const (
	maxSeconds     = 1 << 50 // from 1970, well short of an overflow
	maxFormatBytes = 4096
)

// wallClock is the part of Lua's os library that tells the time. Its zone is the local one.
type wallClock func() time.Time

func (now wallClock) library() *lua.Table {
	return lua.Record(
		"time", raising("os.time", now.time), "date", raising("os.date", now.date),
		"difftime", raising("os.difftime", func(a arg.List) lua.Value { return a.At(0).Number() - a.At(1).Number() }),
	)
}

// raising makes a function that raises its refusal, as those of the standard library do.
func raising(name string, run func(arg.List) lua.Value) lua.Func {
	read := arg.Read(run)
	return func(args []lua.Value) ([]lua.Value, error) {
		results, err := read(args)
		if reason := lua.At(results, 1); reason != nil {
			return nil, fmt.Errorf("bad argument to %s: %v", name, reason)
		}
		return results, err
	}
}

func (now wallClock) time(a arg.List) lua.Value {
	date := a.At(0)
	if !date.Given() {
		return now().Unix()
	}
	part := func(name string, fallback lua.Value) int {
		return int(date.Field(name).Or(fallback).Integer(math.MinInt32, math.MaxInt32))
	}
	return time.Date(
		part("year", nil), time.Month(part("month", nil)), part("day", nil),
		part("hour", 12.0), part("min", 0.0), part("sec", 0.0), 0, now().Location(),
	).Unix()
}

func (now wallClock) date(a arg.List) lua.Value {
	moment := now()
	if a.At(1).Given() {
		moment = time.Unix(a.At(1).Integer(-maxSeconds, maxSeconds), 0).In(moment.Location())
	}
	format, inUTC := strings.CutPrefix(a.At(0).Or("%c").Text(), "!")
	if inUTC {
		moment = moment.UTC()
	}
	if len(format) > maxFormatBytes {
		arg.Check(core.ErrTooLarge)
	}
	if format != "*t" {
		return strftime.Format(format, moment)
	}
	return lua.Record(
		"year", int64(moment.Year()), "month", int64(moment.Month()), "day", int64(moment.Day()),
		"hour", int64(moment.Hour()), "min", int64(moment.Minute()), "sec", int64(moment.Second()),
		"wday", int64(moment.Weekday()+1), "yday", int64(moment.YearDay()), "isdst", moment.IsDST(),
	)
}
