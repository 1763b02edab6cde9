// The picture itself: its size on the page, zoom, and the line that tells of it.
/** @import {Picture, Project} from './types.js' */
import { byId, drag, paint, showText } from './dom.js';
import { announce, listen, state } from './state.js';

const MARGIN_PIXELS = 20;
const LARGEST_CANVAS_SIDE = 16384;

const viewport = byId('viewport');
const frame = byId('frame');

function layOut() {
  const { width, height } = state.shown;
  if (!width) return;
  const margin = viewport.offsetWidth < 600 ? 0 : 2 * MARGIN_PIXELS;
  const fit = Math.min((viewport.offsetWidth - margin) / width, (viewport.offsetHeight - margin) / height);
  const scale = state.zoomed ? 1 / devicePixelRatio : fit;
  frame.style.width = `${width * scale}px`;
  frame.style.height = `${height * scale}px`;
}

/** The longer side that a picture needs, to be sharp where it shows. */
export function wantedSide() {
  const box = state.shown.width ? frame : viewport;
  return state.zoomed
    ? LARGEST_CANVAS_SIDE
    : Math.ceil(Math.max(box.offsetWidth, box.offsetHeight, 1) * devicePixelRatio);
}

/** @param {Picture} picture @param {Project} project that it is of @param {number} scale @param {boolean} isExact */
export function showPicture(picture, project, scale, isExact) {
  const { index, time, duration, count, seconds } = picture;
  // A size that was worked back from a small picture is a little off, which must not make the frame tremble.
  const isSameSize =
    Math.abs(picture.width - state.shown.width * scale) < 2 &&
    Math.abs(picture.height - state.shown.height * scale) < 2;
  const { width, height } =
    isSameSize && !isExact ? state.shown : { width: picture.width / scale, height: picture.height / scale };
  const isResized = width !== state.shown.width || height !== state.shown.height;
  state.shown = { index, time, duration, count, seconds, width, height, isExact };
  state.values = new Map();
  project.stages.forEach(({ id, tool }, place) => {
    const values = picture.stages[place];
    if (values?.tool === tool || values?.tool === 'look') state.values.set(id, values);
  });
  if (isExact) state.notes = picture.notes;
  paint(byId('result', HTMLCanvasElement), picture.bitmap);
  if (isResized) layOut();
  frame.dataset.picture = `${Number(frame.dataset.picture ?? 0) + 1}`;
  frame.dataset.index = `${index}`;
  markQuality(isExact ? 'exact' : 'quick');
  announce('shown');
}

/** @param {'exact' | 'quick' | 'old'} quality of the picture that shows; an old one is the last that could be made */
export function markQuality(quality) {
  const { width, height } = state.shown;
  const words = { exact: 'Exact', quick: 'Preview', old: 'The last good picture' }[quality];
  frame.dataset.quality = byId('status').dataset.quality = quality;
  const notes = quality === 'exact' ? state.notes.map((note) => note.replace(/^.*warning: /, '')) : [];
  showText(byId('status'), width ? [words, `${Math.round(width)} × ${Math.round(height)}`, ...notes].join(' · ') : '');
}

function toggleZoom() {
  state.zoomed = !state.zoomed;
  byId('zoom').ariaPressed = `${state.zoomed}`;
  viewport.classList.toggle('zoomed', state.zoomed);
  viewport.tabIndex = state.zoomed ? 0 : -1;
  layOut();
  viewport.scrollTo(
    (viewport.scrollWidth - viewport.clientWidth) / 2,
    (viewport.scrollHeight - viewport.clientHeight) / 2,
  );
  announce('view');
}

/** Where the pointer is, in percent of the picture. @param {MouseEvent} event */
export function pointOf(event) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  return { x: (100 * (event.clientX - left)) / width, y: (100 * (event.clientY - top)) / height };
}

/** A drag on the bare picture pans it. @param {(point: {x: number, y: number}) => void} onClick */
export function onPictureClick(onClick) {
  frame.onpointerdown = (press) => {
    if (press.button !== 0 || !(press.target instanceof HTMLCanvasElement)) return;
    const { scrollLeft, scrollTop } = viewport;
    drag(
      press,
      (event) =>
        viewport.scrollTo(scrollLeft + press.clientX - event.clientX, scrollTop + press.clientY - event.clientY),
      (moved) => moved || onClick(pointOf(press)),
    );
  };
}

function nameSource() {
  const { source, shared } = state.project;
  showText(byId('source'), [source, ...(shared.audio ?? [])].map((name) => name.replace(/.*\//, '')).join('  +  '));
}

export function startViewer() {
  byId('zoom').onclick = toggleZoom;
  let area = viewport.offsetWidth * viewport.offsetHeight;
  new ResizeObserver(() => {
    layOut();
    if (area < viewport.offsetWidth * viewport.offsetHeight) announce('view');
    area = viewport.offsetWidth * viewport.offsetHeight;
  }).observe(viewport);
  listen(['project'], nameSource);
  nameSource();
}
