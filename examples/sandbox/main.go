// Sandbox serves an island to drive, sail and fly in, on loopback.
//
// Each browser tab is a player. Its replica runs in this process, at the far
// end of a simulated link, and the page only draws and sends keys.
//
//	go run ./examples/sandbox [-port N] [-vehicle FILE]
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 0, "to listen on; by default any that is free")
	file := flag.String("vehicle", "", "a JSON `file` with one more vehicle's definition")
	if flag.Parse(); flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; see -help", flag.Arg(0))
	}
	log.Fatal(run(*port, *file))
}

func run(port int, file string) error {
	kinds, err := loadKinds(file)
	if err != nil {
		return err
	}
	g, err := newGame(kinds)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return err
	}
	s := &server{game: g}
	go s.keepTime()
	fmt.Printf("http://%s\n", listener.Addr())
	web := http.Server{Handler: s.handler(listener.Addr().(*net.TCPAddr).Port), ReadHeaderTimeout: patience, IdleTimeout: time.Minute}
	return web.Serve(listener)
}
