// Messages that belong to no control: under the picture.
import { messageOf } from './api.js';
import { byId, showText } from './dom.js';

/** @param {string} text empty for none @param {boolean} [isError] */
export function notify(text, isError = false) {
  showText(byId('notice'), text);
  byId('notice').classList.toggle('error', isError);
}

/** @param {unknown} error */
export const report = (error) => notify(messageOf(error), true);
