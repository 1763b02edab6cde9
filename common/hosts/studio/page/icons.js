// Line drawings on a grid of 16.
import { make } from './dom.js';

const PATHS = {
  open: 'M2 12.5v-9h4l1.5 2H14v7z',
  undo: 'M5.5 3 2.5 6l3 3M3 6h7a3.5 3.5 0 0 1 0 7H7',
  redo: 'm10.5 3 3 3-3 3M13 6H6a3.5 3.5 0 0 0 0 7h3',
  text: 'M3 5V3h10v2M8 3v10M6 13h4',
  compare: 'M8 1.5v13M6 3.5H2.5v9H6M10 3.5h3.5v9H10M10 8h3.5',
  zoom: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5 14 14M5 7h4M7 5v4',
  dice: 'M4 2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM5.2 5.2h.2M10.6 5.2h.2M7.9 8h.2M5.2 10.8h.2M10.6 10.8h.2',
  plus: 'M8 3v10M3 8h10',
  close: 'm4 4 8 8M12 4l-8 8',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  play: 'M5 3v10l8-5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10M4 9l4 4 4-4',
  chevron: 'm4 6 4 4 4-4',
  reset: 'M3 3v3.5h3.5M3.3 6.3A5 5 0 1 1 3.4 10',
  wave: 'M1.5 8c2-6 4.5-6 6.5 0s4.5 6 6.5 0',
  key: 'm8 3 5 5-5 5-5-5z',
  ellipse: 'M8 3.5c3.3 0 6 2 6 4.5s-2.7 4.5-6 4.5S2 10.5 2 8s2.7-4.5 6-4.5z',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const SVG = 'http://www.w3.org/2000/svg';
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('viewBox', '0 0 16 16');
  picture.ariaHidden = 'true';
  picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return picture;
}

/** @param {IconName} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  return make('button', { className: `icon ${name}`, ariaLabel: label, title: label, onclick }, icon(name));
}

/** Gives the page's own buttons their icons. */
export function addIcons() {
  for (const button of document.querySelectorAll('button')) {
    if (button.dataset.icon) button.prepend(icon(/** @type {IconName} */ (button.dataset.icon)));
  }
}
