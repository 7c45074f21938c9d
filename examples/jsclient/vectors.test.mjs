import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { decode, encode, fromClient, fromServer } from './messages.mjs';

const vectors = JSON.parse(readFileSync(new URL('../../wire/testdata/vectors.json', import.meta.url)));

function vectorsOf(from, kind) {
  const found = vectors.filter((vector) => vector.from === from && vector.kind === kind);
  assert.notEqual(found.length, 0);
  return found;
}

// Physics does not travel in these messages, and this client draws nothing relative to another vehicle.
const unread = ['Physics', 'Links', 'Relative'];

function assertSame(got, want, path) {
  if (typeof want === 'number') {
    assert.ok(Math.abs(Number(got) - want) <= 1e-12 * Math.abs(want), `${path} is ${got}, want ${want}`);
  } else if (typeof want === 'object') {
    const keys = Object.keys(want).filter((key) => !unread.includes(key));
    assert.deepEqual(Object.keys(got).sort(), keys.sort(), path);
    for (const key of keys) assertSame(got[key], want[key], `${path}.${key}`);
  } else {
    assert.equal(got, want, path);
  }
}

for (const [name, [kind]] of Object.entries(fromClient)) {
  test(`writes ${name}`, () => {
    for (const { fields, hex } of vectorsOf('client', kind)) assert.equal(encode(name, fields).toString('hex'), hex);
  });
}

for (const [name, [kind]] of Object.entries(fromServer)) {
  test(`reads ${name}`, () => {
    for (const { fields, hex } of vectorsOf('server', kind)) assertSame(decode(Buffer.from(hex, 'hex')), [[name, fields]], name);
  });
}

test('skips the kinds that it does not know', () => {
  const known = Object.values(fromServer).map(([kind]) => kind);
  const all = vectors.filter(({ from }) => from === 'server');
  const messages = decode(Buffer.from(all.map(({ hex }) => hex).join(''), 'hex'));
  assert.deepEqual(messages.map(([name]) => fromServer[name][0]), all.map(({ kind }) => kind).filter((kind) => known.includes(kind)));
});

test('refuses a packet that is cut short', () => {
  for (const { hex } of vectors) {
    const packet = Buffer.from(hex, 'hex');
    for (let length = 0; length < packet.length; length++) assert.throws(() => decode(packet.subarray(0, length)), RangeError);
  }
});
