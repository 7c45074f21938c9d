-- Runs a manifest, in which any unknown global is a directive, and lists what it says.
local natives = ...

local known = { dependency = true, dependencies = true }
for word in ("resource version permission server_script client_script shared_script"):gmatch("%S+") do
  known[word], known[word .. "s"] = true, true
end

local function read(name, source)
  local directives = {}
  local function directive(word)
    local function take(...)
      directives[#directives + 1] = { word = tostring(word), place = natives.where(), ... }
      return take -- for the further arguments of: permission "a" "b"
    end
    return take
  end
  local environment = setmetatable({}, {
    __index = function(_, word) return _G[word] or directive(word) end,
    __newindex = function(globals, word, value)
      if known[word] then error(("write %s \"…\" with no equals sign"):format(word), 2) end
      rawset(globals, word, value)
    end,
  })
  local chunk, problem = load(source, "@" .. name, "t", environment)
  if not chunk then error(problem, 0) end
  chunk()
  if not directives[1] then error(name .. ':1: the manifest is empty; add a line such as server_script "main.lua"', 0) end
  return directives
end

return { read = read }
