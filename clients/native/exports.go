// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

package main

import "C"

import (
	"unsafe"

	"github.com/motorpool/motorpool/clients/internal/abi"
	"github.com/motorpool/motorpool/clients/internal/flat"
)

//export goNewBlockGrid
func goNewBlockGrid(size float64, extent unsafe.Pointer, palette unsafe.Pointer, paletteCount uint32, parts unsafe.Pointer, partsCount uint32, terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewBlockGrid(size, (*flat.BlockRange)(extent), (*flat.Block)(palette), paletteCount, (*flat.BlockPart)(parts), partsCount, (*flat.TerrainHandle)(terrain)))
}

//export goSetBlocks
func goSetBlocks(terrain uint32, cells unsafe.Pointer, indexes unsafe.Pointer, indexesCount uint32, message unsafe.Pointer) int32 {
	return report(message, abi.SetBlocks(flat.TerrainHandle(terrain), (*flat.BlockRange)(cells), (*byte)(indexes), indexesCount))
}

//export goSetSweep
func goSetSweep(client uint32, sweep, context unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.SetSweep(flat.ClientHandle(client), sweepOf(sweep, context)))
}

//export goCastAtTerrain
func goCastAtTerrain(terrain uint32, up uint8, cast unsafe.Pointer, hit unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.CastAtTerrain(flat.TerrainHandle(terrain), flat.Up(up), (*flat.Cast)(cast), (*flat.Hit)(hit)))
}

//export goFindModelHit
func goFindModelHit(client uint32, vehicle uint64, cast unsafe.Pointer, modelHit unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.FindModelHit(flat.ClientHandle(client), flat.VehicleID(vehicle), (*flat.Cast)(cast), (*flat.ModelHit)(modelHit)))
}

//export goNewChunks
func goNewChunks(terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewChunks((*flat.TerrainHandle)(terrain)))
}

//export goSetChunk
func goSetChunk(terrain uint32, key uint32, part uint32, message unsafe.Pointer) int32 {
	return report(message, abi.SetChunk(flat.TerrainHandle(terrain), key, flat.TerrainHandle(part)))
}

//export goNewClient
func goNewClient(config unsafe.Pointer, standIn unsafe.Pointer, standInLength uint32, client unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewClient((*flat.Config)(config), (*byte)(standIn), standInLength, (*flat.ClientHandle)(client)))
}

//export goFreeClient
func goFreeClient(client uint32, message unsafe.Pointer) int32 {
	return report(message, abi.FreeClient(flat.ClientHandle(client)))
}

//export goSetTime
func goSetTime(client uint32, now int64, message unsafe.Pointer) int32 {
	return report(message, abi.SetTime(flat.ClientHandle(client), flat.Instant(now)))
}

//export goReceive
func goReceive(client uint32, packet unsafe.Pointer, packetCount uint32, message unsafe.Pointer) int32 {
	return report(message, abi.Receive(flat.ClientHandle(client), (*byte)(packet), packetCount))
}

//export goReplay
func goReplay(client uint32, message unsafe.Pointer) int32 {
	return report(message, abi.Replay(flat.ClientHandle(client)))
}

//export goConnect
func goConnect(client uint32, address unsafe.Pointer, addressLength uint32, token unsafe.Pointer, tokenLength uint32, certificates unsafe.Pointer, certificatesLength uint32, message unsafe.Pointer) int32 {
	return report(message, abi.Connect(flat.ClientHandle(client), (*byte)(address), addressLength, (*byte)(token), tokenLength, (*byte)(certificates), certificatesLength))
}

//export goTick
func goTick(client uint32, controls unsafe.Pointer, frame unsafe.Pointer, capacity uint32, size unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.Tick(flat.ClientHandle(client), (*flat.Controls)(controls), (*byte)(frame), capacity, (*uint32)(size)))
}

//export goPoll
func goPoll(client uint32, frame unsafe.Pointer, capacity uint32, size unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.Poll(flat.ClientHandle(client), (*byte)(frame), capacity, (*uint32)(size)))
}

//export goFindModel
func goFindModel(client uint32, vehicle uint64, found unsafe.Pointer, capacity uint32, size unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.FindModel(flat.ClientHandle(client), flat.VehicleID(vehicle), (*byte)(found), capacity, (*uint32)(size)))
}

//export goFindPlayer
func goFindPlayer(client uint32, player uint64, found unsafe.Pointer, capacity uint32, size unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.FindPlayer(flat.ClientHandle(client), flat.PlayerID(player), (*byte)(found), capacity, (*uint32)(size)))
}

//export goFindDrawnPerson
func goFindDrawnPerson(client uint32, player uint64, drawnPerson unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.FindDrawnPerson(flat.ClientHandle(client), flat.PlayerID(player), (*flat.DrawnPerson)(drawnPerson)))
}

//export goListPlayers
func goListPlayers(client uint32, list unsafe.Pointer, capacity uint32, size unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.ListPlayers(flat.ClientHandle(client), (*byte)(list), capacity, (*uint32)(size)))
}

//export goEnter
func goEnter(client uint32, vehicle uint64, seat uint8, message unsafe.Pointer) int32 {
	return report(message, abi.Enter(flat.ClientHandle(client), flat.VehicleID(vehicle), flat.Seat(seat)))
}

//export goExit
func goExit(client uint32, vehicle uint64, message unsafe.Pointer) int32 {
	return report(message, abi.Exit(flat.ClientHandle(client), flat.VehicleID(vehicle)))
}

//export goSetMounted
func goSetMounted(client uint32, place unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.SetMounted(flat.ClientHandle(client), (*flat.Place)(place)))
}

//export goCheckOccupant
func goCheckOccupant(client uint32, player uint64, place unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.CheckOccupant(flat.ClientHandle(client), flat.PlayerID(player), (*flat.Place)(place)))
}

//export goSteer
func goSteer(client uint32, steering unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.Steer(flat.ClientHandle(client), (*flat.Steering)(steering)))
}

//export goDrive
func goDrive(client uint32, driving unsafe.Pointer, members unsafe.Pointer, membersCount uint32, message unsafe.Pointer) int32 {
	return report(message, abi.Drive(flat.ClientHandle(client), (*flat.Driving)(driving), (*flat.MemberPose)(members), membersCount))
}

//export goHitch
func goHitch(client uint32, vehicle uint64, message unsafe.Pointer) int32 {
	return report(message, abi.Hitch(flat.ClientHandle(client), flat.VehicleID(vehicle)))
}

//export goUnhitch
func goUnhitch(client uint32, vehicle uint64, message unsafe.Pointer) int32 {
	return report(message, abi.Unhitch(flat.ClientHandle(client), flat.VehicleID(vehicle)))
}

//export goReportBreak
func goReportBreak(client uint32, vehicle uint64, message unsafe.Pointer) int32 {
	return report(message, abi.ReportBreak(flat.ClientHandle(client), flat.VehicleID(vehicle)))
}

//export goReportElectrics
func goReportElectrics(client uint32, vehicle uint64, on uint16, message unsafe.Pointer) int32 {
	return report(message, abi.ReportElectrics(flat.ClientHandle(client), flat.VehicleID(vehicle), flat.VehicleFlags(on)))
}

//export goReportOpening
func goReportOpening(client uint32, vehicle uint64, opening unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.ReportOpening(flat.ClientHandle(client), flat.VehicleID(vehicle), (*flat.Opening)(opening)))
}

//export goObserveDamage
func goObserveDamage(client uint32, vehicle uint64, observed unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.ObserveDamage(flat.ClientHandle(client), flat.VehicleID(vehicle), (*flat.Damage)(observed)))
}

//export goSetPose
func goSetPose(client uint32, pose unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.SetPose(flat.ClientHandle(client), (*flat.PersonPose)(pose)))
}

//export goWalk
func goWalk(client uint32, position unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.Walk(flat.ClientHandle(client), (*flat.Vec)(position)))
}

//export goSpend
func goSpend(client uint32, amount float64, message unsafe.Pointer) int32 {
	return report(message, abi.Spend(flat.ClientHandle(client), amount))
}

//export goReportLanding
func goReportLanding(client uint32, speed float64, message unsafe.Pointer) int32 {
	return report(message, abi.ReportLanding(flat.ClientHandle(client), speed))
}

//export goConfirm
func goConfirm(client uint32, message unsafe.Pointer) int32 {
	return report(message, abi.Confirm(flat.ClientHandle(client)))
}

//export goSend
func goSend(client uint32, channel uint8, data unsafe.Pointer, dataCount uint32, message unsafe.Pointer) int32 {
	return report(message, abi.Send(flat.ClientHandle(client), flat.Channel(channel), (*byte)(data), dataCount))
}

//export goShoot
func goShoot(client uint32, ray unsafe.Pointer, weapon unsafe.Pointer, weaponLength uint32, shot unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.Shoot(flat.ClientHandle(client), (*flat.ShotRay)(ray), (*byte)(weapon), weaponLength, (*flat.Shot)(shot)))
}

//export goSetTerrain
func goSetTerrain(client uint32, terrain uint32, message unsafe.Pointer) int32 {
	return report(message, abi.SetTerrain(flat.ClientHandle(client), flat.TerrainHandle(terrain)))
}

//export goFreeTerrain
func goFreeTerrain(terrain uint32, message unsafe.Pointer) int32 {
	return report(message, abi.FreeTerrain(flat.TerrainHandle(terrain)))
}

//export goNewPlane
func goNewPlane(height float64, surface unsafe.Pointer, terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewPlane(height, (*flat.Surface)(surface), (*flat.TerrainHandle)(terrain)))
}

//export goNewSea
func goNewSea(level float64, terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewSea(level, (*flat.TerrainHandle)(terrain)))
}

//export goNewPool
func goNewPool(box unsafe.Pointer, terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewPool((*flat.Box)(box), (*flat.TerrainHandle)(terrain)))
}

//export goNewBoxes
func goNewBoxes(solids unsafe.Pointer, solidsCount uint32, terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewBoxes((*flat.Solid)(solids), solidsCount, (*flat.TerrainHandle)(terrain)))
}

//export goNewHeightfield
func goNewHeightfield(grid unsafe.Pointer, heights unsafe.Pointer, heightsCount uint32, surfaces unsafe.Pointer, surfacesCount uint32, surfaceIndexes unsafe.Pointer, surfaceIndexesCount uint32, terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewHeightfield((*flat.HeightGrid)(grid), (*float32)(heights), heightsCount, (*flat.Surface)(surfaces), surfacesCount, (*uint16)(surfaceIndexes), surfaceIndexesCount, (*flat.TerrainHandle)(terrain)))
}

//export goNewMesh
func goNewMesh(coordinates unsafe.Pointer, coordinatesCount uint32, corners unsafe.Pointer, cornersCount uint32, surfaces unsafe.Pointer, surfacesCount uint32, surfaceIndexes unsafe.Pointer, surfaceIndexesCount uint32, terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewMesh((*float64)(coordinates), coordinatesCount, (*uint32)(corners), cornersCount, (*flat.Surface)(surfaces), surfacesCount, (*uint16)(surfaceIndexes), surfaceIndexesCount, (*flat.TerrainHandle)(terrain)))
}

//export goNewUnion
func goNewUnion(parts unsafe.Pointer, partsCount uint32, terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.NewUnion((*flat.TerrainHandle)(parts), partsCount, (*flat.TerrainHandle)(terrain)))
}

//export goParseTerrain
func goParseTerrain(name unsafe.Pointer, nameLength uint32, data unsafe.Pointer, dataCount uint32, options unsafe.Pointer, terrain unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.ParseTerrain((*byte)(name), nameLength, (*byte)(data), dataCount, (*flat.TerrainOptions)(options), (*flat.TerrainHandle)(terrain)))
}

//export goFindVehicle
func goFindVehicle(client uint32, vehicle uint64, found unsafe.Pointer, capacity uint32, size unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.FindVehicle(flat.ClientHandle(client), flat.VehicleID(vehicle), (*byte)(found), capacity, (*uint32)(size)))
}

//export goFindDrawnVehicle
func goFindDrawnVehicle(client uint32, vehicle uint64, found unsafe.Pointer, capacity uint32, size unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.FindDrawnVehicle(flat.ClientHandle(client), flat.VehicleID(vehicle), (*byte)(found), capacity, (*uint32)(size)))
}

//export goFindAttachment
func goFindAttachment(client uint32, vehicle uint64, attachment unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.FindAttachment(flat.ClientHandle(client), flat.VehicleID(vehicle), (*flat.Attachment)(attachment)))
}

//export goListVehicles
func goListVehicles(client uint32, list unsafe.Pointer, capacity uint32, size unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.ListVehicles(flat.ClientHandle(client), (*byte)(list), capacity, (*uint32)(size)))
}

//export goListAssembly
func goListAssembly(client uint32, vehicle uint64, list unsafe.Pointer, capacity uint32, size unsafe.Pointer, message unsafe.Pointer) int32 {
	return report(message, abi.ListAssembly(flat.ClientHandle(client), flat.VehicleID(vehicle), (*byte)(list), capacity, (*uint32)(size)))
}
