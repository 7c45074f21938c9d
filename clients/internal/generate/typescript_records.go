package main

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
)

var typescriptSpelling = spelling{typeName: upperCamel, callName: lowerCamel, link: "`%s`"}

// typescriptUse is what the calls of the wasm module do with each record.
type typescriptUse struct {
	read, written recordSet
	refilled      recordSet // by each frame, so its lists keep their items
}

func typescriptUseOf(d *description) typescriptUse {
	use := typescriptUse{recordSet{}, recordSet{}, recordSet{}}
	for _, c := range d.webCalls() {
		if c.result != nil {
			use.read.addShape(c.result)
		}
		for _, p := range c.params {
			switch p.shape.kind {
			case bufferShape:
				use.read.addShape(p.shape)
			case sweepShape:
				use.read.add(d.record("Cast"))
				use.written.add(d.record("Hit"))
			default:
				use.written.addShape(p.shape)
			}
		}
	}
	for _, event := range d.events {
		use.read.add(event)
	}
	use.refilled.add(d.record("Frame"))
	return use
}

// isRefilled reports whether a field is a list whose items are used again. Events are the game's to keep.
func (use typescriptUse) isRefilled(r *record, s *shape) bool {
	return use.refilled[r] && s.kind == listShape && !s.item.isByte() && s.item.name() != "FrameEvent"
}

func typescriptType(s *shape) string {
	switch {
	case s.kind == textShape || s.kind == stringShape:
		return "string"
	case s.kind == arrayShape:
		return typescriptType(s.item) + "[]"
	case s.kind == sweepShape:
		return "Sweep | undefined"
	case s.item != nil && s.item.isByte():
		return "Uint8Array"
	case s.kind == sliceShape && typescriptType(s.item) == "number":
		return "ArrayLike<number>"
	case s.item != nil:
		return "readonly " + typescriptType(s.item) + "[]"
	case s.record != nil || s.number != nil:
		return upperCamel(s.name())
	case s.basic.Kind() == types.Bool:
		return "boolean"
	}
	return "number"
}

func typescriptZero(s *shape) string {
	switch {
	case s.kind == textShape:
		return `""`
	case s.kind == arrayShape:
		return fmt.Sprintf("new Array<%s>(%d).fill(%s)", typescriptType(s.item), s.length, typescriptZero(s.item))
	case s.kind == listShape && s.item.isByte():
		return "new Uint8Array()"
	case s.kind == listShape:
		return "[]"
	case s.kind == recordShape:
		return "new" + typescriptType(s) + "()"
	case s.isNumber("enum"):
		return `"` + snake(s.number.constants[0].name) + `"`
	case s.isNumber("id"):
		return "no" + typescriptType(s)
	case s.isNumber("bigint"):
		return "0n"
	case s.basic.Kind() == types.Bool:
		return "false"
	}
	return "0"
}

func typescriptRecords(d *description) []byte {
	w := newWriter(d, typescriptSpelling)
	w.preamble("records")
	for _, n := range d.numbers {
		w.typescriptNumber(n)
	}
	use := typescriptUseOf(d)
	for _, r := range d.records {
		switch {
		case r.name == "FrameEvent":
			w.typescriptEventUnion(r)
		case use.read[r] || use.written[r]:
			w.typescriptRecord(r, use)
		}
	}
	return w.Bytes()
}

func (w *writer) typescriptNumber(n *number) {
	name, primitive, suffix := upperCamel(n.name), "number", ""
	if n.is("bigint") {
		primitive, suffix = "bigint", "n"
	}
	w.blank()
	w.blockComment("", n.doc, n.name)
	switch {
	case n.is("enum"):
		w.WriteString("export type " + name + " =")
		for _, c := range n.constants {
			w.blank()
			w.blockComment("  ", c.doc, c.name)
			fmt.Fprintf(w, "  | %q", snake(c.name))
		}
		w.line(";")
	case n.is("id"):
		w.line("export type %s = %s & { readonly [brand]: %[1]q };", name, primitive)
		w.line("export const no%s = 0%s as %[1]s;", name, suffix)
	case len(n.constants) == 0:
		w.line("export type %s = %s;", name, primitive)
	default:
		w.line("export type %s = %s;\nexport const %[1]s = {", name, primitive)
		for _, c := range n.constants {
			w.blockComment("  ", c.doc, c.name)
			w.line("  %s: %s%s,", lowerCamel(c.name), c.value, suffix)
		}
		w.line("} as const;")
	}
}

func (w *writer) typescriptEventUnion(r *record) {
	w.blank()
	w.blockComment("", r.doc, r.name)
	w.WriteString("export type FrameEvent =")
	for _, event := range w.events {
		w.WriteString("\n  | " + upperCamel(event.name))
	}
	w.line(";")
}

func (w *writer) typescriptRecord(r *record, use typescriptUse) {
	name, isEvent := upperCamel(r.name), slices.Contains(w.events, r)
	w.blank()
	w.blockComment("", r.doc, r.name)
	w.line("export interface %s {", name)
	var zeros []string
	if isEvent {
		w.line("  readonly kind: %q;", snake(name))
		zeros = append(zeros, fmt.Sprintf("kind: %q", snake(name)))
	}
	for _, f := range r.fields {
		fieldType, zero := typescriptType(f.shape), typescriptZero(f.shape)
		if use.isRefilled(r, f.shape) {
			item := typescriptType(f.shape.item)
			fieldType, zero = "ReusedList<"+item+">", "new ReusedList(new"+item+")"
		}
		if r.name == "Quat" && f.name == "W" {
			zero = "1"
		}
		w.blockComment("  ", f.doc, f.name)
		w.line("  %s: %s;", lowerCamel(f.name), fieldType)
		zeros = append(zeros, lowerCamel(f.name)+": "+zero)
	}
	w.line("}\n\nexport function new%s(): %[1]s {", name)
	if len(commas(zeros)) < 100 {
		w.line("  return { %s };\n}", commas(zeros))
		return
	}
	w.line("  return {")
	for _, zero := range zeros {
		w.line("    %s,", zero)
	}
	w.line("  };\n}")
}

var identifierPattern = regexp.MustCompile(`(?s)/\*.*?\*/|"[^"]*"|\.\w+|\w+`)

// typescriptImport writes the import of those of a module's names that a body uses.
func (w *writer) typescriptImport(keyword string, names []string, module string, body *writer) {
	used := identifierPattern.FindAllString(body.String(), -1)
	names = slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool { return !slices.Contains(used, name) })
	w.line("%s {", keyword)
	for _, name := range names {
		w.line("  %s,", name)
	}
	w.line("} from %q;", module)
}

// typescriptNames returns the name of each record and number, with each of the prefixes.
func (d *description) typescriptNames(prefixes ...string) (names []string) {
	for _, prefix := range prefixes {
		for _, n := range d.numbers {
			names = append(names, prefix+upperCamel(n.name))
		}
		for _, r := range d.records {
			names = append(names, prefix+upperCamel(r.name))
		}
	}
	return names
}
