// The original beside the result: left of a divider, or all over while a key is held.
import { fetchPicture } from './api.js';
import { byId, clamp, drag, paint } from './dom.js';
import { quickScale } from './preview.js';
import { isLook } from './stages.js';
import { listen, state } from './state.js';
import { pointOf, wantedSide } from './viewer.js';

/** The options of the whole that say which part of the input is used. */
const OF_THE_INPUT = [
  'start',
  'duration',
  'frames',
  'fps',
  'audio',
  'audio-start',
  'crop',
  'aspect',
  'cover',
  'fit',
  'subject',
  'dpi',
  'lenient',
];

/** @type {Record<string, number>} */
const PERCENT_BY_KEY = { ArrowLeft: -2, ArrowRight: 2, Home: -100, End: 100 };

const original = byId('original', HTMLCanvasElement);
const divider = byId('divider');
let isSplit = false;
let isHeld = false;
let percent = 50;
let painted = '';
let isLoading = false;

async function load() {
  const { source, shared } = state.project;
  const kept = Object.entries(shared).filter(([name]) => OF_THE_INPUT.includes(name));
  // A chain that has a look crops round the subject, so this one then gets a look that does nothing.
  const hasLook = state.project.stages.some((stage) => isLook(stage) && !stage.off);
  const stages = (hasLook ? ['look', 'cmxskin'] : []).map((tool, depth) => ({ id: 0, tool, depth, options: {} }));
  const project = { source, stages, shared: Object.fromEntries(kept) };
  const request = {
    project,
    time: state.time,
    scale: state.playing ? quickScale() : 1,
    side: wantedSide(),
    lossless: !state.playing,
  };
  if (isLoading || original.hidden || painted === JSON.stringify(request)) return;
  isLoading = true;
  const picture = await fetchPicture({ preview: 'original', ...request }).catch(() => null);
  isLoading = false;
  if (!picture) return;
  paint(original, picture.bitmap);
  painted = JSON.stringify(request);
  original.dataset.index = `${picture.index}`;
  load();
}

function show() {
  original.hidden = !isSplit && !isHeld;
  original.style.clipPath = `inset(0 ${isHeld ? 0 : 100 - percent}% 0 0)`;
  byId('handles').style.visibility = isHeld ? 'hidden' : '';
  divider.hidden = !isSplit || isHeld;
  divider.style.left = `${percent}%`;
  divider.ariaValueNow = `${Math.round(percent)}`;
  byId('compare').ariaPressed = `${isSplit}`;
  load();
}

/** @param {number} place in percent */
function moveDivider(place) {
  percent = clamp(place, 0, 100);
  show();
}

/** @param {boolean} held */
export function holdOriginal(held) {
  isHeld = held;
  show();
}

export function startCompare() {
  byId('compare').onclick = () => {
    isSplit = !isSplit;
    show();
  };
  divider.onpointerdown = (press) => drag(press, (event) => moveDivider(pointOf(event).x));
  divider.onkeydown = (event) => {
    if (!(event.key in PERCENT_BY_KEY)) return;
    event.preventDefault();
    moveDivider(percent + PERCENT_BY_KEY[event.key]);
  };
  listen(['files'], () => (painted = ''));
  listen(['shown', 'view'], load);
}
