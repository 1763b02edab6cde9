// The editors of the options that do not take numbers.
/** @import {Field} from './field.js' */
/** @import {Editor} from './inputs.js' */
import { make, showValue } from './dom.js';
import { gestureOf, textOf } from './field.js';
import { chooseFile } from './files.js';
import { endGesture } from './history.js';
import { iconButton } from './icons.js';
import { choice, menuButton, textBox, typedInto } from './inputs.js';
import { state } from './state.js';

const MOST_SEED = 100000;

export const drawSeed = () => `${1 + Math.floor(Math.random() * MOST_SEED)}`;

/** @param {Field} field @returns {Editor} */
export function flagEditor(field) {
  const isYes = (/** @type {string} */ text) => /^(yes|true|on|1)$/i.test(text);
  const box = make('input', { type: 'checkbox', role: 'switch' });
  box.onchange = () => field.set(box.checked ? ['yes'] : isYes(field.usual()) ? ['no'] : []);
  return { beside: [box], labelled: box, refresh: () => (box.checked = isYes(textOf(field))) };
}

/** @param {Field} field @returns {Editor} */
export function choiceEditor(field) {
  const usual = choice('');
  const menu = make('select', {}, usual, ...field.row.choices.map((name) => choice(name)));
  menu.onchange = () => field.set(menu.value ? [menu.value] : []);
  function refresh() {
    const label = field.usual() ? `${field.usual()} (default)` : 'default';
    if (usual.textContent !== label) usual.textContent = label;
    menu.value = field.typed().at(-1)?.toLowerCase() ?? '';
  }
  return { beside: [menu], labelled: menu, refresh };
}

/** Any number of the choices. @param {Field} field @returns {Editor} */
export function setEditor(field) {
  const boxes = field.row.choices.map((value) => make('input', { type: 'checkbox', value }));
  const group = make(
    'div',
    { className: 'chips', role: 'group', ariaLabel: field.row.name },
    ...boxes.map((box) => make('label', {}, box, box.value)),
  );
  group.onchange = () => {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    field.set(chosen.length > 0 ? [chosen.join(',')] : []);
  };
  const refresh = () => boxes.forEach((box) => (box.checked = textOf(field).split(',').includes(box.value)));
  return { under: [group], labelled: group, refresh };
}

const colorReader = make('canvas').getContext('2d');

/** As #rrggbb, and the digits of its alpha. @param {string} text */
function readColor(text) {
  const digits = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text)?.[1];
  const long = digits && digits.length < 6 ? digits.replace(/./g, '$&$&') : digits;
  if (long || !colorReader) return { opaque: `#${long?.slice(0, 6)}`, alpha: long?.slice(6) ?? '' };
  colorReader.fillStyle = 'gray';
  colorReader.fillStyle = text;
  return { opaque: colorReader.fillStyle.startsWith('#') ? colorReader.fillStyle : '#000000', alpha: '' };
}

/** @param {Field} field @returns {Editor} */
export function colorEditor(field) {
  const box = textBox(field, 'color');
  const well = make('input', { type: 'color', ariaLabel: `${field.row.name} well`, onchange: endGesture });
  well.oninput = () => {
    const { alpha } = readColor(textOf(field));
    field.set([well.value + (alpha === '00' ? '' : alpha)], { gesture: gestureOf(field) });
  };
  function refresh() {
    box.refresh();
    well.value = readColor(textOf(field)).opaque;
  }
  return { beside: [box.element, well], labelled: box.element, refresh };
}

/** @param {Field} field @returns {Editor} */
export function seedEditor(field) {
  const box = textBox(field, 'number');
  // Each render would draw its own, so one is drawn here.
  box.element.addEventListener('input', () => {
    if (box.element.value.trim().toLowerCase() === 'random') field.set([(box.element.value = drawSeed())]);
  });
  const dice = iconButton('dice', 'Draw a new seed', () => field.set([drawSeed()]));
  return { beside: [dice, box.element], labelled: box.element, refresh: box.refresh };
}

/** The names that the option knows, and the files that it may take.
 * @param {Field} field @param {(value: string) => void} onChoice */
function suggestions({ row }, onChoice) {
  const ANOTHER = '/';
  const button = menuButton('chevron', `Choose ${row.name}`, async (value) => {
    button.menu.selectedIndex = -1;
    const chosen = value === ANOTHER ? (await chooseFile())?.name : value;
    if (chosen) onChoice(chosen);
  });
  let listed = -1;
  function refresh() {
    const files = row.takesFile ? Object.keys(state.files) : [];
    if (listed === files.length) return;
    listed = files.length;
    button.menu.replaceChildren(...row.choices.map((name) => choice(name)));
    if (row.takesFile) {
      const another = choice(ANOTHER, 'Another file…');
      button.menu.append(make('optgroup', { label: 'Files' }, ...files.map((name) => choice(name)), another));
    }
    button.menu.selectedIndex = -1;
  }
  button.element.hidden = !row.takesFile && row.choices.length === 0;
  return { element: button.element, refresh };
}

/** @param {Field} field @returns {Editor} */
export function textEditor(field) {
  const box = textBox(field);
  const menu = suggestions(field, (value) => field.set([value]));
  function refresh() {
    box.refresh();
    menu.refresh();
  }
  return { beside: [make('span', { className: 'combo' }, box.element, menu.element)], labelled: box.element, refresh };
}

/** For a repeated option: a line for each value, and an empty one. @param {Field} field @returns {Editor} */
export function listEditor(field) {
  const { row } = field;
  const group = make('div', { className: 'list', role: 'group', ariaLabel: row.name });
  const menu = suggestions(field, (value) => field.set([...field.typed(), value]));
  const boxes = () => [...group.querySelectorAll('input')];
  const addLine = () =>
    group.append(
      typedInto(
        make('input', {
          type: 'text',
          placeholder: row.value?.toLowerCase() ?? '',
          ariaLabel: `${row.name} ${boxes().length + 1}`,
        }),
        () =>
          field.set(
            boxes()
              .map((box) => box.value)
              .filter(Boolean),
            { gesture: gestureOf(field) },
          ),
      ),
    );
  function refresh() {
    const values = field.typed();
    menu.refresh();
    while (boxes().length <= values.length) addLine();
    if (boxes().some((box) => box.dataset.typing)) return;
    boxes().forEach((box, i) =>
      i > values.length && box !== document.activeElement ? box.remove() : showValue(box, values[i] ?? ''),
    );
  }
  return { beside: [menu.element], under: [group], labelled: group, refresh };
}
