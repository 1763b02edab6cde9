// The scrubber, with the sound's waveform, its beats, and the keys of the values that have them.
/** @import {Waveform} from './types.js' */
import { call } from './api.js';
import { byId, make, showText } from './dom.js';
import { edit } from './history.js';
import { icon } from './icons.js';
import { pause, togglePlaying } from './player.js';
import { animate } from './stages.js';
import { listen, seek, state } from './state.js';
import { parseSweep, playhead } from './sweep.js';

const BAR_PITCH_PIXELS = 3;
const LEAST_BEAT_PITCH_PIXELS = 5;
const SOUND_OPTIONS = ['audio', 'audio-start', 'start', 'bpm', 'beat-offset'];

const canvas = byId('waveform', HTMLCanvasElement);
const scrubber = byId('scrubber', HTMLInputElement);
/** @type {Waveform} */
let waveform = { peaks: [], beats: [] };
let heardFor = '';
let markedFor = '';

function drawWaveform() {
  const { offsetWidth: width, offsetHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const { peaks, beats } = waveform;
  const style = getComputedStyle(canvas);
  const loudest = Math.max(0.1, ...peaks);
  const middle = (height - 8) / 2;
  pen.fillStyle = style.color;
  for (let x = 0; x < width; x += BAR_PITCH_PIXELS) {
    const [first, end] = [x, x + BAR_PITCH_PIXELS].map((edge) => Math.floor((edge / width) * peaks.length));
    const half = Math.max((Math.max(0, ...peaks.slice(first, end + 1)) / loudest) * (middle - 3), 0.5);
    pen.fillRect(x, middle - half, BAR_PITCH_PIXELS - 1, 2 * half);
  }
  pen.fillStyle = style.getPropertyValue('--motion');
  for (const { time, beginsBar } of beats) {
    if (!beginsBar && width / beats.length < LEAST_BEAT_PITCH_PIXELS) continue;
    pen.globalAlpha = beginsBar ? 1 : 0.55;
    pen.fillRect((time / state.shown.seconds) * width, height - (beginsBar ? 8 : 4), 1.5, 8);
  }
  canvas.dataset.beats = `${beats.length}`;
}

async function hear() {
  const { project, shown } = state;
  const key = JSON.stringify([
    state.files[project.source],
    shown.seconds,
    SOUND_OPTIONS.map((name) => project.shared[name]),
  ]);
  if (key === heardFor || shown.count < 2) return;
  heardFor = key;
  waveform = { peaks: [], beats: [] };
  drawWaveform();
  const heard = await call('waveform', { project }).catch(() => waveform);
  if (key !== heardFor) return;
  waveform = heard;
  drawWaveform();
}

/** @param {number} seconds */
const clockOf = (seconds) => `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, '0')}`;

function markKeys() {
  const values = [state.project.shared, ...state.project.stages.map(({ options }) => options)]
    .flatMap(Object.values)
    .flat();
  const sweeps = values.map((value) => parseSweep(value.replace(/^\w+=/, '')));
  const times = [
    ...new Set(sweeps.flatMap((sweep) => (sweep.kind === 'keys' ? sweep.keys.map(({ time }) => time) : []))),
  ];
  if (markedFor === `${times} ${state.shown.seconds}`) return;
  markedFor = `${times} ${state.shown.seconds}`;
  byId('keys').replaceChildren(
    ...times
      .filter((time) => time <= state.shown.seconds)
      .map((time) => {
        const label = `Key at ${clockOf(time)}`;
        const mark = make('button', {
          ariaLabel: label,
          title: label,
          onclick: () => scrub(time + state.shown.duration / 4),
        });
        mark.style.left = `${(100 * time) / state.shown.seconds}%`;
        return mark;
      }),
  );
}

function showTime() {
  const { count, seconds } = state.shown;
  byId('time').classList.toggle('still', count < 2);
  scrubber.max = `${seconds}`;
  scrubber.valueAsNumber = state.time;
  scrubber.ariaValueText = clockOf(playhead());
  showText(byId('clock'), `${clockOf(playhead())} / ${clockOf(seconds)}`);
}

/** @param {number} time */
function scrub(time) {
  pause();
  seek(time);
}

/** @param {number} frames */
export function stepFrames(frames) {
  scrub(playhead() + (frames + 0.1) * state.shown.duration);
}

function showPlaying() {
  byId('play').replaceChildren(icon(state.playing ? 'pause' : 'play'));
  byId('play').ariaLabel = state.playing ? 'Pause' : 'Play';
}

export function startTimeline() {
  byId('play').onclick = togglePlaying;
  byId('animate').onclick = () => edit(animate);
  scrubber.oninput = () => scrub(scrubber.valueAsNumber);
  scrubber.onkeydown = (event) => {
    if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
    event.preventDefault();
    stepFrames((event.key === 'ArrowLeft' ? -1 : 1) * (event.shiftKey ? 10 : 1));
  };
  new ResizeObserver(drawWaveform).observe(canvas);
  listen(['shown'], () => {
    if (state.time > state.shown.seconds) state.time = state.shown.time;
  });
  listen(['shown', 'time'], showTime);
  listen(['shown', 'project'], markKeys);
  listen(['shown'], hear);
  listen(['playing'], showPlaying);
  showPlaying();
  showTime();
}
