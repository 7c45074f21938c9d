package drive_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Saves depend on these orders and values.
func TestDefaultArrays(t *testing.T) {
	want := [][]float32{
		{1, 0, -0.5, -2, 0, -0.5, -2.5, 0, -0.5, 0, 3000, 8, 0.4, 1500, 4, 0.4, 0, 3000, 1.5, 1.5, 2.5, 4, 1200, 0},
		{1, 2, 5, 4, 2, 0.35, 0.25, 30, 3, 6, 1.2, 0.25, 0.1, 2, 3, 400},
		{1, 3500, 40, 15, 0.26, 0.05, 0.1, 4, 2000, 12, 1.2, 2, 0.4, 2.5, 0.5, 5, 0.5, 4, 800, 2600},
		{1, 2, 60, 90, 0.8, 0.3, 1.5, 40, 0.5, 4, 0.5, 3},
		{1, 25, 0.5, 8, 12, 2, 1.5, 4, 4, 0.3, 0.1, 8, 1},
	}
	for i, c := range fleet() {
		if diff := cmp.Diff(want[i], c.settings.Array()); diff != "" {
			t.Errorf("%T (-want +got):\n%s", c.settings, diff)
		}
		if err := c.settings.Validate(); err != nil {
			t.Errorf("%T: %v", c.settings, err)
		}
	}
}

func TestSettingsSurviveJSON(t *testing.T) {
	for i, c := range fleet() {
		if err := c.settings.SetArray([]float32{1, 3, 0.75}); err != nil {
			t.Fatal(err)
		}
		data, err := json.Marshal(c.settings)
		if err != nil {
			t.Fatal(err)
		}
		loaded := fleet()[i].settings
		if err := json.Unmarshal(data, loaded); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(c.settings, loaded); diff != "" || loaded.Array()[1] != 3 {
			t.Errorf("%s (-saved +loaded):\n%s", data, diff)
		}
	}
}
