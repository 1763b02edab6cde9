// Captions by hand: a click on the picture adds one, and its words are typed beside it.
/** @import {Shape} from './shapes.js' */
import { byId, clamp } from './dom.js';
import { namedField } from './field.js';
import { endGesture } from './history.js';
import { findShapes, parseCaption, tenths, usualFontSize } from './shapes.js';
import { addStage, removeStage } from './stages.js';
import { listen, select, state } from './state.js';
import { onPictureClick } from './viewer.js';

const TOOL = 'lolcaption';
const gesture = 'caption';

const words = byId('words', HTMLTextAreaElement);
/** @type {Shape | undefined} */
let edited;

/** Keeps the box that is typed in clear of the caption, and on the picture. */
function placeWords() {
  if (!edited) return;
  const shape = findShapes().find(({ key }) => key === edited?.key);
  if (!shape) return words.blur();
  const isBelow = shape.y + shape.height / 2 < 80;
  const half = (50 * words.offsetWidth) / byId('frame').offsetWidth;
  words.style.left = `${clamp(shape.x, half, 100 - half)}%`;
  words.style.top = `${shape.y + (isBelow ? 1 : -1) * (shape.height / 2)}%`;
  words.classList.toggle('above', !isBelow);
  words.rows = words.value.split('\n').length;
}

/** @param {Shape} shape anything but a caption is left alone */
export function editCaption(shape) {
  if (shape.place === undefined) return;
  edited = shape;
  const text = namedField(shape.stage, 'text').typed()[shape.place];
  // lolcaption reads \n as a line break, and \\n as those two characters.
  words.value = (parseCaption(text)?.words ?? '').replace(/\\\\n|\\n/g, (mark) => (mark === '\\n' ? '\n' : '\\n'));
  words.hidden = false;
  placeWords();
  words.focus({ preventScroll: true });
}

function type() {
  if (!edited) return;
  const { stage, place } = edited;
  const texts = namedField(stage, 'text');
  const typed = words.value.replaceAll('\\n', '\\\\n').replaceAll('\n', '\\n');
  texts.set(
    texts.typed().map((text, i) => (i === place ? text.slice(0, text.indexOf(':') + 1) + typed : text)),
    { gesture },
  );
}

/** A caption that was left empty goes, and its stage with it if that has no other words. */
function finish() {
  const shape = edited;
  edited = undefined;
  words.hidden = true;
  const options = state.project.stages.find(({ id }) => id === shape?.stage)?.options;
  if (shape && options?.text && !words.value.trim()) {
    const others = options.text.filter((_, i) => i !== shape.place);
    if (others.length > 0 || options.top || options.bottom) namedField(shape.stage, 'text').set(others, { gesture });
    else removeStage(shape.stage, gesture);
  }
  endGesture();
}

/** @param {{x: number, y: number}} point in percent */
function addCaption({ x, y }) {
  if (!state.shown.width) return;
  endGesture();
  addStage(TOOL, { text: [`${tenths(x)},${tenths(y)}:`], 'font-size': [`${usualFontSize()}`] }, gesture);
  const shape = findShapes().find(({ stage }) => stage === state.selected);
  if (shape) editCaption(shape);
}

export function startCaptions() {
  if (!state.catalogue.tools.some((tool) => tool.name === TOOL)) {
    byId('caption').hidden = true;
    return onPictureClick(() => select(0));
  }
  // A click that only leaves a caption or a shape adds nothing.
  let wasBusy = false;
  byId('frame').addEventListener(
    'pointerdown',
    () => {
      wasBusy = findShapes().some(({ stage }) => stage === state.selected);
    },
    { capture: true },
  );
  onPictureClick((point) => (wasBusy ? select(0) : addCaption(point)));
  byId('caption').onclick = () => addCaption({ x: 50, y: 50 });
  words.oninput = type;
  words.onblur = () => document.hasFocus() && finish();
  words.onkeydown = (event) => {
    if (event.isComposing || (event.key !== 'Escape' && (event.key !== 'Enter' || event.shiftKey))) return;
    event.preventDefault();
    const key = edited?.key;
    words.blur();
    [...byId('handles').querySelectorAll('div')].find((box) => box.dataset.key === key)?.focus();
  };
  listen(['project', 'shapes'], placeWords);
}
