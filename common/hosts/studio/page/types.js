// The shapes of what passes between the page and the program.

/**
 * Each option's values, as they would be typed.
 * @typedef {Record<string, string[]>} Options
 */

/**
 * A tool, a look by its name, or the head of a look that is spelt out. A head's tool is "look", and it takes in the
 * deeper stages that follow it.
 * @typedef {{id: number, tool: string, depth: number, options: Options, off?: boolean, title?: string}} Stage
 */

/** @typedef {{source: string, stages: Stage[], shared: Options}} Project */

/**
 * `frame` picks one of several.
 * @typedef {{format: string, frame?: number}} Output
 */

/**
 * @typedef {object} FileInfo
 * @property {string} name
 * @property {'picture' | 'clip' | 'sound' | 'look' | 'other'} kind
 * @property {number} version tells it from an earlier file of that name
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [seconds]
 * @property {string} [reason] why one of the kind "other" is no picture
 */

/** @typedef {{project: Project, files: Record<string, FileInfo>, uploadLimit: number, quickArea: number}} Session */

/**
 * One row of an option table; see param/option.h.
 * @typedef {object} Row
 * @property {string} name
 * @property {string} type as --list-options has it
 * @property {number} count of its numbers
 * @property {number} min
 * @property {number} max
 * @property {string} unit
 * @property {string[]} choices
 * @property {string | null} [value] what help calls its value
 * @property {string | null} [help]
 * @property {string | null} [initial]
 * @property {string | null} [excludes]
 * @property {boolean} [sweeps]
 * @property {boolean} [isFormula]
 * @property {boolean} [takesFile]
 * @property {boolean} [repeats]
 * @property {boolean} [isOwn] else every stage has it
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string | null} summary
 * @property {string | null} main the names of its main options, parted by spaces
 * @property {boolean} isGenerator
 * @property {boolean} hasScript
 * @property {Row[]} options
 */

/**
 * @typedef {object} Catalogue
 * @property {Tool[]} tools
 * @property {Tool} look what any look takes
 * @property {Row[]} shared the options of the whole
 * @property {{name: string, summary: string}[]} looks
 * @property {{name: string, argument: string | null, hears: boolean}[]} signals
 */

/**
 * What a preset chose, and where the values that move are now.
 * @typedef {{tool: string, chosen: Record<string, string>, now: Record<string, number[]>}} StageValues
 */

/**
 * @typedef {object} Picture
 * @property {ImageBitmap} bitmap
 * @property {number} index
 * @property {number} time
 * @property {number} duration
 * @property {number} count of the frames
 * @property {number} seconds of them all
 * @property {number} width as it was made, before it was shrunk for the page
 * @property {number} height
 * @property {Record<string, StageValues>} stages by their places in the project
 * @property {string[]} notes
 */

/** @typedef {{text: string, knobs: {name: string, initial: number, min: number, max: number}[]}} Script */
/** @typedef {{peaks: number[], beats: {time: number, beginsBar: boolean}[]}} Waveform */

/**
 * `done` and `total` are frames; the total is 0 if it is unknown.
 * @typedef {{state: 'none' | 'running' | 'done', name: string, done: number, total: number, notes: string[]}} Progress
 */

export {};
