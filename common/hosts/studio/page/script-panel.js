// A script's text, which is edited in place, and a slider for each of its knobs.
/** @import {Script, Stage} from './types.js' */
/** @import {Widget} from './inputs.js' */
import { call } from './api.js';
import { control } from './control.js';
import { clamp, make, showValue } from './dom.js';
import { gestureOf, knobField, namedField } from './field.js';
import { amend } from './history.js';
import { typedInto } from './inputs.js';
import { stageById } from './state.js';

/** The options that this panel stands for. */
export const SCRIPT_OPTIONS = ['expression', 'set'];

const LETTERS_A_LINE = 40;

/** A stage with only what chooses its script. @param {Stage} stage */
function scriptOf(stage) {
  const names = ['expression', 'script', 'preset', 'size'];
  return {
    tool: stage.tool,
    options: Object.fromEntries(Object.entries(stage.options).filter(([name]) => names.includes(name))),
  };
}

/** A value for a knob that the script has lost would be refused. @param {number} id @param {Script} script */
function dropLostKnobs(id, script) {
  amend((project) => {
    const options = project.stages.find((stage) => stage.id === id)?.options;
    if (!options?.set) return;
    options.set = options.set.filter((item) => script.knobs.some(({ name }) => name === item.split('=')[0].trim()));
    if (options.set.length === 0) delete options.set;
  });
}

/** @param {number} id @returns {Widget} */
export function scriptPanel(id) {
  const field = namedField(id, 'expression');
  /** @type {Script} */
  let script = { text: '', knobs: [] };
  /** @type {Widget[]} */
  let knobs = [];
  let asked = '';
  const knobList = make('div');
  const area = typedInto(make('textarea', { className: 'code' }), (text) =>
    field.set(text.trim() ? [text] : [], { gesture: gestureOf(field) }),
  );
  const text = control(field, {
    under: [area],
    labelled: area,
    refresh() {
      showValue(area, (field.typed()[0] ?? script.text.trimEnd()).replaceAll('\\n', '\n'));
      const lines = area.value.split('\n').reduce((sum, line) => sum + 1 + Math.floor(line.length / LETTERS_A_LINE), 0);
      area.rows = clamp(lines, 3, 14);
    },
  });

  /** @param {string} wanted */
  async function load(wanted) {
    asked = wanted;
    // The preview reports a script that cannot be read.
    const found = await call('script', { stage: JSON.parse(wanted) }).catch(() => null);
    if (!found || asked !== wanted) return;
    if (JSON.stringify(found.knobs) !== JSON.stringify(script.knobs)) {
      knobs = found.knobs.map((/** @type {Script['knobs'][number]} */ knob) => control(knobField(id, knob)));
      knobList.replaceChildren(...knobs.map((knob) => knob.element));
    }
    script = found;
    dropLostKnobs(id, script);
    refresh();
  }

  function refresh() {
    const stage = stageById(id);
    const wanted = stage ? JSON.stringify(scriptOf(stage)) : asked;
    if (wanted !== asked) load(wanted);
    for (const widget of [text, ...knobs]) widget.refresh();
  }
  return { element: make('div', {}, knobList, text.element), refresh };
}
