// Package flat is the replica as handles, plain records and calls that any language can make.
//
// It is also the one description of the bindings. Each exported function becomes a call, and each exported type a
// record or a named number, in C, C# and TypeScript, with its doc comment. So write those comments for all three.
//
// A call returns an error, and at most one value before it. It takes numbers, strings, records, slices and a last
// [Buffer]. One whose name starts with Find may return [status.Absent]. Those in files that are not built for wasm are
// left out of TypeScript. A record holds no pointer, and its embedded fields become its own.
//
// A directive says what kind of number a type is:
//
//	//flat:enum         one of its constants
//	//flat:flags        a set of its constants
//	//flat:id           names something, so TypeScript keeps it apart from other numbers
//	//flat:bigint       needs all 64 bits, which a JavaScript number lacks
//	//flat:nanoseconds  an instant or a span
package flat

//go:generate go run ../generate ../..
