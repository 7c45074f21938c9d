---@meta
-- What a resource stores, for itself and for each player.

---@alias StoredPlayer Id|{subject: string} one who is joined, or anybody by subject

CyberM.storage = {}

---@param key string
---@return any value, string? reason
function CyberM.storage.get(key) end

---Nil deletes.
---@param key string
---@param value any
---@return boolean ok, string? reason
function CyberM.storage.set(key, value) end

---In order.
---@param prefix? string
---@param limit? integer
---@return string[]?, string? reason
function CyberM.storage.keys(prefix, limit) end

---@param player StoredPlayer
---@param key string
---@return any value, string? reason
function CyberM.storage.getPlayer(player, key) end

---@param player StoredPlayer
---@param key string
---@param value any
---@return boolean ok, string? reason
function CyberM.storage.setPlayer(player, key, value) end

---@param player StoredPlayer
---@param prefix? string
---@param limit? integer
---@return string[]?, string? reason
function CyberM.storage.playerKeys(player, prefix, limit) end

---This and the other setters raise an error when they are refused.
---@param key string
---@param value string
function SetResourceKvp(key, value) end

---@param key string
---@param value integer
function SetResourceKvpInt(key, value) end

---@param key string
---@param value number
function SetResourceKvpFloat(key, value) end

---@param key string
---@return string?
function GetResourceKvpString(key) end

---A missing value is 0.
---@param key string
---@return integer
function GetResourceKvpInt(key) end

---A missing value is 0.0.
---@param key string
---@return number
function GetResourceKvpFloat(key) end

---@param key string
function DeleteResourceKvp(key) end

---@param prefix string
---@return integer handle
function StartFindKvp(prefix) end

---Returns the next key, or nil after the last.
---@param handle integer
---@return string?
function FindKvp(handle) end

---@param handle integer
function EndFindKvp(handle) end
