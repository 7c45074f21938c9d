-- Keeps the resource's hitch veto, which the server calls through an entry.
do
  local vehicles, veto = CyberM.vehicles, nil
  local switch = vehicles.setHitchVeto

  function vehicles.setHitchVeto(handler)
    if handler ~= nil then expect(handler, "function", "a hitch veto") end
    local ok, reason = switch(handler ~= nil)
    if not ok then return false, reason end
    veto = handler
    return true
  end

  function entries.allowHitch(player, vehicle, parent, hitching)
    local ok, verdict, trace = ask(veto, player, vehicle, parent, hitching)
    if not ok then return host.fail(verdict, trace) end
    return verdict ~= false
  end

  local getAttachment = vehicles.getAttachment

  function GetEntityAttachedTo(id)
    local attachment = getAttachment(id)
    return attachment and attachment.parent or 0
  end
end
