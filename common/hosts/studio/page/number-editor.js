// The editor of an option that takes numbers: sliders, its text, and the ways in which it can move.
/** @import {Field} from './field.js' */
/** @import {Editor} from './inputs.js' */
/** @import {Sweep} from './sweep.js' */
import { make, showValue } from './dom.js';
import { gestureOf, textOf } from './field.js';
import { iconButton } from './icons.js';
import { choice, menuButton, typedInto } from './inputs.js';
import { restingNumbers, scaleOf } from './scale.js';
import { slider } from './slider.js';
import { state } from './state.js';
import { isAtPlayhead, numbersOf, parseSweep, setNumbers, withKey, writeFollower, writeKeys } from './sweep.js';

/** Units that are written short, or not at all. @type {Record<string, string>} */
const SHORT_UNITS = {
  '-': '',
  count: '',
  share: '',
  amount: '',
  coordinate: '',
  percent: '%',
  factor: '×',
  degrees: '°',
  pixels: 'px',
  seconds: 's',
  microseconds: 'µs',
  semitones: 'st',
  'scene-units': '',
  'pixels/frame': 'px/f',
  'frames/second': 'fps',
  'beats/minute': 'bpm',
  'words/minute': 'wpm',
  'pixels/inch': 'dpi',
  'cells/second': '/s',
  'scene-units/step': '',
};

/** With a number for each part, even where the tool chooses them. @param {Field} field @param {number[]} [numbers] */
function filled({ row }, numbers) {
  return restingNumbers(row).map((resting, i) => scaleOf(row).tidy(numbers?.[i] ?? resting));
}

/** A slider for each of the field's numbers.
 * @param {Field} field @param {string} role @param {(numbers: number[]) => void} onNumbers */
function sliders(field, role, onNumbers) {
  const { row } = field;
  const parts = row.count > 1 ? (row.value ?? '').split('|')[0].toLowerCase().split(',') : [''];
  /** @type {number[] | undefined} */
  let shown;
  const each = Array.from({ length: row.count }, (_, index) => {
    const name = `${role} ${parts[index] ?? index + 1}`.trim();
    const one = slider(row, `${row.name} ${name}`.trim(), (value) =>
      onNumbers(filled(field, shown).map((number, i) => (i === index ? value : number))),
    );
    return {
      ...one,
      line: make('div', { className: 'line' }, ...(name ? [make('small', {}, name)] : []), one.element),
    };
  });
  return {
    element: make('div', {}, ...each.map((one) => one.line)),
    /** @param {number[] | undefined} numbers */
    show(numbers) {
      shown = numbers;
      each.forEach((one, i) => one.show(numbers?.[i] ?? restingNumbers(row)[i], Boolean(numbers)));
    },
  };
}

/** The field's text once it moves in this way. @param {Field} field @param {string} motion */
function textMoving(field, motion) {
  const sweep = parseSweep(textOf(field));
  const numbers = filled(field, sweep.kind === 'follower' ? sweep.to : numbersOf(field));
  if (motion === 'plain') return `${numbers}`;
  if (motion === 'formula') return `=${numbers}`;
  if (motion === 'keys') return writeKeys(withKey([], numbers));
  const signal = state.catalogue.signals.find(({ name }) => `~${name}` === motion);
  const follower = signal ? `${signal.name}${signal.argument ? ':1' : ''}` : '';
  if (sweep.kind === 'follower') return writeFollower(sweep.from, sweep.to, follower);
  const scale = scaleOf(field.row);
  const further = (/** @type {number} */ travel) => scale.toValue(travel < 0.6 ? travel + 0.4 : travel - 0.4);
  const others = numbers.map(scale.toTravel).map(further);
  return numbers[0] < others[0] ? writeFollower(numbers, others, follower) : writeFollower(others, numbers, follower);
}

/** @param {Sweep} sweep */
function motionOf(sweep) {
  if (sweep.kind === 'follower') return `~${sweep.signal.split(':')[0]}`;
  return sweep.kind === 'text' ? 'plain' : sweep.kind;
}

/** @param {Field} field */
function motionMenu(field) {
  const button = menuButton('wave', `How ${field.row.name} moves`, (motion) =>
    field.set([textMoving(field, motion)], { animates: motion !== 'plain' && motion !== 'formula' }),
  );
  /** @param {string} label @param {boolean} hears */
  const signals = (label, hears) =>
    make(
      'optgroup',
      { label },
      ...state.catalogue.signals
        .filter((signal) => signal.hears === hears)
        .map(({ name }) => choice(`~${name}`, name.replace('_', ' '))),
    );
  button.menu.append(
    choice('plain', 'Stay still'),
    choice('keys', 'Keys at the playhead'),
    choice('~', 'From start to end'),
    choice('formula', 'A formula'),
    signals('Follow the sound', true),
    signals('Follow', false),
  );
  return button;
}

/** Adds a key at the playhead, or takes away the one that is there. @param {Field} field */
function toggleKey(field) {
  const sweep = parseSweep(textOf(field));
  if (sweep.kind !== 'keys') return;
  const numbers = filled(field, numbersOf(field));
  const others = sweep.keys.filter((key) => !isAtPlayhead(key));
  const keys = others.length < sweep.keys.length ? others : withKey(others, numbers);
  field.set([keys.length > 0 ? writeKeys(keys) : `${numbers}`]);
}

/** @param {Field} field @returns {Editor} */
export function numberEditor(field) {
  const { row } = field;
  const gesture = gestureOf(field);
  const setText = (/** @type {string} */ text) => field.set(text ? [text] : [], { gesture });
  const box = make('input', { type: 'text', className: 'number', placeholder: 'auto', spellcheck: false });
  box.oninput = () => (box.dataset.typing = 'yes');
  box.onblur = () => delete box.dataset.typing;
  box.onchange = () => {
    delete box.dataset.typing;
    const sweep = parseSweep(box.value);
    if (sweep.kind === 'plain') setNumbers(field, sweep.numbers, '');
    else field.set(box.value ? [box.value] : []);
  };
  const whole = typedInto(
    make('input', { type: 'text', className: 'code', ariaLabel: `${row.name} as text` }),
    setText,
  );

  /** @param {'from' | 'to'} end */
  const endSliders = (end) =>
    sliders(field, end, (numbers) => {
      const sweep = parseSweep(textOf(field));
      if (sweep.kind !== 'follower') return;
      sweep[end] = numbers;
      setText(writeFollower(sweep.from, sweep.to, sweep.signal));
    });
  const main = sliders(field, '', (numbers) => setNumbers(field, numbers, gesture));
  const [from, to] = [endSliders('from'), endSliders('to')];
  const motion = motionMenu(field);
  const key = iconButton('key', `Key of ${row.name} at the playhead`, () => toggleKey(field));
  const unit = make('small', { className: 'unit' }, SHORT_UNITS[row.unit] ?? row.unit);

  function refresh() {
    const text = textOf(field);
    const sweep = parseSweep(text);
    const numbers = numbersOf(field);
    const isMoving = text !== '' && sweep.kind !== 'plain';
    showValue(box, isMoving ? `${numbers?.map(scaleOf(row).tidy) ?? ''}` : text);
    showValue(whole, text);
    whole.hidden = !isMoving && document.activeElement !== whole;
    main.show(numbers);
    main.element.hidden = sweep.kind === 'follower';
    from.element.hidden = to.element.hidden = sweep.kind !== 'follower';
    if (sweep.kind === 'follower') {
      from.show(sweep.from);
      to.show(sweep.to);
    }
    key.hidden = sweep.kind !== 'keys';
    key.ariaPressed = `${sweep.kind === 'keys' && sweep.keys.some(isAtPlayhead)}`;
    if (motion.menu.value !== motionOf(sweep)) motion.menu.value = motionOf(sweep);
    motion.element.classList.toggle('moving', isMoving);
  }

  box.classList.toggle('wide', row.count > 1);
  return {
    beside: [key, ...(row.sweeps ? [motion.element] : []), box, unit],
    under: [main.element, from.element, to.element, whole],
    labelled: box,
    refresh,
  };
}
