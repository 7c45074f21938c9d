//go:build unix

package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/internal/tlsconfig"
	"github.com/motorpool/motorpool/host/token"
	"github.com/motorpool/motorpool/host/transport"
)

// newPair returns the PEM files of a certificate with a new key, and a client's configuration that trusts it alone.
func newPair() (chain, key string, trust *tls.Config) {
	pair := hosttest.Must(new(tlsconfig.SelfSigned).At(time.Now()))
	chain = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]}))
	key = string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: hosttest.Must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))}))
	trust = &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AppendCertsFromPEM([]byte(chain))
	return chain, key, trust
}

func TestARenewedCertificateIsServedOnceItIsWhole(t *testing.T) {
	t.Parallel()
	const flags = "-cert cert -cert-key priv -token-key key"
	oldChain, oldKey, trustsOld := newPair()
	newChain, newKey, trustsNew := newPair()
	dir := folder(t, map[string]string{"cert": oldChain, "priv": oldKey, "key": secret})
	write := func(name, text string) {
		hosttest.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	server, address := serve(t, dir, flags)
	dial := func(kind hosttest.Transport, subject string, trust *tls.Config) *transport.Conn {
		t.Helper()
		conn, err := kind.Dial(t.Context(), address, hosttest.Must(hosttest.Must(token.NewKey(secret)).Issue(subject, time.Now().Add(time.Hour))), trust)
		hosttest.Check(t, err)
		t.Cleanup(func() { conn.Close(nil) })
		return conn
	}

	write("priv", newKey)
	server.await(`old certificate stays.*does not match`)
	write("cert", newChain+oldChain[:200])
	server.await(`old certificate stays.*cut short`)
	dial(hosttest.WebSocket, "bob", trustsOld)
	early := dial(hosttest.QUIC, "ann", trustsOld)
	write("cert", newChain)
	server.await("certificate renewed")
	dial(hosttest.WebSocket, "bob", trustsNew)
	dial(hosttest.WebTransport, "dan", trustsNew)
	late := dial(hosttest.QUIC, "cid", trustsNew)
	if core.CodeOf(early.Err()) != core.ErrHelloRequired { // which a slow machine may reach
		hosttest.Check(t, early.Err())
	}

	hosttest.Check(t, server.Process.Kill())
	_ = server.Wait()
	server = start(t, dir, "serve -listen "+address+" "+flags)
	hosttest.Eventually(t, "the end", func() bool { return late.Err() != nil })
	if core.CodeOf(late.Err()) != "reset" {
		t.Errorf("it ended with %v", late.Err())
	}
	server.stop()
}
