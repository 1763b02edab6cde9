// Finds the control that an error is to be shown beside.
/** @import {Project} from './types.js' */
import { Refusal, messageOf } from './api.js';
import { lastChanged } from './field.js';
import { announce, state } from './state.js';

/** @param {unknown} error @param {Project} project that it is of */
export function showFault(error, project) {
  const text = messageOf(error);
  const named = project.stages.filter((stage) => !stage.off && text.includes(`${stage.tool}: `));
  const told = error instanceof Refusal ? project.stages[error.stage] : undefined;
  const mentioned = /--(set [\w]+|[a-z][-\w]*)/.exec(text)?.[1];
  const mentionedName = mentioned?.split(' ')[0] ?? '';
  const having = project.stages.filter((stage) => !stage.off && mentionedName in stage.options);
  const candidates = told ? [told] : named.length > 0 || mentionedName in project.shared ? named : having;
  const stage = candidates.find(({ id }) => id === lastChanged.stage) ?? candidates[0];
  const id = stage?.id ?? 0;
  const changed = lastChanged.stage === id ? lastChanged.option : '';
  const isGiven = mentionedName in (stage?.options ?? project.shared);
  const option = (isGiven && !text.includes(`--${changed} `) && mentioned) || changed;
  const message = stage ? text.replace(`${stage.tool}: `, '') : text;
  state.fault = { stage: id, option, message: message.replace(`--${option}: `, '') };
  announce('fault');
}

export function clearFault() {
  if (!state.fault) return;
  state.fault = null;
  announce('fault');
}
