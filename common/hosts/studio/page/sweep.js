// Values over time, between their text and their parts; see param/sweep.h.
/** @import {Field} from './field.js' */
import { textOf } from './field.js';
import { state } from './state.js';

/** @typedef {{time: number, numbers: number[]}} Key */

/**
 * A follower with no signal moves over the whole length. What the page cannot take apart is of the kind "text".
 * @typedef {{kind: 'plain', numbers: number[]} | {kind: 'keys', keys: Key[]} | {kind: 'formula' | 'text'}
 *   | {kind: 'follower', from: number[], to: number[], signal: string}} Sweep
 */

/** Takes M:SS too. @param {string} text */
const toNumber = (text) => (text.trim() ? text.split(':').reduce((sum, part) => 60 * sum + Number(part), 0) : NaN);

/** @param {string} text */
const toNumbers = (text) => text.split(',').map(toNumber);

/** @param {string} text @returns {Sweep} */
export function parseSweep(text) {
  if (text.includes('=')) return { kind: 'formula' };
  const [body, signal = ''] = text.split('~');
  const keys = body
    .split('..')
    .map((key) => key.split('@'))
    .map(([value, time = '']) => ({
      time: toNumber(time),
      numbers: toNumbers(value),
    }));
  if (keys.some((key) => key.numbers.some(Number.isNaN))) return { kind: 'text' };
  if (!signal && keys.every((key) => key.time >= 0)) return { kind: 'keys', keys };
  if (body.includes('@') || keys.length > 2) return { kind: 'text' };
  if (keys.length === 1) return { kind: 'plain', numbers: keys[0].numbers };
  return { kind: 'follower', from: keys[0].numbers, to: keys[1].numbers, signal };
}

/** @param {number[]} from @param {number[]} to @param {string} signal */
export const writeFollower = (from, to, signal) => `${from}..${to}${signal && '~'}${signal}`;

/** @param {Key[]} keys */
export function writeKeys(keys) {
  return [...keys]
    .sort((a, b) => a.time - b.time)
    .map((key) => `${key.numbers}@${key.time}`)
    .join('..');
}

/** @param {Key} key */
export const isAtPlayhead = (key) => Math.abs(key.time - playhead()) < state.shown.duration / 2;

/** The start of the frame that the playhead is in, to a thousandth. */
export function playhead() {
  const { time, duration } = state.shown;
  const start = time + Math.floor((state.time - time) / duration + 1e-3) * duration;
  return Math.max(Math.round(start * 1000) / 1000, 0);
}

/** @param {Key[]} keys @param {number[]} numbers */
export const withKey = (keys, numbers) => [...keys.filter((key) => !isAtPlayhead(key)), { time: playhead(), numbers }];

/** The field's numbers at the playhead; undefined if it has none. @param {Field} field */
export function numbersOf(field) {
  const sweep = parseSweep(textOf(field));
  if (sweep.kind === 'plain') return sweep.numbers;
  const key = sweep.kind === 'keys' ? sweep.keys.find(isAtPlayhead) : undefined;
  if (key) return key.numbers;
  return field.now() ?? (sweep.kind === 'keys' ? between(sweep.keys) : undefined);
}

/** @param {Key[]} keys */
function between(keys) {
  const next = keys.findIndex((key) => key.time > state.time);
  if (next <= 0) return keys[next < 0 ? keys.length - 1 : 0].numbers;
  const [before, after] = [keys[next - 1], keys[next]];
  const share = (state.time - before.time) / (after.time - before.time);
  return before.numbers.map((number, i) => number + share * (after.numbers[i] - number));
}

/** Where the field has keys, this sets the one at the playhead.
 * @param {Field} field @param {number[]} numbers @param {string} gesture */
export function setNumbers(field, numbers, gesture) {
  const sweep = parseSweep(textOf(field));
  field.set([sweep.kind === 'keys' ? writeKeys(withKey(sweep.keys, numbers)) : `${numbers}`], { gesture });
}
