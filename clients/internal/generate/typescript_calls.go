package main

import (
	"fmt"
	"strings"
)

// isOnClient reports whether a call's first parameter is a client's handle.
func (c *call) isOnClient() bool {
	return len(c.params) > 0 && c.params[0].shape.number != nil && c.params[0].shape.name() == "ClientHandle"
}

func typescriptCalls(d *description) []byte {
	body := &writer{description: d, spelling: typescriptSpelling}
	body.typescriptExports()
	body.line("\n/** The calls that belong to no client. */\nexport class Calls {\n  constructor(protected readonly runtime: Runtime) {}")
	body.typescriptMethods(false)
	body.line("\n/** The calls on one client. */\nexport class ClientCalls {\n  protected sweep: Sweep | undefined;\n")
	body.line("  constructor(\n    protected readonly runtime: Runtime,\n    private readonly handle: ClientHandle,\n  ) {}")
	body.typescriptMethods(true)
	codecs := d.typescriptNames("read", "write")
	for _, n := range d.numbers {
		codecs = append(codecs, namesOf(n))
	}
	w := newWriter(d, typescriptSpelling)
	w.blank()
	w.typescriptImport("import", codecs, "./codecs.js", body)
	w.line("import { numberOf, unsigned64, whole } from \"./error.js\";")
	w.typescriptImport("import type", append(d.typescriptNames(""), "Sweep"), "./records.js", body)
	w.line("import type { Runtime } from \"./runtime.js\";")
	w.Write(body.Bytes())
	return w.Bytes()
}

func (w *writer) typescriptExports() {
	w.line("\n/** The calls as the wasm module exports them. Each returns the number of a status. */\nexport interface Exports {")
	for _, c := range w.webCalls() {
		var params []string
		for _, a := range c.arguments() {
			if a.scalar != nil && a.scalar.isNumber("bigint") {
				params = append(params, a.name+": bigint")
			} else {
				params = append(params, a.name+": number")
			}
		}
		w.line("  %s(%s): number;", lowerCamel(c.name), commas(params))
	}
	w.line("}")
}

func (w *writer) typescriptMethods(onClient bool) {
	for _, c := range w.webCalls() {
		if c.isOnClient() == onClient {
			w.typescriptMethod(c)
		}
	}
	w.line("}")
}

// method is the TypeScript of one call.
type method struct {
	params, arguments []string
	before, after     []string // statements
	buffer            *shape   // the record in its buffer, or nil
}

func (m *method) addParam(p param) {
	name, at := lowerCamel(p.name), lowerCamel(p.name)+"At"
	s, paramType := p.shape, typescriptType(p.shape)
	switch {
	case s.kind == bufferShape:
		m.buffer = s.item
		m.arguments = append(m.arguments, "memory.result, memory.capacity, memory.resultSize")
		return
	case s.kind == scalarShape:
		m.arguments = append(m.arguments, checkedScalar(s, name, name))
	case s.kind == sweepShape:
		m.arguments = append(m.arguments, name+" ? 1 : 0")
		m.after = append(m.after, "this.sweep = "+name)
	case s.kind == recordShape:
		paramType = "Readonly<" + paramType + ">"
		m.before = append(m.before, fmt.Sprintf("const %s = memory.reserve(%d)", at, s.size), writeValue(s, at, name, name))
		m.arguments = append(m.arguments, at)
	case s.kind == stringShape:
		m.before = append(m.before, fmt.Sprintf("const %sBytes = memory.encode(%[1]s)", name))
		m.arguments = append(m.arguments, fmt.Sprintf("memory.putBytes(%sBytes), %[1]sBytes.length", name))
	case s.item.isByte():
		m.arguments = append(m.arguments, fmt.Sprintf("memory.putBytes(%s), %[1]s.length", name))
	default:
		write := writeValue(s.item, "at", "item", name)
		m.before = append(m.before, fmt.Sprintf("const %s = memory.putList(%s, %d, (at, item) => {\n      %s;\n    })", at, name, s.item.size, write))
		m.arguments = append(m.arguments, at+", "+name+".length")
	}
	m.params = append(m.params, name+": "+paramType)
}

// addResult returns the method's type, and the statement that returns its value.
func (m *method) addResult(c *call) (returned, statement string) {
	result, at := m.buffer, "memory.result"
	if c.result != nil {
		result, at = c.result, "resultAt"
		m.before = append(m.before, fmt.Sprintf("const resultAt = memory.reserve(%d)", result.size))
		m.arguments = append(m.arguments, at)
	}
	switch {
	case result == nil:
		return "void", ""
	case result.kind == scalarShape:
		return typescriptType(result), "return " + readScalar(result, at)
	}
	m.params = append(m.params, "into?: "+typescriptType(result))
	return typescriptType(result), fmt.Sprintf("return read%s(memory, %s, into)", typescriptType(result), at)
}

func (w *writer) typescriptMethod(c *call) {
	var m method
	params := c.params
	if c.isOnClient() {
		m.arguments, params = []string{"this.handle"}, params[1:]
	}
	for _, p := range params {
		m.addParam(p)
	}
	returned, statement := m.addResult(c)
	check := "this.runtime.check(status)"
	if c.mayBeAbsent() {
		returned, check = returned+" | undefined", "if (!this.runtime.found(status)) return undefined"
	}
	invocation := fmt.Sprintf("this.runtime.exports.%s(%s)", lowerCamel(c.name), commas(m.arguments))
	invoke := "const status = " + invocation
	if m.buffer != nil {
		invoke = "let status;\n    do {\n      status = " + invocation + ";\n    } while (this.runtime.growsResult(status))"
	}
	statements := strings.Join(append(append(m.before, invoke, check), m.after...), ";\n    ")
	if statement != "" {
		statements += ";\n    " + statement
	}
	w.blank()
	w.blockComment("  ", c.doc, c.name)
	name := lowerCamel(c.name)
	if c.name == "NewClient" || c.name == "FreeClient" { // the package's classes own the handle
		name = "protected " + name
	}
	w.line("  %s(%s): %s {", name, commas(m.params), returned)
	w.line("    %s;\n    %s;\n  }", beginStatement(c, statements), statements)
}

func beginStatement(c *call, statements string) string {
	begin := "this.runtime.begin()"
	if c.isOnClient() {
		begin = "this.runtime.begin(this.sweep)"
	}
	if strings.Contains(statements, "memory") {
		return "const memory = " + begin
	}
	return begin
}
