// One option's control, made from its row: its label and help, the editor for its type, a reset, and its error.
/** @import {Field} from './field.js' */
/** @import {Editor, Widget} from './inputs.js' */
import { make, showText, titleOf } from './dom.js';
import { choiceEditor, colorEditor, flagEditor, listEditor, seedEditor, setEditor, textEditor } from './editors.js';
import { iconButton } from './icons.js';
import { numberEditor } from './number-editor.js';
import { state } from './state.js';

const MOST_SLIDERS = 4;

/** @type {Record<string, (field: Field) => Editor>} */
const EDITORS = {
  flag: flagEditor,
  choice: choiceEditor,
  set: setEditor,
  color: colorEditor,
  seed: seedEditor,
  texts: listEditor,
  int: numberEditor,
  number: (field) => (field.row.count <= MOST_SLIDERS ? numberEditor : textEditor)(field),
};

let lastId = 0;

/** Help that ends by leading into a list of choices is cut short, since the menu has them. @param {Field} field */
function helpOf({ row }) {
  const help = (row.help ?? '')
    .replace(/[,:;]?( or)?( one of)?$/, '')
    .replace(/; (repeatable|may be repeated|- is standard input)$/, '');
  return help.charAt(0).toUpperCase() + help.slice(1);
}

/** @param {Field} field @param {Editor} [editor] in place of the one for its type @returns {Widget} */
export function control(field, editor = (EDITORS[field.row.type] ?? textEditor)(field)) {
  const { name } = field.row;
  const id = `control-${++lastId}`;
  const label = make('label', { htmlFor: id, title: `--${field.option}` }, titleOf(name));
  const reset = iconButton('reset', `Reset ${name}`, () => {
    field.set([]);
    editor.labelled.focus();
  });
  const help = make('p', { className: 'help', id: `${id}-help`, hidden: !field.row.help }, helpOf(field));
  const fault = make('p', { className: 'fault', role: 'alert', hidden: true });
  const top = make('div', { className: 'top' }, label, reset, ...(editor.beside ?? []));
  const element = make('div', { className: 'control' }, top, ...(editor.under ?? []), fault, help);
  element.dataset.option = field.option;
  element.dataset.stage = `${field.stage}`;
  editor.labelled.id = id;
  for (const input of element.querySelectorAll('input, select, textarea'))
    input.setAttribute('aria-describedby', help.id);

  function refresh() {
    const isTyped = field.typed().length > 0;
    const isCause = state.fault?.stage === field.stage && state.fault.option === field.option;
    editor.refresh();
    element.classList.toggle('typed', isTyped);
    reset.hidden = !isTyped;
    editor.labelled.ariaInvalid = `${isCause}`;
    showText(fault, isCause ? (state.fault?.message ?? '') : '');
  }
  return { element, refresh };
}
