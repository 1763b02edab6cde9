// Keeps the picture true to the project and the playhead: a quick one at once, and the exact one when they rest.
import { fetchPicture } from './api.js';
import { clamp } from './dom.js';
import { clearFault, showFault } from './fault.js';
import { scaleFor } from './sizes.js';
import { listen, state } from './state.js';
import { markQuality, showPicture, wantedSide } from './viewer.js';

/** Of the quick area: the whole, and the smaller parts for a chain that is slow. */
const AREA_SHARES = [1, 0.45, 0.2];
const SLOW_MS = 90;
const SLOW_IN_A_ROW = 4;
const FAST_MS = 30;
const FAST_IN_A_ROW = 12;
const FULL_SPEED = { chain: '', level: 0, slowCount: 0, fastCount: 0 };
const REST_MS = 140;
const PATIENCE_MS = 700;

let wanted = 0; // counts the changes
let shown = 0;
let underWay = { number: 0, since: 0 };
let timer = 0;
let speed = { ...FULL_SPEED };

export const quickScale = () => scaleFor(state.project, state.quickArea * AREA_SHARES[speed.level]);

/**
 * Makes quick pictures smaller once several in a row have been slow, and larger again once many have been fast.
 * @param {boolean} isSlow @param {boolean} [isFast]
 */
export function noteSpeed(isSlow, isFast = false) {
  speed.slowCount = isSlow ? speed.slowCount + 1 : 0;
  speed.fastCount = isFast ? speed.fastCount + 1 : 0;
  const step = Number(speed.slowCount === SLOW_IN_A_ROW) - Number(speed.fastCount === FAST_IN_A_ROW);
  if (step) speed = { ...FULL_SPEED, chain: speed.chain, level: clamp(speed.level + step, 0, AREA_SHARES.length - 1) };
}

async function renderExact() {
  const number = wanted;
  const { project, time } = state;
  try {
    const side = wantedSide();
    const picture = await fetchPicture({ preview: 'exact', project, time, scale: 1, side, lossless: true });
    if (number !== wanted) return picture?.bitmap.close();
    if (!picture) return rest();
    shown = number;
    clearFault();
    showPicture(picture, project, 1, true);
  } catch (error) {
    if (number !== wanted) return;
    showFault(error, project);
    markQuality('old');
  }
}

function rest() {
  clearTimeout(timer);
  if (!state.playing) timer = setTimeout(renderExact, REST_MS);
}

// An error may come of the small size, so only the exact picture's is shown.
async function renderQuick() {
  const number = wanted;
  const { project, time } = state;
  const scale = quickScale();
  const isSameTime = Math.abs(time - state.shown.time) < state.shown.duration;
  const since = performance.now();
  clearTimeout(timer);
  underWay = { number, since };
  const picture = await fetchPicture({ preview: 'quick', project, time, scale, side: wantedSide() }).catch(() => null);
  if (picture && number > shown && !state.playing) {
    shown = number;
    const took = performance.now() - since;
    if (isSameTime) noteSpeed(took > SLOW_MS, took < FAST_MS);
    showPicture(picture, project, scale, false);
  }
  if (underWay.number !== number) return;
  underWay = { number: 0, since: 0 };
  if (number === wanted) rest();
  else if (!state.playing) renderQuick();
}

// Changes wait for the picture that is under way, and only the last is made. If that picture is slow, it is dropped.
function update() {
  const { source, stages } = state.project;
  const chain = `${state.playing} ${source} ${stages.map((stage) => !stage.off && stage.tool)}`;
  if (chain !== speed.chain) speed = { ...FULL_SPEED, chain };
  wanted++;
  clearTimeout(timer);
  if (state.playing) return;
  markQuality('quick');
  if (underWay.number) timer = setTimeout(renderQuick, underWay.since + PATIENCE_MS - performance.now());
  else renderQuick();
}

export function startPreview() {
  listen(['project', 'files', 'time', 'playing'], update);
  listen(['view'], () => {
    if (underWay.number || state.playing) return;
    wanted++;
    markQuality('quick');
    rest();
  });
  update();
}
