// Changing the project, with undo and redo. All of it survives a reload.
/** @import {Project} from './types.js' */
import { announce, state } from './state.js';

const MOST_STEPS = 200;
const MOST_STORED_STEPS = 50;

/** @type {Project[]} */
let past = [];
/** @type {Project[]} */
let future = [];
let openGesture = '';

/** @param {Project} project */
function become(project) {
  state.project = project;
  announce('project');
}

/** @param {Project} project */
function numberStages(project) {
  let last = Math.max(0, ...[...project.stages, ...state.project.stages].map((stage) => stage.id || 0));
  for (const stage of project.stages) stage.id ||= ++last;
}

/**
 * New stages are given an id of 0, and get their own here.
 * @param {(project: Project) => void} change works on a copy
 * @param {string} [gesture] changes in a row that have the same one are undone together
 */
export function edit(change, gesture = '') {
  const project = structuredClone(state.project);
  change(project);
  numberStages(project);
  if (JSON.stringify(project) === JSON.stringify(state.project)) return;
  if (!gesture || gesture !== openGesture) past = [...past.slice(1 - MOST_STEPS), state.project];
  else if (JSON.stringify(project) === JSON.stringify(past.at(-1))) {
    past.pop();
    gesture = '';
  }
  openGesture = gesture;
  future = [];
  become(project);
}

/** A change that follows from the last one, and is undone with it. @param {(project: Project) => void} change */
export function amend(change) {
  const project = structuredClone(state.project);
  change(project);
  if (JSON.stringify(project) !== JSON.stringify(state.project)) become(project);
}

export function endGesture() {
  openGesture = '';
}

/** @param {Project[]} from @param {Project[]} to */
function step(from, to) {
  const project = from.pop();
  if (!project) return;
  to.push(state.project);
  endGesture();
  become(project);
}

export const undo = () => step(past, future);
export const redo = () => step(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

function store() {
  const { project, time, format, selected } = state;
  const kept = { project, time, format, selected, past: past.slice(-MOST_STORED_STEPS), future };
  sessionStorage.setItem('studio', JSON.stringify({ address: location.pathname, ...kept }));
}

/** Takes up where this tab left off, or else with the program's project. @param {Project} project */
export function restore(project) {
  const stored = JSON.parse(sessionStorage.getItem('studio') ?? '{}');
  numberStages(project);
  state.project = project;
  if (stored.address === location.pathname) {
    ({
      past,
      future,
      project: state.project,
      time: state.time,
      format: state.format,
      selected: state.selected,
    } = stored);
  }
  addEventListener('pagehide', store);
}
