// Playback. The sound keeps the time; frames are fetched a little ahead of it, and skipped if they cannot keep up.
/** @import {Picture, Project} from './types.js' */
import { fetchPicture } from './api.js';
import { noteSpeed, quickScale } from './preview.js';
import { playSound } from './sound.js';
import { announce, state } from './state.js';
import { showPicture, wantedSide } from './viewer.js';

const AHEAD_SECONDS = 0.25;
const MOST_UNDER_WAY = 2;
const LONGEST_SKIP_SECONDS = 0.4;
const LONGEST_LAG_SECONDS = 1;

/** @typedef {{picture: Picture, project: Project, scale: number}} ReadyFrame */

let lap = new AbortController();

/** @param {number} time @param {boolean} waits @returns {Promise<ReadyFrame | null>} */
async function fetchFrame(time, waits) {
  const { project } = state;
  const scale = quickScale();
  const side = Math.max(wantedSide(), 1280);
  const picture = await fetchPicture({ preview: 'quick', project, time, scale, side, waits });
  return picture && { picture, project, scale };
}

/** Plays from a time to the end, and then starts again. @param {number} from */
async function playLap(from) {
  lap.abort();
  lap = new AbortController();
  const { signal } = lap;
  // The preview then shows the error.
  const stopOnError = () => void (signal.aborted || pause());
  const first = await fetchFrame(from, false).catch(stopOnError);
  if (signal.aborted) return;
  if (!first || first.picture.count < 2) return pause();
  const start = first.picture.time;
  const played = await playSound(start, signal);
  const ready = [first];
  let asked = start + first.picture.duration / 2;
  let underWay = 0;
  let delay = 0;

  // One at a time, so that they reach the program in order.
  async function askForNext() {
    const now = start + played();
    const { duration, seconds } = state.shown;
    const skipped = Math.max(Math.ceil(Math.min(now + delay - asked, LONGEST_SKIP_SECONDS) / duration) - 1, 0);
    const next = asked + (1 + skipped) * duration;
    if (underWay >= MOST_UNDER_WAY || next >= seconds || next > now + AHEAD_SECONDS + duration) return;
    asked = next;
    underWay++;
    noteSpeed(skipped > 0);
    const frame = await fetchFrame(next, true).catch(stopOnError);
    underWay--;
    delay = Math.min((start + played() - now) / 2, AHEAD_SECONDS);
    if (frame) ready.push(frame);
    if (!signal.aborted) askForNext();
  }

  function tick() {
    if (signal.aborted) return ready.forEach(({ picture }) => picture.bitmap.close());
    const now = start + played();
    while (ready[1]?.picture.time <= now) ready.shift()?.picture.bitmap.close();
    const due = ready[0]?.picture.time <= now ? ready.shift() : undefined;
    if (due) {
      state.time = due.picture.time;
      showPicture(due.picture, due.project, due.scale, false);
    }
    if (now - state.time > LONGEST_LAG_SECONDS + state.shown.duration && due) return void playLap(state.time);
    if (now >= state.shown.seconds && underWay === 0) return void playLap(0);
    if (underWay === 0 || asked > start + state.shown.duration * 2) askForNext();
    requestAnimationFrame(tick);
  }
  tick();
}

export function pause() {
  if (!state.playing) return;
  lap.abort();
  state.playing = false;
  announce('playing');
}

export function togglePlaying() {
  if (state.playing || state.shown.count < 2) return pause();
  state.playing = true;
  announce('playing');
  playLap(state.shown.index === state.shown.count - 1 ? 0 : state.time);
}
