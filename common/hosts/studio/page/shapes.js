// What can be dragged on the picture: placed captions, layers, and mattes that are an ellipse or a box.
/** @import {Stage} from './types.js' */
import { call } from './api.js';
import { clamp } from './dom.js';
import { namedField } from './field.js';
import { isOn } from './stages.js';
import { announce, state, toolByName } from './state.js';
import { numbersOf, setNumbers } from './sweep.js';

/**
 * Places and sizes are percent of the picture's sides. Each change is from where the shape was when it was found.
 * @typedef {object} Shape
 * @property {string} key
 * @property {number} stage
 * @property {'caption' | 'layer' | 'ellipse' | 'box'} kind
 * @property {string} label
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} angle
 * @property {number} [place] of a caption among its stage's
 * @property {(x: number, y: number) => void} move
 * @property {(across: number, down: number) => void} resize by factors; only a matte takes two that differ
 * @property {(angle: number) => void} [turn]
 */

const gesture = 'shape';
const EMPTY_CAPTION = { width: 12, height: 8 };

/** lolcaption's own size for a placed caption, as a share of the side of a square as large as the picture. */
const USUAL_FONT_SHARE = 0.1;
export const usualFontSize = () => Math.round(USUAL_FONT_SHARE * Math.sqrt(state.shown.width * state.shown.height));

/** @param {number} value */
export const tenths = (value) => Math.round(10 * value) / 10;

/** @param {string} text as --text takes it */
export function parseCaption(text) {
  const [, x, y, words] = /^\s*([\d.]+)%?\s*,\s*([\d.]+)%?\s*:(.*)$/s.exec(text) ?? [];
  return words === undefined ? undefined : { x: Number(x), y: Number(y), words };
}

/** @param {number} id @param {string} name @param {number[]} usual */
function numberOption(id, name, usual) {
  const field = namedField(id, name);
  return {
    numbers: numbersOf(field) ?? usual,
    set: (/** @type {number[]} */ ...numbers) => setNumbers(field, numbers, gesture),
  };
}

/** The last measure of each caption, by its shape's key.
 * @type {Map<string, {asked: string, isBusy: boolean, fontSize: number, width: number, height: number}>} */
const extents = new Map();

/** Until the program has measured it, the last measure is scaled.
 * @param {string} key @param {Stage} stage @param {string} words @param {number} fontSize */
function extentOf(key, stage, words, fontSize) {
  const known = extents.get(key) ?? { asked: '', isBusy: false, fontSize, ...EMPTY_CAPTION };
  const kept = Object.entries(stage.options).filter(([name]) =>
    ['font', 'style', 'keep-case', 'markup', 'margin', 'align'].includes(name),
  );
  const options = { ...Object.fromEntries(kept), text: [`50,50:${words}`], 'font-size': [`${fontSize}`] };
  const request = {
    stage: { tool: stage.tool, options },
    width: Math.round(state.shown.width),
    height: Math.round(state.shown.height),
  };
  extents.set(key, known);
  if (words.trim() && !known.isBusy && !state.playing && known.asked !== JSON.stringify(request)) {
    Object.assign(known, { asked: JSON.stringify(request), isBusy: true });
    call('extent', request)
      .then(
        ({ width, height }) => Object.assign(known, { fontSize, width: 100 * width, height: 100 * height }),
        () => {},
      )
      .finally(() => {
        known.isBusy = false;
        announce('shapes');
      });
  }
  const factor = fontSize / known.fontSize;
  return words.trim() ? { width: known.width * factor, height: known.height * factor } : EMPTY_CAPTION;
}

/** As lolcaption keeps a caption inside its margins.
 * @param {{x: number, y: number, width: number, height: number, angle: number}} box @param {number} margin */
function keptInside({ x, y, width, height, angle }, margin) {
  const aspect = state.shown.width / state.shown.height;
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => Math.abs(ratio((angle * Math.PI) / 180)));
  const across = Math.min((width * cos + (height / aspect) * sin) / 2 + margin / Math.max(aspect, 1), 50);
  const down = Math.min((height * cos + width * aspect * sin) / 2 + margin * Math.min(aspect, 1), 50);
  return { x: clamp(x, across, 100 - across), y: clamp(y, down, 100 - down) };
}

/** @param {Stage} stage @returns {Shape[]} */
function captionShapes(stage) {
  const { id } = stage;
  const texts = namedField(id, 'text');
  const size = numberOption(id, 'font-size', [usualFontSize()]);
  const angle = numberOption(id, 'angle', [0]);
  return texts.typed().flatMap((text, place) => {
    const caption = parseCaption(text);
    if (!caption) return [];
    const key = `${id} caption ${place}`;
    const box = { ...caption, ...extentOf(key, stage, caption.words, size.numbers[0]), angle: angle.numbers[0] };
    return {
      ...box,
      ...keptInside(box, numberOption(id, 'margin', [0]).numbers[0]),
      key,
      stage: id,
      kind: 'caption',
      label: `Caption: ${caption.words}`,
      place,
      move(x, y) {
        const moved = `${tenths(clamp(x, 0, 100))},${tenths(clamp(y, 0, 100))}:${caption.words}`;
        texts.set(
          texts.typed().map((other, i) => (i === place ? moved : other)),
          { gesture },
        );
      },
      resize: (factor) => size.set(clamp(Math.round(size.numbers[0] * factor), 4, state.shown.height)),
      turn: angle.set,
    };
  });
}

/** One that covers the whole picture has no handles. @param {Stage} stage @returns {Shape[]} */
function layerShapes({ id, tool, options }) {
  const file = state.files[options.with?.[0] ?? ''];
  const hasOwnRow = toolByName(tool).options.some((row) => row.isOwn && ['at', 'scale'].includes(row.name));
  if (!options.scale || hasOwnRow) return [];
  const [at, scale, angle] = [
    numberOption(id, 'at', [50, 50]),
    numberOption(id, 'scale', [1]),
    numberOption(id, 'angle', [0]),
  ];
  const tallness =
    file?.width && file.height ? (file.height / file.width) * (state.shown.width / state.shown.height) : 1;
  return [
    {
      key: `${id} layer`,
      stage: id,
      kind: 'layer',
      label: `Layer: ${file?.name ?? tool}`,
      x: at.numbers[0],
      y: at.numbers[1],
      width: 100 * scale.numbers[0],
      height: 100 * scale.numbers[0] * tallness,
      angle: angle.numbers[0],
      move: (x, y) => at.set(tenths(x), tenths(y)),
      resize: (factor) => scale.set(Number(clamp(scale.numbers[0] * factor, 0.01, 20).toPrecision(3))),
      turn: angle.set,
    },
  ];
}

/** Only the selected stage's, since it may cover much. @param {Stage} stage @returns {Shape[]} */
function matteShapes({ id, options }) {
  const [, name, area = '50,50,100,100'] = /^(ellipse|box)(?::([-\d., ]+))?$/.exec(options.matte?.[0] ?? '') ?? [];
  const [x, y, width, height] = area.split(',').map(Number);
  if (!name || !height || id !== state.selected) return [];
  const set = (/** @type {number[]} */ ...numbers) =>
    namedField(id, 'matte').set([`${name}:${numbers.map(tenths)}`], { gesture });
  return [
    {
      key: `${id} matte`,
      stage: id,
      kind: name === 'box' ? 'box' : 'ellipse',
      label: `Matte: ${name}`,
      x,
      y,
      width,
      height,
      angle: 0,
      move: (toX, toY) => set(clamp(toX, 0, 100), clamp(toY, 0, 100), width, height),
      resize: (across, down) => set(x, y, clamp(width * across, 1, 200), clamp(height * down, 1, 200)),
    },
  ];
}

/** From the lowest to the topmost. */
export function findShapes() {
  const stages = state.shown.width ? state.project.stages.filter((_, index) => isOn(state.project.stages, index)) : [];
  const drawn = stages.flatMap((stage) => (stage.tool === 'lolcaption' ? captionShapes(stage) : layerShapes(stage)));
  return [...stages.flatMap(matteShapes), ...drawn];
}
