//go:build unix && cgo

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/save"
)

func wantEnd(t *testing.T, conn *transport.Conn, want core.Code) {
	t.Helper()
	hosttest.Eventually(t, "the end", func() bool { return conn.Err() != nil })
	if core.CodeOf(conn.Err()) != want {
		t.Errorf("want %s, got %v", want, conn.Err())
	}
}

func TestABanOutlastsAKillAndBeatsANewToken(t *testing.T) {
	hosttest.EachTransport(t, func(t *testing.T, kind hosttest.Transport) {
		const subject = "Zoë  van Dam"
		dir := withResource(t, "", map[string]string{"key": secret})
		server, address := serve(t, dir, secured)
		zoe := welcomed(t, kind, address, subject)
		server.enter("status\nkick nobody\nkick")
		server.await(fmt.Sprintf(`(?s)1 players.*%d "%s" from 127.*nobody here has.*usage: kick <player>`, zoe.Self(), subject))
		server.enter("kick " + subject)
		wantEnd(t, zoe.Conn, "kicked")

		zoe = welcomed(t, kind, address, subject)
		server.enter(fmt.Sprintf("ban %d\nban absent\nstorage.list", zoe.Self()))
		wantEnd(t, zoe.Conn, store.ErrBanned)
		server.await(`(?s)"absent", who is not here.*2 bans`)
		hosttest.Check(t, server.Process.Kill())
		_ = server.Wait()

		server, address = serve(t, dir, secured)
		wantEnd(t, kind.Connect(t, address, tokenOf(subject)), store.ErrBanned)
		server.await(`"player turned away".* cause=banned`)
		server.enter(fmt.Sprintf("unban %q\nunban stranger\nbans\nquit", subject))
		server.wantExit(0, `(?s)"stranger" is not banned.*1 bans\n.*"absent" since 2`)
		server, address = serve(t, dir, secured)
		if again := welcomed(t, kind, address, subject); again.Self() != zoe.Self() {
			t.Errorf("the id %d became %d", zoe.Self(), again.Self())
		}
		server.stop()
	})
}

func TestPlayersNeedAPermissionForEachOperation(t *testing.T) {
	t.Parallel()
	dir := withResource(t, `
		RegisterCommand("kick", function() print("the mode's own kick") end)
		RegisterCommand("die", function(source) CyberM.players.damage(source, 1000) end)`,
		map[string]string{"key": secret, "acl.json": `{"admin": ["*"], "moderator": ["command.kick"]}`})
	server, address := serve(t, dir, secured+" -acl acl.json")
	admin, moderator, guest := welcomed(t, hosttest.WebSocket, address, "admin"), welcomed(t, hosttest.WebSocket, address, "moderator"), welcomed(t, hosttest.WebSocket, address, "guest")
	for _, line := range []string{"status", "server.kick hunter2", "ban admin", "unban admin", "bans", "revive guest", "quit"} {
		typeLine(t, guest, line)
		name := strings.Fields(line)[0]
		server.await(`"command refused" player=\d+ subject=guest command=` + name + ` cause=permission_denied:command.` + strings.TrimPrefix(name, "server."))
	}
	typeLine(t, admin, "backup stolen.db")
	server.await(`subject=admin command=backup cause=unknown_command`)

	var heard strings.Builder
	admin.OnEvent = func(event core.Event) { fmt.Fprintf(&heard, "%s", event) }
	typeLine(t, guest, "die")
	typeLine(t, guest, "kick admin")
	server.await("the mode's own kick")
	typeLine(t, admin, "revive guest")
	admin.Until("the answer", func() bool { return strings.Contains(heard.String(), fmt.Sprint("revived ", guest.Self())) })
	server.enter("revive admin\nhelp")
	server.await(`(?s)not_dead.*server.kick <player>`)
	typeLine(t, moderator, "server.kick guest")
	wantEnd(t, guest.Conn, "kicked")
	typeLine(t, admin, "quit")
	if log := server.wantExit(0, `"command run" player=\d+ subject=moderator command=kick argument=guest`); strings.Contains(log, "hunter2") {
		t.Error("a refused command's arguments are in the log")
	}
}

// exported returns what storage.export writes, by kind, resource, subject and key.
func exported(t *testing.T, server *process, name string) map[string]string {
	server.enter("storage.export " + name)
	server.await(`exported to "` + name)
	records := map[string]string{}
	for line := range strings.Lines(string(hosttest.Must(os.ReadFile(filepath.Join(server.Dir, name))))) {
		var r store.Record
		hosttest.Check(t, json.Unmarshal([]byte(line), &r))
		summary := ""
		switch r.Kind {
		case "vehicles":
			summary = hosttest.Must(save.DecodeVehicle(r.Data)).Record
		case "players":
			stats, _ := hosttest.Must(save.DecodePlayer(r.Data)).Stats.Get()
			summary = fmt.Sprint(stats.Health.Value)
		case "values":
			summary = string(r.Data)
		}
		records[strings.Join([]string{r.Kind, r.Resource, r.Subject, r.Key}, "/")] = summary
	}
	return records
}

func TestStoredRecordsAreListedExportedAndPurged(t *testing.T) {
	t.Parallel()
	dir := withResource(t, `
		RegisterCommand("fill", function(source)
		  CyberM.vehicles.create{record = "van", key = "KV 1", position = {0, 0, 0}}
		  CyberM.storage.set("motd", "hi")
		  CyberM.storage.setPlayer(source, "cash", 5)
		  CyberM.players.damage(source, 10)
		  print("filled", source)
		end)`, map[string]string{"key": secret})
	server, address := serve(t, dir, secured)
	ann, bob := welcomed(t, hosttest.WebSocket, address, "ann"), welcomed(t, hosttest.WebSocket, address, "bob")
	for _, p := range []*hosttest.Player{ann, bob} {
		typeLine(t, p, "fill")
		server.await(fmt.Sprint(`filled\s`, p.Self()))
	}
	want := map[string]string{
		"vehicles/mode//KV 1": "van", "values/mode//motd": `"hi"`, "values/mode/ann/cash": "5", "values/mode/bob/cash": "5",
		"players//ann/": "90", "players//bob/": "90", "ids//ann/": "", "ids//bob/": "",
	}
	check := func(name string, gone ...string) {
		t.Helper()
		for _, key := range gone {
			delete(want, key)
		}
		if diff := cmp.Diff(want, exported(t, server, name)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	server.enter("storage.purge mode\nstorage.forget ann\nstorage.list mode")
	server.await(`(?s)stop mode first.*"ann" is in the world.*vehicles: "KV 1".*values: "cash" for "bob".*3 values of "mode".*4 records`)
	for name, cause := range map[string]string{"world.db": "file already exists", "nowhere/copy.db": "no such file"} {
		server.enter("backup " + name)
		server.await(`\| .*` + cause)
	}
	check("whole")

	server.enter("kick ann")
	server.await(`"player left".*subject=ann`)
	server.enter("storage.forget ann")
	check("forgotten", "values/mode/ann/cash", "players//ann/")
	server.enter("stop mode\nstorage.purge mode\nquit")
	server.wantExit(0, `deleted 3 records of "mode"`)
	server, _ = serve(t, dir, secured)
	check("purged", "vehicles/mode//KV 1", "values/mode//motd", "values/mode/bob/cash")
	server.stop()
}

func TestALiveBackupRestoresWholePurchases(t *testing.T) {
	t.Parallel()
	dir := motorsportFolder(t)
	server, address := serve(t, dir, secured)
	before := shop(t, dir, address, 300*time.Millisecond, func() {})
	const backups = 3
	for i := range backups {
		shop(t, dir, address, 150*time.Millisecond, func() { server.enter(fmt.Sprintf("backup copy %d.db", i)) })
	}
	ann := newCustomer(t, dir, address, "ann")
	plate := ann.ask("buy scooter", `bought (\w+)`)
	server.enter("backup last.db")
	server.await(`backed up to "last.db"`)
	ann.ask("buy scooter", `bought (\w+)`)
	wantNoErrors(t, server.stop())
	for i := range backups {
		if kept := audit(t, filepath.Join(dir, fmt.Sprintf("copy %d.db", i))); kept < max(before, 1) {
			t.Errorf("backup %d has %d purchases, after %d", i, kept, before)
		}
	}

	hosttest.Check(t, os.Rename(filepath.Join(dir, "last.db"), filepath.Join(dir, "world.db")))
	server, address = serve(t, dir, secured)
	restored := newCustomer(t, dir, address, "ann")
	restored.ask("balance", `You have 19600\.`)
	restored.ask("cars", plate+": scooter, out")
	if restored.Self() != ann.Self() {
		t.Errorf("the id %d became %d", ann.Self(), restored.Self())
	}
	shop(t, dir, address, 150*time.Millisecond, func() { wantNoErrors(t, server.stop()) })
	if all := audit(t, filepath.Join(dir, "world.db")); all <= before {
		t.Errorf("%d purchases became %d", before, all)
	}
}

func TestTheFirstReleasesFlagsServeItsStore(t *testing.T) {
	t.Parallel()
	chain, key, _ := newPair()
	dir := withResource(t, "", map[string]string{
		"world.db": string(hosttest.Must(os.ReadFile("../../store/testdata/served-v1.db"))),
		"cert":     chain, "priv": key, "key": secret, "acl.json": "{}", "map.obj": "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3",
	})
	server, _ := serve(t, dir, secured+" -acl acl.json -cert cert -cert-key priv -origin https://a.example -origin https://b.example"+
		" -max-connections 9 -max-per-address 3 -metrics 127.0.0.1:0 -terrain map.obj -terrain-y-up -terrain-cell 2 -terrain-height 50 -rate 60 -walk-speed 5")
	server.enter("storage.list")
	server.await(`(?s)2 players.*4 vehicles of "garage".*1 vehicles of "race".*7 records`)
	if records := exported(t, server, "all"); records["vehicles/garage//KV 204"] != "sedan" || records["players//alice/"] != "180" {
		t.Error(records)
	}
	server.stop()
}
