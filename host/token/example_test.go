package token_test

import (
	"crypto/rand"
	"fmt"
	"log"
	"time"

	"github.com/motorpool/motorpool/host/token"
)

// A login service issues a token, and the game server verifies it with the same key.
func Example() {
	key, err := token.NewKey(rand.Text() + rand.Text())
	if err != nil {
		log.Fatal(err)
	}
	issued, err := key.Issue("account:42", time.Now().Add(time.Minute))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(key.Verify(issued))
	// Output: account:42 <nil>
}
