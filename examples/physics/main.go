// Command physics drives each ready-made vehicle through a script of key
// presses, and prints its dashboard. With -svg FILE it also draws the runs.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"

	"github.com/motorpool/motorpool/physics"
)

func main() {
	svgFile := flag.String("svg", "", "draw paths and speed curves into this `file`")
	flag.Parse()
	runs, err := tour(os.Stdout)
	if err == nil && *svgFile != "" {
		err = os.WriteFile(*svgFile, draw(runs), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func tour(w io.Writer) ([]run, error) {
	var runs []run
	for _, name := range physics.ReadyNames() {
		r, err := follow(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintln(w, name)
		for i, end := range r.legEnds {
			height := int(math.Round(r.height(end)))
			fmt.Fprintf(w, "%6.1f s  %-17s %4d m up  %v\n", seconds(end), scripts[name][i].title, height, r.dashboards[i])
		}
		runs = append(runs, r)
	}
	return runs, nil
}

func seconds(step int) float64 { return float64(step+1) / physics.StepRate }

// height returns how many metres above its start the vehicle was after a step.
func (r run) height(step int) float64 {
	return r.motions[step].Pose.Position.Y - r.motions[0].Pose.Position.Y
}
