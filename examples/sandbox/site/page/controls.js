// Turns keys, sliders and buttons into calls of the game.
const KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyE', 'KeyH', 'KeyR', 'KeyV', 'Space', 'ShiftLeft', 'ShiftRight'];
const $ = id => document.getElementById(id);

// Space belongs to a button or a list that has the focus. A click, or a letter of the game's, hands it back to the game.
function bindKeys(call) {
  const down = new Set();
  const sendKeys = () => call('hold', [...down]);
  addEventListener('keydown', event => {
    if (!KEYS.includes(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === 'Space' && event.target.matches('button, select')) return;
    if (event.code.startsWith('Key')) document.activeElement.blur();
    event.preventDefault();
    if (!down.has(event.code)) sendKeys(down.add(event.code));
  });
  addEventListener('keyup', event => down.delete(event.code) && sendKeys());
  addEventListener('blur', () => sendKeys(down.clear()));
  addEventListener('click', ({ target, detail: clicks }) => clicks > 0 && target.matches('button') && target.blur());

  const title = document.title;
  document.onvisibilitychange = () => {
    down.clear();
    call('hide', document.hidden);
    document.title = document.hidden ? `Still in the game · ${title}` : title;
  };
  document.onvisibilitychange();
}

function bindPanel(scene, send) {
  const showLink = () => {
    $('latency-value').value = `${$('latency').value} ms`;
    $('loss-value').value = `${$('loss').value}%`;
  };
  showLink();
  $('latency').oninput = $('loss').oninput = () => {
    showLink();
    send({ do: 'link', link: { latency: $('latency').valueAsNumber, loss: $('loss').valueAsNumber } });
  };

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

export function bindControls(scene, call) {
  bindKeys(call);
  bindPanel(scene, command => call('command', command));
}
