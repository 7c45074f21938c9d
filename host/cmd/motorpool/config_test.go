//go:build unix

package main

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/internal/settings"
)

func TestTheTemplateHasEveryFlagWithItsDefault(t *testing.T) {
	var keys map[string]any
	hosttest.Must(toml.Decode(settings.Uncommented(), &keys))
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	declareServe(flags)
	path := filepath.Join(folder(t, map[string]string{"all.toml": settings.Uncommented()}), "all.toml")
	hosttest.Check(t, settings.Load(path, flags, new(settings.Tables)))
	flags.VisitAll(func(f *flag.Flag) {
		if _, has := keys[f.Name]; !has && f.Name != settings.Flag {
			t.Errorf("motorpool.toml lacks %s", f.Name)
		}
		if f.Value.String() != f.DefValue {
			t.Errorf("motorpool.toml shows %s as %s, and its default is %s", f.Name, f.Value, f.DefValue)
		}
	})
}

func TestAServerRunsOnItsTemplateAndNamesWrongSettings(t *testing.T) {
	t.Parallel()
	printed := start(t, t.TempDir(), "config").wantExit(0, "(?m)^#listen = ")
	dir := folder(t, map[string]string{
		"as-printed": printed, "all": settings.Uncommented(), "etc/paths": `data = "world.db"` + "\nlisten = 'nonsense'",
		"typo": "[world.streaming]\nbudjet = 5000", "range": "[world.streaming]\nout = 10", "dry": "sea-level = 0",
		"pool": "[[pools]]\nmin = [0, 0, 9]\nmax = [5, 5, 1]",
	})
	for _, file := range []string{"as-printed", "all", "etc/paths"} {
		server, _ := serve(t, dir, "-config "+file)
		server.stop()
	}
	if stores := hosttest.Must(filepath.Glob(filepath.Join(dir, "etc/world.db"))); len(stores) != 1 {
		t.Error("the store is not beside the file that names it")
	}
	for file, cause := range map[string]string{
		"typo": `typo: there is no key "world.streaming.budjet"`, "range": "Streaming.Out", "dry": "would cover this water",
		"pool": `pools\[1\]: max must be above min`, "absent": "no such file",
	} {
		start(t, dir, "serve -listen 127.0.0.1:0 -config "+file).wantExit(1, cause)
	}
}

func TestVersionNamesTheProtocol(t *testing.T) {
	t.Parallel()
	if printed := start(t, t.TempDir(), "version").wantExit(0, `^motorpool .*, protocol 1, go1\.`); strings.Count(printed, "\n") != 1 {
		t.Error(printed)
	}
}
