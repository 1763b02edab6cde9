// Making and finding elements. Text is only ever set as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {Kind} */ (element);
}

/** Leaves a field alone while it is being typed in.
 * @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} value */
export function showValue(field, value) {
  if (field.value !== value && !(field === document.activeElement && field.dataset.typing)) field.value = value;
}

/** @param {HTMLElement} element @param {string} text it is hidden if there is none */
export function showText(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

/**
 * Follows the pointer from a press until its release.
 * @param {PointerEvent} press @param {(event: PointerEvent) => void} onMove @param {(moved: boolean) => void} [onEnd]
 */
export function drag(press, onMove, onEnd) {
  const SLACK_PIXELS = 3;
  const listening = new AbortController();
  const { signal } = listening;
  let moved = false;
  addEventListener(
    'pointermove',
    (event) => {
      moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK_PIXELS;
      if (moved) onMove(event);
    },
    { signal },
  );
  for (const type of ['pointerup', 'pointercancel']) {
    addEventListener(
      type,
      () => {
        listening.abort();
        onEnd?.(moved || type === 'pointercancel');
      },
      { signal },
    );
  }
}

/** Draws a bitmap, which is then used up. @param {HTMLCanvasElement} canvas @param {ImageBitmap} bitmap */
export function paint(canvas, bitmap) {
  if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
  if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {string} name an option's or a look's */
export const titleOf = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ');
