-- Keeps each snapshot's fingerprints out of the script's sight, and hands them back with the snapshot. See edits.go.
do
  local vehicles, fingerprints = CyberM.vehicles, setmetatable({}, { __mode = "k" })

  -- Physics definitions, by their hash. See definitions.go.
  local MAX_DEFINITIONS, definitions, fetched, definitionOf = 64, {}, 0, vehicles.definitionOf
  vehicles.definitionOf = nil

  local function definition(hash, id)
    if not definitions[hash] then
      if fetched == MAX_DEFINITIONS then definitions, fetched = {}, 0 end
      definitions[hash], fetched = definitionOf(id), fetched + 1
    end
    return definitions[hash]
  end

  local function adopt(snapshot)
    if type(snapshot.physics) == "number" then snapshot.physics = definition(snapshot.physics, snapshot.id) end
    fingerprints[snapshot], snapshot.fingerprints = snapshot.fingerprints, nil
    snapshot.damage.body = snapshot.bodyDamage
  end

  local function adoptOne(snapshot, ...)
    if snapshot then adopt(snapshot) end
    return snapshot, ...
  end

  local function adoptAll(snapshots, ...)
    for i = 1, snapshots and #snapshots or 0 do adopt(snapshots[i]) end
    return snapshots, ...
  end

  local get, all, nearby, create, update = vehicles.get, vehicles.all, vehicles.nearby, vehicles.create, vehicles.update
  function vehicles.get(id) return adoptOne(get(id)) end
  function vehicles.all(bucket, limit) return adoptAll(all(bucket, limit)) end
  function vehicles.nearby(position, radius, options) return adoptAll(nearby(position, radius, options)) end
  function vehicles.create(fields) return create(fields, fingerprints[fields]) end
  function vehicles.update(id, patch) return update(id, patch, fingerprints[patch]) end
  GetVehicle, GetVehicles = vehicles.get, vehicles.all
end
