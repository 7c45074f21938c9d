package dedicated

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/pem"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/motorpool/motorpool/host/internal/textfile"
)

// certificatePoll is the time between two readings of the files.
const certificatePoll = time.Second

// certificate follows a pair of PEM files.
type certificate struct {
	chainPath, keyPath string
	current            atomic.Pointer[tls.Config]
	inUse, lastRead    pemPair
}

type pemPair struct{ chain, key string }

// loadCertificate returns a configuration whose handshakes use the newest good pair, until ctx ends.
func loadCertificate(ctx context.Context, chainPath, keyPath string, log *slog.Logger) (*tls.Config, error) {
	c := &certificate{chainPath: chainPath, keyPath: keyPath}
	files, err := c.read()
	if err != nil {
		return nil, err
	}
	first, err := c.parse(files)
	if err != nil {
		return nil, err
	}
	c.use(files, first)
	go c.follow(ctx, log)
	config := c.current.Load().Clone()
	config.GetConfigForClient = func(*tls.ClientHelloInfo) (*tls.Config, error) { return c.current.Load(), nil }
	return config, nil
}

// read takes files with a byte-order mark, behind which package pem would miss the first block.
func (c *certificate) read() (pemPair, error) {
	const maxFile = 1 << 20
	chain, chainErr := textfile.Load(c.chainPath, maxFile)
	key, keyErr := textfile.Load(c.keyPath, maxFile)
	return pemPair{chain, key}, cmp.Or(chainErr, keyErr)
}

func (c *certificate) parse(files pemPair) (tls.Certificate, error) {
	pair, err := tls.X509KeyPair([]byte(files.chain), []byte(files.key))
	if err != nil {
		return pair, fmt.Errorf("%s and %s: %w", c.chainPath, c.keyPath, err)
	}
	return pair, nil
}

func (c *certificate) use(files pemPair, pair tls.Certificate) {
	c.inUse = files
	c.current.Store(&tls.Config{Certificates: []tls.Certificate{pair}})
}

func (c *certificate) follow(ctx context.Context, log *slog.Logger) {
	var logged string
	for ticks := time.Tick(certificatePoll); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		switch renewed, err := c.renew(); {
		case renewed:
			logged = ""
			log.Info("certificate renewed", "expires", c.current.Load().Certificates[0].Leaf.NotAfter)
		case err != nil && err.Error() != logged:
			logged = err.Error()
			log.Warn("the old certificate stays in use", "cause", err)
		}
	}
}

// renew takes new files only once two readings agree, as a chain may be written one certificate at a time.
func (c *certificate) renew() (renewed bool, err error) {
	files, err := c.read()
	settled := files == c.lastRead
	c.lastRead = files
	if !settled || files == c.inUse {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	pair, err := c.parse(files)
	if err != nil {
		return false, err
	}
	if endsInsideBlock([]byte(files.chain)) {
		return false, errors.New("the new chain is cut short")
	}
	if now := time.Now(); now.Before(pair.Leaf.NotBefore) || now.After(pair.Leaf.NotAfter) {
		return false, fmt.Errorf("the new one is valid from %v to %v", pair.Leaf.NotBefore, pair.Leaf.NotAfter)
	}
	c.use(files, pair)
	return true, nil
}

// endsInsideBlock finds what package tls skips in silence.
func endsInsideBlock(text []byte) bool {
	for {
		block, rest := pem.Decode(text)
		if block == nil {
			return bytes.HasPrefix(rest, []byte("-")) || bytes.Contains(rest, []byte("\n-"))
		}
		text = rest
	}
}
