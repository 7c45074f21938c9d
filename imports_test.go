package motorpool_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const modulePath = "github.com/motorpool/motorpool"

// layerImports says which layers each layer of the library may import, beside itself.
// A layer is a top folder or a package under internal, and "." is the root package.
func layerImports() map[string][]string {
	base := []string{"geom", "core"}
	tools := []string{
		"internal/bounds", "internal/dense", "internal/grid", "internal/journal", "internal/pace", "internal/pack", "internal/parallel",
		"internal/quantise", "internal/rate", "internal/timesync",
	}
	low := slices.Concat(base, tools)
	table := slices.Concat(low, []string{"authority", "people", "internal/entity"})
	parts := slices.Concat(table, []string{"props", "damage", "occupancy", "physics", "internal/finder"})
	rules := slices.Concat(parts, []string{"stats", "vehicles"})
	protocol := slices.Concat(rules, []string{"internal/batch", "internal/rigging", "shots", "internal/hitbox", "wire"})
	layers := map[string][]string{
		"geom": nil, "core": nil,
		"props": base, "damage": low, "occupancy": base, "physics": low, "authority": low,
		"people":          slices.Concat(low, []string{"authority"}),
		"internal/entity": table, "internal/finder": table, "internal/batch": table, "stats": table,
		"vehicles": parts,
		"save":     rules, "internal/rigging": rules,
		"shots": rules, "internal/hitbox": slices.Concat(rules, []string{"shots"}),
		"wire": protocol, "replica": protocol,
	}
	for _, tool := range tools {
		layers[tool] = slices.Concat(base, []string{"internal/dense", "internal/pack"})
	}
	layers["internal/pack"] = slices.Concat(base, []string{"props"})
	// A tick goes one way through these, and so do their imports.
	server := slices.Concat(protocol, []string{"save"})
	for _, stage := range []string{"internal/roster", "internal/sim", "internal/frame", "internal/view", "internal/trace", "internal/session", "internal/remote", "internal/border", ".", "node"} {
		layers[stage] = server
		server = slices.Concat(server, []string{stage})
	}
	layers["internal/fuzztest"] = protocol
	layers["internal/statetest"] = server
	layers["motorpooltest"] = slices.Concat(server, []string{"replica"})
	return layers
}

// isProgram reports whether a layer is a user of the library, not a part of it.
func isProgram(layer string) bool {
	return slices.Contains([]string{"examples", "soak", "tests", "bench", "cluster", "host", "clients"}, layer)
}

func layerOf(dir string) string {
	layer, rest, _ := strings.Cut(dir, "/")
	if layer == "internal" {
		return path.Join(layer, layerOf(rest))
	}
	return layer
}

func isStandard(imported string) bool { return !strings.Contains(layerOf(imported), ".") }

// importFault says what is wrong with an import by the code in a folder, or "".
func importFault(dir, imported string) string {
	layer := layerOf(dir)
	rest, ours := strings.CutPrefix(imported, modulePath)
	target := layerOf(path.Clean("./" + rest))
	allowed, known := layerImports()[layer]
	switch {
	case ours && target == layer:
	case isProgram(layer) && ours && strings.Contains(rest+"/", "/internal/"):
		return "programs use only the public API"
	case !ours && !isStandard(imported) && !slices.Contains([]string{"tests", "bench", "cluster", "host", "clients"}, layer):
		return "the library's module has no dependencies outside its tests"
	case isProgram(layer):
	case !known:
		return "the folder is in no layer"
	case ours && !slices.Contains(allowed, target):
		return "that layer is not below this one"
	case imported == "sync" || imported == "C" || slices.Contains([]string{"os", "net", "log", "syscall", "context"}, layerOf(imported)):
		return "the library has no I/O, locks or cgo"
	}
	return ""
}

// repositoryFiles lists the files with a suffix, with slashes, outside hidden and installed folders.
func repositoryFiles(t *testing.T, suffix string) (files []string) {
	t.Helper()
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules") {
			return filepath.SkipDir
		}
		if strings.HasSuffix(name, suffix) {
			files = append(files, filepath.ToSlash(name))
		}
		return nil
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files that end with %s: %v", len(files), suffix, err)
	}
	return files
}

// productSources parses every Go file but the tests.
func productSources(t *testing.T) map[string]*ast.File {
	t.Helper()
	sources := map[string]*ast.File{}
	for _, name := range repositoryFiles(t, ".go") {
		if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/") {
			continue
		}
		var err error
		if sources[name], err = parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution); err != nil {
			t.Fatal(err)
		}
	}
	return sources
}

func TestImportsFollowTheLayers(t *testing.T) {
	for name, file := range productSources(t) {
		for _, spec := range file.Imports {
			if fault := importFault(path.Dir(name), strings.Trim(spec.Path.Value, `"`)); fault != "" {
				t.Errorf("%s imports %s, but %s", name, spec.Path.Value, fault)
			}
		}
	}
}

func TestForbiddenImportsAreCaught(t *testing.T) {
	for dir, imported := range map[string]string{
		"geom": modulePath + "/core", "vehicles": modulePath + "/stats", "save": modulePath + "/wire",
		"replica": modulePath + "/save", "physics/car": modulePath + "/damage", "internal/session": modulePath, "internal/frame": modulePath + "/internal/view",
		"internal/entity": modulePath + "/vehicles",
		".":               modulePath + "/replica", "examples/convoy": modulePath + "/internal/session", "bench": modulePath + "/physics/internal/rigid",
		"examples/wire": "example.com/other", "wire": "net/http", "core": "sync", "stray": "fmt",
	} {
		if importFault(dir, imported) == "" {
			t.Errorf("%s may import %s", dir, imported)
		}
	}
}

func TestTheLibraryStartsNoGoroutineOrTimer(t *testing.T) {
	timers := []string{"After", "AfterFunc", "NewTicker", "NewTimer", "Sleep", "Tick"}
	for name, file := range productSources(t) {
		if isProgram(layerOf(name)) {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.GoStmt:
				t.Errorf("%s has a go statement", name)
			case *ast.SelectorExpr:
				if from, ok := n.X.(*ast.Ident); ok && from.Name == "time" && slices.Contains(timers, n.Sel.Name) {
					t.Errorf("%s uses time.%s", name, n.Sel.Name)
				}
			}
			return true
		})
	}
}
