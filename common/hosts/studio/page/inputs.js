// The plain inputs that controls are made of.
/** @import {Field} from './field.js' */
/** @import {IconName} from './icons.js' */
import { make, showValue } from './dom.js';
import { gestureOf } from './field.js';
import { endGesture } from './history.js';
import { icon } from './icons.js';

/**
 * A part of the page that keeps itself true to the state when it is told to.
 * @typedef {{element: HTMLElement, refresh: () => void}} Widget
 */

/**
 * What a control has for one type of option: something beside its label, and something under it.
 * @typedef {{beside?: HTMLElement[], under?: HTMLElement[], labelled: HTMLElement, refresh: () => void}} Editor
 */

/**
 * @template {HTMLInputElement | HTMLTextAreaElement} Input
 * @param {Input} input @param {(text: string) => void} onText @returns {Input}
 */
export function typedInto(input, onText) {
  input.spellcheck = false;
  input.autocomplete = 'off';
  input.addEventListener('input', () => {
    input.dataset.typing = 'yes';
    onText(input.value);
  });
  input.addEventListener('blur', () => {
    delete input.dataset.typing;
    endGesture();
  });
  return input;
}

/** The field's text, which takes effect as it is typed. @param {Field} field @param {string} [className] */
export function textBox(field, className = '') {
  const element = typedInto(make('input', { type: 'text', className }), (text) =>
    field.set(text ? [text] : [], { gesture: gestureOf(field) }),
  );
  const refresh = () => {
    showValue(element, field.typed().at(-1) ?? '');
    element.placeholder = field.usual() || (field.row.value?.toLowerCase() ?? '');
  };
  return { element, refresh };
}

/**
 * A button that opens the browser's own menu.
 * @param {IconName} picture @param {string} label @param {(value: string) => void} onChoice
 */
export function menuButton(picture, label, onChoice) {
  const menu = make('select', { ariaLabel: label, title: label, onchange: () => onChoice(menu.value) });
  return { element: make('span', { className: 'menu' }, icon(picture), menu), menu };
}

/** @param {string} value @param {string} [label] */
export const choice = (value, label = value) => make('option', { value }, label);
