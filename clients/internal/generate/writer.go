package main

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"strings"
)

const notice = "Code generated from clients/internal/flat by go generate. DO NOT EDIT."

// preambles are the parts of the generated files that depend on no declaration.
//
//go:embed preambles
var preambles embed.FS

// writer collects one generated file.
type writer struct {
	bytes.Buffer
	*description
	spelling spelling
}

func newWriter(d *description, s spelling) *writer {
	w := &writer{description: d, spelling: s}
	w.line("// %s", notice)
	return w
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *writer) blank() { w.WriteByte('\n') }

func (w *writer) preamble(name string) {
	text, err := preambles.ReadFile("preambles/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	w.Write(text)
}

// blockComment writes a doc comment in the form that C and TypeScript share.
func (w *writer) blockComment(indent, doc, subject string) {
	lines := strings.Split(w.spelling.translate(w.description, doc, subject), "\n")
	switch {
	case doc == "":
	case len(lines) == 1:
		w.line("%s/** %s */", indent, lines[0])
	default:
		w.line("%s/**", indent)
		for _, line := range lines {
			w.line("%s", strings.TrimRight(indent+" * "+line, " "))
		}
		w.line("%s */", indent)
	}
}

func (w *writer) formatted() ([]byte, error) { return format.Source(w.Bytes()) }

func commas(items []string) string { return strings.Join(items, ", ") }
