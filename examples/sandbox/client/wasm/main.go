//go:build js && wasm

// Wasm gives package client to the page's worker, as the global function newClient.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/client"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
)

func main() {
	js.Global().Set("newClient", js.FuncOf(newClient))
	select {}
}

// check ends the program on an error, which the worker reports.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

// newClient takes the scene as JSON and a function that sends a packet, and returns the client's methods.
func newClient(_ js.Value, args []js.Value) any {
	var scene shared.Scene
	check(json.Unmarshal([]byte(args[0].String()), &scene))
	send, byteArray := args[1], js.Global().Get("Uint8Array")
	c, err := client.New(&scene, func(packet []byte) {
		bytes := byteArray.New(len(packet))
		js.CopyBytesToJS(bytes, packet)
		send.Invoke(bytes)
	})
	check(err)
	clock := core.SystemClock()
	// method plays the steps that are due before each call, so that a packet or a key counts from when it came.
	method := func(do func(argument js.Value) any) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			check(c.Advance(clock.Now()))
			return do(append(args, js.Undefined())[0])
		})
	}
	return map[string]any{
		"advance": method(func(js.Value) any { return nil }),
		"receive": method(func(bytes js.Value) any {
			packet := make([]byte, bytes.Length())
			js.CopyBytesToGo(packet, bytes)
			c.Receive(packet)
			return nil
		}),
		"hold":    method(fromJSON(c.Hold)),
		"hide":    method(fromJSON(c.SetHidden)),
		"command": method(fromJSON(c.Command)),
		"frame": method(func(js.Value) any {
			text, err := json.Marshal(c.Frame())
			check(err)
			return string(text)
		}),
	}
}

// fromJSON lets a function take its argument as JSON.
func fromJSON[T any](do func(T)) func(js.Value) any {
	return func(text js.Value) any {
		var argument T
		check(json.Unmarshal([]byte(text.String()), &argument))
		do(argument)
		return nil
	}
}
