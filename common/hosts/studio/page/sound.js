// Plays the chain's sound, which is fetched a little ahead, so that a change is soon heard.
import { send } from './api.js';
import { state } from './state.js';

const PIECE_SECONDS = 0.5;
const AHEAD_SECONDS = 0.7;
const LEAD_SECONDS = 0.05;
const LONGEST_START_MS = 1000;

/** @type {AudioContext | undefined} */
let context;

/** Null if there is no sound. The pictures report any error. @param {AudioContext} audio @param {number} time */
async function fetchPiece(audio, time) {
  const seconds = Math.min(PIECE_SECONDS, state.shown.seconds - time);
  const request = { project: state.project, time, seconds, rate: audio.sampleRate };
  const bytes = await send('sound', request).then(
    (response) => response.arrayBuffer(),
    () => null,
  );
  if (!bytes?.byteLength) return null;
  const samples = new Float32Array(bytes);
  const piece = audio.createBuffer(2, samples.length / 2, audio.sampleRate);
  piece.copyToChannel(samples, 0);
  piece.copyToChannel(samples.subarray(piece.length), 1);
  return piece;
}

/**
 * Plays from a time until the signal. Returns a clock of the seconds that have been played.
 * @param {number} from @param {AbortSignal} signal @returns {Promise<() => number>}
 */
export async function playSound(from, signal) {
  const audio = (context ??= new AudioContext({ sampleRate: 48000 }));
  const first = await fetchPiece(audio, from);
  // With no device to play on, it never resumes.
  if (first) await Promise.race([audio.resume(), new Promise((resolve) => setTimeout(resolve, LONGEST_START_MS))]);
  if (!first || audio.state !== 'running' || signal.aborted) {
    const began = performance.now();
    return () => (performance.now() - began) / 1000;
  }
  const outlet = new GainNode(audio);
  const began = audio.currentTime + LEAD_SECONDS;
  outlet.connect(audio.destination);
  signal.addEventListener('abort', () => outlet.disconnect());

  async function feed() {
    for (let offset = 0; !signal.aborted && from + offset < state.shown.seconds; offset += PIECE_SECONDS) {
      const wait = began + offset - AHEAD_SECONDS - audio.currentTime;
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, 1000 * wait));
      const buffer = offset === 0 ? first : !signal.aborted && (await fetchPiece(audio, from + offset));
      if (!buffer) continue;
      const source = new AudioBufferSourceNode(audio, { buffer });
      source.connect(outlet);
      source.start(began + offset, Math.max(audio.currentTime - began - offset, 0));
    }
  }
  feed();
  return () => Math.max(audio.currentTime - began - (audio.outputLatency || 0), 0);
}
