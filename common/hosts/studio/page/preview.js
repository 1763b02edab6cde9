// Keeps the picture true to the project and the playhead: a quick one at once, and the exact one when they rest.
/** @import {Project} from './types.js' */
import { fetchPicture } from './api.js';
import { clearFault, showFault } from './fault.js';
import { listen, state } from './state.js';
import { markQuality, showPicture, wantedSide } from './viewer.js';

/** The pixels of a quick picture, and of the smaller ones for a chain that is slow. */
const QUICK_AREAS = [1280 * 720, 854 * 480, 570 * 320];
const SLOW_MS = 90;
const SLOW_IN_A_ROW = 3;
const REST_MS = 140;
const PATIENCE_MS = 700;

let wanted = 0; // counts the changes
let shown = 0;
let underWay = { number: 0, since: 0 };
let timer = 0;
let speed = { chain: '', level: 0, slowCount: 0 };

/** The scale at which the project's picture has about this many pixels. @param {Project} project @param {number} area */
export function scaleFor({ source, shared }, area) {
  const { width = 1, height = 1 } = state.files[source] ?? {};
  const box = /^(\d+)x(\d+)/.exec((shared.cover ?? shared.fit ?? shared.crop)?.[0] ?? '');
  const [boxWidth, boxHeight] = box ? [Number(box[1]), Number(box[2])] : [width, height];
  const fitted = width * height * Math.min(boxWidth / width, boxHeight / height, 1) ** 2;
  return Math.min(Math.sqrt(area / (shared.fit ? fitted : boxWidth * boxHeight)), 1);
}

export const quickScale = () => scaleFor(state.project, QUICK_AREAS[speed.level]);

/** Makes quick pictures smaller once several in a row have been slow. @param {boolean} isSlow */
export function noteSpeed(isSlow) {
  speed.slowCount = isSlow ? speed.slowCount + 1 : 0;
  if (speed.slowCount < SLOW_IN_A_ROW) return;
  speed = { ...speed, level: Math.min(speed.level + 1, QUICK_AREAS.length - 1), slowCount: 0 };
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
    if (isSameTime) noteSpeed(performance.now() - since > SLOW_MS);
    showPicture(picture, project, scale, false);
  }
  if (underWay.number !== number) return;
  underWay = { number: 0, since: 0 };
  if (number === wanted) rest();
  else if (!state.playing) renderQuick();
}

// Changes wait for the picture that is under way, and only the last is made. If that picture is slow, it is dropped.
function update() {
  const chain = `${state.project.source} ${state.project.stages.map((stage) => !stage.off && stage.tool)}`;
  if (chain !== speed.chain) speed = { chain, level: 0, slowCount: 0 };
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
