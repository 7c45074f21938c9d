package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"
)

const flatPath = "github.com/motorpool/motorpool/clients/internal/flat"

var sizes = types.SizesFor("gc", "amd64") // the same as on wasm and arm64

// describer turns the declarations of package flat into a description.
type describer struct {
	description
	source   *source
	declared map[types.Type]*types.TypeName // by the type itself, which may be the library's
	shapes   map[types.Type]*shape
	problems []error
}

func describe() (*description, error) {
	source, err := loadSource(flatPath)
	if err != nil {
		return nil, err
	}
	d := &describer{source: source, declared: map[types.Type]*types.TypeName{}, shapes: map[types.Type]*shape{}}
	objects := source.exported(source.root)
	for _, object := range objects {
		if name, isType := object.(*types.TypeName); isType {
			d.declared[types.Unalias(name.Type())] = name
		}
	}
	for _, object := range objects {
		switch object := object.(type) {
		case *types.Func:
			d.addCall(object)
		case *types.TypeName:
			if object.Name() != "List" && object.Name() != "Buffer" {
				d.shapeOf(object.Type())
			}
		}
	}
	slices.SortFunc(d.numbers, func(a, b *number) int { return cmp.Compare(a.name, b.name) })
	d.findEvents()
	return &d.description, errors.Join(append(d.problems, source.err)...)
}

func (d *describer) problem(format string, args ...any) {
	d.problems = append(d.problems, fmt.Errorf(format, args...))
}

func (d *describer) findEvents() {
	for _, kind := range d.number("EventKind").constants {
		event := d.record(kind.name)
		if event == nil {
			d.problem("the event kind %s has no record of its name", kind.name)
		}
		d.events = append(d.events, event)
	}
}

func (d *describer) addCall(function *types.Func) {
	c := &call{name: function.Name(), doc: d.source.commentOf(function).text, nativeOnly: !d.source.isBuiltForWasm(function)}
	for variable := range function.Signature().Params().Variables() {
		p := param{variable.Name(), d.shapeOf(variable.Type())}
		if p.name == "handle" {
			p.name = lowerCamel(strings.TrimSuffix(p.shape.name(), "Handle"))
		}
		c.params = append(c.params, p)
	}
	switch results := function.Signature().Results(); results.Len() {
	case 1:
	case 2:
		c.result = d.shapeOf(results.At(0).Type())
	default:
		d.problem("%s must return an error, and at most one value before it", c.name)
	}
	d.calls = append(d.calls, c)
}

func (d *describer) shapeOf(t types.Type) *shape {
	t = types.Unalias(t)
	if d.shapes[t] == nil {
		s := d.newShape(t)
		s.size, s.align = int(sizes.Sizeof(t)), int(sizes.Alignof(t))
		d.shapes[t] = s
	}
	return d.shapes[t]
}

func (d *describer) newShape(t types.Type) *shape {
	if named, isNamed := t.(*types.Named); isNamed && named.Obj().Pkg() == d.source.root {
		switch named.Obj().Name() {
		case "List":
			return &shape{kind: listShape, item: d.shapeOf(named.TypeArgs().At(0))}
		case "Buffer":
			return &shape{kind: bufferShape, item: d.shapeOf(named.TypeArgs().At(0))}
		case "Text":
			return &shape{kind: textShape}
		case "Sweep":
			return &shape{kind: sweepShape}
		}
	}
	name := d.declared[t]
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		if underlying.Kind() == types.String {
			return &shape{kind: stringShape}
		}
		return &shape{kind: scalarShape, basic: underlying, number: d.addNumber(name, underlying)}
	case *types.Array:
		return &shape{kind: arrayShape, item: d.shapeOf(underlying.Elem()), length: int(underlying.Len())}
	case *types.Slice:
		return &shape{kind: sliceShape, item: d.shapeOf(underlying.Elem())}
	case *types.Struct:
		if name != nil {
			return &shape{kind: recordShape, record: d.addRecord(name, underlying)}
		}
	}
	d.problem("%v cannot cross: a struct needs a name in package flat, and nothing may be a pointer", t)
	return &shape{kind: textShape}
}

// addNumber returns nil for a type that package flat has not named, which crosses as a plain number.
func (d *describer) addNumber(name *types.TypeName, basic *types.Basic) *number {
	if name == nil {
		return nil
	}
	comment := d.source.commentOf(name)
	n := &number{name: name.Name(), doc: comment.text, basic: basic, directives: comment.directives}
	if err := n.findConstants(d.source, types.Unalias(name.Type()).(*types.Named)); err != nil {
		d.problems = append(d.problems, err)
	}
	d.numbers = append(d.numbers, n)
	return n
}

func (d *describer) addRecord(name *types.TypeName, layout *types.Struct) *record {
	r := &record{name: name.Name(), doc: d.source.commentOf(name).text, size: int(sizes.Sizeof(layout))}
	d.addFields(r, layout, 0)
	d.records = append(d.records, r)
	return r
}

func (d *describer) addFields(r *record, layout *types.Struct, start int) {
	variables := slices.Collect(layout.Fields())
	for i, offset := range sizes.Offsetsof(variables) {
		variable := variables[i]
		if variable.Embedded() {
			d.addFields(r, variable.Type().Underlying().(*types.Struct), start+int(offset))
			continue
		}
		f := field{variable.Name(), d.source.commentOf(variable).text, start + int(offset), d.shapeOf(variable.Type())}
		repeated := slices.ContainsFunc(r.fields, func(other field) bool { return other.name == f.name })
		if repeated || !variable.Exported() || f.shape.kind >= stringShape {
			d.problem("%s.%s must be exported, have a name of its own and hold no pointer", r.name, f.name)
		}
		r.fields = append(r.fields, f)
	}
}
