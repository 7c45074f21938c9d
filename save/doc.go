// Package save is the format that a world's vehicles, one vehicle, or one
// player are stored in: versioned JSON under a checksum.
//
// Encoding touches no world, so it may run on any goroutine. Whatever is
// encoded decodes to an equal value, to the last bit of every number. Both
// directions refuse a bad value, and name the vehicle and the field.
//
// To change a save by hand, replace the value of its checksum with "edited".
// Every other check still applies.
package save
