// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

//go:build wasip1

package main

import (
	"unsafe"

	"github.com/motorpool/motorpool/clients/internal/abi"
	"github.com/motorpool/motorpool/clients/internal/flat"
)

//go:wasmexport newBlockGrid
func newBlockGrid(size float64, extent unsafe.Pointer, palette unsafe.Pointer, paletteCount uint32, parts unsafe.Pointer, partsCount uint32, terrain unsafe.Pointer) int32 {
	return report(abi.NewBlockGrid(size, (*flat.BlockRange)(extent), (*flat.Block)(palette), paletteCount, (*flat.BlockPart)(parts), partsCount, (*flat.TerrainHandle)(terrain)))
}

//go:wasmexport setBlocks
func setBlocks(terrain uint32, cells unsafe.Pointer, indexes unsafe.Pointer, indexesCount uint32) int32 {
	return report(abi.SetBlocks(flat.TerrainHandle(terrain), (*flat.BlockRange)(cells), (*byte)(indexes), indexesCount))
}

//go:wasmexport setSweep
func setSweep(client uint32, hasSweep bool) int32 {
	return report(abi.SetSweep(flat.ClientHandle(client), sweepIf(hasSweep)))
}

//go:wasmexport castAtTerrain
func castAtTerrain(terrain uint32, up uint32, cast unsafe.Pointer, hit unsafe.Pointer) int32 {
	return report(abi.CastAtTerrain(flat.TerrainHandle(terrain), flat.Up(up), (*flat.Cast)(cast), (*flat.Hit)(hit)))
}

//go:wasmexport findModelHit
func findModelHit(client uint32, vehicle float64, cast unsafe.Pointer, modelHit unsafe.Pointer) int32 {
	return report(abi.FindModelHit(flat.ClientHandle(client), flat.VehicleID(vehicle), (*flat.Cast)(cast), (*flat.ModelHit)(modelHit)))
}

//go:wasmexport newChunks
func newChunks(terrain unsafe.Pointer) int32 {
	return report(abi.NewChunks((*flat.TerrainHandle)(terrain)))
}

//go:wasmexport setChunk
func setChunk(terrain uint32, key uint32, part uint32) int32 {
	return report(abi.SetChunk(flat.TerrainHandle(terrain), key, flat.TerrainHandle(part)))
}

//go:wasmexport newClient
func newClient(config unsafe.Pointer, standIn unsafe.Pointer, standInLength uint32, client unsafe.Pointer) int32 {
	return report(abi.NewClient((*flat.Config)(config), (*byte)(standIn), standInLength, (*flat.ClientHandle)(client)))
}

//go:wasmexport freeClient
func freeClient(client uint32) int32 {
	return report(abi.FreeClient(flat.ClientHandle(client)))
}

//go:wasmexport setTime
func setTime(client uint32, now float64) int32 {
	return report(abi.SetTime(flat.ClientHandle(client), flat.Instant(now)))
}

//go:wasmexport receive
func receive(client uint32, packet unsafe.Pointer, packetCount uint32) int32 {
	return report(abi.Receive(flat.ClientHandle(client), (*byte)(packet), packetCount))
}

//go:wasmexport replay
func replay(client uint32) int32 {
	return report(abi.Replay(flat.ClientHandle(client)))
}

//go:wasmexport tick
func tick(client uint32, controls unsafe.Pointer, frame unsafe.Pointer, capacity uint32, size unsafe.Pointer) int32 {
	return report(abi.Tick(flat.ClientHandle(client), (*flat.Controls)(controls), (*byte)(frame), capacity, (*uint32)(size)))
}

//go:wasmexport poll
func poll(client uint32, frame unsafe.Pointer, capacity uint32, size unsafe.Pointer) int32 {
	return report(abi.Poll(flat.ClientHandle(client), (*byte)(frame), capacity, (*uint32)(size)))
}

//go:wasmexport findModel
func findModel(client uint32, vehicle float64, found unsafe.Pointer, capacity uint32, size unsafe.Pointer) int32 {
	return report(abi.FindModel(flat.ClientHandle(client), flat.VehicleID(vehicle), (*byte)(found), capacity, (*uint32)(size)))
}

//go:wasmexport findPlayer
func findPlayer(client uint32, player uint64, found unsafe.Pointer, capacity uint32, size unsafe.Pointer) int32 {
	return report(abi.FindPlayer(flat.ClientHandle(client), flat.PlayerID(player), (*byte)(found), capacity, (*uint32)(size)))
}

//go:wasmexport findDrawnPerson
func findDrawnPerson(client uint32, player uint64, drawnPerson unsafe.Pointer) int32 {
	return report(abi.FindDrawnPerson(flat.ClientHandle(client), flat.PlayerID(player), (*flat.DrawnPerson)(drawnPerson)))
}

//go:wasmexport listPlayers
func listPlayers(client uint32, list unsafe.Pointer, capacity uint32, size unsafe.Pointer) int32 {
	return report(abi.ListPlayers(flat.ClientHandle(client), (*byte)(list), capacity, (*uint32)(size)))
}

//go:wasmexport enter
func enter(client uint32, vehicle float64, seat uint32) int32 {
	return report(abi.Enter(flat.ClientHandle(client), flat.VehicleID(vehicle), flat.Seat(seat)))
}

//go:wasmexport exit
func exit(client uint32, vehicle float64) int32 {
	return report(abi.Exit(flat.ClientHandle(client), flat.VehicleID(vehicle)))
}

//go:wasmexport setMounted
func setMounted(client uint32, place unsafe.Pointer) int32 {
	return report(abi.SetMounted(flat.ClientHandle(client), (*flat.Place)(place)))
}

//go:wasmexport checkOccupant
func checkOccupant(client uint32, player uint64, place unsafe.Pointer) int32 {
	return report(abi.CheckOccupant(flat.ClientHandle(client), flat.PlayerID(player), (*flat.Place)(place)))
}

//go:wasmexport steer
func steer(client uint32, steering unsafe.Pointer) int32 {
	return report(abi.Steer(flat.ClientHandle(client), (*flat.Steering)(steering)))
}

//go:wasmexport drive
func drive(client uint32, driving unsafe.Pointer, members unsafe.Pointer, membersCount uint32) int32 {
	return report(abi.Drive(flat.ClientHandle(client), (*flat.Driving)(driving), (*flat.MemberPose)(members), membersCount))
}

//go:wasmexport hitch
func hitch(client uint32, vehicle float64) int32 {
	return report(abi.Hitch(flat.ClientHandle(client), flat.VehicleID(vehicle)))
}

//go:wasmexport unhitch
func unhitch(client uint32, vehicle float64) int32 {
	return report(abi.Unhitch(flat.ClientHandle(client), flat.VehicleID(vehicle)))
}

//go:wasmexport reportBreak
func reportBreak(client uint32, vehicle float64) int32 {
	return report(abi.ReportBreak(flat.ClientHandle(client), flat.VehicleID(vehicle)))
}

//go:wasmexport reportElectrics
func reportElectrics(client uint32, vehicle float64, on uint32) int32 {
	return report(abi.ReportElectrics(flat.ClientHandle(client), flat.VehicleID(vehicle), flat.VehicleFlags(on)))
}

//go:wasmexport reportOpening
func reportOpening(client uint32, vehicle float64, opening unsafe.Pointer) int32 {
	return report(abi.ReportOpening(flat.ClientHandle(client), flat.VehicleID(vehicle), (*flat.Opening)(opening)))
}

//go:wasmexport observeDamage
func observeDamage(client uint32, vehicle float64, observed unsafe.Pointer) int32 {
	return report(abi.ObserveDamage(flat.ClientHandle(client), flat.VehicleID(vehicle), (*flat.Damage)(observed)))
}

//go:wasmexport setPose
func setPose(client uint32, pose unsafe.Pointer) int32 {
	return report(abi.SetPose(flat.ClientHandle(client), (*flat.PersonPose)(pose)))
}

//go:wasmexport walk
func walk(client uint32, position unsafe.Pointer) int32 {
	return report(abi.Walk(flat.ClientHandle(client), (*flat.Vec)(position)))
}

//go:wasmexport spend
func spend(client uint32, amount float64) int32 {
	return report(abi.Spend(flat.ClientHandle(client), amount))
}

//go:wasmexport reportLanding
func reportLanding(client uint32, speed float64) int32 {
	return report(abi.ReportLanding(flat.ClientHandle(client), speed))
}

//go:wasmexport confirm
func confirm(client uint32) int32 {
	return report(abi.Confirm(flat.ClientHandle(client)))
}

//go:wasmexport send
func send(client uint32, channel uint32, data unsafe.Pointer, dataCount uint32) int32 {
	return report(abi.Send(flat.ClientHandle(client), flat.Channel(channel), (*byte)(data), dataCount))
}

//go:wasmexport shoot
func shoot(client uint32, ray unsafe.Pointer, weapon unsafe.Pointer, weaponLength uint32, shot unsafe.Pointer) int32 {
	return report(abi.Shoot(flat.ClientHandle(client), (*flat.ShotRay)(ray), (*byte)(weapon), weaponLength, (*flat.Shot)(shot)))
}

//go:wasmexport setTerrain
func setTerrain(client uint32, terrain uint32) int32 {
	return report(abi.SetTerrain(flat.ClientHandle(client), flat.TerrainHandle(terrain)))
}

//go:wasmexport freeTerrain
func freeTerrain(terrain uint32) int32 {
	return report(abi.FreeTerrain(flat.TerrainHandle(terrain)))
}

//go:wasmexport newPlane
func newPlane(height float64, surface unsafe.Pointer, terrain unsafe.Pointer) int32 {
	return report(abi.NewPlane(height, (*flat.Surface)(surface), (*flat.TerrainHandle)(terrain)))
}

//go:wasmexport newSea
func newSea(level float64, terrain unsafe.Pointer) int32 {
	return report(abi.NewSea(level, (*flat.TerrainHandle)(terrain)))
}

//go:wasmexport newPool
func newPool(box unsafe.Pointer, terrain unsafe.Pointer) int32 {
	return report(abi.NewPool((*flat.Box)(box), (*flat.TerrainHandle)(terrain)))
}

//go:wasmexport newBoxes
func newBoxes(solids unsafe.Pointer, solidsCount uint32, terrain unsafe.Pointer) int32 {
	return report(abi.NewBoxes((*flat.Solid)(solids), solidsCount, (*flat.TerrainHandle)(terrain)))
}

//go:wasmexport newHeightfield
func newHeightfield(grid unsafe.Pointer, heights unsafe.Pointer, heightsCount uint32, surfaces unsafe.Pointer, surfacesCount uint32, surfaceIndexes unsafe.Pointer, surfaceIndexesCount uint32, terrain unsafe.Pointer) int32 {
	return report(abi.NewHeightfield((*flat.HeightGrid)(grid), (*float32)(heights), heightsCount, (*flat.Surface)(surfaces), surfacesCount, (*uint16)(surfaceIndexes), surfaceIndexesCount, (*flat.TerrainHandle)(terrain)))
}

//go:wasmexport newMesh
func newMesh(coordinates unsafe.Pointer, coordinatesCount uint32, corners unsafe.Pointer, cornersCount uint32, surfaces unsafe.Pointer, surfacesCount uint32, surfaceIndexes unsafe.Pointer, surfaceIndexesCount uint32, terrain unsafe.Pointer) int32 {
	return report(abi.NewMesh((*float64)(coordinates), coordinatesCount, (*uint32)(corners), cornersCount, (*flat.Surface)(surfaces), surfacesCount, (*uint16)(surfaceIndexes), surfaceIndexesCount, (*flat.TerrainHandle)(terrain)))
}

//go:wasmexport newUnion
func newUnion(parts unsafe.Pointer, partsCount uint32, terrain unsafe.Pointer) int32 {
	return report(abi.NewUnion((*flat.TerrainHandle)(parts), partsCount, (*flat.TerrainHandle)(terrain)))
}

//go:wasmexport findVehicle
func findVehicle(client uint32, vehicle float64, found unsafe.Pointer, capacity uint32, size unsafe.Pointer) int32 {
	return report(abi.FindVehicle(flat.ClientHandle(client), flat.VehicleID(vehicle), (*byte)(found), capacity, (*uint32)(size)))
}

//go:wasmexport findDrawnVehicle
func findDrawnVehicle(client uint32, vehicle float64, found unsafe.Pointer, capacity uint32, size unsafe.Pointer) int32 {
	return report(abi.FindDrawnVehicle(flat.ClientHandle(client), flat.VehicleID(vehicle), (*byte)(found), capacity, (*uint32)(size)))
}

//go:wasmexport findAttachment
func findAttachment(client uint32, vehicle float64, attachment unsafe.Pointer) int32 {
	return report(abi.FindAttachment(flat.ClientHandle(client), flat.VehicleID(vehicle), (*flat.Attachment)(attachment)))
}

//go:wasmexport listVehicles
func listVehicles(client uint32, list unsafe.Pointer, capacity uint32, size unsafe.Pointer) int32 {
	return report(abi.ListVehicles(flat.ClientHandle(client), (*byte)(list), capacity, (*uint32)(size)))
}

//go:wasmexport listAssembly
func listAssembly(client uint32, vehicle float64, list unsafe.Pointer, capacity uint32, size unsafe.Pointer) int32 {
	return report(abi.ListAssembly(flat.ClientHandle(client), flat.VehicleID(vehicle), (*byte)(list), capacity, (*uint32)(size)))
}
