// The card of one stage, or of the whole: its main options first, and the rest on request.
/** @import {Row, Stage} from './types.js' */
/** @import {Widget} from './inputs.js' */
import { control } from './control.js';
import { make, showText, titleOf } from './dom.js';
import { namedField, optionField } from './field.js';
import { icon, iconButton } from './icons.js';
import { report } from './notice.js';
import { SCRIPT_OPTIONS, scriptPanel } from './script-panel.js';
import { isHead, isLook, isOn, nudgeStage, openUpLook, removeStage, switchStage } from './stages.js';
import { select, stageById, state, toolByName } from './state.js';

const PLACING = ['at', 'scale', 'angle'];
const MIXING = ['opacity', 'blend-mode', 'matte', 'feather', 'matte-invert', 'matte-threshold', 'during'];
const MAIN_OF_WHOLE = ['aspect', 'fit', 'start', 'duration', 'audio', 'seed'];

/** @param {Row[]} rows @param {string[]} names */
const pick = (rows, names) => names.flatMap((name) => rows.filter((row) => row.name === name));

/** @param {Widget[]} widgets @returns {Widget} */
function stack(widgets) {
  return {
    element: make('div', {}, ...widgets.map((widget) => widget.element)),
    refresh: () => widgets.forEach((widget) => widget.refresh()),
  };
}

/** Controls that are made when they are first asked for, or when one of them has an error.
 * @param {string} title @param {number} id @param {Row[]} rows @param {HTMLElement[]} extras @returns {Widget} */
function drawer(title, id, rows, ...extras) {
  const count = make('small', { title: 'Options that are set' });
  const element = make('details', { hidden: rows.length === 0 }, make('summary', {}, icon('chevron'), title, count));
  /** @type {Widget | undefined} */
  let contents;
  let seenFault = state.fault;
  function refresh() {
    const typed = rows.filter((row) => optionField(id, row).typed().length > 0).length;
    showText(count, typed ? `${typed}` : '');
    const { fault } = state;
    if (fault !== seenFault && fault?.stage === id && rows.some((row) => row.name === fault.option))
      element.open = true;
    seenFault = fault;
    if (!element.open) return;
    if (!contents) {
      contents = stack(rows.map((row) => control(optionField(id, row))));
      element.append(...extras, contents.element);
    }
    contents.refresh();
  }
  element.ontoggle = refresh;
  return { element, refresh };
}

/** @param {number} id */
function ellipseButton(id) {
  const onclick = () => {
    const gesture = 'ellipse';
    namedField(id, 'matte').set(['ellipse:50,50,50,60'], { gesture });
    const feather = namedField(id, 'feather');
    if (feather.typed().length === 0) feather.set(['0.05'], { gesture });
  };
  return make('button', { className: 'wide', onclick }, icon('ellipse'), 'Show it in an ellipse');
}

/** @param {Stage} stage @returns {Widget} */
function stageBody(stage) {
  const { id } = stage;
  const tool = toolByName(stage.tool);
  const rows = tool.options.filter((row) => !(tool.hasScript && SCRIPT_OPTIONS.includes(row.name)));
  const isLayer = tool.isGenerator || tool.name === 'overlay';
  const words = rows.filter((row) => row.name === 'operand');
  const placing = isLayer ? pick(rows, PLACING).filter((row) => !row.isOwn) : [];
  const main = [...words, ...pick(rows, tool.main?.split(' ') ?? ['strength']), ...(tool.isGenerator ? [] : placing)];
  const mixing = [...pick(rows, MIXING), ...placing].filter((row) => !row.isOwn && !main.includes(row));
  const rest = rows.filter(
    (row) => !main.includes(row) && !mixing.includes(row) && (row.isOwn || !PLACING.includes(row.name)),
  );
  const widgets = main.map((row) => control(optionField(id, row)));
  if (tool.hasScript) widgets.push(scriptPanel(id));
  if (isLook(stage) && !isHead(stage)) {
    const onclick = () => openUpLook(stage).catch(report);
    widgets.push({ element: make('button', { className: 'wide', onclick }, 'Edit its stages'), refresh() {} });
  }
  return stack([...widgets, drawer('More options', id, rest), drawer('Mix and matte', id, mixing, ellipseButton(id))]);
}

/** An error goes here if no control that shows has it.
 * @param {number} id @param {HTMLElement} card @param {HTMLElement} place */
function showLooseFault(id, card, place) {
  const isPlaced = card.querySelector('.body:not([hidden]) .control .fault:not([hidden])');
  const isCause = state.fault?.stage === id;
  showText(place, isCause && !isPlaced ? (state.fault?.message ?? '') : '');
  card.classList.toggle('faulty', isCause);
}

/** A few words on what a folded card holds. @param {Stage} stage */
function gistOf({ options }) {
  const words = (options.text ?? options.top ?? options.operand)?.[0].replace(/^[\d., ]+:/, '').replaceAll('\\n', ' ');
  return words ?? (options.preset ?? options.with ?? options.style ?? options.palette)?.[0] ?? '';
}

/** @param {Stage} stage @returns {Widget} */
export function stageCard(stage) {
  const { id } = stage;
  const name = isLook(stage) ? titleOf(stage.title ?? stage.tool) : stage.tool;
  const summary =
    toolByName(stage.tool).summary ?? state.catalogue.looks.find((look) => look.name === stage.tool)?.summary;
  const gist = make('small');
  const title = make(
    'button',
    { className: 'title', title: summary ?? '' },
    icon('chevron'),
    make('b', {}, name),
    gist,
  );
  const power = make('input', {
    type: 'checkbox',
    role: 'switch',
    ariaLabel: `${name} is on`,
    title: 'Switch on or off',
  });
  const header = make(
    'header',
    { draggable: true },
    title,
    iconButton('up', `Move ${name} up`, () => nudgeStage(id, -1)),
    iconButton('down', `Move ${name} down`, () => nudgeStage(id, 1)),
    iconButton('close', `Remove ${name}`, () => removeStage(id)),
    power,
  );
  const fault = make('p', { className: 'fault', role: 'alert', hidden: true });
  const body = make('div', { className: 'body' });
  const element = make('li', { className: 'card', ariaLabel: name }, header, fault, body);
  /** @type {Widget | undefined} */
  let contents;
  let isOpen = stage.depth === 0;
  let wasSelected = false;

  function refresh() {
    const now = stageById(id) ?? stage;
    const isSelected = state.selected === id;
    if (isSelected && !wasSelected) isOpen = true;
    wasSelected = isSelected;
    if (isOpen && !contents) body.append((contents = stageBody(stage)).element);
    body.hidden = !isOpen;
    if (isOpen) contents?.refresh();
    title.ariaExpanded = `${isOpen}`;
    power.checked = !now.off;
    showText(gist, isLook(stage) ? 'look' : gistOf(now));
    element.classList.toggle('selected', isSelected);
    element.classList.toggle('off', !isOn(state.project.stages, state.project.stages.indexOf(now)));
    element.style.setProperty('--depth', `${now.depth}`);
    showLooseFault(id, element, fault);
  }

  title.onclick = () => {
    isOpen = !isOpen;
    if (isOpen) select(id);
    refresh();
  };
  power.onchange = () => switchStage(id, power.checked);
  body.addEventListener('focusin', () => select(id));
  element.dataset.id = `${id}`;
  return { element, refresh };
}

/** @returns {Widget} */
export function wholeCard() {
  const rows = state.catalogue.shared.filter((row) => !PLACING.includes(row.name));
  const main = drawer('Size, length and sound', 0, pick(rows, MAIN_OF_WHOLE));
  const rest = drawer(
    'More for the whole chain',
    0,
    rows.filter((row) => !MAIN_OF_WHOLE.includes(row.name)),
  );
  const fault = make('p', { className: 'fault', role: 'alert', hidden: true });
  const element = make(
    'section',
    { className: 'card', ariaLabel: 'The whole chain' },
    fault,
    make('div', { className: 'body' }, main.element, rest.element),
  );
  function refresh() {
    main.refresh();
    rest.refresh();
    showLooseFault(0, element, fault);
  }
  return { element, refresh };
}
