// What the modules share, and how they hear that it has changed.
/** @import {Catalogue, FileInfo, Project, StageValues} from './types.js' */

/**
 * An error, and the stage and the option that it is shown beside. Stage 0 is the whole.
 * @typedef {{message: string, stage: number, option: string}} Fault
 */

export const state = {
  /** Changed only through history.js, and never in place. @type {Project} */
  project: { source: '', stages: [], shared: {} },
  /** @type {Record<string, FileInfo>} */
  files: {},
  uploadLimit: 0,
  /** The most pixels of a quick picture. */
  quickArea: 0,
  /** @type {Catalogue} */
  catalogue: {
    tools: [],
    shared: [],
    looks: [],
    signals: [],
    look: { name: 'look', summary: null, main: null, isGenerator: false, hasScript: false, options: [] },
  },
  /** The playhead, in seconds. */
  time: 0,
  playing: false,
  /** Of the picture that shows; its size is the export's. */
  shown: { index: 0, time: 0, duration: 0.04, count: 1, seconds: 0, width: 0, height: 0, isExact: false },
  /** By each stage's id. @type {Map<number, StageValues>} */
  values: new Map(),
  /** @type {string[]} */
  notes: [],
  /** @type {Fault | null} */
  fault: null,
  /** The id of the stage that is being worked on, or 0. */
  selected: 0,
  zoomed: false,
  /** Of the export; empty for the usual one. */
  format: '',
};

/**
 * Each is a part of the state, but for "view", the picture's size on the page, and "shapes", their measures.
 * @typedef {'project' | 'files' | 'time' | 'playing' | 'shown' | 'fault' | 'selected' | 'format' | 'view'
 *   | 'shapes'} Topic
 */

const events = new EventTarget();

/** @param {Topic} topic */
export function announce(topic) {
  events.dispatchEvent(new Event(topic));
}

/** @param {Topic[]} topics @param {() => void} listener */
export function listen(topics, listener) {
  for (const topic of topics) events.addEventListener(topic, listener);
}

/** @param {number} id */
export function select(id) {
  if (state.selected === id) return;
  state.selected = id;
  announce('selected');
}

/** @param {number} time */
export function seek(time) {
  state.time = Math.min(Math.max(time, 0), Math.max(state.shown.seconds - state.shown.duration / 2, 0));
  announce('time');
}

/** @param {number} id */
export const stageById = (id) => state.project.stages.find((stage) => stage.id === id);

/** A look has the options of any look. @param {string} name */
export const toolByName = (name) => state.catalogue.tools.find((tool) => tool.name === name) ?? state.catalogue.look;

/** Whether the project has a length. @param {Project} project */
export function moves({ source, shared }) {
  return state.files[source]?.kind === 'clip' || Boolean(shared.duration ?? shared.audio ?? shared.frames);
}
