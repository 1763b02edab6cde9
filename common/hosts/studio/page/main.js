// Starts the page: the picture first, and then all that needs the catalogue.
/** @import {Session} from './types.js' */
import { call } from './api.js';
import { startCaptions } from './captions.js';
import { startChain } from './chain.js';
import { startCommand } from './command.js';
import { startCompare } from './compare.js';
import { startExporter } from './exporter.js';
import { startFiles } from './files.js';
import { startHandles } from './handles.js';
import { restore } from './history.js';
import { addIcons } from './icons.js';
import { startKeyboard } from './keyboard.js';
import { startLooks } from './looks.js';
import { notify, report } from './notice.js';
import { startPicker } from './picker.js';
import { startPreview } from './preview.js';
import { listen, state } from './state.js';
import { startTimeline } from './timeline.js';
import { startViewer } from './viewer.js';

async function start() {
  addIcons();
  /** @type {Session} */
  const { project, files, uploadLimit, quickArea } = await call('session');
  Object.assign(state, { files, uploadLimit, quickArea });
  restore(project);
  startViewer();
  startPreview();
  startTimeline();
  startCommand();
  state.catalogue = await call('catalogue');
  startChain();
  startPicker();
  startHandles();
  startCaptions();
  startCompare();
  startFiles();
  startExporter();
  startKeyboard();
  startLooks();
  listen(['project'], () => notify(''));
  document.body.dataset.ready = 'yes';
}

start().catch(report);
