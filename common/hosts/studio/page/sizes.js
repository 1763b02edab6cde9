// How large the picture is that goes into the chain.
/** @import {Project} from './types.js' */
import { state, toolByName } from './state.js';

/** In pixels, roughly. @param {Project} project */
function areaOf({ source, shared }) {
  const { width = 1, height = 1 } = state.files[source] ?? {};
  const box = /^(\d+)x(\d+)/.exec((shared.cover ?? shared.fit ?? shared.crop)?.[0] ?? '');
  if (!box) return width * height;
  const [boxWidth, boxHeight] = [Number(box[1]), Number(box[2])];
  return shared.fit ? width * height * Math.min(boxWidth / width, boxHeight / height, 1) ** 2 : boxWidth * boxHeight;
}

/** The scale at which it has about this many pixels. @param {Project} project @param {number} area */
export const scaleFor = (project, area) => Math.min(Math.sqrt(area / areaOf(project)), 1);

/**
 * For a project that has been given another picture or size: lengths in pixels, such as a caption's, keep their share.
 * @param {Project} project
 */
export function keepProportions(project) {
  const factor = Math.sqrt(areaOf(project) / areaOf(state.project));
  for (const { tool, options } of factor === 1 ? [] : project.stages) {
    for (const { name, unit, type, min, max } of toolByName(tool).options) {
      const length = Number(options[name]?.[0]);
      if (unit !== 'pixels' || type !== 'number' || !length) continue;
      options[name] = [`${Math.min(Math.max(Number((length * factor).toPrecision(3)), min), max)}`];
    }
  }
}
