// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

//go:build !wasm

package abi

import (
	"cmp"
	"unsafe"

	"github.com/motorpool/motorpool/clients/internal/flat"
)

// Connect is [flat.Connect].
func Connect(client flat.ClientHandle, address *byte, addressLength uint32, token *byte, tokenLength uint32, certificates *byte, certificatesLength uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("address", address, addressLength),
		requiredUnlessEmpty("token", token, tokenLength),
		requiredUnlessEmpty("certificates", certificates, certificatesLength),
	)
	if err != nil {
		return err
	}
	return flat.Connect(client, copyString(address, addressLength), copyString(token, tokenLength), copyString(certificates, certificatesLength))
}

// ParseTerrain is [flat.ParseTerrain].
func ParseTerrain(name *byte, nameLength uint32, data *byte, dataCount uint32, options *flat.TerrainOptions, terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("name", name, nameLength),
		requiredUnlessEmpty("data", data, dataCount),
		required("options", options),
		required("terrain", terrain),
	)
	if err != nil {
		return err
	}
	*terrain, err = flat.ParseTerrain(copyString(name, nameLength), unsafe.Slice(data, dataCount), *options)
	return err
}
