-- A player types "deliver", gets a van, and is paid for bringing it to the depot in one piece.
Rules = {
  depot = { x = 0, y = 300, z = 0 },
  radius = 10,       -- m from the depot that count as arriving
  timeLimit = 60000, -- ms
  fee = 500,         -- for a van without a scratch
}
