// Turns keys, sliders and buttons into commands.
const KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyE', 'KeyH', 'KeyR', 'KeyV', 'Space', 'ShiftLeft', 'ShiftRight'];
const $ = id => document.getElementById(id);

export function bindControls(scene, send) {
  const down = new Set();
  const sendKeys = () => send({ do: 'keys', keys: [...down] });
  addEventListener('keydown', event => {
    if (!KEYS.includes(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!down.has(event.code)) sendKeys(down.add(event.code));
  });
  addEventListener('keyup', event => {
    if (!down.delete(event.code)) return;
    event.preventDefault(); // or Space would click the last button again
    sendKeys();
  });
  addEventListener('blur', () => sendKeys(down.clear()));

  const setLink = () => {
    $('latency-value').value = `${$('latency').value} ms`;
    $('loss-value').value = `${$('loss').value}%`;
    send({ do: 'link', latency: $('latency').valueAsNumber, loss: $('loss').valueAsNumber });
  };
  $('latency').oninput = $('loss').oninput = setLink;
  setLink();

  for (const [mode, other] of [['client', 'server'], ['server', 'client']]) {
    $(mode).onclick = () => {
      $(mode).setAttribute('aria-pressed', true);
      $(other).setAttribute('aria-pressed', false);
      send({ do: mode });
    };
  }
  $('repair').onclick = () => send({ do: 'repair' });
  $('lock').onclick = () => send({ do: 'lock' });
  $('kind').append(...scene.kinds.map(kind => new Option(kind.tractor ? `${kind.tractor} and ${kind.label}` : kind.label, kind.record)));
  $('spawn').onclick = () => send({ do: 'spawn', record: $('kind').value });
}
