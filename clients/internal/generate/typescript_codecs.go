package main

import (
	"fmt"
	"go/types"
	"strconv"
)

// dataViewTypes has the DataView's name for each number that it can read.
var dataViewTypes = map[types.BasicKind]string{
	types.Float32: "Float32", types.Float64: "Float64", types.Int8: "Int8", types.Int16: "Int16", types.Int32: "Int32",
	types.Uint8: "Uint8", types.Uint16: "Uint16", types.Uint32: "Uint32", types.Bool: "Uint8",
}

func endianArgument(s *shape) string {
	if s.size == 1 {
		return ""
	}
	return ", true"
}

func addressOf(f field) string {
	if f.offset == 0 {
		return "at"
	}
	return "at + " + strconv.Itoa(f.offset)
}

func namesOf(n *number) string { return lowerCamel(n.name) + "Names" }

// readScalar returns the expression for the scalar at an address.
func readScalar(s *shape, at string) string {
	value := fmt.Sprintf("memory.view.get%s(%s%s)", dataViewTypes[s.basic.Kind()], at, endianArgument(s))
	switch {
	case s.isNumber("bigint"):
		value = "memory.readBigint(" + at + ")"
	case s.basic.Kind() == types.Bool:
		return value + " !== 0"
	case dataViewTypes[s.basic.Kind()] == "":
		value = "memory.readInt64(" + at + ")"
	}
	switch {
	case s.isNumber("enum"):
		return fmt.Sprintf("%s[%s] ?? %s", namesOf(s.number), value, fallbackOf(s))
	case s.isNumber("id"):
		return value + " as " + typescriptType(s)
	}
	return value
}

// fallbackOf returns what an enum reads as, if a newer server sends a value that it lacks.
func fallbackOf(s *shape) string {
	if s.number.name == "Status" {
		return `"unknown"`
	}
	return typescriptZero(s)
}

// checkedScalar returns a value as a number that fits its type. A DataView or a wasm call would wrap it around in silence.
func checkedScalar(s *shape, value, name string) string {
	switch {
	case s.isNumber("enum"):
		return fmt.Sprintf("numberOf(%q, %s, %s)", name, value, namesOf(s.number))
	case s.basic.Kind() == types.Bool:
		return value + " ? 1 : 0"
	case s.isNumber("bigint"):
		return fmt.Sprintf("unsigned64(%q, %s)", name, value)
	case s.basic.Info()&types.IsFloat != 0:
		return value
	}
	bits := min(8*s.size, 54) // a number holds 53, and a sign
	if s.basic.Info()&types.IsUnsigned != 0 {
		return fmt.Sprintf("whole(%q, %s, 0, 2 ** %d)", name, value, min(bits, 53))
	}
	return fmt.Sprintf("whole(%q, %s, -(2 ** %d), 2 ** %[3]d)", name, value, bits-1)
}

// writeValue returns the call that puts a scalar or a record at an address.
func writeValue(s *shape, at, value, name string) string {
	switch {
	case s.kind == recordShape:
		return fmt.Sprintf("write%s(memory, %s, %s)", typescriptType(s), at, value)
	case s.isNumber("bigint"):
		return fmt.Sprintf("memory.view.setBigUint64(%s, %s, true)", at, checkedScalar(s, value, name))
	case dataViewTypes[s.basic.Kind()] == "":
		return fmt.Sprintf("memory.writeInt64(%s, %s)", at, checkedScalar(s, value, name))
	}
	return fmt.Sprintf("memory.view.set%s(%s, %s%s)", dataViewTypes[s.basic.Kind()], at, checkedScalar(s, value, name), endianArgument(s))
}

func typescriptCodecs(d *description) []byte {
	body := &writer{description: d}
	for _, n := range d.numbers {
		if n.is("enum") {
			body.line("\nexport const %s: readonly %s[] = [", namesOf(n), upperCamel(n.name))
			for _, c := range n.constants {
				body.line("  %q,", snake(c.name))
			}
			body.line("];")
		}
	}
	use := typescriptUseOf(d)
	for _, r := range d.records {
		if r.name == "FrameEvent" {
			body.typescriptEventReader(r)
		} else if use.read[r] {
			body.typescriptReader(r, use)
		}
		if use.written[r] {
			body.typescriptWriter(r)
		}
	}
	w := newWriter(d, typescriptSpelling)
	w.line("\nimport { numberOf, unsigned64, whole } from \"./error.js\";\nimport type { Memory } from \"./memory.js\";")
	w.typescriptImport("import type", d.typescriptNames(""), "./records.js", body)
	w.typescriptImport("import", d.typescriptNames("new"), "./records.js", body)
	w.Write(body.Bytes())
	return w.Bytes()
}

func (w *writer) typescriptEventReader(event *record) {
	kind, offset := event.fields[0], event.fields[1]
	w.line("\nexport function readFrameEvent(memory: Memory, at: number): FrameEvent {")
	w.line("  const record = memory.result + %s;", readScalar(offset.shape, addressOf(offset)))
	w.line("  switch (%s) {", readScalar(kind.shape, addressOf(kind)))
	for _, r := range w.events {
		w.line("    case %q:\n      return read%s(memory, record);", snake(r.name), upperCamel(r.name))
	}
	w.line("  }\n}")
}

func (w *writer) typescriptReader(r *record, use typescriptUse) {
	w.line("\nexport function read%s(memory: Memory, at: number, into = new%[1]s()): %[1]s {", upperCamel(r.name))
	for _, f := range r.fields {
		s, at, target := f.shape, addressOf(f), "into."+lowerCamel(f.name)
		switch {
		case s.kind == scalarShape:
			w.line("  %s = %s;", target, readScalar(s, at))
		case s.kind == recordShape:
			w.line("  read%s(memory, %s, %s);", typescriptType(s), at, target)
		case s.kind == textShape:
			w.line("  %s = memory.readText(%s);", target, at)
		case s.kind == arrayShape:
			w.line("  for (let i = 0; i < %d; i++) %s[i] = %s;", s.length, target, readScalar(s.item, fmt.Sprintf("%s + %d * i", at, s.item.size)))
		case s.item.isByte() && use.refilled[r]:
			w.line("  %s = memory.readReusedBytes(%s, into);", target, at)
		case s.item.isByte():
			w.line("  %s = memory.readBytes(%s);", target, at)
		case use.isRefilled(r, s):
			w.line("  memory.refillList(%s, %d, read%s, %s);", at, s.item.size, typescriptType(s.item), target)
		case s.item.kind == recordShape:
			w.line("  %s = memory.readList(%s, %d, read%s);", target, at, s.item.size, typescriptType(s.item))
		default:
			w.line("  %s = memory.readList(%s, %d, (_, item) => %s);", target, at, s.item.size, readScalar(s.item, "item"))
		}
	}
	w.line("  return into;\n}")
}

func (w *writer) typescriptWriter(r *record) {
	w.line("\nexport function write%s(memory: Memory, at: number, from: Readonly<%[1]s>): void {", upperCamel(r.name))
	for _, f := range r.fields {
		s, at, name := f.shape, addressOf(f), lowerCamel(f.name)
		if s.kind == arrayShape {
			item := writeValue(s.item, fmt.Sprintf("%s + %d * i", at, s.item.size), "from."+name+"[i] ?? 0", name)
			w.line("  for (let i = 0; i < %d; i++) %s;", s.length, item)
		} else {
			w.line("  %s;", writeValue(s, at, "from."+name, name))
		}
	}
	w.line("}")
}
