package core_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/motorpool/motorpool/core"
)

func TestACodeSurvivesDetailAndWrapping(t *testing.T) {
	detailed := core.ErrTooFar.Because("distance is %d", 9)
	for _, err := range []error{core.ErrTooFar, detailed, fmt.Errorf("entering: %w", detailed)} {
		if core.CodeOf(err) != core.ErrTooFar || !errors.Is(err, core.ErrTooFar) || errors.Is(err, core.ErrLocked) {
			t.Errorf("%v has the code %q", err, core.CodeOf(err))
		}
	}
	for _, err := range []error{nil, errors.New("too_far")} {
		if code := core.CodeOf(err); code != "" {
			t.Errorf("%v has the code %q, want none", err, code)
		}
	}
}

func TestCheckRangeNamesTheFieldAndTheBounds(t *testing.T) {
	for _, c := range []struct {
		value float64
		want  string
	}{
		{0, "<nil>"},
		{1e6, "<nil>"},
		{-1, "out_of_range: mass is -1, and must be in 0..1000000"},
		{math.NaN(), "not_finite: mass is NaN, and must be in 0..1000000"},
		{math.Inf(1), "not_finite: mass is +Inf, and must be in 0..1000000"},
	} {
		if got := fmt.Sprint(core.CheckRange("mass", c.value, 0, 1e6)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// Two constants with one text would be one refusal to errors.Is.
func TestCodesAreDistinctAndSnakeCase(t *testing.T) {
	paths, _ := filepath.Glob("codes*.go")
	snakeCase, seen := regexp.MustCompile(`^"[a-z]+(_[a-z]+)*"$`), map[string]bool{}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if spec, is := node.(*ast.ValueSpec); is && fmt.Sprint(spec.Type) == "Code" {
				text := spec.Values[0].(*ast.BasicLit).Value
				if seen[text] || !snakeCase.MatchString(text) {
					t.Errorf("%s is %s, which is taken or not snake_case", spec.Names[0], text)
				}
				seen[text] = true
			}
			return true
		})
	}
	if !seen[`"not_finite"`] {
		t.Error("found no codes to check")
	}
}

func ExampleOption() {
	var unset core.Option[int]
	fmt.Println(unset.Or(20), core.Some(0).Or(20))
	fmt.Println(unset.Get())
	// Output:
	// 20 0
	// 0 false
}
