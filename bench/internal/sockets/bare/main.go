// Command bare is a plain loop on a transport's library: it sends packets of recorded sizes, and reads and drops what comes.
//
//	bare server|clients quic|ws HOST:PORT < TRAFFIC
//
// It prints a line once it listens, or once all clients have joined. On SIGINT it prints the bytes a second that it has read since.
package main

import (
	"encoding/gob"
	"fmt"
	"log"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"time"

	"github.com/motorpool/motorpool/bench/internal/sockets/traffic"
	"github.com/motorpool/motorpool/wire"
)

// link is one connection.
type link interface {
	send(packet []byte) error
	receive() (size int, err error)
}

type network interface {
	listen(address string, accept func(link)) error
	dial(address string) (link, error)
}

var (
	zeros    [wire.MaxServerPacket]byte
	received atomic.Int64 // bytes
)

func main() {
	var connections []traffic.Connection
	if err := gob.NewDecoder(os.Stdin).Decode(&connections); err != nil {
		log.Fatal(err)
	}
	start := map[string]func(network, string, []traffic.Connection) error{"server": serve, "clients": connect}[os.Args[1]]
	library := map[string]network{"quic": quicNetwork{}, "ws": webSocketNetwork{}}[os.Args[2]]
	if err := start(library, os.Args[3], connections); err != nil {
		log.Fatal(err)
	}
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)
	received.Store(0)
	began := time.Now()
	fmt.Println("ready")
	<-interrupt
	fmt.Println(float64(received.Load()) / time.Since(began).Seconds())
}

// serve writes to every client from one goroutine, once a tick.
func serve(library network, address string, connections []traffic.Connection) error {
	var mutex sync.Mutex
	var clients []link
	go everyTick(func(tick int) {
		mutex.Lock()
		defer mutex.Unlock()
		for i, client := range clients {
			sendAll(client, connections[i].ToClient[tick])
		}
	})
	return library.listen(address, func(client link) {
		mutex.Lock()
		defer mutex.Unlock()
		clients = append(clients, client)
		go drain(client)
	})
}

// connect joins clients 10 ms apart, each with a tick of its own, as the bots do.
func connect(library network, address string, connections []traffic.Connection) error {
	for i := range connections {
		server, err := library.dial(address)
		if err != nil {
			return err
		}
		go drain(server)
		go everyTick(func(tick int) { sendAll(server, connections[i].ToServer[tick]) })
		time.Sleep(10 * time.Millisecond)
	}
	return nil
}

func everyTick(do func(tick int)) {
	tick := 0
	for range time.Tick(traffic.Tick) {
		do(tick % traffic.Ticks)
		tick++
	}
}

func sendAll(to link, sizes []int) {
	for _, size := range sizes {
		_ = to.send(zeros[:size]) // a failure shows in the bytes that arrive
	}
}

func drain(from link) {
	for {
		size, err := from.receive()
		if err != nil {
			return
		}
		received.Add(int64(size))
	}
}
