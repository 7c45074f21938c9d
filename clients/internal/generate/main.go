// Generate writes the C, C# and TypeScript declarations of package flat, and the Go that exports it.
// Its argument is the folder of the clients module.
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns each generated file by its path in the module.
func generate() (map[string][]byte, error) {
	d, err := describe()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{
		"native/motorpool.h":                    cHeader(d),
		"native/exports.c":                      cExports(d),
		"csharp/Motorpool/Generated/Enums.cs":   csharpEnums(d),
		"csharp/Motorpool/Generated/Records.cs": csharpRecords(d),
		"csharp/Motorpool/Generated/Result.cs":  csharpResult(d),
		"csharp/Motorpool/Generated/Client.cs":  csharpClass(d, "Client"),
		"csharp/Motorpool/Generated/Terrain.cs": csharpClass(d, "Terrain"),
		"csharp/Motorpool/Generated/Native.cs":  csharpExterns(d),
		"web/src/flat/records.ts":               typescriptRecords(d),
		"web/src/flat/codecs.ts":                typescriptCodecs(d),
		"web/src/flat/calls.ts":                 typescriptCalls(d),
	}
	for name, source := range goShims(d) {
		if files[name], err = source.formatted(); err != nil {
			return nil, err
		}
	}
	return files, nil
}
