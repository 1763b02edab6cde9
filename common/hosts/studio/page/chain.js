// The list of cards, kept in the project's order.
/** @import {Widget} from './inputs.js' */
import { stageCard, wholeCard } from './card.js';
import { byId } from './dom.js';
import { moveStage } from './stages.js';
import { listen, state } from './state.js';

const DRAGGED_TYPE = 'application/x-bendkit-stage';

const list = byId('stages');
/** By the stage's id and tool. @type {Map<string, Widget>} */
let cards = new Map();

function arrange() {
  const focused = document.activeElement;
  const hadFocus = list.contains(focused);
  cards = new Map(
    state.project.stages.map((stage) => {
      const key = `${stage.id} ${stage.tool}`;
      return [key, cards.get(key) ?? stageCard(stage)];
    }),
  );
  const elements = [...cards.values()].map((card) => card.element);
  byId('empty').hidden = elements.length > 0;
  if (elements.length === list.children.length && elements.every((element, i) => element === list.children[i])) return;
  list.replaceChildren(...elements);
  if (hadFocus) (focused instanceof HTMLElement && focused.isConnected ? focused : byId('add')).focus();
}

/** The place that a card would be dropped at. @param {DragEvent} event */
function placeUnder(event) {
  const below = [...list.children].findIndex((card) => {
    const { top, height } = card.getBoundingClientRect();
    return event.clientY < top + height / 2;
  });
  return below < 0 ? list.children.length : below;
}

/** @param {number} place -1 for none */
function markPlace(place) {
  [...list.children].forEach((card, i) => card.classList.toggle('drop-before', i === place));
  list.classList.toggle('drop-after', place === list.children.length);
}

function allowReordering() {
  const area = byId('cards');
  list.ondragstart = (event) => {
    const id = event.target instanceof HTMLElement && event.target.draggable && event.target.parentElement?.dataset.id;
    if (id) event.dataTransfer?.setData(DRAGGED_TYPE, id);
  };
  area.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes(DRAGGED_TYPE)) return;
    event.preventDefault();
    markPlace(placeUnder(event));
  };
  area.ondrop = (event) => {
    const id = Number(event.dataTransfer?.getData(DRAGGED_TYPE));
    if (id) moveStage(id, placeUnder(event));
  };
  list.ondragend = () => markPlace(-1);
}

export function startChain() {
  const whole = wholeCard();
  byId('whole').append(whole.element);
  const refresh = () => [...cards.values(), whole].forEach((card) => card.refresh());
  listen(['project'], arrange);
  listen(['project', 'files', 'fault', 'selected', 'playing'], refresh);
  listen(['shown', 'time'], () => state.playing || refresh());
  // While the panel lies under the picture, scrolling to it would take the picture away.
  const reveal = (/** @type {Element | null} */ element) => {
    const area = byId('cards');
    if (area.scrollHeight > area.clientHeight) element?.scrollIntoView({ block: 'nearest' });
  };
  listen(['selected'], () => list.matches(':focus-within') || reveal(list.querySelector('.selected')));
  listen(['fault'], () => reveal(byId('cards').querySelector('.fault:not([hidden])')));
  allowReordering();
  arrange();
  refresh();
}
