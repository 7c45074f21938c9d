-- Runs a manifest, in which any unknown global is a directive, and lists what it says.
local natives = ...

local function read(name, source)
  local directives = {}
  local function swallow() return swallow end -- the further arguments of: data_file "a" "b"
  local environment = setmetatable({}, {
    __index = function(_, word)
      return _G[word] or function(...)
        directives[#directives + 1] = { word = tostring(word), place = natives.where(), ... }
        return swallow
      end
    end,
  })
  local chunk, problem = load(source, "@" .. name, "t", environment)
  if not chunk then error(problem, 0) end
  chunk()
  return directives
end

return { read = read }
