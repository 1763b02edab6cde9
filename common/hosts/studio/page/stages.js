// Changes to the list of stages.
/** @import {Options, Project, Stage} from './types.js' */
import { call } from './api.js';
import { edit } from './history.js';
import { moves, select, state, toolByName } from './state.js';

export const ANIMATION_SECONDS = '4';

/** @param {Stage} stage */
export const isHead = (stage) => stage.tool === 'look';

/** By its name, or spelt out. @param {Stage} stage */
export const isLook = (stage) => toolByName(stage.tool) === state.catalogue.look;

/** The place after a stage and those that it takes in. @param {Stage[]} stages @param {number} index */
export function endOf(stages, index) {
  let end = index + 1;
  while (isHead(stages[index]) && end < stages.length && stages[end].depth > stages[index].depth) end++;
  return end;
}

/** Whether it is on, and so is every look that it is in. @param {Stage[]} stages @param {number} index */
export function isOn(stages, index) {
  return !stages.some((stage, at) => stage.off && at <= index && endOf(stages, at) > index);
}

/** @param {Project} project @param {number} id */
const placeOf = (project, id) => project.stages.findIndex((stage) => stage.id === id);

/** Gives a lone picture a length. @param {Project} project */
export function animate(project) {
  if (!moves(project)) project.shared.duration = [ANIMATION_SECONDS];
}

/** Adds it at the end, and selects it. @param {string} tool @param {Options} [options] @param {string} [gesture] */
export function addStage(tool, options = {}, gesture = '') {
  edit((project) => project.stages.push({ id: 0, tool, depth: 0, options }), gesture);
  select(state.project.stages[state.project.stages.length - 1].id);
}

/** @param {number} id @param {string} [gesture] */
export function removeStage(id, gesture) {
  edit((project) => {
    const index = placeOf(project, id);
    if (index >= 0) project.stages.splice(index, endOf(project.stages, index) - index);
  }, gesture);
}

/** @param {number} id @param {boolean} on */
export function switchStage(id, on) {
  edit((project) => {
    project.stages[placeOf(project, id)].off = on ? undefined : true;
  });
}

/**
 * Moves a stage, with any that it takes in, to stand before the one at `target`. It joins the look that that one is
 * in, unless it is a look itself.
 * @param {number} id @param {number} target
 */
export function moveStage(id, target) {
  edit((project) => {
    const { stages } = project;
    const index = placeOf(project, id);
    const end = endOf(stages, index);
    while (isLook(stages[index]) && stages[target]?.depth > 0) target += target > index ? 1 : -1;
    if (target < 0 || target > stages.length || (target >= index && target <= end)) return;
    const shift = (stages[target]?.depth ?? 0) - stages[index].depth;
    const moved = stages.splice(index, end - index).map((stage) => ({ ...stage, depth: stage.depth + shift }));
    stages.splice(target > index ? target - moved.length : target, 0, ...moved);
  });
}

/** One place up or down. @param {number} id @param {-1 | 1} direction */
export function nudgeStage(id, direction) {
  const index = placeOf(state.project, id);
  moveStage(id, direction < 0 ? index - 1 : endOf(state.project.stages, index) + 1);
}

/** The look that trying another replaces. @param {Project} project */
export const currentLook = (project) => project.stages.find(isLook);

/** @param {Project} project @param {Stage[]} stages */
function replaceLook(project, stages) {
  const index = project.stages.findIndex(isLook);
  project.stages.splice(Math.max(index, 0), index < 0 ? 0 : endOf(project.stages, index) - index, ...stages);
}

/** @param {string} name empty for none @param {Options} [shared] */
export function tryLook(name, shared = {}) {
  edit((project) => {
    replaceLook(project, name ? [{ id: 0, tool: name, depth: 0, options: {} }] : []);
    Object.assign(project.shared, shared);
  });
  select(currentLook(state.project)?.id ?? 0);
}

/** @param {string} look a name or a file @returns {Promise<{members: Stage[], shared: Options}>} */
async function fetchLook(look) {
  /** @type {{stages: Stage[], shared: Options}} */
  const { stages, shared } = await call('open-look', { look, seed: state.project.shared.seed?.[0] ?? '1' });
  return { members: stages.map((stage) => ({ ...stage, id: 0, depth: stage.depth + 1 })), shared };
}

/** Spells out a look that goes by its name, so that its stages can be changed. @param {Stage} look */
export async function openUpLook(look) {
  const { members, shared } = await fetchLook(look.tool);
  edit((project) => {
    const index = placeOf(project, look.id);
    if (project.stages[index]?.tool !== look.tool) return;
    project.stages.splice(index, 1, { ...project.stages[index], tool: 'look', title: look.tool }, ...members);
    project.shared = { ...shared, ...project.shared };
  });
}

/** @param {string} name of a look file that was dropped */
export async function tryLookFile(name) {
  const { members, shared } = await fetchLook(name);
  edit((project) => {
    replaceLook(project, [{ id: 0, tool: 'look', title: name, depth: 0, options: {} }, ...members]);
    Object.assign(project.shared, shared);
  });
}
