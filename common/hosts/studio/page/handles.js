// The handles by which shapes are dragged, sized and turned where they stand, by pointer or by keys.
/** @import {Shape} from './shapes.js' */
import { editCaption } from './captions.js';
import { byId, drag, make } from './dom.js';
import { endGesture } from './history.js';
import { findShapes } from './shapes.js';
import { removeStage } from './stages.js';
import { listen, select, state } from './state.js';
import { pointOf } from './viewer.js';

const SNAP_DEGREES = 3;
const SNAP_PERCENT = 0.8;
const KEY_FACTOR = 1.05;
const KEYS = 'Arrows move it, + and - size it, [ and ] turn it';

/** @type {Record<string, (shape: Shape, step: number) => void>} */
const ACTIONS = {
  ArrowLeft: (shape, step) => shape.move(shape.x - step, shape.y),
  ArrowRight: (shape, step) => shape.move(shape.x + step, shape.y),
  ArrowUp: (shape, step) => shape.move(shape.x, shape.y - step),
  ArrowDown: (shape, step) => shape.move(shape.x, shape.y + step),
  '+': (shape) => shape.resize(KEY_FACTOR, KEY_FACTOR),
  '=': (shape) => shape.resize(KEY_FACTOR, KEY_FACTOR),
  '-': (shape) => shape.resize(1 / KEY_FACTOR, 1 / KEY_FACTOR),
  '[': (shape) => shape.turn?.(Math.round(shape.angle) - 1),
  ']': (shape) => shape.turn?.(Math.round(shape.angle) + 1),
  Enter: editCaption,
  Delete: (shape) => shape.turn && removeStage(shape.stage),
};

/** @type {Map<string, {element: HTMLElement, shape: Shape}>} */
const boxes = new Map();

/** @param {number} value @param {number} target @param {number} reach */
const snapped = (value, target, reach) => (Math.abs(value - target) < reach ? target : value);

/** From the shape's middle to the pointer, in the page's pixels. @param {Shape} shape @param {PointerEvent} event */
function armOf(shape, event) {
  const { offsetWidth, offsetHeight } = byId('frame');
  const { x, y } = pointOf(event);
  return { x: ((x - shape.x) * offsetWidth) / 100, y: ((y - shape.y) * offsetHeight) / 100 };
}

/** @param {Shape} shape @param {PointerEvent} press @returns {(event: PointerEvent) => void} */
function mover(shape, press) {
  const start = pointOf(press);
  return (event) => {
    const { x, y } = pointOf(event);
    shape.move(snapped(shape.x + x - start.x, 50, SNAP_PERCENT), snapped(shape.y + y - start.y, 50, SNAP_PERCENT));
  };
}

/** @type {typeof mover} */
function sizer(shape, press) {
  const start = armOf(shape, press);
  return (event) => {
    const arm = armOf(shape, event);
    const factor = Math.hypot(arm.x, arm.y) / Math.hypot(start.x, start.y);
    if (shape.turn || event.shiftKey) shape.resize(factor, factor);
    else shape.resize(Math.abs(arm.x / start.x), Math.abs(arm.y / start.y));
  };
}

/** @type {typeof mover} */
function turner(shape) {
  return (event) => {
    const arm = armOf(shape, event);
    const angle = Math.round((Math.atan2(arm.x, -arm.y) * 180) / Math.PI);
    shape.turn?.(snapped(angle, 90 * Math.round(angle / 90), SNAP_DEGREES) || 0);
  };
}

/** @param {Shape} first */
function makeBox(first) {
  const corners = ['nw', 'ne', 'sw', 'se'].map((corner) => make('i', { className: `size ${corner}`, title: 'Size' }));
  const turn = make('i', { className: 'turn', title: 'Turn', hidden: !first.turn });
  const element = make('div', { tabIndex: 0, role: 'group', ariaDescription: KEYS }, ...corners, turn);
  const box = { element, shape: first };
  element.onfocus = () => select(box.shape.stage);
  element.onblur = endGesture;
  element.onpointerdown = (press) => {
    if (press.button !== 0) return;
    const wasSelected = state.selected === box.shape.stage;
    const dragger = press.target === element ? mover : press.target === turn ? turner : sizer;
    endGesture();
    drag(press, dragger(box.shape, press), (moved) => {
      endGesture();
      if (!moved && wasSelected && press.target === element) editCaption(box.shape);
    });
  };
  element.onkeydown = (event) => {
    if (!(event.key in ACTIONS) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    ACTIONS[event.key](box.shape, event.shiftKey ? 5 : 1);
  };
  return box;
}

function refresh() {
  const shapes = findShapes();
  for (const [key, { element }] of boxes) {
    if (shapes.some((shape) => shape.key === key)) continue;
    boxes.delete(key);
    element.remove();
  }
  shapes.forEach((shape, order) => {
    const box = boxes.get(shape.key) ?? makeBox(shape);
    const { element } = box;
    boxes.set(shape.key, Object.assign(box, { shape }));
    if (!element.isConnected) byId('handles').append(element);
    element.className = `shape ${shape.kind} ${shape.stage === state.selected ? 'selected' : ''}`;
    element.ariaLabel = shape.label;
    element.dataset.key = shape.key;
    Object.assign(element.style, {
      left: `${shape.x}%`,
      top: `${shape.y}%`,
      width: `${shape.width}%`,
      height: `${shape.height}%`,
      rotate: `${shape.angle}deg`,
      zIndex: order,
    });
  });
}

export function startHandles() {
  listen(['project', 'shown', 'selected', 'shapes', 'playing'], refresh);
  listen(['playing'], () => (byId('handles').hidden = state.playing));
  refresh();
}
