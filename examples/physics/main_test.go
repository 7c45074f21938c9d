package main

import (
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/physics"
)

// The patterns leave room for tuning, and none for a vehicle that fails its script.
func TestEveryVehicleFollowsItsScript(t *testing.T) {
	var out strings.Builder
	runs, err := tour(&out)
	if err != nil {
		t.Fatal(err)
	}
	road := []string{`straight on +0 m up +([6-9]\d|1\d\d) km/h \| D [2-5] \| \d{4} rpm`, `get out +0 m up +0 km/h`}
	for name, patterns := range map[string][]string{
		"car": road, "truck": road, "motorcycle": road,
		"boat":       {`full ahead +0 m up +4\d km/h \| propeller 1200 rpm`, `drift +0 m up +0 km/h \| propeller 0 rpm`},
		"amphibian":  {`out to sea +-\d m up +[12]\d km/h`, `get out +(0|-1) m up +0 km/h`},
		"helicopter": {`fly ahead +2\d m up +10\d km/h \| climb \+0.0 m/s \| rotor 400 rpm`, `bail out +0 m up +0 km/h .* rotor 0 rpm`},
		"plane":      {`hands off +1\d\d m up +1\d\d km/h \| throttle 100% \| climb \+\d`, `glide .* throttle 0% \| climb -`},
		"rocket":     {`lift off +2\d\d m up`, `cut the engine +1\d{3} m up .* throttle 0% \| fuel 70%`},
		"hover":      {`dash +18 m up +90 km/h`, `get out +18 m up +0 km/h`},
	} {
		section := regexp.MustCompile(`(?m)^` + name + `\n( .*\n)+`).FindString(out.String())
		for _, pattern := range patterns {
			if !regexp.MustCompile(pattern).MatchString(section) {
				t.Errorf("%s has no line like %s:\n%s", name, pattern, section)
			}
		}
	}

	var picture struct {
		Panels []struct {
			Lines []struct{} `xml:"polyline"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal(draw(runs), &picture); err != nil || len(picture.Panels) != len(physics.ReadyNames()) {
		t.Fatalf("the picture has %d panels, and error %v", len(picture.Panels), err)
	}
	for i, panel := range picture.Panels {
		if len(panel.Lines) < 2 {
			t.Errorf("%s lacks a path or a speed curve", runs[i].name)
		}
	}
}
