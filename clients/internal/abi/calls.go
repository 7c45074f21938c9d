// Code generated from clients/internal/flat by go generate. DO NOT EDIT.

package abi

import (
	"cmp"
	"unsafe"

	"github.com/motorpool/motorpool/clients/internal/flat"
)

// NewBlockGrid is [flat.NewBlockGrid].
func NewBlockGrid(size float64, extent *flat.BlockRange, palette *flat.Block, paletteCount uint32, parts *flat.BlockPart, partsCount uint32, terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("extent", extent),
		requiredUnlessEmpty("palette", palette, paletteCount),
		requiredUnlessEmpty("parts", parts, partsCount),
		required("terrain", terrain),
	)
	if err != nil {
		return err
	}
	*terrain, err = flat.NewBlockGrid(size, *extent, unsafe.Slice(palette, paletteCount), unsafe.Slice(parts, partsCount))
	return err
}

// SetBlocks is [flat.SetBlocks].
func SetBlocks(terrain flat.TerrainHandle, cells *flat.BlockRange, indexes *byte, indexesCount uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("cells", cells),
		requiredUnlessEmpty("indexes", indexes, indexesCount),
	)
	if err != nil {
		return err
	}
	return flat.SetBlocks(terrain, *cells, unsafe.Slice(indexes, indexesCount))
}

// SetSweep is [flat.SetSweep].
func SetSweep(client flat.ClientHandle, sweep flat.Sweep) (err error) {
	defer catch(&err)
	return flat.SetSweep(client, sweep)
}

// CastAtTerrain is [flat.CastAtTerrain].
func CastAtTerrain(terrain flat.TerrainHandle, up flat.Up, cast *flat.Cast, hit *flat.Hit) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("cast", cast),
		required("hit", hit),
	)
	if err != nil {
		return err
	}
	*hit, err = flat.CastAtTerrain(terrain, up, *cast)
	return err
}

// FindModelHit is [flat.FindModelHit].
func FindModelHit(client flat.ClientHandle, vehicle flat.VehicleID, cast *flat.Cast, modelHit *flat.ModelHit) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("cast", cast),
		required("model_hit", modelHit),
	)
	if err != nil {
		return err
	}
	*modelHit, err = flat.FindModelHit(client, vehicle, *cast)
	return err
}

// NewChunks is [flat.NewChunks].
func NewChunks(terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	if err := required("terrain", terrain); err != nil {
		return err
	}
	*terrain, err = flat.NewChunks()
	return err
}

// SetChunk is [flat.SetChunk].
func SetChunk(terrain flat.TerrainHandle, key uint32, part flat.TerrainHandle) (err error) {
	defer catch(&err)
	return flat.SetChunk(terrain, key, part)
}

// NewClient is [flat.NewClient].
func NewClient(config *flat.Config, standIn *byte, standInLength uint32, client *flat.ClientHandle) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("config", config),
		requiredUnlessEmpty("stand_in", standIn, standInLength),
		required("client", client),
	)
	if err != nil {
		return err
	}
	*client, err = flat.NewClient(*config, copyString(standIn, standInLength))
	return err
}

// FreeClient is [flat.FreeClient].
func FreeClient(client flat.ClientHandle) (err error) {
	defer catch(&err)
	return flat.FreeClient(client)
}

// SetTime is [flat.SetTime].
func SetTime(client flat.ClientHandle, now flat.Instant) (err error) {
	defer catch(&err)
	return flat.SetTime(client, now)
}

// Receive is [flat.Receive].
func Receive(client flat.ClientHandle, packet *byte, packetCount uint32) (err error) {
	defer catch(&err)
	if err := requiredUnlessEmpty("packet", packet, packetCount); err != nil {
		return err
	}
	return flat.Receive(client, unsafe.Slice(packet, packetCount))
}

// Replay is [flat.Replay].
func Replay(client flat.ClientHandle) (err error) {
	defer catch(&err)
	return flat.Replay(client)
}

// Tick is [flat.Tick].
func Tick(client flat.ClientHandle, controls *flat.Controls, frame *byte, capacity uint32, size *uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("controls", controls),
		requiredUnlessEmpty("frame", frame, capacity),
		required("size", size),
	)
	if err != nil {
		return err
	}
	return flat.Tick(client, *controls, flat.Buffer[flat.Frame]{Bytes: unsafe.Slice(frame, capacity), Size: size})
}

// Poll is [flat.Poll].
func Poll(client flat.ClientHandle, frame *byte, capacity uint32, size *uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("frame", frame, capacity),
		required("size", size),
	)
	if err != nil {
		return err
	}
	return flat.Poll(client, flat.Buffer[flat.Frame]{Bytes: unsafe.Slice(frame, capacity), Size: size})
}

// FindModel is [flat.FindModel].
func FindModel(client flat.ClientHandle, vehicle flat.VehicleID, found *byte, capacity uint32, size *uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("found", found, capacity),
		required("size", size),
	)
	if err != nil {
		return err
	}
	return flat.FindModel(client, vehicle, flat.Buffer[flat.Model]{Bytes: unsafe.Slice(found, capacity), Size: size})
}

// FindPlayer is [flat.FindPlayer].
func FindPlayer(client flat.ClientHandle, player flat.PlayerID, found *byte, capacity uint32, size *uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("found", found, capacity),
		required("size", size),
	)
	if err != nil {
		return err
	}
	return flat.FindPlayer(client, player, flat.Buffer[flat.Player]{Bytes: unsafe.Slice(found, capacity), Size: size})
}

// FindDrawnPerson is [flat.FindDrawnPerson].
func FindDrawnPerson(client flat.ClientHandle, player flat.PlayerID, drawnPerson *flat.DrawnPerson) (err error) {
	defer catch(&err)
	if err := required("drawn_person", drawnPerson); err != nil {
		return err
	}
	*drawnPerson, err = flat.FindDrawnPerson(client, player)
	return err
}

// ListPlayers is [flat.ListPlayers].
func ListPlayers(client flat.ClientHandle, list *byte, capacity uint32, size *uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("list", list, capacity),
		required("size", size),
	)
	if err != nil {
		return err
	}
	return flat.ListPlayers(client, flat.Buffer[flat.PlayerIDs]{Bytes: unsafe.Slice(list, capacity), Size: size})
}

// Enter is [flat.Enter].
func Enter(client flat.ClientHandle, vehicle flat.VehicleID, seat flat.Seat) (err error) {
	defer catch(&err)
	return flat.Enter(client, vehicle, seat)
}

// Exit is [flat.Exit].
func Exit(client flat.ClientHandle, vehicle flat.VehicleID) (err error) {
	defer catch(&err)
	return flat.Exit(client, vehicle)
}

// SetMounted is [flat.SetMounted].
func SetMounted(client flat.ClientHandle, place *flat.Place) (err error) {
	defer catch(&err)
	if err := required("place", place); err != nil {
		return err
	}
	return flat.SetMounted(client, *place)
}

// CheckOccupant is [flat.CheckOccupant].
func CheckOccupant(client flat.ClientHandle, player flat.PlayerID, place *flat.Place) (err error) {
	defer catch(&err)
	if err := required("place", place); err != nil {
		return err
	}
	return flat.CheckOccupant(client, player, *place)
}

// Steer is [flat.Steer].
func Steer(client flat.ClientHandle, steering *flat.Steering) (err error) {
	defer catch(&err)
	if err := required("steering", steering); err != nil {
		return err
	}
	return flat.Steer(client, *steering)
}

// Drive is [flat.Drive].
func Drive(client flat.ClientHandle, driving *flat.Driving, members *flat.MemberPose, membersCount uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("driving", driving),
		requiredUnlessEmpty("members", members, membersCount),
	)
	if err != nil {
		return err
	}
	return flat.Drive(client, *driving, unsafe.Slice(members, membersCount))
}

// Hitch is [flat.Hitch].
func Hitch(client flat.ClientHandle, vehicle flat.VehicleID) (err error) {
	defer catch(&err)
	return flat.Hitch(client, vehicle)
}

// Unhitch is [flat.Unhitch].
func Unhitch(client flat.ClientHandle, vehicle flat.VehicleID) (err error) {
	defer catch(&err)
	return flat.Unhitch(client, vehicle)
}

// ReportBreak is [flat.ReportBreak].
func ReportBreak(client flat.ClientHandle, vehicle flat.VehicleID) (err error) {
	defer catch(&err)
	return flat.ReportBreak(client, vehicle)
}

// ReportElectrics is [flat.ReportElectrics].
func ReportElectrics(client flat.ClientHandle, vehicle flat.VehicleID, on flat.VehicleFlags) (err error) {
	defer catch(&err)
	return flat.ReportElectrics(client, vehicle, on)
}

// ReportOpening is [flat.ReportOpening].
func ReportOpening(client flat.ClientHandle, vehicle flat.VehicleID, opening *flat.Opening) (err error) {
	defer catch(&err)
	if err := required("opening", opening); err != nil {
		return err
	}
	return flat.ReportOpening(client, vehicle, *opening)
}

// ObserveDamage is [flat.ObserveDamage].
func ObserveDamage(client flat.ClientHandle, vehicle flat.VehicleID, observed *flat.Damage) (err error) {
	defer catch(&err)
	if err := required("observed", observed); err != nil {
		return err
	}
	return flat.ObserveDamage(client, vehicle, *observed)
}

// SetPose is [flat.SetPose].
func SetPose(client flat.ClientHandle, pose *flat.PersonPose) (err error) {
	defer catch(&err)
	if err := required("pose", pose); err != nil {
		return err
	}
	return flat.SetPose(client, *pose)
}

// Walk is [flat.Walk].
func Walk(client flat.ClientHandle, position *flat.Vec) (err error) {
	defer catch(&err)
	if err := required("position", position); err != nil {
		return err
	}
	return flat.Walk(client, *position)
}

// Spend is [flat.Spend].
func Spend(client flat.ClientHandle, amount float64) (err error) {
	defer catch(&err)
	return flat.Spend(client, amount)
}

// ReportLanding is [flat.ReportLanding].
func ReportLanding(client flat.ClientHandle, speed float64) (err error) {
	defer catch(&err)
	return flat.ReportLanding(client, speed)
}

// Confirm is [flat.Confirm].
func Confirm(client flat.ClientHandle) (err error) {
	defer catch(&err)
	return flat.Confirm(client)
}

// Send is [flat.Send].
func Send(client flat.ClientHandle, channel flat.Channel, data *byte, dataCount uint32) (err error) {
	defer catch(&err)
	if err := requiredUnlessEmpty("data", data, dataCount); err != nil {
		return err
	}
	return flat.Send(client, channel, unsafe.Slice(data, dataCount))
}

// Shoot is [flat.Shoot].
func Shoot(client flat.ClientHandle, ray *flat.ShotRay, weapon *byte, weaponLength uint32, shot *flat.Shot) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("ray", ray),
		requiredUnlessEmpty("weapon", weapon, weaponLength),
		required("shot", shot),
	)
	if err != nil {
		return err
	}
	*shot, err = flat.Shoot(client, *ray, copyString(weapon, weaponLength))
	return err
}

// SetTerrain is [flat.SetTerrain].
func SetTerrain(client flat.ClientHandle, terrain flat.TerrainHandle) (err error) {
	defer catch(&err)
	return flat.SetTerrain(client, terrain)
}

// FreeTerrain is [flat.FreeTerrain].
func FreeTerrain(terrain flat.TerrainHandle) (err error) {
	defer catch(&err)
	return flat.FreeTerrain(terrain)
}

// NewPlane is [flat.NewPlane].
func NewPlane(height float64, surface *flat.Surface, terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("surface", surface),
		required("terrain", terrain),
	)
	if err != nil {
		return err
	}
	*terrain, err = flat.NewPlane(height, *surface)
	return err
}

// NewSea is [flat.NewSea].
func NewSea(level float64, terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	if err := required("terrain", terrain); err != nil {
		return err
	}
	*terrain, err = flat.NewSea(level)
	return err
}

// NewPool is [flat.NewPool].
func NewPool(box *flat.Box, terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("box", box),
		required("terrain", terrain),
	)
	if err != nil {
		return err
	}
	*terrain, err = flat.NewPool(*box)
	return err
}

// NewBoxes is [flat.NewBoxes].
func NewBoxes(solids *flat.Solid, solidsCount uint32, terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("solids", solids, solidsCount),
		required("terrain", terrain),
	)
	if err != nil {
		return err
	}
	*terrain, err = flat.NewBoxes(unsafe.Slice(solids, solidsCount))
	return err
}

// NewHeightfield is [flat.NewHeightfield].
func NewHeightfield(grid *flat.HeightGrid, heights *float32, heightsCount uint32, surfaces *flat.Surface, surfacesCount uint32, surfaceIndexes *uint16, surfaceIndexesCount uint32, terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	err = cmp.Or(
		required("grid", grid),
		requiredUnlessEmpty("heights", heights, heightsCount),
		requiredUnlessEmpty("surfaces", surfaces, surfacesCount),
		requiredUnlessEmpty("surface_indexes", surfaceIndexes, surfaceIndexesCount),
		required("terrain", terrain),
	)
	if err != nil {
		return err
	}
	*terrain, err = flat.NewHeightfield(*grid, unsafe.Slice(heights, heightsCount), unsafe.Slice(surfaces, surfacesCount), unsafe.Slice(surfaceIndexes, surfaceIndexesCount))
	return err
}

// NewMesh is [flat.NewMesh].
func NewMesh(coordinates *float64, coordinatesCount uint32, corners *uint32, cornersCount uint32, surfaces *flat.Surface, surfacesCount uint32, surfaceIndexes *uint16, surfaceIndexesCount uint32, terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("coordinates", coordinates, coordinatesCount),
		requiredUnlessEmpty("corners", corners, cornersCount),
		requiredUnlessEmpty("surfaces", surfaces, surfacesCount),
		requiredUnlessEmpty("surface_indexes", surfaceIndexes, surfaceIndexesCount),
		required("terrain", terrain),
	)
	if err != nil {
		return err
	}
	*terrain, err = flat.NewMesh(unsafe.Slice(coordinates, coordinatesCount), unsafe.Slice(corners, cornersCount), unsafe.Slice(surfaces, surfacesCount), unsafe.Slice(surfaceIndexes, surfaceIndexesCount))
	return err
}

// NewUnion is [flat.NewUnion].
func NewUnion(parts *flat.TerrainHandle, partsCount uint32, terrain *flat.TerrainHandle) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("parts", parts, partsCount),
		required("terrain", terrain),
	)
	if err != nil {
		return err
	}
	*terrain, err = flat.NewUnion(unsafe.Slice(parts, partsCount))
	return err
}

// FindVehicle is [flat.FindVehicle].
func FindVehicle(client flat.ClientHandle, vehicle flat.VehicleID, found *byte, capacity uint32, size *uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("found", found, capacity),
		required("size", size),
	)
	if err != nil {
		return err
	}
	return flat.FindVehicle(client, vehicle, flat.Buffer[flat.Vehicle]{Bytes: unsafe.Slice(found, capacity), Size: size})
}

// FindDrawnVehicle is [flat.FindDrawnVehicle].
func FindDrawnVehicle(client flat.ClientHandle, vehicle flat.VehicleID, found *byte, capacity uint32, size *uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("found", found, capacity),
		required("size", size),
	)
	if err != nil {
		return err
	}
	return flat.FindDrawnVehicle(client, vehicle, flat.Buffer[flat.DrawnVehicle]{Bytes: unsafe.Slice(found, capacity), Size: size})
}

// FindAttachment is [flat.FindAttachment].
func FindAttachment(client flat.ClientHandle, vehicle flat.VehicleID, attachment *flat.Attachment) (err error) {
	defer catch(&err)
	if err := required("attachment", attachment); err != nil {
		return err
	}
	*attachment, err = flat.FindAttachment(client, vehicle)
	return err
}

// ListVehicles is [flat.ListVehicles].
func ListVehicles(client flat.ClientHandle, list *byte, capacity uint32, size *uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("list", list, capacity),
		required("size", size),
	)
	if err != nil {
		return err
	}
	return flat.ListVehicles(client, flat.Buffer[flat.VehicleIDs]{Bytes: unsafe.Slice(list, capacity), Size: size})
}

// ListAssembly is [flat.ListAssembly].
func ListAssembly(client flat.ClientHandle, vehicle flat.VehicleID, list *byte, capacity uint32, size *uint32) (err error) {
	defer catch(&err)
	err = cmp.Or(
		requiredUnlessEmpty("list", list, capacity),
		required("size", size),
	)
	if err != nil {
		return err
	}
	return flat.ListAssembly(client, vehicle, flat.Buffer[flat.VehicleIDs]{Bytes: unsafe.Slice(list, capacity), Size: size})
}
