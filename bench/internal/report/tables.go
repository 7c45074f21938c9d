package report

import (
	"fmt"
	"strings"

	"github.com/motorpool/motorpool/bench/internal/api"
)

const opUnit = "ns/op"

// table returns its header and then its rows.
type table func(*figures) [][]string

// tables returns each table by its name in the page.
func tables() map[string]table {
	return map[string]table{
		"races": racesTable, "solver-accuracy": solverAccuracyTable, "fleet-sizes": fleetSizesTable,
		"own-physics": ownPhysicsTable, "levels": levelsTable,
		"uniform": cityTable("uniform"), "downtown": cityTable("downtown"),
		"stretch": stretchTable, "memory": memoryTable, "receive": receiveTable, "ratios": ratiosTable, "drawn": drawnTable,
		"haulage": haulageTable, "simulated-rigs": simulatedRigsTable, "people": peopleTable,
		"changes": changesTable, "reads": readsTable, "lua": luaTable, "bad-days": badDaysTable, "square": squareTable, "crowd": crowdTable,
		"players": playersTable, "snapshots": snapshotsTable, "queries": queriesTable, "sockets": socketsTable,
	}
}

func (f *figures) atBothSizes(op, via, unit string) []string {
	row := fmt.Sprintf("API/op=%s/via=%s/vehicles=", op, via)
	return []string{f.time(ours(row+"100"), unit), f.time(ours(row+"100000"), unit)}
}

func changesTable(f *figures) [][]string {
	rows := [][]string{{"Operation", "Direct, 100", "Direct, 100,000", "Wire, 100", "Wire, 100,000"}}
	for _, op := range api.Changes() {
		rows = append(rows, append(append([]string{op}, f.atBothSizes(op, "direct", opUnit)...), f.atBothSizes(op, "wire", opUnit)...))
	}
	return rows
}

func readsTable(f *figures) [][]string {
	rows := [][]string{{"Operation", "100", "100,000"}}
	for _, op := range append(api.Reads(), "idle-tick") {
		rows = append(rows, append([]string{op}, f.atBothSizes(op, "wire", opUnit)...))
	}
	for _, op := range []string{"list-all", "snapshot", "load", "replica-receive", "replica-draw"} {
		rows = append(rows, append([]string{op + ", for each vehicle"}, f.atBothSizes(op, "wire", "ns/vehicle")...))
	}
	return rows
}

func luaTable(f *figures) [][]string {
	rows := [][]string{{"Lua call", "100", "100,000"}}
	for _, call := range []string{"isDoorOpen(id, 0)", "get(id)", "setDoorMask(id, i % 2)"} {
		name := "Call/" + strings.ReplaceAll(call, " ", "_")
		rows = append(rows, []string{"`" + call + "`", f.time(name+"/100_vehicles", opUnit), f.time(name+"/100000_vehicles", opUnit)})
	}
	return rows
}

func badDaysTable(f *figures) [][]string {
	rows := [][]string{{"Day", "Worst tick", "Median tick"}}
	for _, day := range [][2]string{
		{"joins", "2,000 drivers join downtown in one tick"},
		{"square", "500 drivers join in one square"},
		{"buckets", "2,000 drivers join, each in a bucket of its own, all at one place"},
		{"close", "An owner of 50,000 vehicles closes, in sight of the uniform scene's drivers"},
	} {
		name := ours("BadDay/day=" + day[0])
		rows = append(rows, []string{day[1], f.time(name, "ns/worst-tick"), f.time(name, "ns/median-tick")})
	}
	return rows
}

func crowdTable(f *figures) [][]string {
	rows := [][]string{{"All the players in one spot, in one tick", "1,024", "2,048"}}
	for _, day := range [][2]string{{"leave", "Leave"}, {"one-bucket", "Move to one other bucket"}, {"own-buckets", "Move to a bucket each"}} {
		worst := func(players string) string {
			return f.time(ours("BadDay/day="+day[0]+"/players="+players), "ns/worst-tick")
		}
		rows = append(rows, []string{day[1], worst("1024"), worst("2048")})
	}
	return rows
}

func squareTable(f *figures) [][]string {
	name := ours("BadDay/day=square")
	return [][]string{
		{"In the square, over 10 s", "Measured"},
		{"The most that any viewer is sent, a second", f.bytes(name, "B/s-most")},
		{"The longest wait between two updates of a vehicle, for every 25th viewer", rounded(f.get(name, "ms-longest-gap")) + " ms"},
	}
}

func playersTable(f *figures) [][]string {
	row := func(title, name string) []string {
		return []string{title, f.time(name+"/100", opUnit), f.time(name+"/10000", opUnit)}
	}
	return [][]string{
		{"Players", "100", "10,000"},
		row("An idle tick of a world", "IdlePlayersTick"),
		row("A hit in a world, sent to four viewers", "HitAmongPlayers"),
		row("An idle tick of package `stats` alone", "TickIdle"),
		row("A hit in `stats` alone, on each player in turn", "Hit"),
		{"A 20 Hz tick of `stats` while everyone regenerates", "", f.time("Tick10000Regenerating", opUnit)},
	}
}

func snapshotsTable(f *figures) [][]string {
	return [][]string{
		{"10,000 vehicles", "The world is held up for"},
		{"A snapshot of downtown", f.time(ours("Downtown/op=snapshot"), opUnit)},
		{"A snapshot in which every car has dents, seat points and a prop", f.time("SnapshotOfDentedCars", opUnit)},
		{"The median downtown tick, for comparison", f.time(ours("Downtown/op=tick"), opUnit)},
	}
}

func queriesTable(f *figures) [][]string {
	rows := [][]string{{"`Near`", "Finds", "Among 100", "Among 100,000"}}
	for _, query := range [][2]string{
		{"bucket=0/radius=50", "50 m"}, {"bucket=0/radius=150", "150 m"}, {"bucket=1/radius=100000", "100 km, in a bucket of ten"},
	} {
		few, many := "Near/vehicles=100/"+query[0], "Near/vehicles=100000/"+query[0]
		rows = append(rows, []string{query[1], fmt.Sprintf("%.0f", f.get(few, "found")), f.time(few, opUnit), f.time(many, opUnit)})
	}
	return rows
}
