// A field is one value that a control can show and change: an option of a stage or of the whole, or a script's knob.
/** @import {Options, Project, Row, Script} from './types.js' */
import { edit } from './history.js';
import { animate } from './stages.js';
import { state, toolByName } from './state.js';

/**
 * @typedef {object} Field
 * @property {Row} row
 * @property {number} stage its id, or 0 for the whole
 * @property {string} option the name by which errors know it
 * @property {() => string[]} typed what the user gave
 * @property {() => string} usual what it is if they give nothing; may be empty
 * @property {() => number[] | undefined} now its numbers in the picture that shows, if it moves
 * @property {(values: string[], how?: {gesture?: string, animates?: boolean}) => void} set none resets it
 */

/** The field that was last changed, which is the likely cause of an error that names none. */
export const lastChanged = { stage: 0, option: '' };

/** @param {Project} project @param {number} id @returns {Options | undefined} */
function optionsOf(project, id) {
  return id ? project.stages.find((stage) => stage.id === id)?.options : project.shared;
}

/** @param {Row} a @param {Row} b */
const excludes = (a, b) => Boolean(a.excludes?.split(' ').includes(b.name));

/** @param {number} id */
function rowsOf(id) {
  const stage = state.project.stages.find((other) => other.id === id);
  return stage ? toolByName(stage.tool).options : state.catalogue.shared;
}

/** Setting it takes away the options that cannot go with it. @param {number} id @param {Row} row @returns {Field} */
export function optionField(id, row) {
  return {
    row,
    stage: id,
    option: row.name,
    typed: () => optionsOf(state.project, id)?.[row.name] ?? [],
    usual: () => state.values.get(id)?.chosen[row.name] ?? row.initial ?? '',
    now: () => state.values.get(id)?.now[row.name],
    set(values, { gesture, animates } = {}) {
      Object.assign(lastChanged, { stage: id, option: row.name });
      edit((project) => {
        const options = optionsOf(project, id) ?? {};
        options[row.name] = values;
        if (values.length === 0) delete options[row.name];
        for (const other of values.length > 0 ? rowsOf(id) : []) {
          if (excludes(row, other) || excludes(other, row)) delete options[other.name];
        }
        if (animates) animate(project);
      }, gesture);
    },
  };
}

/** @param {number} id @param {string} name @returns {Field} */
export function namedField(id, name) {
  const row = rowsOf(id).find((other) => other.name === name);
  if (!row) throw new Error(`there is no option ${name}`);
  return optionField(id, row);
}

/** One NAME=VALUE of a script's --set. @param {number} id @param {Script['knobs'][number]} knob @returns {Field} */
export function knobField(id, { name, initial, min, max }) {
  const list = namedField(id, 'set');
  const prefix = `${name}=`;
  const isMine = (/** @type {string} */ item) => item.replaceAll(' ', '').startsWith(prefix);
  return {
    row: { name, type: 'number', count: 1, min, max, unit: 'amount', choices: [], initial: `${initial}`, sweeps: true },
    stage: id,
    option: `set ${name}`,
    typed: () =>
      list
        .typed()
        .filter(isMine)
        .slice(-1)
        .map((item) => item.slice(item.indexOf('=') + 1)),
    usual: () => `${initial}`,
    now: () => undefined,
    set(values, how) {
      const items = list.typed();
      const place = items.findIndex(isMine);
      const others = items.filter((item) => !isMine(item));
      others.splice(place < 0 ? others.length : place, 0, ...values.map((value) => prefix + value));
      list.set(others, how);
      lastChanged.option = `set ${name}`;
    },
  };
}

/** As it would be typed, whether it was or not. @param {Field} field */
export const textOf = (field) => field.typed().at(-1) ?? field.usual();

/** What makes a drag, or a run of typing, one step of undo. @param {Field} field */
export const gestureOf = (field) => `${field.stage} ${field.option}`;
