// Files that are dropped or chosen.
/** @import {FileInfo} from './types.js' */
import { Refusal, upload } from './api.js';
import { byId, make } from './dom.js';
import { edit } from './history.js';
import { notify, report } from './notice.js';
import { keepProportions } from './sizes.js';
import { ANIMATION_SECONDS, tryLookFile } from './stages.js';
import { announce, seek, state } from './state.js';

/** @param {File} file */
async function take(file) {
  if (file.size > state.uploadLimit) {
    throw new Refusal(
      `${file.name} is over the limit of ${state.uploadLimit / 1e9} GB; name it on the command line instead.`,
    );
  }
  const info = await upload(file, (share) => notify(`Opening ${file.name}: ${Math.round(100 * share)}%`));
  notify('');
  state.files[info.name] = info;
  announce('files');
  return info;
}

/** @returns {Promise<File[]>} */
function ask() {
  return new Promise((resolve) => {
    const input = make('input', { type: 'file', multiple: true, oncancel: () => resolve([]) });
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** For an option. Others that are chosen with it are kept as its companions.
 * @returns {Promise<FileInfo | undefined>} */
export async function chooseFile() {
  try {
    return (await takeAll(await ask()))[0];
  } catch (error) {
    report(error);
    return undefined;
  }
}

/** @param {File[]} files */
async function takeAll(files) {
  const infos = [];
  for (const file of files) infos.push(await take(file));
  return infos;
}

/** @param {FileInfo} picture */
function openPicture({ name, kind }) {
  seek(0);
  edit((project) => {
    const wasHeld = state.files[project.source]?.kind === 'picture' && project.shared.duration;
    delete project.shared.start;
    delete project.shared.duration;
    if (kind === 'picture' && wasHeld) project.shared.duration = wasHeld;
    project.source = name;
    keepProportions(project);
  });
}

/** @param {FileInfo} song */
function openSong({ name }) {
  edit(({ shared }) => {
    shared.audio = [name];
    delete shared['audio-start'];
    if (shared.duration?.[0] === ANIMATION_SECONDS) delete shared.duration;
  });
}

/** The first of each kind is used. The rest are kept for the options that take files. @param {File[]} files */
async function open(files) {
  const infos = await takeAll(files);
  const picture = infos.find(({ kind }) => kind === 'picture' || kind === 'clip');
  const song = infos.find(({ kind }) => kind === 'sound');
  const look = infos.find(({ kind }) => kind === 'look');
  if (picture) openPicture(picture);
  if (song) openSong(song);
  if (look) await tryLookFile(look.name);
  if (infos.length > 0 && !picture && !song && !look) {
    notify(`${infos[0].reason}. Options that take a file can still use it.`, true);
  }
}

export function startFiles() {
  const veil = byId('drop');
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
  byId('open').onclick = () => ask().then(open).catch(report);
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.ondragleave = () => (veil.hidden = true);
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = true;
    open([...(event.dataTransfer?.files ?? [])]).catch(report);
  });
}
