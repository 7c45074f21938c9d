-- Threads and timers. This file and those after it in instance.go are one chunk, and share its locals.
local natives, host = ...
local blame, traceback, where = natives.blame, natives.traceback, natives.where
local error, pcall, rawset, select, tostring, type = error, pcall, rawset, select, tostring, type
local close, create, resume = coroutine.close, coroutine.create, coroutine.resume
local running, status, yield = coroutine.running, coroutine.status, coroutine.yield
local find, sub, floor, pack, unpack = string.find, string.sub, math.floor, table.pack, table.unpack
local globals = _G

local entries = {} -- what Go calls

local function expect(value, kind, what)
  if type(value) ~= kind then error(what .. " must be a " .. kind .. ", not " .. type(value), 3) end
end

local function nanoseconds(ms)
  ms = tonumber(ms or 0)
  if not ms or ms ~= ms then error("the time must be a number of milliseconds", 3) end
  return floor((ms < 0 and 0 or ms > 1e12 and 1e12 or ms) * 1000000)
end

-- A task is {co, source, origin, due, order, slot}. Those that wait are in a heap, the earliest first.
local heap, timers, scheduled, announced = {}, {}, 0, nil
local current

local function earlier(a, b) return a.due < b.due or a.due == b.due and a.order < b.order end

local function settle(task, slot)
  while slot > 1 and earlier(task, heap[slot // 2]) do
    heap[slot], heap[slot // 2].slot, slot = heap[slot // 2], slot, slot // 2
  end
  while heap[2 * slot] and heap[2 * slot] ~= task do
    local child = 2 * slot
    if heap[child + 1] and earlier(heap[child + 1], heap[child]) then child = child + 1 end
    if not earlier(heap[child], task) then break end
    heap[slot], heap[child].slot, slot = heap[child], slot, child
  end
  heap[slot], task.slot = task, slot
end

-- The host calls tick only when something is due, so an idle resource costs nothing.
local function announce()
  local due = heap[1] and heap[1].due
  if due ~= announced then
    announced = due
    host.wake(due)
  end
end

local function schedule(task, delay)
  scheduled = scheduled + 1
  task.due, task.order = host.now() + delay, scheduled
  settle(task, #heap + 1)
  announce()
end

local function unschedule(task)
  local last = heap[#heap]
  heap[#heap], timers[task.order] = nil, nil
  if last ~= task then settle(last, task.slot) end
end

local MAX_ERROR_BYTES = 1 << 16

-- Returns an error as text that starts with a file and a line.
local function describe(co, problem, origin)
  local printable, text = true, problem
  if type(problem) ~= "string" then printable, text = pcall(tostring, problem) end
  if not printable then text = "an error that cannot be printed" end
  text = sub(text, 1, MAX_ERROR_BYTES)
  local place = where(co) or origin or where() -- it may fail before its first line, as when events nest too deep
  if place and not find(text, "^[^\n:]+%.lua:%d+:") then return place .. ": " .. text end
  return text
end

local function restore(outer, source, ...)
  blame(outer and outer.co)
  if current.source then rawset(globals, "source", source) end
  current = outer
  return ...
end

-- Resumes a task, with `source` set to the player on whose behalf it runs.
local function step(task, ...)
  local outer, source = current, rawget(globals, "source")
  blame(task.co)
  current = task
  if task.source then rawset(globals, "source", task.source) end
  return restore(outer, source, resume(task.co, ...))
end

local function fail(task, problem)
  host.fail(describe(task.co, problem, task.origin), traceback(task.co))
  close(task.co)
end

local function run(task, ...)
  local ok, problem = step(task, ...)
  if not ok then
    fail(task, problem)
  elseif status(task.co) == "suspended" then
    schedule(task, task.delay or 0)
    task.delay = nil
  end
end

local function spawn(body, source, ...) run({ co = create(body), source = source }, ...) end

local function answered(co, ok, ...)
  if not ok then return false, describe(co, (...)), traceback(co) end
  if status(co) ~= "dead" then return false, describe(co, "an export or a damage handler cannot wait"), traceback(co) end
  return true, ...
end

-- Runs a function whose caller needs the answer now. Returns true and the results, or false and the error.
local function ask(body, ...)
  local co = create(body)
  return answered(co, step({ co = co }, ...))
end

function CreateThread(body)
  expect(body, "function", "a thread")
  schedule({ co = create(body), origin = where() }, 0)
end

function Wait(ms)
  if not current or running() ~= current.co then error("Wait is for threads and handlers, not for your own coroutines", 2) end
  current.delay = nanoseconds(ms)
  yield()
end

function SetTimeout(ms, callback)
  expect(callback, "function", "a timer's callback")
  local task = { co = create(callback), origin = where() }
  schedule(task, nanoseconds(ms))
  timers[task.order] = task
  return task.order
end

function ClearTimeout(id)
  local task = timers[id]
  if not task then return false, "unknown_timer" end
  unschedule(task)
  announce()
  return true
end

function GetGameTimer() return host.now() // 1000000 end

function entries.waiting()
  return heap[1] and (where(heap[1].co) or heap[1].origin or GetCurrentResourceName())
end

-- What these tasks schedule waits for the next tick, even with no delay.
function entries.tick(now)
  local last = scheduled
  while heap[1] and heap[1].due <= now and heap[1].order <= last do
    local task = heap[1]
    unschedule(task)
    run(task)
  end
  announce()
end
