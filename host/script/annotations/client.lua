---@meta
-- What client scripts have, beside shared.lua.

---@class ClientVehicle: VehicleState
---@field streamed boolean
---@field locallyOwned boolean
---@field burnout boolean
---@field onGround boolean
---@field reversing boolean
---@field entity integer
---@field gear integer
---@field rpm number
---@field rpmMax number
---@field throttle number
---@field brake number
---@field steering number
---@field wheelRotation number
---@field suspensionLongitudinal number
---@field suspensionTransversal number

---@param name string
---@param ... any
---@return boolean ok, string? reason
function TriggerServerEvent(name, ...) end

---@param id Id
---@return ClientVehicle?, string? reason
function CyberM.vehicles.get(id) end

---@return ClientVehicle[]?, string? reason
function CyberM.vehicles.all() end

---Shows a remote player in a seat that the server has given.
---@param player Id
---@param id Id
---@param seat Seat
---@return boolean ok, string? reason
function CyberM.vehicles.warpPlayerIntoVehicle(player, id, seat) end

---The same with an animation, if the game has one.
---@param player Id
---@param id Id
---@param seat Seat
---@return boolean ok, string? reason
function CyberM.vehicles.taskPlayerEnterVehicle(player, id, seat) end
