package main

import (
	"go/types"
	"slices"
	"strings"
)

// description is what package flat exports, in terms that no one language owns.
type description struct {
	numbers []*number
	records []*record // each after those that it holds
	calls   []*call
	events  []*record // by kind
}

// number is a named integer type.
type number struct {
	name, doc  string
	basic      *types.Basic
	directives []string
	constants  []constant // of an enum, these are 0, 1, 2 and so on
}

func (n *number) is(directive string) bool { return slices.Contains(n.directives, directive) }

type constant struct {
	name, doc string // the name is without the type's
	value     string // in decimal
}

type record struct {
	name, doc string
	size      int
	fields    []field
}

type field struct {
	name, doc string
	offset    int
	shape     *shape
}

type shapeKind int

const (
	scalarShape shapeKind = iota
	recordShape
	arrayShape // of fixed length, in a record
	listShape
	textShape

	// Only a parameter has one of these.
	stringShape
	sliceShape
	bufferShape
	sweepShape
)

// shape is the type of a field, a parameter or a result.
type shape struct {
	kind        shapeKind
	size, align int
	basic       *types.Basic // of a scalar
	number      *number      // of a scalar that has a name
	record      *record
	item        *shape // of an array, a list, a slice or a buffer
	length      int    // of an array
}

func (s *shape) isByte() bool {
	return s.kind == scalarShape && s.number == nil && s.basic.Kind() == types.Uint8
}

func (s *shape) isNumber(directive string) bool { return s.number != nil && s.number.is(directive) }

// name returns the Go name of a scalar or a record.
func (s *shape) name() string {
	switch {
	case s.record != nil:
		return s.record.name
	case s.number != nil:
		return s.number.name
	}
	return s.basic.Name()
}

type call struct {
	name, doc  string
	params     []param
	result     *shape // or nil
	nativeOnly bool
}

type param struct {
	name  string
	shape *shape
}

// mayBeAbsent reports whether finding nothing is an ordinary outcome.
func (c *call) mayBeAbsent() bool { return strings.HasPrefix(c.name, "Find") }

// resultName names the parameter that takes the result.
func (c *call) resultName() string {
	name := lowerCamel(strings.TrimSuffix(c.result.name(), "Handle"))
	if slices.ContainsFunc(c.params, func(p param) bool { return p.name == name }) {
		return "result"
	}
	return name
}

// webCalls returns the calls that the wasm module has.
func (d *description) webCalls() []*call {
	return slices.DeleteFunc(slices.Clone(d.calls), func(c *call) bool { return c.nativeOnly })
}

func (d *description) record(name string) *record {
	for _, r := range d.records {
		if r.name == name {
			return r
		}
	}
	return nil
}

func (d *description) number(name string) *number {
	for _, n := range d.numbers {
		if n.name == name {
			return n
		}
	}
	return nil
}

func (d *description) hasCall(name string) bool {
	return slices.ContainsFunc(d.calls, func(c *call) bool { return c.name == name })
}

// recordSet is records, with all that they hold.
type recordSet map[*record]bool

func (set recordSet) add(r *record) {
	set[r] = true
	for _, f := range r.fields {
		set.addShape(f.shape)
	}
}

func (set recordSet) addShape(s *shape) {
	if s.record != nil {
		set.add(s.record)
	}
	if s.item != nil {
		set.addShape(s.item)
	}
}
