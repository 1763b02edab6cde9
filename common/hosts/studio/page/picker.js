// The dialog in which a tool is chosen for a new stage.
/** @import {Options, Tool} from './types.js' */
import { byId, make } from './dom.js';
import { chooseFile } from './files.js';
import { addStage } from './stages.js';
import { state } from './state.js';

/** Tools that show nothing until they are given words. @type {Record<string, Options>} */
const FIRST_WORDS = {
  lolcaption: { bottom: ['Your words'] },
  'kinetext-render': { operand: ['Say it like you *mean* it'] },
  'vectext-render': { operand: ['Hello'] },
  'tilemap-render': { maze: ['9x9'] },
};

const dialog = byId('picker', HTMLDialogElement);
const search = byId('search', HTMLInputElement);

/** @param {Tool} tool */
async function add({ name }) {
  dialog.close();
  if (name !== 'overlay') return addStage(name, structuredClone(FIRST_WORDS[name] ?? {}));
  const file = await chooseFile();
  if (file) addStage(name, { with: [file.name], at: ['50,50'], scale: ['0.35'] });
}

/** @param {string} heading @param {Tool[]} tools */
function section(heading, tools) {
  const buttons = tools.map((tool) =>
    make('button', { onclick: () => add(tool) }, make('b', {}, tool.name), ' ', make('span', {}, tool.summary ?? '')),
  );
  return tools.length > 0 ? [make('h3', {}, heading), ...buttons] : [];
}

function list() {
  const words = search.value.trim().toLowerCase();
  const tools = state.catalogue.tools
    .filter((tool) => `${tool.name} ${tool.summary}`.toLowerCase().includes(words))
    .sort((a, b) => Number(b.name.startsWith(words)) - Number(a.name.startsWith(words)));
  byId('tools').replaceChildren(
    ...section(
      'Change the picture or its sound',
      tools.filter((tool) => !tool.isGenerator),
    ),
    ...section(
      'Draw over it',
      tools.filter((tool) => tool.isGenerator),
    ),
    ...(tools.length > 0 ? [] : [make('h3', {}, 'No tool matches')]),
  );
}

export function startPicker() {
  search.oninput = list;
  search.onkeydown = (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    byId('tools').querySelector('button')?.click();
  };
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  byId('add').onclick = () => {
    search.value = '';
    list();
    dialog.showModal();
  };
}
