// Fills in the panels. Everything goes in as text.
const $ = id => document.getElementById(id);

function show(texts) {
  for (const [id, text] of Object.entries(texts)) {
    if ($(id).textContent !== String(text)) $(id).textContent = text;
  }
}

// showEnd says why there is no game, in the tab's title too.
export function showEnd(reason) {
  show({ notice: reason, help: '' });
  $('controls').disabled = true;
  document.onvisibilitychange = null;
  document.title = 'Disconnected · motorpool sandbox';
}

export function createHud(scene) {
  // Cells count from the back, and are drawn with the front at the top.
  const cells = Array.from({ length: 30 }, () => document.createElement('i'));
  for (const [layer, id] of ['low', 'high'].entries()) {
    for (let row = 4; row >= 0; row--) $(id).append(...cells.slice(layer * 15 + row * 3, layer * 15 + row * 3 + 3));
  }
  show({ radii: `streams in at ${scene.layout.streamIn}\u00a0m, out at ${scene.layout.streamOut}\u00a0m` });

  return frame => {
    const { subject } = frame;
    const vehicle = frame.vehicles.find(v => v.id === subject?.id);
    const kind = scene.kinds.find(k => k.record === vehicle?.record);
    show({
      player: `player ${frame.player}`,
      rates: `↓ ${frame.rates[0]}  ↑ ${frame.rates[1]}`,
      notice: frame.notice,
      help: frame.help,
      mode: subject?.mode ?? '–',
      holder: subject?.holder ? `player ${subject.holder}` : '–',
      epoch: subject?.epoch ?? '–',
      prediction: subject?.lead ? `${subject.lead} ms, off ${(subject.correction * 100).toFixed(1)} cm` : '–',
      lock: subject?.locked ? 'Unlock' : 'Lock',
    });
    $('controls').disabled = false;
    $('health').value = frame.health;
    $('stamina').value = frame.stamina;
    $('cockpit').hidden = $('repair').disabled = $('lock').disabled = !subject;
    if (!subject) return;
    show({
      name: kind.label + (subject.locked ? ' (locked)' : ''),
      dashboard: subject.dashboard,
      trouble: subject.trouble,
    });
    $('condition').value = vehicle.health;
    subject.dents.forEach((dent, i) => { cells[i].style.background = dent ? `hsl(${50 - 50 * dent} 95% 56%)` : '#45607f'; });
  };
}
