package motorpool_test

import (
	"os"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/replica"
)

// unindented returns a file's text with no space at either end of a line.
func unindented(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile(`(?m)^[ \t]+|[ \t\r]+$`).ReplaceAllString(string(data), "")
}

func manualPages(t *testing.T) []string {
	return slices.DeleteFunc(repositoryFiles(t, ".md"), func(name string) bool { return strings.HasPrefix(name, "bench/peers/") })
}

func TestGoBlocksInTheDocsAreTestedCode(t *testing.T) {
	var tested []string // the tests, and the example programs that have one
	tests := repositoryFiles(t, "_test.go")
	for _, name := range repositoryFiles(t, ".go") {
		beside := func(test string) bool { return path.Dir(test) == path.Dir(name) }
		if slices.Contains(tests, name) || layerOf(name) == "examples" && slices.ContainsFunc(tests, beside) {
			tested = append(tested, "\n"+unindented(t, name))
		}
	}
	blocks := 0
	for _, page := range manualPages(t) {
		for _, block := range regexp.MustCompile("(?ms)^```go(\n.*?)^```$").FindAllStringSubmatch(unindented(t, page), -1) {
			if blocks++; !slices.ContainsFunc(tested, func(source string) bool { return strings.Contains(source, block[1]) }) {
				t.Errorf("%s has a block that is in no test or tested example:%s", page, block[1])
			}
		}
	}
	if blocks == 0 {
		t.Error("found no Go block")
	}
}

func TestLinksInTheDocsResolve(t *testing.T) {
	code, links := regexp.MustCompile("(?ms)^```.*?^```$|`[^`\n]*`"), regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)]*))?\)`)
	for _, page := range manualPages(t) {
		for _, link := range links.FindAllStringSubmatch(code.ReplaceAllString(unindented(t, page), ""), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && path.Ext(target) == ".md" && !slices.Contains(headingAnchors(unindented(t, target)), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

func headingAnchors(page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func TestEveryConfigFieldIsInTheDocs(t *testing.T) {
	page := unindented(t, "docs/configuration.md")
	for _, name := range slices.Concat(settingNames(reflect.TypeFor[motorpool.Config]()), settingNames(reflect.TypeFor[replica.Config]())) {
		if !strings.Contains(page, "`"+name+"`") {
			t.Errorf("docs/configuration.md does not have %s", name)
		}
	}
}

// settingNames returns the dotted paths of a config's innermost exported fields.
func settingNames(config reflect.Type) (names []string) {
	if config.Kind() != reflect.Struct {
		return nil
	}
	for i := range config.NumField() {
		field := config.Field(i)
		inner := settingNames(field.Type)
		if len(inner) == 0 && field.IsExported() {
			names = append(names, field.Name)
		}
		for _, name := range inner {
			names = append(names, field.Name+"."+name)
		}
	}
	return names
}
