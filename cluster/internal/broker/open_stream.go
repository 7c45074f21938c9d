package broker

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// A stream's metadata.
const (
	formatKey = "motorpool.format"
	format    = "1"
	seedKey   = "motorpool.seed"
)

// JetStream's errors that end once its servers have found each other, and which nats.go does not name.
const (
	clusterNoPeers      jetstream.ErrorCode = 10005
	clusterNotAvailable jetstream.ErrorCode = 10008
)

const (
	attemptTimeout = 2 * time.Second
	attemptPause   = 100 * time.Millisecond
)

// openStream finds or makes a stream, and tries again while JetStream has no leader.
func openStream(ctx context.Context, js jetstream.JetStream, cluster, kind string, replicas int) (*Stream, error) {
	prefix := cluster + "." + kind + "."
	wanted := jetstream.StreamConfig{
		Name:     cluster + "_" + kind,
		Subjects: []string{prefix + "*"},
		Replicas: replicas,
		Discard:  jetstream.DiscardNew,
		Metadata: map[string]string{formatKey: format, seedKey: strconv.FormatUint(rand.Uint64(), 10)},
	}
	for {
		stream, err := findOrCreate(ctx, js, wanted)
		if err == nil {
			seed, err := checkStream(stream.CachedInfo().Config, wanted)
			return &Stream{js: js, stream: stream, prefix: prefix, Seed: seed}, err
		}
		if !isPassing(err) {
			return nil, err
		}
		select {
		case <-time.After(attemptPause):
		case <-ctx.Done():
			return nil, err
		}
	}
}

// findOrCreate never updates a stream, as its operator may have scaled or moved it.
func findOrCreate(ctx context.Context, js jetstream.JetStream, config jetstream.StreamConfig) (jetstream.Stream, error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	stream, err := js.Stream(ctx, config.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return js.CreateStream(ctx, config)
	}
	return stream, err
}

func isPassing(err error) bool {
	code := codeOf(err)
	if code == 0 {
		return !isDisabled(err)
	}
	return slices.Contains([]jetstream.ErrorCode{clusterNoPeers, clusterNotAvailable, jetstream.JSErrCodeStreamNameInUse}, code)
}

// checkStream returns a stream's seed, or refuses a stream that is somebody else's or that could forget entries.
func checkStream(found, wanted jetstream.StreamConfig) (seed uint64, err error) {
	seed, seedErr := strconv.ParseUint(found.Metadata[seedKey], 10, 64)
	switch {
	case seedErr != nil || !slices.Equal(found.Subjects, wanted.Subjects):
		return 0, ErrStream.Because("the stream %s is not a motorpool cluster's; choose another name for the cluster", found.Name)
	case found.Metadata[formatKey] != format:
		return 0, ErrStream.Because("the stream %s has format %q, and this version reads %s", found.Name, found.Metadata[formatKey], format)
	case found.MaxAge > 0 || found.MaxMsgsPerSubject > 0 || found.Discard != jetstream.DiscardNew || found.Retention != jetstream.LimitsPolicy:
		return 0, ErrStream.Because("the stream %s would drop entries: it must have limits retention, discard new, and no limit on age or for each subject", found.Name)
	case found.Storage != jetstream.FileStorage || found.PersistMode == jetstream.AsyncPersistMode:
		return 0, ErrStream.Because("the stream %s must be stored in files, and not asynchronously", found.Name)
	}
	return seed, nil
}
