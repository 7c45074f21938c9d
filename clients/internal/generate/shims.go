package main

import (
	"go/types"
	"strings"
)

const abiPath = "github.com/motorpool/motorpool/clients/internal/abi"

// goShims returns the Go between a foreign caller and package flat, by path.
func goShims(d *description) map[string]*writer {
	var nativeOnly []*call
	for _, c := range d.calls {
		if c.nativeOnly {
			nativeOnly = append(nativeOnly, c)
		}
	}
	return map[string]*writer{
		"internal/abi/calls.go":        abiCalls(d.webCalls(), ""),
		"internal/abi/native_calls.go": abiCalls(nativeOnly, "!wasm"),
		"internal/abi/list_test.go":    abiList(d.webCalls()),
		"native/exports.go":            cgoExports(d),
		"wasm/exports.go":              wasmExports(d),
	}
}

// goFile puts a header before a body, with the imports that the body uses.
func goFile(constraint, clause string, body *writer) *writer {
	w := newWriter(nil, spelling{})
	if constraint != "" {
		w.line("\n//go:build %s", constraint)
	}
	w.line("\n%s\n", clause)
	if body.Len() == 0 {
		return w
	}
	w.line("import (")
	for _, group := range [][]string{{"cmp", "unsafe"}, {abiPath, flatPath}} {
		for _, path := range group {
			if strings.Contains(body.String(), path[strings.LastIndex(path, "/")+1:]+".") {
				w.line("%q", path)
			}
		}
		w.blank()
	}
	w.line(")")
	w.Write(body.Bytes())
	return w
}

func goType(s *shape) string {
	if s.record == nil && s.number == nil {
		return s.basic.Name()
	}
	return "flat." + s.name()
}

// argument is one of the numbers and pointers that a parameter or a result crosses as.
type argument struct {
	name    string
	goType  string // in package abi
	scalar  *shape // nil for a pointer or a sweep
	isSweep bool
}

var countShape = &shape{basic: types.Typ[types.Uint32], size: 4}

func (c *call) arguments() (arguments []argument) {
	pointer := func(name, to string) { arguments = append(arguments, argument{name: name, goType: "*" + to}) }
	scalar := func(name string, s *shape) {
		arguments = append(arguments, argument{name: name, goType: goType(s), scalar: s})
	}
	for _, p := range c.params {
		switch p.shape.kind {
		case recordShape:
			pointer(p.name, goType(p.shape))
		case stringShape:
			pointer(p.name, "byte")
			scalar(p.name+"Length", countShape)
		case sliceShape:
			pointer(p.name, goType(p.shape.item))
			scalar(p.name+"Count", countShape)
		case bufferShape:
			pointer(p.name, "byte")
			scalar("capacity", countShape)
			pointer("size", "uint32")
		case sweepShape:
			arguments = append(arguments, argument{name: p.name, goType: "flat.Sweep", isSweep: true})
		default:
			scalar(p.name, p.shape)
		}
	}
	if c.result != nil {
		pointer(c.resultName(), goType(c.result))
	}
	return arguments
}

// checkedParams returns the checks of a call's pointers, and the values that they then make.
func (c *call) checkedParams() (checks, values []string) {
	required := func(name string) { checks = append(checks, `required("`+snake(name)+`", `+name+")") }
	array := func(name, count string) string {
		checks = append(checks, `requiredUnlessEmpty("`+snake(name)+`", `+name+", "+count+")")
		return name + ", " + count
	}
	for _, p := range c.params {
		value := p.name
		switch p.shape.kind {
		case recordShape:
			required(p.name)
			value = "*" + p.name
		case stringShape:
			value = "copyString(" + array(p.name, p.name+"Length") + ")"
		case sliceShape:
			value = "unsafe.Slice(" + array(p.name, p.name+"Count") + ")"
		case bufferShape:
			value = "flat.Buffer[" + goType(p.shape.item) + "]{Bytes: unsafe.Slice(" + array(p.name, "capacity") + "), Size: size}"
			required("size")
		default:
		}
		values = append(values, value)
	}
	if c.result != nil {
		required(c.resultName())
	}
	return checks, values
}

func abiCalls(calls []*call, constraint string) *writer {
	var w writer
	for _, c := range calls {
		var params []string
		for _, a := range c.arguments() {
			params = append(params, a.name+" "+a.goType)
		}
		checks, values := c.checkedParams()
		w.line("\n// %s is [flat.%[1]s].", c.name)
		w.line("func %s(%s) (err error) {\ndefer catch(&err)", c.name, commas(params))
		switch len(checks) {
		case 0:
		case 1:
			w.line("if err := %s; err != nil {\nreturn err\n}", checks[0])
		default:
			w.line("err = cmp.Or(\n%s,\n)\nif err != nil {\nreturn err\n}", strings.Join(checks, ",\n"))
		}
		if c.result == nil {
			w.line("return flat.%s(%s)\n}", c.name, commas(values))
		} else {
			w.line("*%s, err = flat.%s(%s)\nreturn err\n}", c.resultName(), c.name, commas(values))
		}
	}
	return goFile(constraint, "package abi", &w)
}

// abiList lets the tests of the guards reach every call.
func abiList(calls []*call) *writer {
	var w writer
	w.line("\nvar calls = map[string]any{")
	for _, c := range calls {
		w.line("%q: abi.%[1]s,", c.name)
	}
	w.line("}")
	return goFile("", "package abi_test", &w)
}

// exportStyle is how one kind of export takes its arguments.
type exportStyle struct {
	scalarType func(*shape) string
	sweepParam string
	sweepValue string
}

// forward returns an export's parameters, and its call of package abi.
func (style exportStyle) forward(c *call) (params []string, forwarded string) {
	var values []string
	for _, a := range c.arguments() {
		param, value := a.name+" unsafe.Pointer", "("+a.goType+")("+a.name+")"
		switch {
		case a.isSweep:
			param, value = style.sweepParam, style.sweepValue
		case a.scalar == nil:
		case style.scalarType(a.scalar) == a.goType:
			param, value = a.name+" "+a.goType, a.name
		default:
			param, value = a.name+" "+style.scalarType(a.scalar), a.goType+"("+a.name+")"
		}
		params, values = append(params, param), append(values, value)
	}
	return params, "abi." + c.name + "(" + commas(values) + ")"
}

func cgoExports(d *description) *writer {
	style := exportStyle{func(s *shape) string { return s.basic.Name() }, "sweep, context unsafe.Pointer", "sweepOf(sweep, context)"}
	var w writer
	for _, c := range d.calls {
		params, forwarded := style.forward(c)
		w.line("\n//export go%s\nfunc go%[1]s(%s) int32 {", c.name, commas(append(params, "message unsafe.Pointer")))
		w.line("return report(message, %s)\n}", forwarded)
	}
	return goFile("", "package main\n\nimport \"C\"", &w)
}

// wasmType is the type in which JavaScript passes a scalar. An int64 would need a BigInt, which is garbage.
func wasmType(s *shape) string {
	switch {
	case s.isNumber("bigint"), s.basic.Info()&(types.IsFloat|types.IsBoolean) != 0:
		return s.basic.Name()
	case s.size == 8:
		return "float64"
	case s.basic.Info()&types.IsUnsigned != 0:
		return "uint32"
	}
	return "int32"
}

func wasmExports(d *description) *writer {
	style := exportStyle{wasmType, "hasSweep bool", "sweepIf(hasSweep)"}
	var w writer
	for _, c := range d.webCalls() {
		params, forwarded := style.forward(c)
		w.line("\n//go:wasmexport %s\nfunc %[1]s(%s) int32 {", lowerCamel(c.name), commas(params))
		w.line("return report(%s)\n}", forwarded)
	}
	return goFile("wasip1", "package main", &w)
}
