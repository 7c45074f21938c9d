-- Takes from the standard library whatever reaches files, loads bytecode or escapes the caps.
local error, pcall, rawget, select, type = error, pcall, rawget, select, type
local close, collect, compile, attach = coroutine.close, collectgarbage, load, setmetatable

dofile, loadfile, string.dump = nil, nil, nil

function load(chunk, name, _, ...)
  return compile(chunk, name, "t", ...)
end

-- Lua runs finalizers with the instruction counter off, and in the middle of any allocation.
function setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("__gc is not available; use __close", 2)
  end
  return attach(object, metatable)
end

-- The collector's mode belongs to the memory cap.
function collectgarbage(option, ...)
  if option == nil or option == "collect" or option == "count" or option == "step" or option == "isrunning" then
    return collect(option, ...)
  end
  return 0
end

-- Before 5.4.5, coroutines that close each other in a chain overflow the C stack.
local closing = 0

local function closed(ok, ...)
  closing = closing - 1
  if not ok then error(select(1, ...), 0) end
  return ...
end

function coroutine.close(co)
  if closing == 4 then error("coroutine.close is nested too deeply", 2) end
  closing = closing + 1
  return closed(pcall(close, co))
end
