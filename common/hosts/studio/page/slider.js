// A slider for one of an option's numbers.
/** @import {Row} from './types.js' */
import { clamp, make } from './dom.js';
import { endGesture } from './history.js';
import { scaleOf } from './scale.js';

/** @type {Record<string, number>} */
const TRAVEL_BY_KEY = {
  ArrowRight: 0.01,
  ArrowUp: 0.01,
  ArrowLeft: -0.01,
  ArrowDown: -0.01,
  PageUp: 0.1,
  PageDown: -0.1,
};

/** @param {Row} row @param {string} label @param {(value: number) => void} onValue */
export function slider(row, label, onValue) {
  const scale = scaleOf(row);
  const element = make('input', { type: 'range', min: '0', max: '1', step: 'any', ariaLabel: label });
  const zero = scale.toTravel(clamp(0, row.min, row.max));
  let isHeld = false;
  let shown = row.min;

  /** @param {number} value @param {boolean} isKnown else the tool chooses it */
  function show(value, isKnown) {
    shown = value;
    if (!isHeld) element.valueAsNumber = scale.toTravel(shown);
    element.ariaValueText = isKnown ? `${scale.tidy(value)}` : 'automatic';
    element.classList.toggle('unset', !isKnown);
    element.style.setProperty('--from', `${100 * Math.min(zero, element.valueAsNumber)}%`);
    element.style.setProperty('--to', `${100 * Math.max(zero, element.valueAsNumber)}%`);
  }

  element.oninput = () => onValue(scale.toValue(element.valueAsNumber));
  element.onpointerdown = () => (isHeld = true);
  element.onpointerup =
    element.onpointercancel =
    element.onblur =
      () => {
        isHeld = false;
        endGesture();
      };
  // A key always changes the value, however few whole numbers the range has.
  element.onkeydown = (event) => {
    const step = TRAVEL_BY_KEY[event.key];
    if (!step) return;
    event.preventDefault();
    let travel = scale.toTravel(shown) + step;
    while (travel > 0 && travel < 1 && scale.toValue(travel) === shown) travel += step;
    onValue(scale.toValue(clamp(travel, 0, 1)));
  };
  return { element, show };
}
