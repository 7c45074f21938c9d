// Sandbox serves an island to drive, sail and fly in, on loopback.
//
// Each browser tab is a real client: it runs the replica and the game as wasm,
// which this program builds as it starts, and joins over a WebSocket.
//
//	go run ./examples/sandbox [-port N] [-vehicle FILE]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/motorpool/motorpool/examples/sandbox/server"
	"github.com/motorpool/motorpool/examples/sandbox/site"
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 0, "to listen on; by default any that is free")
	file := flag.String("vehicle", "", "a JSON `file` with one more vehicle's definition")
	if flag.Parse(); flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; see -help", flag.Arg(0))
	}
	if err := run(*port, *file); err != nil {
		log.Fatal(err)
	}
}

func run(port int, file string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	kinds, err := server.LoadKinds(file)
	if err != nil {
		return err
	}
	log.Print("Building the page's wasm, which is slow only the first time")
	wasm, err := site.BuildWasm(ctx)
	if err != nil {
		return err
	}
	host, err := server.Listen(kinds)
	if err != nil {
		return err
	}
	web, err := site.Listen(port, host, wasm)
	if err != nil {
		return err
	}
	fmt.Println(web.URL)
	return errors.Join(host.Run(ctx), web.Close())
}
