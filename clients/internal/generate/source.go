package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// source reads the types of compiled packages, and their comments from the files that those name.
type source struct {
	root     *types.Package
	files    *token.FileSet
	importer types.Importer
	comments map[string]map[declaration]comment // by file
	err      error
}

type declaration struct {
	line int
	name string
}

type comment struct {
	text       string
	directives []string
}

func loadSource(path string) (*source, error) {
	list := exec.Command("go", "list", "-export", "-deps", "-trimpath=false", "-f", "{{.ImportPath}} {{.Export}}", path)
	list.Stderr = os.Stderr
	listed, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("compiling %s: %w", path, err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(string(listed)) {
		name, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[name] = file
	}
	s := &source{files: token.NewFileSet(), comments: map[string]map[declaration]comment{}}
	s.importer = importer.ForCompiler(s.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	s.root = s.load(path)
	return s, s.err
}

func (s *source) load(path string) *types.Package {
	loaded, err := s.importer.Import(path)
	if err != nil {
		s.err = errors.Join(s.err, err)
		return types.NewPackage(path, "")
	}
	return loaded
}

// exported lists a package's exports as they are written, file by file.
func (s *source) exported(p *types.Package) (objects []types.Object) {
	for _, name := range p.Scope().Names() {
		if object := p.Scope().Lookup(name); object.Exported() {
			objects = append(objects, object)
		}
	}
	slices.SortStableFunc(objects, func(a, b types.Object) int {
		first, second := s.files.Position(a.Pos()), s.files.Position(b.Pos())
		return cmp.Or(cmp.Compare(first.Filename, second.Filename), cmp.Compare(first.Line, second.Line))
	})
	return objects
}

func (s *source) constantsOf(t *types.Named) (constants []*types.Const) {
	for _, object := range s.exported(s.load(t.Obj().Pkg().Path())) {
		if c, isConstant := object.(*types.Const); isConstant && types.Identical(c.Type(), t) {
			constants = append(constants, c)
		}
	}
	return constants
}

func (s *source) isBuiltForWasm(object types.Object) bool {
	wasm := build.Default
	wasm.GOOS, wasm.GOARCH, wasm.CgoEnabled = "wasip1", "wasm", false
	built, err := wasm.MatchFile(filepath.Split(s.files.Position(object.Pos()).Filename))
	s.err = errors.Join(s.err, err)
	return built
}

func (s *source) commentOf(object types.Object) comment {
	position := s.files.Position(object.Pos())
	if s.comments[position.Filename] == nil {
		comments, err := readComments(position.Filename)
		s.comments[position.Filename] = comments
		s.err = errors.Join(s.err, err)
	}
	return s.comments[position.Filename][declaration{position.Line, object.Name()}]
}

func readComments(path string) (map[declaration]comment, error) {
	comments := map[declaration]comment{}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, parser.ParseComments)
	if err != nil {
		return comments, err
	}
	add := func(group *ast.CommentGroup, names ...*ast.Ident) {
		for _, name := range names {
			comments[declaration{files.Position(name.Pos()).Line, name.Name}] = commentFrom(group)
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(node.Doc, node.Name)
			return false
		case *ast.GenDecl:
			if node.Tok == token.TYPE {
				add(node.Doc, node.Specs[0].(*ast.TypeSpec).Name)
			}
		case *ast.ValueSpec:
			add(cmp.Or(node.Doc, node.Comment), node.Names...)
		case *ast.Field:
			add(cmp.Or(node.Doc, node.Comment), node.Names...)
		}
		return true
	})
	return comments, nil
}

func commentFrom(group *ast.CommentGroup) (c comment) {
	if group == nil {
		return c
	}
	c.text = strings.TrimSpace(group.Text())
	for _, line := range group.List {
		if directive, found := strings.CutPrefix(line.Text, "//flat:"); found {
			c.directives = append(c.directives, directive)
		}
	}
	return c
}
