// How a slider's travel, from 0 to 1, covers an option's range. A range is often far wider than what is usual, so the
// travel is bent to give the usual values room.
/** @import {Row} from './types.js' */
import { clamp } from './dom.js';

/**
 * `tidy` rounds a value to as many digits as the travel can tell apart.
 * @typedef {Record<'toValue' | 'toTravel' | 'tidy', (from: number) => number>} Scale
 */

const WIDEST_STRAIGHT_RATIO = 8;
const TRAVEL_OF_USUAL = 0.4;
const MOST_TIMES_USUAL = 40;

/** For options whose default says nothing. @type {Record<string, number>} */
const USUAL_BY_UNIT = { pixels: 30, count: 12, seconds: 3, frames: 12, Hz: 800, 'frames/second': 15, share: 0.4 };

/** @param {Row} row @returns {[number, number]} */
function reachOf({ min, max, unit }) {
  if (unit === 'degrees' && max - min > 360) return min < 0 ? [-180, 180] : [min, 360];
  if (unit === 'percent' && max > 100) return [Math.max(min, 0), 100];
  return [min, max];
}

/** The default that the help gives of an option whose value the tool chooses, or NaN. @param {Row} row */
const usualDefault = ({ help }) => parseFloat(/\(default: (-?[\d.]+)[;,)]/.exec(help ?? '')?.[1] ?? '');

/** Where the sliders of an option with no default rest: at what is likely to change least. @param {Row} row */
export function restingNumbers(row) {
  const { name, value, unit, count, min, max } = row;
  if (count === 1 && !isNaN(usualDefault(row))) return [usualDefault(row)];
  if (count === 2 && /^(LOW,HIGH|MIN,MAX)/.test(value ?? '')) return [min, max];
  const neutral = unit === 'factor' || ['opacity', 'scale'].includes(name) ? 1 : unit === 'percent' ? 50 : 0;
  return Array.from({ length: count }, () => clamp(neutral, min, max));
}

/** @param {Row} row @returns {Scale} */
export function scaleOf(row) {
  const [min, max] = reachOf(row);
  const origin = clamp(0, min, max);
  const stated = Math.abs((row.initial ? parseFloat(row.initial) : usualDefault(row)) - origin);
  const usual = stated || (USUAL_BY_UNIT[row.unit] ?? 1);
  const isStraight = ['degrees', 'percent', 'levels'].includes(row.unit) || max - min <= 2;
  const limit = isStraight ? Infinity : MOST_TIMES_USUAL * usual;
  const [below, above] = [Math.min(origin - min, limit), Math.min(max - origin, limit)];
  const ratio = Math.max(below, above) / usual;
  const power = isStraight || ratio <= WIDEST_STRAIGHT_RATIO ? 1 : Math.log(ratio) / -Math.log(TRAVEL_OF_USUAL);
  const middle = below / (below + above || 1);

  /** @param {number} value */
  function tidy(value) {
    if (row.type === 'int') return Math.round(value);
    const step = power === 1 ? (below + above) / 300 : Math.max(Math.abs(value), usual / 10) / 100;
    return Number(value.toFixed(clamp(Math.ceil(-Math.log10(step) - 0.3), 0, 8)));
  }

  return {
    tidy,
    toValue(travel) {
      const offset =
        travel < middle
          ? -below * (1 - travel / middle) ** power
          : above * ((travel - middle) / (1 - middle || 1)) ** power;
      return clamp(tidy(origin + offset), row.min, row.max);
    },
    toTravel(value) {
      const travel =
        value < origin
          ? middle * (1 - ((origin - value) / below) ** (1 / power))
          : middle + (1 - middle) * ((value - origin) / above) ** (1 / power);
      return clamp(travel || 0, 0, 1);
    },
  };
}
