package broker

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/motorpool/motorpool/node"
)

const (
	// entryInFlight is a replicated stream's refusal while it stores another entry of the log. That is no conflict:
	// it may be a rival's that will fail, or the writer's own last one, which the server acknowledges before it is done with it.
	entryInFlight jetstream.ErrorCode = 10164
	inFlightPause                     = 2 * time.Millisecond
)

// Stream holds logs, each on a subject of its own. Its methods wait for NATS, and any goroutine may call them.
type Stream struct {
	Seed uint64 // random, and chosen when the stream was made

	js     jetstream.JetStream
	stream jetstream.Stream
	prefix string
}

// Append adds an entry to a log if after is that of its last one, or 0 for an empty log.
// After any error but [node.ErrConflict], the entry may yet be stored.
func (s *Stream) Append(ctx context.Context, log string, after node.Sequence, data []byte) (node.Sequence, error) {
	for {
		sequence, err := s.publish(ctx, log, data, jetstream.WithExpectLastSequencePerSubject(uint64(after)))
		switch codeOf(err) {
		case jetstream.JSErrCodeStreamWrongLastSequence:
			return 0, node.ErrConflict
		case entryInFlight:
			time.Sleep(inFlightPause)
		default:
			return sequence, err
		}
	}
}

// codeOf returns the code with which JetStream has refused a request, or 0.
func codeOf(err error) jetstream.ErrorCode {
	var refusal *jetstream.APIError
	if errors.As(err, &refusal) {
		return refusal.ErrorCode
	}
	return 0
}

// Next returns a sequence that nobody else gets, by an empty entry in a log.
func (s *Stream) Next(ctx context.Context, log string) (node.Sequence, error) {
	return s.publish(ctx, log, nil)
}

func (s *Stream) publish(ctx context.Context, log string, data []byte, options ...jetstream.PublishOpt) (node.Sequence, error) {
	ack, err := s.js.Publish(ctx, s.prefix+log, data, append(options, jetstream.WithRetryAttempts(0))...)
	if err != nil {
		return 0, err
	}
	return node.Sequence(ack.Sequence), nil
}

// Read returns a log's entries after a sequence, and with an error those that it got.
// A leader that has just been deposed may not have the newest.
func (s *Stream) Read(ctx context.Context, log string, after node.Sequence) (entries []node.Entry, err error) {
	for {
		message, err := s.stream.GetMsg(ctx, uint64(after)+1, jetstream.WithGetMsgSubject(s.prefix+log))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return entries, nil
		}
		if err != nil {
			return entries, err
		}
		after = node.Sequence(message.Sequence)
		entries = append(entries, node.Entry{Sequence: after, Data: message.Data})
	}
}

// Trim deletes a log's entries before a sequence.
func (s *Stream) Trim(ctx context.Context, log string, before node.Sequence) error {
	if before <= 1 { // to JetStream, these mean everything
		return nil
	}
	return s.stream.Purge(ctx, jetstream.WithPurgeSubject(s.prefix+log), jetstream.WithPurgeSequence(uint64(before)))
}

// Leader returns the name of the server that leads the stream, or "" during an election.
func (s *Stream) Leader(ctx context.Context) (string, error) {
	fresh, err := s.js.Stream(ctx, s.stream.CachedInfo().Config.Name)
	if err != nil || fresh.CachedInfo().Cluster == nil {
		return "", err
	}
	return fresh.CachedInfo().Cluster.Leader, nil
}
