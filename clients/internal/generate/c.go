package main

import (
	"fmt"
	"go/types"
	"strings"
)

func cName(name string) string { return "motorpool_" + snake(name) }

var cSpelling = spelling{typeName: cName, callName: cName, link: "%s"}

var cBasics = map[types.BasicKind]string{
	types.Bool: "bool", types.Float32: "float", types.Float64: "double",
	types.Int8: "int8_t", types.Int16: "int16_t", types.Int32: "int32_t", types.Int64: "int64_t", types.Int: "int64_t",
	types.Uint8: "uint8_t", types.Uint16: "uint16_t", types.Uint32: "uint32_t", types.Uint64: "uint64_t",
}

func cType(s *shape) string {
	switch {
	case s.kind == textShape:
		return "motorpool_text"
	case s.kind == listShape:
		return cName(s.item.name()) + "_list"
	case s.record == nil && s.number == nil:
		return cBasics[s.basic.Kind()]
	}
	return cName(s.name())
}

func cConstant(n *number, c constant) string {
	prefix := strings.TrimSuffix(strings.TrimSuffix(cName(n.name), "_kind"), "_flags")
	return strings.ToUpper(prefix + "_" + snake(c.name))
}

func cHeader(d *description) []byte {
	w := newWriter(d, cSpelling)
	w.preamble("header")
	for _, n := range d.numbers {
		w.cNumber(n)
	}
	declared := map[string]bool{}
	for _, r := range d.records {
		for _, f := range r.fields {
			if f.shape.kind == listShape && !declared[cType(f.shape)] {
				declared[cType(f.shape)] = true
				w.cList(f.shape)
			}
		}
		w.cRecord(r)
	}
	for i, event := range d.events {
		w.cEventAccessor(event, cConstant(d.number("EventKind"), d.number("EventKind").constants[i]))
	}
	w.preamble("header_calls")
	for _, c := range d.calls {
		w.blank()
		w.blockComment("", c.doc+cBufferNote(c), c.name)
		w.line("MOTORPOOL_API %s;", cSignature(c))
	}
	w.line("\n#ifdef __cplusplus\n}\n#endif\n\n#endif")
	return w.Bytes()
}

func (w *writer) cNumber(n *number) {
	w.blank()
	w.blockComment("", n.doc, n.name)
	w.line("typedef %s %s;", cBasics[n.basic.Kind()], cName(n.name))
	if !n.is("enum") {
		for _, c := range n.constants {
			w.blockComment("", c.doc, c.name)
			w.line("#define %s ((%s)%sU)", cConstant(n, c), cName(n.name), c.value)
		}
		return
	}
	w.line("enum {")
	for _, c := range n.constants {
		w.blockComment("    ", c.doc, c.name)
		w.line("    %s = %s,", cConstant(n, c), c.value)
	}
	w.line("};")
}

func (w *writer) cList(list *shape) {
	item := cType(list.item)
	w.line("\n/** A run of %s in a result. */", item)
	w.line("typedef struct %s {\n    uint32_t offset;\n    uint32_t count;\n} %[1]s;", cType(list))
	w.line("\n/** Returns the first item of a list, in the result that it came in. */")
	w.line("static inline const %s *%s_items(const void *result, %s list) {", item, cName(list.item.name()), cType(list))
	w.line("    return (const %s *)motorpool_result_at(result, list.offset);\n}", item)
}

func (w *writer) cRecord(r *record) {
	w.blank()
	w.blockComment("", r.doc, r.name)
	w.line("typedef struct %s {", cName(r.name))
	end := 0
	for _, f := range r.fields {
		if gap := f.offset - end; gap >= f.shape.align { // an embedded record ended in padding
			w.line("    uint8_t padding_%d[%d];", end, gap)
		}
		w.blockComment("    ", f.doc, f.name)
		if f.shape.kind == arrayShape {
			w.line("    %s %s[%d];", cType(f.shape.item), snake(f.name), f.shape.length)
		} else {
			w.line("    %s %s;", cType(f.shape), snake(f.name))
		}
		end = f.offset + f.shape.size
	}
	w.line("} %s;", cName(r.name))
	w.line("MOTORPOOL_CHECK_SIZE(%s, %d);", cName(r.name), r.size)
}

func (w *writer) cEventAccessor(event *record, kind string) {
	w.line("\n/** Returns an event's record, or NULL if the event is of another kind. */")
	w.line("static inline const %s *motorpool_as_%s(const motorpool_frame *frame, motorpool_frame_event event) {", cName(event.name), snake(event.name))
	w.line("    return event.kind == %s ? (const %s *)motorpool_result_at(frame, event.offset) : NULL;\n}", kind, cName(event.name))
}

func cBufferNote(c *call) string {
	for _, p := range c.params {
		if p.shape.kind == bufferShape {
			return fmt.Sprintf("\n`%s` is a buffer of `capacity` bytes, and `size` takes how many the result needs.", snake(p.name))
		}
	}
	return ""
}

// cParams returns the parameters of a call, and what it passes on to Go for them.
func cParams(c *call) (params, values []string) {
	for _, p := range c.params {
		name := snake(p.name)
		var param string
		value := "(void *)" + name
		switch p.shape.kind {
		case recordShape:
			param = fmt.Sprintf("const %s *%s", cType(p.shape), name)
		case stringShape:
			param, value = "const char *"+name, value+", length_of("+name+")"
		case sliceShape:
			param, value = fmt.Sprintf("const %s *%s, uint32_t %[2]s_count", cType(p.shape.item), name), value+", "+name+"_count"
		case bufferShape:
			param, value = fmt.Sprintf("%s *%s, uint32_t capacity, uint32_t *size", cType(p.shape.item), name), name+", capacity, size"
		case sweepShape:
			param, value = "motorpool_sweep "+name+", void *context", value+", context"
		default:
			param, value = cType(p.shape)+" "+name, name
		}
		params, values = append(params, param), append(values, value)
	}
	if c.result != nil {
		name := snake(c.resultName())
		params, values = append(params, cType(c.result)+" *"+name), append(values, name)
	}
	return params, values
}

func cSignature(c *call) string {
	params, _ := cParams(c)
	return fmt.Sprintf("motorpool_status %s(%s)", cName(c.name), commas(params))
}

func cExports(d *description) []byte {
	w := newWriter(d, cSpelling)
	w.preamble("exports")
	w.line("\nconst char *motorpool_status_name(motorpool_status status) {\n    switch (status) {")
	for _, c := range d.number("Status").constants {
		w.line("    case %s: return %q;", cConstant(d.number("Status"), c), snake(c.name))
	}
	w.line("    default: return \"unknown\";\n    }\n}")
	for _, c := range d.calls {
		_, values := cParams(c)
		w.line("\n%s {\n    float_mode game_mode = enter_go();", cSignature(c))
		w.line("    motorpool_status status = go%s(%s);", c.name, commas(append(values, "last_error")))
		w.line("    leave_go(game_mode);\n    return status;\n}")
	}
	return w.Bytes()
}
