package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/broker"
	"github.com/motorpool/motorpool/cluster/internal/natsfarm"
	"github.com/motorpool/motorpool/node"
)

const (
	writers      = 32
	capacityTime = 3 * time.Second
)

// printCapacity measures the stream that has all regions' logs, with entries like a crossing and like a busy checkpoint.
func printCapacity() error {
	folder, err := os.MkdirTemp("", "motorpool-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	farm, err := natsfarm.Start(folder, *natsServers)
	if err != nil {
		return err
	}
	defer farm.Close()
	b, err := broker.Open(context.Background(), broker.Config{URL: farm.URL(), Cluster: "motorpool", Log: slog.Default()})
	if err != nil {
		return err
	}
	defer b.Conn.Close()
	fmt.Println("\n| Entry, kB | Appends a second | MB a second |\n|---|---|---|")
	for _, size := range []int{1_000, 100_000} {
		rate, err := appendRate(b.Logs, size)
		if err != nil {
			return err
		}
		fmt.Printf("| %d | %.0f | %.1f |\n", size/1000, rate, rate*float64(size)/1e6)
	}
	return nil
}

// appendRate returns the appends a second of writers who each wait for their last, as regions do.
func appendRate(logs *broker.Stream, size int) (float64, error) {
	var stored atomic.Int64
	var running sync.WaitGroup
	failures := make([]error, writers)
	entry, began := make([]byte, size), time.Now()
	for i := range writers {
		running.Go(func() {
			log := fmt.Sprint(size, "-", i)
			for last := node.Sequence(0); failures[i] == nil && time.Since(began) < capacityTime; stored.Add(1) {
				last, failures[i] = logs.Append(context.Background(), log, last, entry)
			}
		})
	}
	running.Wait()
	return float64(stored.Load()) / time.Since(began).Seconds(), errors.Join(failures...)
}
