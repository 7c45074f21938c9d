RegisterNetEvent("delivery:started", function()
  print(("Drive to %d, %d within %d s."):format(Rules.depot.x, Rules.depot.y, Rules.timeLimit // 1000))
end)

RegisterNetEvent("delivery:ended", function(outcome, pay)
  print(pay > 0 and ("Delivered: you earn %d."):format(pay) or ("No pay: the van was %s."):format(outcome))
end)
