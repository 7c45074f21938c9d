package main

import (
	"fmt"
	"slices"
	"strings"
)

// csharpByHand has the calls that manage lifetimes, and so are written in Client.cs and Terrain.cs.
var csharpByHand = []string{"NewClient", "FreeClient", "SetSweep", "FreeTerrain", "NewUnion"}

// csharpClassOf returns the class that stands for a handle, or "" for another shape.
func csharpClassOf(s *shape) string {
	if s == nil || s.number == nil || !strings.HasSuffix(s.number.name, "Handle") {
		return ""
	}
	return strings.TrimSuffix(s.number.name, "Handle")
}

// csharpMethod is a call as a method of the class that it acts on or makes.
type csharpMethod struct {
	*call
	class    string
	isStatic bool

	params, values []string // of the method, and for the extern
	pins           []string // the fixed statements
	kept           []string // objects whose finalizers must wait for the call
	buffered       *shape   // the root of a result of variable size
}

func newCsharpMethod(c *call) *csharpMethod {
	m := &csharpMethod{call: c, class: csharpClassOf(c.result), isStatic: true}
	params := c.params
	if m.class == "" {
		m.class, m.isStatic = csharpClassOf(params[0].shape), false
		m.values, params = []string{"Handle"}, params[1:]
	}
	for _, p := range params {
		m.addParam(lowerCamel(p.name), p.shape)
	}
	for i := len(params) - 1; i > 0 && params[i].shape.kind == stringShape; i-- {
		m.params[i] += " = null"
	}
	if c.result != nil {
		m.values = append(m.values, "&result")
	}
	return m
}

func (m *csharpMethod) addParam(name string, s *shape) {
	var param string
	value := name
	switch {
	case s.kind == bufferShape:
		m.buffered = s.item
		m.pins = append(m.pins, fmt.Sprintf("fixed (byte* buffer = %s.Bytes)", m.bufferField()))
		m.values = append(m.values, "buffer, (uint)"+m.bufferField()+".Bytes.Length, &size")
		return
	case s.kind == recordShape:
		param, value = csharpType(s), "&"+name
	case s.kind == stringShape:
		param = "string?"
	case s.kind == sliceShape:
		param, value = "ReadOnlySpan<"+csharpType(s.item)+">", fmt.Sprintf("%sItems, (uint)%[1]s.Length", name)
		m.pins = append(m.pins, fmt.Sprintf("fixed (%s* %sItems = %[2]s)", csharpType(s.item), name))
	case csharpClassOf(s) != "":
		param, value = csharpClassOf(s)+"?", name+"?.Handle ?? default"
		m.kept = append(m.kept, name)
	default:
		param = csharpType(s)
	}
	m.params, m.values = append(m.params, param+" "+name), append(m.values, value)
}

func (m *csharpMethod) bufferField() string { return lowerCamel(m.name) + "Buffer" }

// outcome returns the type and the expression of what the method gives.
func (m *csharpMethod) outcome() (outcomeType, value string) {
	switch {
	case m.buffered != nil:
		return "Result<" + csharpType(m.buffered) + ">", fmt.Sprintf("%s.Read<%s>(size)", m.bufferField(), csharpType(m.buffered))
	case m.isStatic:
		return m.class, "new " + m.class + "(result)"
	case m.result != nil:
		return csharpType(m.result), "result"
	}
	return "void", ""
}

func (m *csharpMethod) signature() string {
	outcomeType, _ := m.outcome()
	switch {
	case m.mayBeAbsent():
		return fmt.Sprintf("bool Try%s(%s, out %s found)", upperCamel(m.name), commas(m.params), outcomeType)
	case m.isStatic:
		outcomeType = "static " + outcomeType
	}
	return fmt.Sprintf("%s %s(%s)", outcomeType, upperCamel(m.name), commas(m.params))
}

func (m *csharpMethod) statements() []string {
	lines := []string{fmt.Sprintf("status = Native.%s(%s);", upperCamel(m.name), commas(m.values))}
	if len(m.pins) > 0 {
		lines = slices.Concat(m.pins, csharpBlock(lines))
	}
	if m.buffered != nil {
		lines = slices.Concat([]string{"uint size = 0;", "do"}, csharpBlock(lines), []string{"while (" + m.bufferField() + ".GrowsFor(status, size));"})
	}
	if len(lines) == 1 {
		lines[0] = "Status " + lines[0]
	} else {
		lines = slices.Insert(lines, 0, "Status status;")
	}
	if m.result != nil {
		lines = slices.Insert(lines, 0, csharpType(m.result)+" result = default;")
	}
	if m.name == "Tick" { // before the call, as an exception after it would lose the frame's events
		lines = slices.Insert(lines, 0, "sweep?.Rethrow();")
	}
	for _, name := range m.kept {
		lines = append(lines, "GC.KeepAlive("+name+");")
	}
	check := "Check"
	if m.isStatic {
		check = "MotorpoolException.Check"
	}
	switch _, value := m.outcome(); {
	case m.mayBeAbsent():
		return append(lines, "Check(status == Status.Absent ? Status.Ok : status);", "found = "+value+";", "return status == Status.Ok;")
	case value != "":
		return append(lines, check+"(status);", "return "+value+";")
	}
	return append(lines, check+"(status);")
}

func csharpBlock(lines []string) []string {
	block := []string{"{"}
	for _, line := range lines {
		block = append(block, "    "+line)
	}
	return append(block, "}")
}

// csharpClass returns the methods of Client or Terrain.
func csharpClass(d *description, class string) []byte {
	w := newCsharpWriter(d)
	w.WriteString("\n    public sealed unsafe partial class " + class + "\n    {")
	for _, c := range d.calls {
		if slices.Contains(csharpByHand, c.name) {
			continue
		}
		if m := newCsharpMethod(c); m.class == class {
			w.csharpMethod(m)
		}
	}
	w.line("    }\n}")
	return w.Bytes()
}

func (w *writer) csharpMethod(m *csharpMethod) {
	const indent = "        "
	w.blank()
	if m.buffered != nil {
		w.line("%sprivate readonly ResultBuffer %s = new ResultBuffer();\n", indent, m.bufferField())
	}
	w.summary(indent, m.doc, m.name)
	if m.buffered != nil {
		w.line("%s/// <remarks>The buffer grows by itself, and the result is valid until the next call of this method.</remarks>", indent)
	}
	w.line("%spublic %s", indent, m.signature())
	for _, line := range csharpBlock(m.statements()) {
		w.line("%s%s", indent, line)
	}
}
