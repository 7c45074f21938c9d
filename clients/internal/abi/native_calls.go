// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

//go:build !wasm

package abi
