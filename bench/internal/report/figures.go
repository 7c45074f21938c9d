package report

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/motorpool/motorpool/bench/internal/runner"
)

// figures reads scores for one table, and notes the first that is not there.
type figures struct {
	runner.Scores
	missing string
}

func (f *figures) get(name, unit string) float64 {
	value, ok := f.Value(name, unit)
	if !ok {
		f.missing = cmp.Or(f.missing, name)
	}
	return value
}

func (f *figures) time(name, unit string) string {
	return scaled(f.get(name, unit), "ns", "µs", "ms", "s")
}

func (f *figures) bytes(name, unit string) string { return scaled(f.get(name, unit), "B", "kB", "MB") }

// scaled writes a value in the largest of some units, each a thousand of the last, that it has one of.
func scaled(value float64, units ...string) string {
	for ; value >= 999.5 && len(units) > 1; units = units[1:] {
		value /= 1000
	}
	return rounded(value) + " " + units[0]
}

// rounded keeps three digits, and at most two of them after the point.
func rounded(value float64) string {
	return strconv.FormatFloat(value, 'f', max(2-int(math.Log10(max(value, 1))), 0), 64)
}

func ours(row string) string { return runner.Name(row, runner.Ours) }

// markdown takes the header as the first row.
func markdown(rows [][]string) string {
	var text strings.Builder
	for i, row := range rows {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			text.WriteString("|---" + strings.Repeat("|--:", len(row)-1) + "|\n")
		}
	}
	return text.String()
}
