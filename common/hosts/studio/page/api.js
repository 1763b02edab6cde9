// Calls to the program. The token is part of the page's address, so relative ones carry it.
/** @import {FileInfo, Picture, Project} from './types.js' */

/** An error that the program gave. */
export class Refusal extends Error {
  /** @param {string} message @param {number} stage the place in the project of its cause, or -1 */
  constructor(message, stage = -1) {
    super(message);
    this.stage = stage;
  }
}

const GONE = 'The studio has stopped. The command below still has your work.';

/** @param {string} name @param {object} [body] with none, it is a GET */
export async function send(name, body) {
  const request = body && { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(name, request).catch(() => null);
  if (!response || response.status === 403) throw new Refusal(GONE);
  if (response.ok) return response;
  const fault = await response.json();
  throw new Refusal(fault.message, fault.stage);
}

/** @param {string} name @param {object} [body] */
export async function call(name, body) {
  return (await send(name, body)).json();
}

/**
 * @typedef {object} PictureRequest
 * @property {'quick' | 'exact' | 'original' | 'thumbnail'} preview
 * @property {Project} project
 * @property {number} time
 * @property {number} scale at which it is made
 * @property {number} side the longest that it is to come with
 * @property {boolean} [lossless]
 * @property {boolean} [waits] for those before it, which it would otherwise make stale
 */

/** @param {PictureRequest} request @returns {Promise<Picture | null>} null if it has become stale */
export async function fetchPicture(request) {
  const bytes = new Uint8Array(await (await send('picture', request)).arrayBuffer());
  if (bytes.length === 0) return null;
  const lineEnd = bytes.indexOf(10);
  const facts = JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd)));
  return { ...facts, bitmap: await createImageBitmap(new Blob([bytes.subarray(lineEnd + 1)])) };
}

/** @param {File} file @param {(share: number) => void} onProgress @returns {Promise<FileInfo>} */
export function upload(file, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('PUT', `files/${encodeURIComponent(file.name)}`);
    request.responseType = 'json';
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => reject(new Refusal(`${file.name} could not be sent to the studio.`));
    request.onload = () =>
      request.status === 200 ? resolve(request.response) : reject(new Refusal(request.response?.message ?? GONE));
    request.send(file);
  });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
