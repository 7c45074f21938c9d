// Fills in the panels. Everything goes in as text.
const $ = id => document.getElementById(id);
const HELP = {
  foot: 'W S walk · A D turn · Shift sprint · Space jump · E get in',
  wheels: 'W S drive · A D steer · Space handbrake · R V gears · E get out',
  boat: 'W S throttle · A D steer · E get out',
  helicopter: 'Space V climb, descend · W S tilt · A D turn · E get out',
  plane: 'Space V throttle · W S nose down, up · A D roll · E get out',
  rocket: 'Space V throttle · W S A D tip · E get out',
  hover: 'W S ahead, astern · A D turn · Space V climb, descend · E get out',
};

function invitation({ record, tractor }) {
  if (tractor) return `Reverse a ${tractor} up to it, then H`;
  return record === 'ferry' ? 'Walk or drive aboard, or E for the helm' : 'E to get in';
}

function show(texts) {
  for (const [id, text] of Object.entries(texts)) {
    if ($(id).textContent !== String(text)) $(id).textContent = text;
  }
}

export function createHud(scene) {
  // Cells count from the back, and are drawn with the front at the top.
  const cells = Array.from({ length: 30 }, () => document.createElement('i'));
  for (const [layer, id] of ['low', 'high'].entries()) {
    for (let row = 4; row >= 0; row--) $(id).append(...cells.slice(layer * 15 + row * 3, layer * 15 + row * 3 + 3));
  }
  show({ radii: `streams in at ${scene.layout.streamIn} m, out at ${scene.layout.streamOut} m` });

  return frame => {
    const { subject } = frame;
    const vehicle = frame.vehicles.find(v => v.id === subject?.id);
    const kind = scene.kinds.find(k => k.record === vehicle?.record);
    show({
      player: `player ${frame.player}`,
      rates: `↓ ${frame.rates[0]}  ↑ ${frame.rates[1]}`,
      notice: frame.notice,
      help: (HELP[frame.seated ? kind.drive : 'foot'] ?? 'E get out') + (frame.hitch && ` · H ${frame.hitch}`),
      mode: subject?.mode ?? '–',
      holder: subject?.holder ? `player ${subject.holder}` : '–',
      epoch: subject?.epoch ?? '–',
      prediction: subject?.lead ? `${subject.lead} ms, off ${(subject.correction * 100).toFixed(1)} cm` : '–',
      lock: subject?.locked ? 'Unlock' : 'Lock',
    });
    $('health').value = frame.health;
    $('stamina').value = frame.stamina;
    $('cockpit').hidden = $('repair').disabled = $('lock').disabled = !subject;
    if (!subject) return;
    show({
      name: kind.label + (subject.locked ? ' (locked)' : ''),
      dashboard: frame.seated ? subject.dashboard || `${Math.round(vehicle.speed * 3.6)} km/h` : invitation(kind),
    });
    $('condition').value = vehicle.health;
    subject.dents.forEach((dent, i) => { cells[i].style.background = dent ? `hsl(${50 - 50 * dent} 95% 56%)` : '#45607f'; });
  };
}
