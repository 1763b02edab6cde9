// The command line that makes what the page shows.
/** @import {Output} from './types.js' */
import { call } from './api.js';
import { byId, make } from './dom.js';
import { listen, state } from './state.js';

export const STILL_FORMATS = ['png', 'jpg'];

let asked = '';
/** @type {Promise<unknown> | undefined} */
let underWay;

export const currentFormat = () => state.format || (state.shown.count > 1 ? 'mp4' : 'png');

/** A format of single pictures gets the frame that shows. @returns {Output} */
export function currentOutput() {
  const format = currentFormat();
  return STILL_FORMATS.includes(format) && state.shown.count > 1 ? { format, frame: state.shown.index } : { format };
}

/** @param {string} text */
function labelCopy(text) {
  (byId('copy').querySelector('span') ?? byId('copy')).textContent = text;
}

/** Marks the parts in quotes, which are the stages. @param {string} command */
function show(command) {
  const parts = command.split(/('(?:[^']|'\\'')*')/);
  byId('command').replaceChildren(...parts.map((part, i) => (i % 2 ? make('b', {}, part) : part)));
  labelCopy('Copy');
}

// The preview reports any error, and the last good command stays.
async function update() {
  const request = { project: state.project, output: currentOutput() };
  if (underWay || (state.playing && request.output.frame !== undefined) || asked === JSON.stringify(request)) return;
  asked = JSON.stringify(request);
  underWay = call('command', request).then(
    ({ command }) => show(command),
    () => {},
  );
  await underWay;
  underWay = undefined;
  update();
}

async function copy() {
  labelCopy('Copy');
  while (underWay) await underWay;
  try {
    await navigator.clipboard.writeText(byId('command').textContent ?? '');
    labelCopy('Copied');
  } catch {
    getSelection()?.selectAllChildren(byId('command'));
    labelCopy('Press Ctrl+C');
  }
}

export function startCommand() {
  byId('copy').onclick = copy;
  byId('copy').onblur = () => labelCopy('Copy');
  listen(['project', 'shown', 'format', 'playing'], update);
  update();
}
