// Package report writes the figures of benchmark runs into the docs.
package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/motorpool/motorpool/bench/internal/runner"
)

// block matches a table of the page, between the comment that names it and the one that ends it.
var block = regexp.MustCompile(`(?s)<!-- figures: (\S+) -->\n.*?<!-- end -->`)

// Publish rewrites the tables of performance.md, and its chart, in a folder of docs.
// What the output does not have every figure for stays as it is.
func Publish(output io.Reader, docs string) error {
	text, err := io.ReadAll(output)
	if err != nil {
		return err
	}
	scores, err := runner.ParseScores(string(text))
	if err != nil {
		return err
	}
	path := filepath.Join(docs, "performance.md")
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	all, written := tables(), 0
	page = block.ReplaceAllFunc(page, func(old []byte) []byte {
		name := string(block.FindSubmatch(old)[1])
		if all[name] == nil {
			err = fmt.Errorf("%s has a table %q, which is unknown", path, name)
			return old
		}
		f := &figures{Scores: scores}
		rows := all[name](f)
		if f.missing != "" {
			fmt.Printf("kept %s: the output lacks %s\n", name, f.missing)
			return old
		}
		written++
		return fmt.Appendf(nil, "<!-- figures: %s -->\n%s<!-- end -->", name, markdown(rows))
	})
	if err == nil && written == 0 {
		err = errors.New("the output has the figures of no table")
	}
	if err != nil {
		return err
	}
	f := &figures{Scores: scores}
	if svg := chart(f); f.missing == "" {
		err = os.WriteFile(filepath.Join(docs, "images", "replication.svg"), svg, 0o644)
	}
	return errors.Join(err, os.WriteFile(path, page, 0o644))
}
