// The keys that work anywhere but in a text.
import { holdOriginal } from './compare.js';
import { byId } from './dom.js';
import { canRedo, canUndo, redo, undo } from './history.js';
import { listen, select } from './state.js';
import { stepFrames } from './timeline.js';

/** The button that each presses. @type {Record<string, string>} */
const BUTTONS = { a: 'add', d: 'compare', e: 'export', o: 'open', r: 'dice', t: 'caption', z: 'zoom', ' ': 'play' };

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionOf(event) {
  const key = event.key.toLowerCase();
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.matches('textarea, [type=text], [type=search]') || event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  if (
    target.matches('select, dialog *') ||
    (key === ' ' && target.matches('button, summary, [type=checkbox], [type=color]'))
  ) {
    return undefined;
  }
  if (key in BUTTONS) return () => event.repeat || byId(BUTTONS[key]).click();
  return { c: () => holdOriginal(true), ',': () => stepFrames(-1), '.': () => stepFrames(1), escape: () => select(0) }[
    key
  ];
}

function showHistory() {
  byId('undo').ariaDisabled = `${!canUndo()}`;
  byId('redo').ariaDisabled = `${!canRedo()}`;
}

export function startKeyboard() {
  addEventListener('keydown', (event) => {
    const action = event.defaultPrevented ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener('keyup', (event) => event.key.toLowerCase() === 'c' && holdOriginal(false));
  addEventListener('blur', () => holdOriginal(false));
  // After a click, the space bar should play, and not press that button again.
  addEventListener('click', (event) => {
    if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });
  byId('undo').onclick = undo;
  byId('redo').onclick = redo;
  listen(['project'], showHistory);
  showHistory();
}
