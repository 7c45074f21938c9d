package token_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/token"
)

const secret = "0123456789abcdef0123456789abcdef"

func TestOnlyATimelyTokenSignedWithTheKeyIsAccepted(t *testing.T) {
	key, later := hosttest.Must(token.NewKey(secret)), time.Now().Add(time.Hour)
	sign := func(method jwt.SigningMethod, with any, claim string, value any) string {
		claims := jwt.MapClaims{"sub": "alice", "aud": "motorpool", "exp": later.Unix()}
		if claims[claim] = value; value == nil {
			delete(claims, claim)
		}
		return hosttest.Must(jwt.NewWithClaims(method, claims).SignedString(with))
	}
	with := func(claim string, value any) string {
		return sign(jwt.SigningMethodHS256, []byte(secret), claim, value)
	}
	alice, admin := hosttest.Must(key.Issue("alice", later)), hosttest.Must(key.Issue("admin", later))
	for name, c := range map[string]struct {
		token string
		want  error
	}{
		"ours":                {alice, nil},
		"with a line's end":   {alice + "\r\n", nil},
		"another service's":   {with("iss", "accounts"), nil},
		"missing":             {"", token.ErrMissing},
		"expired":             {hosttest.Must(key.Issue("alice", time.Now().Add(-time.Second))), token.ErrExpired},
		"garbage":             {"a.b.c", token.ErrInvalid},
		"another key's":       {sign(jwt.SigningMethodHS256, []byte(secret+"x"), "", nil), token.ErrInvalid},
		"with swapped claims": {admin[:strings.LastIndex(admin, ".")] + alice[strings.LastIndex(alice, "."):], token.ErrInvalid},
		"unsigned":            {sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "", nil), token.ErrInvalid},
		"another method's":    {sign(jwt.SigningMethodHS512, []byte(secret), "", nil), token.ErrInvalid},
		"never expiring":      {with("exp", nil), token.ErrInvalid},
		"not valid yet":       {with("nbf", later.Unix()), token.ErrInvalid},
		"another audience's":  {with("aud", "shop"), token.ErrInvalid},
		"nobody's":            {with("sub", nil), token.ErrInvalid},
		"a two-line subject":  {with("sub", "alice\nadmin"), token.ErrInvalid},
	} {
		if subject, err := key.Verify(c.token); !errors.Is(err, c.want) || (subject == "alice") != (c.want == nil) {
			t.Errorf("%s: %q and %v, want %v", name, subject, err, c.want)
		}
	}
	if _, err := new(token.Key).Verify(sign(jwt.SigningMethodHS256, []byte{}, "", nil)); !errors.Is(err, token.ErrInvalid) {
		t.Errorf("the zero key: %v", err)
	}
}

func TestKeyFilesLoadAlikeAndAreNeverReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token.key")
	hosttest.Check(t, token.CreateKey(path))
	issued := hosttest.Must(hosttest.Must(token.LoadKey(path)).Issue("alice", time.Now().Add(time.Hour)))
	if err := token.CreateKey(path); !errors.Is(err, fs.ErrExist) {
		t.Errorf("creating it again: %v", err)
	}
	text := strings.TrimSpace(string(hosttest.Must(os.ReadFile(path))))
	hosttest.Check(t, os.WriteFile(path, []byte("\ufeff"+text+"\r\n"), 0o600))
	hosttest.Must(hosttest.Must(token.LoadKey(path)).Verify(issued))
	hosttest.Check(t, os.WriteFile(path, []byte("hunter2\n"), 0o600))
	if _, err := token.LoadKey(path); !strings.HasSuffix(fmt.Sprint(err), "token.key: invalid: the key has 7 bytes, and needs at least 32") {
		t.Errorf("a short key: %v", err)
	}
}

func TestAPrintedKeyHidesItsSecret(t *testing.T) {
	holder := struct{ key token.Key }{hosttest.Must(token.NewKey(secret))}
	if text := fmt.Sprintf("%v %+v %#v", holder, holder, holder); strings.Contains(text, secret[:16]) || strings.Contains(text, "48 49 50") {
		t.Error(text)
	}
}
