// Every look as a thumbnail of the user's own picture.
/** @import {Options} from './types.js' */
import { fetchPicture, messageOf } from './api.js';
import { byId, make, paint, titleOf } from './dom.js';
import { drawSeed } from './editors.js';
import { scaleFor } from './sizes.js';
import { currentLook, tryLook } from './stages.js';
import { listen, state } from './state.js';

const RENDERED_AREA = 400 * 300;
const SIDE_PIXELS = 240;
const QUIET_MS = 250;

/** @type {{name: string, button: HTMLButtonElement, canvas: HTMLCanvasElement}[]} */
let tiles = [];
let drawnFor = '';
let lastActivity = 0;

/** Thumbnails give way to the picture that the user is working on. */
async function quiet() {
  while (state.playing || performance.now() - lastActivity < QUIET_MS) {
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS / 2));
  }
}

async function draw() {
  const { source } = state.project;
  const file = state.files[source];
  if (drawnFor === JSON.stringify(file)) return;
  const turn = (drawnFor = JSON.stringify(file));
  // A clip often opens on black.
  const start = file.kind === 'clip' ? Math.min((file.seconds ?? 0) / 4, 2) : 0;
  /** @type {Options} */
  const shared = start > 0.1 ? { start: [start.toFixed(2)], frames: ['1'] } : {};
  for (const { button } of tiles) delete button.dataset.drawn;
  for (const { name, button, canvas } of tiles) {
    await quiet();
    if (turn !== drawnFor) return;
    const project = { source, shared, stages: name ? [{ id: 1, tool: name, depth: 0, options: {} }] : [] };
    const scale = scaleFor(project, RENDERED_AREA);
    try {
      const picture = await fetchPicture({
        preview: 'thumbnail',
        project,
        time: 0,
        scale,
        side: SIDE_PIXELS,
        waits: true,
      });
      if (!picture || turn !== drawnFor) return;
      paint(canvas, picture.bitmap);
      button.dataset.drawn = 'yes';
    } catch (error) {
      button.dataset.drawn = 'no';
      button.title = messageOf(error);
    }
  }
}

function markCurrent() {
  const look = currentLook(state.project);
  for (const { name, button } of tiles) button.ariaPressed = `${name === (look?.title ?? look?.tool ?? '')}`;
}

export function startLooks() {
  tiles = [{ name: '', summary: 'no look' }, ...state.catalogue.looks].map(({ name, summary }) => {
    const canvas = make('canvas', { ariaHidden: 'true' });
    const button = make(
      'button',
      { title: titleOf(summary), onclick: () => tryLook(name) },
      canvas,
      make('span', {}, titleOf(name || 'none')),
    );
    return { name, button, canvas };
  });
  byId('thumbnails').append(...tiles.map(({ button }) => button));
  byId('dice').onclick = () => tryLook('random', { seed: [drawSeed()] });
  listen(['project', 'time'], () => (lastActivity = performance.now()));
  listen(['project'], markCurrent);
  listen(['project', 'files'], draw);
  markCurrent();
  draw();
}
