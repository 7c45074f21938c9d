---@meta
-- Server scripts' calls for vehicles that are joined or meet. Each needs the permission world.vehicles.
-- In a vehicle's frame, x is to the right, y ahead and z up.

---Replaces any attachment that the vehicle has. The resource must own both vehicles.
---@param id Id
---@param attachment Attachment
---@return boolean ok, string? reason
function CyberM.vehicles.attach(id, attachment) end

---Attaches with a ball joint, at the two vehicles' own hitch and coupler.
---@param id Id
---@param parent Id
---@return boolean ok, string? reason
function CyberM.vehicles.hitch(id, parent) end

---Attaches as cargo. Without an offset, it is fastened as it stands.
---@param id Id
---@param parent Id
---@param offset? Vector in the parent's frame
---@param rotation? Vector degrees of pitch, roll and yaw
---@return boolean ok, string? reason
function CyberM.vehicles.fasten(id, parent, offset, rotation) end

---The resource must own the vehicle or its parent.
---@param id Id
---@return boolean ok, string? reason
function CyberM.vehicles.detach(id) end

---Detaches it with the reason "broken".
---@param id Id
---@return boolean ok, string? reason
function CyberM.vehicles.breakJoint(id) end

---Has a vehicle that nothing simulates go along with the one that it stands on. Nil ends that.
---@param id Id
---@param carrier? Id
---@return boolean ok, string? reason
function CyberM.vehicles.setCarrier(id, carrier) end

---@param id Id
---@param free boolean whether any driver may hitch it
---@return boolean ok, string? reason
function CyberM.vehicles.setFreeToHitch(id, free) end

---Judges drivers' requests about this resource's vehicles. Returning false, or failing, refuses one. Nil removes the veto.
---@param veto? fun(player: integer, id: integer, parent: integer, hitching: boolean): boolean?
---@return boolean ok, string? reason
function CyberM.vehicles.setHitchVeto(veto) end

---@param id Id
---@param pinned boolean whether it stays where it is parked, whatever hits it
---@return boolean ok, string? reason
function CyberM.vehicles.setPinned(id, pinned) end

---@param id Id
---@param collision? Collision nil meets everything
---@return boolean ok, string? reason
function CyberM.vehicles.setCollision(id, collision) end

---Where it was within the last second.
---@param id Id
---@param time number as from GetGameTimer
---@return {position: Position, yaw: number}?, string? reason
function CyberM.vehicles.getPoseAt(id, time) end

---@param id Id
---@return integer parent or 0
function GetEntityAttachedTo(id) end
