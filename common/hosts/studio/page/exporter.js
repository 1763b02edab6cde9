// The dialog that renders the picture, the GIF or the video, and saves the look.
/** @import {Progress} from './types.js' */
import { call, messageOf, send } from './api.js';
import { STILL_FORMATS, currentFormat, currentOutput } from './command.js';
import { control } from './control.js';
import { byId, make, showText } from './dom.js';
import { namedField } from './field.js';
import { edit } from './history.js';
import { choice } from './inputs.js';
import { pause } from './player.js';
import { keepProportions } from './sizes.js';
import { animate } from './stages.js';
import { announce, listen, state } from './state.js';

const POLL_MS = 120;
const SIDES = [3840, 1920, 1280, 720, 480];

/** With the options that each has a use for. */
const FORMATS = [
  { name: 'png', title: 'PNG', purpose: 'every pixel', options: [''] },
  { name: 'jpg', title: 'JPEG', purpose: 'a small photo', options: ['quality', 'max-bytes'] },
  { name: 'gif', title: 'GIF', purpose: 'a silent loop', options: ['fps', 'max-bytes'] },
  { name: 'mp4', title: 'MP4', purpose: 'video and sound', options: ['fps', 'quality', 'max-bytes'] },
];
const WRITING_OPTIONS = ['quality', 'max-bytes'];

const dialog = byId('exporter', HTMLDialogElement);
const bar = byId('progress', HTMLProgressElement);

/** @param {string} text @param {boolean} [isError] */
function tell(text, isError = false) {
  showText(byId('export-status'), text);
  byId('export-status').classList.toggle('fault', isError);
}

/** @param {string} href @param {string} download */
const save = (href, download) => make('a', { href, download }).click();

/** @param {boolean} isRunning */
function showRunning(isRunning) {
  const hadFocus = [byId('render'), byId('cancel')].some((button) => button === document.activeElement);
  bar.hidden = byId('cancel').hidden = !isRunning;
  byId('render').hidden = isRunning;
  if (hadFocus) byId(isRunning ? 'cancel' : 'render').focus();
}

/** @param {Promise<Progress>} begun */
async function follow(begun) {
  showRunning(true);
  try {
    let progress = await begun;
    for (; progress.state === 'running'; progress = await call('progress')) {
      const { done, total } = progress;
      if (total > 1) bar.value = done / total;
      else bar.removeAttribute('value');
      tell(total > 1 ? `Frame ${done} of ${total}` : 'Rendering…');
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    if (progress.state === 'done') save('download', progress.name);
    tell(progress.state === 'done' ? [`Saved ${progress.name}`, ...progress.notes].join('\n') : 'Cancelled');
  } catch (error) {
    tell(messageOf(error), true);
    if (!dialog.open) dialog.showModal();
  }
  showRunning(false);
}

async function saveLook() {
  try {
    const href = URL.createObjectURL(await (await send('write-look', { project: state.project })).blob());
    const name = state.project.stages.find(({ title }) => title?.endsWith('.look'))?.title ?? 'studio.look';
    save(href, name);
    URL.revokeObjectURL(href);
    const values = state.project.stages.flatMap(({ options }) => Object.values(options).flat());
    const named = [...new Set(values.filter((value) => value in state.files))];
    tell(`Saved ${name}, for bendkit --look.${named.length > 0 ? ` Keep ${named.join(' and ')} beside it.` : ''}`);
  } catch (error) {
    tell(messageOf(error), true);
  }
}

/** @param {typeof FORMATS[number]} format */
function chooseFormat({ name, options }) {
  state.format = name;
  edit((project) => {
    if (!STILL_FORMATS.includes(name)) animate(project);
    for (const option of WRITING_OPTIONS) if (!options.includes(option)) delete project.shared[option];
  });
  tell('');
  announce('format');
}

function sizeControl() {
  const field = namedField(0, 'fit');
  const own = choice('');
  const menu = make('select', {}, own, ...SIDES.map((side) => choice(`${side}x${side}`, `Up to ${side} pixels`)));
  menu.onchange = () =>
    edit((project) => {
      delete project.shared.cover;
      delete project.shared.fit;
      if (menu.value) project.shared.fit = [menu.value];
      keepProportions(project);
    });
  function refresh() {
    const typed = field.typed()[0] ?? '';
    menu.value = typed;
    own.textContent = menu.selectedIndex < 0 ? `Within ${typed}` : 'Full size';
    menu.selectedIndex = Math.max(menu.selectedIndex, 0);
  }
  return control(
    { ...field, typed: () => [], row: { ...field.row, name: 'size', help: null } },
    { beside: [menu], labelled: menu, refresh },
  );
}

export function startExporter() {
  const radios = FORMATS.map((format) => {
    const radio = make('input', {
      type: 'radio',
      name: 'format',
      value: format.name,
      onchange: () => chooseFormat(format),
    });
    byId('formats').append(
      make('label', {}, radio, make('b', {}, format.title), ' ', make('small', {}, format.purpose)),
    );
    return radio;
  });
  const size = sizeControl();
  const others = ['fps', ...WRITING_OPTIONS].map((name) => ({ name, ...control(namedField(0, name)) }));
  byId('export-options').append(size.element, ...others.map(({ element }) => element));

  function refresh() {
    const format = FORMATS.find(({ name }) => name === currentFormat()) ?? FORMATS[0];
    for (const radio of radios) radio.checked = radio.value === format.name;
    size.refresh();
    for (const { name, element, refresh: refreshOne } of others) {
      element.hidden = !format.options.includes(name);
      refreshOne();
    }
    byId('render').textContent = `Export ${currentOutput().frame === undefined ? '' : 'this frame as '}${format.title}`;
  }
  listen(['project', 'format', 'shown', 'fault'], () => dialog.open && refresh());

  byId('export').onclick = () => {
    pause();
    refresh();
    if (bar.hidden) tell('');
    dialog.showModal();
    byId(bar.hidden ? 'render' : 'cancel').focus();
  };
  byId('close-export').onclick = () => dialog.close();
  byId('render').onclick = () => follow(call('export', { project: state.project, output: currentOutput() }));
  byId('cancel').onclick = () => {
    tell('Stopping after this frame…');
    call('cancel', {}).catch((error) => tell(messageOf(error), true));
  };
  byId('save-look').onclick = saveLook;
  // One that was running before a reload goes on.
  call('progress').then(
    (progress) => {
      if (progress.state !== 'running') return;
      follow(Promise.resolve(progress));
      byId('export').click();
    },
    () => {},
  );
}
